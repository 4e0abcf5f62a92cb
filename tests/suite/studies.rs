//! Each study, against an answer known beforehand.

use crate::support::*;

const MIRROR: &str = "rules = 'mutiny'\nrange = 25\nred = { type = 'sikhs', stance = 'fire' \
                      }\nblue = { type = 'sikhs', stance = 'fire' }\n";
const BATTLE: &str = "rules = 'john-company'\ntrials = 400\ntable = { width = 80, depth = 60 \
                      }\nred.units = [{ type = 'sepoy-infantry', count = 3 }]\nblue.units = [{ \
                      type = 'sepoy-infantry', count = 3 }]\n";

fn row<'a>(rows: &'a [Row], column: &str, value: &str) -> &'a Row {
    rows.iter().find(|row| row[column] == value).unwrap_or_else(|| panic!("no {value} in {rows:?}"))
}

fn score(text: &str, words: &str) -> f64 {
    odds(text, words).red_score().value
}

#[test]
fn a_change_that_does_nothing_has_an_effect_of_exactly_nothing() {
    let study = "[study]\nkind = 'effects'\nchanges.empty = {}\nchanges.renamed = { 'red.name' = \
                 'X' }\nchanges.restated = { range = 25 }\nchanges.no-horse = { \
                 'rulebook.fire.modifiers.cavalry' = 3 }\nchanges.no-cover = { \
                 'rulebook.fire.modifiers.hard-cover' = 'off' }";
    for method in ["exact", "sample"] {
        let (_, rows) = Desk::new()
            .study(&format!("{MIRROR}{study}"), &format!("--method {method} --trials 999"));
        assert!(rows.len() == 5 && rows.iter().all(|row| number(row, "effect") == 0.0));
        assert!(rows.iter().all(|row| row["within_noise"] == "true"));
        assert!(rows[..4].iter().all(|row| number(row, "effect_high") == 0.0), "{rows:?}");
        // Only playing shows that nobody is in cover, so sampling must leave some doubt.
        assert_eq!(number(&rows[4], "effect_high") > 0.0, method == "sample");
        assert_eq!(rows[4]["never_applied"], "true");
    }
}

#[test]
fn effects_are_differences_of_odds_and_are_priced_in_the_currency() {
    let text = MIRROR.replace("25", "5").replace("blue = {", "blue = { cover = 'soft',");
    let (said, rows) = Desk::new().study(&format!("{text}[study]\nkind = 'effects'"), "");
    let path = "rulebook.fire.modifiers.soft-cover";
    for (step, value) in [("off", 0), ("-1", -2), ("+1", 0)] {
        let own = row(&rows, "change", &format!("{path} {step}"));
        let expected = score(&text, &format!("{path}={value}")) - score(&text, "");
        assert!(expected.abs() > 0.01 && (number(own, "effect") - expected).abs() < 1e-12);
        assert!(number(own, "applied") > 0.5);
    }
    assert_has(&said, &["No other change does more", "Play never calls on"]);

    let study = "[study]\nkind = 'effects'\ncurrency = 'red.stands'\nchanges.bigger = { \
                 'red.stands' = 6 }\nchanges.smaller = { 'red.stands' = 3 }";
    let (_, rows) = Desk::new().study(&format!("{MIRROR}{study}"), "");
    assert_eq!([number(&rows[0], "worth"), number(&rows[1], "worth")], [2.0, -1.0]);
}

#[test]
fn effects_over_several_fights_are_their_mean() {
    let desk = Desk::new();
    desk.write("fights/near.toml", MIRROR.replace("25", "5")).write("fights/far.toml", MIRROR);
    let study = "rules = 'mutiny'\n[study]\nkind = 'effects'\nfights = ['fights/near.toml', \
                 'fights/far.toml']\nchanges.rifles = { 'red.weapon' = 'enfield' }";
    let (_, rows) = desk.study(study, "");
    let gain = |range| score(MIRROR, &format!("range={range} red.weapon=enfield")) - 0.5;
    assert!((number(&rows[0], "effect") - (gain(5) + gain(25)) / 2.0).abs() < 1e-9);
    let by_fight = csv_rows(desk.path("out/fights.csv"));
    assert!((number(row(&by_fight, "fight", "Far"), "effect") - gain(25)).abs() < 1e-9);
}

