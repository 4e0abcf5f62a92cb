//! Charts say what the data says.

use super::samples::{PLAIN, Sample};
use super::{find, gallery, lay_out, prose};
use crate::canvas::{Canvas, MarkShape};
use crate::plot_area::PageRect;
use crate::*;

fn canvases(sample: Sample) -> [Canvas; 4] {
    sample.charts().map(|chart| lay_out(&chart))
}

/// The points of each heavy line that is drawn in data coordinates.
fn heavy_lines(canvas: &Canvas) -> Vec<&[(f64, f64)]> {
    let plotted = canvas.marks.iter().filter(|mark| mark.area.is_some());
    let lines = plotted.filter_map(|mark| match &mark.shape {
        MarkShape::Line(points, theme::LINE) => Some(points.as_slice()),
        _ => None,
    });
    lines.collect()
}

#[test]
fn scores_alone_mark_even_odds() {
    for (kind, marked) in [(ScaleKind::Score, true), (ScaleKind::Share, false)] {
        for values in [&[0.8, 0.9][..], &[0.1], &[0.5]] {
            for canvas in &canvases(Sample { kind, values, ..PLAIN })[..3] {
                let named =
                    prose(canvas).contains("Even odds") || prose(canvas).contains("favoured");
                assert_eq!(named, marked, "{kind:?} {values:?}");
            }
        }
    }
}

#[test]
fn data_labels_never_round_to_certainty() {
    for canvas in &canvases(Sample { values: &[0.999], ..PLAIN })[1..] {
        assert!(find(canvas, ">99%").is_some());
    }
}

#[test]
fn a_line_follows_the_positions_and_breaks_at_a_missing_value() {
    let values = &[0.1, 0.2, f64::NAN, 0.4, 0.5];
    let [mut chart, ..] = Sample { ticks: 5, series: 1, values, ..PLAIN }.charts();
    let Plot::Lines { x, .. } = &mut chart.plot else { unreachable!() };
    x.positions = Some(vec![9.0, 1.0, 5.0, 2.0, 7.0]);
    let canvas = lay_out(&chart);
    assert_eq!(heavy_lines(&canvas), [[(1.0, 0.2), (2.0, 0.4)], [(7.0, 0.5), (9.0, 0.1)]]);
}

#[test]
fn a_heatmap_starts_at_the_bottom_and_fences_off_blues_cells() {
    let [_, canvas, ..] =
        canvases(Sample { ticks: 2, numeric: true, values: &[0.2, 0.6, 0.7, 0.9], ..PLAIN });
    let (first, above) = (find(&canvas, "20%").unwrap(), find(&canvas, "70%").unwrap());
    assert!(above.top < first.top && above.left == first.left);
    assert_eq!(heavy_lines(&canvas), [[(1.0, 0.0), (1.0, 1.0)], [(0.0, 1.0), (1.0, 1.0)]]);
    assert!(prose(&canvas).contains("Every 95% interval is within ±1.8 points."));
    assert!(find(&canvas, "Even odds").is_some());
}

#[test]
fn numbered_series_take_the_ordered_ramp_by_size() {
    let data = ["16", "8", "10"].map(|name| Series { name: name.into(), points: vec![] }).to_vec();
    let panels = [Panel { title: String::new(), data }];
    let [light, _, middle, _, dark] = theme::ORDERED;
    let all = series_styles::SeriesStyles::new(
        &mut Canvas::new(&ChartLook::default()),
        &panels,
        ScaleKind::Score,
    );
    assert_eq!(["16", "8", "10"].map(|name| all.line_style(name).colour), [dark, light, middle]);
}

#[test]
fn a_heatmap_of_categories_reads_downwards_and_has_no_contour_between_them() {
    let sample = Sample { ticks: 2, values: &[0.2, 0.6, 0.7, 0.9], ..PLAIN };
    let [_, canvas, ..] = canvases(sample);
    assert!(find(&canvas, "20%").unwrap().top < find(&canvas, "70%").unwrap().top);
    assert!(heavy_lines(&canvas).is_empty());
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
        let [_, _, canvas, _] = canvases(Sample { ticks: 1, series: 1, values, ..PLAIN });
        let (line, label) = (find(&canvas, "Even odds"), find(&canvas, &format!("{percent}%")));
        let (x, label) = (middle(line.unwrap()), label.unwrap());
        assert!(label.right() + 1.0 < x || x < label.left - 1.0, "{percent}");
    }
}

fn middle(rect: PageRect) -> f64 {
    rect.left + rect.width / 2.0
}

fn study(sample: Sample, kind: usize) -> Canvas {
    lay_out(&sample.studies()[kind])
}

