//! What did not fit in a chart.

use indexmap::IndexSet;

/// What the layout had to give up.
#[derive(Default)]
pub(super) struct Omissions {
    /// Texts, in full, that lost their middles.
    pub shortened: IndexSet<String>,
    /// Categories that had no room for a name.
    pub unnamed: IndexSet<String>,
    /// There are more series than ways to draw one.
    pub alike: bool,
}
