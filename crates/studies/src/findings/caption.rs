//! The sentences that go with results, on screen and under charts.

use engine::input::{Word, plural, title_case};
use engine::stats::evenly;
use serde::{Deserialize, Serialize};
use wargame::army::Side;
use wargame::mechanics::Procedure;

use crate::experiment::{Kind, Measure, Plan};
use crate::play::{Answer, FightResult};

const MORE_FINDINGS: &str = "run.json has the findings for every cell.";

/// A study under a sweep has a finding for each cell, of which `most` are kept.
pub fn shortened(findings: Vec<String>, plan: &Plan, most: usize) -> Vec<String> {
    if plan.question.is_none() || plan.sweep.cells() <= most {
        return findings;
    }
    let kept = evenly(findings.len(), most).into_iter().map(|at| findings[at].clone());
    kept.chain([MORE_FINDINGS.into()]).collect()
}

/// What is said of a run wherever it is shown. All but the first two are sentences, or empty.
#[derive(Clone, Serialize, Deserialize)]
pub struct Caption {
    pub title: String,
    pub rules: String,
    pub sides: String,
    pub method: String,
    pub score: String,
    pub assumptions: String,
}

impl Caption {
    pub fn new(plan: &Plan, method: String) -> Self {
        Self {
            title: plan.title.clone(),
            rules: plan.rules.title(),
            sides: sides(plan),
            method,
            score: if plan.procedure.is_none() { score(plan) } else { "" }.into(),
            assumptions: assumptions(plan),
        }
    }

    pub fn footnote(&self, notes: &[&str], thinned: bool) -> String {
        let rules = format!("Rules: {}.", self.rules);
        let left_out =
            if thinned { "Some swept values are left out for want of room." } else { "" };
        let sentences =
            [&[rules.as_str(), &self.method], notes, &[left_out, &self.assumptions]].concat();
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// What a procedure's value is, as a heading.
pub fn about(procedure: &Procedure) -> String {
    let word = |word: &str| match word.split('\'').next() {
        Some("red" | "blue") => title_case(word),
        _ => word.into(),
    };
    title_case(&procedure.about.split(' ').map(word).collect::<Vec<_>>().join(" "))
}

pub fn measure_label(measure: Measure) -> &'static str {
    match measure {
        Measure::RedWin => "Red wins",
        Measure::BlueWin => "Blue wins",
        Measure::Draw => "Draws",
        Measure::Timeout => "Undecided",
        Measure::RedScore => "Red's score",
        Measure::RedLost => "Red's losses",
        Measure::BlueLost => "Blue's losses",
        Measure::Turns => "Turns",
    }
}

/// How a sweep's numbers were reached: "Exact." or "10,000 battles for each of 25 cases."
pub fn method(plan: &Plan, answers: &[Answer]) -> String {
    if let Some(trials) =
        answers.iter().filter_map(Answer::roll).map(|own| own.trials).max().filter(|&n| n > 0)
    {
        let within = 98.0 / (trials as f64).sqrt();
        return format!(
            "Sampled in {}: each chance is within {within:.1} points (95%).",
            plural(trials, "throw")
        );
    }
    let fights = || answers.iter().filter_map(Answer::fight);
    let sampled: Vec<u64> =
        fights().map(FightResult::trials).filter(|&trials| trials > 0).collect();
    let (Some(&least), Some(&most)) = (sampled.iter().min(), sampled.iter().max()) else {
        return "Exact.".into();
    };
    let noun = if plan.kind == Kind::Battle { "battle" } else { "engagement" };
    let count = if least == most {
        plural(most, noun)
    } else {
        format!("{} to {}", plural(least, "").trim_end_matches(['s', ' ']), plural(most, noun))
    };
    let twice =
        if fights().any(|fight| fight.playings > 1) { ", played from both ends" } else { "" };
    match (sampled.len(), answers.len() - sampled.len()) {
        (1, 0) => format!("{count}{twice}."),
        (cells, 0) => format!("{count} for each of {}{twice}.", plural(cells as u64, "case")),
        (cells, exact) => format!(
            "Exact in {}; {count} for each of the other {cells}.",
            plural(exact as u64, "case")
        ),
    }
}

/// "Red: Wellesley. Blue: Sepoy infantry.", so far as that is the same in every cell.
pub fn sides(plan: &Plan) -> String {
    let who = |side: Side| {
        let name =
            plan.fixed(side, "name").or_else(|| Some(title_case(&plan.fixed(side, "type")?)))?;
        Some(format!("{}: {name}.", title_case(side.word())))
    };
    Side::BOTH.into_iter().filter_map(who).collect::<Vec<_>>().join(" ")
}

pub fn assumptions(plan: &Plan) -> String {
    let assumed = plural(plan.assumed.len() as u64, "assumed value");
    let readings = plural(plan.readings.len() as u64, "reading");
    match (plan.assumed.len(), plan.readings.len()) {
        (0, 0) => "No assumed values or readings were in play.".into(),
        (_, 0) => format!("Rests on {assumed}: Sandtable's guesses, not the authors' rules."),
        (0, _) => {
            format!("Rests on {readings} of unclear text: Sandtable's choices, not the authors'.")
        }
        _ => format!(
            "Rests on {assumed} and {readings} of unclear text: Sandtable's guesses, not the \
             authors' rules."
        ),
    }
}

/// What a score is, given how timeouts count.
pub fn score(plan: &Plan) -> &'static str {
    let mut swept = plan.sweep.axes.iter().flat_map(|axis| &axis.points).map(|point| &point.change);
    if plan.settings.get("timeout_winner").is_some()
        || swept.any(|change| change.get("timeout_winner").is_some())
    {
        "A win scores 100% and a draw 50%; holding out counts as set."
    } else {
        "A win scores 100%; a draw or an undecided fight, 50%."
    }
}
