//! The cost of one trial of each kind, on one thread: `cargo bench`.

use criterion::{Criterion, Throughput};
use sandtable::Experiment;

const TROOPS: [(&str, &str, &str); 2] = [
    ("john-company", "european-heavy-cavalry", "sepoy-infantry"),
    ("mutiny", "queens-cavalry", "gurkhas"),
];

fn measure(criterion: &mut Criterion, group: &str, name: &str, experiment: &Experiment) {
    let results = experiment.run().expect("the experiment runs");
    let trials = results.odds().map(|odds| odds.trials().unwrap_or(1)).sum();
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(trials)).sample_size(10);
    group.bench_function(name, |bencher| bencher.iter(|| experiment.run()));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut criterion = Criterion::default().configure_from_args();
    for (rules, red, blue) in TROOPS {
        let text = format!("rules = '{rules}'\nred.type = '{red}'\nblue.type = '{blue}'");
        for (group, changes) in [
            ("engagement, played", ["method=sample", "trials=5000"]),
            ("engagement, remembered", ["method=sample", "trials=1000000"]),
            ("engagement, solved", ["method=exact", "trials=1"]),
        ] {
            measure(&mut criterion, group, rules, &Experiment::parse(&text, &changes)?);
        }
    }
    for (name, trials) in
        [("generalship", "trials=20"), ("assaye", "trials=200"), ("badli-ki-serai", "trials=500")]
    {
        let path = format!("{}/experiments/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        measure(&mut criterion, "battle", name, &Experiment::load(path, &[trials])?);
    }
    criterion.final_summary();
    Ok(())
}
