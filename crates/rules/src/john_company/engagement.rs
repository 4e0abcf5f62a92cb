//! An engagement: every unit has the orders that its stance calls for, every turn.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Settings};
use engine::{Flow, Step};
use wargame::army::{Arm, Side, Stance};
use wargame::doctrine::{Intent, by_stance};
use wargame::field::{Aspect, Field, InLane, Lane, LanePlan, Length};
use wargame::mechanics::{EngagedUnit, Engagement, EngagementRules, outcome_of};

use super::book::Book;
use super::troop::Troop;
use super::turn::{FightContext, Phase, Play};
use super::unit::{CHARGED, CHARGING, DONE, FIRED, FLEETING, Order, Unit};
use super::words::{Era, Formation, Why};

/// An engagement with room for `N` units.
pub(super) struct Encounter<const N: usize> {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    pub leaderships: Vec<i32>,
    pub plan: LanePlan,

    /// For each side. Only a caracole asks whether its target was shaken.
    faces_caracole: [bool; 2],
    /// Nothing asks how a unit's card went once it is over, so states that differ only in that can
    /// be made one.
    forgets_early: bool,
}

/// All that changes in an engagement. The solver hashes it, so it is kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    pub units: [Unit; N],
    pub lane: Lane<N>,
    /// Whose card it is.
    current: u8,
}

impl<const N: usize> Encounter<N> {
    pub fn new(
        book: Arc<Book>,
        setup: Engagement,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let era = diagnostics.take(settings.word("era"))?.unwrap_or(Era::Late);
        let warns = diagnostics.take(settings.flag("guidelines", true))?;
        let read = |EngagedUnit { row, side, name, stance, .. }: EngagedUnit| {
            let leadership = diagnostics.take(row.fields.whole("leadership", 0, -10..=10));
            Some((
                Troop::read(&book, &row, (side, name), Some(stance), (era, warns), diagnostics)?,
                leadership?,
            ))
        };
        let units: Vec<_> = setup.units.into_iter().map(read).collect();
        let (troops, leaderships): (Vec<Troop>, _) = units.into_iter().collect::<Option<_>>()?;
        let faces_caracole =
            Side::BOTH.map(|side| troops.iter().any(|troop| troop.caracole && troop.side != side));
        let forgets_early = !book.fire.volley.asks_of_enemy(FLEETING);
        Some(Self { forgets_early, book, troops, leaderships, plan: setup.lane, faces_caracole })
    }

    #[inline(always)]
    fn intent(&self, field: &InLane<N>, unit: usize, own: &Unit) -> Option<Intent> {
        let (troop, enemy) = (&self.troops[unit], field.nearest_enemy(unit)?);
        let (me, facing) = (troop.seen(own), field.aspect(unit, enemy) == Aspect::Front);
        Some(by_stance(troop.stance?, &me, enemy, field.gap(unit, enemy), facing, || {
            field.can_charge(unit, enemy, me.charge)
        }))
    }

    /// Orders are given afresh each turn, and of a unit that has gone only its losses matter.
    #[inline(always)]
    fn tidy(&self, play: &mut Play<InLane<N>, &Self>, unit: usize) {
        play.end_turn(unit);
        let own = play.units[unit];
        play.units[unit] = match play.field.stands(unit) {
            true => Unit { order: Order::None, target: 0, halt: 0, ..own },
            false => Unit { stands: own.stands, ..Unit::new(&self.troops[unit], own.start) },
        };
    }

    /// Runs `act` on the turn's machinery.
    #[inline(always)]
    pub fn play<T>(
        &self,
        state: &mut State<N>,
        act: impl FnOnce(&mut Play<InLane<N>, &Self>) -> T,
    ) -> T {
        let mut field = InLane { lane: &mut state.lane, plan: &self.plan };
        let (troops, units) = (&self.troops[..N.min(self.troops.len())], &mut state.units[..]);
        act(&mut Play { book: &self.book, troops, units, field: &mut field, context: &mut &*self })
    }
}

