//! A replay as one self-contained page: the map, a slider, and each turn's throws.

use super::Replay;
use super::map::{Frame, escape, key};
use super::text::summary;
use crate::mechanics::Chapter;

impl Replay {
    pub fn page(&self) -> String {
        let turns = &self.story.turns;
        let map = self.story.scenery.as_ref().map_or(String::new(), |scenery| {
            let frame = Frame::around(scenery, turns);
            let layers = turns.iter().enumerate().map(|(turn, chapter)| {
                let troops = frame.troops(chapter, turn.checked_sub(1).map(|before| &turns[before]));
                format!("<g class=\"turn\" data-turn=\"{turn}\">{troops}</g>\n")
            });
            let svg = frame.wrap(frame.height, &(frame.ground() + &layers.collect::<String>()));
            format!("<figure>{svg}<figcaption>{} Point at anything for its name and state.</figcaption></figure>", key(self.story.counts))
        });
        let logs: String =
            turns.iter().enumerate().map(|(turn, chapter)| log(turn, chapter)).collect();
        format!(
            include_str!("page.html"),
            title = escape(&self.title),
            verdict = escape(&self.verdict()),
            notes = escape(&self.notes.join(" ")),
            last = turns.len() - 1,
            map = map,
            logs = logs,
            style = include_str!("page.css"),
            script = include_str!("page.js"),
        )
    }
}

fn log(turn: usize, chapter: &Chapter) -> String {
    let line = |line: &String| {
        format!(
            "<li{}>{}</li>",
            if line.starts_with("Card: ") { " class=\"card\"" } else { "" },
            escape(line)
        )
    };
    let lines: String = chapter.lines.iter().map(line).collect();
    let units =
        chapter.picture.figures.iter().map(|figure| {
            format!("<li class=\"{}\">{}</li>", figure.side, escape(&summary(figure)))
        });
    let heading = if turn == 0 { "At the start".into() } else { format!("Turn {turn}") };
    format!(
        "<section class=\"turn\" data-turn=\"{turn}\"><h2>{heading}</h2><ol>{lines}</ol>\
         <details{}><summary>The units</summary><ul>{}</ul></details></section>\n",
        if turn == 0 { " open" } else { "" },
        units.collect::<String>(),
    )
}
