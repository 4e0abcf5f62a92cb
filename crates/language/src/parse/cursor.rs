//! A place among the tokens of one line.

use engine::input::{Fault, Parsed, Place};

use crate::syntax::{Expr, Form, Name};
use crate::token::{Lexeme, Token};

/// Words that can never be a name.
pub(super) const RESERVED: [&str; 24] = [
    "and",
    "at",
    "by",
    "dice",
    "else",
    "exploding",
    "for",
    "from",
    "if",
    "in",
    "is",
    "keeping",
    "loses",
    "needing",
    "not",
    "of",
    "or",
    "otherwise",
    "rerolling",
    "roll",
    "rounded",
    "times",
    "to",
    "until",
];
const MOST_DEPTH: u32 = 40;
/// `roll` reads ahead and may go back, so rolls within rolls could take for ever.
const MOST_TRIES: u32 = 20_000;

/// Reads the tokens of one line.
pub(super) struct Cursor<'a> {
    /// The whole text that the line is in.
    pub text: &'a Place,
    tokens: &'a [Token],
    pub at: usize,
    depth: u32,
    tries: u32,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a Place, tokens: &'a [Token]) -> Self {
        Self { text, tokens, at: 0, depth: 0, tries: 0 }
    }

    pub fn peek(&self, ahead: usize) -> Option<&'a Lexeme> {
        self.tokens.get(self.at + ahead).map(|token| &token.lexeme)
    }

    /// The word or sign so many tokens ahead, or else nothing.
    pub fn ahead(&self, ahead: usize) -> &'a str {
        match self.peek(ahead) {
            Some(Lexeme::Name(name)) => name,
            Some(Lexeme::Sign(sign)) => sign,
            _ => "",
        }
    }

    /// Whether these words or signs come next.
    pub fn is_at(&self, words: &str) -> bool {
        words.split(' ').enumerate().all(|(ahead, word)| self.ahead(ahead) == word)
    }

    pub fn eat(&mut self, words: &str) -> bool {
        let is_there = self.is_at(words);
        self.at += if is_there { words.split(' ').count() } else { 0 };
        is_there
    }

    /// What goes with the first of these phrases that comes next.
    pub fn eat_one<T: Copy>(&mut self, phrases: &[(&str, T)]) -> Option<T> {
        phrases.iter().find(|(words, _)| self.eat(words)).map(|(_, meaning)| *meaning)
    }

    pub fn expect(&mut self, words: &str) -> Parsed<()> {
        match words {
            _ if self.eat(words) => Ok(()),
            ")" if self.peek(0).is_none() || self.is_at(":") => {
                Err(Fault::new("a bracket is not closed").at(&self.since(0)).help("add `)`"))
            }
            _ => Err(self.expected(&format!("`{words}`"))),
        }
    }

    /// Of the next token, or else of the last.
    pub fn place(&self) -> Place {
        let token = self.tokens.get(self.at).or(self.tokens.last());
        token.map_or_else(|| self.text.clone(), |token| self.text.source.at(token.span.clone()))
    }

    /// Of all that has been read from `start` on.
    pub fn since(&self, start: usize) -> Place {
        self.text.source.at(self.tokens[start].span.start..self.tokens[self.at - 1].span.end)
    }

    pub fn made(&self, start: usize, form: Form) -> Expr {
        Expr { form, place: self.since(start) }
    }

    pub fn expected(&self, what: &str) -> Fault {
        let place = self.place();
        let fault = match self.peek(0) {
            None => Fault::new(format!("this stops short: expected {what}")),
            Some(_) => Fault::new(format!("expected {what}, found `{}`", place.text())),
        };
        self.with_hint(fault.at(&place))
    }

    pub fn finish(&self) -> Parsed<()> {
        let place = self.place();
        match self.peek(0) {
            None => Ok(()),
            Some(_) => Err(self.with_hint(
                Fault::new(format!("`{}` is out of place here", place.text())).at(&place),
            )),
        }
    }

    fn with_hint(&self, fault: Fault) -> Fault {
        fault.help(match (self.peek(0), self.ahead(0)) {
            (None, _) => {
                "finish the line; to go on to the next, end it with a comma, `and` or `or`"
            }
            (Some(Lexeme::OrMore), _) => {
                "to add, put a space on both sides of +; to choose a number, write `needing (4 if \
                 …, otherwise 5) or more`"
            }
            (Some(Lexeme::Through), _) => "to subtract, put a space on both sides of the minus",
            (_, "needing") => "`needing` comes straight after dice; for a total, write `… >= 7`",
            (Some(Lexeme::Text), _) => "only `say` takes quotes; write other words bare",
            (_, "x") => "to multiply, write *",
            (_, "*" | "/") => "put brackets round what comes before it",
            (_, "then") => "end an `if` with a colon, and indent the lines under it",
            (_, "stands" | "stand") => "give just the number, as in `enemy loses 2`",
            (_, "dice") => "throw dice with `roll`, as in `roll 5 dice`",
            (_, "on" | "hitting") => "count successes as in `roll 5 dice needing 4+`",
            (_, ")") => "it closes no bracket",
            _ => "put one step on a line, and join the parts of a condition with `and` or `or`",
        })
    }

    /// A name that may have dots in it.
    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        match self.peek(0) {
            Some(Lexeme::Name(text)) if !RESERVED.contains(&text.as_str()) => {
                let name = Name { text: text.clone(), place: self.place() };
                self.at += 1;
                Ok(name)
            }
            _ => Err(self.expected(what)),
        }
    }

    pub fn new_name(&mut self, what: &str) -> Parsed<Name> {
        let name = self.name(what)?;
        if name.text.contains('.') {
            return Err(name.fault("this name cannot have a dot").help("join words with hyphens"));
        }
        Ok(name)
    }

    /// A result may be a numeral, as on a chart that has both `2` and `rout`.
    pub fn word(&mut self) -> Parsed<Name> {
        let Some(Lexeme::Number(number)) = self.peek(0) else { return self.new_name("a word") };
        self.at += 1;
        Ok(Name { text: number.to_string(), place: self.since(self.at - 1) })
    }

    /// One or more, with commas between them.
    pub fn list<T>(&mut self, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Reads something that may hold more of its own kind.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        (self.depth, self.tries) = (self.depth + 1, self.tries + 1);
        let read = if self.depth > MOST_DEPTH || self.tries > MOST_TRIES {
            let fault = Fault::new("this line is too involved").at(&self.place());
            Err(fault.help("work it out in several steps"))
        } else {
            read(self)
        };
        self.depth -= 1;
        read
    }
}
