//! The battle loop. A rule set supplies its troops and its turn; this does the rest: terrain,
//! deployment, reinforcements, objectives, the break point, the pursuit and the records.

mod aftermath;
mod battlefield;
mod landscape;
mod random_terrain;
mod scenario;
mod table_size;

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

pub use battlefield::Battlefield;
use engine::dice::{Dice, Expression, Key, Met};
use engine::input::{Diagnostics, Parsed, Word};
use engine::{Batch, Budget, Flow, Game, Monitor, Solution, Step, Tally, TooBig};
pub use landscape::{LANDSCAPES, OBJECTIVE_KEYS, PIECE_KEYS};
pub use scenario::Scenario;
use smallvec::SmallVec;

use super::{
    AnyFight, Fight, KnownStates, Marker, Scenery, Snapshot, Strength, TrialLog, TrialRow,
    UnitSnapshot, outcome_of,
};
use crate::army::{MOST_STANDS, Side};
use crate::doctrine::{BattlePlan, Duels, Judge, Posture, UnitView, prowess};
use crate::field::{Field, Footprint, Presence, UnitStat};

/// Rule sets number their keys from 0; the battle loop's come from near the top.
const SIZE: Key = Key::new(254);

/// A rule set's part in a battle. Units are numbered as in [`Scenario::units`].
pub trait BattleRules: Duels + Send + Sync + 'static {
    type State: Clone;

    /// What strengths and losses are counted in.
    const COUNTS: &'static str = "stand";

    fn size(&self, unit: usize) -> &Expression;
    /// A unit as it is listed, with so many stands. Its profile's `start` is what those count for
    /// in the battle's record: at most [`MOST_STANDS`].
    fn view(&self, unit: usize, stands: u8) -> UnitView;
    /// A unit's shape at the start, with so many stands.
    fn footprint(&self, unit: usize, stands: u8, posture: Posture) -> Footprint;
    /// Changes who stands beside whom, where the rules have a say in it.
    fn arrange(&self, _battle_plan: &mut BattlePlan) {}
    /// Called once the armies are on the table.
    fn muster(
        &self,
        scenario: &Scenario,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> Self::State;
    /// Plays a turn, or as much of it as comes before an army breaks.
    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut Self::State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    );
    fn stands(&self, state: &Self::State, unit: usize) -> u8;
    fn condition(&self, state: &Self::State, unit: usize) -> String;
    fn officers(
        &self,
        scenario: &Scenario,
        state: &Self::State,
        battlefield: &Battlefield,
    ) -> Vec<Marker>;
    fn plays(&self, path: &str) -> bool;
}

/// A scenario under one rule set's rules, as a game.
pub struct Battle<U> {
    pub scenario: Scenario,
    pub rules: U,
    /// Each unit's number, in the order of the user's lists.
    listed: Vec<usize>,
    /// As the first trial had them. Unless sizes are diced, all do.
    usual: OnceLock<Mustered>,
}

/// What follows from the units' sizes alone.
struct Mustered {
    stands: Vec<u8>,
    views: Vec<UnitView>,
    /// In the formations that they are listed in.
    footprints: Vec<Footprint>,
    prowess: Vec<f32>,
}

impl<U: BattleRules> Battle<U> {
    /// Has `rules` read the scenario, and its mirror image too if sides are to be swapped.
    pub fn any_fight(
        scenario: Scenario,
        diagnostics: &mut Diagnostics,
        rules: impl Fn(&Scenario, &mut Diagnostics) -> Option<U>,
    ) -> Option<Box<dyn AnyFight>> {
        let scenario = scenario.in_standard_order();
        let swapped = scenario.swap_sides.then(|| scenario.swapped());
        let mut battles = Vec::new();
        for scenario in [scenario].into_iter().chain(swapped) {
            let rules = rules(&scenario, diagnostics)?;
            battles.push(diagnostics.take(Self::new(scenario, rules))?);
        }
        Some(Box::new(BattlePair(battles)))
    }

    pub fn new(mut scenario: Scenario, rules: U) -> Parsed<Self> {
        scenario.battle_plans.iter_mut().for_each(|battle_plan| rules.arrange(battle_plan));
        let largest = |unit| {
            let stands = rules.size(unit).dist.most() as u8;
            let view = rules.view(unit, stands);
            (view, rules.footprint(unit, stands, view.posture))
        };
        let (units, footprints): (Vec<_>, Vec<_>) =
            (0..scenario.units().count()).map(largest).unzip();
        table_size::fit(&mut scenario, &units, &footprints)?;
        let mut listed: Vec<usize> = (0..units.len()).collect();
        let near = scenario.battle_plans[0].units.clone();
        listed.sort_by_key(|unit| {
            (near.contains(unit) == scenario.is_swapped, scenario.unit(*unit).listed)
        });
        Ok(Self { scenario, rules, listed, usual: OnceLock::new() })
    }

    fn mustered(&self, stands: &[u8]) -> Mustered {
        let (rules, units) = (&self.rules, stands.iter().copied().enumerate());
        let views = Vec::from_iter(units.clone().map(|(unit, own)| rules.view(unit, own)));
        let footprints = units.map(|(unit, own)| rules.footprint(unit, own, views[unit].posture));
        let judge = Judge { rules, memory: &self.scenario.common.odds, units: &views };
        let prowess = prowess(&self.scenario.battle_plans, &judge);
        Mustered { stands: stands.into(), footprints: footprints.collect(), prowess, views }
    }

    fn stands(&self, (battlefield, state): &(Battlefield, U::State), unit: usize) -> u8 {
        self.rules.stands(state, unit) - battlefield.taken[unit]
    }

