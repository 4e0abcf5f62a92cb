//! Checks procedures, and turns them into instructions.
//!
//! Every call is written out in its place, and every value of the rulebook is a constant. A branch
//! that cannot be taken is still checked, but nothing that it reads is counted as in play.

mod call;
mod condition;
mod dice;
mod expression;
mod lists;
mod name;
mod statement;
mod table;
mod types;
mod units;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use engine::input::{Fault, Parsed, Place, Source};
use indexmap::IndexMap;
pub use name::dice_in;
use rustc_hash::FxBuildHasher;
use types::{Type, Typed};

use crate::code::{Address, Op, Operand, Slot, calculate};
use crate::names::{Kind, Names};
use crate::parse::Procedures;
use crate::program::{Code, Line, Program};
use crate::syntax::{Name, Operator, Procedure};

const MOST_OPS: usize = 30_000;
const MOST_SLOTS: usize = 2_000;
/// Of expressions, blocks and calls inside each other.
const MOST_DEPTH: u32 = 150;
/// A table's host keeps the keys from here up for throws of its own.
const KEYS: u64 = 239;

/// A name that a procedure has given to a value.
struct Variable {
    slot: Slot,
    /// Where its value is instead, if it was handed to the procedure and never changes.
    given: Option<Operand>,
    place: Place,
    is_used: bool,
}

/// One call of a procedure.
#[derive(Default)]
struct Scope {
    procedure: Option<Arc<Procedure>>,
    own: usize,
    /// Whether it is under `for each side`.
    has_side: bool,
    variables: IndexMap<String, Variable>,
    /// Those that are sure to have a value here. `None` where play cannot come.
    known: Option<BTreeMap<String, Type>>,
    /// The jumps to its end.
    exits: Vec<Address>,
    /// What its result must be, if that is laid down.
    wanted: Option<Type>,
    result: Option<(Slot, Type)>,
    /// Where it can end with no result.
    stops: Option<Place>,
}

/// The number of the turn, and how it is used.
#[derive(Default)]
struct TurnNumber {
    slot: Option<Slot>,
    /// Its uses, less those that only compare it with a constant.
    open_uses: i32,
    highest: f64,
}

/// A program in the making.
struct Compiler<'a> {
    procedures: &'a Procedures,
    names: &'a mut dyn Names,
    code: Code,
    /// Slots for numbers, and for pools, that can be used again.
    free: [Vec<Slot>; 2],
    /// Slots in use until the end of a statement.
    temporaries: Vec<Slot>,
    /// Words that belong together, each list in its order.
    word_lists: Vec<Vec<u32>>,
    scope: Scope,
    /// The procedures that are being called.
    calls: Vec<String>,
    /// What `start` has set, for the rest of the game.
    globals: IndexMap<String, (Slot, Type)>,
    turn: TurnNumber,
    /// On a table, units come in pairs of enemies. For each: the slot that says which it is, and
    /// whether anything has asked.
    units: Vec<(Slot, bool)>,
    /// The slots of the unit whose go it is, and of the one that is firing.
    acting: Option<Slot>,
    /// Whether this is under `for each side`; and whether the unit acting is one of `each unit`.
    in_a_go: bool,
    both_act: bool,
    firer: Option<Slot>,
    /// What is being compiled.
    place: Place,
    /// A count of the statements that change something outside their procedure.
    changes: usize,
    depth: u32,
    work: usize,
}

impl Program {
    /// One procedure, called for unit 0 with these inputs. Its result is one of the `wanted` kind,
    /// if that is given. In a game it follows `start`, and one with no result gives the stands that
    /// blue loses.
    pub fn of_procedure(
        procedures: &Procedures,
        name: &str,
        wanted: Option<&Kind>,
        names: &mut dyn Names,
    ) -> Parsed<Self> {
        let procedure = procedures.get(name).ok_or_else(|| Fault::new(format!("no `{name}`")))?;
        let mut compiler = Compiler::new(procedures, names);
        compiler.place = procedure.name.place.clone();
        compiler.start()?;
        let result = compiler.entry(procedure, wanted)?;
        let set = compiler.code.inputs.values().filter(|input| input.0.is_settable);
        let mut kept: Vec<Slot> = set.map(|input| input.1).collect();
        kept.retain(|&slot| {
            !compiler.names.is_game()
                && compiler.code.ops.iter().any(|op| op.answer() == Some(slot))
        });
        Ok(Self::new(compiler.finish()?, Some(result), kept))
    }

    /// A procedure that works out a field from the unit's others, before any fight.
    pub fn of_field(
        procedure: &Arc<Procedure>,
        all: &Procedures,
        names: &mut dyn Names,
    ) -> Parsed<Self> {
        let mut compiler = Compiler::new(all, names);
        (compiler.place, compiler.code.has_table) = (procedure.name.place.clone(), false);
        let result = compiler.entry(procedure, Some(&Kind::Fraction))?;
        let program = Self::new(compiler.finish()?, Some(result), Vec::new());
        let acts = |op: &Op| op.throws() || matches!(op, Op::Mark(..) | Op::Pick(..) | Op::Act(..));
        match program.code.ops.iter().position(acts) {
            Some(at) => Err(program
                .fault(at, format!("`{}` is worked out before the fight", procedure.name.text))
                .help("use only the unit's own fields and tags, and the rulebook's values")),
            None => Ok(program),
        }
    }

