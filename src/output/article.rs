//! A figures file: all the charts of an article, from any number of runs.

use std::path::{Path, PathBuf};

use engine::input::{Diagnostics, Error, Fault, InputFiles, Item, Parsed, Settings, check_format};
use studies::experiment::{Style, tell_apart};

use super::figures::Figure;
use super::stored_run::StoredRun;

/// The figures that a figures file asks for.
pub(crate) struct Article {
    pub figures: Vec<Figure>,
    /// The folder for their files.
    pub out: PathBuf,
}

impl Article {
    /// `style` is laid over all that the file says.
    pub fn read(path: &Path, style: &Style) -> Result<Self, Error> {
        let mut files = InputFiles::default();
        let file = files.toml(path, "figures file")?;
        let folder = path.parent().unwrap_or(Path::new(""));
        check_format(&file)?;
        file.allow(&["format", "out", "run", "look", "chart"])?;
        let look = file.get("look").map(Style::of_look).transpose()?.unwrap_or_default();
        let read = |table: &Item| -> Parsed<Vec<Figure>> {
            let fields = Settings::of_table(table)?;
            let run = table.get("run").or(file.get("run")).ok_or_else(|| {
                table.fault("this chart names no `run`").help("add: run = \"results/NAME\"")
            })?;
            let stored = StoredRun::open(&files.locate(run, folder)?)
                .map_err(|fault| fault.at(&run.place))?;
            stored.figures(fields, &look).map_err(|fault| fault.at(&table.place))
        };
        let tables = file.get("chart").map(Item::list).filter(|tables| !tables.is_empty());
        let tables = tables.ok_or_else(|| {
            Fault::new("this file has no [[chart]]").at(&file.place).help("add one for each figure")
        })?;
        let mut diagnostics = Diagnostics::default();
        let figures =
            tables.iter().filter_map(|table| diagnostics.take(read(table))).flatten().collect();
        let mut figures: Vec<Figure> = diagnostics.finish(Some(figures))?;
        tell_apart(figures.iter_mut().map(|figure| &mut figure.name));
        figures.iter_mut().for_each(|figure| figure.style = style.over(&figure.style));
        let out = file.get("out").map(|out| files.locate(out, folder)).transpose()?;
        Ok(Self { figures, out: out.unwrap_or_else(|| folder.join("figures")) })
    }
}
