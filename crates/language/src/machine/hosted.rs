//! Runs a game that has a table. Its units, their marks and where they stand are the host's.

use engine::Step;
use engine::dice::{Dice, Dist, Key, draw};
use engine::input::Parsed;

use super::Machine;
use crate::account::{Account, in_words};
use crate::code::{Address, DieFaces, Op, Operand, Slot};
use crate::pool::successes;
use crate::position::Position;
use crate::program::Program;
use crate::syntax::{Pick, Verb};

/// The host keeps the keys from here up for throws of its own.
const KEYS: usize = 239;

/// The units of a fight, and their field. A word is its place among those that it can be.
pub trait Host {
    fn ask(&self, id: u32, units: [usize; 2]) -> f64;
    fn mark(&mut self, id: u32, unit: usize, value: f64, account: Option<&mut Account>);
    /// Whether the unit's commander has made up his mind for this turn.
    fn is_ready(&self, unit: usize) -> bool;
    fn pick(&mut self, pick: Pick, own: usize, last: Option<usize>, within: f64) -> Option<usize>;
    /// Fails with the cause.
    fn act(
        &mut self,
        verb: Verb,
        units: [usize; 2],
        amount: f64,
        account: Option<&mut Account>,
    ) -> Result<(), String>;
    fn is_over(&self) -> bool;
}

/// Why a program has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// It is played in steps, and is about to throw again.
    Throw(Step),
    /// This unit's commander must decide first.
    Unready(usize),
    NextTurn,
    /// With a procedure's result.
    End(f64),
}

impl Program {
    /// Plays on from a position. `in_steps`, it stops before its second throw, so that a solver
    /// can merge equal states there.
    #[inline]
    pub fn run(
        &self,
        position: &mut Position,
        host: &mut impl Host,
        (names, in_steps): (&[String], bool),
        dice: &mut impl Dice,
    ) -> Parsed<Halt> {
        let mut machine = Machine::new(self);
        let is_told = dice.narration().map(|narration| !narration.is_silent);
        if is_told == Some(true) {
            machine.account =
                position.account.take().or_else(|| Some(Box::new(Account::new(names))));
        }
        let at = machine.resume(position);
        let throw = &mut |why, dist: &Dist| dice.roll(why, dist);
        let (at, halt) = machine.run_hosted(at, host, [in_steps, is_told.is_some()], throw)?;
        *position = machine.position(at);
        if let Some(narration) = dice.narration() {
            self.report(&machine.notes, names, narration);
        }
        if let Some(mut account) = machine.account {
            account.tell_lines(dice);
            if matches!(halt, Halt::NextTurn | Halt::End(_)) {
                account.tell_throws(dice);
            }
            position.account = Some(account);
        }
        Ok(halt)
    }
}

