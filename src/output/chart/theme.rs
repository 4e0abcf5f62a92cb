//! The sizes and colours of every chart. Lengths are CSS pixels.

use plotters::style::RGBColor;

use super::font::Style;

// The page.
pub(super) const WIDTH: f64 = 720.0;
pub(super) const MARGIN: f64 = 24.0;
pub(super) const RIGHT: f64 = WIDTH - MARGIN;
pub(super) const CONTENT: f64 = RIGHT - MARGIN;
pub(super) const PNG_WIDTH: f32 = 1800.0;

// White space.
/// Between a label and what it names.
pub(super) const NEAR: f64 = 6.0;
/// Between neighbouring labels.
pub(super) const APART: f64 = 10.0;
/// Between the parts of a figure, and between panels.
pub(super) const SECTION: f64 = 20.0;

// Type.
pub(super) const LEADING: f64 = 1.3;
pub(super) const TITLE: Style = Style { size: 21.0, bold: true, colour: INK };
pub(super) const SUBTITLE: Style = Style { size: 14.5, bold: false, colour: MUTED };
pub(super) const PANEL_TITLE: Style = Style { size: 13.5, bold: true, colour: INK };
pub(super) const AXIS_TITLE: Style = Style { size: 12.0, bold: true, colour: MUTED };
pub(super) const LABEL: Style = Style { size: 12.5, bold: false, colour: INK };
pub(super) const END_LABEL: Style = Style { size: 12.0, bold: true, colour: INK };
pub(super) const VALUE: Style = Style { size: 12.0, bold: false, colour: INK };
pub(super) const TICK: Style = Style { size: 12.0, bold: false, colour: MUTED };
pub(super) const EVEN_ODDS: Style = Style { size: 11.0, bold: false, colour: INK };
pub(super) const NOTE: Style = Style { size: 11.0, bold: false, colour: MUTED };
/// The sizes that a heatmap's values try, in turn.
pub(super) const CELL_SIZES: [f64; 4] = [14.0, 12.0, 10.5, 9.0];
/// The size to which crowded category names shrink before they are turned upright.
pub(super) const CROWDED_SIZE: f64 = 10.0;

// Marks.
pub(super) const HAIRLINE: f64 = 0.8;
pub(super) const RULE: f64 = 1.2;
pub(super) const LINE: f64 = 2.2;
pub(super) const MARKER_RADIUS: f64 = 3.0;
/// Markers closer than this would bead the line.
pub(super) const MARKER_SPACING: f64 = 18.0;
pub(super) const BAND_OPACITY: f64 = 0.2;
/// How far bars are lightened, so that a whisker shows against the darkest.
pub(super) const BAR_TINT: f64 = 0.2;
pub(super) const TICK_LENGTH: f64 = 4.0;
pub(super) const WHISKER_CAP: f64 = 6.0;
pub(super) const SWATCH: f64 = 12.0;
pub(super) const LONE_BAR: f64 = 20.0;
pub(super) const GROUPED_BAR: f64 = 14.0;
pub(super) const STACKED_BAR: f64 = 26.0;
pub(super) const SWING_BAR: f64 = 13.0;
pub(super) const DOT_RADIUS: f64 = 4.5;
pub(super) const DASH: f64 = 4.0;
/// How far the inside of a hollow mark is lightened.
pub(super) const HOLLOW_TINT: f64 = 0.88;
/// The white that parts neighbouring bars, segments and cells.
pub(super) const SEAM: f64 = 2.0;

// Plots.
/// The height of a line panel, when there are one, two or three across.
pub(super) const LINE_PANEL_HEIGHTS: [f64; 3] = [330.0, 260.0, 170.0];
/// The least room for a step of the measured scale, down the page and across it.
pub(super) const STEP_HEIGHT: f64 = 40.0;
pub(super) const STEP_WIDTH: f64 = 56.0;
/// The most room that names may take from the data.
pub(super) const NAME_WIDTH: f64 = 180.0;
/// The same in a tornado, whose names are phrases, when there are one or two panels across.
pub(super) const PHRASE_WIDTHS: [f64; 2] = [220.0, 140.0];
pub(super) const NOTE_WIDTH: f64 = 70.0;
pub(super) const UPRIGHT_NAME_LENGTH: f64 = 130.0;
/// The least room for the heading over the names at the ends of lines.
pub(super) const HEADING_WIDTH: f64 = 60.0;
/// The height of a histogram, when there are one, two or three across.
pub(super) const HISTOGRAM_HEIGHTS: [f64; 3] = [260.0, 170.0, 130.0];
pub(super) const NARROWEST_BIN: f64 = 5.0;
pub(super) const SCATTER_HEIGHT: f64 = 400.0;
pub(super) const SQUARE_SIDE: f64 = 520.0;
pub(super) const HEATMAP_HEIGHT: f64 = 460.0;
pub(super) const CELL_HEIGHT: f64 = 60.0;
/// Cells any smaller read better as one surface, without seams.
pub(super) const SEAMED_CELL: f64 = 14.0;
pub(super) const KEY_WIDTH: f64 = 300.0;
pub(super) const KEY_HEIGHT: f64 = 10.0;

// Colours.
pub(super) const PAPER: RGBColor = hex(0xffffff);
pub(super) const INK: RGBColor = hex(0x1f2328);
pub(super) const MUTED: RGBColor = hex(0x5f666d);
pub(super) const GREY: RGBColor = hex(0x9aa0a6);
pub(super) const PALE: RGBColor = hex(0xd9dcdf);
pub(super) const GRID: RGBColor = hex(0xe2e4e7);
pub(super) const RED: RGBColor = hex(0xc43c39);
pub(super) const BLUE: RGBColor = hex(0x2f6fb0);
/// A lone series of anything but Red's score.
pub(super) const NEUTRAL: RGBColor = hex(0x3d8791);
/// The range in which a value should fall. It is laid on translucent.
pub(super) const WANTED: RGBColor = hex(0x4f9d5d);
/// A modifier made one lower, and one higher. They differ in lightness as well as hue.
pub(super) const LOWER: RGBColor = hex(0x8574bd);
pub(super) const HIGHER: RGBColor = hex(0xe69f00);
/// After Okabe and Ito's colour-blind-safe set. Red and blue come late, since they mean the sides.
pub(super) const PALETTE: [RGBColor; 8] = [
    hex(0x5d4a9c),
    hex(0xe69f00),
    hex(0x009e73),
    hex(0xcc79a7),
    hex(0x56b4e9),
    hex(0xd55e00),
    hex(0x0072b2),
    hex(0x777777),
];
/// For series that are numbers. It darkens steadily, so the order survives a photocopier.
pub(super) const ORDERED: [RGBColor; 5] =
    [hex(0xd9b430), hex(0x5cb36b), hex(0x1f918d), hex(0x365c9a), hex(0x3f1663)];
pub(super) const SEQUENTIAL: [RGBColor; 5] =
    [hex(0xf5f7e6), hex(0xbfe0bd), hex(0x6dbba8), hex(0x2a8089), hex(0x14455c)];
pub(super) const DIVERGING: [RGBColor; 7] = [
    hex(0x2466a8),
    hex(0x6aa3cf),
    hex(0xbcd8ea),
    hex(0xf8f7f5),
    hex(0xf7c8b4),
    hex(0xe2836c),
    hex(0xb62a30),
];

const fn hex(rgb: u32) -> RGBColor {
    let [_, red, green, blue] = rgb.to_be_bytes();
    RGBColor(red, green, blue)
}
