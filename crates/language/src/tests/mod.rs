//! A host with a few values, and ways to play a text in it.

mod faults;
mod meanings;
mod properties;

use std::collections::BTreeMap;

use engine::dice::{Enumerator, Key};
use engine::input::{Item, Parsed, Source, Value, parse_toml, unknown};

use crate::{Input, Kind, Machine, Meaning, Names, Obstacle, Procedures, Program};

const VALUES: &str = r#"
three = 3
half = 0.5
swing = "1d4-1d4"
ladder = [4, 6, 8]
average = [2, 3, 3, 4, 4, 5]
symbols = ["hit", "hit", "blank"]
ranges = { bow = 12, sling = 8 }
weapons = ["bow", "sling"]
fire = [["d6", "1-4", "5+"], ["4+", 1, 2], ["1-3", "-", 1]]
odds = [["d6", "1:2", "1:1", "2:1"], ["1-5", "back", "hold", "win"], ["6", "hold", "win", "win"]]
by-word = [["", "bow", "sling"], ["near", 3, 2], ["far", 1, 0]]
"#;

/// A game whose units have four stands.
struct Host(Item);

impl Names for Host {
    fn find(&mut self, name: &str, _: usize) -> Parsed<Option<Meaning>> {
        let item = name.split('.').try_fold(&self.0, |item, key| item.get(key));
        let value = |item: &Item| Meaning::Value {
            item: item.clone(),
            path: Some(name.into()),
            choices: vec![],
        };
        Ok(item.map(value))
    }

    fn of_unit(&mut self, unit: usize, key: &str) -> Parsed<Option<Meaning>> {
        let at = ["stands", "start", "routed"].iter().position(|own| *own == key);
        Ok(at.map(|at| {
            let (kind, first) = if at == 2 {
                (Kind::Truth, Value::Flag(false))
            } else {
                (Kind::Whole, Value::Whole(4))
            };
            let (id, start) = ((2 * at + unit) as u32, Some((self.0.with(first), None)));
            Meaning::Input(Input { id, kind, is_settable: at != 1, start })
        }))
    }

    fn has_tag(&mut self, _: usize, tag: &str) -> Parsed<Meaning> {
        Err(unknown("tag", tag, [""; 0]))
    }

    fn known(&self) -> [Vec<String>; 2] {
        [self.0.table().unwrap().iter().map(|own| own.key.clone()).collect(), vec!["stands".into()]]
    }

    fn word_lists(&self) -> Vec<Vec<String>> {
        Vec::new()
    }

    fn is_game(&self) -> bool {
        true
    }
}

/// A text with no heading is the body of `it`. A `|` starts a new line.
fn compiled(text: &str) -> Parsed<Program> {
    let text = match text.starts_with("procedure") {
        true => text.replace('|', "\n"),
        false => format!("procedure it:\n {}", text.replace('|', "\n ")),
    };
    let procedures = Procedures::parse(&Source::new("test", text).whole())?;
    let mut host = Host(parse_toml(&Source::new("values", VALUES))?);
    Program::of_procedure(&procedures, "it", None, &mut host)
}

type Chances = BTreeMap<String, f64>;

fn result(program: &Program, end: &Machine) -> String {
    match program.result().unwrap() {
        (slot, Kind::Words(_)) => program.word(end.get(*slot)).into(),
        (slot, _) => end.get(*slot).to_string(),
    }
}

fn solved(program: &Program, most_work: usize) -> Result<Chances, Obstacle> {
    let mut chances = Chances::new();
    Machine::new(program).solve(most_work, |end, chance| {
        *chances.entry(result(program, end)).or_default() += chance;
    })?;
    Ok(chances)
}

/// The slow and obvious way: every face of every die, with nothing merged. `None` if that is too
/// many.
fn by_every_face(program: &Program) -> Option<Parsed<Chances>> {
    let (mut dice, mut chances) = (Enumerator::default(), Chances::new());
    for _ in 0..2_000 {
        let mut machine = Machine::new(program);
        if let Err(fault) = machine.play(Key::new(0), &mut dice) {
            return Some(Err(fault));
        }
        let (chance, more) = dice.advance();
        *chances.entry(result(program, &machine)).or_default() += chance;
        if !more {
            return Some(Ok(chances));
        }
    }
    None
}
