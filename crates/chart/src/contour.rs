//! The line across a heatmap on which neither side is favoured.

use super::canvas::Xy;

/// Values in the order drawn: `[row][column]`, from the bottom left.
pub(super) type CellValues = Vec<Vec<Option<f64>>>;

/// Every edge between a cell below `level` and one that isn't, by its ends. Edges are sought only
/// along the axes that are `ordered`, across and up: between categories, they would trace no more
/// than the order of a list.
pub(super) fn edges(cells: &CellValues, level: f64, ordered: (bool, bool)) -> Vec<[Xy; 2]> {
    // The tolerance keeps exact mirror matches on one side, whatever their last digit.
    let below = |row: usize, column: usize| Some((*cells.get(row)?.get(column)?)? < level - 1e-9);
    let mut edges = Vec::new();
    for (row, values) in cells.iter().enumerate() {
        for column in 0..values.len() {
            let (x, y) = (column as f64 + 1.0, row as f64 + 1.0);
            let right = (below(row, column + 1).filter(|_| ordered.0), (x, y - 1.0));
            let above = (below(row + 1, column).filter(|_| ordered.1), (x - 1.0, y));
            for (neighbour, from) in [right, above] {
                if below(row, column).zip(neighbour).is_some_and(|(here, there)| here != there) {
                    edges.push([from, (x, y)]);
                }
            }
        }
    }
    edges
}
