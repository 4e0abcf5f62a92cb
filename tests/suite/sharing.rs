//! What is written for others holds only what was played, and is enough to play it again.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::support::*;

const LIST: &str = "PRIVATE title\nname,type,stands,brigade,notes,PRIVATE column\n# PRIVATE \
                    row,sepoy-infantry,14,First,,\n\"1st NI, \
                    left\",sepoy-infantry,14,First,PRIVATE note,PRIVATE cell\n=2nd \
                    NI,sepoy-infantry,12,First,,\nGuns,sepoy-field-artillery,,-,,\n";
const RULES: &str = "# PRIVATE comment\nextends = '../base.toml' # PRIVATE \
                     comment\n[confrontation.modifiers.zeal]\nvalue = 1\nwhen = 'always'\nsource \
                     = 'assumed'\nrange = [0, 2]\nabout = 'PRIVATE note'\n[fire]\nmethod = \
                     'table'\ndice = '2d6'\ncolumns = 'stands'\ntable = 'fire.csv'";
const CHART: &str =
    "PRIVATE title\nroll,1-6,7+,notes\n# PRIVATE row\n2-8,-,1,PRIVATE note\n9-12,1,2,\n";
const POINTS: &str = "# PRIVATE comment\ntitle = 'PRIVATE title'\nrules = \
                      '/PRIVATE/not/read.toml'\ntypes.sepoy-infantry = 100";
const TOP: &str = "# PRIVATE comment\ntrials = 4\nmax_turns = 4\nlook.formats = 'svg'\n";

/// The experiment will be `PRIVATE-home/work/e.toml`, and `@` in it is the path of that home.
fn desk(experiment: &str) -> Desk {
    let desk = Desk::new();
    let home = desk.path("PRIVATE-home");
    let sheets = std::fs::read(repo("tests/fixtures/lists/sheets.xlsx")).unwrap();
    desk.write("PRIVATE-home/lists.xlsx", sheets);
    for (name, text) in [
        ("work/e.toml", &*format!("{TOP}{experiment}")),
        ("work/armies/a.csv", LIST),
        ("work/a.csv", &LIST.replace("14", "10")),
        ("PRIVATE-club/a.csv", &LIST.replace("14", "8")),
        (
            "PRIVATE-club/b.toml",
            "title = 'PRIVATE title'\n[[units]] # PRIVATE\ntype = 'sepoy-infantry'",
        ),
        ("PRIVATE-club/rules.toml", RULES),
        ("PRIVATE-club/fire.csv", CHART),
        ("PRIVATE-club/points.toml", POINTS),
        (
            "PRIVATE-club/fight.toml",
            "rules = 'john-company' # PRIVATE\nmax_turns = 4\nred.army = 'a.csv'\nblue.army = \
             '@/work/a.csv'",
        ),
        ("base.toml", "extends = 'john-company' # PRIVATE comment"),
    ] {
        desk.write(&format!("PRIVATE-home/{name}"), text.replace('@', home.to_str().unwrap()));
    }
    desk
}

/// All that can be read in a file, in its pictures, or in its compressed columns.
fn words_in(path: &Path, bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    for part in text.clone().split("svg+xml;base64,").skip(1) {
        let picture = BASE64_STANDARD.decode(part.split('"').next().unwrap()).unwrap();
        text += &String::from_utf8(picture).unwrap();
    }
    if path.extension().is_some_and(|ending| ending == "parquet") {
        text += &format!("{:?}", parquet_rows(path));
    }
    text
}

#[track_caller]
fn assert_nothing_private(desk: &Desk, folder: &str) {
    let top = desk.path("");
    for (name, bytes) in desk.contents(folder) {
        let text = words_in(&desk.path(folder).join(&name), bytes);
        for mark in ["PRIVATE", top.to_str().unwrap()] {
            assert_eq!(
                text.match_indices(mark)
                    .next()
                    .map(|(at, _)| text[at..].chars().take(80).collect::<String>()),
                None,
                "{name}"
            );
        }
    }
}

/// Saves the files that a Markdown report shows, gives its command, and returns the main table.
fn played_again(report: &str) -> Vec<Row> {
    let (reader, last) = (Desk::new(), report.split("To reproduce it").last().unwrap());
    let parts: Vec<&str> = last.split("```\n").collect();
    for [name, text] in parts[2..].as_chunks().0 {
        reader.write(&name.trim().trim_end_matches(':').replace('\\', ""), text);
    }
    reader.succeeds(&format!("{} --out again", parts[1].trim()));
    csv_rows(reader.path("again/results.csv"))
}

