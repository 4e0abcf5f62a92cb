//! What a unit does in its side's turn, on any field. Each method is a few throws.

use arrayvec::ArrayVec;
use engine::dice::Dice;
use engine::input::plural;
use wargame::army::Arm;
use wargame::field::{Aspect, Cover, Field, Shot, UnitStat};

use super::book::Book;
use super::fire::Occasion;
use super::melee::Clash;
use super::troop::Troop;
use super::unit::{Fighter, ThisTurn, Unit};
use super::words::{Band, Formation};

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
        let own = self.units[unit];
        // An attacker is out in the open by the time that anything can touch it.
        let cover = if own.turn.attacks.is_some() { Cover::Open } else { self.field.cover(unit) };
        Fighter { number: unit as u16, troop: &self.troops[unit], unit: own, cover }
    }

    /// With the cover that it has against this enemy.
    #[inline(always)]
    fn fighter_against(&self, unit: usize, enemy: usize) -> Fighter<'a> {
        let own = self.fighter(unit);
        Fighter { cover: own.cover.min(self.field.cover_from(unit, enemy)), ..own }
    }

    pub fn name(&self, unit: usize) -> &'a str {
        &self.troops[unit].name
    }

    pub fn gap(&self, unit: usize, other: usize) -> String {
        self.book.common.measured(self.field.gap(unit, other))
    }

    /// Whether it has its turn still to use as it likes.
    #[inline(always)]
    pub fn is_free(&self, unit: usize) -> bool {
        let own = &self.units[unit];
        self.field.stands(unit) && !own.turn.done && !own.is_shattered()
    }

    /// The loser of a melee has made its retreat already, and pays for it now.
    #[inline(always)]
    pub fn begin(&mut self, unit: usize, dice: &mut impl Dice) {
        if std::mem::take(&mut self.units[unit].beaten) {
            self.units[unit].turn.done = true;
            dice.narrate(|| format!("{} has spent its turn in retreat.", self.name(unit)));
        }
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.units.iter_mut().for_each(|unit| unit.turn = ThisTurn::default());
    }

    /// The friends beside it that are fit to help.
    #[inline]
    fn neighbours(&self, unit: usize) -> ArrayVec<usize, 4> {
        let mut found = ArrayVec::new();
        self.field.beside(unit, self.book.support_within, |friend| {
            if !self.units[friend].is_shattered() && !found.is_full() {
                found.push(friend);
            }
        });
        found
    }

    /// The bayonet goes straight ahead, and a gallop nearly so. Nobody attacks through a friend.
    #[inline]
    pub fn can_reach(&self, unit: usize, target: usize) -> bool {
        let troop = &self.troops[unit];
        let slant = if troop.arm == Arm::Cavalry { self.book.moves.gallop_slant } else { 1.0 };
        troop.charge > 0
            && self.units[unit].formation != Formation::Square
            && self.field.stands(target)
            && self.field.can_charge(unit, target, troop.charge)
            && self.field.slant(unit, target) >= slant
    }

    /// A side declares all its attacks before any is played, so that supports know who they are.
    #[inline]
    pub fn declare(&mut self, unit: usize, target: usize, dice: &mut impl Dice) {
        for party in [unit, target] {
            self.units[party].turn.supported = !self.neighbours(party).is_empty();
        }
        let own = &mut self.units[unit].turn;
        (own.attacks, own.done) = (Some(target as u16), true);
        self.units[target].turn.attacked = true;
        self.field.record(unit, UnitStat::Charged, 1);
        dice.narrate(|| {
            let (name, gap) = (self.name(unit), self.gap(unit, target));
            format!("{name} charges {}, {gap} away.", self.name(target))
        });
    }

    /// Plays the next part of an attack: a support's volley, the target's, or the melee.
    #[inline]
    pub fn press(&mut self, unit: usize, target: usize, dice: &mut impl Dice) {
        if !self.can_reach(unit, target) {
            self.units[unit].turn.attacks = None;
            return dice.narrate(|| format!("{} can no longer charge home.", self.name(unit)));
        }
        let can_answer = |&firer: &usize| {
            !self.units[firer].turn.done
                && self.book.fire.bases(&self.book.formations, &self.fighter(firer)) > 0
                && self.field.aspect(firer, unit) == Aspect::Front
        };
        let supports = self.neighbours(target).into_iter();
        let supports = supports.filter(|&friend| !self.units[friend].turn.attacked);
        let Some(firer) = supports.chain([target]).find(can_answer) else {
            self.field.charge(unit, target, self.troops[unit].charge, 0);
            self.melee(unit, target, dice);
            self.units[unit].turn.attacks = None;
            return;
        };
        let occasion = if firer == target { Occasion::Attacked } else { Occasion::InSupport };
        let (lost, halted) = self.volley(firer, (unit, 100), (Band::Close, occasion), dice);
        let is_stopped = halted || {
            let figures = self.units[unit].figures - lost;
            Unit { figures, ..self.units[unit] }.is_shattered()
        };
        if is_stopped {
            let half_way = self.field.gap(unit, target) / 2;
            self.field.charge(unit, target, self.troops[unit].charge, half_way);
            self.units[unit].turn.attacks = None;
            dice.narrate(|| {
                format!("{} is halted half way, {} short.", self.name(unit), self.gap(unit, target))
            });
        }
        self.lose(unit, lost, firer, dice);
    }

    #[inline(always)]
    pub fn shot(&self, unit: usize) -> Option<Shot> {
        let weapon = self.troops[unit].weapon.as_ref()?;
        let is_ready = self.is_free(unit)
            && self.book.fire.bases(&self.book.formations, &self.fighter(unit)) > 0;
        is_ready.then(|| self.field.target(unit, weapon.reach(), self.book.arc))?
    }

    /// It fires in its own turn.
    #[inline]
    pub fn fire(&mut self, unit: usize, shot: Shot, dice: &mut impl Dice) {
        let Some(weapon) = &self.troops[unit].weapon else { return };
        let how = (weapon.band(shot.range), Occasion::OwnTurn);
        let (lost, _) = self.volley(unit, (shot.target, shot.bearing), how, dice);
        self.field.record(unit, UnitStat::Fired, 1);
        self.lose(shot.target, lost, unit, dice);
    }

    /// `bearing` is the hundredths of its front that can fire.
    #[inline]
    pub fn volley(
        &mut self,
        unit: usize,
        (target, bearing): (usize, i32),
        how: (Band, Occasion),
        dice: &mut impl Dice,
    ) -> (u8, bool) {
        let own = self.fighter(unit);
        let bases = (u32::from(self.book.fire.bases(&self.book.formations, &own)) * bearing as u32)
            .div_ceil(100) as u8;
        self.units[unit].turn.done = true;
        self.book
            .fire
            .volley((&own, bases), &self.fighter_against(target, unit), how, dice)
            .kept(self.units, unit, target)
    }

    #[inline(always)]
    pub fn clash(&self, attacker: usize, defender: usize) -> Clash<'a> {
        Clash {
            fighters: [self.fighter(attacker), self.fighter_against(defender, attacker)],
            aspect: self.field.aspect(defender, attacker),
        }
    }

    /// The same, with the marks that its units now have.
    #[inline(always)]
    fn marked(&self, mut clash: Clash<'a>) -> Clash<'a> {
        for own in &mut clash.fighters {
            own.unit.marks = self.units[usize::from(own.number)].marks;
        }
        clash
    }

    /// One round settles it.
    #[inline]
    fn melee(&mut self, attacker: usize, defender: usize, dice: &mut impl Dice) {
        let (table, clash) = (&self.book.melee, self.clash(attacker, defender));
        let won = table.winner(&clash, dice).kept(self.units, attacker, defender);
        let (pair, clash) = ([attacker, defender], self.marked(clash));
        let (winner, loser) = if won == 0 { (attacker, defender) } else { (defender, attacker) };
        let [of_loser, of_winner] = [1 - won, won].map(|side| {
            table.losses(&clash, side, won, dice).kept(self.units, pair[side], pair[1 - side])
        });
        self.lose(winner, of_winner, loser, dice);
        self.take_off(loser, of_loser, winner, dice);
        if self.field.stands(loser) {
            let routs =
                table.routs(&self.marked(clash), 1 - won, dice).kept(self.units, loser, winner);
            self.give_way(loser, winner, routs, dice);
        }
        if winner == defender && self.field.stands(winner) {
            self.field.turn_on(winner, loser);
        }
    }

    #[inline]
    fn give_way(&mut self, unit: usize, enemy: usize, routs: bool, dice: &mut impl Dice) {
        let distance = self.troops[unit].pace * self.book.moves.retreat / 100;
        if routs {
            self.field.record(unit, UnitStat::Routed, 1);
            if !self.field.flee(unit, Some(enemy), distance) {
                return dice.narrate(|| format!("{} is out of the fight.", self.name(unit)));
            }
        } else {
            self.field.retire(unit, Some(enemy), distance);
        }
        dice.narrate(|| format!("{} falls back to {}.", self.name(unit), self.gap(unit, enemy)));
        self.check_strength(unit, routs, dice);
        self.units[unit].beaten = F::KEEPS_ROUTERS || self.field.stands(unit);
    }

    #[inline]
    fn lose(&mut self, unit: usize, figures: u8, by: usize, dice: &mut impl Dice) {
        let was_shattered = self.units[unit].is_shattered();
        self.take_off(unit, figures, by, dice);
        if !was_shattered && self.field.stands(unit) {
            self.check_strength(unit, false, dice);
        }
    }

    #[inline]
    fn take_off(&mut self, unit: usize, figures: u8, by: usize, dice: &mut impl Dice) {
        if figures == 0 {
            return;
        }
        self.units[unit].figures -= figures;
        let left = self.units[unit].figures;
        self.field.record(unit, UnitStat::Lost, u32::from(figures));
        self.field.record(by, UnitStat::Inflicted, u32::from(figures));
        dice.narrate(|| {
            let fate = if left == 0 { "is destroyed".into() } else { format!("has {left} left") };
            format!("{} loses {}, and {fate}.", self.name(unit), plural(figures, "figure"))
        });
        if left == 0 {
            self.field.remove(unit);
        }
    }

    /// A unit under half is out of the action for good.
    #[inline]
    fn check_strength(&mut self, unit: usize, is_fleeing: bool, dice: &mut impl Dice) {
        if self.units[unit].is_shattered() {
            self.field.write_off(unit);
            dice.narrate(|| {
                let fate = if is_fleeing { "will never rally" } else { "must retire" };
                format!("{} is under half strength, and {fate}.", self.name(unit))
            });
        }
    }
}
