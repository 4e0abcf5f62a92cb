//! Laws that every rule set must obey, where checking them needs a look inside.

use engine::input::{Value, Word};
use engine::{Batch, Monitor, Outcome};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use wargame::RuleSet;
use wargame::field::Presence;
use wargame::mechanics::AnyFight;
use wargame::rulebook::Origin;

use crate::experiment::{Cell, Effort, HouseRules, Kind, Measure, Method, Sampling, listed_paths};
use crate::play::Journal;
use crate::run::CheckedExperiment;

/// All of them, or the one that `SANDTABLE_ONLY` names.
fn rule_sets() -> impl Iterator<Item = &'static RuleSet> {
    rules::rule_sets()
        .into_iter()
        .filter(|set| std::env::var("SANDTABLE_ONLY").map_or(true, |only| only == set.name))
}

fn troop_types(set: &'static RuleSet) -> Vec<String> {
    HouseRules::plain(set).unwrap().book.members("types").into_iter().map(str::to_owned).collect()
}

/// Every path that takes words is given one at random. What the rules refuse is drawn again.
fn random_engagement(
    set: &'static RuleSet,
    units: &[&str],
    random: &mut Random,
) -> (Vec<String>, CheckedExperiment) {
    let (types, families) = (troop_types(set), listed_paths(set, Kind::Engagement, None));
    loop {
        let mut words = vec![
            format!("rules={}", set.name),
            format!("range={}", random.random_range(1..30)),
            format!("max_turns={}", random.random_range(2..6)),
        ];
        for (prefix, paths) in [("", &families[0].paths)]
            .into_iter()
            .chain(units.iter().map(|unit| (*unit, &families[1].paths)))
        {
            let dot = if prefix.is_empty() { "" } else { "." };
            for path in paths {
                let word = path.words.choose(random).filter(|_| random.random_bool(0.5));
                words.extend(word.map(|word| format!("{prefix}{dot}{}={word}", path.name)));
            }
        }
        for unit in units {
            words.extend([
                format!("{unit}.type={}", types.choose(random).unwrap()),
                format!("{unit}.stands={}", random.random_range(1..7)),
            ]);
        }
        if let Ok(experiment) = CheckedExperiment::of_arguments(
            crate::GAMES,
            &words.iter().map(String::as_str).collect::<Vec<_>>(),
        ) {
            return (words, experiment);
        }
    }
}

fn random_battle(set: &'static RuleSet, random: &mut Random) -> Box<dyn AnyFight> {
    let types = troop_types(set);
    let mut text = format!(
        "rules = '{}'\nterrain = 'random'\ntable.pieces = {}\n",
        set.name,
        random.random_range(0..30)
    );
    if random.random_bool(0.2) {
        text = format!(
            "rules = '{}'\ntable = {{ width = 150, depth = 100 }}\nterrain = [{{ kind = 'river', \
             path = [[0, 50], [150, 50]], width = 3 }}, {{ kind = 'ford', x = 60, y = 50, width = \
             8 }}]\n",
            set.name
        );
    }
    for side in ["red", "blue"] {
        let units: Vec<String> = (0..random.random_range(1..12))
            .map(|_| format!("{{ type = '{}' }}", types.choose(random).unwrap()))
            .collect();
        let doctrine =
            ["expert", "expert", "attack", "defend", "flank", "random"].choose(random).unwrap();
        text += &format!("{side}.doctrine = '{doctrine}'\n{side}.units = [{}]\n", units.join(", "));
    }
    any_fight(&CheckedExperiment::parse(crate::GAMES, &text, &[]).unwrap())
}

fn any_fight(experiment: &CheckedExperiment) -> Box<dyn AnyFight> {
    match experiment.plan.cell(0).unwrap() {
        Cell::Fight(any_fight, _) => any_fight,
        Cell::Roll(..) => unreachable!(),
    }
}

#[test]
fn every_value_has_a_source_and_every_assumed_number_a_range_that_holds_it() {
    for set in rule_sets() {
        for (path, entry) in HouseRules::plain(set).unwrap().book.entries() {
            assert_ne!(entry.source, Origin::User, "{path}");
            if entry.source == Origin::Assumed
                && matches!(entry.item.value, Value::Whole(_) | Value::Number(_))
            {
                let ends: Vec<f64> = entry
                    .range
                    .iter()
                    .flat_map(|range| range.list())
                    .filter_map(|end| end.as_number())
                    .collect();
                assert!(
                    ends.len() == 2
                        && (ends[0]..=ends[1]).contains(&entry.item.as_number().unwrap()),
                    "{path}"
                );
            }
        }
    }
}

