//! The checksum that a page or a figure carries, by which we know it again wherever it is moved.

use xxhash_rust::xxh3::xxh3_64;

const LABEL: &str = "Sandtable checksum";
/// The chunk that ends every PNG.
const IEND_BYTES: usize = 12;

/// The formats that differ in how they hold a comment.
#[derive(Clone, Copy)]
enum CommentFormat {
    Png,
    Pdf,
    /// HTML or SVG.
    Xml,
    Markdown,
}

impl CommentFormat {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'%', b'P', b'D', b'F', ..] => Self::Pdf,
            [b'<', ..] => Self::Xml,
            _ => Self::Markdown,
        }
    }

    /// Where the part that must end the file starts. The comment goes just before it.
    fn ending(self, bytes: &[u8]) -> usize {
        let last = |mark: &[u8]| bytes.windows(mark.len()).rposition(|own| own == mark);
        let start = match self {
            Self::Png => bytes.len().checked_sub(IEND_BYTES),
            Self::Pdf => last(b"startxref"),
            Self::Xml => last(b"</"),
            Self::Markdown => None,
        };
        start.unwrap_or(bytes.len())
    }

    fn comment(self, sum: u64) -> Vec<u8> {
        match self {
            Self::Png => {
                let chunk = format!("tEXt{LABEL}\0{sum:016x}").into_bytes();
                let (length, check) = (chunk.len() as u32 - 4, crc32fast::hash(&chunk));
                [&length.to_be_bytes()[..], &chunk, &check.to_be_bytes()].concat()
            }
            Self::Pdf => format!("% {LABEL} {sum:016x}\n").into(),
            Self::Xml | Self::Markdown => format!("\n<!-- {LABEL} {sum:016x} -->\n").into(),
        }
    }
}

/// A PNG, PDF, SVG, HTML or Markdown file, with its checksum added as a comment.
pub(crate) fn sealed(bytes: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut bytes = bytes.into();
    let carrier = CommentFormat::of(&bytes);
    let (at, comment) = (carrier.ending(&bytes), carrier.comment(xxh3_64(&bytes)));
    bytes.splice(at..at, comment);
    bytes
}

/// Whether it is just as [`sealed`] left it.
pub(super) fn is_intact(bytes: &[u8]) -> bool {
    let carrier = CommentFormat::of(bytes);
    let end = carrier.ending(bytes);
    let start = end.checked_sub(carrier.comment(0).len());
    start.is_some_and(|start| sealed([&bytes[..start], &bytes[end..]].concat()) == bytes)
}

/// Whether it was ever sealed, so far as that still shows.
pub(super) fn has_label(bytes: &[u8]) -> bool {
    bytes.windows(LABEL.len()).any(|own| own == LABEL.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_pixel() -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
        writer.write_image_data(&[7]).unwrap();
        writer.finish().unwrap();
        bytes
    }

    #[test]
    fn a_change_to_any_byte_breaks_the_seal() {
        let texts = ["<svg><g></g></svg>\n", "%PDF-1.7\nstartxref\n9\n%%EOF", "# Title\n", ""];
        for plain in texts.map(Vec::from).into_iter().chain([one_pixel()]) {
            let whole = sealed(plain.clone());
            assert!(is_intact(&whole) && !is_intact(&plain));
            assert!(!is_intact(&[&whole[..], b"\n"].concat()));
            for at in 0..whole.len() {
                let mut changed = whole.clone();
                changed[at] ^= 1;
                assert!(!is_intact(&changed) && !is_intact(&whole[..at]));
            }
        }
    }

    #[test]
    fn a_decoder_reads_the_seal_of_a_png_as_text() {
        let bytes = std::io::Cursor::new(sealed(one_pixel()));
        let (mut reader, mut pixel) = (png::Decoder::new(bytes).read_info().unwrap(), [0]);
        reader.next_frame(&mut pixel).unwrap();
        reader.finish().unwrap();
        assert_eq!(pixel, [7]);
        assert_eq!(reader.info().uncompressed_latin1_text[0].keyword, LABEL);
    }

    /// Else `remake.sh` would be refused.
    #[test]
    fn the_articles_figures_are_sealed() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/article/figures");
        for file in std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
            assert!(is_intact(&std::fs::read(&file).unwrap()), "{}", file.display());
        }
    }
}
