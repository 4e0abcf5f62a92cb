//! A folder of results, opened again to draw from.

use std::path::{Path, PathBuf};

use engine::input::{Fault, Item, Parsed, Settings, Source, Value, Word, can_read, slug};
use serde::Deserialize;
use studies::experiment::{
    Axis, ChartShape, Filter, Measure, Point, Style, Sweep, held, take_filter, take_name,
};

use super::figures::{Figure, Grid};
use super::folder::Contents;
use super::stored_report::{self, StoredReport};
use super::{folder, report_migration, tables};

/// A finished run, as its folder has it.
pub(crate) struct StoredRun {
    folder: PathBuf,
    contents: Contents,
    sweep: Sweep,
    pub stored_report: StoredReport,
}

/// The keys of a request that are not for a [`ChartShape`] or a [`Style`].
const KEYS: [&str; 3] = ["run", "from", "top"];

const CHANGED: &str = "it has been changed since it was written";

fn damaged(folder: &Path, file: &str, cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot read `{}`: {cause}", folder.join(file).display()))
        .help("run the experiment again")
}

impl StoredRun {
    pub fn open(folder: &Path) -> Parsed<Self> {
        let (contents, name) = (folder::finished(folder)?, folder.display());
        can_read(&format!("`{name}`"), contents.format)?;
        if let Some(shard) = contents.shard {
            return Err(Fault::new(format!("`{name}` holds only shard {shard} of a run"))
                .help("join the shards with `sandtable merge` first"));
        }
        let bytes = std::fs::read(folder.join(stored_report::FILE));
        let bytes = bytes.map_err(|cause| damaged(folder, stored_report::FILE, cause))?;
        // Charts are drawn on trust that their parts fit together.
        if contents.has_changed(folder, stored_report::FILE) {
            return Err(damaged(folder, stored_report::FILE, CHANGED));
        }
        let stored_report = serde_json::from_slice(&bytes);
        let mut stored_report: StoredReport =
            stored_report.map_err(|cause| damaged(folder, stored_report::FILE, cause))?;
        // The folder may be someone else's, and these name files to write.
        stored_report.figures.iter_mut().for_each(|figure| figure.name = slug(&figure.name));
        let mut sweep = sweep(&contents.experiment["sweep"])
            .ok_or_else(|| damaged(folder, folder::RECORD, "its sweep is damaged"))?;
        if !stored_report.is_cleaned {
            let cleaned = report_migration::cleaned(stored_report, &contents.experiment["armies"]);
            let redaction;
            (stored_report, redaction) =
                cleaned.map_err(|cause| damaged(folder, stored_report::FILE, cause))?;
            let points = sweep.axes.iter_mut().flat_map(|axis| &mut axis.points);
            points.for_each(|point| point.label = redaction.text(&point.label));
        }
        Ok(Self { stored_report, sweep, contents, folder: folder.into() })
    }

    /// A row is known by its place in the table and the sweep, so neither may have changed.
    fn cells(&self) -> Parsed<Vec<tables::CellOdds>> {
        let Self { folder, contents, sweep, .. } = self;
        let is_changed =
            |name: &&str| folder.join(name).exists() && contents.has_changed(folder, name);
        if let Some(name) = [tables::MAIN, folder::RECORD].into_iter().find(is_changed) {
            let help =
                "run the experiment again; save a sorted or filtered table under another name";
            return Err(damaged(folder, name, CHANGED).help(help));
        }
        let cells = tables::read_cells(&folder.join(tables::MAIN), sweep.cells());
        cells.map_err(|cause| damaged(folder, tables::MAIN, cause))
    }

    /// The figures that a `[[chart]]` table, or the same as flags, asks for.
    pub fn figures(&self, mut fields: Settings, look: &Style) -> Parsed<Vec<Figure>> {
        let (style, name) = (Style::take(&mut fields)?.over(look), take_name(&mut fields)?);
        let only = take_filter(&mut fields, &self.sweep)?;
        let mut figures = self.stored_report.figures.clone();
        if let Some(from) = fields.item("from")? {
            let names: Vec<&str> = figures.iter().map(|own| own.name.as_str()).collect();
            figures = vec![figures[from.one_of("chart", &names)?].clone()];
        }
        let top = fields.item("top")?.cloned();
        KEYS.iter().for_each(|key| drop(fields.remove(key)));
        if figures.iter().any(|own| own.shape.is_none()) {
            self.filter(&mut figures, &fields, &only)?;
        } else if !fields.is_empty() || !only.is_empty() {
            figures = self.reshape(figures, &fields, only)?;
        }
        if let Some(top) = top {
            let count = top.whole("`top`", 1..=1000u16)?.into();
            if figures.iter_mut().map(|own| own.keep_top(count)).filter(|kept| *kept).count() == 0 {
                return Err(top.fault("`top` keeps the first rows, and this chart has no rows"));
            }
        }
        let is_alone = figures.len() == 1;
        for figure in &mut figures {
            figure.style = style.over(&figure.style);
            if let Some(name) = &name {
                figure.name =
                    if is_alone { name.clone() } else { format!("{name}-{}", figure.name) };
            }
        }
        Ok(figures)
    }

