//! A fight under a game's own `turn`.

use std::ops::{Range, RangeInclusive};

use engine::dice::{Dice, Met};
use engine::{Batch, Budget, Flow, Game, Graph, Monitor, Solution, Step, Tally, TooBig};
use language::{Kind, Method, Obstacle, Position, Slot, Turns};

use super::names::{id, id_of_field, plays};
use crate::army::{Arm, Side};
use crate::field::Presence;
use crate::mechanics::{
    AnyFight, ByStart, Fight, KnownStates, Remembered, Snapshot, Strength, TrialLog, TrialRow,
    Trials, UnitSnapshot, modifiers_met,
};
use crate::rulebook::Field;

/// More than the solver drops for being unlikely: it has been left going round a loop.
const LOST_IN_A_LOOP: f64 = 1e-4;

/// A game's turns, and where its units' states are kept in them.
pub(super) struct FileEngagement {
    turns: Turns,
    /// For each unit: its stands, its starting stands, and whether it has routed.
    slots: [[Slot; 3]; 2],
    fields: Vec<Field>,
    remembered: Remembered<Position>,
}

/// The same, played in one of two ways.
struct Played<'a>(&'a FileEngagement, Method);

impl FileEngagement {
    pub fn new(turns: Turns, fields: &[Field]) -> Self {
        let slot = |unit, key| turns.program.slot(id(unit, key)).unwrap_or_default();
        let slots = [0, 1].map(|unit| [0, 1, 2].map(|key| slot(unit, key)));
        Self { turns, slots, fields: fields.to_vec(), remembered: Remembered::default() }
    }

    fn sampled(&self) -> Played<'_> {
        Played(self, Method::Sampling)
    }

    /// A unit's marks, for a replay.
    fn condition(&self, position: &Position, unit: usize) -> String {
        let marks = self.fields.iter().enumerate().filter(|(_, field)| field.is_mark);
        let mark = |(at, field): (usize, &Field)| {
            let value = self.turns.value(position, self.turns.program.slot(id_of_field(unit, at))?);
            let name = field.name.replace('-', " ");
            match field.kind {
                Kind::Truth => (value != 0.0).then_some(name),
                Kind::Words(_) => Some(format!("{name} {}", self.turns.program.word(value))),
                _ => Some(format!("{name} {value}")),
            }
        };
        marks.filter_map(mark).collect::<Vec<_>>().join(", ")
    }
}

impl Game for Played<'_> {
    type State = Position;

    fn start(&self, dice: &mut impl Dice) -> Position {
        self.0.turns.start(self.1, dice)
    }

    #[inline]
    fn step(&self, _: Step, position: &mut Position, dice: &mut impl Dice) -> Flow {
        self.0.turns.step(position, self.1, dice)
    }

    fn max_turns(&self) -> u32 {
        self.0.turns.max_turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Strength::MEASURES.into()
    }

    fn measure(&self, position: &Position, out: &mut [i64]) {
        Strength::measure(self.strengths(position), out);
    }

    fn units(&self, _: &Position) -> u32 {
        2
    }
}

impl Fight for Played<'_> {
    const COUNTS: &'static str = "stand";

    fn strengths(&self, position: &Position) -> [Strength; 2] {
        self.0.slots.map(|[stands, start, _]| {
            let [left, start] =
                [stands, start].map(|slot| self.0.turns.value(position, slot) as u32);
            // A game that a fault has cut short may not have set them.
            Strength { start: start.max(1), left: left.min(start) }
        })
    }

    fn plays(&self, path: &str) -> bool {
        plays(&self.0.turns.program, path) || path == "max-turns"
    }

    fn snapshot(&self, position: &Position) -> Snapshot {
        let figure = |side: Side| {
            let (unit, Strength { start, left }) = (side as usize, self.strengths(position)[side]);
            let has_routed = self.0.turns.value(position, self.0.slots[unit][2]) != 0.0;
            UnitSnapshot {
                name: self.0.turns.units[unit].clone(),
                label: self.0.turns.units[unit].clone(),
                side,
                arm: Arm::Infantry,
                stands: left as u8,
                start: start as u8,
                counts: Self::COUNTS,
                presence: if has_routed || left == 0 { Presence::Gone } else { Presence::Standing },
                condition: self.0.condition(position, unit),
                rect: None,
                lost_at: None,
            }
        };
        Snapshot { figures: Side::BOTH.map(figure).into(), ..Snapshot::default() }
    }
}

impl AnyFight for FileEngagement {
    fn max_turns(&self) -> u32 {
        self.turns.max_turns
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Strength::MEASURES.into()
    }

    fn tally(&self, batch: &Batch) -> Tally {
        self.remembered.tally(&self.sampled(), batch)
    }

    fn solve(
        &self,
        budget: Budget,
        monitor: Monitor,
        _: &mut KnownStates,
    ) -> Result<Solution, TooBig> {
        // With no table, its range and sizes may be written into its program like any other value.
        let (game, graph) = (&Played(self, Method::Solving), &mut Graph::default());
        let solution = engine::solve_in_parts((game, &ByStart(game)), budget, monitor, graph)?;
        if let Some(fault) = self.turns.endless().filter(|_| solution.dropped > LOST_IN_A_LOOP) {
            self.turns.trouble.note(&Obstacle::Fault(fault));
        }
        Ok(solution)
    }

    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow> {
        self.trials(seed, trials).rows()
    }

    fn trials(&self, seed: u64, trials: Range<u64>) -> Trials {
        self.remembered.trials(&self.sampled(), seed, trials)
    }

    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<Met>> {
        modifiers_met(&self.sampled(), seed, trials)
    }

    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<TrialLog> {
        (!swapped).then(|| TrialLog::tell(&self.sampled(), seed, trial))
    }

    fn plays(&self, path: &str) -> bool {
        self.sampled().plays(path)
    }
}
