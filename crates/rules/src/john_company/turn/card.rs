//! A unit's card: its event, its test, and going back if the test says so.

use engine::dice::Dice;
use engine::input::Word;
use wargame::field::{Aspect, Field, Length, UnitStat};
use wargame::rulebook::when;

use super::super::reaction::{Cell, Circumstances, Class};
use super::super::test_facts::{
    CHANGED_ORDER, ENEMY_IN_REAR, ENEMY_NEAR, ENEMY_ON_FLANK, FRIENDS_ROUTING, RUMOUR, SUPPORTED,
    WITHOUT_ORDERS, ZEAL,
};
use super::super::unit::{
    CHARGED, CHARGING, DISORDERED, DONE, FIRED, MOVED, Order, ROUTING, SINCE_LAST_TEST, TESTED,
};
use super::super::words::{Event, Formation, Setback, Status, Why};
use super::{FightContext, Phase, Play};

impl<'a, F: Field, S: FightContext<F>> Play<'a, F, S> {
    #[inline]
    pub(super) fn card(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let own = &mut self.units[unit];
        own.flags |= DONE;
        let (routing, order) = (own.is(ROUTING), own.order);
        dice.narrate_heading(|| {
            format!(
                "Card: {} ({}).",
                self.name(unit),
                if routing { "routing" } else { order.word() }
            )
        });
        let mood = self.event(unit, dice);
        if F::KEEPS_ROUTERS && routing {
            self.rally(unit, mood, dice);
            return Phase::Card;
        }
        self.react(unit, mood, dice);
        if self.field.stands(unit) { Phase::Act } else { Phase::Card }
    }

    /// Returns what the event adds to the unit's test.
    #[inline(always)]
    fn event(&mut self, unit: usize, dice: &mut impl Dice) -> u32 {
        let Some(deck) = &self.book.events else { return 0 };
        let Some(&event) = Event::ALL.get(dice.roll(Why::Event.of(unit), deck) as usize) else {
            return 0;
        };
        dice.narrate(|| format!("Event: {}.", event.word().replace('-', " ")));
        let own = &mut self.units[unit];
        match event {
            Event::Zeal => return ZEAL,
            Event::Rumour => return RUMOUR,
            Event::DampPowder => own.flags |= FIRED,
            Event::Confusion if own.is(CHARGING) => {}
            Event::Confusion => (own.flags, own.order) = (own.flags | DISORDERED, Order::None),
        }
        0
    }

