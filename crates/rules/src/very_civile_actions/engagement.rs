//! An engagement: each company acts by its stance, and a side's pike and shot are a regiment.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Fault};
use engine::{Flow, Step};
use wargame::army::{Arm, Side, Stance};
use wargame::doctrine::{Intent, by_stance};
use wargame::field::{Aspect, Field, InLane, Lane, LanePlan};
use wargame::mechanics::{EngagedUnit, Engagement, EngagementRules, outcome_of};

use super::book::Book;
use super::regiment::{self, Charge};
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{Counter, SIZE};

/// After the turn's first step, which settles who moves first.
const ACTION: Step = Step(1);
const CONTACT: Step = Step(2);

/// An engagement with room for `N` companies.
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
    /// The side whose companies are acting.
    moving: Side,
    /// The charger and the target of a charge that is being fought.
    contact: [u8; 2],
}

impl<const N: usize> Encounter<N> {
    pub fn new(book: Arc<Book>, setup: Engagement, diagnostics: &mut Diagnostics) -> Option<Self> {
        let read = |EngagedUnit { row, name, stance, .. }: &EngagedUnit| {
            Troop::read(&book, row, name.clone(), Some(*stance), diagnostics)
        };
        let troops: Vec<_> = setup.units.iter().map(read).collect();
        let mut troops: Vec<Troop> = troops.into_iter().collect::<Option<_>>()?;
        for side in [0..setup.lane.reds, setup.lane.reds..troops.len()] {
            let companies: Vec<usize> = side.clone().collect();
            if !regiment::fit_one_regiment(&troops, &companies) {
                let fault = Fault::new("a regiment has at most one pike company and two of shot");
                let fault = fault.help("the companies left over give and get no support");
                diagnostics.warn(setup.units[side.end - 1].row.blame("type", fault));
            }
            regiment::form(&mut troops, &companies);
        }
        Some(Self { book, troops, plan: setup.lane })
    }

    /// The next of a side's companies to act.
    #[inline(always)]
    fn next(&self, play: &Play<InLane<N>>, side: Side) -> Option<usize> {
        let mut own = if side == Side::Red { 0..self.plan.reds } else { self.plan.reds..N };
        own.find(|&unit| play.field.stands(unit) && !play.units[unit].acted)
    }

    /// One company's action. Returns its charge, if one gets home.
    #[inline]
    fn act(&self, play: &mut Play<InLane<N>>, unit: usize, dice: &mut impl Dice) -> Option<Charge> {
        play.units[unit].acted = true;
        let (troop, enemy) = (&self.troops[unit], play.field.nearest_enemy(unit)?);
        let (gap, facing) =
            (play.field.gap(unit, enemy), play.field.aspect(unit, enemy) == Aspect::Front);
        let (stance, me) = (troop.stance.unwrap_or(Stance::Hold), play.units[unit].seen(troop));
        match by_stance(stance, &me, enemy, gap, facing, || {
            play.field.can_charge(unit, enemy, troop.charge)
        }) {
            Intent::Charge(_) => return play.charge(unit, enemy, dice),
            Intent::Face(_) => {
                play.field.turn_on(unit, enemy);
                dice.narrate(|| format!("{} turns to face.", troop.name));
            }
            Intent::Close { short, .. } if gap > short && troop.pace > 0 => {
                play.field.charge(unit, enemy, troop.pace, short);
                dice.narrate(|| format!("{} advances to {}.", troop.name, play.gap(unit, enemy)));
            }
            _ => play.stand_fast(unit, play.mark(unit), dice),
        }
        None
    }
}

impl<const N: usize> EngagementRules for Encounter<N> {
    type State = State<N>;

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> State<N> {
        let mut units = [Unit::new(0); N];
        for (number, troop) in self.troops.iter().enumerate() {
            units[number] = Unit::new(dice.roll(SIZE.of(number as u16), &troop.size.dist) as u8);
        }
        Unit::muster(&self.book, &self.troops, &mut units, dice);
        State { units, lane: Lane::new(&self.plan, |_| false), moving: Side::Red, contact: [0; 2] }
    }

    #[inline]
    fn step(&self, at: Step, state: &mut State<N>, dice: &mut impl Dice) -> Flow {
        let State { units, lane, moving, contact } = state;
        let field = &mut InLane { lane, plan: &self.plan };
        let play = &mut Play { book: &self.book, troops: &self.troops, units, field };
        if at == Step::FIRST {
            *moving = self.book.officers.first_move([Counter::Average; 2], dice);
            dice.narrate(|| format!("The first move falls to {moving}."));
        } else if at == CONTACT {
            let [charger, target] = contact.map(usize::from);
            let charge = Charge { charger, target, aspect: play.field.aspect(target, charger) };
            if play.field.stands(charger) && play.fire_at_charger(charge, dice) {
                return Flow::Go(CONTACT);
            }
            play.melee(charge, dice);
            *contact = [0; 2];
        } else if let Some(unit) = self.next(play, *moving)
            && let Some(charge) = self.act(play, unit, dice)
        {
            *contact = [charge.charger as u8, charge.target as u8];
            return Flow::Go(CONTACT);
        }
        if let Some(outcome) = outcome_of(play.field.beaten()) {
            return Flow::Done(outcome);
        }
        let next =
            [*moving, moving.other()].into_iter().find(|&side| self.next(play, side).is_some());
        *moving = next.unwrap_or(Side::Red);
        state.lane.settle();
        if next.is_some() {
            return Flow::Go(ACTION);
        }
        state.units.iter_mut().for_each(Unit::end_turn);
        Flow::EndTurn
    }

    #[inline]
    fn count(&self, state: &State<N>) -> u32 {
        state.lane.count()
    }

    #[inline]
    fn stands(&self, state: &State<N>, unit: usize) -> (u8, u8) {
        (state.units[unit].start, state.units[unit].stands)
    }

    fn describe(&self, state: &State<N>, unit: usize) -> (Arm, bool, String) {
        let troop = &self.troops[unit];
        let condition = state.units[unit].condition(unit, troop);
        (
            troop.arm,
            state.lane.has(unit),
            format!("{}, {condition}", self.book.types[troop.kind].id),
        )
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, false)
    }
}
