//! Charts are arranged to suit their data and their width.

use super::gallery::lifelike;
use super::samples::{PLAIN, Sample, chart};
use super::{COLUMN, find, lay_out, look, prose};
use crate::canvas::{Canvas, MarkShape};
use crate::look::Theme;
use crate::*;

fn count(canvas: &Canvas, text: &str) -> usize {
    canvas.labels.iter().filter(|label| label.text == text).count()
}

#[test]
fn a_line_chart_leaves_out_even_odds_only_if_they_would_flatten_it() {
    let lines = |values| lay_out(&Sample { values, ticks: 2, series: 1, ..PLAIN }.charts()[0]);
    for (values, side) in [(&[0.9, 0.96], "below"), (&[0.03, 0.1], "above")] {
        let canvas = lines(values);
        assert_eq!(count(&canvas, "50%"), 0);
        assert!(prose(&canvas).contains(&format!("Even odds lie {side} this scale.")));
    }
    for values in [&[0.6, 0.9], &[0.55, 0.6], &[0.1, 0.1]] {
        assert_eq!(count(&lines(values), "50%"), 1, "{values:?}");
    }
}

#[test]
fn a_tall_tornado_has_ticks_at_both_ends() {
    let sample = Sample { kind: ScaleKind::Change, series: 1, ..PLAIN };
    for (ticks, ends) in [(4, 1), (30, 2)] {
        assert_eq!(count(&lay_out(&Sample { ticks, ..sample }.studies()[0]), "0"), ends);
    }
}

#[test]
fn long_names_go_above_their_bars_in_a_column() {
    let name = "Morale: general within 6 inches of the unit";
    let canvas = layout::lay_out(&lifelike("tornado"), &look(COLUMN, Theme::Colour));
    assert_eq!(find(&canvas, name).unwrap().left, find(&canvas, "Uphill").unwrap().left);
    let canvas = lay_out(&lifelike("tornado"));
    assert!(find(&canvas, "Uphill").unwrap().left > find(&canvas, "Flank attack").unwrap().left);
}

#[test]
fn panels_for_two_axes_have_a_row_for_each_value_of_the_first() {
    let [mut chart, ..] = Sample { panels: 6, ..PLAIN }.charts();
    let Plot::Lines { panels, .. } = &mut chart.plot else { unreachable!() };
    for (n, panel) in panels.iter_mut().enumerate() {
        panel.title = format!("A {}; B {}", n / 2, n % 2);
    }
    let canvas = lay_out(&chart);
    let [first, second, third] =
        ["A 0; B 0", "A 0; B 1", "A 1; B 0"].map(|title| find(&canvas, title).unwrap());
    assert!(first.top == second.top && third.top > first.top && third.left == first.left);
}

#[test]
fn a_distribution_of_numbers_adds_the_chance_of_at_least_each() {
    // The heads from two coins, listed out of order.
    let points = [0.5, 0.25, 0.25].map(|value| Point { value, low: value, high: value }).into();
    let panels =
        vec![Panel { title: String::new(), data: vec![Series { name: String::new(), points }] }];
    let drawn = |positions| {
        let x = Axis {
            label: "Heads".into(),
            ticks: ["1", "2", "0"].map(String::from).into(),
            positions,
        };
        lay_out(&chart(
            "",
            Plot::Distribution { x, series_label: String::new(), panels: panels.clone() },
        ))
    };
    let curves = |canvas: &Canvas| -> Vec<Vec<_>> {
        let curves = canvas.marks.iter().filter_map(|mark| match &mark.shape {
            MarkShape::Line(points, theme::LINE) => Some(points.clone()),
            _ => None,
        });
        curves.collect()
    };
    assert_eq!(curves(&drawn(Some(vec![1.0, 2.0, 0.0]))), [[(0.0, 1.0), (1.0, 0.75), (2.0, 0.25)]]);
    assert!(curves(&drawn(None)).is_empty());
}

#[test]
fn whatever_is_given_up_gets_a_warning() {
    let warnings = |sample: Sample, kind: usize| {
        draw(&sample.charts()[kind], &look(COLUMN, Theme::Colour)).unwrap().warnings().join("\n")
    };
    assert_eq!(warnings(Sample { words: "Jäger, Ε\u{301}λλην, Казак", ..PLAIN }, 0), "");
    let endless = "word ".repeat(90);
    for (sample, kind, expected) in [
        (Sample { words: "\u{378}", ..PLAIN }, 0, "has `\u{378}` (U+0378)"),
        (Sample { words: &endless, ..PLAIN }, 2, "word 0`"),
        (Sample { ticks: 40, ..PLAIN }, 0, "no room to name `Resolve 1`"),
        (Sample { series: 21, ..PLAIN }, 0, "too many series"),
        (Sample { ticks: 60, ..PLAIN }, 2, "more than a page"),
    ] {
        assert!(warnings(sample, kind).contains(expected), "{}", warnings(sample, kind));
    }
}

#[test]
fn the_gallery_loses_no_words_in_a_column() {
    for (name, chart) in super::gallery::gallery() {
        let omissions = layout::lay_out(&chart, &look(COLUMN, Theme::Print)).omissions;
        assert!(
            omissions.shortened.is_empty() && omissions.unnamed.is_empty() && !omissions.alike,
            "{name}"
        );
    }
}

#[test]
fn sixteen_panels_fit_one_column_of_one_page() {
    for name in ["lines-sixteen", "heatmap-sixteen"] {
        let canvas = layout::lay_out(&lifelike(name), &look(COLUMN, Theme::Colour));
        assert!(canvas.size_mm().1 < 230.0, "{name} {:?}", canvas.size_mm());
    }
}
