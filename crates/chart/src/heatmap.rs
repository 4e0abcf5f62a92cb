//! A grid of coloured cells.

use super::axis::{self, PlacedTick};
use super::canvas::{Align, Canvas, MarkShape};
use super::colour_key::ColourKey;
use super::contour::{self, CellValues};
use super::heatmap_cell::{self, CellText};
use super::panels::{self, PanelGrid};
use super::plot_area::{PageRect, PlotArea};
use super::spec::{Axis, Panel, Point, Scale};
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, NARROW_PANEL, NEAR, SEAM, VALUED_CELL};
use super::tick_labels::TickLabels;
use super::{scale_range, subrow};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    x: &Axis,
    y: &Axis,
    scale: &Scale,
    panels: &[Panel<Vec<Vec<Point>>>],
) -> f64 {
    let (page, kind) = (canvas.page, scale.kind);
    let (xs, mut ys) = (axis::stops(x), axis::stops(y));
    let ordered = (axis::positions(x).is_some(), axis::positions(y).is_some());
    if !ordered.1 {
        // Numbers rise up the page, but a list is read downwards.
        ys.reverse();
    }
    let (across, up) = (xs.len() as f64, ys.len() as f64);
    let cells = |panel: &Panel<Vec<Vec<Point>>>| {
        let value = |x: &PlacedTick, y: &PlacedTick| {
            Some(scale_range::tidy(panel.data.get(y.index)?.get(x.index)?, kind)?.value)
        };
        let data = ys.iter().map(|y| xs.iter().map(|x| value(x, y)).collect()).collect();
        Panel::<CellValues> { title: panel.title.clone(), data }
    };
    let all = panels.iter().flat_map(|panel| &panel.data).flatten();
    let points: Vec<_> = all.filter_map(|point| scale_range::tidy(point, kind)).collect();
    let key = ColourKey::new(page, &points, kind);
    let panels: Vec<_> = panels.iter().map(cells).collect();

    let name_width = page.name_width(theme::WIDE_PANEL).max(page.content() / 3.0);
    let names: Vec<_> =
        ys.iter().map(|y| TextBlock::wrap(y.name, theme::LABEL, name_width, 3)).collect();
    let left = page.left + largest(names.iter().map(TextBlock::width)) + APART;
    // A few panels are kept wide enough to show their values. Many are read by colour.
    let valued = (across * VALUED_CELL).clamp(NARROW_PANEL, 280.0);
    let least =
        if panels.len() > 6 && ordered.0 { panels::least_width(page, &panels) } else { valued };
    let grid = PanelGrid::new(left, page.right, &panels, least);
    let cell_width = grid.width / across;
    let tallest = (cell_width * 0.8).clamp(theme::CELL_HEIGHTS.0, theme::CELL_HEIGHTS.1);
    let mut cell_height =
        (panels::height(grid.width).min(grid.width * 0.75) * 1.3 / up).min(tallest);
    if !ordered.1 {
        // A category can't be guessed from its neighbours, so every row gets room for its name.
        cell_height = cell_height.max(largest(names.iter().map(TextBlock::height)) + SEAM);
    }
    let named = named_rows(&ys, &names, cell_height);
    let places: Vec<_> = (0..xs.len()).map(|rank| (rank as f64 + 0.5) * cell_width).collect();
    let ticks = TickLabels::fit(canvas, &xs, &places, grid.width, ordered.0, theme::LABEL);
    let values: Vec<_> = panels.iter().flat_map(|panel| &panel.data).flatten().copied().collect();
    let missing = subrow::missing(canvas, values.contains(&None)).lines.concat();
    let text = |value: Option<f64>| value.map_or(missing.clone(), |value| key.span.label(value));
    let cell_text = CellText::fit(page, values.into_iter().map(text), cell_width, cell_height);

    let edges = |cells: &CellValues| {
        scale_range::neutral(kind).map_or(Vec::new(), |level| contour::edges(cells, level, ordered))
    };
    let traced = panels.iter().any(|panel| !edges(&panel.data).is_empty());
    let top = key.draw(canvas, top, &scale.label, traced) + APART;
    let top = axis::title_above(canvas, &y.label, top, page.right);
    let bottom = grid.fill(canvas, top, &panels, grid.width, |canvas, slot, cells| {
        let rect = PageRect {
            left: slot.left,
            top: slot.top,
            width: grid.width,
            height: cell_height * up,
        };
        let area = PlotArea { rect, across: (0.0, across), up: (0.0, up) };
        for (row, values) in cells.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let words = cell_text.map(|cell_text| (cell_text, text(value)));
                heatmap_cell::draw(
                    canvas,
                    area,
                    (column as f64, row as f64),
                    value.map(|v| key.colour(v)),
                    words,
                );
            }
        }
        if cell_width.min(cell_height) >= theme::SEAMED_CELL {
            seams(canvas, area);
        } else {
            ticks.mark(canvas, rect.left, rect.bottom());
        }
        for edge in edges(cells) {
            canvas.plot(area, MarkShape::Line(edge.into(), theme::LINE), theme::INK);
        }
        for &rank in named.iter().filter(|_| slot.column == 0) {
            canvas.write_at(&names[rank], left - APART, area.y(rank as f64 + 0.5), Align::Right);
        }
        ticks.write(canvas, rect.left, rect.bottom())
    });
    axis::title_below(canvas, &x.label, bottom, left, page.right)
}

/// The rows whose names there is room for.
fn named_rows(stops: &[PlacedTick], names: &[TextBlock], pitch: f64) -> Vec<usize> {
    let tallest = largest(names.iter().map(TextBlock::height));
    // Once some must go, the rest may as well have air between them.
    let room = if pitch < tallest { tallest + NEAR } else { pitch };
    let starts = (0..stops.len()).map(|rank| rank as f64 * pitch);
    axis::thin(stops, &starts.map(|start| (start, start + room)).collect::<Vec<_>>())
}

fn seams(canvas: &mut Canvas, area: PlotArea) {
    let (across, up) = (area.across.1, area.up.1);
    let upright = (1..across as u32).map(f64::from).map(|x| vec![(x, 0.0), (x, up)]);
    let level = (1..up as u32).map(f64::from).map(|y| vec![(0.0, y), (across, y)]);
    for ends in upright.chain(level) {
        canvas.plot(area, MarkShape::Line(ends, theme::RULE), theme::PAPER);
    }
}
