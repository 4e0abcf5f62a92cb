//! Puts a compiled rulebook behind the pointer that the other crates play it through.

use std::sync::Arc;

use wargame::Rules;

/// The tests beside the rules play with loaded dice alone. Leaving out the samplers and the solver
/// spares them most of this crate's build.
pub(crate) fn as_rules(book: impl Rules + 'static) -> Arc<dyn Rules> {
    #[cfg(test)]
    let book = crate::testing::WithoutFights(book);
    Arc::new(book)
}
