//! Troop types, and what never changes about one unit.

use engine::dice::Expression;
use engine::input::Parsed;
use wargame::army::{Arm, MOST_STANDS, Side, Stance};
use wargame::doctrine::{ARMS_LENGTH, UnitView};
use wargame::field::Length;
use wargame::rulebook::{FieldValues, Rulebook};

use super::words::Order;

/// Guns throw for each stand, so their strength bounds the pools of dice.
pub(super) const MOST_GUN_STANDS: i32 = 20;
pub(super) const MORALES: std::ops::RangeInclusive<i32> = -20..=20;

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
    pub side: Side,
    pub kind: usize,
    pub arm: Arm,
    pub tags: u32,
    pub fields: FieldValues,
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
            fields: FieldValues::default(),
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
    /// What a commander knows of it when it is fresh.
    #[inline]
    pub fn seen(&self) -> UnitView {
        UnitView {
            arm: self.arm,
            stance: self.stance,
            pace: self.pace,
            charge: if self.arm == Arm::Artillery { 0 } else { self.pace },
            // An assault that cannot get home waits just outside musket shot.
            stand_off: self.reach.max(2 * ARMS_LENGTH) + ARMS_LENGTH,
            effective: self.reach,
            reach: self.reach,
            ..UnitView::NOTHING
        }
    }
}
