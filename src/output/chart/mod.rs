//! Charts, as SVG and PNG.
//!
//! A [`Chart`] is first laid out on a sheet, which settles its height and the place of every word.
//! Then plotters paints the sheet as SVG, and resvg turns that into a PNG.

mod axis;
mod bars;
mod bins;
mod colour;
mod colour_key;
mod crossing;
mod crossing_labels;
mod dots;
mod drawing;
mod end_labels;
mod error;
mod figure;
mod font;
mod glyph;
mod heatmap;
mod histogram;
mod lane;
mod legend;
mod lines;
mod look;
mod paint;
mod panels;
mod percent;
mod raster;
mod rows;
mod ruler;
mod scatter;
mod sheet;
mod span;
mod spec;
mod stacked;
mod stored;
mod swing;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod tick_labels;
mod tornado;
mod track;
mod upright;
mod window;
mod wording;

pub(crate) use drawing::{Drawing, draw};
pub(crate) use error::DrawError;
pub(crate) use look::{DPIS, Look, Theme, WIDTHS_MM};
pub(crate) use percent::percent;
pub(crate) use raster::png;
pub(crate) use spec::{
    Axis, Chart, Curve, Effect, Panel, Part, Plot, Point, Scale, ScaleKind, Series, Spread, Swing,
    Tone,
};
