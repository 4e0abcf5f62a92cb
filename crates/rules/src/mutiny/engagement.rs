//! An engagement: each unit acts by its stance.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Fault};
use engine::{Flow, Step};
use wargame::army::{Arm, Side, Stance};
use wargame::doctrine::ARMS_LENGTH;
use wargame::field::{Aspect, Field, Ground, InLane, Lane, LanePlan, Length};
use wargame::mechanics::{EngagedUnit, Engagement, EngagementRules, outcome_of};

use super::book::Book;
use super::initiative::Bid;
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{Formation, SIZE};

/// The four phases, each followed by the step that finishes a unit's part in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Charges,
    ChargeMove,
    Movement,
    Firing,
    TestUnderFire,
    Melee,
    TestAfterMelee,
}

const PHASES: [Phase; 7] = [
    Phase::Charges,
    Phase::ChargeMove,
    Phase::Movement,
    Phase::Firing,
    Phase::TestUnderFire,
    Phase::Melee,
    Phase::TestAfterMelee,
];

impl Phase {
    fn next(self) -> Option<Self> {
        match self {
            Self::Charges | Self::ChargeMove => Some(Self::Movement),
            Self::Movement => Some(Self::Firing),
            Self::Firing | Self::TestUnderFire => Some(Self::Melee),
            Self::Melee | Self::TestAfterMelee => None,
        }
    }
}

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
    place: Place,
}

/// How far the turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Place {
    /// The initiative is thrown only once it matters, which in most turns is never.
    first: Option<Side>,
    /// A bit for each unit that has had its chance in this phase.
    passed: u8,
    /// The two units whose business is unfinished.
    pair: [u8; 2],
}

/// An engagement's units and lane, lent to one step.
type InPlay<'a, 'b, const N: usize> = Play<'a, InLane<'b, N>>;

impl<const N: usize> Encounter<N> {
    pub fn new(book: Arc<Book>, setup: Engagement, diagnostics: &mut Diagnostics) -> Option<Self> {
        let read = |EngagedUnit { row, side, name, stance, .. }: EngagedUnit| {
            let mut troop = Troop::read(&book, &row, (side, name), Some(stance), diagnostics)?;
            let is_in_street = setup.lane.ground == Ground::Street;
            if is_in_street && row.fields.get("formation").is_none() {
                let mut suited = [Formation::OpenOrder, Formation::Column].into_iter();
                let suited = suited.find(|own| troop.formations.contains(own));
                troop.formation = suited.unwrap_or(troop.formation);
            }
            if is_in_street && !troop.formation.suits_a_street() {
                let fault = Fault::new(format!(
                    "{} cannot be in `{}` in a street",
                    troop.name, troop.formation
                ));
                diagnostics.error(row.blame(
                    "formation",
                    fault.help("give it the formation `open-order` or `column`"),
                ));
            }
            Some(troop)
        };
        let troops: Vec<_> = setup.units.into_iter().map(read).collect();
        Some(Self { troops: troops.into_iter().collect::<Option<_>>()?, book, plan: setup.lane })
    }

    pub fn bids(&self) -> [Bid<'_>; 2] {
        let bid = |unit: usize| Bid {
            name: &self.troops[unit].name,
            tags: self.troops[unit].tags,
            ..Bid::default()
        };
        [bid(0), bid(self.plan.reds)]
    }

    /// Where a free unit's advance would halt, if it has a mind to advance.
    #[inline(always)]
    fn halt(&self, unit: usize) -> Option<Length> {
        let troop = &self.troops[unit];
        match troop.stance? {
            Stance::Charge => Some(ARMS_LENGTH),
            Stance::Fire => troop.weapon.as_ref().map(|weapon| weapon.effective.max(ARMS_LENGTH)),
            Stance::Hold => None,
        }
    }

    /// Whether a unit might act in this phase if the enemy moved first, and whom it acts on now.
    #[inline(always)]
    fn prospect(
        &self,
        play: &InPlay<N>,
        place: &Place,
        phase: Phase,
        unit: usize,
    ) -> (bool, Option<usize>) {
        let (own, troop) = (&play.units[unit], &self.troops[unit]);
        let Some(enemy) = play.field.nearest_enemy(unit) else { return (false, None) };
        match phase {
            Phase::Charges => {
                let willing =
                    troop.stance == Some(Stance::Charge) && troop.charge > 0 && own.is_free();
                (willing, Some(enemy).filter(|_| willing && play.may_charge(unit, enemy)))
            }
            Phase::Movement if own.is_free() => {
                let turns = play.field.aspect(unit, enemy) != Aspect::Front;
                let advances = self.halt(unit).is_some_and(|halt| {
                    troop.stance == Some(Stance::Charge) || play.field.gap(unit, enemy) > halt
                });
                (advances && !turns, Some(enemy).filter(|_| turns || advances))
            }
            Phase::Firing => {
                let shot = play.shot(unit).map(|shot| shot.target);
                (shot.is_some() || N > 2 && play.is_ready(unit), shot)
            }
            Phase::Melee => (
                N > 2 && own.in_contact(),
                play.opens_melee(unit, place.first.unwrap_or(Side::Red))
                    .then_some(usize::from(own.foe)),
            ),
            _ => (false, None),
        }
    }

    /// Passes over the phases in which nobody is left to act. `None` is the end of the turn.
    #[inline(always)]
    fn next_busy(&self, play: &InPlay<N>, place: &mut Place, mut phase: Phase) -> Option<Phase> {
        loop {
            let waiting = |unit: usize| play.field.stands(unit) && place.passed >> unit & 1 == 0;
            if (0..N)
                .any(|unit| waiting(unit) && self.prospect(play, place, phase, unit).1.is_some())
            {
                return Some(phase);
            }
            place.passed = 0;
            phase = phase.next()?;
        }
    }

