//! The chain of command, as the lists give it: the army, its corps and their divisions.

use engine::input::{Diagnostics, Fault, Parsed};
use wargame::army::{Command, Rank, Side};
use wargame::mechanics::battle::Scenario;

use super::super::book::Book;
use super::super::command::{AnyOrder, RATINGS};

/// A general, his rating and the units under him.
#[derive(Clone, Debug)]
pub(super) struct Officer {
    /// His command's, as a replay has it.
    pub name: String,
    pub rating: i32,
    pub units: Vec<usize>,
}

/// A corps commander and his divisions.
pub(super) struct Corps {
    pub officer: Officer,
    /// Divisions that are in no corps answer to the C-in-C, who needs no order from himself.
    pub is_the_armys: bool,
    pub opening: Option<AnyOrder>,
    pub divisions: Vec<usize>,
}

/// A division's leader, and the order that it starts under.
pub(super) struct Division {
    pub officer: Officer,
    pub opening: Option<AnyOrder>,
    /// A unit in no division takes orders by itself, and is never exhausted.
    pub is_detachment: bool,
}

/// One side's.
pub(super) struct Chain {
    pub chief: Officer,
    pub corps: Vec<Corps>,
    pub divisions: Vec<Division>,
    /// Some officer takes his rating from the rulebook.
    pub has_unrated: bool,
}

impl Chain {
    pub fn read(
        book: &Book,
        scenario: &Scenario,
        side: Side,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let (roster, battle_plan) = (&scenario.armies[side].roster, &scenario.battle_plans[side]);
        let commands = &roster.commands;
        let read = |command: &Command| {
            let rating = command.officer.whole("rating", book.command.usual_rating, RATINGS)?;
            Parsed::Ok((rating, command.officer.item("order")?.map(AnyOrder::read).transpose()?))
        };
        let given: Vec<_> =
            commands.iter().map(|command| diagnostics.take(read(command))).collect();
        let given = given.into_iter().collect::<Option<Vec<_>>>()?;
        let opening = |command| roster.chain(command).find_map(|above| given[above].1);
        let officer = |command: usize, name: &str, units| Officer {
            name: scenario.call(side, name),
            rating: given[command].0,
            units,
        };
        let chief = officer(0, "C-in-C", battle_plan.units.clone().collect());
        let has_unrated = commands
            .iter()
            .any(|command| command.officer.get("rating").is_none_or(|given| given.item.is_none()));
        let (mut chain, mut heads) =
            (Self { chief, corps: Vec::new(), divisions: Vec::new(), has_unrated }, Vec::new());
        for group in &battle_plan.groups {
            // A wing with no corps in it serves as one.
            let head = roster.chain(group.command).find(|&c| commands[c].rank != Rank::Division);
            let head = head.unwrap_or(0);
            let corps = heads.iter().position(|&known| known == head).unwrap_or_else(|| {
                heads.push(head);
                let name = if head == 0 { "C-in-C" } else { &commands[head].name };
                chain.corps.push(Corps {
                    officer: officer(head, name, Vec::new()),
                    is_the_armys: head == 0,
                    opening: opening(head),
                    divisions: Vec::new(),
                });
                heads.len() - 1
            });
            let is_detachment = group.command == head;
            for units in group.units.chunks(if is_detachment { 1 } else { group.units.len() }) {
                let name = match is_detachment {
                    true => &roster.units[units[0] - battle_plan.units.start].name,
                    false => &commands[group.command].name,
                };
                chain.corps[corps].divisions.push(chain.divisions.len());
                chain.corps[corps].officer.units.extend(units);
                chain.divisions.push(Division {
                    officer: officer(group.command, name, units.to_vec()),
                    opening: opening(group.command),
                    is_detachment,
                });
            }
        }
        for (index, command) in commands.iter().enumerate() {
            if command.rank == Rank::Wing
                && !heads.contains(&index)
                && let Some(kind) = command.officer.get("type")
            {
                let fault = Fault::new("this wing's officer sends no orders");
                diagnostics
                    .warn(fault.at(kind.place()).help("they go from the C-in-C to each corps"));
            }
        }
        Some(chain)
    }
}
