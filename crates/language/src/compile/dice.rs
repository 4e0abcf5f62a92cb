//! Throws, pools, and what is read from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::dice::{Dist, Expression};
use engine::input::{Fault, Item, Parsed, Value};

use super::Compiler;
use super::name::{dice_in, name_of};
use super::types::{Type, Typed};
use crate::code::{DieFaces, OPEN_END, Op, Operand, Slot};
use crate::syntax::{Die, End, Expr, Faces, Form, Name, Operator, Roll, RollStep, Statement};

/// A pool's slot, and the words on its dice if they have no numbers.
type PoolAt = (Slot, Option<Vec<u32>>);

const ONE: Operand = Operand::Constant(1.0);
/// Beyond any face.
const BOTTOM: Operand = Operand::Constant(-OPEN_END as f64);
const TOP: Operand = Operand::Constant(OPEN_END as f64);

impl Compiler<'_> {
    pub(super) fn of_dice(&mut self, expr: &Expr) -> Parsed<Typed> {
        match &expr.form {
            Form::Roll(roll) => self.roll(roll),
            Form::Count(faces, inner) => match self.deck(inner)? {
                Some(deck) => self.count_cards(&deck, Some(faces)),
                None => {
                    let pool = self.pool(inner)?;
                    self.count(&pool, faces)
                }
            },
            Form::Those(faces, inner) => {
                let (pool, words) = self.pool(inner)?;
                let faces = self.faces(faces, &words)?;
                Ok(self.answer(Type::Pool(words), |to| Op::Those(to, pool, faces)))
            }
            Form::Size(inner) => match self.deck(inner)? {
                Some(deck) => self.count_cards(&deck, None),
                None => {
                    let (pool, _) = self.pool(inner)?;
                    Ok(self.answer(Type::Whole, |to| Op::Size(to, pool)))
                }
            },
            Form::Total(inner) => {
                let pool = self.numbered_pool(inner)?;
                Ok(self.answer(Type::Whole, |to| Op::Total(to, pool)))
            }
            Form::Keep(end, count, inner) => {
                let pool = (self.numbered_pool(inner)?, None);
                let (kept, _) = self.keep(pool, *end, count.as_deref())?;
                Ok(match count {
                    Some(_) => Typed { at: Operand::Slot(kept), kind: Type::Pool(None) },
                    None => self.answer(Type::Whole, |to| Op::Total(to, kept)),
                })
            }
            Form::Bound(end, dice) => self.bound(*end, dice),
            _ => Err(expr.fault("this has no value")),
        }
    }

    /// Dice that are written where a pool is needed are not added up.
    fn pool(&mut self, expr: &Expr) -> Parsed<PoolAt> {
        let value = match &expr.form {
            Form::Brackets(inner) => return self.pool(inner),
            Form::Roll(roll) if roll.needing.is_none() => {
                return self.nested(&expr.place, |compiler| Ok(compiler.thrown_pool(roll)?.0));
            }
            _ => self.value(expr)?,
        };
        match value {
            Typed { at: Operand::Slot(slot), kind: Type::Pool(words) } => Ok((slot, words)),
            Typed { kind, .. } => Err(self.mismatch(expr, &kind, &Type::Pool(None))),
        }
    }

    fn numbered_pool(&mut self, expr: &Expr) -> Parsed<Slot> {
        match self.pool(expr)? {
            (slot, None) => Ok(slot),
            (_, Some(words)) => Err(expr
                .fault("these dice have symbols, and no numbers")
                .help(format!("write `count {} in …`", self.spelt(&words)[0]))),
        }
    }

    fn roll(&mut self, roll: &Roll) -> Parsed<Typed> {
        if roll.is_total && roll.steps.is_empty() && roll.needing.is_none() {
            return self.total(roll);
        }
        let (pool, needed) = self.thrown_pool(roll)?;
        Ok(match (needed, pool) {
            (Some(faces), (pool, words)) => {
                self.answer(Type::Whole, |to| Op::Count(to, pool, vec![faces], words.is_none()))
            }
            (None, (pool, words)) if roll.is_total => {
                self.answer(words.map_or(Type::Whole, Type::Word), |to| Op::Total(to, pool))
            }
            (None, (pool, words)) => Typed { at: Operand::Slot(pool), kind: Type::Pool(words) },
        })
    }

    /// The total of a plain throw, from one table if its dice are known beforehand.
    fn total(&mut self, roll: &Roll) -> Parsed<Typed> {
        let named = |compiler: &mut Self, name: &Name| {
            let item = compiler.constant(name, "dice")?;
            if !matches!(item.value, Value::List(_)) {
                let value = compiler.thrown(&item, &crate::Kind::Fraction)?;
                return if value.kind.is_number() { Ok(value) } else { Err(item.expected("dice")) };
            }
            let (faces, words) = compiler.listed_die(name, &item)?;
            if let DieFaces::Listed(listed) = &faces
                && words.is_none()
            {
                let dice = Expression::named(&listed.0, Dist::weighted(listed.2.iter().copied()));
                return Ok(compiler.answer(Type::Whole, |to| Op::Throw(to, Arc::new(dice))));
            }
            let pool = compiler.temporary(&Type::Pool(None));
            compiler.emit(Op::Roll(pool, ONE, faces));
            Ok(compiler.answer(words.map_or(Type::Whole, Type::Word), |to| Op::Total(to, pool)))
        };
        match &roll.die {
            Die::Named(die) => self.each_meant(die, named),
            Die::TensAndUnits => self.total_of_pool(roll),
            Die::Sides(sides) => {
                let count = roll.count.as_ref().map(|count| &count.form);
                let text = match (count, &sides.form) {
                    (Some(Form::Number(count)), Form::Number(sides)) => format!("{count}d{sides}"),
                    (None, Form::Number(sides)) => format!("d{sides}"),
                    _ => String::new(),
                };
                if let Ok(dice) = Expression::parse(&text) {
                    return Ok(self.answer(Type::Whole, |to| Op::Throw(to, Arc::new(dice))));
                }
                self.total_of_pool(roll)
            }
        }
    }

    fn total_of_pool(&mut self, roll: &Roll) -> Parsed<Typed> {
        let ((pool, _), _) = self.thrown_pool(roll)?;
        Ok(self.answer(Type::Whole, |to| Op::Total(to, pool)))
    }

    /// A die whose faces are listed, or whose every face is a throw of some dice.
    fn listed_die(&mut self, name: &Name, item: &Item) -> Parsed<(DieFaces, Option<Vec<u32>>)> {
        let short = name.text.strip_prefix("dice.").unwrap_or(&name.text).to_owned();
        if let Some(dice) = dice_in(item).transpose()? {
            let listed = (dice.to_string(), false, dice.dist.chances().collect());
            return Ok((DieFaces::Listed(Arc::new(listed)), None));
        }
        if !matches!(item.value, Value::List(_)) {
            return Err(name.fault(format!("`{}` is `{item}`, and not a die", name.text)).help(
                format!(
                    "for a die with so many sides, write `d({})`; or list its faces",
                    name.text
                ),
            ));
        }
        let (values, kind) = self.list(item, &[])?;
        let words = match kind {
            Type::Whole => None,
            Type::Word(words) => Some(words),
            _ => return Err(item.expected("a whole number or a word for each face")),
        };
        let mut weights = BTreeMap::new();
        values.iter().for_each(|&face| *weights.entry(face as i32).or_insert(0.0) += 1.0);
        let listed = (short, words.is_some(), weights.into_iter().collect());
        Ok((DieFaces::Listed(Arc::new(listed)), words))
    }

    /// With the faces that it is `needing`.
    fn thrown_pool(&mut self, roll: &Roll) -> Parsed<(PoolAt, Option<[Operand; 2]>)> {
        let count = roll.count.as_ref().map_or(Ok(ONE), |count| self.whole(count))?;
        let (die, words) = match &roll.die {
            Die::Sides(sides) => (DieFaces::Sides(self.whole(sides)?), None),
            Die::TensAndUnits => {
                let faces =
                    (1..=6).flat_map(|tens| (1..=6).map(move |units| (10 * tens + units, 1.0)));
                (DieFaces::Listed(Arc::new(("d66".into(), false, faces.collect()))), None)
            }
            Die::Named(die) => {
                let name = name_of(die)?;
                let item = self.constant(&name, "a die")?;
                self.listed_die(&name, &item)?
            }
        };
        let needed = self.faces(roll.needing.as_slice(), &words)?.pop();
        let mut pool = (self.temporary(&Type::Pool(None)), words);
        self.emit(Op::Roll(pool.0, count, die.clone()));
        for step in &roll.steps {
            match step {
                RollStep::Reroll(faces) => {
                    let faces = self.faces(faces, &pool.1)?;
                    self.emit(Op::Reroll(pool.0, faces, pool.1.is_some()));
                }
                RollStep::RerollFailures => {
                    let [low, high] = needed.ok_or_else(|| {
                        Fault::new("nothing says what a failure is")
                            .help("add `needing 4+`, or the like")
                    })?;
                    let below = [BOTTOM, self.math(Operator::Subtract, low, ONE)];
                    let above = [self.math(Operator::Add, high, ONE), TOP];
                    self.emit(Op::Reroll(pool.0, vec![below, above], pool.1.is_some()));
                }
                RollStep::Explode(faces, most) => {
                    self.explode(&pool, &die, faces, most.as_ref())?
                }
                RollStep::Keep(end, count) => pool = self.keep(pool, *end, count.as_ref())?,
            }
        }
        Ok((pool, needed))
    }

    fn keep(&mut self, (pool, words): PoolAt, end: End, count: Option<&Expr>) -> Parsed<PoolAt> {
        if words.is_some() {
            let fault = Fault::new("dice with symbols have no highest or lowest");
            return Err(fault.help("count each symbol, as in `count hit in pool`"));
        }
        let count = count.map_or(Ok(ONE), |count| self.whole(count))?;
        let kept = self.temporary(&Type::Pool(None));
        self.emit(Op::Keep(kept, pool, end, count));
        Ok((kept, None))
    }

    /// Each die that shows one of the faces adds another, and so does each of those.
    fn explode(
        &mut self,
        (all, words): &PoolAt,
        die: &DieFaces,
        faces: &[Faces],
        most: Option<&Expr>,
    ) -> Parsed<()> {
        let (faces, most) =
            (self.faces(faces, words)?, most.map(|own| self.whole(own)).transpose()?);
        let (added, fresh) = (self.temporary(&Type::Whole), self.temporary(&Type::Pool(None)));
        self.emit(Op::Count(added, *all, faces.clone(), false));
        let left = self.temporary(&Type::Whole);
        self.emit(Op::Copy(left, most.unwrap_or(ONE)));
        let entry = self.emit(Op::Jump(0));
        self.emit(Op::Roll(fresh, Operand::Slot(added), die.clone()));
        self.emit(Op::Count(added, fresh, faces, false));
        self.emit(Op::Join(*all, vec![*all, fresh]));
        self.land(entry);
        let done = self.emit(Op::JumpIf(added, false, 0));
        self.emit(if most.is_some() {
            Op::CountDown(left, entry + 1)
        } else {
            Op::Again(entry + 1)
        });
        self.land(done);
        Ok(())
    }

    fn count(&mut self, (pool, words): &PoolAt, faces: &[Faces]) -> Parsed<Typed> {
        let faces = self.faces(faces, words)?;
        Ok(self.answer(Type::Whole, |to| Op::Count(to, *pool, faces, words.is_none())))
    }

    /// The lowest and highest of each run.
    pub(super) fn faces(
        &mut self,
        all: &[Faces],
        words: &Option<Vec<u32>>,
    ) -> Parsed<Vec<[Operand; 2]>> {
        let run = |faces: &Faces| match (faces, words) {
            (Faces::Exactly(face) | Faces::Bare(face), Some(words)) => {
                Ok([self.fitting(face, &Type::Word(self.related(words)))?.at; 2])
            }
            (Faces::OrMore(face) | Faces::OrLess(face) | Faces::Between(face, _), Some(words)) => {
                let choices = format!("choose from: {}", self.spelt(words).join(", "));
                Err(face.fault("these dice have symbols, and no numbers").help(choices))
            }
            (Faces::Bare(face), None) => Err(face
                .fault("this does not say whether a higher throw succeeds, or a lower")
                .help(format!("write `{0} or more`, `{0} or less` or `exactly {0}`", face.text()))),
            (Faces::Exactly(face), None) => Ok([self.whole(face)?; 2]),
            (Faces::OrMore(face), None) => Ok([self.whole(face)?, TOP]),
            (Faces::OrLess(face), None) => Ok([BOTTOM, self.whole(face)?]),
            (Faces::Between(low, high), None) => Ok([self.whole(low)?, self.whole(high)?]),
        };
        all.iter().map(run).collect()
    }

    pub(super) fn reroll(&mut self, faces: &[Faces], name: &Name) -> Parsed<()> {
        let expr = Expr { form: Form::Name(name.text.clone()), place: name.place.clone() };
        let was_used = self.scope.variables.get(&name.text).map(|variable| variable.is_used);
        let (pool, words) = self.pool(&expr)?;
        let faces = self.faces(faces, &words)?;
        self.emit(Op::Reroll(pool, faces, words.is_some()));
        let variable = self.scope.variables.get_mut(&name.text).zip(was_used);
        variable.into_iter().for_each(|(variable, was_used)| variable.is_used = was_used);
        Ok(())
    }

    pub(super) fn for_dice(&mut self, pools: &[(Name, Expr)], body: &[Statement]) -> Parsed<()> {
        let (mut copies, mut times) = (Vec::new(), Operand::Constant(1e6));
        for (name, expr) in pools {
            let ((pool, words), copy) = (self.pool(expr)?, self.temporary(&Type::Pool(None)));
            self.emit(Op::Join(copy, vec![pool]));
            let size = self.answer(Type::Whole, |to| Op::Size(to, copy));
            times = self.math(Operator::Least, times, size.at);
            copies.push((name, copy, words.map_or(Type::Whole, Type::Word)));
        }
        self.counted(times, |compiler| {
            for (name, pool, kind) in &copies {
                let face = compiler.answer(kind.clone(), |to| Op::Take(to, *pool));
                compiler.define_for_loop(name, &face)?;
            }
            compiler.block(body)
        })
    }

    fn bound(&mut self, end: End, dice: &Expr) -> Parsed<Typed> {
        let item = self.constant(&name_of(dice)?, "dice")?;
        let dist = Expression::read(&item)?.dist;
        Ok(Typed::number(if end == End::Lowest { dist.least() } else { dist.most() }.into()))
    }
}
