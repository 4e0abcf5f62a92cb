//! Runs that are stopped, cut into shards, or sent to a folder that is in use.

use crate::support::*;

const FIGHT: &str = "rules = 'john-company'\nmethod = 'sample'\nlook.formats = 'svg'\nred.type = \
                     'sepoy-infantry'\nblue.type = 'native-infantry'\n";
const SWEEP: &str = "sweep.'red.resolve' = '15..17'\n";

#[test]
fn a_new_title_or_chart_replaces_results_and_a_new_experiment_does_not() {
    let desk = Desk::new();
    let text = format!("trials = 200\n{FIGHT}{SWEEP}");
    desk.write("a.toml", &text)
        .write("out/charts/mine.svg", "mine")
        .run("run a.toml --out out --raw");
    let dressed = format!("title = 'New' # a comment\n{text}[[chart]]\nkind = 'bar'");
    desk.write("b.toml", dressed).run("run b.toml --out out --threads 1");
    assert_eq!(desk.files("out/charts"), ["bar.svg", "mine.svg"]);
    assert!(desk.path("out/trials.parquet").exists());

    let before = desk.contents("out");
    for flags in ["--seed 2", "--trials 300", "--set range=9", "--set rulebook.scale.unit=cm"] {
        desk.refuses(
            &format!("run a.toml --out out {flags}"),
            &["different experiment", "New", "--replace"],
        );
    }
    assert!(desk.contents("out") == before);
    desk.run("run a.toml --out out --seed 2 --replace");
    assert_eq!(desk.files("out/charts"), ["line.svg", "mine.svg", "outcomes.svg"]);
}

#[test]
fn a_change_to_a_named_file_makes_a_different_experiment() {
    let desk = Desk::new();
    let text = "rules = 'ours.toml'\ntrials = 5\nlook.formats = 'svg'\nred.army = \
                'a.csv'\nblue.army = 'a.csv'";
    desk.write("a.toml", text).write("ours.toml", "extends = 'mutiny'");
    desk.write("a.csv", "type,count\nsikhs,2\n").run("run a.toml --out out");
    desk.write("a.csv", "type,count\r\nsikhs,2\r\n").run("run a.toml --out out");
    desk.write("a.csv", "type,count\nsikhs,3\n").refuses("run a.toml --out out", &["different"]);
}

#[test]
fn the_usual_folder_keeps_earlier_results_alongside() {
    let desk = Desk::new();
    desk.write("a.toml", FIGHT).run("run a.toml --trials 100");
    let first = desk.contents("results/a");
    assert_has(&desk.run_both("run a.toml --trials 200").1, &["a.1"]);
    assert!(desk.contents("results/a.1") == first);
    desk.write("results/a/results.csv", "my notes").run("run a.toml --trials 200");
    assert_eq!(desk.read("results/a.2/results.csv"), "my notes");
}

#[test]
fn files_that_are_the_users_stay_as_they_are() {
    let desk = Desk::new();
    desk.write("a.toml", format!("trials = 100\n{FIGHT}"));
    for name in ["results.csv", "run.json", "charts/outcomes.svg"] {
        let folder = name.replace(['.', '/'], "-");
        desk.write(&format!("{folder}/{name}"), "{}");
        desk.refuses(&format!("run a.toml --out {folder} --replace"), &[name, "no run wrote it"]);
        assert_eq!(desk.contents(&folder), [(name.to_owned(), b"{}".to_vec())]);
    }
    desk.run("run a.toml --out out");
    desk.write("out/charts/outcomes.svg", "touched up");
    desk.refuses("run a.toml --out out", &["outcomes.svg", "edited"]);
    desk.run("run a.toml --out out --replace --set range=5 --set blue.stands=9");
}

#[test]
fn results_that_were_half_moved_in_are_finished_by_the_next_run() {
    let desk = Desk::new();
    desk.write("a.toml", FIGHT).run("run a.toml --trials 100 --out out");
    desk.run("run a.toml --trials 200 --out out/.sandtable/ready");
    let whole = desk.contents("out/.sandtable/ready");
    std::fs::rename(desk.path("out/.sandtable/ready/results.csv"), desk.path("out/results.csv"))
        .unwrap();
    desk.refuses("chart out", &["not finished"]);
    desk.refuses("run a.toml --trials 300 --out out", &["200 trials"]);
    assert!(desk.contents("out") == whole);
}

