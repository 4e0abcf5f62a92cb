//! Cuts text into lines of tokens.

use std::ops::Range;

use engine::input::{Fault, Item, Parsed, Place, Source, as_typed};

const MOST_BYTES: usize = 1 << 20;
const MOST_TOKENS_A_LINE: usize = 400;
/// Each sign as it may be typed, and as the parser knows it. Longer ones come first.
const SIGNS: [(&str, &str); 22] = [
    ("<=", "<="),
    (">=", ">="),
    ("==", "="),
    ("!=", "!="),
    ("<>", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "/"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("(", "("),
    (")", ")"),
    (",", ","),
    (":", ":"),
    ("%", "%"),
];

/// What a token is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lexeme {
    /// In lower case, with its hyphens and dots.
    Name(String),
    Number(f64),
    /// `2d6`, or `d6` with no count.
    Dice(Option<u32>, u32),
    Sign(&'static str),
    /// The sign in `4+`.
    OrMore,
    /// The hyphen in `4-6`.
    Through,
    /// Words in quotes. The token's span is what is between them.
    Text,
}

/// A word, number or sign, and where it is in its source.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub lexeme: Lexeme,
    pub span: Range<usize>,
}

/// One statement's tokens, of which there is at least one. It may run over several lines of text.
#[derive(Debug)]
pub(crate) struct Line {
    pub indent: String,
    pub tokens: Vec<Token>,
}

/// Where the text of a quoted value lies, so that a fault can point inside it.
pub(crate) fn place_of_text(item: &Item) -> Parsed<Place> {
    let (text, Place { source, span }) = (item.text()?, &item.place);
    Ok(match item.place.text().find(&text) {
        Some(at) => source.at(span.start + at..span.start + at + text.len()),
        None => {
            let line = item.place.line_and_column().0;
            Source::new(format!("{}, in the text at line {line}", source.name), text).whole()
        }
    })
}

pub(crate) fn lines(place: &Place) -> Parsed<Vec<Line>> {
    if place.span.len() > MOST_BYTES {
        return Err(Fault::new(format!("`{}` is over 1 MB", place.source.name))
            .help("a file of procedures is plain text, and seldom over a few pages"));
    }
    let mut letters = Vec::new();
    for (at, letter) in place.text().char_indices() {
        let typed = as_typed(letter.encode_utf8(&mut [0; 4]));
        letters.extend(typed.chars().map(|letter| (place.span.start + at, letter)));
    }
    letters.push((place.span.end, '\n'));
    let (mut lines, mut open, mut goes_on) = (Vec::<Line>::new(), 0usize, false);
    for text in letters.split_inclusive(|&(_, letter)| letter == '\n' || letter == '\r') {
        let tokens = Scanner { place, text, at: 0 }.tokens()?;
        let Some(last) = tokens.last() else { continue };
        for token in &tokens {
            open += usize::from(token.lexeme == Lexeme::Sign("("));
            open = open.saturating_sub(usize::from(token.lexeme == Lexeme::Sign(")")));
        }
        let is_unfinished = match &last.lexeme {
            Lexeme::Sign(":") => false,
            Lexeme::Sign("," | "+" | "-" | "*" | "/") => true,
            Lexeme::Name(word) if word == "and" || word == "or" => true,
            _ => open > 0,
        };
        match lines.last_mut().filter(|_| goes_on) {
            Some(line) => line.tokens.extend(tokens),
            None => {
                let blanks = text.iter().map(|own| own.1).take_while(|own| own.is_whitespace());
                lines.push(Line { indent: blanks.collect(), tokens });
            }
        }
        (goes_on, open) = (is_unfinished, if is_unfinished { open } else { 0 });
        if let Some(line) = lines.last().filter(|line| line.tokens.len() > MOST_TOKENS_A_LINE) {
            return Err(Fault::new("this line is too long")
                .at(&place.source.at(line.tokens[0].span.clone()))
                .help("look for a bracket that is not closed, or work it out in several steps"));
        }
    }
    Ok(lines)
}

/// Reads one line of text, which ends with its line break.
struct Scanner<'a> {
    place: &'a Place,
    /// Each letter as it was typed, and where it is in the source.
    text: &'a [(usize, char)],
    at: usize,
}

