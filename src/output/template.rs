//! Filling in the template of a page.

use chart::escape;
use minijinja::{Environment, UndefinedBehavior, Value};

/// Every value is escaped, and keeps its figures in order, unless the template marks it `safe`.
/// Text that is there to be copied is marked `verbatim`: it is escaped, and gains nothing.
pub(super) fn render(template: &str, values: Value) -> String {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|page, _, value| {
        let text = value.to_string();
        Ok(page.write_str(&if value.is_safe() { text } else { escape(&text) })?)
    });
    environment.add_filter("verbatim", |text: &str| {
        Value::from_safe_string(quick_xml::escape::escape(text).into())
    });
    environment.render_str(template, values).expect("our templates are sound") + "\n"
}
