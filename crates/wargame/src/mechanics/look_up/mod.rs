//! A look-up chart: a throw picks the row, something about the units picks the column, and the
//! modifiers move one or the other. What a cell means is the rule set's business.

mod sheet;
#[cfg(test)]
mod tests;

use engine::dice::{Dice, Expression, Key};
use engine::input::{Item, Parsed, words};
use language::chart::{Axis, NO_EFFECT, lines, tidied};
pub use language::chart::{Scale, odds};
pub use sheet::read_sheet;

use crate::rulebook::{Section, signed};

words! {
    /// What the modifiers move.
    Shift, "`modifiers_shift`" { Roll = "roll", Column = "column" }
}

/// A chart that is read by a throw of the dice and one other value.
#[derive(Debug)]
pub struct LookUp<T> {
    dice: Expression,
    shift: Shift,
    rows: Axis,
    columns: Axis,
    /// Row by row, from the lowest headings up.
    cells: Vec<T>,
}

/// What a chart is consulted with.
#[derive(Clone, Copy)]
pub struct Query {
    /// On the scale of the columns.
    pub measure: i64,
    /// In hundredths.
    pub modifiers: i32,
}

/// How the dice fell. It is for narration alone: the solver tries one of the throws that read
/// alike.
#[derive(Clone, Copy)]
pub struct DiceFall {
    query: Query,
    modifiers: i32,
    throw: i32,
}

impl<T: Copy + Default> LookUp<T> {
    /// From the section's `table`, `dice` and `modifiers_shift`. `result` reads a cell, given also
    /// in plain lower case; a cell with no effect is the default, and is not put to it.
    pub fn read(
        section: &Section,
        scale: Scale,
        result: impl Fn(&Item, &str) -> Parsed<T>,
    ) -> Parsed<Self> {
        let (header, body) = lines(section.item("table")?)?;
        let columns = Axis::read("column", scale, header.to_vec())?;
        let rows =
            Axis::read("row", Scale::Numbers, body.iter().map(|row| row[0].clone()).collect())?;
        let read = |cell: &Item| match tidied(cell)? {
            text if NO_EFFECT.contains(&text.as_str()) => Ok(T::default()),
            text => result(cell, &text),
        };
        let mut cells = Vec::new();
        for row in body {
            let mut results = row[1..].iter().map(read).collect::<Parsed<Vec<T>>>()?;
            if columns.falls {
                results.reverse();
            }
            cells.push(results);
        }
        if rows.falls {
            cells.reverse();
        }

        let dice = section.dice("dice", -1000..=1000)?;
        // A chart that stops short of its own dice is half typed, on its side, or meant for others.
        for throw in [dice.dist.least(), dice.dist.most()] {
            if let Some(edge) = rows.edge_short_of(throw.into()) {
                return Err(edge
                    .fault(format!("{dice} can throw {throw}, and the rows stop at `{edge}`"))
                    .help(
                        "check `dice`, add the rows, or leave the heading open, as in <=2 or 12+",
                    ));
            }
        }
        let given = section.get("modifiers_shift");
        let shift = given.map_or(Ok(Shift::Roll), Item::word)?;
        if let Some(item) = given.filter(|_| shift == Shift::Column && header.len() == 1) {
            return Err(item
                .fault("the chart has one column, so modifiers that shift it would do nothing")
                .help("write modifiers_shift = \"roll\""));
        }
        Ok(Self { dice, shift, rows, columns, cells: cells.concat() })
    }

    pub fn results(&self) -> impl Iterator<Item = T> {
        self.cells.iter().copied()
    }

    #[inline]
    fn row_and_column(&self, measure: i64, modifiers: i32, throw: i32) -> (usize, usize) {
        let (score, shift) = match self.shift {
            Shift::Roll => (throw + modifiers, 0),
            Shift::Column => (throw, modifiers),
        };
        (self.rows.find(score.into(), 0), self.columns.find(measure, shift))
    }

    #[inline]
    fn cell(&self, measure: i64, modifiers: i32, throw: i32) -> T {
        let (row, column) = self.row_and_column(measure, modifiers, throw);
        self.cells[row * self.columns.headings.len() + column]
    }

    /// Settles a fraction in the modifiers with a percentile die, throws, and reads the cell.
    /// `effect` keeps of it what matters, so that the solver has few branches.
    #[inline]
    pub fn throw<E: PartialEq>(
        &self,
        query: Query,
        [remainder, why]: [Key; 2],
        dice: &mut impl Dice,
        effect: impl Fn(T) -> E,
    ) -> (DiceFall, E) {
        let modifiers = dice.round(remainder, query.modifiers);
        let (throw, effect) = dice.look_up(why, &self.dice.dist, |throw| {
            effect(self.cell(query.measure, modifiers, throw))
        });
        (DiceFall { query, modifiers, throw }, effect)
    }

    /// The chance of a result that is `wanted`.
    pub fn chance(&self, query: Query, wanted: impl Fn(T) -> bool) -> f64 {
        let with = |modifiers: i32| -> f64 {
            let throws = self.dice.dist.chances();
            let good =
                throws.filter(|&(throw, _)| wanted(self.cell(query.measure, modifiers, throw)));
            good.map(|(_, chance)| chance).sum()
        };
        let whole = query.modifiers.div_euclid(100);
        match f64::from(query.modifiers.rem_euclid(100)) / 100.0 {
            0.0 => with(whole),
            extra => with(whole) * (1.0 - extra) + with(whole + 1) * extra,
        }
    }

    /// "2d6 throws 7, and -2 makes 5: row 4-5, column 7-9".
    pub fn in_words(&self, DiceFall { query, modifiers, throw }: DiceFall) -> String {
        let (row, column) = self.row_and_column(query.measure, modifiers, throw);
        let total = match query.modifiers % 100 {
            0 => format!("{modifiers:+}"),
            _ => format!("{}, diced to {modifiers:+},", signed(query.modifiers)),
        };
        let moved = match self.shift {
            _ if query.modifiers == 0 => String::new(),
            Shift::Roll => format!(", and {total} makes {}", throw + modifiers),
            Shift::Column => {
                let from = &self.columns.headings[self.columns.find(query.measure, 0)];
                format!(", and {total} shifts the column from {from}")
            }
        };
        let column = match &self.columns.headings[..] {
            [_] => String::new(),
            headings => format!(", column {}", headings[column]),
        };
        format!("{} throws {throw}{moved}: row {}{column}", self.dice, self.rows.headings[row])
    }
}
