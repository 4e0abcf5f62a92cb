//! Step 2 of a battle's turn: which units get the orders that their commander wants for them.

use engine::dice::Dice;
use wargame::army::{Arm, Side};
use wargame::doctrine::{ARMS_LENGTH, Intent, RankedIntent};
use wargame::field::{Field, Table, UnitStat};

use super::battle::OnTable;
use super::command::Delivery;
use super::turn::Play;
use super::unit::{Order, ROUTING};

impl Play<'_, Table, OnTable<'_>> {
    /// Gives a side's orders, the most urgent first.
    pub(super) fn issue_orders(&mut self, side: Side, turn: u32, dice: &mut impl Dice) {
        let (armies, general) = (self.context.armies, &self.context.generals[side]);
        let units = self.context.scenario.battle_plans[side].units.clone();
        let mut needy = std::mem::take(&mut self.context.battle.deck);
        needy.clear();
        for unit in units.clone() {
            let (letter, ranked_intent) =
                (self.context.battle.in_the_post[unit].take(), general.ranked_intent(unit));
            if self.units[unit].order == Order::Pursue
                && !self.units[usize::from(self.units[unit].target)].is(ROUTING)
            {
                self.units[unit].order = Order::None;
            }
            if !self.field.stands(unit) || self.units[unit].order == Order::Pursue {
                continue;
            }
            if let Some(intent) = letter {
                self.order(unit, self.as_it_now_stands(unit, intent));
            }
            let troop = &self.troops[unit];
            let unbidden = troop.impetuous
                && matches!(
                    ranked_intent.intent,
                    Intent::Charge(_) | Intent::Close { .. } | Intent::Advance { .. }
                );
            let goes_on = self.book.command.continues(self.units[unit].order)
                && self.context.battle.intents[unit].serves(ranked_intent.intent);
            let arriving = turn == 1.max(self.context.scenario.arrives(unit));
            // A battery is its own command, and so is a unit that is a whole army.
            let independent = troop.arm == Arm::Artillery || units.len() == 1;
            if arriving || independent || unbidden || goes_on {
                self.order(unit, ranked_intent.intent);
            } else {
                needy.push(unit as u16);
            }
        }
        needy.sort_unstable_by_key(|&unit| {
            (u8::MAX - general.ranked_intent(usize::from(unit)).urgency, unit)
        });

        let mut unordered = 0;
        for index in 0..needy.len() {
            let unit = usize::from(needy[index]);
            let RankedIntent { intent, urgency } = general.ranked_intent(unit);
            let headquarters = &mut self.context.battle.headquarters;
            match headquarters.send(
                self.book,
                &armies.staff,
                self.field,
                (unit, &self.troops[unit]),
                dice,
            ) {
                Delivery::Now => self.order(unit, intent),
                delivery => {
                    self.context.battle.in_the_post[unit] =
                        (delivery == Delivery::Late).then_some(intent);
                    needy[unordered] = unit as u16;
                    // Last turn's late order may be all that it needs; this turn's is for the next.
                    let is_served = self.units[unit].order != Order::None
                        && self.context.battle.intents[unit].serves(intent);
                    unordered += usize::from(urgency > RankedIntent::IDLE && !is_served);
                }
            }
        }
        needy.truncate(unordered);
        self.general_orders(side, &mut needy, dice);
        for unit in needy.drain(..).map(usize::from) {
            self.field.record(unit, UnitStat::WentWithoutOrders, 1);
            dice.narrate(|| match self.context.battle.in_the_post[unit] {
                Some(_) => format!(
                    "{} is beyond the command radius: its order will come next turn.",
                    self.troops[unit].name
                ),
                None => format!(
                    "{} needs a new order, and there is none to spare.",
                    self.troops[unit].name
                ),
            });
        }
        self.context.battle.deck = needy;
    }

    /// Once a battle each, the C-in-C can move all who are left without the order to advance, or
    /// to retire. He keeps the first until a quarter of the army needs it.
    fn general_orders(&mut self, side: Side, unordered: &mut Vec<u16>, dice: &mut impl Dice) {
        let (armies, general) = (self.context.armies, &self.context.generals[side]);
        let covers = |unit: &u16| match general.ranked_intent(usize::from(*unit)).intent {
            Intent::Retire(_) => general.withdrawing,
            intent => intent.is_advance(),
        };
        let enough = if general.withdrawing {
            1
        } else {
            (self.context.scenario.battle_plans[side].units.len() / 4).max(2)
        };
        let battle = &mut *self.context.battle;
        let given = &mut battle.general_orders[side][usize::from(general.withdrawing)];
        let commander = &battle.headquarters.officers[armies.staff.of_command[side][0]];
        if *given
            || commander.vacant > 0
            || unordered.iter().filter(|unit| covers(unit)).count() < enough
        {
            return;
        }
        *given = true;
        let order = if general.withdrawing { "Retreat" } else { "Advance" };
        dice.narrate(|| format!("{} gives the General Order to {order}.", armies.commander(side)));
        for unit in unordered.extract_if(.., |unit| covers(unit)).map(usize::from) {
            self.context.battle.in_the_post[unit] = None;
            self.order(unit, general.ranked_intent(unit).intent);
        }
    }

    fn order(&mut self, unit: usize, intent: Intent) {
        self.context.battle.intents[unit] = intent;
        self.give(unit, intent);
    }

    /// A late order is carried out as things now are. One to charge is obeyed as an advance if the
    /// chance has gone.
    fn as_it_now_stands(&self, unit: usize, intent: Intent) -> Intent {
        let wanted = self.context.generals[self.troops[unit].side].ranked_intent(unit).intent;
        match intent {
            _ if intent.is_advance() && wanted.is_advance() => wanted,
            Intent::Charge(enemy) if !self.field.stands(enemy) => Intent::Hold,
            Intent::Charge(enemy)
                if !self.field.can_charge(unit, enemy, self.context.battle.seen[unit].charge) =>
            {
                Intent::Close { enemy, short: ARMS_LENGTH }
            }
            intent => intent,
        }
    }
}
