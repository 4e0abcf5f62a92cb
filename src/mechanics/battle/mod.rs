//! The battle loop. A rule set supplies its troops and its turn; this does the rest: terrain,
//! deployment, reinforcements, objectives, the break point and the records.

mod arena;
mod landscape;
mod scatter;
mod scenario;
mod survey;

use std::ops::{Range, RangeInclusive};

use super::{
    Contest, Fight, Figure, Marker, Picture, Scenery, Story, Strength, TrialRow, outcome_of,
};
use crate::army::{MOST_STANDS, Side};
use crate::dice::{Dice, Expression, Key};
use crate::doctrine::Scheme;
use crate::engine::{self, Batch, Budget, Flow, Game, Solution, Step, Tally, TooBig};
use crate::field::{Build, Deed, Field};
use crate::input::{Findings, Parsed, Word};
pub(crate) use arena::Arena;
pub(crate) use landscape::{LANDSCAPES, OBJECTIVE_KEYS, PIECE_KEYS};
pub(crate) use scenario::Scenario;

/// Rule sets number their keys from 0; the battle loop's come from near the top.
const SIZE: Key = Key::new(254);
const SCATTER: Key = Key::new(253);

/// A rule set's part in a battle. Units are numbered as in [`Scenario::units`].
pub(crate) trait Umpire: Send + Sync + 'static {
    type State: Clone;

    /// What strengths and losses are counted in.
    const COUNTS: &'static str = "stand";

    fn size(&self, unit: usize) -> &Expression;
    /// What so many stands count for in the ledger: at most [`MOST_STANDS`].
    fn strength(&self, _unit: usize, stands: u8) -> u8 {
        stands
    }
    /// A unit's shape at the start, with so many stands.
    fn build(&self, unit: usize, stands: u8) -> Build;
    /// Changes who stands beside whom, where the rules have a say in it.
    fn arrange(&self, _scheme: &mut Scheme) {}
    /// Called once the armies are on the table.
    fn muster(&self, scenario: &Scenario, arena: &Arena, dice: &mut impl Dice) -> Self::State;
    /// Plays a turn, or as much of it as comes before an army breaks.
    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut Self::State,
        arena: &mut Arena,
        dice: &mut impl Dice,
    );
    fn stands(&self, state: &Self::State, unit: usize) -> u8;
    fn condition(&self, state: &Self::State, unit: usize) -> String;
    fn officers(&self, scenario: &Scenario, state: &Self::State, arena: &Arena) -> Vec<Marker>;
    fn plays(&self, path: &str) -> bool;
}

pub(crate) struct Battle<U> {
    pub scenario: Scenario,
    pub umpire: U,
}

impl<U: Umpire> Battle<U> {
    /// Has `umpire` read the scenario, and its mirror image too if sides are to be swapped.
    pub fn contest(
        scenario: Scenario,
        findings: &mut Findings,
        umpire: impl Fn(&Scenario, &mut Findings) -> Option<U>,
    ) -> Option<Box<dyn Contest>> {
        let swapped = scenario.swap_sides.then(|| scenario.swapped());
        let mut battles = Vec::new();
        for scenario in [scenario].into_iter().chain(swapped) {
            let umpire = umpire(&scenario, findings)?;
            battles.push(findings.take(Self::new(scenario, umpire))?);
        }
        Some(Box::new(Playings(battles)))
    }

    pub fn new(mut scenario: Scenario, umpire: U) -> Parsed<Self> {
        scenario.schemes.iter_mut().for_each(|scheme| umpire.arrange(scheme));
        let largest = |unit| umpire.build(unit, umpire.size(unit).dist.most() as u8);
        let builds: Vec<Build> = (0..scenario.units().count()).map(largest).collect();
        survey::fit(&mut scenario, &builds)?;
        Ok(Self { scenario, umpire })
    }

    fn in_users_colours<T>(&self, [near, far]: [T; 2]) -> [T; 2] {
        if self.scenario.is_swapped { [far, near] } else { [near, far] }
    }
}

impl<U: Umpire> Game for Battle<U> {
    type State = (Arena, U::State);

    fn start(&self, dice: &mut impl Dice) -> Self::State {
        let units = 0..self.scenario.units().count();
        let size =
            |unit: usize| dice.roll(SIZE.of(unit as u16), &self.umpire.size(unit).dist) as u8;
        let mut stands: Vec<u8> = units.map(size).collect();
        let builds: Vec<Build> =
            stands.iter().enumerate().map(|(unit, &n)| self.umpire.build(unit, n)).collect();
        stands.iter_mut().enumerate().for_each(|(unit, n)| *n = self.umpire.strength(unit, *n));
        let arena = Arena::new(&self.scenario, stands, &builds, dice);
        let state = self.umpire.muster(&self.scenario, &arena, dice);
        (arena, state)
    }