impl Scanner<'_> {
    fn letter(&self, at: usize) -> char {
        self.text.get(at).map_or('\n', |own| own.1)
    }

    fn skip(&self, from: usize, is_part: impl Fn(char) -> bool) -> usize {
        (from..self.text.len()).find(|&at| !is_part(self.letter(at))).unwrap_or(self.text.len())
    }

    fn span(&self, letters: Range<usize>) -> Range<usize> {
        let offset = |at: usize| self.text[at.min(self.text.len() - 1)].0;
        offset(letters.start)..offset(letters.end)
    }

    fn string(&self, letters: Range<usize>) -> String {
        self.text[letters].iter().map(|own| own.1).collect()
    }

    fn fault(&self, end: usize, message: String) -> Fault {
        Fault::new(message).at(&self.place.source.at(self.span(self.at..end)))
    }

    fn tokens(mut self) -> Parsed<Vec<Token>> {
        let mut tokens = Vec::new();
        loop {
            self.at = self.skip(self.at, char::is_whitespace);
            let (lexeme, end) = match self.letter(self.at) {
                '\n' | '#' => return Ok(tokens),
                '"' => {
                    let span = self.span(self.at + 1..self.closing_quote()?);
                    tokens.push(Token { lexeme: Lexeme::Text, span });
                    return Ok(tokens);
                }
                letter if letter.is_alphanumeric() => self.word()?,
                _ => self.sign(tokens.last())?,
            };
            tokens.push(Token { lexeme, span: self.span(self.at..end) });
            self.at = end;
        }
    }

    /// Text is the last thing on its line, so it may have quotes inside it.
    fn closing_quote(&self) -> Parsed<usize> {
        let is_last =
            |at| matches!(self.letter(self.skip(at + 1, char::is_whitespace)), '\n' | '#');
        (self.at + 1..self.text.len()).find(|&at| self.letter(at) == '"' && is_last(at)).ok_or_else(
            || {
                self.fault(self.at + 1, "these quotes do not close at the end of the line".into())
                    .help("only `say` takes quotes; write other words bare, as in `result flees`")
            },
        )
    }

    fn sign(&self, before: Option<&Token>) -> Parsed<(Lexeme, usize)> {
        let (letter, next) = (self.letter(self.at), self.letter(self.at + 1));
        let is_attached = self.at > 0 && !self.letter(self.at - 1).is_whitespace();
        if letter == '+' && is_attached && !next.is_alphanumeric() && next != '(' {
            return Ok((Lexeme::OrMore, self.at + 1));
        }
        let is_after_number =
            is_attached && matches!(before, Some(Token { lexeme: Lexeme::Number(_), .. }));
        if letter == '-'
            && is_after_number
            && next.is_ascii_digit()
            && self.dice(self.at + 1).is_none()
        {
            return Ok((Lexeme::Through, self.at + 1));
        }
        let ahead = String::from_iter([letter, next]);
        let found = SIGNS.iter().find(|(typed, _)| ahead.starts_with(typed));
        found.map(|(typed, sign)| (Lexeme::Sign(sign), self.at + typed.chars().count())).ok_or_else(
            || {
                let help = match letter {
                    '.' => "a line needs no full stop, and a fraction starts with a digit: 0.5",
                    '\'' => "write a unit's field with a dot, as in `enemy.stands`",
                    '[' | ']' | '{' | '}' => "use round brackets, and indent a block",
                    ';' => "put each step on a line of its own",
                    '&' | '|' | '!' => "write `and`, `or` and `not` as words",
                    '`' => "remove the backticks: they came from the page this was copied from",
                    _ => "a comment starts with #",
                };
                let shown =
                    if letter == '\'' { "'".into() } else { letter.escape_debug().to_string() };
                self.fault(self.at + 1, format!("`{shown}` has no meaning here")).help(help)
            },
        )
    }

    /// The end of the dice that start here, and the place of their `d`.
    fn dice(&self, from: usize) -> Option<(usize, usize)> {
        let d = self.skip(from, |letter| letter.is_ascii_digit());
        let end = self.skip(d + 1, |letter| letter.is_ascii_digit());
        (matches!(self.letter(d), 'd' | 'D') && end > d + 1 && !self.letter(end).is_alphanumeric())
            .then_some((d, end))
    }

    fn word(&self) -> Parsed<(Lexeme, usize)> {
        let number = |letters: Range<usize>| {
            let text = self.string(letters.clone());
            text.parse().ok().filter(|number| *number <= 1e9).ok_or_else(|| {
                self.fault(letters.end, format!("{text} is too large"))
                    .help("numbers go up to a thousand million")
            })
        };
        if let Some((d, end)) = self.dice(self.at) {
            let count = (d > self.at).then(|| number(self.at..d)).transpose()?;
            let sides: f64 = number(d + 1..end)?;
            return Ok((Lexeme::Dice(count.map(|count| count as u32), sides as u32), end));
        }
        let mut end = self.skip(self.at, |letter| letter.is_ascii_digit());
        if end > self.at && self.letter(end) == '.' && self.letter(end + 1).is_ascii_digit() {
            end = self.skip(end + 1, |letter| letter.is_ascii_digit());
        }
        // `12-pounder` is a name, and `10-d6` a sum.
        let is_joined = self.letter(end) == '-'
            && self.letter(end + 1).is_alphabetic()
            && self.dice(end + 1).is_none();
        if end > self.at && !self.letter(end).is_alphanumeric() && !is_joined {
            return Ok((Lexeme::Number(number(self.at..end)?), end));
        }
        let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
        let mut end = self.skip(self.at, is_part);
        while matches!(self.letter(end), '-' | '.') && is_part(self.letter(end + 1)) {
            end = self.skip(end + 1, is_part);
        }
        Ok((Lexeme::Name(self.string(self.at..end).to_lowercase()), end))
    }
}
