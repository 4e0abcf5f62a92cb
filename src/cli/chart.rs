//! `sandtable chart`.

use std::path::{Path, PathBuf};

use engine::Monitor;
use engine::input::{Error, Fault, Word};
use studies::experiment::{Format, Style};

use super::flags::Chart;
use super::terminal;
use crate::output::{
    Article, DrawnFiles, Figure, StoredRun, draw_all, is_stdout, is_stream, sealed, write_files,
};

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
            (StoredRun::open(results)?.figures(fields, &Style::default())?, folder)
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
    // A pipe need not have an ending.
    let asked = figures.first().and_then(|own| own.style.formats.as_ref()?.first().copied());
    let piped = is_stream(out).then(|| asked.unwrap_or(Format::Svg));
    let files = match Format::from_word(&ending).or(piped) {
        Some(format) => draw_one(figures, format, out)?,
        None => draw_into(&figures, out)?,
    };
    write("figure", &files)
}

/// Each file's path and bytes.
pub(super) type Files = Vec<(PathBuf, Vec<u8>)>;

fn draw_one(mut figures: Vec<Figure>, format: Format, path: &Path) -> Result<Files, Error> {
    let [figure] = figures.as_mut_slice() else {
        let names: Vec<&str> = figures.iter().map(|own| own.name.as_str()).collect();
        let message =
            format!("`{}` can hold one chart, and there are {}", path.display(), names.len());
        let help = format!("name a folder, or pick one with --from: {}", names.join(", "));
        return Err(Fault::new(message).help(help).into());
    };
    figure.style.formats = Some(vec![format]);
    draw(&figures, |_| path.into())
}

pub(super) fn draw_into(figures: &[Figure], folder: &Path) -> Result<Files, Error> {
    draw(figures, |name| folder.join(name))
}

fn draw(figures: &[Figure], place: impl Fn(String) -> PathBuf) -> Result<Files, Error> {
    let DrawnFiles { files, warnings, .. } = draw_all(figures, Monitor::NONE)?;
    terminal::warn(&warnings);
    Ok(files.into_iter().map(|(name, bytes)| (place(name), sealed(bytes))).collect())
}

/// Returns a line for each file, or nothing if one of them is standard output.
pub(super) fn write(what: &str, files: &Files) -> Result<String, Error> {
    write_files(what, files)?;
    let is_free = !files.iter().any(|(path, _)| is_stdout(path));
    let lines = files.iter().map(|(path, _)| format!("Wrote {}\n", path.display()));
    Ok(lines.filter(|_| is_free).collect())
}
