//! A battle as an SVG map, on which every unit and objective is named or keyed.

mod colours;
mod labels;
mod layers;
mod occupancy;
mod placement;
mod print;
mod terrain;
#[cfg(test)]
mod tests;
mod troops;
mod view;

pub(super) use labels::KeyEntry;
pub(super) use layers::every_turn;
pub(super) use troops::symbols;
