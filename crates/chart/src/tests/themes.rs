//! Series can be told apart, in colour and without it.

use super::gallery::gallery;
use super::{COLUMN, look};
use crate::canvas::Canvas;
use crate::look::Theme;
use crate::rgb::Rgb;
use crate::series_styles::SeriesStyles;
use crate::*;

#[test]
fn the_print_theme_has_only_greys() {
    for (name, chart) in gallery() {
        let canvas = layout::lay_out(&chart, &look(COLUMN, Theme::Print));
        let words = canvas.labels.iter().map(|label| label.style.colour);
        for Rgb(red, green, blue) in canvas.marks.iter().map(|mark| mark.colour).chain(words) {
            assert!(red == green && green == blue, "{name}");
        }
    }
}

fn all_differ<T: PartialEq>(things: impl Iterator<Item = T>) -> bool {
    let things: Vec<_> = things.collect();
    (0..things.len()).all(|n| !things[..n].contains(&things[n]))
}

#[test]
fn up_to_twenty_series_all_differ() {
    for theme in [Theme::Colour, Theme::Print] {
        for (count, stem) in (1..=20).flat_map(|count| [(count, ""), (count, "Unit ")]) {
            let names: Vec<_> = (0..count).map(|n| format!("{stem}{n}")).collect();
            let names = || names.iter().map(String::as_str);
            let all = SeriesStyles::of_names(
                &mut Canvas::new(&look(COLUMN, theme)),
                names(),
                ScaleKind::Score,
            );
            let case = format!("{count} {stem} {theme:?}");
            assert!(all_differ(names().map(|name| all.line_style(name))), "{case}");
            assert!(all_differ(names().map(|name| all.bar(name))), "{case}");
            assert!(all_differ(names().map(|name| all.dot(name))), "{case}");
        }
    }
}

#[test]
fn hatching_stays_inside_its_bar() {
    for hatch in &hatch::Hatch::ALL[1..] {
        for width in [5.0, 14.0, 200.0] {
            let bar = plot_area::PageRect { left: 10.0, top: 20.0, width, height: 14.0 };
            let points = hatch.lines(bar).concat();
            let inside = |&(x, y): &(f64, f64)| {
                (9.99..10.01 + width).contains(&x) && (19.99..34.01).contains(&y)
            };
            assert!(!points.is_empty() && points.iter().all(inside), "{hatch:?} {points:?}");
        }
    }
}