impl<const N: usize> FightContext<InLane<'_, N>> for &Encounter<N> {
    const ENDS_AT_A_ROUT: bool = N == 2;

    #[inline(always)]
    fn draw(&mut self, units: &[Unit], field: &InLane<N>, dice: &mut impl Dice) -> Option<usize> {
        let mut deck = (0..N).filter(|&unit| field.stands(unit) && !units[unit].is(DONE));
        let card = dice.pick(Why::Card.key(), deck.clone().count());
        deck.nth(card)
    }

    #[inline(always)]
    fn leadership(&self, unit: usize) -> i32 {
        self.leaderships[unit]
    }

    #[inline(always)]
    fn manoeuvre(
        &mut self,
        field: &mut InLane<N>,
        unit: usize,
        own: &Unit,
        allowance: Length,
    ) -> bool {
        let Some(enemy) = field.nearest_enemy(unit) else { return false };
        if field.aspect(unit, enemy) != Aspect::Front {
            field.face(unit, enemy, allowance);
            return true;
        }
        let short = if own.order == Order::LimberAndAdvance {
            self.troops[unit].seen(own).effective
        } else {
            Length::from(own.halt)
        };
        let moves = field.gap(unit, enemy) > short;
        if moves {
            field.charge(unit, enemy, allowance, short);
        }
        moves
    }

    /// Horse that means to charge will not be caught at the halt. Foot keeps the formation given.
    fn answer_charge(
        &mut self,
        field: &InLane<N>,
        units: &[Unit],
        target: usize,
        charger: usize,
        _: &mut impl Dice,
    ) -> Option<Order> {
        let troop = &self.troops[target];
        (troop.stance == Some(Stance::Charge)
            && troop.counter_charges(&units[target], field.aspect(target, charger)))
        .then_some(Order::Charge)
    }

    #[inline(always)]
    fn remembers_if_shaken(&self, unit: usize) -> bool {
        self.faces_caracole[self.troops[unit].side]
    }
}

impl<const N: usize> EngagementRules for Encounter<N> {
    type State = State<N>;

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> State<N> {
        let units = std::array::from_fn(|unit| match self.troops.get(unit) {
            Some(troop) => Unit::new(troop, dice.roll(Why::Size.of(unit), &troop.size.dist) as u8),
            None => Unit::new(&self.troops[0], 0),
        });
        let lane = Lane::new(&self.plan, |unit| self.troops[unit].formation == Formation::Square);
        State { units, lane, current: 0 }
    }

    #[inline]
    fn step(&self, Step(at): Step, state: &mut State<N>, dice: &mut impl Dice) -> Flow {
        let (phase, current) = (Phase::ALL[usize::from(at)], usize::from(state.current));
        let (flow, current) = self.play(state, |play| {
            for unit in (0..N).filter(|_| phase == Phase::Charges) {
                if play.field.stands(unit)
                    && let Some(intent) = self.intent(play.field, unit, &play.units[unit])
                {
                    play.give(unit, intent);
                    if let Intent::Close { short, .. } = intent {
                        play.units[unit].halt = short as u16;
                    }
                }
            }
            let mut next = play.phase(phase, current, dice);
            // The solver would gain a state for each status, and nothing from it.
            if let Some((Phase::Act, unit)) = next.filter(|_| dice.tries_every_way())
                && matches!(play.units[unit].order, Order::None | Order::Hold | Order::Caracole)
            {
                next = match play.obey(unit, dice) {
                    Phase::Fire => Some((play.fire_at_will(unit, dice), unit)),
                    phase => Some((phase, unit)),
                };
            }
            if let Some(outcome) = outcome_of(play.field.beaten()) {
                let is_pursuing = |&unit: &usize| play.units[unit].order == Order::Pursue;
                let Some(unit) = (0..N).find(is_pursuing) else { return (Flow::Done(outcome), 0) };
                play.units.iter_mut().for_each(|own| *own = own.as_seen_in_a_pursuit());
                return (Flow::Go(Step(Phase::LastPursuit as u8)), unit);
            }
            if let Some((phase, unit)) = next.filter(|(phase, _)| *phase != Phase::Card) {
                return (Flow::Go(Step(phase as u8)), unit);
            }
            let is_waiting = |unit: usize| play.field.stands(unit) && !play.units[unit].is(DONE);
            // Anyone who has not fired may yet have to fire back at a caracole.
            let awaits_caracole =
                (0..N).any(|unit| is_waiting(unit) && play.units[unit].order == Order::Caracole);
            let is_over = !(0..N).any(is_waiting);
            for unit in 0..play.troops.len() {
                let own = play.units[unit];
                let is_idle = own.is(DONE)
                    && !own.is(CHARGED | CHARGING)
                    && (own.is(FIRED) || !awaits_caracole);
                if is_over || self.forgets_early && is_idle {
                    self.tidy(play, unit);
                    play.units[unit].set(DONE, !is_over);
                    play.units[unit].set(FIRED, awaits_caracole);
                }
            }
            (if is_over { Flow::EndTurn } else { Flow::Go(Step(Phase::Card as u8)) }, 0)
        });
        state.current = current as u8;
        state.lane.settle();
        flow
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
        (
            troop.arm,
            state.lane.has(unit),
            format!(
                "{}, Resolve {}, {}",
                self.book.types[troop.kind].id,
                troop.resolve,
                own.condition(troop)
            ),
        )
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, false)
    }
}
