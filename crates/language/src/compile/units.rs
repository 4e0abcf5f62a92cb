//! The two units: their tags and marks, their losses, and who has won.

use engine::Outcome;
use engine::input::{Fault, Parsed, unknown};

use super::Compiler;
use super::statement::piece_of;
use super::types::{Type, Typed};
use crate::code::{Address, Op, Operand, Piece, Slot};
use crate::names::Meaning;
use crate::syntax::{Expr, Name, Operator, Statement};

const ZERO: Operand = Operand::Constant(0.0);

fn text(words: &str) -> Piece {
    Piece::Text(words.into())
}

impl Compiler<'_> {
    pub(super) fn unit(&self, word: &str) -> Option<usize> {
        match word {
            "own" => Some(self.scope.own),
            "enemy" => Some(1 - self.scope.own),
            "red" | "blue" if self.names.is_game() => Some(usize::from(word == "blue")),
            _ => None,
        }
    }

    /// `own is cavalry`, or `own.formation is` one that house rules have added.
    pub(super) fn unit_is(&mut self, left: &Expr, right: &Expr) -> Parsed<Option<Operand>> {
        let name = left.name().unwrap_or_default();
        let (who, key) = name.split_once('.').unwrap_or((name, ""));
        let Some(unit) = self.unit(who) else { return Ok(None) };
        if key.is_empty() {
            return self.has_tag(unit, right).map(Some);
        }
        let needs = right.name().and_then(|word| self.names.is_kind(unit, key, word));
        Ok(needs.map(|needs| {
            needs.iter().fold(Operand::Constant(1.0), |all, need| {
                let holds = Operand::Slot(self.input(need).0);
                self.math(Operator::Least, all, holds)
            })
        }))
    }

    fn has_tag(&mut self, unit: usize, tag: &Expr) -> Parsed<Operand> {
        let word = tag.name().ok_or_else(|| {
            tag.fault("a unit can only be a tag, such as `cavalry`")
                .help("to compare a number, name it, as in `own.stands is 4`")
        })?;
        if let Some(other) = self.unit(word) {
            return Ok(Operand::Constant((other == unit).into()));
        }
        let meaning = self.names.has_tag(unit, word).map_err(|fault| fault.at(&tag.place))?;
        self.note_read(Some(&meaning));
        Ok(self.meant(word, meaning)?.at)
    }

    /// One of the things that every unit of a whole game has.
    pub(super) fn state(&mut self, unit: usize, key: &str) -> Parsed<Slot> {
        match self.names.is_game().then(|| self.names.of_unit(unit, key)).transpose()?.flatten() {
            Some(Meaning::Input(input)) => Ok(self.input(&input).0),
            _ => Err(Fault::new("this procedure cannot remove stands or end the fight itself")
                .help("give its `result`, and the rule set does the rest")),
        }
    }

    fn subject(&self, unit: &Name) -> Parsed<usize> {
        self.unit(&unit.text).ok_or_else(|| {
            unknown("unit", &unit.text, ["own", "enemy", "red", "blue"]).at(&unit.place)
        })
    }

    pub(super) fn note_starting_stands(&mut self) -> Parsed<()> {
        for unit in [0, 1] {
            let (stands, start) = (self.state(unit, "stands")?, self.state(unit, "start")?);
            self.emit(Op::Copy(stands, Operand::Slot(start)));
        }
        Ok(())
    }

    /// What a roll measures if it has no result. A victory from `since` on is not its end.
    pub(super) fn blue_losses(&mut self, since: Address) -> Parsed<Typed> {
        let here = self.here();
        let ends = self.code.ops[since..].iter_mut().filter(|op| matches!(op, Op::End(_)));
        ends.for_each(|op| *op = Op::Jump(here));
        let [start, stands] =
            [self.state(1, "start")?, self.state(1, "stands")?].map(Operand::Slot);
        Ok(Typed { at: self.math(Operator::Subtract, start, stands), kind: Type::Whole })
    }

    pub(super) fn loses(&mut self, unit: &Name, stands: &Expr) -> Parsed<()> {
        let unit = self.subject(unit)?;
        let (left, lost) = (self.state(unit, "stands")?, self.whole(stands)?);
        let lost = self.math(Operator::Most, lost, ZERO);
        let lost = self.math(Operator::Least, lost, Operand::Slot(left));
        self.emit(Op::Math(left, Operator::Subtract, Operand::Slot(left), lost));
        self.changes += 1;
        let (lost, left) = (Piece::Number(lost), Piece::Number(Operand::Slot(left)));
        let has = text(" stand(s), and has ");
        self.tell(vec![Piece::Unit(unit), text(" loses "), lost, has, left, text(" left.")]);
        Ok(())
    }

    pub(super) fn routs(&mut self, unit: &Name) -> Parsed<()> {
        let unit = self.subject(unit)?;
        let routed = self.state(unit, "routed")?;
        self.emit(Op::Copy(routed, Operand::Constant(1.0)));
        self.changes += 1;
        self.tell(vec![Piece::Unit(unit), text(" routs.")]);
        Ok(())
    }

    /// In a replay, says so if a unit's mark is about to change.
    pub(super) fn tell_of_change(&mut self, name: &Name, slot: Slot, new: &Typed) {
        let of_unit = name.text.split_once('.').and_then(|(who, key)| Some((self.unit(who)?, key)));
        let Some(((unit, key), value)) = of_unit.zip(piece_of(new)) else { return };
        let skip = self.emit(Op::UnlessTold(0));
        let is_same = self.math(Operator::Is, Operand::Slot(slot), new.at);
        let same = self.jump_if(is_same, true);
        let mark = text(&format!(": {} is now ", key.replace('-', " ")));
        self.emit(Op::Say(vec![Piece::Unit(unit), mark, value, text(".")]));
        self.land(skip);
        self.land_any(same);
    }

    pub(super) fn wins(&mut self, unit: Option<&Name>) -> Parsed<()> {
        self.state(0, "routed")?;
        let winner = unit.map(|unit| self.subject(unit)).transpose()?;
        self.emit(Op::End(Some(winner.map_or(Outcome::Draw, |unit| Outcome::ALL[unit]))));
        (self.changes, self.scope.known) = (self.changes + 1, None);
        Ok(())
    }

    /// A unit that has routed, or has no stands, is beaten.
    pub(super) fn check_for_victory(&mut self) -> Parsed<()> {
        let mut beaten = [ZERO; 2];
        for (unit, beaten) in beaten.iter_mut().enumerate() {
            let [stands, routed] = [self.state(unit, "stands")?, self.state(unit, "routed")?];
            let is_gone = self.math(Operator::Is, Operand::Slot(stands), ZERO);
            *beaten = self.math(Operator::Most, is_gone, Operand::Slot(routed));
        }
        let red_stands = self.jump_if(beaten[0], false);
        let blue_stands = self.jump_if(beaten[1], false);
        self.emit(Op::End(Some(Outcome::Draw)));
        self.land_any(blue_stands);
        self.emit(Op::End(Some(Outcome::BlueWin)));
        self.land_any(red_stands);
        let both_stand = self.jump_if(beaten[1], false);
        self.emit(Op::End(Some(Outcome::RedWin)));
        self.land_any(both_stand);
        Ok(())
    }

    /// Red and then blue; or outside a whole game, `own` and then `enemy`.
    pub(super) fn for_sides(&mut self, body: &[Statement]) -> Parsed<()> {
        let (outer, had_side) = (self.scope.own, std::mem::replace(&mut self.scope.has_side, true));
        for unit in if self.names.is_game() { [0, 1] } else { [outer, 1 - outer] } {
            self.scope.own = unit;
            self.block(body)?;
            if self.calls.is_empty() {
                self.check_for_victory()?;
            }
        }
        (self.scope.own, self.scope.has_side) = (outer, had_side);
        Ok(())
    }
}
