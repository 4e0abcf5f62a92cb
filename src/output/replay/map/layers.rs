//! The map on the replay page: one ground, under a layer for each turn.

use super::labels::{self, KeyEntry};
use super::view::{MapView, WIDTH};
use super::{terrain, troops};
use crate::mechanics::{Chapter, Scenery};
use crate::output::chart::Svg;

/// The SVG, and each turn's key.
pub(in crate::output::replay) fn every_turn(
    scenery: &Scenery,
    turns: &[Chapter],
) -> (String, Vec<Vec<KeyEntry>>) {
    let (view, mut svg) = (MapView::around(scenery, turns), Svg::default());
    let scale_bar = terrain::draw(&mut svg, &view);
    let (mut keys, mut before) = (Vec::new(), None);
    for (turn, Chapter { picture, .. }) in turns.iter().enumerate() {
        svg.add(format_args!(r#"<g class="turn" data-turn="{turn}">"#));
        troops::draw(&mut svg, &view, picture, before);
        keys.push(labels::draw(&mut svg, &view, scale_bar, picture, before));
        svg.add("</g>");
        before = Some(picture);
    }
    (svg.finish((WIDTH.into(), view.height.into()), "", ""), keys)
}
