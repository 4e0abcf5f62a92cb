//! Fitting words into a width.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

use super::direction;
use super::text_style::TextStyle;

/// Lines of text that are measured and safe to write into XML.
#[derive(Clone, Debug)]
pub struct TextBlock {
    pub lines: Vec<String>,
    pub style: TextStyle,
    /// No word was split or left out.
    pub intact: bool,
    /// The whole text, if some of it was left out.
    pub shortened: Option<String>,
}

impl TextBlock {
    /// One line, as wide as it needs.
    pub fn line(text: &str, style: TextStyle) -> Self {
        Self::wrap(text, style, f64::INFINITY, 1)
    }

    /// Empty text gives no lines, and so takes no room.
    pub fn wrap(text: &str, style: TextStyle, width: f64, most_lines: usize) -> Self {
        let text = clean(text);
        let mut block = Self { lines: Vec::new(), style, intact: true, shortened: None };
        let mut rest = text.as_str();
        while let Some(first) = rest.graphemes(true).next() {
            let fitting = fitting_start(rest, style, width);
            if fitting == rest.len() {
                block.lines.push(rest.into());
                break;
            }
            if block.lines.len() + 1 >= most_lines {
                block.lines.push(shorten(rest, style, width));
                block.intact = false;
                block.shortened = Some(text.clone());
                break;
            }
            let end = last_break(rest, fitting);
            block.intact &= end.is_some();
            let (line, next) = rest.split_at(end.unwrap_or(fitting.max(first.len())));
            block.lines.push(line.trim_end().into());
            rest = next.trim_start();
        }
        block
    }

    pub fn width(&self) -> f64 {
        largest(self.lines.iter().map(|line| self.style.width(line)))
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * self.style.line_height()
    }
}

/// The largest of some lengths, or zero.
pub(super) fn largest(lengths: impl IntoIterator<Item = f64>) -> f64 {
    lengths.into_iter().fold(0.0, f64::max)
}

/// The width of the longest word.
pub(super) fn longest_word(text: &str, style: TextStyle) -> f64 {
    largest(text.split(' ').map(|word| style.width(word)))
}

/// Makes one space of any run of white space and of characters that XML forbids, and drops those
/// that change the direction of writing. Accents are joined to their letters.
pub(super) fn clean(text: &str) -> String {
    let blank = |c: char| {
        c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    let text = text.replace(direction::is_control, "");
    let words: Vec<_> = text.split(blank).filter(|word| !word.is_empty()).collect();
    // The font has no minus sign, and its en dash looks the same.
    words.join(" ").replace('\u{2212}', "–").nfc().collect()
}

fn fits(text: &str, style: TextStyle, width: f64) -> bool {
    // The slack lets text fit a width that was worked out from its own.
    style.width(text) <= width + 1e-6
}

/// Where each letter begins. An accent or a vowel sign is never parted from its letter.
fn letter_starts(text: &str) -> Vec<usize> {
    text.grapheme_indices(true).map(|(at, _)| at).collect()
}

/// How many bytes fit, from the start.
fn fitting_start(text: &str, style: TextStyle, width: f64) -> usize {
    if fits(text, style, width) {
        return text.len();
    }
    let starts = letter_starts(text);
    let fitting = starts.partition_point(|&at| fits(&text[..at], style, width));
    starts[..fitting].last().copied().unwrap_or(0)
}

/// The last place, up to `limit`, where a line may end: at a space, after the hyphen or dot in a
/// path, or between Chinese characters. A minus sign or a decimal point is no such place.
fn last_break(text: &str, limit: usize) -> Option<usize> {
    let is_wide = |c: char| c.is_alphabetic() && c.width() == Some(2);
    (1..=limit).rev().filter(|&at| text.is_char_boundary(at)).find(|&at| {
        let (before, after) = text.split_at(at);
        let stem = before.strip_suffix(['-', '.', '/', '_']);
        after.starts_with(' ')
            || stem.is_some_and(|stem| stem.ends_with(char::is_alphabetic))
            || before.ends_with(is_wide) && after.starts_with(is_wide)
    })
}

/// Drops the middle, because long names tend to differ at the end.
fn shorten(text: &str, style: TextStyle, width: f64) -> String {
    let room = width - style.width("…");
    let head = &text[..fitting_start(text, style, room * 0.6)];
    let (starts, room) = (letter_starts(text), room - style.width(head));
    let too_long = starts.partition_point(|&at| !fits(&text[at..], style, room));
    let tail = starts.get(too_long).map_or("", |&at| &text[at..]);
    format!("{}…{}", head.trim_end(), tail.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theme::LABEL;

    #[test]
    fn lines_end_at_spaces_and_hyphens_but_not_at_minus_signs() {
        let lines = |text, fits| TextBlock::wrap(text, LABEL, LABEL.width(fits), 3).lines;
        assert_eq!(lines("heavy-cavalry", "heavy-cav"), ["heavy-", "cavalry"]);
        assert_eq!(lines("cover -1.5", "cover -1."), ["cover", "-1.5"]);
    }

    #[test]
    fn a_vowel_sign_stays_with_its_letter() {
        assert_eq!(TextBlock::wrap("सिपाही", LABEL, 0.0, 9).lines, ["सि", "पा", "ही"]);
    }

    #[test]
    fn a_shortened_name_keeps_both_ends() {
        let block = TextBlock::wrap("Bengal Native Infantry, 34th", LABEL, 100.0, 1);
        assert!(!block.intact && block.width() <= 100.0);
        assert!(block.lines[0].starts_with("Bengal") && block.lines[0].ends_with("34th"));
    }
}
