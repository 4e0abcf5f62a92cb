//! Games that are all in files.

use crate::support::*;

const GAME: &str = r#"
title = "Skirmish"
procedures = "procedures.txt"

[fields]
stands = 3
aim = 4
range = 2

[situation]
fog = false

[marks]
pinned = false

[fire]
save = { value = 5, source = "assumed", range = [4, 6], about = "Private guess" }
night = { value = 1, source = "assumed", range = [0, 2] }

[fire.modifiers]
small = { value = -1, when = "own.stands < 2" }

[types.rifles]
aim = 3
range = 4
"#;

const PROCEDURES: &str = "
# A private remark.
turn:
    for each side:
        shoot

procedure shoot:
    hits = roll own.stands dice needing own.aim - fire.modifiers + (fire.night if fog) or more
    enemy loses hits - roll hits dice needing fire.save or more
    enemy.pinned = hits > own.range or enemy.pinned
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("game/game.toml", GAME).write("game/procedures.txt", PROCEDURES);
    desk
}

#[test]
fn the_shipped_games_match_an_independent_program() {
    const TRIALS: f64 = 40_000.0;
    let (desk, rows) = (Desk::new(), csv_rows(repo("tests/reference/mechanisms.csv")));
    assert_eq!(rows.len(), 60);
    for row in rows {
        let (game, settings) = (&row["game"], &row["settings"]);
        if !desk.path(game).exists() {
            desk.run(&format!("new {game}"));
            assert_eq!(desk.run_both(&format!("check {game}")).1, "");
        }
        let fight = |more: &str| desk.json(&format!("odds {game} {settings} {more}"));
        let (exact, sampled) = match row["procedure"].as_str() {
            "" => (fight("method=exact"), Some(fight(&format!("method=sample trials={TRIALS}")))),
            name => {
                (desk.json(&format!("roll {game} {name} {settings}"))["distribution"].take(), None)
            }
        };
        for (value, truth) in row["distribution"].split(' ').filter_map(|own| own.split_once('=')) {
            let truth: f64 = truth.parse().unwrap();
            assert!((exact[value].as_f64().unwrap_or(0.0) - truth).abs() < 1e-9, "{row:?}");
            let room = 4.5 * (truth * (1.0 - truth) / TRIALS).sqrt() + 1.0 / TRIALS;
            let found = sampled.as_ref().map_or(truth, |own| own[value].as_f64().unwrap());
            assert!((found - truth).abs() <= room, "{row:?}");
        }
    }
}

/// One die hits on 4+ and is not saved on 1 to 4: a third. A lone stand needs one more.
#[test]
fn fields_come_from_the_path_the_type_and_then_the_default() {
    let desk = desk();
    for (words, each, dice) in [
        ("", 1.0 / 3.0, 3),
        ("red.type=rifles", 4.0 / 9.0, 3),
        ("red.type=rifles red.aim={add=2} red.stands=2", 2.0 / 9.0, 2),
        ("red.stands=1", 2.0 / 9.0, 1),
        ("fog=true rulebook.fire.save=4", 1.0 / 6.0, 3),
    ] {
        let none = &desk.json(&format!("roll game shoot {words}"))["distribution"]["0"];
        assert!((none.as_f64().unwrap() - f64::powi(1.0 - each, dice)).abs() < 1e-12, "{words}");
    }
    let diced = desk.json("roll game shoot red.stands=1d2 blue.stands=9");
    assert!((diced["mean"].as_f64().unwrap() - (2.0 / 9.0 + 2.0 / 3.0) / 2.0).abs() < 1e-12);
    assert!((diced["modifiers"][0]["chance"].as_f64().unwrap() - 0.5).abs() < 1e-12);
}

#[test]
fn a_result_rests_on_the_assumed_values_that_play_can_reach() {
    let desk = desk();
    assert_eq!(desk.json("odds game")["assumed"], serde_json::json!(["rulebook.fire.save"]));
    assert_eq!(desk.json("odds game fog=true")["assumed"].as_array().unwrap().len(), 2);
}

#[test]
fn an_export_house_rules_and_shards_all_play_the_same_game() {
    let desk = desk();
    desk.write("whole.toml", desk.run("rules game --export"));
    desk.write("house.toml", "extends = 'game'\n[types.guards]\nlike = 'rifles'");
    let score = |rules: &str, kind: &str| {
        desk.json(&format!("odds {rules} red.type={kind}"))["red_score"].take()
    };
    assert_eq!(score("whole.toml", "rifles"), score("game", "rifles"));
    assert_eq!(score("house.toml", "guards"), score("game/game.toml", "rifles"));

    desk.write(
        "it.toml",
        "rules = 'game'\nmethod = 'sample'\ntrials = 500\n[sweep]\n'red.aim' = '2..5'",
    );
    desk.run("run it.toml --out whole");
    for part in 1..=2 {
        desk.run(&format!("run it.toml --shard {part}/2 --out part{part}"));
    }
    desk.succeeds("rm -r game");
    desk.run("merge part1 part2 --out merged");
    assert_eq!(desk.read("merged/results.csv"), desk.read("whole/results.csv"));
    assert_has(&desk.read("whole/report.html"), &["procedure shoot"]);
    for (name, bytes) in ["whole", "part1"].iter().flat_map(|folder| desk.contents(folder)) {
        assert!(!String::from_utf8_lossy(&bytes).contains("rivate"), "{name}");
    }
}

