//! The sizes and colours of every chart. Lengths are in the page's units.

use super::rgb::{Rgb, hex};
use super::text_style::TextStyle;

// White space.
/// Between a label and what it names.
pub(super) const NEAR: f64 = 6.0;
/// Between neighbouring labels.
pub(super) const APART: f64 = 10.0;
/// Between the parts of a figure, and between panels.
pub(super) const SECTION: f64 = 20.0;

// Type.
pub(super) const TITLE: TextStyle = TextStyle { size: 21.0, bold: true, colour: INK };
pub(super) const SUBTITLE: TextStyle = TextStyle { size: 14.5, bold: false, colour: MUTED };
/// The sizes of those two in a narrow column.
pub(super) const NARROW_HEADINGS: [f64; 2] = [18.0, 13.0];
pub(super) const PANEL_TITLE: TextStyle = TextStyle { size: 13.5, bold: true, colour: INK };
pub(super) const AXIS_TITLE: TextStyle = TextStyle { size: 12.0, bold: true, colour: MUTED };
pub(super) const LABEL: TextStyle = TextStyle { size: 12.5, bold: false, colour: INK };
pub(super) const END_LABEL: TextStyle = TextStyle { size: 12.0, bold: true, colour: INK };
pub(super) const VALUE: TextStyle = TextStyle { size: 12.0, bold: false, colour: INK };
pub(super) const TICK: TextStyle = TextStyle { size: 12.0, bold: false, colour: MUTED };
pub(super) const EVEN_ODDS: TextStyle = TextStyle { size: 11.0, bold: false, colour: INK };
pub(super) const NOTE: TextStyle = TextStyle { size: 11.0, bold: false, colour: MUTED };
/// The sizes that a heatmap's values try, in turn.
pub(super) const CELL_SIZES: [f64; 5] = [14.0, 12.0, 11.0, 10.0, 9.0];
/// The size to which crowded category names shrink before they are turned upright.
pub(super) const CROWDED_SIZE: f64 = 10.0;

// Marks.
pub(super) const HAIRLINE: f64 = 0.8;
pub(super) const RULE: f64 = 1.2;
pub(super) const LINE: f64 = 2.2;
pub(super) const THIN_LINE: f64 = 1.5;
/// Unbroken, dashed and dotted. Round ends lengthen each dash by the line's width.
pub(super) const DASHES: [&[f64]; 3] = [&[], &[5.5, 4.5], &[0.1, 4.0]];
pub(super) const MARKER_RADIUS: f64 = 3.0;
pub(super) const BADGE_RADIUS: f64 = 3.7;
/// How far apart a dense line's badges are.
pub(super) const BADGE_SPACING: f64 = 44.0;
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
/// The narrowest panel, and the narrowest with labels on both sides of its marks.
pub(super) const NARROW_PANEL: f64 = 130.0;
pub(super) const WIDE_PANEL: f64 = 220.0;
/// The narrowest of many panels in one column, which would otherwise run off the page.
pub(super) const THUMBNAIL: f64 = 68.0;
/// How far a panel may grow to name its lines at their ends.
pub(super) const TALLEST_PANEL: f64 = 360.0;
/// The least room for a step of the measured scale, down the page and across it.
pub(super) const STEP_HEIGHT: f64 = 36.0;
pub(super) const STEP_WIDTH: f64 = 56.0;
/// The most room that names may take from the data.
pub(super) const NAME_WIDTH: f64 = 220.0;
pub(super) const NOTE_WIDTH: f64 = 70.0;
pub(super) const UPRIGHT_NAME_LENGTH: f64 = 130.0;
/// The least room for the heading over the names at the ends of lines.
pub(super) const HEADING_WIDTH: f64 = 60.0;
pub(super) const NARROWEST_BIN: f64 = 5.0;
pub(super) const SQUARE_SIDE: f64 = 520.0;
/// The limits on the height of a cell, in a heatmap with few rows.
pub(super) const CELL_HEIGHTS: (f64, f64) = (24.0, 52.0);
/// Cells any smaller read better as one surface, without seams.
pub(super) const SEAMED_CELL: f64 = 14.0;
/// Values in narrower cells would be a wall of figures.
pub(super) const VALUED_CELL: f64 = 24.0;
pub(super) const KEY_WIDTH: f64 = 300.0;
pub(super) const KEY_HEIGHT: f64 = 10.0;

// Colours.
pub(super) const PAPER: Rgb = hex(0xffffff);
pub(super) const INK: Rgb = hex(0x1a1a1a);
pub(super) const MUTED: Rgb = hex(0x5c5c5c);
pub(super) const GREY: Rgb = hex(0x9a9a9a);
pub(super) const PALE: Rgb = hex(0xdadada);
pub(super) const GRID: Rgb = hex(0xe0e0e0);
/// They stay apart in each kind of colour blindness, and none is a side's red or blue.
pub(super) const PALETTE: [Rgb; 6] =
    [hex(0x4a3896), hex(0x0b8966), hex(0x56c5f4), hex(0x8b320f), hex(0xccb700), hex(0xec72ab)];
/// As many greys as a press keeps apart. A whisker shows on the darkest.
pub(super) const PRINT_FILLS: [Rgb; 4] = [hex(0x6b6b6b), hex(0xd6d6d6), hex(0xa0a0a0), PAPER];
/// For series that are numbers. It darkens steadily, so the order survives a photocopier.
pub(super) const ORDERED: [Rgb; 5] =
    [hex(0xd9b430), hex(0x5cb36b), hex(0x1f918d), hex(0x365c9a), hex(0x3f1663)];

/// The colours that mean something, in one theme.
pub(super) struct ThemeColours {
    pub red: Rgb,
    pub blue: Rgb,
    /// A lone series of anything but Red's score.
    pub neutral: Rgb,
    /// The range in which a value should fall. It is laid on translucent.
    pub wanted: Rgb,
    /// A modifier made one lower, and one higher. They differ in lightness as well as hue.
    pub lower: Rgb,
    pub higher: Rgb,
    pub sequential: &'static [Rgb],
    /// From Blue's side to Red's.
    pub diverging: &'static [Rgb],
}

pub(super) const COLOURS: ThemeColours = ThemeColours {
    red: hex(0xc43c39),
    blue: hex(0x2f6fb0),
    neutral: hex(0x3d8791),
    wanted: hex(0x4f9d5d),
    lower: hex(0x8574bd),
    higher: hex(0xebb233),
    sequential: &[hex(0xf5f7e6), hex(0xbfe0bd), hex(0x6dbba8), hex(0x2a8089), hex(0x14455c)],
    diverging: &[
        hex(0x2466a8),
        hex(0x6aa3cf),
        hex(0xbcd8ea),
        hex(0xf8f7f5),
        hex(0xf7c8b4),
        hex(0xe2836c),
        hex(0xb62a30),
    ],
};

/// Red is dark and Blue pale, as on the battle map.
pub(super) const GREYS: ThemeColours = ThemeColours {
    red: hex(0x474747),
    blue: hex(0xb4b4b4),
    neutral: hex(0x474747),
    wanted: MUTED,
    lower: hex(0xb4b4b4),
    higher: hex(0x6b6b6b),
    sequential: &[hex(0xf4f4f4), hex(0x3a3a3a)],
    diverging: &[hex(0xf6f6f6), hex(0xb0b0b0), hex(0x3a3a3a)],
};
