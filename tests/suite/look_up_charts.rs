//! Charts of the user's own, in place of John Company's assumed methods.

use serde_json::Value;

use crate::support::*;

const FIRE: &str = "[fire]\nmethod = 'table'\ndice = '2d6'\ncolumns = 'stands'\ntable = \
                    'fire.csv'\nmodifiers_shift = 'roll'\nreplace = true\ncite = 'p. 14'\n";
const FIRE_CSV: &str = "2d6,1-4,5-9,10+\n2-6,-,-,1\n7-9,-,1,2\n10+,1,2,3\n";
const MELEE: &str = "[confrontation]\nmethod = 'table'\ndice = '1d6'\ncolumns = 'odds'\ntable = \
                     'melee.csv'\nreplace = true\n";
const MELEE_CSV: &str = "d6,1:2,1:1,2:1\n1-2,A2 rout,A1 forced back,tie 1\n3-5,A1 fall back,tie \
                         1,D1 fall back\n6,tie 1,A1 D2 forced back,D3 rout\n";
const SEPOYS: &str = "red.type=sepoy-infantry blue.type=sepoy-infantry";
/// Red always charges home in the first turn, and nobody fires or tests badly.
const CHARGE: &str = "red.type=european-infantry blue.type=european-infantry red.stands=4 \
                      blue.stands=4 red.resolve=40 blue.resolve=40 red.weapon=none \
                      blue.weapon=none range=2 max_turns=1";

/// The rules are `club/book.toml`, so that the charts are not in the working folder.
fn club(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("club/book.toml", format!("extends = 'john-company'\n{FIRE}{MELEE}{more}"));
    desk.write("club/fire.csv", FIRE_CSV).write("club/melee.csv", MELEE_CSV);
    desk
}

#[track_caller]
fn assert_ways(desk: &Desk, roll: &str, out_of: f64, ways: &[(&str, f64)]) {
    let found = desk.json(&format!("roll club/book.toml {roll}"))["distribution"].clone();
    assert_eq!(found.as_object().unwrap().len(), ways.len(), "{roll}: {found}");
    for (value, ways) in ways {
        assert!((found[value].as_f64().unwrap() * out_of - ways).abs() < 1e-9, "{roll}: {found}");
    }
}

fn assumed(result: &Value) -> Vec<&str> {
    let paths = result["assumed"].as_array().unwrap().iter();
    paths.map(|path| path.as_str().unwrap().trim_start_matches("rulebook.")).collect()
}

#[test]
fn a_volley_is_read_off_the_chart() {
    // 2d6 gives 2-6, 7-9 and 10-12 in 15, 15 and 6 ways; at -1, in 21, 12 and 3.
    let desk = club("[fire.modifiers]\nfar = { value = -1, when = 'range is long' }");
    let volley = |more: &str, ways: &[(&str, f64)]| {
        assert_ways(&desk, &format!("volley {SEPOYS} red.stands=8 {more}"), 36.0, ways);
    };
    volley("range=2", &[("0", 15.0), ("1", 15.0), ("2", 6.0)]);
    volley("range=5", &[("0", 21.0), ("1", 12.0), ("2", 3.0)]);
    volley("range=5 rulebook.fire.modifiers.far=-0.5", &[("0", 18.0), ("1", 13.5), ("2", 4.5)]);
    volley("range=5 rulebook.fire.modifiers_shift=column", &[("0", 30.0), ("1", 6.0)]);
    // Two stands of a column of eight bear.
    volley("range=2 red.formation=column", &[("0", 30.0), ("1", 6.0)]);
    // Three guns are three stands, six dice, or 33 points.
    let guns = "range=2 red.type=sepoy-field-artillery red.stands=3 rulebook.fire.columns";
    volley(&format!("{guns}=stands"), &[("0", 30.0), ("1", 6.0)]);
    volley(&format!("{guns}=dice"), &[("0", 15.0), ("1", 15.0), ("2", 6.0)]);
    volley(&format!("{guns}=points"), &[("1", 15.0), ("2", 15.0), ("3", 6.0)]);
}

