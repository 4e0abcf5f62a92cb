//! Each phrase means what the manual says. The chances are worked out by hand.

use super::*;

#[track_caller]
fn assert_chance(text: &str, value: &str, expected: f64) {
    let program = compiled(text).unwrap_or_else(|fault| panic!("{text}: {}", fault.message));
    let found = solved(&program, 1_000_000).unwrap().get(value).copied().unwrap_or(0.0);
    assert!((found - expected).abs() < 1e-12, "{text}: {value} has {found}, not {expected}");
}

#[test]
fn sums_are_worked_as_a_reader_would() {
    for (sum, value) in [
        ("1 + 2 * three", "7"),
        ("7 / 2 rounded down", "3"),
        ("-7 / 2 rounded down", "-4"),
        ("7 / 2 rounded up + 1", "5"),
        ("-7 / 2 rounded up", "-3"),
        ("-1 / 2 rounded up", "0"),
        ("-6 / 2 rounded down", "-3"),
        ("5 / 2, rounded to nearest", "3"),
        ("1 / 3 * 3 rounded down", "1"),
        ("(0.1 + 0.2) * 10 rounded up", "3"),
        ("9 - 20, at least 0, at most 5", "0"),
        ("3 × 4 − 2", "10"),
        ("min(4, 2, 9) + max(1, 5) + abs(-2) + remainder(7, 3)", "10"),
        ("4 + (1 if three > 5)", "4"),
        ("1 if three is 4+, otherwise 2 if three is 3 or less, otherwise 3", "2"),
        ("item 2 of ladder + item 9 of ladder + item 0 of ladder", "18"),
        ("least on swing * 10 + most on swing", "-27"),
        ("ranges for (item 2 of weapons)", "8"),
        ("look up by-word row near column sling", "2"),
        ("OWN.Stands is at least 4 AND NOT false", "1"),
    ] {
        assert_chance(&format!("result {sum}"), value, 1.0);
    }
}

#[test]
fn dice_have_the_chances_that_counting_gives() {
    for (text, value, chance) in [
        ("result roll 2d6", "7", 6.0 / 36.0),
        ("x = roll d6|result x + x", "3", 0.0),
        ("result d6-d6", "0", 1.0 / 6.0),
        ("result highest of 2d6", "6", 11.0 / 36.0),
        ("result roll 3d6 keeping lowest 2", "2", 16.0 / 216.0),
        ("result roll 4d6 keeping highest 3", "18", 21.0 / 1296.0),
        ("result roll 3 dice needing 5+", "0", 8.0 / 27.0),
        ("result roll 2 d10 needing three or less", "2", 0.09),
        ("result roll 1 dice rerolling 1 or 2 needing 4+", "1", 0.5 + 0.5 / 3.0),
        ("result roll d6 exploding 6", "15", 1.0 / 216.0),
        ("result roll d6 exploding 6 up to 1 times", "12", 1.0 / 36.0),
        ("result roll d3 dice needing exactly 6", "3", 1.0 / 648.0),
        ("result roll 1 dice needing 5+ rerolling failures", "0", 4.0 / 9.0),
        ("result roll 1 dice rerolling 1s needing 2-3", "1", 7.0 / 18.0),
        ("result roll 2d6 is 6-8", "1", 16.0 / 36.0),
        ("result roll d66", "17", 0.0),
        ("result roll d66", "61", 1.0 / 36.0),
        ("result highest of those 4 or less in roll 2 dice", "0", 1.0 / 9.0),
        ("result count three - 1 to three + 1 in 2d6", "2", 0.25),
        ("result roll average", "3", 1.0 / 3.0),
        ("result count hit in roll 2 symbols rerolling blank", "2", 64.0 / 81.0),
        ("result roll d(0) + roll 0 - 2 dice needing 1+", "0", 1.0),
        ("result 2.3 rounded by dice", "3", 0.3),
        ("result successes(2, 25%)", "2", 1.0 / 16.0),
        ("result look up fire row d6 column 9", "2", 0.5),
        ("result look up odds row d6 column 5 / 3 shifted -1", "back", 5.0 / 6.0),
    ] {
        assert_chance(text, value, chance);
    }
}

#[test]
fn questions_about_one_pool_agree_with_each_other() {
    let pool = "a = roll 3 dice|";
    assert_chance(&format!("{pool}result count 6 in a > count 5+ in a"), "1", 0.0);
    assert_chance(&format!("{pool}b = a|result total of a is total of b"), "1", 1.0);
    assert_chance(&format!("{pool}result count 6 in (a + a)"), "1", 0.0);
    assert_chance(
        &format!("{pool}b = a|reroll 1 to 5 in b|result total of a is 18 and size of b is 3"),
        "1",
        1.0 / 216.0,
    );
    let sum = "sum = 0|for each face in a: add face to sum|";
    assert_chance(&format!("{pool}{sum}result sum is total of a"), "1", 1.0);
}

/// The chances of three dice against two in Risk are well known.
#[test]
fn sorted_dice_are_paired_from_the_highest() {
    let text =
        "won = 0|for each a, b in roll 3 dice, roll 2 dice:| if a > b: add 1 to won|result won";
    assert_chance(text, "2", 2890.0 / 7776.0);
    assert_chance(text, "0", 2275.0 / 7776.0);
}

#[test]
fn loops_cards_and_calls_play_in_order() {
    assert_chance("n = 0|for each rank from 2 to 4: add rank to n|result n", "9", 1.0);
    assert_chance("n = 0|repeat:| add 1 to n|until roll d6 is 6|result n", "2", 5.0 / 36.0);
    let cards =
        "shuffle deck = 2 of go, 1 of halt|n = 0|repeat until draw from deck is halt: add 1 to n|";
    assert_chance(&format!("{cards}result n + 10 * count go in deck"), "11", 1.0 / 3.0);
    assert_chance("enemy loses roll 2d6", "4", 33.0 / 36.0);
    let left =
        "procedure it:| enemy loses 1| result left by enemy|procedure left:| result own.stands";
    assert_chance(left, "3", 1.0);
    let ranked = "procedure it:| result test >= holds|procedure test gives runs, holds, cheers:| \
                  x = roll d6| result runs if x < 3, otherwise holds if x < 6, otherwise cheers";
    assert_chance(ranked, "1", 4.0 / 6.0);
}

/// Unmerged, sixty hits could fall in 3⁶⁰ ways.
#[test]
fn equal_states_are_merged_inside_a_loop() {
    let text = "harm = 0|repeat roll 60 dice needing 3+ times:| \
                harm = harm + roll d3, at most 15|result harm";
    assert!(solved(&compiled(text).unwrap(), 5_000).is_ok());
}

#[test]
fn a_branch_that_cannot_be_taken_reads_nothing() {
    let program =
        compiled("if three > 5 and half > 0: result roll swing|result item 1 of ladder").unwrap();
    assert_eq!(Vec::from_iter(program.reads()), ["three", "ladder"]);
}
