//! Pools of dice that are settled only as far as the rules look at them.
//!
//! Thirty dice have 324,632 sorted throws, but to count the fours and better is to learn one of 31
//! things. So a pool is a few groups, each of so many dice that are known to show one of some
//! faces, and each question about it splits a group in two.

use std::cell::RefCell;
use std::rc::Rc;

use engine::dice::Dist;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use crate::syntax::End;

/// Throws once on a distribution.
pub(crate) type Thrower<'a> = &'a mut dyn FnMut(&Dist) -> i32;
/// Runs of faces, each with its lowest and its highest.
pub(crate) type Faces = SmallVec<[[i32; 2]; 2]>;
/// Each group's die, by its place among the dice, and how many there are of it.
pub(crate) type Pool = SmallVec<[(u32, u32); 4]>;

const MOST_BINOMIALS: usize = 4096;

/// What is known of a die that has been thrown.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Die {
    /// The faces that it may show, in rising order, each with the bits of its weight.
    faces: Vec<(i32, u64)>,
    /// The die that it becomes if it is thrown again, unless it is that already.
    fresh: Option<u32>,
}

impl Die {
    fn weights(&self) -> impl Iterator<Item = (i32, f64)> + '_ {
        self.faces.iter().map(|&(face, bits)| (face, f64::from_bits(bits)))
    }

    fn weight(&self, is_counted: impl Fn(i32) -> bool) -> f64 {
        self.weights().filter(|own| is_counted(own.0)).map(|own| own.1).sum()
    }
}

fn includes(faces: &Faces, face: i32) -> bool {
    faces.iter().any(|run| (run[0]..=run[1]).contains(&face))
}

/// The successes among so many tries. The same few are asked for again and again.
pub(crate) fn successes(tries: u32, chance: f64, throw: Thrower) -> u32 {
    thread_local! {
        static KNOWN: RefCell<FxHashMap<(u32, u64), Rc<Dist>>> = RefCell::default();
    }
    if tries == 0 || chance <= 0.0 || chance >= 1.0 {
        return if chance >= 1.0 { tries } else { 0 };
    }
    let dist = KNOWN.with_borrow_mut(|known| {
        if known.len() > MOST_BINOMIALS {
            known.clear();
        }
        let entry = known.entry((tries, chance.to_bits()));
        Rc::clone(entry.or_insert_with(|| Rc::new(Dist::successes(tries, chance))))
    });
    throw(&dist) as u32
}

/// The dice and pools that a machine has met, so that a slot can hold a pool by its number.
#[derive(Default)]
pub(crate) struct Pools {
    dice: IndexSet<Die, FxBuildHasher>,
    pools: IndexSet<Pool, FxBuildHasher>,
    /// For a number of sides, the plain die that has them.
    plain: Vec<(i32, u32)>,
    /// For a die and some faces: the chance of those, and the die if it shows one and if not.
    splits: FxHashMap<(u32, Faces), (f64, [u32; 2])>,
    /// The total of so many of a die.
    totals: FxHashMap<(u32, u32), Dist>,
    /// The sums done on the way, which count towards the solver's limit.
    pub work: usize,
}

impl Pools {
    pub fn get(&self, number: f64) -> Pool {
        self.pools.get_index(number as usize).map_or(Pool::new(), |pool| Pool::from_slice(pool))
    }

    pub fn number(&mut self, mut pool: Pool) -> f64 {
        pool.retain(|group| group.1 > 0);
        pool.sort_unstable();
        pool.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        self.pools.insert_full(pool).0 as f64
    }

    fn die(&mut self, weights: impl Iterator<Item = (i32, f64)>, fresh: Option<u32>) -> u32 {
        let mut faces: Vec<_> = weights.map(|(face, weight)| (face, weight.to_bits())).collect();
        if let [only] = &mut faces[..] {
            only.1 = 1f64.to_bits();
        }
        self.work += faces.len() / 8;
        self.dice.insert_full(Die { faces, fresh }).0 as u32
    }

    /// So many dice with these faces, in rising order, and weights.
    pub fn fresh(&mut self, count: u32, weights: impl Iterator<Item = (i32, f64)>) -> Pool {
        smallvec![(self.die(weights, None), count)]
    }

    /// So many dice with faces from 1 to `sides`.
    pub fn plain(&mut self, count: u32, sides: i32) -> Pool {
        let known = self.plain.iter().find(|own| own.0 == sides).map(|own| own.1);
        let die = known.unwrap_or_else(|| {
            let die = self.die((sides.min(1)..=sides).map(|face| (face, 1.0)), None);
            self.plain.push((sides, die));
            die
        });
        Pool::from_slice(&[(die, count)])
    }

    fn split(&mut self, die: u32, faces: &Faces) -> (f64, [u32; 2]) {
        let key = (die, Faces::from_slice(faces));
        if let Some(known) = self.splits.get(&key) {
            return *known;
        }
        let own = self.dice[die as usize].clone();
        let chance = own.weight(|face| includes(faces, face)) / own.weight(|_| true);
        let parts = [true, false].map(|wanted| {
            let part = own.weights().filter(|own| includes(faces, own.0) == wanted);
            self.die(part, own.fresh.or(Some(die)))
        });
        self.splits.insert(key, (chance, parts));
        (chance, parts)
    }

