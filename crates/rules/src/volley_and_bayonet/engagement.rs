//! An engagement: each unit acts by its stance, as far as its order lets it.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Fault, Parsed};
use engine::{Flow, Step};
use wargame::army::{Arm, Side, Stance};
use wargame::doctrine::{Intent, by_stance};
use wargame::field::{Aspect, Cover, Field, InLane, Lane, LanePlan};
use wargame::mechanics::{EngagedUnit, Engagement, EngagementRules, outcome_of};

use super::book::Book;
use super::troop::Troop;
use super::turn::{Play, first_side};
use super::unit::Unit;
use super::words::{Disorder, Freedom, Order, SIZE};

/// The steps of one side's turn: everything up to combat, and then one for each unit's dice.
const STEPS: u8 = 7;

/// An engagement with room for `N` units.
pub(super) struct Encounter<const N: usize> {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    pub plan: LanePlan,
    /// Each unit as it starts, but for its strength.
    starts: Vec<Unit>,
}

/// All that changes in an engagement. The solver hashes it, so it is kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    pub units: [Unit; N],
    pub lane: Lane<N>,
    pub first: Side,
}

fn starting(EngagedUnit { row, .. }: &EngagedUnit, troop: &Troop) -> Parsed<Unit> {
    let mut unit = Unit::new(0, troop.order);
    unit.disorder = row.fields.word("disorder")?.unwrap_or(Disorder::None);
    unit.stationary = row.fields.flag("stationary", false)?;
    let fault = match troop.arm {
        _ if !unit.stationary => return Ok(unit),
        Arm::Cavalry => Fault::new("horse cannot be stationary").help("leave it out"),
        _ if troop.order == Order::HoldGround => return Ok(unit),
        _ => Fault::new(format!("a unit under `{}` cannot be stationary", troop.order))
            .help("give it the order `hold-ground`"),
    };
    Err(row.blame("stationary", fault))
}

impl<const N: usize> Encounter<N> {
    pub fn new(book: Arc<Book>, setup: Engagement, diagnostics: &mut Diagnostics) -> Option<Self> {
        let read = |engaged_unit: &EngagedUnit| {
            let called = (engaged_unit.side, engaged_unit.name.clone());
            let troop = Troop::read(
                &book,
                &engaged_unit.row,
                called,
                Some(engaged_unit.stance),
                diagnostics,
            )?;
            Some((diagnostics.take(starting(engaged_unit, &troop))?, troop))
        };
        let read: Vec<_> = setup.units.iter().map(read).collect();
        let (starts, troops) = read.into_iter().collect::<Option<_>>()?;
        Some(Self { book, troops, plan: setup.lane, starts })
    }

    /// The units as they start.
    #[inline]
    pub fn muster(&self, first: Side, dice: &mut impl Dice) -> State<N> {
        let mut units = [self.starts[0]; N];
        for (number, troop) in self.troops.iter().enumerate() {
            let stands = dice.roll(SIZE.of(number as u16), &troop.size.dist) as u8;
            units[number] = self.starts[number];
            (units[number].stands, units[number].start) = (stands, stands);
        }
        State { units, lane: Lane::new(&self.plan, |_| false), first }
    }

    #[inline]
    fn manoeuvre(&self, play: &mut Play<InLane<N>>, unit: usize, dice: &mut impl Dice) {
        let (troop, own) = (&self.troops[unit], play.units[unit]);
        let (Some(enemy), Some(stance)) = (play.field.nearest_enemy(unit), troop.stance) else {
            return;
        };
        if play.field.aspect(unit, enemy) != Aspect::Front {
            play.field.turn_on(unit, enemy);
            play.units[unit].stir();
            return dice.narrate(|| format!("{} turns to face.", troop.name));
        }
        let allowance = match own.order.freedom() {
            _ if stance == Stance::Hold => return,
            Freedom::Nowhere => return,
            Freedom::Away => {
                play.field.retire(unit, Some(enemy), troop.pace);
                return dice
                    .narrate(|| format!("{} retires to {}.", troop.name, play.gap(unit, enemy)));
            }
            Freedom::ShortWayAhead => {
                let left = self.book.counter_attack - own.gone;
                troop.pace.min(left * 100 / self.plan.pace)
            }
            Freedom::Ahead | Freedom::Anywhere => troop.pace,
        };
        let gap = play.field.gap(unit, enemy);
        let can_charge = || play.field.can_charge(unit, enemy, allowance);
        match by_stance(stance, &troop.seen(), enemy, gap, true, can_charge) {
            Intent::Charge(_) => {
                play.charge(unit, enemy, allowance, dice);
            }
            Intent::Close { short, .. } if gap > short && self.plan.slowed(allowance) > 0 => {
                play.field.charge(unit, enemy, allowance, short);
                dice.narrate(|| format!("{} advances to {}.", troop.name, play.gap(unit, enemy)));
            }
            _ => {}
        }
        if own.order == Order::CounterAttack {
            play.units[unit].gone += gap - play.field.gap(unit, enemy);
        }
    }
}

impl<const N: usize> EngagementRules for Encounter<N> {
    type State = State<N>;

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> State<N> {
        let first = first_side(dice);
        self.muster(first, dice)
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
        let (is_second, part) = (at >= STEPS, usize::from(at % STEPS));
        let moving = if is_second { first.other() } else { *first };
        let count = self.troops.len();
        let movers = if moving == Side::Red { 0..self.plan.reds } else { self.plan.reds..count };
        if part == 0 {
            for unit in movers.clone() {
                if play.field.stands(unit) {
                    self.manoeuvre(play, unit, dice);
                }
            }
            movers.clone().for_each(|unit| play.reform(unit, dice));
            for side in [moving.other(), moving] {
                play.test_side((side, moving), &mut [None; N], |_| true, dice);
            }
        } else if let Some(attack) = play.attack(part - 1) {
            play.strike(part - 1, attack, dice);
        }
        if !play.is_over() {
            if let Some(next) = (part..count).find(|&unit| play.attack(unit).is_some()) {
                return Flow::Go(Step(at - part as u8 + next as u8 + 1));
            }
            play.settle(moving, dice);
        }
        if let Some(outcome) = outcome_of(play.field.beaten()) {
            return Flow::Done(outcome);
        }
        movers.for_each(|unit| play.rest(unit, dice));
        lane.settle();
        if is_second { Flow::EndTurn } else { Flow::Go(Step(STEPS)) }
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
        let (troop, own) = (&self.troops[unit], &state.units[unit]);
        let words = format!("{}, {}", self.book.types[troop.kind].id, own.condition(troop));
        (troop.arm, state.lane.has(unit), words)
    }

    fn plays(&self, path: &str) -> bool {
        match path {
            "combat.saves" => self.plan.covers.contains(&Cover::Hard),
            _ => self.book.plays(path, &self.troops, false),
        }
    }
}