    fn in_users_colours<T>(&self, [near, far]: [T; 2]) -> [T; 2] {
        if self.scenario.is_swapped { [far, near] } else { [near, far] }
    }
}

impl<U: BattleRules> Game for Battle<U> {
    type State = (Battlefield, U::State);

    fn start(&self, dice: &mut impl Dice) -> Self::State {
        let size = |unit: usize| dice.roll(SIZE.of(unit as u16), &self.rules.size(unit).dist) as u8;
        let stands: SmallVec<[u8; 64]> = (0..self.listed.len()).map(size).collect();
        let usual = self.usual.get_or_init(|| self.mustered(&stands));
        let armies = if usual.stands[..] == stands[..] { usual } else { &self.mustered(&stands) };
        let footprint = |unit: usize, posture| self.rules.footprint(unit, stands[unit], posture);
        let battlefield = Battlefield::new(&self.scenario, (armies, &self.rules), &footprint, dice);
        let state = self.rules.muster(&self.scenario, &battlefield, dice);
        (battlefield, state)
    }

    /// A whole turn is one step: a battle is never solved, and a unit's luck should not depend on
    /// how many cards came before its own.
    fn step(&self, _: Step, (battlefield, state): &mut Self::State, dice: &mut impl Dice) -> Flow {
        battlefield.begin_turn(&self.scenario, dice);
        self.rules.turn(&self.scenario, state, battlefield, dice);
        let mut beaten = battlefield.table.beaten();
        if beaten == [false; 2] {
            beaten = battlefield.end_turn(&self.scenario, dice);
        } else {
            for side in Side::BOTH.into_iter().filter(|&side| beaten[side]) {
                dice.narrate(|| {
                    format!("{} has reached its break point.", self.scenario.armies[side].name)
                });
                if !beaten[side.other()] {
                    let stands = |unit| self.rules.stands(state, unit);
                    battlefield.pursue((&self.scenario, side), (stands, U::COUNTS), dice);
                }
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
        let unit_stats = UnitStat::ALL.iter().map(|unit_stat| match unit_stat {
            UnitStat::Lost => 0..=i64::from(MOST_STANDS),
            UnitStat::Inflicted => 0..=enemies,
            _ => 0..=turns,
        });
        let units = self.scenario.units().flat_map(|_| unit_stats.clone());
        Strength::MEASURES.into_iter().chain(units).collect()
    }

    fn measure(&self, state: &Self::State, out: &mut [i64]) {
        Strength::measure(self.strengths(state), out);
        let unit_stats =
            self.listed.iter().flat_map(|&unit| &state.0.table.record.unit_stats[unit]);
        out[2..].iter_mut().zip(unit_stats).for_each(|(out, &count)| *out = i64::from(count));
    }

    fn units(&self, (battlefield, _): &Self::State) -> u32 {
        battlefield.table.count()
    }
}

impl<U: BattleRules> Fight for Battle<U> {
    const COUNTS: &'static str = U::COUNTS;

    fn strengths(&self, state: &Self::State) -> [Strength; 2] {
        let starts = state.0.table.record.starts.iter().enumerate();
        let units = starts
            .map(|(unit, &start)| (state.0.table.side(unit), start, self.stands(state, unit)));
        self.in_users_colours(Strength::of(units))
    }

    fn plays(&self, path: &str) -> bool {
        self.scenario.plays(path) && self.rules.plays(path)
    }

    fn snapshot(&self, whole @ (battlefield, state): &Self::State) -> Snapshot {
        let (scenario, table) = (&self.scenario, &battlefield.table);
        let figure = |&unit: &usize| UnitSnapshot {
            name: scenario.call(table.side(unit), &scenario.unit(unit).name),
            label: scenario.unit(unit).name.clone(),
            side: scenario.colour(table.side(unit)),
            arm: scenario.unit(unit).arm,
            stands: self.stands(whole, unit),
            start: table.record.starts[unit],
            counts: U::COUNTS,
            presence: table.presence(unit),
            condition: self.rules.condition(state, unit),
            rect: table.is_present(unit).then(|| *table.rect(unit)),
            lost_at: (table.presence(unit) == Presence::Gone).then(|| {
                // One that fled is marked just inside the edge.
                let within = table.half * 0.96;
                table.rect(unit).centre.clamp(-within, within)
            }),
        };
        Snapshot {
            figures: self.listed.iter().map(figure).collect(),
            officers: self.rules.officers(scenario, state, battlefield),
            objectives: battlefield.objectives(scenario),
        }
    }

    fn scenery(&self, (battlefield, _): &Self::State) -> Option<Scenery> {
        let (all, landscape) = (&battlefield.table.terrain.pieces, &self.scenario.landscape);
        let mut pieces: Vec<_> = all.iter().map(|&piece| (piece, None)).collect();
        // The drawn pieces come after the random ones.
        for (number, name) in &landscape.names {
            pieces[all.len() - landscape.drawn.len() + number].1 = Some(name.clone());
        }
        Some(Scenery {
            half: battlefield.table.half,
            pieces,
            unit: self.scenario.common.unit.clone(),
        })
    }
}

/// A battle, and the same from the other end if sides are swapped.
struct BattlePair<U>(Vec<Battle<U>>);

impl<U: BattleRules> AnyFight for BattlePair<U> {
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

    fn solve(&self, _: Budget, _: Monitor, _: &mut KnownStates) -> Result<Solution, TooBig> {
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

    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<Met>> {
        super::any_fight::modifiers_met(&self.0[0], seed, trials)
    }

    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<TrialLog> {
        self.0.get(usize::from(swapped)).map(|battle| TrialLog::tell(battle, seed, trial))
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
        let units: Vec<_> = scenario.units().map(describe).collect();
        self.0[0].listed.iter().map(|&unit| units[unit].clone()).collect()
    }
}
