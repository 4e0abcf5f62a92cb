//! What a unit does in each phase, on any field. Each method is a few throws.

use engine::dice::Dice;
use wargame::army::Side;
use wargame::field::{Field, Ground, Length, Shot, UnitStat};

use super::book::Book;
use super::melee::Party;
use super::troop::Troop;
use super::unit::{Fighter, NOBODY, Unit};
use super::words::{Band, Danger, GROUND, Leader, Nerve};

/// Units that have parted are at least this far apart.
const APART: Length = 100;

/// The units and their field, while a turn is played on them.
pub(super) struct Play<'a, F> {
    pub book: &'a Book,
    pub troops: &'a [Troop],
    pub units: &'a mut [Unit],
    pub field: &'a mut F,
}

impl<'a, F: Field> Play<'a, F> {
    #[inline(always)]
    pub fn fighter(&self, unit: usize) -> Fighter<'a> {
        Fighter {
            number: unit as u16,
            troop: &self.troops[unit],
            unit: self.units[unit],
            cover: self.field.cover(unit),
        }
    }

    /// With the cover that it has against this enemy.
    #[inline(always)]
    fn fighter_against(&self, unit: usize, enemy: usize) -> Fighter<'a> {
        Fighter { cover: self.field.cover_from(unit, enemy), ..self.fighter(unit) }
    }

    #[inline(always)]
    pub fn who(&self, unit: usize) -> (&'a str, usize) {
        (&self.troops[unit].name, unit)
    }

    #[inline(always)]
    pub fn may_charge(&self, unit: usize, target: usize) -> bool {
        let rate = self.troops[unit].charge;
        rate > 0
            && self.units[unit].is_free()
            && self.field.stands(target)
            && self.field.can_charge(unit, target, rate)
    }

    /// The target tests. Returns whether it is still there to be charged.
    #[inline]
    pub fn declare(&mut self, unit: usize, target: usize, dice: &mut impl Dice) -> bool {
        self.field.record(unit, UnitStat::Charged, 1);
        dice.narrate(|| {
            format!(
                "{} declares a charge on {}, {} away.",
                self.who(unit).0,
                self.who(target).0,
                self.gap(unit, target)
            )
        });
        self.test(target, unit, dice);
        self.field.stands(target)
    }

    #[inline]
    pub fn charge(&mut self, unit: usize, target: usize, dice: &mut impl Dice) {
        let allowance = self.book.allowance(
            self.who(unit),
            self.troops[unit].charge,
            self.field.ample(unit, target),
            dice,
        );
        let home = self.field.charge(unit, target, allowance, 0).1;
        let own = &mut self.units[unit];
        (own.turn.moved, own.turn.charged_home) = (true, home);
        if home {
            own.foe = target as u16;
            let target = &mut self.units[target];
            target.turn.struck = true;
            target.foe = if target.in_contact() { target.foe } else { unit as u16 };
        }
        dice.narrate(|| match home {
            true => format!("{} makes contact.", self.who(unit).0),
            false => format!("{} ends {} short.", self.who(unit).0, self.gap(unit, target)),
        });
    }

    /// Whether it could fire, given a target.
    #[inline(always)]
    pub fn is_ready(&self, unit: usize) -> bool {
        let own = &self.units[unit];
        self.troops[unit].weapon.is_some()
            && !own.turn.moved
            && (!own.in_contact() || own.turn.struck && self.book.fire_at_chargers)
    }

    #[inline(always)]
    pub fn shot(&self, unit: usize) -> Option<Shot> {
        let weapon = self.troops[unit].weapon.as_ref().filter(|_| self.is_ready(unit))?;
        let foe = usize::from(self.units[unit].foe);
        if self.units[unit].in_contact() {
            let in_front = self.field.aspect(unit, foe) == wargame::field::Aspect::Front;
            return in_front.then_some(Shot { target: foe, range: 0, bearing: 100 });
        }
        // Nobody fires into a melee.
        self.field
            .target(unit, weapon.reach(self.field.ground(unit)), self.book.arc)
            .filter(|shot| !self.units[shot.target].in_contact())
    }

    /// Returns whether the target must now test.
    #[inline]
    pub fn fire(
        &mut self,
        unit: usize,
        Shot { target, range, bearing }: Shot,
        dice: &mut impl Dice,
    ) -> bool {
        let own = self.fighter(unit);
        let is_close = own.troop.weapon.as_ref().is_some_and(|weapon| range <= weapon.effective);
        let band = if is_close && self.field.ground(unit) != Ground::Street {
            Band::Effective
        } else {
            Band::Long
        };
        let stands = (u32::from(self.book.front_rank(own.troop, &own.unit)) * bearing as u32)
            .div_ceil(100) as u8;
        let (lost, hits) = self
            .book
            .fire
            .volley(&own, stands, &self.fighter_against(target, unit), band, dice)
            .kept(self.units, unit, target);
        self.field.record(unit, UnitStat::Fired, 1);
        self.units[target].hits = hits;
        self.lose(target, lost, unit, Danger::Fire, dice);
        lost > 0 && self.field.stands(target)
    }

    /// Whether it is for this unit to fight a round against its foe. A pair fights only once, when
    /// the one of the `first` side comes up.
    #[inline(always)]
    pub fn opens_melee(&self, unit: usize, first: Side) -> bool {
        let foe = usize::from(self.units[unit].foe);
        self.units[unit].in_contact()
            && (self.troops[unit].side == first || usize::from(self.units[foe].foe) != unit)
    }

    #[inline(always)]
    pub fn party(&self, unit: usize, enemy: usize) -> Party<'a> {
        let own = &self.units[unit];
        let joins =
            |&(number, other): &(usize, &Unit)| number == unit || usize::from(other.foe) == enemy;
        Party {
            fighter: self.fighter_against(unit, enemy),
            front: self.book.front_rank(&self.troops[unit], own),
            counted: self.book.counted(&self.troops[unit], own),
            in_all: self
                .units
                .iter()
                .enumerate()
                .filter(joins)
                .map(|(number, other)| self.book.counted(&self.troops[number], other))
                .sum(),
            attacked_in: self.field.aspect(unit, enemy),
        }
    }

    /// One round. Returns whether both are left to test.
    #[inline]
    pub fn melee(&mut self, first: usize, second: usize, dice: &mut impl Dice) -> bool {
        let bases = self
            .book
            .melee
            .round(&[self.party(first, second), self.party(second, first)], dice)
            .kept(self.units, first, second);
        let pair = [(first, second, bases[0]), (second, first, bases[1])];
        for (unit, enemy, bases) in pair {
            self.lose(unit, bases.removed, enemy, Danger::Melee, dice);
        }
        if !self.field.stands(first) || !self.field.stands(second) {
            return false;
        }
        for (unit, enemy, bases) in pair {
            self.units[unit].turn.pushed = bases.pushed;
            if usize::from(self.units[unit].foe) == enemy {
                self.field.turn_on(unit, enemy);
            }
        }
        for (unit, enemy, bases) in pair {
            if bases.give_ground {
                let given = &self.book.melee.ground_given;
                let distance = dice.roll(GROUND.of(unit as u16), &given.dist);
                dice.narrate(|| {
                    format!("{} gives ground {given}: {distance} cm.", self.who(unit).0)
                });
                self.field.recoil(unit, enemy, 100 * distance);
                self.break_off(unit);
            }
        }
        true
    }

    /// Both test at the same moment.
    #[inline]
    pub fn test_both(&mut self, first: usize, second: usize, dice: &mut impl Dice) {
        let (a, b) = (self.fighter_against(first, second), self.fighter_against(second, first));
        let nerves = [
            (
                first,
                second,
                self.book
                    .morale
                    .test(&a, b.facts(), b.unit.turn.pushed, dice)
                    .kept(self.units, first, second),
            ),
            (
                second,
                first,
                self.book
                    .morale
                    .test(&b, a.facts(), a.unit.turn.pushed, dice)
                    .kept(self.units, second, first),
            ),
        ];
        let any_routs = nerves.iter().any(|nerve| nerve.2 == Nerve::Rout);
        for (unit, enemy, nerve) in nerves {
            self.units[unit].turn.pushed = 0;
            // Where one side is all there is, its rout ends the fight before the other can retreat.
            if nerve != Nerve::Retreat || !any_routs || self.units.len() > 2 {
                self.obey(unit, enemy, nerve, dice);
            }
        }
        for (unit, enemy, nerve) in nerves {
            self.keep_apart(unit, enemy, nerve);
        }
    }

    #[inline]
    pub fn test(&mut self, unit: usize, enemy: usize, dice: &mut impl Dice) {
        let nerve = self
            .book
            .morale
            .test(&self.fighter_against(unit, enemy), self.fighter(enemy).facts(), 0, dice)
            .kept(self.units, unit, enemy);
        self.obey(unit, enemy, nerve, dice);
        self.keep_apart(unit, enemy, nerve);
    }

    #[inline(always)]
    fn obey(&mut self, unit: usize, enemy: usize, nerve: Nerve, dice: &mut impl Dice) {
        match nerve {
            Nerve::Ok => {}
            Nerve::Pinned => self.units[unit].pinned = 2,
            Nerve::Retreat => {
                let allowance =
                    self.book.allowance(self.who(unit), self.troops[unit].pace, Length::MAX, dice);
                self.field.retire(unit, Some(enemy), allowance);
                self.break_off(unit);
                dice.narrate(|| {
                    format!(
                        "{} retreats, to {} from {}.",
                        self.who(unit).0,
                        self.gap(unit, enemy),
                        self.who(enemy).0
                    )
                });
            }
            Nerve::Rout => {
                self.field.record(unit, UnitStat::Routed, 1);
                self.remove(unit);
            }
        }
    }

    #[inline(always)]
    fn keep_apart(&mut self, unit: usize, enemy: usize, nerve: Nerve) {
        if nerve == Nerve::Retreat && self.field.stands(enemy) && self.field.gap(unit, enemy) == 0 {
            self.field.recoil(unit, enemy, APART);
        }
    }

    /// It has moved out of contact. Those it leaves turn to any other enemy that is on them.
    #[inline]
    fn break_off(&mut self, unit: usize) {
        self.units[unit].turn.moved = true;
        if std::mem::replace(&mut self.units[unit].foe, NOBODY) == NOBODY {
            return;
        }
        for other in 0..self.units.len() {
            if usize::from(self.units[other].foe) == unit {
                let next = self.units.iter().position(|third| usize::from(third.foe) == other);
                self.units[other].foe = next.map_or(NOBODY, |third| third as u16);
            }
        }
    }

    fn remove(&mut self, unit: usize) {
        self.break_off(unit);
        self.field.remove(unit);
    }

    #[inline]
    fn lose(&mut self, unit: usize, stands: u8, by: usize, danger: Danger, dice: &mut impl Dice) {
        if stands == 0 {
            return;
        }
        let own = &mut self.units[unit];
        (own.stands, own.turn.lost) = (own.stands - stands, own.turn.lost + stands);
        let Unit { stands: left, formation, leader, .. } = *own;
        self.field.record(unit, UnitStat::Lost, u32::from(stands));
        self.field.record(by, UnitStat::Inflicted, u32::from(stands));
        dice.narrate(|| wargame::mechanics::loss_in_words(self.who(unit).0, stands, left));
        if left == 0 {
            self.remove(unit);
        } else {
            self.field.reshape(unit, || self.book.footprint(&self.troops[unit], formation, left));
        }
        // A leader's fate is thrown for only while there is someone left to feel it.
        if leader != Leader::None
            && self.field.beaten() == [false; 2]
            && self.book.leaders.falls(self.who(unit), danger, dice)
        {
            self.units[unit].leader = Leader::None;
            for friend in (0..self.troops.len())
                .filter(|&friend| self.troops[friend].side == self.troops[unit].side)
            {
                let near = friend == unit
                    || self.field.stands(friend)
                        && self.field.gap(friend, unit) <= self.book.leaders.felt_within;
                self.units[friend].turn.leader_fell |= near;
            }
        }
    }

    pub fn gap(&self, unit: usize, other: usize) -> String {
        self.book.common.measured(self.field.gap(unit, other))
    }
}