    /// A whole turn is one step: a battle is never solved, and a unit's luck should not depend on
    /// how many cards came before its own.
    fn step(&self, _: Step, (arena, state): &mut Self::State, dice: &mut impl Dice) -> Flow {
        arena.begin_turn(&self.scenario, dice);
        self.umpire.turn(&self.scenario, state, arena, dice);
        let mut beaten = arena.table.beaten();
        if beaten == [false; 2] {
            beaten = arena.end_turn(&self.scenario, dice);
        } else {
            for side in Side::BOTH.into_iter().filter(|&side| beaten[side]) {
                dice.narrate(|| {
                    format!("{} has reached its break point.", self.scenario.armies[side].name)
                });
            }
        }
        outcome_of(self.in_users_colours(beaten)).map_or(Flow::EndTurn, Flow::Done)
    }

    fn max_turns(&self) -> u32 {
        self.scenario.max_turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        let turns = i64::from(self.max_turns());
        let enemies = self.scenario.units().count() as i64 * i64::from(MOST_STANDS);
        let deeds = Deed::ALL.iter().map(|deed| match deed {
            Deed::Lost => 0..=i64::from(MOST_STANDS),
            Deed::Inflicted => 0..=enemies,
            _ => 0..=turns,
        });
        let units = self.scenario.units().flat_map(|_| deeds.clone());
        Strength::MEASURES.into_iter().chain(units).collect()
    }

    fn measure(&self, state: &Self::State, out: &mut [i64]) {
        Strength::measure(self.strengths(state), out);
        let (near, far) = state.0.table.ledger.deeds.split_at(self.scenario.schemes[0].units.len());
        let deeds = self.in_users_colours([near, far]).into_iter().flatten().flatten();
        out[2..].iter_mut().zip(deeds).for_each(|(out, &count)| *out = i64::from(count));
    }

    fn units(&self, (arena, _): &Self::State) -> u32 {
        arena.table.count()
    }
}

impl<U: Umpire> Fight for Battle<U> {
    const COUNTS: &'static str = U::COUNTS;

    fn strengths(&self, (arena, state): &Self::State) -> [Strength; 2] {
        let starts = arena.table.ledger.starts.iter().enumerate();
        let units = starts
            .map(|(unit, &start)| (arena.table.side(unit), start, self.umpire.stands(state, unit)));
        self.in_users_colours(Strength::of(units))
    }

    fn plays(&self, path: &str) -> bool {
        self.scenario.plays(path) && self.umpire.plays(path)
    }

    fn picture(&self, (arena, state): &Self::State) -> Picture {
        let (scenario, table) = (&self.scenario, &arena.table);
        let figure = |(unit, (side, listed)): (usize, (Side, &crate::army::Unit))| Figure {
            name: scenario.call(side, &listed.name),
            label: listed.name.clone(),
            side: scenario.colour(side),
            arm: listed.arm,
            stands: self.umpire.stands(state, unit),
            start: table.ledger.starts[unit],
            counts: U::COUNTS,
            presence: table.presence(unit),
            condition: self.umpire.condition(state, unit),
            rect: table.is_present(unit).then(|| *table.rect(unit)),
        };
        Picture {
            figures: scenario.units().enumerate().map(figure).collect(),
            officers: self.umpire.officers(scenario, state, arena),
            objectives: arena.objectives(scenario),
        }
    }

    fn scenery(&self, (arena, _): &Self::State) -> Option<Scenery> {
        let pieces = arena.table.terrain.pieces.clone();
        Some(Scenery { half: arena.table.half, pieces, unit: self.scenario.common.unit.clone() })
    }
}

/// A battle, and the same from the other end if sides are swapped.
struct Playings<U>(Vec<Battle<U>>);

impl<U: Umpire> Contest for Playings<U> {
    fn max_turns(&self) -> u32 {
        self.0[0].max_turns()
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        self.0[0].measures()
    }

    fn tally(&self, batch: &Batch) -> Tally {
        match &self.0[..] {
            [first, second] => engine::tally_pairs([first, second], batch),
            battles => engine::tally(&battles[0], batch),
        }
    }

    fn solve(&self, _: Budget) -> Result<Solution, TooBig> {
        Err(TooBig)
    }

    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow> {
        let rows = |battle| {
            TrialRow::play::<Battle<U>>(battle, seed, trials.clone(), battle.scenario.is_swapped)
        };
        let mut rows: Vec<TrialRow> = self.0.iter().flat_map(rows).collect();
        rows.sort_by_key(|row| row.trial);
        rows
    }

    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<u32>> {
        super::contest::modifiers_met(&self.0[0], seed, trials)
    }

    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<Story> {
        self.0.get(usize::from(swapped)).map(|battle| Story::tell(battle, seed, trial))
    }

    fn plays(&self, path: &str) -> bool {
        self.0[0].plays(path)
    }

    fn units(&self) -> Vec<(Side, [String; 3])> {
        let scenario = &self.0[0].scenario;
        let describe = |(side, unit): (Side, &crate::army::Unit)| {
            let command = scenario.armies[side].roster.commands[unit.command].name.clone();
            (side, [unit.name.clone(), unit.kind.clone(), command])
        };
        scenario.units().map(describe).collect()
    }
}
