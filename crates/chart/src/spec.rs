//! What a chart shows, in a reader's words and numbers. It says nothing of layout.
//!
//! Results folders store these as JSON, so a name here is never changed, and a new field needs a
//! default.

use serde::{Deserialize, Serialize};

use super::json_numbers::{self, Storable};

/// One figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    #[serde(default)]
    pub title: String,
    /// What is plotted, such as "Red's score, by Red's Resolve".
    #[serde(default)]
    pub subtitle: String,
    /// The rules, the trials, and whether assumed values were in play.
    #[serde(default)]
    pub footnote: String,
    pub plot: Plot,
}

/// The kind of chart, with its axes and its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Plot {
    /// Lines with interval bands. Each series has a point for each tick of `x`.
    Lines {
        x: Axis,
        y: Scale,
        #[serde(default)]
        series_label: String,
        panels: Vec<Panel<Vec<Series>>>,
    },
    /// Cells are indexed `[y][x]`.
    Heatmap { x: Axis, y: Axis, value: Scale, panels: Vec<Panel<Vec<Vec<Point>>>> },
    /// Level bars with intervals. Each series has a point for each tick of `rows`.
    Bars {
        rows: Axis,
        value: Scale,
        #[serde(default)]
        series_label: String,
        panels: Vec<Panel<Vec<Series>>>,
    },
    /// A stacked bar for each tick of `rows`: shares of `parts`, which sum to 1.
    Stacked {
        rows: Axis,
        parts: Vec<Part>,
        #[serde(with = "json_numbers")]
        shares: Vec<Vec<f64>>,
    },
    /// Effects either side of zero. Each panel has a swing for each tick of `rows`.
    Tornado {
        rows: Axis,
        value: Scale,
        #[serde(default)]
        note_label: String,
        panels: Vec<Panel<Vec<Swing>>>,
    },
    /// Curves, and where they meet the level `target`. Of `x`, only the label is used.
    Crossing {
        x: Axis,
        y: Scale,
        #[serde(default)]
        series_label: String,
        #[serde(with = "json_numbers")]
        target: f64,
        series: Vec<Curve>,
    },
    /// Dots with intervals. Each series has a point for each tick of `rows`, and the last series
    /// matters most. `wanted` is the range, if any, in which each row should fall.
    Dots {
        rows: Axis,
        value: Scale,
        #[serde(default)]
        series_label: String,
        #[serde(default, with = "json_numbers")]
        wanted: Vec<Option<(f64, f64)>>,
        panels: Vec<Panel<Vec<Series>>>,
    },
    /// How an answer falls over many draws.
    Histogram {
        x: Scale,
        #[serde(default)]
        count_label: String,
        #[serde(default)]
        mark_label: String,
        panels: Vec<Panel<Spread>>,
    },
    /// Each series has the chance of each tick of `x`. If the ticks are numbers, the chance of at
    /// least each is drawn too.
    Distribution {
        x: Axis,
        #[serde(default)]
        series_label: String,
        panels: Vec<Panel<Vec<Series>>>,
    },
    /// With `diagonal`, both axes share a scale and the line y = x is drawn.
    Scatter {
        x: Scale,
        y: Scale,
        #[serde(default)]
        diagonal: bool,
        #[serde(with = "json_numbers")]
        points: Vec<(f64, Point)>,
    },
}

/// One of a set of small multiples. A lone panel has an empty title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel<T> {
    #[serde(default)]
    pub title: String,
    pub data: T,
}

/// A swept axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    #[serde(default)]
    pub label: String,
    pub ticks: Vec<String>,
    /// Where each tick stands, in any order, if the axis is numeric. Otherwise they are evenly
    /// spaced.
    #[serde(default, with = "json_numbers")]
    pub positions: Option<Vec<f64>>,
}

/// The axis of the thing measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    #[serde(default)]
    pub label: String,
    pub kind: ScaleKind,
}

/// What a scale measures, which settles how its numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScaleKind {
    /// Red's score: 0 to 1, shown in percent. Even odds are marked; above is red, below is blue.
    Score,
    /// Any other share: 0 to 1, shown in percent.
    Share,
    /// A plain number, such as turns.
    Number,
    /// A difference in Red's score, as a fraction, shown in signed percentage points. Zero is
    /// marked.
    Change,
}

/// The points of one line, or of one bar in each group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// Empty for a lone series.
    #[serde(default)]
    pub name: String,
    pub points: Vec<Point>,
}

/// An estimate and its 95% interval. An exact value has no width.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    #[serde(with = "json_numbers")]
    pub value: f64,
    #[serde(with = "json_numbers")]
    pub low: f64,
    #[serde(with = "json_numbers")]
    pub high: f64,
}

impl Storable for Point {
    type Stored = Self;

    fn store(&self) -> Self {
        *self
    }

    fn load(stored: Self) -> Self {
        stored
    }
}

/// One row of a tornado. If no row has `down` or `up`, `own` is the effect of a named change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    /// The effect of switching a modifier off.
    #[serde(default)]
    pub own: Option<Effect>,
    /// The effect of making it one lower.
    #[serde(default)]
    pub down: Option<Effect>,
    /// The effect of making it one higher.
    #[serde(default)]
    pub up: Option<Effect>,
    /// A few characters for the column on the right.
    #[serde(default)]
    pub note: String,
}

/// The difference that one change made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub point: Point,
    /// It can't be told from no effect at all.
    #[serde(default)]
    pub is_noise: bool,
}

/// A line with its own places along x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// Empty for a lone curve.
    #[serde(default)]
    pub name: String,
    /// In rising order of x.
    #[serde(with = "json_numbers")]
    pub points: Vec<(f64, Point)>,
    /// Each x at which it meets the target, and how that is written.
    #[serde(default)]
    pub crossings: Vec<(Point, String)>,
}

/// The draws of a histogram.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    #[serde(with = "json_numbers")]
    pub values: Vec<f64>,
    /// A value to compare them with.
    #[serde(with = "json_numbers")]
    pub mark: f64,
}

/// One segment of a stacked bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    #[serde(default)]
    pub name: String,
    pub tone: Tone,
}

/// The colour of a part, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Red,
    Blue,
    Grey,
    Pale,
    /// The next colour of the series palette.
    Series,
}
