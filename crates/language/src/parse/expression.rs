//! Expressions, from those that bind least to those that bind most.

use engine::input::Parsed;

use super::cursor::{Cursor, RESERVED};
use crate::syntax::Operator::{self, *};
use crate::syntax::{End, Expr, Form, Rounding};
use crate::token::Lexeme;

const LIMITS: [(&str, Operator); 4] =
    [(", at most", Least), (", at least", Most), ("at most", Least), ("at least", Most)];
const COMPARISONS: [(&str, Operator); 14] = [
    ("is at least", AtLeast),
    ("is at most", AtMost),
    ("is above", Above),
    ("is more than", Above),
    ("is below", Below),
    ("is less than", Below),
    ("is not", IsNot),
    ("is", Is),
    ("=", Is),
    ("!=", IsNot),
    ("<", Below),
    ("<=", AtMost),
    (">", Above),
    (">=", AtLeast),
];
const ROUNDINGS: [(&str, Rounding); 5] = [
    ("down", Rounding::Down),
    ("up", Rounding::Up),
    ("to nearest", Rounding::Nearest),
    ("to the nearest", Rounding::Nearest),
    ("by dice", Rounding::ByDice),
];
pub(super) const ENDS: [(&str, End); 2] = [("highest", End::Highest), ("lowest", End::Lowest)];

