//! Troop types, and what never changes about one company.

use arrayvec::ArrayVec;
use engine::dice::Expression;
use engine::input::Parsed;
use wargame::army::{Arm, MOST_STANDS, Stance};
use wargame::field::Length;
use wargame::mechanics::weapon_of;
use wargame::rulebook::{FieldValues, Rulebook};

use super::weapon::Weapon;
use super::words::{Counter, Role, Support};

/// One of the rulebook's troop types.
pub(super) struct TroopType {
    pub id: String,
    pub tags: Vec<String>,
    /// A company of this type with nothing of its own.
    pub usual: Troop,
}

/// What never changes about a unit in a fight.
#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub name: String,

    pub kind: usize,
    pub arm: Arm,
    pub role: Role,
    pub tags: u32,
    pub fields: FieldValues,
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
            fields: FieldValues::default(),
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
