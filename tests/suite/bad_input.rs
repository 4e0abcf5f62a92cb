//! Bad input gets exit status 2, the file, the line, the cause and a suggestion.

use crate::support::*;

const SOUND: &str =
    "rules = 'john-company'\nred.type = 'sepoy-infantry'\nblue.type = 'native-infantry'\n";

#[test]
fn a_fault_in_an_experiment_names_its_line_and_leaves_nothing_behind() {
    for (line, words) in [
        ("trails = 10", &["unknown key `trails`", "did you mean `trials`?"][..]),
        ("red.reslove = 17", &["`red.reslove`", "did you mean `red.resolve`?"]),
        ("sweep.'red.stand' = [1, 2]", &["did you mean `red.stands`?"]),
        (
            "red2.type = 'sepoy-infantery'",
            &["unknown troop type", "did you mean `sepoy-infantry`?"],
        ),
        ("blue.formation = 'square'", &["irregular", "`square`", "choose from: mass"]),
        ("sweep.'blue.formation' = ['mass', 'square']", &["irregular", "`square`"]),
        ("sweep.'red.stands' = []", &["is empty", "list some values"]),
        ("sweep = {}", &["is empty"]),
        ("sweep.range = '18..15'", &["backwards", "15..18"]),
        ("red.stands = 0", &["cannot have 0 stands", "1 to 200"]),
        ("red.stands = '1d6-1'", &["cannot have 0 stands"]),
        ("sweep.'blue.stands' = { add = '-11..0' }", &["cannot have 0 stands"]),
        ("red.stands = 'ten'", &["`ten`", "10+1d6"]),
        ("range = nan", &["expected a number"]),
        ("range = -1", &["`range` cannot be -1"]),
        ("trials = 0", &["`trials` cannot be 0"]),
        ("red.resolve = 16.5", &["a whole number"]),
        ("red.stands = 10+1d6", &["not valid TOML", "in quotes"]),
        ("title = “Curly", &["straight"]),
        ("format = 2", &["newer Sandtable"]),
        (
            "rulebook.confrontation.modifiers.heavy-cavlary = 2",
            &["did you mean `confrontation.modifiers.heavy-cavalry`?"],
        ),
        ("rulebook.fire.die = 0", &["`fire.die` cannot be 0"]),
        ("red.doctrine = 'attack'", &["belongs to the kind `battle`"]),
        ("red.trials = 5", &["above the first [heading]"]),
        ("sweep.seed = [1, 2]", &["cannot be swept"]),
        ("chart = [{ x = 'range' }]", &["unknown swept path `range`"]),
    ] {
        let desk = Desk::new();
        desk.write("a.toml", format!("{SOUND}{line}\n"))
            .refuses("run a.toml", &[&["a.toml:4:"], words].concat());
        assert_eq!(desk.files(""), ["a.toml"]);
    }
}

#[test]
fn a_fault_in_a_battle_names_its_line() {
    for (line, words) in [
        (
            "red.army = 'lists/compny.csv'",
            &["a.toml:3", "no such file", "did you mean `lists/company.csv`?"][..],
        ),
        ("", &["red has no army"]),
        ("red.units = []", &["a.toml:3", "no units"]),
        ("red.army = 'lists/bad.csv'", &["bad.csv:3:", "cannot have 0 stands"]),
        ("red = { army = 'lists/company.csv', stands = 3 }", &["a.toml:3", "`red.all.stands`"]),
        (
            "red = { army = 'lists/company.csv', cavalry.stands = 3 }",
            &["a.toml:3", "could mean the arm or the brigade", "`brigade.cavalry`"],
        ),
        (
            "red = { army = 'lists/company.csv', infantery.stands = 3 }",
            &["a.toml:3", "did you mean `infantry`?"],
        ),
        (
            "red = { army = 'lists/company.csv', all.generalship = 'genius' }",
            &["belongs to officers"],
        ),
        ("red.army = 'lists/company.csv'\ntable.depth = 20", &["a.toml:4", "need a table"]),
        ("red.army = 'lists/company.csv'\nmethod = 'exact'", &["a.toml:4", "too many states"]),
        ("red.units = [{ type = 'fanatics', x = 5, y = 5 }]", &["a.toml:3", "`table.width`"]),
        (
            "red.units = [{ type = 'fanatics', x = 5, y = 5, count = 2 }]\ntable = { width = 50, \
             depth = 50 }",
            &["a.toml:3", "overlaps"],
        ),
        (
            "red.army = 'lists/company.csv'\nterrain = [{ kind = 'forest', x = 1, y = 1, width = \
             1 }]",
            &["a.toml:4", "wood"],
        ),
    ] {
        let desk = Desk::new();
        desk.write(
            "lists/company.csv",
            "type,brigade\nsepoy-infantry,Foot\nsepoy-light-cavalry,Cavalry\n",
        );
        desk.write("lists/bad.csv", "type,stands\nsepoy-infantry,12\nsepoy-infantry,0\n");
        desk.write(
            "a.toml",
            format!("rules = 'john-company'\nblue.army = 'lists/company.csv'\n{line}\n"),
        )
        .refuses("run a.toml", words);
        assert_eq!(desk.files(""), ["a.toml", "lists"]);
    }
}

