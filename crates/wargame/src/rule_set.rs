//! What a rule set supplies, and the list of them that a program hands to its experiments.

use std::ops::RangeInclusive;
use std::sync::Arc;

use engine::dice::Expression;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings, Word};
use language::Trouble;

use crate::army::{Columns, ListWords, LowestCommand, Rank, Row};
use crate::mechanics::battle::Scenario;
use crate::mechanics::{AnyFight, Common, Procedure, Throws, TroopTypes, UNIT_PATHS};
use crate::rulebook::{Field, Rulebook, Vocabulary};
use crate::script::Signature;

/// What is known of a rule set before its rulebook is read.
#[derive(Clone)]
pub struct RuleSet {
    pub name: &'static str,
    pub title: &'static str,
    /// The authors, and where it was published.
    pub credit: &'static str,
    pub rulebook: &'static str,
    /// Whether it has lengths, a lane and battles, as a game in files need not.
    pub has_table: bool,
    /// Its procedures, and what it gives to each and takes from it. A game in files has neither.
    pub procedures_text: &'static str,
    pub signatures: &'static [&'static Signature],
    /// The rulebook of a game in files, whether it is built in or a user's.
    pub own_book: Option<&'static Rulebook>,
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
    pub compile: fn(&Rulebook) -> Parsed<Arc<dyn Rules>>,
}

/// What a list can buy, besides types, stands and weapons.
#[derive(Clone)]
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
    /// The words of each section of modifiers.
    pub fn vocabularies(&self) -> impl Iterator<Item = &'static Vocabulary> {
        self.signatures.iter().map(|own| own.words).filter(|words| !words.section.is_empty())
    }

    /// The same, with a path for each field and mark that `book` gives to units, and that the
    /// rulebook `before` it did not.
    pub fn under(&'static self, book: &Rulebook, before: &Rulebook) -> Parsed<&'static Self> {
        let earlier = Field::all(before, &[])?;
        let mut paths = self.unit_paths.to_vec();
        paths.truncate(paths.len() - earlier.len());
        let known = [UNIT_PATHS, &paths, self.engagement_unit_paths, self.officer_paths];
        let mut taken = PathInfo::names(&[&known.concat(), Scenario::UNIT_PATHS]);
        taken.extend(["count", "distance", "start"].iter().chain(Rank::WORDS));
        taken.extend(self.signatures.iter().flat_map(|own| own.words.unit).map(|fact| fact.name));
        // A troop type's own keys would be taken for the field's value.
        let of_types = before.entries().filter_map(|(path, entry)| {
            let is_ours =
                entry.is_built_in && (path.starts_with("types.") || path.starts_with("classes."));
            path.rsplit('.').next().filter(|_| is_ours)
        });
        taken.extend(of_types);
        let fields = Field::all(book, &taken)?;
        if fields.is_empty() {
            return Ok(self);
        }
        paths.extend(fields.iter().map(Field::path_info));
        Ok(Box::leak(Box::new(Self { unit_paths: paths.leak(), ..self.clone() })))
    }

    /// What an army list may hold.
    pub fn columns(&self) -> Columns {
        if let Some(book) = self.own_book {
            return self.columns_under(book);
        }
        let (name, text, procedures) = (self.name, self.rulebook, self.procedures_text);
        self.columns_with(move || Rulebook::built_in(name, text, procedures))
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
                let words = words.filter(|own| !["yes", "no"].contains(&own.0));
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
            diagnostics.take(rules.common())?,
            (&self.columns(), self.side_paths),
            &troop_type,
            diagnostics,
        )
    }
}

/// A rule set with its rulebook compiled to plain numbers.
pub trait Rules: Send + Sync {
    /// A game in files has none, and says so.
    fn common(&self) -> Parsed<&Common>;
    /// What has gone wrong in its procedures.
    fn trouble(&self) -> Option<&Trouble> {
        self.common().ok().map(|common| &*common.scripts.trouble)
    }
    /// Refuses all that has been played, if a procedure has run into a fault.
    fn check(&self) -> Parsed<()> {
        self.trouble().map_or(Ok(()), Trouble::check)
    }
    fn troop_types(&self) -> &TroopTypes;
    /// A troop type's usual size, and the sizes that the rules allow it.
    fn sizes(&self, kind: usize, settings: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)>;
    /// What a condition may say that a unit `is`.
    fn tags(&self) -> &[String];
    /// What may follow `own.` in a game in files.
    fn unit_names(&self) -> Vec<String> {
        Vec::new()
    }
    /// Whether house rules have put the value at `path` out of play, whatever the fight.
    fn is_replaced(&self, path: &str) -> bool {
        self.common().is_ok_and(|common| common.scripts.is_idle(path))
    }

    fn engagement(
        self: Arc<Self>,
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
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Throws, Plays)>;
}

/// Tells whether the rulebook's value at a path can make any difference.
pub type Plays = Box<dyn Fn(&str) -> bool + Send + Sync>;
