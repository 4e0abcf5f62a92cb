//! One trial, told turn by turn.

use engine::dice::{Line, Narration, Random, luck_of};
use engine::input::plural;
use engine::{Outcome, play_watched};

use super::{Fight, Scenery, Snapshot, Strength};

/// The narration of one trial, and how things stood after each turn.
#[derive(Debug)]
pub struct TrialLog {
    /// The first is the setting out.
    pub turns: Vec<TurnLog>,
    pub outcome: Outcome,
    pub strengths: [Strength; 2],
    /// What strengths are counted in: a stand, or a figure.
    pub counts: &'static str,
    pub scenery: Option<Scenery>,
}

/// What happened in a turn, and how things then stood.
#[derive(Debug)]
pub struct TurnLog {
    pub lines: Vec<Line>,
    pub snapshot: Snapshot,
}

/// Every rule set tells of losses in these words.
pub fn loss_in_words(name: &str, lost: u8, left: u8) -> String {
    match left {
        0 => format!("{name} loses {}, and is destroyed.", plural(lost, "stand")),
        _ => format!("{name} loses {}, and has {left} left.", plural(lost, "stand")),
    }
}

impl TrialLog {
    pub fn tell<F: Fight>(game: &F, seed: u64, trial: u64) -> Self {
        let luck = luck_of(seed, trial..trial + 1).sum();
        let mut turns = Vec::new();
        let played = play_watched(
            game,
            luck,
            &mut (Random::default(), Narration { luck, ..Narration::default() }),
            |_, state, dice| {
                turns.push(TurnLog {
                    lines: std::mem::take(&mut dice.1.lines),
                    snapshot: game.snapshot(state),
                });
            },
        );
        let (strengths, scenery) = (game.strengths(&played.state), game.scenery(&played.state));
        Self { turns, outcome: played.outcome, strengths, counts: F::COUNTS, scenery }
    }
}
