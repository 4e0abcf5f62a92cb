//! Troop types and weapons, and what never changes about one unit.

use engine::dice::Expression;
use engine::input::{Parsed, Word};
use wargame::army::{Arm, MOST_STANDS, Stance};
use wargame::doctrine::Posture;
use wargame::field::Length;
use wargame::mechanics::{Drill, Formations, weapon_of};
use wargame::rulebook::{FieldValues, Rulebook};

use super::words::{Band, Formation, Weight};

const MOST_DICE_A_BASE: u8 = 10;
pub(super) const MOST_FIGURES_A_BASE: u8 = 20;

/// A weapon's ranges, and its effect at each.
#[derive(Clone, Debug)]
pub(super) struct Weapon {
    pub id: String,
    pub tags: Vec<String>,
    pub dice: u8,
    /// Where each band ends.
    pub ranges: [Length; 3],
}

impl Weapon {
    pub fn read(rulebook: &Rulebook, id: &str) -> Parsed<Self> {
        let section = rulebook.section("weapons").section(id);
        let beyond = |key, least: Length| section.hundredths(key, f64::from(least) / 100.0..=300.0);
        let close = beyond("close", 100)?;
        let medium = beyond("medium", close)?;
        Ok(Self {
            id: id.into(),
            tags: section.tags()?,
            dice: section.whole("dice", 1..=i32::from(MOST_DICE_A_BASE))? as u8,
            ranges: [close, medium, beyond("long", medium)?],
        })
    }

    #[inline(always)]
    pub fn reach(&self) -> Length {
        self.ranges[Band::Long as usize]
    }

    #[inline(always)]
    pub fn band(&self, range: Length) -> Band {
        Band::ALL[usize::from(range > self.ranges[0]) + usize::from(range > self.ranges[1])]
    }
}

/// One of the rulebook's troop types.
pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    /// A unit of this type with nothing of its own.
    pub usual: Troop,
}

/// What never changes about a unit in a fight.
#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub kind: usize,
    pub arm: Arm,
    pub tags: u32,
    pub fields: FieldValues,
    pub drill: Drill,
    pub bases: Expression,
    /// On each base.
    pub figures: u8,
    /// Of one figure, in hundredths.
    pub combat: i32,
    /// Only horse has one.
    pub weight: Option<Weight>,
    pub pace: Length,
    /// The bayonet charge or the gallop: 0 if it has neither.
    pub charge: Length,
    pub gains_on_roads: bool,
    pub moves_and_fires: bool,
    pub weapon: Option<Weapon>,
    pub formation: Formation,
    pub formations: Vec<Formation>,
    pub stance: Option<Stance>,
    /// Its row gives it a formation.
    pub keeps_formation: bool,
    /// The keys of its type that its row has replaced.
    pub replaced: Vec<&'static str>,
}

impl Troop {
    /// These rules have no skirmishers.
    pub fn formation_for(&self, posture: Posture) -> Formation {
        match posture {
            Posture::Fighting | Posture::Skirmish => self.formation,
            Posture::Marching => Formation::Column,
            Posture::Square => Formation::Square,
        }
    }
}

impl TroopType {
    pub fn read(
        rulebook: &Rulebook,
        (kind, id): (usize, &str),
        weapons: &[Weapon],
        formations: &Formations<impl Sized>,
    ) -> Parsed<Self> {
        let section = rulebook.section("types").section(id);
        let arm: Arm = section.word("arm")?;
        let (formations, drill): (Vec<Formation>, _) = formations.of_type(&section)?;
        let weapon = weapon_of(section.item("weapon")?, weapons.iter().map(|weapon| &weapon.id))?;
        let is_horse = arm == Arm::Cavalry;
        if let Some(item) = section.get("charge").filter(|_| is_horse) {
            let help = "set its `weight`, or change `movement.gallop`";
            return Err(item.fault("horse gallops by its weight, and has no `charge`").help(help));
        }
        let usual = Troop {
            name: String::new(),
            tags: 0,
            fields: FieldValues::default(),
            bases: section.dice("stands", 1..=i32::from(MOST_STANDS))?,
            figures: section.whole("figures", 1..=i32::from(MOST_FIGURES_A_BASE))? as u8,
            combat: section.hundredths("combat", 0.01..=100.0)?,
            weight: is_horse.then(|| section.word("weight")).transpose()?,
            pace: section.length("move")?,
            charge: if is_horse { 0 } else { section.length("charge")? },
            gains_on_roads: section.flag("gains-on-roads")?,
            moves_and_fires: section.flag("moves-and-fires")?,
            weapon: weapon.map(|index| weapons[index].clone()),
            formation: formations[0],
            stance: None,
            keeps_formation: false,
            replaced: Vec::new(),
            kind,
            arm,
            formations,
            drill,
        };
        Ok(Self { id: id.into(), tags: [section.tags()?, vec![arm.to_string()]].concat(), usual })
    }
}
