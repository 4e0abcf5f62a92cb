//! An experiment with no study: the odds in every cell.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use engine::input::{Error, Fault, plural};
use engine::{Budget, Monitor};
use rayon::prelude::*;

use super::families::Families;
use super::journalled::JournalledFight;
use super::{Answer, FightResult, Journal};
use crate::experiment::{Cell, Effort, Method, Plan, Sampling};

/// `auto` solves what has at most this many states.
pub const AUTO_BUDGET: Budget = Budget { states: 250_000 };
/// `precision` is judged at this many trials, then at twice as many, and so on up to the cap.
pub const FIRST_LOOK: u64 = 1_000;
const LAST_LOOK: u64 = FIRST_LOOK << 20;

/// Plays the cells of a sweep.
pub struct SweepPlayer<'a> {
    pub plan: &'a Plan,
    pub sampling: Sampling,
    /// The trials to play, if not all.
    pub part: Option<Range<u64>>,
    pub journal: &'a Journal,
    pub monitor: Monitor<'a>,
}

impl SweepPlayer<'_> {
    pub fn answers(&self, cells: Vec<usize>) -> Result<Vec<Answer>, Error> {
        let is_exact = self.sampling.method == Method::Exact;
        let families = Families::new(&self.plan.sweep);
        // Solving outright may take all the memory allowed, so that is left for one cell at a time.
        let early = |at: usize| match cells.len() {
            1 if is_exact => Ok(None),
            _ => self.answer(cells[at], Some(&families)),
        };
        let mut order = Vec::from_iter(0..cells.len());
        order.sort_by_cached_key(|&at| families.place(cells[at]));
        let early = order.into_par_iter().with_max_len(16).map(|at| Ok((at, early(at)?)));
        let mut early = early.collect::<Result<Vec<_>, Error>>()?;
        // What is left needs the memory that their states hold.
        drop(families);
        early.sort_unstable_by_key(|own| own.0);
        let late = |(at, answer): (usize, Option<Answer>)| match answer {
            None => self.answer(cells[at], None).transpose(),
            answer => answer.map(Ok),
        };
        early.into_iter().filter_map(late).collect()
    }

    /// `None` for a cell that must be solved, and is too big unless it is played alone, with no
    /// `families`.
    fn answer(&self, cell: usize, families: Option<&Families>) -> Result<Option<Answer>, Error> {
        let Self { plan, sampling: Sampling { seed, effort, .. }, journal, .. } = *self;
        let share =
            self.part.as_ref().map_or(effort.expected_trials(), |part| part.end - part.start);
        let done = AtomicU64::new(0);
        let progress = |trials: u64| {
            let before = done.fetch_add(trials, Ordering::Relaxed);
            (self.monitor.progress)((before + trials).min(share) - before.min(share));
        };
        let monitor = Monitor { progress: &progress, ..self.monitor };
        monitor.check()?;
        let setup = plan.setup(cell);
        let answer = match setup.cell()? {
            Cell::Roll(throws, _) => Answer::Roll(throws),
            Cell::Fight(any_fight, timeout_as) => {
                let which = || match plan.sweep.axes.len() {
                    0 => "this fight".into(),
                    _ => format!("the cell {}", plan.sweep.describe(cell)),
                };
                let (kind, name, rules) = (plan.kind, cell as u128, setup.playing()?);
                let fight = JournalledFight {
                    any_fight,
                    rules,
                    timeout_as,
                    kind,
                    seed,
                    name,
                    journal,
                    monitor,
                };
                let result = match families {
                    Some(families) => self.fight(&fight, |budget| {
                        families.with_known(cell, |known| fight.solve_after(budget, known))
                    })?,
                    None => Some(fight.solve_outright(which)?),
                };
                let Some(result) = result else { return Ok(None) };
                Answer::Fight(Box::new(result))
            }
        };
        progress(share);
        Ok(Some(answer))
    }

    fn fight(
        &self,
        fight: &JournalledFight,
        solve: impl Fn(Budget) -> Result<Option<FightResult>, Error>,
    ) -> Result<Option<FightResult>, Error> {
        match self.sampling.method {
            Method::Exact => return solve(Budget { states: 2 * AUTO_BUDGET.states }),
            Method::Auto if let solved @ Some(_) = solve(AUTO_BUDGET)? => return Ok(solved),
            Method::Auto | Method::Sample => {}
        }
        let play = |trials| fight.tally(trials);
        Ok(Some(fight.sampled(&match self.sampling.effort {
            Effort::Trials(trials) => play(self.part.clone().unwrap_or(0..trials))?,
            Effort::Precision(wanted) => {
                let (mut tally, mut trials) = (play(0..FIRST_LOOK)?, FIRST_LOOK);
                while fight.sampled(&tally).odds.precision() > wanted && trials < LAST_LOOK {
                    tally = tally.merge(play(trials..2 * trials)?);
                    trials *= 2;
                }
                tally
            }
        })))
    }

    /// What only playing could show.
    pub fn warnings(&self, answers: &[Answer]) -> Vec<Fault> {
        let (sweep, effort, mut doubts) = (&self.plan.sweep, self.sampling.effort, Vec::new());
        // Cells share their luck, so a path that does nothing leaves the very same numbers.
        let same = |a: usize, b: usize| match (&answers[a], &answers[b]) {
            (Answer::Fight(a), Answer::Fight(b)) => a.odds == b.odds,
            (Answer::Roll(a), Answer::Roll(b)) => a.chances == b.chances,
            _ => false,
        };
        for (index, axis) in sweep.axes.iter().enumerate().filter(|(_, axis)| axis.points.len() > 1)
        {
            let stride = sweep.stride(index);
            if (0..sweep.cells())
                .all(|cell| same(cell, cell - sweep.position(cell, index) * stride))
            {
                let fault = Fault::new(format!(
                    "`{}` changes nothing: every value gave the same results",
                    axis.columns.join(", ")
                ));
                doubts.push(
                    fault.at(&axis.place).help(
                        "check that the rule can come up, and that no later path overrides it",
                    ),
                );
            }
        }
        if let Effort::Precision(wanted) = effort {
            let short = answers
                .iter()
                .filter_map(Answer::fight)
                .filter(|fight| fight.trials() > 0 && fight.odds.precision() > wanted)
                .count();
            if short > 0 {
                let message = format!(
                    "{} stopped at {}, short of the precision asked for",
                    plural(short as u64, "cell"),
                    plural(LAST_LOOK, "trial")
                );
                doubts.push(Fault::new(message).help("give `trials` to go further"));
            }
        }
        doubts
    }
}
