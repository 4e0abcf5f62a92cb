//! Keeping figures in order beside words that are written from right to left.
//!
//! Unicode would draw the numbers after such a word to its left, and show "10–20" as "20–10". A
//! stored sentence does not say where its names end, so that is judged from the characters.

use unicode_bidi::{BidiClass, bidi_class};

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// The text with its own direction controls taken out, and ours put in. Each right-to-left name
/// reads as it should, and all else stays in the order written.
pub fn keep_order(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let text = text.replace(is_control, "");
    let is_left_to_right = |c| matches!(bidi_class(c), BidiClass::L | BidiClass::EN);
    if text.contains(is_right_to_left) && !text.contains(is_left_to_right) {
        // There is nothing to disturb, so its punctuation may go with it.
        return format!("{RIGHT_TO_LEFT_MARK}{text}{RIGHT_TO_LEFT_MARK}");
    }
    let ends_word =
        |c| !is_right_to_left(c) && !matches!(bidi_class(c), BidiClass::NSM | BidiClass::BN);
    let (mut ordered, mut rest) = (String::new(), text.as_str());
    while let Some(start) = rest.find(is_right_to_left) {
        let end = rest[start..].find(ends_word).map_or(rest.len(), |length| start + length);
        ordered += &rest[..end];
        rest = &rest[end..];
        if !rest.find(is_right_to_left).is_some_and(|next| joins_words(&rest[..next])) {
            ordered.push(LEFT_TO_RIGHT_MARK);
        }
    }
    ordered + rest
}

/// Marks, embeddings, overrides and isolates.
pub(super) fn is_control(c: char) -> bool {
    let is_mark = matches!(c, '\u{61c}' | LEFT_TO_RIGHT_MARK | RIGHT_TO_LEFT_MARK);
    is_mark || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Arabic digits count, since they too turn round what lies between them.
pub(super) fn is_right_to_left(c: char) -> bool {
    matches!(bidi_class(c), BidiClass::R | BidiClass::AL | BidiClass::AN)
}

/// Whether this could lie inside one name, as a regiment's number may. Commas, colons and brackets
/// are taken for ours.
fn joins_words(gap: &str) -> bool {
    gap.trim().chars().all(char::is_numeric) || gap.chars().all(|c| " -.'’\"،".contains(c))
}

#[cfg(test)]
mod tests {
    use unicode_bidi::{Level, ParagraphBidiInfo};

    use super::*;

    /// From left to right, as Unicode's algorithm shows it.
    fn shown(text: &str) -> String {
        let text = keep_order(text);
        let paragraph = ParagraphBidiInfo::new(&text, Some(Level::ltr()));
        paragraph.reorder_line(0..text.len()).replace(is_control, "")
    }

    #[test]
    fn figures_stay_after_a_name_and_in_order() {
        for (written, expected) in [
            ("Guards\u{200f} 10–20 (3)", "Guards 10–20 (3)"),
            ("Guards\u{61c}: 3 of 9", "Guards: 3 of 9"),
            ("\u{202e}Guards\u{2067} 12.5%", "Guards 12.5%"),
            ("אב 10–20", "בא 10–20"),
            ("اب: -3 of 9", "با: -3 of 9"),
            ("אב: 10%; גד: 20%", "בא: 10%; דג: 20%"),
            ("אב, גד (9)", "בא, דג (9)"),
            ("١٢ (9)", "١٢ (9)"),
        ] {
            assert_eq!(shown(written), expected);
        }
    }

    #[test]
    fn a_name_still_reads_from_the_right() {
        assert_eq!(shown("Red's אב גד-הו (9)"), "Red's וה-דג בא (9)");
        assert_eq!(shown("אב 12 גד (9)"), "דג 12 בא (9)");
        assert_eq!(shown("אב, גד?"), "?דג ,בא");
    }
}
