//! Reads a file of procedures.

mod cursor;
mod dice;
mod expression;
mod statement;

use std::sync::Arc;

use cursor::Cursor;
use engine::input::{Fault, Item, Parsed, Place, nearest};
use indexmap::IndexMap;
use statement::Block;

use crate::syntax::{Expr, Name, Procedure};
use crate::token::{Lexeme, Line, lines, place_of_text};

/// Procedures by name. A game's `start` and `turn` are among them.
#[derive(Clone, Debug, Default)]
pub struct Procedures(IndexMap<String, Arc<Procedure>>);

impl Procedures {
    /// The parts of a game that are written with no `procedure` before them.
    pub const SEQUENCE: [&str; 2] = ["start", "turn"];

    pub fn parse(place: &Place) -> Parsed<Self> {
        let (lines, mut all, mut next) = (lines(place)?, Self::default(), 0);
        while next < lines.len() {
            let mut block =
                Block { place, lines: &lines, next, depth: 0, has_result: false, sets: Vec::new() };
            let procedure = procedure(&mut block, &lines[0].indent)?;
            next = block.next;
            if let Some(twin) = all.0.get(&procedure.name.text) {
                let line = twin.name.place.line_and_column().0;
                return Err((procedure.name)
                    .fault(format!("`{}` is already written, at line {line}", twin.name.text))
                    .help("delete one, or give it another name"));
            }
            all.0.insert(procedure.name.text.clone(), Arc::new(procedure));
        }
        Ok(all)
    }

