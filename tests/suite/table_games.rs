//! Games in files that have a table.

use crate::support::*;

const GAME: &str = r#"
title = "Drill"
procedures = "procedures.txt"
scale.unit = "cm"
start.engagement.gap = 10

[fields]
stands = 2
move = 4
charge = 4
reach = 6

[marks]
hits = 0

[types.foot]
formations = ["line", "square"]
"#;

const TWO: &str = "red.type=foot blue.type=foot";
const ARMIES: &str = "rules = 'game'\nred.units = [{ type = 'foot', count = 3 }]\n\
                      blue.units = [{ type = 'foot', count = 3 }]";

/// `|` starts a new line.
fn desk(procedures: &str) -> Desk {
    let desk = Desk::new();
    let procedures = procedures.replace('|', "\n");
    desk.write("game/game.toml", GAME).write("game/procedures.txt", procedures);
    desk.write("battle.toml", ARMIES);
    desk
}

fn json(desk: &Desk, line: &str) -> serde_json::Value {
    serde_json::from_str(&desk.run(&format!("{line} --json"))).unwrap()
}

fn assert_odds(procedures: &str, settings: &str, expected: &[(&str, f64)]) {
    let odds = json(&desk(procedures), &format!("odds game {TWO} {settings} --method exact"));
    for (column, value) in expected {
        assert!((odds[column].as_f64().unwrap() - value).abs() < 1e-9, "{procedures}: {odds}");
    }
}

#[test]
fn every_shipped_game_with_a_table_keeps_the_laws() {
    let folders = ["games", "crates/rules/games"].map(|own| std::fs::read_dir(repo(own)).unwrap());
    let has_table = |folder: &std::path::PathBuf| {
        std::fs::read_to_string(folder.join("game.toml")).unwrap().contains("[scale]")
    };
    let folders = folders.into_iter().flatten().map(|own| own.unwrap().path());
    let folders: Vec<_> = folders.filter(has_table).collect();
    assert!(folders.len() >= 3);
    for folder in folders {
        let (desk, name) = (Desk::new(), folder.file_name().unwrap().display().to_string());
        desk.run(&format!("new {name} it"));
        assert_eq!(desk.run_both("check it").1, "");
        assert_has(&desk.run("check --laws it"), &["keeps the laws", "Losses add up"]);
        let results = |threads| {
            desk.run(&format!(
                "run it/battle.toml --trials 40 --threads {threads} --out {threads}"
            ));
            desk.read(&format!("{threads}/results.csv"))
        };
        assert_eq!(results(1), results(3));
    }
}

#[test]
fn a_game_that_favours_red_breaks_a_law() {
    let turn = "turn:| red goes first| for each unit:|  own moves 4|  for its target: enemy routs";
    desk(turn).refuses("check --laws game", &["Mirrors are even", "red scores"]);
}

#[test]
fn a_melee_that_would_leave_out_one_sides_charges_is_refused() {
    let turn = "turn:| for each side:|  for each own unit:|   for its melee: enemy loses 1";
    desk(turn).refuses("check game", &["leave out one side's charges", "`for its foe`"]);
}

#[test]
fn a_routing_unit_has_one_go_a_turn_and_its_dice_are_its_own() {
    let turn = "turn:| for each side:|  for each routing unit: say \"{own} runs.\"| \
                for each unit:|  if turn is 1 and roll d6 > 6: own routs|  if own is red and \
                own.units is 3: own flees 1";
    let said = desk(turn).run("replay battle.toml --set max_turns=2 --set red.break_point=1");
    assert_eq!(said.matches("runs.").count(), 1, "{said}");
    assert!(said.contains("throws. (d6: ") && !said.contains("; d6"), "{said}");
}

/// The first to throw a 5 or a 6 wins: 1/3 over 1 - 4/9.
#[test]
fn the_side_that_goes_first_acts_first() {
    let fire = "for each unit:|  for its target:|   if roll d6 >= 5: enemy routs";
    let settings = "range=5 max_turns=200";
    assert_odds(&format!("turn:| {fire}"), settings, &[("red_win", 0.5)]);
    assert_odds(&format!("turn:| red goes first| {fire}"), settings, &[("red_win", 0.6)]);
    assert_odds(&format!("turn:| blue goes first| {fire}"), settings, &[("red_win", 0.4)]);
    assert_odds(&format!("turn:| {fire}"), "range=7", &[("timeout", 1.0)]);
}

/// Each hits one time in three, so a ninth of the five ninths that end it are draws.
#[test]
fn a_procedure_is_played_whole_before_anybody_has_won() {
    let turn = "turn:| fire|procedure fire:| for each unit:|  for its target:|   \
                if roll d6 >= 5: enemy.hits = 1| for each unit:|  if own.hits > 0: own routs";
    assert_odds(turn, "range=5 max_turns=200", &[("draw", 0.2), ("red_win", 0.4)]);
}

/// From 10 cm at 4 a turn, red is 2 short after two turns; on bad ground, after four.
#[test]
fn a_unit_moves_until_it_can_charge() {
    let turn = "turn:| for each unit:|  for its charge:|   own charges own.charge|   \
                if enemy.charged and enemy.engaged: enemy routs|  otherwise: own moves own.move";
    assert_odds(turn, "", &[("red_win", 1.0), ("turns", 3.0)]);
    assert_odds(turn, "ground=bad", &[("red_win", 1.0), ("turns", 5.0)]);
}

