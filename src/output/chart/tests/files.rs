//! The SVG and the PNG, as other programs read them.

use resvg::tiny_skia::Pixmap;
use resvg::usvg::{Node, roxmltree};

use super::samples::{PLAIN, Sample};
use super::svg;
use crate::output::chart::*;

#[test]
fn markup_in_names_stays_text() {
    for chart in (Sample { words: "<b>\"é\"&\u{0}\u{1b}]]>\u{ffff}", ..PLAIN }).every_kind() {
        let svg = svg(&chart).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let first = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag));
        assert!(first("b").is_none());
        for tag in ["title", "text"] {
            assert_eq!(first(tag).unwrap().text().unwrap().trim(), "<b>\"é\"& ]]>");
        }
        assert_eq!(first("text").unwrap().attribute("font-family"), Some("Noto Sans, sans-serif"));
    }
}

/// The tests of fit trust the measured boxes, so here they are held to the renderer's glyphs.
#[test]
fn rendered_text_stays_in_its_measured_box() {
    let [_, chart, ..] = Sample { words: "Élan (Jägerbataillon)", ticks: 9, ..PLAIN }.charts();
    let (sheet, _) = figure::lay_out(&chart);
    assert!(sheet.labels.iter().any(|label| label.align == sheet::Align::Upright));
    let tree = raster::parse(&svg(&chart).unwrap()).unwrap();
    let mut inked = Vec::new();
    let mut nodes: Vec<_> = tree.root().children().iter().rev().collect();
    while let Some(node) = nodes.pop() {
        match node {
            Node::Group(group) => nodes.extend(group.children().iter().rev()),
            Node::Text(text) => inked.push(text.abs_stroke_bounding_box()),
            _ => {}
        }
    }
    assert_eq!(inked.len(), sheet.labels.len());
    for (ink, label) in inked.iter().zip(&sheet.labels) {
        let rect = label.rect;
        let margins = [
            f64::from(ink.left()) - rect.left,
            f64::from(ink.top()) - rect.top,
            rect.right() - f64::from(ink.right()),
            rect.bottom() - f64::from(ink.bottom()),
        ];
        assert!(margins.iter().all(|margin| (-1.0..10.0).contains(margin)), "{label:?} {ink:?}");
    }
}

#[test]
fn a_png_has_its_text_and_the_same_bytes_each_time() {
    // With no ticks there is no plot, so all the ink is text.
    let [chart, ..] = Sample { ticks: 0, ..PLAIN }.charts();
    let draw = || png(&svg(&chart).unwrap()).unwrap();
    let bytes = draw();
    assert_eq!(bytes, draw());
    let picture = Pixmap::decode_png(&bytes).unwrap();
    assert_eq!(picture.width(), 1800);
    assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()));
    assert!(picture.pixels().iter().filter(|pixel| pixel.red() < 128).count() > 2000);
}

#[test]
fn the_font_has_every_character_that_a_chart_adds() {
    let faces = font::FILES.map(|file| ttf_parser::Face::parse(file, 0).unwrap());
    let words = &"\u{2212}1".repeat(60);
    for chart in
        (Sample { words, kind: ScaleKind::Number, values: &[-2.0, 3.0], ..PLAIN }).every_kind()
    {
        for c in figure::lay_out(&chart).0.labels.iter().flat_map(|label| label.text.chars()) {
            assert!(faces.iter().all(|face| face.glyph_index(c).is_some()), "{c}");
        }
    }
}

#[test]
fn a_broken_svg_is_an_error() {
    assert!(png("<svg").unwrap_err().to_string().starts_with("could not draw the chart"));
}
