//! Plays a procedure for a rule set: solves it for a situation that is new, and draws its result.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use engine::dice::{Dice, Dist, Key, Narration, Scripted};
use engine::input::{Fault, Parsed, Place};
use language::{Account, Kind, Machine, Memory, Note, Obstacle, Program, Table, Trouble};
use rustc_hash::FxHashMap;

use super::names::Origin;
use super::{Is, Signature};
use crate::rulebook::{Facts, Fields, MarkChanges, Marks, Modifiers, Situation};

/// A procedure that takes more than this to solve is thrown die by die.
const MOST_WORK: usize = 1_000_000;
/// A result that is less likely than this to be decided never will be.
const HOPELESS: f64 = 0.001;
const MOST_OUTLOOKS: usize = 100_000;
/// Up to this many playings are one draw. The count of each result then fits four bits.
const AT_ONCE: usize = 8;

/// What a procedure is played with.
#[derive(Clone, Copy)]
pub struct Call<'a, const SIDES: usize, const GIVENS: usize> {
    pub why: Key,
    /// Of `own` and `enemy`.
    pub names: [&'a str; 2],
    /// As each side that has modifiers sees it.
    pub situations: [Situation; SIDES],
    pub givens: [i32; GIVENS],
}

/// A result, and what the procedure did to the units' marks on the way.
#[derive(Clone, Copy, Default, PartialEq)]
#[must_use]
pub struct Marked<T>(pub T, pub MarkChanges);

impl<T> Marked<T> {
    #[inline(always)]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Marked<U> {
        Marked(change(self.0), self.1)
    }

    /// The result, once the marks have been put on the units.
    #[inline(always)]
    pub fn kept(
        self,
        units: &mut [impl AsMut<Marks>],
        own: usize,
        enemy: impl Into<Option<usize>>,
    ) -> T {
        if self.1.masks != [0; 2] {
            self.1.apply(0, units[own].as_mut());
            enemy.into().into_iter().for_each(|enemy| self.1.apply(1, units[enemy].as_mut()));
        }
        self.0
    }

    /// The result, with these earlier changes under its own.
    pub fn after(mut self, earlier: MarkChanges) -> Self {
        for unit in 0..2 {
            self.1.bits[unit] |= earlier.bits[unit] & !self.1.masks[unit];
            self.1.masks[unit] |= earlier.masks[unit];
        }
        self
    }
}

/// One way in which a procedure can end.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    /// The result, and what it has set.
    values: [i32; 4],
    marks: MarkChanges,
    notes: Vec<Note>,
}

/// All of them.
pub(super) struct Solved {
    /// `None` if there are too many.
    table: Option<Table<Row>>,
    /// For each number of playings, how often each result comes up.
    tallies: [OnceLock<Dist>; AT_ONCE],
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

/// A procedure, ready to play.
pub struct Script {
    pub modifiers: Modifiers,
    /// Whether it is the rule set's own, word for word.
    pub is_shipped: bool,
    pub(super) signature: Box<Signature>,
    pub(super) program: Program,
    pub(super) sources: Vec<Origin>,
    pub(super) masks: Masks,
    pub(super) place: Place,
    pub(super) bit: u32,
    pub(super) fields: Arc<Fields>,
    pub(super) trouble: Arc<Trouble>,
    pub(super) by_situation: Memory<Arc<Solved>>,
    /// Many situations come to the same by the first throw.
    pub(super) by_outlook: Mutex<FxHashMap<Vec<u64>, Arc<Solved>>>,
}

/// A [`Call`] for the paths that are seldom taken, so that they are compiled once.
#[derive(Clone, Copy)]
struct AnyCall<'a> {
    names: [&'a str; 2],
    situations: &'a [Situation],
    givens: &'a [i32],
}

impl<'a, const GIVENS: usize> Call<'a, 1, GIVENS> {
    #[inline(always)]
    pub fn new(why: Key, names: [&'a str; 2], situation: Situation, givens: [i32; GIVENS]) -> Self {
        Self { why, names, situations: [situation], givens }
    }

    /// Of an officer, or of an army.
    #[inline(always)]
    pub fn without_units(why: Key, name: &'a str, givens: [i32; GIVENS]) -> Self {
        Self::new(why, [name, "the enemy"], Situation::empty(), givens)
    }
}

impl<const SIDES: usize, const GIVENS: usize> Call<'_, SIDES, GIVENS> {
    #[inline(always)]
    fn any(&self) -> AnyCall<'_> {
        AnyCall { names: self.names, situations: &self.situations, givens: &self.givens }
    }
}

