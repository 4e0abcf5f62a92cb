//! Statements, and the blocks that indenting makes of them.

use engine::input::{Fault, Parsed, Place, nearest};

use super::cursor::{Cursor, RESERVED};
use crate::syntax::{Action, Expr, Form, Operator, Phrase, Pick, Statement, Verb};
use crate::token::{Lexeme, Line, lines};

const MOST_DEPTH: u32 = 20;
const STARTS: [&str; 11] = [
    "if",
    "otherwise",
    "repeat",
    "for",
    "result",
    "add",
    "subtract",
    "reroll",
    "shuffle",
    "say",
    "stop",
];

/// What can follow `for` on a table.
const PICKS: [(&str, Pick); 11] = [
    ("each unit", Pick::EveryUnit),
    ("each own unit", Pick::Unit),
    ("each routing unit", Pick::Router),
    ("the next unit", Pick::NextUnit),
    ("each friend", Pick::Friend),
    ("each enemy", Pick::Enemy),
    ("the nearest enemy", Pick::Nearest),
    ("its target", Pick::Target),
    ("its charge", Pick::Charge),
    ("its foe", Pick::Foe),
    ("its melee", Pick::Melee),
];

/// Reads lines, from `next` on.
pub(super) struct Block<'a> {
    pub place: &'a Place,
    pub lines: &'a [Line],
    pub next: usize,
    pub depth: u32,
    pub has_result: bool,
    pub sets: Vec<String>,
}

