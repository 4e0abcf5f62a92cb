//! Throws, and the faces that are looked for in them.

use engine::input::{Fault, Parsed};

use super::cursor::Cursor;
use super::expression::ENDS;
use crate::syntax::{Die, End, Faces, Form, Roll, RollStep};
use crate::token::Lexeme;

/// Words that may follow a throw, and so do not name a die.
const AFTER_A_THROW: [&str; 5] = ["column", "shifted", "up", "then", "x"];

impl Cursor<'_> {
    /// What follows `roll`. It is a pool if a number is followed by a die.
    pub fn roll(&mut self) -> Parsed<Roll> {
        let start = self.at;
        match self.sum() {
            Ok(count) if self.is_at_die() => {
                let die = self.die()?;
                self.with_steps(Roll { count: Some(count), die, ..self.no_roll() })
            }
            _ => {
                self.at = start;
                let forms = "write `roll 2d6` for a total, or `roll 5 dice` for a pool";
                if matches!(self.peek(0), None | Some(Lexeme::Number(_) | Lexeme::Sign(_)))
                    || self.is_at("dice")
                {
                    return Err(self.expected("dice, or a number and then dice").help(forms));
                }
                self.total_roll()
            }
        }
    }

    fn no_roll(&self) -> Roll {
        let die = Die::Sides(self.made(self.at - 1, Form::Number(6.0)));
        Roll { count: None, die, is_total: false, steps: Vec::new(), needing: None }
    }

    fn is_at_die(&self) -> bool {
        match self.peek(0) {
            Some(Lexeme::Dice(None, _)) => true,
            Some(Lexeme::Name(name)) => {
                name == "dice" || self.starts_value(0) && !AFTER_A_THROW.contains(&name.as_str())
            }
            _ => false,
        }
    }

    /// `2d6`, `d(size)`, or dice by name.
    pub fn total_roll(&mut self) -> Parsed<Roll> {
        let count = if let Some(Lexeme::Dice(count, _)) = self.peek(0) { *count } else { None };
        let die = self.die()?;
        let count = count.map(|count| self.made(self.at - 1, Form::Number(count.into())));
        self.with_steps(Roll { count, die, is_total: true, ..self.no_roll() })
    }

    fn die(&mut self) -> Parsed<Die> {
        if let Some(&Lexeme::Dice(_, sides)) = self.peek(0) {
            self.at += 1;
            if sides == 66 {
                return Ok(Die::TensAndUnits);
            }
            return Ok(Die::Sides(self.made(self.at - 1, Form::Number(sides.into()))));
        }
        if self.eat("d (") {
            let sides = self.expression()?;
            return self.expect(")").map(|()| Die::Sides(sides));
        }
        if self.eat("dice") || self.eat("die") {
            return Ok(self.no_roll().die);
        }
        self.named().map(Die::Named)
    }

    fn with_steps(&mut self, mut roll: Roll) -> Parsed<Roll> {
        let eat = |cursor: &mut Self, word| cursor.eat(word) || cursor.eat(&format!(", {word}"));
        loop {
            if roll.needing.is_none() && eat(self, "needing") {
                roll.needing = Some(self.needed(&roll)?);
                continue;
            }
            roll.steps.push(if eat(self, "rerolling") || eat(self, "re-rolling") {
                match self.eat("failures") {
                    true => RollStep::RerollFailures,
                    false => RollStep::Reroll(self.faces(false)?),
                }
            } else if eat(self, "exploding") {
                let faces = self.faces(false)?;
                let most = self.eat("up to").then(|| self.sum()).transpose()?;
                if most.is_some() {
                    self.expect("times")?;
                }
                RollStep::Explode(faces, most)
            } else if eat(self, "keeping") {
                self.eat("the");
                let end = self.eat_one(&ENDS).ok_or_else(|| {
                    self.expected("`highest` or `lowest`").help("write `keeping lowest 2`")
                })?;
                let has_count = self.starts_value(0) && !self.is_at("column");
                RollStep::Keep(end, has_count.then(|| self.primary()).transpose()?)
            } else {
                return Ok(roll);
            });
        }
    }

    fn needed(&mut self, roll: &Roll) -> Parsed<Faces> {
        if roll.is_total
            && roll.count.as_ref().is_some_and(|own| !matches!(own.form, Form::Number(1.0)))
        {
            return Err(Fault::new("it is not clear whether each die needs this, or their total")
                .at(&self.since(self.at - 1))
                .help(
                    "write `roll 2 dice needing 4+` for each, or `roll 2d6 >= 7` for the total",
                ));
        }
        let faces = match (self.is_at("exactly"), self.run_of_faces(false)?) {
            (false, Faces::Exactly(face)) => Faces::Bare(face),
            (_, faces) => faces,
        };
        if self.is_at("+") || self.is_at("-") {
            return Err(Fault::new(
                "it is not clear whether this changes each die, or the successes",
            )
            .at(&self.place())
            .help("write `needing 5 - 1 or more`, or `(roll 6 dice needing 5+) - 1`"));
        }
        Ok(faces)
    }

    /// `6`, `4+`, `2 or less` or `3 to 5`; or several, joined by `or`. If they come `before_in`,
    /// any `to` is theirs.
    pub fn faces(&mut self, before_in: bool) -> Parsed<Vec<Faces>> {
        let mut all = vec![self.run_of_faces(before_in)?];
        while self.eat("or") {
            all.push(self.run_of_faces(before_in)?);
        }
        Ok(all)
    }

    /// The `to` of `3 to 5`, or the hyphen of `3-5`; but not the `to` of `add … to hits`.
    pub fn eat_through(&mut self, is_sure: bool) -> bool {
        let is_end = is_sure || matches!(self.peek(1), Some(Lexeme::Number(_) | Lexeme::Sign("(")));
        let is_there = self.peek(0) == Some(&Lexeme::Through) || is_end && self.is_at("to");
        self.at += usize::from(is_there);
        is_there
    }

    fn run_of_faces(&mut self, before_in: bool) -> Parsed<Faces> {
        let is_exact = self.eat("exactly");
        // As in `rerolling 1s`.
        if let Some(face) = self.ahead(0).strip_suffix('s').and_then(|own| own.parse::<u8>().ok()) {
            self.at += 1;
            return Ok(Faces::Exactly(self.made(self.at - 1, Form::Number(face.into()))));
        }
        let face = self.sum()?;
        Ok(match if is_exact { None } else { self.open_end() } {
            Some(End::Highest) => Faces::OrMore(face),
            Some(End::Lowest) => Faces::OrLess(face),
            None if self.eat_through(before_in) => Faces::Between(face, self.sum()?),
            None => Faces::Exactly(face),
        })
    }
}