#[test]
fn a_users_troop_type_and_modifier_are_measured_without_rust() {
    let desk = Desk::new();
    let house = std::fs::read_to_string(repo("experiments/house-rules/lancers.toml")).unwrap();
    desk.write("lancers.toml", &house);
    let fight =
        "trials = 4000\nmethod = 'sample'\nblue = { type = 'native-heavy-cavalry', stands = 9 }\n";
    let text = format!(
        "rules = 'lancers.toml'\n{fight}red.type = 'lancers'\n[study]\nkind = \
         'effects'\nchanges.no-lances = {{ 'rulebook.confrontation.modifiers.lances' = 'off' \
         }}\nchanges.sabres = {{ 'red.type' = 'european-light-cavalry', 'red.weapon' = 'none' }}"
    );
    let (_, rows) = desk.study(&text, "");
    // Lancers differ from light horse with no carbine in that modifier alone.
    assert!(number(&rows[0], "effect_high") < 0.0 && rows[0]["effect"] == rows[1]["effect"]);
    assert!(number(&rows[0], "applied") > 0.3);

    desk.write(
        "keener.toml",
        "extends = 'lancers.toml'\nconfrontation.modifiers.lances = 3\nfire.arc = 30",
    );
    let text = format!(
        "rules = 'lancers.toml'\n{fight}red.type = 'lancers'\n[study]\nkind = 'effects'\nagainst \
         = 'keener.toml'"
    );
    let (_, rows) = desk.study(&text, "");
    let lances = row(&rows, "change", "rulebook.confrontation.modifiers.lances");
    assert!(
        rows.len() == 3
            && number(lances, "effect_low") > 0.0
            && lances["effect"] == rows[0]["effect"]
    );

    desk.write("lancers.toml", house.replace("own.charging", "own.galloping"));
    desk.refuses("run study.toml", &["own.galloping", "charging", "formation"]);
}

#[test]
fn balance_finds_the_mirror_point() {
    let text = format!("{MIRROR}[study]\nkind = 'balance'\nvary = 'blue.stands'\nwithin = '1..9'");
    let (said, rows) = Desk::new().study(&text, "");
    assert_eq!(["value", "value_low", "below", "above"].map(|c| number(&rows[0], c)), [4.0; 4]);
    assert_has(&said, &["Red's score reaches 50% with Blue's stands at 4"]);
    let (_, rows) = Desk::new().study(&text, "--method sample --trials 20000");
    let [low, high] = ["value_low", "value_high"].map(|column| number(&rows[0], column));
    assert!(3.8 < low && low < 4.0 && 4.0 < high && high < 4.2, "{rows:?}");

    let target = (score(MIRROR, "blue.stands=2") + score(MIRROR, "blue.stands=3")) / 2.0;
    let (_, rows) = Desk::new().study(&text, &format!("--set study.target={target}"));
    assert_eq!([number(&rows[0], "below"), number(&rows[0], "above")], [2.0, 3.0]);
    assert!((number(&rows[0], "value") - 2.5).abs() < 1e-9);
}

#[test]
fn balance_says_when_there_is_no_crossing_or_several() {
    let study = "[study]\nkind = 'balance'\nvary = 'blue.stands'\nwithin = '1..3'";
    let (said, rows) = Desk::new().study(&format!("{MIRROR}{study}"), "");
    assert_eq!((&*rows[0]["crossings"], &*rows[0]["value"]), ("none", ""));
    assert_has(&said, &["There is no crossing", "stays above 50%", "wider range"]);

    // Rifles gain most where muskets carry badly, and nothing if there is no time to come in range.
    let text =
        format!("max_turns = 4\n{}", MIRROR.replacen("'fire'", "'fire', weapon = 'enfield'", 1));
    let scores = [1, 10, 150].map(|range| score(&text, &format!("range={range}")));
    let target = (scores[1] + scores[0].max(scores[2])) / 2.0;
    assert!(scores[1] > target, "{scores:?}");
    let study = format!(
        "[study]\nkind = 'balance'\nvary = 'range'\nwithin = [1, 10, 150]\ntarget = {target}"
    );
    let (said, rows) = Desk::new().study(&format!("{text}{study}"), "");
    assert!(rows.len() == 2 && rows[0]["crossings"] == "several");
    assert_has(&said, &["several crossings"]);
}

