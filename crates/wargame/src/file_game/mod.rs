//! A game that is all in files: one unit a side, with no table between them.

mod checks;
mod engagement;
mod names;

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use checks::uncalled;
pub(crate) use checks::{
    EXPERIMENT_KEYS, blank_rule_set, check_types, idle_values, lasting, rolled,
};
use engagement::FileEngagement;
use engine::dice::{Expression, Key, Throw};
use engine::input::{Diagnostics, Fault, Item, Parsed, PathInfo, Settings};
use language::{Kind, Machine, Obstacle, Procedures, Program, Table, Trouble, Turns};
use names::GameNames;
use rustc_hash::FxHashMap;

use crate::army::Arm;
use crate::mechanics::battle::Scenario;
use crate::mechanics::{AnyFight, Common, MOST_TURNS, Procedure, Throws, TroopTypes};
use crate::rulebook::{Field, Rulebook};
use crate::{Plays, RuleSet, Rules, table_game};

const MOST_ROLLS: usize = 10_000;
const USUAL_TURNS: u32 = 20;
/// A roll that takes more than this to solve is sampled.
const MOST_WORK: usize = 8_000_000;
/// What every unit has.
const UNIT_KEYS: [&str; 7] = ["type", "name", "start", "routed", "like", "tags", "army"];
/// A game's rulebook, read as far as it can be before its units are known.
struct FileGame {
    book: Rulebook,
    fields: Vec<Field>,
    situation: Vec<Field>,
    types: TroopTypes,
    tags: Vec<String>,
    trouble: Arc<Trouble>,
    /// Each cell is made twice, to check it and to play it.
    rolls: Mutex<FxHashMap<String, Throws>>,
}

/// The rulebook of a game's file, which the user named `name`.
pub fn rulebook(name: &str, file: &Item, procedures: Procedures) -> Parsed<Rulebook> {
    let mut book = Rulebook::of_file(name, file, procedures)?;
    let title = file.get("title").map_or(Ok("Untitled game".into()), Item::text)?;
    book.game = Some(title.into());
    if book.has_own_table() {
        table_game::add_defaults(&mut book)?;
    }
    Ok(book)
}

/// Checks all of a game, and describes it as a built-in one describes itself.
pub fn rule_set(book: &Rulebook) -> Parsed<&'static RuleSet> {
    if book.has_own_table() {
        return table_game::rule_set(book);
    }
    let game = FileGame::read(book)?;
    let programs = game.check()?;
    let rolls = programs.iter().filter_map(|(name, program)| rolled(book, name, program));
    let own = [
        PathInfo::new("name", "what replays and tables call it"),
        PathInfo::new("stands", "a number, or dice such as 10+1d6, thrown afresh in each trial"),
    ];
    let kind = (!game.types.ids.is_empty()).then_some(PathInfo::new("type", "the troop type"));
    let fields = game.fields.iter().filter(|field| field.name != "stands").map(Field::path_info);
    Ok(Box::leak(Box::new(RuleSet {
        paths: Vec::from_iter(game.situation.iter().map(Field::path_info)).leak(),
        unit_paths: Vec::from_iter(kind.into_iter().chain(own).chain(fields)).leak(),
        procedures: Vec::from_iter(rolls).leak(),
        compile: |book| Ok(Arc::new(FileGame::read(book)?)),
        ..blank_rule_set(book)
    })))
}

/// What is in a game's files, but has no part in it.
pub fn doubts(book: &Rulebook) -> Vec<Fault> {
    if book.game.is_none() || book.has_own_table() {
        return table_game::doubts(book);
    }
    let Ok(game) = FileGame::read(book) else { return Vec::new() };
    let Ok(programs) = game.check() else { return Vec::new() };
    let programs: Vec<&Program> = programs.iter().map(|own| &own.1).collect();
    idle_values(book, &programs, (|path| path == "max-turns", &[]))
}

impl FileGame {
    fn read(book: &Rulebook) -> Parsed<Self> {
        let fields = Field::all(book, &UNIT_KEYS)?;
        let types = check_types(book, &fields, &[])?;
        let mut tags: Vec<String> = types.iter().flat_map(|own| own.1.clone()).collect();
        tags.sort();
        tags.dedup();
        Ok(Self {
            book: book.clone(),
            situation: Field::under(book, "situation", &EXPERIMENT_KEYS)?,
            types: TroopTypes::new(types.iter().map(|own| (&own.0, Arm::Infantry, &own.1))),
            trouble: Arc::default(),
            rolls: Mutex::default(),
            fields,
            tags,
        })
    }

