//! Effects either side of zero, a row for each cause, with a column of notes.

use super::axis;
use super::canvas::{Align, Canvas};
use super::horizontal_scale::HorizontalScale;
use super::legend::{self, LegendSample};
use super::panels::{self, PanelGrid};
use super::row_plot::RowPlot;
use super::rows::NamedRows;
use super::scale_range::{self, ScaleRange};
use super::spec::{Axis, Panel, Scale, ScaleKind, Swing};
use super::subrow::{self, Subrow};
use super::symbol::{Symbol, SymbolShape};
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, NEAR, WIDE_PANEL};
use super::tornado_row::{self, EffectMark};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    axis: &Axis,
    measure: &Scale,
    note_label: &str,
    panels: &[Panel<Vec<Swing>>],
) -> f64 {
    let (page, kind) = (canvas.page, measure.kind);
    let swings = || panels.iter().flat_map(|panel| panel.data.iter().take(axis.ticks.len()));
    let plain = swings().all(|swing| swing.down.is_none() && swing.up.is_none());
    let subrows = |swing: &Swing| tornado_row::subrows(page, swing, kind, plain);
    let strokes: Vec<_> = swings().flat_map(subrows).flatten().collect();

    let pitch = theme::VALUE.line_height();
    let thickness = if plain { pitch } else { theme::SWING_BAR };
    let notes = NoteColumn::new(note_label, panels);
    let (once, each) = if notes.alike { (notes.width, 0.0) } else { (0.0, notes.width) };
    let name_width = panels::name_width(page, panels, WIDE_PANEL + notes.width);
    let rows = NamedRows::new(page, axis, name_width, |index| {
        let row = panels.iter().filter_map(|panel| panel.data.get(index));
        largest(row.map(|swing| subrows(swing).len() as f64)).max(1.0) * pitch
    });
    // Side by side, panels are worth a squeeze.
    let grid = PanelGrid::beside(&rows, page.right - once, panels, 0.8 * WIDE_PANEL + each);
    let filled = swings().filter(|swing| !subrows(swing).is_empty()).count();
    let missing = subrow::missing(canvas, filled < panels.len() * axis.ticks.len());
    let (scale, span) = scale(canvas, &strokes, kind, grid.width - each, missing.width());

    let mut entries = Vec::new();
    for (role, entry) in tornado_row::roles(page).into_iter().enumerate() {
        if !plain && swings().any(|swing| tornado_row::effects(swing, kind)[role].is_some()) {
            entries.push(entry);
        }
    }
    if strokes.iter().any(|stroke| stroke.symbol.hollow) {
        entries.push(("Within the noise", Symbol::new(SymbolShape::Bar, theme::GREY).hollow(true)));
    }
    let entries =
        entries.into_iter().map(|(name, symbol)| (canvas.say(name), LegendSample::Swatch(symbol)));
    let top = legend::draw(canvas, top, "", entries.collect::<Vec<_>>());
    // Where it fits, the title stands directly over the names.
    let names_end = rows.left - APART;
    let title = TextBlock::wrap(&axis.label, theme::AXIS_TITLE, names_end - page.left, 1);
    let top =
        if title.intact { top } else { axis::title_above(canvas, &axis.label, top, page.right) };
    let titled = panels.iter().any(|panel| !panel.title.is_empty());
    let title_room = if title.intact && !titled { title.height() } else { 0.0 };
    let row_plot = RowPlot::new(rows, grid, scale, !plain || notes.width > 0.0);
    let headroom =
        row_plot.scale.headroom().max(notes.heading.height().max(title_room) + NEAR / 2.0);

    let bottom = grid.fill(canvas, top, panels, grid.width, |canvas, slot, swings| {
        let place = slot.row * grid.columns + slot.column;
        let last = slot.column + 1 == grid.columns || place + 1 == panels.len();
        let noted = notes.width > 0.0 && (last || !notes.alike);
        let beyond = if noted { notes.width } else { 0.0 };
        let area = row_plot.open(canvas, slot, headroom, beyond);
        let (rect, right) = (area.rect, area.rect.right() + beyond);
        let over = |block: &TextBlock| rect.top - NEAR / 2.0 - block.height();
        if slot.column == 0 && title.intact {
            canvas.write(&title, names_end, over(&title), Align::Right);
        }
        if noted {
            canvas.write(&notes.heading, right, over(&notes.heading), Align::Right);
        }
        for (index, middle) in row_plot.rows.middles(rect.top) {
            let row = swings.get(index).map(subrows).unwrap_or_default();
            if row.is_empty() {
                Subrow { area, kind, y: middle }.label(canvas, &missing, area.x(0.0), Align::Left);
            }
            for (subrow, strokes) in Subrow::stack(area, kind, middle, row.len(), pitch).zip(&row) {
                tornado_row::draw(canvas, subrow, strokes, thickness, &span);
            }
            if let Some(swing) = swings.get(index).filter(|_| noted) {
                canvas.write_at(&note(swing), right, middle, Align::Right);
            }
        }
        row_plot.scale.ticks.write(canvas, rect.left, rect.bottom())
    });
    row_plot.scale.title(
        canvas,
        &measure.label,
        bottom,
        row_plot.rows.left,
        page.right - notes.width,
    )
}

