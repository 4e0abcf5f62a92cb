//! `sandtable report` and `sandtable table`.

use std::path::{Path, PathBuf};

use engine::input::{Error, Parsed, plural, slug};
use studies::experiment::Style;
use studies::findings::{self, Markup};

use super::arguments::typed;
use super::chart::{draw_into, write};
use super::flags::{Report, Table};
use super::terminal;
use crate::output::report::Document;
use crate::output::{StoredReport, StoredRun, is_stream, sealed};

pub(super) fn report(flags: &Report) -> Result<String, Error> {
    let mut fields = flags.look.fields()?;
    let is_plain = fields.is_empty() && flags.title.is_none();
    let style = Style::take(&mut fields)?;
    let open = |folder: &PathBuf| {
        let mut stored_report = StoredRun::open(folder)?.stored_report;
        stored_report
            .figures
            .iter_mut()
            .for_each(|figure| figure.style = style.over(&figure.style));
        Ok(stored_report)
    };
    let runs = flags.results.iter().map(open).collect::<Parsed<Vec<StoredReport>>>()?;
    let document = Document::new(flags.title.as_deref(), &runs);
    let paths = match (&flags.out, flags.results.as_slice()) {
        (None, [run]) if is_plain => vec![run.join("report.html")],
        (Some(file), _) if is_markdown(file).is_some() || is_stream(file) => vec![file.clone()],
        (folder, _) => {
            let folder = folder.as_deref().unwrap_or(Path::new("report"));
            vec![folder.join("report.html"), folder.join("report.md")]
        }
    };
    let mut files = Vec::new();
    for path in paths {
        let text = if is_markdown(&path) == Some(true) {
            let images =
                slug(&format!("{} figures", path.file_stem().unwrap_or_default().display()));
            let (text, figures) = document.markdown(&images);
            files.extend(draw_into(&figures, &path.with_file_name(images))?);
            text
        } else {
            document.html()?
        };
        files.push((path, sealed(text)));
    }
    write("report or figure", &files)
}

/// `None` if it is not named as a report at all.
fn is_markdown(path: &Path) -> Option<bool> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "md" | "markdown" => Some(true),
        "html" | "htm" => Some(false),
        _ => None,
    }
}

pub(super) fn table(flags: &Table) -> Result<String, Error> {
    let markup = typed(&flags.format).word()?;
    let StoredReport { mut tables, assumed, caption, .. } =
        StoredRun::open(&flags.results)?.stored_report;
    if flags.assumed {
        tables = vec![assumed];
    }
    let source = caption.footnote(&[], false);
    let export = |table: &findings::Table| table.credited(&source).export(markup);
    if markup == Markup::Csv {
        terminal::note(&source);
    }
    if let Some(number) = flags.number {
        let missing = format!("this run has {}", plural(tables.len() as u64, "table"));
        let table = tables
            .get(number.get() - 1)
            .ok_or_else(|| typed(&number.to_string()).fault(missing))?;
        return Ok(export(table));
    }
    Ok(tables.iter().map(export).collect::<Vec<_>>().join("\n"))
}