impl<'a> Block<'a> {
    /// The colon that ends `head`, and what follows it on the line or is indented under it.
    pub fn body(&mut self, cursor: &mut Cursor<'a>, head: &'a Line) -> Parsed<Vec<Statement>> {
        if cursor.peek(0).is_none() {
            let fault = Fault::new("this line needs a colon at its end").at(&cursor.place());
            return Err(fault.help("add `:`, and indent the lines that belong under it"));
        }
        cursor.expect(":")?;
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            let fault = Fault::new(format!("this is nested over {MOST_DEPTH} deep"));
            return Err(fault.at(&cursor.place()).help("make a procedure of the inner part"));
        }
        let body = match cursor.peek(0) {
            Some(_) => vec![self.statement(cursor, head)?],
            None => self.indented(&cursor.since(0), &head.indent)?,
        };
        self.depth -= 1;
        Ok(body)
    }

    fn indented(&mut self, head: &Place, outer: &str) -> Parsed<Vec<Statement>> {
        let (mut body, first) = (Vec::new(), self.next);
        while let Some(line) =
            self.lines.get(self.next).filter(|own| !outer.starts_with(&own.indent))
        {
            let mut cursor = Cursor::new(self.place, &line.tokens);
            let indent = &self.lines[first].indent;
            if line.indent != *indent || !indent.starts_with(outer) {
                let has_tabs = [&line.indent, indent, outer].iter().any(|own| own.contains('\t'));
                let help = if has_tabs {
                    "indent with tabs or with spaces, but not with both"
                } else {
                    "indent only under a line that ends with a colon, and each line alike"
                };
                let fault = Fault::new("this line does not line up with those above it");
                return Err(fault.at(&cursor.place()).help(help));
            }
            self.next += 1;
            body.push(self.statement(&mut cursor, line)?);
        }
        if body.is_empty() {
            let fault = Fault::new("nothing is indented under this line").at(head);
            return Err(fault.help("put four spaces before each line that belongs to it"));
        }
        Ok(body)
    }

    /// The next line, if it is level with `head` and starts with one of these words.
    fn sequel(&mut self, head: &Line, words: &[&str]) -> Option<(Cursor<'a>, &'a Line)> {
        let line = self.lines.get(self.next).filter(|line| line.indent == head.indent)?;
        let mut cursor = Cursor::new(self.place, &line.tokens);
        words.iter().find(|word| cursor.eat(word))?;
        self.next += 1;
        Some((cursor, line))
    }

    fn statement(&mut self, cursor: &mut Cursor<'a>, line: &'a Line) -> Parsed<Statement> {
        let start = cursor.at;
        let action = match cursor.ahead(0) {
            "if" => self.branches(cursor, line)?,
            "repeat" if cursor.ahead(1) != "=" => self.repeat(cursor, line)?,
            "for" if cursor.ahead(1) != "=" => self.for_each(cursor, line)?,
            _ => {
                let action = simple(cursor)?;
                cursor.finish()?;
                action
            }
        };
        self.has_result |= matches!(action, Action::Result(_));
        match &action {
            Action::Set(name, _) | Action::ForNumbers { name, .. } | Action::Shuffle(name, _) => {
                self.sets.push(name.text.clone());
            }
            Action::ForDice(pools, _) => {
                self.sets.extend(pools.iter().map(|own| own.0.text.clone()))
            }
            _ => {}
        }
        Ok(Statement { action, place: cursor.since(start) })
    }

    fn branches(&mut self, cursor: &mut Cursor<'a>, line: &'a Line) -> Parsed<Action> {
        cursor.expect("if")?;
        let mut branches = vec![(cursor.expression()?, self.body(cursor, line)?)];
        while let Some((mut cursor, line)) = self.sequel(line, &["otherwise", "else"]) {
            if !cursor.eat("if") {
                return Ok(Action::If(branches, self.body(&mut cursor, line)?));
            }
            branches.push((cursor.expression()?, self.body(&mut cursor, line)?));
        }
        Ok(Action::If(branches, Vec::new()))
    }

    fn repeat(&mut self, cursor: &mut Cursor<'a>, line: &'a Line) -> Parsed<Action> {
        let place = cursor.place();
        cursor.expect("repeat")?;
        if cursor.eat("until") {
            let (condition, body) = (cursor.expression()?, self.body(cursor, line)?);
            return Ok(Action::Until { condition, body, tests_first: true });
        }
        let forms = "write `repeat 3 times:` or `repeat until …:`; or `repeat:`, with \
                     `until …` on the line after its block";
        if cursor.is_at(":") {
            let body = self.body(cursor, line)?;
            let (mut cursor, _) = (self.sequel(line, &["until"]))
                .ok_or_else(|| Fault::new("this `repeat` never ends").at(&place).help(forms))?;
            let condition = cursor.expression()?;
            return cursor.finish().map(|()| Action::Until { condition, body, tests_first: false });
        }
        let times = cursor.expression()?;
        cursor.expect("times").map_err(|fault| fault.help(forms))?;
        Ok(Action::Repeat(times, self.body(cursor, line)?))
    }

    fn for_units(&mut self, pick: Pick, cursor: &mut Cursor<'a>, line: &'a Line) -> Parsed<Action> {
        let is_needed = matches!(pick, Pick::Friend | Pick::Enemy);
        let within = match is_needed || pick == Pick::Target && cursor.is_at("within") {
            true => Some(cursor.expect("within").and_then(|()| cursor.expression())?),
            false => None,
        };
        let (body, mut otherwise) = (self.body(cursor, line)?, Vec::new());
        if !pick.is_many()
            && let Some((mut cursor, line)) = self.sequel(line, &["otherwise", "else"])
        {
            otherwise = match cursor.is_at("if") {
                true => vec![self.statement(&mut cursor, line)?],
                false => self.body(&mut cursor, line)?,
            };
        }
        Ok(Action::ForUnits { pick, within, body, otherwise })
    }

    fn for_each(&mut self, cursor: &mut Cursor<'a>, line: &'a Line) -> Parsed<Action> {
        let forms = "write `for each side:`, `for each face in pool:` or `for each rank from 1 to \
                     3:`; for a number of hits, `repeat hits times:`";
        cursor.expect("for")?;
        if !["in", "from", ","].contains(&cursor.ahead(2))
            && let Some(pick) = cursor.eat_one(&PICKS)
        {
            return self.for_units(pick, cursor, line);
        }
        let on_table = PICKS.map(|own| format!("`for {}`", own.0)).join(", ");
        let forms = &*format!("{forms}\non a table, also: {on_table}");
        cursor.expect("each").map_err(|fault| fault.help(forms))?;
        if cursor.ahead(1) != "in" && cursor.ahead(1) != "from" && cursor.eat("side") {
            return Ok(Action::ForSides(self.body(cursor, line)?));
        }
        let mut names = cursor.list(|cursor| cursor.new_name("a name"))?;
        if names.len() == 1 && cursor.eat("from") {
            let from = cursor.expression()?;
            cursor.expect("to")?;
            let (name, to) = (names.remove(0), cursor.expression()?);
            return Ok(Action::ForNumbers { name, from, to, body: self.body(cursor, line)? });
        }
        cursor.expect("in").map_err(|fault| fault.help(forms))?;
        let pools = cursor.list(Cursor::expression)?;
        if pools.len() != names.len() {
            return Err(names[0]
                .fault("there must be one name for each pool")
                .help("write `for each mine, theirs in attack, defence:`"));
        }
        Ok(Action::ForDice(names.into_iter().zip(pools).collect(), self.body(cursor, line)?))
    }
}

