//! Every study must find its own work in a journal, whole or in part.

use std::sync::Mutex;

use engine::Monitor;

use super::RunResults;
use crate::play::Journal;
use crate::run::CheckedExperiment;

const FIGHT: &str = "rules = 'john-company'\ntrials = 60\nmethod = 'sample'\nred.type = \
                     'sepoy-infantry'\nblue.type = 'native-infantry'\n";

/// Also returns a page for each step of its progress.
fn play(experiment: &CheckedExperiment, pages: &[Vec<u8>]) -> (String, Vec<Vec<u8>>) {
    let (mut journal, new) = (Journal::new(), Mutex::new(Vec::new()));
    journal.read(&pages.concat());
    let turn = |_| new.lock().unwrap().extend(journal.turn_page(0.0));
    let results = experiment
        .run(experiment.plan.sampling, &journal, Monitor { progress: &turn, ..Monitor::NONE })
        .unwrap();
    turn(0);
    (all_found(&results), new.into_inner().unwrap())
}

fn all_found(results: &RunResults) -> String {
    let columns =
        ["red_score", "effect", "value", "influence", "points"].map(|name| results.column(name));
    format!("{columns:?} {:?} {} {}", results.findings, results.trials, results.unit_turns)
}

#[test]
fn every_study_resumes_to_the_same_numbers_and_plays_nothing_twice() {
    let studies = [
        "sweep.'red.stands' = '8..12'",
        "[study]\nkind = 'effects'\ncurrency = 'red.stands'",
        "[study]\nkind = 'balance'\nvary = 'red.stands'\nwithin = '4..16'",
        "[study]\nkind = 'matrix'\nred.a = {}\nred.b = { 'red.stands' = 8 }\nblue.a = {}\nblue.b \
         = { 'blue.stands' = 8 }",
        "[study]\nkind = 'robustness'\nsamples = 16",
        "[study]\nkind = 'tune'\nvary.'rulebook.confrontation.modifiers.charging' = [-3, \
         3]\n[[study.targets]]\ncolumn = 'red_score'\nrange = '45%..55%'",
    ];
    let points = "rules = 'mutiny'\ntrials = 1\n[study]\nkind = 'points'\ntypes = ['sikhs', \
                  'gurkhas']\nbudget = 300\ndoctrines = ['attack']";
    for text in studies.map(|study| format!("{FIGHT}{study}")).into_iter().chain([points.into()]) {
        let experiment = CheckedExperiment::parse(crate::GAMES, &text, &[])
            .unwrap_or_else(|error| panic!("{error}"));
        let (whole, pages) = play(&experiment, &[]);
        let half = &pages[..pages.len() / 2];
        let (resumed, rest) = play(&experiment, half);
        let (again, more) = play(&experiment, &[half, &rest].concat());
        assert!(!half.is_empty() && !rest.is_empty() && more.is_empty(), "{text}");
        assert!(resumed == whole && again == whole, "{text}");
    }
}
