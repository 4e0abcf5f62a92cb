//! Faults in the input, and the error that carries them.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, Severity};

use super::Place;

/// In bytes. A longer line of a file is not shown, and a longer message is cut.
const LONGEST_SHOWN: usize = 2_000;

/// The result of reading something that the user wrote.
pub type Parsed<T> = Result<T, Fault>;

/// One thing wrong, where it is, and what to try.
#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: shortened(message.into()), help: None, place: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(shortened(help.into()));
        self
    }

    /// Adds a line under a suggestion, or replaces help that is only a list of choices.
    pub fn also(self, line: String) -> Self {
        match self.help.clone().filter(|help| help.ends_with('?')) {
            Some(suggestion) => self.help(format!("{suggestion}\n{line}")),
            None => self.help(line),
        }
    }

    /// The first place given is the closest to the cause, so it stays.
    pub fn at(mut self, place: &Place) -> Self {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    pub fn is_at(&self, place: &Place) -> bool {
        let is_same = |own: &Place| own.source.name == place.source.name && own.span == place.span;
        self.place.as_ref().is_some_and(is_same)
    }

    /// The message, the line with a pointer under it, and the help.
    pub fn render(&self, severity: Severity, colour: bool) -> String {
        let word = if severity == Severity::Error { "error" } else { "warning" };
        let mut diagnostic = miette::MietteDiagnostic::new(format!("{word}: {}", self.message))
            .with_severity(severity);
        diagnostic.help.clone_from(&self.help);
        let report = match &self.place {
            None => miette::Report::new(diagnostic),
            Some(place) if is_too_wide(place) => {
                let (name, (line, column)) = (&place.source.name, place.line_and_column());
                diagnostic.message += &format!("\nat {name}:{line}:{column}");
                miette::Report::new(diagnostic)
            }
            Some(Place { source, span }) => {
                // A table's span can cover a whole page; its first line is enough.
                let line = source.text.get(span.clone()).and_then(|text| text.lines().next());
                let label = LabeledSpan::underline((span.start, line.map_or(0, str::len)));
                miette::Report::new(diagnostic.with_label(label))
                    .with_source_code(NamedSource::new(&source.name, source.text.clone()))
            }
        };
        let theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler =
            GraphicalReportHandler::new_themed(theme).with_context_lines(1).with_wrap_lines(false);
        let mut text = String::new();
        match handler.render_report(&mut text, report.as_ref()) {
            Ok(()) => self.with_cell(text),
            Err(_) => format!("{}\n", self.message),
        }
    }

    /// A spreadsheet's user looks for a cell, and not for the `:line:column` that miette prints.
    fn with_cell(&self, mut text: String) -> String {
        if let Some(place) = &self.place
            && let Some(cell) = place.cell()
            && let Some(start) = text.find(&format!("{}:", place.source.name))
        {
            let start = start + place.source.name.len();
            let numbers = text[start..].bytes().take_while(|b| *b == b':' || b.is_ascii_digit());
            text.replace_range(start..start + numbers.count(), &format!(", cell {cell}"));
        }
        text
    }

    /// A warning on one line, for when there are too many to show each in full.
    pub fn render_briefly(&self) -> String {
        let place = self.place.as_ref().map(|place| match place.cell() {
            Some(cell) => format!(" ({}, cell {cell})", place.source.name),
            None => format!(" ({}:{})", place.source.name, place.line_and_column().0),
        });
        format!("warning: {}{}", self.message, place.unwrap_or_default())
    }

    /// The same for the same fault at the same place.
    fn identity(&self) -> u64 {
        let place = self.place.as_ref().map(|place| (&place.source.name, place.span.start));
        BuildHasherDefault::<DefaultHasher>::new().hash_one((&self.message, place))
    }
}

/// Whether the line, or one beside it, would flood the screen. Miette panics at 65,536 columns.
fn is_too_wide(place: &Place) -> bool {
    let (line, _) = place.line_and_column();
    let mut shown = place.source.text.lines().skip(line.saturating_sub(3)).take(4);
    shown.any(|line| line.len() > LONGEST_SHOWN)
}

/// A message may quote a value of any length. Its two ends say what is wrong.
fn shortened(mut text: String) -> String {
    if text.len() > LONGEST_SHOWN {
        let kept = LONGEST_SHOWN / 4;
        let cut = text.floor_char_boundary(kept)..text.ceil_char_boundary(text.len() - kept);
        text.replace_range(cut, " … ");
    }
    text
}

/// Gathers faults, so that one reading reports them all.
#[derive(Debug, Default)]
pub struct Diagnostics {
    pub errors: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// Every cell of a sweep may give the same warning.
    seen: HashSet<u64>,
}

impl Diagnostics {
    /// Of errors. The rest show once these are mended; a warning has no second chance.
    const MOST: usize = 20;

    pub fn error(&mut self, fault: Fault) {
        if !self.is_full() && !self.errors.iter().any(|own| own.identity() == fault.identity()) {
            self.errors.push(fault);
        }
    }

    pub fn warn(&mut self, fault: Fault) {
        if self.seen.insert(fault.identity()) {
            self.warnings.push(fault);
        }
    }

    /// Whether any further error would go unreported, so that looking for more is a waste.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= Self::MOST
    }

    /// Keeps the fault, if there is one, so that reading can go on.
    pub fn take<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result.map_err(|fault| self.error(fault)).ok()
    }

    pub fn absorb(&mut self, other: Self) {
        other.errors.into_iter().for_each(|fault| self.error(fault));
        other.warnings.into_iter().for_each(|fault| self.warn(fault));
    }

    /// `value`, if it was read and nothing has gone wrong.
    pub fn finish<T>(&mut self, value: Option<T>) -> Result<T, Error> {
        match value {
            Some(value) if self.errors.is_empty() => Ok(value),
            _ => Err(Error { faults: std::mem::take(&mut self.errors), cause: Cause::Input }),
        }
    }
}

/// Why an experiment could not be read, run or written.
///
/// Its `Display` gives each fault with its file, its line and a suggestion.
#[derive(Debug)]
pub struct Error {
    faults: Vec<Fault>,
    cause: Cause,
}

/// Whose doing an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Input,
    Machine,
    Caller,
}

impl Error {
    /// Whether the fault is in what the user wrote, and not in the machine.
    pub fn is_bad_input(&self) -> bool {
        self.cause == Cause::Input
    }

    /// Whether the run ended because its caller asked it to.
    pub fn is_cancelled(&self) -> bool {
        self.cause == Cause::Caller
    }

    #[doc(hidden)]
    pub fn cancelled() -> Self {
        Self { faults: vec![Fault::new("the run was interrupted")], cause: Cause::Caller }
    }

    /// Something that the input did not cause, such as a full disk.
    #[doc(hidden)]
    pub fn failure(doing: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { faults: vec![Fault::new(format!("cannot {doing}: {cause}"))], cause: Cause::Machine }
    }

    #[doc(hidden)]
    pub fn with_help(self, help: &str) -> Self {
        Self { faults: self.faults.into_iter().map(|fault| fault.help(help)).collect(), ..self }
    }

    #[doc(hidden)]
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    #[doc(hidden)]
    pub fn render(&self, colour: bool) -> String {
        self.faults.iter().map(|fault| fault.render(Severity::Error, colour)).collect()
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self { faults: vec![fault], cause: Cause::Input }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Error {}
