//! The figures in `docs/studies.md`. `--nocapture` prints them.

use sandtable::{Estimate, Experiment, Results};

use crate::support::*;

fn effects(experiment: Result<Experiment, sandtable::Error>) -> Results {
    experiment.unwrap_or_else(|error| panic!("{error}")).run().unwrap()
}

fn of_reference(settings: &str, more: &str) -> Results {
    let words: Vec<&str> = settings.split_whitespace().chain(more.split_whitespace()).collect();
    effects(Experiment::parse("rules = 'mutiny'\nstudy.kind = 'effects'", &words))
}

/// For each change of a modifier by one point that moved anything: the variance of its effect if
/// the two fights had separate dice, over its variance on shared dice.
fn savings(results: &Results, before: Estimate) -> Vec<f64> {
    let desk = Desk::new();
    results.write(desk.path("out")).unwrap();
    let rows = csv_rows(desk.path("out/results.csv"));
    let moved =
        rows.iter().filter(|row| row["step"].ends_with('1') && number(row, "effect") != 0.0);
    let saving = |row: &Row| {
        let width =
            |name: &str| number(row, &format!("{name}_high")) - number(row, &format!("{name}_low"));
        ((before.high - before.low).powi(2) + width("red_score").powi(2)) / width("effect").powi(2)
    };
    moved.map(saving).collect()
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[quarter * values.len() / 4])
}

#[test]
fn sampled_effects_hold_the_exact_ones_and_pairing_pays() {
    let (mut held, mut tried, mut all_savings) = ([0; 2], [0; 2], Vec::new());
    for (seed, row) in csv_rows(repo("tests/reference/mutiny-engagements.csv")).iter().enumerate() {
        let (settings, sampling) =
            (&row["settings"], format!("method=sample trials=2000 seed={seed}"));
        let sampled = of_reference(settings, &sampling);
        // Solving all 41 for every change would take minutes, so those that solve slowly are left
        // out.
        let is_quick =
            Desk::new().json(&format!("odds mutiny {settings}"))["states"].as_u64() < Some(2_000);
        let exact =
            is_quick.then(|| of_reference(settings, "method=exact").column("effect").unwrap());
        for (found, truth) in
            sampled.column("effect").unwrap().iter().zip(exact.unwrap_or_default())
        {
            // An effect of nothing is always held, so counting those would flatter.
            for (group, least) in [1e-9, 0.01].into_iter().enumerate() {
                let counts = truth.value.abs() > least;
                tried[group] += u32::from(counts);
                held[group] += u32::from(counts && (found.low..=found.high).contains(&truth.value));
            }
        }
        all_savings.extend(savings(
            &sampled,
            odds("rules = 'mutiny'", &format!("{settings} {sampling}")).red_score(),
        ));
    }
    let (count, [low, median, high]) = (all_savings.len(), quartiles(all_savings));
    println!("held {held:?} of {tried:?}; pairing {low:.1}, {median:.1}, {high:.1} over {count}");
    // Of some 170 intervals, a share of 96% is out by 3 points one time in twenty.
    assert!((0.92..0.99).contains(&(f64::from(held[1]) / f64::from(tried[1]))));
    assert!(f64::from(held[0]) / f64::from(tried[0]) > 0.93 && median >= 2.5);
}

#[test]
fn pairing_pays_in_battles_too() {
    for rules in rule_sets() {
        let file = format!("tests/fixtures/{rules}/battle.toml");
        let results = effects(Experiment::load(repo(&file), &["study.kind=effects", "trials=300"]));
        let all = savings(&results, odds_of_file(&file, "trials=300").red_score());
        let (count, [low, median, high]) = (all.len(), quartiles(all));
        println!("{rules}: pairing {low:.1}, {median:.1}, {high:.1} over {count}");
        assert!(median > 1.2);
    }
}

#[test]
fn precision_holds_for_effects() {
    let text = "rules = 'mutiny'\nmethod = 'sample'\nprecision = 0.01\nred.type = \
                'sikhs'\nblue.type = 'badmesh'\n[study]\nkind = 'effects'\nchanges.fewer = { \
                'red.stands' = 2 }";
    let effect = effects(Experiment::parse(text, &[])).column("effect").unwrap()[0];
    assert!((0.004..=0.01).contains(&((effect.high - effect.low) / 2.0)), "{effect:?}");
}

#[test]
fn effects_that_stop_when_they_are_clear_still_hold_the_exact_ones() {
    let text = "rules = 'mutiny'\nred.type = 'sikhs'\nblue.type = 'loyal-sepoys'\n[study]\nkind = \
                'effects'\n[study.changes]\nfewer.red.stands = 3\nmore.blue.stands = 5\n\
                near.range = 20\nled.red.leader = 'average'\nsteady.blue.morale = 9\n\
                hidden.blue.cover = 'soft'";
    let column = |words: &[&str]| effects(Experiment::parse(text, words)).column("effect").unwrap();
    let exact = column(&["method=exact"]);
    let (mut held, mut tried) = (0, 0);
    for seed in 0..60 {
        let sampled = column(&["method=sample", "precision=0.01", &format!("seed={seed}")]);
        for (found, truth) in sampled.iter().zip(&exact) {
            assert!(found.high - found.low <= 0.02, "{found:?}");
            let counts = truth.value.abs() > 0.005;
            tried += u32::from(counts);
            held += u32::from(counts && (found.low..=found.high).contains(&truth.value));
        }
    }
    println!("held {held} of {tried}");
    assert!(tried >= 150 && (0.92..0.99).contains(&(f64::from(held) / f64::from(tried))));
}
