//! A report as one page, with no scripts and nothing to fetch.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::input::{Error, Word};
use minijinja::{Value, context};
use studies::findings::{Markup, Table};

use super::{Block, Document, MARK};
use crate::output::figures::Figure;
use crate::output::template::render;

/// A chart is laid out again for a phone, since its words would be too small if it only shrank.
const PHONE_MM: f64 = 95.0;

impl Document<'_> {
    pub fn html(&self) -> Result<String, Error> {
        let mut parts = 0;
        let blocks = self.blocks.iter().map(|own| block(own, &mut parts));
        let blocks = blocks.collect::<Result<Value, _>>()?;
        let style = Value::from_safe_string(include_str!("report.css").into());
        let values = context! { title => self.title.as_str(), mark => MARK, style, blocks };
        Ok(render(include_str!("report.html"), values))
    }
}

/// What `report.html` needs to show it. `parts` counts the top headings so far.
fn block(own: &Block, parts: &mut usize) -> Result<Value, Error> {
    Ok(match own {
        Block::Heading(1, text) => {
            *parts += 1;
            context! { kind => "part", text, number => *parts }
        }
        Block::Heading(_, text) => context! { kind => "heading", text },
        Block::Contents(titles) => {
            let link = |(number, title): (u32, &String)| context! { number, title };
            context! { kind => "contents", links => (1..).zip(titles).map(link).collect::<Value>() }
        }
        Block::Standfirst(text) => context! { kind => "text", text, class => "standfirst" },
        Block::Text(text) => context! { kind => "text", text, class => "" },
        Block::Warning(text) => context! { kind => "text", text, class => "warning" },
        Block::Findings(all) => context! { kind => "findings", findings => all.to_vec() },
        Block::Figure(_, own) => figure(own)?,
        Block::Table(own, source) => table(own, source),
        Block::Code(text) => context! { kind => "code", text => *text },
        Block::Folded(summary, inner) => context! { summary, ..block(inner, parts)? },
    })
}

fn figure(figure: &Figure) -> Result<Value, Error> {
    let at = |width: Option<f64>| {
        let mut figure = figure.clone();
        figure.style.width = width;
        Ok::<_, Error>(Value::from_safe_string(BASE64_STANDARD.encode(figure.drawing()?.svg())))
    };
    let (narrow, wide) = (at(Some(PHONE_MM))?, at(None)?);
    Ok(context! { kind => "figure", narrow, wide, description => figure.description() })
}

fn table(table: &Table, source: &str) -> Value {
    let row = |row: &Vec<String>| {
        let cell = |(at, text): (usize, &String)| context! { text, is_figure => at >= table.words };
        row.iter().enumerate().map(cell).collect::<Value>()
    };
    let export = |&markup: &Markup| {
        context! { title => markup.title(), text => table.credited(source).export(markup) }
    };
    context! {
        kind => "table",
        caption => table.caption.as_str(),
        head => table.rows.first().filter(|_| table.has_headings()).map(row),
        rows => table.rows.iter().skip(1).map(row).collect::<Value>(),
        note => table.note.as_str(),
        exports => Markup::ALL.iter().map(export).collect::<Value>(),
    }
}
