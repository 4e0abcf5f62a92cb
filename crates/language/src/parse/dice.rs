//! Throws, and the faces that are looked for in them.

use engine::input::Parsed;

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
            roll.steps.push(if eat(self, "rerolling") || eat(self, "re-rolling") {
                RollStep::Reroll(self.faces()?)
            } else if eat(self, "exploding") {
                let faces = self.faces()?;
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
                break;
            });
        }
        if eat(self, "needing") {
            let is_exact = self.eat("exactly");
            roll.needing = Some(match self.run_of_faces()? {
                Faces::Exactly(face) if !is_exact => Faces::Bare(face),
                faces => faces,
            });
        }
        Ok(roll)
    }

    /// `6`, `4+`, `2 or less` or `3 to 5`; or several, joined by `or`.
    pub fn faces(&mut self) -> Parsed<Vec<Faces>> {
        let mut all = vec![self.run_of_faces()?];
        while self.eat("or") {
            all.push(self.run_of_faces()?);
        }
        Ok(all)
    }

    fn run_of_faces(&mut self) -> Parsed<Faces> {
        let face = self.sum()?;
        // In `add roll 3 dice needing exactly 6 to hits`, the `to` is not ours.
        let is_run = matches!(self.peek(1), Some(Lexeme::Number(_) | Lexeme::Sign("(")));
        Ok(match self.open_end() {
            Some(End::Highest) => Faces::OrMore(face),
            Some(End::Lowest) => Faces::OrLess(face),
            None if is_run && self.eat("to") => Faces::Between(face, self.sum()?),
            None => Faces::Exactly(face),
        })
    }
}
