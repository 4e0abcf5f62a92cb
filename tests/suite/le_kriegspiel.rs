//! The text of Le Kriegspiel gives melee only by its effects. The fitted table must have them.

use crate::support::*;

const GRADES: [&str; 5] = ["irregular", "light", "line", "elite", "guard"];

/// Each value of a roll between two types, with its chance.
fn roll(procedure: &str, red: &str, blue: &str) -> Vec<(String, f64)> {
    let found = Desk::new()
        .json(&format!("roll le-kriegspiel {procedure} red.type={red} blue.type={blue}"));
    let chances = found["distribution"].as_object().unwrap().iter();
    chances.map(|(value, chance)| (value.clone(), chance.as_f64().unwrap())).collect()
}

fn chance(roll: &[(String, f64)], wanted: impl Fn(&str) -> bool) -> f64 {
    roll.iter().filter(|(value, _)| wanted(value)).map(|(_, chance)| chance).sum()
}

fn mean(roll: &[(String, f64)]) -> f64 {
    roll.iter().map(|(value, chance)| value.parse::<f64>().unwrap() * chance).sum()
}

#[test]
fn the_texts_claims_hold_for_every_grade() {
    for grade in GRADES {
        let (foot, horse) = (&format!("{grade}-infantry"), &format!("{grade}-cavalry"));
        for (red, blue) in [(foot, foot), (horse, foot), (horse, horse)] {
            let routs = chance(&roll("melee", red, blue), |end| end.ends_with("routs"));
            assert!((routs - 5.0 / 6.0).abs() < 0.02, "{red} and {blue}: {routs}");
        }
        let beats = |red, blue| chance(&roll("melee", red, blue), |end| end.starts_with("blue"));
        assert!(beats(horse, foot) < 0.4 && beats(foot, horse) > 0.6, "{grade}");
        let unhurt = chance(&roll("winner-losses", foot, foot), |lost| lost == "0");
        assert!(unhurt > 5.0 / 6.0, "{grade}: {unhurt}");
        let beaten = |loser| mean(&roll("loser-losses", foot, loser));
        assert!(beaten(horse) < beaten(foot) / 2.0, "{grade}");
    }
    let upset = roll("winner-losses", "line-infantry", "elite-infantry");
    assert!(chance(&upset, |lost| lost != "0") > 0.5);
}

#[test]
fn tune_finds_the_rulebooks_melee_table_from_a_neutral_start() {
    let desk = Desk::new();
    desk.run("run ~/experiments/kriegspiel-melee.toml --out out");
    let book: toml_edit::DocumentMut = desk.run("rules le-kriegspiel --export").parse().unwrap();
    let found = csv_rows(desk.path("out/results.csv"));
    assert_eq!(found.len(), 7);
    for row in found {
        let entry = row["path"].split('.').skip(1).fold(book.as_item(), |item, key| &item[key]);
        let value = entry["value"].as_float().or(entry["value"].as_integer().map(|n| n as f64));
        assert_eq!(value, Some(number(&row, "value")), "{row:?}");
        assert_ne!(number(&row, "was"), number(&row, "value"), "{row:?}");
    }
    assert!(csv_rows(desk.path("out/targets.csv")).iter().all(|row| row["verdict"] == "met"));
}

#[test]
fn attacking_beats_random_orders() {
    let file = "tests/fixtures/le-kriegspiel/battle.toml";
    assert!(odds_of_file(file, "trials=300 blue.doctrine=random").red_score().low > 0.6);
}

#[test]
fn units_that_the_rules_cannot_have_are_refused() {
    for (words, message) in [
        ("red.weight=heavy", "only horse has a `weight`"),
        ("red.stands=41", "cannot have 205 figures"),
        ("red.figures=0", "`figures` cannot be 0"),
        ("blue.formation=square", "line-cavalry cannot use the formation `square`"),
        ("rulebook.melee.kills.winner=2", "`melee.kills.winner` cannot be 2"),
        ("rulebook.weapons.musket.medium=4", "`weapons.musket.medium` cannot be 4"),
    ] {
        let fight = "odds le-kriegspiel red.type=line-infantry blue.type=line-cavalry";
        Desk::new().refuses(&format!("{fight} {words}"), &[message]);
    }
}
