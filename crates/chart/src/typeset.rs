//! Reading an SVG of ours and setting its text in fonts, ready to become a PNG or a PDF.
//!
//! usvg shapes a whole line as one script, and gives up on a second font unless that makes as many
//! glyphs as the first. So it gets a line that needs other fonts as runs, each in its place.

use std::fmt::Write;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Language, Source, Weight};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{FontResolver, Options, Tree};

use super::error::DrawError;
use super::font::{self, Font};
use super::look::ChartLook;
use super::text_runs::{self, TextRun};

/// An SVG with every glyph chosen and placed.
pub struct TypesetSvg {
    pub(super) tree: Tree,
    pub(super) title: String,
    /// Its width and height on paper.
    pub(super) size_mm: (f64, f64),
}

impl TypesetSvg {
    /// A document that gives no width in millimetres is as wide as a chart is by default.
    pub fn new(svg: &str) -> Result<Self, DrawError> {
        let document = Document::parse(svg).map_err(DrawError::new)?;
        let mut machine_fonts = Vec::new();
        let (mut with_runs, mut copied) = (String::new(), 0);
        for (line, runs) in lines_in_other_fonts(&document) {
            with_runs += &svg[copied..line.range().start];
            with_runs += &spans(line, &runs, &mut machine_fonts);
            copied = line.range().end;
        }
        let options = options(&machine_fonts);
        let tree = match copied {
            0 => Tree::from_xmltree(&document, &options),
            _ => Tree::from_str(&(with_runs + &svg[copied..]), &options),
        };
        let tree = tree.map_err(DrawError::new)?;

        let root = document.root_element();
        let mm = |side| root.attribute(side)?.strip_suffix("mm")?.parse::<f64>().ok();
        let width = mm("width").unwrap_or(ChartLook::default().width_mm);
        let shape = f64::from(tree.size().height() / tree.size().width());
        let title = root.children().find(|node| node.has_tag_name("title"));
        Ok(Self {
            tree,
            title: title.and_then(|title| title.text()).unwrap_or_default().into(),
            size_mm: (width, mm("height").unwrap_or(width * shape)),
        })
    }
}

/// The text nodes that the built-in font cannot set alone, each with its runs.
pub(super) fn lines_in_other_fonts<'a>(
    document: &'a Document,
) -> impl Iterator<Item = (Node<'a, 'a>, Vec<TextRun>)> {
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    elements.filter_map(|element| {
        let line = element.first_child().filter(Node::is_text)?;
        let (text, bold) = (line.text()?, is_bold(line));
        (!Font::built_in(bold).has(text)).then(|| (line, text_runs::split(text, bold)))
    })
}

fn attribute<'a>(line: Node<'a, '_>, name: &str) -> Option<&'a str> {
    line.parent()?.attribute(name)
}

fn is_bold(line: Node) -> bool {
    attribute(line, "font-weight") == Some("bold")
}

/// A `<tspan>` for each run. `machine_fonts` gathers those that they name.
fn spans(line: Node, runs: &[TextRun], machine_fonts: &mut Vec<&'static Font>) -> String {
    let number = |name| attribute(line, name).and_then(|text| text.parse().ok()).unwrap_or(0.0);
    let (size, bold): (f64, _) = (number("font-size"), is_bold(line));
    let widths: Vec<_> = runs.iter().map(|run| run.width() * size).collect();
    let before_anchor = match attribute(line, "text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => 0.0,
    };
    let mut x = number("x") - before_anchor * widths.iter().sum::<f64>();
    let mut spans = String::new();
    for (run, width) in runs.iter().zip(widths) {
        let _ = write!(spans, r#"<tspan x="{x}" text-anchor="start" xml:space="preserve""#);
        if let Some(font) = run.font.filter(|&font| !std::ptr::eq(font, Font::built_in(bold))) {
            let known = machine_fonts.iter().position(|&known| std::ptr::eq(known, font));
            let family = machine_family(known.unwrap_or(machine_fonts.len()));
            machine_fonts.extend(known.is_none().then_some(font));
            // A variable font's own default may be its thinnest.
            let variation = format!("font-variation-settings:'wght' {}", font::weight(bold));
            let _ = write!(spans, r#" font-family="{family}" style="{variation}""#);
            let _ = write!(spans, r#" dx="{}""#, cluster_shifts(font, &run.text, size));
        }
        let _ = write!(spans, ">{}</tspan>", quick_xml::escape::escape(&run.text));
        x += width;
    }
    spans
}

/// How far to move each character along. usvg 0.47 gives a cluster only the width of its widest
/// glyph, which makes Indian scripts overlap. Version 0.51 adds them up, and would not need this.
fn cluster_shifts(font: &Font, text: &str, size: f64) -> String {
    let (mut shifts, mut shortfall) = (vec![0.0; text.chars().count()], 0.0);
    for cluster in font.shape(text).chunk_by(|a, b| a.cluster == b.cluster) {
        shifts[cluster[0].cluster] = shortfall * size;
        let advances = || cluster.iter().map(|glyph| glyph.advance);
        shortfall = advances().sum::<f64>() - advances().fold(0.0, f64::max);
    }
    shifts.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
}

fn machine_family(index: usize) -> String {
    format!("machine-{index}")
}

/// usvg is given only the fonts that we chose, so that it draws what we measured.
fn options(machine_fonts: &[&'static Font]) -> Options<'static> {
    let built_in = [false, true].map(|bold| (font::FAMILY.into(), Font::built_in(bold), bold));
    let others =
        machine_fonts.iter().enumerate().map(|(at, &font)| (machine_family(at), font, false));
    let mut database = Database::new();
    for (family, font, bold) in built_in.into_iter().chain(others) {
        database.push_face_info(FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::new(font.file)),
            index: font.index,
            families: vec![(family, Language::English_UnitedStates)],
            post_script_name: String::new(),
            style: Default::default(),
            weight: Weight(font::weight(bold)),
            stretch: Default::default(),
            monospaced: false,
        });
    }
    let font_resolver = FontResolver {
        select_font: FontResolver::default_font_selector(),
        select_fallback: Box::new(|_, _, _| None),
    };
    Options { fontdb: Arc::new(database), font_resolver, ..Options::default() }
}
