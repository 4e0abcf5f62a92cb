//! Checks, before any trial, that the armies at their largest fit the table.

use engine::input::{Fault, Parsed};
use glam::{Vec2, vec2};

use super::Scenario;
use crate::doctrine::{UnitView, room_needed};
use crate::field::{Footprint, Length, Piece, Rect, Terrain};

/// The room that a fitted table leaves beyond each flank and behind each army, in strides.
const MARGIN: Vec2 = vec2(2.0, 2.5);

/// Gives the table a size if it has none.
pub(super) fn fit(
    scenario: &mut Scenario,
    units: &[UnitView],
    footprints: &[Footprint],
) -> Parsed<()> {
    check_places(scenario, footprints)?;
    let (given, stride) = (scenario.size, scenario.common.stride as f32);
    let room = if given.x > 0.0 { given.x } else { f32::MAX };
    let sizes =
        scenario.battle_plans.each_ref().map(|plan| room_needed(plan, (units, footprints), room));
    let armies = sizes[0].max(sizes[1]);
    let needed = vec2(armies.x, scenario.range as f32 + 2.0 * armies.y);
    let fitted = ((needed + 2.0 * MARGIN * stride) / 100.0).ceil() * 100.0;
    scenario.size = Vec2::select(given.cmpgt(Vec2::ZERO), given, fitted);
    for (axis, path, word) in [(0, "table.width", "wide"), (1, "table.depth", "deep")] {
        if armies != Vec2::ZERO && needed[axis] > scenario.size[axis] {
            let needed = scenario.common.measured(needed[axis].ceil() as Length);
            let fault = Fault::new(format!("the armies need a table {needed} {word}"))
                .help("make the table larger or `range` shorter, or leave its size out");
            return Err(scenario.settings.blame(path, fault));
        }
    }
    Ok(())
}

fn check_places(scenario: &Scenario, footprints: &[Footprint]) -> Parsed<()> {
    let pieces: Vec<Piece> = scenario.landscape.drawn.iter().map(|own| own.0).collect();
    let placed = scenario.units().enumerate().filter_map(|(unit, (_, listed))| {
        let (centre, facing) = scenario.orders(unit).place?;
        Some((
            unit,
            listed,
            Rect {
                centre,
                facing,
                half: vec2(footprints[unit].width, footprints[unit].depth) / 2.0,
            },
        ))
    });
    let placed: Vec<_> = placed.collect();
    if pieces.is_empty() && placed.is_empty() && scenario.objectives.is_empty() {
        return Ok(());
    }
    let (size, settings) = (scenario.size, &scenario.settings);
    if size.min_element() == 0.0 {
        let fault = Fault::new("places on the table mean nothing until it has a size")
            .help("give `table.width` and `table.depth`");
        let fault = settings.blame("objectives", settings.blame("terrain", fault));
        return Err(placed
            .first()
            .map_or(fault.clone(), |(_, unit, _)| unit.row.blame("x", fault)));
    }
    let whole = Rect { centre: size / 2.0, facing: Vec2::Y, half: size / 2.0 };
    let bounds = format!("the table is {} by {}", size.x / 100.0, size.y / 100.0);
    let off = |what: &str| Fault::new(format!("{what} is off the table")).help(&bounds);
    if let Some(piece) = pieces.iter().find(|piece| !piece.rect.overlaps(&whole)) {
        return Err(
            settings.blame("terrain", off(&format!("a piece of terrain ({})", piece.feature)))
        );
    }
    if let Some((name, _)) =
        scenario.objectives.iter().find(|(_, objective)| !whole.contains(objective.at))
    {
        return Err(settings.blame("objectives", off(name)));
    }
    let terrain = Terrain::new(pieces, scenario.common.goings.clone(), size);
    for (index, (unit, listed, rect)) in placed.iter().enumerate() {
        let from_the_start = |unit: usize| scenario.orders(unit).turn == 0;
        let under = placed[..index].iter().find(|(other, _, r)| {
            from_the_start(*unit) && from_the_start(*other) && r.overlaps(rect)
        });
        let fault = if !whole.contains(rect.centre) {
            off(&listed.name)
        } else if let Some((_, other, _)) = under {
            let width = scenario.common.measured((rect.half.x * 2.0) as Length);
            Fault::new(format!("{} overlaps {}", listed.name, other.name)).help(format!(
                "at its largest it is {width} wide; a unit placed by hand needs a row of its own"
            ))
        } else if !terrain.is_passable(rect.centre) {
            Fault::new(format!("{} stands on ground that cannot be entered", listed.name))
                .help("move it clear")
        } else {
            continue;
        };
        return Err(listed.row.blame("x", fault));
    }
    Ok(())
}
