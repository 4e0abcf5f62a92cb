//! A game that is all in files, and is played on a table.
//!
//! Its `turn` is compiled once. `play` answers that program's questions and `actions` moves its
//! units, on any [`Arena`](arena::Arena): an engagement's lane, a battle's table, or the lane in
//! which a commander tries a volley or a charge.

mod actions;
mod arena;
mod battle;
mod duel;
mod engagement;
mod names;
mod play;
mod rule_set;
mod troop;

use std::ops::RangeInclusive;
use std::sync::Arc;

use engine::dice::Expression;
use engine::input::{Diagnostics, Fault, Parsed, Settings, Word};
use language::{Program, Trouble};
use names::{Fact, TableNames};
pub(crate) use rule_set::{add_defaults, doubts, rule_set};
use troop::{Forces, Formation, USUAL_FIELDS};

use crate::army::Arm;
use crate::file_game::{EXPERIMENT_KEYS, check_types};
use crate::mechanics::battle::{Battle, Scenario};
use crate::mechanics::{
    AnyFight, Common, Engagement, FormationShape, Procedure, Throws, TroopTypes, stands_of,
};
use crate::rulebook::{Field, Rulebook};
use crate::script::ScriptIndex;
use crate::{Plays, Rules};

/// What a list or an experiment may give for any unit, and so no field can be called.
const UNIT_KEYS: [&str; 16] = [
    "type",
    "name",
    "like",
    "tags",
    "army",
    "count",
    "distance",
    "x",
    "y",
    "facing",
    "arrives",
    "formations",
    "brigade",
    "division",
    "corps",
    "wing",
];

/// The rulebook of such a game, read.
struct Book {
    rulebook: Rulebook,
    common: Common,
    /// A unit's fields and marks, and then from `first_of_situation` those that belong to no unit.
    fields: Vec<Field>,
    first_of_situation: usize,
    /// The places of [`USUAL_FIELDS`] among them.
    usual: [usize; USUAL_FIELDS.len()],
    types: TroopTypes,
    tags: Vec<String>,
    shapes: Vec<FormationShape>,
    /// The tangent of half the arc of fire.
    arc: f32,
    about_face: f32,
    oblique: bool,
    moves_or_fires: bool,
}

/// The same, with its turn compiled.
struct TableGame {
    book: Book,
    turn: Program,
}

impl Book {
    fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let facts = Fact::WORDS.iter().filter(|own| **own != "stands");
        let mut fields = Field::all(rulebook, &Vec::from_iter(facts.chain(&UNIT_KEYS).copied()))?;
        let mut tags = check_types(rulebook, &fields, &["formations", "stance"])?;
        fields.retain(|field| field.name != "stands");
        let place = |name: &str| fields.iter().position(|own| own.name == name).unwrap_or(0);
        let (usual, first_of_situation) = (USUAL_FIELDS.map(place), fields.len());
        let taken =
            [&EXPERIMENT_KEYS[..], &names::OF_FIGHT, &["aspect", "ground", "terrain", "table"]];
        fields.extend(Field::under(rulebook, "situation", &taken.concat())?);
        let mut arms = Vec::new();
        for (id, tags) in &mut tags {
            let arm: Arm =
                fields[usual[0]].value(rulebook, Some(id), &Settings::default())?.0.word()?;
            tags.push(arm.word().into());
            arms.push(arm);
        }
        if tags.is_empty() {
            return Err(Fault::new(format!("`{}` has a table, but no troop types", rulebook.name))
                .help("add one, such as [types.foot] with the line `move = 6` under it"));
        }
        let types = TroopTypes::new(tags.iter().zip(arms).map(|(own, arm)| (&own.0, arm, &own.1)));
        let all =
            types.tags.iter().flatten().cloned().chain(Arm::WORDS.iter().map(|&own| own.into()));
        let tags: indexmap::IndexSet<String> = all.collect();
        let battle = rulebook.section("battle");
        let scripts = ScriptIndex::new(Arc::default(), Arc::new(Trouble::default()));
        Ok(Self {
            common: Common::read(rulebook, 1, scripts)?,
            shapes: (rulebook.section("formations"))
                .each::<Formation, _>(|all, name| FormationShape::read(&all.section(name)))?,
            arc: libm::tan(battle.number("arc", 0.0..=80.0)?.to_radians()) as f32,
            about_face: battle.number("about-face", 0.0..=1.0)? as f32,
            oblique: battle.flag("oblique")?,
            moves_or_fires: battle.flag("move-or-fire")?,
            rulebook: rulebook.clone(),
            tags: tags.into_iter().collect(),
            fields,
            first_of_situation,
            usual,
            types,
        })
    }

    fn procedure(&self, name: &str) -> Parsed<Program> {
        Program::of_procedure(&self.rulebook.procedures, name, None, &mut TableNames(self))
    }

    /// A troop type's own value, or else the default.
    fn of_type(&self, kind: usize, key: &str) -> Option<(&str, &engine::input::Item)> {
        let own = self.rulebook.find(&format!("types.{}.{key}", self.types.ids[kind]));
        own.or(self.rulebook.find(&format!("fields.{key}"))).map(|own| (own.0, &own.1.item))
    }

    fn usual_size(&self, kind: usize) -> Parsed<Expression> {
        let Some((_, item)) = self.of_type(kind, "stands") else { return Ok(Expression::fixed(1)) };
        let fields = Settings::of_values([("stands", item)]);
        stands_of(&crate::army::Row { fields, place: item.place.clone() }, &Expression::fixed(1))
    }
}

impl TableGame {
    fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let book = Book::read(rulebook)?;
        Ok(Self { turn: Program::of_turns(&rulebook.procedures, &mut TableNames(&book))?, book })
    }
}

impl Rules for TableGame {
    fn common(&self) -> Parsed<&Common> {
        Ok(&self.book.common)
    }

    fn troop_types(&self) -> &TroopTypes {
        &self.book.types
    }

    fn sizes(&self, kind: usize, _: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)> {
        let size = self.book.usual_size(kind)?;
        let sizes = size.dist.least()..=size.dist.most();
        Ok((size, sizes))
    }

    fn tags(&self) -> &[String] {
        &self.book.tags
    }

    fn engagement(
        self: Arc<Self>,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        let setup = Engagement::of_fight(settings, &self.book.common, diagnostics)?;
        let read = |setup| engagement::Encounter::new(self, setup, settings, diagnostics);
        Some(Box::new(setup.under(read)?))
    }

    fn battle(
        self: Arc<Self>,
        scenario: Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        Battle::any_fight(scenario, diagnostics, |scenario, diagnostics| {
            let troops = scenario.troops(diagnostics, |row, (_, name), stance, diagnostics| {
                Some((name, diagnostics.take(self.book.troop(row, stance))?))
            })?;
            let reds = scenario.battle_plans[0].units.len();
            let forces = Forces::new(Arc::clone(&self), (troops, reds), &scenario.settings);
            diagnostics.take(forces).map(battle::Armies::new)
        })
    }

    fn roll(
        self: Arc<Self>,
        procedure: &Procedure,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Throws, Plays)> {
        let setup = Engagement::of_fight(settings, &self.book.common, diagnostics)?;
        let program = diagnostics.take(self.book.procedure(procedure.name))?;
        let encounter = engagement::Encounter::new(self, setup, settings, diagnostics)?;
        let throws = diagnostics.take(encounter.throws(&program))?;
        let plays = encounter.forces.values_in_play(&program, false);
        Some((throws, Box::new(move |path| plays.contains(path))))
    }
}