/// A statement with no block under it.
fn simple(cursor: &mut Cursor) -> Parsed<Action> {
    let (start, first, second) = (cursor.at, cursor.ahead(0), cursor.ahead(1));
    if second == "=" {
        if RESERVED.contains(&first) {
            return Err(Fault::new(format!("`{first}` is a word of the language"))
                .at(&cursor.place())
                .help("choose another name, such as `throw`, `pool` or `score`"));
        }
        let name = cursor.name("a name")?;
        cursor.at += 1;
        return Ok(Action::Set(name, cursor.expression()?));
    }
    let is_unit = ["own", "enemy", "red", "blue"].contains(&first);
    if is_unit || ["loses", "routs", "wins"].contains(&second) && first != "result" {
        let unit = cursor.name("a unit")?;
        let (verb, has_value) = cursor.eat_one(&Verb::ALL).ok_or_else(|| {
            let all = Verb::ALL.map(|own| own.0);
            let fault = cursor.expected("what the unit does");
            match nearest(second, all) {
                Some(near) => fault.help(format!("did you mean `{near}`?")),
                None => fault.help(format!("write one of: {}", all.join(", "))),
            }
        })?;
        return Ok(Action::Does(unit, verb, has_value.then(|| cursor.expression()).transpose()?));
    }
    let changes = [("add", (Operator::Add, "to")), ("subtract", (Operator::Subtract, "from"))];
    if let Some((operator, word)) = cursor.eat_one(&changes) {
        let amount = cursor.expression()?;
        cursor.expect(word)?;
        let name = cursor.name("a name")?;
        let old = Expr { form: Form::Name(name.text.clone()), place: name.place.clone() };
        let sum = cursor.made(start, Form::Binary(operator, Box::new([old, amount])));
        return Ok(Action::Set(name, sum));
    }
    Ok(if cursor.eat("result") {
        Action::Result(cursor.expression()?)
    } else if cursor.eat("stop") {
        Action::Stop
    } else if cursor.eat("end in a draw") {
        Action::Draw
    } else if cursor.eat("check for victory") {
        Action::CheckForVictory
    } else if cursor.eat("reroll") || cursor.eat("re-roll") {
        let faces = cursor.faces(true)?;
        cursor.expect("in").map_err(|fault| fault.help("write `reroll 1 in pool`"))?;
        Action::Reroll(faces, cursor.name("the name of a pool")?)
    } else if cursor.eat("shuffle") {
        shuffle(cursor)
            .map_err(|fault| fault.help("write `shuffle deck = 3 of move, 1 of halt`"))?
    } else if cursor.eat("say") {
        say(cursor)?
    } else if cursor.peek(1) == Some(&Lexeme::Text) && cursor.eat("refuse") {
        cursor.at += 1;
        Action::Refuse(cursor.since(cursor.at - 1).text().into())
    } else {
        call(cursor)?
    })
}

fn call(cursor: &mut Cursor) -> Parsed<Action> {
    let (first, place) = (cursor.ahead(0), cursor.place());
    let call = cursor.primary().ok().filter(|call| {
        cursor.peek(0).is_none()
            && matches!(call.form, Form::Name(_) | Form::Call(..) | Form::For(_))
    });
    call.map(Action::Call).ok_or_else(|| {
        let help = match (first, nearest(first, STARTS)) {
            ("otherwise" | "else", _) => "line it up under its `if`".into(),
            ("until", _) => "line it up under its `repeat:`".into(),
            ("procedure", _) => "start each procedure at the left margin".into(),
            ("return", _) => "write `result`".into(),
            ("while", _) => "write `repeat until …:`".into(),
            ("let" | "set", _) => "write just `name = value`".into(),
            ("roll", _) => "give the throw a name, as in `hits = roll 5 dice needing 4+`".into(),
            (_, Some(near)) => format!("did you mean `{near}`?"),
            _ => format!(
                "a line is `name = value`, `enemy loses …`, the name of a procedure, or starts \
                 with one of: {}",
                STARTS.join(", ")
            ),
        };
        Fault::new(format!("cannot read this line, which starts with `{}`", place.text()))
            .at(&place)
            .help(help)
    })
}

fn shuffle(cursor: &mut Cursor) -> Parsed<Action> {
    let name = cursor.new_name("a name for the deck")?;
    cursor.expect("=")?;
    let cards = cursor.list(|cursor| {
        let count = cursor.sum()?;
        cursor.expect("of")?;
        Ok((count, cursor.unary()?))
    })?;
    Ok(Action::Shuffle(name, cards))
}

fn say(cursor: &mut Cursor) -> Parsed<Action> {
    if cursor.peek(0) != Some(&Lexeme::Text) {
        return Err(cursor.expected("words in quotes").help("write say \"{own} scores {hits}.\""));
    }
    let (mut rest, mut phrases) = (cursor.place(), Vec::new());
    cursor.at += 1;
    while let Some(open) = rest.text().find('{') {
        let close = rest.text()[open..].find('}').ok_or_else(|| {
            Fault::new("a { is not closed").at(&rest).help("write a value as {hits}")
        })?;
        let inner = rest.source.at(rest.span.start + open + 1..rest.span.start + open + close);
        let tokens: Vec<_> = lines(&inner)?.into_iter().flat_map(|line| line.tokens).collect();
        let mut cursor = Cursor::new(&inner, &tokens);
        phrases.push(Phrase::Text(rest.text()[..open].to_owned()));
        phrases.push(Phrase::Value(cursor.expression()?));
        cursor.finish()?;
        rest.span.start = inner.span.end + 1;
    }
    phrases.push(Phrase::Text(rest.text().to_owned()));
    Ok(Action::Say(phrases))
}
