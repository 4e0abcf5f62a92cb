//! A battle: the doctrines say what they want, and the chain of command says who is told.

use std::sync::Arc;

use engine::dice::{Dice, Expression};
use engine::input::Diagnostics;
use wargame::army::{Arm, Side, Stance};
use wargame::doctrine::{General, Intent, Judge, Plan, Posture, UnitView};
use wargame::field::{Field, Footprint, Length, Table};
use wargame::mechanics::Marker;
use wargame::mechanics::battle::{BattleRules, Battlefield, Scenario};

use super::book::Book;
use super::command::Headquarters;
use super::officers::Staff;
use super::troop::Troop;
use super::turn::{FightContext, Phase, Play};
use super::unit::{DONE, FIRED, MOVED, Order, Unit, WAS_FIRING};
use super::words::{Era, Formation, Why};

/// Both armies as these rules see them: all that no trial changes.
pub(super) struct Armies {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    pub staff: Staff,
}

/// All that changes in the course of one battle.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    pub battle: BattleState,
}

/// All that a battle adds to its units.
#[derive(Clone, Debug)]
pub(super) struct BattleState {
    pub headquarters: Headquarters,
    pub seen: Vec<UnitView>,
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
    pub fn new(
        book: Arc<Book>,
        scenario: &Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let era = diagnostics.take(scenario.settings.word("era"))?.unwrap_or(Era::Late);
        let warns = diagnostics.take(scenario.settings.flag("guidelines", true))?;
        let troops = scenario.troops(diagnostics, |row, called, stance, diagnostics| {
            Troop::read(&book, row, called, stance, (era, warns), diagnostics)
        });
        let staff = diagnostics.take(Staff::read(&book.command, scenario));
        let troops = troops?;
        for (army, battle_plan) in scenario.armies.iter().zip(&scenario.battle_plans) {
            let service = diagnostics.take(army.settings.word("service"))?;
            if warns {
                let troops = &troops[battle_plan.units.clone()];
                book.guidelines.check_army(&army.roster, troops, service, era, diagnostics);
            }
        }
        Some(Self { book, troops, staff: staff? })
    }

    /// Steps 1 and 2: cards for the officers, and the commanders' wishes.
    fn consult(
        &self,
        scenario: &Scenario,
        State { units, battle }: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        battle
            .seen
            .iter_mut()
            .zip(self.troops.iter().zip(&*units))
            .for_each(|(seen, (troop, unit))| *seen = troop.seen(unit));
        let headquarters = &mut battle.headquarters;
        headquarters.fill_vacancies(&self.book, &self.staff, dice);
        headquarters.draw_cards(&self.book, &self.staff, battlefield.turn, dice);
        for side in Side::BOTH {
            let was_holding = battlefield.generals[side].holding_fire;
            let reaches = |command: usize| {
                headquarters.officers[self.staff.of_command[side][command]].instructed
            };
            battlefield.plan(scenario, side, (&battle.seen, self), reaches, dice);
            let order = match (was_holding, battlefield.generals[side].holding_fire) {
                (true, true) if battlefield.turn == 1 => "Cease Fire",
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
            (&battlefield.table, &battle.seen, &battlefield.generals),
        );
    }

    /// A unit that is listed in road column starts in it.
    fn first_formation(&self, unit: usize, posture: Posture) -> Formation {
        let troop = &self.troops[unit];
        if troop.formation == Formation::RoadColumn {
            troop.formation
        } else {
            troop.formation_for(posture)
        }
    }

    pub fn commander(&self, side: Side) -> &str {
        &self.staff.offices[self.staff.of_command[side][0]].name
    }
}

impl BattleRules for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].size
    }

    fn view(&self, unit: usize, stands: u8) -> UnitView {
        self.troops[unit].seen(&Unit::new(&self.troops[unit], stands))
    }

    fn footprint(&self, unit: usize, stands: u8, posture: Posture) -> Footprint {
        self.troops[unit].footprint(&self.book, self.first_formation(unit, posture), stands)
    }

    fn muster(&self, _: &Scenario, battlefield: &Battlefield, dice: &mut impl Dice) -> State {
        let units: Vec<Unit> = self
            .troops
            .iter()
            .zip(&battlefield.table.record.starts)
            .enumerate()
            .map(|(unit, (troop, &stands))| Unit {
                formation: self.first_formation(unit, battlefield.posture(unit)),
                ..Unit::new(troop, stands)
            })
            .collect();
        let seen: Vec<UnitView> =
            self.troops.iter().zip(&units).map(|(troop, unit)| troop.seen(unit)).collect();
        let mut headquarters = Headquarters::new(&self.staff, dice);
        headquarters.take_posts(
            &self.book,
            &self.staff,
            (&battlefield.table, &seen, &battlefield.generals),
        );
        let count = units.len();
        let battle = BattleState {
            headquarters,
            seen,
            intents: vec![Intent::Hold; count],
            in_the_post: vec![None; count],
            general_orders: [[false; 2]; 2],
            deck: Vec::with_capacity(count),
        };
        State { units, battle }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        self.consult(scenario, state, battlefield, dice);
        let mut context = OnTable {
            armies: self,
            scenario,
            generals: &battlefield.generals,
            battle: &mut state.battle,
        };
        let (book, troops) = (&*self.book, &self.troops[..]);
        let mut play = Play {
            book,
            troops,
            units: &mut state.units,
            field: &mut battlefield.table,
            context: &mut context,
        };
        for side in Side::BOTH {
            play.issue_orders(side, battlefield.turn, dice);
        }
        let present = (0..troops.len()).filter(|&unit| play.field.is_present(unit));
        play.context.battle.deck.extend(present.map(|unit| unit as u16));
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

    fn officers(
        &self,
        scenario: &Scenario,
        state: &State,
        battlefield: &Battlefield,
    ) -> Vec<Marker> {
        let headquarters = &state.battle.headquarters;
        let offices = self.staff.offices.iter().zip(&headquarters.officers).enumerate();
        let marker = |(number, (office, officer)): (
            usize,
            (&super::officers::Office, &super::officers::Officer),
        )| {
            (officer.vacant == 0
                && office.units.iter().any(|&unit| battlefield.table.is_present(unit)))
            .then(|| Marker {
                name: format!("{} ({})", office.name, officer.generalship),
                side: Some(scenario.colour(office.side)),
                at: headquarters.place(number, &battlefield.table),
                radius: self.book.command.radius[officer.generalship as usize],
            })
        };
        offices.filter_map(marker).collect()
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, true)
    }
}

