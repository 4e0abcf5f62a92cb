//! Each limit in `docs/limits.md`.

use std::io::Write;

use crate::support::*;

const FIGHT: &str =
    "rules = 'john-company'\nred.type = 'sepoy-infantry'\nblue.type = 'native-infantry'\n";
const BATTLE: &str = "rules = 'john-company'\nblue.units = [{ type = 'fanatics' }]\n";
const HOUSE: &str = "extends = 'john-company'\n";

/// So many copies of `pattern`, with `#` as the number of each.
fn many(count: usize, pattern: &str) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

#[track_caller]
fn refused(text: &str, cause: &str) {
    Desk::new().write("a.toml", text).refuses("check a.toml", &["a.toml", cause]);
}

#[test]
fn files_are_limited_in_size() {
    refused(&" ".repeat((16 << 20) + 1), "over 16 MB");
    let desk = Desk::new();
    desk.write("chart.csv", "1,1\n".repeat((1 << 18) + 1));
    let chart = "[fire]\nmethod = 'table'\ndice = '1d6'\ncolumns = 'stands'\ntable = 'chart.csv'";
    desk.write("a.toml", format!("{HOUSE}{chart}")).refuses("check a.toml", &["over 1 MB"]);
}

#[test]
fn a_small_workbook_that_unpacks_hugely_is_refused() {
    let desk = Desk::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(desk.path("a.xlsx")).unwrap());
    archive.start_file("xl/sheet.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; (64 << 20) + 1]).unwrap();
    archive.finish().unwrap();
    desk.refuses("check a.xlsx --rules mutiny", &["a.xlsx", "too large", "64 MB"]);
}

#[test]
fn nesting_is_limited_however_it_is_written() {
    let dotted = |depth| format!("{}a = ", "a.".repeat(depth));
    for line in [
        format!("a = {}{}", "[".repeat(33), "]".repeat(33)),
        format!("a = {}", "[".repeat(100_000)),
        dotted(32) + "1",
        dotted(100_000) + "1",
        format!("{}a = 1{}", (dotted(70) + "{ ").repeat(70), " }".repeat(70)),
    ] {
        refused(&format!("{FIGHT}{line}"), "nested more than 32 deep");
    }
    refused(&format!("{FIGHT}{}1", dotted(31)), "unknown path");
}

#[test]
fn a_fault_far_along_a_line_is_placed_and_kept_short() {
    let text = format!("{FIGHT}red.stands ={}'{}'", " ".repeat(70_000), "x".repeat(70_000));
    let (status, _, said) = Desk::new().write("a.toml", text).output("check a.toml");
    assert_has(&said, &["a.toml:4:70013", "cannot read `xxx"]);
    assert!(status == Some(2) && said.len() < 2_000);
}

#[test]
fn sweeps_are_limited() {
    let joined = "'range, max_turns, red.stands, blue.stands'";
    for (lines, cause) in [
        ("range = '0..1000000'".into(), "more than 1,000,000 values"),
        ("range = '0..1 step 1e-300'".into(), "more than 1,000,000 values"),
        ("range = '1..1001'\nmax_turns = '1..1000'".into(), "more than 1,000,000 cells"),
        (many(50, "a# = '1..999999'\n"), "more than 1,000,000 cells"),
        (many(101, "a# = [1]\n"), "more than 100 paths"),
        (format!("{joined} = '1..750001'"), "more than 3,000,000 values"),
    ] {
        refused(&format!("{FIGHT}[sweep]\n{lines}"), cause);
    }
    refused(&format!("{FIGHT}{}", many(201, "[[chart]]\n")), "more than 200 charts");
    refused(&format!("{FIGHT}trials = 1_000_000_000_001"), "1 to 1000000000000");
}

#[test]
fn a_sweep_of_a_hundred_thousand_cells_is_legal() {
    let sweep = "[sweep]\nrange = '1..10'\n'red.stands' = '1..100'\n'blue.stands' = '1..100'";
    let experiment = sandtable::Experiment::parse(&format!("{FIGHT}{sweep}"), &[]);
    assert_eq!(experiment.map(|_| ()).map_err(|error| error.to_string()), Ok(()));
}

#[test]
fn dice_turns_and_stands_are_limited() {
    for (line, cause) in [
        ("red.stands = '16d2+15d2'", "more than 30 dice"),
        ("red.stands = '1d101'", "1 to 100 sides"),
        ("red.stands = '1d6+10001'", "over 10000"),
        ("red.stands = '99999999999d6'", "over 10000"),
        (&format!("red.stands = '1d6{}'", "+0".repeat(60)), "more than 60 parts"),
        ("red.stands = 201", "1 to 200"),
        ("max_turns = 1001", "1 to 1000"),
        ("range = 1001", "to 1000"),
    ] {
        refused(&format!("{FIGHT}{line}"), cause);
    }
    let most = "red.stands=30d2 blue.stands=200 max_turns=1000 trials=5 method=sample";
    assert_eq!(odds(FIGHT, most).trials(), Some(5));
}

