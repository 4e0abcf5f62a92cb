//! The instructions that work on pools of dice.

use engine::input::Parsed;

use super::Machine;
use crate::account::in_words;
use crate::code::{Address, DieFaces, Op, Operand, Slot};
use crate::pool::{Faces, Pool, Pools, Thrower, size};
use crate::syntax::End;

impl Machine<'_> {
    fn faces(&self, runs: &[[Operand; 2]]) -> Faces {
        runs.iter().map(|run| run.map(|end| self.value(end) as i32)).collect()
    }

    /// Returns a slot, and what it is to hold.
    pub(super) fn use_pool(
        &mut self,
        at: Address,
        pools: &mut Pools,
        throw: Thrower,
    ) -> Parsed<(Slot, f64)> {
        let program = self.program;
        let op = &program.code.ops[at];
        let is_kept =
            |slot: Slot| op.answer() != Some(slot) && program.live[at + 1].contains(&slot);
        let pool: Pool = match *op {
            Op::Roll(_, count, ref die) => self.roll(at, (count, die), pools, throw)?,
            Op::Reroll(pool, ref faces, are_words) if self.is_eager => {
                let [again, kept] =
                    pools.part(&pools.get(self.get(pool)), &self.faces(faces), throw);
                let again = pools.throw_each(&pools.picked_up(&again), throw);
                self.show_dice("re-rolled", &pools.faces(&again), are_words);
                kept.into_iter().chain(again).collect()
            }
            Op::Reroll(pool, ref faces, _) => {
                pools.reroll(&pools.get(self.get(pool)), &self.faces(faces))
            }
            Op::Join(_, ref parts) => {
                let mut all = Pool::new();
                for &part in parts {
                    // Two pools that share dice must agree on what those show.
                    if is_kept(part) || parts.iter().filter(|&&other| other == part).count() > 1 {
                        self.settle(part, pools, throw);
                    }
                    all.extend(pools.get(self.get(part)));
                }
                self.count(at, Operand::Constant(size(&all).into()), "dice")?;
                all
            }
            Op::Keep(_, from, end, count) => {
                let mut rest = pools.get(self.get(from));
                let kept = pools.take(&mut rest, end, self.value(count) as u32, throw);
                self.set(from, pools.number(rest.into_iter().chain(kept.clone()).collect()));
                kept
            }
            Op::Size(to, pool) => return Ok((to, size(&pools.get(self.get(pool))).into())),
            Op::Those(_, from, ref faces) => {
                let [mut some, rest] =
                    pools.part(&pools.get(self.get(from)), &self.faces(faces), throw);
                if is_kept(from) {
                    some = pools.settle(some, throw);
                    self.set(from, pools.number(rest.into_iter().chain(some.clone()).collect()));
                }
                some
            }
            Op::Count(to, pool, ref faces, is_told) => {
                let [some, rest] =
                    pools.part(&pools.get(self.get(pool)), &self.faces(faces), throw);
                let count = size(&some);
                if is_told && count + size(&rest) > 0 {
                    self.show(|machine| format!("{count} at {}", in_words(&machine.faces(faces))));
                }
                if is_kept(pool) {
                    self.set(pool, pools.number(some.into_iter().chain(rest).collect()));
                }
                return Ok((to, count.into()));
            }
            Op::Total(to, pool) => {
                if is_kept(pool) {
                    self.settle(pool, pools, throw);
                }
                return Ok((to, pools.total(&pools.get(self.get(pool)), throw)));
            }
            Op::Take(to, from) => {
                let mut rest = pools.get(self.get(from));
                let taken = pools.take(&mut rest, End::Highest, 1, throw);
                self.set(from, pools.number(rest));
                return Ok((to, pools.total(&taken, throw)));
            }
            _ => Pool::new(),
        };
        Ok((op.answer().unwrap_or_default(), pools.number(pool)))
    }

    fn settle(&mut self, slot: Slot, pools: &mut Pools, throw: Thrower) {
        let known = pools.settle(pools.get(self.get(slot)), throw);
        self.set(slot, pools.number(known));
    }

    fn roll(
        &mut self,
        at: Address,
        (count, die): (Operand, &DieFaces),
        pools: &mut Pools,
        throw: Thrower,
    ) -> Parsed<Pool> {
        let count = self.count(at, count, "dice")?;
        let pool = match die {
            DieFaces::Listed(listed) => pools.fresh(count, listed.2.iter().copied()),
            DieFaces::Sides(sides) => pools.plain(count, self.count(at, *sides, "sides")? as i32),
        };
        if !self.is_eager {
            return Ok(pool);
        }
        let pool = pools.throw_each(&pool, throw);
        if self.account.is_some() {
            let (name, are_words) = match die {
                DieFaces::Listed(listed) => (listed.0.clone(), listed.1),
                DieFaces::Sides(sides) => (format!("d{}", self.value(*sides)), false),
            };
            self.show_dice(&name, &pools.faces(&pool), are_words);
        }
        Ok(pool)
    }

    fn show_dice(&mut self, name: &str, faces: &[i32], are_words: bool) {
        if !faces.is_empty() {
            self.show(|machine| {
                let each = faces.iter().map(|&face| machine.face(face.into(), are_words));
                format!("{} {name}: {}", faces.len(), each.collect::<Vec<_>>().join(" "))
            });
        }
    }
}
