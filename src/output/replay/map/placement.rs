//! Finding room for the words on a map. Each thing gets its name beside it or, failing that, a
//! short tag that the key explains.

use glam::{Vec2, vec2};
use wargame::field::{Rect, heading};

use super::occupancy::Occupancy;
use super::view::{MapView, level};

/// A wider name would hide too much of the map.
const WIDEST_NAME: f32 = 190.0;
/// How far a name may stand from what it names, and how far a tag may.
const NAME_REACH: f32 = 30.0;
const TAG_REACH: f32 = 140.0;
/// Between a mark and its words. It clears the point on a counter's front.
const GAP: f32 = 3.0;
/// A tag is put on its counter if it fits there at this share of its size.
const LEGIBLE: f32 = 0.8;

/// The room that one thing on the map takes, and the room that its words need.
pub(super) struct LabelRequest {
    pub outline: Rect,
    /// Half the width and height of its name, and of its tag.
    pub name: Vec2,
    pub tag: Vec2,
    /// It is a counter, which can be written on.
    pub is_solid: bool,
}

/// Where one thing's words go.
#[derive(Clone, Copy)]
pub(super) enum Placement {
    Name(Rect),
    Tag(Rect),
    /// The tag is on the thing itself, at this share of its usual size.
    TagOnTop(f32),
}

/// What is on the map so far.
#[derive(Clone)]
pub(super) struct MapSpace<'a> {
    pub view: &'a MapView<'a>,
    pub marks: Occupancy,
    pub words: Occupancy,
    pub leaders: Occupancy,
}

impl MapSpace<'_> {
    /// A place for each request. Earlier ones have the first choice.
    pub fn place_all(&mut self, requests: &[LabelRequest]) -> Vec<Placement> {
        let mut is_keyed: Vec<_> = requests
            .iter()
            .map(|request| 2.0 * request.name.x > WIDEST_NAME.min(self.view.width / 4.0))
            .collect();
        // Tags go first, or names would crowd them out. That may leave more names without room.
        loop {
            let mut space = self.clone();
            let placements = space.try_to_place(requests, &is_keyed);
            if placements.iter().all(Option::is_some) {
                *self = space;
                return placements.into_iter().flatten().collect();
            }
            for (is_keyed, placement) in is_keyed.iter_mut().zip(placements) {
                *is_keyed |= placement.is_none();
            }
        }
    }

    pub fn is_free(&self, spot: &Rect) -> bool {
        let layers = [&self.marks, &self.words, &self.leaders];
        self.view.holds(spot) && layers.iter().all(|layer| layer.is_free(spot))
    }

    fn try_to_place(&mut self, all: &[LabelRequest], is_keyed: &[bool]) -> Vec<Option<Placement>> {
        let tag = |(request, &is_keyed): (_, &bool)| is_keyed.then(|| self.place_tag(request));
        let mut placements: Vec<_> = all.iter().zip(is_keyed).map(tag).collect();
        // Each takes the place behind it before any other can stray there.
        for tries in [1, usize::MAX] {
            for (request, placement) in all.iter().zip(&mut placements) {
                if placement.is_none() {
                    let spots = spots(request.outline, request.name, NAME_REACH).take(tries);
                    *placement = self.take_first(request, spots, false).map(Placement::Name);
                }
            }
        }
        placements
    }

    fn place_tag(&mut self, request: &LabelRequest) -> Placement {
        let LabelRequest { outline, tag, is_solid, .. } = *request;
        let reach = |axis: Vec2| axis.abs().dot(tag);
        let share =
            (outline.half / vec2(reach(outline.right()), reach(outline.facing))).min_element();
        let on_top = level(outline.centre, tag * share.min(1.0));
        if !(is_solid && share >= LEGIBLE) {
            for may_cross_marks in [false, true] {
                let spots = spots(outline, tag, TAG_REACH);
                if let Some(spot) = self.take_first(request, spots, may_cross_marks) {
                    return Placement::Tag(spot);
                }
            }
        }
        // Counters never overlap, so there is always room here.
        self.words.take(on_top);
        Placement::TagOnTop(share.min(1.0))
    }

    /// Takes the first free spot from which a leader could reach the thing without crossing words.
    fn take_first(
        &mut self,
        request: &LabelRequest,
        mut spots: impl Iterator<Item = Rect>,
        may_cross_marks: bool,
    ) -> Option<Rect> {
        let line = |spot: &Rect| {
            let (from, to) = leader(&request.outline, spot)?;
            // A little short, so that it touches neither of its own ends.
            let half = vec2(0.4, (from.distance(to) / 2.0 - 1.0).max(0.0));
            Some(Rect { centre: from.midpoint(to), facing: (to - from).try_normalize()?, half })
        };
        let may_cross_marks = may_cross_marks || !request.is_solid;
        let is_clear = |line: Rect| {
            self.words.is_free(&line) && (may_cross_marks || self.marks.is_free(&line))
        };
        let spot = spots.find(|spot| self.is_free(spot) && line(spot).is_none_or(is_clear))?;
        self.words.take(spot);
        if let Some(line) = line(&spot) {
            self.leaders.take(line);
        }
        Some(spot)
    }
}

/// The line from words to what they name, unless they stand just above or below it.
pub(super) fn leader(outline: &Rect, spot: &Rect) -> Option<(Vec2, Vec2)> {
    let from = spot.nearest(outline.centre);
    let to = outline.nearest(from);
    let is_beside = (spot.centre.x - outline.centre.x).abs() > 1.0;
    (is_beside || from.distance(to) > 2.0 * GAP).then_some((from, to))
}

/// Places for words of this size, in rings around the outline. Those behind it come first.
fn spots(outline: Rect, half: Vec2, reach: f32) -> impl Iterator<Item = Rect> {
    const ANGLES: [i32; 16] =
        [0, 180, 90, -90, 45, -45, 22, -22, 135, -135, 158, -158, 68, -68, 112, -112];
    let behind = if outline.facing.y > 0.0 { -1.0 } else { 1.0 };
    let gaps = (0..).map(|ring| GAP + 6.0 * ring as f32).take_while(move |&gap| gap <= reach);
    gaps.flat_map(move |gap| {
        ANGLES.into_iter().map(move |angle| {
            let direction = heading(angle.into()) * vec2(1.0, behind);
            let on_square = direction / direction.abs().max_element();
            level(outline.centre + on_square * (outline.extent() + half + gap), half)
        })
    })
}
