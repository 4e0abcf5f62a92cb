//! An engagement or a roll: each unit acts by its stance, in a lane.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use engine::dice::{Dice, Key};
use engine::input::{Diagnostics, Fault, Parsed, Settings, Word};
use engine::{Flow, Step};
use language::syntax::{Pick, Verb};
use language::{Halt, Kind, Position};
use rustc_hash::FxHashSet;

use super::arena::{ByStance, LANE};
use super::board::{Board, Unit};
use super::book::{Book, Compiled, Formation};
use super::forces::{Forces, Shared};
use super::play::Play;
use super::troop::Troop;
use crate::Plays;
use crate::army::{Arm, MOST_STANDS};
use crate::field::{Cover, Ground, InLane, Lane, LanePlan};
use crate::mechanics::{
    Common, EngagedUnit, Engagement, EngagementRules, Throws, out_of_reach, outcome_of,
};

const SIZE: Key = Key::new(242);

/// The units of an engagement, and their lane.
pub struct Encounter {
    forces: Forces,
    plan: LanePlan,
    /// The units that the user has given. A roll may lack a side.
    given: Range<usize>,
    in_play: OnceLock<FxHashSet<String>>,
}

/// All that changes in an engagement.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct State {
    position: Position,
    board: Board,
    lane: Lane<LANE>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { position: self.position.clone(), board: self.board.clone(), lane: self.lane }
    }

    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        self.position.copy(&other.position);
        self.board.clone_from(&other.board);
        self.lane = other.lane;
    }
}

fn troop(book: &Book, unit: &EngagedUnit, ground: Ground) -> Parsed<Troop> {
    let (row, mut troop) = (&unit.row, book.troop(&unit.row, Some(unit.stance))?);
    if row.fields.get("stance").is_none() {
        troop.stance = book.usual_stance(troop.kind)?.or(troop.stance);
    }
    let suited = book.in_streets.iter().find(|own| troop.formations.contains(own));
    match suited.filter(|_| !troop.keeps_formation) {
        _ if ground != Ground::Street => Ok(troop),
        Some(&formation) => Ok(Troop { formation, ..troop }),
        None if book.suits_a_street(troop.formation) => Ok(troop),
        None => {
            let all = Vec::from_iter(book.in_streets.iter().map(|own| format!("`{own}`")));
            let cause =
                format!("{} cannot be in `{}` in a street", unit.name, troop.formation.word());
            let help = format!("give it the formation {}", all.join(" or "));
            Err(row.blame("formation", Fault::new(cause).help(help)))
        }
    }
}

impl Encounter {
    pub fn new(
        (book, compiled): (Arc<Book>, Arc<Compiled>),
        Engagement { lane: mut plan, units, .. }: Engagement,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let read = |unit: &EngagedUnit| {
            Some((unit.name.clone(), diagnostics.take(troop(&book, unit, plan.ground))?))
        };
        let troops: Vec<_> = units.iter().map(read).collect();
        let mut troops: Vec<_> = troops.into_iter().collect::<Option<_>>()?;
        let given = usize::from(plan.reds == 0)..usize::from(plan.reds == 0) + units.len();
        while plan.reds == 0 || plan.reds == troops.len() {
            let (at, start) =
                (plan.reds, if plan.reds == 0 { 0 } else { book.common.engagement.range });
            troops.insert(at, ("the enemy".into(), diagnostics.take(book.nobody())?));
            plan.starts.insert(at, start);
            plan.covers.insert(at, Cover::Open);
            plan.reds = at.max(1);
        }
        let shared = diagnostics.take(Shared::read(&book, [&Settings::default(); 2], settings))?;
        let forces = Forces::new((book, compiled), (troops, plan.reds), shared);
        Some(Self { forces, plan, given, in_play: OnceLock::new() })
    }

    fn muster(&self, dice: &mut impl Dice) -> State {
        let troops = &self.forces.troops;
        let unit = |(number, troop): (u16, &Troop)| {
            Unit::new(dice.roll(SIZE.of(number), &troop.size.dist) as u8, troop.formation)
        };
        State {
            position: Position::default(),
            board: Board::new(&self.forces, (0..).zip(troops).map(unit)).thrown(&self.forces, dice),
            lane: Lane::new(&self.plan, |unit| troops[unit].formation == Formation::Square),
        }
    }

    #[inline]
    fn run(&self, state: &mut State, in_steps: bool, dice: &mut impl Dice) -> (Halt, [bool; 2]) {
        let field = &mut InLane { lane: &mut state.lane, plan: &self.plan };
        let mut play = Play::new(&self.forces, &mut state.board, ByStance { field, silent: None });
        (play.run(&mut state.position, in_steps, dice), play.beaten())
    }

    /// It is played after the game's `start`.
    pub fn roll(self, diagnostics: &mut Diagnostics) -> Option<(Throws, Plays)> {
        let (Compiled { program, in_play, .. }, plan) = (&*self.forces.compiled, &self.plan);
        let throws = Throws::of(|dice| {
            let (Halt::End(value), _) = self.run(&mut self.muster(dice), false, dice) else {
                return 0;
            };
            match program.result() {
                Some((_, Kind::Words(words))) => {
                    words.iter().position(|own| own == program.word(value)).unwrap_or(0) as i32
                }
                _ => value as i32,
            }
        });
        if in_play.picks.contains(&Pick::Target) {
            let reach = self.forces.troops[0].reach_in(plan.ground == Ground::Street);
            let (common, reach) = (&self.forces.book.common, Some(reach).filter(|&own| own > 0));
            diagnostics.warnings.extend(out_of_reach(common, plan.starts[plan.reds], reach));
        }
        let plays =
            move |path: &str| Common::plays(path, Some(self.plan.ground)) && self.plays(path);
        Some((diagnostics.take(throws)?, Box::new(plays)))
    }
}

impl EngagementRules for Encounter {
    type State = State;

    fn start(&self, dice: &mut impl Dice) -> State {
        let mut state = self.muster(dice);
        self.run(&mut state, false, dice);
        state.board.end_turn();
        state.lane.settle();
        state
    }

    #[inline]
    fn step(&self, _: Step, state: &mut State, dice: &mut impl Dice) -> Flow {
        let (halt, beaten) = self.run(state, true, dice);
        // A procedure may still ask how far off a unit was that has just gone.
        if self.forces.troops.len() == state.lane.count() as usize || halt == Halt::NextTurn {
            state.lane.settle();
        }
        match halt {
            Halt::Pause(step) => Flow::Go(step),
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
        let (troop, condition) =
            (&self.forces.troops[unit], state.board.condition(&self.forces, unit));
        let id = &self.forces.book.types.ids[troop.kind];
        (troop.arm, state.lane.has(unit), format!("{id}, {condition}"))
    }

    fn forget_sizes(&self, state: &mut State) -> bool {
        let compiled = &self.forces.compiled;
        let is_sizeless =
            !compiled.recalls_sizes() && !compiled.in_play.verbs.contains(&Verb::Musters);
        if is_sizeless {
            state.board.units.iter_mut().for_each(|unit| unit.start = MOST_STANDS);
        }
        is_sizeless
    }

    fn settled(&self, state: &State) -> Vec<u64> {
        self.forces.compiled.program.settled(&state.position)
    }

    fn plays(&self, path: &str) -> bool {
        self.in_play.get_or_init(|| self.forces.values_in_play(self.given.clone())).contains(path)
    }
}
