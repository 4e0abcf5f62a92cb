//! Pieces of terrain, and what they do to moving, cover and sight.

use std::sync::Arc;

use arrayvec::ArrayVec;
use engine::input::{Word, words};
use glam::Vec2;

use super::index::{Index, Set};
use super::{Cover, Ground, Rect};

words! {
    /// The kinds of terrain.
    Feature, "kind of terrain" {
        Wood = "wood",
        Jungle = "jungle",
        Village = "village",
        Hill = "hill",
        Marsh = "marsh",
        Stream = "stream",
        River = "river",
        Ford = "ford",
        Road = "road",
        Works = "works",
    }
}

impl Feature {
    /// A ford or a road is a way across whatever lies under it.
    fn is_crossing(self) -> bool {
        matches!(self, Self::Ford | Self::Road)
    }
}

/// What a rulebook says of one kind of terrain.
#[derive(Clone, Copy, Debug)]
pub struct Going {
    /// The share of a move that it leaves: 0 if it cannot be entered.
    pub pace: f32,
    pub cover: Cover,
    /// How far one can see through it.
    pub sight: f32,
}

/// One piece of terrain, and where it lies.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub feature: Feature,
    /// Its place among the rulebook's kinds: its feature's, unless house rules have added it.
    pub kind: u8,
    /// Works face the way that this does.
    pub rect: Rect,
}

impl Piece {
    pub fn new(feature: Feature, rect: Rect) -> Self {
        Self { feature, kind: feature as u8, rect }
    }
}

/// What is under the greater part of a unit's front.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// On every side.
    pub cover: Cover,
    /// The cover of any works, and the way that they face.
    pub works: Option<(Cover, Vec2)>,
    pub ground: Ground,
    pub on_hill: bool,
    /// The kind of terrain that slows it most.
    pub kind: Option<u8>,
    /// The share of a move that it leaves.
    pub pace: f32,
}

impl Footing {
    pub const OPEN: Self = Self {
        cover: Cover::Open,
        works: None,
        ground: Ground::Open,
        on_hill: false,
        kind: None,
        pace: 1.0,
    };

    #[inline(always)]
    pub fn best_cover(&self) -> Cover {
        self.works.map_or(self.cover, |(cover, _)| cover.max(self.cover))
    }

    /// The cover of a unit that stands here, against an enemy at a point.
    #[inline(always)]
    pub fn cover_from(&self, own: &Rect, enemy: Vec2) -> Cover {
        match self.works {
            Some((cover, facing)) if (enemy - own.centre).dot(facing) > own.half.y => {
                cover.max(self.cover)
            }
            _ => self.cover,
        }
    }
}

/// All the pieces on a table, and what the rulebook says of each kind.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub pieces: Vec<Piece>,
    goings: Arc<[Going]>,
    index: Index,
    pub has_barriers: bool,
}

/// A part of a path, and the share of a move that it leaves.
struct Stretch {
    enter: f32,
    leave: f32,
    pace: f32,
    is_crossing: bool,
}

const ALL: Set = Set::new(0);
const SCREENS: Set = Set::new(1);
const BARRIERS: Set = Set::new(2);
/// More pieces than this on one straight path would be a pile, not a table.
const MOST_ON_A_PATH: usize = 24;

impl Terrain {
    pub fn new(pieces: Vec<Piece>, goings: Arc<[Going]>, half: Vec2) -> Self {
        let mut index = Index::new(half, pieces.len());
        for (number, piece) in pieces.iter().enumerate() {
            let going = goings[usize::from(piece.kind)];
            index.place(number, &piece.rect);
            index.put(number, ALL, true);
            index.put(number, SCREENS, going.sight.is_finite());
            index.put(number, BARRIERS, going.pace == 0.0);
        }
        let has_barriers = pieces.iter().any(|piece| goings[usize::from(piece.kind)].pace == 0.0);
        Self { has_barriers, pieces, goings, index }
    }

    pub fn going(&self, feature: Feature) -> &Going {
        &self.goings[feature as usize]
    }

    #[inline]
    pub fn footing(&self, unit: &Rect) -> Footing {
        if self.pieces.is_empty() {
            return Footing::OPEN;
        }
        let (left, width) = (unit.centre - unit.right() * unit.half.x, 2.0 * unit.half.x);
        let (mut footing, mut under) = (Footing::OPEN, [0.0; Feature::ALL.len()]);
        self.index.along(left, left + unit.right() * width, Vec2::ZERO, ALL, |number| {
            let Piece { feature, kind, rect } = &self.pieces[number];
            let Some((enter, leave)) = rect.clip(left, unit.right(), width) else { return };
            under[*feature as usize] += leave - enter;
            if under[*feature as usize] < unit.half.x - 1.0 {
                return;
            }
            let going = self.goings[usize::from(*kind)];
            if footing.kind.is_none() || going.pace < footing.pace {
                footing.kind = Some(*kind);
            }
            footing.pace = footing.pace.min(going.pace);
            footing.on_hill |= *feature == Feature::Hill;
            match feature {
                Feature::Works => return footing.works = Some((going.cover, rect.facing)),
                Feature::Village => footing.ground = Ground::Street,
                _ => {}
            }
            footing.cover = footing.cover.max(going.cover);
        });
        footing
    }

