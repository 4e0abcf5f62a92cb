use engine::input::{Item, Source, Value};
use language::parse_expression;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rulebook::{Fact, Facts, Situation};

const WORDS: Vocabulary = Vocabulary {
    section: "test",
    unit: &[
        Fact { name: "charging", values: &[] },
        Fact { name: "formation", values: &["line", "square"] },
    ],
    scene: &[Fact { name: "uphill", values: &[] }],
    counts: &[],
};

fn clauses(text: &str) -> Option<Vec<Clause>> {
    let item = Item { value: Value::Text(text.into()), place: Source::new("", text).whole() };
    compile(&parse_expression(&item).ok()?, &WORDS, &mut Tags::new(["lance".to_owned()]))
}

/// How many hold. From the lowest, the bits of `case` are lance, charging, square and uphill.
fn holding(clauses: &[Clause], case: u32) -> usize {
    let [lance, charging, square, uphill] = [0, 1, 2, 3].map(|bit| case >> bit & 1);
    let own = Facts { state: charging, ..Facts::of_tags(lance) };
    let situation =
        Situation::new(own, Facts { state: 2 << square, ..Facts::default() }, uphill, []);
    clauses.iter().filter(|clause| clause.holds(situation.bits)).count()
}

#[test]
fn exactly_one_clause_holds_when_the_condition_does() {
    type Truth = fn([bool; 4]) -> bool;
    let cases: [(&str, Truth); 5] = [
        ("own is lance and own.charging and not enemy.formation is square", |[l, c, s, _]| {
            l && c && !s
        }),
        ("own is lance or own.charging and uphill", |[l, c, _, u]| l || c && u),
        ("(own is lance or own.charging) and enemy.formation is not square", |[l, c, s, _]| {
            (l || c) && !s
        }),
        ("NOT (uphill or own.charging) or uphill", |[_, c, _, u]| u || !c),
        ("always", |_| true),
    ];
    for (text, truth) in cases {
        let clauses = clauses(text).unwrap();
        for bits in 0..16u32 {
            let expected = truth([0, 1, 2, 3].map(|bit| bits >> bit & 1 == 1));
            assert_eq!(holding(&clauses, bits), usize::from(expected), "{text}, case {bits}");
        }
    }
}

/// A condition, and a bit for each of the 16 cases in which it holds.
fn conditions() -> impl Strategy<Value = (String, u16)> {
    let facts = vec![
        ("own is lance", 0xaaaa),
        ("own.charging", 0xcccc),
        ("enemy.formation is square", 0xf0f0),
        ("enemy.formation is not square", 0x0f0f),
        ("Uphill", 0xff00),
        ("always", 0xffff),
    ];
    let fact = select(facts).prop_map(|(text, truth)| (text.to_owned(), truth));
    fact.prop_recursive(4, 12, 2, |part| {
        (part.clone(), part, 0..3).prop_map(|((a, p), (b, q), join)| match join {
            0 => (format!("({a} and {b})"), p & q),
            1 => (format!("({a} or {b})"), p | q),
            _ => (format!("not {a}"), !p),
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_condition_agrees_with_its_truth_table((text, truth) in conditions()) {
        let clauses = clauses(&text).unwrap();
        for case in 0..16 {
            prop_assert_eq!(holding(&clauses, case), usize::from(truth >> case & 1));
        }
    }

    #[test]
    fn any_words_count_at_most_once(
        text in "((own|enemy|is|not|and|or|lance|uphill|own.formation|line|[()é–]) ?){0,7}",
    ) {
        let clauses = clauses(&text).unwrap_or_default();
        prop_assert!((0..16).all(|case| holding(&clauses, case) <= 1));
    }
}

#[test]
fn makes_no_bits_of_what_it_cannot_read() {
    let texts =
        ["", "own", "own is", "own is pike", "own.formation", "(uphill", "uphill uphill", "wet"];
    for text in texts.into_iter().chain([&*"(".repeat(500)]) {
        assert!(clauses(text).is_none(), "{text}");
    }
}
