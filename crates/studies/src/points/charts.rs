//! The charts of a `points` study.

use chart::{Axis, Chart, Panel, Plot, Point, ScaleKind, Series};
use engine::input::{Word, title_case};
use engine::stats::{Estimate, evenly};
use wargame::army::Arm;

use super::audit::PriceComparison;
use super::keys::Points;
use super::prices::{FairPrice, PricedItem};
use super::result::PointsResult;
use crate::pricing::{Kind, Pick};
use crate::study::report::{CellResults, MISSING, point, rows, scale, share};

const MOST_SERIES: usize = 8;
const MOST_ROWS: usize = 40;

fn exactly(value: f64) -> Point {
    Point { value, low: value, high: value }
}

fn alone<T>(data: T) -> Vec<Panel<T>> {
    vec![Panel { title: String::new(), data }]
}

/// A line for each type of one arm: what `vary` makes it cost at each number that it may have.
fn along(
    cell: &PointsResult,
    arm: Arm,
    label: &str,
    vary: &dyn Fn(&Kind, Pick, i32) -> Option<Pick>,
) -> Option<Plot> {
    let kinds: Vec<_> =
        cell.kinds().filter(|(_, kind, _)| kind.arm == arm).take(MOST_SERIES).collect();
    let cost = |index: usize, kind: &Kind, x: i32| {
        cell.points_values.cost(&vary(kind, Pick::usual(index, kind), x)?)
    };
    let xs: Vec<i32> = (-100..=200)
        .filter(|&x| kinds.iter().any(|&(index, kind, _)| cost(index, kind, x).is_some()))
        .collect();
    let series = kinds.iter().map(|&(index, kind, _)| Series {
        name: title_case(&kind.id),
        points: xs.iter().map(|&x| cost(index, kind, x).map_or(MISSING, exactly)).collect(),
    });
    (xs.len() > 1).then(|| Plot::Lines {
        x: Axis {
            positions: Some(xs.iter().map(|&x| f64::from(x)).collect()),
            ..rows(label, xs.iter().map(i32::to_string))
        },
        y: scale("Points for a unit", ScaleKind::Number),
        series_label: String::new(),
        panels: alone(series.collect()),
    })
}

fn prices(cell: &PointsResult) -> Plot {
    let mut units: Vec<_> = cell
        .fair_prices
        .iter()
        .enumerate()
        .filter(|(_, fair_price)| matches!(fair_price.item, PricedItem::Unit(_)))
        .collect();
    units.sort_by(|a, b| b.1.points.value.total_cmp(&a.1.points.value));
    units.truncate(MOST_ROWS);
    let rows = rows(
        "",
        units.iter().map(|(_, fair_price)| fair_price.item.label(&cell.points_values.catalogue)),
    );
    let (value, series_label) = (scale("Points for a unit", ScaleKind::Number), String::new());
    let series = |name: &str, of: &dyn Fn(usize) -> Point| Series {
        name: name.into(),
        points: units.iter().map(|unit| of(unit.0)).collect(),
    };
    let Some(audit) = &cell.audit else {
        return Plot::Bars {
            rows,
            value,
            series_label,
            panels: alone(vec![series("", &|at| point(cell.fair_prices[at].points))]),
        };
    };
    let both = vec![
        series("Yours", &|at| audit.comparisons[at].current.map_or(MISSING, exactly)),
        series("Fair", &|at| {
            point(
                cell.fair_prices[at]
                    .points
                    .over(cell.fair_prices[at].points.value / audit.comparisons[at].fair),
            )
        }),
    ];
    Plot::Dots { rows, value, series_label, wanted: vec![None; units.len()], panels: alone(both) }
}

