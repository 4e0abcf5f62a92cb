//! Charts, as SVG, PNG and PDF.
//!
//! A [`Chart`] is first laid out on a sheet, which settles its height and the place of every word.
//! Then plotters paints the sheet as SVG, and resvg turns that into a PNG. The PDF is written from
//! the same sheet.

mod axis;
mod bars;
mod bins;
mod cell;
mod colour;
mod colour_key;
mod columns;
mod contour;
mod crossing;
mod crossing_labels;
mod distribution;
mod dots;
mod drawing;
mod end_labels;
mod error;
mod figure;
mod font;
mod glyph;
mod hatch;
mod heatmap;
mod histogram;
mod ladder;
mod lane;
mod legend;
mod lines;
mod liveries;
mod look;
mod page;
mod paint;
mod panels;
mod pdf;
mod pdf_text;
mod pen;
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
mod subset;
mod swing;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod tick_labels;
mod tornado;
mod track;
mod upright;
mod warnings;
mod web_font;
mod window;
mod wording;

use crate::experiment::{DPIS, Theme, WIDTHS_MM};
pub(crate) use drawing::{Drawing, draw};
pub(crate) use error::DrawError;
pub(crate) use look::Look;
pub(crate) use percent::percent;
pub(crate) use raster::png;
pub(crate) use spec::{
    Axis, Chart, Curve, Effect, Panel, Part, Plot, Point, Scale, ScaleKind, Series, Spread, Swing,
    Tone,
};
