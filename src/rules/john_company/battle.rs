//! A battle: the doctrines say what they want, and the chain of command says who is told.

use std::sync::Arc;

use super::book::Book;
use super::command::Headquarters;
use super::confrontation::Meeting;
use super::officers::Staff;
use super::troop::Troop;
use super::turn::{Phase, Play, Stage};
use super::unit::{CHARGING, DISORDERED, DONE, FIRED, Fighter, MOVED, Order, Unit, WAS_FIRING};
use super::words::{Era, Why};
use crate::army::{Arm, Side};
use crate::dice::{Dice, Expression};
use crate::doctrine::{General, Intent, Judge, Plan, Posture, Seen};
use crate::field::{Aspect, Build, Field, Length, Table};
use crate::input::Findings;
use crate::mechanics::Marker;
use crate::mechanics::battle::{Arena, Scenario, Umpire};

pub(super) struct Armies {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    pub staff: Staff,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    pub desk: Desk,
}

/// All that a battle adds to its units.
#[derive(Clone, Debug)]
pub(super) struct Desk {
    pub headquarters: Headquarters,
    pub seen: Vec<Seen>,
    /// What each unit's order is meant to do.
    pub intents: Vec<Intent>,
    /// Orders on their way to units that were out of reach.
    pub in_the_post: Vec<Option<Intent>>,
    /// Whether each side has given its General Advance and its General Retreat.
    pub general_orders: [[bool; 2]; 2],
    /// The unit cards; and before they are dealt, the units that need orders.
    pub deck: Vec<u16>,
}

impl Armies {
    pub fn new(book: Arc<Book>, scenario: &Scenario, findings: &mut Findings) -> Option<Self> {
        let era = findings.take(scenario.settings.word("era"))?.unwrap_or(Era::Late);
        let troops = scenario.troops(findings, |row, called, stance, findings| {
            Troop::read(&book, row, called, stance, era, findings)
        });
        let staff = findings.take(Staff::read(&book.command, scenario));
        let troops = troops?;
        for (army, scheme) in scenario.armies.iter().zip(&scenario.schemes) {
            let service = findings.take(army.settings.word("service"))?;
            book.guidelines.check_army(
                &army.roster,
                &troops[scheme.units.clone()],
                service,
                era,
                findings,
            );
        }
        Some(Self { book, troops, staff: staff? })
    }

    /// Steps 1 and 2: cards for the officers, and the commanders' wishes.
    fn consult(
        &self,
        scenario: &Scenario,
        State { units, desk }: &mut State,
        arena: &mut Arena,
        dice: &mut impl Dice,
    ) {
        desk.seen
            .iter_mut()
            .zip(self.troops.iter().zip(&*units))
            .for_each(|(seen, (troop, unit))| *seen = troop.seen(unit));
        let headquarters = &mut desk.headquarters;
        headquarters.fill_vacancies(&self.book, &self.staff, dice);
        headquarters.draw_cards(&self.book, &self.staff, arena.turn, dice);
        for side in Side::BOTH {
            let was_holding = arena.generals[side].holding_fire;
            let reaches = |command: usize| {
                headquarters.officers[self.staff.of_command[side][command]].instructed
            };
            arena.plan(scenario, side, (&desk.seen, &Odds { armies: self, units }), reaches, dice);
            let order = match (was_holding, arena.generals[side].holding_fire) {
                (true, true) if arena.turn == 1 => "Cease Fire",
                (true, false) => "Open Fire",
                _ => continue,
            };
            dice.narrate(|| {
                format!("{} gives the General Order to {order}.", self.commander(side))
            });
        }
        headquarters.take_posts(
            &self.book,
            &self.staff,
            (&arena.table, &desk.seen, &arena.generals),
        );
    }

    pub fn commander(&self, side: Side) -> &str {
        &self.staff.offices[self.staff.of_command[side][0]].name
    }
}

