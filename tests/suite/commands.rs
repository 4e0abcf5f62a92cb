//! The commands, used as the manual says.

use crate::support::*;

const FIGHT: &str =
    "rules = 'mutiny'\nrange = 20\nred.type = 'queens-cavalry'\nblue.type = 'gurkhas'\n";

#[test]
fn run_writes_the_promised_files_and_columns() {
    let desk = Desk::new();
    let said = desk.run("run ~/experiments/resolve-and-numbers.toml --trials 200");
    assert_has(
        &said,
        &["What is a point of Resolve worth", "Red's Resolve, 11 to 20", "assumed values"],
    );
    let out = "results/resolve-and-numbers";
    assert_eq!(
        desk.files(out),
        ["charts", "report.html", "report.json", "results.csv", "results.parquet", "run.json"]
    );
    assert_eq!(
        desk.files(&format!("{out}/charts")),
        ["heatmap.pdf", "heatmap.png", "heatmap.svg", "line.pdf", "line.png", "line.svg"]
    );
    let estimates =
        ["red_win", "blue_win", "draw", "timeout", "red_score", "red_lost", "blue_lost", "turns"]
            .map(|name| format!("{name},{name}_low,{name}_high"));
    let csv = desk.read(&format!("{out}/results.csv"));
    assert_eq!(
        csv.lines().next().unwrap(),
        format!("cell,red.resolve,red.stands,red.formation,method,trials,{}", estimates.join(","))
    );
    assert!(csv.lines().last().unwrap().starts_with("119,20,18,column,sample,200,"));
    assert_has(
        &desk.read(&format!("{out}/charts/line.svg")),
        &["200 engagements", "assumed values"],
    );

    let record: serde_json::Value =
        serde_json::from_str(&desk.read(&format!("{out}/run.json"))).unwrap();
    assert_eq!(
        (&record["format"], &record["seed"], &record["trials"]),
        (&1.into(), &1757.into(), &24_000.into())
    );
    let turns: f64 = csv_rows(desk.path(out).join("results.csv"))
        .iter()
        .map(|row| number(row, "turns") * 200.0)
        .sum();
    assert_eq!(record["unit_turns"].as_f64(), Some((2.0 * turns).round()));
    assert_eq!(record["rulebook"]["confrontation.modifiers.mounted"]["source"], "printed");
    let assumed = record["assumed"].to_string();
    assert!(
        assumed.contains("weapons.musket.close")
            && !assumed.contains("weapons.rifle")
            && !assumed.contains("command.")
    );
}

#[test]
fn variants_joined_axes_and_offsets_each_give_the_cell_that_odds_gives() {
    let desk = Desk::new();
    let sweep = "[variants]\nplain = {}\n'=Led' = { blue.leader = 'good' }\n[sweep]\n'red.stands, \
                 blue.stands' = [[3, 5], 4]\n'blue.morale' = { add = '-1..0' }";
    desk.write("a.toml", format!("{FIGHT}{sweep}")).run("run a.toml --out out");
    let rows = csv_rows(desk.path("out/results.csv"));
    assert_eq!(
        ["variant", "red.stands", "blue.stands", "blue.morale", "method"]
            .map(|column| rows[4][column].as_str()),
        ["'=Led", "3", "5", "-1", "exact"]
    );
    let alone = desk.json(
        "odds mutiny range=20 red.type=queens-cavalry red.stands=3 blue.type=gurkhas \
         blue.stands=5 blue.morale=4 blue.leader=good",
    );
    assert_eq!((rows.len(), alone["red_win"].as_f64()), (8, Some(number(&rows[4], "red_win"))));
    assert_eq!(
        (&alone["red_win_low"], &alone["red_win_high"]),
        (&alone["red_win"], &alone["red_win"])
    );
}

#[test]
fn timeout_winner_changes_the_score_alone() {
    let [plain, held] =
        ["", "timeout_winner=blue"].map(|more| odds(FIGHT, &format!("max_turns=1 {more}")));
    let timeout = plain.of(sandtable::Outcome::Timeout);
    assert!(timeout.value > 0.05 && timeout == held.of(sandtable::Outcome::Timeout));
    assert!((plain.red_score().value - held.red_score().value - timeout.value / 2.0).abs() < 1e-12);
}

#[test]
fn nothing_short_of_certain_is_shown_as_certain() {
    let said = Desk::new().run(
        "odds john-company red.type=european-heavy-cavalry blue.type=rocketeers blue.stands=3 \
         blue.resolve=11 aspect=rear --method sample --trials 50",
    );
    assert_has(
        said.lines().find(|line| line.contains("Red wins")).unwrap(),
        &[" all ", "92.87% to 100%"],
    );
}

