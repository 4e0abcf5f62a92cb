//! What never changes about the units of one fight.

use std::sync::Arc;

use engine::dice::{Dice, Dist, Expression, Key};
use engine::input::{Fault, Item, Parsed, Settings, Word, words};
use glam::{Vec2, vec2};
use language::{Kind, Program, dice_in};
use rustc_hash::FxHashSet;

use super::names::{FIRST_FIELD, Fact};
use super::{Book, TableGame};
use crate::army::{Arm, Row, Side, Stance};
use crate::doctrine::{Posture, Profile};
use crate::field::{Footprint, Length};
use crate::mechanics::stands_of;
use crate::rulebook::Field;

/// The fields that the table and the commanders read for themselves.
pub const USUAL_FIELDS: [&str; 7] =
    ["arm", "move", "charge", "reach", "effective", "stand-width", "stand-depth"];
/// The language numbers its own throws below this.
const DICED_FIELD: Key = Key::new(240);

words! {
    /// How a unit is drawn up.
    Formation, "formation" { Line = "line", Column = "column", Square = "square", OpenOrder = "open-order" }
}

/// Where a field's value is.
#[derive(Clone, Copy, Debug)]
pub enum Held {
    Fixed(f64),
    /// Among those that a trial keeps, since it is a mark or is diced.
    Kept(usize),
}

/// The fields of a unit, or of the situation.
#[derive(Clone, Debug, Default)]
pub struct Values {
    pub held: Vec<Held>,
    /// What each kept one starts as: a number, and any dice to add to it.
    pub firsts: Vec<(f64, Option<Dist>)>,
    /// For each field, where in the rulebook its value is, unless the user gave it.
    paths: Vec<Option<String>>,
}

/// Numbers that can be compared and hashed.
pub type Kept = smallvec::SmallVec<[u64; 3]>;

/// Small whole numbers differ only in the high bits of a float, and hashes work best on the low.
#[inline(always)]
pub fn kept(value: f64) -> u64 {
    value.to_bits().rotate_left(24)
}

impl Values {
    fn read(book: &Book, fields: &[Field], kind: Option<&str>, given: &Settings) -> Parsed<Self> {
        let mut values = Self::default();
        for field in fields {
            let (item, path) = field.value(&book.rulebook, kind, given)?;
            let is_word = matches!(field.kind, Kind::Words(_));
            let dice = dice_in(&item).filter(|_| !is_word).transpose()?.map(|dice| dice.dist);
            let number = if dice.is_some() { 0.0 } else { field.number(&item)? };
            values.paths.push(path);
            values.held.push(match field.is_mark || dice.is_some() {
                true => Held::Kept(values.firsts.len()),
                false => Held::Fixed(number),
            });
            values.firsts.extend((field.is_mark || dice.is_some()).then_some((number, dice)));
        }
        Ok(values)
    }

    #[inline(always)]
    pub fn get(&self, field: usize, all: &Kept) -> f64 {
        match self.held[field] {
            Held::Fixed(value) => value,
            Held::Kept(at) => f64::from_bits(all[at].rotate_right(24)),
        }
    }

    /// What is kept at the start of a trial.
    pub fn thrown(&self, unit: usize, dice: &mut impl Dice) -> Kept {
        let mut throw = |dist: &Dist| f64::from(dice.roll(DICED_FIELD.of(unit as u16), dist));
        self.firsts
            .iter()
            .map(|(number, dist)| kept(number + dist.as_ref().map_or(0.0, &mut throw)))
            .collect()
    }

    /// The same with each throw half way between its ends.
    pub fn middling(&self) -> Kept {
        let middle = |dist: &Dist| f64::from(dist.least().midpoint(dist.most()));
        self.firsts
            .iter()
            .map(|(number, dist)| kept(number + dist.as_ref().map_or(0.0, middle)))
            .collect()
    }
}

/// One unit as it is listed.
#[derive(Clone, Debug)]
pub struct Troop {
    pub kind: usize,
    pub arm: Arm,
    pub size: Expression,
    pub size_is_given: bool,
    pub values: Values,
    /// Whether it has each of the game's tags.
    pub tags: Vec<bool>,
    pub formation: Formation,
    pub formations: Vec<Formation>,
    pub keeps_formation: bool,
    pub stance: Option<Stance>,
    pub pace: Length,
    pub charge: Length,
    pub reach: Length,
    pub effective: Length,
    pub stand: Vec2,
}

impl Troop {
    pub fn formation_for(&self, posture: Posture) -> Formation {
        match posture {
            Posture::Fighting => self.formation,
            Posture::Marching => Formation::Column,
            Posture::Square => Formation::Square,
            Posture::Skirmish => Formation::OpenOrder,
        }
    }
}

