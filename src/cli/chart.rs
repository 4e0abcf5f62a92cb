//! `sandtable chart`.

use std::path::Path;

use super::flags::Chart;
use super::terminal;
use crate::experiment::Style;
use crate::input::{Error, Fault};
use crate::output::{Article, Figure, Stored, draw_all, write_file};

pub(super) fn chart(flags: &Chart) -> Result<String, Error> {
    let mut fields = flags.fields()?;
    let (figures, usual) = match (&flags.spec, &flags.results) {
        (Some(spec), _) => {
            let Article { figures, out } = Article::read(spec, &Style::take(&mut fields)?)?;
            (figures, out)
        }
        (None, Some(results)) => {
            // Only the run's own charts belong among its files.
            let folder = results.join(if fields.is_empty() { "charts" } else { "figures" });
            (Stored::open(results)?.figures(fields, &Style::default())?, folder)
        }
        (None, None) => return Err(Fault::new("name a folder of results, or --spec").into()),
    };
    if flags.list {
        let wording =
            |own: &Figure| Ok(format!("{}\n  {}\n", own.name, own.phrases()?.join("\n  ")));
        return Ok(figures.iter().map(wording).collect::<Result<Vec<_>, Error>>()?.join("\n"));
    }
    write_figures(&figures, flags.out.as_ref().unwrap_or(&usual))
}

/// Returns a line for each file.
pub(super) fn write_figures(figures: &[Figure], folder: &Path) -> Result<String, Error> {
    let (files, warnings) = draw_all(figures)?;
    terminal::warn(&warnings);
    let write = |(name, bytes): (String, Vec<u8>)| {
        let path = folder.join(name);
        write_file(&path, &bytes).map(|()| format!("Wrote {}\n", path.display()))
    };
    files.into_iter().map(write).collect()
}