    /// Parts a pool into the dice that show one of these faces, and the rest.
    pub fn part(&mut self, pool: &Pool, faces: &Faces, throw: Thrower) -> [Pool; 2] {
        let [mut showing, mut rest] = [Pool::new(), Pool::new()];
        for &(die, count) in pool {
            let (chance, [yes, no]) = self.split(die, faces);
            let found = successes(count, chance, throw);
            if found > 0 {
                showing.push((yes, found));
            }
            if found < count {
                rest.push((no, count - found));
            }
        }
        [showing, rest]
    }

    /// Throws again the dice that show these faces, without looking at which they are.
    pub fn reroll(&mut self, pool: &Pool, faces: &Faces) -> Pool {
        let again = |&(die, count): &(u32, u32)| {
            let own = self.dice[die as usize].clone();
            let (first, share) = (own.fresh.unwrap_or(die), own.weight(|f| includes(faces, f)));
            if share == 0.0 {
                return (die, count);
            }
            let fresh = self.dice[first as usize].clone();
            let (share, mut kept) = (share / fresh.weight(|_| true), own.weights().peekable());
            let weights = fresh.weights().map(|(face, weight)| {
                let stays = kept.next_if(|own| own.0 == face).filter(|_| !includes(faces, face));
                (face, share * weight + stays.map_or(0.0, |own| own.1))
            });
            (self.die(weights, Some(first)), count)
        };
        pool.iter().map(again).collect()
    }

    /// Takes up to `count` dice from one end of a pool. Their faces are then known.
    pub fn take(&mut self, pool: &mut Pool, end: End, mut count: u32, throw: Thrower) -> Pool {
        let mut taken = Pool::new();
        while count > 0 {
            let faces = pool.iter().flat_map(|group| &self.dice[group.0 as usize].faces);
            let faces = faces.map(|own| own.0);
            let Some(face) = (if end == End::Highest { faces.max() } else { faces.min() }) else {
                break;
            };
            let [showing, rest] = self.part(pool, &smallvec![[face; 2]], throw);
            *pool = rest;
            for (die, there) in showing {
                let wanted = there.min(count);
                count -= wanted;
                taken.extend((wanted > 0).then_some((die, wanted)));
                pool.extend((wanted < there).then_some((die, there - wanted)));
            }
            self.work += 1;
        }
        taken
    }

    /// The same dice, with every face known.
    pub fn settle(&mut self, mut pool: Pool, throw: Thrower) -> Pool {
        self.take(&mut pool, End::Highest, u32::MAX, throw)
    }

    /// The same, by throwing one die at a time.
    pub fn throw_each(&mut self, pool: &Pool, throw: Thrower) -> Pool {
        let mut known = Pool::new();
        for &(die, count) in pool {
            let dist = self.total_of(die, 1);
            let mut faces: Vec<i32> = (0..count).map(|_| throw(dist)).collect();
            faces.sort_unstable();
            for same in faces.chunk_by(PartialEq::eq) {
                known.push((self.split(die, &smallvec![[same[0]; 2]]).1[0], same.len() as u32));
            }
        }
        known
    }

    fn total_of(&mut self, die: u32, count: u32) -> &Dist {
        let own = &self.dice[die as usize];
        self.totals.entry((die, count)).or_insert_with(|| {
            self.work += (count as usize * own.faces.len()).pow(2) / 4;
            Dist::weighted(own.weights()).repeated(count)
        })
    }

    /// The total of a pool that nothing will look at again, or whose faces are known.
    pub fn total(&mut self, pool: &Pool, throw: Thrower) -> f64 {
        let mut total = 0.0;
        for &(die, mut count) in pool {
            let faces = &self.dice[die as usize].faces;
            if let [(face, _)] = faces[..] {
                total += f64::from(face) * f64::from(count);
                continue;
            }
            // The table for very many dice would take long to make, with no limit to stop it.
            let most = (2048 / faces.len() as u32).max(1);
            while count > 0 {
                total += f64::from(throw(self.total_of(die, count.min(most))));
                count -= count.min(most);
            }
        }
        total
    }

    /// The known faces of a pool, from the highest down.
    pub fn faces(&self, pool: &Pool) -> Vec<i32> {
        let each = |&(die, count): &(u32, u32)| {
            std::iter::repeat_n(self.dice[die as usize].faces[0].0, count as usize)
        };
        let mut faces: Vec<i32> = pool.iter().flat_map(each).collect();
        faces.sort_unstable_by(|a, b| b.cmp(a));
        faces
    }

    /// The dice of a pool as they would be if they were picked up.
    pub fn picked_up(&self, pool: &Pool) -> Pool {
        pool.iter().map(|&(die, n)| (self.dice[die as usize].fresh.unwrap_or(die), n)).collect()
    }
}

pub(crate) fn size(pool: &Pool) -> u32 {
    pool.iter().map(|group| group.1).sum()
}