impl Book {
    pub fn troop(&self, row: &Row, stance: Option<Stance>) -> Parsed<Troop> {
        let kind = row.kind().and_then(|kind| self.types.find(kind))?;
        let (id, fields) = (&self.types.ids[kind], &self.fields[..self.first_of_situation]);
        let values = Values::read(self, fields, Some(id), &row.fields)?;
        let middling = values.middling();
        let mut lengths = [0; USUAL_FIELDS.len()];
        for (at, &field) in self.usual.iter().enumerate().skip(1) {
            let (value, least) = (values.get(field, &middling), if at < 5 { 0.0 } else { 0.1 });
            let most = if at < 5 { 300.0 } else { 20.0 };
            if !(least..=most).contains(&value)
                || !matches!(fields[field].kind, Kind::Whole | Kind::Fraction)
            {
                let item = fields[field].value(&self.rulebook, Some(id), &row.fields)?.0;
                return Err(item
                    .fault(format!("`{}` cannot be {item}", USUAL_FIELDS[at]))
                    .help(format!("it is a distance: give a number from {least} to {most}")));
            }
            lengths[at] = (100.0 * value).round() as Length;
        }
        let [_, pace, charge, reach, effective, width, depth] = lengths;
        let listed = self.of_type(kind, "formations").map_or(&[][..], |own| own.1.list());
        let mut formations = listed.iter().map(Item::word).collect::<Parsed<Vec<Formation>>>()?;
        formations.extend(formations.is_empty().then_some(Formation::Line));
        let given: Option<Formation> = row.fields.word("formation")?;
        if let Some(formation) = given.filter(|own| !formations.contains(own)) {
            let words: Vec<&str> = formations.iter().map(|own| own.word()).collect();
            let fault = Fault::new(format!("{id} cannot use the formation `{formation}`"));
            let help =
                format!("choose from: {}; or add it to the type's `formations`", words.join(", "));
            return Err(row.blame("formation", fault.help(help)));
        }
        self.usual_stance(kind)?;
        Ok(Troop {
            size: stands_of(row, &self.usual_size(kind)?)?,
            size_is_given: row.fields.get("stands").is_some_and(|own| own.item.is_some()),
            arm: self.types.arms[kind],
            tags: self.tags.iter().map(|tag| self.types.tags[kind].contains(tag)).collect(),
            formation: given.unwrap_or(formations[0]),
            keeps_formation: given.is_some(),
            effective: if effective == 0 { reach } else { effective.min(reach) },
            stand: vec2(width as f32, depth as f32),
            kind,
            values,
            formations,
            stance,
            pace,
            charge,
            reach,
        })
    }

    /// What a type does in an engagement, unless it is told.
    pub fn usual_stance(&self, kind: usize) -> Parsed<Option<Stance>> {
        self.of_type(kind, "stance").map(|own| own.1.word()).transpose()
    }

    pub fn footprint(&self, troop: &Troop, formation: Formation, stands: u8) -> Footprint {
        let size = self.shapes[formation as usize].size(stands, troop.stand);
        Footprint {
            width: size.x,
            depth: size.y,
            oblique: self.oblique,
            mounted: troop.arm == Arm::Cavalry,
            all_round: formation == Formation::Square,
            marching: formation == Formation::Column,
            about_face: troop.pace as f32 * self.about_face,
        }
    }
}

/// Both sides of one fight, red's first.
pub struct Forces {
    pub game: Arc<TableGame>,
    pub names: Vec<String>,
    pub troops: Vec<Troop>,
    pub reds: usize,
    pub situation: Values,
    pub is_battle: bool,
}

impl Forces {
    pub fn new(
        game: Arc<TableGame>,
        (troops, reds): (Vec<(String, Troop)>, usize),
        settings: &Settings,
    ) -> Parsed<Self> {
        let book = &game.book;
        let situation =
            Values::read(book, &book.fields[book.first_of_situation..], None, settings)?;
        let (names, troops) = troops.into_iter().unzip();
        Ok(Self { game, names, troops, reds, situation, is_battle: false })
    }

    #[inline(always)]
    pub fn side(&self, unit: usize) -> Side {
        if unit < self.reds { Side::Red } else { Side::Blue }
    }

    #[inline(always)]
    pub fn members(&self, side: Side) -> std::ops::Range<usize> {
        if side == Side::Red { 0..self.reds } else { self.reds..self.troops.len() }
    }

    /// Stands for all about a unit and the situation that its odds depend on.
    pub fn class(&self, unit: usize) -> u32 {
        let troop = &self.troops[unit];
        let all = [&troop.values, &self.situation]
            .map(|own| format!("{:?}", (&own.held, own.middling())));
        Profile::class((troop.kind, troop.formation, all))
    }

    /// The paths of the rulebook that can matter, besides those that all rule sets have.
    pub fn values_in_play(&self, program: &Program, in_battle: bool) -> FxHashSet<String> {
        let book = &self.game.book;
        let is_asked = |at: usize| {
            let usual = book.usual.iter().position(|&own| own == at);
            program.asks(FIRST_FIELD + at as u32)
                || usual.is_some_and(|own| in_battle || (1..5).contains(&own))
        };
        let asked: Vec<bool> = (0..book.fields.len()).map(is_asked).collect();
        let (mut paths, has_shape) =
            (FxHashSet::default(), in_battle || program.asks(Fact::Front as u32));
        let mut add = |values: &Values, asked: &[bool]| {
            paths.extend(
                values.paths.iter().zip(asked).filter(|own| *own.1).filter_map(|own| own.0.clone()),
            );
        };
        add(&self.situation, &asked[book.first_of_situation..]);
        self.troops.iter().for_each(|troop| add(&troop.values, &asked));
        for troop in &self.troops {
            let keys = ["stands", "formations", "stance", "tags", "like"];
            let keys = &keys[usize::from(troop.size_is_given)..];
            paths.extend(
                keys.iter().filter_map(|key| Some(book.of_type(troop.kind, key)?.0.to_owned())),
            );
        }
        let is_used = |name: &str| {
            self.troops.iter().any(|troop| troop.formations.iter().any(|own| own.word() == name))
        };
        let is_ours = |path: &&str| match path.split('.').collect::<Vec<_>>()[..] {
            ["formations", name, _] => has_shape && is_used(name),
            [
                "ground" | "start" | "battle" | "terrain" | "footwork" | "stakes" | "aftermath"
                | "expert",
                ..,
            ] => program.result().is_none(),
            _ => false,
        };
        paths.extend(book.rulebook.entries().map(|own| own.0).filter(is_ours).map(str::to_owned));
        paths.extend(program.reads().iter().cloned());
        paths
    }
}
