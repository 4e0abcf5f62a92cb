//! What a replay tells of a procedure.

use engine::dice::{Applied, Dice};

use crate::code::OPEN_END;

/// Lines in a procedure's own words, each with the modifiers and the dice that led up to it.
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub(crate) units: Vec<String>,
    lines: Vec<String>,
    modifiers: Vec<Applied>,
    throws: Vec<String>,
}

impl Account {
    pub fn new(units: &[impl AsRef<str>]) -> Self {
        Self { units: units.iter().map(|name| name.as_ref().into()).collect(), ..Self::default() }
    }

    pub fn modifier(&mut self, applied: Applied) {
        if applied.value != 0.0 && !self.modifiers.contains(&applied) {
            self.modifiers.push(applied);
        }
    }

    pub(crate) fn throw(&mut self, text: String) {
        self.throws.push(text);
    }

    fn details(&mut self) -> String {
        let listed = |same: &[Applied]| {
            let each = |own: &Applied| format!("{:+} {}", own.value, own.name.replace('-', " "));
            format!("{} has {}", same[0].unit, same.iter().map(each).collect::<Vec<_>>().join(", "))
        };
        let modifiers = std::mem::take(&mut self.modifiers);
        let modifiers = modifiers.chunk_by(|a, b| a.unit == b.unit).map(listed);
        modifiers.chain(self.throws.drain(..)).collect::<Vec<_>>().join("; ")
    }

    pub fn say(&mut self, text: String) {
        let details = self.details();
        self.lines.push(if details.is_empty() { text } else { format!("{text} ({details})") });
    }

    /// Dice that no line has spoken for are not left to the next unit's.
    pub(crate) fn end_go(&mut self, unit: usize) {
        if let Some(name) = self.units.get(unit).filter(|_| !self.throws.is_empty()) {
            self.say(format!("{name} throws."));
        }
    }

    /// Hands its lines to the narration, with any dice that no line has spoken for.
    pub fn tell(mut self, dice: &mut impl Dice) {
        self.tell_throws(dice);
    }

    pub(crate) fn tell_throws(&mut self, dice: &mut impl Dice) {
        if !self.throws.is_empty() {
            let details = self.details();
            self.lines.push(format!("({details})"));
        }
        self.tell_lines(dice);
    }

    pub(crate) fn tell_lines(&mut self, dice: &mut impl Dice) {
        self.lines.drain(..).for_each(|line| dice.narrate(|| line));
    }
}

/// Runs of faces: "4+", "2 or less".
pub(crate) fn in_words(faces: &[[i32; 2]]) -> String {
    let run = |&[low, high]: &[i32; 2]| match (low, high) {
        _ if low == -OPEN_END => format!("{high} or less"),
        (_, OPEN_END) => format!("{low}+"),
        _ if low == high => low.to_string(),
        _ => format!("{low} to {high}"),
    };
    faces.iter().map(run).collect::<Vec<_>>().join(" or ")
}

/// With no more than two places, and none that it does not need.
pub(crate) fn figure(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}