#[test]
fn a_confrontation_is_read_off_the_chart() {
    let desk = club("");
    let round = |more: &str, ways: &[(&str, f64)]| {
        assert_ways(&desk, &format!("confrontation {SEPOYS} blue.stands=6 {more}"), 6.0, ways);
    };
    round("red.stands=11", &[("clear-defeat", 2.0), ("tie", 3.0), ("clear-win", 1.0)]);
    round("red.stands=12", &[("tie", 2.0), ("narrow-win", 3.0), ("decisive-win", 1.0)]);
    round("red.stands=1", &[("decisive-defeat", 2.0), ("narrow-defeat", 3.0), ("tie", 1.0)]);
    // The printed +1 mounted and +1 heavy stay, and count against the charger of heavy horse.
    round("red.stands=6 red.type=sepoy-heavy-cavalry", &[("tie", 3.0), ("clear-win", 3.0)]);
    round("red.stands=6 blue.type=sepoy-heavy-cavalry", &[("clear-defeat", 4.0), ("tie", 2.0)]);
    desk.write("club/melee.csv", "d6,-2 or less,-1 to 1,2+\n1-6,A rout,tie,D rout");
    round("red.stands=4 rulebook.confrontation.columns=difference", &[("decisive-defeat", 6.0)]);
    round("red.stands=7 rulebook.confrontation.columns=difference", &[("tie", 6.0)]);
}

