//! The trial that is replayed, and how it ended.

use chart::ChartLook;
use engine::Outcome;
use engine::input::{Error, Fault, Word, plural, title_case};
use studies::experiment::{Cell, Plan, Style};
use studies::findings::caption;
use studies::play::{WantedTrial, find_trial};
use studies::sharing::redaction;
use wargame::army::Side;
use wargame::mechanics::TrialLog;

/// A trial and what to say about it.
pub(crate) struct Replay {
    pub log: TrialLog,
    pub title: String,
    /// Which trial this is, under what rules, and what they assume.
    pub notes: Vec<String>,
    /// Of its maps.
    pub look: ChartLook,
}

/// Which trial to replay.
pub(crate) enum TrialChoice {
    /// And whether from the other end of the table.
    Numbered(u64, bool),
    Found(WantedTrial),
}

impl Replay {
    pub fn of(plan: &Plan, cell: usize, choice: TrialChoice, style: &Style) -> Result<Self, Error> {
        let (cells, seed) = (plan.sweep.cells(), plan.sampling.seed);
        if cell >= cells {
            let fault = Fault::new(format!("there is no cell {}", cell));
            return Err(fault
                .help(format!(
                    "this experiment has {}, numbered from 0",
                    plural(cells as u64, "cell")
                ))
                .into());
        }
        let setup = plan.setup(cell);
        let Cell::Fight(any_fight, _) = setup.cell()? else {
            return Err(Fault::new("a `roll` has no trials to replay")
                .help("replay an engagement or a battle")
                .into());
        };
        let (trial, swapped) = match choice {
            TrialChoice::Numbered(trial, swapped) => (trial, swapped),
            TrialChoice::Found(sought) => {
                let found =
                    find_trial(&*any_fight, seed, plan.sampling.effort.expected_trials(), sought)
                        .map_err(|searched| {
                        Fault::new(format!(
                            "none of the first {} ended in `{}`",
                            plural(searched, "trial"),
                            sought.word()
                        ))
                        .help("try another --cell, or more trials with --set trials=N")
                    })?;
                (found.trial, found.swapped)
            }
        };
        let log = any_fight.replay(seed, trial, swapped).ok_or_else(|| {
            Fault::new("sides are not swapped in this experiment")
                .help("leave --swapped out, or set `swap_sides`")
        })?;
        setup.playing()?.check()?;
        let values = if plan.sweep.axes.is_empty() {
            String::new()
        } else {
            format!(" ({})", redaction(plan).text(&plan.sweep.captions(cell)))
        };
        let ends = if swapped { ", sides swapped" } else { "" };
        let which = format!(
            "{}. Cell {}{values}, trial {trial}{ends}, seed {seed}.",
            plan.rules.title(),
            cell
        );
        let (notes, look) =
            (vec![which, caption::assumptions(plan)], style.over(&plan.look).look());
        Ok(Self { log, title: plan.title.clone(), notes, look })
    }

    /// "Red wins on turn 4. …"
    pub fn verdict(&self) -> String {
        let TrialLog { outcome, turns, strengths, counts, .. } = &self.log;
        let last = turns.len() - 1;
        let result = match outcome {
            Outcome::RedWin => format!("Red wins on turn {last}."),
            Outcome::BlueWin => format!("Blue wins on turn {last}."),
            Outcome::Draw => format!("Both sides break on turn {last}."),
            Outcome::Timeout => format!("Undecided after {}.", plural(last as u64, "turn")),
        };
        let losses = Side::BOTH.map(|side| {
            let own = strengths[side];
            format!(
                "{} lost {} of {}.",
                title_case(&side.to_string()),
                own.start - own.left,
                plural(own.start, counts)
            )
        });
        format!("{result} {}", losses.join(" "))
    }
}
