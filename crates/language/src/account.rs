//! What a replay tells of a procedure.

use engine::dice::{Applied, Dice, Line};

/// Lines in a procedure's own words, each with the modifiers and the dice that led up to it.
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub(crate) units: [String; 2],
    lines: Vec<Line>,
    modifiers: Vec<Applied>,
    throws: Vec<String>,
}

impl Account {
    pub fn new(units: [&str; 2]) -> Self {
        Self { units: units.map(str::to_owned), ..Self::default() }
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

    pub(crate) fn say(&mut self, mut text: String, is_heading: bool) {
        if is_heading {
            self.flush();
        } else if let details = self.details()
            && !details.is_empty()
        {
            text += &format!(" ({details})");
        }
        self.lines.push(Line { text, is_heading });
    }

    /// Shows any dice that no line has spoken for, and drops a heading with nothing under it.
    fn flush(&mut self) {
        if !self.throws.is_empty() {
            let text = format!("({})", self.details());
            self.lines.push(Line { text, is_heading: false });
        }
        self.lines.pop_if(|line| line.is_heading);
    }

    /// Hands its lines to the narration.
    pub fn tell(mut self, dice: &mut impl Dice) {
        self.flush();
        self.lines.into_iter().for_each(|line| dice.narrate_line(|| line));
    }
}

/// With no more than two places, and none that it does not need.
pub(crate) fn figure(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}