#[test]
fn remedies_add_units_and_terrain_and_are_ranked_by_nearness() {
    let study = "[study]\nkind = 'balance'\ntarget = '99%'\n[study.changes]\nworks = { terrain = \
                 { add = { kind = 'works', x = 40, y = 43, width = 70, depth = 8 } } }\nmore = { \
                 'red.units' = { add = [{ type = 'european-infantry', count = 3 }] } }";
    let (said, rows) = Desk::new().study(&format!("{BATTLE}{study}"), "");
    let listed =
        BATTLE.replacen("count = 3 }", "count = 3 }, { type = 'european-infantry', count = 3 }", 1);
    assert_eq!((&*rows[0]["change"], &*rows[0]["rank"]), ("more", "1"));
    assert!((number(&rows[0], "red_score") - score(&listed, "")).abs() < 1e-9);
    let drawn =
        format!("{BATTLE}terrain = [{{ kind = 'works', x = 40, y = 43, width = 70, depth = 8 }}]");
    assert!((number(&rows[1], "red_score") - score(&drawn, "")).abs() < 1e-9);
    assert!(number(&rows[1], "effect") < 0.0);
    assert_has(&said, &["“More” comes nearest to 99%"]);
}

#[test]
fn matrix_solves_rock_paper_scissors_and_drops_what_is_worse() {
    let mut house = String::from("extends = 'mutiny'\n");
    for (own, beaten) in [("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")] {
        house += &format!(
            "types.{own}.like = 'sikhs'\nfire.modifiers.{own} = {{ value = 1, when = 'own is \
             {own} and enemy is {beaten}' }}\n"
        );
    }
    let desk = Desk::new();
    desk.write("house.toml", house + "types.gravel = { like = 'rock', stands = 2 }");
    let options = "['rock', 'paper', 'scissors', 'gravel']";
    let study = format!(
        "[study]\nkind = 'matrix'\nred = {{ 'red.type' = {options} }}\nblue = {{ path = \
         'blue.type', values = {options} }}"
    );
    for (method, room) in [("exact", 1e-8), ("sample", 0.04)] {
        let text = MIRROR.replace("mutiny", "house.toml") + &study;
        let (said, rows) = desk.study(&text, &format!("--method {method} --trials 20000"));
        for (row, side) in rows.iter().flat_map(|row| [(row, "red"), (row, "blue")]) {
            let share = if row[side] == "gravel" { 0.0 } else { 1.0 / 3.0 };
            assert!((number(row, &format!("{side}_mix")) - share).abs() < room, "{row:?}");
            assert_eq!(row[&format!("{side}_dominated")], (share == 0.0).to_string());
            assert!((number(row, "equilibrium") - 0.5).abs() < room);
        }
        assert_has(
            &said,
            &[
                "“Rock” beats “Scissors”, “Scissors” beats “Paper”",
                "Each side should never take “Gravel”",
            ],
        );
    }
}

/// With two values for each of two paths, the indices follow from the four scores.
#[test]
fn robustness_matches_indices_worked_from_the_odds() {
    let study = "[study]\nkind = 'robustness'\nsamples = 600\nvary = { 'red.stands' = [3, 4], \
                 'blue.morale' = [3, 4], 'rulebook.fire.modifiers.cavalry' = [-2, 0] }";
    let desk = Desk::new();
    let (said, rows) = desk.study(&format!("max_turns = 4\n{MIRROR}{study}"), "");
    let at = |stands, morale| {
        score(MIRROR, &format!("max_turns=4 red.stands={stands} blue.morale={morale}"))
    };
    let [a, b, c, d] = [at(3, 3), at(3, 4), at(4, 3), at(4, 4)];
    let mean = (a + b + c + d) / 4.0;
    let variance = [a, b, c, d].map(|x| (x - mean).powi(2)).iter().sum::<f64>() / 4.0;
    for (path, [x, y]) in [("red.stands", [c - a, d - b]), ("blue.morale", [b - a, d - c])] {
        let (own, index) = (row(&rows, "path", path), (x * x + y * y) / 8.0 / variance);
        assert!((number(own, "influence") - index).abs() < 0.08, "{path}: {index}");
        assert!((number(own, "swing") - (x + y) / 2.0).abs() < 0.005);
    }
    assert_eq!(
        (&*rows[2]["path"], number(&rows[2], "influence")),
        ("rulebook.fire.modifiers.cavalry", 0.0)
    );
    assert!(
        csv_rows(desk.path("out/draws.csv"))
            .iter()
            .all(|row| [a, b, c, d].contains(&number(row, "value")))
    );
    assert_has(&said, &["It hangs most on"]);
}

