//! Whatever rulebook a rule set accepts, its fights come to an end and their results add up.

use std::sync::Arc;

use engine::input::{Item, Setting, Value};
use engine::{Batch, Outcome};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use wargame::RuleSet;

use super::{item, seeded};
use crate::experiment::{Cell, Change, HouseRules, Setup};
use crate::run::CheckedExperiment;

/// Mostly the ends of what one value or another may be.
const NUMBERS: [&str; 16] = [
    "0", "0", "1", "1", "-1", "2", "0.1", "0.5", "6", "10", "20", "-20", "100", "-100", "200",
    "300",
];
const DICE: [&str; 5] = ["1", "1d2", "1d6-1d6", "3d6", "1d100"];

/// Another value of the same sort.
fn twisted(old: &Item, choices: &[Item], random: &mut Random) -> Item {
    match &old.value {
        Value::Flag(flag) => old.with(Value::Flag(!flag)),
        Value::List(items) if !items.is_empty() => {
            let (mut items, at) = (items.clone(), random.random_range(0..items.len()));
            items[at] = twisted(&items[at], items.clone().as_slice(), random);
            old.with(Value::List(items))
        }
        Value::Text(text) if text.starts_with(char::is_numeric) => {
            item(DICE.choose(random).unwrap())
        }
        Value::Text(_) => choices.choose(random).unwrap_or(old).clone(),
        _ => item(NUMBERS.choose(random).unwrap()),
    }
}

/// Each change that the rule set accepts is kept. Troop types outnumber all else, so a section is
/// drawn first.
fn random_rules(set: &'static RuleSet, random: &mut Random) -> (HouseRules, Vec<String>) {
    let (mut rules, mut changes) = (HouseRules::plain(set).unwrap(), Vec::new());
    let plain = rules.book.clone();
    let mut sections = indexmap::IndexMap::<_, Vec<_>>::new();
    for (path, entry) in plain.entries() {
        sections.entry(path.split('.').next()).or_default().push((path, entry));
    }
    // A game in files judges a field only when a unit has it.
    let unit = format!("units = [{{ type = '{}' }}]", plain.members("types")[0]);
    let battle = format!("rules = '{}'\nred.{unit}\nblue.{unit}", set.name);
    let battle = CheckedExperiment::parse(crate::GAMES, &battle, &[]).unwrap().plan.setup(0);
    for _ in 0..40 {
        let (path, entry) =
            sections[random.random_range(0..sections.len())].choose(random).unwrap();
        let value = twisted(&entry.item, entry.range.as_ref().map_or(&[], Item::list), random);
        let mut book = rules.book.clone();
        book.set(path, &Setting::new(&value.place, value.clone()).unwrap()).unwrap();
        let changed = HouseRules { book, ..rules.clone() };
        let change = Change { rules: Some(Arc::new(changed.clone())), ..Change::default() };
        if battle.with(&change).cell().is_ok() {
            rules = changed;
            changes.push(format!("rulebook.{path}={value}"));
        }
    }
    (rules, changes)
}

fn random_fight(types: &[&str], is_battle: bool, random: &mut Random) -> String {
    let mut text = format!("max_turns = {}\n", random.random_range(1..12));
    for side in ["red", "blue"] {
        let mut unit = |extra: &[&str]| {
            let (kind, extra) = (types.choose(random).unwrap(), extra.choose(random).unwrap());
            let stands = ["", "", ", stands = 1", ", stands = 200"].choose(random).unwrap();
            format!("{{ type = '{kind}'{stands}{extra} }}")
        };
        text += &if is_battle {
            let extras = ["", "", ", count = 3", ", arrives = 2", ", stance = 'charge'"];
            let units = [unit(&extras), unit(&extras), unit(&extras)].join(", ");
            let doctrine = ["attack", "defend", "flank", "random"].choose(random).unwrap();
            format!("{side} = {{ doctrine = '{doctrine}', units = [{units}] }}\n")
        } else {
            let extras = ["", ", stance = 'fire'", ", stance = 'charge'", ", cover = 'hard'"];
            format!("{side} = {}\n{side}2 = {}\n", unit(&extras), unit(&extras))
        };
    }
    text + if is_battle { "terrain = 'random'\ntable.pieces = 12\n" } else { "" }
}

/// Whether it was legal, and so was played.
fn plays_out(setup: &Setup) -> bool {
    let Ok(Cell::Fight(any_fight, _)) = setup.cell() else { return false };
    let tally = any_fight.tally(&Batch::unwatched(1, 0..3));
    let ended = Outcome::ALL.map(|outcome| tally.outcomes[outcome as usize][outcome as usize]);
    assert_eq!(ended.iter().sum::<u64>(), 3);
    let log = any_fight.replay(1, 0, false).unwrap();
    assert!(log.strengths.iter().all(|side| side.left <= side.start));
    for figure in log.turns.iter().flat_map(|turn| &turn.snapshot.figures) {
        assert!(figure.rect.is_none_or(|rect| rect.centre.is_finite() && rect.half.is_finite()));
    }
    true
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(4) })]

    #[test]
    fn random_legal_rulebooks_play_random_fights_to_the_end(seed in any::<u64>()) {
        let random = &mut Random::seed_from_u64(seed);
        for set in rules::rule_sets() {
            let (rules, changes) = random_rules(set, random);
            let (rules, mut played) = (Arc::new(rules), 0);
            for round in 0..200 {
                let fight = random_fight(&rules.book.members("types"), played % 2 == 0, random);
                let text = format!("rules = '{}'\n{fight}", set.name);
                let read = CheckedExperiment::parse(crate::GAMES, &text, &[]);
                let Ok(CheckedExperiment { plan, .. }) = read else { continue };
                // A test's output is shown only if it fails.
                println!("round {round}\n{text}{}\n", changes.join(" "));
                let change = Change { rules: Some(Arc::clone(&rules)), ..Change::default() };
                played += usize::from(plays_out(&plan.setup(0).with(&change)));
                if played == 6 {
                    break;
                }
            }
            prop_assert_eq!(played, 6);
        }
    }
}
