//! What can go wrong in drawing.

use std::fmt;

/// A size that cannot be drawn, or a fault in making a file. Odd data is never one: it is drawn.
#[derive(Debug)]
pub struct DrawError(String);

impl DrawError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for DrawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "could not draw the chart: {}", self.0)
    }
}

impl std::error::Error for DrawError {}
