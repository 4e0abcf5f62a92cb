//! Procedures as they are written.

use std::sync::Arc;

use engine::input::{Fault, Place};

/// A name, and where it is written.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub place: Place,
}

impl Name {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(&self.place)
    }
}

/// A named procedure, a game's `start` or `turn`, or a roll, whose name starts with `roll `.
#[derive(Clone, Debug)]
pub struct Procedure {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// A roll's: the value of each parameter unless the user gives one, and the units that it
    /// needs.
    pub defaults: Vec<Expr>,
    pub units: Vec<Name>,
    /// The words that its result may be, from worst to best.
    pub gives: Vec<Name>,
    pub body: Arc<[Statement]>,
    /// As it was written, with the comments in and just above it.
    pub text: String,
    /// The same with no comments, blank lines or indent of its own.
    pub plain: String,
    /// Where it is in its source.
    pub span: std::ops::Range<usize>,
    pub has_result: bool,
    /// Every name that it gives a value to.
    pub sets: Vec<String>,
    /// Every name in its body.
    pub mentions: Vec<String>,
}

impl Procedure {
    /// What `sandtable roll` calls it, if it is a roll.
    pub fn roll(&self) -> Option<&str> {
        self.name.text.strip_prefix("roll ")
    }

    /// The field of a unit that it works out, if it does.
    pub fn field(&self) -> Option<&str> {
        self.name.text.strip_prefix("own.")
    }
}

/// One step, and the line that it is on.
#[derive(Debug)]
pub struct Statement {
    pub action: Action,
    pub place: Place,
}

/// What a statement does.
#[derive(Debug)]
pub enum Action {
    Set(Name, Expr),
    Call(Expr),
    /// The first block whose condition holds, or else the last block.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    Repeat(Expr, Vec<Statement>),
    Until {
        condition: Expr,
        body: Vec<Statement>,
        tests_first: bool,
    },
    ForNumbers {
        name: Name,
        from: Expr,
        to: Expr,
        body: Vec<Statement>,
    },
    /// Each die of some pools, side by side from the highest down.
    ForDice(Vec<(Name, Expr)>, Vec<Statement>),
    ForSides(Vec<Statement>),
    Stop,
    Result(Expr),
    /// For some units on a table, perhaps within a distance; and what is done if there is none.
    ForUnits {
        pick: Pick,
        within: Option<Expr>,
        body: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Does(Name, Verb, Option<Expr>),
    Draw,
    CheckForVictory,
    Reroll(Vec<Faces>, Name),
    /// So many of each card.
    Shuffle(Name, Vec<(Expr, Expr)>),
    Say(Vec<Phrase>),
    Refuse(String),
}

/// Which unit on a table is meant, from where `own` stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The leading unit of the side that goes first, of its own side, and of the other.
    FirstSide,
    OwnSide,
    OtherSide,
    /// Itself, once its commander has made up his mind.
    Planned,
    /// Each standing unit of its side; and of both, the first side's first.
    Unit,
    EveryUnit,
    /// One of its side that has not yet had its go in this turn.
    NextUnit,
    Router,
    Friend,
    Enemy,
    Nearest,
    /// The same, or some other if none is standing.
    AnyEnemy,
    /// Whom it can fire on, whom it means to charge, and whom it is in contact with.
    Target,
    Charge,
    Foe,
    /// Its foe, but each pair only once.
    Melee,
}

impl Pick {
    /// Whether the unit becomes `own`, and not `enemy`.
    pub fn is_own(self) -> bool {
        matches!(self, Self::Unit | Self::EveryUnit | Self::NextUnit | Self::Router | Self::Friend)
    }

    pub fn is_many(self) -> bool {
        matches!(self, Self::Unit | Self::EveryUnit | Self::Router | Self::Friend | Self::Enemy)
    }
}

/// What a unit does. All but the first three need a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Loses,
    Routs,
    Wins,
    Musters,
    Moves,
    Advances,
    Charges,
    Retreats,
    Recoils,
    Flees,
    Rallies,
    Turns,
    Forms,
    GoesFirst,
}

