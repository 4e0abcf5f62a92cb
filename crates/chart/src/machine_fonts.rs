//! The machine's fonts, for what the built-in one lacks. Nothing is read until one is wanted.

use std::sync::{LazyLock, OnceLock};

use resvg::usvg::fontdb::{Database, FaceInfo, Stretch, Style};
use rustybuzz::ttf_parser::{RawFace, Tag, cmap};

use super::font::{self, Font};

/// Listing them opens every font file, so all charts share one list, which never changes.
static MACHINE: LazyLock<MachineFonts> = LazyLock::new(MachineFonts::list);

/// Every face that is installed.
struct MachineFonts {
    database: Database,
    faces: Vec<MachineFace>,
    /// Indices of `faces`, best first: for regular text, and for bold.
    preferred: [Vec<usize>; 2],
}

/// One installed face, with the parts of it that have been wanted so far.
struct MachineFace {
    info: FaceInfo,
    character_map: OnceLock<Option<Vec<u8>>>,
    file: OnceLock<Option<Vec<u8>>>,
    fonts: [OnceLock<Option<Font>>; 2],
}

/// The font most like ours that has all of this text.
pub(super) fn find(text: &str, bold: bool) -> Option<&'static Font> {
    let MachineFonts { database, faces, preferred } = &*MACHINE;
    let faces = preferred[usize::from(bold)].iter().map(|&index| &faces[index]);
    faces.filter(|face| face.has(database, text)).find_map(|face| face.font(database, bold))
}

impl MachineFonts {
    fn list() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let face = |info: &FaceInfo| MachineFace {
            info: info.clone(),
            character_map: OnceLock::new(),
            file: OnceLock::new(),
            fonts: Default::default(),
        };
        // Apple's Last Resort has a box for every character.
        let usable = database.faces().filter(|info| !info.post_script_name.contains("LastResort"));
        let faces: Vec<_> = usable.map(face).collect();
        let preferred = [false, true].map(|bold| {
            let mut order: Vec<_> = (0..faces.len()).collect();
            order.sort_by_cached_key(|&index| unlikeness(&faces[index].info, bold));
            order
        });
        Self { database, faces, preferred }
    }
}

/// The name comes last, so that the order in which files were found never matters.
fn unlikeness(info: &FaceInfo, bold: bool) -> impl Ord {
    let name = info.post_script_name.as_str();
    (
        (info.style != Style::Normal, info.stretch != Stretch::Normal, info.monospaced),
        (!name.starts_with("NotoSans"), !name.contains("Sans"), name.contains("Serif")),
        info.weight.0.abs_diff(font::weight(bold)),
        name,
    )
}

impl MachineFace {
    fn has(&self, database: &Database, text: &str) -> bool {
        let read = || database.with_face_data(self.info.id, character_map).flatten();
        let table = self.character_map.get_or_init(read).as_deref().and_then(cmap::Table::parse);
        table.is_some_and(|table| {
            let maps = || table.subtables.into_iter().filter(cmap::Subtable::is_unicode);
            let has =
                |c: char| maps().any(|map| map.glyph_index(c.into()).is_some_and(|g| g.0 > 0));
            text.chars().all(|c| has(c) || !font::needs_glyph(c))
        })
    }

    fn font(&'static self, database: &Database, bold: bool) -> Option<&'static Font> {
        let read = || database.with_face_data(self.info.id, |file, _| file.to_vec());
        let file = self.file.get_or_init(read).as_deref()?;
        let font = &self.fonts[usize::from(bold)];
        font.get_or_init(|| Font::read(file, self.info.index, bold)).as_ref()
    }
}

/// The face's `cmap` table, if its glyphs are of a kind that can be drawn.
fn character_map(file: &[u8], index: u32) -> Option<Vec<u8>> {
    let face = RawFace::parse(file, index).ok()?;
    let table = |name| face.table(Tag::from_bytes(name));
    [b"glyf", b"CFF ", b"CFF2", b"CBDT"].into_iter().find_map(table)?;
    table(b"cmap").map(<[u8]>::to_vec)
}
