//! What all charts of named rows share: panels of rows against one level scale.

use super::canvas::Canvas;
use super::horizontal_scale::HorizontalScale;
use super::panels::{PanelGrid, PanelSlot};
use super::plot_area::PlotArea;
use super::rows::NamedRows;
use super::spec::{Axis, Panel, Point, ScaleKind, Series};
use super::{axis, scale_range};

/// In a taller plot, the first rows would be too far from the ticks at its foot.
const TALL: f64 = 320.0;

/// The frame of a chart of named rows: its names, its panels and its scale.
pub(super) struct RowPlot {
    pub rows: NamedRows,
    pub grid: PanelGrid,
    pub scale: HorizontalScale,
    /// There are rules between the rows.
    parted: bool,
}

impl RowPlot {
    pub fn new(rows: NamedRows, grid: PanelGrid, mut scale: HorizontalScale, parted: bool) -> Self {
        scale.repeated = rows.height() > TALL;
        Self { rows, grid, scale, parted }
    }

    /// Draws every panel, with `row` filling each row by its index and middle.
    pub fn draw<T>(
        &self,
        canvas: &mut Canvas,
        top: f64,
        axis: &Axis,
        scale_label: &str,
        panels: &[Panel<T>],
        mut row: impl FnMut(&mut Canvas, PlotArea, (usize, f64), &T),
    ) -> f64 {
        let right = canvas.page.right;
        let top = axis::title_above(canvas, &axis.label, top, right);
        let bottom = self.grid.fill(canvas, top, panels, self.grid.width, |canvas, slot, data| {
            let area = self.open(canvas, slot, self.scale.headroom(), 0.0);
            for place in self.rows.middles(area.rect.top) {
                row(canvas, area, place, data);
            }
            self.scale.ticks.write(canvas, area.rect.left, area.rect.bottom())
        });
        self.scale.title(canvas, scale_label, bottom, self.rows.left, right)
    }

    /// Rules and names one panel. The rules between rows run `beyond` it on the right.
    pub fn open(
        &self,
        canvas: &mut Canvas,
        slot: PanelSlot,
        headroom: f64,
        beyond: f64,
    ) -> PlotArea {
        let area = self.scale.area(slot.left, slot.top + headroom, self.rows.height());
        let rect = area.rect;
        self.scale.gridlines(canvas, area);
        if self.parted {
            let left = if slot.column == 0 { canvas.page.left } else { rect.left };
            self.rows.part(canvas, rect.top, left, rect.right() + beyond);
        }
        if slot.column == 0 {
            self.rows.write_names(canvas, rect.top);
        }
        area
    }
}

/// The most series in any panel.
pub(super) fn group(panels: &[Panel<Vec<Series>>]) -> usize {
    panels.iter().map(|panel| panel.data.len()).max().unwrap_or(1)
}

/// Every series' point for every row, if it has one.
pub(super) fn points(
    axis: &Axis,
    panels: &[Panel<Vec<Series>>],
    kind: ScaleKind,
) -> Vec<Option<Point>> {
    let all = panels.iter().flat_map(|panel| &panel.data);
    all.flat_map(|series| (0..axis.ticks.len()).map(move |row| point(series, row, kind))).collect()
}

pub(super) fn point(series: &Series, row: usize, kind: ScaleKind) -> Option<Point> {
    scale_range::tidy(series.points.get(row)?, kind)
}