#[test]
fn check_reports_every_fault_at_once() {
    let text = "rules = 'john-company'\nrnage = 3\n[red]\ntype = 'sepoy-infantry'\nstands = \
                0\nresolve = 99\n[blue]\ntype = 'fanatic'\n";
    Desk::new()
        .write("a.toml", text)
        .refuses("check a.toml", &["a.toml:2:", "a.toml:5:", "a.toml:6:", "a.toml:8:"]);
}

#[test]
fn bad_arguments_are_refused() {
    let desk = Desk::new();
    desk.write("a.toml", SOUND);
    desk.refuses("run missing.toml", &["missing.toml", "no such file"]);
    desk.refuses("odds john-compnay", &["did you mean `john-company`?"]);
    desk.refuses("odds mutiny red.type=ghazi", &["no blue unit"]);
    desk.refuses("odds mutiny red.type", &["has no value"]);
    let in_line = "odds mutiny red.type=ghazi blue.type=ghazi ground=street red.formation=line";
    desk.refuses(in_line, &["open-order"]);
    desk.refuses("roll mutiny volly", &["did you mean `volley`?"]);
    desk.refuses("run a.toml --precision 0", &["`precision` cannot be 0"]);
    desk.refuses("run a.toml --threads 0", &["--threads"]);
    desk.refuses("run a.toml --out a.toml/results", &["is a file"]);
    desk.refuses("replay a.toml --cell 1", &["no cell 1"]);
    desk.refuses("replay a.toml --svg map.svg", &["no table"]);
    desk.refuses("new generalshp", &["did you mean `generalship`?"]);
}

#[test]
fn a_path_that_changes_nothing_is_a_warning() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        format!("{SOUND}trials = 200\nmethod = 'sample'\nsweep.'red.name' = ['A', 'B']"),
    );
    let warned =
        desk.run_both("run a.toml --set rulebook.confrontation.modifiers.heavy-cavalry=2").1;
    assert_has(&warned, &["`red.name` changes nothing", "heavy-cavalry` changes nothing"]);
}

#[test]
fn results_that_cannot_all_be_written_leave_the_earlier_ones_whole() {
    let desk = Desk::new();
    desk.write("a.toml", SOUND).run("run a.toml --method sample --trials 100 --out out");
    let before = desk.read("out/results.csv");
    std::fs::create_dir(desk.path("out/trials.parquet")).unwrap();
    desk.refuses(
        "run a.toml --trials 200 --raw --out out --replace",
        &["trials.parquet", "in the way"],
    );
    assert_eq!(desk.read("out/results.csv"), before);
    assert_eq!(
        desk.files("out"),
        [
            "charts",
            "report.html",
            "report.json",
            "results.csv",
            "results.parquet",
            "run.json",
            "trials.parquet"
        ]
    );
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_value_for_any_path_is_played_or_refused_as_bad_input(
        path in "(range|max_turns|red\\.(stands|resolve|distance|name)|rulebook\\.(\
            reaction\\.(dice|table\\.line-charge\\.steady|modifiers\\.losses)|\
            confrontation\\.(odds|dice)|types\\.sepoy-infantry\\.(stands|move|formations)))",
        value in "[-+0-9dDN/. eé\\[\\],]{0,7}",
    ) {
        let changes = ["trials=20", "method=sample", &format!("{path}={value}")];
        match sandtable::Experiment::parse(SOUND, &changes).map(|own| own.run().unwrap()) {
            Ok(results) => assert_eq!(results.odds().next().unwrap().trials(), Some(20)),
            Err(error) => assert!(error.is_bad_input() && error.to_string().contains("error")),
        }
    }
}
