//! The embedded font, and how much room text takes in it.

use std::sync::LazyLock;

use plotters::style::RGBColor;
use ttf_parser::Face;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};

use super::theme;

pub(super) const NAME: &str = "Noto Sans";
/// A viewer takes what the first lacks from the second.
pub(super) const FAMILY: &str = "Noto Sans, sans-serif";

/// Regular, then bold.
pub(super) static FILES: [&[u8]; 2] = [
    include_bytes!("../../../assets/fonts/NotoSans-Regular.ttf"),
    include_bytes!("../../../assets/fonts/NotoSans-Bold.ttf"),
];

static FACES: LazyLock<[Option<Face<'static>>; 2]> =
    LazyLock::new(|| FILES.map(|file| Face::parse(file, 0).ok()));

/// The height of capitals and digits, in ems.
pub(super) const CAP_HEIGHT: f64 = 0.714;

/// The width allowed for a character that the font lacks, in ems. A browser finds it in another
/// font, where it may be a full square.
const UNKNOWN_WIDTH: f64 = 1.0;

/// Kerning isn't measured. It mostly tightens, and this covers the few pairs that it loosens.
const KERNING_ROOM: f64 = 1.01;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub size: f64,
    pub bold: bool,
    pub colour: RGBColor,
}

impl Style {
    pub fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn line_height(self) -> f64 {
        self.size * theme::LEADING
    }

    /// How far the baseline is below the top of a line, so that digits sit in its middle.
    pub fn baseline(self) -> f64 {
        (self.line_height() + self.size * CAP_HEIGHT) / 2.0
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    pub fn has(self, c: char) -> bool {
        face(self.bold).is_some_and(|face| face.glyph_index(c).is_some())
    }

    pub fn advance(self, c: char) -> f64 {
        let ems = face(self.bold).and_then(|face| {
            let units = face.glyph_hor_advance(face.glyph_index(c)?)?;
            Some(f64::from(units) / f64::from(face.units_per_em()))
        });
        self.size * ems.unwrap_or(UNKNOWN_WIDTH) * KERNING_ROOM
    }
}

pub(super) fn face(bold: bool) -> Option<&'static Face<'static>> {
    FACES[usize::from(bold)].as_ref()
}

/// How far the second character moves away from the first, in the font's units.
pub(super) fn kerning(face: &Face, first: char, second: char) -> i16 {
    let (Some(a), Some(b), Some(table)) =
        (face.glyph_index(first), face.glyph_index(second), face.tables().gpos)
    else {
        return 0;
    };
    // The font adjusts pairs for no other purpose.
    let mut subtables = table.lookups.into_iter().flat_map(|lookup| lookup.subtables.into_iter());
    let adjustment = subtables.find_map(|subtable| match subtable {
        PositioningSubtable::Pair(PairAdjustment::Format1 { coverage, sets }) => {
            sets.get(coverage.get(a)?)?.get(b)
        }
        PositioningSubtable::Pair(PairAdjustment::Format2 { coverage, classes, matrix }) => {
            coverage.get(a).and_then(|_| matrix.get((classes.0.get(a), classes.1.get(b))))
        }
        _ => None,
    });
    adjustment.map_or(0, |(first, _)| first.x_advance)
}
