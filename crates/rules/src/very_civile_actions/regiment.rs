//! Regiments: who is in one, who supports whom, and which company the colonel has.

use arrayvec::ArrayVec;
use wargame::field::{Aspect, Field, InLane, Table};

use super::book::Book;
use super::troop::Troop;
use super::unit::{Fighter, Unit};
use super::words::{Counter, Role, Support};

const MOST_SLEEVES: usize = 2;

/// The pike companies and the shot companies among these.
fn pike_and_shot(troops: &[Troop], companies: &[usize]) -> [Vec<usize>; 2] {
    [Role::Pike, Role::Shot]
        .map(|role| companies.iter().copied().filter(|&unit| troops[unit].role == role).collect())
}

/// Whether these have no more than one pike company and two of shot.
pub(super) fn fit_one_regiment(troops: &[Troop], companies: &[usize]) -> bool {
    let [pike, shot] = pike_and_shot(troops, companies);
    pike.len() <= 1 && shot.len() <= MOST_SLEEVES
}

/// Makes regiments of these companies, dealing the sleeves out to the pikes in turn. The colonel
/// is with the pikes, or else the first sleeve. A company by itself is no regiment.
pub(super) fn form(troops: &mut [Troop], companies: &[usize]) {
    let [pike, shot] = pike_and_shot(troops, companies);
    let (sleeves, spare) = shot.split_at(shot.len().min(MOST_SLEEVES * pike.len()));
    let with_pikes = pike.iter().enumerate().map(|(place, leader)| {
        [leader]
            .into_iter()
            .chain(sleeves.iter().skip(place).step_by(pike.len()))
            .copied()
            .collect()
    });
    let regiments = with_pikes.chain(spare.chunks(MOST_SLEEVES).map(<[usize]>::to_vec));
    for regiment in regiments.filter(|regiment: &Vec<usize>| regiment.len() > 1) {
        for &unit in &regiment {
            troops[unit].colonel = Some(regiment[0]);
            troops[unit].comrades =
                regiment.iter().copied().filter(|&other| other != unit).collect();
        }
    }
}

/// A field that can say whether a company could fire on one particular enemy.
pub(super) trait Sighted: Field {
    /// `arc` is the tangent of half the arc of fire.
    fn bears(&self, unit: usize, enemy: usize, arc: f32) -> bool;
}

impl<const N: usize> Sighted for InLane<'_, N> {
    #[inline(always)]
    fn bears(&self, unit: usize, enemy: usize, _: f32) -> bool {
        self.aspect(unit, enemy) == Aspect::Front
    }
}

impl Sighted for Table {
    fn bears(&self, unit: usize, enemy: usize, arc: f32) -> bool {
        let rect = self.rect(unit);
        let (centre, extent) = rect.view(self.rect(enemy));
        let (ahead, aside) =
            (centre.y + extent.y - rect.half.y, centre.x.abs() - extent.x - rect.half.x);
        centre.y > rect.half.y && aside <= ahead * arc && self.sees(unit, enemy)
    }
}

/// A charge that has got home, or is being thought of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Charge {
    pub charger: usize,
    pub target: usize,
    pub aspect: Aspect,
}

/// The companies as they stand.
pub(super) struct Ranks<'a, F> {
    pub book: &'a Book,
    pub troops: &'a [Troop],
    pub units: &'a [Unit],
    pub field: &'a F,
}

impl<'a, F: Sighted> Ranks<'a, F> {
    #[inline(always)]
    pub fn in_support(&self, unit: usize, other: usize) -> bool {
        self.field.stands(unit)
            && self.field.stands(other)
            && self.field.gap(unit, other) <= self.book.supporting_distance
    }

    /// The colonel takes a second company within supporting distance if he is better than its
    /// captain. Of two such, he takes the worse led.
    #[inline]
    pub fn captain(&self, unit: usize) -> Counter {
        let own = |unit: usize| self.units[unit].captain;
        let colonel = self.troops[unit].colonel.filter(|&colonel| {
            self.book.officers.regimental_colonel && own(colonel) > own(unit) && {
                let near = self.troops[colonel]
                    .comrades
                    .iter()
                    .filter(|&&other| self.in_support(colonel, other));
                near.min_by_key(|&&other| own(other)) == Some(&unit)
            }
        });
        own(colonel.unwrap_or(unit))
    }

    /// Whether it has a shot left this turn.
    #[inline(always)]
    pub fn is_loaded(&self, unit: usize) -> bool {
        self.troops[unit].weapon.is_some() && !self.units[unit].fired
    }

    /// The next sleeve to fire in support of the company charged.
    #[inline]
    pub fn supporting_sleeve(&self, Charge { charger, target, aspect }: Charge) -> Option<usize> {
        self.troops[target].comrades.iter().copied().find(|&unit| {
            let troop = &self.troops[unit];
            let reaches = || {
                troop.weapon.as_ref().is_some_and(|own| self.field.gap(unit, charger) <= own.reach)
            };
            troop.support == Support::Fire
                && troop.role == Role::Shot
                && self.book.supporting_fire
                && aspect == Aspect::Front
                && self.is_loaded(unit)
                && self.in_support(unit, target)
                && reaches()
                && self.field.bears(unit, charger, self.book.arc)
        })
    }

    /// The companies that join the one charged: those near it, or near another that joins.
    #[inline]
    pub fn joiners(&self, Charge { target, aspect, .. }: Charge) -> ArrayVec<usize, 2> {
        let mut joined = ArrayVec::new();
        if !self.book.regimental_support || aspect != Aspect::Front {
            return joined;
        }
        let willing = self.troops[target].comrades.iter().copied().filter(|&unit| {
            self.troops[unit].support != Support::None && !self.units[unit].fired_in_support
        });
        joined.extend(willing.clone().filter(|&unit| self.in_support(unit, target)));
        if let [link] = joined[..] {
            joined.extend(willing.filter(|&unit| unit != link && self.in_support(unit, link)));
        }
        joined
    }

    /// Fight value times steady stands.
    #[inline(always)]
    pub fn strength(&self, unit: usize) -> i32 {
        self.troops[unit].fight * i32::from(self.units[unit].steady())
    }

    /// The charger's total and the defenders'.
    #[inline]
    pub fn totals(&self, charge: Charge, joiners: &[usize]) -> [i32; 2] {
        let help: i32 = joiners.iter().map(|&unit| self.strength(unit)).sum();
        [self.strength(charge.charger), self.strength(charge.target) + help]
    }

    #[inline(always)]
    pub fn fighter(&self, unit: usize) -> Fighter<'a> {
        Fighter {
            number: unit as u16,
            troop: &self.troops[unit],
            unit: self.units[unit],
            captain: self.captain(unit),
            cover: self.field.cover(unit),
        }
    }

    /// With the cover that it has against this enemy.
    #[inline(always)]
    pub fn fighter_against(&self, unit: usize, enemy: usize) -> Fighter<'a> {
        Fighter { cover: self.field.cover_from(unit, enemy), ..self.fighter(unit) }
    }
}
