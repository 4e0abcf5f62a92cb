//! Troop types, and what never changes about one company.

use arrayvec::ArrayVec;

use super::book::Book;
use super::fire::Weapon;
use super::officers::given_counter;
use super::words::{Counter, Role, Support};
use crate::army::{Arm, MOST_STANDS, Row, Stance};
use crate::dice::Expression;
use crate::field::Length;
use crate::input::{Fault, Findings, Parsed};
use crate::mechanics::{stands_of, weapon_of};
use crate::rulebook::Rulebook;

pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    /// A company of this type with nothing of its own.
    pub usual: Troop,
}

#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,

    pub kind: usize,
    pub arm: Arm,
    pub role: Role,
    pub tags: u32,
    pub size: Expression,
    pub fight: i32,
    pub nerve: i32,
    pub pace: Length,
    /// 0 if it cannot charge.
    pub charge: Length,
    pub weapon: Option<Weapon>,
    /// `None` if he draws for it.
    pub captain: Option<Counter>,
    /// Whether he draws two counters, where that is not left to his rank.
    pub draws_two: Option<bool>,
    pub support: Support,
    /// The markers that it starts with.
    pub terror: u8,
    pub stance: Option<Stance>,
    /// If it is in a regiment: the company that the colonel is with, and the others beside itself.
    pub colonel: Option<usize>,
    pub comrades: ArrayVec<usize, 2>,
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
        let (arm, role): (Arm, Role) = (section.word("arm")?, section.word("role")?);
        if arm != Arm::Infantry && role != Role::None {
            let fault =
                section.item("role")?.fault(format!("{id} is {arm}, and only foot has regiments"));
            return Err(fault.help("give it the role `none`"));
        }
        let weapon = weapon_of(section.item("weapon")?, weapons.iter().map(|weapon| &weapon.id))?;
        let usual = Troop {
            name: String::new(),

            tags: 0,
            size: section.dice("stands", 1..=i32::from(MOST_STANDS))?,
            fight: section.whole("fight", 1..=100)?,
            nerve: section.whole("nerve", -100..=100)?,
            pace: section.hundredths("move", 0.0..=100.0)?,
            charge: section.hundredths("charge", 0.0..=100.0)?,
            weapon: weapon.map(|index| weapons[index].clone()),
            captain: None,
            draws_two: None,
            support: Support::Join,
            terror: 0,
            stance: None,
            colonel: None,
            comrades: ArrayVec::new(),
            replaced: Vec::new(),
            kind,
            arm,
            role,
        };
        let mut tags = [section.tags()?, vec![arm.to_string()]].concat();
        tags.extend((role != Role::None).then(|| role.to_string()));
        Ok(Self { id: id.into(), tags, usual })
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
        let size = findings.take(stands_of(row, &usual.size));
        let nerve = findings.take(fields.whole("nerve", usual.nerve, -100..=100));
        let captain = findings.take(given_counter(fields, "captain"));
        let draws = fields
            .item("draws")
            .and_then(|item| item.map(|item| item.whole("`draws`", 1..=2)).transpose());
        let draws: Option<Option<u8>> = findings.take(draws);
        let support = findings.take(fields.word("support"));
        let terror = findings.take(fields.whole("terror", 0, 0..=MOST_STANDS));
        let weapon = findings.take(fields.item("weapon").and_then(|item| {
            let Some(item) = item else { return Ok(usual.weapon.clone()) };
            let index = weapon_of(item, book.weapons.iter().map(|weapon| &weapon.id))?;
            Ok(index.map(|index| book.weapons[index].clone()))
        }));
        let (size, terror, weapon) = (size?, terror?, weapon?);
        if i32::from(terror) >= size.dist.least() {
            let fault = Fault::new("a company with a terror marker for each stand has routed");
            findings.error(row.blame("terror", fault.help("give it fewer markers than stands")));
            return None;
        }
        if usual.arm == Arm::Cavalry && size.dist.most() > book.most_horse {
            let fault =
                Fault::new(format!("a company of horse has at most {} stands", book.most_horse));
            findings
                .warn(row.blame("stands", fault.help("it is played as given; or split it in two")));
        }
        let is_replaced = |key: &&str| fields.get(key).is_some_and(|given| given.item.is_some());
        Some(Self {
            tags: book.tags.bits(kind.tags.iter().chain(weapon.iter().flat_map(|own| &own.tags))),
            replaced: ["stands", "nerve", "weapon"].into_iter().filter(is_replaced).collect(),
            nerve: nerve?,
            captain: captain?,
            draws_two: draws?.map(|draws| draws == 2),
            support: support?.unwrap_or(Support::Join),
            size,
            terror,
            weapon,
            name,
            stance,
            ..usual.clone()
        })
    }
}
