//! House rules, with no Rust.

use crate::support::*;

const FIGHT: &str = "red.type=lancers blue.type=sepoy-infantry";

#[test]
fn a_new_type_and_a_conditional_modifier_are_played() {
    let desk = Desk::new();
    let modifiers = |more: &str| {
        desk.json(&format!(
            "roll ~/experiments/house-rules/lancers.toml confrontation {FIGHT} {more}"
        ))["modifiers"]
            .to_string()
    };
    assert_has(&modifiers(""), &["lances", "mounted"]);
    assert!(!modifiers("blue.formation=square").contains("lances"));
    assert!(!modifiers("rulebook.confrontation.modifiers.lances=off").contains("lances"));
    let wins = |rules: &str, more: &str| {
        desk.json(&format!("odds {rules} {FIGHT} {more} --method sample --trials 5000"))["red_win"]
            .as_f64()
    };
    let house = "~/experiments/house-rules/lancers.toml";
    let plain = wins("john-company", "red.type=european-light-cavalry red.weapon=none");
    assert_eq!(wins(house, "rulebook.confrontation.modifiers.lances=0"), plain);
    assert!(wins(house, "") > plain);
}

#[test]
fn files_extend_each_other_and_a_changed_value_never_passes_for_the_authors() {
    let desk = Desk::new();
    desk.write(
        "club/base.toml",
        "extends = 'john-company'\ncommand.radius.genius = { value = 20, source = 'printed' \
         }\ncommand.radius.lackluster = 6.5",
    );
    desk.write("mine.toml", "extends = 'club/base.toml'\ncommand.radius.witless = 4");
    let listed = desk.run("rules mine.toml command.radius");
    let lines: Vec<String> = listed
        .lines()
        .map(|line| line.split_whitespace().take(3).collect::<Vec<_>>().join(" "))
        .collect();
    assert_has(
        &lines.join("\n"),
        &["witless 4 user", "lackluster 6.5 user", "competent 8 printed", "genius 20 user"],
    );
}

#[test]
fn faults_in_house_rules_name_the_line() {
    for (line, words) in [
        (
            "fire.modifiers.wet = { value = -1, when = 'own.soaked' }",
            &["unknown name `own.soaked`", "own.disordered", "own.moved"][..],
        ),
        (
            "fire.modifiers.wet = { value = -1, when = 'own is damp' }",
            &["unknown tag `damp`", "irregular"],
        ),
        ("fire.modifiers.movd = -1", &["has no `when`", "did you mean `moved`?"]),
        ("fire.modifiers.moved = { valeu = -1 }", &["did you mean `value`?"]),
        ("fire.dye = 10", &["did you mean `fire.die`?"]),
        ("types.sepoy-infantri.move = 9", &["did you mean `sepoy-infantry`?"]),
        ("types.guards = { like = 'sepoy-infantry', reslove = 19 }", &["did you mean `resolve`?"]),
        ("types = { a.like = 'b', b.like = 'a' }", &["circle"]),
        ("reaction.table.line-advance.steady = 'half'", &["expected a move", "N/2"]),
    ] {
        Desk::new()
            .write("mine.toml", format!("extends = 'john-company'\n{line}"))
            .refuses("check mine.toml", &[&["mine.toml:2:"], words].concat());
    }
    Desk::new()
        .write("a.toml", "extends = 'b.toml'")
        .write("b.toml", "extends = 'a.toml'")
        .refuses("check a.toml", &["circle"]);
}
