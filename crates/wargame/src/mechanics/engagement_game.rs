//! An engagement as a game. A rule set supplies its troops and its steps; this keeps the records.

use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

use engine::dice::{Dice, Met};
use engine::input::Diagnostics;
use engine::{Batch, Budget, Flow, Game, Monitor, Solution, Step, Tally, TooBig};

use super::any_fight::modifiers_met;
use super::{
    AnyFight, ByStart, Common, Engagement, Fight, KnownStates, Remembered, Snapshot, Strength,
    TrialLog, TrialRow, Trials, UnitSnapshot,
};
use crate::army::{Arm, Side};
use crate::field::{Ground, Presence};

/// A rule set's part in an engagement. Units are numbered as in [`Engagement::units`].
pub trait EngagementRules: Send + Sync + 'static {
    /// Small, since the solver works on each distinct one.
    type State: Clone + Eq + Hash + Send + Sync;

    /// What strengths and losses are counted in.
    const COUNTS: &'static str = "stand";

    fn start(&self, dice: &mut impl Dice) -> Self::State;
    /// As [`Game::step`].
    fn step(&self, at: Step, state: &mut Self::State, dice: &mut impl Dice) -> Flow;
    /// The units still in the lane.
    fn count(&self, state: &Self::State) -> u32;
    /// A unit's stands at the start, and now.
    fn stands(&self, state: &Self::State, unit: usize) -> (u8, u8);
    /// For a replay: a unit's arm, whether it is still there, and its type and state in words.
    fn describe(&self, state: &Self::State, unit: usize) -> (Arm, bool, String);
    /// Whether the rule set's own value at `path` can make any difference.
    fn plays(&self, path: &str) -> bool;
    /// As [`Fight::forget_sizes`].
    fn forget_sizes(&self, _state: &mut Self::State) -> bool {
        false
    }
    /// As [`Fight::settled`].
    fn settled(&self, _state: &Self::State) -> Vec<u64> {
        Vec::new()
    }
}

/// An engagement under one rule set's rules, as a game.
pub struct EngagementGame<R: EngagementRules> {
    pub rules: R,
    remembered: Remembered<R::State>,
    units: Vec<(String, Side)>,
    ground: Ground,
    max_turns: u32,
}

impl Engagement {
    /// Has `rules` read it.
    pub fn under<R: EngagementRules>(
        self,
        rules: impl FnOnce(Self) -> Option<R>,
    ) -> Option<EngagementGame<R>> {
        let units = self.units.iter().map(|unit| (unit.name.clone(), unit.side)).collect();
        let (ground, max_turns) = (self.lane.ground, self.max_turns);
        Some(EngagementGame {
            rules: rules(self)?,
            remembered: Remembered::default(),
            units,
            ground,
            max_turns,
        })
    }

    /// One unit against one has rules of its own, whose state is a third of the size.
    pub fn any_fight<Two: EngagementRules, Six: EngagementRules>(
        self,
        diagnostics: &mut Diagnostics,
        two: impl FnOnce(Self, &mut Diagnostics) -> Option<Two>,
        six: impl FnOnce(Self, &mut Diagnostics) -> Option<Six>,
    ) -> Option<Box<dyn AnyFight>> {
        Some(match self.units.len() {
            2 => Box::new(self.under(|setup| two(setup, diagnostics))?),
            _ => Box::new(self.under(|setup| six(setup, diagnostics))?),
        })
    }
}

impl<R: EngagementRules> Game for EngagementGame<R> {
    type State = R::State;

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> R::State {
        self.rules.start(dice)
    }

    #[inline]
    fn step(&self, at: Step, state: &mut R::State, dice: &mut impl Dice) -> Flow {
        self.rules.step(at, state, dice)
    }

    fn max_turns(&self) -> u32 {
        self.max_turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Strength::MEASURES.into()
    }

    #[inline]
    fn measure(&self, state: &R::State, out: &mut [i64]) {
        Strength::measure(self.strengths(state), out);
    }

    #[inline]
    fn units(&self, state: &R::State) -> u32 {
        self.rules.count(state)
    }
}

impl<R: EngagementRules> Fight for EngagementGame<R> {
    const COUNTS: &'static str = R::COUNTS;

    #[inline]
    fn strengths(&self, state: &R::State) -> [Strength; 2] {
        Strength::of(self.units.iter().enumerate().map(|(unit, (_, side))| {
            let (start, left) = self.rules.stands(state, unit);
            (*side, start, left)
        }))
    }

    fn plays(&self, path: &str) -> bool {
        Common::plays(path, Some(self.ground)) && self.rules.plays(path)
    }

    fn forget_sizes(&self, state: &mut R::State) -> bool {
        self.rules.forget_sizes(state)
    }

    fn settled(&self, state: &R::State) -> Vec<u64> {
        self.rules.settled(state)
    }

    fn snapshot(&self, state: &R::State) -> Snapshot {
        let figure = |(unit, (name, side)): (usize, &(String, Side))| {
            let (start, stands) = self.rules.stands(state, unit);
            let (arm, is_there, condition) = self.rules.describe(state, unit);
            let presence = if is_there { Presence::Standing } else { Presence::Gone };
            let (name, label) = (name.clone(), name.clone());
            UnitSnapshot {
                name,
                label,
                side: *side,
                arm,
                stands,
                start,
                counts: R::COUNTS,
                presence,
                condition,
                rect: None,
                lost_at: None,
            }
        };
        Snapshot {
            figures: self.units.iter().enumerate().map(figure).collect(),
            ..Snapshot::default()
        }
    }
}

impl<R: EngagementRules> AnyFight for EngagementGame<R> {
    fn max_turns(&self) -> u32 {
        self.max_turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Game::measures(self)
    }

    fn tally(&self, batch: &Batch) -> Tally {
        self.remembered.tally(self, batch)
    }

    fn solve(
        &self,
        budget: Budget,
        monitor: Monitor,
        known: &mut KnownStates,
    ) -> Result<Solution, TooBig> {
        engine::solve_in_parts((self, &ByStart(self)), budget, monitor, known.graph())
    }

    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow> {
        self.trials(seed, trials).rows()
    }

    fn trials(&self, seed: u64, trials: Range<u64>) -> Trials {
        self.remembered.trials(self, seed, trials)
    }

    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<Met>> {
        modifiers_met(self, seed, trials)
    }

    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<TrialLog> {
        (!swapped).then(|| TrialLog::tell(self, seed, trial))
    }

    fn plays(&self, path: &str) -> bool {
        Fight::plays(self, path)
    }
}
