//! Which part of the table a map shows, and at what scale.

use chart::{ChartLook, Wording};
use glam::{Vec2, vec2};
use wargame::field::{Presence, Rect, bearing};
use wargame::mechanics::{Scenery, TurnLog};

use super::colours::Palette;

/// The part of the table that is drawn. It turns places on the table into places on the map.
pub(super) struct MapView<'a> {
    pub scenery: &'a Scenery,
    /// Its far left corner.
    corner: Vec2,
    pub scale: f32,
    /// In the SVG's own units.
    pub width: f32,
    pub height: f32,
    pub palette: Palette,
    pub wording: Wording,
}

impl<'a> MapView<'a> {
    /// Takes in all that these turns show, with a margin. So that the frame is the same from one
    /// map to the next, it also takes in wherever a unit goes in the whole battle, until it routs.
    pub fn around(
        scenery: &'a Scenery,
        [shown, battle]: [&[TurnLog]; 2],
        width: f32,
        look: &ChartLook,
    ) -> Self {
        let figures = |turns| <[TurnLog]>::iter(turns).flat_map(|turn| &turn.snapshot.figures);
        let standing = (0..figures(&battle[..1]).count()).flat_map(|unit| {
            let course = battle.iter().filter_map(move |turn| turn.snapshot.figures.get(unit));
            course.take_while(|figure| figure.presence != Presence::Routing)
        });
        let units = figures(shown).chain(standing).flat_map(|figure| figure.rect);
        let crosses = shown.windows(2).flat_map(|pair| {
            let moves = figures(&pair[..1]).zip(figures(&pair[1..]));
            moves.filter_map(|(before, after)| before.rect.and(after.lost_at))
        });
        let objectives = shown.iter().flat_map(|turn| &turn.snapshot.objectives).map(|own| own.at);
        let points = units.flat_map(|rect| rect.corners()).chain(crosses).chain(objectives);
        let (low, high) = points
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
        let (centre, reach) = if low.x > high.x {
            (Vec2::ZERO, scenery.half)
        } else {
            (low.midpoint(high), (high - low) / 2.0 + 800.0)
        };
        let reach = reach.max(vec2(reach.y * 1.3, reach.x / 2.4)).min(scenery.half);
        let centre = centre.clamp(reach - scenery.half, scenery.half - reach);
        // A long, thin table leaves its labels room beyond its edges.
        let reach = reach.max(vec2(0.0, reach.x / 3.0));
        let (corner, scale) = (centre + vec2(-reach.x, reach.y), width / (2.0 * reach.x));
        let (palette, wording) = (Palette(look.theme), Wording::new(&look.words));
        Self {
            scenery,
            corner,
            scale,
            width,
            height: (2.0 * reach.y * scale).round(),
            palette,
            wording,
        }
    }

    pub fn point(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * vec2(self.scale, -self.scale)
    }

    pub fn rect(&self, rect: &Rect) -> Rect {
        let facing = rect.facing * vec2(1.0, -1.0);
        Rect { centre: self.point(rect.centre), facing, half: rect.half * self.scale }
    }

    /// Opens a group whose origin is the rectangle's centre, and whose up is its facing.
    pub fn group(&self, rect: &Rect) -> String {
        let (Vec2 { x, y }, angle) = (self.point(rect.centre), bearing(rect.facing));
        format!(r#"<g transform="translate({x:.1} {y:.1}) rotate({angle:.1})">"#)
    }

    /// Whether this rectangle of the map is wholly on it.
    pub fn holds(&self, rect: &Rect) -> bool {
        let (low, high) = (rect.centre - rect.extent(), rect.centre + rect.extent());
        low.cmpge(Vec2::ZERO).all() && high.cmple(vec2(self.width, self.height)).all()
    }
}

/// A rectangle whose sides lie along the map's.
pub(super) fn level(centre: Vec2, half: Vec2) -> Rect {
    Rect { centre, facing: Vec2::Y, half }
}

/// The attributes that give an SVG `rect` this size, about this centre.
pub(super) fn bounds(centre: Vec2, half: Vec2) -> String {
    let (Vec2 { x, y }, size) = (centre - half, half * 2.0);
    format!(r#"x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}""#, size.x, size.y)
}
