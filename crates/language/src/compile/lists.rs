//! Lists, charts and decks.

use std::sync::Arc;

use engine::input::{Item, Parsed, Value, slug, unknown};

use super::Compiler;
use super::types::{Type, Typed};
use crate::chart::{Chart, Headings, NO_EFFECT, tidied};
use crate::code::{Op, Operand};
use crate::syntax::{Expr, Faces, Form, Name, Operator};

const ZERO: Operand = Operand::Constant(0.0);

impl Compiler<'_> {
    /// Values that are all numbers, or else all taken as words, which may have to be `allowed`.
    pub(super) fn list(&mut self, list: &Item, allowed: &[u32]) -> Parsed<(Vec<f64>, Type)> {
        if list.list().is_empty() {
            return Err(list.expected("a list with something in it"));
        }
        self.cells(list.list(), allowed)
    }

    fn cells(&mut self, cells: &[Item], allowed: &[u32]) -> Parsed<(Vec<f64>, Type)> {
        let number = |cell: &Item| cell.as_figure().filter(|number| number.abs() <= 1e9);
        if let Some(numbers) = cells.iter().map(number).collect::<Option<Vec<_>>>() {
            let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
            return Ok((numbers, if is_whole { Type::Whole } else { Type::Fraction }));
        }
        let words = cells.iter().map(|cell| Ok(slug(&cell.text()?))).collect::<Parsed<Vec<_>>>()?;
        let is_strange = |(word, cell): &(&String, &Item)| {
            number(cell).is_none() && *word != "none" && !self.code.words.contains(*word)
        };
        if cells.iter().any(|cell| number(cell).is_some())
            && let Some((word, cell)) = words.iter().zip(cells).find(is_strange)
        {
            let help = format!(
                "if it is meant, list it with the numbers in a heading: `gives 1, 2, {word}`"
            );
            return Err(cell.fault(format!("`{cell}` is a word among numbers")).help(help));
        }
        let known = self.spelt(allowed);
        let is_odd =
            |(word, _): &(&String, &Item)| !known.is_empty() && !known.contains(&word.as_str());
        if let Some((_, cell)) = words.iter().zip(cells).find(is_odd) {
            return Err(unknown("result", &cell.to_string(), known).at(&cell.place));
        }
        let kind = Type::Word(self.declare(words.iter().map(String::as_str)));
        Ok((words.iter().map(|word| self.word(word).into()).collect(), kind))
    }

    pub(super) fn item(&mut self, number: &Expr, list: &Expr, allowed: &[u32]) -> Parsed<Typed> {
        let number = self.whole(number)?;
        self.each_meant(list, |compiler, name| {
            let list = compiler.constant(name, "a list")?;
            let (values, kind) = compiler.list(&list, allowed)?;
            Ok(compiler.answer(kind, |to| Op::Item(to, number, values.into())))
        })
    }

    pub(super) fn look_up(
        &mut self,
        name: &Name,
        row: &Expr,
        [column, shift]: [Option<&Expr>; 2],
        allowed: &[u32],
    ) -> Parsed<Typed> {
        let mut chart = Chart::read(&self.constant(name, "a chart")?)?;
        let is_blank =
            |cell: &Item| tidied(cell).is_ok_and(|text| NO_EFFECT[..3].contains(&&*text));
        let has_words =
            chart.cells.iter().any(|cell| cell.as_figure().is_none() && !is_blank(cell));
        for cell in chart.cells.iter_mut() {
            let text =
                if is_blank(cell) { ["0", "none"][usize::from(has_words)] } else { &tidied(cell)? };
            cell.value = Value::Text(text.into());
        }
        let kind;
        (chart.values, kind) = self.cells(&chart.cells, allowed)?;
        let row = self.heading(row, &chart.rows)?;
        // A chart that stops short of its own dice is half typed, or meant for others.
        if let (Some(Op::Throw(to, dice)), Headings::Numbers(rows)) =
            (self.code.ops.last(), &chart.rows)
            && row == Operand::Slot(*to)
        {
            for throw in [dice.dist.least(), dice.dist.most()] {
                if let Some(edge) = rows.edge_short_of(throw.into()) {
                    return Err(edge
                        .fault(format!("{dice} can throw {throw}, and the rows stop at `{edge}`"))
                        .help(
                            "check the dice, add the rows, or leave the heading open, as in 12+",
                        ));
                }
            }
        }
        let column = match (column, chart.columns.cells()) {
            (None, [_]) => ZERO,
            (Some(column), [_, _, ..]) => self.heading(column, &chart.columns)?,
            (_, columns) => {
                let (has, help) = match columns {
                    [_] => ("one column", "leave `column` out"),
                    _ => ("several columns", "add `column`, and the value that picks one"),
                };
                return Err(name.fault(format!("`{}` has {has}", name.text)).help(help));
            }
        };
        let shift = shift.map_or(Ok(ZERO), |shift| self.whole(shift))?;
        Ok(self.answer(kind, |to| Op::LookUp(to, Arc::new(chart), [row, column, shift])))
    }

    fn heading(&mut self, expr: &Expr, headings: &Headings) -> Parsed<Operand> {
        match headings {
            Headings::Numbers(_) => self.whole(expr),
            Headings::Odds(_) => Ok(self.number(expr)?.at),
            Headings::Words(cells) => {
                let words: Vec<String> = cells.iter().map(|cell| slug(&cell.to_string())).collect();
                let words = self.declare(words.iter().map(String::as_str));
                let word = self.fitting(expr, &Type::Word(words.clone()))?;
                Ok(self.place_among(word.at, &words))
            }
        }
    }

    /// A deck is only a count of each card, since nobody knows their order.
    pub(super) fn shuffle(&mut self, name: &Name, cards: &[(Expr, Expr)]) -> Parsed<()> {
        let words = self.declare(cards.iter().filter_map(|card| card.1.name()));
        let (mut counts, mut kind) = (Vec::<(f64, Operand)>::new(), None::<Type>);
        for (count, card) in cards {
            let (count, value) = (self.whole(count)?, self.value_among(card, &words)?);
            let both = kind.map_or(Some(value.kind.clone()), |kind| kind.or(&value.kind));
            let (Operand::Constant(value), Some(both)) = (value.at, both) else {
                return Err(card
                    .fault("this cannot be a card")
                    .help("write all words, or all numbers"));
            };
            let count = self.math(Operator::Most, count, ZERO);
            match counts.iter().position(|own| own.0 == value) {
                Some(twin) => counts[twin].1 = self.math(Operator::Add, counts[twin].1, count),
                None => counts.push((value, count)),
            }
            kind = Some(both);
        }
        let old = self.scope.known.as_ref().and_then(|known| known.get(&name.text)).cloned();
        let global = self.globals.get(&name.text).map(|global| global.1.clone());
        let slots = match old.or(global.clone()) {
            Some(Type::Deck(slots, _))
                if slots.iter().map(|c| c.1).eq(counts.iter().map(|c| c.0)) =>
            {
                slots
            }
            Some(_) => {
                return Err(name
                    .fault(format!("`{}` is already something else, or has other cards", name.text))
                    .help("list the same cards in the same order, or choose another name"));
            }
            None => counts.iter().map(|card| (self.new_slot(false), card.0)).collect(),
        };
        for (&(slot, _), &(_, count)) in slots.iter().zip(&counts) {
            self.emit(Op::Copy(slot, count));
        }
        self.changes += usize::from(global.is_some());
        if global.is_none() {
            self.variable(name, &Type::Deck(slots, Box::new(kind.unwrap_or(Type::Whole))))?;
        }
        Ok(())
    }

    /// The deck that `expr` names, if it names one.
    pub(super) fn deck(&mut self, expr: &Expr) -> Parsed<Option<Type>> {
        let value = expr.name().map_or(Ok(None), |name| self.local(name))?;
        Ok(value.map(|value| value.kind).filter(|kind| matches!(kind, Type::Deck(..))))
    }

    pub(super) fn draw(&mut self, name: &Name) -> Parsed<Typed> {
        let expr = Expr { form: Form::Name(name.text.clone()), place: name.place.clone() };
        let Some(Type::Deck(cards, kind)) = self.deck(&expr)? else {
            return Err(name
                .fault(format!("`{}` is not a deck", name.text))
                .help(format!("make it first: `shuffle {} = 3 of move, 1 of halt`", name.text)));
        };
        let are_words = !kind.is_number();
        Ok(self.answer(*kind, |to| Op::Draw(to, cards, are_words)))
    }

    /// The cards that are left: all of them, or those with these faces.
    pub(super) fn count_cards(&mut self, deck: &Type, faces: Option<&[Faces]>) -> Parsed<Typed> {
        let Type::Deck(cards, kind) = deck else { return Ok(Typed::number(0.0)) };
        let words = (!kind.is_number()).then(|| kind.words().to_vec());
        let runs = faces.map(|faces| self.faces(faces, &words)).transpose()?;
        let mut total = ZERO;
        for &(slot, card) in cards.iter() {
            let (card, mut counts) =
                (Operand::Constant(card), Operand::Constant(runs.is_none().into()));
            for &[low, high] in runs.iter().flatten() {
                let above = self.math(Operator::AtLeast, card, low);
                let below = self.math(Operator::AtMost, card, high);
                let within = self.math(Operator::Least, above, below);
                counts = self.math(Operator::Most, counts, within);
            }
            let left = self.math(Operator::Multiply, counts, Operand::Slot(slot));
            total = self.math(Operator::Add, total, left);
        }
        Ok(Typed { at: total, kind: Type::Whole })
    }
}