impl Machine<'_> {
    fn run_hosted(
        &mut self,
        start: Address,
        host: &mut impl Host,
        [in_steps, is_noted]: [bool; 2],
        throw: &mut dyn FnMut(Key, &Dist) -> i32,
    ) -> Parsed<(Address, Halt)> {
        let (program, ops) = (self.program, &self.program.code.ops);
        let mut at = start + usize::from(matches!(ops[start], Op::NextTurn));
        let (mut acting, mut has_thrown) = (0, false);
        loop {
            let unit = |operand| self.value(operand) as i32 as usize;
            match ops[at] {
                Op::Ask(to, id, [own, other]) => {
                    self.set(to, host.ask(id, [unit(own), unit(other)]))
                }
                Op::Mark(id, [own, value]) => {
                    host.mark(id, unit(own), self.value(value), self.account.as_deref_mut());
                }
                Op::Pick(
                    _,
                    Pick::Unit | Pick::NextUnit | Pick::Target | Pick::Charge,
                    [own, ..],
                )
                | Op::Act(Verb::Moves, [own, ..])
                    if !host.is_ready(unit(own)) =>
                {
                    return Ok((at, Halt::Unready(unit(own))));
                }
                Op::Pick(to, pick, [own, last, within]) => {
                    let last = (self.value(last) >= 0.0).then(|| unit(last));
                    let found = host.pick(pick, unit(own), last, self.value(within));
                    acting = found.filter(|_| pick.is_own()).unwrap_or(acting);
                    self.set(to, found.map_or(-1.0, |found| found as i32 as f64));
                }
                Op::Act(verb, [own, other, amount]) => {
                    let (units, amount) = ([unit(own), unit(other)], self.value(amount));
                    let done = host.act(verb, units, amount, self.account.as_deref_mut());
                    done.map_err(|cause| program.fault(at, cause))?;
                }
                Op::EndIfBeaten if host.is_over() => return Ok((at, Halt::End(0.0))),
                Op::EndIfBeaten => {}
                Op::Note(..) if !is_noted => {}
                Op::NextTurn => return Ok((at, Halt::NextTurn)),
                Op::End(_) => {
                    return Ok((
                        at,
                        Halt::End(program.result().map_or(0.0, |own| self.get(own.0))),
                    ));
                }
                Op::Copy(..) | Op::Math(..) | Op::Jump(_) | Op::JumpIf(..) | Op::UnlessTold(_) => {
                    at = self.execute(at, &mut |_| 0)?;
                    continue;
                }
                _ => {
                    if let Some(step) = program.pauses[at]
                        && std::mem::replace(&mut has_thrown, true)
                        && in_steps
                    {
                        return Ok((at, Halt::Throw(Step(step))));
                    }
                    // By its place in the file, so that a change of modifiers leaves the luck alone.
                    let place = program.code.places[at].0.span.start;
                    let why = Key::new((place % KEYS) as u8).of(acting as u16);
                    at = self.throw_hosted(at, &mut |dist| throw(why, dist))?;
                    continue;
                }
            }
            at += 1;
        }
    }

    /// Plain dice that are only counted need no pool.
    fn throw_hosted(
        &mut self,
        at: Address,
        throw: &mut dyn FnMut(&Dist) -> i32,
    ) -> Parsed<Address> {
        let program = self.program;
        let Op::Roll(pool, count, ref die) = program.code.ops[at] else {
            return self.execute(at, throw);
        };
        let count = self.count(at, count, "dice")?;
        let is_kept = |pool: Slot| program.live[at + 2].contains(&pool);
        match (die, &program.code.ops[at + 1]) {
            (DieFaces::Sides(sides), Op::Count(to, counted, faces, _))
                if *counted == pool
                    && faces.len() == 1
                    && !is_kept(pool)
                    && self.value(*sides) >= 1.0 =>
            {
                let sides = self.count(at, *sides, "sides")? as i32;
                let run = faces[0].map(|end: Operand| self.value(end) as i32);
                let good = (run[1].min(sides) - run[0].max(1) + 1).max(0);
                let found = successes(count, f64::from(good) / f64::from(sides), throw);
                if let Some(account) = self.account.as_mut().filter(|_| count > 0) {
                    let faces = faces_for(&mut account.luck, sides, run, [found, count - found]);
                    account.throw(format!(
                        "{count} d{sides}: {faces}; {found} at {}",
                        in_words(&[run])
                    ));
                }
                self.set(*to, found.into());
                return Ok(at + 2);
            }
            (DieFaces::Sides(sides), _) => {
                self.show(|own| format!("{count} d{}", own.value(*sides)))
            }
            (DieFaces::Listed(listed), _) => self.show(|_| format!("{count} {}", listed.0)),
        }
        self.execute(at, throw)
    }
}

/// Faces for a replay, of which so many are in a run and so many are not.
fn faces_for(luck: &mut u64, sides: i32, [low, high]: [i32; 2], counts: [u32; 2]) -> String {
    let parts: (Vec<i32>, Vec<i32>) = (1..=sides).partition(|face| (low..=high).contains(face));
    let mut faces = Vec::new();
    for (part, count) in <[_; 2]>::from(parts).iter().zip(counts) {
        for _ in 0..count {
            *luck = luck.wrapping_add(0x9e37_79b9_7f4a_7c15);
            faces.push(part[draw(*luck) as usize % part.len()]);
        }
    }
    faces.sort_unstable_by(|a, b| b.cmp(a));
    faces.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}
