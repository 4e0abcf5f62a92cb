//! Statements: branches, loops, and the giving of names to values.

use std::sync::Arc;

use engine::input::{Fault, Parsed, title_case};

use super::types::{Type, Typed, meet};
use super::{Compiler, Variable};
use crate::code::{Address, Op, Operand, Piece, Slot};
use crate::program::Line;
use crate::syntax::{Action, Expr, Name, Operator, Phrase, Pick, Statement};

impl Compiler<'_> {
    pub(super) fn block(&mut self, body: &[Statement]) -> Parsed<()> {
        for statement in body {
            if self.scope.known.is_none() {
                return Err(Fault::new("play can never reach this line")
                    .at(&statement.place)
                    .help("what is above it always ends first: indent that under an `if`"));
            }
            let held = self.temporaries.len();
            self.nested(&statement.place, |compiler| compiler.statement(&statement.action))?;
            self.release_since(held);
        }
        Ok(())
    }

    fn statement(&mut self, action: &Action) -> Parsed<()> {
        match action {
            Action::Set(name, value) => self.assign(name, value),
            Action::Call(call) => self.call_statement(call),
            Action::If(branches, otherwise) => self.branches(branches, otherwise),
            Action::Repeat(times, body) => {
                let times = self.whole(times)?;
                self.counted(times, |compiler| compiler.block(body))
            }
            Action::Until { condition, body, tests_first } => {
                self.until(condition, body, *tests_first)
            }
            Action::ForNumbers { name, from, to, body } => self.for_numbers(name, [from, to], body),
            Action::ForDice(pools, body) => self.for_dice(pools, body),
            Action::ForSides(body) if self.names.has_table() => {
                self.side_by_side(|compiler| compiler.block(body))
            }
            Action::ForSides(body) => self.for_sides(body),
            Action::ForUnits { pick: pick @ Pick::Router, body, .. } if !self.in_a_go => {
                self.side_by_side(|compiler| compiler.for_units(*pick, None, [body, &[]]))
            }
            Action::ForUnits { pick, within, body, otherwise } => {
                self.for_units(*pick, within.as_ref(), [body, otherwise])
            }
            Action::Stop => {
                self.scope.stops = Some(self.place.clone());
                self.leave();
                Ok(())
            }
            Action::Result(value) => self.result(value),
            Action::Does(unit, verb, value) => self.does(unit, *verb, value.as_ref()),
            Action::Draw => self.wins(None),
            Action::CheckForVictory => self.check_for_victory(),
            Action::Reroll(faces, pool) => self.reroll(faces, pool),
            Action::Shuffle(name, cards) => self.shuffle(name, cards),
            Action::Say(phrases) => self.say(phrases),
            Action::Refuse(cause) => {
                self.emit(Op::Refuse(cause.clone()));
                self.scope.known = None;
                Ok(())
            }
        }
    }

    pub(super) fn leave(&mut self) {
        let exit = self.emit(Op::Jump(0));
        self.scope.exits.push(exit);
        self.scope.known = None;
    }

    fn assign(&mut self, name: &Name, expr: &Expr) -> Parsed<()> {
        if self.names.has_table() && self.set_mark(name, expr)? {
            return Ok(());
        }
        if let Some((slot, kind)) = self.lasting(name)? {
            let value = self.fitting(expr, &kind)?;
            self.changes += 1;
            self.tell_of_change(name, slot, &value);
            self.copy(slot, &value);
            return Ok(());
        }
        let old = self.scope.known.as_ref().and_then(|known| known.get(&name.text)).cloned();
        let words = old.as_ref().map(|old| self.related(old.words())).unwrap_or_default();
        let (start, value) = (self.here(), self.value_among(expr, &words)?);
        let verb = if piece_of(&value).is_some() { " is" } else { "" };
        self.tell_of_dice(start, &format!("{}{verb}", name.text.replace('-', " ")), &value);
        match old.filter(|old| old.or(&value.kind).is_none()) {
            Some(old) => Err(self.mismatch(expr, &value.kind, &old)),
            None if matches!(value.kind, Type::Deck(..)) => {
                Err(self.mismatch(expr, &value.kind, &Type::Whole))
            }
            None => self.define(name, &value),
        }
    }

    /// The slot of a variable of this procedure, which from here on holds this kind of value.
    pub(super) fn variable(&mut self, name: &Name, kind: &Type) -> Parsed<Slot> {
        let slot = match self.scope.variables.get(&name.text) {
            Some(variable) => variable.slot,
            None => {
                let (slot, place) = (self.slot_for(kind), name.place.clone());
                let variable = Variable { slot, given: None, place, is_used: false };
                self.scope.variables.insert(name.text.clone(), variable);
                slot
            }
        };
        if self.code.slots[usize::from(slot)] != matches!(kind, Type::Pool(_)) {
            return Err(name
                .fault(format!(
                    "`{}` is a pool of dice in one place, and not in another",
                    name.text
                ))
                .help("give the two different names"));
        }
        self.scope.known.get_or_insert_default().insert(name.text.clone(), kind.clone());
        Ok(slot)
    }

    pub(super) fn define(&mut self, name: &Name, value: &Typed) -> Parsed<()> {
        let slot = self.variable(name, &value.kind)?;
        self.copy(slot, value);
        Ok(())
    }

    fn branches(&mut self, all: &[(Expr, Vec<Statement>)], otherwise: &[Statement]) -> Parsed<()> {
        let (before, mut after, mut ends) = (self.scope.known.clone(), None, Vec::new());
        for (condition, body) in all {
            let (start, skip) = (self.here(), self.jumps_if(condition, false)?);
            let question = self.has_dice_to_tell(start).then(|| format!("{}?", condition.text()));
            let answer = |compiler: &mut Self, holds: f64| {
                let holds = Typed::truth(Operand::Constant(holds));
                question.iter().for_each(|question| compiler.tell_of(question, &holds));
            };
            answer(self, 1.0);
            self.block(body)?;
            after = meet(after, std::mem::replace(&mut self.scope.known, before.clone()));
            ends.push(self.emit(Op::Jump(0)));
            self.land_any(skip);
            answer(self, 0.0);
        }
        self.block(otherwise)?;
        self.scope.known = meet(after, self.scope.known.take());
        ends.into_iter().for_each(|end| self.land(end));
        Ok(())
    }

    /// Compiles a loop, and again if a lap can leave a variable with more values than it had.
    pub(super) fn looped(&mut self, lap: impl Fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let (start, reads, exits) = (self.here(), self.code.reads.len(), self.scope.exits.len());
        loop {
            let before = self.scope.known.clone();
            lap(self)?;
            let both = meet(before.clone(), self.scope.known.clone());
            if both == before {
                return Ok(());
            }
            self.scope.known = both;
            self.code.ops.truncate(start);
            self.code.lines.truncate(start);
            self.code.reads.truncate(reads);
            self.scope.exits.truncate(exits);
        }
    }

    pub(super) fn counted(
        &mut self,
        times: Operand,
        body: impl Fn(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        let left = self.temporary(&Type::Whole);
        self.emit(Op::Math(left, Operator::Most, times, Operand::Constant(0.0)));
        self.looped(|compiler| {
            let (before, entry) = (compiler.scope.known.clone(), compiler.emit(Op::Jump(0)));
            body(compiler)?;
            compiler.land(entry);
            compiler.emit(Op::CountDown(left, entry + 1));
            compiler.scope.known = meet(before, compiler.scope.known.take());
            Ok(())
        })
    }

    fn until(&mut self, condition: &Expr, body: &[Statement], tests_first: bool) -> Parsed<()> {
        self.looped(|compiler| {
            let (before, top) = (compiler.scope.known.clone(), compiler.here());
            if !tests_first {
                compiler.block(body)?;
            }
            let test = compiler.here();
            let holds = compiler.truth(condition)?;
            let done = compiler.jump_if(holds, true);
            let test = test..compiler.here();
            if tests_first {
                compiler.block(body)?;
                compiler.scope.known = meet(before, compiler.scope.known.take());
            }
            if !compiler.can_end(top, test, holds) {
                return Err(condition
                    .fault("this `repeat` cannot end: nothing in it changes what it waits for")
                    .help(
                        "change one of these values under `repeat`, or write `repeat 3 times:`",
                    ));
            }
            compiler.emit(Op::Again(top));
            compiler.land_any(done);
            Ok(())
        })
    }

    /// Whether anything in the loop from `top` to here could bring it to an end.
    fn can_end(&self, top: Address, test: std::ops::Range<Address>, holds: Operand) -> bool {
        let (ops, tested) = (&self.code.ops, &self.code.ops[test.clone()]);
        let mut read = Vec::new();
        for (at, op) in tested.iter().enumerate() {
            let is_own = |slot: &Slot| tested[..at].iter().any(|op| op.answer() == Some(*slot));
            read.extend(op.reads().into_iter().filter(|slot| !is_own(slot)));
        }
        let changes = |op: &Op| match op {
            Op::End(_) | Op::Mark(..) | Op::Act(..) | Op::Pick(_, Pick::NextUnit, _) => true,
            Op::Draw(_, cards, _) if cards.iter().any(|card| read.contains(&card.0)) => true,
            _ => op.answer().is_some_and(|slot| read.contains(&slot)),
        };
        matches!(holds, Operand::Constant(1.0))
            || tested.iter().any(Op::throws)
            || self.scope.exits.iter().any(|&exit| exit >= top)
            || ops[top..].iter().any(changes)
    }

    fn for_numbers(&mut self, name: &Name, ends: [&Expr; 2], body: &[Statement]) -> Parsed<()> {
        let (from, to) = (self.whole(ends[0])?, self.whole(ends[1])?);
        let (next, one) = (self.temporary(&Type::Whole), Operand::Constant(1.0));
        self.emit(Op::Copy(next, from));
        let span = self.math(Operator::Subtract, to, from);
        let times = self.math(Operator::Add, span, one);
        self.counted(times, |compiler| {
            compiler
                .define_for_loop(name, &Typed { at: Operand::Slot(next), kind: Type::Whole })?;
            compiler.emit(Op::Math(next, Operator::Add, Operand::Slot(next), one));
            compiler.block(body)
        })
    }

    /// A loop need not use its own name.
    pub(super) fn define_for_loop(&mut self, name: &Name, value: &Typed) -> Parsed<()> {
        self.define(name, value)?;
        self.scope.variables[&name.text].is_used = true;
        Ok(())
    }

    fn say(&mut self, phrases: &[Phrase]) -> Parsed<()> {
        let (skip, changes) = (self.emit(Op::UnlessTold(0)), self.changes);
        let pieces = phrases.iter().map(|phrase| match phrase {
            Phrase::Text(text) => Ok(Piece::Text(text.clone())),
            Phrase::Value(expr) => self.piece(expr),
        });
        let pieces = pieces.collect::<Parsed<_>>()?;
        let has_pool = |op: &Op| op.reads().iter().any(|&slot| self.code.slots[usize::from(slot)]);
        if self.changes > changes
            || self.code.ops[skip..].iter().any(|op| op.throws() || has_pool(op))
        {
            return Err(Fault::new("`say` cannot throw dice, look at a pool or change anything")
                .help("give the value a name on the line above; dice are shown without asking"));
        }
        self.emit(Op::Say(pieces));
        self.land(skip);
        Ok(())
    }

    fn piece(&mut self, expr: &Expr) -> Parsed<Piece> {
        if let Some(unit) = expr.name().and_then(|name| self.unit(name)) {
            return Ok(Piece::Unit(self.who(unit)));
        }
        let value = self.value(expr)?;
        piece_of(&value).ok_or_else(|| self.mismatch(expr, &value.kind, &Type::Whole))
    }

    /// A line of a replay that the compiler adds by itself.
    pub(super) fn tell(&mut self, pieces: Vec<Piece>) {
        self.emit(Op::UnlessTold(self.here() + 2));
        self.emit(Op::Say(pieces));
    }

    /// Where a procedure says nothing for itself, a replay gives each value that dice have had a
    /// part in since `start`. What a call has thrown, that call has told.
    pub(super) fn tell_of_dice(&mut self, start: Address, what: &str, value: &Typed) {
        if self.has_dice_to_tell(start) {
            self.tell_of(what, value);
        }
    }

    fn has_dice_to_tell(&self, start: Address) -> bool {
        let Some(procedure) = &self.scope.procedure else { return false };
        let is_own = |(op, Line { place, .. }): (&Op, &Line)| {
            (op.throws() || op.branches() && !matches!(op, Op::Join(..)))
                && Arc::ptr_eq(&place.source, &procedure.name.place.source)
                && procedure.span.contains(&place.span.start)
        };
        self.code.ops[start..].iter().zip(&self.code.lines[start..]).any(is_own)
            && !procedure.mentions.iter().any(|word| word == "say")
    }

    fn tell_of(&mut self, what: &str, value: &Typed) {
        let name = self.scope.procedure.iter().map(|own| own.name.text.replace('-', " "));
        let name: String = name.collect();
        let mut pieces =
            vec![Piece::Unit(self.who(self.scope.own)), Piece::Text(format!("'s {name}: {what}"))];
        if self.calls.is_empty() && !self.scope.has_side {
            pieces = vec![Piece::Text(title_case(&name) + ": " + what)];
        }
        pieces.extend(piece_of(value).into_iter().flat_map(|own| [Piece::Text(" ".into()), own]));
        pieces.push(Piece::Text(".".into()));
        self.tell(pieces);
    }
}

pub(super) fn piece_of(value: &Typed) -> Option<Piece> {
    match value.kind {
        Type::Whole | Type::Fraction => Some(Piece::Number(value.at)),
        Type::Truth => Some(Piece::Truth(value.at)),
        Type::Word(_) => Some(Piece::Word(value.at)),
        Type::Pool(_) | Type::Deck(..) => None,
    }
}
