//! Which parts of a map are taken.

use rustc_hash::FxHashMap;
use wargame::field::Rect;

const SQUARE: f32 = 32.0;

/// Rectangles, filed under the squares that they reach, so that a crowded map is quick to search.
#[derive(Clone, Default)]
pub(super) struct Occupancy(FxHashMap<(i32, i32), Vec<Rect>>);

impl Occupancy {
    pub fn take(&mut self, rect: Rect) {
        for square in squares(&rect) {
            self.0.entry(square).or_default().push(rect);
        }
    }

    pub fn is_free(&self, rect: &Rect) -> bool {
        let mut near = squares(rect).filter_map(|square| self.0.get(&square)).flatten();
        !near.any(|other| other.overlaps(rect))
    }
}

fn squares(rect: &Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
    let square = |side: f32| ((rect.centre + side * rect.extent()) / SQUARE).floor();
    let (low, high) = (square(-1.0), square(1.0));
    let rows = low.y as i32..=high.y as i32;
    (low.x as i32..=high.x as i32).flat_map(move |x| rows.clone().map(move |y| (x, y)))
}
