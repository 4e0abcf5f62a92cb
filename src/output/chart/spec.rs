//! What a chart shows, in a reader's words and numbers. It says nothing of layout.

/// One figure.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub title: String,
    /// What is plotted, such as "Red's score, by Red's Resolve".
    pub subtitle: String,
    /// The rules, the trials, and whether assumed values were in play.
    pub footnote: String,
    pub plot: Plot,
}

#[derive(Clone, Debug)]
pub(crate) enum Plot {
    /// Lines with interval bands. Each series has a point for each tick of `x`.
    Lines { x: Axis, y: Scale, series_label: String, panels: Vec<Panel<Vec<Series>>> },
    /// Cells are indexed `[y][x]`.
    Heatmap { x: Axis, y: Axis, value: Scale, panels: Vec<Panel<Vec<Vec<Point>>>> },
    /// Level bars with intervals. Each series has a point for each tick of `rows`.
    Bars { rows: Axis, value: Scale, series_label: String, panels: Vec<Panel<Vec<Series>>> },
    /// A stacked bar for each tick of `rows`: shares of `parts`, which sum to 1.
    Stacked { rows: Axis, parts: Vec<Part>, shares: Vec<Vec<f64>> },
}

/// One of a set of small multiples. A lone panel has an empty title.
#[derive(Clone, Debug)]
pub(crate) struct Panel<T> {
    pub title: String,
    pub data: T,
}

/// A swept axis.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub label: String,
    pub ticks: Vec<String>,
    /// Where each tick stands, in any order, if the axis is numeric. Otherwise they are evenly spaced.
    pub positions: Option<Vec<f64>>,
}

/// The axis of the thing measured.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    pub label: String,
    pub kind: ScaleKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScaleKind {
    /// Red's score: 0 to 1, shown in percent. Even odds are marked; above is red, below is blue.
    Score,
    /// Any other share: 0 to 1, shown in percent.
    Share,
    /// A plain number, such as turns.
    Number,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Empty for a lone series.
    pub name: String,
    pub points: Vec<Point>,
}

/// An estimate and its 95% interval. An exact value has no width.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// One segment of a stacked bar.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub name: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Red,
    Blue,
    Grey,
    Pale,
    /// The next colour of the series palette.
    Series,
}