    /// A study's charts, or a `roll`'s, keep their axes.
    fn filter(&self, figures: &mut Vec<Figure>, fields: &Settings, only: &Filter) -> Parsed<()> {
        let names = figures.iter().map(|own| own.name.as_str()).collect::<Vec<_>>().join(", ");
        if let Some((key, setting)) =
            fields.iter().find(|own| own.0 == "value" || ChartShape::KEYS.contains(&own.0))
        {
            return Err(Fault::new(format!(
                "a study or a `roll` draws its own charts, so `{key}` cannot be chosen"
            ))
            .at(setting.place())
            .help(format!("pick one with `from`: {names}")));
        }
        fields.allow("key", &[&KEYS[..], &["name"], &Style::OWN, &Style::SHARED].concat())?;
        figures.retain_mut(|own| own.keep_only(&self.sweep, only));
        if figures.is_empty() {
            return Err(Fault::new(format!("no panel passes the filter in: {names}"))
                .help("run the experiment with --set, to hold the path at that value"));
        }
        Ok(())
    }

    /// New axes make a new chart. A filter or a `value` alone is laid over the run's own.
    fn reshape(&self, own: Vec<Figure>, fields: &Settings, only: Filter) -> Parsed<Vec<Figure>> {
        let (sweep, first) =
            (&self.sweep, own.first().map(|own| own.style.clone()).unwrap_or_default());
        let Style { words, width, dpi, theme, formats, .. } = first;
        let look = Style { words, width, dpi, theme, formats, ..Style::default() };
        let new = |shape: ChartShape| (shape.kind.word().to_owned(), look.clone(), shape);
        let asked = if fields.iter().any(|(key, _)| key != "value") {
            vec![new(ChartShape::read(fields, sweep, only, &KEYS)?)]
        } else {
            let value: Option<Measure> = fields.word("value")?;
            let kept = own.into_iter().filter_map(|own| {
                let mut shape = own.shape?;
                shape.only.retain(|(axis, _)| only.iter().all(|new| new.0 != *axis));
                shape.only.extend(only.clone());
                let is_lost =
                    held(&only).any(|(axis, _)| [shape.x, shape.second].contains(&Some(axis)));
                (!is_lost).then_some((own.name, own.style, shape))
            });
            let mut asked: Vec<_> = kept.collect();
            if asked.is_empty() {
                asked = ChartShape::fitting(sweep, &only).into_iter().map(new).collect();
            }
            asked.iter_mut().for_each(|(.., shape)| shape.value = value.unwrap_or(shape.value));
            asked
        };
        let grid = Grid { sweep: sweep.clone(), cells: self.cells()? };
        let figure = |(name, style, shape): (String, Style, ChartShape)| Figure {
            name,
            style,
            chart: grid.chart(&shape, &self.stored_report.caption),
            shape: Some(shape),
        };
        Ok(asked.into_iter().map(figure).collect())
    }
}

/// As `run.json` has it, less the changes that its points made.
fn sweep(axes: &serde_json::Value) -> Option<Sweep> {
    /// One axis of the sweep in `run.json`.
    #[derive(Deserialize)]
    struct StoredAxis {
        columns: Vec<String>,
        label: String,
        points: Vec<StoredPoint>,
    }
    /// One of its values.
    #[derive(Deserialize)]
    struct StoredPoint {
        values: Vec<serde_json::Value>,
        label: String,
    }
    let place = Source::new(folder::RECORD, "").whole();
    let item = |value: &serde_json::Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        Item {
            value: value.as_f64().map_or(Value::Text(text), Value::Number),
            place: place.clone(),
        }
    };
    let axis = |StoredAxis { columns, label, points }| {
        let point = |StoredPoint { values, label }| {
            let values: Vec<Item> = values.iter().map(item).collect();
            (values.len() == columns.len()).then(|| Point {
                values,
                change: Settings::default(),
                label,
            })
        };
        let points: Vec<Point> = points.into_iter().map(point).collect::<Option<_>>()?;
        let is_whole = !columns.is_empty() && !points.is_empty();
        is_whole.then(|| Axis { columns, points, label, is_offset: false, place: place.clone() })
    };
    let axes = Vec::<StoredAxis>::deserialize(axes).ok()?;
    Some(Sweep { axes: axes.into_iter().map(axis).collect::<Option<_>>()? })
}
