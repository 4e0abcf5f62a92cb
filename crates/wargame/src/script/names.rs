//! The names that a built-in rule set's procedure can use.

use engine::input::{Fault, Parsed};
use language::{Input, Kind, Meaning, Names};

use super::{Is, Signature};
use crate::rulebook::{Fact, Fields, Modifiers, Rulebook, Tags};

/// Where play finds an input. A side is 0 for `own` and 1 for `enemy`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Given(usize),
    Set(usize),
    /// A side's modifiers, and whether any of them is below zero.
    Total(usize),
    Against(usize),
    /// A side's view of a fact or a tag: the word of its situation, the first bit, and the values.
    Bits(usize, usize, u64, &'static [&'static str]),
    Count(usize, usize),
    /// A side's stands, starting stands or quality.
    Number(usize, usize),
    Field(usize, usize),
}

/// What one procedure's names mean, and the origin of each input by its id.
pub(super) struct ScriptNames<'a> {
    pub book: &'a Rulebook,
    pub signature: &'a Signature,
    pub modifiers: &'a Modifiers,
    pub fields: &'a Fields,
    pub tags: &'a mut Tags,
    pub quality: &'static str,
    pub sources: Vec<Origin>,
}

impl ScriptNames<'_> {
    fn input(&mut self, origin: Origin, kind: Kind) -> Input {
        let id = self.sources.iter().position(|own| *own == origin).unwrap_or_else(|| {
            self.sources.push(origin);
            self.sources.len() - 1
        });
        let is_settable = match origin {
            Origin::Field(_, field) => self.fields.all[field].is_mark,
            _ => matches!(origin, Origin::Set(_)),
        };
        Input { id: id as u32, kind, is_settable, start: None }
    }

    fn fact(&mut self, phrase: &str, side: usize) -> Option<Input> {
        let phrases = self.signature.words.phrases();
        let &(_, &Fact { values, .. }, bit) = phrases.iter().find(|own| own.0 == phrase)?;
        let kind = if values.is_empty() { Is::Truth } else { Is::Words(values) };
        Some(self.input(Origin::Bits(side, 0, bit, values), kind.kind()))
    }

    fn number(&self) -> Kind {
        if self.signature.is_whole { Kind::Whole } else { Kind::Fraction }
    }

    fn numbers(&self) -> Vec<&'static str> {
        let has_units = !self.signature.words.unit.is_empty();
        ["stands", "start", self.quality].into_iter().filter(|_| has_units).collect()
    }

    /// Only one side of most procedures has modifiers and a view of the fight.
    fn check_side(&self, name: &str, side: usize) -> Parsed<()> {
        if side < self.signature.sides {
            return Ok(());
        }
        Err(Fault::new(format!("in `{}`, only `own` has `{name}`", self.signature.name))
            .help("use it for `own`, and hand its value to anything that is `by enemy`"))
    }
}

impl Names for ScriptNames<'_> {
    fn find(&mut self, name: &str, side: usize) -> Parsed<Option<Meaning>> {
        let Signature { givens, sets, words, .. } = *self.signature;
        let input = if let Some(at) = givens.iter().position(|own| own.0 == name) {
            self.input(Origin::Given(at), givens[at].1.kind())
        } else if let Some(at) = sets.iter().position(|own| own.0 == name) {
            self.input(Origin::Set(at), sets[at].1.kind())
        } else if let Some(at) = words.counts.iter().position(|own| *own == name) {
            self.check_side(name, side)?;
            self.input(Origin::Count(side, at), self.number())
        } else if let Some(input) = self.fact(name, side) {
            self.check_side(name, side)?;
            input
        } else {
            let (path, against) =
                name.strip_suffix(".against").map_or((name, false), |own| (own, true));
            let Some(section) = path.strip_suffix(".modifiers") else {
                return Ok(self.book.meaning(name));
            };
            if section != words.section {
                let each = self.book.modifiers(section)?;
                return Ok((!each.is_empty()).then_some(Meaning::Modifiers {
                    others: None,
                    each,
                    against,
                }));
            }
            self.check_side(name, side)?;
            let others = match against {
                true => self.input(Origin::Against(side), Kind::Truth),
                false if self.modifiers.has_fractions => {
                    self.input(Origin::Total(side), Kind::Fraction)
                }
                false => self.input(Origin::Total(side), self.number()),
            };
            let each = self.modifiers.unusual.clone();
            return Ok(Some(Meaning::Modifiers { others: Some(others), each, against }));
        };
        Ok(Some(Meaning::Input(input)))
    }

    fn of_unit(&mut self, unit: usize, key: &str) -> Parsed<Option<Meaning>> {
        let numbers = self.numbers();
        let field = self.fields.all.iter().position(|own| own.name == key && !numbers.is_empty());
        let input = match (numbers.iter().position(|own| *own == key), field) {
            (Some(number), _) => Some(self.input(Origin::Number(unit, number), Kind::Whole)),
            (_, Some(field)) => {
                Some(self.input(Origin::Field(unit, field), self.fields.all[field].kind.clone()))
            }
            _ => self.fact(&format!("{}.{key}", ["own", "enemy"][unit]), 0),
        };
        Ok(input.map(Meaning::Input))
    }

    fn has_tag(&mut self, unit: usize, tag: &str) -> Parsed<Meaning> {
        let bit = self.tags.ask(tag, unit == 1).map_err(|fault| {
            let is_field = self.fields.all.iter().any(|own| own.name == tag);
            if is_field { fault.help(format!("it is a field: write `own.{tag}`")) } else { fault }
        })?;
        Ok(Meaning::Input(self.input(Origin::Bits(0, 1, bit, &[]), Kind::Truth)))
    }

    fn is_kind(&mut self, unit: usize, key: &str, word: &str) -> Option<Vec<Meaning>> {
        let phrase = format!("{}.{key}", ["own", "enemy"][unit]);
        let bits = self.tags.ask_formation(self.signature.words, &phrase, word)?;
        let inputs = (0..2).map(|at| self.input(Origin::Bits(0, at, bits[at], &[]), Kind::Truth));
        Some(inputs.map(Meaning::Input).collect())
    }

    fn known(&self) -> [Vec<String>; 2] {
        let Signature { givens, sets, words, .. } = *self.signature;
        let own = givens.iter().chain(sets).map(|own| own.0).chain(words.counts.iter().copied());
        let own = own.chain(words.scene.iter().map(|fact| fact.name)).map(str::to_owned);
        let of_units = words.unit.iter().map(|fact| fact.name).chain(self.numbers());
        let fields = self.fields.all.iter().map(|field| field.name.clone());
        [
            own.chain(self.book.nameable()).collect(),
            of_units.map(str::to_owned).chain(fields).collect(),
        ]
    }

    fn word_lists(&self) -> Vec<Vec<String>> {
        let Signature { givens, sets, words, result, .. } = *self.signature;
        let facts = words.unit.iter().chain(words.scene).map(|fact| Is::Words(fact.values));
        let all =
            [result].into_iter().chain(givens.iter().chain(sets).map(|own| own.1)).chain(facts);
        let all = all.map(Is::kind).chain(self.fields.all.iter().map(|field| field.kind.clone()));
        all.filter_map(|kind| if let Kind::Words(words) = kind { Some(words) } else { None })
            .collect()
    }

    fn is_game(&self) -> bool {
        false
    }
}