impl Verb {
    /// Each with its words, and whether a value follows them.
    pub const ALL: [(&str, (Self, bool)); 14] = [
        ("loses", (Self::Loses, true)),
        ("routs", (Self::Routs, false)),
        ("wins", (Self::Wins, false)),
        ("musters", (Self::Musters, true)),
        ("moves", (Self::Moves, true)),
        ("advances", (Self::Advances, true)),
        ("charges", (Self::Charges, true)),
        ("retreats", (Self::Retreats, true)),
        ("recoils", (Self::Recoils, true)),
        ("flees", (Self::Flees, true)),
        ("rallies", (Self::Rallies, false)),
        ("turns", (Self::Turns, false)),
        ("forms", (Self::Forms, true)),
        ("goes first", (Self::GoesFirst, false)),
    ];
}

/// A part of what `say` says.
#[derive(Debug)]
pub enum Phrase {
    Text(String),
    Value(Expr),
}

/// Something that has a value, and where it is written.
#[derive(Clone, Debug)]
pub struct Expr {
    pub form: Form,
    pub place: Place,
}

impl Expr {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(&self.place)
    }

    pub fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    /// The names, if it is two or more with `or` between them.
    pub fn choices(&self) -> Option<Vec<&str>> {
        let Form::Or(parts) = &self.form else { return None };
        let mut all = parts[0].name().map(|name| vec![name]).or_else(|| parts[0].choices())?;
        all.push(parts[1].name()?);
        Some(all)
    }

    /// As it was typed, on one line.
    pub fn text(&self) -> String {
        self.place.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// The kinds of expression.
#[derive(Clone, Debug)]
pub enum Form {
    Number(f64),
    Name(String),
    Brackets(Box<Expr>),
    /// A procedure or a function, with what is in its brackets.
    Call(Name, Vec<Expr>),
    /// `attack by red`, or `command.radius for generalship`.
    For(Box<[Expr; 2]>),
    Binary(Operator, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Not(Box<Expr>),
    Rounded(Rounding, Box<Expr>),
    Choice {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    Roll(Box<Roll>),
    Count(Vec<Faces>, Box<Expr>),
    /// The dice that show those faces, as a pool.
    Those(Vec<Faces>, Box<Expr>),
    /// A number, and the two ends that it may lie between.
    Within(Box<[Expr; 3]>),
    Total(Box<Expr>),
    Size(Box<Expr>),
    /// With no number, the value of that one die.
    Keep(End, Option<Box<Expr>>, Box<Expr>),
    /// The least or the most that some dice can give.
    Bound(End, Box<Expr>),
    /// The number, and the list.
    Item(Box<[Expr; 2]>),
    LookUp {
        chart: Name,
        row: Box<Expr>,
        column: Option<Box<Expr>>,
        shift: Option<Box<Expr>>,
    },
    Draw(Name),
}

/// What is done with two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Least,
    Most,
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
}

/// How a fraction is made whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    Nearest,
    /// Up with a chance equal to the fraction.
    ByDice,
}

/// One end of some sorted dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Lowest,
    Highest,
}

/// A throw, and what is done to it at once.
#[derive(Clone, Debug)]
pub struct Roll {
    pub count: Option<Expr>,
    pub die: Die,
    /// `2d6` is a total, and `2 d6` a pool.
    pub is_total: bool,
    pub steps: Vec<RollStep>,
    pub needing: Option<Faces>,
}

/// What is thrown.
#[derive(Clone, Debug)]
pub enum Die {
    Sides(Expr),
    /// `d66`: two D6, read as tens and units.
    TensAndUnits,
    /// A value of the rulebook: dice, or a list of faces.
    Named(Expr),
}

/// A change to dice that have been thrown.
#[derive(Clone, Debug)]
pub enum RollStep {
    Reroll(Vec<Faces>),
    /// Those that do not make what is needed.
    RerollFailures,
    /// With the most dice that each may lead to.
    Explode(Vec<Faces>, Option<Expr>),
    Keep(End, Option<Expr>),
}

/// Some faces of a die.
#[derive(Clone, Debug)]
pub enum Faces {
    Exactly(Expr),
    /// After `needing`, where a number alone could mean any of three things.
    Bare(Expr),
    OrMore(Expr),
    OrLess(Expr),
    Between(Expr, Expr),
}
