//! One side's turn in progress, and the steps of it that need no orders.

use engine::dice::Dice;
use glam::Vec2;
use wargame::doctrine::{BattlePlan, General, Judge, Post, UnitView, post};
use wargame::field::{Field, Presence, Table};
use wargame::script::Call;

use super::super::turn::Play;
use super::super::words::{COLLAPSE, Disorder};
use super::chain::Chain;
use super::headquarters::Headquarters;

/// What only a battle knows of a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    /// A general is with it this turn.
    pub attended: bool,
    /// It is strung out along a road.
    pub in_column: bool,
    pub exhausted: bool,
    pub collapsed: bool,
}

/// One side's turn in progress.
pub(super) struct Turn<'a> {
    pub play: Play<'a, Table>,
    pub chain: &'a Chain,
    pub battle_plan: &'a BattlePlan,
    pub general: &'a General,
    pub headquarters: &'a mut Headquarters,
    pub marks: &'a mut [Marks],
    pub seen: &'a [UnitView],
    pub judge: Judge<'a>,
}

impl Turn<'_> {
    /// The corps commanders and the C-in-C each ride to a unit that needs a general, or else keep
    /// behind the middle of their commands.
    pub fn ride(&mut self, ride: f32) {
        self.battle_plan.units.clone().for_each(|unit| self.marks[unit].attended = false);
        // With one unit there is only its own leader.
        let has_generals = self.battle_plan.units.len() > 1 && ride < f32::MAX;
        let Headquarters { chief, corps, .. } = &mut *self.headquarters;
        let commanders = self.chain.corps.iter().zip(corps).filter(|(own, _)| !own.is_the_armys);
        let commanders = commanders.map(|(own, post)| (&own.officer, &mut post.at, 0.5));
        for (officer, at, behind) in commanders.chain([(&self.chain.chief, chief, 1.0)]) {
            let table = &*self.play.field;
            let is_wasted = |unit: usize| {
                let is_routing = table.presence(unit) == Presence::Routing;
                !has_generals
                    || self.marks[unit].attended
                    || self.marks[unit].collapsed
                    || !is_routing && self.play.units[unit].disorder != Disorder::Plain
            };
            let (view, behind) =
                ((table, self.seen, self.general), behind * self.battle_plan.stride);
            match post(view, &officer.units, (*at, ride), (true, behind), is_wasted) {
                Some(Post::With(unit)) => {
                    *at = table.rect(unit).world(Vec2::NEG_Y * table.rect(unit).half.y);
                    self.marks[unit].attended = true;
                }
                Some(Post::At(place)) => *at = place.clamp(-table.half, table.half),
                None => {}
            }
        }
    }

    /// A router with a general rallies, in lasting disorder; any other runs on.
    pub fn rally(&mut self, dice: &mut impl Dice) {
        for unit in self.battle_plan.units.clone() {
            match self.play.field.presence(unit) {
                Presence::Routing if self.marks[unit].attended => {
                    self.play.field.rally(unit);
                    dice.narrate(|| format!("A general rallies {}.", self.play.name(unit)));
                }
                Presence::Routing if !self.play.is_over() => self.play.run(unit, None, dice),
                _ => self.play.reform(unit, dice),
            }
        }
    }

    /// A division that has lost enough is exhausted, and each loss after that may collapse it.
    pub fn exhaust(&mut self, dice: &mut impl Dice) {
        let (book, play) = (self.play.book, &mut self.play);
        for (division, leader) in self.chain.divisions.iter().zip(&mut self.headquarters.leaders) {
            let (units, name) = (&division.officer.units, &division.officer.name);
            let (mut start, mut left) = (0, 0);
            for &unit in units {
                let is_gone = play.field.presence(unit) == Presence::Gone;
                start += i32::from(play.units[unit].start);
                left += if is_gone { 0 } else { i32::from(play.units[unit].stands) };
            }
            let (lost, marks) = (start - left, self.marks[units[0]]);
            let beyond = lost - (start * book.exhaustion + 99) / 100;
            let has_lost_more = std::mem::replace(&mut leader.lost, lost) < lost;
            if division.is_detachment
                || beyond < 0
                || left == 0
                || marks.collapsed
                || play.is_over()
            {
                continue;
            }
            if !marks.exhausted {
                units.iter().for_each(|&unit| self.marks[unit].exhausted = true);
                dice.narrate(|| format!("{name} has lost {lost} of {start}, and is exhausted."));
            } else if has_lost_more {
                let call = Call::without_units(COLLAPSE.of(units[0] as u16), name, [beyond]);
                let collapses = book.morale.collapse.test(call, dice).0;
                for &unit in units.iter().filter(|_| collapses) {
                    self.marks[unit].collapsed = true;
                    if play.field.stands(unit) {
                        play.run(unit, None, dice);
                    }
                }
            }
        }
    }
}