impl Cursor<'_> {
    fn binary(&self, start: usize, operator: Operator, left: Expr, right: Expr) -> Expr {
        self.made(start, Form::Binary(operator, Box::new([left, right])))
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let mut value = self.any()?;
        while let Some(operator) = self.eat_one(&LIMITS) {
            let limit = self.sum()?;
            value = self.binary(start, operator, value, limit);
        }
        if !self.eat("if") {
            return Ok(value);
        }
        let condition = Box::new(self.any()?);
        let has_other = [", otherwise", "otherwise", "else"].iter().any(|words| self.eat(words));
        let otherwise =
            has_other.then(|| self.nested(Self::expression).map(Box::new)).transpose()?;
        if let (None, Form::Binary(Add | Subtract, parts)) = (&otherwise, &value.form)
            && !matches!(parts[0].form, Form::Number(0.0))
        {
            return Err(value
                .fault("it is not clear whether the `if` is for all of this, or for its last part")
                .help("add brackets: `a + (b if …)`, or `(a + b) if …`"));
        }
        Ok(self.made(start, Form::Choice { condition, then: Box::new(value), otherwise }))
    }

    fn any(&mut self) -> Parsed<Expr> {
        self.joined("or", Form::Or, |cursor| cursor.joined("and", Form::And, Self::denial))
    }

    fn joined(
        &mut self,
        word: &str,
        form: fn(Box<[Expr; 2]>) -> Form,
        part: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let start = self.at;
        let mut left = part(self)?;
        while self.eat(word) {
            let right = part(self)?;
            left = self.made(start, form(Box::new([left, right])));
        }
        Ok(left)
    }

    fn denial(&mut self) -> Parsed<Expr> {
        let start = self.at;
        if self.eat("not") {
            let inner = self.nested(Self::denial)?;
            return Ok(self.made(start, Form::Not(Box::new(inner))));
        }
        let left = self.sum()?;
        let Some(operator) = self.eat_one(&COMPARISONS) else { return Ok(left) };
        // A field can be `roll`, to be left to the dice.
        let is_last =
            self.peek(1).is_none() || [":", ",", ")", "and", "or"].contains(&self.ahead(1));
        let right = match is_last && self.eat("roll") {
            true => self.made(self.at - 1, Form::Name("roll".into())),
            false => self.sum()?,
        };
        if matches!(operator, Is | IsNot) && self.eat_through(false) {
            let ends = Box::new([left, right, self.sum()?]);
            let within = self.made(start, Form::Within(ends));
            return Ok(if operator == Is {
                within
            } else {
                self.made(start, Form::Not(Box::new(within)))
            });
        }
        let operator = match (operator, matches!(operator, Is | IsNot).then(|| self.open_end())) {
            (Is, Some(Some(End::Highest))) => AtLeast,
            (Is, Some(Some(End::Lowest))) => AtMost,
            (_, Some(Some(End::Highest))) => Below,
            (_, Some(Some(End::Lowest))) => Above,
            _ => operator,
        };
        Ok(self.binary(start, operator, left, right))
    }

    /// The `+`, `or more` or `or less` after a number.
    pub fn open_end(&mut self) -> Option<End> {
        if self.peek(0) == Some(&Lexeme::OrMore) {
            self.at += 1;
            return Some(End::Highest);
        }
        self.eat_one(&[("or more", End::Highest), ("or less", End::Lowest)])
    }

    /// Rounding applies to all of the sum that comes before it.
    pub fn sum(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let mut left = self.product()?;
        loop {
            if let Some(operator) = self.eat_one(&[("+", Add), ("-", Subtract)]) {
                let right = self.product()?;
                left = self.binary(start, operator, left, right);
            } else if self.eat("rounded") || self.eat(", rounded") {
                let way = self.eat_one(&ROUNDINGS).ok_or_else(|| {
                    self.expected("which way it is rounded")
                        .help("add `down`, `up`, `to nearest` or `by dice`")
                })?;
                refuse_unclear_rounding(&left)?;
                left = self.made(start, Form::Rounded(way, Box::new(left)));
            } else {
                return Ok(left);
            }
        }
    }

    fn product(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let mut left = self.unary()?;
        while let Some(operator) = self.eat_one(&[("*", Multiply), ("/", Divide)]) {
            let right = self.unary()?;
            left = self.binary(start, operator, left, right);
        }
        Ok(left)
    }

    /// Whether a value starts so many tokens ahead.
    pub fn starts_value(&self, ahead: usize) -> bool {
        match self.peek(ahead) {
            Some(Lexeme::Name(name)) => !RESERVED.contains(&name.as_str()),
            Some(Lexeme::Number(_) | Lexeme::Dice(..) | Lexeme::Sign("(")) => true,
            _ => false,
        }
    }

    pub fn unary(&mut self) -> Parsed<Expr> {
        self.nested(|cursor| {
            let start = cursor.at;
            match cursor.prefixed()? {
                Some(form) => Ok(cursor.made(start, form)),
                None => cursor.primary(),
            }
        })
    }

    /// A phrase that starts with a word such as `count`, which is otherwise free to be a name.
    fn prefixed(&mut self) -> Parsed<Option<Form>> {
        let operand = |cursor: &mut Self| cursor.unary().map(Box::new);
        let bounds = [("least on", End::Lowest), ("most on", End::Highest)];
        let has_more = self.starts_value(1);
        Ok(Some(if let Some(operator) = self.eat_one(&[("-", Subtract), ("+", Add)]) {
            let zero = self.made(self.at - 1, Form::Number(0.0));
            Form::Binary(operator, Box::new([zero, self.unary()?]))
        } else if self.eat("roll") {
            Form::Roll(Box::new(self.roll()?))
        } else if self.eat("total of") {
            Form::Total(operand(self)?)
        } else if self.eat("size of") {
            Form::Size(operand(self)?)
        } else if self.eat("draw from") {
            Form::Draw(self.name("the name of a deck")?)
        } else if self.eat("look up") {
            self.look_up()?
        } else if let Some(end) = self.eat_one(&bounds) {
            Form::Bound(end, operand(self)?)
        } else if has_more
            && let Some(is_count) = self.eat_one(&[("count", true), ("those", false)])
        {
            let faces = self.faces(true)?;
            self.expect("in").map_err(|fault| fault.help("write `count 4+ in pool`"))?;
            if is_count {
                Form::Count(faces, operand(self)?)
            } else {
                Form::Those(faces, operand(self)?)
            }
        } else if (has_more || self.ahead(1) == "roll") && self.eat("item") {
            let number = self.expression()?;
            self.expect("of")?;
            Form::Item(Box::new([number, self.named()?]))
        } else if (has_more || self.ahead(1) == "of")
            && let Some(end) = self.eat_one(&ENDS)
        {
            let count = has_more.then(|| self.sum().map(Box::new)).transpose()?;
            self.expect("of")?;
            Form::Keep(end, count, operand(self)?)
        } else {
            return Ok(None);
        }))
    }

    fn look_up(&mut self) -> Parsed<Form> {
        let chart = self.name("the name of a chart")?;
        let mut part = |word: &str| {
            let is_given = self.eat(word) || self.eat(&format!(", {word}"));
            is_given.then(|| self.sum().map(Box::new)).transpose()
        };
        let (row, column, shift) = (part("row")?, part("column")?, part("shifted")?);
        let row = row.ok_or_else(|| {
            self.expected("`row`")
                .help("write `look up charts.fire row roll 2d6 column own.stands`")
        })?;
        Ok(Form::LookUp { chart, row, column, shift })
    }

    pub fn primary(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let form = match self.peek(0) {
            Some(&Lexeme::Number(number)) => {
                self.at += 1;
                Form::Number(if self.eat("%") { number / 100.0 } else { number })
            }
            Some(Lexeme::Dice(..)) => Form::Roll(Box::new(self.total_roll()?)),
            Some(Lexeme::Sign("(")) => {
                self.at += 1;
                let inner = self.expression()?;
                self.expect(")")?;
                Form::Brackets(Box::new(inner))
            }
            _ if self.is_at("d (") => Form::Roll(Box::new(self.total_roll()?)),
            _ => return self.named(),
        };
        Ok(self.made(start, form))
    }

    /// A name or a call, and whom or what it is for.
    pub fn named(&mut self) -> Parsed<Expr> {
        let (start, name) = (self.at, self.name("a number, a name or dice")?);
        let form = match self.eat("(") {
            true if self.eat(")") => Form::Call(name, Vec::new()),
            true => {
                let arguments = self.list(Self::expression)?;
                self.expect(")")?;
                Form::Call(name, arguments)
            }
            false => Form::Name(name.text),
        };
        let subject = self.made(start, form);
        if !self.eat("for") && !self.eat("by") {
            return Ok(subject);
        }
        let whom = self.nested(Self::primary)?;
        Ok(self.made(start, Form::For(Box::new([subject, whom]))))
    }
}

/// Readers take `a - b / 2 rounded down` both ways, and the two differ.
fn refuse_unclear_rounding(sum: &Expr) -> Parsed<()> {
    match &sum.form {
        Form::Binary(Subtract, parts) if matches!(parts[1].form, Form::Binary(Divide, _)) => {
            Err(sum
                .fault("it is not clear whether all of this is rounded, or its last part")
                .help("add brackets: `a - (b / 2 rounded down)`, or `(a - b / 2) rounded down`"))
        }
        _ => Ok(()),
    }
}
