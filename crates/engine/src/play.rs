//! Plays one trial.

use super::{Flow, Game, Outcome, Step};
use crate::dice::{Addressed, Moment, TURN_STRIDE};

/// How one trial ended.
pub struct Trial<S> {
    pub outcome: Outcome,
    pub turns: u32,
    pub unit_turns: u64,
    pub state: S,
}

#[inline]
pub fn play<G: Game>(game: &G, luck: u64, dice: &mut impl Addressed) -> Trial<G::State> {
    play_watched(game, luck, dice, |_, _, _| {})
}

/// `watch` sees the game as it starts (turn 0) and after each turn.
#[inline]
pub fn play_watched<G: Game, D: Addressed>(
    game: &G,
    luck: u64,
    dice: &mut D,
    mut watch: impl FnMut(u32, &G::State, &mut D),
) -> Trial<G::State> {
    dice.begin(luck, Moment::default());
    let state = game.start(dice);
    watch(0, &state, dice);
    let mut trial = Trial { outcome: Outcome::Timeout, turns: 0, unit_turns: 0, state };
    play_on(game, &mut trial, luck, None, dice, watch);
    trial
}

/// Finishes a trial, from the given moment of its present turn or else from its next turn.
#[inline]
pub(super) fn play_on<G: Game, D: Addressed>(
    game: &G,
    trial: &mut Trial<G::State>,
    mut turn_luck: u64,
    mut within_turn: Option<Moment>,
    dice: &mut D,
    mut watch: impl FnMut(u32, &G::State, &mut D),
) {
    loop {
        let mut moment = match within_turn.take() {
            Some(moment) => moment,
            None if trial.turns >= game.max_turns() => return,
            None => {
                trial.turns += 1;
                trial.unit_turns += u64::from(game.units(&trial.state));
                turn_luck = turn_luck.wrapping_add(TURN_STRIDE);
                Moment::default()
            }
        };
        let ending = loop {
            dice.begin(turn_luck, moment);
            match game.step(Step(moment.step), &mut trial.state, dice) {
                Flow::Go(Step(next)) => moment = moment.then(next),
                Flow::EndTurn => break None,
                Flow::Done(outcome) => break Some(outcome),
            }
        };
        watch(trial.turns, &trial.state, dice);
        if let Some(outcome) = ending {
            trial.outcome = outcome;
            return;
        }
    }
}
