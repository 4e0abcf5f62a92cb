//! A replay as one self-contained page: the map, a slider, and each turn's throws.

use engine::dice::Line;
use minijinja::{Value, context};
use wargame::mechanics::{TurnLog, UnitSnapshot};

use super::map::{self, KeyEntry};
use super::text::summary;
use super::trial::Replay;
use crate::output::template;

impl Replay {
    pub fn page(&self) -> String {
        let turns = &self.log.turns;
        let maps =
            self.log.scenery.as_ref().map(|scenery| map::every_turn(scenery, turns, &self.look));
        let (svg, keys) = maps.unzip();
        let values = context! {
            title => &self.title,
            verdict => self.verdict(),
            notes => self.notes.join(" "),
            last => turns.len() - 1,
            map => svg,
            keys => keys.iter().flatten().map(|own| key(own)).collect::<Value>(),
            symbols => map::symbols(self.log.counts),
            turns => turns.iter().map(turn).collect::<Value>(),
            style => include_str!("page.css"),
            script => include_str!("page.js"),
        };
        template::render(include_str!("page.html"), values)
    }
}

fn key(entries: &[KeyEntry]) -> Value {
    let entry = |KeyEntry { tag, name, colour }: &KeyEntry| {
        context! { tag, name, colour => colour.to_string() }
    };
    entries.iter().map(entry).collect()
}

fn turn(turn_log: &TurnLog) -> Value {
    let line = |Line { text, is_heading }: &Line| context! { text, is_heading };
    let unit =
        |unit: &UnitSnapshot| context! { side => unit.side.to_string(), text => summary(unit) };
    context! {
        lines => turn_log.lines.iter().map(line).collect::<Value>(),
        units => turn_log.snapshot.figures.iter().map(unit).collect::<Value>(),
    }
}
