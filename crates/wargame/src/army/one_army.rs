//! Watches for a second army in a list, which would otherwise be joined to the first.

use std::collections::BTreeSet;

use engine::input::{Parsed, slug};

use super::caption::{is_among, names_army};
use super::cell::{Cell, is_ditto, words};

const APART: &str = "give each army a file or a sheet of its own";

/// What has been seen of a list so far.
#[derive(Default)]
pub(super) struct OneArmy<'a> {
    /// The first unit's side, and the one named last.
    sides: (Option<&'a Cell>, Option<&'a Cell>),
    /// The commands that each run of units has named.
    commands: Vec<String>,
    /// The titles over the first unit, which later pages may repeat.
    first_titles: BTreeSet<String>,
    gap: Gap<'a>,
}

/// What stands between one unit and the next.
#[derive(Default)]
struct Gap<'a> {
    title: Option<&'a Cell>,
    header: Option<&'a Cell>,
    has_heading: bool,
    /// Whether a total, prose or a change of columns has ended the table above.
    is_closed: bool,
}

impl<'a> OneArmy<'a> {
    pub fn side(&mut self, side: &'a Cell) {
        if !is_ditto(side.text()) && side.text() != "-" {
            self.sides.1 = Some(side);
        }
    }

    pub fn note(&mut self, note: &'a Cell) {
        let words = words(note.text());
        let goes_on = words.iter().any(|word| is_among(word, "page continued cont contd"));
        if self.commands.is_empty() {
            self.first_titles.insert(slug(note.text()));
        } else if !goes_on && !self.first_titles.contains(&slug(note.text())) {
            self.gap.is_closed |= note.is_prose;
            let is_title = (1..=5).contains(&words.len()) && !note.text().ends_with('.');
            if names_army(note.text())
                || is_title && !self.gap.has_heading && self.gap.title.is_none()
            {
                self.gap.title = Some(note);
            }
        }
    }

    pub fn header(&mut self, start: &'a Cell, differs: bool) {
        self.gap.header = Some(start);
        self.gap.is_closed |= differs;
    }

    pub fn heading(&mut self) {
        self.gap.has_heading = true;
    }

    pub fn total(&mut self) {
        self.gap.is_closed = true;
    }

    /// At each unit or officer.
    pub fn refuse_second_side(&mut self) -> Parsed<()> {
        self.sides.0 = self.sides.0.or(self.sides.1);
        if let (Some(first), Some(side)) = self.sides
            && slug(first.text()) != slug(side.text())
        {
            let message = format!("this list has two sides: `{}` and `{}`", first.item, side.item);
            let help = format!("{APART}; if they are one army, call the column `notes`");
            return Err(side.item.fault(message).help(help));
        }
        Ok(())
    }

    /// `commands` are those that the unit's own row names.
    pub fn unit(&mut self, commands: String) -> Parsed<()> {
        let Gap { title, header, has_heading, is_closed } = std::mem::take(&mut self.gap);
        let is_new = !commands.is_empty() && !self.commands.contains(&commands);
        let starts_again = !commands.is_empty()
            && matches!(&self.commands[..], [first, _, ..] if *first == commands)
            && !self.commands[1..].contains(&commands);
        let start = (title.filter(|title| header.is_some() || names_army(title.text())))
            .or(header.filter(|_| !has_heading && (starts_again || is_closed && !is_new)));
        if let Some(start) = start.filter(|_| !self.commands.is_empty()) {
            let help = format!("{APART}; or join the tables, or add a heading as in `2nd Brigade`");
            return Err(start
                .item
                .fault("a second army or another table may start here")
                .help(help));
        }
        if self.commands.last() != Some(&commands) {
            self.commands.push(commands);
        }
        Ok(())
    }
}
