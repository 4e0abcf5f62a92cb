//! The part of the font that one chart uses.

use std::collections::{BTreeMap, BTreeSet};

use subsetter::GlyphRemapper;
use ttf_parser::Face;

use super::sheet::Sheet;
use super::{DrawError, font};

pub(super) struct Subset {
    pub bold: bool,
    /// The whole font.
    pub face: &'static Face<'static>,
    /// A TrueType file with outlines and widths, but no map from characters.
    pub file: Vec<u8>,
    /// The number in `file` of each character that the font has.
    pub glyphs: BTreeMap<char, u16>,
}

impl Subset {
    /// One for each weight in use.
    pub fn all(sheet: &Sheet) -> Result<Vec<Self>, DrawError> {
        let used = |&bold: &bool| texts(sheet, bold).next().is_some();
        [false, true].into_iter().filter(used).map(|bold| Self::new(sheet, bold)).collect()
    }

    fn new(sheet: &Sheet, bold: bool) -> Result<Self, DrawError> {
        let face = font::face(bold).ok_or_else(|| DrawError::new("the font is damaged"))?;
        let characters: BTreeSet<_> = texts(sheet, bold).flat_map(str::chars).collect();
        let mut numbers = GlyphRemapper::new();
        let numbered = |c| Some((c, numbers.remap(face.glyph_index(c)?.0)));
        let glyphs = characters.into_iter().filter_map(numbered).collect();
        let whole = font::FILES[usize::from(bold)];
        let file = subsetter::subset(whole, 0, &numbers).map_err(DrawError::new)?;
        Ok(Self { bold, face, file, glyphs })
    }
}

/// The lines that are set in one weight.
pub(super) fn texts(sheet: &Sheet, bold: bool) -> impl Iterator<Item = &str> {
    sheet.labels.iter().filter(move |label| label.style.bold == bold).map(|label| &*label.text)
}

/// Compresses as both WOFF and PDF expect.
pub(super) fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}
