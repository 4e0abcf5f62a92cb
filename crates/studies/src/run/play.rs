//! Plays an experiment, whole or in shards.

use std::ops::Range;
use std::time::Instant;

use engine::Monitor;
use engine::input::{Error, Fault, Parsed, plural};

use super::CheckedExperiment;
use super::results::{RunResults, StudyResult};
use crate::experiment::{Effort, Plan, Sampling};
use crate::findings::{Caption, caption, sweep_findings};
use crate::play::{Answer, FIRST_LOOK, FightResult, Journal, Player, Shard, SweepPlayer, WorkDone};
use crate::study::{Report, Study, Trials};

/// A study keeps scores trial by trial, so memory grows with their number.
const MOST_TRIALS: u64 = FIRST_LOOK << 14;

impl CheckedExperiment {
    /// What is in the `journal` is not played again, and what is played goes into it.
    pub fn run(
        &self,
        sampling: Sampling,
        journal: &Journal,
        monitor: Monitor,
    ) -> Result<RunResults, Error> {
        let (plan, started) = (&*self.plan, Instant::now());
        let cells = Vec::from_iter(0..plan.sweep.cells());
        let seconds = || journal.seconds + started.elapsed().as_secs_f64();
        let Some(study) = self.study.as_deref() else {
            let player = SweepPlayer { plan, sampling, part: None, journal, monitor };
            let answers = player.answers(cells)?;
            let fights = || answers.iter().filter_map(Answer::fight);
            return Ok(RunResults {
                seconds: seconds(),
                experiment: self.clone(),
                seed: sampling.seed,
                trials: fights().map(FightResult::trials).sum(),
                unit_turns: fights().map(|fight| fight.unit_turns).sum(),
                caption: Caption::new(plan, caption::method(plan, &answers)),
                findings: sweep_findings(plan, &answers),
                warnings: player.warnings(&answers),
                study: None,
                answers,
            });
        };
        let work = work_for(study, journal, monitor);
        let (report, method) = self.play_study(study, &cells, sampling, &work)?;
        Ok(RunResults {
            seconds: seconds(),
            experiment: self.clone(),
            seed: sampling.seed,
            trials: work.trials.into_inner(),
            unit_turns: work.unit_turns.into_inner(),
            caption: Caption::new(plan, method),
            findings: study_findings(plan, &*report),
            warnings: report.warnings(),
            study: Some(StudyResult::of(plan, &*report)),
            answers: Vec::new(),
        })
    }

    /// Refuses what cannot be cut into shards.
    pub fn check_shards(&self) -> Parsed<()> {
        let effort = self.plan.sampling.effort;
        Shard::check(
            &self.plan,
            self.study.as_deref().is_some_and(|own| wanted(own, effort).is_some()),
        )
    }

    /// Plays a shard's part into the journal.
    pub fn run_shard(
        &self,
        sampling: Sampling,
        shard: Shard,
        journal: &Journal,
        monitor: Monitor,
    ) -> Result<(), Error> {
        let (plan, part) = (&*self.plan, shard.trials(&self.plan, sampling));
        let cells =
            if part.is_some() { (0..plan.sweep.cells()).collect() } else { shard.cells(plan) };
        match self.study.as_deref() {
            _ if cells.is_empty() || part.as_ref().is_some_and(Range::is_empty) => Ok(()),
            Some(study) => self
                .play_study(study, &cells, sampling, &work_for(study, journal, monitor))
                .map(drop),
            None => SweepPlayer { plan, sampling, part, journal, monitor }.answers(cells).map(drop),
        }
    }

    /// Also says how the numbers were reached.
    fn play_study<'a>(
        &'a self,
        study: &'a dyn Study,
        cells: &[usize],
        Sampling { seed, effort, method }: Sampling,
        work: &WorkDone,
    ) -> Result<(Box<dyn Report + 'a>, String), Error> {
        if effort.expected_trials() > MOST_TRIALS {
            let message =
                format!("a study can give each fight {} at most", plural(MOST_TRIALS, "trial"));
            return Err(Fault::new(message)
                .help("ask for fewer `trials`, or less `precision`")
                .into());
        }
        let wanted = wanted(study, effort);
        let trials = if wanted.is_some() { FIRST_LOOK } else { effort.expected_trials() };
        let mut player =
            Player { seed, method, trials, precision: wanted, budget: self.budget()?, work };
        loop {
            let report = study.play(&self.plan, cells, &player);
            // A study may pass over a fight that fails, and must not take a stopped one for that.
            work.monitor.check()?;
            let report = report?;
            let widest =
                || report.estimates().iter().map(|own| own.half_width()).fold(0.0, f64::max);
            let shortfall = wanted.map_or(0.0, |wanted| (widest() / wanted).powi(2));
            if shortfall <= 1.0 || player.trials == MOST_TRIALS {
                return Ok((report, player.method_in_words()));
            }
            let factor = (shortfall.min(1e6).ceil() as u64).next_power_of_two();
            player.trials = MOST_TRIALS.min(player.trials * factor);
        }
    }
}

fn work_for<'a>(study: &dyn Study, journal: &'a Journal, monitor: Monitor<'a>) -> WorkDone<'a> {
    let mut work = WorkDone::new(journal, monitor);
    work.is_pooled = matches!(study.trials(), Trials::InAll(_));
    work
}

/// The precision for which a study is played again with more trials, if any.
fn wanted(study: &dyn Study, effort: Effort) -> Option<f64> {
    match effort {
        Effort::Precision(wanted) if study.trials() == Trials::EachFight => Some(wanted),
        _ => None,
    }
}

/// Under a sweep there is one for each cell.
fn study_findings(Plan { sweep, .. }: &Plan, report: &dyn Report) -> Vec<String> {
    if sweep.axes.is_empty() {
        return report.findings(0);
    }
    let first =
        |cell| Some(format!("{}. {}", sweep.captions(cell), report.findings(cell).first()?));
    (0..sweep.cells()).filter_map(first).collect()
}