    /// The next unit to act in a busy phase, and its enemy.
    #[inline]
    fn next_actor(
        &self,
        play: &InPlay<N>,
        place: &mut Place,
        phase: Phase,
        dice: &mut impl Dice,
    ) -> Option<(usize, usize)> {
        let prospects: [_; N] = std::array::from_fn(|unit| {
            let waiting = play.field.stands(unit) && place.passed >> unit & 1 == 0;
            if waiting { self.prospect(play, place, phase, unit) } else { (false, None) }
        });
        let (reds, blues) = prospects.split_at(self.plan.reds);
        if place.first.is_none() && reds.iter().any(|red| red.0) && blues.iter().any(|blue| blue.0)
        {
            place.first = Some(self.book.initiative.winner(self.bids(), dice));
            return self.next_actor(play, place, phase, dice);
        }
        let start = if place.first == Some(Side::Blue) { self.plan.reds } else { 0 };
        (start..N).chain(0..start).find_map(|unit| {
            place.passed |= 1 << unit;
            Some((unit, prospects[unit].1?))
        })
    }

    /// Plays one unit's part of a phase. Returns the step that comes next for it.
    #[inline(always)]
    fn act(
        &self,
        play: &mut InPlay<N>,
        phase: Phase,
        (unit, enemy): (usize, usize),
        dice: &mut impl Dice,
    ) -> Phase {
        match phase {
            Phase::Charges if play.declare(unit, enemy, dice) => Phase::ChargeMove,
            Phase::ChargeMove => {
                play.charge(unit, enemy, dice);
                Phase::Charges
            }
            Phase::Movement => {
                self.advance(play, unit, enemy, dice);
                phase
            }
            Phase::Firing if play.shot(unit).is_some_and(|shot| play.fire(unit, shot, dice)) => {
                Phase::TestUnderFire
            }
            Phase::TestUnderFire => {
                play.test(enemy, unit, dice);
                Phase::Firing
            }
            Phase::Melee if play.melee(unit, enemy, dice) => Phase::TestAfterMelee,
            Phase::TestAfterMelee => {
                play.test_both(unit, enemy, dice);
                Phase::Melee
            }
            _ => phase,
        }
    }

    #[inline(always)]
    fn advance(&self, play: &mut InPlay<N>, unit: usize, enemy: usize, dice: &mut impl Dice) {
        play.units[unit].turn.moved = true;
        match self.halt(unit).filter(|_| play.field.aspect(unit, enemy) == Aspect::Front) {
            Some(halt) => {
                let allowance = self.book.allowance(
                    play.who(unit),
                    self.troops[unit].pace,
                    play.field.ample(unit, enemy),
                    dice,
                );
                play.field.charge(unit, enemy, allowance, halt);
                dice.narrate(|| {
                    format!("{} advances to {}.", play.who(unit).0, play.gap(unit, enemy))
                });
            }
            None => {
                play.field.turn_on(unit, enemy);
                dice.narrate(|| format!("{} turns to face.", play.who(unit).0));
            }
        }
    }
}

impl<const N: usize> EngagementRules for Encounter<N> {
    type State = State<N>;

    #[inline]
    fn start(&self, dice: &mut impl Dice) -> State<N> {
        let mut muster = |number: usize| {
            let troop = &self.troops[number];
            Unit::muster(
                number,
                troop,
                dice.roll(SIZE.of(number as u16), &troop.size.dist) as u8,
                dice,
            )
        };
        let mut units = [muster(0); N];
        (1..self.troops.len()).for_each(|number| units[number] = muster(number));
        State {
            units,
            lane: Lane::new(&self.plan, |unit| self.troops[unit].formation == Formation::Square),
            place: Place::default(),
        }
    }

    #[inline]
    fn step(
        &self,
        Step(at): Step,
        State { units, lane, place }: &mut State<N>,
        dice: &mut impl Dice,
    ) -> Flow {
        let mut field = InLane { lane, plan: &self.plan };
        let play = &mut Play {
            book: &self.book,
            troops: &self.troops,
            units: &mut units[..],
            field: &mut field,
        };
        let is_unfinished = |phase| {
            matches!(phase, Phase::ChargeMove | Phase::TestUnderFire | Phase::TestAfterMelee)
        };
        let phase = PHASES[usize::from(at)];
        let job = match std::mem::take(&mut place.pair) {
            [unit, enemy] if is_unfinished(phase) => {
                Some((phase, (usize::from(unit), usize::from(enemy))))
            }
            _ => self
                .next_busy(play, place, phase)
                .and_then(|phase| Some((phase, self.next_actor(play, place, phase, dice)?))),
        };
        let next = job.and_then(|(phase, pair)| match self.act(play, phase, pair, dice) {
            phase if is_unfinished(phase) => {
                place.pair = [pair.0 as u8, pair.1 as u8];
                Some(phase)
            }
            phase => self.next_busy(play, place, phase),
        });
        if let Some(outcome) = outcome_of(field.beaten()) {
            return Flow::Done(outcome);
        }
        lane.settle();
        let Some(next) = next else {
            units.iter_mut().for_each(Unit::end_turn);
            *place = Place::default();
            return Flow::EndTurn;
        };
        Flow::Go(Step(next as u8))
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
            format!("{}, {}", self.book.types[troop.kind].id, own.condition(troop)),
        )
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, false)
    }
}
