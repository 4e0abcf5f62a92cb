//! Troop types, and what never changes about one unit.

use super::book::Book;
use super::words::Order;
use crate::army::{Arm, MOST_STANDS, Row, Side, Stance};
use crate::dice::Expression;
use crate::doctrine::{ARMS_LENGTH, Seen};
use crate::field::Length;
use crate::input::{Fault, Findings, Parsed};
use crate::mechanics::stands_of;
use crate::rulebook::Rulebook;

/// Guns throw for each stand, so their strength bounds the pools of dice.
pub(super) const MOST_GUN_STANDS: i32 = 20;
const MORALES: std::ops::RangeInclusive<i32> = -20..=20;

pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    /// A unit of this type with nothing of its own.
    pub usual: Troop,
}

#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,
    pub side: Side,
    pub kind: usize,
    pub arm: Arm,
    pub tags: u32,
    pub size: Expression,
    pub morale: i32,
    pub pace: Length,
    /// Dice: a brigade's, or for guns each stand's in the base game.
    pub melee: i32,
    pub fire: i32,
    /// Of muskets or ball; 0 for horse.
    pub reach: Length,
    pub canister: Length,
    pub stance: Option<Stance>,
    /// Its order, if it has a stance and so takes none from above.
    pub order: Order,
    /// The keys of its type that its row has replaced.
    pub replaced: Vec<&'static str>,
}

impl TroopType {
    pub fn read(rulebook: &Rulebook, (kind, id): (usize, &str)) -> Parsed<Self> {
        let section = rulebook.section("types").section(id);
        let arm: Arm = section.word("arm")?;
        let (is_guns, fires) = (arm == Arm::Artillery, arm != Arm::Cavalry);
        let dice = |key, has| if has { section.whole(key, 0..=20) } else { Ok(0) };
        let length = |key, has| if has { section.length(key) } else { Ok(0) };
        let most = if is_guns { MOST_GUN_STANDS } else { i32::from(MOST_STANDS) };
        let usual = Troop {
            name: String::new(),
            side: Side::Red,
            tags: 0,
            size: section.dice("stands", 1..=most)?,
            morale: section.whole("morale", MORALES)?,
            pace: section.length("move")?,
            melee: dice("melee", !is_guns)?,
            fire: dice("fire", fires)?,
            reach: length("reach", fires)?,
            canister: length("canister", is_guns)?,
            stance: None,
            order: Order::Stand,
            replaced: Vec::new(),
            kind,
            arm,
        };
        Ok(Self { id: id.into(), tags: [section.tags()?, vec![arm.to_string()]].concat(), usual })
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
        let size = findings.take(stands_of(row, &usual.size).and_then(|size| {
            if usual.arm != Arm::Artillery || size.dist.most() <= MOST_GUN_STANDS {
                return Ok(size);
            }
            let fault = Fault::new(format!("guns cannot have {} stands", size.dist.most()));
            Err(row.blame("stands", fault.help(format!("give them 1 to {MOST_GUN_STANDS}"))))
        }));
        let morale = findings.take(fields.whole("morale", usual.morale, MORALES));
        let order = findings.take(fields.word("order"));
        let called_for = stance.map_or(usual.order, |stance| Order::for_stance(stance, usual.arm));
        let is_replaced =
            |key: &&str| fields.get(key).is_some_and(|setting| setting.item.is_some());
        Some(Self {
            tags: book.tags.bits(&kind.tags),
            replaced: ["stands", "morale"].into_iter().filter(is_replaced).collect(),
            size: size?,
            morale: morale?,
            order: order?.unwrap_or(called_for),
            name,
            side,
            stance,
            ..usual.clone()
        })
    }

    /// What a commander knows of it when it is fresh.
    #[inline]
    pub fn seen(&self) -> Seen {
        Seen {
            arm: self.arm,
            stance: self.stance,
            pace: self.pace,
            charge: if self.arm == Arm::Artillery { 0 } else { self.pace },
            // An assault that cannot get home waits just outside musket shot.
            stand_off: self.reach.max(2 * ARMS_LENGTH) + ARMS_LENGTH,
            effective: self.reach,
            reach: self.reach,
            ..Seen::NOTHING
        }
    }
}