/// Each with the flags to run it by.
const EXPERIMENTS: [(&str, &str); 5] = [
    (
        "rules = '@/PRIVATE-club/rules.toml'\nred.army = \
         '@/PRIVATE-club/unused.csv'\nsweep.'blue.army' = ['armies/a.csv', 'a.csv', \
         '../PRIVATE-club/a.csv', '@/PRIVATE-club/b.toml']\nlabels.'../PRIVATE-club/a.csv' = \
         'Borrowed'",
        "--raw --set red.army=PRIVATE-home/unread.csv --set \
         red.army=PRIVATE-home/work/armies/a.csv",
    ),
    (
        "rules = 'john-company'\nred.army = 'a.csv'\nsweep.'blue.army' = ['../lists.xlsx#Light \
         Horse', 'a.csv']",
        "--set rules=PRIVATE-home/base.toml",
    ),
    (
        "rules = 'john-company'\npoints = '../PRIVATE-club/points.toml'\nred.budget = \
         300\nblue.budget = 300",
        "",
    ),
    (
        "rules = 'john-company'\n[study]\nkind = 'effects'\nfights = \
         ['../PRIVATE-club/fight.toml']\nchanges.list = { 'red.army' = '@/work/armies/a.csv' \
         }\nchanges.book = { rules = '../PRIVATE-club/rules.toml' }",
        "",
    ),
    (
        "rules = '../PRIVATE-club/rules.toml'\nmethod = 'sample'\nred.type = \
         'sepoy-infantry'\nblue.type = 'sepoy-infantry'\n[study]\nkind = 'tune'\nvary = \
         ['rulebook.confrontation.modifiers.zeal']\ntargets = [{ range = '45%..55%' }]",
        "",
    ),
];

#[test]
fn nothing_private_is_written_and_the_report_plays_the_same_again() {
    for (text, flags) in EXPERIMENTS {
        let desk = desk(text);
        let file = desk.path("PRIVATE-home/work/e.toml").display().to_string();
        desk.run(&format!("run {file} {flags} --out sent/run"));
        desk.run("report sent/run --out sent/report --dpi 72");
        // A study that borrows its fights has no armies of its own to replay.
        let armies =
            if text.contains("fights") { "--set red.army=a.csv --set blue.army=a.csv" } else { "" };
        let flags = flags.replace("--raw", "--cell 3");
        desk.run(&format!("replay {file} {flags} {armies} --html sent/replay.html"));
        assert_nothing_private(&desk, "sent");
        let mut tables = [
            csv_rows(desk.path("sent/run/results.csv")),
            played_again(&desk.read("sent/report/report.md")),
        ];
        // A sheet comes as a CSV file, with the name to match.
        tables
            .iter_mut()
            .flatten()
            .for_each(|row| row.retain(|_, cell| !cell.starts_with("lists")));
        assert_eq!(tables[0], tables[1], "{text}");
    }
}

#[test]
fn shards_hold_nothing_private_and_merge_to_the_bytes_of_one_run() {
    for (text, flags) in &EXPERIMENTS[..3] {
        let (desk, line) = (desk(text), format!("run PRIVATE-home/work/e.toml {flags}"));
        desk.run(&format!("{line} --out whole"));
        for shard in [1, 2] {
            desk.run(&format!("{line} --shard {shard}/2 --out sent/{shard}"));
        }
        assert_nothing_private(&desk, "sent");
        std::fs::remove_dir_all(desk.path("PRIVATE-home")).unwrap();
        desk.run("merge sent/1 sent/2 --out merged");
        for (merged, whole) in desk.contents("merged").iter().zip(desk.contents("whole")) {
            assert!(*merged == whole, "{} of {text}", whole.0);
        }
    }
}

#[test]
fn the_owner_is_still_warned_of_an_unused_column() {
    let desk = desk("rules = 'john-company'\nred.army = 'a.csv'\nblue.army = 'a.csv'");
    assert_has(&desk.run_both("run PRIVATE-home/work/e.toml").1, &["PRIVATE column"]);
    let report: Value = serde_json::from_str(&desk.read("results/e/report.json")).unwrap();
    assert_eq!(report["command"], "sandtable run e.toml");
}

/// That folder was written with its files word for word, and with every path as it was typed.
#[test]
fn a_report_of_an_earlier_folder_passes_on_nothing_private() {
    let (desk, stored) = (Desk::new(), "tests/fixtures/verbatim");
    assert_has(
        &std::fs::read_to_string(repo(&format!("{stored}/report.json"))).unwrap(),
        &["PRIVATE note", "/PRIVATE-club/"],
    );
    desk.run(&format!("report ~/{stored} --out sent --dpi 72"));
    desk.run(&format!("chart ~/{stored} --kind bar --x blue.army --out sent/new.svg"));
    desk.write(
        "sent/tables",
        desk.run(&format!("table ~/{stored}")) + &desk.run(&format!("table ~/{stored} --assumed")),
    );
    assert_nothing_private(&desk, "sent");
    let report = desk.read("sent/report.md");
    assert_has(&report, &["\"1st NI, left\",sepoy-infantry,8,First", "9-12,1,2\n"]);
    assert_eq!(played_again(&report).len(), 2);
}
