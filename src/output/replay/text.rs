//! A replay that a player can follow with dice in hand.

use super::trial::Replay;
use crate::field::{Presence, bearing};
use crate::input::{Word, plural, title_case};
use crate::mechanics::{Figure, Scenery};

impl Replay {
    pub fn text(&self) -> String {
        let scenery = self.story.scenery.as_ref();
        let mut lines = [std::slice::from_ref(&self.title), &self.notes].concat();
        for (turn, chapter) in self.story.turns.iter().enumerate() {
            lines.push(if turn == 0 { "\nAt the start".into() } else { format!("\nTurn {turn}") });
            if turn == 0 {
                lines.extend(scenery.into_iter().flat_map(ground).map(|line| format!("  {line}")));
                lines.extend(
                    chapter
                        .picture
                        .figures
                        .iter()
                        .map(|figure| format!("  {}", describe(figure, scenery))),
                );
            }
            let mut under_card = false;
            for (index, line) in chapter.lines.iter().enumerate() {
                let names_card = is_card(line);
                under_card |= names_card;
                // In a battle most cards pass with nothing to tell.
                let idle =
                    names_card && chapter.lines.get(index + 1).is_none_or(|next| is_card(next));
                if !(idle && scenery.is_some()) {
                    lines.push(format!(
                        "{}{line}",
                        if under_card && !names_card { "    " } else { "  " }
                    ));
                }
            }
        }
        lines.push("\nAt the end".into());
        let last = self.story.turns.last().into_iter().flat_map(|chapter| &chapter.picture.figures);
        lines.extend(last.map(|figure| format!("  {}", describe(figure, scenery))));
        lines.push(format!("\n{}\nOutcome: {}", self.verdict(), self.story.outcome.word()));
        lines.join("\n")
    }
}

/// Whether this line of narration tells of a card being turned.
pub(super) fn is_card(line: &str) -> bool {
    line.starts_with("Card: ")
}

fn place(point: glam::Vec2, scenery: &Scenery) -> String {
    let from_corner = (point + scenery.half) / 100.0;
    format!("({:.1}, {:.1})", from_corner.x, from_corner.y)
}

fn ground(scenery: &Scenery) -> Vec<String> {
    let size = |half: glam::Vec2| {
        format!(
            "{:.0} by {}",
            half.x / 50.0,
            crate::field::measured((half.y * 2.0) as i32, &scenery.unit)
        )
    };
    let table = format!(
        "The table is {}. Places are (across, up) from its near left corner; facings are \
         clockwise from up.",
        size(scenery.half)
    );
    let pieces = scenery.pieces.iter().map(|piece| {
        format!(
            "{}, {}, at {}.",
            title_case(piece.feature.word()),
            size(piece.rect.half),
            place(piece.rect.centre, scenery)
        )
    });
    [table].into_iter().chain(pieces).collect()
}

/// A unit's name, strength and state.
pub(super) fn summary(figure: &Figure) -> String {
    let Figure { name, stands, start, counts, condition, .. } = figure;
    let strength = if stands == start {
        plural(*start, counts)
    } else {
        format!("{stands} of {}", plural(*start, counts))
    };
    let present = if figure.presence == Presence::Routing { "routing" } else { condition };
    format!("{name}: {strength}, {}", absence(figure).unwrap_or(present))
}

/// Why a unit is not on the table, if it is not.
pub(super) fn absence(figure: &Figure) -> Option<&'static str> {
    match figure.presence {
        Presence::Standing | Presence::Routing => None,
        Presence::Awaited => Some("still to come"),
        Presence::Gone if figure.stands == 0 => Some("destroyed"),
        Presence::Gone => Some("fled"),
    }
}

fn describe(figure: &Figure, scenery: Option<&Scenery>) -> String {
    match figure.rect.zip(scenery) {
        Some((rect, scenery)) => {
            let facing = (bearing(rect.facing).round() as i32).rem_euclid(360);
            format!("{}; at {} facing {facing}°.", summary(figure), place(rect.centre, scenery))
        }
        None => format!("{}.", summary(figure)),
    }
}
