//! One trial, told turn by turn.

use glam::Vec2;

use super::{Fight, Strength};
use crate::army::{Arm, Side};
use crate::dice::{Random, Witness, luck_of};
use crate::engine::{Outcome, play_watched};
use crate::field::{Piece, Presence, Rect};
use crate::input::plural;

#[derive(Debug)]
pub(crate) struct Story {
    /// The first is the setting out.
    pub turns: Vec<Chapter>,
    pub outcome: Outcome,
    pub strengths: [Strength; 2],
    /// What strengths are counted in: a stand, or a figure.
    pub counts: &'static str,
    pub scenery: Option<Scenery>,
}

/// What happened in a turn, and how things then stood.
#[derive(Debug)]
pub(crate) struct Chapter {
    pub lines: Vec<String>,
    pub picture: Picture,
}

#[derive(Debug, Default)]
pub(crate) struct Picture {
    pub figures: Vec<Figure>,
    pub officers: Vec<Marker>,
    pub objectives: Vec<Marker>,
}

/// One unit.
#[derive(Debug)]
pub(crate) struct Figure {
    /// As the narration has it.
    pub name: String,
    /// Shorter, for a map.
    pub label: String,
    pub side: Side,
    pub arm: Arm,
    pub stands: u8,
    pub start: u8,
    /// What those two count.
    pub counts: &'static str,
    pub presence: Presence,
    /// Its formation, and anything else worth knowing, in the rule set's words.
    pub condition: String,
    /// Where it is, on a table.
    pub rect: Option<Rect>,
}

/// Every rule set tells of losses in these words.
pub(crate) fn loss_in_words(name: &str, lost: u8, left: u8) -> String {
    match left {
        0 => format!("{name} loses {}, and is destroyed.", plural(lost, "stand")),
        _ => format!("{name} loses {}, and has {left} left.", plural(lost, "stand")),
    }
}

/// Something at a point on the table.
#[derive(Debug)]
pub(crate) struct Marker {
    pub name: String,
    pub side: Option<Side>,
    pub at: Vec2,
    pub radius: f32,
}

#[derive(Debug)]
pub(crate) struct Scenery {
    /// How far the table reaches each way from its middle.
    pub half: Vec2,
    pub pieces: Vec<Piece>,
    /// How lengths are written.
    pub unit: String,
}

impl Story {
    pub fn tell<F: Fight>(game: &F, seed: u64, trial: u64) -> Self {
        let luck = luck_of(seed, trial..trial + 1).sum();
        let mut turns = Vec::new();
        let played =
            play_watched(game, luck, &mut (Random::new(), Witness::default()), |_, state, dice| {
                turns.push(Chapter {
                    lines: std::mem::take(&mut dice.1).lines,
                    picture: game.picture(state),
                });
            });
        let (strengths, scenery) = (game.strengths(&played.state), game.scenery(&played.state));
        Self { turns, outcome: played.outcome, strengths, counts: F::COUNTS, scenery }
    }
}
