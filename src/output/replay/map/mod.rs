//! One turn of a battle as an SVG map. Blue's counters are pale and red's dark, so that the two
//! can be told apart in black and white.

mod labels;

use std::fmt::Write;

use glam::{Vec2, vec2};

use super::Replay;
use super::text::summary;
use crate::army::{Arm, Side};
use crate::field::{Feature, Piece, Presence, Rect, bearing, measured};
use crate::input::{Word, title_case};
use crate::mechanics::{Chapter, Figure, Marker, Scenery};

/// The map's width, in the SVG's own units.
const WIDTH: f32 = 1000.0;
/// How far an officer's mark reaches from its middle.
const DIAMOND: f32 = 4.0;
const FONT: &str = "font-family=\"'Noto Sans', sans-serif\"";
/// For each side: a counter's fill, the marks on it, and its edge and label.
const COLOURS: [[&str; 3]; 2] =
    [["#c0392b", "#ffffff", "#7b1d13"], ["#bcd7f2", "#1b4f8a", "#1b4f8a"]];

/// Makes text safe inside SVG or HTML, in content or in a quoted attribute.
pub(super) fn escape(text: &str) -> String {
    let text: String = text
        .chars()
        .filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
        .collect();
    quick_xml::escape::escape(text).into_owned()
}

/// The part of the table that is drawn.
pub(super) struct Frame<'a> {
    scenery: &'a Scenery,
    /// Its far left corner.
    corner: Vec2,
    scale: f32,
    pub height: f32,
}

