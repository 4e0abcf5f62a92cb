//! A faulty `[study]` is refused before anything is played.

use crate::support::*;

#[test]
fn a_faulty_study_is_refused_with_its_place_and_cause() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["no `kind`", "effects, balance"]),
        ("kind = 'efects'", &["did you mean `effects`"]),
        ("kind = 'effects'\ncurency = 'red.stands'", &["did you mean `currency`"]),
        ("kind = 'effects'\ntrials = 5", &["move `trials` above"]),
        ("kind = 'effects'\ncurrency = 'red.stnds'", &["did you mean `red.stands`"]),
        ("kind = 'effects'\ncurrency = 'red.type'", &["no currency"]),
        ("kind = 'effects'\nchanges.a = 3", &["write each change as"]),
        ("kind = 'effects'\nchanges.a = { 'red.morle' = 3 }", &["did you mean `red.morale`"]),
        ("kind = 'effects'\nchanges.a = { 'red.stands' = 0 }", &["cannot have 0 stands"]),
        ("kind = 'effects'\nchanges.a = { seed = 3 }", &["`seed` cannot be"]),
        (
            "kind = 'effects'\nchanges.a = { 'red.stands' = { add = [{ type = 'sikhs' }] } }",
            &["whole number"],
        ),
        ("kind = 'effects'\nagainst = 'john-company'", &["one rule set"]),
        ("kind = 'effects'\nfights = ['lost.toml']", &["no such file"]),
        ("kind = 'effects'\nfights = []", &["at least one"]),
        ("kind = 'balance'", &["`vary` is missing"]),
        ("kind = 'balance'\nvary = 'red.stands'", &["no range", "within"]),
        ("kind = 'balance'\nvary = 'red.stands'\nwithin = [9, 2]", &["backwards"]),
        ("kind = 'balance'\nvary = 'red.stands'\nwithin = '0..9'", &["cannot have 0 stands"]),
        ("kind = 'balance'\nvary = 'red.cover'\nwithin = ['soft', 'hard']", &["range of numbers"]),
        (
            "kind = 'balance'\nvary = 'range'\nwithin = [1, 9]\ntarget = 65",
            &["share from 0 to 1", "65%"],
        ),
        ("kind = 'balance'\nvary = 'range'\nchanges.a = {}", &["both `vary` and `changes`"]),
        ("kind = 'matrix'\nred.formation = ['line']", &["`blue` is missing"]),
        ("kind = 'matrix'\nred.formation = ['line']\nblue.formation = ['wedge']", &["wedge"]),
        ("kind = 'matrix'\nred.range = [1, 2]\nblue.range = [3, 4]", &["both sides' options"]),
        ("kind = 'matrix'\nred.stands = '1..99'\nblue.stands = [1]", &["more than 40"]),
        ("kind = 'robustness'\nsamples = 0", &["`samples` cannot be 0"]),
        ("kind = 'robustness'\nof.kind = 'tune'", &["cannot wrap"]),
        ("kind = 'robustness'\nvary = ['rulebook.fire.long']", &["has no range"]),
        ("kind = 'tune'\nvary = { 'rulebook.fire.long' = [4, 6] }", &["`targets` is missing"]),
        (
            "kind = 'tune'\nvary = { 'rulebook.fire.lng' = [4, 6] }\ntargets.range = [0, 1]",
            &["`fire.long`"],
        ),
        (
            "kind = 'tune'\nvary = { range = [4, 6] }\ntargets.range = [0, 1]",
            &["not in the rulebook"],
        ),
        (
            "kind = 'tune'\nvary = { 'rulebook.fire.long' = [4, 6] }\ntargets.range = [55, 65]",
            &["shares from 0 to 1"],
        ),
        (
            "kind = 'tune'\nvary = { 'rulebook.fire.long' = [4, 6] }\ntargets = { column = \
             'red_wins', range = [0, 1] }",
            &["`red_win`"],
        ),
        ("kind = 'effects'\n[[chart]]\nkind = 'bar'", &["draws its own charts"]),
    ];
    let desk = Desk::new();
    for (study, words) in cases {
        desk.write(
            "x.toml",
            format!("rules = 'mutiny'\nred.type = 'sikhs'\nblue.type = 'sikhs'\n[study]\n{study}"),
        );
        desk.refuses("run x.toml", &[words, &["x.toml:"][..]].concat());
    }
    assert_eq!(desk.files(""), ["x.toml"]);
}

#[test]
fn only_tune_takes_a_roll() {
    let roll = "rules = 'mutiny'\nprocedure = 'volley'\nrange = 3\nred.type = 'sikhs'\nblue.type \
                = 'sikhs'\n";
    let desk = Desk::new();
    desk.write("x.toml", format!("{roll}study.kind = 'effects'"))
        .refuses("run x.toml", &["no winner"]);
    let found = desk.json(
        "roll mutiny volley range=3 red.type=sikhs blue.type=sikhs rulebook.fire.effective=3",
    );
    let mean = found["mean"].as_f64().unwrap();
    let study = format!(
        "[study]\nkind = 'tune'\nvary = {{ 'rulebook.fire.effective' = [2, 6] }}\ntargets.range = \
         [{mean}, {mean}]"
    );
    assert_eq!(number(&desk.study(&format!("{roll}{study}"), "").1[0], "value"), 3.0);
}
