//! A report as Markdown, with its charts as files beside it.

use studies::experiment::Format;
use studies::findings::Markup;
use studies::findings::export::{markdown, markdown_line};

use super::{Block, Document, MARK};
use crate::output::figures::Figure;

impl Document<'_> {
    /// The text, and the figures that it expects as PNG in the folder `images`.
    pub fn markdown(&self, images: &str) -> (String, Vec<Figure>) {
        let mut figures = Vec::new();
        let body: Vec<String> =
            self.blocks.iter().map(|own| block(own, images, &mut figures)).collect();
        (format!("# {}\n\n{}\n\n*{MARK}.*\n", markdown(&self.title), body.join("\n\n")), figures)
    }
}

fn block(own: &Block, images: &str, figures: &mut Vec<Figure>) -> String {
    let list = |all: &[String], mark: &str| {
        all.iter()
            .map(|text| format!("{mark} {}", markdown_line(text)))
            .collect::<Vec<_>>()
            .join("\n")
    };
    match own {
        Block::Heading(depth, text) => format!("{} {}", "#".repeat(depth + 1), markdown(text)),
        Block::Contents(titles) => list(titles, "1."),
        Block::Standfirst(text) | Block::Text(text) => markdown_line(text),
        Block::Findings(all) => list(all, "-"),
        Block::Warning(text) => format!("> {}", markdown_line(text)),
        Block::Figure(name, figure) => {
            let mut figure = Figure { name: name.clone(), ..(*figure).clone() };
            figure.style.formats.iter_mut().for_each(|formats| formats.push(Format::Png));
            let link = format!("![{}]({images}/{name}.png)", markdown(&figure.description()));
            figures.push(figure);
            link
        }
        Block::Table(table, _) => table.export(Markup::Markdown).trim_end().into(),
        Block::Code(text) => {
            // Longer than any run of backticks within.
            let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}\n{}\n{fence}", text.trim_end())
        }
        Block::Folded(line, inner) => {
            format!("{}:\n\n{}", markdown_line(line), block(inner, images, figures))
        }
    }
}