    /// Procedures that are written between quotes in a TOML file.
    pub fn parse_quoted(item: &Item) -> Parsed<Self> {
        Self::parse(&place_of_text(item)?)
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Procedure>> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Procedure>> {
        self.0.values()
    }

    /// Each of `others` joins these, or takes the place of the one with its name. If it has no
    /// brackets, it is then given the same values as that one.
    pub fn lay(&mut self, others: &Self) {
        for (name, new) in &others.0 {
            let takes_over = |old: &&Arc<Procedure>| {
                new.parameters.is_empty() && !old.parameters.is_empty() && old.roll().is_none()
            };
            let new = self.get(name).filter(takes_over).map_or(Arc::clone(new), |old| {
                let names = Vec::from_iter(old.parameters.iter().map(|own| &*own.text)).join(", ");
                let with_names = |text: &str| {
                    let head = text.lines().take_while(|line| line.starts_with('#'));
                    let head = head.map(|line| line.len() + 1).sum::<usize>() + "procedure".len();
                    let end = text[head..].find([':', '(']).map_or(head, |at| head + at);
                    let end = text[head..end].find(" gives ").map_or(end, |at| head + at);
                    let rest = text[end..].trim_start_matches("()");
                    format!("{}({names}){rest}", &text[..end])
                };
                let (text, plain) = (with_names(&new.text), with_names(&new.plain));
                let parameters = old.parameters.clone();
                Arc::new(Procedure { parameters, text, plain, ..Procedure::clone(new) })
            });
            self.0.insert(name.clone(), new);
        }
    }

    /// Without their comments.
    pub fn plain(&self) -> String {
        self.iter().map(|own| own.plain.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// Those that `others` has not got, word for word.
    pub fn besides(&self, others: &Self) -> Self {
        let mut own = self.clone();
        own.0.retain(|name, own| others.get(name).is_none_or(|other| other.plain != own.plain));
        own
    }

    /// The one with this name, and those that it uses.
    pub fn only(&self, name: &str) -> Self {
        Self(
            self.used_by(name)
                .into_iter()
                .map(|own| (own.name.text.clone(), Arc::clone(own)))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The procedure with this name, those that it calls, and so on.
    pub fn used_by(&self, name: &str) -> Vec<&Arc<Procedure>> {
        let (mut used, mut next) = (Vec::from_iter(self.get(name)), 0);
        while let Some(caller) = used.get(next).copied() {
            let called = caller.mentions.iter().filter(|name| !Self::SEQUENCE.contains(&&***name));
            let find = |name: &String| match name.split_once('.') {
                Some((_, field)) => self.get(&format!("own.{field}")),
                None => self.get(name),
            };
            for procedure in called.filter_map(find) {
                if !used.iter().any(|known| Arc::ptr_eq(known, procedure)) {
                    used.push(procedure);
                }
            }
            next += 1;
        }
        used
    }
}

/// A value that is one expression, such as a modifier's `when`.
pub fn parse_expression(item: &Item) -> Parsed<Expr> {
    let place = place_of_text(item)?;
    let tokens: Vec<_> = lines(&place)?.into_iter().flat_map(|line| line.tokens).collect();
    if tokens.len() > 400 {
        return Err(item.fault("this is too long").help("split it between several modifiers"));
    }
    let mut cursor = Cursor::new(&place, &tokens);
    let expression = cursor.expression()?;
    cursor.finish().map(|()| expression)
}

fn procedure(block: &mut Block, indent: &str) -> Parsed<Procedure> {
    let (place, first) = (block.place, block.next);
    let line = &block.lines[first];
    let mut cursor = Cursor::new(place, &line.tokens);
    let is_sequence = Procedures::SEQUENCE.iter().any(|word| cursor.is_at(word));
    let is_roll = [":", "of", "(", "gives"].contains(&cursor.ahead(2)) && cursor.eat("roll");
    if line.indent != indent || !is_sequence && !is_roll && !cursor.eat("procedure") {
        let help = match nearest(cursor.place().text(), ["procedure", "start", "turn"]) {
            _ if line.indent != indent => "line it up with the lines that it belongs with".into(),
            Some(near) => format!("did you mean `{near}`?"),
            None => "start with a heading such as `procedure attack:` or `turn:`, and indent the \
                     lines under it"
                .into(),
        };
        return Err(Fault::new("this line is in no procedure").at(&cursor.place()).help(help));
    }
    let mut name = match cursor.ahead(0).strip_prefix("own.") {
        Some(field) if !is_roll && !field.contains('.') => cursor.name("a field")?,
        _ => cursor.new_name("a name for the procedure")?,
    };
    let (mut units, mut defaults) = (Vec::new(), Vec::new());
    if is_roll {
        name.text.insert_str(0, "roll ");
        units = if cursor.eat("of") { cursor.list(side)? } else { units };
    }
    if !is_sequence && Procedures::SEQUENCE.contains(&name.text.as_str()) {
        return Err(name
            .fault(format!("a procedure cannot be called `{}`", name.text))
            .help(format!("for the game's own {0}, write just `{0}:`", name.text)));
    }
    let (mut parameters, mut gives) = (Vec::new(), Vec::new());
    if !is_sequence && cursor.eat("(") && !cursor.eat(")") {
        let parameter = |cursor: &mut Cursor| {
            let name = cursor.new_name("a name")?;
            let default = is_roll.then(|| cursor.expect("=").and_then(|()| cursor.expression()));
            Ok((name, default.transpose()?))
        };
        for (name, default) in cursor.list(parameter)? {
            parameters.push(name);
            defaults.extend(default);
        }
        cursor.expect(")")?;
    }
    if !is_sequence && cursor.eat("gives") {
        gives = cursor.list(Cursor::word)?;
    }
    if cursor.starts_value(0) {
        return Err(cursor
            .expected("`:`")
            .help("join the words of a name with hyphens: `falls-back`"));
    }
    block.next += 1;
    let body = block.body(&mut cursor, line)?;
    let lines = &block.lines[first..block.next];
    let names = lines.iter().flat_map(|line| &line.tokens).skip(2).filter_map(|token| {
        if let Lexeme::Name(name) = &token.lexeme { Some(name.clone()) } else { None }
    });
    let ends = lines.iter().flat_map(|line| &line.tokens).map(|token| token.span.end);
    let span = name.place.span.start..ends.max().unwrap_or_default();
    let (text, plain) = (written(place, lines), plain(place, lines));
    let (has_result, sets) = (block.has_result, std::mem::take(&mut block.sets));
    Ok(Procedure {
        name,
        parameters,
        defaults,
        units,
        gives,
        body: body.into(),
        text,
        plain,
        span,
        has_result,
        sets,
        mentions: names.collect(),
    })
}

fn side(cursor: &mut Cursor) -> Parsed<Name> {
    match cursor.is_at("red") || cursor.is_at("blue") {
        true => cursor.name("a side"),
        false => Err(cursor.expected("`red` or `blue`").help("write `roll volley of red, blue:`")),
    }
}

fn written(place: &Place, lines: &[Line]) -> String {
    let (text, indent) = (&place.source.text, &lines[0].indent);
    let last = lines.iter().flat_map(|line| &line.tokens).last().map_or(0, |token| token.span.end);
    let end = text[last..place.span.end].find('\n').map_or(place.span.end, |at| last + at);
    let first = lines[0].tokens[0].span.start;
    let above = text[place.span.start..first].rsplit('\n').skip(1);
    let mut kept: Vec<&str> = above.take_while(|line| line.trim().starts_with('#')).collect();
    kept.reverse();
    let all = kept.into_iter().chain(text[first..end].lines());
    all.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line).trim_end())).collect()
}

fn plain(place: &Place, lines: &[Line]) -> String {
    let (mut text, mut indents) = (String::new(), Vec::new());
    for line in lines {
        indents.retain(|&outer| outer < line.indent.len());
        text += &"    ".repeat(indents.len());
        indents.push(line.indent.len());
        let mut end = line.tokens[0].span.start;
        for token in &line.tokens {
            let quote = if token.lexeme == Lexeme::Text { "\"" } else { "" };
            let space = if token.span.start > end { " " } else { "" };
            text.extend([space, quote, &place.source.text[token.span.clone()], quote]);
            end = token.span.end;
        }
        text.push('\n');
    }
    text
}
