//! Plays a procedure for a rule set: draws its result from a table, and tells a replay the dice.

use engine::dice::{Dice, Dist, Key, Narration, Scripted};
use language::{Account, Machine, Obstacle, Table};

use super::Script;
use super::call::{AnyCall, Call, Marked};
use super::tables::{AT_ONCE, Row};
use crate::rulebook::{MarkChanges, Situation};

impl Script {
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
        let Some(table) = table.filter(|_| !dice.is_loaded(call.why)) else {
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
            .filter(|table| !dice.is_loaded(call.why) && (is_usual || is_plain(table)));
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
                Box::new(Dist::weighted(table.chances().map(one)).repeated(count.into()))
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
        let (mut machine, mut account) = (self.machine(call), Account::new(&call.names));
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
            self.program.report(&row.notes, &call.names, narration);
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
            self.program.report(&machine.notes, &call.names, narration);
        }
        machine.account.into_iter().for_each(|account| account.tell(dice));
        row.unwrap_or_else(|fault| {
            self.trouble.note(&Obstacle::Fault(fault));
            Row::default()
        })
    }
}
