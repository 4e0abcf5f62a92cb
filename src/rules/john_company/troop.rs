//! Troop types, and what never changes about one unit.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use super::book::Book;
use super::fire::Weapon;
use super::reaction::Class;
use super::unit::{DISORDERED, SHAKEN, Unit, WAS_FIRING};
use super::words::{Era, Formation, Status};
use crate::army::{Arm, MOST_STANDS, Row, Side, Stance};
use crate::dice::Expression;
use crate::doctrine::{ARMS_LENGTH, Posture, Seen};
use crate::field::{Build, Length};
use crate::input::{Findings, Item, Parsed, Value, Word};
use crate::mechanics::{formation_of, stands_of, weapon_of};
use crate::rulebook::{Rulebook, Section};

const RESOLVE: RangeInclusive<i32> = 1..=40;
const STANDS: RangeInclusive<i32> = 1..=MOST_STANDS as i32;

pub(super) struct TroopType {
    pub id: String,
    pub arm: Arm,
    pub tags: Vec<String>,
    pub formations: Vec<Formation>,
    pub resolve: RangeInclusive<i32>,
    /// For each era: the usual size, and the sizes that draw no warning.
    pub sizes: Vec<(Expression, RangeInclusive<i32>)>,
    regular: bool,
    weapon: Option<usize>,
    pace: Length,
    charge_bonus: Length,
    stand: Vec2,
    guns: Option<Guns>,
    caracole: bool,
    impetuous: bool,
}

/// What a class of gun may do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guns {
    pub prolonge: Length,
    /// The hundredths of a move left after limbering.
    pub limber_move: i32,
    pub fires_on_unlimbering: bool,
    pub may_bombard: bool,
    crews_per_model: u8,
    model_width: f32,
}

/// A guideline: one number, or the least and the most.
pub(super) fn span(
    item: &Item,
    name: &str,
    within: RangeInclusive<i32>,
) -> Parsed<RangeInclusive<i32>> {
    let (least, most) = match item.list() {
        [only] => (only, only),
        [least, most] => (least, most),
        _ => return Err(item.expected("a number, or [least, most]")),
    };
    let least = least.whole(name, within.clone())?;
    Ok(least..=most.whole(name, least..=*within.end())?)
}

fn middle(range: &RangeInclusive<i32>) -> i32 {
    range.start().midpoint(*range.end())
}

impl TroopType {
    pub fn usual_resolve(&self) -> i32 {
        middle(&self.resolve)
    }

    pub fn read(rulebook: &Rulebook, id: &str, weapons: &[Weapon]) -> Parsed<Self> {
        let (section, scale) = (rulebook.section("types").section(id), rulebook.section("scale"));
        let mut tags = section.tags()?;
        let (arm, regular): (Arm, _) = (section.word("arm")?, section.flag("regular")?);
        tags.extend([arm.word(), if regular { "regular" } else { "irregular" }].map(str::to_owned));
        let flag = |key| section.get(key).map_or(Ok(false), Item::flag);
        let width = scale.hundredths("stand-width", 0.1..=5.0)? as f32;
        let guns = || {
            Parsed::Ok(Guns {
                prolonge: section.length("prolonge")?,
                limber_move: section.hundredths("limber-move", 0.0..=1.0)?,
                fires_on_unlimbering: section.flag("fires-on-unlimbering")?,
                may_bombard: regular && !tags.iter().any(|tag| tag == "horse-artillery"),
                crews_per_model: scale.whole("crews-per-gun-model", 1..=100)? as u8,
                model_width: scale.number("gun-model-width", 1.0..=10.0)? as f32 * width,
            })
        };
        Ok(Self {
            id: id.to_owned(),
            formations: section.words("formations")?,
            resolve: span(section.item("resolve")?, "`resolve`", RESOLVE)?,
            sizes: Era::ALL.iter().map(|&era| sizes(&section, era)).collect::<Parsed<_>>()?,
            weapon: weapon_of(section.item("weapon")?, weapons.iter().map(|weapon| &weapon.id))?,
            pace: section.hundredths("move", 0.0..=100.0)?,
            charge_bonus: if arm == Arm::Artillery {
                0
            } else {
                section.hundredths("charge-bonus", 0.0..=100.0)?
            },
            stand: vec2(width, width * section.number("stand-depth", 0.1..=10.0)? as f32),
            guns: (arm == Arm::Artillery).then(guns).transpose()?,
            caracole: flag("caracole")?,
            impetuous: flag("impetuous")?,
            arm,
            regular,
            tags,
        })
    }
}

