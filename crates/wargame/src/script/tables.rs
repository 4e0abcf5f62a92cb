//! Solves a procedure for each situation that is new, and remembers how it can end.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock, PoisonError};

use engine::dice::Dist;
use engine::input::{Fault, Parsed};
use language::{Machine, Note, Obstacle, Program, Table};
use rustc_hash::FxHashMap;

use super::Script;
use super::call::{AnyCall, Call};
use super::names::Origin;
use crate::rulebook::{Facts, MarkChanges, Situation};

/// A procedure that takes more than this to solve is thrown die by die.
const MOST_WORK: usize = 1_000_000;
/// A result that is less likely than this to be decided never will be.
const HOPELESS: f64 = 0.001;
const MOST_OUTLOOKS: usize = 100_000;
/// Up to this many playings are one draw. The count of each result then fits four bits.
pub(super) const AT_ONCE: usize = 8;

/// One way in which a procedure can end.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    /// The result, and what it has set.
    pub values: [i32; 4],
    pub marks: MarkChanges,
    pub notes: Vec<Note>,
}

impl Row {
    pub fn result(&self) -> usize {
        self.values[0] as usize
    }
}

/// All of them.
#[derive(Clone)]
pub(super) struct Solved {
    /// `None` if there are too many.
    pub table: Option<Table<Row>>,
    /// For each number of playings, how often each result comes up.
    pub tallies: Arc<[OnceLock<Box<Dist>>; AT_ONCE]>,
}

/// What situations have in common.
#[derive(Default)]
pub(super) struct Shared {
    /// Many come to the same by the first throw.
    by_outlook: FxHashMap<Vec<u64>, Solved>,
    results: BTreeSet<Arc<[Row]>>,
}

/// The bits of a call that a procedure looks at.
#[derive(Default)]
pub(super) struct Masks {
    words: [u64; 6],
    /// Whether it looks at more than those words hold.
    has_more: bool,
    /// Among them, these counts of these sides.
    counts: Vec<(usize, usize)>,
}

impl Masks {
    pub fn of(program: &Program, sources: &[Origin]) -> Self {
        let mut masks = Self::default();
        for (input, _) in program.inputs().filter(|(_, slot)| program.needs(*slot)) {
            let (word, mask) = match sources[input.id as usize] {
                Origin::Set(_) => (0, 0),
                Origin::Bits(0, word, bit, values) => {
                    (word, bit * ((1 << values.len().max(1)) - 1))
                }
                Origin::Total(side) => (2, 0xffff_fffe << (32 * side)),
                Origin::Against(side) => (2, 1 << (32 * side)),
                Origin::Number(side, at) => (3, [0xff, 0xff00, 0xffff_0000][at] << (32 * side)),
                Origin::Given(at) => (4 + at / 2, 0xffff_ffff << (32 * (at % 2))),
                origin => {
                    masks.has_more = true;
                    if let Origin::Count(side, at) = origin {
                        masks.counts.push((side, at));
                    }
                    continue;
                }
            };
            masks.words[word] |= mask;
        }
        masks
    }
}

#[inline(always)]
fn pair(low: i32, high: i32) -> u64 {
    u64::from(low as u32) | u64::from(high as u32) << 32
}

impl Script {
    #[inline(always)]
    pub(super) fn adds_modifiers(&self) -> bool {
        self.masks.words[2] != 0
    }

    /// Whether this one of its givens can make any difference.
    pub fn needs(&self, given: &str) -> bool {
        let at = self.signature.givens.iter().position(|own| own.0 == given);
        at.is_some_and(|at| self.masks.words[4 + at / 2] >> (32 * (at % 2)) & 1 == 1)
    }

    /// Whether it or its modifiers ask about these facts of the enemy.
    pub fn asks_of_enemy(&self, state: u32) -> bool {
        let bits =
            Situation::between(Facts::default(), Facts { state, ..Facts::default() }).bits[0];
        self.modifiers.asks_of_enemy(state) || self.masks.words[0] & bits != 0
    }