#[test]
fn friends_enemies_and_the_next_unit_are_counted() {
    let procedures = "turn:| blue loses tally|procedure tally:| n = 0| \
        for each friend within 3: add 1 to n| for each enemy within 10: add 4 to n| \
        repeat until own.waiting is 0:|  for the next unit: add 16 to n| result n";
    let more = "blue.stands=100 red2.type=foot red2.distance=3 red3.type=foot red3.distance=4 \
                blue2.type=foot blue2.stands=100 blue2.distance=1 max_turns=1";
    // One friend, one enemy, and three units of its own.
    assert_odds(procedures, more, &[("blue_lost", 53.0 / 200.0)]);
}

#[test]
fn a_roll_knows_the_range_the_cover_and_the_formation() {
    let desk = desk(
        "turn:| blue loses shot|procedure shot:| needs = 4 + (1 if enemy.cover is hard) + \
         (1 if range > 3)| result roll own.front dice needing needs or more",
    );
    for (settings, mean) in [
        ("range=3 red.stands=9", 4.5),
        ("range=4 red.stands=9 blue.cover=hard", 1.5),
        ("range=3 red.stands=9 red.formation=square", 1.5),
    ] {
        let roll = json(&desk, &format!("roll game shot {TWO} {settings}"));
        assert!((roll["mean"].as_f64().unwrap() - mean).abs() < 1e-9, "{settings}");
    }
}

#[test]
fn in_a_battle_routers_can_be_rallied_and_a_procedure_can_name_the_winner() {
    let desk = desk(
        "turn:| for each routing unit: own rallies| if turn is 1: blue flees 1| \
         if turn is 2 and blue.units is 3: blue wins",
    );
    let story = desk.run("replay battle.toml");
    assert_has(&story, &[" flees.", " rallies.", "Outcome: blue_win"]);
}

#[test]
fn mistakes_on_a_table_name_their_line() {
    for (turn, parts) in [
        ("turn:| own move 4", &["procedures.txt:2", "did you mean `moves`"][..]),
        ("turn:| for its enemy: own routs", &["procedures.txt:2", "`for its target`"]),
        ("turn:| for each friend: own routs", &["`within`"]),
        ("turn:| own forms wedge", &["wedge", "square"]),
        ("turn:| own.stands = 1", &["enemy loses"]),
        ("turn:| own.move = 1", &["cannot be changed", "[marks]"]),
        ("turn:| repeat until red.waiting is 0: say \"x\"", &["cannot end"]),
        ("turn:| own musters 0", &["procedures.txt:2", "1 to"]),
    ] {
        desk(turn).refuses("check game", parts);
    }
    let desk = desk("turn:| for each unit: own moves 4");
    desk.refuses(&format!("odds game {TWO} red.formation=column"), &["line, square"]);
    desk.refuses(&format!("odds game {TWO} red.move=-1"), &["`move`", "0 to 300"]);
    desk.write("game/game.toml", "procedures = 'procedures.txt'");
    desk.refuses("check game", &["needs a table", "[scale]"]);
}

#[test]
fn an_exported_game_plays_the_same_battles() {
    let desk = Desk::new();
    desk.run("new own-game it");
    desk.write("all.toml", desk.run("rules it --export"));
    let results = |more: &str| {
        desk.run(&format!("run it/battle.toml --trials 40 --out out --replace {more}"));
        desk.read("out/results.csv")
    };
    assert_eq!(results("--set rules=all.toml"), results(""));
}

#[test]
fn book_of_war_agrees_with_its_authors_simulator() {
    let desk = Desk::new();
    desk.run("run ~/crates/rules/games/book-of-war/matchups.toml --trials 2000 --out out");
    let ours = csv_rows(desk.path("out/results.csv"));
    let score = |red: &str, blue: &str| {
        let row = ours.iter().find(|row| row["red"] == red && row["blue"] == blue);
        100.0 * number(row.unwrap(), "red_score")
    };
    let theirs = csv_rows(repo("tests/reference/book-of-war.csv"));
    assert_eq!(theirs.len(), 66);
    for row in theirs {
        let (red, blue) = (&row["red"], &row["blue"]);
        let wins = (score(red, blue) + 100.0 - score(blue, red)) / 2.0;
        // Four standard errors of ours, and his rounding and sampling.
        assert!((wins - number(&row, "red_wins")).abs() < 3.2 + 1.0, "{red}, {blue}: {wins}");
    }
}

/// Each weather is solved as a part by itself. The skies are 3 sunny, 2 cloudy and 1 rainy.
#[test]
fn a_fight_in_diced_weather_is_the_mean_of_the_fights_in_each() {
    let fight = "rules = 'book-of-war'\nmethod = 'exact'\ngoing = 'open'\nmax_turns = 12\n\
                 red = { type = 'crossbows', stands = 4 }\n\
                 blue = { type = 'light-foot', stands = 3 }";
    let [diced, sunny, cloudy, rainy] = ["diced", "sunny", "cloudy", "rainy"].map(|weather| {
        let odds = odds(fight, &format!("weather={weather}"));
        [odds.red_score().value, odds.turns().value, odds.measures()[1].value]
    });
    assert!((sunny[0] - rainy[0]).abs() > 0.01);
    for at in 0..3 {
        let mean = (3.0 * sunny[at] + 2.0 * cloudy[at] + rainy[at]) / 6.0;
        assert!((diced[at] / mean - 1.0).abs() < 1e-12, "{diced:?}");
    }
}
