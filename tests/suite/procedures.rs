//! House rules with procedures, fields, marks, formations and terrain of their own.

use crate::support::*;

const VOLLEY: &str = "volley red.type=sepoy-infantry red.stands=10 blue.type=fanatics range=3";
const SAVES: &str = "
procedure volley:
    shots = roll firing d(fire.die)
    number = fire-number + fire.modifiers rounded by dice
    if own.veteran: reroll number + 1 or more in shots
    result roll count number or less in shots dice needing fire.save or less
";

fn house(desk: &Desk, set: &str, procedures: &str, values: &str) {
    desk.write(
        "it.toml",
        format!("extends = '{set}'\nprocedures = '''\n{procedures}\n'''\n{values}"),
    );
}

#[track_caller]
fn assert_mean(desk: &Desk, line: &str, expected: f64) {
    let mean = desk.json(&format!("roll it.toml {line}"))["mean"].as_f64().unwrap();
    assert!((mean - expected).abs() < 1e-6, "{line}: {mean}, not {expected}");
}

/// Ten dice hit on 8 of 20 faces, and 2 more for a dense target. Half the hits are saved.
#[test]
fn saves_and_a_re_roll_are_added_to_john_company() {
    let desk = Desk::new();
    house(&desk, "john-company", SAVES, "fields.veteran = false\nfire.save = 3");
    let line = format!("{VOLLEY} red.resolve=14 blue.stands=20");
    assert_mean(&desk, &line, 10.0 * 0.5 * 0.5);
    assert_mean(&desk, &format!("{line} red.veteran=true"), 10.0 * 0.75 * 0.5);
    let assumed = desk.json(&format!("roll it.toml {line}"))["assumed"].to_string();
    assert!(assumed.contains("fire.die") && !assumed.contains("removes-on"), "{assumed}");

    desk.write("army.csv", "type,count,veteran\nsepoy-infantry,3,yes");
    let armies = "red.army = 'army.csv'\nblue.army = 'army.csv'\nblue.all.veteran = false";
    desk.write(
        "battle.toml",
        format!("rules = 'it.toml'\nkind = 'battle'\ntrials = 150\n{armies}"),
    );
    desk.run("run battle.toml");
    assert!(number(&csv_rows(desk.path("results/battle/results.csv"))[0], "red_score_low") > 0.5);
}

/// Each procedure is restated with a line that changes nothing, so that it is played as a user's.
#[test]
fn every_rule_set_plays_its_own_procedures_from_a_file() {
    for set in rule_sets() {
        let desk = Desk::new();
        let ours = desk.run(&format!("rules {set} --procedures"));
        let restated = ours.replace("\n    result ", "\n    if false: say \"never\"\n    result ");
        desk.write("it.txt", restated)
            .write("it.toml", format!("extends = '{set}'\nprocedures = 'it.txt'"));
        desk.write("export.toml", desk.run(&format!("rules {set} --export")));
        assert_has(&desk.run("check it.toml"), &["Your procedures"]);
        assert!(!desk.run("check export.toml").contains("Your procedures"));
        for kind in ["engagement", "battle"] {
            let file = repo(&format!("tests/fixtures/{set}/{kind}.toml"));
            let [theirs, ours] = ["it.toml", &set].map(|rules| {
                let flags = format!("--set rules={rules} --method sample --trials 20");
                desk.run(&format!("run {file} {flags} --out out --replace"));
                desk.read("out/results.csv")
            });
            assert_eq!(theirs, ours, "{set} {kind}");
        }
    }
}

/// Against a line, a musket hits on 8 of 20 faces at 3 inches, and a sixth of hits count.
#[test]
fn modifiers_may_compare_numbers_and_be_dice() {
    let (desk, line) = (Desk::new(), format!("{VOLLEY} red.resolve=14 blue.stands=20"));
    for (modifier, number) in [
        ("{ value = 4, when = 'own.stands < 4' }", 10.0),
        ("{ value = 4, when = 'enemy.stands >= 2 * own.stands and range is close' }", 14.0),
        ("{ value = '1d4', when = 'always' }", 12.5),
        ("{ value = 0.5, per = 'own.resolve - 10' }", 12.0),
    ] {
        desk.write("it.toml", format!("extends = 'john-company'\nfire.modifiers.new = {modifier}"));
        assert_mean(&desk, &line, 10.0 * number / 20.0 / 6.0);
    }
    let chart = "method = 'table'\ndice = '1d6'\ncolumns = 'stands'\nreplace = true\n\
                 table = [['d6', '1+'], ['5 or less', 0], ['6+', 1]]";
    let modifier = "modifiers.many = { value = 2, when = 'own.stands > 9' }";
    desk.write("it.toml", format!("extends = 'john-company'\n[fire]\n{chart}\n{modifier}"));
    assert_mean(&desk, &line, 0.5);
}

