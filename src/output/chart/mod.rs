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

pub(crate) use error::DrawError;
pub(crate) use percent::percent;
pub(crate) use raster::png;
pub(crate) use spec::{
    Axis, Chart, Curve, Effect, Panel, Part, Plot, Point, Scale, ScaleKind, Series, Spread, Swing,
    Tone,
};

/// Draws a chart as an SVG document. The same chart always gives the same bytes.
pub(crate) fn svg(chart: &Chart) -> Result<String, DrawError> {
    let (sheet, height) = figure::lay_out(chart);
    paint::paint(&sheet, height, &chart.title)
}
