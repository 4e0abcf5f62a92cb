//! Answers worked out apart from Sandtable. See `tests/reference/README.md`.

use sandtable::{Experiment, Outcome};

use crate::support::*;

const OUTCOMES: [(Outcome, &str); 4] = [
    (Outcome::RedWin, "red_win"),
    (Outcome::BlueWin, "blue_win"),
    (Outcome::Draw, "draw"),
    (Outcome::Timeout, "timeout"),
];

#[test]
fn mutiny_engagements_match_when_solved_and_when_sampled() {
    const TRIALS: f64 = 200_000.0;
    let rows = csv_rows(repo("tests/reference/mutiny-engagements.csv"));
    assert_eq!(rows.len(), 41);
    for row in rows {
        let exact = odds("rules = 'mutiny'", &row["settings"]);
        let sampled =
            odds("rules = 'mutiny'", &format!("{} method=sample trials={TRIALS}", row["settings"]));
        assert_eq!(exact.trials(), None, "{}", row["case"]);
        for (outcome, column) in OUTCOMES {
            let truth = number(&row, column);
            assert!((exact.of(outcome).value - truth).abs() < 1e-8, "{} {column}", row["case"]);
            // One trial's grace, since a count cannot be a fraction of a very rare outcome.
            let room = 4.5 * (truth * (1.0 - truth) / TRIALS).sqrt() + 1.0 / TRIALS;
            assert!((sampled.of(outcome).value - truth).abs() <= room, "{} {column}", row["case"]);
        }
    }
}

#[test]
fn mutiny_matches_on_other_ground_and_under_the_other_readings() {
    let rows = csv_rows(repo("tests/reference/mutiny-variations.csv"));
    assert!(rows.len() >= 20);
    for row in rows {
        let words: Vec<&str> = row["settings"].split_whitespace().chain(["method=exact"]).collect();
        let results = Experiment::parse("rules = 'mutiny'", &words).unwrap().run().unwrap();
        for column in ["red_win", "blue_win", "draw", "timeout", "red_lost", "blue_lost", "turns"] {
            assert!(
                (results.column(column).unwrap()[0].value - number(&row, column)).abs() < 1e-8,
                "{} {column}",
                row["case"]
            );
        }
    }
}

#[test]
fn procedures_match_the_printed_tables() {
    let desk = Desk::new();
    for row in csv_rows(repo("tests/reference/procedures.csv")) {
        let found =
            desk.json(&format!("roll {} {} {}", row["rules"], row["procedure"], row["settings"]));
        let expected: Vec<(&str, &str)> =
            row["distribution"].split(' ').filter_map(|pair| pair.split_once('=')).collect();
        assert_eq!(found["distribution"].as_object().unwrap().len(), expected.len(), "{row:?}");
        for (value, chance) in expected {
            assert!(
                (found["distribution"][value].as_f64().unwrap() - chance.parse::<f64>().unwrap())
                    .abs()
                    < 1e-8,
                "{row:?}"
            );
        }
    }
}

#[expect(dead_code, reason = "the example's `main` is not called")]
#[path = "../../examples/risk.rs"]
mod risk;

#[test]
fn risk_matches_osbornes_table() {
    let rows = csv_rows(repo("tests/reference/risk-osborne-2003.csv"));
    assert_eq!(rows.len(), 100);
    for row in rows {
        let game =
            risk::Risk::new(number(&row, "attackers") as u8, number(&row, "defenders") as u8);
        assert_eq!(
            format!("{:.3}", sandtable::solve(&game).unwrap().of(Outcome::RedWin).value),
            row["attacker_wins"]
        );
    }
}