/// Fourteen D20 need 8, and a sixth of the hits tell: 14 × 0.4 / 6.
#[test]
fn roll_gives_a_procedures_distribution_and_modifiers() {
    let desk = Desk::new();
    let line = "roll john-company volley red.type=sepoy-infantry red.stands=14 \
                blue.type=sepoy-infantry range=3";
    assert!((desk.json(line)["mean"].as_f64().unwrap() - 14.0 * 0.4 / 6.0).abs() < 1e-9);
    let covered = desk.json(&format!("{line} blue.cover=soft"));
    assert_eq!(
        (&covered["modifiers"][0]["name"], &covered["modifiers"][0]["value"]),
        (&"soft-cover".into(), &(-2.0).into())
    );
    assert_has(&desk.run(line), &["at least", "at most", "█", "Mean: 0.933"]);
    // Resolve 16 less 6 for two stands and 2.5 for an eighth of the unit: a half each of 7 and 8.
    let test = desk.json("roll john-company reaction red.type=sepoy-infantry red.stands=16 lost=2");
    assert!(
        (test["distribution"]["panicked"].as_f64().unwrap() - (3.0 + 1.0) / 72.0).abs() < 1e-12
    );
    // Cavalry at 5 against 2 always wins by at least 1, and removes a base with a margin of 3: 25
    // in 36.
    let melee = desk.json("roll mutiny melee red.type=queens-cavalry blue.type=gurkhas");
    assert!((melee["mean"].as_f64().unwrap() - 4.0 * 25.0 / 36.0).abs() < 1e-12);
}

#[test]
fn every_procedure_rolls_and_can_be_swept() {
    let desk = Desk::new();
    for (rules, kind) in [("john-company", "sepoy-infantry"), ("mutiny", "sikhs")] {
        let paths = desk.run(&format!("rules {rules} --paths"));
        for section in paths.split("In the roll `").skip(1) {
            let (name, about) = section.split("\n\n").next().unwrap().split_once('`').unwrap();
            let units = ["red", "blue"].map(|side| {
                if about.contains(&format!("{side}.")) {
                    format!("{side}.type={kind}")
                } else {
                    String::new()
                }
            });
            let found = desk.json(&format!("roll {rules} {name} {}", units.join(" ")));
            let total: f64 = found["distribution"]
                .as_object()
                .unwrap()
                .values()
                .filter_map(|chance| chance.as_f64())
                .sum();
            assert!((total - 1.0).abs() < 1e-12, "{rules} {name}");
        }
    }
    desk.run("run ~/experiments/volleys.toml --out out");
    let first = &csv_rows(desk.path("out/results.csv"))[0];
    assert_eq!((first["value"].as_str(), number(first, "at_least")), ("0", 1.0));
    assert!(
        (number(first, "chance") - 0.04552965281).abs() < 1e-9
            && desk.path("out/charts/distribution.png").exists()
    );
}

#[test]
fn every_shipped_experiment_is_written_out_whole_and_is_sound() {
    let desk = Desk::new();
    let listed = desk.run("new");
    for entry in std::fs::read_dir(repo("experiments"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        let name = entry.path().file_stem().unwrap().to_str().unwrap().to_owned();
        assert_has(&listed, &[&name]);
        desk.run(&format!("new {name} {name}"));
        let (said, warned) = desk.run_both(&format!("check {name}/{name}.toml --set trials=50"));
        assert_has(&said, &["has no faults"]);
        assert_eq!(warned, "", "{name}");
    }
    desk.write("lancers/lancers.toml", "mine")
        .refuses("new lancers lancers", &["is there already"]);
    assert_eq!(desk.read("lancers/lancers.toml"), "mine");
}

#[test]
fn the_main_experiments_are_as_large_as_promised() {
    let desk = Desk::new();
    assert_has(
        &desk.run("check ~/experiments/resolve-and-numbers.toml"),
        &["120 cells of 100,000 trials"],
    );
    assert_has(&desk.run("check ~/experiments/generalship.toml"), &["25 cells of 4,000 trials"]);
    assert_has(&desk.run("check ~/experiments/armies/company.csv"), &["12 units"]);
}

#[test]
fn rules_says_where_each_value_comes_from() {
    let desk = Desk::new();
    assert_has(
        &desk.run("rules john-company confrontation.modifiers.heavy-cavalry"),
        &["printed", "when own is heavy-cavalry"],
    );
    let assumed = desk.run("rules john-company --assumed");
    assert_has(&assumed, &["command.radius.lackluster", "plausibly 5 to 8"]);
    assert!(!assumed.contains("command.radius.genius"));
}

#[test]
fn replay_finds_a_trial_with_a_given_outcome() {
    let desk = Desk::new();
    desk.write("a.toml", FIGHT);
    for outcome in ["red_win", "blue_win", "timeout"] {
        assert_has(
            &desk.run(&format!("replay a.toml --set max_turns=2 --find {outcome}")),
            &[&format!("Outcome: {outcome}")],
        );
    }
    assert_has(&desk.run("replay a.toml --set blue.type=badmesh --find"), &["Outcome: red_win"]);
    desk.refuses(
        "replay a.toml --set red.stance=hold --set trials=500 --find draw",
        &["none of the first 500 trials"],
    );
}
