//! The trial that is replayed, and how it ended.

use chart::ChartLook;
use engine::Outcome;
use engine::input::{plural, title_case};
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

impl Replay {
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
