//! Procedures made at random. `PROPTEST_CASES=100000` makes a longer search of them.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn number() -> impl Strategy<Value = String> {
    let plain = select(vec![
        "1",
        "2",
        "x",
        "y",
        "enemy.stands",
        "roll d3",
        "count 2+ in a",
        "count 1 or 3 in b",
        "count x or less in b",
        "total of a",
        "total of highest 2 of (a + b)",
        "lowest of b",
        "size of a",
        "total of those 2+ in a",
        "(x / 3 rounded by dice)",
        "(roll 2 d2 rerolling 1 needing 2+)",
        "(roll d2 exploding 2 up to 2 times)",
        "worse(a)",
    ]);
    plain.prop_map(str::to_owned).prop_recursive(2, 4, 2, |part| {
        let forms = vec!["(A + B)", "(A - B)", "min(A, B)", "(A if x > 1, otherwise B)"];
        (part.clone(), part, select(forms))
            .prop_map(|(a, b, form)| form.replace('A', &a).replace('B', &b))
    })
}

fn block() -> impl Strategy<Value = String> {
    let forms = vec![
        "x = N",
        "add N to y",
        "enemy loses N",
        "a = roll min(N, 2) d3",
        "b = a",
        "a = highest 2 of (a + b)",
        "reroll N in a",
        "reroll 2 or less in b",
    ];
    let step = (select(forms), number()).prop_map(|(form, number)| form.replace('N', &number));
    step.prop_recursive(2, 6, 2, |inner| {
        let heads = vec![
            "if N > 1:",
            "repeat min(N, 2) times:",
            "repeat 4 times:",
            "for each face in a:| add face to y",
            "for each one, other in a, b:| add one - other to x",
            "for each side:",
            "",
        ];
        (select(heads), number(), inner.clone(), inner).prop_map(|(head, number, first, second)| {
            match head {
                "" => format!("{first}|{second}"),
                _ => {
                    format!("{}| {}|{second}", head.replace('N', &number), first.replace('|', "| "))
                }
            }
        })
    })
}

fn procedure() -> impl Strategy<Value = String> {
    (block(), number()).prop_map(|(block, last)| {
        let (first, rest) = ("x = 1|y = 0|a = roll 2 d3|b = roll 1 d3", "size of a + size of b");
        let body = format!("{first}|{block}|result {last} + 0 * (x + y + {rest})");
        let worse = "procedure worse(pool):| reroll 3 in pool| result lowest of pool";
        format!("procedure it:| {}|{worse}", body.replace('|', "| "))
    })
}

/// A procedure with some words taken out, and others put in.
fn spoilt() -> impl Strategy<Value = String> {
    let words = "roll dice d6 0d0 d(0) 99999999999 ( ) , : + - / 4+ | \t is not and or if \
        otherwise repeat until times for each in of by result stop own enemy.stands red loses \
        routs wins say \"{x}\" \"{ é – shuffle deck = draw from look up fire row column item \
        ladder symbols hit keeping highest count exploding needing rounded down gives procedure \
        turn start: half swing # %";
    let edits = prop::collection::vec(
        (any::<usize>(), 0..3usize, select(Vec::from_iter(words.split(' ')))),
        1..4,
    );
    (procedure(), edits).prop_map(|(text, edits)| {
        let mut words: Vec<&str> = text.split(' ').collect();
        for (at, dropped, word) in edits {
            let at = at % words.len();
            words.splice(at..words.len().min(at + dropped), [word]);
        }
        words.join(" ")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_solver_agrees_with_throwing_every_face(text in procedure()) {
        let program = compiled(&text).unwrap();
        if let Some(slow) = by_every_face(&program) {
            let (slow, fast) = (slow.unwrap(), solved(&program, usize::MAX).unwrap());
            prop_assert!(slow.keys().eq(fast.keys()));
            prop_assert!(slow.values().zip(fast.values()).all(|(a, b)| (a - b).abs() < 1e-12));
        }
    }

    #[test]
    fn a_procedure_less_its_comments_is_the_same_procedure(text in procedure()) {
        let parse = |text: &str|
            Procedures::parse(&Source::new("test", text).whole()).unwrap().plain();
        let plain = parse(&text.replace('|', " # why\r\n\n"));
        prop_assert_eq!(&parse(&plain), &plain);
        prop_assert_eq!(parse(&text.replace('|', "\n")), plain);
    }

    #[test]
    fn any_text_is_refused_or_played(text in prop_oneof![8 => spoilt(), 1 => "\\PC{0,40}"]) {
        let program = compiled(&text).map_err(Obstacle::Fault);
        match program.and_then(|program| solved(&program, 20_000)) {
            Ok(chances) => prop_assert!((chances.values().sum::<f64>() - 1.0).abs() < 1e-9),
            Err(Obstacle::Fault(fault) | Obstacle::TooBig(fault)) => {
                prop_assert!(engine::input::Error::from(fault).to_string().contains("error"));
            }
        }
    }
}
