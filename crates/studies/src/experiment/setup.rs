//! One fight or roll, wholly described, and the changes that can be laid over it.

use std::sync::{Arc, OnceLock};

use engine::Outcome;
use engine::input::{Diagnostics, Item, Member, Parsed, Setting, Settings, Value};
use wargame::army::{Row, Side};
use wargame::mechanics::{AnyFight, Procedure, Throws};
use wargame::rulebook::{Entry, Origin, Rulebook};
use wargame::{Plays, Rules};

use super::{Armies, HouseRules, Kind, paths};

/// A setup made ready to play.
pub enum Cell {
    /// With the outcome that a timeout is scored as.
    Fight(Box<dyn AnyFight>, Outcome),
    Roll(Throws, Plays),
}

impl Cell {
    /// Whether the rulebook's value at `path` can make any difference.
    pub fn plays(&self, path: &str) -> bool {
        match self {
            Self::Fight(any_fight, _) => any_fight.plays(path),
            Self::Roll(_, plays) => plays(path),
        }
    }
}

/// Filled in when first needed, and shared by setups that differ only in their troops.
pub type Compiled = Arc<OnceLock<Parsed<(Rulebook, Arc<dyn Rules>)>>>;

/// One fight or roll, wholly described.
#[derive(Clone)]
pub struct Setup {
    /// What a table calls it.
    pub name: String,
    pub rules: Arc<HouseRules>,
    pub kind: Kind,
    pub procedure: Option<&'static Procedure>,
    pub settings: Settings,
    pub armies: Armies,
    pub compiled: Compiled,
}

/// A named set of paths and values.
#[derive(Clone, Default)]
pub struct Change {
    pub name: String,
    pub settings: Settings,
    /// In place of the experiment's.
    pub rules: Option<Arc<HouseRules>>,
    /// The lists that its paths name.
    pub armies: Armies,
}

impl Change {
    pub fn of<'a>(values: impl IntoIterator<Item = (&'a str, &'a Item)>) -> Self {
        Self { settings: Settings::of_values(values), ..Self::default() }
    }

    pub fn adding(path: &str, offset: Item) -> Self {
        let (mut change, key_place) = (Self::default(), offset.place.clone());
        change.settings.set(path, Setting { key_place, item: None, offset: Some(offset) });
        change
    }
}

impl HouseRules {
    /// The rulebook with the `rulebook.` paths among `settings` laid over it.
    pub fn with(&self, settings: &Settings) -> Parsed<Rulebook> {
        let (mut book, changes) = (self.book.clone(), settings.under("rulebook"));
        changes.iter().try_for_each(|(path, setting)| book.set(path, setting))?;
        Ok(book)
    }
}

impl Setup {
    /// Itself, and then itself with each of the changes.
    pub fn with_each(&self, changes: &[Change]) -> Vec<Self> {
        [self.clone()].into_iter().chain(changes.iter().map(|change| self.with(change))).collect()
    }

    pub fn with(&self, change: &Change) -> Self {
        let mut changed = self.clone();
        changed.settings.lay(&change.settings);
        changed.armies.extend(&change.armies);
        if let Some(rules) = &change.rules {
            changed.rules = Arc::clone(rules);
        }
        if change.rules.is_some() || !change.settings.under("rulebook").is_empty() {
            changed.compiled = Compiled::default();
        }
        changed
    }

    /// Its rulebook, with its `rulebook.` paths laid over it, and that compiled.
    pub fn compiled(&self) -> Parsed<&(Rulebook, Arc<dyn Rules>)> {
        let compile = || {
            let book = self.rules.with(&self.settings)?;
            (self.rules.set.compile)(&book).map(|rules| (book, rules))
        };
        self.compiled.get_or_init(compile).as_ref().map_err(Clone::clone)
    }

    /// Its rules, as they are compiled.
    pub fn playing(&self) -> Parsed<Arc<dyn Rules>> {
        self.compiled().map(|compiled| Arc::clone(&compiled.1))
    }

    pub fn book(&self) -> Parsed<&Rulebook> {
        self.compiled().map(|compiled| &compiled.0)
    }

    /// What is given for a path, here or in the rulebook.
    pub fn value(&self, path: &str) -> Option<Item> {
        match path.strip_prefix("rulebook.") {
            Some(path) => self.book().ok()?.find(path).map(|(_, entry)| entry.item.clone()),
            None => self.settings.get(path)?.summed(path, None).ok(),
        }
    }