fn sizes(section: &Section, era: Era) -> Parsed<(Expression, RangeInclusive<i32>)> {
    if matches!(section.item("stands")?.value, Value::Text(_)) {
        let dice = section.dice("stands", STANDS)?;
        return Ok((dice.clone(), dice.dist.least()..=dice.dist.most()));
    }
    let all = span(section.item("stands")?, "`stands`", STANDS)?;
    let of_era = section
        .get(&format!("stands-{era}"))
        .map_or(Ok(all.clone()), |item| span(item, "`stands`", STANDS))?;
    let both = *all.start().max(of_era.start())..=*all.end().min(of_era.end());
    let usual = if both.is_empty() { all.clone() } else { both };
    // After 1800 the larger sizes "may" be used, so the smaller ones still may too.
    Ok((Expression::fixed(middle(&usual)), if era == Era::Early { usual } else { all }))
}

#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub side: Side,
    pub kind: usize,
    pub arm: Arm,
    pub tags: u32,
    pub regular: bool,
    pub caracole: bool,
    pub impetuous: bool,
    pub size: Expression,
    pub resolve: i32,
    /// Its status when untested.
    pub status: Status,
    /// The formation that it starts in, and the one that it fights in.
    pub formation: Formation,
    pub fighting: Formation,
    pub weapon: Option<Weapon>,
    pub guns: Option<Guns>,
    pub charge_bonus: Length,
    pub stance: Option<Stance>,
    pace: Length,
    stand: Vec2,
    has_own_weapon: bool,
    /// How it looks in each formation.
    looks: [Seen; Formation::ALL.len()],
}

impl Troop {
    /// Reports every fault in the row.
    pub fn read(
        book: &Book,
        row: &Row,
        (side, name): (Side, String),
        stance: Option<Stance>,
        era: Era,
        findings: &mut Findings,
    ) -> Option<Self> {
        let index = findings.take(row.kind().and_then(|kind| book.names.find(kind)))?;
        let kind = &book.types[index];
        let size = findings.take(stands_of(row, &kind.sizes[era as usize].0));
        let resolve = findings.take(row.fields.whole("resolve", kind.usual_resolve(), RESOLVE));
        let who = format!(
            "{}, being {},",
            kind.id,
            if kind.regular { kind.arm.word() } else { "irregular" }
        );
        let formation = findings.take(formation_of(row, &who, &kind.formations));
        let own_weapon = row.fields.item("weapon").and_then(|item| {
            item.map(|item| weapon_of(item, book.weapons.iter().map(|weapon| &weapon.id)))
                .transpose()
        });
        let (own_weapon, size, resolve, formation) =
            (findings.take(own_weapon)?, size?, resolve?, formation?);
        let weapon = own_weapon.unwrap_or(kind.weapon).map(|index| book.weapons[index].clone());
        let marches = formation == Formation::RoadColumn || kind.guns.is_some();
        let mut troop = Self {
            name,
            side,
            kind: index,
            arm: kind.arm,
            tags: book
                .tags
                .bits(kind.tags.iter().chain(weapon.iter().flat_map(|weapon| &weapon.tags))),
            regular: kind.regular,
            caracole: kind.caracole && weapon.is_some(),
            impetuous: kind.impetuous,
            status: book.reaction.status(resolve),
            fighting: if marches { kind.formations[0] } else { formation },
            guns: kind.guns,
            charge_bonus: kind.charge_bonus,
            pace: kind.pace,
            stand: kind.stand,
            has_own_weapon: own_weapon.is_some(),
            looks: [Seen::NOTHING; Formation::ALL.len()],
            size,
            resolve,
            formation,
            weapon,
            stance,
        };
        troop.looks = std::array::from_fn(|formation| troop.look(book, Formation::ALL[formation]));
        book.guidelines.check_unit(row, kind, &troop, era, findings);
        Some(troop)
    }

