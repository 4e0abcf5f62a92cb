//! What a run prints.

use super::table::table;
use crate::output::summary::{Room, Table, tables};
use crate::output::words::{self, Caption};
use crate::stats::evenly;
use crate::study::Results;

const MOST_FINDINGS: usize = 20;
const WIDTH: usize = 100;
/// The length of the longest bar beside a roll's chances.
const BAR: f64 = 30.0;

pub(super) fn summary(results: &Results) -> String {
    let (mut tables, mut text) = (tables(results, Room::SCREEN), String::new());
    if let Some(throws) = results.rolls().next().filter(|_| results.plan.sweep.axes.is_empty()) {
        add_bars(&mut tables[0], &throws.chances);
    }
    for (index, own) in tables.iter().enumerate() {
        if !own.caption.is_empty() && (index == 0 || tables[index - 1].caption != own.caption) {
            text += &format!("{}\n", own.caption);
        }
        text += &table(&own.rows[usize::from(!own.has_headings())..], own.words);
        text += &if own.note.is_empty() { "\n".into() } else { format!("{}\n\n", own.note) };
    }
    let Caption { rules, method, score, assumptions, .. } = Caption::of(results);
    let more = match results.plan.assumed.len() {
        0 => String::new(),
        _ => format!(" See `sandtable rules {} --assumed`.", results.plan.rules.name),
    };
    format!("{text}{rules}. {method} {score}\n{assumptions}{more}").replace(" \n", "\n")
}

fn add_bars(table: &mut Table, chances: &[(i32, f64)]) {
    let tallest = chances.iter().map(|row| row.1).fold(0.0, f64::max);
    let bars = chances.iter().map(|(_, chance)| {
        let eighths = (chance / tallest * BAR * 8.0).round() as usize;
        "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
    });
    let bars = [String::new()].into_iter().chain(bars);
    table.rows.iter_mut().zip(bars).for_each(|(row, bar)| row.insert(1, bar));
    table.words += 1;
}

pub(super) fn findings(results: &Results) -> String {
    let all = results.findings();
    let options = textwrap::Options::new(WIDTH)
        .initial_indent("- ")
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace);
    let lines =
        evenly(all.len(), MOST_FINDINGS).into_iter().map(|at| textwrap::fill(&all[at], &options));
    let more = (all.len() > MOST_FINDINGS).then(|| words::MORE_FINDINGS.to_owned());
    lines.chain(more).collect::<Vec<_>>().join("\n")
}
