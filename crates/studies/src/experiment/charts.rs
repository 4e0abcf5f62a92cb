//! The charts that an experiment asks for, or else those that suit its sweep.

use engine::input::{Diagnostics, Fault, Item, Parsed, Settings, Word, slug, unknown, words};
use serde::{Deserialize, Serialize};

use super::{Kind, Style, Sweep};

words! {
    /// The ways in which a sweep can be drawn.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    ChartKind, "kind of chart" {
        Line = "line",
        Heatmap = "heatmap",
        Bar = "bar",
        Outcomes = "outcomes",
    }
}

words! {
    /// The estimates in the results, in the order of their columns.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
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

/// Some axes, each with the points of it to keep.
pub type Filter = Vec<(usize, Vec<usize>)>;

/// Axes are numbered as in the sweep. Those that have no part here make small multiples.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChartShape {
    pub kind: ChartKind,
    pub value: Measure,
    pub x: Option<usize>,
    /// The series of lines or bars, or a heatmap's rows.
    pub second: Option<usize>,
    pub only: Filter,
}

/// One chart that a run is to draw.
#[derive(Clone, Debug)]
pub struct ChartSpec {
    /// The file's name, without its ending.
    pub name: String,
    pub shape: ChartShape,
    pub style: Style,
}

impl ChartSpec {
    pub fn read_all(
        file: &Item,
        sweep: &Sweep,
        unpinned: &Sweep,
        kind: Kind,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Self> {
        let asked = file.get("chart").map_or(&[][..], Item::list);
        let own = if file.get("study").is_some() {
            Some("study")
        } else {
            (kind == Kind::Roll).then_some("`roll`")
        };
        if let Some((first, own)) = asked.first().zip(own) {
            let help = "remove [[chart]]; [look] and `sandtable chart` can reword them";
            diagnostics.error(first.fault(format!("a {own} draws its own charts")).help(help));
            return Vec::new();
        }
        // A chart is checked against the file's own sweep, and left out if --set has pinned an axis
        // it needs.
        let sound = asked.iter().filter(|table| {
            diagnostics.take(Self::read(table, unpinned).map_err(|f| f.at(&table.place))).is_some()
        });
        let mut charts: Vec<Self> =
            sound.filter_map(|table| Self::read(table, sweep).ok()).collect();
        if charts.is_empty() {
            let plain = |shape: ChartShape| Self {
                name: shape.kind.word().into(),
                shape,
                style: Style::default(),
            };
            charts = ChartShape::fitting(sweep, &Filter::new()).into_iter().map(plain).collect();
        }
        tell_apart(charts.iter_mut().map(|chart| &mut chart.name));
        charts
    }

    fn read(table: &Item, sweep: &Sweep) -> Parsed<Self> {
        let mut fields = Settings::of_table(table)?;
        let (style, name) = (Style::take(&mut fields)?, take_name(&mut fields)?);
        let only = take_filter(&mut fields, sweep)?;
        let shape = ChartShape::read(&fields, sweep, only, &[])?;
        Ok(Self { name: name.unwrap_or_else(|| shape.kind.word().into()), shape, style })
    }
}

/// Numbers the second and later charts of one name.
pub fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut taken = std::collections::HashSet::new();
    for name in names {
        let (stem, mut number) = (name.clone(), 1);
        while !taken.insert(name.clone()) {
            number += 1;
            *name = format!("{stem}-{number}");
        }
    }
}

pub fn take_name(fields: &mut Settings) -> Parsed<Option<String>> {
    let name = fields.text("name")?.map(|name| slug(&name).chars().take(60).collect::<String>());
    fields.remove("name");
    Ok(name.filter(|name| !name.is_empty()))
}

/// Takes `only` out of `fields`. Each path may have a value, a list or a range.
pub fn take_filter(fields: &mut Settings, sweep: &Sweep) -> Parsed<Filter> {
    let mut filter = Filter::new();
    for (path, setting) in fields.take_under("only").iter() {
        let (axis, column) = axis_of(sweep, path).map_err(|fault| fault.at(&setting.key_place))?;
        let points = sweep.axes[axis].points.iter();
        let known: Vec<String> = points.map(|point| point.values[column].to_string()).collect();
        let wanted = among(setting.plain()?, &known)?;
        let mut kept: Vec<usize> =
            (0..known.len()).filter(|&at| wanted.contains(&&known[at])).collect();
        // Paths that move together share an axis.
        if let Some(earlier) = filter.iter().position(|own| own.0 == axis) {
            let (_, earlier) = filter.remove(earlier);
            kept.retain(|point| earlier.contains(point));
        }
        if kept.is_empty() {
            return Err(Fault::new("this filter leaves nothing to draw").at(setting.place()));
        }
        filter.push((axis, kept));
    }
    Ok(filter)
}

