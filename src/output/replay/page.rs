//! A replay as one self-contained page: the map, a slider, and each turn's throws.

use minijinja::{Value, context};

use super::map::{self, KeyEntry};
use super::template;
use super::text::{is_card, summary};
use super::trial::Replay;
use crate::mechanics::{Chapter, Figure};

impl Replay {
    pub fn page(&self) -> String {
        let turns = &self.story.turns;
        let maps = self.story.scenery.as_ref().map(|scenery| map::every_turn(scenery, turns));
        let (svg, keys) = maps.unzip();
        let values = context! {
            title => &self.title,
            verdict => self.verdict(),
            notes => self.notes.join(" "),
            last => turns.len() - 1,
            map => svg,
            keys => keys.iter().flatten().map(|own| key(own)).collect::<Value>(),
            symbols => map::symbols(self.story.counts),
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

fn turn(chapter: &Chapter) -> Value {
    let line = |text: &String| context! { text, is_card => is_card(text) };
    let unit = |unit: &Figure| context! { side => unit.side.to_string(), text => summary(unit) };
    context! {
        lines => chapter.lines.iter().map(line).collect::<Value>(),
        units => chapter.picture.figures.iter().map(unit).collect::<Value>(),
    }
}
