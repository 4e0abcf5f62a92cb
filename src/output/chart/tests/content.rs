//! Charts say what the data says.

use super::samples::{PLAIN, Sample};
use super::{find, gallery, lay_out, prose};
use crate::output::chart::sheet::{Shape, Sheet};
use crate::output::chart::window::Rect;
use crate::output::chart::*;

fn sheets(sample: Sample) -> [Sheet; 4] {
    sample.charts().map(|chart| lay_out(&chart))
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
                let named = prose(sheet).contains("Even odds") || prose(sheet).contains("favoured");
                assert_eq!(named, marked, "{kind:?} {values:?}");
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
    let sheet = lay_out(&chart);
    assert_eq!(heavy_lines(&sheet), [[(1.0, 0.2), (2.0, 0.4)], [(7.0, 0.5), (9.0, 0.1)]]);
}

#[test]
fn a_heatmap_starts_at_the_bottom_and_fences_off_blues_cells() {
    let [_, sheet, ..] =
        sheets(Sample { ticks: 2, numeric: true, values: &[0.2, 0.6, 0.7, 0.9], ..PLAIN });
    let (first, above) = (find(&sheet, "20%").unwrap(), find(&sheet, "70%").unwrap());
    assert!(above.top < first.top && above.left == first.left);
    assert_eq!(heavy_lines(&sheet), [[(1.0, 0.0), (1.0, 1.0)], [(0.0, 1.0), (1.0, 1.0)]]);
    assert!(prose(&sheet).contains("Every 95% interval is within ±1.8 points."));
    assert!(find(&sheet, "Even odds").is_some());
}

#[test]
fn numbered_series_take_the_ordered_ramp_by_size() {
    let data = ["16", "8", "10"].map(|name| Series { name: name.into(), points: vec![] }).to_vec();
    let panels = [Panel { title: String::new(), data }];
    let [light, _, middle, _, dark] = theme::ORDERED;
    let all = liveries::Liveries::new(&mut Sheet::new(&Look::default()), &panels, ScaleKind::Score);
    assert_eq!(["16", "8", "10"].map(|name| all.pen(name).colour), [dark, light, middle]);
}

#[test]
fn a_heatmap_of_categories_reads_downwards_and_has_no_contour_between_them() {
    let sample = Sample { ticks: 2, values: &[0.2, 0.6, 0.7, 0.9], ..PLAIN };
    let [_, sheet, ..] = sheets(sample);
    assert!(find(&sheet, "20%").unwrap().top < find(&sheet, "70%").unwrap().top);
    assert!(heavy_lines(&sheet).is_empty());
    // The one blue cell is at the top left, or at the bottom left once y is numbered.
    for (numbered_across, edge) in
        [(false, [(0.0, 1.0), (1.0, 1.0)]), (true, [(1.0, 1.0), (1.0, 2.0)])]
    {
        let [_, mut chart, ..] = sample.charts();
        let Plot::Heatmap { x, y, .. } = &mut chart.plot else { unreachable!() };
        (if numbered_across { x } else { y }).positions = Some(vec![1.0, 2.0]);
        assert_eq!(heavy_lines(&lay_out(&chart)), [edge]);
    }
}

#[test]
fn no_bar_label_lies_across_even_odds() {
    for percent in 35..50 {
        let values = &[f64::from(percent) / 100.0];
        let [_, _, sheet, _] = sheets(Sample { ticks: 1, series: 1, values, ..PLAIN });
        let (line, label) = (find(&sheet, "Even odds"), find(&sheet, &format!("{percent}%")));
        let (x, label) = (middle(line.unwrap()), label.unwrap());
        assert!(label.right() + 1.0 < x || x < label.left - 1.0, "{percent}");
    }
}

fn middle(rect: Rect) -> f64 {
    rect.left + rect.width / 2.0
}

fn study(sample: Sample, kind: usize) -> Sheet {
    lay_out(&sample.studies()[kind])
}

fn lifelike(name: &str) -> Sheet {
    lay_out(&gallery::lifelike(name))
}

const CHANGE: Sample = Sample { kind: ScaleKind::Change, ticks: 1, series: 3, ..PLAIN };

#[test]
fn a_tornados_legend_names_only_what_is_drawn() {
    let shown = |sample| {
        let sheet = study(sample, 0);
        ["One lower", "One higher", "Switched off, or as named", "Within the noise"]
            .map(|name| find(&sheet, name).is_some())
    };
    assert_eq!(shown(CHANGE), [true, true, true, false]);
    assert_eq!(shown(Sample { series: 1, ..CHANGE }), [false; 4]);
    assert_eq!(shown(Sample { series: 1, ticks: 3, ..CHANGE }), [false, false, false, true]);
}

