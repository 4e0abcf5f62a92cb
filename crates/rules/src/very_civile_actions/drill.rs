//! Keeps a regiment together on the table. The doctrine commands the colonel's company as if it
//! were the whole regiment, and the sleeves dress on it.

use glam::{Vec2, vec2};
use wargame::doctrine::{BattlePlan, UnitView};
use wargame::field::{Cover, Field, Table};

use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;

/// Draws each regiment up in line, with the colonel's company in the middle.
pub(super) fn arrange(troops: &[Troop], battle_plan: &mut BattlePlan) {
    for unit in battle_plan.units.clone().filter(|&unit| troops[unit].colonel == Some(unit)) {
        let mut line = troops[unit].comrades.to_vec();
        line.insert(1, unit);
        battle_plan.put_abreast(&line, unit);
    }
}

/// The company that this one dresses on: the colonel's, or once that is gone the first sleeve. One
/// with a stance of its own goes its own way.
#[inline]
pub(super) fn guide(troops: &[Troop], table: &Table, unit: usize) -> Option<usize> {
    let colonel = troops[unit].colonel.filter(|_| troops[unit].stance.is_none())?;
    let mut companies = [colonel].into_iter().chain(troops[colonel].comrades.iter().copied());
    companies.find(|&company| table.stands(company)).filter(|&guide| guide != unit)
}

/// Pikes with sleeves are seen to have their muskets' range, so that they halt for a firefight and
/// charge only at good odds. Alone, they have nothing to wait for.
#[inline]
pub(super) fn seen(troops: &[Troop], units: &[Unit], table: &Table, unit: usize) -> UnitView {
    let own = units[unit].seen(&troops[unit]);
    let mut sleeves =
        troops[unit].comrades.iter().filter(|_| own.reach == 0 && own.stance.is_none());
    sleeves.find(|&&sleeve| table.stands(sleeve)).map_or(own, |&sleeve| {
        let UnitView { effective, reach, .. } = units[sleeve].seen(&troops[sleeve]);
        UnitView { effective, reach, ..own }
    })
}

/// A sleeve's place: level with its guide's front, on the side where it already is.
fn station(play: &Play<Table>, battle_plan: &BattlePlan, unit: usize, guide: usize) -> Vec2 {
    let (table, middle) = (&*play.field, play.field.rect(guide));
    let across = |company: usize| middle.local(table.rect(company).centre).x;
    let other =
        play.troops[unit].comrades.iter().find(|&&other| other != guide && table.stands(other));
    let is_left =
        other.map_or(across(unit) < 0.0, |&other| (across(unit), unit) < (across(other), other));
    let half = table.rect(unit).half;
    let aside = middle.half.x + battle_plan.interval() + half.x;
    middle.world(vec2(if is_left { -aside } else { aside }, middle.half.y - half.y))
}

/// Moves a sleeve to its place, and returns whether it moved. One with a `mark` to fire on or
/// terror to rally off stays if it is nearly there; or if it is within supporting distance and is
/// shaken, in cover, or close up to its mark.
pub(super) fn dress(
    play: &mut Play<Table>,
    battle_plan: &BattlePlan,
    (unit, guide): (usize, usize),
    mark: Option<usize>,
) -> bool {
    let (to, facing) = (station(play, battle_plan, unit, guide), play.field.rect(guide).facing);
    let (distance, pace) = (to.distance(play.field.rect(unit).centre), play.troops[unit].pace);
    // Half the printed supporting distance, fixed so that a sweep of that leaves the drill alone.
    let leeway = 150.0;
    let busy = mark.is_some() || play.units[unit].terror > 0;
    let is_engaged =
        mark.is_some_and(|enemy| play.field.gap(unit, enemy) <= play.book.supporting_distance);
    let is_settled =
        is_engaged || play.units[unit].is_shaken() || play.field.cover(unit) != Cover::Open;
    if busy && (distance <= leeway || is_settled && play.ranks().in_support(unit, guide)) {
        return false;
    }
    distance <= 1.25 * pace as f32 && play.field.sidestep(unit, to, facing, pace)
        || distance > leeway && play.field.march(unit, to, facing, pace)
}