impl Umpire for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].size
    }

    fn build(&self, unit: usize, stands: u8) -> Build {
        self.troops[unit].build(&self.book, self.troops[unit].formation, stands)
    }

    fn muster(&self, _: &Scenario, arena: &Arena, dice: &mut impl Dice) -> State {
        let units: Vec<Unit> = self
            .troops
            .iter()
            .zip(&arena.table.ledger.starts)
            .map(|(troop, &n)| Unit::new(troop, n))
            .collect();
        let seen: Vec<Seen> =
            self.troops.iter().zip(&units).map(|(troop, unit)| troop.seen(unit)).collect();
        let mut headquarters = Headquarters::new(&self.staff, dice);
        headquarters.take_posts(&self.book, &self.staff, (&arena.table, &seen, &arena.generals));
        let count = units.len();
        let desk = Desk {
            headquarters,
            seen,
            intents: vec![Intent::Hold; count],
            in_the_post: vec![None; count],
            general_orders: [[false; 2]; 2],
            deck: Vec::with_capacity(count),
        };
        State { units, desk }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        arena: &mut Arena,
        dice: &mut impl Dice,
    ) {
        self.consult(scenario, state, arena, dice);
        let mut stage =
            OnTable { armies: self, scenario, generals: &arena.generals, desk: &mut state.desk };
        let (book, troops) = (&*self.book, &self.troops[..]);
        let mut play = Play {
            book,
            troops,
            units: &mut state.units,
            field: &mut arena.table,
            stage: &mut stage,
        };
        for side in Side::BOTH {
            play.issue_orders(side, arena.turn, dice);
        }
        let present = (0..troops.len()).filter(|&unit| play.field.is_present(unit));
        play.stage.desk.deck.extend(present.map(|unit| unit as u16));
        let mut next = Some((Phase::Charges, 0));
        while let Some((phase, unit)) = next.filter(|_| play.field.beaten() == [false; 2]) {
            next = play.phase(phase, unit, dice);
        }
        for unit in 0..troops.len() {
            let was_firing = play.units[unit].is(FIRED) && !play.units[unit].is(MOVED);
            play.end_turn(unit);
            play.units[unit].set(WAS_FIRING, was_firing);
        }
    }

    fn stands(&self, state: &State, unit: usize) -> u8 {
        state.units[unit].stands
    }

    fn condition(&self, state: &State, unit: usize) -> String {
        format!(
            "Resolve {}, {}",
            self.troops[unit].resolve,
            state.units[unit].condition(&self.troops[unit])
        )
    }

    fn officers(&self, scenario: &Scenario, state: &State, arena: &Arena) -> Vec<Marker> {
        let headquarters = &state.desk.headquarters;
        let offices = self.staff.offices.iter().zip(&headquarters.officers).enumerate();
        let marker = |(number, (office, officer)): (
            usize,
            (&super::officers::Office, &super::officers::Officer),
        )| {
            (officer.vacant == 0 && office.units.iter().any(|&unit| arena.table.is_present(unit)))
                .then(|| Marker {
                    name: format!("{} ({})", office.name, officer.generalship),
                    side: Some(scenario.colour(office.side)),
                    at: headquarters.place(number, &arena.table),
                    radius: self.book.command.radius[officer.generalship as usize],
                })
        };
        offices.filter_map(marker).collect()
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, true)
    }
}

/// A commander's rule of thumb is the Confrontation's own modifiers.
struct Odds<'a> {
    armies: &'a Armies,
    units: &'a [Unit],
}

impl Judge for Odds<'_> {
    fn chance(&self, table: &Table, charger: usize, target: usize, aspect: Aspect) -> f32 {
        let fighter = |number: usize| Fighter {
            number,
            troop: &self.armies.troops[number],
            unit: Unit { just_lost: 0, ..self.units[number] },
            cover: table.cover(number),
        };
        let (mut own, enemy) = (fighter(charger), fighter(target));
        (own.unit.flags, own.cover) = (own.unit.flags | CHARGING, crate::field::Cover::Open);
        let uphill = [table.is_above(charger, target), table.is_above(target, charger)];
        self.armies.book.confrontation.chance([&own, &enemy], Meeting { aspect, uphill })
    }
}

