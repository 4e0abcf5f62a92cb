//! Ruled shading. It is drawn stroke by stroke, since programs and printers differ over patterns.

use super::canvas::Xy;
use super::plot_area::PageRect;

const PITCH: f64 = 4.5;

/// Which way the lines of shading run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hatch {
    None,
    Rising,
    Upright,
    Falling,
    Crossed,
}

impl Hatch {
    pub const ALL: [Self; 5] =
        [Self::None, Self::Rising, Self::Upright, Self::Falling, Self::Crossed];

    /// Lines that shade the rectangle. Each turns along the edge, where a border will hide it.
    pub fn lines(self, rect: PageRect) -> Vec<Vec<Xy>> {
        let leans: &[f64] = match self {
            Self::None => &[],
            Self::Rising => &[-1.0],
            Self::Upright => &[0.0],
            Self::Falling => &[1.0],
            Self::Crossed => &[-1.0, 1.0],
        };
        leans.iter().map(|&lean| zigzag(rect, lean)).filter(|line| !line.is_empty()).collect()
    }
}

/// Each stroke moves `lean` to the right for each unit down.
fn zigzag(rect: PageRect, lean: f64) -> Vec<Xy> {
    let pitch = PITCH * (1.0 + lean * lean).sqrt();
    let shift = lean * rect.height;
    let first = rect.left - shift.max(0.0) + pitch / 2.0;
    let count = ((rect.right() - shift.min(0.0) - first) / pitch).ceil() as u32;
    let mut line = Vec::new();
    for stroke in 0..count {
        let x = first + f64::from(stroke) * pitch;
        // A stroke that runs out of the side follows it to the corner.
        let inside = |at: f64| at.max(rect.left).min(rect.right());
        let (from, to) = (inside(x), inside(x + shift));
        let down =
            |at: f64, upright| if lean == 0.0 { upright } else { rect.top + (at - x) / lean };
        let (top, bottom) = (rect.top, rect.bottom());
        let mut points =
            [(from, top), (from, down(from, top)), (to, down(to, bottom)), (to, bottom)];
        if stroke % 2 == 1 {
            points.reverse();
        }
        line.extend(points);
    }
    line.dedup_by(|a, b| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 1e-6);
    line
}
