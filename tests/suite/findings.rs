//! Findings must lead with what matters, and say what a figure hides.

use crate::support::*;

const CHARTED: &str = "extends = 'john-company'\n[fire]\nmethod = 'table'\ndice = '2d6'\ncolumns \
                       = 'stands'\ntable = [['2d6', '1-4', '5+'], ['2-7', 0, 1], ['8-12', 1, \
                       2]]\nreplace = true";

fn findings(text: &str) -> Vec<String> {
    let experiment = sandtable::Experiment::parse(text, &[]);
    experiment.unwrap_or_else(|error| panic!("{error}")).run().unwrap().findings()
}

#[test]
fn a_chart_that_replaces_modifiers_leaves_the_others_counted() {
    let desk = Desk::new();
    desk.write("charted.toml", CHARTED);
    // Troops who start in contact and cannot fail a test are charging in every fight.
    let text = "rules = 'charted.toml'\ntrials = 300\nmethod = 'sample'\nrange = 1\nred = { type \
                = 'european-infantry', stands = 20, resolve = 30 }\nblue = { type = 'fanatics', \
                resolve = 30, weapon = 'none' }\nstudy.kind = 'effects'";
    let (_, rows) = desk.study(text, "");
    let is_off = |row: &&Row| row["change"] == "rulebook.confrontation.modifiers.charging off";
    assert_eq!(number(rows.iter().find(is_off).unwrap(), "applied"), 1.0);
    assert!(rows.iter().all(|row| row["path"] != "rulebook.fire.modifiers.moved"));
    for file in ["charted.toml", "study.toml"] {
        assert_has(
            &desk.run(&format!("check {file}")),
            &["In `fire`, `replace = true` drops", "moved"],
        );
    }
}

#[test]
fn the_largest_effect_leads_though_its_axis_is_words() {
    let fight =
        "rules = 'mutiny'\nred = { type = 'gurkhas', name = 'The Sirmoors' }\nblue.stands = 4\n";
    let words = "sweep.'blue.type' = ['ghazi', 'badmesh', 'highlanders', 'loyal-sepoys']";
    let found = findings(&format!("{fight}sweep.'red.morale' = [7, 8]\n{words}"));
    assert_has(
        &found[0],
        &["Blue's troops from “Highlanders” to “Badmesh” lifts the Sirmoors' score"],
    );
    assert_has(&found[1], &["the Sirmoors' morale from 7 to 8"]);
    let variants = "variants = { strong.blue.type = 'highlanders', weak.blue.type = 'badmesh' }";
    let found = findings(&format!("{fight}sweep.'red.morale' = [7, 8]\n{variants}"));
    assert_has(&found[0], &["from “Strong” to “Weak” lifts"]);
}

/// Neither side moves or has the range, so every fight is undecided.
#[test]
fn no_study_calls_a_fight_even_that_nobody_wins() {
    let idle = "rules = 'mutiny'\nrange = 200\nred = { type = 'ghazi', stance = 'hold' \
                }\nblue.type = 'ghazi'\n";
    for study in [
        "study = { kind = 'balance', vary = 'red.stands', within = '1..4' }",
        "study = { kind = 'balance', changes.more.red.stands = 5 }",
        "study = { kind = 'matrix', red.stands = [2, 3], blue.stands = [2, 3] }",
        "sweep.'red.stands' = [2, 3]",
    ] {
        for method in ["exact", "sample"] {
            let found = findings(&format!("{idle}method = '{method}'\ntrials = 50\n{study}"));
            assert_has(&found[0], &["but 100% of those fights are undecided"]);
        }
    }
    let held = findings(&format!("{idle}timeout_winner = 'blue'\nsweep.'red.stands' = [2, 3]"));
    assert_eq!(held, ["Red's score is 0% in every case."]);
}

#[test]
fn a_balance_gives_the_share_that_is_undecided() {
    let fight = "rules = 'mutiny'\nred.type = 'queens-infantry'\nblue.type = 'gurkhas'\n";
    let study = "study = { kind = 'balance', vary = 'red.stands', within = '1..6' }";
    let (said, rows) = Desk::new().study(&format!("{fight}{study}"), "");
    let [below, above] = ["below", "above"].map(|end| {
        odds(fight, &format!("red.stands={}", number(&rows[0], end)))
            .of(sandtable::Outcome::Timeout)
            .value
    });
    let timeout = number(&rows[0], "timeout");
    assert!(timeout > 0.3 && (timeout - below) * (timeout - above) < 0.0, "{timeout}");
    assert_has(&said, &["undecided or drawn"]);
}