    /// Whether a look-up chart or a procedure has put the rulebook's value at `path` out of play.
    /// Giving such a modifier a value would bring it back.
    pub fn is_replaced(&self, path: &str) -> bool {
        self.compiled().is_ok_and(|(_, rules)| rules.is_replaced(path))
    }

    /// Whether the rulebook's value at `path` can make any difference to `cell`, made from this.
    pub fn plays(&self, cell: &Cell, path: &str) -> bool {
        let is_opening = path.starts_with("start.") || path == "max-turns";
        let instead = if path.ends_with("gap") { "range" } else { "max_turns" };
        cell.plays(path)
            && !self.is_replaced(path)
            && !(is_opening && self.settings.get(instead).is_some())
    }

    /// Refuses a path, named at `name`, that this kind of fight does not have.
    pub fn check_path(&self, path: &str, name: &Item) -> Parsed<()> {
        paths::check(path, &name.place, &self.rules, self.kind, self.procedure)
    }

    /// Refuses any path that this kind of fight does not have.
    pub fn check_paths(&self, diagnostics: &mut Diagnostics) {
        for (path, setting) in self.settings.iter() {
            diagnostics.take(paths::check(
                path,
                &setting.key_place,
                &self.rules,
                self.kind,
                self.procedure,
            ));
        }
    }

    /// Its battle, between these armies.
    pub fn between(&self, lists: [&[Row]; 2], diagnostics: &mut Diagnostics) -> Option<Cell> {
        let rules = diagnostics.take(self.playing())?;
        let scenario = self.rules.set.scenario(&*rules, &self.settings, lists, diagnostics);
        self.scored(scenario.and_then(|scenario| rules.battle(scenario, diagnostics)), diagnostics)
    }

    pub fn scored(
        &self,
        any_fight: Option<Box<dyn AnyFight>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Cell> {
        let timeout_as = match diagnostics.take(self.settings.word("timeout_winner"))? {
            Some(Side::Red) => Outcome::RedWin,
            Some(Side::Blue) => Outcome::BlueWin,
            None => Outcome::Timeout,
        };
        Some(Cell::Fight(any_fight?, timeout_as))
    }

    /// With these units on both sides.
    pub fn with_units(&self, units: &Item) -> Self {
        let mut change = Change::of([("red.units", units), ("blue.units", units)]);
        change.armies = Armies::of_units(units, &self.rules);
        self.with(&change)
    }

    /// Small battles that between them have each of these units on both sides. `like` lends its
    /// place to their fields.
    pub fn with_each_unit(&self, units: &[Vec<(&str, &str)>], like: &Item) -> Vec<Self> {
        let member = |&(key, text): &(&str, &str)| Member {
            key: key.into(),
            key_place: like.place.clone(),
            item: like.with(Value::Text(text.into())),
        };
        let table = |fields: &Vec<_>| like.with(Value::Table(fields.iter().map(member).collect()));
        let battle =
            |some: &[_]| self.with_units(&like.with(Value::List(some.iter().map(table).collect())));
        units.chunks(6).map(battle).collect()
    }

    /// A house-rules file of all that `book` has and the rule set's own does not, if there is any.
    pub fn house_rules(&self, book: &Rulebook) -> Parsed<Option<String>> {
        let plain = &self.rules.base;
        let text = |book: &Rulebook, path: &str| {
            book.find(path).map(|(_, entry)| serde_json::json!(entry))
        };
        let is_ours = |path: &str| text(book, path) != text(plain, path);
        let has_any = book.game.is_some()
            || book.entries().any(|(path, _)| is_ours(path))
            || !book.procedures.besides(&plain.procedures).is_empty();
        Ok(has_any.then(|| book.export_some(self.rules.set.name, is_ours)))
    }

    /// A file that stands alone, of its house rules and the values that a kind of study has found.
    pub fn fitted_rules(&self, found: &Change, study: &str) -> Parsed<String> {
        let (before, mut book) = (self.book()?, self.with(found).book()?.clone());
        for (path, _) in found.settings.under("rulebook").iter() {
            let (Some((_, was)), Some((_, now))) = (before.find(path), book.find(path)) else {
                continue;
            };
            // A guess that has been fitted is a guess still.
            if was.source == Origin::Assumed || was.item.same(&now.item) {
                book.insert(path, Entry { source: was.source, ..now.clone() });
            }
        }
        let nothing = || book.export_some(self.rules.set.name, |_| false);
        let text = self.house_rules(&book)?.unwrap_or_else(nothing);
        Ok(format!(
            "# Values found by `{study}`. To play with them, name this file as an experiment's \
             `rules`.\n{text}"
        ))
    }
}
