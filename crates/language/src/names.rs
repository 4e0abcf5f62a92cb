//! What a program's host tells the compiler.

use engine::input::{Item, Parsed};

use crate::syntax::Expr;

/// What a value can be.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Whole,
    Fraction,
    Truth,
    /// In their order, from worst to best.
    Words(Vec<String>),
}

/// A value that is not known until play.
#[derive(Clone, Debug)]
pub struct Input {
    /// The host's own number for it.
    pub id: u32,
    pub kind: Kind,
    /// Whether a procedure may change it.
    pub is_settable: bool,
    /// What the program itself sets it to at first, a value or dice, and the path of that in the
    /// rulebook. Else the host must set it.
    pub start: Option<(Item, Option<String>)>,
}

/// A value that a table's host is asked for in play.
#[derive(Clone, Debug)]
pub struct Question {
    /// The host's own number for it.
    pub id: u32,
    pub kind: Kind,
    /// The unit that it is about, as the compiler gave it.
    pub unit: usize,
    /// Whether the answer depends on who its enemy is.
    pub needs_enemy: bool,
    /// Whether it depends on what its commander has decided.
    pub needs_plan: bool,
    pub is_mark: bool,
}

/// A modifier that the program works out for itself.
#[derive(Clone, Debug)]
pub struct Modifier {
    /// Its place in the rulebook, and its path there.
    pub place: u32,
    pub path: String,
    /// A number, dice or `off`.
    pub value: Item,
    pub when: Option<Expr>,
    pub per: Option<Expr>,
}

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// A number, a switch, a word, dice, a list or a chart.
    Value {
        item: Item,
        /// Where it is in the rulebook, if it is from there.
        path: Option<String>,
        /// The words that it might have been.
        choices: Vec<String>,
    },
    Input(Input),
    Question(Question),
    /// The total of some modifiers; or, with `against`, whether any that counts is below zero.
    Modifiers {
        /// The same of others, which the host works out.
        others: Option<Input>,
        each: Vec<Modifier>,
        against: bool,
    },
}

/// The names that a program can use, besides its own. Units are 0 and 1, and on a table there are
/// further pairs.
pub trait Names {
    /// A name by itself, while `own` is acting.
    fn find(&mut self, name: &str, own: usize) -> Parsed<Option<Meaning>>;
    /// What follows `own.` or `enemy.`.
    fn of_unit(&mut self, unit: usize, key: &str) -> Parsed<Option<Meaning>>;
    /// Whether the unit has this tag.
    fn has_tag(&mut self, unit: usize, tag: &str) -> Parsed<Meaning>;
    /// If `word` is a special kind of one of the words that the unit's `key` can be: what must all
    /// be true for it to be that.
    fn is_kind(&mut self, _unit: usize, _key: &str, _word: &str) -> Option<Vec<Meaning>> {
        None
    }
    /// What the user has given for one of a roll's values.
    fn given(&self, _name: &str) -> Parsed<Option<Item>> {
        Ok(None)
    }
    /// All that `find` knows, and all that `of_unit` does, for suggestions.
    fn known(&self) -> [Vec<String>; 2];
    /// Lists of words that a procedure may use before it has met them.
    fn word_lists(&self) -> Vec<Vec<String>>;
    /// Whether it is a whole game, in which the units are also `red` and `blue`, have `stands` and
    /// `routed` to be set, and can win.
    fn is_game(&self) -> bool;
    /// Whether it is a whole game with a [`Host`](crate::Host).
    fn has_table(&self) -> bool {
        false
    }
}