    /// Compiles the turn and each procedure that can be rolled, between units with the defaults.
    fn check(&self) -> Parsed<Vec<(&str, Program)>> {
        let (procedures, none, mut programs) =
            (&self.book.procedures, Settings::default(), Vec::new());
        self.max_turns(&none)?;
        for id in &self.types.ids {
            self.fields
                .iter()
                .try_for_each(|own| own.value(&self.book, Some(id), &none).map(drop))?;
        }
        let alone = procedures.iter().filter(|own| own.parameters.is_empty());
        for name in alone.map(|own| own.name.text.as_str()).filter(|name| *name != "start") {
            let names = &mut GameNames::new(self, &none)?;
            programs.push(match name {
                "turn" => (name, Program::of_turns(procedures, names)?),
                _ => (name, Program::of_procedure(procedures, name, None, names)?),
            });
        }
        uncalled(procedures, programs.iter().map(|own| own.0))?;
        if programs.is_empty() {
            let fault = Fault::new(format!("`{}` has no procedure and no turn", self.book.name));
            return Err(fault.help("start one with a line such as `procedure attack:`"));
        }
        Ok(programs)
    }

    fn max_turns(&self, settings: &Settings) -> Parsed<u32> {
        let within = || 1..=MOST_TURNS as u32;
        let usual =
            self.book.find("max-turns").map(|own| own.1.item.whole("`max-turns`", within()));
        settings.whole("max_turns", usual.transpose()?.unwrap_or(USUAL_TURNS), within())
    }

    fn throws(&self, program: &Program, names: [&str; 2]) -> Parsed<Throws> {
        let value = |end: &Machine| match program.result() {
            Some((slot, Kind::Words(words))) => {
                words.iter().position(|own| own == program.word(end.get(*slot))).unwrap_or(0) as i32
            }
            result => result.map_or(0, |result| end.get(result.0) as i32),
        };
        let mut rows = Vec::new();
        let solved = Machine::new(program).solve(MOST_WORK, |end, chance| {
            rows.push(((value(end), end.notes.clone()), chance));
        });
        solved.as_ref().err().into_iter().for_each(|obstacle| self.trouble.note(obstacle));
        let table = Table::new(rows).filter(|_| solved.is_ok());
        let throws = Throws::of(|dice| {
            let (value, notes) = match &table {
                Some(table) => table.throw(Key::new(0), dice, std::ptr::from_ref).0.clone(),
                None if self.trouble.check().is_err() || dice.too_many_ways() => return 0,
                None => {
                    let mut machine = Machine::new(program);
                    let played = machine.play(Key::new(0), dice).map_err(Obstacle::Fault);
                    played.err().iter().for_each(|fault| self.trouble.note(fault));
                    (value(&machine), machine.notes)
                }
            };
            program.report(&notes, &names, &mut dice.1);
            value
        });
        self.trouble.check().and(throws)
    }
}

impl Rules for FileGame {
    fn common(&self) -> Parsed<&Common> {
        Err(Fault::new(format!("`{}` has engagements and rolls, but no battles", self.book.name))
            .help("battles, army lists and points need a table: give the game a `scale.unit`"))
    }

    fn trouble(&self) -> Option<&Trouble> {
        Some(&self.trouble)
    }

    fn troop_types(&self) -> &TroopTypes {
        &self.types
    }

    fn sizes(&self, _: usize, _: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)> {
        self.common().map(|_| (Expression::fixed(1), 1..=1))
    }

    fn tags(&self) -> &[String] {
        &self.tags
    }

    fn engagement(
        self: Arc<Self>,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        let mut names = diagnostics.take(GameNames::new(&self, settings))?;
        let program = diagnostics.take(Program::of_turns(&self.book.procedures, &mut names))?;
        let max_turns = diagnostics.take(self.max_turns(settings))?;
        let turns = Turns::new(program, names.unit_names(), max_turns, Arc::clone(&self.trouble));
        Some(Box::new(FileEngagement::new(turns, &self.fields)))
    }

    fn battle(
        self: Arc<Self>,
        _: Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        diagnostics.take(self.common()).and(None)
    }

    fn roll(
        self: Arc<Self>,
        procedure: &Procedure,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Throws, Plays)> {
        let mut names = diagnostics.take(GameNames::new(&self, settings))?;
        let program =
            Program::of_procedure(&self.book.procedures, procedure.name, None, &mut names);
        let (program, units) = (diagnostics.take(program)?, names.unit_names());
        if let Some((_, Kind::Fraction)) = program.result() {
            let fault =
                Fault::new(format!("with these values, `{}` may give a fraction", procedure.name));
            let place = self.book.procedures.get(procedure.name).map(|own| &own.name.place)?;
            diagnostics.error(fault.at(place).help("give whole numbers, or round its result"));
            return None;
        }
        let key = format!("{} {}", procedure.name, names.in_words());
        let rolls = || self.rolls.lock().unwrap_or_else(PoisonError::into_inner);
        let known = rolls().get(&key).cloned();
        let throws =
            known.or_else(|| diagnostics.take(self.throws(&program, [&units[0], &units[1]])))?;
        if rolls().len() < MOST_ROLLS {
            rolls().insert(key, throws.clone());
        }
        Some((throws, Box::new(move |path| names::plays(&program, path))))
    }
}
