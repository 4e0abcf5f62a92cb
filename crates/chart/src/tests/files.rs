//! The SVG, the PNG and the PDF, as other programs read them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::{Node, roxmltree};

use super::gallery::lifelike;
use super::samples::{PLAIN, Sample};
use super::{COLUMN, lay_out, look};
use crate::look::Theme;
use crate::*;

fn svg(chart: &Chart) -> String {
    draw(chart, &ChartLook::default()).unwrap().svg()
}

#[test]
fn markup_in_names_stays_text() {
    for chart in (Sample { words: "<b>\"é\"&\u{0}\u{1b}]]>\u{ffff}", ..PLAIN }).every_kind() {
        let svg = svg(&chart);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let first = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag));
        assert!(first("b").is_none());
        for tag in ["title", "text"] {
            assert_eq!(first(tag).unwrap().text().unwrap().trim(), "<b>\"é\"& ]]>");
        }
        assert_eq!(first("svg").unwrap().attribute("font-family"), Some("Noto Sans, sans-serif"));
    }
}

/// The tests of fit trust the measured boxes, so here they are held to the renderer's glyphs.
#[test]
fn rendered_text_stays_in_its_measured_box() {
    assert_drawn_as_measured("Élan (Jägerbataillon)");
}

pub(super) fn assert_drawn_as_measured(words: &str) {
    let [_, chart, ..] = Sample { words, ticks: 9, ..PLAIN }.charts();
    let canvas = lay_out(&chart);
    assert!(canvas.labels.iter().any(|label| label.align == canvas::Align::Upright));
    let tree = TypesetSvg::new(&svg(&chart)).unwrap().tree;
    let mut inked = Vec::new();
    let mut nodes: Vec<_> = tree.root().children().iter().rev().collect();
    while let Some(node) = nodes.pop() {
        match node {
            Node::Group(group) => nodes.extend(group.children().iter().rev()),
            Node::Text(text) => inked.push(text.abs_stroke_bounding_box()),
            _ => {}
        }
    }
    assert_eq!(inked.len(), canvas.labels.len());
    for (ink, label) in inked.iter().zip(&canvas.labels) {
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
    let paint = || draw(&chart, &ChartLook::default()).unwrap().png().unwrap();
    let bytes = paint();
    assert_eq!(bytes, paint());
    let picture = Pixmap::decode_png(&bytes).unwrap();
    assert_eq!(picture.width(), 1800);
    assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()));
    assert!(picture.pixels().iter().filter(|pixel| pixel.red() < 128).count() > 2000);
}

#[test]
fn the_font_has_every_character_that_a_chart_adds() {
    let faces = [false, true].map(font::Font::built_in);
    let words = &"\u{2212}1".repeat(60);
    for chart in
        (Sample { words, kind: ScaleKind::Number, values: &[-2.0, 3.0], ..PLAIN }).every_kind()
    {
        for c in lay_out(&chart).labels.iter().flat_map(|label| label.text.chars()) {
            assert!(faces.iter().all(|face| face.has(&c.to_string())), "{c}");
        }
    }
}

#[test]
fn a_broken_svg_is_an_error() {
    assert!(
        TypesetSvg::new("<svg").err().unwrap().to_string().starts_with("could not draw the chart")
    );
}

#[test]
fn a_size_that_cannot_be_drawn_is_an_error() {
    for (width_mm, dpi) in [(f64::NAN, 300), (59.0, 300), (421.0, 300), (85.0, 0), (85.0, 1201)] {
        let error =
            draw(&lifelike("bars"), &ChartLook { width_mm, dpi, ..ChartLook::default() }).err();
        assert!(error.unwrap().to_string().contains("must be from"));
    }
}

#[test]
fn each_file_knows_its_size() {
    let drawing =
        draw(&lifelike("lines"), &ChartLook { dpi: 300, ..look(COLUMN, Theme::Print) }).unwrap();
    assert!(drawing.svg().contains(" width=\"85mm\" "));
    // 85 mm is 3.3465 inches or 240.945 points, and a metre 39.37 inches.
    let reader =
        png::Decoder::new(std::io::Cursor::new(drawing.png().unwrap())).read_info().unwrap();
    let info = reader.info();
    assert_eq!((info.width, info.pixel_dims.unwrap().xppu), (1004, 11_811));
    assert_eq!(info.color_type, png::ColorType::Grayscale);
    let pdf = String::from_utf8_lossy(&drawing.pdf().unwrap()).into_owned();
    assert!(pdf.contains("/MediaBox[0 0 240.94") && pdf.contains("/Count 1/"));
}

/// A chart whose only words are a bold title and a regular apology.
pub(super) fn titled(title: &str) -> Drawing {
    let [chart, ..] = Sample { words: "", ticks: 0, ..PLAIN }.charts();
    draw(&Chart { title: title.into(), ..chart }, &ChartLook::default()).unwrap()
}

#[test]
fn an_svg_embeds_just_its_own_characters_and_their_kerning() {
    let svg = titled("AVé").svg();
    assert!(svg.len() < 10_000, "{}", svg.len());
    let (_, bold) = svg.split_once("700;src:url(data:font/ttf;base64,").unwrap();
    let file = STANDARD.decode(bold.split_once(')').unwrap().0).unwrap();
    let font = font::Font::read(file.leak(), 0, true).unwrap();
    assert!(font.has("AVé") && !font.has("B"));
    // As fontTools reads the pair from the whole font.
    let kerning = font.shaped_width("AV") - font.unshaped_width("AV").unwrap();
    assert_eq!((kerning * 1000.0).round(), -40.0);
}

#[test]
fn a_pdf_embeds_its_font_and_says_which_character_each_glyph_is() {
    let pdf = titled("Ж").pdf().unwrap();
    let text = String::from_utf8_lossy(&pdf);
    assert_eq!(text.matches("/FontFile2").count(), 2);
    assert!(text.contains("+NotoSans-Bold"));
    let starts = (0..pdf.len()).filter(|&at| pdf[..at].ends_with(b"\nstream\n"));
    let mut streams = starts.filter_map(|at| decompress_to_vec_zlib(&pdf[at..]).ok());
    assert!(streams.any(|stream| String::from_utf8_lossy(&stream).contains("<0001> <0416>")));
    assert!(pdf.len() < 20_000);
}