/// How far each unit's present price is above the fair one; or how far the fair one has moved.
fn over_and_under(cell: &PointsResult) -> Option<Plot> {
    let all = cell.fair_prices.iter().zip(&cell.audit.as_ref()?.comparisons);
    let all = all.filter(|own| matches!(own.0.item, PricedItem::Unit(_)));
    let ratio = |(fair, own): (&FairPrice, &PriceComparison)| {
        let (now, scale) = (own.current.filter(|&own| own > 0.0)?, own.fair / fair.points.value);
        let Estimate { value, low, high } = fair.fitted;
        let [value, low, high] = match cell.checks {
            Some(_) => [value, high, low].map(|end| now / (scale * end.max(value / 10.0)) - 1.0),
            None => [value, low, high].map(|end| end / now - 1.0),
        };
        Some((fair.item.label(&cell.points_values.catalogue), point(Estimate { value, low, high })))
    };
    let mut all: Vec<(String, Point)> = all.filter_map(ratio).collect();
    all.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let (names, points): (Vec<_>, Vec<_>) =
        evenly(all.len(), MOST_ROWS).into_iter().map(|at| all[at].clone()).unzip();
    let label =
        if cell.checks.is_some() { "Your price, in % over the fair one" } else { "The move, in %" };
    (!names.is_empty()).then(|| Plot::Bars {
        rows: rows("", names),
        value: scale(label, ScaleKind::Change),
        series_label: String::new(),
        panels: alone(vec![Series { name: String::new(), points }]),
    })
}

impl CellResults<'_, Points, PointsResult> {
    pub fn charts_of(&self, number: usize) -> Vec<(String, Chart)> {
        let (cell, caption) = (&self.cells[number], self.plan.sweep.captions(number));
        let chart = |name: &str, what: &str, note: &str, plot| {
            self.chart(
                &self.named(name, number),
                &format!("{what} {caption}"),
                &[note],
                usize::MAX,
                plot,
            )
        };
        let mut charts = vec![chart(
            "prices",
            "The price of a usual unit of each type.",
            "Whiskers are 95% intervals.",
            prices(cell),
        )];
        let what = match cell.checks {
            Some(_) => "What your list over-prices and under-prices.",
            None => "How far the fair price of each type has moved.",
        };
        let note = "Whiskers are 95% intervals.";
        charts.extend(over_and_under(cell).map(|plot| chart("over-and-under", what, note, plot)));
        let Some(checks) = &cell.checks else { return charts };
        for &arm in Arm::ALL {
            let sized = |kind: &Kind, pick, stands| {
                kind.sizes.contains(&stands).then_some(Pick { stands: Some(stands), ..pick })
            };
            let what = format!("What {arm} costs at each size.");
            charts.extend(
                along(cell, arm, "Stands", &sized)
                    .map(|plot| chart(&format!("{arm}-by-size"), &what, "", plot)),
            );
            for (at, field) in cell.points_values.catalogue.set.pricing.qualities.iter().enumerate()
            {
                let graded = |kind: &Kind, mut pick: Pick, x: i32| {
                    pick.values[at] =
                        kind.choices[at].values.iter().position(|value| *value == x.to_string())?;
                    Some(pick)
                };
                let (name, what) = (
                    format!("{arm}-by-{field}"),
                    format!("What {arm} of the usual size costs, by its {}.", title_case(field)),
                );
                charts.extend(
                    along(cell, arm, &title_case(field), &graded)
                        .map(|plot| chart(&name, &what, "", plot)),
                );
            }
        }
        let scatter = Plot::Scatter {
            x: scale("Score that the points foretell", ScaleKind::Score),
            y: scale("Score in battle", ScaleKind::Score),
            diagonal: true,
            points: checks
                .validation
                .forecasts
                .iter()
                .map(|&(foretold, seen)| (foretold, share(seen)))
                .collect(),
        };
        charts.push(chart(
            "predicted",
            "Each dot is a pair of new lists, with unequal points.",
            "",
            scatter,
        ));
        let all = &checks.validation.match_ups;
        let names = || all.kinds.iter().map(|&kind| title_case(&cell.id(kind)));
        let heatmap = Plot::Heatmap {
            x: rows(
                "Blue has as much as it may of",
                (1..=all.kinds.len()).map(|number| number.to_string()),
            ),
            y: rows(
                "Red has as much as it may of",
                (1..).zip(names()).map(|(number, name)| format!("{name} ({number})")),
            ),
            value: scale("Red's score", ScaleKind::Score),
            panels: alone(
                all.left.iter().map(|row| row.iter().copied().map(exactly).collect()).collect(),
            ),
        };
        let note = "Each list's edge over all the others has been taken out, as the best price \
                    would take it.";
        charts.extend((all.kinds.len() > 2).then(|| {
            chart("match-ups", "The match-ups that no single price can even out.", note, heatmap)
        }));
        charts
    }
}
