//! The charts that an experiment asks for, or else those that suit its sweep.

use super::{Kind, Sweep};
use crate::input::{Fault, Findings, Item, Parsed, Settings, Word, slug, unknown, words};

words! {
    ChartKind, "kind of chart" { Line = "line", Heatmap = "heatmap", Bar = "bar", Outcomes = "outcomes" }
}

words! {
    /// The estimates in the results, in the order of their columns.
    Measure, "column" {
        RedWin = "red_win",
        BlueWin = "blue_win",
        Draw = "draw",
        Timeout = "timeout",
        RedScore = "red_score",
        RedLost = "red_lost",
        BlueLost = "blue_lost",
        Turns = "turns",
    }
}

/// Axes are numbered as in the sweep. Those that have no part here make small multiples.
#[derive(Clone, Debug)]
pub(crate) struct ChartSpec {
    pub kind: ChartKind,
    /// The file's name, without its ending.
    pub name: String,
    pub title: Option<String>,
    pub value: Measure,
    pub x: Option<usize>,
    /// The series of lines or bars, or a heatmap's rows.
    pub second: Option<usize>,
    /// Axes held at one point.
    pub only: Vec<(usize, usize)>,
}

impl ChartSpec {
    pub(super) fn read_all(
        file: &Item,
        sweep: &Sweep,
        unpinned: &Sweep,
        kind: Kind,
        findings: &mut Findings,
    ) -> Vec<Self> {
        let asked = file.get("chart").map_or(&[][..], Item::list);
        let own = if file.get("study").is_some() {
            Some("study")
        } else {
            (kind == Kind::Roll).then_some("`roll`")
        };
        if let Some((first, own)) = asked.first().zip(own) {
            findings.error(
                first.fault(format!("a {own} draws its own charts")).help("remove [[chart]]"),
            );
            return Vec::new();
        }
        // A chart is checked against the file's own sweep, and left out if --set has pinned an axis it needs.
        let sound = asked.iter().filter(|table| {
            findings.take(Self::read(table, unpinned).map_err(|f| f.at(&table.place))).is_some()
        });
        let mut charts: Vec<Self> =
            sound.filter_map(|table| Self::read(table, sweep).ok()).collect();
        if charts.is_empty() {
            charts = Self::fitting(sweep);
        }
        for index in 0..charts.len() {
            let (stem, mut number) = (charts[index].name.clone(), 1);
            while charts[..index].iter().any(|earlier| earlier.name == charts[index].name) {
                number += 1;
                charts[index].name = format!("{stem}-{number}");
            }
        }
        charts
    }

    fn new(kind: ChartKind, x: Option<usize>, second: Option<usize>) -> Self {
        Self {
            kind,
            name: kind.word().into(),
            title: None,
            value: Measure::RedScore,
            x,
            second,
            only: Vec::new(),
        }
    }

    fn fitting(sweep: &Sweep) -> Vec<Self> {
        let mut axes: Vec<usize> =
            (0..sweep.axes.len()).filter(|&axis| sweep.axes[axis].points.len() > 1).collect();
        axes.sort_by_key(|&axis| {
            (sweep.axes[axis].numbers().is_none(), usize::MAX - sweep.axes[axis].points.len())
        });
        let (x, second) = (axes.first().copied(), axes.get(1).copied());
        let along = if x.is_some_and(|x| sweep.axes[x].numbers().is_some()) {
            ChartKind::Line
        } else {
            ChartKind::Bar
        };
        match (x, second) {
            (None, _) => vec![Self::new(ChartKind::Outcomes, None, None)],
            (_, None) => vec![Self::new(along, x, None), Self::new(ChartKind::Outcomes, x, None)],
            _ => vec![Self::new(along, x, second), Self::new(ChartKind::Heatmap, x, second)],
        }
    }

    fn read(table: &Item, sweep: &Sweep) -> Parsed<Self> {
        let mut fields = Settings::of_table(table)?;
        let filter = fields.under("only");
        filter.iter().for_each(|(path, _)| drop(fields.remove(&format!("only.{path}"))));
        let kind = fields.word("kind")?.unwrap_or(ChartKind::Line);
        let own: &[&str] = match kind {
            ChartKind::Heatmap => &["y", "value"],
            ChartKind::Outcomes => &[],
            _ => &["y", "value", "series"],
        };
        fields.allow("key", &[&["kind", "name", "title", "x", "only"], own].concat())?;
        let axis_of = |path: &str| {
            let found =
                sweep.axes.iter().position(|axis| axis.columns.iter().any(|column| column == path));
            found.ok_or_else(|| {
                unknown("swept path", path, sweep.axes.iter().flat_map(|axis| &axis.columns))
            })
        };
        let axis = |key| {
            fields
                .text(key)?
                .map(|path| axis_of(&path).map_err(|fault| fields.blame(key, fault)))
                .transpose()
        };
        let second_key = if kind == ChartKind::Heatmap { "y" } else { "series" };
        let mut chart = Self::new(kind, axis("x")?, axis(second_key)?);
        for (path, setting) in filter.iter() {
            let index = axis_of(path).map_err(|fault| fault.at(&setting.key_place))?;
            let column =
                sweep.axes[index].columns.iter().position(|column| column == path).unwrap_or(0);
            let values: Vec<String> = sweep.axes[index]
                .points
                .iter()
                .map(|point| point.values[column].to_string())
                .collect();
            chart.only.push((index, setting.plain()?.one_of("value", &values)?));
        }
        let mut used: Vec<usize> = chart
            .x
            .into_iter()
            .chain(chart.second)
            .chain(chart.only.iter().map(|only| only.0))
            .collect();
        let mut spare = (0..sweep.axes.len())
            .filter(|axis| !used.contains(axis))
            .collect::<Vec<_>>()
            .into_iter();
        used.sort_unstable();
        if used.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Fault::new("this chart uses one axis twice")
                .help("give each part a different swept path"));
        }
        chart.x = chart.x.or_else(|| spare.next());
        chart.second = chart.second.or_else(|| spare.next().filter(|_| kind == ChartKind::Heatmap));
        if chart.x.is_none() && kind != ChartKind::Outcomes
            || chart.second.is_none() && kind == ChartKind::Heatmap
        {
            let needs = if kind == ChartKind::Heatmap { "two swept paths" } else { "a swept path" };
            return Err(Fault::new(format!("a {kind} chart needs {needs}"))
                .help("add to [sweep], or choose kind = \"outcomes\""));
        }
        let value_key =
            if kind != ChartKind::Heatmap && fields.get("y").is_some() { "y" } else { "value" };
        chart.value = fields.word(value_key)?.unwrap_or(Measure::RedScore);
        chart.title = fields.text("title")?;
        if let Some(name) =
            fields.text("name")?.map(|name| slug(&name)).filter(|name| !name.is_empty())
        {
            chart.name = name.chars().take(60).collect();
        }
        Ok(chart)
    }
}
