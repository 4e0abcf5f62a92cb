//! A program that runs an experiment can follow it, and stop it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use sandtable::Experiment;

const FIGHT: &str =
    "rules = 'mutiny'\nmethod = 'sample'\nred.type = 'sikhs'\nblue.type = 'ghazi'\n";
const STUDIES: [&str; 2] = ["", "[study]\nkind = 'effects'"];

#[test]
fn progress_rises_to_the_end_and_changes_no_result() {
    let experiment = Experiment::parse(FIGHT, &["trials=20000"]).unwrap();
    let shares = Mutex::new(Vec::new());
    let note = |share| shares.lock().unwrap().push(share);
    let watched = experiment.run_watched(note, &AtomicBool::new(false)).unwrap();
    assert_eq!(watched.column("red_win"), experiment.run().unwrap().column("red_win"));
    let shares = shares.into_inner().unwrap();
    assert!(shares.iter().any(|share| *share < 0.5) && shares.contains(&1.0), "{shares:?}");
}

#[test]
fn a_run_that_would_take_hours_ends_when_it_is_stopped() {
    for (study, trials) in STUDIES.into_iter().zip(["trials=100000000000", "trials=20000"]) {
        let experiment = Experiment::parse(&format!("{FIGHT}{study}"), &[trials]).unwrap();
        let stop = AtomicBool::new(false);
        let ended = experiment.run_watched(|_| stop.store(true, Ordering::Relaxed), &stop);
        assert!(ended.is_err_and(|error| error.is_cancelled() && !error.is_bad_input()), "{study}");
    }
}
