//! Nothing leaves the page or its plot, and no label touches another, however awkward the chart.

use super::gallery::gallery;
use super::samples::{KINDS, PLAIN, Sample};
use super::{look, looks};
use crate::canvas::MarkShape;
use crate::look::Theme;
use crate::*;

const LONG: &str = "His Majesty's Ninety-Third (Sutherland Highlanders) Regiment of Foot, Légion \
                    Étrangère & the Königlich Preußisches Garde-Grenadier-Regiment, in open order";

fn assert_fits(chart: &Chart, case: &dyn std::fmt::Debug) {
    // Each theme is met at each width in the gallery. Here one apiece saves time.
    let [page, .., column] = looks();
    for look in [page, column] {
        assert_fits_in(&look, chart, case);
    }
}

pub(super) fn assert_fits_in(look: &ChartLook, chart: &Chart, case: &dyn std::fmt::Debug) {
    const SLACK: f64 = 0.15;
    let (mut canvas, case) = (layout::lay_out(chart, look), (case, look));
    let page = plot_area::PageRect {
        left: 0.0,
        top: 0.0,
        width: canvas.page.width,
        height: canvas.height,
    };
    let points_per_unit = look.width_mm / 25.4 * 72.0 / page.width;
    for mark in &canvas.marks {
        let bounds = mark.area.map_or(page, |area| area.rect);
        for (x, y) in corners(&mark.shape) {
            let (x, y) = mark.area.map_or((x, y), |area| (area.x(x), area.y(y)));
            let inside = (bounds.left - 1.0..bounds.right() + 1.0).contains(&x)
                && (bounds.top - 1.0..bounds.bottom() + 1.0).contains(&y);
            assert!(inside, "a mark at {x}, {y} leaves {bounds:?} in {case:?}");
        }
    }
    canvas.labels.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top));
    for (index, label) in canvas.labels.iter().enumerate() {
        let a = label.rect;
        assert!(page.holds(a), "{label:?} leaves the page in {case:?}");
        assert!(label.style.size * points_per_unit > 6.49, "{label:?} is too small in {case:?}");
        let later = canvas.labels[index + 1..].iter();
        for other in later.take_while(|other| other.rect.top < a.bottom() - SLACK) {
            let apart =
                other.rect.left >= a.right() - SLACK || a.left >= other.rect.right() - SLACK;
            assert!(apart, "{label:?} overlaps {other:?} in {case:?}");
        }
    }
}

fn corners(shape: &MarkShape) -> Vec<(f64, f64)> {
    match shape {
        MarkShape::Line(points, _)
        | MarkShape::Dashed(points, ..)
        | MarkShape::Band(points)
        | MarkShape::Solid(points) => points.clone(),
        MarkShape::Box(from, to) => vec![*from, *to],
        MarkShape::Disc { at, .. } => vec![*at],
    }
}

fn assert_all_fit(sample: Sample) {
    for (kind, chart) in sample.every_kind().enumerate() {
        assert_fits(&chart, &(kind, sample));
    }
}

#[test]
fn any_number_of_ticks_series_and_panels_fits() {
    for (ticks, series) in [(0, 0), (0, 2), (3, 0), (1, 1), (2, 20), (12, 5), (40, 1)] {
        for panels in [0, 1, 2, 3, 7, 16] {
            for numeric in [false, true] {
                assert_all_fit(Sample { ticks, series, panels, numeric, ..PLAIN });
            }
        }
    }
}

#[test]
fn lifelike_charts_fit_in_both_themes_at_every_width() {
    for (name, chart) in gallery() {
        for width in [60.0, 85.0, 120.0, 190.5, 420.0] {
            for theme in [Theme::Colour, Theme::Print] {
                assert_fits_in(&look(width, theme), &chart, &name);
            }
        }
    }
}

#[test]
fn a_hundred_by_a_hundred_fits() {
    for numeric in [false, true] {
        let sample = Sample { ticks: 100, series: 100, numeric, ..PLAIN };
        assert_fits(&sample.charts()[1], &sample);
    }
}

#[test]
fn any_words_fit() {
    for words in ["", LONG, &"W".repeat(200), "<&\">\u{0}\n\t\u{ffff}", "騎兵 e\u{301}"] {
        for (ticks, series, panels) in [(1, 1, 1), (2, 3, 2), (9, 20, 1), (5, 2, 12)] {
            assert_all_fit(Sample { words, ticks, series, panels, ..PLAIN });
        }
    }
}

#[test]
fn any_values_fit_and_are_painted() {
    let awkward: [&[f64]; 10] = [
        &[0.0],
        &[0.5],
        &[1.0],
        &[0.7, 0.9],
        &[f64::NAN],
        &[0.3, f64::NAN, 0.6, f64::INFINITY, f64::MAX],
        &[-0.4, 0.2, -0.001],
        &[1e-300, 2e-300],
        &[1e-7, -3e-8],
        &[-1e40, 123_456_789.0, 3e60],
    ];
    for values in awkward {
        for kind in KINDS {
            for (words, panels, series) in [("", 1, 2), (LONG, 3, 2), ("43%", 2, 3)] {
                let sample = Sample { words, values, kind, panels, series, ..PLAIN };
                assert_all_fit(sample);
                for chart in sample.every_kind().filter(|_| panels == 1) {
                    let svg = chart_svg::write(&layout::lay_out(&chart, &looks()[3]));
                    let elements = svg.split_once("</style>").unwrap().1.split_inclusive('>');
                    for tag in elements.filter_map(|element| element.split('<').nth(1)) {
                        assert!(
                            !tag.contains("NaN") && !tag.contains("inf"),
                            "{tag} in {sample:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn odd_positions_and_ragged_data_fit() {
    let odd: [&[f64]; 6] = [
        &[],
        &[2.0, 2.0, 2.0],
        &[1.0, f64::NAN, 3.0],
        &[1e9, 1.0, 2.0],
        &[0.0, 5e-324, 1e-323],
        &[-1e99, 0.0, 1e99],
    ];
    for positions in odd {
        for mut chart in (Sample { ticks: 2, ..PLAIN }).every_kind() {
            let (Plot::Lines { x: axis, .. }
            | Plot::Heatmap { x: axis, .. }
            | Plot::Distribution { x: axis, .. }
            | Plot::Bars { rows: axis, .. }
            | Plot::Tornado { rows: axis, .. }
            | Plot::Dots { rows: axis, .. }
            | Plot::Stacked { rows: axis, .. }) = &mut chart.plot
            else {
                continue;
            };
            axis.ticks.push("no data".into());
            axis.positions = Some(positions.to_vec());
            assert_fits(&chart, &positions);
            assert!(draw(&chart, &ChartLook::default()).is_ok());
        }
    }
}

#[test]
fn long_names_fit_the_narrowest_page() {
    for words in ["Resolve", LONG] {
        for (ticks, series, panels) in [(3, 3, 1), (12, 20, 2)] {
            let sample = Sample { words, ticks, series, panels, ..PLAIN };
            for (kind, chart) in sample.every_kind().enumerate() {
                assert_fits_in(&look(60.0, Theme::Colour), &chart, &(kind, sample));
            }
        }
    }
}
