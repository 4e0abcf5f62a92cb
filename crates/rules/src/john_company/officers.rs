//! Officers: their tables, their places in the chain of command, and what befalls them.

use engine::dice::{Dice, Dist};
use engine::input::{Item, Parsed, Settings, Word};
use glam::Vec2;
use wargame::army::{Rank, Roster, Side};
use wargame::mechanics::battle::Scenario;
use wargame::rulebook::Rulebook;
use wargame::script::{Call, Is, Limit, Script, Scripts, Signature};

use super::unit::Order;
use super::words::{Generalship, Grade, Why};

pub(super) const ORDERS: Signature = Signature {
    name: "orders",
    about: "the orders that an officer has in a turn",
    givens: &[("generalship", Is::of::<Generalship>(), "his own")],
    result: Is::COUNT,
    limits: &[Limit::Dice("command.orders", 0, 100)],
    ..Signature::PLAIN
};

pub(super) const EMERGENCY: Signature = Signature {
    name: "emergency-order",
    about: "whether an officer with no orders left can give one more from the saddle",
    result: Is::Truth,
    limits: &[Limit::Whole("command.emergency", 0, 6)],
    ..ORDERS
};

pub(super) const FALLS: Signature = Signature {
    name: "officer-falls",
    about: "whether an officer falls, when the unit that he is with loses stands",
    limits: &[Limit::Number("command.officer-falls", 0.0, 1.0)],
    ..EMERGENCY
};

/// The rulebook's numbers for officers and their orders.
pub(super) struct CommandRules {
    pub keep_clear: f32,
    pub bypass: u8,
    pub ride: f32,
    pub successor: Generalship,
    pub successor_turns: u8,
    /// For each grade.
    pub behind: Vec<f32>,
    generalships: Vec<Dist>,
    leadership: Dist,
    /// For each Generalship.
    pub radius: Vec<f32>,
    orders: Script,
    emergency: Script,
    falls: Script,
    /// A bit for each order that goes on without being given again.
    continuing: u32,
}

impl CommandRules {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let section = rulebook.section("command");
        let part = |name| section.section(name);
        let generalship = |face: &Item| Ok(face.word::<Generalship>()? as i32);
        let mut continuing = 1 << Order::Pursue as u32;
        for order in [Order::Hold, Order::Advance, Order::Support, Order::Retire] {
            continuing |=
                u32::from(part("continuing").flag(&order.word().to_lowercase())?) << order as u32;
        }
        Ok(Self {
            continuing,
            keep_clear: section.length("keep-clear")? as f32,
            bypass: section.whole("bypass", 0..=10)? as u8,
            ride: section.length("ride")? as f32,
            successor: section.word("successor")?,
            successor_turns: section.whole("successor-turns", 1..=100)? as u8,
            behind: part("behind")
                .each::<Grade, _>(|table, word| Ok(table.length(word)? as f32))?,
            generalships: part("generalship")
                .each::<Grade, _>(|table, word| table.faces(word, generalship))?,
            leadership: part("leadership")
                .faces("faces", |face| face.whole("Leadership", -10..=10))?,
            radius: part("radius")
                .each::<Generalship, _>(|table, word| Ok(table.length(word)? as f32))?,
            orders: scripts.read(&ORDERS)?,
            emergency: scripts.read(&EMERGENCY)?,
            falls: scripts.read(&FALLS)?,
        })
    }

    #[inline(always)]
    pub fn continues(&self, order: Order) -> bool {
        self.continuing >> order as u32 & 1 == 1
    }

    /// The Generalship in `fields`, or the rulebook's throw for it.
    pub fn generalship(&self, fields: &Settings, grade: Grade) -> Parsed<Dist> {
        let words = [Generalship::WORDS, &["roll"]].concat();
        let given = fields
            .item("generalship")?
            .map(|item| item.one_of("Generalship", &words))
            .transpose()?;
        let given = given.filter(|&index| index < Generalship::ALL.len());
        Ok(given.map_or_else(
            || self.generalships[grade as usize].clone(),
            |index| Dist::certain(index as i32),
        ))
    }

    fn leadership(&self, fields: &Settings) -> Parsed<Dist> {
        match fields.get("leadership") {
            Some(setting) if setting.item.as_ref().is_some_and(|item| !item.is("roll")) => {
                Ok(Dist::certain(fields.whole("leadership", 0, -10..=10)?))
            }
            setting => {
                let added = setting
                    .and_then(|setting| setting.offset.as_ref())
                    .map_or(Ok(0), |add| add.whole("`add`", -10..=10))?;
                Ok(self.leadership.map(|leadership| leadership + added))
            }
        }
    }

    /// The orders on this turn's card.
    #[inline]
    pub fn orders(&self, (name, number, generalship): Named, dice: &mut impl Dice) -> u8 {
        let call = Call::without_units(Why::Orders.of(number), name, [generalship as i32]);
        self.orders.throw(call, dice, |values| values[0] as u8).0
    }

    pub fn emergency(&self, (name, number, generalship): Named, dice: &mut impl Dice) -> bool {
        let call = Call::without_units(Why::Emergency.of(number), name, [generalship as i32]);
        self.emergency.test(call, dice).0
    }

    pub fn falls(&self, (name, number, generalship): Named, dice: &mut impl Dice) -> bool {
        let call = Call::without_units(Why::OfficerFalls.of(number), name, [generalship as i32]);
        self.falls.test(call, dice).0
    }
}