impl<'a> Frame<'a> {
    /// Takes in every standing unit in these turns, with a margin.
    pub fn around(scenery: &'a Scenery, turns: &[Chapter]) -> Self {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for picture in turns.iter().map(|chapter| &chapter.picture) {
            let standing =
                picture.figures.iter().filter(|figure| figure.presence == Presence::Standing);
            let corners = standing.flat_map(|figure| figure.rect).flat_map(|rect| rect.corners());
            for point in corners.chain(picture.objectives.iter().map(|objective| objective.at)) {
                (low, high) = (low.min(point), high.max(point));
            }
        }
        let (centre, reach) = if low.x > high.x {
            (Vec2::ZERO, scenery.half)
        } else {
            (low.midpoint(high), (high - low) / 2.0 + 800.0)
        };
        let reach = reach.max(vec2(reach.y * 1.3, reach.x / 2.4)).min(scenery.half);
        let centre = centre.clamp(reach - scenery.half, scenery.half - reach);
        let scale = WIDTH / (2.0 * reach.x);
        Self {
            scenery,
            corner: centre + vec2(-reach.x, reach.y),
            scale,
            height: (2.0 * reach.y * scale).round(),
        }
    }

    fn at(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * vec2(self.scale, -self.scale)
    }

    /// Opens a group whose origin is the rectangle's centre, and whose up is its facing.
    fn open(&self, rect: &Rect) -> (String, Vec2) {
        let at = self.at(rect.centre);
        (
            format!(
                "<g transform=\"translate({:.1} {:.1}) rotate({:.1})\">",
                at.x,
                at.y,
                bearing(rect.facing)
            ),
            rect.half * self.scale,
        )
    }

    /// The table, its terrain and a scale bar.
    pub fn ground(&self) -> String {
        let mut svg =
            format!("<rect width=\"{WIDTH}\" height=\"{}\" fill=\"#f4efe1\"/>", self.height);
        let mut pieces: Vec<&Piece> = self.scenery.pieces.iter().collect();
        pieces.sort_by_key(|piece| (piece.feature != Feature::Hill, piece.feature));
        for Piece { feature, rect } in pieces {
            let (fill, edge, roundness) = match feature {
                Feature::Wood => ("#bcd3a5", "#8fae76", 0.6),
                Feature::Jungle => ("#86ab78", "#5f8a55", 0.6),
                Feature::Village => ("#d3c3b2", "#8d7b68", 0.0),
                Feature::Hill => ("#e6d5ab", "#c2a868", 1.0),
                Feature::Marsh => ("#c9dfd6", "#93b8ab", 0.8),
                Feature::Stream => ("#b5dbe6", "none", 1.0),
                Feature::River => ("#86c0d4", "none", 1.0),
                Feature::Ford => ("#dcebe6", "#86c0d4", 0.2),
                Feature::Road => ("#d9c9a3", "none", 1.0),
                Feature::Works => ("#b9a68a", "#5e4d36", 0.0),
            };
            let (open, half) = self.open(rect);
            let (size, radius) = (half * 2.0, half.min_element() * roundness);
            let _ = write!(
                svg,
                "{open}<title>{}</title><rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" rx=\"{radius:.1}\" fill=\"{fill}\" stroke=\"{edge}\"/></g>",
                title_case(feature.word()),
                -half.x,
                -half.y,
                size.x,
                size.y,
            );
        }
        let length = [100, 200, 500, 1000, 2000, 5000, 10_000, 50_000]
            .into_iter()
            .find(|&length| length as f32 * self.scale > 60.0)
            .unwrap_or(100_000);
        let (bar, y) = (length as f32 * self.scale, self.height - 12.0);
        let _ = write!(
            svg,
            "<path d=\"M12 {}v4h{bar:.1}v-4\" fill=\"none\" stroke=\"#444\"/><text x=\"{:.0}\" y=\"{}\" font-size=\"11\" fill=\"#444\">{}</text>",
            y - 4.0,
            bar + 18.0,
            y + 1.0,
            escape(&measured(length, &self.scenery.unit)),
        );
        svg
    }

    /// The troops after a turn, with a trail from where each stood `before`.
    pub fn troops(&self, chapter: &Chapter, before: Option<&Chapter>) -> String {
        let picture = &chapter.picture;
        let mut svg: String =
            picture.objectives.iter().map(|objective| self.objective(objective)).collect();
        for (figure, earlier) in picture
            .figures
            .iter()
            .zip(before.into_iter().flat_map(|before| &before.picture.figures))
        {
            let Some(from) = earlier.rect.map(|rect| self.at(rect.centre)) else { continue };
            let colour = COLOURS[figure.side][2];
            let _ = match figure.rect.map(|rect| self.at(rect.centre)) {
                Some(to) if to.distance(from) < 3.0 => Ok(()),
                Some(to) => write!(
                    svg,
                    "<path d=\"M{:.0} {:.0}L{:.0} {:.0}\" stroke=\"{colour}\" stroke-dasharray=\"2 3\" opacity=\".55\"/>",
                    from.x, from.y, to.x, to.y
                ),
                None => write!(
                    svg,
                    "<path d=\"M{:.0} {:.0}l10 10m0-10l-10 10\" stroke=\"{colour}\" stroke-width=\"2\"><title>{}</title></path>",
                    from.x - 5.0,
                    from.y - 5.0,
                    escape(&summary(figure))
                ),
            };
        }
        svg.extend(picture.figures.iter().map(|figure| self.counter(figure)));
        svg.extend(picture.officers.iter().map(|officer| self.officer(officer)));
        svg + &self.labels(&picture.figures, &picture.officers)
    }

    fn counter(&self, figure: &Figure) -> String {
        let Some(rect) = &figure.rect else { return String::new() };
        let ([fill, mark, edge], (open, half)) = (COLOURS[figure.side], self.open(rect));
        let (Vec2 { x, y }, routing) = (half, figure.presence == Presence::Routing);
        let style = if routing { " fill-opacity=\".35\" stroke-dasharray=\"3 2\"" } else { "" };
        let sign = match figure.arm {
            Arm::Infantry => String::new(),
            Arm::Cavalry => format!(
                "<path d=\"M{:.1} {y:.1}L{x:.1} {:.1}\" stroke=\"{mark}\" stroke-width=\"1.5\"/>",
                -x, -y
            ),
            Arm::Artillery => {
                format!("<circle r=\"{:.1}\" fill=\"{mark}\"/>", half.min_element() * 0.45)
            }
        };
        let point = if routing {
            String::new()
        } else {
            format!("<path d=\"M-3 {:.1}h6l-3-4z\" fill=\"{edge}\"/>", -y)
        };
        format!(
            "{open}<title>{}</title><rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" fill=\"{fill}\" stroke=\"{edge}\"{style}/>{sign}{point}</g>",
            escape(&summary(figure)),
            -x,
            -y,
            2.0 * x,
            2.0 * y,
        )
    }

    fn officer(&self, officer: &Marker) -> String {
        let (at, [fill, _, edge]) =
            (self.at(officer.at), COLOURS[officer.side.unwrap_or(Side::Red)]);
        format!(
            "<path d=\"M{:.0} {:.0}l{d} {d}-{d} {d}-{d}-{d}z\" fill=\"{fill}\" stroke=\"{edge}\"><title>{}</title></path>",
            at.x,
            at.y - DIAMOND,
            escape(&officer.name),
            d = DIAMOND
        )
    }

    fn objective(&self, objective: &Marker) -> String {
        let (at, colour) =
            (self.at(objective.at), objective.side.map_or("#555", |side| COLOURS[side][2]));
        let (name, radius) = (escape(&objective.name), objective.radius * self.scale);
        format!(
            "<circle cx=\"{:.0}\" cy=\"{:.0}\" r=\"{radius:.0}\" fill=\"none\" stroke=\"{colour}\" stroke-dasharray=\"6 3\"><title>{name}</title></circle>",
            at.x, at.y,
        )
    }

    pub fn wrap(&self, height: f32, content: &str) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" {FONT} role=\"img\">{content}</svg>"
        )
    }
}

