use engine::dice::{Narration, Scripted, Throw};
use engine::input::Source;

use super::*;
use crate::mechanics::Throws;
use crate::rulebook::Rulebook;

const CHART: &str = "roll,1-2,3-5,6+\n1-2,-,1,2\n3-5,3,,4\n6,5,6,7\n";
const KEYS: [Key; 2] = [Key::new(0), Key::new(1)];

fn try_chart(csv: &str, scale: Scale, shift: &str) -> Parsed<LookUp<i32>> {
    let text = format!("[it]\ndice = '1d6'\ntable = 'it.csv'\nmodifiers_shift = '{shift}'");
    let mut book = Rulebook::built_in("test", &text, "")?;
    book.read_charts(|_, _| read_sheet(&Source::new("it.csv", csv), false))?;
    LookUp::read(&book.section("it"), scale, |cell, _| cell.whole("a result", 0..=9))
}

fn chart(csv: &str, shift: &str) -> LookUp<i32> {
    try_chart(csv, Scale::Numbers, shift).unwrap()
}

#[test]
fn modifiers_move_the_roll_or_the_column_as_far_as_the_edge() {
    let (roll, column) = (chart(CHART, "roll"), chart(CHART, "column"));
    for (measure, modifiers, throw, by_roll, by_column) in [
        (1, 0, 1, 0, 0),
        (5, 0, 3, 0, 0),
        (2, 1, 2, 3, 1),
        (3, -1, 6, 0, 5),
        (4, 50, 1, 6, 2),
        (99, -50, 6, 2, 5),
        // The shift starts from the edge, however far off the chart the measure is.
        (-7, 1, 6, 5, 6),
    ] {
        let read = [&roll, &column].map(|chart| chart.cell(measure, modifiers, throw));
        assert_eq!(read, [by_roll, by_column], "{measure} {modifiers} {throw}");
    }
}

#[test]
fn a_fraction_of_a_modifier_is_diced_for() {
    // At +0 the first column gives 0, 3, 5 in 2, 3, 1 sixths; at +1, in 1, 3, 2.
    let (chart, query) = (chart(CHART, "roll"), Query { measure: 1, modifiers: 25 });
    let throws = Throws::of(|dice| chart.throw(query, KEYS, dice, |cell| cell).1).unwrap();
    let ways: Vec<_> = throws.chances.iter().map(|&(cell, p)| (cell, (p * 24.0).round())).collect();
    assert_eq!(ways, [(0, 7.0), (3, 12.0), (5, 5.0)]);
    assert!((chart.chance(query, |cell| cell == 5) - 5.0 / 24.0).abs() < 1e-12);
}

#[test]
fn a_throw_is_told_with_its_row_and_column() {
    let told = |shift, modifiers| {
        let chart = chart(CHART, shift);
        let mut dice = (Scripted::new(&[(KEYS[0], 1), (KEYS[1], 5)]), Narration::default());
        let (fall, _) = chart.throw(Query { measure: 4, modifiers }, KEYS, &mut dice, |cell| cell);
        dice.narrate(|| chart.in_words(fall));
        dice.1.lines.into_iter().map(|line| line.text).collect::<String>()
    };
    assert_eq!(told("roll", 0), "1d6 throws 5: row 3-5, column 3-5");
    assert_eq!(told("roll", 50), "1d6 throws 5, and +0.5, diced to +1, makes 6: row 6, column 3-5");
    assert_eq!(
        told("column", -100),
        "1d6 throws 5, and -1 shifts the column from 3-5: row 3-5, column 1-2"
    );
}

#[test]
fn odds_are_rounded_down() {
    let chart =
        try_chart("roll,<1:2,1:2,1:1,3-2,3:1+\n1-6,1,2,3,4,5", Scale::Odds, "roll").unwrap();
    let stands = [(4, 9), (4, 8), (9, 10), (7, 7), (14, 10), (9, 6), (29, 10), (3, 1), (200, 1)];
    let read = stands.map(|(own, enemy)| chart.cell(odds(own, enemy), 0, 1));
    assert_eq!(read, [1, 2, 2, 3, 3, 4, 4, 5, 5]);
}

