//! Filling in the template of a page.

use minijinja::{Environment, UndefinedBehavior, Value};

use crate::output::chart::escape;

/// Every value is escaped, and keeps its figures in order, unless the template marks it `safe`.
pub(super) fn render(template: &str, values: Value) -> String {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|page, _, value| {
        let text = value.to_string();
        Ok(page.write_str(&if value.is_safe() { text } else { escape(&text) })?)
    });
    environment.render_str(template, values).expect("our templates are sound") + "\n"
}
