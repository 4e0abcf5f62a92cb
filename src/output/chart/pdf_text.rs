//! Words in a PDF: the embedded font, and lines set in it. The font has 1000 units to the em, as
//! PDF's own measures of text do.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use ttf_parser::GlyphId;
use xxhash_rust::xxh3::xxh3_64;

use super::font;
use super::sheet::{Align, Label};
use super::subset::{Subset, deflate};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// What the page calls the font.
pub(super) fn key(subset: &Subset) -> Name<'static> {
    Name(if subset.bold { b"Bold" } else { b"Regular" })
}

pub(super) fn embed(pdf: &mut Pdf, next: &mut Ref, subset: &Subset) -> Ref {
    let [font, glyphs, descriptor, file, characters] = std::array::from_fn(|_| next.bump());
    let name = name(subset);
    let (name, face) = (Name(name.as_bytes()), subset.face);
    pdf.type0_font(font)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(characters);

    let mut writer = pdf.cid_font(glyphs);
    writer.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
    writer.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
    writer.default_width(advance(subset, None));
    let mut widths = writer.widths();
    // This map lets the text be copied and searched.
    let mut map = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
    for (&c, &glyph) in &subset.glyphs {
        widths.consecutive(glyph, [advance(subset, Some(c))]);
        map.pair(glyph, c);
    }
    widths.finish();
    writer.finish();
    pdf.cmap(characters, &deflate(&map.finish())).filter(Filter::FlateDecode);

    let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(x_min.into(), y_min.into(), x_max.into(), y_max.into()))
        .italic_angle(0.0)
        .ascent(face.ascender().into())
        .descent(face.descender().into())
        .cap_height(font::CAP_HEIGHT as f32 * 1000.0)
        .stem_v(if subset.bold { 150.0 } else { 90.0 })
        .font_file2(file);
    pdf.stream(file, &deflate(&subset.file))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), subset.file.len() as i32);
    font
}

/// Six capitals tell one subset from another, when several figures are placed on one page.
fn name(subset: &Subset) -> String {
    let hash = xxh3_64(&subset.file).to_be_bytes();
    let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    format!("{tag}+NotoSans-{}", if subset.bold { "Bold" } else { "Regular" })
}

/// That of the box, for no character or one that the font lacks.
fn advance(subset: &Subset, c: Option<char>) -> f32 {
    let glyph = c.and_then(|c| subset.face.glyph_index(c)).unwrap_or(GlyphId(0));
    subset.face.glyph_hor_advance(glyph).unwrap_or(0).into()
}

pub(super) fn show(content: &mut Content, label: &Label, subset: &Subset) {
    let Label { text, style, rect, align } = label;
    let pairs = text.chars().zip(text.chars().skip(1));
    let kerns: Vec<f32> = pairs.map(|(a, b)| font::kerning(subset.face, a, b).into()).collect();
    let units = text.chars().map(|c| advance(subset, Some(c))).chain(kerns.iter().copied());
    let width = f64::from(units.sum::<f32>()) * style.size / 1000.0;
    // The page is drawn from the top down, so each line is turned right way up again.
    let level = |left| [1.0, 0.0, 0.0, -1.0, left, rect.top + style.baseline()];
    let matrix = match align {
        Align::Left => level(rect.left),
        Align::Centre => level(rect.left + (rect.width - width) / 2.0),
        Align::Right => level(rect.right() - width),
        Align::Upright => [0.0, -1.0, -1.0, 0.0, rect.left + style.baseline(), rect.top + width],
    };
    content.begin_text().set_font(key(subset), style.size as f32);
    content.set_text_matrix(matrix.map(|term| term as f32));
    let mut line = content.show_positioned();
    let (mut items, mut run) = (line.items(), Vec::new());
    for (c, kern) in text.chars().zip(kerns.into_iter().chain([0.0])) {
        run.extend(subset.glyphs.get(&c).unwrap_or(&0).to_be_bytes());
        if kern != 0.0 {
            items.show(Str(&run)).adjust(-kern);
            run.clear();
        }
    }
    items.show(Str(&run));
    items.finish();
    line.finish();
    content.end_text();
}