    pub fn is_passable(&self, point: Vec2) -> bool {
        !self.has_barriers || self.is_open(point, point + Vec2::Y)
    }

    /// Whether no barrier lies between two points.
    pub fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.travel(&Rect::point(from), direction, length, f32::MAX, false).0 >= length
    }

    /// Takes a unit along a straight path of at most `length`, until `allowance` is spent or the
    /// way of its centre is barred. Returns the distance gone and the allowance that it took.
    #[inline]
    pub fn travel(
        &self,
        unit: &Rect,
        direction: Vec2,
        length: f32,
        allowance: f32,
        marching: bool,
    ) -> (f32, f32) {
        let mut stretches = ArrayVec::<Stretch, MOST_ON_A_PATH>::new();
        if !self.pieces.is_empty() {
            let (from, to) = (unit.centre, unit.centre + direction * length);
            self.index.along(from, to, unit.extent(), ALL, |number| {
                let found = self.stretches(&self.pieces[number], unit, direction, length);
                found.into_iter().flatten().for_each(|stretch| _ = stretches.try_push(stretch));
            });
        }
        if stretches.is_empty() {
            return (length.min(allowance), length.min(allowance));
        }
        let (mut gone, mut spent) = (0.0, 0.0);
        while gone < length {
            let (mut until, mut pace, mut crossing) = (length, 1f32, None);
            for stretch in &stretches {
                if stretch.enter > gone {
                    until = until.min(stretch.enter);
                } else if stretch.leave > gone {
                    until = until.min(stretch.leave);
                    if stretch.is_crossing {
                        crossing =
                            Some(if marching { stretch.pace } else { stretch.pace.min(1.0) });
                    }
                    pace = pace.min(stretch.pace);
                }
            }
            let pace = crossing.unwrap_or(pace);
            if pace == 0.0 {
                // Stopping a little short leaves the unit free to turn away.
                return ((gone - 5.0).max(0.0), spent);
            }
            let cost = (until - gone) / pace;
            if spent + cost >= allowance {
                return (gone + (allowance - spent) * pace, allowance);
            }
            (gone, spent) = (until, spent + cost);
        }
        (length, spent)
    }

    /// What one piece does to a move. A crossing or a barrier acts on the unit's centre. Bad going
    /// slows it by the share of its footprint that is in it, and a wing that meets a barrier files
    /// past as through a ford.
    #[inline(always)]
    fn stretches(
        &self,
        Piece { feature, kind, rect }: &Piece,
        unit: &Rect,
        direction: Vec2,
        length: f32,
    ) -> [Option<Stretch>; 2] {
        let (pace, is_crossing) = (self.goings[usize::from(*kind)].pace, feature.is_crossing());
        let of_centre = || {
            let (enter, leave) = rect.clip(unit.centre, direction, length)?;
            Some(Stretch { enter, leave, pace, is_crossing })
        };
        let of_footprint = |pace: f32| {
            let (enter, leave) = unit.passage(direction, rect).filter(|own| own.0 < length)?;
            let across = direction.perp();
            let (own, theirs) = (unit.reach(across), rect.reach(across));
            let aside = (rect.centre - unit.centre).dot(across);
            let abreast = ((aside + theirs).min(own) - (aside - theirs).max(-own)) / (2.0 * own);
            let share = if own > 0.0 { abreast } else { 1.0 };
            let pace = 1.0 / (1.0 + share * (1.0 / pace - 1.0));
            // Each stand is in it for its thickness, and the unit pays for that in mid-passage.
            let thickness = 2.0 * rect.half.element_product() / theirs;
            let spare = (leave - enter - thickness).max(0.0) / 2.0;
            Some(Stretch { enter: enter + spare, leave: leave - spare, pace, is_crossing })
        };
        match pace {
            _ if is_crossing => [of_centre(), None],
            0.0 => [of_centre(), of_footprint(self.going(Feature::Ford).pace.max(0.1))],
            1.0.. => [None, None],
            _ => [of_footprint(pace), None],
        }
    }

    /// The least move to one side that takes a unit's wing out of any barrier.
    #[inline]
    pub fn step_clear(&self, unit: &Rect) -> Vec2 {
        let mut step = Vec2::ZERO;
        if self.has_barriers {
            self.index.near(unit, 0.0, BARRIERS, |number| {
                let barrier = &self.pieces[number].rect;
                let passage = unit.passage(unit.right(), barrier);
                if let Some((enter, leave)) = passage.filter(|own| own.0 < 0.0) {
                    let aside = if -enter < leave { enter - 20.0 } else { leave + 20.0 };
                    step +=
                        unit.right() * if aside.abs() < 2.0 * unit.half.x { aside } else { 0.0 };
                }
            });
        }
        step
    }

    /// Visits each piece that gives cover and can be entered, and may be within `margin` of a unit.
    #[inline]
    pub fn shelters(&self, unit: &Rect, margin: f32, mut visit: impl FnMut(&Piece)) {
        self.index.near(unit, margin, ALL, |number| {
            let piece = &self.pieces[number];
            let going = self.goings[usize::from(piece.kind)];
            if going.cover != Cover::Open && going.pace > 0.0 {
                visit(piece);
            }
        });
    }

    /// Whether any piece may be within `margin` of a unit.
    #[inline]
    pub fn is_near(&self, unit: &Rect, margin: f32) -> bool {
        let reach = unit.extent() + margin;
        self.index.any(unit.centre - reach, unit.centre + reach, ALL, |_| true)
    }

    /// Whether nothing screens one point from another.
    #[inline]
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        !self.index.any(from.min(to), from.max(to), SCREENS, |_| true) || {
            let (direction, length) = (to - from).normalize_and_length();
            self.is_clear(from, direction, length)
        }
    }

    /// A hill hides what is behind it only from those who are off it.
    #[inline]
    pub fn is_clear(&self, from: Vec2, direction: Vec2, length: f32) -> bool {
        if self.pieces.is_empty() {
            return true;
        }
        let mut clear = true;
        self.index.along(from, from + direction * length, Vec2::ZERO, SCREENS, |number| {
            let Piece { feature, kind, rect } = &self.pieces[number];
            if let Some((enter, leave)) = rect.clip(from, direction, length) {
                let on_it = *feature == Feature::Hill && (enter == 0.0 || leave == length);
                clear &= on_it || leave - enter <= self.goings[usize::from(*kind)].sight;
            }
        });
        clear
    }

    /// Whether a point is within `margin` of both a barrier and a way across: no place to stop.
    #[inline]
    pub fn is_defile(&self, point: Vec2, margin: f32) -> bool {
        let is_near = |among: Set, counts: fn(Feature) -> bool| {
            self.index.any(point - margin, point + margin, among, |number| {
                let Piece { feature, rect, .. } = &self.pieces[number];
                counts(*feature) && rect.distance_squared(point) <= margin * margin
            })
        };
        self.has_barriers && is_near(BARRIERS, |_| true) && is_near(ALL, Feature::is_crossing)
    }

    /// The first barrier between two points, whether or not there is a way across it.
    #[inline]
    pub fn first_barrier(&self, from: Vec2, to: Vec2) -> Option<&Piece> {
        if !self.has_barriers {
            return None;
        }
        let mut first: Option<(f32, &Piece)> = None;
        let (direction, length) = (to - from).normalize_and_length();
        self.index.along(from, to, Vec2::ZERO, BARRIERS, |number| {
            let piece = &self.pieces[number];
            if let Some((enter, _)) = piece.rect.clip(from, direction, length)
                && first.is_none_or(|(nearest, _)| enter < nearest)
            {
                first = Some((enter, piece));
            }
        });
        first.map(|(_, barrier)| barrier)
    }

    /// Where to make for first, if the straight way to `to` is barred: a crossing, or a corner.
    /// `berth` is the room to leave.
    #[inline]
    pub fn way_round(&self, from: Vec2, to: Vec2, berth: f32) -> Option<Vec2> {
        let barrier = self.first_barrier(from, to)?;
        if self.is_open(from, to) {
            return None;
        }
        // Each bank of each crossing, and each corner. The far bank wins once it is in view.
        let mut ways = ArrayVec::<Vec2, MOST_ON_A_PATH>::new();
        ways.extend(barrier.rect.grown(berth).corners());
        self.index.near(&barrier.rect, 0.0, ALL, |number| {
            let Piece { feature, rect, .. } = &self.pieces[number];
            let (across, bank) = (barrier.rect.facing, barrier.rect.half.y + berth.min(200.0));
            let along = match feature {
                Feature::Road => rect.right(),
                _ => across,
            };
            if feature.is_crossing()
                && rect.overlaps(&barrier.rect)
                && along.dot(across).abs() > 0.2
            {
                for side in [-bank, bank] {
                    let distance = (side - barrier.rect.local(rect.centre).y) / along.dot(across);
                    let _ = ways.try_push(rect.centre + along * distance);
                }
            }
        });
        let on_table = |way: &Vec2| self.index.covers(*way);
        let usable = ways
            .into_iter()
            .filter(on_table)
            .filter(|way| way.distance(from) > 50.0 && self.is_open(from, *way));
        let cost = |way: &Vec2| {
            // A way from which the barrier still has to be got round is a last resort.
            way.distance(from) + way.distance(to) * if self.is_open(*way, to) { 1.0 } else { 1.5 }
        };
        usable.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}
