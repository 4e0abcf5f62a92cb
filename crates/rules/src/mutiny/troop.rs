//! Troop types and weapons, and what never changes about one unit.

use engine::dice::{Dist, Expression};
use engine::input::{Item, Parsed};
use wargame::army::{Arm, MOST_STANDS, Side, Stance};
use wargame::doctrine::Posture;
use wargame::field::{Ground, Length};
use wargame::mechanics::{Drill, Formations, weapon_of};
use wargame::rulebook::{FieldValues, Rulebook, Section};

use super::words::{Faction, Formation, Leader, Regular};

const MOST_DICE_A_STAND: i32 = 10;

/// Distances in this game are whole centimetres.
pub(super) fn centimetres(section: &Section, key: &str) -> Parsed<Length> {
    Ok(100 * section.whole(key, 0..=300)?)
}

/// A weapon's ranges, and its effect at each.
#[derive(Clone, Debug)]
pub(super) struct Weapon {
    pub id: String,
    pub tags: Vec<String>,
    pub effective: Length,
    long: Length,
}

impl Weapon {
    pub fn read(rulebook: &Rulebook, id: &str) -> Parsed<Self> {
        let section = rulebook.section("weapons").section(id);
        let effective = centimetres(&section, "effective")?;
        Ok(Self {
            id: id.into(),
            tags: section.tags()?,
            effective,
            long: 100 * section.whole("long", effective / 100..=300)?,
        })
    }

    /// In a street nothing carries beyond effective range.
    #[inline(always)]
    pub fn reach(&self, ground: Ground) -> Length {
        if ground == Ground::Street { self.effective } else { self.long }
    }
}

/// One of the rulebook's troop types.
pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    pub weapon: Option<usize>,
    /// A unit of this type with nothing of its own.
    pub usual: Troop,
}

/// What never changes about a unit in a fight.
#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub side: Side,
    pub kind: usize,
    pub arm: Arm,
    pub faction: Faction,
    pub tags: u32,
    pub fields: FieldValues,
    pub drill: Drill,
    pub size: Expression,
    pub pace: Length,
    /// 0 if it cannot charge.
    pub charge: Length,
    pub weapon: Option<Weapon>,
    /// For each stand: unled, and led.
    pub dice: [i32; 2],
    pub regular: Regular,
    /// In hundredths.
    pub melee: i32,
    pub morale: i32,
    pub formation: Formation,
    pub formations: Vec<Formation>,
    pub tests_for_square: bool,
    pub leader: Dist,
    pub stance: Option<Stance>,
    /// Its row gives it a formation.
    pub keeps_formation: bool,
    /// The keys of its type that its row has replaced.
    pub replaced: Vec<&'static str>,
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

impl TroopType {
    pub fn read(
        rulebook: &Rulebook,
        (kind, id): (usize, &str),
        weapons: &[Weapon],
        formations: &Formations<impl Sized>,
    ) -> Parsed<Self> {
        let section = rulebook.section("types").section(id);
        let (arm, faction): (Arm, Faction) = (section.word("arm")?, section.word("faction")?);
        let dice = |key| section.whole(key, 0..=MOST_DICE_A_STAND);
        let (formations, drill): (Vec<Formation>, _) = formations.of_type(&section)?;
        let regular = section.item("regular")?;
        let usual = Troop {
            name: String::new(),
            side: Side::Red,
            tags: 0,
            fields: FieldValues::default(),
            size: section.dice("stands", 1..=i32::from(MOST_STANDS))?,
            pace: centimetres(&section, "move")?,
            charge: centimetres(&section, "charge")?,
            weapon: None,
            dice: [
                dice("dice")?,
                dice(if section.get("dice-led").is_some() { "dice-led" } else { "dice" })?,
            ],
            regular: regular
                .flag()
                .map(|yes| if yes { Regular::Yes } else { Regular::No })
                .or_else(|_| regular.word())?,
            melee: section.hundredths("melee", 0.0..=100.0)?,
            morale: section.whole("morale", -100..=100)?,
            formation: formations[0],
            tests_for_square: section.get("tests-for-square").map_or(Ok(false), Item::flag)?,
            leader: Dist::certain(Leader::None as i32),
            stance: None,
            keeps_formation: false,
            replaced: Vec::new(),
            kind,
            arm,
            faction,
            formations,
            drill,
        };
        let tags = [section.tags()?, vec![arm.to_string(), faction.to_string()]].concat();
        Ok(Self {
            id: id.into(),
            tags,
            weapon: weapon_of(section.item("weapon")?, weapons.iter().map(|w| &w.id))?,
            usual,
        })
    }
}
