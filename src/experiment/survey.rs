//! Makes every cell once before any is played, so that no fault waits until the end of a long run.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Plan;
use crate::input::{Fault, Findings};
use crate::rulebook::Origin;

/// Returns the paths of the assumed values in play, in the rulebook's order.
pub(super) fn survey(plan: &Plan, findings: &mut Findings) -> Vec<String> {
    let given = plan.settings.iter().chain(plan.sweep.settings());
    let given: Vec<_> = given
        .filter_map(|(path, setting)| Some((path.strip_prefix("rulebook.")?, setting)))
        .collect();
    // Numbers hardly change which rules come up, so it is enough to look at both ends of their axes.
    let numeric: Vec<usize> = (0..plan.sweep.axes.len())
        .filter(|&axis| plan.sweep.axes[axis].numbers().is_some())
        .collect();
    let is_telling = |cell: usize| {
        let ends = |&axis: &usize| {
            [0, plan.sweep.axes[axis].points.len() - 1].contains(&plan.sweep.position(cell, axis))
        };
        numeric.iter().all(ends)
    };
    let is_given = |key: &str| {
        plan.settings.get(key).is_some()
            || plan.sweep.axes.iter().any(|axis| axis.columns.iter().any(|column| column == key))
    };
    let is_replaced = |path: &str| {
        path.starts_with("start.")
            && is_given(if path.ends_with("gap") { "range" } else { "max_turns" })
    };
    let look = |(mut findings, mut played): (Findings, BTreeSet<(String, bool)>), cell: usize| {
        if findings.errors.len() < Findings::MOST
            && let Some(built) = plan.build(cell, &mut findings).filter(|_| is_telling(cell))
            && let Ok(compiled) = plan.compiled(cell)
        {
            for (path, entry) in compiled.0.entries() {
                let key = (path.to_owned(), entry.source == Origin::Assumed);
                if (key.1 || given.iter().any(|(own, _)| *own == path))
                    && !played.contains(&key)
                    && built.plays(path)
                    && !is_replaced(path)
                {
                    played.insert(key);
                }
            }
        }
        (findings, played)
    };
    let parts: Vec<_> =
        (0..plan.sweep.cells()).into_par_iter().fold(Default::default, look).collect();
    let mut played = BTreeSet::new();
    for (found, paths) in parts {
        findings.absorb(found);
        played.extend(paths);
    }
    for (path, setting) in given {
        if findings.errors.is_empty() && !played.iter().any(|(own, _)| own == path) {
            let fault = Fault::new(format!(
                "`rulebook.{path}` changes nothing: that rule never comes up here"
            ));
            findings.warn(fault.at(&setting.key_place));
        }
    }
    let assumed =
        plan.rules.book.entries().filter(|(path, _)| played.contains(&(path.to_string(), true)));
    assumed.map(|(path, _)| format!("rulebook.{path}")).collect()
}