#[inline(always)]
fn pair(low: i32, high: i32) -> u64 {
    u64::from(low as u32) | u64::from(high as u32) << 32
}

impl Script {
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
    fn solved<'a, const SIDES: usize, const GIVENS: usize>(
        &'a self,
        call: &Call<SIDES, GIVENS>,
        spare: &'a mut Option<Arc<Solved>>,
    ) -> &'a Solved {
        let Situation { bits, units, .. } = &call.situations[0];
        let total = |side: usize| {
            let total = call.situations.get(side).map(|own| self.modifiers.total(own));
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
        spare: &'a mut Option<Arc<Solved>>,
    ) -> &'a Arc<Solved> {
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
            let all = || self.by_outlook.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(known) = all().get(&outlook) {
                return Ok(Arc::clone(known));
            }
            let solved = Arc::new(self.solve(&machine, call)?);
            let mut all = all();
            if all.len() < MOST_OUTLOOKS {
                all.insert(outlook, Arc::clone(&solved));
            }
            Ok(solved)
        });
        let solved = solved.unwrap_or_else(|obstacle| {
            self.trouble.note(&obstacle);
            Arc::new(Solved {
                table: Table::new(vec![(Row::default(), 1.0)]),
                tallies: Default::default(),
            })
        });
        let rows = solved.table.as_ref().map_or(0, |table| table.chances().len());
        let bytes =
            100 + rows * size_of::<Row>() / Arc::strong_count(&solved).saturating_sub(1).max(1);
        self.by_situation.keep(&key, (solved, bytes), spare)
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
        Ok(Solved { table, tallies: Default::default() })
    }

    fn value(&self, is: Is, value: i32) -> f64 {
        match is {
            Is::Hundredths => f64::from(value) / 100.0,
            Is::Words(words) => {
                words.get(value as usize).map_or(-1.0, |own| self.program.value_of(own))
            }
            _ => value.into(),
        }
    }

    fn input(&self, origin: Origin, call: AnyCall) -> f64 {
        let units = &call.situations[0].units;
        match origin {
            Origin::Given(at) => self.value(self.signature.givens[at].1, call.givens[at]),
            Origin::Set(at) => self.value(self.signature.sets[at].1, 0),
            Origin::Total(side) => {
                f64::from(self.modifiers.total(&call.situations[side]).sum) / 100.0
            }
            Origin::Against(side) => {
                self.modifiers.total(&call.situations[side]).any_against.into()
            }
            Origin::Count(side, at) => f64::from(call.situations[side].counts[at + 1]) / 100.0,
            Origin::Bits(side, word, bit, []) => {
                (call.situations[side].bits[word] & bit != 0).into()
            }
            Origin::Bits(side, word, bit, values) => {
                let place = (call.situations[side].bits[word] / bit).trailing_zeros();
                self.value(Is::Words(values), place as i32)
            }
            Origin::Number(side, at) => {
                let Facts { stands, start, quality, .. } = units[side];
                [stands.into(), start.into(), quality.into()][at]
            }
            Origin::Field(side, at) => {
                let value = self.fields.now((units[side].fields, units[side].marks), at);
                match &self.fields.all[at].kind {
                    Kind::Words(words) => self.program.value_of(&words[value as usize]),
                    _ => value,
                }
            }
        }
    }

    fn machine(&self, call: AnyCall) -> Machine<'_> {
        let mut machine = Machine::new(&self.program);
        for (input, slot) in self.program.inputs() {
            machine.set(*slot, self.input(self.sources[input.id as usize], call));
        }
        machine
    }

    fn row(&self, machine: &Machine, call: AnyCall) -> Parsed<Row> {
        let kept = |is: Is, value: f64| match is {
            Is::Whole(least, most) => (value as i32).clamp(least, most),
            Is::Hundredths => (100.0 * value).round() as i32,
            Is::Truth => value as i32,
            Is::Words(words) => {
                words.iter().position(|own| *own == self.program.word(value)).unwrap_or(0) as i32
            }
        };
        let mut row = Row { notes: machine.notes.clone(), ..Row::default() };
        let result = self.program.result().map_or(0.0, |result| machine.get(result.0));
        row.values[0] = kept(self.signature.result, result);
        for (input, slot) in
            self.program.inputs().filter(|own| own.0.is_settable && self.program.sets(own.1))
        {
            let (origin, value) = (self.sources[input.id as usize], machine.get(*slot));
            match origin {
                Origin::Set(at) => row.values[at + 1] = kept(self.signature.sets[at].1, value),
                Origin::Field(side, at) if value != self.input(origin, call) => {
                    let (field, mask) = (&self.fields.all[at], self.fields.masks[at]);
                    let value = match &field.kind {
                        Kind::Words(words) => words
                            .iter()
                            .position(|own| own == self.program.word(value))
                            .unwrap_or(0) as f64,
                        _ => value,
                    };
                    if !(0.0..=255.0).contains(&value) || value.fract() != 0.0 {
                        return Err(Fault::new(format!("this makes `{}` {value}", field.name))
                            .at(&self.place)
                            .help("a mark is a whole number from 0 to 255: add `, at least 0`"));
                    }
                    let first = self.fields.first(call.situations[0].units[side].fields, at);
                    row.marks.masks[side] |= mask;
                    row.marks.bits[side] |= (value as u32 ^ first as u32) << mask.trailing_zeros();
                }
                _ => {}
            }
        }
        Ok(row)
    }

    /// Plays it, and reads what matters from its result and from what it has set. Play may depend
    /// on that reading alone; the values themselves are for the table and for narration.
    #[inline(always)]
    pub fn throw_and_keep<T: PartialEq, const SIDES: usize, const GIVENS: usize>(
        &self,
        call: Call<SIDES, GIVENS>,
        dice: &mut impl Dice,
        read: impl Fn([i32; 4]) -> T,
    ) -> ([i32; 4], Marked<T>) {
        let mut spare = None;
        let table = self.solved(&call, &mut spare).table.as_ref();
        let Some(table) = table.filter(|_| !dice.is_loaded()) else {
            let row = self.throw_each_die(call.why, call.any(), dice);
            return (row.values, Marked(read(row.values), row.marks));
        };
        // Only a narration tells apart the ways in which modifiers have counted.
        let has_narration = dice.narration().is_some();
        let (row, (reading, _)) = table.throw(call.why, dice, |row| {
            (Marked(read(row.values), row.marks), has_narration.then_some(&row.notes))
        });
        if has_narration {
            self.retell(call.any(), &[row], dice);
        }
        (row.values, reading)
    }

    #[inline(always)]
    pub fn throw<T: PartialEq, const SIDES: usize, const GIVENS: usize>(
        &self,
        call: Call<SIDES, GIVENS>,
        dice: &mut impl Dice,
        read: impl Fn([i32; 4]) -> T,
    ) -> Marked<T> {
        self.throw_and_keep(call, dice, read).1
    }

    /// Plays one whose result is true or false.
    #[inline(always)]
    pub fn test<const SIDES: usize, const GIVENS: usize>(
        &self,
        call: Call<SIDES, GIVENS>,
        dice: &mut impl Dice,
    ) -> Marked<bool> {
        self.throw(call, dice, |values| values[0] != 0)
    }

    /// For a chart that takes its place: its modifiers for `own`, less any for `enemy`, in
    /// hundredths. `further` is from [`Scripts::for_chart`](super::Scripts::for_chart).
    pub fn total_for_chart<const SIDES: usize, const GIVENS: usize>(
        &self,
        further: Option<&Self>,
        call: Call<SIDES, GIVENS>,
        dice: &mut impl Dice,
    ) -> i32 {
        let total = |side| call.situations.get(side).map_or(0, |own| self.modifiers.total(own).sum);
        total(0) - total(1) + further.map_or(0, |own| own.throw(call, dice, |values| values[0]).0)
    }

    /// The result of one that has no dice in it; or if it has, the middle one.
    pub fn middle<const GIVENS: usize>(&self, givens: [i32; GIVENS]) -> i32 {
        let call = AnyCall { names: [""; 2], situations: &[Situation::empty()], givens: &givens };
        self.throw_each_die(Key::new(0), call, &mut Scripted::new(&[])).values[0]
    }

    /// Plays it so many times, and counts each of its results, of which there are five at most.
    #[inline]
    pub fn tally<const SIDES: usize, const GIVENS: usize>(
        &self,
        mut call: Call<SIDES, GIVENS>,
        times: u8,
        dice: &mut impl Dice,
    ) -> Marked<[u8; 5]> {
        let (mut spare, mut tally, mut left) =
            (None, Marked([0; 5], MarkChanges::default()), times);
        let solved = self.solved(&call, &mut spare);
        let is_plain = |table: &&Table<Row>| {
            table
                .chances()
                .all(|(row, _)| row.marks == MarkChanges::default() && row.notes.is_empty())
        };
        let is_usual = self.is_shipped && self.modifiers.unusual.is_empty();
        let table = solved
            .table
            .as_ref()
            .filter(|table| !dice.is_loaded() && (is_usual || is_plain(table)));
        while left > 0 {
            let Some(table) = table else {
                let Marked(result, changes) = self.throw(call, dice, |own| own[0]).after(tally.1);
                (0..2).for_each(|side| {
                    changes.apply(side, &mut call.situations[0].units[side].marks)
                });
                tally.1 = changes;
                (tally.0[result as usize], left) = (tally.0[result as usize] + 1, left - 1);
                continue;
            };
            let count = left.min(AT_ONCE as u8);
            // The high bits rank the sums, so that a high draw is good for `own`.
            let counts = solved.tallies[usize::from(count) - 1].get_or_init(|| {
                let one = |(row, chance): (&Row, f64)| {
                    (row.values[0] << 20 | 1 << (4 * row.values[0]), chance)
                };
                Dist::weighted(table.chances().map(one)).repeated(count.into())
            });
            let counts = dice.roll(call.why, counts);
            (0..5).for_each(|result| tally.0[result] += (counts >> (4 * result) & 15) as u8);
            left -= count;
        }
        if let Some(table) = table.filter(|_| dice.narration().is_some()) {
            let each =
                |(row, _): (_, f64)| std::iter::repeat_n(row, tally.0[Row::result(row)].into());
            self.retell(call.any(), &table.chances().flat_map(each).collect::<Vec<_>>(), dice);
        }
        tally
    }

    /// Tells the narration of the modifiers, and gives a machine that will tell the rest.
    fn narrator(&self, call: AnyCall, dice: &mut impl Dice) -> Machine<'_> {
        let before = dice.narration().map_or(0, |narration| narration.modifiers.len());
        for (situation, name) in
            call.situations.iter().zip(call.names).filter(|_| self.adds_modifiers())
        {
            self.modifiers.explain(name, situation, dice);
        }
        let Some(Narration { modifiers, is_silent, procedures, .. }) = dice.narration() else {
            return self.machine(call);
        };
        *procedures |= self.bit;
        if *is_silent {
            return Machine::new(&self.program);
        }
        let (mut machine, mut account) = (self.machine(call), Account::new(call.names));
        modifiers[before..].iter().for_each(|applied| account.modifier(applied.clone()));
        machine.account = Some(Box::new(account));
        machine
    }

    /// Shows dice that come to results already drawn.
    #[inline(never)]
    fn retell(&self, call: AnyCall, rows: &[&Row], dice: &mut impl Dice) {
        let mut machine = self.narrator(call, dice);
        let Some(narration) = dice.narration() else { return };
        for row in rows {
            self.program.report(&row.notes, call.names, narration);
            let is_wanted = |told: &Machine| self.row(told, call).is_ok_and(|own| own == **row);
            if machine.account.is_some()
                && let Some(told) = machine.retold(&mut narration.luck, is_wanted)
            {
                machine.account = told.account;
            }
        }
        machine.account.into_iter().for_each(|account| account.tell(dice));
    }

    #[inline(never)]
    fn throw_each_die(&self, why: Key, call: AnyCall, dice: &mut impl Dice) -> Row {
        if dice.too_many_ways() || self.trouble.check().is_err() {
            return Row::default();
        }
        let account = self.narrator(call, dice).account;
        let mut machine = self.machine(call);
        machine.account = account;
        let row = machine.play(why, dice).and_then(|()| self.row(&machine, call));
        if let Some(narration) = dice.narration() {
            self.program.report(&machine.notes, call.names, narration);
        }
        machine.account.into_iter().for_each(|account| account.tell(dice));
        row.unwrap_or_else(|fault| {
            self.trouble.note(&Obstacle::Fault(fault));
            Row::default()
        })
    }
}

impl Row {
    fn result(&self) -> usize {
        self.values[0] as usize
    }
}
