//! Nothing that we write destroys what we did not write, or what has been changed since.

use std::fs;

use crate::support::*;

const FIGHT: &str = "rules = 'john-company'\nmethod = 'sample'\ntrials = 100\nlook = { formats = \
                     'svg', dpi = 72 }\nred.type = 'sepoy-infantry'\nblue.type = \
                     'native-infantry'\n";
const TUNE: &str = "[study]\nkind = 'tune'\nvary = { 'rulebook.confrontation.modifiers.charging' \
                    = [-1, 1] }\n[[study.targets]]\nrange = '45%..55%'";
const BATTLE: &str = "rules = 'mutiny'\ntrials = 2\nred.army = 'army.csv'\nblue.army = 'army.csv'";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.toml", FIGHT).write("tune.toml", format!("{FIGHT}{TUNE}"));
    desk.write("battle.toml", BATTLE).write("army.csv", "type\nsikhs\n");
    desk
}

/// Changes one byte in the middle, and leaves the checksum that the file carries.
fn edit(desk: &Desk, name: &str) -> Vec<u8> {
    let mut bytes = fs::read(desk.path(name)).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    desk.write(name, &bytes);
    bytes
}

#[track_caller]
fn refuses_and_writes_nothing(desk: &Desk, line: &str, words: &[&str]) {
    let before = desk.contents(".");
    desk.refuses(line, words);
    assert!(desk.contents(".") == before, "{line}");
}

#[test]
fn our_own_files_are_written_again_until_one_is_edited() {
    let desk = desk();
    desk.run("run a.toml --out out");
    desk.write("f.toml", "[[chart]]\nrun = 'out'\nname = 'one'");
    let outcomes =
        ["out/figures/outcomes.svg", "out/figures/outcomes.png", "out/figures/outcomes.pdf"];
    for (line, other, names) in [
        ("chart out --formats svg,png,pdf", "--title", &outcomes[..]),
        ("chart --spec f.toml", "--width", &["figures/one.svg"]),
        (
            "report out --out r",
            "--title",
            &["r/report.html", "r/report.md", "r/report-figures/outcomes.png"],
        ),
        ("replay battle.toml --svg map.svg --html page.html", "--trial", &["map.svg", "page.html"]),
    ] {
        desk.run(line);
        desk.run(&format!("{line} {other} 99"));
        for name in names {
            let whole = fs::read(desk.path(name)).unwrap();
            edit(&desk, name);
            refuses_and_writes_nothing(&desk, line, &[name, "edited"]);
            desk.write(name, whole);
        }
    }
    fs::rename(desk.path("r/report.html"), desk.path("moved.html")).unwrap();
    desk.run("report out --out moved.html");
    for (line, name) in
        [("chart out", "out/charts/outcomes.svg"), ("report out", "out/report.html")]
    {
        edit(&desk, name);
        refuses_and_writes_nothing(&desk, line, &[name, "edited"]);
    }
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let desk = desk();
    desk.run("run tune.toml --out out");
    for (line, words) in [
        ("replay battle.toml --html army.csv", "is there already"),
        ("replay battle.toml --svg new.svg --html battle.toml", "is there already"),
        ("replay battle.toml --html out/results.csv", "is there already"),
        ("replay battle.toml --html x.svg --svg x.svg", "twice"),
        ("replay battle.toml --svg map.jpg", ".svg, .png or .pdf"),
        (
            "run tune.toml --out out --replace --set rules=out/house-rules.toml",
            "would write over it",
        ),
    ] {
        refuses_and_writes_nothing(&desk, line, &[words]);
    }
}

#[test]
fn replace_drops_only_what_is_unedited() {
    let desk = desk();
    desk.run("run a.toml --out out --raw");
    let page = edit(&desk, "out/report.html");
    let record = desk.read("out/run.json").replacen('{', "{ \"mine\": 1,", 1);
    desk.write("out/run.json", &record);
    refuses_and_writes_nothing(&desk, "run a.toml --out out", &["edited"]);
    assert_has(&desk.run_both("run a.toml --out out --seed 2 --replace").1, &["out.1"]);
    assert_eq!(desk.files("out.1"), ["report.html", "run.json"]);
    assert!(fs::read(desk.path("out.1/report.html")).unwrap() == page);
    assert_eq!(desk.read("out.1/run.json"), record);
    assert!(!desk.path("out/trials.parquet").exists());
}

#[test]
fn trials_stay_with_the_results_of_their_experiment() {
    let desk = desk();
    desk.run("run a.toml --raw");
    let trials = fs::read(desk.path("results/a/trials.parquet")).unwrap();
    for flags in ["", "--replace", "--seed 2"] {
        desk.run(&format!("run a.toml {flags}"));
    }
    assert!(fs::read(desk.path("results/a.1/trials.parquet")).unwrap() == trials);
    assert!(!desk.path("results/a/trials.parquet").exists());
}

