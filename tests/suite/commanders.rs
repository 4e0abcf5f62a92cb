//! The expert, under every rule set: he beats the styles, and his battles measure the rules.
//! `docs/battles.md` has the same figures from many more trials.

use sandtable::Estimate;
use sandtable::Outcome::Timeout;

use crate::support::*;

const EXPERTS: &str = "terrain=random swap_sides=true red.doctrine=expert blue.doctrine=expert";

/// Red's score between two experts with the fixture's army, after some changes.
fn score(set: &str, trials: u32, changes: &str) -> Estimate {
    let file = format!("tests/fixtures/{set}/battle.toml");
    odds_of_file(&file, &format!("{EXPERTS} trials={trials} {changes}")).red_score()
}

/// The most that it could be, by the margin that all these tests allow for luck.
fn at_best(score: Estimate) -> f64 {
    score.value + 3.0 * standard_error(score)
}

#[test]
fn the_expert_beats_every_style_and_trick() {
    for set in rule_sets() {
        for (opponent, least) in [
            ("attack", 0.65),
            ("flank", 0.65),
            ("defend", 0.55),
            ("defend blue.doctrine.counterattack=1", 0.55),
            ("attack blue.doctrine.wait=1000", 0.55),
            ("attack blue.doctrine.withdraw=0", 0.55),
            ("attack blue.doctrine.charge_odds=0", 0.55),
            ("attack blue.doctrine.charge_odds=1", 0.55),
            ("expert blue.all.stance=hold", 0.55),
        ] {
            let score = score(&set, 200, &format!("blue.doctrine={opponent}"));
            assert!(at_best(score) > least && score.value > 0.5, "{set}, {opponent}: {score:?}");
        }
    }
}

#[test]
fn two_experts_are_even_and_fight_to_a_decision() {
    for set in rule_sets() {
        let file = format!("tests/fixtures/{set}/battle.toml");
        let odds = odds_of_file(&file, &format!("{EXPERTS} swap_sides=false trials=1000"));
        let score = odds.red_score();
        assert!((score.value - 0.5).abs() < 4.0 * standard_error(score), "{set}: {score:?}");
        assert!(odds.of(Timeout).value < 0.1, "{set}: {odds:?}");
    }
}

/// Each rule set's `additions.txt` lists them, one to a line.
#[test]
fn one_more_unit_stand_or_point_of_quality_or_a_better_general_is_no_handicap() {
    for set in rule_sets() {
        let listed = std::fs::read_to_string(repo(&format!("tests/fixtures/{set}/additions.txt")));
        for addition in listed.unwrap().lines().filter(|line| !line.starts_with('#')) {
            let score = score(&set, 400, addition);
            assert!(at_best(score) > 0.48, "{set}, {addition}: {score:?}");
        }
    }
}

#[test]
fn the_order_of_a_lists_rows_changes_nothing() {
    for set in rule_sets() {
        let desk = Desk::new();
        let list =
            std::fs::read_to_string(repo(&format!("tests/fixtures/{set}/army.csv"))).unwrap();
        let rows =
            list.lines().take(1).chain(list.lines().skip(1).collect::<Vec<_>>().into_iter().rev());
        desk.write("reversed.csv", rows.collect::<Vec<_>>().join("\n"));
        let reversed = format!("red.army={}", desk.path("reversed.csv").display());
        for doctrine in ["expert", "attack"] {
            let both = format!("red.doctrine={doctrine} blue.doctrine={doctrine} swap_sides=false");
            assert_eq!(
                score(&set, 50, &format!("{both} {reversed}")),
                score(&set, 50, &both),
                "{set}"
            );
        }
    }
}

/// Whatever battles it changes at all, it changes either way alike.
#[test]
fn one_percent_on_every_weight_hardly_moves_the_score() {
    for set in rule_sets() {
        let book: toml_edit::DocumentMut =
            Desk::new().run(&format!("rules {set} --export")).parse().unwrap();
        for factor in [0.99, 1.01] {
            let weights = book["expert"].as_table().unwrap().iter().filter_map(|(name, entry)| {
                let value = entry.get("value")?;
                let value = value.as_float().or(value.as_integer().map(|own| own as f64))?;
                Some(format!("red.doctrine.weights.{name}={}", value * factor))
            });
            let weights: Vec<_> = weights.collect();
            assert!(weights.len() > 50);
            let score = score(&set, 300, &weights.join(" "));
            assert!(
                (score.value - 0.5).abs() < 0.02 + 2.0 * standard_error(score),
                "{set}: {score:?}"
            );
        }
    }
}

