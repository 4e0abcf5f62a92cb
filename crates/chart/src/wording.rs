//! Putting an author's words in place of ours.

use std::cell::RefCell;
use std::cmp::Reverse;

use indexmap::IndexSet;

use super::spec::{Axis, Chart, Panel, Plot, Series};
use super::text_block::clean;

/// The replacements, and a record of what they were asked to work on.
#[derive(Default)]
pub struct Wording {
    /// Longest first.
    replacements: Vec<Replacement>,
    /// What stands for the decimal point, if not a full stop.
    decimal_mark: Option<char>,
    phrases: RefCell<IndexSet<String>>,
    /// In the author's order and spelling.
    unused: RefCell<IndexSet<String>>,
}

/// One of the author's `words`: as it was given, as it is sought, and what replaces it.
struct Replacement {
    given: String,
    from: String,
    to: String,
}

const POINT: &str = ".";

impl Wording {
    pub fn new(words: &[(String, String)]) -> Self {
        let replacement = |(given, to): &(String, String)| Replacement {
            given: given.clone(),
            from: clean(given),
            to: to.clone(),
        };
        let (marks, mut replacements): (Vec<_>, Vec<_>) = words
            .iter()
            .map(replacement)
            .filter(|s| !s.from.is_empty())
            .partition(|s| s.from == POINT);
        replacements.sort_by_key(|replacement| Reverse(replacement.from.len()));
        Self {
            replacements,
            decimal_mark: marks.first().and_then(|mark| clean(&mark.to).parse().ok()),
            phrases: RefCell::default(),
            unused: RefCell::new(words.iter().map(|(from, _)| from.clone()).collect()),
        }
    }

    /// The text as the author would have it. What has been put in is never replaced again.
    pub fn say(&self, text: &str) -> String {
        let text = clean(text);
        if text.contains(char::is_alphabetic) {
            self.phrases.borrow_mut().insert(text.clone());
        }
        let (mut said, mut at) = (String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let whole = |replacement: &&Replacement| {
                text[at..].starts_with(&replacement.from)
                    && is_edge(&text, at)
                    && is_edge(&text, at + replacement.from.len())
            };
            if let Some(replacement) = self.replacements.iter().find(whole) {
                self.unused.borrow_mut().shift_remove(&replacement.given);
                said += &replacement.to;
                at += replacement.from.len();
                // "Red's score" for the Sepoys is "Sepoys' score".
                if replacement.to.ends_with('s') && text[at..].starts_with("'s ") {
                    said.push('\'');
                    at += 2;
                }
            } else {
                // Beside decimal commas, "10,000" would be read as ten.
                let spaced = self.decimal_mark == Some(',') && parts_thousands(&text, at);
                if spaced {
                    self.unused.borrow_mut().shift_remove(POINT);
                }
                said.push(if spaced { '\u{202f}' } else { next });
                at += next.len_utf8();
            }
        }
        said
    }

    /// Sets the decimal mark in a finished line. A comma is as wide as a point, so nothing moves.
    pub fn punctuate(&self, line: &str) -> String {
        let Some(mark) = self.decimal_mark else { return line.into() };
        let decimal = |at: usize| {
            let (before, after) = (&line[..at], &line[at + 1..]);
            let (left, right) = (before.trim_end_matches(digit), after.trim_start_matches(digit));
            // A version or a date has more than one point.
            let chained = left.strip_suffix('.').is_some_and(|rest| rest.ends_with(digit))
                || right.strip_prefix('.').is_some_and(|rest| rest.starts_with(digit));
            before.ends_with(digit) && after.starts_with(digit) && !chained
        };
        let set = |(at, c): (usize, char)| {
            if c != '.' || !decimal(at) {
                return c;
            }
            self.unused.borrow_mut().shift_remove(POINT);
            mark
        };
        line.char_indices().map(set).collect()
    }

    pub fn reword(&self, chart: &Chart) -> Chart {
        let mut chart = chart.clone();
        let headings = [&mut chart.title, &mut chart.subtitle].into_iter();
        for text in headings.chain(texts(&mut chart.plot)).chain([&mut chart.footnote]) {
            *text = self.say(text);
        }
        chart
    }

    pub fn phrases(&self) -> Vec<String> {
        self.phrases.borrow().iter().cloned().collect()
    }

    pub fn unused(&self) -> Vec<String> {
        self.unused.borrow().iter().cloned().collect()
    }
}

fn digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether this place is not inside a word or a number.
fn is_edge(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let joins = |a: &str, b: &str| a.ends_with(digit) && b.starts_with(digit);
    !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
        || before.strip_suffix(['.', ',']).is_some_and(|before| joins(before, after))
        || after.strip_prefix(['.', ',']).is_some_and(|after| joins(before, after)))
}

fn parts_thousands(text: &str, at: usize) -> bool {
    let three_digits = |rest: &str| rest.chars().take_while(|&c| digit(c)).count() == 3;
    text[..at].ends_with(digit) && text[at..].strip_prefix(',').is_some_and(three_digits)
}

/// Every text of a plot.
fn texts(plot: &mut Plot) -> Vec<&mut String> {
    fn axis(axis: &mut Axis) -> impl Iterator<Item = &mut String> {
        [&mut axis.label].into_iter().chain(&mut axis.ticks)
    }
    fn titles<T>(panels: &mut [Panel<T>]) -> impl Iterator<Item = &mut String> {
        panels.iter_mut().map(|panel| &mut panel.title)
    }
    fn names(panels: &mut [Panel<Vec<Series>>]) -> impl Iterator<Item = &mut String> {
        panels.iter_mut().flat_map(|Panel { title, data }| {
            [title].into_iter().chain(data.iter_mut().map(|series| &mut series.name))
        })
    }
    match plot {
        Plot::Lines { x, y: value, series_label, panels }
        | Plot::Bars { rows: x, value, series_label, panels }
        | Plot::Dots { rows: x, value, series_label, panels, .. } => {
            axis(x).chain([&mut value.label, series_label]).chain(names(panels)).collect()
        }
        Plot::Distribution { x, series_label, panels } => {
            axis(x).chain([series_label]).chain(names(panels)).collect()
        }
        Plot::Heatmap { x, y, value, panels } => {
            axis(x).chain(axis(y)).chain([&mut value.label]).chain(titles(panels)).collect()
        }
        Plot::Stacked { rows, parts, .. } => {
            axis(rows).chain(parts.iter_mut().map(|part| &mut part.name)).collect()
        }
        Plot::Tornado { rows, value, note_label, panels } => {
            let notes = panels.iter_mut().flat_map(|Panel { title, data }| {
                [title].into_iter().chain(data.iter_mut().map(|swing| &mut swing.note))
            });
            axis(rows).chain([&mut value.label, note_label]).chain(notes).collect()
        }
        Plot::Crossing { x, y, series_label, series, .. } => {
            let names = series.iter_mut().flat_map(|curve| {
                [&mut curve.name].into_iter().chain(curve.crossings.iter_mut().map(|at| &mut at.1))
            });
            [&mut x.label, &mut y.label, series_label].into_iter().chain(names).collect()
        }
        Plot::Histogram { x, count_label, mark_label, panels } => {
            [&mut x.label, count_label, mark_label].into_iter().chain(titles(panels)).collect()
        }
        Plot::Scatter { x, y, .. } => vec![&mut x.label, &mut y.label],
    }
}
