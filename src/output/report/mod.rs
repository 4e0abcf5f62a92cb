//! The report of one run or several: findings, charts, tables, assumptions, and how to play it
//! again.

mod html;
mod markdown;

use engine::input::plural;
use studies::findings::Table;

use super::figures::Figure;
use super::stored_report::StoredReport;

const MARK: &str = "Written by Sandtable";
const HOW_TO_REPRODUCE: &str = "Save the files below in an empty folder, and give this command \
                                there. They hold only what was played.";

/// A report, before it is written in any one format.
pub(crate) struct Document<'a> {
    title: String,
    blocks: Vec<Block<'a>>,
}

/// One part of a report.
enum Block<'a> {
    /// Its depth under the title, from 1.
    Heading(usize, String),
    /// The runs' titles, as links to their headings.
    Contents(Vec<String>),
    Standfirst(String),
    Text(String),
    Findings(&'a [String]),
    Warning(String),
    /// With a name that no other in the document has.
    Figure(String, &'a Figure),
    /// With the footnote that a copy of it should have.
    Table(&'a Table, String),
    Code(&'a str),
    /// What most readers will skip, under a line that says what it is.
    Folded(String, Box<Block<'a>>),
}

impl<'a> Document<'a> {
    pub fn new(title: Option<&str>, runs: &'a [StoredReport]) -> Self {
        if let [run] = runs {
            let title = title.unwrap_or(&run.caption.title).into();
            return Self { title, blocks: sections(run, 1, "") };
        }
        let titles = runs.iter().map(|run| run.caption.title.clone());
        let mut blocks = vec![Block::Contents(titles.collect())];
        for (number, run) in (1..).zip(runs) {
            blocks.push(Block::Heading(1, run.caption.title.clone()));
            blocks.extend(sections(run, 2, &format!("{number}-")));
        }
        let usual = || format!("A report of {}", plural(runs.len() as u64, "experiment"));
        Self { title: title.map_or_else(usual, String::from), blocks }
    }
}

fn sections<'a>(run: &'a StoredReport, depth: usize, prefix: &str) -> Vec<Block<'a>> {
    let (heading, caption) = (|text: &str| Block::Heading(depth, text.into()), &run.caption);
    let standfirst = format!("{}. {} {}", caption.rules, caption.sides, caption.method);
    let mut blocks = vec![
        Block::Standfirst(standfirst.replace("  ", " ")),
        heading("Findings"),
        Block::Findings(&run.findings),
        Block::Text(format!("{} {}", caption.score, caption.assumptions).trim().into()),
    ];
    blocks
        .extend(run.warnings.iter().map(|warning| Block::Warning(format!("Warning: {warning}."))));
    blocks.extend((!run.figures.is_empty()).then(|| heading("Charts")));
    blocks
        .extend(run.figures.iter().map(|own| Block::Figure(format!("{prefix}{}", own.name), own)));
    blocks.push(heading("Tables"));
    blocks.extend(run.tables.iter().map(|table| Block::Table(table, caption.footnote(&[], false))));
    blocks.extend([heading("Assumptions"), Block::Text(caption.assumptions.clone())]);
    for (table, line) in [
        (&run.assumed, "The assumed values, which house rules can replace"),
        (&run.readings, "Our readings of unclear text, which house rules can replace"),
    ] {
        let folded = || Block::Folded(line.into(), Box::new(Block::Table(table, String::new())));
        blocks.extend((table.rows.len() > 1).then(folded));
    }
    let played = format!("Played by Sandtable {} with the seed {}.", run.version, run.seed);
    blocks.push(heading("To reproduce it"));
    match &run.command {
        Some(command) => blocks
            .extend([Block::Text(format!("{played} {HOW_TO_REPRODUCE}")), Block::Code(command)]),
        None => {
            blocks.push(Block::Text(played + " A program ran it: run.json has the experiment."))
        }
    }
    let source = |(name, text): &'a (String, String)| {
        Block::Folded(name.clone(), Box::new(Block::Code(text)))
    };
    blocks.extend(run.sources.iter().map(source));
    blocks
}

impl Figure {
    /// For a reader who cannot see it.
    pub fn description(&self) -> String {
        let chart = self.worded();
        format!("{} {}", chart.title, chart.subtitle)
    }
}
