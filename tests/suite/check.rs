//! What `check` finds in files that could be played all the same.

use crate::support::*;

fn warnings(text: &str) -> String {
    Desk::new().write("a.toml", text).run_both("check a.toml").1
}

#[test]
fn a_condition_that_can_never_hold_is_a_warning() {
    let house = |when: &str| {
        format!("extends = 'john-company'\nfire.modifiers.mine = {{ value = 1, when = '{when}' }}")
    };
    for when in [
        "own.moved and not own.moved",
        "not always",
        "own.formation is line and own.formation is square",
        "range is close and range is long",
        "enemy is cavalry and enemy is infantry",
        "own is sepoy-infantry and own is not infantry",
    ] {
        assert_has(&warnings(&house(when)), &["a.toml:2:", "can never hold", "`mine`"]);
    }
    for when in [
        "own.formation is line and enemy.formation is square",
        "own is cavalry and enemy is infantry",
        "own is infantry and own is matchlock",
        "own is cavalry and own is infantry or own.moved",
    ] {
        assert_eq!(warnings(&house(when)), "", "{when}");
    }
    let desk = Desk::new();
    desk.write("house.toml", house("not always"));
    let roll = desk
        .run_both("odds house.toml red.type=fanatics blue.type=fanatics trials=9 method=sample");
    assert_has(&roll.1, &["house.toml:2:", "can never hold"]);
}

#[test]
fn every_condition_of_the_rule_sets_can_hold() {
    for rules in rule_sets() {
        let exported = Desk::new().run(&format!("rules {rules} --export"));
        let as_users = ["printed", "reading", "assumed"].iter().fold(exported, |text, own| {
            text.replace(&format!("source = \"{own}\""), "source = \"user\"")
        });
        assert_eq!(warnings(&as_users), "", "{rules}");
    }
}

#[test]
fn a_modifier_that_differs_from_another_only_in_punctuation_is_a_warning() {
    let text = "extends = 'john-company'\n[fire.modifiers]\nsoft_cover = { value = -3, when = \
                'own.moved' }";
    assert_has(&warnings(text), &["a.toml:3:", "counts as well as `soft-cover`"]);
}

#[test]
fn a_unit_that_arrives_after_the_last_turn_is_a_warning() {
    let battle = |turn: u32| {
        format!(
            "rules = 'john-company'\nmax_turns = 6\nblue.units = [{{ type = 'fanatics' \
             }}]\nred.units = [{{ type = 'fanatics' }}, {{ type = 'fanatics', arrives = {turn} }}]"
        )
    };
    assert_has(&warnings(&battle(7)), &["a.toml:4:", "turn 7", "last turn is 6"]);
    assert_eq!(warnings(&battle(6)), "");
    assert_eq!(warnings("units = [{ type = 'fanatics', arrives = 500 }]"), "");
}

#[test]
fn a_list_with_places_has_its_other_fields_checked() {
    let desk = Desk::new();
    desk.write("a.csv", "type,stands,x,y\nfanatics,0,5,5\n");
    desk.refuses("check a.csv --rules john-company", &["a.csv:2:", "cannot have 0 stands"]);
    desk.write("a.csv", "type,stands,x,y\nfanatics,4,5,5\n");
    assert_has(&desk.run("check a.csv --rules john-company"), &["no faults"]);
}

#[test]
fn help_names_the_rules_in_use() {
    let desk = Desk::new();
    desk.write("house.toml", "extends = 'mutiny'").write("a.csv", "type,stands\n,4\n");
    desk.refuses("odds mutiny red.type=ghazi", &["`sandtable rules mutiny --paths`"]);
    desk.refuses("odds house.toml red.type=ghazi blue.stands=2", &["rules house.toml --paths"]);
    desk.refuses("check a.csv --rules mutiny", &["no `type`", "`sandtable rules mutiny --paths`"]);
    desk.refuses("odds mutiny rulebook.zzz=1", &["`sandtable rules mutiny`"]);
}

#[test]
fn the_schema_is_printed_as_json() {
    let schema: serde_json::Value = serde_json::from_str(&Desk::new().run("schema")).unwrap();
    assert_eq!(
        schema["properties"]["method"]["enum"],
        serde_json::json!(["auto", "exact", "sample"])
    );
}
