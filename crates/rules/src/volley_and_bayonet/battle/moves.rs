//! The movement phase. An order binds a division's leader, and its units keep within range of him.

use engine::dice::Dice;
use glam::{Vec2, vec2};
use wargame::army::Arm;
use wargame::doctrine::{ARMS_LENGTH, Intent};
use wargame::field::{Field, Length, Table};

use super::super::words::{CorpsOrder, Disorder, Freedom, Order};
use super::duel::under;
use super::turn::Turn;

/// A unit aims this far inside its leader's range, so that rounding cannot leave it outside.
const SLACK: f32 = 30.0;

/// The direction nearest to `wanted` within an arc about `middle`. `arc` is the sine and cosine of
/// half of it.
fn within_arc(wanted: Vec2, middle: Vec2, arc: Vec2) -> Vec2 {
    if wanted.dot(middle) >= arc.y {
        return wanted;
    }
    vec2(arc.y, arc.x.copysign(middle.perp_dot(wanted))).rotate(middle)
}

impl Turn<'_> {
    pub(super) fn manoeuvre(&mut self, dice: &mut impl Dice) {
        let chain = self.chain;
        for (index, division) in chain.divisions.iter().enumerate() {
            let units = &division.officer.units;
            // The leader of a single unit is carried along if it is driven off.
            if let [unit] = units[..]
                && !self.is_in_command(unit, self.headquarters.leaders[index].at)
            {
                self.headquarters.leaders[index].at = self.play.field.rect(unit).centre;
            }
            let was_at = self.headquarters.leaders[index].at;
            self.lead(index, was_at);
            for &unit in units {
                if self.play.field.stands(unit) {
                    self.move_unit(index, unit, was_at, dice);
                }
            }
            if units.iter().any(|&unit| self.marks[unit].in_column)
                && let Some(middle) = self.middle(index)
                && self.headquarters.leaders[index].order == Order::March
            {
                self.headquarters.leaders[index].at = middle;
            }
        }
    }

    fn is_in_command(&self, unit: usize, leader: Vec2) -> bool {
        let range = self.play.book.command.range;
        self.play.troops[unit].stance.is_some()
            || self.marks[unit].in_column && self.play.units[unit].order == Order::March
            || self.play.field.rect(unit).distance_squared(leader) <= range * range
    }

    /// The doctrine's intent, cut down to what is sensible under the order in force.
    fn intent(&self, division: usize, unit: usize) -> Intent {
        let (table, me, order) = (&*self.play.field, &self.seen[unit], self.play.units[unit].order);
        let need = self.headquarters.leaders[division].need.map(|need| need.order);
        let (enemy, charges) = match self.general.ranked_intent(unit).intent {
            _ if me.stance.is_none()
                && need == Some(Order::Reform)
                && order.freedom() == Freedom::Away =>
            {
                let is_safe = |enemy| table.gap(unit, enemy) > self.seen[enemy].pace;
                let is_safe = self.general.enemy_of(unit).is_none_or(is_safe);
                return if is_safe { Intent::Hold } else { Intent::Retire(Length::MAX) };
            }
            // A division that is waiting to deploy does not march on into the enemy.
            Intent::Advance { .. } if order == Order::March && need != Some(Order::March) => {
                return Intent::Hold;
            }
            Intent::Charge(enemy) => (enemy, true),
            Intent::Close { enemy, short } if self.means_to_charge(unit, short) => (enemy, true),
            // A division that is ordered to attack cannot go round, so it goes in.
            Intent::March(_)
                if order.under() == CorpsOrder::Attack && need == Some(Order::Maneuver) =>
            {
                let Some(enemy) = self.general.enemy_of(unit) else { return Intent::Hold };
                (enemy, me.charge > 0)
            }
            intent => return intent,
        };
        let is_worth_it = || {
            let duel = under(order, self.judge.charge_on(table, unit, enemy));
            self.judge.odds(&duel).chance() >= self.battle_plan.doctrine.charge_odds
        };
        match order {
            _ if me.stance.is_some() => Intent::Charge(enemy),
            Order::Assault | Order::CounterAttack if charges => Intent::Charge(enemy),
            _ if order.freedom() == Freedom::Nowhere && self.play.units[unit].stationary => {
                Intent::Hold
            }
            _ if charges && is_worth_it() => Intent::Charge(enemy),
            Order::Assault | Order::Engage | Order::Bombard if me.reach > 0 => {
                Intent::Close { enemy, short: me.effective }
            }
            // With a poor card it comes no nearer than a move, and waits for a better.
            _ => Intent::Close { enemy, short: me.pace },
        }
    }

    /// Where an intent would take a unit, and how far short of any enemy it halts.
    fn goal(&self, unit: usize, intent: Intent, allowance: Length) -> (Vec2, Length) {
        let (table, forward) = (&*self.play.field, Table::forward(self.battle_plan.side));
        let (rect, me) = (table.rect(unit), &self.seen[unit]);
        let towards = |enemy: usize, short: Length, most: Length| {
            let way = (table.rect(enemy).nearest(rect.centre) - rect.centre).normalize_or(forward);
            (rect.centre + way * (table.gap(unit, enemy) - short).clamp(0, most) as f32, short)
        };
        let to = match intent {
            Intent::Charge(enemy) if table.gap(unit, enemy) <= allowance => {
                return towards(enemy, 0, allowance);
            }
            Intent::Charge(enemy) => {
                return towards(enemy, me.stand_off, self.in_step(unit, allowance));
            }
            Intent::Close { enemy, short } => {
                return towards(enemy, short, self.in_step(unit, allowance));
            }
            Intent::March(to) => to,
            Intent::Advance { to, enemy, short, .. } => table.short_of(unit, to, enemy, short),
            Intent::Support(friend) => {
                let lead = table.rect(friend);
                lead.centre - lead.facing * (lead.half.y + rect.half.y + 2.5 * ARMS_LENGTH as f32)
            }
            Intent::Retire(most) => rect.centre - forward * most.min(allowance) as f32,
            _ => rect.centre,
        };
        (rect.centre.move_towards(to, allowance as f32), 0)
    }

    /// Horse and horse guns come up at the pace of the foot, so as not to arrive alone.
    fn in_step(&self, unit: usize, allowance: Length) -> Length {
        if self.seen[unit].arm == Arm::Infantry || self.seen[unit].stance.is_some() {
            return allowance;
        }
        let mut own = self.seen[self.battle_plan.units.clone()].iter();
        own.find(|me| me.arm == Arm::Infantry).map_or(allowance, |foot| allowance.min(foot.pace))
    }

    fn allowance(&self, unit: usize, leader: Vec2) -> Length {
        let pace = self.play.troops[unit].pace;
        if self.is_in_command(unit, leader) {
            pace
        } else {
            pace * self.play.book.out_of_command / 100
        }
    }

    /// Moves a leader as near as his order allows to where his front line wants to be.
    fn lead(&mut self, division: usize, at: Vec2) {
        let (book, leader) = (self.play.book, self.headquarters.leaders[division]);
        let freedom = match leader.order {
            Order::Maneuver if book.maneuver_arrow => Freedom::Ahead,
            order => order.freedom(),
        };
        if freedom == Freedom::Nowhere {
            return;
        }
        // Guns and supports count for little, and follow the rest.
        let (mut sum, mut weights) = (Vec2::ZERO, 0.0);
        for unit in self.ranks(division) {
            let intent = self.intent(division, unit);
            let follows =
                self.seen[unit].arm == Arm::Artillery || matches!(intent, Intent::Support(_));
            let weight = if follows { 0.01 } else { 1.0 };
            sum += self.goal(unit, intent, self.allowance(unit, at)).0 * weight;
            weights += weight;
        }
        if weights == 0.0 {
            return;
        }
        let way = sum / weights - at;
        let ahead = |most: f32| {
            leader.heading
                * (way.dot(leader.heading) - book.brigade / 2.0).clamp(0.0, most.max(0.0))
        };
        let step = match freedom {
            Freedom::Ahead => ahead(book.ride),
            Freedom::ShortWayAhead => {
                ahead(book.ride.min(book.counter_attack as f32 - leader.gone))
            }
            Freedom::Away => self.step_away(division, at, way.clamp_length_max(book.ride)),
            _ => way.clamp_length_max(book.ride),
        };
        let leader = &mut self.headquarters.leaders[division];
        (leader.at, leader.gone) = (at + step, leader.gone + step.length());
    }

    /// As much of a step as lies in the arc away from the nearest enemy that the division can see,
    /// if it brings the leader no nearer to any other.
    fn step_away(&self, division: usize, at: Vec2, wanted: Vec2) -> Vec2 {
        let (table, side) = (&*self.play.field, self.battle_plan.side);
        let is_seen = |enemy| self.ranks(division).any(|unit| table.sees(unit, enemy));
        let nearest =
            self.ranks(division).next().and_then(|unit| table.seek(unit, 2600.0, is_seen));
        let home = -Table::forward(side);
        let away = nearest.map_or(home, |enemy| (at - table.rect(enemy).centre).normalize_or(home));
        let direction = within_arc(wanted.normalize_or(away), away, self.play.book.away_arc);
        let step = direction * wanted.dot(direction).max(0.0);
        let mut is_barred = false;
        table.around(at + step, table.half.length() * 2.0, side.other(), |enemy| {
            let centre = table.rect(enemy).centre;
            is_barred |=
                centre.distance_squared(at + step) < centre.distance_squared(at) && is_seen(enemy);
        });
        if is_barred { Vec2::ZERO } else { step }
    }

    /// `was_at` is where its leader began the turn, which settles whether it is in command.
    fn move_unit(&mut self, division: usize, unit: usize, was_at: Vec2, dice: &mut impl Dice) {
        let (book, name) = (self.play.book, self.play.name(unit));
        self.change_shape(unit);
        let mut allowance = self.allowance(unit, was_at);
        if self.marks[unit].attended && self.play.units[unit].disorder == Disorder::Plain {
            self.play.units[unit].disorder = Disorder::None;
            allowance = allowance * book.recovering / 100;
            dice.narrate(|| format!("A general restores order in {name}."));
        }
        let (before, intent) = (*self.play.field.rect(unit), self.intent(division, unit));
        if !self.take_road(unit, intent, allowance) {
            let leader = self.headquarters.leaders[division].at;
            if self.carry_out(unit, intent, leader, allowance, dice) {
                return;
            }
        }
        let after = *self.play.field.rect(unit);
        if after != before {
            self.play.units[unit].stir();
            dice.narrate(|| match after.centre.distance(before.centre) as Length {
                ..10 => format!("{name} pivots."),
                gone => format!("{name} moves {}.", book.common.measured(gone)),
            });
        }
    }

    /// Returns whether it charged.
    fn carry_out(
        &mut self,
        unit: usize,
        intent: Intent,
        leader: Vec2,
        mut allowance: Length,
        dice: &mut impl Dice,
    ) -> bool {
        let (rect, (goal, short)) =
            (*self.play.field.rect(unit), self.goal(unit, intent, allowance));
        let tether = self.play.book.command.range + rect.half.min_element() - SLACK;
        let is_free = self.play.troops[unit].stance.is_some()
            || goal.distance(leader) <= tether
            || goal == rect.centre && self.is_in_command(unit, leader);
        let table = &mut *self.play.field;
        if !is_free {
            let to = leader.move_towards(goal, tether);
            match (to - rect.centre).normalize_or_zero() {
                way if way.dot(rect.facing) > 0.7 => table.march(unit, to, rect.facing, allowance),
                _ => table.sidle_to(unit, to, allowance),
            };
            if let Intent::Charge(enemy)
            | Intent::Close { enemy, .. }
            | Intent::Advance { enemy, .. }
            | Intent::Face(enemy) = intent
            {
                let left = allowance - table.rect(unit).centre.distance(rect.centre) as Length;
                table.face(unit, enemy, left);
            }
            return false;
        }
        let distance = goal.distance(rect.centre).round() as Length;
        match intent {
            Intent::Charge(enemy) if short == 0 => {
                if !table.can_charge(unit, enemy, allowance) {
                    table.face(unit, enemy, allowance);
                    let turned = rect.facing.distance(table.rect(unit).facing);
                    allowance -= (turned * rect.half.x) as Length;
                }
                if self.play.charge(unit, enemy, allowance, dice) {
                    return true;
                }
                self.play.field.close_on(unit, enemy, allowance, ARMS_LENGTH);
            }
            Intent::Charge(enemy) | Intent::Close { enemy, .. } => {
                let short = short.max(table.gap(unit, enemy) - distance);
                table.close_on(unit, enemy, allowance, short);
            }
            Intent::Face(_) | Intent::March(_) | Intent::Advance { .. } => {
                intent.carry_out(self.battle_plan, table, unit, allowance);
            }
            Intent::Support(_) if (goal - rect.centre).dot(rect.facing) <= 0.0 => {}
            Intent::Support(_) | Intent::Retire(_) => {
                table.sidle_to(unit, goal, allowance);
            }
            Intent::Hold | Intent::Form(_) => {}
        }
        false
    }
}
