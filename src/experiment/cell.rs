//! Makes one cell of a sweep ready to play.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Kind, Plan, Sweep};
use crate::army::Side;
use crate::engine::Outcome;
use crate::input::{Error, Findings, Parsed, Settings};
use crate::mechanics::{Contest, Engagement, Throws};
use crate::rulebook::Rulebook;
use crate::rules::{Plays, Rules};

/// More compiled rulebooks than this are not kept.
const MOST_KEPT: usize = 256;

pub(crate) enum Cell {
    /// With the outcome that a timeout is scored as.
    Fight(Box<dyn Contest>, Outcome),
    Roll(Throws, Plays),
}

impl Cell {
    pub(super) fn plays(&self, path: &str) -> bool {
        match self {
            Self::Fight(contest, _) => contest.plays(path),
            Self::Roll(_, plays) => plays(path),
        }
    }
}

type Compiled = Arc<(Rulebook, Arc<dyn Rules>)>;

/// Cells that differ only in their troops share one compiled rulebook.
pub(super) struct Compiler {
    /// The axes that change the rulebook.
    axes: Vec<usize>,
    kept: Mutex<HashMap<Vec<usize>, Compiled>>,
}

impl Compiler {
    pub fn new(sweep: &Sweep) -> Self {
        let changes_rules = |&axis: &usize| {
            sweep.axes[axis].points.iter().any(|point| !point.change.under("rulebook").is_empty())
        };
        Self { axes: (0..sweep.axes.len()).filter(changes_rules).collect(), kept: Mutex::default() }
    }
}

impl Plan {
    fn settings_of(&self, cell: usize) -> Settings {
        let mut settings = self.settings.clone();
        self.sweep.points(cell).for_each(|(_, point)| settings.lay(&point.change));
        settings
    }

    /// The rulebook with the `rulebook.` paths among `settings` laid over it.
    pub fn rulebook(&self, settings: &Settings) -> Parsed<Rulebook> {
        let mut book = self.rules.book.clone();
        settings
            .under("rulebook")
            .iter()
            .try_for_each(|(path, setting)| book.set(path, setting))?;
        Ok(book)
    }

    pub(super) fn compiled(&self, cell: usize) -> Parsed<Compiled> {
        let key: Vec<usize> =
            self.compiler.axes.iter().map(|&axis| self.sweep.position(cell, axis)).collect();
        let kept = || self.compiler.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(compiled) = kept().get(&key) {
            return Ok(Arc::clone(compiled));
        }
        let book = self.rulebook(&self.settings_of(cell))?;
        let rules = (self.rules.set.compile)(&book)?;
        let compiled = Arc::new((book, rules));
        let mut kept = kept();
        if kept.len() < MOST_KEPT {
            kept.insert(key, Arc::clone(&compiled));
        }
        Ok(compiled)
    }

    pub(super) fn build(&self, cell: usize, findings: &mut Findings) -> Option<Cell> {
        let settings = self.settings_of(cell);
        let rules = Arc::clone(&findings.take(self.compiled(cell))?.1);
        if let Some(procedure) = self.procedure {
            let setup = Engagement::read(
                &settings,
                rules.common(),
                (procedure.needs, procedure.uses),
                findings,
            )?;
            return rules
                .roll(procedure, setup, &settings, findings)
                .map(|(throws, plays)| Cell::Roll(throws, plays));
        }
        let timeout_as =
            findings.take(settings.word("timeout_winner")).map(|winner| match winner {
                Some(Side::Red) => Outcome::RedWin,
                Some(Side::Blue) => Outcome::BlueWin,
                None => Outcome::Timeout,
            });
        let contest = if self.kind == Kind::Battle {
            let [red, blue] = Side::BOTH.map(|side| findings.take(self.armies.of(side, &settings)));
            let scenario = self.rules.set.scenario(&*rules, &settings, [red?, blue?], findings)?;
            rules.battle(scenario, findings)
        } else {
            let setup =
                Engagement::read(&settings, rules.common(), (&Side::BOTH, &Side::BOTH), findings)?;
            rules.engagement(setup, &settings, findings)
        };
        Some(Cell::Fight(contest?, timeout_as?))
    }

    /// Cells are made again when played, so that a large sweep holds only those in hand.
    pub fn cell(&self, cell: usize) -> Result<Cell, Error> {
        let mut findings = Findings::default();
        let built = self.build(cell, &mut findings);
        findings.finish(built)
    }
}
