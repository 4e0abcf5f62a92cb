//! What a name means: a variable, a procedure, something of the host's, or a word.

use std::sync::Arc;

use engine::dice::Expression;
use engine::input::{Fault, Item, Parsed, Value, did_you_mean, nearest, slug, unknown};

use super::Compiler;
use super::types::{Type, Typed};
use crate::code::{Op, Operand, Slot};
use crate::names::{Input, Kind, Meaning, Modifier};
use crate::syntax::{Expr, Form, Name, Operator};

/// Text that is meant as dice, if it reads as dice at all.
pub fn dice_in(item: &Item) -> Option<Parsed<Expression>> {
    let Value::Text(text) = &item.value else { return None };
    let letters: Vec<char> = text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let is_dice = letters.contains(&'d')
        && letters.iter().any(char::is_ascii_digit)
        && letters.iter().all(|&letter| letter == 'd' || letter.is_ascii_digit());
    is_dice.then(|| Expression::read(item))
}

/// The name of a value of the rulebook, which is all that `expr` may be.
pub(super) fn name_of(expr: &Expr) -> Parsed<Name> {
    let text = expr.name().map(str::to_owned).ok_or_else(|| {
        expr.fault(format!("`{}` is not the name of dice or of a list", expr.text()))
            .help("write `dice`, `d10`, `d(sides)`, or a name from the rulebook")
    })?;
    Ok(Name { text, place: expr.place.clone() })
}

