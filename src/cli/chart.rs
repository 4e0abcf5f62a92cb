//! `sandtable chart`.

use std::path::{Path, PathBuf};

use super::flags::Chart;
use super::terminal;
use crate::experiment::{Format, Style};
use crate::input::{Error, Fault, Word};
use crate::output::{Article, Drawn, Figure, Stored, draw_all, write_file};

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
    let out = flags.out.as_ref().unwrap_or(&usual);
    let ending = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match Format::from_word(&ending) {
        Some(format) => write_one(figures, format, out),
        None => write_figures(&figures, out),
    }
}

fn write_one(mut figures: Vec<Figure>, format: Format, path: &Path) -> Result<String, Error> {
    let [figure] = figures.as_mut_slice() else {
        let names: Vec<&str> = figures.iter().map(|own| own.name.as_str()).collect();
        let message =
            format!("`{}` can hold one chart, and there are {}", path.display(), names.len());
        let help = format!("name a folder, or pick one with --from: {}", names.join(", "));
        return Err(Fault::new(message).help(help).into());
    };
    figure.style.formats = Some(vec![format]);
    write(&figures, |_| path.into())
}

pub(super) fn write_figures(figures: &[Figure], folder: &Path) -> Result<String, Error> {
    write(figures, |name| folder.join(name))
}

/// Returns a line for each file.
fn write(figures: &[Figure], place: impl Fn(String) -> PathBuf) -> Result<String, Error> {
    let Drawn { files, warnings, .. } = draw_all(figures)?;
    terminal::warn(&warnings);
    let write = |(name, bytes): (String, Vec<u8>)| {
        let path = place(name);
        write_file(&path, &bytes).map(|()| format!("Wrote {}\n", path.display()))
    };
    files.into_iter().map(write).collect()
}