#[test]
fn every_plausible_value_compiles() {
    for set in rule_sets() {
        let book = HouseRules::plain(set).unwrap().book;
        for (path, entry) in book.entries() {
            for end in entry.range.iter().flat_map(|range| range.list()) {
                let mut changed = book.clone();
                changed
                    .set(path, &engine::input::Setting::new(&end.place, end.clone()).unwrap())
                    .unwrap();
                assert!((set.compile)(&changed).is_ok(), "{path} = {end}");
            }
        }
    }
}

#[test]
fn sampling_agrees_with_the_solver_on_random_engagements() {
    let mut random = Random::seed_from_u64(1);
    for set in rule_sets() {
        for round in 0..60 {
            let units: &[&str] =
                if round % 10 == 0 { &["red", "red2", "blue"] } else { &["red", "blue"] };
            let (words, experiment) = random_engagement(set, units, &mut random);
            let run = |method| {
                let (effort, seed) = (Effort::Trials(20_000), experiment.plan.sampling.seed);
                let sampling = Sampling { method, effort, seed };
                experiment.run(sampling, &Journal::default(), Monitor::NONE).unwrap()
            };
            let (exact, sampled) = (run(Method::Exact), run(Method::Sample));
            for &measure in Measure::ALL {
                let [exact, sampled] = [&exact, &sampled]
                    .map(|results| results.fights().next().unwrap().estimate(measure));
                // 4.5 standard errors, on whichever side the truth lies.
                let room =
                    (sampled.high - sampled.value).max(sampled.value - sampled.low) * 4.5 / 1.96;
                assert!(
                    (exact.value - sampled.value).abs() <= room + 1e-9,
                    "{measure}: {exact:?} and {sampled:?} in {}",
                    words.join(" ")
                );
            }
        }
    }
}

/// Large batches are walked through remembered throws; rows are always played by the rules.
#[test]
fn remembering_throws_changes_no_tally() {
    let mut random = Random::seed_from_u64(2);
    for set in rule_sets() {
        for round in 0..20 {
            let units: &[&str] = if round % 4 == 0 {
                &["red", "red2", "blue", "blue2", "blue3"]
            } else {
                &["red", "blue"]
            };
            let (words, experiment) = random_engagement(set, units, &mut random);
            let (any_fight, batch) = (any_fight(&experiment), |trials| Batch::unwatched(5, trials));
            let played = (0..10)
                .map(|lot| any_fight.tally(&batch(lot * 1000..(lot + 1) * 1000)))
                .reduce(engine::Tally::merge);
            assert_eq!(Some(any_fight.tally(&batch(0..10_000))), played, "{}", words.join(" "));
        }
    }
}

#[test]
fn in_random_battles_units_never_overlap_and_the_losses_add_up() {
    let mut random = Random::seed_from_u64(3);
    for set in rule_sets() {
        for battle in 0..60 {
            let any_fight = random_battle(set, &mut random);
            let log = any_fight.replay(1, battle, false).unwrap();
            for (turn, turn_log) in log.turns.iter().enumerate() {
                let figures = &turn_log.snapshot.figures;
                let rects: Vec<_> = figures
                    .iter()
                    .filter_map(|figure| Some((&figure.name, figure.rect?.grown(-1.0))))
                    .collect();
                for (index, (name, rect)) in rects.iter().enumerate() {
                    let under = rects[..index].iter().find(|(_, other)| other.overlaps(rect));
                    assert!(
                        rect.centre.is_finite() && under.is_none(),
                        "{}, battle {battle}, turn {turn}: {name} is on {under:?}",
                        set.name
                    );
                }
                assert!(
                    figures
                        .iter()
                        .all(|figure| figure.stands > 0 || figure.presence == Presence::Gone)
                );
            }
            let tally = any_fight.tally(&Batch::unwatched(1, battle..battle + 1));
            assert_eq!(
                Outcome::ALL.map(|outcome| tally.outcomes[outcome as usize][outcome as usize])
                    [log.outcome as usize],
                1
            );
            let unit_stats = tally.measures[2..].chunks(wargame::field::UnitStat::ALL.len());
            let mut totals = [[0.0; 2]; 2];
            for ((side, _), unit_stats) in any_fight.units().into_iter().zip(unit_stats) {
                totals[side][0] += unit_stats[wargame::field::UnitStat::Lost as usize].mean(1);
                totals[side.other()][1] +=
                    unit_stats[wargame::field::UnitStat::Inflicted as usize].mean(1);
            }
            assert_eq!(totals, log.strengths.map(|own| [f64::from(own.start - own.left); 2]));
        }
    }
}
