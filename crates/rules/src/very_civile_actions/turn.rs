//! What a company does with its action, on any field. Each method is a throw or two.

use engine::dice::Dice;
use engine::input::plural;
use wargame::field::{Aspect, UnitStat};
use wargame::mechanics::loss_in_words;

use super::book::Book;
use super::fire::Harm;
use super::melee::Verdict;
use super::regiment::{Charge, Ranks, Sighted};
use super::troop::Troop;
use super::unit::Unit;
use super::words::Fate;

/// The units and their field, while a turn is played on them.
pub(super) struct Play<'a, F> {
    pub book: &'a Book,
    pub troops: &'a [Troop],
    pub units: &'a mut [Unit],
    pub field: &'a mut F,
}

impl<'a, F: Sighted> Play<'a, F> {
    #[inline(always)]
    pub fn ranks(&self) -> Ranks<'_, F> {
        Ranks { book: self.book, troops: self.troops, units: self.units, field: self.field }
    }

    pub fn name(&self, unit: usize) -> &'a str {
        &self.troops[unit].name
    }

    pub fn gap(&self, unit: usize, other: usize) -> String {
        self.book.common.measured(self.field.gap(unit, other))
    }

    /// Says so if the colonel has this company, since its modifiers would otherwise puzzle.
    #[inline(always)]
    fn tell_of_colonel(&self, unit: usize, dice: &mut impl Dice) {
        if dice.narration().is_some() && self.ranks().captain(unit) != self.units[unit].captain {
            dice.narrate(|| format!("The colonel captains {}.", self.name(unit)));
        }
    }

    #[inline]
    pub fn charge_test(
        &mut self,
        Charge { charger, target, aspect }: Charge,
        dice: &mut impl Dice,
    ) -> bool {
        self.tell_of_colonel(charger, dice);
        let (own, enemy) = (self.ranks().fighter(charger), self.ranks().fighter(target));
        self.book
            .charge_test
            .passes(&own, Some((enemy.facts(), aspect)), dice)
            .kept(self.units, charger, target)
    }

    /// Tests, and on a pass moves into contact. The target must be within reach.
    #[inline]
    pub fn charge(
        &mut self,
        charger: usize,
        target: usize,
        dice: &mut impl Dice,
    ) -> Option<Charge> {
        let charge = Charge { charger, target, aspect: self.field.aspect(target, charger) };
        dice.narrate(|| {
            let (name, gap) = (self.name(charger), self.gap(charger, target));
            format!(
                "{name} would charge the {} of {}, {gap} away.",
                charge.aspect,
                self.name(target)
            )
        });
        self.charge_test(charge, dice).then(|| {
            self.field.record(charger, UnitStat::Charged, 1);
            self.field.charge(charger, target, self.troops[charger].charge, 0);
            charge
        })
    }

    /// One volley at a charger in contact: the target's, and then each supporting sleeve's.
    /// Returns whether there was one to fire.
    #[inline]
    pub fn fire_at_charger(&mut self, charge: Charge, dice: &mut impl Dice) -> bool {
        if charge.aspect == Aspect::Front && self.ranks().is_loaded(charge.target) {
            self.fire(charge.target, charge.charger, dice);
        } else if let Some(sleeve) = self.ranks().supporting_sleeve(charge) {
            self.units[sleeve].fired_in_support = true;
            self.fire(sleeve, charge.charger, dice);
        } else {
            return false;
        }
        true
    }

    #[inline]
    pub fn verdict(&mut self, charge: Charge, joiners: &[usize], dice: &mut impl Dice) -> Verdict {
        let ranks = self.ranks();
        for &unit in joiners {
            dice.narrate(|| {
                format!("{} joins in, and adds {}.", self.name(unit), ranks.strength(unit))
            });
        }
        self.tell_of_colonel(charge.target, dice);
        let pair =
            [&ranks.fighter(charge.charger), &ranks.fighter_against(charge.target, charge.charger)];
        let verdict =
            self.book.melee.fight(pair, charge.aspect, ranks.totals(charge, joiners), dice);
        verdict.kept(self.units, charge.charger, charge.target)
    }

    /// Ends a charge, with a melee if the charger has come through the fire.
    #[inline]
    pub fn melee(&mut self, charge: Charge, dice: &mut impl Dice) {
        let Charge { charger, target, .. } = charge;
        let joiners = self.ranks().joiners(charge);
        for &unit in &self.troops[target].comrades {
            self.units[unit].fired_in_support = false;
        }
        if !self.field.stands(charger) {
            return;
        }
        let verdict = self.verdict(charge, &joiners, dice);
        let (loser, winner, helpers) = match verdict.charger_wins() {
            true => (target, charger, &joiners[..]),
            false => (charger, target, &[][..]),
        };
        let fate = verdict.fate();
        if fate == Fate::Rout {
            return self.rout(loser, dice);
        }
        let harm =
            Harm { stands: u8::from(fate == Fate::Stand), terror: u8::from(fate >= Fate::Terror) };
        self.suffer(loser, harm, winner, dice);
        // A rout is the charged company's alone: those who joined go back only if it retires.
        if self.field.stands(loser) {
            for &unit in [loser].iter().chain(helpers) {
                let faces = unit == loser || self.field.aspect(unit, winner) == Aspect::Front;
                self.field.retire(unit, faces.then_some(winner), self.book.melee.retire);
                self.units[unit].acted = true;
                dice.narrate(|| format!("{} retires.", self.name(unit)));
            }
        }
    }

    /// The enemy that it would fire on if it stood still.
    #[inline]
    pub fn mark(&self, unit: usize) -> Option<usize> {
        let own = &self.units[unit];
        let weapon =
            self.troops[unit].weapon.as_ref().filter(|_| !own.fired && !own.is_shaken())?;
        self.field.target(unit, weapon.reach, self.book.arc).map(|shot| shot.target)
    }

    /// The action of a company that stays where it is: it fires on its `mark`, or else rallies.
    #[inline]
    pub fn stand_fast(&mut self, unit: usize, mark: Option<usize>, dice: &mut impl Dice) {
        if let Some(target) = mark {
            self.fire(unit, target, dice);
        } else if self.units[unit].terror > 0 && self.rally_test(unit, dice) {
            self.units[unit].terror -= 1;
        }
    }

    #[inline]
    pub fn rally_test(&mut self, unit: usize, dice: &mut impl Dice) -> bool {
        self.tell_of_colonel(unit, dice);
        self.book.rally.passes(&self.ranks().fighter(unit), None, dice).kept(self.units, unit, None)
    }

    #[inline]
    pub fn fire(&mut self, unit: usize, target: usize, dice: &mut impl Dice) {
        let (own, enemy) = (self.ranks().fighter(unit), self.ranks().fighter_against(target, unit));
        let harm = self
            .book
            .fire
            .volley(&own, &enemy, self.field.gap(unit, target), dice)
            .kept(self.units, unit, target);
        self.units[unit].fired = true;
        self.field.record(unit, UnitStat::Fired, 1);
        self.suffer(target, harm, unit, dice);
    }

    /// A company with no steady stand left routs.
    #[inline]
    fn suffer(&mut self, unit: usize, harm: Harm, by: usize, dice: &mut impl Dice) {
        let own = &mut self.units[unit];
        (own.stands, own.terror) = (own.stands - harm.stands, own.terror + harm.terror);
        let own = *own;
        if harm.stands > 0 {
            self.field.record(unit, UnitStat::Lost, u32::from(harm.stands));
            self.field.record(by, UnitStat::Inflicted, u32::from(harm.stands));
            dice.narrate(|| loss_in_words(self.name(unit), harm.stands, own.stands));
        }
        if own.stands == 0 {
            return self.remove(unit);
        }
        if harm.terror > 0 {
            dice.narrate(|| {
                let markers = plural(harm.terror, "terror marker");
                format!("{} takes {markers}, making {}.", self.name(unit), own.terror)
            });
        }
        if own.steady() == 0 {
            self.rout(unit, dice);
        } else if harm.stands > 0 {
            self.field.reshape(unit, || self.book.footprint(&self.troops[unit], own.stands));
        }
    }

    fn rout(&mut self, unit: usize, dice: &mut impl Dice) {
        dice.narrate(|| format!("{} routs.", self.name(unit)));
        self.field.record(unit, UnitStat::Routed, 1);
        self.remove(unit);
    }

    /// Its markers go with it, so that the solver need not tell one rout from another.
    fn remove(&mut self, unit: usize) {
        let Unit { stands, start, captain, .. } = self.units[unit];
        self.units[unit] = Unit { start, captain, ..Unit::new(stands) };
        self.field.remove(unit);
    }
}