#[test]
fn every_study_of_engagements_plays_it() {
    let desk = desk();
    for study in [
        "kind = 'effects'",
        "kind = 'balance'\nvary = 'blue.stands'\nwithin = '1..9'",
        "kind = 'matrix'\nred.aim = [3, 4]\nblue.stands = [3, 4]",
        "kind = 'robustness'\nsamples = 20",
    ] {
        let (_, rows) = desk.study(&format!("rules = 'game'\n[study]\n{study}"), "");
        assert!(!rows.is_empty(), "{study}");
    }
    desk.write("battle.toml", "rules = 'game'\nkind = 'battle'");
    desk.refuses("run battle.toml", &["no battles"]);
}

#[test]
fn a_replay_shows_dice_that_come_to_what_the_trial_drew() {
    let desk = desk();
    desk.write(
        "it.toml",
        "rules = 'game'\nmethod = 'sample'\ntrials = 20\nred.stands = 6\nblue.stands = 9",
    );
    desk.run("run it.toml --raw");
    for (trial, row) in parquet_rows(&desk.path("results/it/trials.parquet")).iter().enumerate() {
        let told = desk.run(&format!("replay it.toml --trial {trial}"));
        assert_has(&told, &[&format!("on turn {}.", row["turns"])]);
        // "Red's shoot: hits is 3. (6 d6: 6 5 4 3 1 1; 3 at 4+)", and then
        // "Blue loses 2 stands, and has 7 left. (3 d6: 5 2 1; 1 at 5+)".
        let line = |words: &str| told.lines().find(|line| line.contains(words)).unwrap();
        let count = |line: &str, is_wanted: fn(&&str) -> bool| {
            let faces = line.split("d6: ").nth(1).and_then(|own| own.split(';').next());
            faces.map_or(0, |faces| faces.split(' ').filter(is_wanted).count())
        };
        let (shot, saved) = (line("Red's shoot"), line("Blue loses"));
        assert_has(shot, &[&format!("hits is {}.", count(shot, |face| *face >= "4"))]);
        assert_has(saved, &[&format!("Blue loses {} stand", count(saved, |face| *face < "5"))]);
    }
}

#[test]
fn what_cannot_end_is_refused_and_what_is_too_big_is_sampled() {
    let desk = desk();
    let with = |text: &str| desk.write("game/procedures.txt", text);
    with("turn:\n    repeat until roll d6 > 6:\n        red.pinned = not red.pinned");
    desk.refuses("odds game", &["procedures.txt:2:", "does not end"]);
    desk.refuses("check game", &["procedures.txt:2:", "does not end"]);
    with("turn:\n    blue loses 1\n    red loses 1 / (blue.stands - 1) rounded down");
    desk.refuses("odds game", &["procedures.txt:3:", "divides by zero"]);

    // Of 41 dice the middle one is 11 or more half the time, by symmetry.
    with("procedure middle:\n    result lowest of highest 21 of roll 41 d20 >= 11");
    let (said, warned) = desk.run_both("roll game middle --json");
    assert_has(&warned, &["procedures.txt:2:", "too many ways"]);
    let said: serde_json::Value = serde_json::from_str(&said).unwrap();
    assert_eq!(said["trials"], 100_000);
    assert!((said["distribution"]["yes"].as_f64().unwrap() - 0.5).abs() < 0.007);
}

#[test]
fn slips_in_the_game_s_own_file_are_named() {
    let desk = desk();
    for (from, to, words) in [
        ("aim = 3", "aims = 3", "did you mean `aim`?"),
        ("aim = 3", "aim = 'good'", "a number"),
        ("fog = false", "seed = 1", "already means something"),
        ("own.stands < 2", "own.stand < 2", "did you mean `own.stands`?"),
        ("procedures.txt", "steps.txt", "steps.txt"),
    ] {
        desk.write("game/game.toml", GAME.replace(from, to));
        desk.refuses("odds game", &["game.toml:", words]);
    }
    desk.write("game/game.toml", GAME.replace("aim = 4", "aim = 4\nluck = 1"));
    assert_has(&desk.run_both("check game").1, &["no procedure uses `fields.luck`"]);
}
