//! Turns what the doctrine wants of each unit into one order for its division, and one for its
//! corps.

use engine::input::Word;
use glam::Vec2;
use wargame::army::Arm;
use wargame::doctrine::{Intent, Plan};
use wargame::field::{Field, Length, Table};

use super::super::words::{CorpsOrder, Freedom, Order};
use super::headquarters::{Leader, Need};
use super::turn::Turn;

/// With the enemy more than this many moves off, a division takes to the roads.
const MARCH_BEYOND: Length = 3;

/// The order most like `wanted` that a corps order allows. Where none is like it, the one
/// `in_force` stays if it may.
pub(super) fn nearest_allowed(wanted: Order, corps: CorpsOrder, in_force: Option<Order>) -> Order {
    use Order::*;
    match (corps, wanted) {
        _ if wanted.under() == corps => wanted,
        (CorpsOrder::Attack, CounterAttack | Maneuver | March) => Assault,
        (CorpsOrder::Attack, Withdraw | Reform) => {
            in_force.filter(|own| own.under() == corps).unwrap_or(Engage)
        }
        (CorpsOrder::Attack, _) => Engage,
        (CorpsOrder::Move, _) => Maneuver,
        (CorpsOrder::Defend, Assault) => CounterAttack,
        (CorpsOrder::Defend, Reform) => Withdraw,
        (CorpsOrder::Defend, _) => HoldGround,
        (CorpsOrder::Reserve, Withdraw) => Reform,
        (CorpsOrder::Reserve, _) => Stand,
    }
}

/// The choice with the most votes. The one `in_force` keeps a tie, since changing is slow.
fn elect<W: Word + PartialEq>(votes: &[u32], in_force: W) -> Option<W> {
    let choices = W::ALL.iter().copied().zip(votes).rev().filter(|(_, votes)| **votes > 0);
    choices.max_by_key(|&(choice, votes)| (votes, choice == in_force)).map(|(choice, _)| choice)
}

impl Turn<'_> {
    /// Whether an advance that halts so far short is meant to end in a charge.
    pub(super) fn means_to_charge(&self, unit: usize, short: Length) -> bool {
        let me = &self.seen[unit];
        me.charge > 0 && short != me.effective && short < me.pace
    }

    pub(super) fn need(&self, division: usize) -> Option<Need> {
        let (table, leader) = (&*self.play.field, &self.headquarters.leaders[division]);
        let (mut votes, mut nearest) = ([0; Order::ALL.len()], (Length::MAX, leader.at));
        let (mut goal, mut count, mut disordered) = (None, 0, 0);
        for unit in self.ranks(division) {
            let Some(enemy) = self.general.enemy_of(unit) else { continue };
            let gap = table.gap(unit, enemy);
            if gap < nearest.0 {
                nearest = (gap, table.rect(enemy).centre);
            }
            let intent = self.general.ranked_intent(unit).intent;
            if let Intent::March(to) = intent {
                goal = Some(to);
            }
            if let Some(order) = self.vote(leader, unit, intent, gap) {
                votes[order as usize] += if self.seen[unit].arm == Arm::Artillery { 1 } else { 2 };
            }
            count += 1;
            disordered += u32::from(self.play.units[unit].is_disordered());
        }
        self.ranks(division).next()?;
        let is_shaken = !self.chain.divisions[division].is_detachment && 3 * disordered > 2 * count;
        let order = match elect(&votes, leader.order) {
            _ if is_shaken && !self.general.withdrawing => Order::Reform,
            order => order.unwrap_or(leader.order),
        };
        Some(Need {
            order,
            enemy: nearest.1,
            goal: goal.unwrap_or(nearest.1),
            weight: count.max(1),
        })
    }

    /// The order that would suit one unit, if it has a preference.
    fn vote(&self, leader: &Leader, unit: usize, intent: Intent, gap: Length) -> Option<Order> {
        let (me, book) = (&self.seen[unit], self.play.book);
        let defends = self.general.defending || self.battle_plan.doctrine.plan == Plan::Defend;
        let shoot = if me.arm == Arm::Artillery { Order::Bombard } else { Order::Engage };
        let is_near = gap <= book.counter_attack + book.command.range as Length;
        let charge = if defends && is_near { Order::CounterAttack } else { Order::Assault };
        let takes_road = self.headquarters.has_roads && gap > MARCH_BEYOND * me.pace;
        Some(match intent {
            Intent::Advance { .. } if self.general.defending && gap > me.pace => Order::HoldGround,
            Intent::Close { .. } | Intent::Advance { .. } | Intent::March(_) if takes_road => {
                Order::March
            }
            Intent::March(_) => Order::Maneuver,
            Intent::Charge(_) | Intent::Advance { charges: true, .. } => charge,
            Intent::Close { short, .. } if self.means_to_charge(unit, short) => charge,
            Intent::Close { .. } | Intent::Advance { .. } => shoot,
            Intent::Retire(Length::MAX) => Order::Withdraw,
            Intent::Retire(_) | Intent::Support(_) | Intent::Form(_) => return None,
            Intent::Hold | Intent::Face(_) if defends => Order::HoldGround,
            _ if gap <= me.reach => shoot,
            // An attack that pauses keeps its orders, and one that has not begun waits in reserve.
            _ if leader.order.under() == CorpsOrder::Attack => return None,
            _ if gap <= me.pace => Order::HoldGround,
            _ => Order::Stand,
        })
    }

    /// The order that suits most of a corps, if any of it is standing.
    pub(super) fn corps_need(&self, corps: usize) -> Option<CorpsOrder> {
        let mut votes = [0; CorpsOrder::ALL.len()];
        for &division in &self.chain.corps[corps].divisions {
            if let Some(need) = self.headquarters.leaders[division].need {
                // Those who only wait can do so under any order.
                let say = if need.order == Order::Stand { 1 } else { 4 };
                votes[need.order.under() as usize] += say * need.weight;
            }
        }
        elect(&votes, self.headquarters.corps[corps].order)
    }

    /// Whether a leader on this heading would bring his units up to the place.
    fn leads_to(&self, from: Vec2, heading: Vec2, to: Vec2) -> bool {
        let (way, range) = (to - from, self.play.book.command.range);
        way.perp_dot(heading).abs() <= range + self.play.book.brigade && way.dot(heading) >= -range
    }

    /// The heading that a leader fixes as he adopts an order. He keeps the line's if it will serve.
    pub(super) fn heading_for(&self, leader: &Leader, order: Order) -> Vec2 {
        let forward = Table::forward(self.battle_plan.side);
        let Some(need) = leader.need else { return forward };
        let to = if order == Order::Maneuver { need.goal } else { need.enemy };
        let way = to - leader.at;
        let is_ahead = way.dot(forward) > 0.0 && way.x.abs() <= self.play.book.command.range;
        if is_ahead { forward } else { way.normalize_or(forward) }
    }

    /// Whether he needs the same order again, for the sake of a new heading.
    pub(super) fn has_lost_its_way(&self, leader: &Leader, need: Need) -> bool {
        let misses = |to| !self.leads_to(leader.at, leader.heading, to);
        match leader.order.freedom() {
            _ if matches!(need.order.freedom(), Freedom::Nowhere | Freedom::Away) => false,
            Freedom::Ahead => misses(need.enemy),
            Freedom::ShortWayAhead => {
                misses(need.enemy) || leader.gone >= self.play.book.counter_attack as f32
            }
            _ => {
                leader.order == Order::Maneuver
                    && self.play.book.maneuver_arrow
                    && misses(need.goal)
            }
        }
    }
}