pub(super) struct OnTable<'a> {
    pub armies: &'a Armies,
    pub scenario: &'a Scenario,
    pub generals: &'a [General; 2],
    pub desk: &'a mut Desk,
}

impl Stage<Table> for OnTable<'_> {
    #[inline]
    fn draw(&mut self, units: &[Unit], _: &Table, dice: &mut impl Dice) -> Option<usize> {
        let deck = &mut self.desk.deck;
        while !deck.is_empty() {
            let unit = usize::from(deck.swap_remove(dice.pick(Why::Card.key(), deck.len())));
            if !units[unit].is(DONE) {
                return Some(unit);
            }
        }
        None
    }

    #[inline]
    fn leadership(&self, unit: usize) -> i32 {
        self.desk
            .headquarters
            .with(unit)
            .map_or(0, |officer| self.desk.headquarters.officers[officer].leadership)
    }

    fn manoeuvre(&mut self, table: &mut Table, unit: usize, own: &Unit, allowance: Length) -> bool {
        let (troop, general) = (&self.armies.troops[unit], &self.generals[table.side(unit)]);
        let me = troop.seen(own);
        let intent = match (self.desk.intents[unit], general.enemy_of(unit)) {
            (Intent::Form(Posture::Marching), Some(enemy)) => {
                Intent::Close { enemy, short: me.reach / 3 }
            }
            (intent, _) => intent,
        };
        general.carry_out(&self.scenario.schemes[troop.side], table, (unit, &me), intent, allowance)
    }

    /// Foot forms square against horse, and horse meets a charge at the gallop. A unit that has
    /// no order to change needs an emergency order.
    fn answer_charge(
        &mut self,
        table: &Table,
        units: &[Unit],
        target: usize,
        charger: usize,
        dice: &mut impl Dice,
    ) -> Option<Order> {
        let armies = self.armies;
        let (troop, doctrine) =
            (&armies.troops[target], &self.scenario.schemes[table.side(target)].doctrine);
        let (me, aspect) = (troop.seen(&units[target]), table.aspect(target, charger));
        let by_doctrine = troop.stance.is_none() && doctrine.plan != Plan::Random;
        let order = match troop.arm {
            Arm::Cavalry if by_doctrine || troop.stance == Some(crate::army::Stance::Charge) => {
                (aspect == Aspect::Front && !troop.caracole && !units[target].is(DISORDERED))
                    .then_some(Order::Charge)
            }
            Arm::Infantry
                if by_doctrine
                    && doctrine.squares
                    && me.can_square
                    && me.posture != Posture::Square =>
            {
                let in_danger =
                    || Odds { armies, units }.chance(table, charger, target, aspect) > 0.5;
                (armies.troops[charger].arm == Arm::Cavalry && in_danger())
                    .then_some(Order::FormSquare)
            }
            _ => None,
        }?;
        let has_order = units[target].order != Order::None;
        (has_order || self.desk.headquarters.emergency(&armies.book, &armies.staff, target, dice))
            .then_some(order)
    }

    fn endanger_officer(&mut self, unit: usize, dice: &mut impl Dice) {
        self.desk.headquarters.endanger(&self.armies.book, &self.armies.staff, unit, dice);
    }

    fn rally(&mut self, table: &mut Table, unit: usize) {
        table.rally(unit);
    }

    #[inline]
    fn holds_fire(&self, unit: usize) -> bool {
        self.generals[self.armies.troops[unit].side].holding_fire
    }

    fn remembers_if_shaken(&self, _: usize) -> bool {
        true
    }
}