/// Whatever the rules, they are the same for both, so the balance stays at the mirror point.
#[test]
fn robustness_wraps_a_balance_and_an_effect() {
    let desk = Desk::new();
    let start = format!("max_turns = 4\n{MIRROR}[study]\nkind = 'robustness'\nsamples = 8\n");
    desk.study(
        &format!("{start}of = {{ kind = 'balance', vary = 'blue.stands', within = '2..6' }}"),
        "--method exact",
    );
    assert!(csv_rows(desk.path("out/draws.csv")).iter().all(|row| number(row, "value") == 4.0));
    let (said, rows) =
        desk.study(&format!("{start}of = 'effects'\nchanges.more = {{ 'red.stands' = 6 }}"), "");
    assert!(rows.iter().any(|row| row["path"] == "rulebook.switches.odd-hits-carried"));
    assert_has(&said, &["in all of the rulebooks"]);
}

#[test]
fn tune_recovers_planted_values_and_writes_them_as_house_rules() {
    let planted = [
        ("fire.modifiers.soft-cover", 0),
        ("morale.modifiers.hard-cover", -1),
        ("types.sikhs.morale", 4),
    ];
    let words = planted.map(|(path, value)| format!("rulebook.{path}={value}")).join(" ");
    let mut text = format!(
        "{}[study]\nkind = 'tune'\nvary.rulebook = {{ fire.modifiers.soft-cover = [-3, 3], \
         morale.modifiers.hard-cover = [-4, 5], types.sikhs.morale = [1, 9], \
         fire.modifiers.cavalry = [-3, 1] }}\n",
        MIRROR.replace("25", "5")
    );
    let fights = [("blue.cover", "soft"), ("blue.cover", "hard"), ("blue.type", "gurkhas")];
    let truths =
        fights.map(|(path, value)| score(MIRROR, &format!("range=5 {words} {path}={value}")));
    for ((path, value), truth) in fights.iter().zip(truths) {
        text += &format!(
            "[[study.targets]]\nfight = {{ '{path}' = '{value}' }}\nrange = [{}, {}]\n",
            truth - 0.0001,
            truth + 0.0001
        );
    }
    let desk = Desk::new();
    let (said, rows) = desk.study(&text, "");
    for (path, value) in planted.into_iter().chain([("fire.modifiers.cavalry", -1)]) {
        assert_eq!(
            number(row(&rows, "path", &format!("rulebook.{path}")), "value"),
            f64::from(value)
        );
    }
    assert_has(&said, &["To meet every target", "from 5 to 4"]);
    let again = desk.json(
        "odds out/house-rules.toml range=5 red.type=sikhs red.stance=fire blue.type=sikhs \
         blue.stance=fire blue.cover=hard",
    );
    assert_eq!(again["red_score"], truths[1]);
}

#[test]
fn tune_says_which_targets_conflict() {
    let text = format!(
        "{MIRROR}[study]\nkind = 'tune'\nvary = {{ 'rulebook.types.gurkhas.morale' = [1, 9] \
         }}\ntargets = [\n{{ name = 'High', fight.blue.type = 'gurkhas', range = '55%..100%' \
         }},\n{{ name = 'Easy', column = 'turns', range = [1, 20] }},\n{{ name = 'Low', \
         fight.blue.type = 'gurkhas', range = [0, 0.495] }},\n{{ name = 'Hopeless', range = [0.9, \
         1] }}]"
    );
    let desk = Desk::new();
    let (said, _) = desk.study(&text, "");
    assert_has(
        &said,
        &["“High” and “Low” conflict", "No values in the ranges meet “Hopeless”, even alone"],
    );
    assert_eq!(
        row(&csv_rows(desk.path("out/targets.csv")), "target", "Easy")["conflicts"],
        "false"
    );
}
