//! What every rule set must do. Each has a mirror `engagement.toml` and `battle.toml`, and
//! `duels.toml`, in its folder under `tests/fixtures`.

use std::collections::HashMap;

use parquet::record::Field;
use sandtable::Outcome;

use crate::support::*;

fn fixtures() -> Vec<(String, u64)> {
    let both = |name: &String| {
        [("engagement", 20_000), ("battle", 300)]
            .map(|(kind, trials)| (format!("tests/fixtures/{name}/{kind}.toml"), trials))
    };
    rule_sets().iter().flat_map(both).collect()
}

#[test]
fn results_are_the_same_bytes_on_any_threads_and_in_any_process() {
    for (file, trials) in fixtures() {
        let desk = Desk::new();
        let bytes = |threads: u32, seed: u32| {
            desk.run(&format!(
                "run ~/{file} --trials {trials} --threads {threads} --seed {seed} --out out \
                 --replace"
            ));
            ["results.csv", "results.parquet", "charts/outcomes.svg", "charts/outcomes.png"]
                .map(|name| std::fs::read(desk.path("out").join(name)).unwrap())
        };
        let first = bytes(1, 1);
        assert!([1, 2, 7].into_iter().all(|threads| bytes(threads, 1) == first), "{file}");
        assert_ne!(bytes(2, 2)[0], first[0]);
    }
}

#[test]
fn a_mirror_match_is_mostly_decided_and_even() {
    for (file, trials) in fixtures() {
        let grounds: &[&str] =
            if file.contains("battle") { &["", "terrain=random"] } else { &[""] };
        for ground in grounds {
            let odds = odds_of_file(&file, &format!("trials={} {ground}", trials * 20));
            assert!(
                odds.of(Outcome::RedWin).value + odds.of(Outcome::BlueWin).value > 0.9,
                "{file}: {odds:?}"
            );
            assert!(
                (odds.red_score().value - 0.5).abs() < 4.5 * standard_error(odds.red_score()),
                "{file} {ground}: {odds:?}"
            );
        }
    }
}

#[test]
fn every_trial_ends_and_the_rows_add_up_to_the_results_and_replay_alike() {
    for (file, trials) in fixtures() {
        let desk = Desk::new();
        desk.run(&format!(
            "run ~/{file} --trials {trials} --set max_turns=7 --raw --out out --replace"
        ));
        let result = &csv_rows(desk.path("out/results.csv"))[0];
        let rows = parquet_rows(&desk.path("out/trials.parquet"));
        let whole = |name: &str| {
            let whole = |row: &HashMap<String, Field>| match &row[name] {
                Field::Long(whole) => *whole,
                other => panic!("{name} is {other}"),
            };
            rows.iter().map(whole).collect::<Vec<_>>()
        };
        assert_eq!(whole("trial"), (0..trials as i64).collect::<Vec<_>>());
        assert!(whole("turns").iter().all(|turns| (1..=7).contains(turns)));

        let shares = ["red_win", "blue_win", "draw", "timeout"];
        assert!(
            (shares.iter().map(|share| number(result, share)).sum::<f64>() - 1.0).abs() < 1e-12
        );
        for share in shares {
            assert_eq!(
                rows.iter().filter(|row| row["outcome"] == Field::Str(share.into())).count() as f64
                    / trials as f64,
                number(result, share)
            );
        }
        for side in ["red", "blue"] {
            let (start, left) = (whole(&format!("{side}_start")), whole(&format!("{side}_left")));
            assert!(start.iter().zip(&left).all(|(start, left)| (0..=*start).contains(left)));
            let lost: f64 = start
                .iter()
                .zip(&left)
                .map(|(start, left)| (start - left) as f64 / *start as f64)
                .sum();
            assert!((lost / trials as f64 - number(result, &format!("{side}_lost"))).abs() < 1e-9);
        }

        for trial in [0, 1, 2, 255, 256, trials as usize - 1] {
            let story = desk.run(&format!("replay ~/{file} --set max_turns=7 --trial {trial}"));
            assert!(
                story
                    .trim_end()
                    .ends_with(&format!("Outcome: {}", rows[trial]["outcome"]).replace('"', "")),
                "{file}, trial {trial}"
            );
            for side in ["Red", "Blue"] {
                let told =
                    story.lines().map(str::trim).filter(|line| line.starts_with(side)).filter_map(
                        |line| {
                            line.split_once(" loses ")?
                                .1
                                .split_once(' ')?
                                .0
                                .parse::<i64>()
                                .ok()
                                .filter(|_| line.contains(", and ") && !line.contains("a tie"))
                        },
                    );
                let column = |name: &str| whole(&format!("{}_{name}", side.to_lowercase()))[trial];
                assert_eq!(told.sum::<i64>(), column("start") - column("left"), "{story}");
            }
        }
    }
}

