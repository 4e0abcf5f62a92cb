//! Lifelike charts, to test with and to look at.

use super::{looks, sweeps};
use crate::*;

const NAMES: [&str; 8] = [
    "Confrontation: horse against line",
    "Flank attack",
    "Shooting: target in cover",
    "Morale: general within 6 inches of the unit",
    "Uphill",
    "Disordered",
    "Shooting: first volley",
    "Rear support",
];

/// Set `SANDTABLE_GALLERY` to a folder to keep the pictures, in every look and format.
#[test]
fn each_is_painted_the_same_every_time() {
    let folder = std::env::var_os("SANDTABLE_GALLERY").map(std::path::PathBuf::from);
    for (name, chart) in gallery() {
        let [first, second] = [(); 2].map(|()| draw(&chart, &ChartLook::default()).unwrap());
        assert!(first.svg() == second.svg(), "{name}");
        assert!(name != "lines" || first.pdf().unwrap() == second.pdf().unwrap());
        for (folder, look) in folder.iter().flat_map(|folder| looks().map(|look| (folder, look))) {
            let drawing = draw(&chart, &look).unwrap();
            let stem = format!("{name}-{:.0}-{:?}", look.width_mm, look.theme).to_lowercase();
            let keep = |format: &str, bytes: &[u8]| {
                std::fs::write(folder.join(format!("{stem}.{format}")), bytes).unwrap();
            };
            keep("svg", drawing.svg().as_bytes());
            keep("png", &drawing.png().unwrap());
            keep("pdf", &drawing.pdf().unwrap());
        }
    }
}

pub(super) fn lifelike(name: &str) -> Chart {
    gallery().into_iter().find(|entry| entry.0 == name).unwrap().1
}

pub(super) fn gallery() -> Vec<(&'static str, Chart)> {
    let plots = [
        ("tornado", tornado(8, 1, "Applied in", swing)),
        ("tornado-panels", tornado(6, 4, "Applied in", swing)),
        ("tornado-flat", tornado(1, 1, "Applied in", |_, _| flat_swing())),
        ("changes", tornado(8, 1, "Worth", change)),
        ("changes-panels", tornado(8, 2, "Worth", change)),
        ("crossing", crossing(1, 0.5, 0.0)),
        ("crossing-apart", crossing(3, 0.5, 4.0)),
        ("crossing-crowded", crossing(8, 0.65, 0.7)),
        ("dots", dots(&["Before", "After"], 1)),
        ("dots-panels", dots(&["Rulebook", "Before", "After"], 2)),
        ("histogram", histogram(score(), 1, 2000, 0.58, 0.07)),
        ("histogram-panels", histogram(points(), 6, 200, -0.02, 0.03)),
        ("histogram-sparse", histogram(score(), 2, 16, 0.7, 0.04)),
        ("histogram-flat", histogram(score(), 2, 16, 0.5, 0.0)),
        ("scatter", scatter(1000, true)),
        ("scatter-sparse", scatter(20, false)),
        ("bars", bars(score(), 0.56)),
        ("bars-change", bars(points(), 0.1)),
    ];
    let chart = |plot| Chart {
        title: "What decides the fight".into(),
        subtitle: "Line infantry against heavy cavalry".into(),
        footnote: "Made-up figures, with 95% intervals.".into(),
        plot,
    };
    plots.into_iter().chain(sweeps::plots()).map(|(name, plot)| (name, chart(plot))).collect()
}

pub(super) fn score() -> Scale {
    Scale { label: "Red's score".into(), kind: ScaleKind::Score }
}

fn points() -> Scale {
    Scale { label: "Change in Red's score, in points".into(), kind: ScaleKind::Change }
}

pub(super) fn about(value: f64, reach: f64) -> Point {
    Point { value, low: value - reach, high: value + reach }
}

/// A repeatable stand-in for a draw from a bell curve.
fn wobble(n: usize) -> f64 {
    let turn = |root: f64| ((n + 1) as f64 * root.sqrt()).fract() - 0.5;
    2.0 * (turn(2.0) + turn(3.0) + turn(7.0))
}

fn rows(count: usize) -> Axis {
    let ticks = NAMES.iter().take(count).map(|&name| name.into()).collect();
    Axis { label: "Modifier".into(), ticks, positions: None }
}

fn panels<T>(count: usize, data: impl Fn(usize) -> T) -> Vec<Panel<T>> {
    let title = |n: usize| if count == 1 { String::new() } else { format!("Resolve {}", n + 4) };
    (0..count).map(|n| Panel { title: title(n), data: data(n) }).collect()
}

