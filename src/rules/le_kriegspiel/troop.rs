//! Troop types and weapons, and what never changes about one unit.

use super::book::Book;
use super::words::{Band, Formation, Weight};
use crate::army::{Arm, MOST_STANDS, Row, Stance};
use crate::dice::Expression;
use crate::field::Length;
use crate::input::{Fault, Findings, Parsed, Word};
use crate::mechanics::{formation_of, stands_of, weapon_of};
use crate::rulebook::Rulebook;

pub(super) const MOST_DICE_A_BASE: u8 = 10;
const MOST_FIGURES_A_BASE: u8 = 20;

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

pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    /// A unit of this type with nothing of its own.
    pub usual: Troop,
}

#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub kind: usize,
    pub arm: Arm,
    pub tags: u32,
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
        let arm: Arm = section.word("arm")?;
        let formations: Vec<Formation> = section.words("formations")?;
        let weapon = weapon_of(section.item("weapon")?, weapons.iter().map(|weapon| &weapon.id))?;
        let is_horse = arm == Arm::Cavalry;
        if let Some(item) = section.get("charge").filter(|_| is_horse) {
            let help = "set its `weight`, or change `movement.gallop`";
            return Err(item.fault("horse gallops by its weight, and has no `charge`").help(help));
        }
        let usual = Troop {
            name: String::new(),
            tags: 0,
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
            replaced: Vec::new(),
            kind,
            arm,
            formations,
        };
        Ok(Self { id: id.into(), tags: [section.tags()?, vec![arm.to_string()]].concat(), usual })
    }
}

impl Troop {
    /// Reports every fault in the row.
    pub fn read(
        book: &Book,
        row: &Row,
        name: String,
        stance: Option<Stance>,
        findings: &mut Findings,
    ) -> Option<Self> {
        let kind = &book.types[findings.take(row.kind().and_then(|kind| book.names.find(kind)))?];
        let (usual, fields) = (&kind.usual, &row.fields);
        let bases = findings.take(stands_of(row, &usual.bases));
        let figures =
            findings.take(fields.whole("figures", usual.figures, 1..=MOST_FIGURES_A_BASE));
        let formation = findings.take(formation_of(row, &kind.id, &usual.formations));
        let weapon = fields.item("weapon").and_then(|item| {
            let Some(item) = item else { return Ok(usual.weapon.clone()) };
            let index = weapon_of(item, book.weapons.iter().map(|weapon| &weapon.id))?;
            Ok(index.map(|index| book.weapons[index].clone()))
        });
        let weight =
            fields.word("weight").and_then(|weight| match (weight, usual.weight) {
                (Some(_), None) => Err(row
                    .blame("weight", Fault::new("only horse has a `weight`").help("leave it out"))),
                _ => Ok(weight.or(usual.weight)),
            });
        let (weapon, weight) = (findings.take(weapon), findings.take(weight));
        let (bases, figures, weapon, weight) = (bases?, figures?, weapon?, weight?);
        let most = bases.dist.most() * i32::from(figures);
        if most > i32::from(MOST_STANDS) {
            let fault = Fault::new(format!("a unit cannot have {most} figures"))
                .help(format!("keep `stands` times `figures` to {MOST_STANDS} at most"));
            let field = if fields.get("stands").is_some() { "stands" } else { "figures" };
            findings.error(row.blame(field, fault));
            return None;
        }
        let is_replaced =
            |key: &&str| fields.get(key).is_some_and(|setting| setting.item.is_some());
        Some(Self {
            tags: book
                .tags
                .bits(kind.tags.iter().chain(weapon.iter().flat_map(|weapon| &weapon.tags))),
            replaced: ["stands", "figures", "weapon", "weight"]
                .into_iter()
                .filter(is_replaced)
                .collect(),
            charge: weight.map_or(usual.charge, |weight| book.moves.gallops[weight as usize]),
            formation: formation?,
            name,
            bases,
            figures,
            weight,
            weapon,
            stance,
            ..usual.clone()
        })
    }
}
