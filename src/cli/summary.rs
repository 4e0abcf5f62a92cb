//! What a run prints.

use studies::experiment::Plan;
use studies::findings::{Caption, Table, TableLimits, caption};
use studies::run::RunResults;

use super::table::table;

const MOST_FINDINGS: usize = 20;
const WIDTH: usize = 100;
/// The length of the longest bar beside a roll's chances.
const BAR: f64 = 30.0;

pub(super) fn summary(results: &RunResults) -> String {
    let (mut tables, mut text) = (results.tables(TableLimits::SCREEN), String::new());
    if let Some(throws) = results.rolls().next().filter(|_| results.plan().sweep.axes.is_empty()) {
        add_bars(&mut tables[0], &throws.chances);
    }
    for (index, own) in tables.iter().enumerate() {
        if !own.caption.is_empty() && (index == 0 || tables[index - 1].caption != own.caption) {
            text += &format!("{}\n", own.caption);
        }
        text += &table(&own.rows[usize::from(!own.has_headings())..], own.words);
        text += &if own.note.is_empty() { "\n".into() } else { format!("{}\n\n", own.note) };
    }
    let Caption { rules, method, score, assumptions, .. } = &results.caption;
    let more = where_to_look(results.plan());
    format!("{text}{rules}. {method} {score}\n{assumptions}{more}").replace(" \n", "\n")
}

/// How to see the values of ours that a result rests on.
fn where_to_look(plan: &Plan) -> String {
    let flags = [(&plan.assumed, " --assumed"), (&plan.readings, " --readings")];
    let flags: String = flags.iter().filter(|own| !own.0.is_empty()).map(|own| own.1).collect();
    let switches = plan.readings.iter().filter_map(|path| path.strip_prefix("rulebook.switches."));
    let (switches, mut text) = (switches.collect::<Vec<_>>(), String::new());
    if !flags.is_empty() {
        text += &format!(" See `sandtable rules {}{flags}`.", plan.rules.name);
    }
    if !switches.is_empty() {
        text += &format!(
            "\nReadings to try the other way, under `rulebook.switches`: {}.",
            switches.join(", ")
        );
    }
    text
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

pub(super) fn findings(results: &RunResults) -> String {
    let all = caption::shortened(results.findings.clone(), results.plan(), MOST_FINDINGS);
    let options = textwrap::Options::new(WIDTH)
        .initial_indent("- ")
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace);
    all.iter().map(|finding| textwrap::fill(finding, &options)).collect::<Vec<_>>().join("\n")
}
