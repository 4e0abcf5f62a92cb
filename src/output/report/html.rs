//! A report as one page, with no scripts and nothing to fetch.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Block, Document, MARK};
use crate::input::{Error, Word};
use crate::output::chart::escape;
use crate::output::summary::Table;
use crate::output::{Figure, Markup};

/// A chart is laid out again for a phone, since its words would be too small if it only shrank.
const PHONE_MM: f64 = 95.0;

impl Document<'_> {
    pub fn html(&self) -> Result<String, Error> {
        let mut runs = 0;
        let body = self.blocks.iter().map(|own| block(own, &mut runs));
        Ok(format!(
            include_str!("report.html"),
            title = escape(&self.title),
            mark = MARK,
            style = include_str!("report.css"),
            body = body.collect::<Result<Vec<_>, _>>()?.join("\n"),
        ))
    }
}

fn element(name: &str, attributes: &str, text: &str) -> String {
    // What is there to be copied gets no direction marks.
    let text = if name == "pre" { quick_xml::escape::escape(text) } else { escape(text).into() };
    format!("<{name}{attributes}>{text}</{name}>")
}

fn block(own: &Block, headings: &mut usize) -> Result<String, Error> {
    Ok(match own {
        Block::Heading(1, text) => {
            *headings += 1;
            element("h2", &format!(" id=\"part-{headings}\""), text)
        }
        Block::Heading(_, text) => element("h3", "", text),
        Block::Contents(titles) => {
            let link = |(number, title): (usize, &String)| {
                format!("<li>{}</li>", element("a", &format!(" href=\"#part-{number}\""), title))
            };
            format!("<nav><ol>{}</ol></nav>", (1..).zip(titles).map(link).collect::<String>())
        }
        Block::Standfirst(text) => element("p", " class=\"standfirst\"", text),
        Block::Text(text) => element("p", "", text),
        Block::Findings(all) => {
            let items: String = all.iter().map(|text| element("li", "", text)).collect();
            format!("<ul class=\"findings\">{items}</ul>")
        }
        Block::Warning(text) => element("p", " class=\"warning\"", text),
        Block::Figure(_, own) => figure(own)?,
        Block::Table(own, source) => table(own) + &exports(&own.credited(source)),
        Block::Code(text) => element("pre", "", text),
        Block::Folded(line, inner) => {
            let inner = if let Block::Table(own, _) = **inner {
                table(own)
            } else {
                block(inner, headings)?
            };
            format!("<details>{}{inner}</details>", element("summary", "", line))
        }
    })
}

fn figure(figure: &Figure) -> Result<String, Error> {
    let at = |width: Option<f64>| {
        let mut figure = figure.clone();
        figure.style.width = width;
        let svg = BASE64_STANDARD.encode(figure.drawing()?.svg());
        Ok::<_, Error>(format!("data:image/svg+xml;base64,{svg}"))
    };
    Ok(format!(
        "<figure><picture><source media=\"(max-width: 540px)\" srcset=\"{}\"><img src=\"{}\" alt=\"{}\"></picture></figure>",
        at(Some(PHONE_MM))?,
        at(None)?,
        escape(&figure.description()),
    ))
}

fn table(table: &Table) -> String {
    let row = |name: &str, row: &Vec<String>| {
        let class = |column: usize| if column < table.words { "" } else { " class=\"figure\"" };
        let cells = row.iter().enumerate().map(|(column, text)| element(name, class(column), text));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let head = table.rows.first().filter(|_| table.has_headings()).map(|own| row("th", own));
    let prose = |class: &str, text: &str| match text {
        "" => String::new(),
        text => element("p", &format!(" class=\"{class}\""), text),
    };
    format!(
        "{}<div class=\"table\" tabindex=\"0\"><table><thead>{}</thead><tbody>{}</tbody></table></div>{}",
        prose("caption", &table.caption),
        head.unwrap_or_default(),
        table.rows.iter().skip(1).map(|own| row("td", own)).collect::<String>(),
        prose("note", &table.note),
    )
}

fn exports(table: &Table) -> String {
    let export = |&markup: &Markup| {
        let text = element("pre", "", &table.export(markup));
        format!("<details><summary>{}</summary>{text}</details>", markup.title())
    };
    format!(
        "<div class=\"exports\">Copy as {}</div>",
        Markup::ALL.iter().map(export).collect::<String>()
    )
}
