//! A replay that a player can follow with dice in hand.

use engine::dice::Line;
use engine::input::{Word, plural, title_case};
use wargame::field::{Presence, bearing};
use wargame::mechanics::{Scenery, UnitSnapshot};

use super::trial::Replay;

impl Replay {
    pub fn text(&self) -> String {
        let scenery = self.log.scenery.as_ref();
        let mut lines = [std::slice::from_ref(&self.title), &self.notes].concat();
        for (turn, turn_log) in self.log.turns.iter().enumerate() {
            lines.push(if turn == 0 { "\nAt the start".into() } else { format!("\nTurn {turn}") });
            if turn == 0 {
                lines.extend(scenery.into_iter().flat_map(ground).map(|line| format!("  {line}")));
                lines.extend(
                    turn_log
                        .snapshot
                        .figures
                        .iter()
                        .map(|figure| format!("  {}", describe(figure, scenery))),
                );
            }
            let mut is_under_heading = false;
            for (index, Line { text, is_heading }) in turn_log.lines.iter().enumerate() {
                is_under_heading |= is_heading;
                // In a battle most cards pass with nothing to tell.
                let is_empty = turn_log.lines.get(index + 1).is_none_or(|next| next.is_heading);
                if !(*is_heading && is_empty && scenery.is_some()) {
                    let indent = if is_under_heading && !is_heading { "    " } else { "  " };
                    lines.push(format!("{indent}{text}"));
                }
            }
        }
        lines.push("\nAt the end".into());
        let last =
            self.log.turns.last().into_iter().flat_map(|turn_log| &turn_log.snapshot.figures);
        lines.extend(last.map(|figure| format!("  {}", describe(figure, scenery))));
        lines.push(format!("\n{}\nOutcome: {}", self.verdict(), self.log.outcome.word()));
        lines.join("\n")
    }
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
            wargame::field::measured((half.y * 2.0) as i32, &scenery.unit)
        )
    };
    let table = format!(
        "The table is {}. Places are (across, up) from its near left corner; facings are \
         clockwise from up.",
        size(scenery.half)
    );
    let pieces = scenery.pieces.iter().map(|(piece, name)| {
        let is_new = piece.kind != piece.feature as u8;
        format!(
            "{}, {}, at {}.",
            name.clone().filter(|_| is_new).unwrap_or_else(|| title_case(piece.feature.word())),
            size(piece.rect.half),
            place(piece.rect.centre, scenery)
        )
    });
    [table].into_iter().chain(pieces).collect()
}

/// A unit's name, strength and state.
pub(super) fn summary(figure: &UnitSnapshot) -> String {
    let UnitSnapshot { name, stands, start, counts, condition, .. } = figure;
    let strength = if stands == start {
        plural(*start, counts)
    } else {
        format!("{stands} of {}", plural(*start, counts))
    };
    let present = if figure.presence == Presence::Routing { "routing" } else { condition };
    format!("{name}: {strength}, {}", absence(figure).unwrap_or(present))
        .trim_end_matches(", ")
        .into()
}

/// Why a unit is not on the table, if it is not.
pub(super) fn absence(figure: &UnitSnapshot) -> Option<&'static str> {
    match figure.presence {
        Presence::Standing | Presence::Routing => None,
        Presence::Awaited => Some("still to come"),
        Presence::Gone if figure.stands == 0 => Some("destroyed"),
        Presence::Gone => Some("fled"),
    }
}

fn describe(figure: &UnitSnapshot, scenery: Option<&Scenery>) -> String {
    match figure.rect.zip(scenery) {
        Some((rect, scenery)) => {
            let facing = (bearing(rect.facing).round() as i32).rem_euclid(360);
            format!("{}; at {} facing {facing}°.", summary(figure), place(rect.centre, scenery))
        }
        None => format!("{}.", summary(figure)),
    }
}