    /// The row and column of the Reaction table that the unit now reads.
    #[inline(always)]
    pub(super) fn cell(&self, unit: usize) -> &'a Cell {
        let own = &self.units[unit];
        let class = match own.order {
            Order::None => Class::WithoutOrders,
            Order::Charge | Order::Pursue => Class::Charge,
            Order::Advance | Order::Support | Order::Caracole => Class::Advance,
            Order::Retire => Class::Retire,
            _ => Class::Defensive,
        };
        self.book.reaction.cell(class, own.formation, own.status)
    }

    #[inline(always)]
    fn test(&mut self, unit: usize, mood: u32, dice: &mut impl Dice) -> Status {
        let near = self.field.company(unit, &self.book.reaction.nearness);
        let charger = self.units[unit].is(CHARGED).then_some(usize::from(self.units[unit].charger));
        let own = charger.map_or_else(|| self.fighter(unit), |by| self.fighter_against(unit, by));
        let struck = charger.map_or(Aspect::Front, |charger| self.field.aspect(unit, charger));
        let in_rear = near.enemy_in_rear || struck == Aspect::Rear;
        let around = Circumstances {
            scene: mood
                | when(near.enemy_on_flank || struck == Aspect::Flank, ENEMY_ON_FLANK)
                | when(near.enemy_near, ENEMY_NEAR)
                | when(in_rear, ENEMY_IN_REAR)
                | when(near.friends_routing, FRIENDS_ROUTING)
                | when(near.supported, SUPPORTED)
                | when(own.unit.order == Order::None && !own.unit.is(ROUTING), WITHOUT_ORDERS),
            charger: charger.map(|charger| self.fighter(charger).facts()).unwrap_or_default(),
            leadership: self.context.leadership(unit),
            strain: self.field.strain(unit),
            compulsory: own.unit.is(CHARGING | ROUTING),
        };
        let status = self.book.reaction.test(&own, &around, dice).kept(self.units, unit, charger);
        let own = &mut self.units[unit];
        (own.status, own.just_lost, own.flags) = (status, 0, own.flags & !SINCE_LAST_TEST | TESTED);
        status
    }

    /// Tests, unless it has already this turn, and does at once what a bad result demands.
    #[inline]
    pub(super) fn react(&mut self, unit: usize, mood: u32, dice: &mut impl Dice) {
        let before = self.units[unit];
        if before.is(TESTED) {
            return;
        }
        self.test(unit, mood, dice);
        match self.cell(unit) {
            &Cell::Back(setback) => {
                let charger = Some(usize::from(before.charger))
                    .filter(|&c| before.is(CHARGED) && self.field.stands(c));
                self.go_back(
                    unit,
                    setback,
                    charger.or_else(|| self.field.nearest_enemy(unit)),
                    dice,
                );
            }
            Cell::NoMove if before.is(CHARGING) => {
                dice.narrate(|| format!("{} will not charge.", self.name(unit)));
                self.end_charge(unit);
            }
            // A square has to be ready before the charge comes in.
            Cell::Go { .. }
                if before.order == Order::FormSquare && before.is(CHARGED | CHANGED_ORDER) =>
            {
                self.form(unit, Formation::Square, dice);
                self.units[unit].order = Order::Hold;
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn go_back(
        &mut self,
        unit: usize,
        setback: Setback,
        from: Option<usize>,
        dice: &mut impl Dice,
    ) {
        self.end_charge(unit);
        let own = &mut self.units[unit];
        (own.order, own.flags) = (Order::None, own.flags | MOVED);
        let share = match setback {
            Setback::FallBack => self.book.movement.fall_back,
            Setback::ForcedBack => self.book.movement.forced_back,
            Setback::Rout => return self.rout(unit, from, dice),
        };
        own.flags |= when(setback == Setback::ForcedBack, DISORDERED);
        let distance = self.troops[unit].pace(own.formation) * share / 100;
        dice.narrate(|| {
            let (name, distance) = (self.name(unit), self.book.common.measured(distance));
            match setback {
                Setback::FallBack => format!("{name} falls back {distance}."),
                _ => format!("{name} is forced back {distance}, disordered."),
            }
        });
        self.field.retire(unit, from, distance);
    }

    /// An enemy who is charging it, or has just beaten it, may give chase.
    fn rout(&mut self, unit: usize, from: Option<usize>, dice: &mut impl Dice) {
        self.field.record(unit, UnitStat::Routed, 1);
        let own = self.units[unit];
        if self.troops[unit].is_unlimbered(&own) {
            dice.narrate(|| format!("{} abandons its guns.", self.name(unit)));
            return self.remove(unit);
        }
        let pursuer = from.filter(|&enemy| own.is(CHARGED) && usize::from(own.charger) == enemy);
        let ahead = pursuer.map_or(0, |pursuer| self.field.gap(unit, pursuer));
        let own = &mut self.units[unit];
        own.flags |= ROUTING | DISORDERED | DONE;
        own.status = Status::Panicked;
        dice.narrate(|| format!("{} routs.", self.name(unit)));
        let chase = pursuer.filter(|&pursuer| self.gives_chase(pursuer, dice));
        if let Some(pursuer) = chase.filter(|_| S::ENDS_AT_A_ROUT && dice.tries_every_way()) {
            let own = &mut self.units[pursuer];
            (own.order, own.run) = (Order::Pursue, ahead as u16);
            return self.flee(unit, from, 0, dice);
        }
        let fled = if F::KEEPS_ROUTERS || chase.is_some() {
            self.book.movement.flight(&self.fighter(unit), dice)
        } else {
            0
        };
        self.flee(unit, from, fled, dice);
        if let Some(pursuer) = chase {
            self.pursue(pursuer, unit, ahead + fled, dice);
        }
    }

    /// The pursuit that `rout` has left for a step of its own. Routs that are alike in all that it
    /// asks then share the solver's work on its many throws.
    pub(super) fn last_pursuit(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let (router, ahead) = (1 - unit, Length::from(self.units[unit].run));
        let fled = self.book.movement.flight(&self.fighter(router), dice);
        self.pursue(unit, router, ahead + fled, dice);
        Phase::Card
    }

    fn flee(&mut self, unit: usize, from: Option<usize>, distance: Length, dice: &mut impl Dice) {
        if !self.field.flee(unit, from, distance) {
            self.remove(unit);
            if F::KEEPS_ROUTERS {
                dice.narrate(|| {
                    format!(
                        "{} is lost to the battle: off the table, or with nowhere to run.",
                        self.name(unit)
                    )
                });
            }
        }
    }

    fn rally(&mut self, unit: usize, mood: u32, dice: &mut impl Dice) {
        if self.test(unit, mood, dice) >= self.book.reaction.rally_at {
            dice.narrate(|| format!("{} rallies.", self.name(unit)));
            self.units[unit].set(ROUTING, false);
            self.context.rally(self.field, unit);
        } else {
            let distance = self.book.movement.flight(&self.fighter(unit), dice);
            self.flee(unit, None, distance, dice);
        }
    }
}