/// What a turn asks of a battle that an engagement lacks: orders, officers and friends.
pub(super) struct OnTable<'a> {
    pub armies: &'a Armies,
    pub scenario: &'a Scenario,
    pub generals: &'a [General; 2],
    pub battle: &'a mut BattleState,
}

impl FightContext<Table> for OnTable<'_> {
    #[inline]
    fn draw(&mut self, units: &[Unit], _: &Table, dice: &mut impl Dice) -> Option<usize> {
        let deck = &mut self.battle.deck;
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
        self.battle
            .headquarters
            .with(unit)
            .map_or(0, |officer| self.battle.headquarters.officers[officer].leadership)
    }

    fn manoeuvre(&mut self, table: &mut Table, unit: usize, own: &Unit, allowance: Length) -> bool {
        let (troop, general) = (&self.armies.troops[unit], &self.generals[table.side(unit)]);
        let me = troop.seen(own);
        let intent = match (self.battle.intents[unit], general.enemy_of(unit)) {
            (Intent::Form(Posture::Marching), Some(enemy)) => {
                Intent::Close { enemy, short: me.reach / 3 }
            }
            (intent, _) => intent,
        };
        intent.carry_out(&self.scenario.battle_plans[troop.side], table, unit, allowance)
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
            (&armies.troops[target], &self.scenario.battle_plans[table.side(target)].doctrine);
        let (me, aspect) = (troop.seen(&units[target]), table.aspect(target, charger));
        let by_doctrine = troop.stance.is_none() && doctrine.plan != Plan::Random;
        let order = match troop.arm {
            Arm::Cavalry if by_doctrine || troop.stance == Some(Stance::Charge) => {
                troop.counter_charges(&units[target], aspect).then_some(Order::Charge)
            }
            Arm::Infantry
                if by_doctrine
                    && doctrine.may_square(&me)
                    && me.posture != Posture::Square
                    && armies.troops[charger].arm == Arm::Cavalry =>
            {
                let (memory, units) = (&armies.book.common.odds, &self.battle.seen);
                let judge = Judge { rules: armies, memory, units };
                judge.is_safer_in_square(table, charger, target).then_some(Order::FormSquare)
            }
            _ => None,
        }?;
        let has_order = units[target].order != Order::None;
        (has_order || self.battle.headquarters.emergency(&armies.book, &armies.staff, target, dice))
            .then_some(order)
    }

    fn endanger_officer(&mut self, unit: usize, dice: &mut impl Dice) {
        self.battle.headquarters.endanger(&self.armies.book, &self.armies.staff, unit, dice);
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
