//! A `self-play` study.

use chart::{Chart, Plot, ScaleKind, Series, percent};
use engine::input::{Word, plural};
use engine::stats::Estimate;
use wargame::doctrine::Weight;

use super::keys::SelfPlay;
use super::play::{Opponent, SelfPlayResult, Trial};
use crate::findings::phrases::{full_score, interval, listed, number, score, tenths};
use crate::study::report::{CellResults, Report, headings, rows, scale, share};
use crate::study::table::{Record, Table};

const MOST_PANELS: usize = 4;
/// A reply that scores more than this has found a real weakness.
const BEATEN: f64 = 0.57;

impl Opponent {
    /// In a table.
    fn word(self) -> &'static str {
        match self {
            Self::Style(style) => style.word(),
            Self::Himself => "itself",
            Self::Before => "before-tuning",
            Self::Reply => "best-reply",
        }
    }

    fn label(self) -> String {
        match self {
            Self::Style(style) => format!("The {style} style"),
            Self::Himself => "Itself".into(),
            Self::Before => "Itself before tuning".into(),
            Self::Reply => "The best reply found".into(),
        }
    }
}

impl SelfPlayResult {
    fn against(&self, opponent: Opponent) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.opponent == opponent)
    }

    fn reply_in_words(&self) -> Option<String> {
        let Estimate { value, low, high } = self.against(Opponent::Reply)?.score;
        let reply = Estimate::new(1.0 - value, 1.0 - high, 1.0 - low);
        let verdict = match reply {
            Estimate { low, .. } if low > BEATEN => {
                " So the expert can be outplayed: tune it for longer."
            }
            Estimate { high, .. } if high > BEATEN => {
                " More trials would show whether that is a real weakness."
            }
            _ => "",
        };
        Some(format!(
            "A search of {} for the best reply to the expert found one that scores {}.{verdict}",
            plural(self.searched, "battle"),
            full_score(reply)
        ))
    }
}

impl CellResults<'_, SelfPlay, SelfPlayResult> {
    fn file(&self, cell: usize) -> String {
        self.file_of(cell, "house-rules", "toml")
    }
}

impl Report for CellResults<'_, SelfPlay, SelfPlayResult> {
    fn tables(&self) -> Vec<Table> {
        let result = |trial: &Trial| {
            (Record::default().text("opponent", trial.opponent.word().to_owned()))
                .effort(trial.battles)
                .estimate("score", trial.score)
                .number("undecided", trial.undecided)
                .number("turns_mean", trial.turns)
        };
        let weights = |SelfPlayResult { weights: [was, value, reply], .. }: &SelfPlayResult| {
            let record = |(at, word)| {
                (Record::default().text("path", format!("rulebook.expert.{word}")))
                    .number("was", was[at])
                    .number("value", value[at])
                    .number("reply", reply[at])
            };
            Weight::WORDS.iter().enumerate().map(|own: (usize, _)| record(own)).collect()
        };
        vec![
            self.table("results", |cell| cell.trials.iter().map(result).collect()),
            self.table("weights", weights),
        ]
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        let opponents = &self.cells[0].trials;
        let series = |cell: &SelfPlayResult| {
            vec![Series {
                name: String::new(),
                points: cell.trials.iter().map(|own| share(own.score)).collect(),
            }]
        };
        let plot = Plot::Dots {
            rows: rows("", opponents.iter().map(|trial| trial.opponent.label())),
            value: scale("The expert's score", ScaleKind::Share),
            series_label: String::new(),
            wanted: vec![None; opponents.len()],
            panels: self.panels(MOST_PANELS, series),
        };
        let note = "On dice that the searches never saw. Whiskers are 95% intervals.";
        vec![self.chart(
            "opponents",
            "The expert against each opponent.",
            &[note],
            MOST_PANELS,
            plot,
        )]
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let row = |trial: &Trial| {
            let Trial { opponent, score: own, undecided, turns, .. } = *trial;
            vec![
                opponent.label(),
                score(own),
                interval(own, tenths),
                percent(undecided, 1),
                number(turns),
            ]
        };
        let mut table = vec![headings(["Against", "Score", "95% interval", "Undecided", "Turns"])];
        table.extend(self.cells[cell].trials.iter().map(row));
        table
    }

    fn findings(&self, number: usize) -> Vec<String> {
        let cell = &self.cells[number];
        let styles = cell.trials.iter().filter_map(|trial| match trial.opponent {
            Opponent::Style(style) => Some(format!("{} against {style}", score(trial.score))),
            _ => None,
        });
        let tuned = cell.against(Opponent::Before).map(|trial| {
            let advice = match trial.score.low > 0.5 {
                true => "ready to name as an experiment's `rules`",
                false => "but are no clear gain",
            };
            format!(
                "The tuned expert scores {} against its old weights. The new ones are in {}, \
                 {advice}.",
                full_score(trial.score),
                self.file(number)
            )
        });
        let styles = format!("The expert scores {}.", listed(styles, 3));
        self.together([tuned, Some(styles), cell.reply_in_words()].into_iter().flatten().collect())
    }

    fn files(&self) -> Vec<(String, String)> {
        let each = self.cells.iter().enumerate();
        each.filter_map(|(at, cell)| Some((self.file(at), cell.house_rules.clone()?))).collect()
    }
}