    /// A game's `start`, and then its `turn` again and again.
    pub fn of_turns(procedures: &Procedures, names: &mut dyn Names) -> Parsed<Self> {
        let turn = procedures.get("turn").ok_or_else(|| {
            Fault::new("this game has no `turn`, so it has rolls but no fights")
                .help("add `turn:` to its procedures, with what each side does under it")
        })?;
        let mut compiler = Compiler::new(procedures, names);
        compiler.place = turn.name.place.clone();
        compiler.start()?;
        let top = compiler.emit(Op::NextTurn);
        compiler.sequence(turn)?;
        compiler.check_for_victory()?;
        if let TurnNumber { slot: Some(slot), open_uses, highest } = compiler.turn {
            // Turns that nothing can tell apart are one to the solver.
            let last = Operand::Constant(if open_uses > 0 { 1e6 } else { highest + 1.0 });
            compiler.emit(Op::Math(
                slot,
                Operator::Add,
                Operand::Slot(slot),
                Operand::Constant(1.0),
            ));
            compiler.emit(Op::Math(slot, Operator::Least, Operand::Slot(slot), last));
        }
        compiler.emit(Op::Jump(top));
        let units: &[usize] = if compiler.names.has_table() { &[] } else { &[0, 1] };
        let kept = units.iter().copied().flat_map(|unit| [(unit, "stands"), (unit, "start")]);
        let kept = kept.map(|(unit, key)| compiler.state(unit, key)).collect::<Parsed<_>>()?;
        Ok(Self::new(compiler.finish()?, None, kept))
    }
}

impl<'a> Compiler<'a> {
    fn new(procedures: &'a Procedures, names: &'a mut dyn Names) -> Self {
        let (lists, has_table) = (names.word_lists(), names.has_table());
        let mut compiler = Self {
            procedures,
            names,
            code: Code { has_table, ..Code::default() },
            free: Default::default(),
            temporaries: Vec::new(),
            word_lists: Vec::new(),
            scope: Scope { known: Some(BTreeMap::new()), ..Scope::default() },
            calls: Vec::new(),
            globals: IndexMap::new(),
            turn: TurnNumber::default(),
            units: Vec::new(),
            acting: None,
            in_a_go: false,
            both_act: false,
            firer: None,
            place: Source::new("", "").whole(),
            changes: 0,
            depth: 0,
            work: 0,
        };
        for list in &lists {
            compiler.declare(list.iter().map(String::as_str));
        }
        for procedure in procedures.iter() {
            compiler.declare(procedure.gives.iter().map(|word| word.text.as_str()));
        }
        // To where the inputs are set, which are not known until the end.
        compiler.emit(Op::Jump(0));
        compiler
    }

    fn start(&mut self) -> Parsed<()> {
        if !self.names.is_game() {
            return Ok(());
        }
        match self.names.has_table() {
            true => self.pick_leaders(),
            false => self.note_starting_stands()?,
        }
        let Some(start) = self.procedures.get("start") else { return Ok(()) };
        self.scope.procedure = Some(Arc::clone(start));
        self.block(&start.body)?;
        let mut scope = std::mem::take(&mut self.scope);
        scope.exits.iter().for_each(|&exit| self.land(exit));
        if let Some(place) = scope.stops {
            return Err(Fault::new("`start` cannot stop early").at(&place).help("use `if`"));
        }
        for (name, kind) in scope.known.take().unwrap_or_default() {
            if !matches!(kind, Type::Pool(_)) {
                let kind = self.widened(kind);
                self.globals.insert(name.clone(), (scope.variables[&name].slot, kind));
            }
        }
        self.scope.known = Some(BTreeMap::new());
        Ok(())
    }

    fn sequence(&mut self, turn: &Arc<Procedure>) -> Parsed<()> {
        self.scope.procedure = Some(Arc::clone(turn));
        self.block(&turn.body)?;
        self.place = turn.name.place.clone();
        let scope = std::mem::take(&mut self.scope);
        self.close(&scope)
    }

    /// Sets the inputs that have a `start`.
    fn finish(mut self) -> Parsed<Code> {
        self.land(0);
        for (input, slot) in self.code.inputs.clone().into_values() {
            if let Some((item, path)) = &input.start {
                self.code.reads.extend(path.clone().map(|path| (path, self.code.ops.len())));
                let first = self.thrown(item, &input.kind)?;
                self.emit(Op::Copy(slot, first.at));
            }
        }
        if let Some(slot) = self.turn.slot {
            self.emit(Op::Copy(slot, Operand::Constant(1.0)));
        }
        self.emit(Op::Jump(1));
        self.emit(Op::End(None));
        Ok(self.code)
    }

    fn here(&self) -> Address {
        self.code.ops.len()
    }

