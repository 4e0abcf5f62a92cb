//! Charts say what the data says.

use super::samples::{PLAIN, Sample};
use crate::output::chart::sheet::{Shape, Sheet};
use crate::output::chart::window::Rect;
use crate::output::chart::*;

fn sheets(sample: Sample) -> [Sheet; 4] {
    sample.charts().map(|chart| figure::lay_out(&chart).0)
}

fn find(sheet: &Sheet, text: &str) -> Option<Rect> {
    sheet.labels.iter().find(|label| label.text == text).map(|label| label.rect)
}

/// The points of each heavy line that is drawn in data coordinates.
fn heavy_lines(sheet: &Sheet) -> Vec<&[(f64, f64)]> {
    let plotted = sheet.marks.iter().filter(|mark| mark.window.is_some());
    let lines = plotted.filter_map(|mark| match &mark.shape {
        Shape::Line(points, theme::LINE) => Some(points.as_slice()),
        _ => None,
    });
    lines.collect()
}

#[test]
fn scores_alone_mark_even_odds() {
    for (kind, marked) in [(ScaleKind::Score, true), (ScaleKind::Share, false)] {
        for values in [&[0.8, 0.9][..], &[0.1], &[0.5]] {
            for sheet in &sheets(Sample { kind, values, ..PLAIN })[..3] {
                assert_eq!(find(sheet, "even odds").is_some(), marked, "{kind:?} {values:?}");
            }
        }
    }
}

#[test]
fn data_labels_never_round_to_certainty() {
    for sheet in &sheets(Sample { values: &[0.999], ..PLAIN })[1..] {
        assert!(find(sheet, ">99%").is_some());
    }
}

#[test]
fn a_line_follows_the_positions_and_breaks_at_a_missing_value() {
    let values = &[0.1, 0.2, f64::NAN, 0.4, 0.5];
    let [mut chart, ..] = Sample { ticks: 5, series: 1, values, ..PLAIN }.charts();
    let Plot::Lines { x, .. } = &mut chart.plot else { unreachable!() };
    x.positions = Some(vec![9.0, 1.0, 5.0, 2.0, 7.0]);
    let (sheet, _) = figure::lay_out(&chart);
    assert_eq!(heavy_lines(&sheet), [[(1.0, 0.2), (2.0, 0.4)], [(7.0, 0.5), (9.0, 0.1)]]);
}

#[test]
fn a_heatmap_starts_at_the_bottom_and_fences_off_blues_cells() {
    let [_, sheet, ..] = sheets(Sample { ticks: 2, values: &[0.2, 0.6, 0.7, 0.9], ..PLAIN });
    let (first, above) = (find(&sheet, "20%").unwrap(), find(&sheet, "70%").unwrap());
    assert!(above.top < first.top && above.left == first.left);
    assert_eq!(heavy_lines(&sheet), [[(1.0, 0.0), (1.0, 1.0)], [(0.0, 1.0), (1.0, 1.0)]]);
    assert!(find(&sheet, "Every 95% interval is within ±1.8 points").is_some());
}

#[test]
fn numbered_series_take_the_ordered_ramp_by_size() {
    let data = ["16", "8", "10"].map(|name| Series { name: name.into(), points: vec![] }).to_vec();
    let panels = [Panel { title: String::new(), data }];
    let [light, _, middle, _, dark] = theme::ORDERED;
    let colours = colour::SeriesColours::new(&panels, ScaleKind::Score).named();
    assert_eq!(colours, [("16", dark), ("8", light), ("10", middle)]);
}