#[test]
fn the_loser_loses_more_once_he_is_pursued() {
    for set in rule_sets() {
        let desk = Desk::new();
        desk.run(&format!("run ~/tests/fixtures/{set}/battle.toml --trials 300 --raw --out out"));
        let mut lost = [0.0; 2];
        for row in parquet_rows(&desk.path("out/trials.parquet")) {
            let whole = |name: String| row[&name].to_string().parse::<f64>().unwrap();
            for side in ["red", "blue"] {
                let has_won = row["outcome"].to_string().contains(side);
                lost[usize::from(has_won)] +=
                    1.0 - whole(format!("{side}_left")) / whole(format!("{side}_start"));
            }
        }
        assert!(lost[0] > 1.5 * lost[1], "{set}: {lost:?}");
    }
}

#[test]
fn a_house_rule_changes_how_he_uses_the_troops_that_it_touches() {
    let text = "rules = 'john-company'\nrange = 10\nred.units = [{ type = 'sepoy-light-cavalry', \
                count = 2 }]\nblue.units = [{ type = 'european-infantry', count = 2, stance = \
                'hold' }]\n";
    let desk = Desk::new();
    desk.write("a.toml", text);
    let early_charges = |modifier: i32| {
        let set = format!("--set rulebook.confrontation.modifiers.horse-against-line={modifier}");
        let stories =
            (0..10).map(|trial| desk.run(&format!("replay a.toml --trial {trial} {set}")));
        stories.filter(|story| story.split("Turn 3").next().unwrap().contains("(Charge)")).count()
    };
    let [deadly, hopeless] = [8, -12].map(early_charges);
    assert!(deadly >= 9 && hopeless <= 2, "{deadly}, {hopeless}");
}

#[test]
fn a_formation_or_a_stance_in_the_list_is_obeyed() {
    let text = "rules = 'john-company'\nred.units = [{ type = 'sepoy-infantry', name = 'Kept', \
                formation = 'column', count = 2 }, { type = 'sepoy-infantry', name = 'Still', \
                stance = 'hold' }]\nblue.units = [{ type = 'sepoy-infantry', count = 2 }, { type \
                = 'native-heavy-cavalry' }]";
    let desk = Desk::new();
    desk.write("a.toml", text);
    for trial in 0..10 {
        let story = desk.run(&format!("replay a.toml --trial {trial}"));
        let mut lines = story.lines().map(str::trim);
        assert!(
            !lines.any(|line| line.starts_with("Red Kept") && line.contains(" forms ")
                || line.starts_with("Red Still moves")),
            "{story}"
        );
    }
}

#[test]
fn self_play_mends_bad_weights_and_writes_rules_that_load() {
    let desk = Desk::new();
    let text = "rules = 'mutiny'\nkind = 'battle'\nrulebook.expert = { charge = 0.1, next-volley \
                = 0, moving-volley = 0, supports = 0.5, reserve = 0.5 }\n[study]\nkind = \
                'self-play'\ntypes = ['sikhs', 'loyal-sowars']";
    let (said, rows) = desk.study(text, "--trials 16000");
    let before = rows.iter().find(|row| row["opponent"] == "before-tuning").unwrap();
    assert!(number(before, "score_low") > 0.5, "{said}");
    assert_has(&said, &["best reply", "house-rules.toml"]);
    let weights = csv_rows(desk.path("out/weights.csv"));
    let reserve = weights.iter().find(|row| row["path"] == "rulebook.expert.reserve").unwrap();
    let listed = desk.run("rules out/house-rules.toml expert.reserve");
    assert_has(&listed, &[&number(reserve, "value").to_string()]);
    desk.write("a.toml", format!("red.doctrine = 'attack'\n{text}"));
    desk.refuses("check a.toml", &["takes no `red.doctrine`"]);
}

#[test]
fn a_weight_counts_in_a_study_but_is_not_counted_as_a_rule() {
    let desk = Desk::new();
    let text = "rules = 'mutiny'\nred.units = [{ type = 'sikhs', count = 3 }]\nblue.units = [{ \
                type = 'sikhs', count = 3 }]\nblue.doctrine = 'attack'\nrulebook.expert.urge = \
                0.1\n[study]\nkind = 'effects'\nchanges.timid = { 'rulebook.expert.retreat' = -50 \
                }";
    let (said, rows) = desk.study(text, "--trials 200");
    assert!(number(&rows[0], "effect_high") < 0.0, "{said}");
    assert_eq!(desk.run_both("check study.toml").1, "");
    assert!(!desk.read("out/run.json").contains("rulebook.expert.caution"));
}
