//! An engagement or a roll: each unit acts by its stance, in a lane.

use std::sync::Arc;

use engine::dice::{Dice, Key};
use engine::input::{Diagnostics, Parsed, Settings};
use engine::{Flow, Step};
use language::{Halt, Kind, Position, Program};
use rustc_hash::FxHashSet;

use super::TableGame;
use super::arena::{ByStance, LANE};
use super::play::{Board, Play};
use super::troop::{Forces, Formation};
use crate::army::Arm;
use crate::field::{InLane, Lane, LanePlan};
use crate::mechanics::{EngagedUnit, Engagement, EngagementRules, Throws, outcome_of};

const SIZE: Key = Key::new(242);

/// The units of an engagement, and their lane.
pub struct Encounter {
    pub forces: Forces,
    plan: LanePlan,
    in_play: FxHashSet<String>,
}

/// All that changes in an engagement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    position: Position,
    board: Board,
    lane: Lane<LANE>,
}

impl Encounter {
    pub fn new(
        game: Arc<TableGame>,
        setup: Engagement,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let read = |EngagedUnit { row, name, stance, .. }: EngagedUnit| {
            let mut troop = diagnostics.take(game.book.troop(&row, Some(stance)))?;
            if row.fields.get("stance").is_none() {
                troop.stance =
                    diagnostics.take(game.book.usual_stance(troop.kind))?.or(troop.stance);
            }
            Some((name, troop))
        };
        let troops: Vec<_> = setup.units.into_iter().map(read).collect();
        let troops = troops.into_iter().collect::<Option<_>>()?;
        let forces = diagnostics.take(Forces::new(game, (troops, setup.lane.reds), settings))?;
        Some(Self {
            in_play: forces.values_in_play(&forces.game.turn, false),
            forces,
            plan: setup.lane,
        })
    }

    fn muster(&self, dice: &mut impl Dice) -> State {
        let troops = &self.forces.troops;
        let size = |unit: usize| dice.roll(SIZE.of(unit as u16), &troops[unit].size.dist) as u8;
        let sizes: arrayvec::ArrayVec<u8, LANE> = (0..troops.len()).map(size).collect();
        let units = sizes.into_iter().zip(troops.iter().map(|troop| troop.formation));
        State {
            position: Position::default(),
            board: Board::new(&self.forces, units, dice),
            lane: Lane::new(&self.plan, |unit| troops[unit].formation == Formation::Square),
        }
    }

    #[inline]
    fn run(
        &self,
        program: &Program,
        state: &mut State,
        in_steps: bool,
        dice: &mut impl Dice,
    ) -> (Halt, [bool; 2]) {
        let field = &mut InLane { lane: &mut state.lane, plan: &self.plan };
        let mut play = Play::new(&self.forces, &mut state.board, ByStance { field, silent: None });
        (play.run(program, &mut state.position, in_steps, dice), play.beaten())
    }

    /// Of one procedure, played after the game's `start`.
    pub fn throws(&self, program: &Program) -> Parsed<Throws> {
        Throws::of(|dice| {
            let state = &mut self.muster(dice);
            let (Halt::End(value), _) = self.run(program, state, false, dice) else { return 0 };
            match program.result() {
                Some((_, Kind::Words(words))) => {
                    words.iter().position(|own| own == program.word(value)).unwrap_or(0) as i32
                }
                _ => value as i32,
            }
        })
    }
}

impl EngagementRules for Encounter {
    type State = State;

    fn start(&self, dice: &mut impl Dice) -> State {
        let mut state = self.muster(dice);
        self.run(&self.forces.game.turn, &mut state, false, dice);
        state.board.end_turn();
        state.lane.settle();
        state
    }

    #[inline]
    fn step(&self, _: Step, state: &mut State, dice: &mut impl Dice) -> Flow {
        let (halt, beaten) = self.run(&self.forces.game.turn, state, true, dice);
        // A procedure may still ask how far off a unit was that has just gone.
        if self.forces.troops.len() == state.lane.count() as usize || halt == Halt::NextTurn {
            state.lane.settle();
        }
        match halt {
            Halt::Throw(step) => Flow::Go(step),
            Halt::End(_) => Flow::Done(outcome_of(beaten).unwrap_or(engine::Outcome::Draw)),
            _ => {
                state.board.end_turn();
                Flow::EndTurn
            }
        }
    }

    fn count(&self, state: &State) -> u32 {
        state.lane.count()
    }

    fn stands(&self, state: &State, unit: usize) -> (u8, u8) {
        (state.board.units[unit].start, state.board.units[unit].stands)
    }

    fn describe(&self, state: &State, unit: usize) -> (Arm, bool, String) {
        let troop = &self.forces.troops[unit];
        let id = &self.forces.game.book.types.ids[troop.kind];
        (
            troop.arm,
            state.lane.has(unit),
            format!("{id}, {}", state.board.condition(&self.forces, unit)),
        )
    }

    fn plays(&self, path: &str) -> bool {
        self.in_play.contains(path)
    }
}
