//! Where an officer should be.

use glam::Vec2;

use super::{General, UnitView};
use crate::army::Arm;
use crate::field::{Field, Presence, Table};

/// With a unit, or at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Post {
    /// In contact with a unit.
    With(usize),
    At(Vec2),
}

/// The post for an officer who is now `at` a place and can `ride` so far, with these `units`
/// under him. He rallies a router that nobody else is with. Failing that, if he `leads` from the
/// front, he joins the unit that needs him most. Else he keeps `behind` his middle
/// unit.
#[inline]
pub fn post(
    (table, seen, general): (&Table, &[UnitView], &General),
    units: &[usize],
    (at, ride): (Vec2, f32),
    (leads, behind): (bool, f32),
    is_attended: impl Fn(usize) -> bool,
) -> Option<Post> {
    let (mut neediest, mut sum, mut count) = ((0.0, None), Vec2::ZERO, 0.0);
    let has_line = units.iter().any(|&unit| seen[unit].arm != Arm::Artillery && table.stands(unit));
    let counts =
        |unit: usize| table.stands(unit) & ((seen[unit].arm != Arm::Artillery) | !has_line);
    for &unit in units {
        let need = match table.presence(unit) {
            Presence::Routing => f32::MAX,
            Presence::Standing if leads && seen[unit].arm != Arm::Artillery => {
                general.need_for_officer(unit, &seen[unit])
            }
            _ => 0.0,
        };
        if need > neediest.0
            && table.rect(unit).distance_squared(at) <= ride * ride
            && !is_attended(unit)
        {
            neediest = (need, Some(unit));
        }
        let weight = f32::from(u8::from(counts(unit)));
        (sum, count) = (sum + table.rect(unit).centre * weight, count + weight);
    }
    if let Some(unit) = neediest.1 {
        return Some(Post::With(unit));
    }
    if count == 0.0 {
        return None;
    }
    let centre = sum / count;
    // A distance's bits are in the same order as the distance, so the least is found without a
    // branch.
    let distance = |unit: usize| {
        if counts(unit) {
            table.rect(unit).centre.distance_squared(centre).to_bits()
        } else {
            u32::MAX
        }
    };
    let middle = units.iter().map(|&unit| u64::from(distance(unit)) << 32 | unit as u64).min()?
        as u32 as usize;
    let (rect, forward) = (table.rect(middle), Table::forward(table.side(middle)));
    // Along the unit's rear he goes as near as he can to the middle of them all.
    let across = centre.x.clamp(rect.centre.x - rect.extent().x, rect.centre.x + rect.extent().x);
    let place = rect.centre.with_x(across) - forward * (rect.extent().y + behind);
    Some(Post::At(at.move_towards(place, ride)))
}
