//! Runs a program, one instruction at a time.

mod pools;

use std::sync::Arc;

use engine::dice::{Addressed, Dice, Dist, Key, Moment, Random, draw};
use engine::input::{Fault, Parsed};
use smallvec::{SmallVec, smallvec};

use crate::account::{Account, figure};
use crate::code::{Address, Note, Op, Operand, Piece, Slot, TOLERANCE, calculate, round};
use crate::hosted::SLOTS;
use crate::pool::{Pools, Thrower, successes};
use crate::program::Program;
use crate::syntax::Rounding;

/// The most dice in a pool, and the most sides on a die.
const MOST_DICE: u32 = 1000;
/// Loops that have gone round so often are taken never to end.
pub(crate) const MOST_LAPS: u32 = 100_000;
/// A result is drawn as seldom as it is hard to throw, so this is hardly ever reached.
const MOST_RETELLINGS: u64 = 300_000;

/// The values of a program in play.
pub struct Machine<'a> {
    pub(crate) program: &'a Program,
    pub(crate) slots: SmallVec<[f64; SLOTS]>,
    /// In order, and each once.
    pub notes: Vec<Note>,
    pub account: Option<Box<Account>>,
    pub(crate) pools: Option<Box<Pools>>,
    /// Whether dice are thrown one by one, and not only as far as they are looked at.
    pub(crate) is_eager: bool,
    pub(crate) laps: u32,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn new(program: &'a Program) -> Self {
        let slots = match program.code.slots.len() {
            SLOTS => SmallVec::from_buf([0.0; SLOTS]),
            count => smallvec![0.0; count],
        };
        Self { program, slots, notes: vec![], account: None, pools: None, is_eager: false, laps: 0 }
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> f64 {
        self.slots[usize::from(slot)]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, value: f64) {
        self.slots[usize::from(slot)] = value;
    }

    /// Plays a procedure up to its first throw. Returns all that the rest of it depends on.
    pub fn outlook(&self) -> Parsed<Vec<u64>> {
        let (mut machine, mut at) = (self.copy(), 0);
        while !self.program.code.ops[at].throws() && !self.program.is_rest[at] {
            at = machine.execute(at, &mut |_| 0)?;
        }
        let note = |note: &Note| {
            [u64::from(note.modifier) << 16 | u64::from(note.unit), note.millionths as u64]
        };
        let notes = machine.notes.iter().flat_map(note);
        Ok([at as u64].into_iter().chain(machine.pack(at)).chain(notes).collect())
    }

    /// Plays a procedure through with real dice.
    pub fn play(&mut self, why: Key, dice: &mut impl Dice) -> Parsed<()> {
        self.play_from(0, why, dice).map(drop)
    }

    /// Plays on to the next rest.
    pub(crate) fn play_from(
        &mut self,
        at: Address,
        why: Key,
        dice: &mut impl Dice,
    ) -> Parsed<Address> {
        self.is_eager = !dice.is_loaded(why);
        self.run_to_rest(at, &mut |dist| dice.roll(why, dist))
    }

    fn run_to_rest(&mut self, mut at: Address, throw: Thrower) -> Parsed<Address> {
        loop {
            at = self.execute(at, throw)?;
            if self.program.is_rest[at] {
                return Ok(at);
            }
        }
    }

    /// A playing with real dice that comes to a result already drawn, for a replay to show. It is
    /// as likely as any other that does. `luck` moves on.
    pub fn retold(&self, luck: &mut u64, is_wanted: impl Fn(&Self) -> bool) -> Option<Self> {
        self.retold_from(0, luck, |machine, _| is_wanted(machine))
    }

    pub(crate) fn retold_from(
        &self,
        at: Address,
        luck: &mut u64,
        is_wanted: impl Fn(&Self, Address) -> bool,
    ) -> Option<Self> {
        let dice = &mut self.dice_for(at, luck, is_wanted)?;
        let mut machine = Self { account: self.account.clone(), ..self.copy() };
        machine.play_from(at, Key::new(0), dice).ok().map(|_| machine)
    }

    /// Dice with which play from `at` comes to an end that is wanted.
    pub(crate) fn dice_for(
        &self,
        at: Address,
        luck: &mut u64,
        is_wanted: impl Fn(&Self, Address) -> bool,
    ) -> Option<Random> {
        let mut dice = Random::default();
        let attempt = |luck: &u64| {
            let mut machine = self.copy();
            dice.begin(*luck, Moment::default());
            machine.play_from(at, Key::new(0), &mut dice).is_ok_and(|end| is_wanted(&machine, end))
        };
        *luck = luck.wrapping_add(1);
        let first = u64::from(draw(*luck)) << 32;
        let found = (first..first + MOST_RETELLINGS).find(attempt)?;
        dice.begin(found, Moment::default());
        Some(dice)
    }

    /// With its values, and nothing else.
    pub(crate) fn copy(&self) -> Self {
        Self { slots: self.slots.clone(), ..Self::new(self.program) }
    }

    #[inline(always)]
    pub(crate) fn value(&self, operand: Operand) -> f64 {
        match operand {
            Operand::Slot(slot) => self.get(slot),
            Operand::Constant(value) => value,
        }
    }

    /// Returns the address of the instruction that follows.
    #[inline(always)]
    pub(crate) fn execute(&mut self, at: Address, throw: Thrower) -> Parsed<Address> {
        let program = self.program;
        match program.code.ops[at] {
            Op::Copy(to, from) => self.set(to, self.value(from)),
            Op::Math(to, operator, a, b) => {
                let answer = calculate(operator, self.value(a), self.value(b));
                self.set(to, answer.map_err(|cause| self.failure(at, cause))?);
            }
            Op::Jump(to) => return Ok(to),
            Op::JumpIf(slot, wanted, to) if (self.get(slot) != 0.0) == wanted => return Ok(to),
            Op::UnlessTold(to) if self.account.is_none() => return Ok(to),
            Op::JumpIf(..) | Op::UnlessTold(_) | Op::NextTurn => {}
            _ => return self.execute_rarer(at, throw),
        }
        Ok(at + 1)
    }

    #[cold]
    fn failure(&self, at: Address, cause: &str) -> Fault {
        self.program.fault(at, cause).help("guard it with an `if`, or limit it with `at least`")
    }

    fn lap(&mut self, at: Address, to: Address) -> Parsed<Address> {
        self.laps += 1;
        if self.laps > MOST_LAPS { Err(self.program.endless(at)) } else { Ok(to) }
    }

    pub(crate) fn show(&mut self, text: impl FnOnce(&Self) -> String) {
        if self.account.is_some() {
            let text = text(self);
            self.account.iter_mut().for_each(|account| account.throw(text.clone()));
        }
    }

    /// None, if it is below zero.
    fn count(&self, at: Address, operand: Operand, what: &str) -> Parsed<u32> {
        let count = self.value(operand).max(0.0);
        if count > f64::from(MOST_DICE) {
            let fault = self.program.fault(at, format!("this comes to {count} {what}"));
            return Err(fault.help("the most is 1,000: limit it with `at most`"));
        }
        Ok(count as u32)
    }

    fn execute_rarer(&mut self, at: Address, throw: Thrower) -> Parsed<Address> {
        let program = self.program;
        let (to, answer) = match program.code.ops[at] {
            Op::Again(to) => return self.lap(at, to),
            Op::CountDown(slot, to) if self.get(slot) >= 1.0 => {
                self.set(slot, self.get(slot) - 1.0);
                return self.lap(at, to);
            }
            Op::CountDown(..) => return Ok(at + 1),
            Op::End(_) => return Ok(at),
            Op::Note(modifier, [unit, value]) => {
                self.note(Note {
                    modifier,
                    unit: self.value(unit) as u16,
                    millionths: (self.value(value) * 1e6).round() as i64,
                });
                return Ok(at + 1);
            }
            Op::Say(ref pieces) => {
                self.say(pieces);
                return Ok(at + 1);
            }
            Op::Round(to, way, from) => {
                let (exact, mut whole) = (self.value(from), round(way, self.value(from)));
                if way == Rounding::ByDice && exact - whole > TOLERANCE {
                    whole += f64::from(throw(&Dist::successes(1, exact - whole)));
                    self.show(|_| format!("{} diced to {whole}", figure(exact)));
                }
                (to, whole)
            }
            Op::Item(to, number, ref list) => {
                (to, list[(self.value(number) as usize).clamp(1, list.len()) - 1])
            }
            Op::Nth(to, place, ref list) => (to, list[self.value(place) as usize]),
            Op::Refuse(ref cause) => return Err(program.fault(at, cause)),
            Op::LookUp(to, ref chart, operands) => {
                let cell = chart.find(operands.map(|own| self.value(own)));
                self.show(|_| chart.in_words(cell));
                (to, chart.value(cell))
            }
            Op::Throw(to, ref dice) => {
                let total = throw(&dice.dist);
                self.show(|_| format!("{dice}: {total}"));
                (to, total.into())
            }
            Op::Successes(to, tries, chance) => {
                let (tries, chance) = (self.count(at, tries, "tries")?, self.value(chance));
                let found = successes(tries, chance, throw);
                self.show(|_| format!("{tries} at {}%: {found}", figure(100.0 * chance)));
                (to, found.into())
            }
            Op::Draw(to, ref cards, are_words) => (to, self.draw(at, cards, are_words, throw)?),
            _ => {
                let mut pools = self.pools.take().unwrap_or_default();
                let done = self.use_pool(at, &mut pools, throw);
                self.pools = Some(pools);
                done?
            }
        };
        self.set(to, answer);
        Ok(at + 1)
    }

    pub(crate) fn note(&mut self, note: Note) {
        if let Err(place) = self.notes.binary_search(&note) {
            self.notes.insert(place, note);
        }
        if let Some(account) = &mut self.account {
            account.modifier(self.program.applied(note, &account.units));
        }
    }

    fn face(&self, value: f64, is_word: bool) -> String {
        if is_word { self.program.word(value).to_owned() } else { figure(value) }
    }

    fn draw(
        &mut self,
        at: Address,
        cards: &Arc<[(Slot, f64)]>,
        are_words: bool,
        throw: Thrower,
    ) -> Parsed<f64> {
        if cards.iter().all(|card| self.get(card.0) < 1.0) {
            let fault = self.program.fault(at, "the deck has run out");
            return Err(fault.help("test `size of deck` first, or shuffle it again"));
        }
        let counts = (0..).zip(cards.iter().map(|card| self.get(card.0).max(0.0)));
        let (slot, card) = cards[throw(&Dist::weighted(counts)) as usize];
        self.set(slot, self.get(slot) - 1.0);
        self.show(|machine| format!("card: {}", machine.face(card, are_words)));
        Ok(card)
    }

    /// `(s)` agrees with the last number before it.
    fn say(&mut self, pieces: &[Piece]) {
        let Some(mut account) = self.account.take() else { return };
        let (mut text, mut ending) = (String::new(), "s");
        for piece in pieces {
            text += &match *piece {
                Piece::Text(ref words) => words.replace("(s)", ending),
                Piece::Unit(unit) => account.units[self.value(unit) as usize].clone(),
                Piece::Word(word) => self.program.word(self.value(word)).to_owned(),
                Piece::Truth(truth) => (if self.value(truth) == 0.0 { "no" } else { "yes" }).into(),
                Piece::Number(number) => {
                    ending = if self.value(number) == 1.0 { "" } else { "s" };
                    figure(self.value(number))
                }
            };
        }
        account.say(text);
        self.account = Some(account);
    }
}

impl Program {
    pub(crate) fn endless(&self, at: Address) -> Fault {
        self.fault(at, "this does not end: it has gone round 100,000 times")
            .help("see that what it waits for can always happen, or write `repeat 10 times:`")
    }
}
