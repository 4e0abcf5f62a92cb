//! Troop types, and what never changes about one unit.

use std::ops::RangeInclusive;

use engine::dice::Expression;
use engine::input::{Item, Parsed, Value, Word};
use glam::{Vec2, vec2};
use wargame::army::{Arm, MOST_STANDS, Side, Stance};
use wargame::doctrine::{Posture, UnitView};
use wargame::field::Length;
use wargame::mechanics::{Drill, Formations, weapon_of};
use wargame::rulebook::{FieldValues, Rulebook, Section};

use super::weapon::Weapon;
use super::words::{Era, Formation, Status};

pub(super) const RESOLVE: RangeInclusive<i32> = 1..=40;
const STANDS: RangeInclusive<i32> = 1..=MOST_STANDS as i32;

/// One of the rulebook's troop types.
pub(super) struct TroopType {
    pub id: String,
    pub arm: Arm,
    pub tags: Vec<String>,
    pub formations: Vec<Formation>,
    pub drill: Drill,
    pub resolve: RangeInclusive<i32>,
    /// For each era: the usual size, and the sizes that draw no warning.
    pub sizes: Vec<(Expression, RangeInclusive<i32>)>,
    pub regular: bool,
    pub weapon: Option<usize>,
    pub pace: Length,
    pub charge_bonus: Length,
    pub stand: Vec2,
    pub guns: Option<Guns>,
    pub caracole: bool,
    pub impetuous: bool,
}

/// What a class of gun may do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guns {
    pub prolonge: Length,
    /// The hundredths of a move left after limbering.
    pub limber_move: i32,
    pub fires_on_unlimbering: bool,
    pub may_bombard: bool,
    pub crews_per_model: u8,
    pub model_width: f32,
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

    pub fn read(
        rulebook: &Rulebook,
        id: &str,
        weapons: &[Weapon],
        formations: &Formations<impl Sized>,
    ) -> Parsed<Self> {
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
        let (formations, drill) = formations.of_type(&section)?;
        Ok(Self {
            id: id.to_owned(),
            formations,
            drill,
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

/// What never changes about a unit in a fight.
#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub side: Side,
    pub kind: usize,
    pub arm: Arm,
    pub tags: u32,
    pub fields: FieldValues,
    pub drill: Drill,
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
    pub pace: Length,
    pub stand: Vec2,
    pub has_own_weapon: bool,
    /// Its row gives it a formation to fight in.
    pub keeps_formation: bool,
    /// How it looks in each formation.
    pub looks: [UnitView; Formation::ALL.len()],
}

impl Troop {
    /// Whether the unit's row has replaced this key of its type.
    pub fn overrides(&self, key: &str) -> bool {
        key == "weapon" && self.has_own_weapon
    }

    pub fn formation_for(&self, posture: Posture) -> Formation {
        match posture {
            Posture::Fighting => self.fighting,
            Posture::Marching => Formation::Column,
            Posture::Square => Formation::Square,
            Posture::Skirmish => Formation::Skirmish,
        }
    }

    /// A normal move.
    #[inline(always)]
    pub fn pace(&self, formation: Formation) -> Length {
        self.looks[formation as usize].pace
    }

    pub fn gun_models(&self, crews: u8) -> u8 {
        self.guns.map_or(0, |guns| crews.div_ceil(guns.crews_per_model))
    }
}
