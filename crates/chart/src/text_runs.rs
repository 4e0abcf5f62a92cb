//! Cutting a line into runs that each have one font, one script and one direction.

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_bidi_mirroring::get_mirrored;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::direction::{self, keep_order};
use super::font::Font;
use super::machine_fonts;

/// Text that can be shaped in one go.
pub(super) struct TextRun {
    pub text: String,
    /// None, if no font has this letter.
    pub font: Option<&'static Font>,
}

impl TextRun {
    /// In ems. A viewer may have a letter that we lack, and it may be a full square.
    pub fn width(&self) -> f64 {
        self.font.map_or(1.0, |font| font.shaped_width(&self.text))
    }
}

/// The line's runs, from left to right as they are drawn.
pub(super) fn split(line: &str, bold: bool) -> Vec<TextRun> {
    let line = keep_order(line);
    let paragraph = ParagraphBidiInfo::new(&line, Some(Level::ltr()));
    let (levels, ranges) = paragraph.visual_runs(0..line.len());
    let mut runs = Vec::new();
    for range in ranges {
        let (first, is_reversed) = (runs.len(), levels[range.start].is_rtl());
        let text = line[range].replace(direction::is_control, "");
        for piece in by_script(&text, bold, is_reversed) {
            runs.extend(by_font(piece, bold));
        }
        if is_reversed {
            runs[first..].reverse();
        }
    }
    runs
}

/// Pieces that the built-in font has, and between them pieces in one other script each.
fn by_script(text: &str, bold: bool, is_reversed: bool) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    // Whether the last piece is in the built-in font, and its script, if it can be added to.
    let mut open = None;
    for letter in text.graphemes(true) {
        if is_reversed && !letter.starts_with(direction::is_right_to_left) {
            // Punctuation has no direction of its own, so each sign is placed alone.
            pieces.push(letter.chars().map(|c| get_mirrored(c).unwrap_or(c)).collect());
            open = None;
            continue;
        }
        let is_built_in = Font::built_in(bold).has(letter);
        let is_own = |script: &Script| !matches!(script, Script::Common | Script::Inherited);
        let script = letter.chars().map(|c| c.script()).find(is_own).filter(|_| !is_built_in);
        match (pieces.last_mut(), open) {
            (Some(last), Some((built_in, own)))
                if built_in == is_built_in && script.or(own) == own =>
            {
                last.push_str(letter);
            }
            _ => {
                pieces.push(letter.into());
                open = Some((is_built_in, script));
            }
        }
    }
    pieces
}

/// One run if one font has the whole piece. Otherwise each letter takes the font that it can.
fn by_font(piece: String, bold: bool) -> Vec<TextRun> {
    let find = |text: &str| {
        let built_in = Some(Font::built_in(bold)).filter(|font| font.has(text));
        built_in.or_else(|| machine_fonts::find(text, bold))
    };
    if let Some(font) = find(&piece) {
        return vec![TextRun { text: piece, font: Some(font) }];
    }
    let mut runs: Vec<TextRun> = Vec::new();
    for letter in piece.graphemes(true) {
        let font = find(letter);
        let shares_font =
            |run: &&mut TextRun| run.font.zip(font).is_some_and(|(a, b)| std::ptr::eq(a, b));
        match runs.last_mut().filter(shares_font) {
            Some(last) => last.text += letter,
            None => runs.push(TextRun { text: letter.into(), font }),
        }
    }
    runs
}
