//! Troop types and weapons, and what never changes about one unit.

use super::book::Book;
use super::words::{Draught, Faction, Formation, Leader, Regular};
use crate::army::{Arm, MOST_STANDS, Row, Side, Stance};
use crate::dice::{Dist, Expression};
use crate::field::{Ground, Length};
use crate::input::{Fault, Findings, Item, Parsed, Word};
use crate::mechanics::{formation_of, stands_of, weapon_of};
use crate::rulebook::{Rulebook, Section};

pub(super) const MOST_DICE_A_STAND: i32 = 10;

/// Distances in this game are whole centimetres.
pub(super) fn centimetres(section: &Section, key: &str) -> Parsed<Length> {
    Ok(100 * section.whole(key, 0..=300)?)
}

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

pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    weapon: Option<usize>,
    /// A unit of this type with nothing of its own.
    pub usual: Troop,
}

#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub side: Side,
    pub kind: usize,
    pub arm: Arm,
    pub faction: Faction,
    pub tags: u32,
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
    /// The keys of its type that its row has replaced.
    pub replaced: Vec<&'static str>,
}

impl TroopType {
    pub fn read(
        rulebook: &Rulebook,
        (kind, id): (usize, &str),
        weapons: &[Weapon],
    ) -> Parsed<Self> {
        let section = rulebook.section("types").section(id);
        let (arm, faction): (Arm, Faction) = (section.word("arm")?, section.word("faction")?);
        let dice = |key| section.whole(key, 0..=MOST_DICE_A_STAND);
        let formations: Vec<Formation> = section.words("formations")?;
        let regular = section.item("regular")?;
        let usual = Troop {
            name: String::new(),
            side: Side::Red,
            tags: 0,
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
            replaced: Vec::new(),
            kind,
            arm,
            faction,
            formations,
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

impl Troop {
    /// Reports every fault in the row.
    pub fn read(
        book: &Book,
        row: &Row,
        (side, name): (Side, String),
        stance: Option<Stance>,
        findings: &mut Findings,
    ) -> Option<Self> {
        let kind = &book.types[findings.take(row.kind().and_then(|kind| book.names.find(kind)))?];
        let (usual, fields) = (&kind.usual, &row.fields);
        let size = findings.take(stands_of(row, &usual.size));
        let morale = findings.take(fields.whole("morale", usual.morale, -100..=100));
        let formation = findings.take(formation_of(row, &kind.id, &usual.formations));
        let weapon = fields.item("weapon").and_then(|item| {
            item.map_or(Ok(kind.weapon), |item| weapon_of(item, book.weapons.iter().map(|w| &w.id)))
        });
        let leader = fields.item("leader").and_then(|item| {
            item.map_or(Ok(usual.leader.clone()), |item| book.leaders.read(item, Leader::ALL))
        });
        let pace = fields.word("draught").and_then(|draught| match draught {
            Some(Draught::Elephant) if usual.arm == Arm::Artillery => Ok(book.elephant),
            Some(Draught::Elephant) => Err(
                row.blame("draught", Fault::new("only guns have a `draught`").help("leave it out"))
            ),
            _ => Ok(usual.pace),
        });
        let (weapon, leader, pace) =
            (findings.take(weapon), findings.take(leader), findings.take(pace));
        let weapon = weapon?.map(|index| book.weapons[index].clone());
        let is_replaced =
            |key: &&str| fields.get(key).is_some_and(|setting| setting.item.is_some());
        Some(Self {
            tags: book
                .tags
                .bits(kind.tags.iter().chain(weapon.iter().flat_map(|weapon| &weapon.tags))),
            replaced: ["stands", "morale", "weapon"].into_iter().filter(is_replaced).collect(),
            size: size?,
            morale: morale?,
            formation: formation?,
            leader: leader?,
            pace: pace?,
            name,
            side,
            weapon,
            stance,
            ..usual.clone()
        })
    }
}
