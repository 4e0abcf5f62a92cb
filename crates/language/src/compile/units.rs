//! The two units: their tags and marks, their losses, and who has won.

use engine::Outcome;
use engine::input::{Fault, Parsed, unknown};

use super::Compiler;
use super::statement::piece_of;
use super::types::{Type, Typed};
use crate::code::{Address, Op, Operand, Piece, Slot};
use crate::names::Meaning;
use crate::syntax::{Expr, Name, Operator, Statement, Verb};

const ZERO: Operand = Operand::Constant(0.0);

fn text(words: &str) -> Piece {
    Piece::Text(words.into())
}

impl Compiler<'_> {
    pub(super) fn unit(&self, word: &str) -> Option<usize> {
        match word {
            "own" => Some(self.scope.own),
            "enemy" => Some(self.scope.own ^ 1),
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
        let both = |all, need| {
            let holds = self.meant(key, need)?.at;
            Ok(self.math(Operator::Least, all, holds))
        };
        let all = needs.map(|needs| needs.into_iter().try_fold(Operand::Constant(1.0), both));
        all.transpose()
    }

    fn has_tag(&mut self, unit: usize, tag: &Expr) -> Parsed<Operand> {
        let word = tag.name().ok_or_else(|| {
            tag.fault("a unit can only be a tag, such as `cavalry`")
                .help("to compare a number, name it, as in `own.stands is 4`")
        })?;
        if let Some(other) = self.unit(word) {
            let [a, b] = [unit, other].map(|unit| self.side_of(unit));
            return Ok(self.math(Operator::Is, a, b));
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
            [self.named("blue.start", &[])?.at, self.named("blue.stands", &[])?.at];
        Ok(Typed { at: self.math(Operator::Subtract, start, stands), kind: Type::Whole })
    }

    pub(super) fn does(&mut self, unit: &Name, verb: Verb, value: Option<&Expr>) -> Parsed<()> {
        let unit = self.subject(unit)?;
        match (verb, value) {
            (Verb::Wins, _) => self.wins(Some(unit)),
            (Verb::Loses, Some(stands)) if !self.names.has_table() => self.loses(unit, stands),
            (Verb::Routs, _) if !self.names.has_table() => self.routs(unit),
            _ => self.act(unit, verb, value),
        }
    }

    fn loses(&mut self, unit: usize, stands: &Expr) -> Parsed<()> {
        let (left, lost) = (self.state(unit, "stands")?, self.whole(stands)?);
        let lost = self.math(Operator::Most, lost, ZERO);
        let lost = self.math(Operator::Least, lost, Operand::Slot(left));
        self.emit(Op::Math(left, Operator::Subtract, Operand::Slot(left), lost));
        self.changes += 1;
        let (lost, left) = (Piece::Number(lost), Piece::Number(Operand::Slot(left)));
        let has = text(" stand(s), and has ");
        let unit = Piece::Unit(self.who(unit));
        self.tell(vec![unit, text(" loses "), lost, has, left, text(" left.")]);
        Ok(())
    }

    fn routs(&mut self, unit: usize) -> Parsed<()> {
        let routed = self.state(unit, "routed")?;
        self.emit(Op::Copy(routed, Operand::Constant(1.0)));
        self.changes += 1;
        let unit = Piece::Unit(self.who(unit));
        self.tell(vec![unit, text(" routs.")]);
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
        let unit = Piece::Unit(self.who(unit));
        self.emit(Op::Say(vec![unit, mark, value, text(".")]));
        self.land(skip);
        self.land_any(same);
    }

    /// With no winner, a draw.
    pub(super) fn wins(&mut self, winner: Option<usize>) -> Parsed<()> {
        if self.names.has_table() {
            // A win for both is a draw.
            for unit in winner.map_or(vec![0, 1], |unit| vec![unit]) {
                self.act(unit, Verb::Wins, None)?;
            }
            self.emit(Op::End(None));
        } else {
            self.state(0, "routed")?;
            self.emit(Op::End(Some(winner.map_or(Outcome::Draw, |unit| Outcome::ALL[unit]))));
        }
        (self.changes, self.scope.known) = (self.changes + 1, None);
        Ok(())
    }

    /// A unit that has routed, or has no stands, is beaten.
    pub(super) fn check_for_victory(&mut self) -> Parsed<()> {
        if self.names.has_table() {
            self.emit(Op::EndIfBeaten);
            return Ok(());
        }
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
