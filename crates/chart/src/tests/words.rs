//! Every word can be changed.

use super::fit::assert_fits_in;
use super::gallery::{gallery, lifelike};
use super::{looks, prose};
use crate::wording::Wording;
use crate::*;

fn pairs(words: &[(&str, &str)]) -> Vec<(String, String)> {
    words.iter().map(|&(from, to)| (from.into(), to.into())).collect()
}

#[test]
fn whole_words_are_replaced_once_and_the_longest_first() {
    let words =
        [("Red", "Blue"), ("Blue", "Red"), ("Red's score", "Wins"), ("5", "five"), ("", "?")];
    let wording = Wording::new(&pairs(&words));
    let said = wording.say("Red's score: Red's Redoubt, Blue, infraRed, 5, 0.5, 5.5, 15");
    assert_eq!(said, "Wins: Blue's Redoubt, Red, infraRed, five, 0.5, 5.5, 15");
    assert_eq!(wording.unused(), [""]);
    assert_eq!(Wording::new(&pairs(&[("Red", "Sepoys")])).say("Red's score"), "Sepoys' score");
}

#[test]
fn decimal_commas_reach_numbers_and_nothing_else() {
    let mut chart = lifelike("bars-change");
    chart.footnote = "Rules 1.2.3. Within 0.5 points in 10,000 fights, or 1,2.".into();
    let look =
        ChartLook { words: pairs(&[(".", ","), ("Dragoons", "Dragons")]), ..ChartLook::default() };
    let prose = prose(&layout::lay_out(&chart, &look));
    assert!(prose.contains("+6,5") && prose.contains("–7,5"), "{prose}");
    assert!(prose.ends_with("Rules 1.2.3. Within 0,5 points in 10\u{202f}000 fights, or 1,2."));
    assert_eq!(draw(&chart, &look).unwrap().unused_words(), ["Dragoons"]);
}

#[test]
fn phrases_are_listed_once_as_they_were() {
    let look = ChartLook { words: pairs(&[("Even odds", "Remis")]), ..ChartLook::default() };
    let drawing = draw(&lifelike("lines-lone"), &look).unwrap();
    let expected = [
        "What decides the fight",
        "Line infantry against heavy cavalry",
        "Red's stands",
        "Red's score",
        "Made-up figures, with 95% intervals.",
        "Even odds",
    ];
    assert_eq!(drawing.phrases(), expected);
    assert!(drawing.svg().contains("Remis") && drawing.unused_words().is_empty());
}

#[test]
fn replacing_every_phrase_leaves_no_english_and_still_fits() {
    let [page, .., column] = looks();
    for (name, chart) in gallery() {
        for look in [&page, &column] {
            let phrases = layout::lay_out(&chart, look).wording.phrases();
            let longer = |phrase: &String| (phrase.clone(), "жжж ".repeat(phrase.len() / 3 + 1));
            let mut look =
                ChartLook { words: phrases.iter().map(longer).collect(), ..look.clone() };
            // A longer name may lose its place in the plot to a sentence below.
            look.words.extend(layout::lay_out(&chart, &look).wording.phrases().iter().map(longer));
            let prose = prose(&layout::lay_out(&chart, &look));
            assert!(!prose.contains(|c: char| c.is_ascii_alphabetic()), "{name}: {prose}");
            assert_fits_in(&look, &chart, &name);
        }
    }
}