#[test]
fn a_tornados_bars_share_a_lane_only_if_they_point_opposite_ways() {
    let sheet = study(Sample { values: &[0.07, -0.032, 0.041], ..CHANGE }, 0);
    let [down, up, own] = ["–3.2", "+4.1", "+7.0"].map(|text| find(&sheet, text).unwrap());
    assert!(down.top == up.top && down.left < up.left && own.top > up.top);
    let sheet = study(Sample { values: &[0.07, 0.032, 0.041], ..CHANGE }, 0);
    assert!(find(&sheet, "+3.2").unwrap().top < find(&sheet, "+4.1").unwrap().top);
}

#[test]
fn notes_are_repeated_only_where_panels_differ() {
    let headings = |name, text| lifelike(name).labels.iter().filter(|l| l.text == text).count();
    assert_eq!(headings("tornado-panels", "Applied in"), 4);
    assert_eq!(headings("changes-panels", "Worth"), 1);
    assert_eq!(headings("tornado-flat", "Applied in"), 0);
}

#[test]
fn a_crossing_is_named_beside_its_target_unless_crowded() {
    let sheet = lifelike("crossing");
    let (line, name) = (find(&sheet, "50%").unwrap(), find(&sheet, "13.4").unwrap());
    assert!(find(&sheet, "Even odds").is_some() && (name.top - line.top).abs() < 20.0);
    let sheet = lifelike("crossing-crowded");
    assert!(find(&sheet, "65%").is_some() && find(&sheet, "Target").is_some());
    assert!(find(&sheet, "13.4").unwrap().top < find(&sheet, "100%").unwrap().top);
}

#[test]
fn a_curve_that_stops_short_is_named_where_it_stops() {
    let sheet = lifelike("crossing-apart");
    let [short, long] = ["Resolve 4", "Resolve 5"].map(|name| find(&sheet, name).unwrap());
    assert!(short.right() < long.left - 100.0);
    // Here the leaders of the crossings are in the way, so it joins the others.
    let sheet = lifelike("crossing-crowded");
    assert_eq!(find(&sheet, "Resolve 4").unwrap().left, find(&sheet, "Resolve 5").unwrap().left);
}

#[test]
fn whole_positions_get_whole_ticks() {
    let sheet = study(Sample { ticks: 2, ..PLAIN }, 1);
    assert!(find(&sheet, "0").is_some() && find(&sheet, "1").is_some());
    assert!(!sheet.labels.iter().any(|label| label.text.starts_with("0.")));
}

#[test]
fn dots_need_not_start_at_zero_and_say_what_is_missing() {
    let values = &[61.0, f64::NAN, 68.0];
    let sheet = study(Sample { kind: ScaleKind::Number, values, ..PLAIN }, 2);
    let shown = ["61.0", "n/a", "Wanted", "0"].map(|text| find(&sheet, text).is_some());
    assert_eq!(shown, [true, true, true, false]);
}

#[test]
fn a_histogram_is_blue_below_even_odds_and_red_above() {
    let sheet = lifelike("histogram");
    let even = middle(find(&sheet, "Even odds").unwrap());
    let bars = sheet.marks.iter().filter_map(|mark| match mark.shape {
        Shape::Box(from, _) => Some((from.0 > even - 0.1, mark.colour)),
        _ => None,
    });
    let mut bars: Vec<_> = bars.collect();
    bars.dedup();
    assert_eq!(
        bars,
        [(false, colour::side_bar(sheet.page, -1.0)), (true, colour::side_bar(sheet.page, 1.0))]
    );
    assert!(find(&sheet, "As the rulebook stands: 58%").is_some());
}

#[test]
fn a_scatter_with_a_diagonal_is_square_and_has_whiskers_only_when_sparse() {
    for (ticks, whiskers) in [(5, 10), (500, 0)] {
        let sheet = study(Sample { ticks, ..PLAIN }, 4);
        let plotted: Vec<_> = sheet.marks.iter().filter(|mark| mark.window.is_some()).collect();
        let lines = plotted.iter().filter(|mark| matches!(mark.shape, Shape::Line(..))).count();
        assert_eq!((lines - 1, plotted.len() - lines), (whiskers, 2 * ticks));
        let window = plotted[0].window.unwrap();
        assert!((window.x(0.9) - window.x(0.1) - (window.y(0.1) - window.y(0.9))).abs() < 0.5);
    }
}
