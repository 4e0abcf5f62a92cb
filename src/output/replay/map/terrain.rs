//! The ground of a map: the table, its terrain and a scale bar.

use chart::{Anchor, Svg, TextStyle, hex};
use engine::input::{Word, title_case};
use glam::{Vec2, vec2};
use wargame::field::{Feature, Piece, Rect, measured};

use super::view::{MapView, bounds, level};

const SCALE_TEXT: TextStyle = TextStyle { size: 11.0, bold: false, colour: hex(0x444444) };

/// Returns the room that the scale bar takes.
pub(super) fn draw(svg: &mut Svg, view: &MapView) -> Rect {
    let table = view.rect(&level(Vec2::ZERO, view.scenery.half));
    let (bounds, fill) = (bounds(table.centre, table.half), view.palette.table());
    svg.add(format_args!(r#"<rect {bounds} fill="{fill}"/>"#));
    let mut pieces: Vec<&Piece> = view.scenery.pieces.iter().map(|own| &own.0).collect();
    pieces.sort_by_key(|piece| (piece.feature != Feature::Hill, piece.feature));
    for piece in pieces {
        draw_piece(svg, view, piece);
    }
    draw_scale_bar(svg, view)
}

fn draw_piece(svg: &mut Svg, view: &MapView, Piece { feature, rect, .. }: &Piece) {
    let [fill, edge] = view.palette.terrain(*feature);
    let roundness = match feature {
        Feature::Village | Feature::Works => 0.0,
        Feature::Ford => 0.2,
        Feature::Wood | Feature::Jungle => 0.6,
        Feature::Marsh => 0.8,
        Feature::Hill | Feature::Stream | Feature::River | Feature::Road => 1.0,
    };
    let half = rect.half * view.scale;
    let (bounds, radius) = (bounds(Vec2::ZERO, half), half.min_element() * roundness);
    svg.add(format_args!("{}<title>{}</title>", view.group(rect), title_case(feature.word())));
    svg.add(format_args!(r#"<rect {bounds} rx="{radius:.1}" fill="{fill}" stroke="{edge}"/>"#));
    if *feature == Feature::Works {
        let front = format!("M-{:.1} -{:.1}h{:.1}", half.x, half.y, 2.0 * half.x);
        svg.add(format_args!(r#"<path d="{front}" stroke="{edge}" stroke-width="3"/>"#));
    }
    svg.add("</g>");
}

fn draw_scale_bar(svg: &mut Svg, view: &MapView) -> Rect {
    let mut lengths = [100, 200, 500, 1000, 2000, 5000, 10_000, 50_000].into_iter();
    let length = lengths.find(|&length| length as f32 * view.scale > 60.0).unwrap_or(100_000);
    let (bar, y) = (length as f32 * view.scale, view.height - 16.0);
    let (text, colour) = (measured(length, &view.scenery.unit), SCALE_TEXT.colour);
    svg.add(format_args!(r#"<path d="M12 {y}v4h{bar:.1}v-4" fill="none" stroke="{colour}"/>"#));
    svg.text(&text, SCALE_TEXT, ((bar + 18.0).into(), (y + 5.0).into()), Anchor::Start);
    let half = vec2((bar + 20.0 + SCALE_TEXT.width(&text) as f32) / 2.0, 8.0);
    level(vec2(half.x, y + 1.0), half)
}
