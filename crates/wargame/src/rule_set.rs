//! What a rule set supplies, and the list of them that a program hands to its experiments.

use std::ops::RangeInclusive;
use std::sync::Arc;

use engine::dice::Expression;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings};

use crate::army::{Columns, ListWords, LowestCommand, Row};
use crate::mechanics::battle::Scenario;
use crate::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes, UNIT_PATHS};
use crate::rulebook::{Rulebook, Vocabulary};

/// What is known of a rule set before its rulebook is read.
pub struct RuleSet {
    pub name: &'static str,
    pub title: &'static str,
    /// The authors, and where it was published.
    pub credit: &'static str,
    pub rulebook: &'static str,
    /// Its additions to the paths of any fight.
    pub paths: &'static [PathInfo],
    pub unit_paths: &'static [PathInfo],
    pub engagement_unit_paths: &'static [PathInfo],
    pub side_paths: &'static [PathInfo],
    pub officer_paths: &'static [PathInfo],
    /// The rank that its units fight in, and that doctrines give their tasks to.
    pub lowest_command: LowestCommand,
    pub pricing: Pricing,
    pub procedures: &'static [Procedure],
    pub vocabularies: &'static [&'static Vocabulary],
    pub compile: fn(&Rulebook) -> Parsed<Arc<dyn Rules>>,
}

/// What a list can buy, besides types, stands and weapons.
pub struct Pricing {
    /// Whole-number fields of a unit, of which more is better. Each type has its own in the
    /// rulebook.
    pub qualities: &'static [&'static str],
    /// Fields that take words: first the default, and then the rest from worst to best.
    pub extras: &'static [PathInfo],
    /// The officer's field that grades a general, with its words from worst to best.
    pub grade: PathInfo,
    /// Whether generals below the C-in-C have it too.
    pub grades_all: bool,
    /// The other keys of a type of which more is never worse.
    pub better: &'static [&'static str],
}

impl RuleSet {
    /// What an army list may hold.
    pub fn columns(&self) -> Columns {
        let (name, text) = (self.name, self.rulebook);
        self.columns_with(move || Rulebook::built_in(name, text))
    }

    /// The same under house rules, which may add troop types.
    pub fn columns_under(&self, book: &Rulebook) -> Columns {
        let book = book.clone();
        self.columns_with(move || Ok(book.clone()))
    }

    fn columns_with(&self, book: impl Fn() -> Parsed<Rulebook> + Send + Sync + 'static) -> Columns {
        let (compile, officer) = (self.compile, self.officer_paths);
        let unit = [UNIT_PATHS, self.unit_paths, Scenario::UNIT_PATHS];
        Columns {
            lowest: self.lowest_command,
            vocabulary: Box::new(move || {
                let book = book()?;
                let (rules, weapons) = (compile(&book)?, book.members("weapons"));
                let TroopTypes { ids, arms, .. } = rules.troop_types();
                let paths = unit.into_iter().flatten().chain(officer);
                let words = paths.flat_map(|path| path.words.iter().map(|&word| (word, path.name)));
                let weapons = weapons.iter().map(|&weapon| (weapon, "weapon"));
                Ok(ListWords::new(ids.iter().zip(arms.iter().copied()), words.chain(weapons)))
            }),
            unit: PathInfo::names(&unit),
            officer: PathInfo::names(&[self.officer_paths]),
        }
    }

    pub fn scenario(
        &self,
        rules: &dyn Rules,
        settings: &Settings,
        lists: [&[Row]; 2],
        diagnostics: &mut Diagnostics,
    ) -> Option<Scenario> {
        let types = rules.troop_types();
        let troop_type =
            |item: &_| types.find(item).map(|index| (types.ids[index].clone(), types.arms[index]));
        Scenario::read(
            settings,
            lists,
            rules.common(),
            (&self.columns(), self.side_paths),
            &troop_type,
            diagnostics,
        )
    }
}

/// A rule set with its rulebook compiled to plain numbers.
pub trait Rules: Send + Sync {
    fn common(&self) -> &Common;
    fn troop_types(&self) -> &TroopTypes;
    /// A troop type's usual size, and the sizes that the rules allow it.
    fn sizes(&self, kind: usize, settings: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)>;
    /// What a condition may say that a unit `is`.
    fn tags(&self) -> &[String];
    /// Whether house rules have put the value at `path` out of play, whatever the fight.
    fn is_replaced(&self, _path: &str) -> bool {
        false
    }

    fn engagement(
        self: Arc<Self>,
        setup: Engagement,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>>;
    fn battle(
        self: Arc<Self>,
        scenario: Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>>;
    /// Also gives a test of whether the rulebook's value at a path had any part in it.
    fn roll(
        self: Arc<Self>,
        procedure: &Procedure,
        setup: Engagement,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Throws, Plays)>;
}

/// Tells whether the rulebook's value at a path can make any difference.
pub type Plays = Box<dyn Fn(&str) -> bool + Send + Sync>;