#[test]
fn replace_drops_our_modifiers_and_keeps_the_printed_and_the_users() {
    let desk = club(
        "[fire.modifiers]\nmoved = -2\nguess = { value = 1, when = 'always', source = 'assumed' }",
    );
    let names = |more: &str| {
        let roll = desk.json(&format!(
            "roll club/book.toml volley red.type=native-field-artillery blue.type=native-infantry \
             range=5 facts=moved {more}"
        ));
        let modifiers = roll["modifiers"].as_array().unwrap().iter();
        modifiers.map(|own| own["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(""), "irregular-artillery moved guess");
    assert_eq!(
        names("rulebook.fire.replace=false"),
        "irregular-artillery slow-gunners moved dense-target guess"
    );
}

#[test]
fn what_a_chart_replaces_is_no_longer_called_assumed() {
    let desk = club("");
    let fight = |more: &str| {
        desk.json(&format!("odds club/book.toml {SEPOYS} --trials 10 --method sample {more}"))
    };
    let of_these = |result: &Value| {
        let parts = ["fire.", "confrontation.", "weapons."];
        let mut paths = assumed(result);
        paths.retain(|path| parts.iter().any(|part| path.starts_with(part)));
        paths.join(" ")
    };
    let ranges = "fire.arc weapons.musket.close weapons.musket.long";
    assert_eq!(of_these(&fight("")), ranges);
    assert_eq!(
        of_these(&fight("rulebook.fire.columns=dice")),
        format!("{ranges} weapons.musket.close-dice")
    );
    assert_has(
        &of_these(&fight("rulebook.confrontation.replace=false rulebook.fire.method=pool")),
        &["fire.die", "long-number", "confrontation.modifiers.flank", "confrontation.resolve-step"],
    );
    let listed = desk.run("rules club/book.toml --assumed");
    assert_has(&listed, &["fire.arc", "weapons.musket.long "]);
    for gone in ["fire.die", "fire.method", "fire.modifiers", "long-number", "\nconfrontation."] {
        assert!(!listed.contains(gone), "{gone}");
    }
}

#[test]
fn the_shipped_charts_are_called_assumed() {
    let experiment = sandtable::Experiment::load(repo("experiments/own-charts.toml"), &[]).unwrap();
    assert_has(
        &experiment.assumed().join(" "),
        &["fire.table", "confrontation.table", "fire.modifiers.long-range"],
    );
}

#[test]
fn an_engagement_is_solved_and_sampled_as_worked_by_hand() {
    // The ties are fought again, so blue is wiped out twice as often as red, which then loses
    // all four stands where it would have lost one.
    let desk = club("");
    desk.write("club/melee.csv", "d6,1:1\n1,A4 rout\n2-4,-\n5-6,A1 D4 rout");
    for (method, room) in [("exact", 1e-9), ("sample --trials 20000", 0.015)] {
        let odds = desk.json(&format!("odds club/book.toml {CHARGE} --method {method}"));
        for (column, share) in [("red_win", 2.0 / 3.0), ("blue_win", 1.0 / 3.0), ("red_lost", 0.5)]
        {
            assert!((odds[column].as_f64().unwrap() - share).abs() < room, "{column}: {odds}");
        }
    }
}

#[test]
fn a_winner_that_loses_its_last_stand_does_not_pursue() {
    let desk = club("");
    desk.write("club/melee.csv", "d6,1:1\n1-6,A4 D1 rout");
    let odds = desk.json(&format!("odds club/book.toml {CHARGE} --method exact"));
    for (column, share) in [("draw", 1.0), ("red_lost", 1.0), ("blue_lost", 0.25)] {
        assert!((odds[column].as_f64().unwrap() - share).abs() < 1e-9, "{column}: {odds}");
    }
}

#[test]
fn an_endless_tie_ends_with_the_charger_falling_back() {
    let desk = club("");
    desk.write("club/melee.csv", "d6,1:1\n1-6,tie\n7+,D rout");
    for method in ["exact", "sample --trials 10000"] {
        let odds = desk.json(&format!("odds club/book.toml {CHARGE} --method {method}"));
        assert!((odds["timeout"].as_f64().unwrap() - 1.0).abs() < 1e-9, "{odds}");
        assert!(assumed(&odds).contains(&"confrontation.deadlock"));
    }
    let settings =
        CHARGE.split_whitespace().map(|word| format!(" --set {word}")).collect::<String>();
    desk.write("fight.toml", "rules = 'club/book.toml'");
    assert_has(
        &desk.run(&format!("replay fight.toml{settings}")),
        &["4 stands against 4; 1d6 throws", "row 1-6: a tie.", "will not part them", "falls back"],
    );
}

#[test]
fn an_export_stands_alone_and_plays_the_same_battle() {
    let desk =
        club("[fire.modifiers]\nguess = { value = 0.5, when = 'always', source = 'assumed' }");
    let battle = |rules: &str| {
        let file = "~/tests/fixtures/john-company/battle.toml";
        desk.run(&format!("run {file} --trials 100 --out out --replace --set rules={rules}"));
        let record: Value = serde_json::from_str(&desk.read("out/run.json")).unwrap();
        (
            desk.read("out/results.csv"),
            record["assumed"].clone(),
            record["rulebook"]["fire.table"].clone(),
        )
    };
    let (exported, before) = (desk.run("rules club/book.toml --export"), battle("club/book.toml"));
    assert_eq!(before.2["value"][2], serde_json::json!(["7-9", "-", "1", "2"]));
    assert_eq!((&before.2["source"], &before.2["cite"]), (&"user".into(), &"p. 14".into()));
    assert_ne!(before.0, battle("john-company").0);
    std::fs::remove_dir_all(desk.path("club")).unwrap();
    assert_eq!(desk.write("all.toml", &exported).run("rules all.toml --export"), exported);
    assert_eq!(battle("all.toml"), before);
}

#[test]
fn a_file_from_a_spreadsheet_or_a_chart_inline_reads_the_same() {
    let (desk, ways) = (club(""), [("0", 15.0), ("1", 15.0), ("2", 6.0)]);
    let volley = format!("volley {SEPOYS} red.stands=8 range=2");
    desk.write(
        "club/fire.csv",
        format!("\u{feff}{}", FIRE_CSV.replace(',', ";").replace('\n', "\r\n")),
    );
    assert_ways(&desk, &volley, 36.0, &ways);
    let inline = "[['2d6', '1+'], ['2-6', 0], ['7-9', 1], ['10+', '2 Stands']]";
    desk.write(
        "club/book.toml",
        format!("extends = 'john-company'\n{}", FIRE.replace("'fire.csv'", inline)),
    );
    assert_ways(&desk, &volley, 36.0, &ways);
}

#[test]
fn faults_name_the_file_the_place_and_the_cause() {
    for (file, right, wrong, words) in [
        ("fire.csv", "7-9,-,1", "7-9,-,1D", &["fire.csv:3:7", "unknown result `1D`"][..]),
        ("fire.csv", "5-9", "09-May", &["fire.csv:1:9", "looks like a date"]),
        ("melee.csv", "D3 rout", "D3 FB", &["melee.csv:4:27", "fall back or forced back"]),
        ("melee.csv", "2:1", "2:2", &["melee.csv:1:12", "overlap"]),
        ("book.toml", "fire.csv", "fier.csv", &["book.toml:6:", "did you mean", "fire.csv"]),
        ("book.toml", "table = 'fire.csv'", "", &["book.toml:3:", "no `table`"]),
        ("book.toml", "dice = '1d6'", "", &["`confrontation` has a chart, but no `dice`"]),
        ("book.toml", "method = 'table'", "", &["no `method`"]),
        ("book.toml", "'stands'", "'odds'", &["book.toml:5:", "stands, dice, points"]),
        (
            "book.toml",
            "modifiers_shift",
            "modifiers-shift",
            &["did you mean `fire.modifiers_shift`?"],
        ),
        ("book.toml", "'2d6'", "'1d20'", &["fire.csv:2:1", "1d20 can throw 1"]),
    ] {
        let (desk, file) = (club(""), format!("club/{file}"));
        desk.write(&file, desk.read(&file).replace(right, wrong))
            .refuses("check club/book.toml", words);
    }
    club("").refuses(
        &format!("odds club/book.toml {SEPOYS} rulebook.fire.table=other.csv"),
        &["only a house-rules file can name a CSV file"],
    );
}
