//! Carries values between a rule set and the machine that plays its procedures.

use engine::input::{Fault, Parsed};
use language::{Kind, Machine};

use super::call::AnyCall;
use super::names::Origin;
use super::tables::Row;
use super::{Is, Script};
use crate::rulebook::Facts;

impl Script {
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

    pub(super) fn machine(&self, call: AnyCall) -> Machine<'_> {
        let mut machine = Machine::new(&self.program);
        for (input, slot) in self.program.inputs() {
            machine.set(*slot, self.input(self.sources[input.id as usize], call));
        }
        machine
    }

    pub(super) fn row(&self, machine: &Machine, call: AnyCall) -> Parsed<Row> {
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
}
