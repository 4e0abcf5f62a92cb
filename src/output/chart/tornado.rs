//! Effects either side of zero, a row for each cause, with a column of notes.

use super::glyph::{Form, Glyph};
use super::ladder::Ladder;
use super::lane::{self, Lane};
use super::legend::{self, Key};
use super::panels::{self, Grid};
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span};
use super::swing::{self, Stroke};
use super::text::{Block, largest};
use super::theme::{self, APART, NEAR, WIDE_PANEL};
use super::{Axis, Panel, Scale, ScaleKind, Swing, axis};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    note_label: &str,
    panels: &[Panel<Vec<Swing>>],
) -> f64 {
    let (page, kind) = (sheet.page, scale.kind);
    let swings = || panels.iter().flat_map(|panel| panel.data.iter().take(axis.ticks.len()));
    let plain = swings().all(|swing| swing.down.is_none() && swing.up.is_none());
    let lanes = |swing: &Swing| swing::lanes(page, swing, kind, plain);
    let strokes: Vec<_> = swings().flat_map(lanes).flatten().collect();

    let pitch = theme::VALUE.line_height();
    let thickness = if plain { pitch } else { theme::SWING_BAR };
    let notes = Notes::new(note_label, panels);
    let (once, each) = if notes.alike { (notes.width, 0.0) } else { (0.0, notes.width) };
    let name_width = panels::name_width(page, panels, WIDE_PANEL + notes.width);
    let rows = Rows::new(page, axis, name_width, |index| {
        let row = panels.iter().filter_map(|panel| panel.data.get(index));
        largest(row.map(|swing| lanes(swing).len() as f64)).max(1.0) * pitch
    });
    // Side by side, panels are worth a squeeze.
    let grid = Grid::beside(&rows, page.right - once, panels, 0.8 * WIDE_PANEL + each);
    let filled = swings().filter(|swing| !lanes(swing).is_empty()).count();
    let missing = lane::missing(sheet, filled < panels.len() * axis.ticks.len());
    let (ruler, span) = ruler(sheet, &strokes, kind, grid.width - each, missing.width());

    let mut entries = Vec::new();
    for (role, entry) in swing::roles(page).into_iter().enumerate() {
        if !plain && swings().any(|swing| swing::effects(swing, kind)[role].is_some()) {
            entries.push(entry);
        }
    }
    if strokes.iter().any(|stroke| stroke.glyph.hollow) {
        entries.push(("Within the noise", Glyph::new(Form::Bar, theme::GREY).hollow(true)));
    }
    let entries = entries.into_iter().map(|(name, glyph)| (sheet.say(name), Key::Swatch(glyph)));
    let top = legend::draw(sheet, top, "", entries.collect::<Vec<_>>());
    // Where it fits, the title stands directly over the names.
    let names_end = rows.left - APART;
    let title = Block::wrap(&axis.label, theme::AXIS_TITLE, names_end - page.left, 1);
    let top =
        if title.intact { top } else { axis::title_above(sheet, &axis.label, top, page.right) };
    let titled = panels.iter().any(|panel| !panel.title.is_empty());
    let title_room = if title.intact && !titled { title.height() } else { 0.0 };
    let ladder = Ladder::new(rows, grid, ruler, !plain || notes.width > 0.0);
    let headroom = ladder.ruler.headroom().max(notes.heading.height().max(title_room) + NEAR / 2.0);

    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, swings| {
        let place = slot.row * grid.columns + slot.column;
        let last = slot.column + 1 == grid.columns || place + 1 == panels.len();
        let noted = notes.width > 0.0 && (last || !notes.alike);
        let beyond = if noted { notes.width } else { 0.0 };
        let window = ladder.open(sheet, slot, headroom, beyond);
        let (rect, right) = (window.rect, window.rect.right() + beyond);
        let over = |block: &Block| rect.top - NEAR / 2.0 - block.height();
        if slot.column == 0 && title.intact {
            sheet.write(&title, names_end, over(&title), Align::Right);
        }
        if noted {
            sheet.write(&notes.heading, right, over(&notes.heading), Align::Right);
        }
        for (index, middle) in ladder.rows.middles(rect.top) {
            let row = swings.get(index).map(lanes).unwrap_or_default();
            if row.is_empty() {
                Lane { window, kind, y: middle }.label(sheet, &missing, window.x(0.0), Align::Left);
            }
            for (lane, strokes) in Lane::stack(window, kind, middle, row.len(), pitch).zip(&row) {
                swing::draw(sheet, lane, strokes, thickness, &span);
            }
            if let Some(swing) = swings.get(index).filter(|_| noted) {
                sheet.write_at(&note(swing), right, middle, Align::Right);
            }
        }
        ladder.ruler.ticks.write(sheet, rect.left, rect.bottom())
    });
    ladder.ruler.title(sheet, &scale.label, bottom, ladder.rows.left, page.right - notes.width)
}

/// A scale just wide enough for the bars and their labels, and the span that words those labels.
fn ruler(
    sheet: &mut Sheet,
    strokes: &[Stroke],
    kind: ScaleKind,
    width: f64,
    missing: f64,
) -> (Ruler, Span) {
    let ends = strokes.iter().flat_map(|stroke| [stroke.point.low, stroke.point.high]);
    let range = span::extent(ends.chain([0.0]).chain(span::neutral(kind)));
    let steps = width / theme::STEP_WIDTH;
    let data = Span::exactly(kind, range, steps);
    let room = |leftward: bool| {
        largest(strokes.iter().filter(|s| s.leftward == leftward).map(|s| s.room(&data)))
    };
    let room = (room(true) + NEAR, room(false).max(missing + NEAR));
    let shown = span::padded((data.low, data.high), width, room);
    // Ticks may run on under the labels, but not so far that their names are pushed off them.
    let rim = theme::TICK.size;
    let inset = (shown.1 - shown.0) * rim / width.max(3.0 * rim);
    let ticked = ((shown.0 + inset).min(data.low), (shown.1 - inset).max(data.high));
    let pixels = |length: f64| length / (shown.1 - shown.0) * width;
    let room = (pixels(ticked.0 - shown.0), pixels(shown.1 - ticked.1));
    (Ruler::new(sheet, Span::exactly(kind, ticked, steps), width, room), data)
}

/// The column of notes.
struct Notes {
    heading: Block,
    /// With the gap before it. Zero if there are no notes.
    width: f64,
    /// Every panel has the same notes, so one column serves those side by side.
    alike: bool,
}

impl Notes {
    fn new(label: &str, panels: &[Panel<Vec<Swing>>]) -> Self {
        let swings = panels.iter().flat_map(|panel| &panel.data);
        let widest = largest(swings.map(|swing| note(swing).width()));
        let label = if widest > 0.0 { label } else { "" };
        let heading = Block::wrap(label, theme::AXIS_TITLE, theme::NOTE_WIDTH, 3);
        let width = if widest > 0.0 { APART + NEAR + widest.max(heading.width()) } else { 0.0 };
        let alike = panels.windows(2).all(|pair| {
            pair[0].data.iter().map(|s| &s.note).eq(pair[1].data.iter().map(|s| &s.note))
        });
        Self { heading, width, alike }
    }
}

fn note(swing: &Swing) -> Block {
    Block::wrap(&swing.note, theme::TICK, theme::NOTE_WIDTH, 1)
}
