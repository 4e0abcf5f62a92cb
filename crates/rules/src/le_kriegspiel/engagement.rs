//! An engagement: the sides take turns, and each unit acts by its stance.

use std::ops::Range;
use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Word, title_case};
use engine::{Flow, Step};
use wargame::army::{Arm, Side};
use wargame::doctrine::{Intent, by_stance};
use wargame::field::{Aspect, Field, InLane, Lane, LanePlan};
use wargame::mechanics::{EngagedUnit, Engagement, EngagementRules, outcome_of};

use super::book::Book;
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{Formation, SIZE};

// The steps of a side's turn. The second side's are numbered on from the first's.
const ORDERS: u8 = 0;
const ATTACKS: u8 = 1;
const FIRING: u8 = 2;
const STEPS: u8 = 3;

/// An engagement with room for `N` units.
pub(super) struct Encounter<const N: usize> {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    pub plan: LanePlan,
}

/// All that changes in an engagement. The solver hashes it, so it is kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    pub units: [Unit; N],
    pub lane: Lane<N>,
    first: Side,
}

/// An engagement's units and lane, lent to one step.
type InPlay<'a, 'b, const N: usize> = Play<'a, InLane<'b, N>>;

impl<const N: usize> Encounter<N> {
    pub fn new(book: Arc<Book>, setup: Engagement, diagnostics: &mut Diagnostics) -> Option<Self> {
        let read = |EngagedUnit { row, name, stance, .. }: EngagedUnit| {
            Troop::read(&book, &row, name, Some(stance), diagnostics)
        };
        let troops: Vec<_> = setup.units.into_iter().map(read).collect();
        Some(Self { troops: troops.into_iter().collect::<Option<_>>()?, book, plan: setup.lane })
    }

    #[inline(always)]
    fn members(&self, side: Side) -> Range<usize> {
        if side == Side::Red { 0..self.plan.reds } else { self.plan.reds..self.troops.len() }
    }

    #[inline(always)]
    fn intent(&self, play: &InPlay<N>, unit: usize) -> Option<Intent> {
        let (troop, enemy) = (&self.troops[unit], play.field.nearest_enemy(unit)?);
        let stance = troop.stance.filter(|_| play.is_free(unit))?;
        let (me, gap) = (play.units[unit].seen(troop), play.field.gap(unit, enemy));
        let facing = play.field.aspect(unit, enemy) == Aspect::Front;
        Some(by_stance(stance, &me, enemy, gap, facing, || play.can_reach(unit, enemy)))
    }

    #[inline(always)]
    fn give_orders(&self, play: &mut InPlay<N>, side: Side, dice: &mut impl Dice) {
        for unit in self.members(side) {
            play.begin(unit, dice);
            if let Some(Intent::Charge(enemy)) = self.intent(play, unit) {
                play.declare(unit, enemy, dice);
            }
        }
    }

    #[inline(always)]
    fn advance(&self, play: &mut InPlay<N>, unit: usize, dice: &mut impl Dice) {
        let troop = &self.troops[unit];
        match self.intent(play, unit) {
            Some(Intent::Face(enemy)) => {
                play.field.turn_on(unit, enemy);
                dice.narrate(|| format!("{} turns to face.", troop.name));
            }
            Some(Intent::Close { enemy, short })
                if play.units[unit].formation != Formation::Square
                    && play.field.gap(unit, enemy) > short =>
            {
                play.field.charge(unit, enemy, troop.pace, short);
                dice.narrate(|| format!("{} advances to {}.", troop.name, play.gap(unit, enemy)));
            }
            _ => return,
        }
        play.units[unit].turn.done = !troop.moves_and_fires;
    }

    /// Plays one step of a side's turn. Returns the next, if it has any left.
    #[inline(always)]
    fn act(&self, play: &mut InPlay<N>, side: Side, at: u8, dice: &mut impl Dice) -> Option<u8> {
        if at == ORDERS {
            self.give_orders(play, side, dice);
        }
        if at != FIRING {
            let attack = |unit: usize| Some((unit, play.units[unit].turn.attacks?));
            if let Some((unit, target)) = self.members(side).find_map(attack) {
                play.press(unit, usize::from(target), dice);
                return Some(ATTACKS);
            }
            self.members(side).for_each(|unit| self.advance(play, unit, dice));
        }
        let (unit, shot) = self.members(side).find_map(|unit| Some((unit, play.shot(unit)?)))?;
        play.fire(unit, shot, dice);
        self.members(side).any(|unit| play.shot(unit).is_some()).then_some(FIRING)
    }
}

impl<const N: usize> EngagementRules for Encounter<N> {
    type State = State<N>;

    const COUNTS: &'static str = "figure";

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> State<N> {
        let mut muster = |number: usize| {
            let troop = &self.troops[number];
            Unit::muster(troop, dice.roll(SIZE.of(number as u16), &troop.bases.dist) as u8)
        };
        let mut units = [muster(0); N];
        (1..self.troops.len()).for_each(|number| units[number] = muster(number));
        let first = self.book.first_side(dice);
        dice.narrate(|| format!("{} moves first.", title_case(first.word())));
        let lane = Lane::new(&self.plan, |unit| self.troops[unit].formation == Formation::Square);
        State { units, lane, first }
    }

    #[inline]
    fn step(
        &self,
        Step(at): Step,
        State { units, lane, first }: &mut State<N>,
        dice: &mut impl Dice,
    ) -> Flow {
        let field = &mut InLane { lane, plan: &self.plan };
        let play = &mut Play { book: &self.book, troops: &self.troops, units, field };
        let is_second = at >= STEPS;
        let side = if is_second { first.other() } else { *first };
        let next = self.act(play, side, at % STEPS, dice);
        if next.is_none() {
            play.end_turn();
        }
        if let Some(outcome) = outcome_of(field.beaten()) {
            return Flow::Done(outcome);
        }
        lane.settle();
        match next {
            Some(next) => Flow::Go(Step(at - at % STEPS + next)),
            None if is_second => Flow::EndTurn,
            None => Flow::Go(Step(STEPS)),
        }
    }

    #[inline]
    fn count(&self, state: &State<N>) -> u32 {
        state.lane.count()
    }

    #[inline]
    fn stands(&self, state: &State<N>, unit: usize) -> (u8, u8) {
        (state.units[unit].start, state.units[unit].figures)
    }

    fn describe(&self, state: &State<N>, unit: usize) -> (Arm, bool, String) {
        let troop = &self.troops[unit];
        let (kind, condition) =
            (&self.book.types[troop.kind].id, state.units[unit].condition(troop));
        (troop.arm, state.lane.has(unit), format!("{kind}, {condition}"))
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, Some(&self.plan))
    }
}
