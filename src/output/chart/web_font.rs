//! The font inside an SVG. A subset is cut for PDF, so the tables that a browser also needs are
//! added here, and the whole is packed as WOFF 1.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ttf_parser::{RawFace, Tag};

use super::sheet::Sheet;
use super::subset::{self, Subset};
use super::{DrawError, font};

type Tables = BTreeMap<[u8; 4], Vec<u8>>;

/// The length of a `kern` table must fit in 16 bits.
const MOST_PAIRS: usize = 10_000;

/// The CSS rules that embed the font.
pub(super) fn rules(sheet: &Sheet) -> Result<String, DrawError> {
    let rule = |subset: &Subset| {
        Ok(format!(
            "@font-face{{font-family:'{}';font-weight:{};src:url(data:font/woff;base64,{})}}\n",
            font::NAME,
            if subset.bold { 700 } else { 400 },
            STANDARD.encode(woff(&tables(sheet, subset)?))
        ))
    };
    Subset::all(sheet)?.iter().map(rule).collect()
}

fn tables(sheet: &Sheet, subset: &Subset) -> Result<Tables, DrawError> {
    let cut = RawFace::parse(&subset.file, 0).map_err(DrawError::new)?;
    let copy = |face: &RawFace, tag: Tag| Some((tag.to_bytes(), face.table(tag)?.to_vec()));
    let mut tables: Tables =
        cut.table_records.into_iter().filter_map(|record| copy(&cut, record.tag)).collect();
    tables.extend(copy(subset.face.raw_face(), Tag::from_bytes(b"OS/2")));
    tables.insert(*b"cmap", character_map(subset));
    tables.extend(kerning(sheet, subset).map(|table| (*b"kern", table)));
    Ok(tables)
}

/// Format 12, with a group for each character.
fn character_map(subset: &Subset) -> Vec<u8> {
    let count = subset.glyphs.len() as u32;
    // One subtable, for Windows and all of Unicode, 12 bytes in.
    let mut table = shorts([0, 1, 3, 10, 0, 12, 12, 0]);
    table.extend(longs([16 + 12 * count, 0, count]));
    for (&c, &glyph) in &subset.glyphs {
        table.extend(longs([c.into(), c.into(), glyph.into()]));
    }
    table
}

/// Format 0, with the pairs that occur.
fn kerning(sheet: &Sheet, subset: &Subset) -> Option<Vec<u8>> {
    let texts = subset::texts(sheet, subset.bold);
    let pairs = texts.flat_map(|text| text.chars().zip(text.chars().skip(1)));
    let kerned = |(a, b)| {
        let glyphs = (*subset.glyphs.get(&a)?, *subset.glyphs.get(&b)?);
        Some((glyphs, font::kerning(subset.face, a, b))).filter(|pair| pair.1 != 0)
    };
    let pairs: BTreeMap<_, _> = pairs.filter_map(kerned).collect();
    let count = pairs.len().min(MOST_PAIRS) as u16;
    let depth = count.checked_ilog2()? as u16;
    let searched = 6 << depth;
    let mut table =
        shorts([0, 1, 0, 14 + 6 * count, 1, count, searched, depth, 6 * count - searched]);
    for ((left, right), shift) in pairs.into_iter().take(MOST_PAIRS) {
        table.extend(shorts([left, right, shift.cast_unsigned()]));
    }
    Some(table)
}

fn woff(tables: &Tables) -> Vec<u8> {
    let count = tables.len() as u32;
    let start = 44 + 20 * count;
    let (mut directory, mut data, mut unpacked) = (Vec::new(), Vec::new(), 12 + 16 * count);
    for (tag, table) in tables {
        let packed = subset::deflate(table);
        let stored = if packed.len() < table.len() { &packed } else { table };
        let (offset, length) = (start + data.len() as u32, table.len() as u32);
        directory.extend(tag);
        directory.extend(longs([offset, stored.len() as u32, length, checksum(tag, table)]));
        data.extend(stored);
        data.resize(data.len().next_multiple_of(4), 0);
        unpacked += length.next_multiple_of(4);
    }
    const TRUETYPE: u32 = 0x0001_0000;
    let header = longs([TRUETYPE, start + data.len() as u32, count << 16, unpacked]);
    // The zeros are a version, and the places of metadata and private data that there aren't.
    [b"wOFF".as_slice(), &header, &[0; 24], &directory, &data].concat()
}

/// The third word of `head` is a checksum itself, and doesn't count.
fn checksum(tag: &[u8; 4], table: &[u8]) -> u32 {
    let word = |bytes: &[u8]| {
        u32::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
    };
    let counted = table.chunks(4).enumerate().filter(|&(at, _)| (tag, at) != (b"head", 2));
    counted.map(|(_, bytes)| word(bytes)).fold(0, u32::wrapping_add)
}

fn shorts<const N: usize>(numbers: [u16; N]) -> Vec<u8> {
    numbers.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn longs<const N: usize>(numbers: [u32; N]) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}