/// Red's first two volleys each take a stand, and nothing else does anything.
#[test]
fn a_mark_lasts_from_turn_to_turn_in_every_rule_set() {
    for (set, name, red, blue, range) in [
        ("john-company", "volley", "sepoy-infantry", "european-infantry", 3),
        ("mutiny", "volley", "gurkhas", "highlanders", 5),
        ("volley-and-bayonet", "combat", "line-infantry", "line-infantry", 1),
        ("very-civile-actions", "volley", "musketeers", "pikemen", 3),
        ("le-kriegspiel", "volley", "line-infantry", "line-infantry", 3),
    ] {
        let desk = Desk::new();
        let volley = format!(
            "procedure {name}:\n if own.shots is 0: result 0\n subtract 1 from own.shots\n result 1"
        );
        house(&desk, set, &volley, "marks.shots = 0");
        let lost = |shots: u8| {
            let units = format!("red.type={red} blue.type={blue} blue.stands=10 red.stance=hold");
            let found = desk.json(&format!("odds it.toml {units} range={range} red.shots={shots}"));
            found["blue_lost"].as_f64().unwrap()
        };
        assert!(lost(0) == 0.0 && (1.5..2.001).contains(&(lost(2) / lost(1))), "{set}");
    }
}

#[test]
fn a_new_formation_is_a_kind_of_the_one_that_it_is_like() {
    let (desk, line) = (Desk::new(), format!("{VOLLEY} red.resolve=14 blue.stands=20"));
    let rules = "extends = 'john-company'\nformations.deep = { like = 'line', firing = 0.5 }\n\
                 types.deep-foot = { like = 'sepoy-infantry', formations = ['deep', 'column'] }\n\
                 [fire.modifiers]\nsteady = { value = 2, when = 'own.formation is deep' }\n\
                 level = { value = 4, when = 'own.formation is line and own.stands > 1' }\n\
                 close = { value = 1, when = 'own.formation is deep and own.stands > 1' }";
    desk.write("it.toml", rules);
    assert_mean(&desk, &line, 10.0 * 14.0 / 120.0);
    assert_mean(&desk, &format!("{line} red.formation=deep"), 5.0 * 17.0 / 120.0);
    assert_mean(&desk, &line.replace("sepoy-infantry", "deep-foot"), 5.0 * 17.0 / 120.0);
}

#[test]
fn new_terrain_plays_as_the_old_would_with_its_values() {
    let desk = Desk::new();
    desk.write(
        "it.toml",
        "extends = 'john-company'\nterrain.paddy = { like = 'marsh', cover = 'hard' }",
    );
    let played = |kind: &str, more: &str| {
        let army = "units = [{ type = 'sepoy-infantry', count = 2 }]";
        let terrain =
            format!("terrain = [{{ kind = '{kind}', x = 24, y = 34, width = 46, depth = 16 }}]");
        let head =
            "rules = 'it.toml'\nkind = 'battle'\ntrials = 30\ntable = { width = 48, depth = 48 }";
        desk.write("battle.toml", format!("{head}\n{terrain}\nred.{army}\nblue.{army}\n{more}"));
        desk.run("run battle.toml --replace");
        desk.read("results/battle/results.csv")
    };
    let paddy = played("paddy", "");
    assert_has(&desk.run("replay battle.toml"), &["Paddy"]);
    assert_eq!(paddy, played("marsh", "rulebook.terrain.marsh.cover = 'hard'"));
    assert_ne!(paddy, played("marsh", ""));
}

#[test]
fn a_study_sees_a_change_that_is_only_in_a_procedure() {
    let desk = Desk::new();
    house(&desk, "mutiny", "procedure volley:\n result 0", "");
    let fight = "rules = 'mutiny'\nred.type = 'queens-cavalry'\nblue.type = 'gurkhas'";
    let (_, rows) =
        desk.study(&format!("{fight}\n[study]\nkind = 'effects'\nagainst = 'it.toml'"), "");
    assert!(rows.len() == 2 && rows.iter().all(|row| number(row, "effect") > 0.01), "{rows:?}");
}

#[test]
fn mistakes_in_house_procedures_are_named_at_their_line() {
    let desk = Desk::new();
    for (procedures, values, words) in [
        ("procedure voley:\n result 1", "", &["it.toml:3:", "did you mean `volley`?"][..]),
        ("procedure volley:\n enemy loses 1", "", &["it.toml:4:", "give its `result`"]),
        ("procedure volley:\n result own.veteran", "", &["it.toml:4:", "[fields]"]),
        ("procedure volley:\n result fire.save", "fire.saev = 1", &["fire.saev"]),
        ("procedure reaction:\n result 3", "", &["it.toml:4:", "panicked"]),
        ("procedure confrontation:\n result tie", "", &["it.toml:3:", "nothing but ties"]),
        ("procedure volley:\n result 1 / (firing - firing) rounded up", "", &["divides by zero"]),
        ("", "fields.resolve = 1", &["already means something"]),
    ] {
        house(&desk, "john-company", procedures, values);
        desk.refuses(
            "odds it.toml red.type=european-heavy-cavalry blue.type=sepoy-infantry",
            words,
        );
    }
}
