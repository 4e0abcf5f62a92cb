//! An engagement as a game. A rule set supplies its troops and its steps; this keeps the records.

use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

use super::contest::modifiers_met;
use super::{Common, Contest, Engagement, Fight, Figure, Picture, Story, Strength, TrialRow};
use crate::army::{Arm, Side};
use crate::dice::Dice;
use crate::engine::{self, Batch, Budget, Flow, Game, Solution, Step, Tally, TooBig};
use crate::field::{Ground, Presence};
use crate::input::Findings;

/// A rule set's part in an engagement. Units are numbered as in [`Engagement::units`].
pub(crate) trait Referee: Send + Sync + 'static {
    /// Small, since the solver works on each distinct one.
    type State: Clone + Eq + Hash;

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
}

pub(crate) struct Refereed<R> {
    pub referee: R,
    units: Vec<(String, Side)>,
    ground: Ground,
    max_turns: u32,
}

impl Engagement {
    /// Has `referee` read it.
    pub fn under<R>(self, referee: impl FnOnce(Self) -> Option<R>) -> Option<Refereed<R>> {
        let units = self.units.iter().map(|unit| (unit.name.clone(), unit.side)).collect();
        let (ground, max_turns) = (self.lane.ground, self.max_turns);
        Some(Refereed { referee: referee(self)?, units, ground, max_turns })
    }

    /// One unit against one has a referee of its own, whose state is a third of the size.
    pub fn contest<Two: Referee, Six: Referee>(
        self,
        findings: &mut Findings,
        two: impl FnOnce(Self, &mut Findings) -> Option<Two>,
        six: impl FnOnce(Self, &mut Findings) -> Option<Six>,
    ) -> Option<Box<dyn Contest>> {
        Some(match self.units.len() {
            2 => Box::new(self.under(|setup| two(setup, findings))?),
            _ => Box::new(self.under(|setup| six(setup, findings))?),
        })
    }
}

impl<R: Referee> Game for Refereed<R> {
    type State = R::State;

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> R::State {
        self.referee.start(dice)
    }

    #[inline]
    fn step(&self, at: Step, state: &mut R::State, dice: &mut impl Dice) -> Flow {
        self.referee.step(at, state, dice)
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
        self.referee.count(state)
    }
}

impl<R: Referee> Fight for Refereed<R> {
    const COUNTS: &'static str = R::COUNTS;

    #[inline]
    fn strengths(&self, state: &R::State) -> [Strength; 2] {
        Strength::of(self.units.iter().enumerate().map(|(unit, (_, side))| {
            let (start, left) = self.referee.stands(state, unit);
            (*side, start, left)
        }))
    }

    fn plays(&self, path: &str) -> bool {
        Common::plays(path, Some(self.ground)) && self.referee.plays(path)
    }

    fn picture(&self, state: &R::State) -> Picture {
        let figure = |(unit, (name, side)): (usize, &(String, Side))| {
            let (start, stands) = self.referee.stands(state, unit);
            let (arm, is_there, condition) = self.referee.describe(state, unit);
            let presence = if is_there { Presence::Standing } else { Presence::Gone };
            let (name, label) = (name.clone(), name.clone());
            Figure {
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
            }
        };
        Picture {
            figures: self.units.iter().enumerate().map(figure).collect(),
            ..Picture::default()
        }
    }
}

impl<R: Referee> Contest for Refereed<R> {
    fn max_turns(&self) -> u32 {
        self.max_turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Game::measures(self)
    }

    fn tally(&self, batch: &Batch) -> Tally {
        engine::tally_remembering(self, batch)
    }

    fn solve(&self, budget: Budget) -> Result<Solution, TooBig> {
        engine::solve_within(self, budget)
    }

    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow> {
        TrialRow::play(self, seed, trials, false).collect()
    }

    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<u32>> {
        modifiers_met(self, seed, trials)
    }

    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<Story> {
        (!swapped).then(|| Story::tell(self, seed, trial))
    }

    fn plays(&self, path: &str) -> bool {
        Fight::plays(self, path)
    }
}