/// An officer's name, number and Generalship.
type Named<'a> = (&'a str, usize, Generalship);

/// A post in the chain of command.
pub(super) struct Office {
    pub name: String,
    pub side: Side,
    pub grade: Grade,
    pub superior: Option<usize>,
    pub subordinates: Vec<usize>,
    /// Every unit under it.
    pub units: Vec<usize>,
    generalship: Dist,
    leadership: Dist,
}

/// Both armies' offices, each after its superior.
pub(super) struct Staff {
    pub offices: Vec<Office>,
    /// For each side's commands, the office that leads it.
    pub of_command: [Vec<usize>; 2],
    /// For each unit, the office next above it.
    pub of_unit: Vec<usize>,
}

/// The text has three ranks. A wing or corps of brigades has a divisional commander; one of
/// divisions has no officer of its own.
pub(super) fn has_office(roster: &Roster, command: usize) -> bool {
    let mut parts = roster.commands.iter().filter(|part| part.parent == Some(command));
    command == 0 || !parts.any(|part| part.rank <= Rank::Division)
}

impl Staff {
    pub fn read(rules: &CommandRules, scenario: &Scenario) -> Parsed<Self> {
        let mut staff =
            Self { offices: Vec::new(), of_command: [Vec::new(), Vec::new()], of_unit: Vec::new() };
        for side in Side::BOTH {
            let roster = &scenario.armies[side].roster;
            for (index, command) in roster.commands.iter().enumerate() {
                let superior = command.parent.map(|parent| staff.of_command[side][parent]);
                let (grade, title) = match (command.rank, superior) {
                    (_, Some(superior)) if !has_office(roster, index) => {
                        staff.of_command[side].push(superior);
                        continue;
                    }
                    (Rank::Army, _) => (Grade::Commander, "C-in-C".to_owned()),
                    (Rank::Brigade, _) => {
                        (Grade::Brigadier, format!("brigadier of {}", command.name))
                    }
                    _ => (Grade::Divisional, format!("commander of {}", command.name)),
                };
                let number = staff.offices.len();
                staff.of_command[side].push(number);
                if let Some(superior) = superior {
                    staff.offices[superior].subordinates.push(number);
                }
                staff.offices.push(Office {
                    name: scenario.call(side, &command.officer.text("name")?.unwrap_or(title)),
                    generalship: rules.generalship(&command.officer, grade)?,
                    leadership: rules.leadership(&command.officer)?,
                    subordinates: Vec::new(),
                    units: Vec::new(),
                    side,
                    grade,
                    superior,
                });
            }
        }
        for (unit, (side, listed)) in scenario.units().enumerate() {
            staff.of_unit.push(staff.of_command[side][listed.command]);
            let chain: Vec<usize> = staff.chain(unit).collect();
            chain.into_iter().for_each(|office| staff.offices[office].units.push(unit));
        }
        Ok(staff)
    }

    /// The offices above a unit, from the lowest up.
    #[inline]
    pub fn chain(&self, unit: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(self.of_unit[unit]), |&office| self.offices[office].superior)
    }
}

/// Whoever holds an office now.
#[derive(Clone, Debug)]
pub(super) struct Officer {
    pub generalship: Generalship,
    pub leadership: i32,
    pub at: Vec2,
    /// The unit that he is in contact with.
    pub with: Option<usize>,
    /// The orders that he has left this turn.
    pub orders: u8,
    /// He has thrown for an emergency order this turn.
    pub has_thrown: bool,
    /// He comes on to the table with the first of his units.
    pub has_arrived: bool,
    /// Whether his superior's orders reached him this turn.
    pub instructed: bool,
    /// The turns until the office is filled again; 0 if it is.
    pub vacant: u8,
}

impl Officer {
    pub fn appoint(number: usize, office: &Office, dice: &mut impl Dice) -> Self {
        let generalship =
            Generalship::ALL[dice.roll(Why::Officer.of(number), &office.generalship) as usize];
        let leadership = dice.roll(Why::Officer.of(number), &office.leadership);
        dice.narrate(|| {
            format!("{} is {generalship}, with Leadership {leadership:+}.", office.name)
        });
        Self {
            generalship,
            leadership,
            at: Vec2::ZERO,
            with: None,
            orders: 0,
            has_thrown: false,
            has_arrived: false,
            instructed: true,
            vacant: 0,
        }
    }
}