impl Compiler<'_> {
    /// What the host makes of a name.
    pub(super) fn meaning(&mut self, name: &str) -> Parsed<Option<Meaning>> {
        let of_unit = name.split_once('.').and_then(|(who, key)| Some((self.unit(who)?, key)));
        let meaning = match of_unit {
            Some((unit, key)) => self.names.of_unit(unit, key)?,
            None => self.names.find(name, self.scope.own)?,
        };
        self.note_read(meaning.as_ref());
        Ok(meaning)
    }

    pub(super) fn note_read(&mut self, meaning: Option<&Meaning>) {
        if let Some(Meaning::Value { path: Some(path), .. }) = meaning {
            self.code.reads.push((path.clone(), self.here()));
        }
    }

    /// A value of the rulebook or of a unit, which is `what` the place needs.
    pub(super) fn constant(&mut self, name: &Name, what: &str) -> Parsed<Item> {
        match self.meaning(&name.text).map_err(|fault| fault.at(&name.place))? {
            Some(Meaning::Value { item, .. }) => Ok(item),
            None if self.local(&name.text)?.is_none() => {
                Err(self.unknown_name(&name.text, &[]).at(&name.place))
            }
            _ => Err(name
                .fault(format!("`{}` is not {what}", name.text))
                .help(format!("{what} is written among the rulebook's values"))),
        }
    }

    pub(super) fn input(&mut self, input: &Input) -> (Slot, Type) {
        let slot = match self.code.inputs.get(&input.id) {
            Some(known) => known.1,
            None => self.new_slot(false),
        };
        self.code.inputs.insert(input.id, (input.clone(), slot));
        (slot, self.type_of(&input.kind))
    }

    /// A variable of this procedure, or of the whole game.
    pub(super) fn local(&mut self, name: &str) -> Parsed<Option<Typed>> {
        let known = self.scope.known.as_ref().and_then(|known| known.get(name)).cloned();
        let (at, kind) = match (self.scope.variables.get_mut(name), known) {
            (Some(variable), Some(kind)) => {
                variable.is_used = true;
                (variable.given.unwrap_or(Operand::Slot(variable.slot)), kind)
            }
            (Some(_), None) => {
                return Err(Fault::new(format!("`{name}` may have no value here")).help(format!(
                    "give it one before the `if` or `repeat` that sets it, as in `{name} = 0`"
                )));
            }
            (None, _) => return Ok(self.globals.get(name).cloned().map(|own| self.snapshot(own))),
        };
        Ok(Some(Typed { at, kind }))
    }

    /// A copy of something that a call later in the line might change.
    fn snapshot(&mut self, (slot, kind): (Slot, Type)) -> Typed {
        match kind {
            Type::Deck(..) => Typed { at: Operand::Slot(slot), kind },
            _ => self.answer(kind, |to| Op::Copy(to, Operand::Slot(slot))),
        }
    }

    pub(super) fn named(&mut self, name: &str, words: &[u32]) -> Parsed<Typed> {
        if let Some(value) = self.local(name)? {
            return Ok(value);
        }
        // Inside the procedure that works a field out, its name means what the unit was given.
        if let Some((who, key)) = name.split_once('.')
            && let (Some(unit), text) = (self.unit(who), format!("own.{key}"))
            && self.procedure(&text).is_some()
            && !self.calls.contains(&text)
        {
            return self.call_for_value(&Name { text, place: self.place.clone() }, &[], unit);
        }
        if let Some(meaning) = self.meaning(name)? {
            return self.meant(name, meaning);
        }
        if self.procedure(name).is_some() {
            let name = Name { text: name.into(), place: self.place.clone() };
            return self.call_for_value(&name, &[], self.scope.own);
        }
        Ok(match (name, self.code.words.get_index_of(name)) {
            ("true" | "yes" | "always", _) => Typed::truth(Operand::Constant(1.0)),
            ("false" | "no", _) => Typed::truth(Operand::Constant(0.0)),
            ("turn", _) if self.names.is_game() => {
                let slot = self.turn.slot.unwrap_or_else(|| self.new_slot(false));
                (self.turn.slot, self.turn.open_uses) = (Some(slot), self.turn.open_uses + 1);
                Typed { at: Operand::Slot(slot), kind: Type::Whole }
            }
            (_, Some(word)) => Typed::word(word as u32),
            _ => return Err(self.unknown_name(name, words)),
        })
    }

    pub(super) fn meant(&mut self, name: &str, meaning: Meaning) -> Parsed<Typed> {
        match meaning {
            Meaning::Input(input) => {
                let (slot, kind) = self.input(&input);
                let as_it_is = Typed { at: Operand::Slot(slot), kind: kind.clone() };
                Ok(if input.is_settable { self.snapshot((slot, kind)) } else { as_it_is })
            }
            Meaning::Question(question) => Ok(self.ask(&question)),
            Meaning::Modifiers { others, each, against } => self.modifiers(others, &each, against),
            Meaning::Value { item, choices, .. } => {
                self.declare(choices.iter().map(String::as_str));
                let (what, help) = match &item.value {
                    Value::List(rows)
                        if rows.iter().any(|row| matches!(row.value, Value::List(_))) =>
                    {
                        ("a chart", format!("write `look up {name} row … column …`"))
                    }
                    Value::List(_) | Value::Table(_) => {
                        ("a list", format!("write `item 2 of {name}`, or `roll {name}`"))
                    }
                    _ if dice_in(&item).is_some() => {
                        ("dice", format!("write `roll {name}`, or make it a number"))
                    }
                    _ => return self.plain(&item),
                };
                Err(Fault::new(format!("`{name}` is {what}, `{item}`, and not one value"))
                    .help(help))
            }
        }
    }

    /// A number, a switch or a word.
    pub(super) fn plain(&mut self, item: &Item) -> Parsed<Typed> {
        let text = slug(&item.text()?);
        Ok(match item.as_figure() {
            Some(number) if number.abs() > 1e9 => {
                return Err(item.fault("this is too large").help("keep to a thousand million"));
            }
            Some(number) => Typed::number(number),
            None if text == "true" || text == "false" => {
                Typed::truth(Operand::Constant((text == "true").into()))
            }
            None => Typed::word(self.word(&text)),
        })
    }

    /// A value, or a throw if it is dice.
    pub(super) fn thrown(&mut self, item: &Item, kind: &Kind) -> Parsed<Typed> {
        match dice_in(item).filter(|_| !matches!(kind, Kind::Words(_))).transpose()? {
            Some(dice) => Ok(self.answer(Type::Whole, |to| Op::Throw(to, Arc::new(dice)))),
            None => self.plain(item),
        }
    }

    fn modifiers(
        &mut self,
        others: Option<Input>,
        each: &[Modifier],
        against: bool,
    ) -> Parsed<Typed> {
        let mut total = match others {
            Some(input) => self.meant("", Meaning::Input(input))?,
            None if against => Typed::truth(Operand::Constant(0.0)),
            None => Typed::number(0.0),
        };
        if each.is_empty() {
            return Ok(total);
        }
        let sum = self.temporary(&total.kind);
        self.copy(sum, &total);
        total.at = Operand::Slot(sum);
        for Modifier { place, path, value, when, per } in each {
            let held = self.temporaries.len();
            let skip = when.as_ref().map_or(Ok(Vec::new()), |own| self.jumps_if(own, false))?;
            self.code.reads.push((path.clone(), self.here()));
            let mut worth = match dice_in(value).transpose()? {
                _ if value.flag().is_ok_and(|on| !on) => Typed::number(0.0),
                Some(dice) if against => Typed::number(dice.dist.least().into()),
                _ => self.thrown(value, &Kind::Fraction)?,
            };
            if !worth.kind.is_number() {
                return Err(value.expected(&format!("a number or dice for `{path}`")));
            }
            if let Some(per) = per {
                let count = self.number(per)?;
                worth = self.arithmetic(Operator::Multiply, &worth, &count);
            }
            if against {
                let is_against = self.math(Operator::Below, worth.at, Operand::Constant(0.0));
                self.emit(Op::Math(sum, Operator::Most, total.at, is_against));
            } else {
                let modifier = self.code.modifiers.insert_full((*place, path.clone())).0;
                let unit = self.who(self.scope.own);
                self.emit(Op::Note(modifier as u16, [unit, worth.at]));
                self.emit(Op::Math(sum, Operator::Add, total.at, worth.at));
                total.kind = total.kind.or(&worth.kind).unwrap_or(Type::Fraction);
            }
            self.land_any(skip);
            self.release_since(held);
        }
        Ok(total)
    }

    /// `subject` as the unit `whom` has it; or the value under that heading which a word picks.
    pub(super) fn value_for(&mut self, subject: &Expr, whom: &Expr) -> Parsed<Typed> {
        let Some(unit) = whom.name().and_then(|name| self.unit(name)) else {
            return self.picked(subject, whom, |compiler, name| compiler.named(&name.text, &[]));
        };
        if let Form::Call(name, arguments) = &subject.form {
            return self.call_for_value(name, arguments, unit);
        }
        let outer = std::mem::replace(&mut self.scope.own, unit);
        let value = self.value(subject);
        self.scope.own = outer;
        value
    }

    /// Compiles `read` for a name, or for each that `HEADING for WORD` may be.
    pub(super) fn each_meant(
        &mut self,
        expr: &Expr,
        read: impl Fn(&mut Self, &Name) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        match &expr.form {
            Form::For(parts) => self.picked(&parts[0], &parts[1], read),
            _ => read(self, &name_of(expr)?),
        }
    }

    fn picked(
        &mut self,
        heading: &Expr,
        word: &Expr,
        read: impl Fn(&mut Self, &Name) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let value = self.value(word)?;
        let (Some(start), Type::Word(words)) = (heading.name(), &value.kind) else {
            return Err(word
                .fault(format!("`{}` is neither a unit nor a word", word.text()))
                .help("write `attack by enemy`, or `ranges for own.weapon`"));
        };
        let (to, mut kind, mut ends) = (self.temporary(&Type::Whole), None::<Type>, Vec::new());
        // Those that it cannot be this time are checked too, if they are there.
        for each in self.related(words) {
            let text = format!("{start}.{}", self.code.words[each as usize]);
            if !words.contains(&each) && self.names.find(&text, self.scope.own)?.is_none() {
                continue;
            }
            let is_it = match words.contains(&each) {
                true => self.math(Operator::Is, value.at, Operand::Constant(each.into())),
                false => Operand::Constant(0.0),
            };
            let skip = self.jump_if(is_it, false);
            let found = read(self, &Name { text, place: heading.place.clone() })?;
            let so_far = kind.unwrap_or(found.kind.clone());
            let both = so_far.or(&found.kind).filter(|own| !matches!(own, Type::Pool(_)));
            kind = Some(both.ok_or_else(|| self.mismatch(heading, &found.kind, &so_far))?);
            self.emit(Op::Copy(to, found.at));
            ends.push(self.emit(Op::Jump(0)));
            self.land_any(skip);
        }
        ends.into_iter().for_each(|end| self.land(end));
        Ok(Typed { at: Operand::Slot(to), kind: kind.unwrap_or(Type::Whole) })
    }

    /// Where a name's value is kept, if it outlasts this procedure.
    pub(super) fn lasting(&mut self, name: &Name) -> Parsed<Option<(Slot, Type)>> {
        let text = &name.text;
        if self.scope.variables.contains_key(text) {
            return Ok(None);
        }
        let is_taken =
            self.unit(text).is_some() || ["true", "false", "yes", "no"].contains(&&**text);
        let fixed = || name.fault(format!("`{text}` cannot be changed"));
        match self.meaning(text).map_err(|fault| fault.at(&name.place))? {
            _ if self.globals.contains_key(text) => Ok(self.globals.get(text).cloned()),
            Some(_) if text.ends_with(".stands") && self.names.is_game() => {
                Err(fixed().help("write `enemy loses 2`"))
            }
            Some(Meaning::Input(input)) if input.is_settable => Ok(Some(self.input(&input))),
            Some(_) if text.contains('.') => Err(fixed().help(
                "put what changes in play under [marks]; or copy it to a name of your own, and \
                 change that",
            )),
            None if text.contains('.') => Err(self.unknown_name(text, &[]).at(&name.place)),
            None if !is_taken && (text != "turn" || !self.names.is_game()) => Ok(None),
            _ => Err(name
                .fault(format!("`{text}` already means something here"))
                .help(format!("choose another name, such as `new-{text}`"))),
        }
    }

    pub(super) fn unknown_name(&self, name: &str, words: &[u32]) -> Fault {
        let [mut known, of_units] = self.names.known();
        let own = self.scope.variables.keys().chain(self.globals.keys());
        let mut plain: Vec<String> = own.cloned().collect();
        plain.extend(known.iter().filter(|name| !name.contains('.')).cloned());
        known.extend(plain.clone());
        let called = self.procedures.iter().filter(|own| own.roll().is_none());
        known.extend(called.map(|own| own.name.text.clone()));
        let who = name.split('.').next().filter(|who| self.unit(who).is_some());
        known.extend(of_units.iter().map(|key| format!("{}.{key}", who.unwrap_or("own"))));
        let fault = Fault::new(format!("unknown name `{name}`"));
        let is_known =
            |part: &str| part.parse::<f64>().is_ok() || known.iter().any(|own| own == part);
        let sum = name.match_indices('-').map(|(at, _)| (&name[..at], &name[at + 1..]));
        let sum = sum.into_iter().find(|(a, b)| is_known(a) && (is_known(b) || b.contains('.')));
        let in_section = known.iter().find(|own| own.ends_with(&format!(".{name}")));
        let has = Vec::from_iter(of_units.iter().map(|key| format!("own.{key}"))).join(", ");
        let has = format!("a unit has: {has}");
        let help = match (sum, nearest(name, &known), self.unit(name)) {
            (.., Some(_)) => {
                return Fault::new(format!("`{name}` is a unit, and not a value"))
                    .help(format!("write `{name}.stands`, or `{name} is` and then a tag"));
            }
            (Some((a, b)), ..) => format!("to subtract, put spaces round the minus: {a} - {b}"),
            _ if name == "more" || name == "less" => {
                "put brackets round the number before `or`".into()
            }
            _ if !words.is_empty() => return unknown("word", name, self.spelt(words)),
            _ if of_units.iter().any(|key| key == name) => {
                format!("say whose it is: `own.{name}` or `enemy.{name}`")
            }
            _ if let Some(path) = in_section => did_you_mean(name, path),
            (_, Some(near), _) if who.is_some() => format!("{}\n{has}", did_you_mean(name, &near)),
            (_, Some(near), _) => did_you_mean(name, &near),
            _ if let Some(near) = nearest(name, &self.code.words) => did_you_mean(name, &near),
            _ if who.is_some() => format!("add it under [fields] or [marks]; {has}"),
            _ if name.contains('.') => "add it to the rulebook's values, with a number".into(),
            _ => {
                format!(
                    "set it first, with `{name} = …`; or if it is a result, put \
                     `gives {name}, …` in the heading\nthe names here are: {}",
                    plain.join(", ")
                )
            }
        };
        fault.help(help)
    }
}