#[test]
fn a_battle_of_one_unit_a_side_agrees_with_the_same_engagement() {
    for name in rule_sets() {
        let fixture: toml_edit::DocumentMut =
            std::fs::read_to_string(repo(&format!("tests/fixtures/{name}/duels.toml")))
                .unwrap()
                .parse()
                .unwrap();
        let doctrine = fixture["doctrine"].as_str().unwrap();
        for duel in fixture["duels"].as_array().unwrap() {
            let words: Vec<&str> =
                duel.as_array().unwrap().iter().filter_map(|word| word.as_str()).collect();
            let top = format!("rules = '{name}'\nrange = 18\nmax_turns = 12\nmethod = 'sample'\n");
            let unit = |side: usize| {
                format!("{{ type = '{}', stance = '{}' }}", words[2 * side], words[2 * side + 1])
            };
            let engagement =
                odds(&format!("{top}red = {}\nblue = {}", unit(0), unit(1)), "trials=100000");
            let mut battles =
                vec![format!("red.units = [{}]\nblue.units = [{}]", unit(0), unit(1))];
            if (words[1], words[3]) == ("charge", "hold") {
                let army = |side: &str, kind: &str| {
                    format!(
                        "{side} = {{ units = [{{ type = '{kind}' }}], doctrine = {doctrine} }}\n"
                    )
                };
                battles.push(army("red", words[0]) + &army("blue", words[2]));
            }
            for armies in battles {
                // The table is deep enough that nobody is driven against its edge.
                let battle =
                    odds(&format!("{top}table.depth = 600\n{armies}"), "trials=10000 seed=2");
                for (a, b) in [
                    (engagement.red_score(), battle.red_score()),
                    (engagement.turns(), battle.turns()),
                    (engagement.measures()[0], battle.measures()[0]),
                ] {
                    assert!(
                        (a.value - b.value).abs()
                            < 4.5 * standard_error(a).hypot(standard_error(b)),
                        "{armies}: {a:?} and {b:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_exported_rulebook_loads_again_and_gives_the_same_results() {
    for name in rule_sets() {
        let desk = Desk::new();
        let exported = desk.run(&format!("rules {name} --export"));
        assert_eq!(desk.write("all.toml", &exported).run("rules all.toml --export"), exported);
        for kind in ["engagement", "battle"] {
            let run = |more: &str| {
                desk.run(&format!(
                    "run ~/tests/fixtures/{name}/{kind}.toml --trials 200 --out out --replace \
                     {more}"
                ));
                (
                    desk.read("out/results.csv"),
                    serde_json::from_str::<serde_json::Value>(&desk.read("out/run.json")).unwrap()
                        ["assumed"]
                        .clone(),
                )
            };
            assert_eq!(run("--set rules=all.toml"), run(""));
        }
    }
}

#[test]
fn a_fight_ends_even_when_nobody_can_hurt_anybody() {
    for name in rule_sets() {
        let odds = odds_of_file(
            &format!("tests/fixtures/{name}/engagement.toml"),
            "trials=100 red.stance=hold blue.stance=hold range=200 max_turns=9",
        );
        assert_eq!((odds.of(Outcome::Timeout).value, odds.turns().value), (1.0, 9.0));
    }
}

/// These guard against change and prove nothing: a change of rules shows here as a readable diff.
#[test]
fn playthroughs_are_as_stored() {
    for (file, _) in fixtures() {
        let name =
            file.trim_start_matches("tests/fixtures/").trim_end_matches(".toml").replace('/', "-");
        insta::assert_snapshot!(name, Desk::new().run(&format!("replay ~/{file}")));
    }
}

#[test]
fn every_study_runs_within_a_sweep_and_gives_the_same_bytes_on_any_threads() {
    for (file, _) in fixtures() {
        let (desk, rules) = (Desk::new(), file.split('/').nth(2).unwrap());
        let listed = desk.run(&format!("rules {rules} --export"));
        let book: toml_edit::DocumentMut = listed.parse().unwrap();
        let modifier = book.iter().find_map(|(section, table)| {
            let (name, _) = table.get("modifiers")?.as_table()?.iter().next()?;
            Some(format!("rulebook.{section}.modifiers.{name}"))
        });
        let (modifier, is_battle) = (modifier.unwrap(), file.contains("battle"));
        let stands = if is_battle { "all.stands" } else { "stands" };
        let more = format!("changes.more = {{ 'red.{stands}' = {{ add = 1 }} }}");
        let vary = format!("vary = {{ '{modifier}' = [-1, 1] }}");
        let studies = [
            format!("kind = 'effects'\n{more}"),
            format!("kind = 'balance'\n{more}"),
            format!("kind = 'balance'\nvary = 'red.{stands}'\nwithin = '2..4'"),
            format!("kind = 'matrix'\nred.red.{stands} = [2, 3]\nblue.blue.{stands} = [2, 3]"),
            format!("kind = 'robustness'\nsamples = 2\n{vary}\nof.kind = 'effects'\nof.{more}"),
            format!("kind = 'tune'\n{vary}\ntargets = [{{ range = [0.45, 0.55] }}]"),
        ];
        let fight = std::fs::read_to_string(repo(&file)).unwrap();
        desk.write(
            "army.csv",
            std::fs::read(repo(&format!("tests/fixtures/{rules}/army.csv"))).unwrap(),
        );
        for study in studies {
            let text = format!("{fight}\n[sweep]\nmax_turns = [6, 9]\n[study]\n{study}");
            let [(said, one), (_, three)] = [1, 3]
                .map(|threads| desk.study(&text, &format!("--trials 10 --threads {threads}")));
            assert_eq!(one, three, "{text}");
            assert_eq!(one.last().unwrap()["max_turns"], "9", "{text}");
            assert_has(&said, &["- Turn limit: 6.", "- Turn limit: 9."]);
            assert!(!desk.files("out/charts").is_empty());
        }
    }
}

/// Neighbouring cells share the solver's states, which must not show in any digit.
#[test]
fn a_cell_of_an_exact_sweep_is_the_fight_solved_alone() {
    for name in rule_sets() {
        let file = std::fs::read_to_string(repo(&format!("tests/fixtures/{name}/engagement.toml")));
        let file: toml_edit::DocumentMut = file.unwrap().parse().unwrap();
        let [red, blue] = ["red", "blue"].map(|side| file[side]["type"].as_str().unwrap());
        let fight = format!(
            "rules = '{name}'\nmethod = 'exact'\nred.type = '{red}'\nblue.type = '{blue}'\n"
        );
        let sweep = "range = [3, 9]\n'red.stands' = [2, 3]\n'blue.stands' = [3, 2]\n\
                     max_turns = [5, 2]";
        let desk = Desk::new();
        let (_, cells) = desk.study(&format!("{fight}[sweep]\n{sweep}"), "--threads 1");
        assert_eq!(cells, desk.study(&format!("{fight}[sweep]\n{sweep}"), "--threads 3").1);
        for cell in &cells {
            let paths = ["range", "red.stands", "blue.stands", "max_turns"];
            let words = paths.map(|path| format!("{path}={}", cell[path])).join(" ");
            let alone = desk.json(&format!(
                "odds {name} red.type={red} blue.type={blue} {words} --method exact"
            ));
            for column in ["red_win", "blue_win", "draw", "red_lost", "blue_lost", "turns"] {
                assert_eq!(alone[column], number(cell, column), "{name} {words}: {column}");
            }
        }
    }
}
