//! Pieces of terrain, and what they do to moving, cover and sight.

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
    pub rect: Rect,
}

/// What is under a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    pub cover: Cover,
    pub ground: Ground,
    pub on_hill: bool,
}

/// All the pieces on a table, and what the rulebook says of each kind.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub pieces: Vec<Piece>,
    goings: [Going; Feature::ALL.len()],
    index: Index,
    all: Set,
    screens: Set,
    barriers: Set,
    has_barriers: bool,
}

/// More pieces than this on one straight path would be a pile, not a table.
const MOST_ON_A_PATH: usize = 24;

impl Terrain {
    pub fn new(pieces: Vec<Piece>, goings: [Going; Feature::ALL.len()], half: Vec2) -> Self {
        let mut index = Index::new(half, pieces.len());
        let [mut all, mut screens, mut barriers] = [(); 3].map(|()| Set::empty(pieces.len()));
        for (number, piece) in pieces.iter().enumerate() {
            let going = goings[piece.feature as usize];
            index.place(number, &piece.rect);
            all.put(number, true);
            screens.put(number, going.sight.is_finite());
            barriers.put(number, going.pace == 0.0);
        }
        let has_barriers = pieces.iter().any(|piece| goings[piece.feature as usize].pace == 0.0);
        Self { has_barriers, pieces, goings, index, all, screens, barriers }
    }

    pub fn going(&self, feature: Feature) -> &Going {
        &self.goings[feature as usize]
    }

    #[inline]
    pub(super) fn footing(&self, point: Vec2) -> Footing {
        let mut footing = Footing { cover: Cover::Open, ground: Ground::Open, on_hill: false };
        if self.pieces.is_empty() {
            return footing;
        }
        self.index.each(point, point, &self.all, |number| {
            let Piece { feature, rect } = &self.pieces[number];
            if rect.contains(point) {
                footing.cover = footing.cover.max(self.going(*feature).cover);
                footing.on_hill |= *feature == Feature::Hill;
                if *feature == Feature::Village {
                    footing.ground = Ground::Street;
                }
            }
        });
        footing
    }

    pub fn is_passable(&self, point: Vec2) -> bool {
        self.travel(point, Vec2::Y, 1.0, f32::MAX, false).0 >= 1.0
    }

    /// Follows a straight path of at most `length` until `allowance` is spent or the way is barred.
    /// Returns the distance gone and the allowance that it took.
    #[inline]
    pub fn travel(
        &self,
        from: Vec2,
        direction: Vec2,
        length: f32,
        allowance: f32,
        marching: bool,
    ) -> (f32, f32) {
        if self.pieces.is_empty() {
            return (length.min(allowance), length.min(allowance));
        }
        let mut stretches = ArrayVec::<(f32, f32, Feature), MOST_ON_A_PATH>::new();
        self.index.along(from, from + direction * length, Vec2::ZERO, &self.all, |number| {
            let Piece { feature, rect } = &self.pieces[number];
            if let Some((enter, leave)) = rect.clip(from, direction, length) {
                let _ = stretches.try_push((enter, leave, *feature));
            }
        });
        let (mut gone, mut spent) = (0.0, 0.0);
        while gone < length {
            let (mut until, mut pace, mut crossing) = (length, 1f32, None);
            for &(enter, leave, feature) in &stretches {
                if enter > gone {
                    until = until.min(enter);
                } else if leave > gone {
                    until = until.min(leave);
                    let own = self.going(feature).pace;
                    if feature.is_crossing() {
                        crossing = Some(if marching { own } else { own.min(1.0) });
                    }
                    pace = pace.min(own);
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

    /// A hill hides what is behind it only from those who are off it.
    #[inline]
    pub fn is_clear(&self, from: Vec2, direction: Vec2, length: f32) -> bool {
        if self.pieces.is_empty() {
            return true;
        }
        let mut clear = true;
        self.index.along(from, from + direction * length, Vec2::ZERO, &self.screens, |number| {
            let Piece { feature, rect } = &self.pieces[number];
            if let Some((enter, leave)) = rect.clip(from, direction, length) {
                let on_it = *feature == Feature::Hill && (enter == 0.0 || leave == length);
                clear &= on_it || leave - enter <= self.going(*feature).sight;
            }
        });
        clear
    }

    /// Whether a point is within `margin` of both a barrier and a way across: no place to stop.
    #[inline]
    pub fn is_defile(&self, point: Vec2, margin: f32) -> bool {
        let is_near = |among: &Set, counts: fn(Feature) -> bool| {
            self.index.any(point - margin, point + margin, among, |number| {
                let Piece { feature, rect } = &self.pieces[number];
                counts(*feature) && rect.distance_squared(point) <= margin * margin
            })
        };
        self.has_barriers
            && is_near(&self.barriers, |_| true)
            && is_near(&self.all, Feature::is_crossing)
    }

    /// Where to make for first, if the straight way to `to` is barred: a crossing, or a corner.
    /// `berth` is the room to leave.
    #[inline]
    pub fn way_round(&self, from: Vec2, to: Vec2, berth: f32) -> Option<Vec2> {
        if !self.has_barriers {
            return None;
        }
        let mut first: Option<(f32, &Piece)> = None;
        let (direction, length) = (to - from).normalize_and_length();
        self.index.along(from, to, Vec2::ZERO, &self.barriers, |number| {
            let piece = &self.pieces[number];
            if let Some((enter, _)) = piece.rect.clip(from, direction, length)
                && first.is_none_or(|(nearest, _)| enter < nearest)
            {
                first = Some((enter, piece));
            }
        });
        let (_, barrier) = first?;
        let is_open = |to: Vec2| {
            let (direction, length) = (to - from).normalize_and_length();
            self.travel(from, direction, length, f32::MAX, false).0 >= length
        };
        if is_open(to) {
            return None;
        }
        // Each bank of each crossing, and each corner. The far bank wins once it is in view.
        let mut ways = ArrayVec::<Vec2, MOST_ON_A_PATH>::new();
        ways.extend(barrier.rect.grown(berth).corners());
        self.index.near(&barrier.rect, 0.0, &self.all, |number| {
            let Piece { feature, rect } = &self.pieces[number];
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
            .filter(|way| way.distance(from) > 50.0 && is_open(*way));
        let cost = |way: &Vec2| {
            // A way from which the barrier still has to be got round is a last resort.
            let (direction, length) = (to - *way).normalize_and_length();
            let barred = self.travel(*way, direction, length, f32::MAX, false).0 < length;
            way.distance(from) + length * if barred { 1.5 } else { 1.0 }
        };
        usable.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}
