//! Writing an SVG document that carries the part of the font that it uses.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use skera::{DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use skrifa::FontRef;
use skrifa::raw::collections::IntSet;

use super::direction::keep_order;
use super::font::{self, Font};
use super::text_style::TextStyle;

/// Which part of a line of text stands at its place. It stays there in a viewer's own font too.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The end of a line that reads upwards.
    UprightEnd,
}

/// An SVG document that is being written. Later elements lie over earlier ones.
#[derive(Default)]
pub struct Svg {
    body: String,
    /// Those written so far in regular type, and in bold.
    characters: [BTreeSet<char>; 2],
}

/// Makes anyone's text safe in SVG or HTML, as content or as a quoted attribute: it can neither
/// become markup nor reorder the figures beside it.
pub fn escape(text: &str) -> String {
    let is_forbidden = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    quick_xml::escape::escape(keep_order(&text.replace(is_forbidden, ""))).into_owned()
}

/// A length, to as many places as can be seen.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

impl Svg {
    /// Adds markup. Any words in it must have been through [`escape`].
    pub fn add(&mut self, markup: impl Display) {
        let _ = writeln!(self.body, "{markup}");
    }

    /// Adds one line of text, with its baseline at `y`.
    pub fn text(&mut self, text: &str, style: TextStyle, (x, y): (f64, f64), anchor: Anchor) {
        self.characters[usize::from(style.bold)].extend(text.chars());
        let [x, y, size] = [x, y, style.size].map(rounded);
        let anchor = match anchor {
            Anchor::Start => String::new(),
            Anchor::Middle => r#" text-anchor="middle""#.into(),
            Anchor::End => r#" text-anchor="end""#.into(),
            Anchor::UprightEnd => format!(r#" text-anchor="end" transform="rotate(270 {x} {y})""#),
        };
        let weight = if style.bold { r#" font-weight="bold""# } else { "" };
        let (colour, text) = (style.colour, escape(text));
        let attributes = format!(r#"x="{x}" y="{y}" font-size="{size}"{weight} fill="{colour}""#);
        self.add(format_args!("<text {attributes}{anchor}>{text}</text>"));
    }

    /// The document. `attributes` are for its outermost element.
    pub fn finish(self, (width, height): (f64, f64), title: &str, attributes: &str) -> String {
        let weights = [false, true].into_iter().zip(&self.characters);
        let fonts: String = weights.filter(|(_, used)| !used.is_empty()).map(font_rule).collect();
        let title = match title {
            "" => String::new(),
            title => format!("<title>{}</title>\n", escape(title)),
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {attributes} viewBox=\"0 0 {width} \
             {height}\" role=\"img\" font-family=\"{}, \
             sans-serif\">\n{title}<style>\n{fonts}</style>\n{}</svg>\n",
            font::FAMILY,
            self.body
        )
    }
}

/// The CSS that embeds these characters of the built-in font.
fn font_rule((bold, characters): (bool, &BTreeSet<char>)) -> String {
    let file = subset(Font::built_in(bold).file, characters).expect("the built-in font is sound");
    format!(
        "@font-face{{font-family:'{}';font-weight:{};src:url(data:font/ttf;base64,{})}}\n",
        font::FAMILY,
        font::weight(bold),
        BASE64_STANDARD.encode(file)
    )
}

fn subset(file: &[u8], characters: &BTreeSet<char>) -> Option<Vec<u8>> {
    let font = FontRef::new(file).ok()?;
    let (glyphs, dropped_tables, names) = (IntSet::empty(), IntSet::empty(), IntSet::empty());
    let (scripts, languages) = (IntSet::all(), IntSet::all());
    let plan = Plan::new(
        &glyphs,
        &characters.iter().map(|&c| u32::from(c)).collect(),
        &font,
        SubsetFlags::default(),
        &dropped_tables,
        &scripts,
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &names,
        &languages,
    );
    skera::subset_font(&font, &plan).ok()
}
