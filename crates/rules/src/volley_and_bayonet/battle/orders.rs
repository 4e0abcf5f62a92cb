//! The command phase: who is under which order, and which orders are on their way.

use engine::dice::Dice;
use engine::input::Word;
use glam::Vec2;
use wargame::field::{Field, Length, UnitStat};

use super::super::command::{AnyOrder, Message};
use super::super::words::{CorpsOrder, Order};
use super::staff::nearest_allowed;
use super::turn::Turn;

/// The keys of corps' throws start here, clear of the units' numbers that divisions use.
const CORPS_KEYS: usize = 10_000;

impl Turn<'_> {
    /// The middle of a division's standing units.
    pub(super) fn middle(&self, division: usize) -> Option<Vec2> {
        let (mut sum, mut count) = (Vec2::ZERO, 0.0);
        for unit in self.ranks(division) {
            (sum, count) = (sum + self.play.field.rect(unit).centre, count + 1.0);
        }
        (count > 0.0).then(|| sum / count)
    }

    /// A division's standing units that take its orders.
    pub(super) fn ranks(&self, division: usize) -> impl Iterator<Item = usize> + Clone {
        let units = self.chain.divisions[division].officer.units.iter().copied();
        units
            .filter(|&unit| self.play.field.stands(unit) && self.play.troops[unit].stance.is_none())
    }

    pub(super) fn has_newcomers(&self) -> bool {
        let mut leaders = self.headquarters.leaders.iter().enumerate();
        leaders.any(|(division, leader)| !leader.has_come && self.ranks(division).next().is_some())
    }

    /// Gives those who have just come on their first orders, which need no throw.
    pub(super) fn open(&mut self, dice: &mut impl Dice) {
        let chain = self.chain;
        if self.headquarters.leaders.iter().all(|leader| !leader.has_come) {
            self.ride(f32::MAX);
        }
        for (index, corps) in chain.corps.iter().enumerate() {
            for &division in &corps.divisions {
                if !self.headquarters.leaders[division].has_come
                    && let Some(at) = self.middle(division)
                {
                    self.headquarters.leaders[division].at = at;
                    let mut need = self.need(division);
                    if let (Some(need), Some(AnyOrder::Division(order))) =
                        (&mut need, chain.divisions[division].opening)
                    {
                        need.order = order;
                    }
                    self.headquarters.leaders[division].need = need;
                }
            }
            let Some(wanted) = self.corps_need(index) else { continue };
            let post = &mut self.headquarters.corps[index];
            if !std::mem::replace(&mut post.has_come, true) {
                post.order = corps.opening.map_or(wanted, AnyOrder::of_corps);
                let mut leaders = corps.divisions.iter().map(|&own| self.headquarters.leaders[own]);
                if let Some(leader) = leaders.find(|leader| leader.need.is_some())
                    && post.at == Vec2::ZERO
                {
                    post.at = leader.at;
                }
                dice.narrate(|| format!("{} starts under {}.", corps.officer.name, post.order));
            }
            let allowed = post.order;
            for &division in &corps.divisions {
                let leader = &mut self.headquarters.leaders[division];
                let Some(need) = leader.need.filter(|_| !leader.has_come) else { continue };
                leader.has_come = true;
                let order = match chain.divisions[division].opening {
                    Some(AnyOrder::Division(order)) => order,
                    Some(AnyOrder::Corps(own)) => nearest_allowed(need.order, own, None),
                    None => nearest_allowed(need.order, allowed, None),
                };
                self.obey(division, order);
                let name = &chain.divisions[division].officer.name;
                dice.narrate(|| format!("{name} starts under {order}."));
            }
        }
    }

    /// A corps commander writes to his divisions before he hears from the C-in-C, so an order takes
    /// two turns at best to come all the way down.
    pub(super) fn command(&mut self, dice: &mut impl Dice) {
        let chain = self.chain;
        for (index, corps) in chain.corps.iter().enumerate() {
            for &division in &corps.divisions {
                self.headquarters.leaders[division].need = self.need(division);
            }
            let Some(wanted) = self.corps_need(index) else { continue };
            if corps.is_the_armys {
                let chief = self.headquarters.chief;
                let post = &mut self.headquarters.corps[index];
                (post.at, post.order) = (chief, wanted);
            }
            for &division in &corps.divisions {
                self.order_division(index, wanted, division, dice);
            }
            self.order_corps(index, wanted, dice);
        }
    }

    fn order_corps(&mut self, index: usize, wanted: CorpsOrder, dice: &mut impl Dice) {
        let (command, officer) = (&self.play.book.command, &self.chain.corps[index].officer);
        let (chief, post) = (self.headquarters.chief, &mut self.headquarters.corps[index]);
        if post.sent.is_none() && wanted != post.order {
            dice.narrate(|| {
                format!("{} sends {wanted} to {}.", self.chain.chief.name, officer.name)
            });
            let message = Message {
                receiver: &officer.name,
                ratings: [self.chain.chief.rating, officer.rating],
                distance: chief.distance(post.at) as Length,
                in_force: AnyOrder::Corps(post.order),
            };
            post.sent = Some((wanted, command.number(&message, dice)));
        }
        if let Some((order, number)) = &mut post.sent
            && command.adopts(
                (&officer.name, CORPS_KEYS + officer.units[0]),
                order.word(),
                number,
                dice,
            )
        {
            (post.order, post.sent) = (*order, None);
        }
    }

    fn order_division(
        &mut self,
        corps: usize,
        corps_wanted: CorpsOrder,
        division: usize,
        dice: &mut impl Dice,
    ) {
        let (chain, command) = (self.chain, &self.play.book.command);
        let (sender, officer) = (&chain.corps[corps].officer, &chain.divisions[division].officer);
        let (post, leader) = (self.headquarters.corps[corps], self.headquarters.leaders[division]);
        let Some(need) = leader.need else { return };
        let order = nearest_allowed(need.order, post.order, Some(leader.order));
        // A makeshift would only block the order that he will be free to send when his own changes.
        let is_worth_it = order == need.order || corps_wanted == post.order;
        let is_new = order != leader.order || self.has_lost_its_way(&leader, need);
        let mut sent = leader.sent;
        if sent.is_none() && is_new && is_worth_it {
            dice.narrate(|| format!("{} sends {order} to {}.", sender.name, officer.name));
            let message = Message {
                receiver: &officer.name,
                ratings: [sender.rating, officer.rating],
                distance: post.at.distance(leader.at) as Length,
                in_force: AnyOrder::Division(leader.order),
            };
            sent = Some((order, command.number(&message, dice)));
        }
        if let Some((order, number)) = &mut sent
            && command.adopts((&officer.name, officer.units[0]), order.word(), number, dice)
        {
            self.obey(division, *order);
            sent = None;
        }
        self.headquarters.leaders[division].sent = sent;
        if sent.is_some() || is_new && !is_worth_it {
            for &unit in &officer.units {
                let waits = self.play.field.stands(unit) && self.play.troops[unit].stance.is_none();
                self.play.field.record(unit, UnitStat::WentWithoutOrders, u32::from(waits));
            }
        }
    }

    fn obey(&mut self, division: usize, order: Order) {
        let heading = self.heading_for(&self.headquarters.leaders[division], order);
        let leader = &mut self.headquarters.leaders[division];
        (leader.order, leader.heading, leader.gone) = (order, heading, 0.0);
        for &unit in &self.chain.divisions[division].officer.units {
            if self.play.troops[unit].stance.is_none() {
                self.play.units[unit].obey(order);
            }
        }
    }
}
