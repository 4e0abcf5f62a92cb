//! What a study prints.

use super::table::table;
use crate::output::Report;
use crate::stats::evenly;
use crate::study::Results;

const MOST_TABLES: usize = 3;
const MOST_FINDINGS: usize = 20;
const WIDTH: usize = 100;

pub(super) fn tables(results: &Results, report: &dyn Report) -> String {
    let sweep = &results.plan.sweep;
    let block = |cell: usize| {
        let mut rows = report.summary(cell);
        // A heading with nothing under it, such as the intervals of exact figures, is dropped.
        for column in (1..rows.first().map_or(0, Vec::len)).rev() {
            if rows[1..].iter().all(|row| row.get(column).is_none_or(String::is_empty)) {
                rows.iter_mut()
                    .filter(|row| row.len() > column)
                    .for_each(|row| drop(row.remove(column)));
            }
        }
        format!("{}\n{}", sweep.captions(cell), table(&rows, 1)).trim_start_matches('\n').to_owned()
    };
    let blocks: Vec<String> = evenly(sweep.cells(), MOST_TABLES).into_iter().map(block).collect();
    blocks.join("\n") + if sweep.cells() > MOST_TABLES { super::summary::THINNED } else { "" }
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
    let more =
        (all.len() > MOST_FINDINGS).then(|| "run.json has the findings for every cell.".to_owned());
    lines.chain(more).collect::<Vec<_>>().join("\n")
}