#[cfg(unix)]
#[test]
fn a_stopped_run_resumes_to_the_same_bytes_and_holds_its_folder_meanwhile() {
    use std::process::{Command, Stdio};
    let desk = Desk::new();
    desk.write("a.toml", FIGHT);
    let has_checkpoint = || {
        let files = std::fs::read_dir(desk.path("out/.sandtable")).into_iter().flatten().flatten();
        files
            .into_iter()
            .any(|file| file.metadata().is_ok_and(|own| own.is_file() && own.len() > 0))
    };
    let signal = |name: &str, child: u32| {
        Command::new("sh").args(["-c", &format!("kill -{name} {child}")]).status().unwrap()
    };
    // However fast the machine, some run is long enough to be caught in the middle.
    let line = (0..).find_map(|round| {
        let line = format!("run a.toml --threads 1 --trials {}", 4_000_000u64 << round);
        let mut command = desk.command(&format!("{line} --out out"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        while !has_checkpoint() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        signal("STOP", child.id());
        let second = desk.output(&format!("{line} --out out"));
        signal("INT", child.id());
        signal("CONT", child.id());
        let first = child.wait_with_output().unwrap();
        if first.status.success() {
            std::fs::remove_dir_all(desk.path("out")).unwrap();
            return None;
        }
        assert_eq!((first.status.code(), second.0), (Some(1), Some(1)));
        assert_has(&String::from_utf8_lossy(&first.stderr), &["interrupted", "same command again"]);
        assert_has(&second.2, &["another run"]);
        Some(line)
    });
    let line = line.unwrap();
    assert_has(&desk.run_both(&format!("{line} --out out")).1, &["Resuming"]);
    desk.run(&format!("{line} --out whole"));
    assert!(desk.contents("out") == desk.contents("whole"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_results_and_a_checkpoint() {
    let desk = Desk::new();
    desk.write("a.toml", FIGHT).run("run a.toml --trials 100 --out out");
    let before = desk.read("out/results.csv");
    let full = desk
        .shell("trap '' XFSZ; ulimit -f 16; sandtable run a.toml --trials 200 --out out --replace");
    assert_eq!((full.status.code(), desk.read("out/results.csv")), (Some(1), before));
    assert_has(&String::from_utf8_lossy(&full.stderr), &["cannot write", "same command again"]);
    assert_has(&desk.run_both("run a.toml --trials 200 --out out --replace").1, &["Resuming"]);
    desk.run("run a.toml --trials 200 --out whole");
    assert!(desk.contents("out") == desk.contents("whole"));
}

fn shard(desk: &Desk, line: &str, of: u32) -> String {
    let folders = (1..=of).rev().map(|number| {
        desk.run(&format!("{line} --shard {number}/{of} --out part-{number} --replace"));
        format!("part-{number}")
    });
    folders.collect::<Vec<_>>().join(" ")
}

#[test]
fn merged_shards_give_the_bytes_of_one_run_without_the_experiments_files() {
    let battle = "rules = 'john-company'\nswap_sides = true\nlook.formats = 'svg'\nred.army = \
                  'a.csv'\nblue.army = 'a.csv'";
    let study = "[study]\nkind = 'effects'\nchanges.more = { 'red.stands' = 16 }";
    for (text, flags) in [
        (format!("{FIGHT}{SWEEP}"), "--trials 1001 --raw"),
        (format!("{FIGHT}{SWEEP}"), "--precision 0.02"),
        (format!("{FIGHT}sweep.range = '1..30'"), "--trials 50"),
        (FIGHT.into(), "--trials 2"),
        (format!("{FIGHT}{SWEEP}"), "--method auto --set red.stands=4 --set blue.stands=4"),
        (battle.into(), "--trials 20"),
        (format!("{FIGHT}{SWEEP}{study}"), "--trials 300"),
    ] {
        let (desk, line) = (Desk::new(), format!("run in/a.toml {flags}"));
        desk.write("in/a.csv", "type,count\nsepoy-infantry,3").write("in/a.toml", text);
        desk.run(&format!("{line} --out whole"));
        let parts = shard(&desk, &line, 3);
        std::fs::remove_dir_all(desk.path("in")).unwrap();
        desk.run(&format!("merge {parts} --out merged"));
        assert!(desk.contents("merged") == desk.contents("whole"), "{flags}");
    }
}

#[test]
fn merge_refuses_what_is_not_one_whole_set() {
    let desk = Desk::new();
    desk.write("a.toml", format!("trials = 90\n{FIGHT}"));
    shard(&desk, "run a.toml", 3);
    for flags in [
        "3/3 --seed 2 --out other",
        "3/4 --out quarter",
        "3/3 --raw --out raw",
        "3/3 --out old",
        "3/3 --out torn",
    ] {
        desk.run(&format!("run a.toml --shard {flags}"));
    }
    desk.write(
        "old/run.json",
        desk.read("old/run.json").replace(env!("CARGO_PKG_VERSION"), "0.0.1"),
    );
    desk.write("torn/shard.bin", "").run("run a.toml --out whole");
    for (third, words) in [
        ("", "1 shard missing: 3/3"),
        ("part-3 part-2", "2/3 is given twice"),
        ("other", "different experiments"),
        ("quarter", "different numbers"),
        ("raw", "--raw"),
        ("old", "version 0.0.1"),
        ("torn", "damaged"),
        ("whole", "not a shard"),
        ("nowhere", "no such folder"),
    ] {
        desk.refuses(&format!("merge part-1 part-2 {third} --out merged"), &[words]);
    }
    assert!(!desk.path("merged").exists());
    desk.refuses("chart part-1", &["merge"]);
    desk.refuses("run a.toml --shard 0/3", &["1/3 to 3/3"]);
    desk.refuses("run ~/experiments/points.toml --shard 1/2", &["cannot be sharded"]);
}

#[test]
fn a_finished_shard_is_not_played_again_but_takes_a_new_title() {
    let desk = Desk::new();
    desk.write("a.toml", FIGHT).run("run a.toml --trials 500 --shard 1/1 --out part");
    let first = desk.contents("part");
    let again = desk.run_both("run a.toml --trials 500 --shard 1/1 --out part").1;
    assert_has(&again, &["played already"]);
    // A journal notes how long its play took, so more play would change its bytes.
    assert!(desk.contents("part") == first);
    desk.run("run a.toml --trials 500 --shard 1/1 --out part --set title=Second");
    assert_has(&desk.run("merge part --out whole"), &["Second"]);
}

/// Each try goes into the folders that the one before left.
#[cfg(unix)]
fn try_recipe(desk: &Desk, name: &str) {
    desk.write("my fight.toml", format!("{FIGHT}{SWEEP}"));
    let recipe = repo(&format!("docs/recipes/{name}"));
    for (shards, more) in [(4, ""), (2, "--threads 2"), (2, "--seed 2 --replace")] {
        let flags = format!("'my fight.toml' --trials 500 --set 'red.name=The 1st' {more}");
        desk.succeeds(&format!("PATH=$PWD:$PATH bash '{recipe}' {shards} out {flags}"));
        desk.succeeds(&format!("sandtable run {flags} --out whole"));
        assert!(desk.contents("out") == desk.contents("whole"), "{more}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel; .ci/run installs it and runs this"]
fn the_recipe_for_gnu_parallel_gives_the_bytes_of_one_run() {
    try_recipe(&Desk::new(), "parallel.sh");
}

/// It plays each job at once, in place of queueing it.
#[cfg(unix)]
const SBATCH: &str = r#"#!/usr/bin/env bash
set -e
while [[ $1 == --* ]]; do
    case $1 in --array=*) jobs=${1##*-} ;;
        --cpus-per-task=*) export SLURM_CPUS_PER_TASK=${1#*=} ;; esac
    shift
done
script=$(cat)
for job in $(seq "${jobs:-1}"); do SLURM_ARRAY_TASK_ID=$job bash -c "$script" "$@" >&2; done
echo 1
"#;

#[cfg(unix)]
#[test]
fn the_recipe_for_slurm_gives_the_bytes_of_one_run() {
    let desk = Desk::new();
    desk.write("sbatch", SBATCH).succeeds("chmod +x sbatch");
    try_recipe(&desk, "slurm.sh");
}