fn lifelike(name: &str) -> Canvas {
    lay_out(&gallery::lifelike(name))
}

const CHANGE: Sample = Sample { kind: ScaleKind::Change, ticks: 1, series: 3, ..PLAIN };

#[test]
fn a_tornados_legend_names_only_what_is_drawn() {
    let shown = |sample| {
        let canvas = study(sample, 0);
        ["One lower", "One higher", "Switched off, or as named", "Within the noise"]
            .map(|name| find(&canvas, name).is_some())
    };
    assert_eq!(shown(CHANGE), [true, true, true, false]);
    assert_eq!(shown(Sample { series: 1, ..CHANGE }), [false; 4]);
    assert_eq!(shown(Sample { series: 1, ticks: 3, ..CHANGE }), [false, false, false, true]);
}

#[test]
fn a_tornados_bars_share_a_subrow_only_if_they_point_opposite_ways() {
    let canvas = study(Sample { values: &[0.07, -0.032, 0.041], ..CHANGE }, 0);
    let [down, up, own] = ["–3.2", "+4.1", "+7.0"].map(|text| find(&canvas, text).unwrap());
    assert!(down.top == up.top && down.left < up.left && own.top > up.top);
    let canvas = study(Sample { values: &[0.07, 0.032, 0.041], ..CHANGE }, 0);
    assert!(find(&canvas, "+3.2").unwrap().top < find(&canvas, "+4.1").unwrap().top);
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
    let canvas = lifelike("crossing");
    let (line, name) = (find(&canvas, "50%").unwrap(), find(&canvas, "13.4").unwrap());
    assert!(find(&canvas, "Even odds").is_some() && (name.top - line.top).abs() < 20.0);
    let canvas = lifelike("crossing-crowded");
    assert!(find(&canvas, "65%").is_some() && find(&canvas, "Target").is_some());
    assert!(find(&canvas, "13.4").unwrap().top < find(&canvas, "100%").unwrap().top);
}

#[test]
fn a_curve_that_stops_short_is_named_where_it_stops() {
    let canvas = lifelike("crossing-apart");
    let [short, long] = ["Resolve 4", "Resolve 5"].map(|name| find(&canvas, name).unwrap());
    assert!(short.right() < long.left - 100.0);
    // Here the leaders of the crossings are in the way, so it joins the others.
    let canvas = lifelike("crossing-crowded");
    assert_eq!(find(&canvas, "Resolve 4").unwrap().left, find(&canvas, "Resolve 5").unwrap().left);
}

#[test]
fn whole_positions_get_whole_ticks() {
    let canvas = study(Sample { ticks: 2, ..PLAIN }, 1);
    assert!(find(&canvas, "0").is_some() && find(&canvas, "1").is_some());
    assert!(!canvas.labels.iter().any(|label| label.text.starts_with("0.")));
}

#[test]
fn dots_need_not_start_at_zero_and_say_what_is_missing() {
    let values = &[61.0, f64::NAN, 68.0];
    let canvas = study(Sample { kind: ScaleKind::Number, values, ..PLAIN }, 2);
    let shown = ["61.0", "n/a", "Wanted", "0"].map(|text| find(&canvas, text).is_some());
    assert_eq!(shown, [true, true, true, false]);
}

#[test]
fn a_histogram_is_blue_below_even_odds_and_red_above() {
    let canvas = lifelike("histogram");
    let even = middle(find(&canvas, "Even odds").unwrap());
    let bars = canvas.marks.iter().filter_map(|mark| match mark.shape {
        MarkShape::Box(from, _) => Some((from.0 > even - 0.1, mark.colour)),
        _ => None,
    });
    let mut bars: Vec<_> = bars.collect();
    bars.dedup();
    assert_eq!(
        bars,
        [(false, colour::side_bar(canvas.page, -1.0)), (true, colour::side_bar(canvas.page, 1.0))]
    );
    assert!(find(&canvas, "As the rulebook stands: 58%").is_some());
}

#[test]
fn a_scatter_with_a_diagonal_is_square_and_has_whiskers_only_when_sparse() {
    for (ticks, whiskers) in [(5, 10), (500, 0)] {
        let canvas = study(Sample { ticks, ..PLAIN }, 4);
        let plotted: Vec<_> = canvas.marks.iter().filter(|mark| mark.area.is_some()).collect();
        let lines = plotted.iter().filter(|mark| matches!(mark.shape, MarkShape::Line(..))).count();
        assert_eq!((lines - 1, plotted.len() - lines), (whiskers, 2 * ticks));
        let area = plotted[0].area.unwrap();
        assert!((area.x(0.9) - area.x(0.1) - (area.y(0.1) - area.y(0.9))).abs() < 0.5);
    }
}
