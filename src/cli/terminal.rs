//! Results go to standard output; warnings and errors to standard error.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};

use engine::input::{Error, Fault};
use miette::Severity;

/// A name in a list must not be able to move the cursor or recolour the screen.
fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

pub(super) fn say(text: &str) -> Result<(), Error> {
    // A file that was sent to standard output must be all that is there.
    if text.is_empty() {
        return Ok(());
    }
    match writeln!(io::stdout().lock(), "{}", plain(text.trim_end())) {
        // `head` has all that it wanted.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::failure("print the results", cause))
        }
        _ => Ok(()),
    }
}

/// If standard error is closed there is nowhere left to say so.
fn to_stderr(text: &str) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

pub(super) fn note(text: &str) {
    to_stderr(&plain(text));
}

fn report(render: impl Fn(bool) -> String) {
    let bare = render(false);
    let colour = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let safe = plain(&bare);
    to_stderr((if colour && safe == bare { render(true) } else { safe }).trim_end());
}

pub(super) fn complain(error: &Error) {
    report(|colour| error.render(colour));
}

/// The first few of each kind are shown in full, and the rest on a line each.
pub(super) fn warn(warnings: &[Fault]) {
    const MOST_IN_FULL: usize = 3;
    let mut shown = HashMap::<String, usize>::new();
    for warning in warnings {
        let wording = warning.message.split('`').step_by(2).collect::<String>();
        let count = shown.entry(wording.replace(|c: char| c.is_ascii_digit(), "")).or_default();
        *count += 1;
        match *count {
            ..=MOST_IN_FULL => report(|colour| warning.render(Severity::Warning, colour)),
            _ => note(&warning.render_briefly()),
        }
    }
}