#[test]
fn a_result_that_rests_on_readings_says_so() {
    let (desk, line) =
        (Desk::new(), "odds mutiny red.type=queens-cavalry blue.type=queens-infantry range=10");
    let said = desk.run(line);
    assert_has(&said, &["Rests on", "readings", "single-combat", "--readings"]);
    assert!(!said.contains("No assumed"));
    let reading = serde_json::json!("rulebook.switches.single-combat");
    let has = |line: &str| desk.json(line)["readings"].as_array().unwrap().contains(&reading);
    assert!(has(line) && !has(&format!("{line} rulebook.switches.single-combat=false")));
    assert_has(&desk.run("rules mutiny --readings"), &["single-combat"]);
}

#[test]
fn a_study_speaks_of_each_change_that_was_named() {
    let fight = "rules = 'mutiny'\ntrials = 50\nred.type = 'gurkhas'\nblue.type = 'ghazi'\n";
    let changes: String =
        (1..=45).map(|n| format!("changes.Try{n}.red.stands = {}\n", 1 + n % 5)).collect();
    for study in [
        "[study]\nkind = 'effects'",
        "[study]\nkind = 'balance'",
        "sweep.range = [10, 20]\n[study]\nkind = 'effects'",
        "[study]\nkind = 'robustness'\nsamples = 2\nvary.'blue.stands' = [2, 3]\n[study.of]\nkind \
         = 'effects'",
    ] {
        let desk = Desk::new();
        let text = format!("{fight}method = 'sample'\nlook.formats = 'svg'\n{study}\n{changes}");
        let (said, _) = desk.study(&text, "");
        let report = desk.read("out/report.html");
        for name in (1..=45).map(|n| format!("“Try{n}”")) {
            assert!(said.contains(&name) && report.contains(&name), "{study}: {name}");
        }
    }
}

#[test]
fn a_battles_report_shows_what_each_unit_did() {
    let desk = Desk::new();
    let text = "rules = 'john-company'\ntrials = 40\nblue.units = [{ type = 'fanatics' }]\nred = \
                { name = 'Gough', units = [{ type = 'european-infantry', name = 'Buffs' }] }";
    assert_has(&desk.study(text, "").0, &["Gough's score is"]);
    let volleys = format!(
        "<td class=\"figure\">{:.2} ±",
        number(&csv_rows(desk.path("out/units.csv"))[0], "fired")
    );
    assert_has(
        &desk.read("out/report.html"),
        &["units does in an average battle", "Buffs", &volleys],
    );
}

/// With no charge there is no melee, so a modifier to it does all its work in one variant.
#[test]
fn an_average_over_cases_that_differ_gives_their_range_and_no_rate() {
    let text = "rules = 'john-company'\nmethod = 'sample'\ntrials = 2000\n\
                red = { type = 'sepoy-infantry', stands = 14 }\n\
                blue = { type = 'sepoy-infantry', stands = 14 }\n\
                sweep.'rulebook.confrontation.modifiers.charging' = [-2, 0, 2]\n\
                variants = { charge = {}, fire = { red.stance = 'fire', blue.stance = 'fire' } }";
    let (said, _) = Desk::new().study(text, "");
    assert_has(&said, &["Averaged over the variants", "Case by case, it runs from a gain of 0 to"]);
    assert!(!said.contains("points for each"), "{said}");
}

#[test]
fn a_swept_modifier_is_told_with_and_without_its_own_value() {
    let (fight, path) = (
        "rules = 'john-company'\nmethod = 'exact'\nred = { type = 'sepoy-infantry', stands = 4 }\n\
         blue = { type = 'fanatics', stands = 4 }",
        "rulebook.confrontation.modifiers.charging",
    );
    let score = |changes: &str| format!("{:.1}%", 100.0 * odds(fight, changes).red_score().value);
    let found = findings(&format!("{fight}\nsweep.'{path}' = '0..4'"));
    let (without, with) = (score(&format!("{path}=0")), score(""));
    assert_has(&found[0], &[&format!("{without} without"), &format!("{with} with the +")]);
    assert!(!findings(&format!("{fight}\nsweep.'{path}' = '1..4'"))[0].contains("without"));
}
