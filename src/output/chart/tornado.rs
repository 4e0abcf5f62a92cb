//! Effects either side of zero, a row for each cause, with a column of notes.

use super::glyph::{Form, Glyph};
use super::lane::Lane;
use super::panels::Grid;
use super::percent::MISSING;
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span};
use super::swing::{self, Stroke};
use super::text::{Block, largest};
use super::theme::{self, APART, MARGIN, NEAR, RIGHT};
use super::{Axis, Panel, Scale, ScaleKind, Swing, axis, legend};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    note_label: &str,
    panels: &[Panel<Vec<Swing>>],
) -> f64 {
    let kind = scale.kind;
    let swings = || panels.iter().flat_map(|panel| panel.data.iter().take(axis.ticks.len()));
    let plain = swings().all(|swing| swing.down.is_none() && swing.up.is_none());
    let lanes = |swing: &Swing| swing::lanes(swing, kind, plain);
    let strokes: Vec<_> = swings().flat_map(lanes).flatten().collect();

    // Labels on both sides of zero leave no room for three across.
    let columns = panels.len().clamp(1, 2);
    let pitch = theme::VALUE.line_height();
    let thickness = if plain { pitch } else { theme::SWING_BAR };
    let rows = Rows::uneven(axis, theme::PHRASE_WIDTHS[columns - 1], |index| {
        let row = panels.iter().filter_map(|panel| panel.data.get(index));
        largest(row.map(|swing| lanes(swing).len() as f64)).max(1.0) * pitch
    });
    let notes = Notes::new(note_label, panels);
    let (once, each) = if notes.alike { (notes.width, 0.0) } else { (0.0, notes.width) };
    let grid = Grid::between(rows.left, RIGHT - once, columns);
    let (ruler, span) = ruler(&strokes, kind, grid.width - each);

    let mut entries = Vec::new();
    for (role, entry) in swing::roles().into_iter().enumerate() {
        if !plain && swings().any(|swing| swing::effects(swing, kind)[role].is_some()) {
            entries.push(entry);
        }
    }
    if strokes.iter().any(|stroke| stroke.glyph.hollow) {
        entries.push(("Within the noise", Glyph::new(Form::Bar, theme::GREY).hollow(true)));
    }
    let top = legend::draw_glyphs(sheet, top, "", &entries);
    // Where it fits, the title stands directly over the names.
    let title = Block::wrap(&axis.label, theme::AXIS_TITLE, rows.left - APART - MARGIN, 1);
    let top = if title.intact { top } else { axis::title_above(sheet, &axis.label, top, RIGHT) };
    let titled = panels.iter().any(|panel| !panel.title.is_empty());
    let title_room = if title.intact && !titled { title.height() } else { 0.0 };
    let headroom = ruler.headroom().max(notes.heading.height().max(title_room) + NEAR / 2.0);

    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, swings| {
        let window = ruler.window(slot.left, slot.top + headroom, rows.height());
        let rect = window.rect;
        let over = |block: &Block| rect.top - NEAR / 2.0 - block.height();
        let last =
            slot.column + 1 == columns || slot.row * columns + slot.column + 1 == panels.len();
        let noted = notes.width > 0.0 && (last || !notes.alike);
        let right = rect.right() + if noted { notes.width } else { 0.0 };
        if slot.column == 0 {
            rows.write_names(sheet, rect.top);
            if title.intact {
                sheet.write(&title, rows.left - APART, over(&title), Align::Right);
            }
        }
        if noted {
            sheet.write(&notes.heading, right, over(&notes.heading), Align::Right);
        }
        ruler.gridlines(sheet, window);
        if !plain || noted {
            rows.part(sheet, rect.top, if slot.column == 0 { MARGIN } else { rect.left }, right);
        }
        for (index, middle) in rows.middles(rect.top) {
            let row = swings.get(index).map(lanes).unwrap_or_default();
            if row.is_empty() {
                let lane = Lane { window, kind, y: middle };
                lane.label(sheet, &Block::line(MISSING, theme::TICK), window.x(0.0), Align::Left);
            }
            for (lane, strokes) in Lane::stack(window, kind, middle, row.len(), pitch).zip(&row) {
                swing::draw(sheet, lane, strokes, thickness, &span);
            }
            if let Some(swing) = swings.get(index).filter(|_| noted) {
                sheet.write_at(&note(swing), right, middle, Align::Right);
            }
        }
        ruler.ticks.write(sheet, rect.left, rect.bottom())
    });
    ruler.title(sheet, &scale.label, bottom, rows.left, RIGHT - notes.width)
}

/// A scale just wide enough for the bars and their labels, and the span that words those labels.
fn ruler(strokes: &[Stroke], kind: ScaleKind, width: f64) -> (Ruler, Span) {
    let ends = strokes.iter().flat_map(|stroke| [stroke.point.low, stroke.point.high]);
    let range = span::extent(ends.chain([0.0]).chain(span::neutral(kind)));
    let steps = width / theme::STEP_WIDTH;
    let data = Span::exactly(kind, range, steps);
    let room = |leftward: bool| {
        largest(strokes.iter().filter(|s| s.leftward == leftward).map(|s| s.room(&data)))
    };
    let room = (room(true) + NEAR, room(false).max(theme::TICK.width(MISSING) + NEAR));
    let shown = span::padded((data.low, data.high), width, room);
    // Ticks may run on under the labels, but not so far that their names are pushed off them.
    let rim = theme::TICK.size;
    let inset = (shown.1 - shown.0) * rim / width.max(3.0 * rim);
    let ticked = ((shown.0 + inset).min(data.low), (shown.1 - inset).max(data.high));
    let pixels = |length: f64| length / (shown.1 - shown.0) * width;
    let room = (pixels(ticked.0 - shown.0), pixels(shown.1 - ticked.1));
    (Ruler::new(Span::exactly(kind, ticked, steps), width, room), data)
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
