//! The map on the replay page: one ground, under a layer for each turn.

use chart::{ChartLook, Svg};
use wargame::mechanics::{Scenery, TurnLog};

use super::labels::{self, KeyEntry};
use super::view::MapView;
use super::{terrain, troops};

/// In the SVG's own units, which on a wide screen are about pixels.
const WIDTH: f32 = 1000.0;

/// The SVG, and each turn's key.
pub(in crate::output::replay) fn every_turn(
    scenery: &Scenery,
    turns: &[TurnLog],
    look: &ChartLook,
) -> (String, Vec<Vec<KeyEntry>>) {
    let (view, mut svg) = (MapView::around(scenery, [turns; 2], WIDTH, look), Svg::default());
    let scale_bar = terrain::draw(&mut svg, &view);
    let (mut keys, mut before) = (Vec::new(), None);
    for (turn, TurnLog { snapshot, .. }) in turns.iter().enumerate() {
        svg.add(format_args!(r#"<g class="turn" data-turn="{turn}">"#));
        troops::draw(&mut svg, &view, snapshot, before);
        keys.push(labels::draw(&mut svg, &view, scale_bar, snapshot, before));
        svg.add("</g>");
        before = Some(snapshot);
    }
    (svg.finish((WIDTH.into(), view.height.into()), "", ""), keys)
}
