//! Words in scripts that the built-in font lacks.

use resvg::usvg::{Group, Node};

use super::files::{assert_drawn_as_measured, titled};
use crate::*;

/// What each glyph of a title stands for, from left to right. A box stands for `?`.
fn glyphs(title: &str) -> Vec<String> {
    fn first_text(group: &Group) -> Option<&resvg::usvg::Text> {
        group.children().iter().find_map(|node| match node {
            Node::Text(text) => Some(&**text),
            Node::Group(group) => first_text(group),
            _ => None,
        })
    }
    let tree = TypesetSvg::new(&titled(title).svg()).unwrap().tree;
    let spans = first_text(tree.root()).unwrap().layouted();
    let mut glyphs: Vec<_> = spans.iter().flat_map(|span| &span.positioned_glyphs).collect();
    glyphs.sort_by(|a, b| a.transform().tx.total_cmp(&b.transform().tx));
    glyphs
        .iter()
        .map(|glyph| if glyph.id.0 == 0 { "?".into() } else { glyph.text.clone() })
        .collect()
}

#[test]
fn no_name_reorders_the_figures_after_it() {
    for name in ["Guards\u{200f}", "\u{202e}Guards", "Guards\u{61c}", "משמר", "الحرس"] {
        let drawn = glyphs(&format!("{name} 10–20 (3)")).concat();
        assert!(drawn.ends_with(" 10–20 (3)"), "{drawn}");
    }
}

#[test]
#[ignore = "needs fonts-noto-core and fonts-wqy-microhei; .ci/run installs them and runs this"]
fn the_machines_fonts_set_several_scripts_in_one_line() {
    assert_eq!(glyphs("A 騎兵 אב גד (9)").concat(), "A 騎兵 דג בא (9)");
    assert_eq!(glyphs("אב (גד)?").concat(), "?(דג) בא");
    // Three characters make the one conjunct ksha, though the line begins in Latin.
    assert_eq!(glyphs("A क्ष 騎"), ["A", " ", "क्ष", " ", "騎"]);
    let words = "सिपाही 騎兵 الحرس ทหาร";
    assert_eq!(titled(words).warnings(), [""; 0]);
    assert!(!glyphs(words).contains(&"?".into()));
    // Each cluster of the first word has a vowel sign beside its letter.
    assert_drawn_as_measured("सिपाहीसिपाहीसिपाही 騎兵 الحرس");
}