pub(super) fn key(counts: &str) -> String {
    format!(
        "Red is dark and Blue pale. A slash marks horse, a dot guns and a diamond an officer; the point is the front. \
    Numbers are {counts}s. Dashed units are routing, dotted trails are this turn's moves, and a cross is a unit lost."
    )
}

impl Replay {
    /// The table after `turn`, if this is a battle that had such a turn.
    pub fn map(&self, turn: usize) -> Option<String> {
        let (scenery, chapter) = (self.story.scenery.as_ref()?, self.story.turns.get(turn)?);
        let frame = Frame::around(scenery, &self.story.turns[turn.saturating_sub(1)..=turn]);
        let when = match turn {
            0 => "At the start".into(),
            _ if turn + 1 == self.story.turns.len() => self.verdict(),
            _ => format!("After turn {turn}"),
        };
        let (mut svg, mut y) = (String::new(), 6.0);
        let mut write = |svg: &mut String, text: &str, size: f32, style: &str, gap: f32| {
            for line in textwrap::wrap(text, (WIDTH / size / 0.56) as usize) {
                y += size * 1.35;
                let _ = write!(
                    svg,
                    "<text x=\"8\" y=\"{y:.0}\" font-size=\"{size}\" {style}>{}</text>",
                    escape(&line)
                );
            }
            y += gap;
            y
        };
        write(&mut svg, &self.title, 22.0, "font-weight=\"bold\" fill=\"#1a1a1a\"", 0.0);
        let top =
            write(&mut svg, &when, 15.0, "fill=\"#555\"", frame.height + 16.0) - frame.height - 4.0;
        let troops =
            frame.troops(chapter, turn.checked_sub(1).map(|before| &self.story.turns[before]));
        // An inner SVG clips the terrain that runs off the map.
        let _ = write!(
            svg,
            "<svg y=\"{top:.0}\" width=\"{WIDTH}\" height=\"{}\">{}{troops}</svg>",
            frame.height,
            frame.ground()
        );
        let height = write(
            &mut svg,
            &format!("{} {}", key(self.story.counts), self.notes.join(" ")),
            11.5,
            "fill=\"#666\"",
            10.0,
        )
        .ceil();
        let title = format!(
            "<title>{}</title><rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>",
            escape(&self.title)
        );
        Some(frame.wrap(height, &(title + &svg)) + "\n")
    }

    /// The same map as a PNG.
    pub fn map_png(svg: &str) -> Result<Vec<u8>, crate::Error> {
        crate::output::chart::png(svg).map_err(|cause| crate::Error::failure("draw the map", cause))
    }
}
