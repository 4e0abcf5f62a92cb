//! Units on a table: picking them, asking about them, and what they do.

use engine::input::{Fault, Parsed};

use super::Compiler;
use super::types::{Type, Typed, meet};
use crate::code::{Op, Operand, Slot};
use crate::names::{Kind, Meaning, Question};
use crate::syntax::{Expr, Name, Operator, Pick, Statement, Verb};

const NOBODY: Operand = Operand::Constant(-1.0);

impl Compiler<'_> {
    fn need_table(&self) -> Parsed<()> {
        match (self.names.has_table(), self.names.is_game()) {
            (true, _) => Ok(()),
            (_, true) => Err(Fault::new("this needs a table, and the game has none")
                .help("add the heading [scale] to game.toml, with a line such as unit = \"cm\"")),
            _ => Err(Fault::new("this procedure cannot move or pick units itself")
                .help("give its `result`, and the rule set does the rest")),
        }
    }

    /// The number that a unit has in play.
    pub(super) fn who(&mut self, unit: usize) -> Operand {
        self.units.get_mut(unit).map_or(Operand::Constant(unit as f64), |(slot, is_used)| {
            *is_used = true;
            Operand::Slot(*slot)
        })
    }

    /// A number that is the same for all of a side.
    pub(super) fn side_of(&mut self, unit: usize) -> Operand {
        let who = self.who(unit);
        if unit < 2 { who } else { Operand::Slot(self.picked_from(who, Pick::OwnSide)) }
    }

    fn picked_from(&mut self, own: Operand, pick: Pick) -> Slot {
        let slot = self.temporary(&Type::Whole);
        self.emit(Op::Pick(slot, pick, [own, NOBODY, NOBODY]));
        slot
    }

    /// Red and blue stand for their leading units. The first unit of all is red.
    pub(super) fn pick_leaders(&mut self) {
        for pick in [Pick::OwnSide, Pick::OtherSide] {
            let slot = self.new_slot(false);
            self.emit(Op::Pick(slot, pick, [Operand::Constant(0.0), NOBODY, NOBODY]));
            self.units.push((slot, false));
        }
    }

    /// Compiles something with these as `own` and `enemy`. Returns whether it asks about `enemy`.
    fn between(
        &mut self,
        pair: [Slot; 2],
        inner: impl Fn(&mut Self) -> Parsed<()>,
    ) -> Parsed<bool> {
        let (outer, had_side, own) = (self.scope.own, self.scope.has_side, self.units.len());
        let start = self.here();
        self.units.extend(pair.map(|slot| (slot, false)));
        (self.scope.own, self.scope.has_side) = (own, true);
        inner(self)?;
        let acts = self.code.ops[start..].iter().any(|op| matches!(op, Op::Act(..)));
        if acts && self.calls.is_empty() && self.scope.known.is_some() {
            self.check_for_victory()?;
        }
        (self.scope.own, self.scope.has_side) = (outer, had_side);
        let inner = self.units.split_off(own);
        for (slot, is_used) in &mut self.units {
            *is_used |= inner.contains(&(*slot, true));
        }
        Ok(inner[1].1)
    }

    /// For the side that goes first, and then for the other.
    pub(super) fn side_by_side(&mut self, inner: impl Fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.need_table()?;
        let own = self.picked_from(Operand::Constant(0.0), Pick::FirstSide);
        let enemy = self.temporary(&Type::Whole);
        self.counted(Operand::Constant(2.0), |compiler| {
            let other = Op::Pick(enemy, Pick::OtherSide, [Operand::Slot(own), NOBODY, NOBODY]);
            compiler.emit(other);
            let outer = std::mem::replace(&mut compiler.in_a_go, true);
            compiler.between([own, enemy], &inner)?;
            compiler.in_a_go = outer;
            compiler.emit(Op::Pick(own, Pick::OtherSide, [Operand::Slot(own), NOBODY, NOBODY]));
            Ok(())
        })
    }

    pub(super) fn for_units(
        &mut self,
        pick: Pick,
        within: Option<&Expr>,
        [body, otherwise]: [&[Statement]; 2],
    ) -> Parsed<()> {
        self.need_table()?;
        if pick == Pick::Melee && self.acting.is_some() && !self.both_act {
            return Err(Fault::new("`for its melee` would leave out one side's charges here").help(
                "write `for its foe` to fight in each side's go, or put this under `for each unit`",
            ));
        }
        let own = if pick == Pick::EveryUnit { NOBODY } else { self.who(self.scope.own) };
        let distance = within.map_or(Ok(NOBODY), |within| {
            let given = self.number(within)?.at;
            Parsed::Ok(self.math(Operator::Most, given, Operand::Constant(0.0)))
        })?;
        let (found, nearest) = (self.temporary(&Type::Whole), self.temporary(&Type::Whole));
        let last = if pick.is_many() { Operand::Slot(found) } else { NOBODY };
        self.emit(Op::Copy(found, NOBODY));
        self.changes += usize::from(pick == Pick::NextUnit);
        let once = |compiler: &mut Self| {
            let (before, top) = (compiler.scope.known.clone(), compiler.here());
            compiler.emit(Op::Pick(found, pick, [own, last, distance]));
            let is_none = compiler.math(Operator::Is, Operand::Slot(found), NOBODY);
            let none = compiler.jump_if(is_none, true);
            let [own, enemy] = [0, 1].map(|other| compiler.units[compiler.scope.own ^ other].0);
            let pair = match pick {
                Pick::Friend => [found, enemy],
                _ if pick.is_own() => [found, nearest],
                _ => [own, found],
            };
            // Finding the nearest enemy takes time, so it is done only if he is asked about.
            let search = compiler.emit(Op::Jump(compiler.here() + 1));
            let outer = (compiler.acting, compiler.both_act, compiler.firer);
            match pick {
                Pick::Unit | Pick::EveryUnit | Pick::NextUnit => {
                    (compiler.acting, compiler.both_act) = (Some(found), pick == Pick::EveryUnit);
                }
                Pick::Target => compiler.firer = Some(own),
                _ => {}
            }
            if compiler.between(pair, |compiler| compiler.block(body))? && pair[1] == nearest {
                let from = [Operand::Slot(found), NOBODY, NOBODY];
                compiler.code.ops[search] = Op::Pick(nearest, Pick::AnyEnemy, from);
            }
            (compiler.acting, compiler.both_act, compiler.firer) = outer;
            let changes_order = |op: &Op| matches!(op, Op::Act(Verb::GoesFirst, _));
            if pick == Pick::EveryUnit && compiler.code.ops[top..].iter().any(changes_order) {
                return Err(Fault::new("who goes first cannot change under `for each unit`")
                    .help("settle it before, or under `for each side`"));
            }
            let end = compiler.emit(Op::Jump(top));
            compiler.land_any(none);
            let after = std::mem::replace(&mut compiler.scope.known, before);
            compiler.block(otherwise)?;
            compiler.scope.known = meet(after, compiler.scope.known.take());
            if !pick.is_many() {
                compiler.land(end);
            }
            Ok(())
        };
        if pick.is_many() { self.looped(once) } else { once(self) }
    }

    /// Waits for a unit's commander, unless picking the unit has done that.
    fn await_plan(&mut self, unit: usize) {
        let own = self.who(unit);
        if own.slot() != self.acting {
            self.picked_from(own, Pick::Planned);
        }
    }

    pub(super) fn ask(&mut self, question: &Question) -> Typed {
        if question.needs_plan {
            self.await_plan(question.unit);
        }
        let (own, kind) = (self.who(question.unit), self.type_of(&question.kind));
        let enemy = if question.needs_enemy { self.who(question.unit ^ 1) } else { NOBODY };
        let answer = self.answer(kind.clone(), |to| Op::Ask(to, question.id, [own, enemy]));
        let Kind::Words(words) = &question.kind else { return answer };
        let values = words.iter().map(|word| f64::from(self.word(word))).collect();
        self.answer(kind, |to| Op::Nth(to, answer.at, values))
    }

    /// The value of `expr` as the host has it.
    fn for_host(&mut self, expr: &Expr, kind: &Kind) -> Parsed<Operand> {
        let wanted = self.type_of(kind);
        let value = self.fitting(expr, &wanted)?.at;
        let Kind::Words(words) = kind else { return Ok(value) };
        let words: Vec<u32> = words.iter().map(|word| self.word(word)).collect();
        Ok(self.place_among(value, &words))
    }

    /// Returns whether `name` is a mark.
    pub(super) fn set_mark(&mut self, name: &Name, expr: &Expr) -> Parsed<bool> {
        let meaning = self.meaning(&name.text).map_err(|fault| fault.at(&name.place))?;
        let Some(Meaning::Question(mark @ Question { is_mark: true, .. })) = meaning else {
            return Ok(false);
        };
        let (value, unit) = (self.for_host(expr, &mark.kind)?, self.who(mark.unit));
        self.emit(Op::Mark(mark.id, [unit, value]));
        self.changes += 1;
        Ok(true)
    }

    pub(super) fn act(&mut self, unit: usize, verb: Verb, value: Option<&Expr>) -> Parsed<()> {
        self.need_table()?;
        let amount = match (verb, value) {
            (_, None) => NOBODY,
            (Verb::Loses | Verb::Musters, Some(stands)) => self.whole(stands)?,
            (Verb::Forms, Some(word)) => match self.names.of_unit(unit, "formation")? {
                Some(Meaning::Question(question)) => self.for_host(word, &question.kind)?,
                _ => NOBODY,
            },
            (_, Some(distance)) => self.number(distance)?.at,
        };
        if verb == Verb::Moves {
            self.await_plan(unit);
        }
        let is_alone = matches!(
            verb,
            Verb::Routs
                | Verb::Wins
                | Verb::Musters
                | Verb::Moves
                | Verb::Rallies
                | Verb::Forms
                | Verb::GoesFirst
        );
        let (own, enemy) = (self.who(unit), if is_alone { NOBODY } else { self.who(unit ^ 1) });
        self.emit(Op::Act(verb, [own, enemy, amount]));
        self.changes += 1;
        Ok(())
    }
}