#[test]
fn armies_and_tables_are_limited() {
    let one = "red.units = [{ type = 'fanatics' }]\n";
    let place = "x = 1, y = 1";
    for (lines, cause) in [
        ("red.units = [{ type = 'fanatics', count = 1001 }]".into(), "0 to 1000"),
        (format!("red.units = [{}]", many(2, "{ type = 'fanatics', count = 501 },")), "1000 units"),
        (format!("red.units = [{}]", many(3_001, "{ type = 'fanatics' },\n")), "3000 rows"),
        (format!("{one}table.width = 10001"), "to 10000"),
        (format!("{one}terrain = 'random'\ntable.pieces = 2001"), "0 to 2000"),
        (
            format!(
                "{one}terrain = [{}]",
                many(2_001, &format!("{{ kind = 'wood', {place}, width = 1 }},\n"))
            ),
            "more than 2000 pieces",
        ),
        (
            format!("{one}objectives = [{}]", many(201, &format!("{{ {place} }},\n"))),
            "200 objectives",
        ),
    ] {
        refused(&format!("{BATTLE}{lines}"), cause);
    }
    let desk = Desk::new();
    desk.write("long.csv", format!("type\n{}", "fanatics\n".repeat(3_001)));
    desk.refuses("check long.csv --rules john-company", &["long.csv:3002", "3000 rows"]);
    desk.write("wide.csv", format!("sep=,\ntype{}", ",".repeat(1_000_000)));
    desk.refuses("check wide.csv --rules john-company", &["wide.csv", "1,000,000 cells"]);
}

#[test]
fn chains_of_house_rules_and_of_types_are_limited_and_may_not_circle() {
    let desk = Desk::new();
    desk.write("1.toml", HOUSE);
    for link in 2..=17 {
        desk.write(&format!("{link}.toml"), format!("extends = '{}.toml'", link - 1));
    }
    assert_has(&desk.run("check 16.toml"), &["no faults"]);
    desk.refuses("check 17.toml", &["over 16 files"]);
    desk.write("1.toml", "extends = '3.toml'").refuses("check 3.toml", &["1.toml:1", "circle"]);

    let chain = |links| {
        let types = (1..links).map(|n| format!("types.t{n}.like = 't{}'\n", n - 1));
        format!("{HOUSE}types.t0.like = 'fanatics'\n{}", types.collect::<String>())
    };
    assert_has(&desk.write("a.toml", chain(12)).run("check a.toml"), &["no faults"]);
    refused(&chain(17), "over 16 long");
    refused(&format!("{HOUSE}types.a.like = 'b'\ntypes.b.like = 'a'"), "circle");
}

#[test]
fn rulebooks_and_conditions_are_limited() {
    let modifier =
        |when: &str| format!("{HOUSE}fire.modifiers.a = {{ value = 1, when = '{when}' }}\n");
    refused(&modifier(&"(".repeat(201)), "too involved");
    let tagged = |count| format!("types.fanatics.tags = [{}]", many(count, "'t#',"));
    refused(
        &(modifier(&(many(33, "own is t# and ") + "always")) + &tagged(33)),
        "more than 32 tags",
    );
    let modifiers = many(5_000, "m# = { value = 1, when = 'always' }\n");
    refused(&format!("{HOUSE}[fire.modifiers]\n{modifiers}"), "more than 5,000 values");
}

#[test]
fn studies_are_limited() {
    let forty = "red = { stands = '1..40' }\nblue = { stands = '1..40' }";
    let target = "{ range = [0, 1] },";
    for (kind, lines, cause) in [
        ("effects", many(1_001, "changes.c# = {}\n"), "1 to 1,000 changes"),
        ("effects", "fights = 'a.toml'\n[sweep]\nrange = '1..201'".into(), "more than 200 fights"),
        ("matrix", "red = { stands = '1..41' }\nblue = {}".into(), "more than 40 options"),
        ("matrix", format!("{forty}\n[sweep]\nrange = '1..63.5 step 0.01'"), "10,000,000 fights"),
        ("balance", "vary = 'range'\nwithin = '0..100 step 0.001'".into(), "100,000 values"),
        ("robustness", "samples = 100001".into(), "2 to 100000"),
        ("tune", format!("vary = 'fire'\ntargets = [{}]", many(41, target)), "1 to 40 targets"),
        (
            "tune",
            format!(
                "vary = ['fire', 'reaction', 'confrontation', 'weapons', 'classes']\ntargets = \
                 [{target}]"
            ),
            "60 values at most",
        ),
    ] {
        refused(&format!("{FIGHT}[study]\nkind = '{kind}'\n{lines}"), cause);
    }
}

#[test]
fn a_study_that_names_its_own_file_goes_no_deeper() {
    refused(&format!("{FIGHT}[study]\nkind = 'robustness'\nof = 'a.toml'"), "cannot wrap this");
    let text = format!("{FIGHT}[study]\nkind = 'effects'\nfights = 'a.toml'\nchanges.a.range = 3");
    assert_has(
        &Desk::new().write("a.toml", text).run("check a.toml --set method=sample"),
        &["no faults"],
    );
}

#[test]
fn what_is_no_number_and_ranges_that_run_backwards_are_refused() {
    for (line, cause) in [
        ("range = inf", "expected a number"),
        ("range = 'NaN'", "expected a number"),
        ("range = 1e999", "too large"),
        ("seed = 99999999999999999999", "too large"),
        ("seed = '18446744073709551616'", "0 to 18446744073709551615"),
        ("range = { add = 1e308 }", "`add` cannot be"),
        ("sweep.range = [1, -nan]", "expected a number"),
        ("sweep.range = '1..inf'", "must be numbers"),
        ("sweep.range = '9..1'", "backwards"),
        ("study = { kind = 'balance', vary = 'range', within = [9, 1] }", "backwards"),
    ] {
        refused(&format!("{FIGHT}{line}"), cause);
    }
    refused(&format!("{HOUSE}fire.die = {{ value = 6, range = [8, 4] }}"), "backwards");
    refused(&format!("{HOUSE}fire.die = {{ value = 6, range = [4, inf] }}"), "expected a number");
}
