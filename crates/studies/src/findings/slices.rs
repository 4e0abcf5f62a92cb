//! Cuts a sweep into the parts that one chart or table can show.

use engine::stats::evenly;

use crate::experiment::Sweep;

/// One combination of the axes that a chart does not run along.
pub struct Slice {
    pub title: String,
    /// The cell at which the other axes are at their first points.
    pub cell: usize,
}

impl Slice {
    /// The label for one tick of an axis, where all slices share a chart.
    pub fn row(&self, axis: &str, tick: &str) -> String {
        match (self.title.as_str(), tick) {
            ("", _) => tick.into(),
            (title, "") => title.into(),
            (title, _) if axis.is_empty() => format!("{title}; {tick}"),
            (title, _) => format!("{title}; {axis}: {tick}"),
        }
    }
}

impl Sweep {
    /// The combinations of every axis but those `along`, with some held at `only` one point. Also
    /// says whether any had to be left out to keep to `most`.
    pub fn slices(
        &self,
        along: &[usize],
        only: &[(usize, usize)],
        most: usize,
    ) -> (Vec<Slice>, bool) {
        let is_free =
            |axis: &usize| !along.contains(axis) && !only.iter().any(|(held, _)| held == axis);
        let free: Vec<usize> = (0..self.axes.len()).filter(is_free).collect();
        let count: usize = free.iter().map(|&axis| self.axes[axis].points.len()).product();
        let start: usize = only.iter().map(|&(axis, point)| point * self.stride(axis)).sum();
        let slice = |mut number: usize| {
            let (mut cell, mut parts) = (start, Vec::new());
            for &axis in free.iter().rev() {
                let point = number % self.axes[axis].points.len();
                number /= self.axes[axis].points.len();
                cell += point * self.stride(axis);
                parts.insert(0, self.caption(axis, point));
            }
            Slice { title: parts.join("; "), cell }
        };
        (evenly(count, most).into_iter().map(slice).collect(), count > most)
    }
}
