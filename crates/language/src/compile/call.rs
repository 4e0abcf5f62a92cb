//! Calls of procedures and of the language's own functions, and their results.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::input::{Fault, Parsed, plural, unknown};

use super::types::{Type, Typed};
use super::{Compiler, Scope};
use crate::code::{Op, Operand, Slot};
use crate::names::Kind;
use crate::parse::Procedures;
use crate::syntax::{Expr, Form, Name, Operator, Procedure};

/// Each with what it takes, for a message.
const FUNCTIONS: [(&str, &str); 6] = [
    ("min", "a, b"),
    ("max", "a, b"),
    ("abs", "a"),
    ("remainder", "a, b"),
    ("chance", "share"),
    ("successes", "tries, share"),
];

impl<'a> Compiler<'a> {
    pub(super) fn procedure(&self, name: &str) -> Option<&'a Arc<Procedure>> {
        self.procedures.get(name).filter(|_| !Procedures::SEQUENCE.contains(&name))
    }

    /// The procedure that a program is made of, up to the program's end.
    pub(super) fn entry(
        &mut self,
        procedure: &Arc<Procedure>,
        wanted: Option<&Kind>,
    ) -> Parsed<(Slot, Kind)> {
        let (name, wanted_type) = (&procedure.name, wanted.map(|kind| self.type_of(kind)));
        let (changes, ends) = (self.changes, self.here());
        let given = procedure.parameters.iter().enumerate().map(|(at, own)| {
            self.nested(&own.place, |compiler| match procedure.defaults.get(at) {
                Some(default) => compiler.given(&own.text, default),
                None => compiler.named(&own.text, &[]),
            })
        });
        let given = given.collect::<Parsed<_>>()?;
        let value = match self.inline(procedure, given, 0, wanted_type.clone())? {
            Some(value) => value,
            None if wanted.is_none() && self.changes > changes => self.blue_losses(ends)?,
            None => {
                return Err(name
                    .fault(format!("`{}` has no result", name.text))
                    .help("end it with `result` and a value"));
            }
        };
        let gives: Vec<String> = procedure.gives.iter().map(|word| word.text.clone()).collect();
        let kind = match &value.kind {
            _ if wanted.is_some() => wanted.cloned().unwrap_or(Kind::Whole),
            Type::Whole => Kind::Whole,
            Type::Fraction => Kind::Fraction,
            Type::Truth => Kind::Truth,
            Type::Word(_) if !gives.is_empty() => Kind::Words(gives),
            Type::Word(words) => {
                Kind::Words(self.spelt(words).into_iter().map(Into::into).collect())
            }
            Type::Pool(_) | Type::Deck(..) => Kind::Fraction,
        };
        let slot = self.new_slot(false);
        self.emit(Op::Copy(slot, value.at));
        self.emit(Op::End(None));
        Ok((slot, kind))
    }

    /// One of a roll's values: the user's, or else its default.
    fn given(&mut self, name: &str, default: &Expr) -> Parsed<Typed> {
        let item = self.names.given(name)?;
        if let Some(choices) = default.choices() {
            let chosen = item.map_or(Ok(0), |item| item.one_of(name, &choices))?;
            return Ok(Typed::word(self.declare(choices.into_iter()).swap_remove(chosen)));
        }
        let (value, name) = (self.value(default)?, format!("`{name}`"));
        Ok(match (item, &value.kind) {
            (None, _) => value,
            (Some(item), Type::Truth) => Typed::truth(Operand::Constant(item.flag()?.into())),
            (Some(item), Type::Whole) => Typed::number(item.whole(&name, 0..=200)?.into()),
            (Some(item), _) => Typed::number(item.number(&name, -1e6..=1e6)?),
        })
    }

    /// The name, the arguments and the unit, if `expr` has the shape of a call.
    fn call_parts<'e>(&self, expr: &'e Expr) -> Option<(Name, &'e [Expr], usize)> {
        match &expr.form {
            Form::Name(text) => {
                Some((Name { text: text.clone(), place: expr.place.clone() }, &[], self.scope.own))
            }
            Form::Call(name, arguments) => Some((name.clone(), arguments, self.scope.own)),
            Form::For(parts) => {
                let (name, arguments, _) = self.call_parts(&parts[0])?;
                Some((name, arguments, self.unit(parts[1].name()?)?))
            }
            _ => None,
        }
    }

    pub(super) fn call_statement(&mut self, expr: &Expr) -> Parsed<()> {
        let names = self.procedures.iter().map(|own| own.name.text.as_str());
        let Some((name, arguments, own)) = self.call_parts(expr) else {
            return Err(expr.fault("this names no unit").help("write `by own` or `by enemy`"));
        };
        let Some(procedure) = self.procedure(&name.text) else {
            let known =
                names.filter(|own| !Procedures::SEQUENCE.contains(own) && !own.contains(' '));
            return Err(unknown("procedure", &name.text, known).at(&name.place));
        };
        let (changes, is_outermost) = (self.changes, self.calls.is_empty());
        if self.call(procedure, arguments, own)?.is_some() && self.changes == changes {
            return Err(expr
                .fault(format!("nothing is done with the result of `{}`", name.text))
                .help(format!("use it, as in `enemy loses {0}` or `score = {0}`", expr.text())));
        }
        if is_outermost { self.check_for_victory() } else { Ok(()) }
    }

    /// `own` is the unit that it is for.
    pub(super) fn call_for_value(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        own: usize,
    ) -> Parsed<Typed> {
        let Some(procedure) = self.procedure(&name.text) else {
            return self.function(name, arguments);
        };
        self.call(procedure, arguments, own)?.ok_or_else(|| {
            name.fault(format!("`{}` has no result to use here", name.text))
                .help("call it on a line of its own, or end it with `result`")
        })
    }

    fn call(
        &mut self,
        procedure: &Arc<Procedure>,
        arguments: &[Expr],
        own: usize,
    ) -> Parsed<Option<Typed>> {
        let Procedure { name, parameters, .. } = &**procedure;
        if arguments.len() != parameters.len() {
            let names: Vec<&str> = parameters.iter().map(|own| own.text.as_str()).collect();
            let takes = plural(names.len() as u64, "value");
            return Err(Fault::new(format!(
                "`{}` takes {takes}, not {}",
                name.text,
                arguments.len()
            ))
            .help(format!("write {}({})", name.text, names.join(", "))));
        }
        let values = arguments.iter().map(|own| self.value(own)).collect::<Parsed<_>>()?;
        self.inline(procedure, values, own, None)
    }

    fn inline(
        &mut self,
        procedure: &Arc<Procedure>,
        values: Vec<Typed>,
        own: usize,
        wanted: Option<Type>,
    ) -> Parsed<Option<Typed>> {
        let name = &procedure.name.text;
        if self.calls.contains(name) {
            return Err(Fault::new(format!("`{name}` calls itself, and so might never end"))
                .help("write `repeat 2 times:` or `repeat until …:` in its place"));
        }
        // The one instruction outside the call, so that a stage can start there.
        self.emit(Op::Jump(self.here() + 1));
        self.calls.push(name.clone());
        self.code.called.insert(name.clone());
        let gives = self.declare(procedure.gives.iter().map(|word| word.text.as_str()));
        let wanted = wanted.or((!gives.is_empty()).then_some(Type::Word(gives)));
        let scope = Scope {
            procedure: Some(Arc::clone(procedure)),
            own,
            known: Some(BTreeMap::new()),
            wanted,
            ..Scope::default()
        };
        let outer = std::mem::replace(&mut self.scope, scope);
        for (name, value) in procedure.parameters.iter().zip(&values) {
            if let Type::Deck(..) = value.kind {
                return Err(name
                    .fault("a deck cannot be handed over")
                    .help("shuffle it in `start`"));
            }
            let is_turn = self.turn.slot.is_some() && value.at.slot() == self.turn.slot;
            if procedure.sets.contains(&name.text) || is_turn || matches!(value.kind, Type::Pool(_))
            {
                self.define(name, value)?;
            } else {
                self.variable(name, &value.kind)?;
                self.scope.variables[&name.text].given = Some(value.at);
            }
        }
        self.block(&procedure.body)?;
        let scope = std::mem::replace(&mut self.scope, outer);
        self.close(&scope)?;
        let open_end = scope.known.as_ref().map(|_| procedure.name.place.clone()).or(scope.stops);
        if let Some(place) = open_end.filter(|_| scope.result.is_some()) {
            return Err(Fault::new(format!("`{name}` can end without a result"))
                .at(&place)
                .help("add a last line, such as `result 0`, for when no other applies"));
        }
        let result = scope.result.map(|(slot, kind)| Typed { at: Operand::Slot(slot), kind });
        self.temporaries.extend(result.iter().filter_map(|result| result.at.slot()));
        self.calls.pop();
        Ok(result)
    }

    pub(super) fn result(&mut self, expr: &Expr) -> Parsed<()> {
        if self.calls.is_empty() {
            return Err(Fault::new("only a procedure has a result")
                .help("end a game with `red wins`, `blue routs` or `end in a draw`"));
        }
        let start = self.here();
        let value = match self.scope.wanted.clone() {
            Some(wanted) => self.fitting(expr, &wanted)?,
            None => self.value(expr)?,
        };
        let (slot, kind) = match self.scope.result.take() {
            _ if matches!(value.kind, Type::Deck(..)) => {
                return Err(self.mismatch(expr, &value.kind, &Type::Whole));
            }
            None => (self.slot_for(&value.kind), value.kind.clone()),
            Some((slot, old)) => {
                (slot, old.or(&value.kind).ok_or_else(|| self.mismatch(expr, &value.kind, &old))?)
            }
        };
        self.tell_of_dice(start, "the result is", &value);
        self.copy(slot, &value);
        self.scope.result = Some((slot, kind));
        self.leave();
        Ok(())
    }

    fn function(&mut self, name: &Name, arguments: &[Expr]) -> Parsed<Typed> {
        let Some((function, takes)) = FUNCTIONS.into_iter().find(|own| own.0 == name.text) else {
            let procedures = self.procedures.iter().map(|own| own.name.text.as_str());
            let known = procedures.chain(FUNCTIONS.map(|own| own.0));
            return Err(unknown("procedure", &name.text, known).at(&name.place));
        };
        let (zero, one) = (Operand::Constant(0.0), Operand::Constant(1.0));
        match (function, arguments) {
            ("min" | "max" | "remainder", [first, second, rest @ ..])
                if function != "remainder" || rest.is_empty() =>
            {
                let operator = match function {
                    "min" => Operator::Least,
                    "max" => Operator::Most,
                    _ => Operator::Remainder,
                };
                let mut value = self.number(first)?;
                for other in [second].into_iter().chain(rest) {
                    let other = self.number(other)?;
                    value = self.arithmetic(operator, &value, &other);
                }
                Ok(value)
            }
            ("abs", [value]) => {
                let Typed { at, kind } = self.number(value)?;
                let opposite = self.math(Operator::Subtract, zero, at);
                Ok(Typed { at: self.math(Operator::Most, at, opposite), kind })
            }
            ("chance", [share]) => {
                let share = self.share(share)?;
                Ok(self.answer(Type::Truth, |to| Op::Successes(to, one, share)))
            }
            ("successes", [tries, share]) => {
                let (tries, share) = (self.whole(tries)?, self.share(share)?);
                Ok(self.answer(Type::Whole, |to| Op::Successes(to, tries, share)))
            }
            _ => Err(Fault::new(format!("`{function}` is given the wrong number of values"))
                .help(format!("write {function}({takes})"))),
        }
    }

    fn share(&mut self, expr: &Expr) -> Parsed<Operand> {
        match (self.number(expr)?.at, &expr.form) {
            (Operand::Constant(share), Form::Number(_) | Form::Name(_)) if share > 1.0 => Err(expr
                .fault(format!("a chance cannot be {share}"))
                .help("write it from 0 to 1, or with its sign: 0.25 or 25%")),
            (share, _) => Ok(share),
        }
    }
}
