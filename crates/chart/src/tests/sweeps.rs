//! The gallery's charts of sweeps and of single throws.

use super::gallery::{about, score};
use crate::*;

const TROOPS: [&str; 10] = [
    "Sepoys",
    "Highlanders",
    "Légion étrangère",
    "Jäger",
    "Lancers",
    "Sowars",
    "Gurkhas",
    "Hussars",
    "Akalis",
    "Irregulars",
];

pub(super) fn plots() -> Vec<(&'static str, Plot)> {
    let formations = || words("Red's formation", &["Line", "Column", "Square"]);
    let resolve = |count| numbers("Red's Resolve", 14, count);
    let many = || troops(20, "");
    let long = || troops(8, " of the Bengal Presidency, in open order behind works");
    let stands = || numbers("Red's stands", 8, 11);
    vec![
        ("lines", lines(stands(), formations(), 1, rising)),
        ("lines-lone", lines(stands(), words("", &[""]), 1, rising)),
        ("lines-numbered", lines(numbers("Range, in inches", 0, 41), resolve(8), 1, rising)),
        ("lines-twenty", lines(stands(), many(), 1, rising)),
        ("lines-long", lines(formations(), long(), 1, rising)),
        (
            "lines-foreign",
            lines(stands(), words("Troops", &["騎兵", "سوار", "Казаки ≥ 3"]), 1, rising),
        ),
        ("lines-flat", lines(stands(), formations(), 1, |_, _, _| 0.5)),
        ("lines-high", lines(stands(), formations(), 1, |x, n, _| 0.88 + 0.07 * x + 0.03 * n)),
        ("lines-panels", lines(stands(), formations(), 4, rising)),
        ("lines-sixteen", lines(stands(), formations(), 16, rising)),
        ("heatmap", heatmap(stands(), resolve(7), 1)),
        ("heatmap-dense", heatmap(numbers("Range, in inches", 0, 41), resolve(30), 1)),
        ("heatmap-matrix", heatmap(troops(10, ""), troops(10, ""), 1)),
        ("heatmap-panels", heatmap(numbers("Red's stands", 8, 6), formations(), 4)),
        ("heatmap-sixteen", heatmap(stands(), resolve(7), 16)),
        ("bars-grouped", bars(troops(4, ""), formations(), 1)),
        ("bars-twenty", bars(words("Ground", &["Open"]), many(), 1)),
        ("bars-panels", bars(formations(), words("", &[""]), 6)),
        ("outcomes", outcomes(troops(6, ""))),
        ("outcomes-long", outcomes(long())),
        ("distribution", distribution(numbers("Hits", 0, 11), words("", &[""]), 1)),
        ("distribution-series", distribution(numbers("Hits", 0, 11), formations(), 1)),
        ("distribution-panels", distribution(numbers("Hits", 0, 7), resolve(4), 4)),
        (
            "distribution-words",
            distribution(
                words("Result", &["Rout", "Retire", "Halt", "Stand", "Charge"]),
                resolve(4),
                2,
            ),
        ),
    ]
}

fn words(label: &str, ticks: &[&str]) -> Axis {
    Axis {
        label: label.into(),
        ticks: ticks.iter().map(|&tick| tick.into()).collect(),
        positions: None,
    }
}

fn troops(count: usize, more: &str) -> Axis {
    let name = |n: usize| format!("{}{}{more}", ["", "Raw "][n / 10], TROOPS[n % 10]);
    Axis { label: "Troops".into(), ticks: (0..count).map(name).collect(), positions: None }
}

fn numbers(label: &str, first: u32, count: u32) -> Axis {
    let all = first..first + count;
    Axis {
        label: label.into(),
        ticks: all.clone().map(|n| n.to_string()).collect(),
        positions: Some(all.map(f64::from).collect()),
    }
}

/// A score, by how far it is along x, through the series and through the panels, each from 0 to 1.
type Surface = fn(f64, f64, f64) -> f64;

fn rising(x: f64, series: f64, panel: f64) -> f64 {
    1.0 / (1.0 + libm::exp(3.0 - 3.5 * x - 2.5 * series + panel))
}

fn grids(
    x: &Axis,
    by: &Axis,
    count: usize,
    point: impl Fn(f64, f64, f64) -> Point,
) -> Vec<Panel<Vec<Vec<Point>>>> {
    let shares = |count: usize| (0..count).map(move |n| n as f64 / (count.max(2) - 1) as f64);
    let panel = |(n, panel): (usize, f64)| {
        let row = |series| shares(x.ticks.len()).map(|x| point(x, series, panel)).collect();
        let title = match count {
            1 => String::new(),
            16 => format!("Range: {}; Cover: {}", 6 + n / 4 * 6, TERRAIN[n % 4]),
            _ => format!("Range: {}", 6 + n * 6),
        };
        Panel { title, data: shares(by.ticks.len()).map(row).collect() }
    };
    shares(count).enumerate().map(panel).collect()
}

const TERRAIN: [&str; 4] = ["none", "scrub", "wall", "works"];

fn named(grids: Vec<Panel<Vec<Vec<Point>>>>, by: &Axis) -> Vec<Panel<Vec<Series>>> {
    let series = |(name, points): (&String, _)| Series { name: name.clone(), points };
    let panel = |Panel { title, data }| Panel {
        title,
        data: by.ticks.iter().zip(data).map(series).collect(),
    };
    grids.into_iter().map(panel).collect()
}

fn scores(x: &Axis, by: &Axis, count: usize, surface: Surface) -> Vec<Panel<Vec<Vec<Point>>>> {
    grids(x, by, count, |x, series, panel| about(surface(x, series, panel), 0.012))
}

fn lines(x: Axis, by: Axis, count: usize, surface: Surface) -> Plot {
    let panels = named(scores(&x, &by, count, surface), &by);
    Plot::Lines { x, y: score(), series_label: by.label, panels }
}

fn bars(rows: Axis, by: Axis, count: usize) -> Plot {
    let panels = named(scores(&rows, &by, count, rising), &by);
    Plot::Bars { rows, value: score(), series_label: by.label, panels }
}

fn heatmap(x: Axis, y: Axis, count: usize) -> Plot {
    Plot::Heatmap { panels: scores(&x, &y, count, rising), x, y, value: score() }
}

fn outcomes(rows: Axis) -> Plot {
    let parts = [
        ("Red wins", Tone::Red),
        ("Draw", Tone::Grey),
        ("Undecided", Tone::Pale),
        ("Blue wins", Tone::Blue),
    ];
    let row = |n: usize| {
        let (red, draw) = (0.7 - 0.09 * n as f64, 0.02 * n as f64);
        vec![red, draw, 0.12, 0.88 - red - draw]
    };
    Plot::Stacked {
        shares: (0..rows.ticks.len()).map(row).collect(),
        rows,
        parts: parts.map(|(name, tone)| Part { name: name.into(), tone }).into(),
    }
}

/// The hits from a pool of dice.
fn distribution(x: Axis, by: Axis, count: usize) -> Plot {
    let dice = (x.ticks.len() - 1) as f64;
    let chance = |along: f64, series: f64, panel: f64| {
        let (hits, p) = ((along * dice).round(), 0.33 + 0.3 * series - 0.1 * panel);
        let ways =
            libm::tgamma(dice + 1.0) / libm::tgamma(hits + 1.0) / libm::tgamma(dice - hits + 1.0);
        about(ways * libm::pow(p, hits) * libm::pow(1.0 - p, dice - hits), 0.0)
    };
    let panels = named(grids(&x, &by, count, chance), &by);
    Plot::Distribution { x, series_label: by.label, panels }
}