#[test]
fn a_studys_file_outlasts_other_runs_and_is_still_known() {
    let desk = desk();
    for name in ["tune", "a", "a", "tune", "a"] {
        desk.run(&format!("run {name}.toml --out out --replace"));
        assert!(desk.path("out/house-rules.toml").exists());
    }
    assert!(!desk.path("out.1").exists());
    desk.write("out/house-rules.toml", "mine now").run("run tune.toml --out out --replace");
    assert_eq!(desk.read("out.1/house-rules.toml"), "mine now");
}

/// Each would take hours to play.
#[test]
fn a_file_in_the_way_is_found_before_playing() {
    let desk = desk();
    for (at, (line, name)) in [
        ("tune.toml", "house-rules.toml"),
        ("tune.toml", "targets.csv"),
        ("tune.toml", "charts/targets.svg"),
        ("battle.toml", "units.csv"),
        ("battle.toml", "report.json"),
        ("battle.toml --raw", "trials.parquet"),
        ("battle.toml --shard 1/2", "shard.bin"),
        ("~/experiments/mutiny-points.toml", "points.toml"),
    ]
    .into_iter()
    .enumerate()
    {
        desk.write(&format!("{at}/{name}"), "mine");
        let line = format!("run {line} --trials 1000000000 --out {at} --replace");
        refuses_and_writes_nothing(&desk, &line, &[name, "in the way"]);
    }
    desk.run("run a.toml --out 0");
}

#[test]
fn the_library_keeps_the_same_rule() {
    let (desk, results) =
        (desk(), sandtable::Experiment::parse(FIGHT, &[]).unwrap().run().unwrap());
    results.write(desk.path("out")).and_then(|()| results.write(desk.path("out"))).unwrap();
    desk.write("out/results.csv", "mine");
    assert!(results.write(desk.path("out")).unwrap_err().is_bad_input());
    assert_eq!(desk.read("out/results.csv"), "mine");
}

#[cfg(unix)]
#[test]
fn a_folder_of_format_1_is_drawn_and_run_into_again() {
    let desk = Desk::new();
    desk.succeeds(&format!("cp -R '{}'/. .", repo("tests/fixtures/format-1")));
    // Its rulebook is no longer today's, so its results could not be made again.
    desk.refuses("run experiment.toml --out results", &["--replace"]);
    for line in ["chart results", "report results", "run experiment.toml --out results --replace"] {
        desk.run(line);
    }
    assert!(!desk.path("results.1").exists());
}

#[cfg(unix)]
#[test]
fn modes_and_links_are_kept() {
    let desk = desk();
    desk.succeeds(
        "set -e; sandtable run a.toml --out out; sandtable report out --out r
        chmod 600 out/results.csv r/report.md
        mv out/report.html soft.html; ln -s ../soft.html out/report.html
        ln out/results.parquet hard.parquet; ln r/report.html hard.html; ln -s new.svg dangling.svg
        sandtable run a.toml --out out --replace --set title=Second --seed 2
        sandtable report out --out r; sandtable chart out --out dangling.svg
        test -L out/report.html -a -L dangling.svg -a -s new.svg
        test hard.parquet -ef out/results.parquet -a hard.html -ef r/report.html",
    );
    for name in ["soft.html", "hard.html"] {
        assert_has(&desk.read(name), &["Second"]);
    }
    for name in ["out/results.csv", "r/report.md"] {
        let mode = desk.path(name).metadata().unwrap().permissions();
        assert_eq!(std::os::unix::fs::PermissionsExt::mode(&mode) & 0o777, 0o600);
    }
    desk.succeeds("ln -s army.csv list.html");
    refuses_and_writes_nothing(&desk, "report out --out list.html", &["is there already"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_and_standard_output_get_the_file_and_nothing_else() {
    let desk = desk();
    desk.run("run a.toml --out out");
    desk.succeeds("mkfifo pipe; ln -s /dev/fd/1 stdout");
    for (line, name) in [
        ("chart out --out", "a.svg"),
        ("report out --out", "b.html"),
        ("replay a.toml --html", "c.html"),
    ] {
        desk.run(&format!("{line} {name}"));
        desk.succeeds(&format!(
            "set -e; timeout 60 cat pipe >piped & sandtable {line} pipe; wait; cmp piped {name}
            sandtable {line} stdout | cmp - {name}
            sandtable {line} stdout >sent; cmp sent {name}; test -p pipe -a -L stdout"
        ));
    }
}

#[test]
fn new_axes_are_not_drawn_from_another_runs_table() {
    let desk = desk();
    for (out, values) in [("up", "[6, 12]"), ("down", "[12, 6]")] {
        desk.write("s.toml", format!("{FIGHT}sweep.range = {values}"))
            .run(&format!("run s.toml --out {out}"));
    }
    fs::copy(desk.path("down/results.parquet"), desk.path("up/results.parquet")).unwrap();
    refuses_and_writes_nothing(&desk, "chart up --x range", &["results.parquet", "changed"]);
    desk.run("chart up --theme print");
}
