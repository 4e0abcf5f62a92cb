//! Charts with their names and styles: made from results, reworded, and turned into files.

mod edit;
mod roll;
mod sweep;

use chart::{Chart, Drawing};
use engine::Monitor;
use engine::input::{Error, Fault, Word};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use studies::experiment::{ChartShape, ChartSpec, Format, Style};
use studies::findings::Caption;
use studies::run::RunResults;
pub(super) use sweep::Grid;

/// A chart as a run stores it, with its name and the style that its author chose.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Figure {
    /// Its files' name, without the ending.
    pub name: String,
    #[serde(default)]
    pub style: Style,
    /// What it took from the sweep, unless a study or a `roll` chose for it.
    pub(super) shape: Option<ChartShape>,
    pub(super) chart: Chart,
}

/// A figure's files, and what could not be drawn as asked.
#[derive(Default)]
pub(crate) struct DrawnFiles {
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Fault>,
    /// Those of its style's `words` that it does not have.
    unused: Vec<String>,
}

pub(super) fn figures(results: &RunResults, caption: &Caption) -> Vec<Figure> {
    let plan = results.plan();
    let own = |(name, chart)| Figure { name, style: plan.look.clone(), shape: None, chart };
    if let Some(study) = &results.study {
        return study.charts.iter().cloned().map(own).collect();
    }
    if let Some(procedure) = plan.procedure {
        return vec![own(("distribution".into(), roll::distribution(results, procedure, caption)))];
    }
    let grid = Grid::of(results);
    let figure = |ChartSpec { name, shape, style }: &ChartSpec| Figure {
        name: name.clone(),
        style: style.over(&plan.look),
        shape: Some(shape.clone()),
        chart: grid.chart(shape, caption),
    };
    plan.charts.iter().map(figure).collect()
}

impl Figure {
    fn failed(&self) -> impl Fn(chart::DrawError) -> Error {
        |cause| Error::failure(format!("draw the chart `{}`", self.name), cause)
    }

    pub(super) fn drawing(&self) -> Result<Drawing, Error> {
        chart::draw(&self.worded(), &self.style.look()).map_err(self.failed())
    }

    /// Every piece of wording that `words` can replace.
    pub fn phrases(&self) -> Result<Vec<String>, Error> {
        Ok(self.drawing()?.phrases())
    }

    fn draw(&self) -> Result<DrawnFiles, Error> {
        let drawing = self.drawing()?;
        let is_asked = |format: &&Format| self.style.wants(**format);
        let file = |format: &Format| {
            let bytes = match format {
                Format::Svg => Ok(drawing.svg().into_bytes()),
                Format::Png => drawing.png(),
                Format::Pdf => drawing.pdf(),
            };
            Ok((format!("{}.{format}", self.name), bytes.map_err(self.failed())?))
        };
        let warning = |text| Fault::new(format!("`{}`: {text}", self.name));
        Ok(DrawnFiles {
            files: Format::ALL.iter().filter(is_asked).map(file).collect::<Result<_, Error>>()?,
            warnings: drawing.warnings().into_iter().map(warning).collect(),
            unused: drawing.unused_words(),
        })
    }
}

/// Draws them all, and warns too of `words` that none of them has.
pub(crate) fn draw_all(figures: &[Figure], monitor: Monitor) -> Result<DrawnFiles, Error> {
    let drawn: Vec<_> =
        figures.par_iter().map(|own| monitor.check().and_then(|()| own.draw())).collect();
    let drawn = drawn.into_iter().collect::<Result<Vec<_>, _>>()?;
    let is_used = |word: &&String| {
        let asks = |figure: &Figure| figure.style.words.iter().any(|(from, _)| from == *word);
        figures.iter().zip(&drawn).any(|(figure, own)| asks(figure) && !own.unused.contains(word))
    };
    let idle: indexmap::IndexSet<&String> =
        drawn.iter().flat_map(|own| &own.unused).filter(|word| !is_used(word)).collect();
    let warning = |word| {
        Fault::new(format!("no chart has the words `{word}`"))
            .help("`sandtable chart DIR --list` shows the wording of each")
    };
    let mut all =
        DrawnFiles { warnings: idle.into_iter().map(warning).collect(), ..DrawnFiles::default() };
    for own in drawn {
        all.files.extend(own.files);
        all.warnings.extend(own.warnings);
    }
    Ok(all)
}