#[test]
fn the_same_chart_may_be_typed_in_many_ways() {
    for csv in [
        &CHART.replace(',', ";"),
        &CHART.replace(',', "\t"),
        &CHART.replace(',', " | "),
        &CHART.replace('\n', ",,\n\n"),
        &format!("Fire, p. 14\n,Stands firing,,\n{CHART}# Checked twice, by me\n"),
        "roll,,1-2,3-5,6+,Notes\n1-2,,-,1,2,smudged\n3-5,,3,,4,\n6,,5,6,7",
        "#dice,1-2,3-5,6+\n#0,9,9,9\n1-2,-,1,2\n#checked\n3-5,3,,4\n# 6,1,1,1\n6,5,6,7\n#7+,9,9,9",
        &format!("#old,1,2,3\n{CHART}"),
        "roll,1-2,3-5,6+,notes\n1-2,-,1,2,\"see\n14, 15\"\n3-5,3,,4,\"\n6,5,6,7,\"",
        "# Fire\n\n1, 2 or 3 dice.\n\n| **d6** | 1-2 | 3-5 | 6+ |\n|:-:|---|---|---|\n| 1-2 | - | \
         1 | 2 |\n| 3-5 | 3 | | 4 |\n| **6** | 5 | 6 | 7 |\n\nFrom p. 14",
        "d6 | 1-2 | 3-5 | 6+\n---|---|---|---\n1-2 | - | 1 | 2\n3-5 | 3 | | 4\n6 | 5 | 6 | 7",
        ",,1-2,3-5,6+\n,1-2,-,1,2\n,3-5,3,,4\n,6,5,6,7",
        "D6,6 OR MORE,3 to 5,≤2\n6+,7,6,5\n3–5,4,No Effect,3\n2 or less,2,1,—",
    ] {
        assert_eq!(chart(csv, "roll").cells, [0, 1, 2, 3, 0, 4, 5, 6, 7], "{csv}");
    }
}

#[test]
fn a_ditto_repeats_the_result_above() {
    assert_eq!(chart("d6,1,2+\n1-2,1,2\n3-5,\",3\n6,\",\"", "roll").cells, [1, 2, 1, 3, 1, 3]);
}

#[test]
fn a_faulty_chart_is_refused_at_the_cell() {
    for (right, wrong, place, words) in [
        ("3-5,3", "4-5,3", "3:1", "the rows `1-2` and `4-5` leave a gap: nothing covers 3"),
        ("3-5,6+", "3-6,6+", "1:14", "the columns `3-6` and `6+` overlap"),
        ("1-2,3-5,6+", "3-5,1-2,6+", "1:10", "out of order"),
        ("5,6,7", "5,6", "4:5", "this row has 2 results, and the chart has 3 columns"),
        ("5,6,7", "5,6,7,8", "4:9", "this row has 4 results"),
        ("6,5,6,7", "", "3:1", "1d6 can throw 6, and the rows stop at `3-5`"),
        ("\n1-2", "\n02-Jan", "2:1", "looks like a date"),
        ("\n1-2", "\n#NAME?", "2:1", "looks like a formula"),
        ("\n1-2", "\nlow", "2:1", "cannot read the heading `low`"),
        ("3-5,6+", ",6+", "1:10", "a heading is missing"),
        (",,4", ",\"1,4", "3:7", "quote is not closed"),
        ("6,5,6,7\n", "6,5,6,\"7\n7+,8,8,8\"", "4:7", "quote is not closed"),
        (",,4", ",x,4", "3:7", "found `x`"),
        ("roll,1-2,3-5,6+\n", "", "1:1", "no line of column headings"),
        (CHART, "", "", "no row"),
    ] {
        let fault = try_chart(&CHART.replace(right, wrong), Scale::Numbers, "roll").unwrap_err();
        let text = fault.render(miette::Severity::Error, false);
        assert!(
            text.contains(words)
                && (place.is_empty() || text.contains(&format!("it.csv:{place}]"))),
            "{text}"
        );
    }
    let refusal = |csv, shift| try_chart(csv, Scale::Single, shift).unwrap_err().message;
    assert!(refusal(CHART, "roll").contains("second column"));
    assert!(refusal("roll,result\n1-6,1", "column").contains("one column"));
}
