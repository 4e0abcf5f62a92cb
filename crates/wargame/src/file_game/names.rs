//! The names that a game's procedures can use, once its two units are known.

use engine::dice::Expression;
use engine::input::{Item, Parsed, Settings, Source, Value, title_case, unknown};
use language::{Input, Kind, Meaning, Names, Program, dice_in};

use super::FileGame;
use crate::army::{Row, Side};
use crate::mechanics::stands_of;
use crate::rulebook::Field;

/// The inputs of every unit, before those of its fields.
const STATE: [&str; 3] = ["stands", "start", "routed"];

/// The id of a unit's input: one of `STATE`, and then each field. Unit 2 is the situation.
pub(super) fn id(unit: usize, key: usize) -> u32 {
    (3 * key + unit) as u32
}

pub(super) fn id_of_field(unit: usize, field: usize) -> u32 {
    id(unit, STATE.len() + field)
}

/// Whether the value at `path` can make any difference. What a type is, a program knows only by
/// the answers to its questions.
pub(super) fn plays(program: &Program, path: &str) -> bool {
    program.reads().contains(path) || path.ends_with(".tags") || path.ends_with(".like")
}

/// A value, and where in the rulebook it came from.
type Sourced = (Item, Option<String>);

/// One of the two units.
struct Unit {
    name: String,
    tags: Vec<String>,
    stands: Sourced,
    fields: Vec<Sourced>,
}

/// What the names mean in one fight or roll.
pub(super) struct GameNames<'a> {
    game: &'a FileGame,
    units: Vec<Unit>,
    situation: Vec<Sourced>,
}

impl<'a> GameNames<'a> {
    pub fn new(game: &'a FileGame, settings: &Settings) -> Parsed<Self> {
        let book = &game.book;
        let unit = |side: Side| {
            let given = settings.under(&side.to_string());
            let kind = given.item("type")?.map(|item| game.types.find(item)).transpose()?;
            let id = kind.map(|kind| game.types.ids[kind].as_str());
            let fields = game.fields.iter().map(|field| field.value(book, id, &given));
            let usual = id.and_then(|id| book.find(&format!("types.{id}.stands")));
            let usual = usual.or(book.find("fields.stands"));
            let place = usual.map_or(Source::new("", "").whole(), |own| own.1.item.place.clone());
            let mut all = Settings::of_values(usual.map(|own| ("stands", &own.1.item)));
            all.lay(&given);
            let stands =
                stands_of(&Row { fields: all, place: place.clone() }, &Expression::fixed(1))?;
            let is_given = given.get("stands").is_some_and(|own| own.item.is_some());
            let path = usual.filter(|_| !is_given).map(|own| own.0.to_owned());
            Ok(Unit {
                name: given.text("name")?.unwrap_or_else(|| title_case(&side.to_string())),
                tags: kind.map(|kind| game.types.tags[kind].clone()).unwrap_or_default(),
                stands: (Item { value: Value::Text(stands.to_string()), place }, path),
                fields: fields.collect::<Parsed<_>>()?,
            })
        };
        let units = Side::BOTH.into_iter().map(unit).collect::<Parsed<_>>()?;
        let situation = game.situation.iter().map(|field| field.value(book, None, settings));
        Ok(Self { game, units, situation: situation.collect::<Parsed<_>>()? })
    }

    /// All that tells one fight from another.
    pub fn in_words(&self) -> String {
        let units = self.units.iter().flat_map(|own| own.fields.iter().chain([&own.stands]));
        let values = units.chain(&self.situation).map(|own| own.0.to_string());
        let names = self.units.iter().map(|own| format!("{:?}", (&own.name, &own.tags)));
        format!("{:?}", Vec::from_iter(values.chain(names)))
    }

    pub fn unit_names(&self) -> [String; 2] {
        [0, 1].map(|unit| self.units[unit].name.clone())
    }
}

/// What is the same all through a trial is a constant, unless it is dice.
fn meaning(id: u32, field: &Field, (item, path): Sourced) -> Meaning {
    let choices = if let Kind::Words(words) = &field.kind { words.clone() } else { Vec::new() };
    if !field.is_mark && (!choices.is_empty() || dice_in(&item).is_none()) {
        return Meaning::Value { item, path, choices };
    }
    let kind = if field.is_mark { field.kind.clone() } else { Kind::Whole };
    Meaning::Input(Input { id, kind, is_settable: field.is_mark, start: Some((item, path)) })
}

impl Names for GameNames<'_> {
    fn find(&mut self, name: &str, _: usize) -> Parsed<Option<Meaning>> {
        let FileGame { book, situation, .. } = self.game;
        if let Some(at) = situation.iter().position(|field| field.name == name) {
            return Ok(Some(meaning(id(2, at), &situation[at], self.situation[at].clone())));
        }
        book.value_or_modifiers(name)
    }

    fn of_unit(&mut self, unit: usize, key: &str) -> Parsed<Option<Meaning>> {
        let own = &self.units[unit];
        if let Some(at) = STATE.iter().position(|own| *own == key) {
            let (kind, start) = match key {
                "routed" => (Kind::Truth, Some((own.stands.0.with(Value::Flag(false)), None))),
                _ => (Kind::Whole, (key == "start").then(|| own.stands.clone())),
            };
            let is_settable = key != "start";
            return Ok(Some(Meaning::Input(Input { id: id(unit, at), kind, is_settable, start })));
        }
        let at = self.game.fields.iter().position(|field| field.name == key);
        Ok(at.map(|at| {
            meaning(id_of_field(unit, at), &self.game.fields[at], own.fields[at].clone())
        }))
    }

    fn has_tag(&mut self, unit: usize, tag: &str) -> Parsed<Meaning> {
        if !self.game.tags.iter().any(|own| own == tag) {
            let fault = unknown("tag", tag, &self.game.tags);
            return Err(match self.game.fields.iter().any(|own| own.name == tag) {
                true => fault.help(format!("it is a field: write `own.{tag}`")),
                false => {
                    fault.also("a unit is its troop type, and each of that type's `tags`".into())
                }
            });
        }
        let own = &self.units[unit];
        let item = own.stands.0.with(Value::Flag(own.tags.iter().any(|own| own == tag)));
        Ok(Meaning::Value { item, path: None, choices: Vec::new() })
    }

    fn known(&self) -> [Vec<String>; 2] {
        let name = |field: &Field| field.name.clone();
        let is_value = |path: &String| !Field::is_path(path) && !path.starts_with("situation.");
        let values = self.game.book.nameable().into_iter().filter(is_value);
        let fields = self.game.fields.iter().filter(|field| field.name != "stands").map(name);
        [
            self.game.situation.iter().map(name).chain(values).chain(["turn".into()]).collect(),
            STATE.map(str::to_owned).into_iter().chain(fields).collect(),
        ]
    }

    fn word_lists(&self) -> Vec<Vec<String>> {
        let words = |own: &Field| {
            if let Kind::Words(words) = &own.kind { Some(words.clone()) } else { None }
        };
        self.game.fields.iter().chain(&self.game.situation).filter_map(words).collect()
    }

    fn is_game(&self) -> bool {
        true
    }
}
