//! Sums, comparisons and choices.

use engine::input::{Parsed, unknown};

use super::Compiler;
use super::types::{Type, Typed};
use crate::code::{Op, Operand, round};
use crate::syntax::Operator::{self, *};
use crate::syntax::{Expr, Form, Rounding};

const ONE: Operand = Operand::Constant(1.0);

impl Compiler<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Parsed<Typed> {
        self.value_among(expr, &[])
    }

    /// A name that is one of `words` means that word, whatever else has the name.
    pub(super) fn value_among(&mut self, expr: &Expr, words: &[u32]) -> Parsed<Typed> {
        let spelling = match &expr.form {
            Form::Number(number) if !words.is_empty() => Some(number.to_string()),
            _ => expr.name().map(str::to_owned),
        };
        let word = spelling.and_then(|text| self.code.words.get_index_of(&text));
        if let Some(word) = word.map(|word| word as u32).filter(|word| words.contains(word)) {
            return Ok(Typed::word(word));
        }
        self.nested(&expr.place, |compiler| compiler.form(expr, words))
    }

    fn form(&mut self, expr: &Expr, words: &[u32]) -> Parsed<Typed> {
        match &expr.form {
            Form::Number(number) => Ok(Typed::number(*number)),
            Form::Name(name) => self.named(name, words),
            Form::Brackets(inner) => self.value_among(inner, words),
            Form::Call(name, arguments) => self.call_for_value(name, arguments, self.scope.own),
            Form::For(parts) => self.value_for(&parts[0], &parts[1]),
            Form::Binary(Is | IsNot | Below | AtMost | Above | AtLeast, _) => self.comparison(expr),
            Form::Binary(operator, parts) => self.sum(*operator, &parts[0], &parts[1]),
            Form::And(parts) => self.either(&parts[0], &parts[1], false),
            Form::Or(parts) => self.either(&parts[0], &parts[1], true),
            Form::Not(inner) => {
                let holds = self.truth(inner)?;
                Ok(Typed::truth(self.math(Subtract, ONE, holds)))
            }
            Form::Within(parts) => {
                let (value, low) = (self.number(&parts[0])?.at, self.number(&parts[1])?.at);
                let high = self.number(&parts[2])?.at;
                let ends = [self.math(AtLeast, value, low), self.math(AtMost, value, high)];
                Ok(Typed::truth(self.math(Least, ends[0], ends[1])))
            }
            Form::Rounded(way, inner) => Ok(match self.number(inner)?.at {
                Operand::Constant(value) if *way != Rounding::ByDice => {
                    Typed::number(round(*way, value))
                }
                at => self.answer(Type::Whole, |to| Op::Round(to, *way, at)),
            }),
            Form::Choice { condition, then, otherwise } => {
                self.choice(condition, then, otherwise.as_deref(), words)
            }
            Form::Item(parts) => self.item(&parts[0], &parts[1], words),
            Form::LookUp { chart, row, column, shift } => {
                self.look_up(chart, row, [column.as_deref(), shift.as_deref()], words)
            }
            Form::Draw(deck) => self.draw(deck),
            _ => self.of_dice(expr),
        }
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, a: &Typed, b: &Typed) -> Typed {
        let is_whole = a.kind == Type::Whole && b.kind == Type::Whole && operator != Divide;
        let kind = if is_whole { Type::Whole } else { Type::Fraction };
        Typed { at: self.math(operator, a.at, b.at), kind }
    }

    fn sum(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Parsed<Typed> {
        let a = self.value(left)?;
        let b = self.value(right)?;
        if let (Add, Type::Pool(_), Some(kind)) = (operator, &a.kind, a.kind.or(&b.kind)) {
            let parts = [a.at, b.at].into_iter().filter_map(Operand::slot).collect();
            return Ok(self.answer(kind, |to| Op::Join(to, parts)));
        }
        match [(left, &a), (right, &b)].into_iter().find(|own| !own.1.kind.is_number()) {
            Some((expr, value)) => Err(self.mismatch(expr, &value.kind, &Type::Whole)),
            None => Ok(self.arithmetic(operator, &a, &b)),
        }
    }

    /// `or` if `decisive` is true, and `and` if it is false. The second part may go untried.
    fn either(&mut self, first: &Expr, second: &Expr, decisive: bool) -> Parsed<Typed> {
        let a = self.truth(first)?;
        let to = self.temporary(&Type::Truth);
        self.emit(Op::Copy(to, a));
        let skip = self.jump_if(a, decisive);
        let b = self.truth(second)?;
        self.emit(Op::Copy(to, b));
        self.land_any(skip);
        let settled = Operand::Constant(decisive.into());
        Ok(Typed::truth(match a {
            _ if a == settled || b == settled => settled,
            Operand::Constant(_) => b,
            Operand::Slot(_) => Operand::Slot(to),
        }))
    }

    fn choice(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: Option<&Expr>,
        words: &[u32],
    ) -> Parsed<Typed> {
        let (start, skip) = (self.here(), self.jumps_if(condition, false)?);
        let holds = match self.code.ops[start..] {
            [] => Some(true),
            [Op::Jump(_)] => Some(false),
            _ => None,
        };
        let a = self.value_among(then, words)?;
        let to = self.temporary(&a.kind);
        self.copy(to, &a);
        let end = self.emit(Op::Jump(0));
        self.land_any(skip);
        let b = match otherwise {
            Some(other) => {
                self.value_among(other, &[words, &self.related(a.kind.words())].concat())?
            }
            None if a.kind.is_number() => Typed::number(0.0),
            None => {
                let fault = condition.fault("this does not say what happens if it is not so");
                return Err(fault.help("add `otherwise` and a value; only a number is 0 without"));
            }
        };
        let kind = a.kind.or(&b.kind).filter(|kind| !matches!(kind, Type::Deck(..)));
        let kind =
            kind.ok_or_else(|| self.mismatch(otherwise.unwrap_or(then), &b.kind, &a.kind))?;
        self.copy(to, &b);
        self.land(end);
        let at = match (holds, a.at, b.at) {
            (Some(true), at @ Operand::Constant(_), _)
            | (Some(false), _, at @ Operand::Constant(_)) => at,
            _ => Operand::Slot(to),
        };
        Ok(Typed { at, kind })
    }

    fn comparison(&mut self, expr: &Expr) -> Parsed<Typed> {
        let Form::Binary(operator, parts) = &expr.form else { return self.value(expr) };
        let (operator, [left, right]) = (*operator, &**parts);
        let is_order = !matches!(operator, Is | IsNot);
        if !is_order && let Some(is) = self.unit_is(left, right)? {
            return Ok(Typed::truth(if operator == Is {
                is
            } else {
                self.math(Subtract, ONE, is)
            }));
        }
        let a = self.value(left)?;
        let b = self.value_among(right, &self.related(a.kind.words()))?;
        for (turn, limit) in [(&a, &b), (&b, &a)] {
            if let (Some(_), Operand::Constant(limit)) =
                (self.turn.slot.filter(|&slot| turn.at == Operand::Slot(slot)), limit.at)
            {
                self.turn.open_uses -= 1;
                self.turn.highest = self.turn.highest.max(limit.ceil());
            }
        }
        let [a, b] = match (&a.kind, &b.kind) {
            (Type::Whole | Type::Fraction, Type::Whole | Type::Fraction) => [a.at, b.at],
            (Type::Truth, Type::Truth) if !is_order => [a.at, b.at],
            (Type::Word(own), Type::Word(other)) => {
                let related = self.related(own);
                if !other.iter().any(|word| related.contains(word)) {
                    let name = left.name().and_then(|name| name.rsplit('.').next());
                    let fault =
                        unknown(name.unwrap_or("word"), &right.text(), self.spelt(&related));
                    return Err(fault.at(&right.place));
                }
                if is_order { self.ranks(expr, [&a, &b])? } else { [a.at, b.at] }
            }
            (Type::Pool(_) | Type::Deck(..), _) | (Type::Truth, Type::Truth) => {
                return Err(self.mismatch(left, &a.kind, &Type::Whole));
            }
            _ => return Err(self.mismatch(right, &b.kind, &a.kind)),
        };
        Ok(Typed::truth(self.math(operator, a, b)))
    }

    /// The places of two words in the list that has both.
    fn ranks(&mut self, expr: &Expr, values: [&Typed; 2]) -> Parsed<[Operand; 2]> {
        let has_all = |list: &&Vec<u32>| {
            values.iter().flat_map(|value| value.kind.words()).all(|word| list.contains(word))
        };
        let list = self.word_lists.iter().find(has_all).cloned().ok_or_else(|| {
            expr.fault("these words have no order").help("compare them with `is` or `is not`")
        })?;
        Ok(values.map(|value| self.place_among(value.at, &list)))
    }

    /// Counting from 0.
    pub(super) fn place_among(&mut self, word: Operand, list: &[u32]) -> Operand {
        let place = |word: u32| list.iter().position(|&own| own == word).unwrap_or(0) as f64;
        if let Operand::Constant(word) = word {
            return Operand::Constant(place(word as u32));
        }
        let places = (0..self.code.words.len() as u32).map(place).collect();
        self.answer(Type::Whole, |to| Op::Nth(to, word, places)).at
    }
}
