//! Random terrain. Every piece has a twin at the other end, so neither side is favoured.

use engine::dice::{Dice, Key};
use glam::{Vec2, vec2};

use crate::field::{Feature, Piece, Rect, heading};

/// Each as likely. All can be crossed, so no table can keep the armies apart.
pub(super) const FEATURES: [Feature; 10] = {
    use Feature::{Hill, Marsh, Stream, Village, Wood};
    [Wood, Wood, Wood, Hill, Hill, Hill, Village, Village, Marsh, Stream]
};
/// The square strides of table to each piece, by default.
const SPARSENESS: f32 = 22.0;
/// Rule sets number their keys from 0.
const SCATTER: Key = Key::new(253);

pub(super) fn scatter(
    half: Vec2,
    stride: f32,
    count: Option<u32>,
    dice: &mut impl Dice,
) -> Vec<Piece> {
    let count =
        count.unwrap_or((4.0 * half.element_product() / (stride * stride) / SPARSENESS) as u32);
    let mut pieces: Vec<Piece> = Vec::new();
    let mut between =
        |least: f32, most: f32| least + (most - least) * dice.pick(SCATTER, 1000) as f32 / 1000.0;
    for _ in 0..count.div_ceil(2) {
        // A piece that finds no room in a few tries is left in the box.
        for _ in 0..4 {
            let feature = FEATURES[between(0.0, FEATURES.len() as f32) as usize];
            // A stream runs right across the table, through the middle, and is its own twin.
            if feature == Feature::Stream {
                if !pieces.is_empty() {
                    continue;
                }
                let facing = heading(f64::from(between(20.0, 160.0)));
                let half = vec2(half.length(), stride / 10.0);
                pieces.push(Piece::new(feature, Rect { centre: Vec2::ZERO, facing, half }));
                break;
            }
            let size = match feature {
                Feature::Village => vec2(between(0.7, 1.2), between(0.4, 0.6)),
                _ => vec2(between(1.0, 2.2), between(0.6, 1.2)),
            };
            let rect = Rect {
                centre: vec2(between(-0.9, 0.9), between(0.0, 0.7)) * half,
                facing: heading(f64::from(between(-50.0, 50.0))),
                half: size * stride / 2.0,
            };
            let clear = rect.grown(stride / 4.0);
            if !clear.overlaps(&rect.opposite())
                && !pieces.iter().any(|piece| clear.overlaps(&piece.rect))
            {
                pieces.extend([rect, rect.opposite()].map(|rect| Piece::new(feature, rect)));
                break;
            }
        }
    }
    pieces
}
