//! What all charts of named rows share: panels of rows against one level scale.

use super::panels::{Grid, Slot};
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::Sheet;
use super::window::Window;
use super::{Axis, Panel, Point, ScaleKind, Series, axis, span};

/// In a taller plot, the first rows would be too far from the ticks at its foot.
const TALL: f64 = 320.0;

pub(super) struct Ladder {
    pub rows: Rows,
    pub grid: Grid,
    pub ruler: Ruler,
    /// There are rules between the rows.
    parted: bool,
}

impl Ladder {
    pub fn new(rows: Rows, grid: Grid, mut ruler: Ruler, parted: bool) -> Self {
        ruler.repeated = rows.height() > TALL;
        Self { rows, grid, ruler, parted }
    }

    /// Draws every panel, with `row` filling each row by its index and middle.
    pub fn draw<T>(
        &self,
        sheet: &mut Sheet,
        top: f64,
        axis: &Axis,
        scale_label: &str,
        panels: &[Panel<T>],
        mut row: impl FnMut(&mut Sheet, Window, (usize, f64), &T),
    ) -> f64 {
        let right = sheet.page.right;
        let top = axis::title_above(sheet, &axis.label, top, right);
        let bottom = self.grid.fill(sheet, top, panels, self.grid.width, |sheet, slot, data| {
            let window = self.open(sheet, slot, self.ruler.headroom(), 0.0);
            for place in self.rows.middles(window.rect.top) {
                row(sheet, window, place, data);
            }
            self.ruler.ticks.write(sheet, window.rect.left, window.rect.bottom())
        });
        self.ruler.title(sheet, scale_label, bottom, self.rows.left, right)
    }

    /// Rules and names one panel. The rules between rows run `beyond` it on the right.
    pub fn open(&self, sheet: &mut Sheet, slot: Slot, headroom: f64, beyond: f64) -> Window {
        let window = self.ruler.window(slot.left, slot.top + headroom, self.rows.height());
        let rect = window.rect;
        self.ruler.gridlines(sheet, window);
        if self.parted {
            let left = if slot.column == 0 { sheet.page.left } else { rect.left };
            self.rows.part(sheet, rect.top, left, rect.right() + beyond);
        }
        if slot.column == 0 {
            self.rows.write_names(sheet, rect.top);
        }
        window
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
    span::tidy(series.points.get(row)?, kind)
}