fn effect(value: f64) -> Option<Effect> {
    Some(Effect { point: about(value, 0.008), is_noise: value.abs() < 0.008 })
}

fn swing(row: usize, panel: usize) -> Swing {
    let size =
        [0.12, -0.09, 0.06, 0.04, -0.03, 0.02, 0.006, 0.002][row] / (1.0 + panel as f64 / 3.0);
    Swing {
        own: effect(-size * (1 + row % 2) as f64),
        down: effect(if row == 3 { size / 2.0 } else { -size }),
        up: effect(size * 0.8).filter(|_| row != 5),
        note: format!("{}%", 93 - 11 * row - panel),
    }
}

fn flat_swing() -> Swing {
    let nothing = Some(Effect { point: about(0.0, 0.0), is_noise: true });
    Swing { own: nothing, down: nothing, up: nothing, note: String::new() }
}

fn change(row: usize, panel: usize) -> Swing {
    let note = format!("+{:.1}", 2.0 - row as f64 / 4.0);
    Swing { own: swing(row, panel).down, down: None, up: None, note }
}

fn tornado(count: usize, many: usize, note: &str, swing: fn(usize, usize) -> Swing) -> Plot {
    let panels = panels(many, |panel| (0..count).map(|row| swing(row, panel)).collect());
    Plot::Tornado { rows: rows(count), value: points(), note_label: note.into(), panels }
}

fn crossing(count: usize, target: f64, gap: f64) -> Plot {
    let curve = |n: usize| {
        let at = 13.4 + n as f64 * gap;
        let score = |x: f64| 1.0 / (1.0 + (1.0 / target - 1.0) * libm::exp((at - x) / 3.5));
        let xs = [4.0, 8.0, 11.0, 13.0, 14.0, 16.0, 20.0, 24.0, 30.0].into_iter();
        Curve {
            name: if count == 1 { String::new() } else { format!("Resolve {}", n + 4) },
            points: xs
                .take(if n == 0 { 7 } else { 9 })
                .map(|x| (x, about(score(x), 0.02)))
                .collect(),
            crossings: vec![(about(at, 0.5), format!("{at:.1}"))],
        }
    };
    let x = Axis { label: "Red's figures".into(), ticks: Vec::new(), positions: None };
    let series = (0..count).map(curve).collect();
    Plot::Crossing { x, y: score(), series_label: "Blue".into(), target, series }
}

fn dots(names: &[&str], many: usize) -> Plot {
    let aim = |row: usize| 0.3 + 0.08 * row as f64;
    let series = |n: usize| {
        let miss = 0.02 + 0.07 * (names.len() - 1 - n) as f64;
        let value = |row| if (row, n) == (4, 0) { f64::NAN } else { aim(row) + miss * wobble(row) };
        Series {
            name: names[n].into(),
            points: (0..7).map(|row| about(value(row), 0.02)).collect(),
        }
    };
    Plot::Dots {
        rows: rows(7),
        value: score(),
        series_label: String::new(),
        wanted: (0..7).map(|row| (row != 2).then(|| (aim(row) - 0.06, aim(row) + 0.06))).collect(),
        panels: panels(many, |_| (0..names.len()).map(series).collect()),
    }
}

fn histogram(x: Scale, many: usize, draws: usize, middle: f64, width: f64) -> Plot {
    let panels = panels(many, |panel| {
        let mark = middle + 0.02 * panel as f64;
        Spread { values: (0..draws).map(|n| mark + width * wobble(n)).collect(), mark }
    });
    let (count_label, mark_label) = ("Share of draws".into(), "As the rulebook stands".into());
    Plot::Histogram { x, count_label, mark_label, panels }
}

fn scatter(count: usize, diagonal: bool) -> Plot {
    let point = |n| {
        let x = 0.5 + 0.14 * wobble(n);
        (x, about(x + 0.03 * wobble(n * n), 0.02))
    };
    let x = Scale { label: "Predicted score".into(), ..score() };
    Plot::Scatter { x, y: score(), diagonal, points: (0..count).map(point).collect() }
}

fn bars(value: Scale, first: f64) -> Plot {
    let points: Vec<_> = (0..6).map(|row| about(first - 0.035 * f64::from(row), 0.01)).collect();
    let panels = panels(1, |_| vec![Series { name: String::new(), points: points.clone() }]);
    Plot::Bars { rows: rows(6), value, series_label: String::new(), panels }
}
