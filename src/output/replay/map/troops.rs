//! What stands on a map: counters with their trails, officers and objectives.

use chart::{Svg, escape};
use glam::Vec2;
use wargame::army::{Arm, Side};
use wargame::field::{Presence, Rect};
use wargame::mechanics::{Marker, Snapshot, UnitSnapshot};

use super::colours::SideColours;
use super::view::{MapView, bounds};
use crate::output::replay::text::summary;

/// How far the mark of an officer, an objective or a lost unit reaches from its middle.
pub(super) const MARK_REACH: f32 = 4.5;

/// What the symbols mean.
pub(in crate::output::replay) fn symbols(counts: &str) -> String {
    format!(
        "Red is dark and Blue pale. A slash marks horse, a dot guns and a diamond an officer; the \
         point is the front. Numbers in brackets are {counts}s. Dashed units are routing, dotted \
         trails are this turn's moves, a cross is a unit lost, and a flag an objective, in its \
         holder's colour. The thick edge of works is their front."
    )
}

/// Each unit, and where it stood `before`.
pub(super) fn moves<'a>(
    snapshot: &'a Snapshot,
    before: Option<&'a Snapshot>,
) -> impl Iterator<Item = (&'a UnitSnapshot, Option<Rect>)> {
    let earlier = move |unit: usize| before?.figures.get(unit)?.rect;
    snapshot.figures.iter().enumerate().map(move |(unit, figure)| (figure, earlier(unit)))
}

pub(super) fn draw(svg: &mut Svg, view: &MapView, snapshot: &Snapshot, before: Option<&Snapshot>) {
    for (figure, earlier) in moves(snapshot, before) {
        if let Some(earlier) = earlier {
            draw_trail(svg, view, figure, view.point(earlier.centre));
        }
    }
    for figure in &snapshot.figures {
        draw_counter(svg, view, figure);
    }
    for officer in &snapshot.officers {
        draw_officer(svg, view, officer);
    }
    for objective in &snapshot.objectives {
        draw_objective(svg, view, objective);
    }
}

/// A dotted line to where the unit is now, or to a cross where it was lost.
fn draw_trail(svg: &mut Svg, view: &MapView, figure: &UnitSnapshot, from: Vec2) {
    let Some(to) = figure.rect.map(|rect| rect.centre).or(figure.lost_at) else { return };
    let to = view.point(to);
    let stroke = format!(r#"stroke="{}""#, view.palette.side(figure.side).edge);
    if to.distance(from) >= 3.0 {
        let path = format!("M{:.0} {:.0}L{:.0} {:.0}", from.x, from.y, to.x, to.y);
        let dotted = r#"stroke-dasharray="2 3" stroke-opacity=".55""#;
        svg.add(format_args!(r#"<path d="{path}" {stroke} {dotted}/>"#));
    }
    if figure.rect.is_none() {
        let (Vec2 { x, y }, side) = (to - MARK_REACH, 2.0 * MARK_REACH);
        let path = format!("M{x:.1} {y:.1}l{side} {side}m0-{side}l-{side} {side}");
        let title = title(&summary(figure));
        svg.add(format_args!(r#"<path d="{path}" {stroke} stroke-width="2">{title}</path>"#));
    }
}

fn draw_counter(svg: &mut Svg, view: &MapView, figure: &UnitSnapshot) {
    let Some(rect) = &figure.rect else { return };
    let SideColours { fill, mark, edge } = view.palette.side(figure.side);
    let (half, is_routing) = (rect.half * view.scale, figure.presence == Presence::Routing);
    let (Vec2 { x, y }, bounds) = (half, bounds(Vec2::ZERO, half));
    let faded = if is_routing { r#" fill-opacity=".35" stroke-dasharray="3 2""# } else { "" };
    svg.add(view.group(rect) + &title(&summary(figure)));
    svg.add(format_args!(r#"<rect {bounds} fill="{fill}" stroke="{edge}"{faded}/>"#));
    match figure.arm {
        Arm::Infantry => {}
        Arm::Cavalry => {
            let slash = format!("M-{x:.1} {y:.1}L{x:.1} -{y:.1}");
            svg.add(format_args!(r#"<path d="{slash}" stroke="{mark}" stroke-width="1.5"/>"#));
        }
        Arm::Artillery => {
            let radius = half.min_element() * 0.45;
            svg.add(format_args!(r#"<circle r="{radius:.1}" fill="{mark}"/>"#));
        }
    }
    if !is_routing {
        svg.add(format_args!(r#"<path d="M-3 -{y:.1}h6l-3-4z" fill="{edge}"/>"#));
    }
    svg.add("</g>");
}

fn draw_officer(svg: &mut Svg, view: &MapView, officer: &Marker) {
    let SideColours { fill, edge, .. } = view.palette.side(officer.side.unwrap_or(Side::Red));
    let (Vec2 { x, y }, title) = (view.point(officer.at), title(&officer.name));
    let diamond = format!("M{x:.0} {y:.0}m0-4l4 4-4 4-4-4z");
    svg.add(format_args!(r#"<path d="{diamond}" fill="{fill}" stroke="{edge}">{title}</path>"#));
}

/// A flag, in a ring that shows how near a unit must come.
fn draw_objective(svg: &mut Svg, view: &MapView, objective: &Marker) {
    let (Vec2 { x, y }, radius) = (view.point(objective.at), objective.radius * view.scale);
    let SideColours { fill, edge, .. } = view.palette.objective(objective.side);
    let title = title(&objective.name);
    let ring = format!(r#"cx="{x:.0}" cy="{y:.0}" r="{radius:.0}" stroke-dasharray="6 3""#);
    svg.add(format_args!(r#"<g stroke="{edge}">{title}<circle {ring} fill="none" opacity=".4"/>"#));
    svg.add(format_args!(r#"<path d="M{x:.0} {y:.0}m-3 5v-10l8 3-8 3" fill="{fill}"/></g>"#));
}

/// What a browser shows when the pointer rests on a mark.
fn title(text: &str) -> String {
    format!("<title>{}</title>", escape(text))
}