    #[inline(always)]
    pub(super) fn solved<'a, const SIDES: usize, const GIVENS: usize>(
        &'a self,
        call: &Call<SIDES, GIVENS>,
        spare: &'a mut Option<Solved>,
    ) -> &'a Solved {
        let Situation { bits, units, .. } = &call.situations[0];
        let total = |side: usize| {
            let situation = call.situations.get(side).filter(|_| self.adds_modifiers());
            let total = situation.map(|own| self.modifiers.total(own));
            total.map_or(0, |total| total.sum << 1 | i32::from(total.any_against))
        };
        let numbers = |own: &Facts| {
            i32::from(own.stands) | i32::from(own.start) << 8 | i32::from(own.quality) << 16
        };
        let given = |at: usize| call.givens.get(at).copied().unwrap_or(0);
        let words = [
            bits[0],
            bits[1],
            pair(total(0), total(1)),
            pair(numbers(&units[0]), numbers(&units[1])),
            pair(given(0), given(1)),
            pair(given(2), given(3)),
        ];
        let key: [u64; 6] = std::array::from_fn(|word| words[word] & self.masks.words[word]);
        let known = if self.masks.has_more { None } else { self.by_situation.get(&key) };
        known.unwrap_or_else(|| self.look_further(key, call.any(), spare))
    }

    #[inline(never)]
    fn look_further<'a>(
        &'a self,
        words: [u64; 6],
        call: AnyCall,
        spare: &'a mut Option<Solved>,
    ) -> &'a Solved {
        let [own, enemy] = call.situations[0].units;
        let of_units =
            [own.fields.0, enemy.fields.0, pair(own.marks.0 as i32, enemy.marks.0 as i32)];
        let mut key = arrayvec::ArrayVec::<u64, 20>::from_iter(words);
        if self.masks.has_more {
            key.extend(of_units);
            key.extend(call.situations.get(1).map(|own| own.bits[0]));
            key.extend(
                self.masks
                    .counts
                    .iter()
                    .map(|&(side, at)| call.situations[side].counts[at + 1] as u64),
            );
        }
        if let Some(known) = self.by_situation.get(&key) {
            return known;
        }
        let machine = self.machine(call);
        let solved = machine.outlook().map_err(Obstacle::Fault).and_then(|mut outlook| {
            let sets_marks = |input: &(language::Input, _)| {
                matches!(self.sources[input.0.id as usize], Origin::Field(..))
                    && self.program.sets(input.1)
            };
            outlook.extend(
                self.program.inputs().any(sets_marks).then_some(of_units).into_iter().flatten(),
            );
            let shared = || self.shared.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(known) = shared().by_outlook.get(&outlook) {
                return Ok((known.clone(), 0));
            }
            let (mut solved, mut shared) = (self.solve(&machine, call)?, shared());
            if shared.by_outlook.len() < MOST_OUTLOOKS {
                solved.table.iter_mut().for_each(|table| table.share_results(&mut shared.results));
                shared.by_outlook.insert(outlook, solved.clone());
            }
            let rows = solved.table.as_ref().map_or(0, |table| table.chances().len());
            Ok((solved, 200 + rows * size_of::<(u64, f64, Row)>()))
        });
        let solved = solved.unwrap_or_else(|obstacle| {
            self.trouble.note(&obstacle);
            let table = Table::new(vec![(Row::default(), 1.0)]);
            (Solved { table, tallies: Arc::default() }, 0)
        });
        self.by_situation.keep(&key, solved, spare)
    }

    fn solve(&self, machine: &Machine, call: AnyCall) -> Result<Solved, Obstacle> {
        self.trouble.check().map_err(Obstacle::Fault)?;
        let mut rows = Vec::new();
        let table = match machine
            .solve(MOST_WORK, |end, chance| rows.push((self.row(end, call), chance)))
        {
            Err(obstacle @ Obstacle::TooBig(_)) => {
                self.trouble.note(&obstacle);
                None
            }
            solved => {
                solved?;
                let rows = rows.into_iter().map(|(row, chance)| Ok((row?, chance)));
                Table::new(rows.collect::<Parsed<_>>().map_err(Obstacle::Fault)?)
            }
        };
        if let (Some(is_undecided), Some(table)) = (self.signature.is_undecided, &table) {
            let is_decided =
                |row: &Row| !is_undecided(row.values) || row.marks != MarkChanges::default();
            if table.chances().filter(|own| is_decided(own.0)).map(|own| own.1).sum::<f64>()
                < HOPELESS
            {
                let fault =
                    Fault::new("this can give nothing but ties that cost nothing, for ever");
                let help = "let a tie cost a stand, or let some throw win";
                return Err(Obstacle::Fault(fault.at(&self.place).help(help)));
            }
        }
        Ok(Solved { table, tallies: Arc::default() })
    }
}