/// The `known` values that are named. A range with no step names all that lie within it.
fn among<'a>(named: &Item, known: &'a [String]) -> Parsed<Vec<&'a String>> {
    let mut found = Vec::new();
    for item in named.list() {
        if let Some([(low, _), (high, _)]) = item.ends()? {
            let is_within = |own: &&String| own.parse().is_ok_and(|n| (low..=high).contains(&n));
            found.extend(known.iter().filter(is_within));
            continue;
        }
        for value in super::ranges::values(item)? {
            found.push(&known[value.one_of("value", known)?]);
        }
    }
    Ok(found)
}

/// A swept path's axis, and its place among that axis's columns.
fn axis_of(sweep: &Sweep, path: &str) -> Parsed<(usize, usize)> {
    let found = sweep.axes.iter().enumerate().find_map(|(index, axis)| {
        Some((index, axis.columns.iter().position(|column| column.eq_ignore_ascii_case(path))?))
    });
    found.ok_or_else(|| {
        unknown("swept path", path, sweep.axes.iter().flat_map(|axis| &axis.columns))
    })
}

/// The axes that a filter holds at one point.
pub fn held(only: &Filter) -> impl Iterator<Item = (usize, usize)> {
    only.iter().filter(|(_, points)| points.len() == 1).map(|(axis, points)| (*axis, points[0]))
}

impl ChartShape {
    /// The keys that choose a kind of chart and its axes.
    pub const KEYS: [&str; 5] = ["kind", "x", "y", "series", "panels"];

    fn along(sweep: &Sweep, x: Option<usize>) -> ChartKind {
        let is_numeric = x.is_some_and(|x| sweep.axes[x].numbers().is_some());
        if is_numeric { ChartKind::Line } else { ChartKind::Bar }
    }

    pub fn fitting(sweep: &Sweep, only: &Filter) -> Vec<Self> {
        let varies = |&axis: &usize| {
            sweep.axes[axis].points.len() > 1 && held(only).all(|(own, _)| own != axis)
        };
        let mut axes: Vec<usize> = (0..sweep.axes.len()).filter(varies).collect();
        axes.sort_by_key(|&axis| {
            (sweep.axes[axis].numbers().is_none(), usize::MAX - sweep.axes[axis].points.len())
        });
        let (x, second) = (axes.first().copied(), axes.get(1).copied());
        let kinds: &[ChartKind] = match (x, second) {
            (None, _) => &[ChartKind::Outcomes],
            (_, None) => &[Self::along(sweep, x), ChartKind::Outcomes],
            _ => &[Self::along(sweep, x), ChartKind::Heatmap],
        };
        let shape = |&kind| Self { kind, value: Measure::RedScore, x, second, only: only.clone() };
        kinds.iter().map(shape).collect()
    }

    /// `taken` are keys that the caller has read, to suggest in place of a misspelt one.
    pub fn read(fields: &Settings, sweep: &Sweep, only: Filter, taken: &[&str]) -> Parsed<Self> {
        let asked = fields.word("kind")?;
        let is_map = asked == Some(ChartKind::Heatmap);
        let own: &[&str] = match asked {
            Some(ChartKind::Heatmap) => &["y", "value"],
            Some(ChartKind::Outcomes) => &[],
            _ => &["y", "value", "series"],
        };
        let usual = ["kind", "name", "x", "panels", "only"];
        fields.allow("key", &[&usual, own, &Style::OWN, &Style::SHARED, taken].concat())?;
        if let Some(only) = fields.item("only")? {
            return Err(only.expected("a table").help("write only = { range = 18 }"));
        }
        let axis =
            |item: &Item| Ok(axis_of(sweep, &item.text()?).map_err(|f| f.at(&item.place))?.0);
        let x = fields.item("x")?.map(axis).transpose()?;
        let second = fields.item(if is_map { "y" } else { "series" })?.map(axis).transpose()?;
        let panels = fields.item("panels")?.map_or(&[][..], Item::list).iter().map(axis);
        let mut used = panels.collect::<Parsed<Vec<usize>>>()?;
        used.extend(x.into_iter().chain(second).chain(held(&only).map(|(axis, _)| axis)));
        used.sort_unstable();
        if used.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Fault::new("this chart uses one axis twice")
                .help("give each part a different swept path"));
        }
        let mut spare = (0..sweep.axes.len()).filter(|axis| !used.contains(axis));
        let x = x.or_else(|| spare.next());
        let second = second.or_else(|| spare.next().filter(|_| is_map));
        let kind = asked.unwrap_or(Self::along(sweep, x));
        if x.is_none() && kind != ChartKind::Outcomes || second.is_none() && is_map {
            let needs = if is_map { "two swept paths" } else { "a swept path" };
            return Err(Fault::new(format!("a {kind} chart needs {needs}"))
                .help("add to [sweep], or choose kind = \"outcomes\""));
        }
        let value =
            fields.word(if !is_map && fields.get("y").is_some() { "y" } else { "value" })?;
        Ok(Self { kind, value: value.unwrap_or(Measure::RedScore), x, second, only })
    }
}
