//! What a unit does in each phase, on any field.

use engine::dice::Dice;
use engine::input::Word;
use wargame::army::{Arm, Side};
use wargame::field::{Aspect, Field, Length, UnitStat};
use wargame::mechanics::loss_in_words;

use super::book::Book;
use super::combat::Combat;
use super::morale::Threat;
use super::troop::Troop;
use super::unit::{Fighter, Unit};
use super::words::{Column, Disorder, FIRST, MORALE, Nerve, Order, REFORM};

/// Dices for the side that has the first half of every turn.
#[inline]
pub(super) fn first_side(dice: &mut impl Dice) -> Side {
    Side::ALL[dice.pick(FIRST, 2)]
}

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

    #[inline(always)]
    pub fn name(&self, unit: usize) -> &'a str {
        &self.troops[unit].name
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.field.beaten() != [false; 2]
    }

    pub fn gap(&self, unit: usize, other: usize) -> String {
        self.book.common.measured(self.field.gap(unit, other))
    }

    /// Moves into contact, if it can. Returns whether it did.
    #[inline]
    pub fn charge(
        &mut self,
        unit: usize,
        target: usize,
        allowance: Length,
        dice: &mut impl Dice,
    ) -> bool {
        if !self.field.can_charge(unit, target, allowance) {
            return false;
        }
        dice.narrate(|| {
            let (own, enemy, gap) = (self.name(unit), self.name(target), self.gap(unit, target));
            format!("{own} charges {enemy} from {gap}.")
        });
        self.field.charge(unit, target, allowance, 0);
        self.field.record(unit, UnitStat::Charged, 1);
        self.units[unit].stir();
        self.join(unit, target);
        true
    }

    #[inline]
    pub fn join(&mut self, unit: usize, target: usize) {
        self.units[unit].foe = Some(target as u16);
        self.units[target].foe.get_or_insert(unit as u16);
    }

    /// The rally phase: under Reform, a test removes any disorder.
    #[inline]
    pub fn reform(&mut self, unit: usize, dice: &mut impl Dice) {
        let own = &self.units[unit];
        let is_on_it = |guns| self.attack(guns) == Some((unit, Column::Canister));
        let threat =
            || Threat { canister: (0..self.troops.len()).any(is_on_it), ..Threat::default() };
        if own.order == Order::Reform
            && own.is_disordered()
            && self.field.stands(unit)
            && self
                .book
                .morale
                .passes(&self.fighter(unit), threat(), REFORM, dice)
                .kept(self.units, unit, None)
        {
            self.units[unit].disorder = Disorder::None;
            dice.narrate(|| format!("{} reforms.", self.name(unit)));
        }
    }

    /// Whom a unit throws at in the combat phase, and with which of its card's numbers.
    #[inline]
    pub fn attack(&self, unit: usize) -> Option<(usize, Column)> {
        let troop = &self.troops[unit];
        if let Some(foe) = self.units[unit].foe() {
            let is_helpless =
                troop.arm == Arm::Artillery && self.field.aspect(unit, foe) != Aspect::Front;
            let column = Combat::in_melee(&self.fighter(unit), &self.fighter(foe));
            return (!is_helpless).then_some((foe, column));
        }
        if troop.fire == 0 || !self.field.stands(unit) {
            return None;
        }
        // Nobody fires into a melee.
        let shot = self.field.target(unit, troop.reach, self.book.arc)?;
        let column = match troop.arm {
            Arm::Artillery if shot.range <= troop.canister => Column::Canister,
            Arm::Artillery => Column::Ball,
            _ => Column::Fire,
        };
        self.units[shot.target].foe.is_none().then_some((shot.target, column))
    }

    /// The morale phase, for one side's units in contact or under canister. `canister` is scratch,
    /// with a place for each unit; `fires` says which units are not holding their fire.
    #[inline]
    pub fn test_side(
        &mut self,
        (side, moving): (Side, Side),
        canister: &mut [Option<u16>],
        fires: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
    ) {
        canister.fill(None);
        for (guns, troop) in self.troops.iter().enumerate() {
            if troop.arm == Arm::Artillery
                && troop.side != side
                && (fires(guns) || self.units[guns].foe.is_some())
                && let Some((target, Column::Canister)) = self.attack(guns)
            {
                canister[target] = Some(guns as u16);
            }
        }
        for (unit, (troop, &guns)) in self.troops.iter().zip(&*canister).enumerate() {
            let Some(enemy) = self.units[unit].foe.or(guns).map(usize::from) else { continue };
            if troop.side != side || self.is_over() {
                continue;
            }
            let is_on_flank = |other: usize| {
                self.units[other].foe() == Some(unit)
                    && self.field.aspect(unit, other) != Aspect::Front
            };
            let is_charged = self.units[unit].foe.is_some() && side != moving;
            let threat = Threat {
                enemy: self.fighter(enemy).facts(),
                by: Some(enemy),
                canister: guns.is_some(),
                outflanked: is_charged && (0..self.troops.len()).any(is_on_flank),
            };
            if self.test(unit, threat, dice) == Nerve::Rout {
                self.rout(unit, enemy, dice);
            }
        }
    }

    /// Failure disorders a unit, or routs one that is disordered already.
    #[inline]
    pub fn test(&mut self, unit: usize, threat: Threat, dice: &mut impl Dice) -> Nerve {
        if self
            .book
            .morale
            .passes(&self.fighter(unit), threat, MORALE, dice)
            .kept(self.units, unit, threat.by)
        {
            return Nerve::Ok;
        }
        if self.units[unit].is_disordered() {
            return Nerve::Rout;
        }
        self.units[unit].fall_into_disorder();
        dice.narrate(|| format!("{} is disordered.", self.name(unit)));
        Nerve::Disordered
    }

    fn rout(&mut self, unit: usize, enemy: usize, dice: &mut impl Dice) {
        dice.narrate(|| format!("{} routs.", self.name(unit)));
        let lost = self.book.morale.rout_loss.min(self.units[unit].stands);
        self.field.record(enemy, UnitStat::Inflicted, u32::from(lost));
        self.lose(unit, lost, dice);
        self.run(unit, Some(enemy), dice);
        self.units[unit].foe = None;
        // Those it leaves turn to any other enemy that is on them.
        for other in 0..self.troops.len() {
            if self.units[other].foe() == Some(unit) {
                let next = self.units.iter().position(|third| third.foe() == Some(other));
                self.units[other].foe = next.map(|third| third as u16);
            }
        }
    }

    /// Starts a unit's flight, or goes on with it.
    pub fn run(&mut self, unit: usize, from: Option<usize>, dice: &mut impl Dice) {
        self.field.record(unit, UnitStat::Routed, u32::from(self.field.stands(unit)));
        let own = &mut self.units[unit];
        own.stir();
        own.disorder = Disorder::Lasting;
        if own.stands > 0
            && !self.field.flee(unit, from, self.troops[unit].pace)
            && F::KEEPS_ROUTERS
        {
            dice.narrate(|| format!("{} has left the field.", self.name(unit)));
        }
    }

    /// Throws a unit's dice. The hits wait for [`settle`](Self::settle), since all fight at once.
    #[inline]
    pub fn strike(&mut self, unit: usize, (target, column): (usize, Column), dice: &mut impl Dice) {
        let enemy = Fighter { cover: self.field.cover_from(target, unit), ..self.fighter(target) };
        let left = enemy.unit.stands.saturating_sub(enemy.unit.hits);
        // In a melee even hits beyond the last stand help to decide who falls back.
        let most = if enemy.unit.foe.is_some() { u8::MAX - enemy.unit.hits } else { left };
        let hits = self
            .book
            .combat
            .throw(&self.fighter(unit), &enemy, column, most, dice)
            .kept(self.units, unit, target);
        self.units[target].hits += hits;
        self.units[unit].fight();
        self.field.record(unit, UnitStat::Inflicted, u32::from(hits.min(left)));
        self.field.record(unit, UnitStat::Fired, u32::from(enemy.unit.foe.is_none()));
    }

    /// Ends the combat phase of the side that is `moving`: takes off the hits, and parts the
    /// melees.
    #[inline]
    pub fn settle(&mut self, moving: Side, dice: &mut impl Dice) {
        let all = 0..self.troops.len();
        for unit in all.clone() {
            self.lose(unit, self.units[unit].hits.min(self.units[unit].stands), dice);
        }
        for defender in all.clone().filter(|&unit| self.troops[unit].side != moving) {
            if let Some(first) = self.units[defender].foe().filter(|_| !self.is_over()) {
                self.part(defender, first, dice);
            }
        }
        for unit in all {
            (self.units[unit].hits, self.units[unit].foe) = (0, None);
        }
    }

    /// The side with more hits against it falls back disordered. A tie only repulses the attackers.
    fn part(&mut self, defender: usize, first: usize, dice: &mut impl Dice) {
        let attacks = |unit: &Unit| unit.foe() == Some(defender);
        let taken = u32::from(self.units[defender].hits);
        let given: u32 =
            self.units.iter().filter(|unit| attacks(unit)).map(|unit| u32::from(unit.hits)).sum();
        let is_opposed = (0..self.troops.len())
            .any(|unit| attacks(&self.units[unit]) && self.field.stands(unit));
        if !self.field.stands(defender) || !is_opposed {
            return;
        }
        if taken > given {
            return self.fall_back(defender, first, true, dice);
        }
        for unit in 0..self.troops.len() {
            if attacks(&self.units[unit]) && self.field.stands(unit) {
                self.fall_back(unit, defender, given > taken, dice);
            }
        }
    }

    fn fall_back(&mut self, unit: usize, from: usize, is_beaten: bool, dice: &mut impl Dice) {
        self.field.recoil(unit, from, self.book.combat.fall_back);
        self.units[unit].stir();
        if is_beaten {
            self.units[unit].fall_into_disorder();
        }
        dice.narrate(|| {
            let how = if is_beaten {
                "is beaten, and falls back disordered"
            } else {
                "is held, and falls back"
            };
            format!("{} {how}.", self.name(unit))
        });
    }

    #[inline]
    fn lose(&mut self, unit: usize, stands: u8, dice: &mut impl Dice) {
        if stands == 0 {
            return;
        }
        self.units[unit].stands -= stands;
        let left = self.units[unit].stands;
        self.field.record(unit, UnitStat::Lost, u32::from(stands));
        dice.narrate(|| loss_in_words(self.name(unit), stands, left));
        if left == 0 {
            self.field.remove(unit);
        }
    }

    /// Ends its side's turn: foot and guns that have had a quiet one become Stationary.
    #[inline]
    pub fn rest(&mut self, unit: usize, dice: &mut impl Dice) {
        let own = &mut self.units[unit];
        if own.rest()
            && !own.stationary
            && self.troops[unit].arm != Arm::Cavalry
            && self.field.stands(unit)
        {
            own.stationary = true;
            dice.narrate(|| format!("{} becomes stationary.", self.name(unit)));
        }
    }
}
