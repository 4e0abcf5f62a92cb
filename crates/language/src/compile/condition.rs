//! Conditions that only decide where play goes next, and so need no value.

use engine::input::Parsed;

use super::Compiler;
use crate::code::Address;
use crate::syntax::{Expr, Form};

impl Compiler<'_> {
    /// Returns jumps to be landed, one of which is taken if the condition is as `wanted`.
    pub(super) fn jumps_if(&mut self, expr: &Expr, wanted: bool) -> Parsed<Vec<Address>> {
        self.nested(&expr.place, |compiler| match (&expr.form, wanted) {
            (Form::Brackets(inner), _) => compiler.jumps_if(inner, wanted),
            (Form::Not(inner), _) => compiler.jumps_if(inner, !wanted),
            (Form::And(parts), false) | (Form::Or(parts), true) => {
                let first = compiler.jumps_if(&parts[0], wanted)?;
                Ok([first, compiler.jumps_if(&parts[1], wanted)?].concat())
            }
            (Form::And(parts) | Form::Or(parts), _) => {
                let settled = compiler.jumps_if(&parts[0], !wanted)?;
                let jumps = compiler.jumps_if(&parts[1], wanted)?;
                compiler.land_any(settled);
                Ok(jumps)
            }
            _ => {
                let (held, holds) = (compiler.temporaries.len(), compiler.truth(expr)?);
                compiler.release_since(held);
                Ok(Vec::from_iter(compiler.jump_if(holds, wanted)))
            }
        })
    }
}
