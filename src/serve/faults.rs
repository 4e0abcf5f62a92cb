//! Faults as the page shows them, each at its line.

use engine::input::{Fault, normalised};
use serde_json::{Value, json};

pub(super) fn listed<'a>(faults: impl IntoIterator<Item = &'a Fault>) -> Value {
    let one = |Fault { message, help, place }: &Fault| {
        let place = place.as_ref();
        json!({
            "message": message,
            "help": help,
            "file": place.map(|own| page_name(own.source.name.as_ref())),
            "line": place.map(|own| own.line_and_column().0),
            "cell": place.and_then(|own| own.cell()),
        })
    };
    faults.into_iter().map(one).collect()
}

/// The page writes a path with `/`, on any system.
pub(super) fn page_name(path: &std::path::Path) -> String {
    normalised(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
