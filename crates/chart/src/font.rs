//! A font's characters and widths, and the font that is built in.

use std::sync::LazyLock;

use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Face, UnicodeBuffer, Variation};
use unicode_bidi::{BidiClass, bidi_class};

pub(super) const FAMILY: &str = "Noto Sans";

/// Regular, then bold.
pub static FONT_FILES: [&[u8]; 2] =
    [include_bytes!("../fonts/NotoSans-Regular.ttf"), include_bytes!("../fonts/NotoSans-Bold.ttf")];

static BUILT_IN: LazyLock<[Font; 2]> = LazyLock::new(|| {
    let read = |bold| Font::read(FONT_FILES[usize::from(bold)], 0, bold);
    [false, true].map(|bold| read(bold).expect("the built-in font is sound"))
});

/// One typeface in one weight, ready to measure with.
pub(super) struct Font {
    pub file: &'static [u8],
    /// Which of the file's faces it is.
    pub index: u32,
    face: Face<'static>,
}

/// One glyph of shaped text. Those that stand for the same characters make a cluster.
pub(super) struct ShapedGlyph {
    /// The index of its cluster's first character.
    pub cluster: usize,
    /// In ems.
    pub advance: f64,
}

/// As CSS counts it.
pub(super) fn weight(bold: bool) -> u16 {
    if bold { 700 } else { 400 }
}

/// Joiners and variation selectors steer shaping, and need no glyph of their own.
pub(super) fn needs_glyph(c: char) -> bool {
    let selects = matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    !selects && bidi_class(c) != BidiClass::BN
}

impl Font {
    pub fn built_in(bold: bool) -> &'static Self {
        &BUILT_IN[usize::from(bold)]
    }

    /// `bold` matters only to a variable font.
    pub fn read(file: &'static [u8], index: u32, bold: bool) -> Option<Self> {
        let mut face = Face::from_slice(file, index)?;
        let (tag, value) = (Tag::from_bytes(b"wght"), weight(bold).into());
        face.set_variations(&[Variation { tag, value }]);
        Some(Self { file, index, face })
    }

    pub fn has(&self, text: &str) -> bool {
        text.chars().all(|c| self.face.glyph_index(c).is_some() || !needs_glyph(c))
    }

    /// The characters' own widths in ems, if it has them all. This is far quicker than shaping.
    pub fn unshaped_width(&self, text: &str) -> Option<f64> {
        let advance = |c| self.face.glyph_hor_advance(self.face.glyph_index(c)?).map(f64::from);
        Some(text.chars().map(advance).sum::<Option<f64>>()? / self.em())
    }

    /// The width in ems of text in one script, with its letters joined and kerned.
    pub fn shaped_width(&self, text: &str) -> f64 {
        self.shape(text).iter().map(|glyph| glyph.advance).sum()
    }

    /// The glyphs of text in one script, from left to right.
    pub fn shape(&self, text: &str) -> Vec<ShapedGlyph> {
        let mut buffer = UnicodeBuffer::new();
        for (index, c) in (0..).zip(text.chars()) {
            buffer.add(c, index);
        }
        let shaped = rustybuzz::shape(&self.face, &[], buffer);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(info, position)| ShapedGlyph {
            cluster: info.cluster as usize,
            advance: f64::from(position.x_advance) / self.em(),
        });
        glyphs.collect()
    }

    fn em(&self) -> f64 {
        self.face.units_per_em().into()
    }
}
