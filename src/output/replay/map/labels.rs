//! The words on a map, each where it covers nothing.

use std::fmt::Write;

use glam::{Vec2, vec2};

use super::{COLOURS, DIAMOND, Frame, WIDTH, escape};
use crate::field::{Feature, Piece, Rect};
use crate::input::Word;
use crate::mechanics::{Figure, Marker};

const SIZE: f32 = 10.0;

fn half_size(text: &str) -> Vec2 {
    vec2(text.chars().count() as f32 * SIZE * 0.27 + 1.0, SIZE * 0.55)
}

fn write(svg: &mut String, text: &str, at: Vec2, colour: &str) {
    let (x, y, text) = (at.x, at.y + SIZE * 0.35, escape(text));
    let _ = write!(svg, "<text x=\"{x:.0}\" y=\"{y:.0}\" fill=\"{colour}\">{text}</text>");
}

impl Frame<'_> {
    /// Each unit's name and stands, behind it or wherever there is room. Failing that, just its stands.
    pub(super) fn labels(&self, figures: &[Figure], officers: &[Marker]) -> String {
        let on_map = |rect: &Rect| Rect {
            centre: self.at(rect.centre),
            facing: rect.facing * vec2(1.0, -1.0),
            half: rect.half * self.scale,
        };
        let mut taken: Vec<Rect> =
            figures.iter().flat_map(|figure| figure.rect.as_ref().map(on_map)).collect();
        taken.extend(officers.iter().map(|officer| Rect {
            centre: self.at(officer.at),
            facing: Vec2::Y,
            half: Vec2::splat(DIAMOND + 1.0),
        }));
        let mut svg = format!("<g font-size=\"{SIZE}\" text-anchor=\"middle\">");
        // Each takes the place behind it before any other can stray there.
        let mut is_placed = vec![false; figures.len()];
        let turns = [true, false].map(|is_first| (0..figures.len()).map(move |at| (is_first, at)));
        for (is_first, at) in turns.into_iter().flatten() {
            let figure = &figures[at];
            let Some(rect) = figure.rect.as_ref().filter(|_| !is_placed[at]).map(on_map) else {
                continue;
            };
            let name = &figure.label;
            let short: String = if name.chars().count() > 24 {
                name.chars().take(23).chain(['…']).collect()
            } else {
                name.into()
            };
            let behind = if rect.facing.y > 0.0 { -1.0 } else { 1.0 };
            let place = |text: String| {
                let half = half_size(&text);
                let clear = rect.extent() + half + 3.0;
                let line = |lines: f32| behind * (1.0 + lines * SIZE * 1.15 / clear.y);
                // An officer often rides just behind a unit, so its label may step aside or go beyond.
                let aside = (half.x + DIAMOND + 2.0) / clear.x;
                let spots = [
                    vec2(0.0, behind),
                    vec2(0.0, line(1.0)),
                    vec2(0.0, -behind),
                    Vec2::X,
                    Vec2::NEG_X,
                    vec2(aside, behind),
                    vec2(-aside, behind),
                    vec2(0.0, line(2.0)),
                ];
                let mut spots = spots
                    .into_iter()
                    .take(if is_first { 1 } else { usize::MAX })
                    .map(|spot| Rect { centre: rect.centre + spot * clear, facing: Vec2::Y, half });
                spots.find(|spot| self.is_free(spot, &taken)).map(|spot| (text, spot))
            };
            if let Some((text, spot)) = place(format!("{short} ({})", figure.stands))
                .or_else(|| place(figure.stands.to_string()).filter(|_| !is_first))
            {
                is_placed[at] = true;
                let colour = COLOURS[figure.side][2];
                write(&mut svg, &text, spot.centre, colour);
                // One that has had to stand off could be taken for a neighbour's.
                let to = rect.nearest(spot.centre);
                let from = spot.nearest(to);
                if from.distance(to) > SIZE || (spot.centre.x - rect.centre.x).abs() > 1.0 {
                    let _ = write!(
                        svg,
                        "<path d=\"M{:.1} {:.1}L{:.1} {:.1}\" stroke=\"{colour}\" stroke-width=\"0.7\"/>",
                        from.x, from.y, to.x, to.y
                    );
                }
                taken.push(spot);
            }
        }
        self.name_terrain(&mut svg, taken);
        svg + "</g>"
    }

    /// Each piece of terrain that has room for its name, clear of all that is `taken`.
    fn name_terrain(&self, svg: &mut String, mut taken: Vec<Rect>) {
        let is_plain =
            |own: Feature| matches!(own, Feature::Stream | Feature::River | Feature::Road);
        for Piece { feature, rect } in
            self.scenery.pieces.iter().filter(|own| !is_plain(own.feature))
        {
            let (reach, half) = (rect.half * self.scale, half_size(feature.word()));
            let spot = |down: f32| {
                let centre = self.at(rect.centre) + Vec2::Y * down * reach.min_element();
                Rect { centre, facing: Vec2::Y, half }
            };
            if reach.min_element() > 9.0
                && reach.max_element() > 18.0
                && let Some(spot) =
                    [0.0, -0.6, 0.6].map(spot).into_iter().find(|own| self.is_free(own, &taken))
            {
                write(svg, feature.word(), spot.centre, "#6b6350");
                taken.push(spot);
            }
        }
    }

    fn is_free(&self, spot: &Rect, taken: &[Rect]) -> bool {
        spot.centre.cmpge(spot.half).all()
            && (spot.centre + spot.half).cmple(vec2(WIDTH, self.height)).all()
            && !taken.iter().any(|other| other.overlaps(spot))
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg::roxmltree::Document;

    use super::*;
    use crate::army::{Arm, Side};
    use crate::field::Presence;
    use crate::mechanics::Scenery;

    #[test]
    fn a_label_keeps_clear_of_an_officer_behind_its_unit() {
        let scenery = Scenery { half: vec2(500.0, 300.0), pieces: Vec::new(), unit: String::new() };
        let frame = Frame::around(&scenery, &[]);
        let unit = [Figure {
            name: String::new(),
            label: "Sepoys".into(),
            side: Side::Red,
            arm: Arm::Infantry,
            stands: 9,
            start: 9,
            counts: "stand",
            presence: Presence::Standing,
            condition: String::new(),
            rect: Some(Rect { centre: Vec2::ZERO, facing: Vec2::Y, half: vec2(40.0, 10.0) }),
        }];
        let baseline = |officers: &[Marker]| -> f32 {
            let svg = frame.labels(&unit, officers);
            let document = Document::parse(&svg).unwrap();
            let text = document.descendants().find(|node| node.has_tag_name("text")).unwrap();
            assert_eq!(text.text(), Some("Sepoys (9)"));
            text.attribute("y").unwrap().parse().unwrap()
        };
        // The map is at full scale, so the diamond runs from 312 to 320 down it. Capitals are 7 high.
        let officer = Marker { name: String::new(), side: None, at: vec2(0.0, -16.0), radius: 0.0 };
        assert!(baseline(&[]) - 7.0 < 320.0);
        assert!(baseline(&[officer]) - 7.0 > 320.0);
    }
}
