//! Charts, as SVG, PNG and PDF.
//!
//! `spec` says what a [`Chart`] shows. `layout` hands it to the file for its kind of plot, which
//! puts every mark and word on a `canvas`. `chart_svg` writes that as SVG, and `typeset` readies
//! the SVG for `raster` and `pdf`.

mod axis;
mod bars;
mod bins;
mod canvas;
mod chart_svg;
mod colour;
mod colour_key;
mod columns;
mod contour;
mod crossing;
mod crossing_labels;
mod direction;
mod distribution;
mod dots;
mod drawing;
mod end_labels;
mod error;
mod font;
mod hatch;
mod heatmap;
mod heatmap_cell;
mod histogram;
mod horizontal_scale;
mod json_numbers;
mod layout;
mod legend;
mod line_style;
mod lines;
mod look;
mod machine_fonts;
mod omissions;
mod page;
mod panels;
mod pdf;
mod percent;
mod plot_area;
mod raster;
mod rgb;
mod row_plot;
mod rows;
mod scale_range;
mod scatter;
mod series_line;
mod series_styles;
mod spec;
mod stacked;
mod subrow;
mod svg;
mod symbol;
#[cfg(test)]
mod tests;
mod text_block;
mod text_runs;
mod text_style;
mod theme;
mod tick_labels;
mod tornado;
mod tornado_row;
mod typeset;
mod vertical_scale;
mod warnings;
mod wording;

pub use drawing::{Drawing, draw};
pub use error::DrawError;
pub use font::FONT_FILES;
pub use look::{ChartLook, DPIS, Theme, WIDTHS_MM};
pub use percent::percent;
pub use rgb::{Rgb, hex};
pub use spec::{
    Axis, Chart, Curve, Effect, Panel, Part, Plot, Point, Scale, ScaleKind, Series, Spread, Swing,
    Tone,
};
pub use svg::{Anchor, Svg, escape};
pub use text_block::TextBlock;
pub use text_style::TextStyle;
pub use typeset::TypesetSvg;
pub use warnings::missing_letters;
pub use wording::Wording;