/// A scale just wide enough for the bars and their labels, and the span that words those labels.
fn scale(
    canvas: &mut Canvas,
    strokes: &[EffectMark],
    kind: ScaleKind,
    width: f64,
    missing: f64,
) -> (HorizontalScale, ScaleRange) {
    let ends = strokes.iter().flat_map(|stroke| [stroke.point.low, stroke.point.high]);
    let range = scale_range::extent(ends.chain([0.0]).chain(scale_range::neutral(kind)));
    let steps = width / theme::STEP_WIDTH;
    let data = ScaleRange::exactly(kind, range, steps);
    let room = |leftward: bool| {
        largest(strokes.iter().filter(|s| s.leftward == leftward).map(|s| s.room(&data)))
    };
    let room = (room(true) + NEAR, room(false).max(missing + NEAR));
    let shown = scale_range::padded((data.low, data.high), width, room);
    // Ticks may run on under the labels, but not so far that their names are pushed off them.
    let rim = theme::TICK.size;
    let inset = (shown.1 - shown.0) * rim / width.max(3.0 * rim);
    let ticked = ((shown.0 + inset).min(data.low), (shown.1 - inset).max(data.high));
    let pixels = |length: f64| length / (shown.1 - shown.0) * width;
    let room = (pixels(ticked.0 - shown.0), pixels(shown.1 - ticked.1));
    (HorizontalScale::new(canvas, ScaleRange::exactly(kind, ticked, steps), width, room), data)
}

/// The column of notes.
struct NoteColumn {
    heading: TextBlock,
    /// With the gap before it. Zero if there are no notes.
    width: f64,
    /// Every panel has the same notes, so one column serves those side by side.
    alike: bool,
}

impl NoteColumn {
    fn new(label: &str, panels: &[Panel<Vec<Swing>>]) -> Self {
        let swings = panels.iter().flat_map(|panel| &panel.data);
        let widest = largest(swings.map(|swing| note(swing).width()));
        let label = if widest > 0.0 { label } else { "" };
        let heading = TextBlock::wrap(label, theme::AXIS_TITLE, theme::NOTE_WIDTH, 3);
        let width = if widest > 0.0 { APART + NEAR + widest.max(heading.width()) } else { 0.0 };
        let alike = panels.windows(2).all(|pair| {
            pair[0].data.iter().map(|s| &s.note).eq(pair[1].data.iter().map(|s| &s.note))
        });
        Self { heading, width, alike }
    }
}

fn note(swing: &Swing) -> TextBlock {
    TextBlock::wrap(&swing.note, theme::TICK, theme::NOTE_WIDTH, 1)
}
