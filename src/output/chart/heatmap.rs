//! A grid of coloured cells.

use super::axis::{self, Stop};
use super::colour::ink_on;
use super::colour_key::ColourKey;
use super::font::Style;
use super::panels::{self, Grid};
use super::percent::MISSING;
use super::sheet::{Align, Shape, Sheet};
use super::span::{self, EVEN};
use super::text::{Block, largest};
use super::theme::{self, APART, MARGIN, NEAR, RIGHT, SEAM, SECTION};
use super::tick_labels::TickLabels;
use super::window::{Rect, Window};
use super::{Axis, Panel, Point, Scale, ScaleKind};

/// Values in the order drawn: `[row][column]`, from the bottom left.
type Cells = Vec<Vec<Option<f64>>>;

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x: &Axis,
    y: &Axis,
    scale: &Scale,
    panels: &[Panel<Vec<Vec<Point>>>],
) -> f64 {
    let (xs, mut ys) = (axis::stops(x), axis::stops(y));
    if axis::positions(y).is_none() {
        // Numbers rise up the page, but a list is read downwards.
        ys.reverse();
    }
    // Between categories, a contour would only trace the order in which they were listed.
    let ordered = axis::positions(x).is_some() && axis::positions(y).is_some();
    let (across, up) = (xs.len() as f64, ys.len() as f64);
    let all = panels.iter().flat_map(|panel| &panel.data).flatten();
    let points: Vec<_> = all.filter_map(|point| span::tidy(point, scale.kind)).collect();
    let key = ColourKey::new(&points, scale.kind);

    // Cells need more width than lines do, to hold their values.
    let columns = panels::columns(panels.len()).min(if panels.len() > 6 { 3 } else { 2 });
    let most_height = theme::HEATMAP_HEIGHT / (columns as f64).sqrt();
    let mut cell_height = (most_height / up).min(theme::CELL_HEIGHT / (columns as f64).sqrt());
    if axis::positions(y).is_none() {
        // A category can't be guessed from its neighbours, so every row gets room for its name.
        cell_height = cell_height.max(theme::LABEL.line_height());
    }
    let names = row_names(&ys, cell_height);
    let left = MARGIN + largest(names.iter().map(|(_, name)| name.width())) + APART;
    let grid = Grid::new(left, columns);
    let cell_width = grid.width / across;
    let places: Vec<_> = (0..xs.len()).map(|rank| (rank as f64 + 0.5) * cell_width).collect();
    let ticks =
        TickLabels::fit(&xs, &places, grid.width, axis::positions(x).is_some(), theme::LABEL);
    let style = value_style(&points, &key, cell_width, cell_height);

    let top = key.draw(sheet, top, &scale.label) + SECTION;
    let top = axis::title_above(sheet, &y.label, top, RIGHT);
    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, data| {
        let rect =
            Rect { left: slot.left, top: slot.top, width: grid.width, height: cell_height * up };
        let window = Window { rect, across: (0.0, across), up: (0.0, up) };
        let value = |x: &Stop, y: &Stop| {
            Some(span::tidy(data.get(y.index)?.get(x.index)?, scale.kind)?.value)
        };
        let cells: Cells = ys.iter().map(|y| xs.iter().map(|x| value(x, y)).collect()).collect();
        fill(sheet, window, &cells, &key, style);
        if cell_width.min(cell_height) >= theme::SEAMED_CELL {
            seams(sheet, window);
        } else {
            ticks.mark(sheet, rect.left, rect.bottom());
        }
        if ordered && scale.kind == ScaleKind::Score {
            trace_even_odds(sheet, window, &cells);
        }
        for (rank, name) in names.iter().filter(|_| slot.column == 0) {
            sheet.write_at(name, left - APART, window.y(*rank as f64 + 0.5), Align::Right);
        }
        ticks.write(sheet, rect.left, rect.bottom())
    });
    axis::title_below(sheet, &x.label, bottom, left, RIGHT)
}

/// The names that there is room for, each with its row.
fn row_names(stops: &[Stop], pitch: f64) -> Vec<(usize, Block)> {
    let line = theme::LABEL.line_height();
    let lines = (pitch / line).clamp(1.0, 3.0) as usize;
    // Once some must go, the rest may as well have air between them.
    let room = if pitch < line { line + NEAR } else { pitch };
    let starts = (0..stops.len()).map(|rank| rank as f64 * pitch);
    let extents: Vec<_> = starts.map(|start| (start, start + room)).collect();
    let name = |rank: usize| Block::wrap(stops[rank].name, theme::LABEL, theme::NAME_WIDTH, lines);
    axis::thin(stops, &extents).into_iter().map(|rank| (rank, name(rank))).collect()
}

/// The largest type in which every cell can show its value.
fn value_style(points: &[Point], key: &ColourKey, width: f64, height: f64) -> Option<Style> {
    let mut styles = theme::CELL_SIZES.into_iter().map(|size| theme::VALUE.sized(size));
    styles.find(|style| {
        let fits = |text: &str| style.width(text) + 2.0 * SEAM <= width;
        style.line_height() + SEAM <= height
            && fits(MISSING)
            && points.iter().all(|point| fits(&key.span.label(point.value)))
    })
}

fn fill(sheet: &mut Sheet, window: Window, cells: &Cells, key: &ColourKey, style: Option<Style>) {
    for (row, values) in cells.iter().enumerate() {
        for (column, value) in values.iter().enumerate() {
            let (x, y) = (column as f64, row as f64);
            let colour = value.map_or(theme::PALE, |value| key.colour(value));
            // Each cell runs on under the next, or smoothing would let paper show between them.
            let far = ((x + 1.5).min(window.across.1), (y + 1.5).min(window.up.1));
            sheet.plot(window, Shape::Box((x, y), far), colour);
            if let Some(style) = style {
                let text = value.map_or(MISSING.into(), |value| key.span.label(value));
                let label = Block::line(&text, style.coloured(ink_on(colour)));
                sheet.write_at(&label, window.x(x + 0.5), window.y(y + 0.5), Align::Centre);
            }
        }
    }
}

fn seams(sheet: &mut Sheet, window: Window) {
    let (across, up) = (window.across.1, window.up.1);
    let upright = (1..across as u32).map(f64::from).map(|x| vec![(x, 0.0), (x, up)]);
    let level = (1..up as u32).map(f64::from).map(|y| vec![(0.0, y), (across, y)]);
    for ends in upright.chain(level) {
        sheet.plot(window, Shape::Line(ends, theme::RULE), theme::PAPER);
    }
}

/// Inks every edge between a cell that favours Blue and one that doesn't.
fn trace_even_odds(sheet: &mut Sheet, window: Window, cells: &Cells) {
    // The tolerance keeps exact mirror matches on one side, whatever their last digit.
    let blue = |row: usize, column: usize| Some((*cells.get(row)?.get(column)?)? < EVEN - 1e-9);
    for (row, values) in cells.iter().enumerate() {
        for column in 0..values.len() {
            let (x, y) = (column as f64 + 1.0, row as f64 + 1.0);
            let edges =
                [(blue(row, column + 1), (x, y - 1.0)), (blue(row + 1, column), (x - 1.0, y))];
            for (neighbour, from) in edges {
                if blue(row, column).zip(neighbour).is_some_and(|(here, there)| here != there) {
                    sheet.plot(window, Shape::Line(vec![from, (x, y)], theme::LINE), theme::INK);
                }
            }
        }
    }
}