    /// Whether the unit's row has replaced this key of its type.
    pub fn overrides(&self, key: &str) -> bool {
        key == "weapon" && self.has_own_weapon
    }

    /// A normal move.
    #[inline(always)]
    pub fn pace(&self, formation: Formation) -> Length {
        self.looks[formation as usize].pace
    }

    #[inline(always)]
    pub fn is_unlimbered(&self, unit: &Unit) -> bool {
        self.guns.is_some() && unit.formation == Formation::Line
    }

    #[inline(always)]
    pub fn seen(&self, unit: &Unit) -> Seen {
        Seen {
            disordered: unit.is(DISORDERED),
            shaken: unit.is(SHAKEN),
            is_firing: unit.is(WAS_FIRING),
            ..self.looks[unit.formation as usize]
        }
    }

    pub fn gun_models(&self, crews: u8) -> u8 {
        self.guns.map_or(0, |guns| crews.div_ceil(guns.crews_per_model))
    }

    #[inline]
    pub fn build(&self, book: &Book, formation: Formation, stands: u8) -> Build {
        let size = match self.guns {
            None => book.formations[formation as usize].shape.size(stands, self.stand),
            Some(guns) => {
                let models = f32::from(self.gun_models(stands.max(1)));
                match formation {
                    Formation::Line => self
                        .stand
                        .with_x((f32::from(stands) * self.stand.x).max(models * guns.model_width)),
                    _ => vec2(guns.model_width, models * self.stand.y),
                }
            }
        };
        Build {
            width: size.x,
            depth: size.y,
            oblique: self.regular && self.guns.is_none(),
            mounted: self.arm == Arm::Cavalry,
            all_round: formation == Formation::Square,
            marching: matches!(formation, Formation::Column | Formation::RoadColumn),
            about_face: (self.pace(formation) * book.movement.about_face / 100) as f32,
        }
    }

    fn look(&self, book: &Book, formation: Formation) -> Seen {
        let pace = match (formation, self.guns) {
            (Formation::Square, _) => book.movement.square,
            (Formation::Line, Some(guns)) => guns.prolonge,
            _ => self.pace,
        };
        // A charge is declared from where it would get home even with the worst dice.
        let cell = book.reaction.cell(Class::Charge, formation, self.status.max(Status::Steady));
        let charges = self.guns.is_none() && formation != Formation::Square;
        let (close, reach) =
            self.weapon.as_ref().map_or((0, 0), |weapon| (weapon.close, weapon.long));
        Seen {
            arm: self.arm,
            stance: self.stance,
            posture: match formation {
                _ if formation == self.fighting => Posture::Fighting,
                Formation::Square => Posture::Square,
                _ => Posture::Marching,
            },
            pace,
            // From just inside a normal move, even a steady line gets home.
            stand_off: (pace - ARMS_LENGTH).max(ARMS_LENGTH),
            charge: if charges { cell.least(pace, self.charge_bonus) } else { 0 },
            effective: if self.guns.is_some() || close == 0 { reach } else { close },
            reach,
            limbers: self.guns.is_some(),
            prolonge: self.guns.map_or(0, |guns| guns.prolonge),
            can_square: self.fighting != Formation::Square
                && book.types[self.kind].formations.contains(&Formation::Square),
            can_march: self.fighting != Formation::Column
                && book.types[self.kind].formations.contains(&Formation::Column),
            squares_late: true,
            harasses: self.caracole,
            ..Seen::NOTHING
        }
    }
}