    fn emit(&mut self, op: Op) -> Address {
        // By its words, so that a change elsewhere in the rules leaves its luck alone.
        let luck = (op.throws() && self.code.has_table).then(|| {
            let words: String = self.place.text().split_whitespace().collect();
            let key = FxBuildHasher.hash_one((self.calls.last(), words)) % KEYS;
            self.who(self.scope.own).slot().map(|unit| (key as u8, unit))
        });
        let (place, is_in_procedure) = (self.place.clone(), !self.calls.is_empty());
        self.code.ops.push(op);
        self.code.lines.push(Line {
            place,
            is_in_procedure,
            luck: luck.flatten(),
            firer: self.firer,
        });
        self.here() - 1
    }

    /// Makes the jump at `from` come here.
    fn land(&mut self, from: Address) {
        let here = self.here();
        if let Op::Jump(to) | Op::JumpIf(_, _, to) | Op::UnlessTold(to) = &mut self.code.ops[from] {
            *to = here;
        }
    }

    /// A jump to be landed, unless it is known that it will never be taken.
    fn jump_if(&mut self, condition: Operand, wanted: bool) -> Option<Address> {
        match condition {
            Operand::Slot(slot) => Some(self.emit(Op::JumpIf(slot, wanted, 0))),
            Operand::Constant(value) => ((value != 0.0) == wanted).then(|| self.emit(Op::Jump(0))),
        }
    }

    fn land_any(&mut self, jumps: impl IntoIterator<Item = Address>) {
        jumps.into_iter().for_each(|from| self.land(from));
    }

    fn new_slot(&mut self, is_pool: bool) -> Slot {
        self.code.slots.push(is_pool);
        (self.code.slots.len() - 1) as Slot
    }

    fn slot_for(&mut self, kind: &Type) -> Slot {
        let is_pool = matches!(kind, Type::Pool(_));
        self.free[usize::from(is_pool)].pop().unwrap_or_else(|| self.new_slot(is_pool))
    }

    fn release(&mut self, slot: Slot) {
        self.free[usize::from(self.code.slots[usize::from(slot)])].push(slot);
    }

    /// Frees the temporaries but for the first so many.
    fn release_since(&mut self, held: usize) {
        self.temporaries.split_off(held).into_iter().for_each(|slot| self.release(slot));
    }

    fn temporary(&mut self, kind: &Type) -> Slot {
        let slot = self.slot_for(kind);
        self.temporaries.push(slot);
        slot
    }

    /// Emits an instruction whose answer goes to a new temporary.
    fn answer(&mut self, kind: Type, op: impl FnOnce(Slot) -> Op) -> Typed {
        let to = self.temporary(&kind);
        self.emit(op(to));
        Typed { at: Operand::Slot(to), kind }
    }

    fn math(&mut self, operator: Operator, a: Operand, b: Operand) -> Operand {
        if let (Operand::Constant(a), Operand::Constant(b)) = (a, b)
            && let Ok(answer) = calculate(operator, a, b)
        {
            return Operand::Constant(answer);
        }
        self.answer(Type::Whole, |to| Op::Math(to, operator, a, b)).at
    }

    fn copy(&mut self, to: Slot, value: &Typed) {
        self.emit(match (&value.kind, value.at) {
            (Type::Pool(_), Operand::Slot(from)) => Op::Join(to, vec![from]),
            _ => Op::Copy(to, value.at),
        });
    }

    /// Compiles something at `place` that may hold more of its own kind.
    fn nested<T>(
        &mut self,
        place: &Place,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        (self.depth, self.work) = (self.depth + 1, self.work + 1);
        if self.depth > MOST_DEPTH
            || self.here() > MOST_OPS
            || self.work > 10 * MOST_OPS
            || self.code.slots.len() > MOST_SLOTS
        {
            return Err(Fault::new("with all that it calls, this is too long or too deep")
                .at(place)
                .help("use `repeat` in place of many calls, and work out long sums in steps"));
        }
        let outer = std::mem::replace(&mut self.place, place.clone());
        let made = inner(self).map_err(|fault| fault.at(place))?;
        (self.place, self.depth) = (outer, self.depth - 1);
        Ok(made)
    }

    /// Ends a scope. A name that nothing reads is most often a slip for another.
    fn close(&mut self, scope: &Scope) -> Parsed<()> {
        scope.exits.iter().for_each(|&exit| self.land(exit));
        for (text, variable) in &scope.variables {
            let mut given = scope.procedure.iter().flat_map(|own| &own.parameters);
            if !variable.is_used && !given.any(|own| own.text == *text) {
                let others = scope.variables.keys().filter(|other| *other != text);
                let slip = engine::input::nearest(text, others);
                let slip = slip.map(|near| format!("did you mean `{near}`? If not, "));
                return Err(Name { text: text.clone(), place: variable.place.clone() }
                    .fault(format!("`{text}` is set, but nothing uses it"))
                    .help(format!("{}use it or delete it", slip.unwrap_or_default())));
            }
            self.release(variable.slot);
        }
        Ok(())
    }
}
