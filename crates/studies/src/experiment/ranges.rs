//! The values that a path takes in turn: a list, a range such as `0..30 step 2.5`, or both.

use engine::input::{Fault, Item, Parsed, Value, as_typed};

const MOST_VALUES: usize = 1_000_000;

/// A list's values, with any ranges in it spelt out.
pub fn values(item: &Item) -> Parsed<Vec<Item>> {
    if let Value::Table(members) = &item.value {
        return if members.is_empty() {
            Ok(Vec::new())
        } else {
            Err(item.expected("a list, a range or { add = … }"))
        };
    }
    let mut all = Vec::new();
    for entry in item.list() {
        match &entry.value {
            Value::Text(text) if is_range(&as_typed(text)) => {
                all.extend(range(entry, &as_typed(text))?)
            }
            _ => all.push(entry.clone()),
        }
        if all.len() > MOST_VALUES {
            return Err(too_many(item));
        }
    }
    Ok(all)
}

/// A file's path may hold two dots, but does not start with a number before them.
fn is_range(text: &str) -> bool {
    text.split_once("..").is_some_and(|(first, _)| first.trim().parse::<f64>().is_ok())
}

fn too_many(item: &Item) -> Fault {
    item.fault("this range has more than 1,000,000 values").help("use a larger step")
}

fn range(item: &Item, text: &str) -> Parsed<Vec<Item>> {
    let bad = |cause: &str| {
        item.fault(format!("cannot read the range `{text}`: {cause}"))
            .help("write it like \"15..18\" or \"0..30 step 2.5\"")
    };
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.abs() < 1e12);
    let lower = text.to_lowercase();
    let (ends, step) = lower.split_once("step").map_or((&*lower, None), |(a, b)| (a, Some(b)));
    let (first, last) = ends.split_once("..").unwrap_or((ends, ""));
    let (Some(first), Some(last), Some(step)) = (
        number(first),
        number(last.trim_start_matches('=')).filter(|_| !last.starts_with('.')),
        step.map_or(Some(None), |step| number(step).map(Some)),
    ) else {
        return Err(bad("its ends and its step must be numbers"));
    };
    let step = step.unwrap_or_else(|| usual_step(last - first));
    if step <= 0.0 {
        return Err(bad("its step must be above zero"));
    }
    if last < first {
        return Err(item
            .fault(format!("the range `{text}` is empty: it runs backwards"))
            .help(format!("write \"{last}..{first}\"")));
    }
    // The last step may be a short one, since both ends count.
    let steps = ((last - first) / step - 1e-9).ceil();
    if steps >= MOST_VALUES as f64 {
        return Err(too_many(item));
    }
    let whole = first.fract() == 0.0 && step.fract() == 0.0;
    let value = |index: u32| match (first + f64::from(index) * step).min(last) {
        value if whole && value.fract() == 0.0 => Value::Whole(value as i64),
        // Rounding keeps 0.1 + 0.2 from showing its binary tail.
        value => Value::Number((value * 1e9).round() / 1e9 + 0.0),
    };
    Ok((0..=steps as u32).map(|index| item.with(value(index))).collect())
}

/// Ones, or else the largest decimal place that reaches the other end.
fn usual_step(span: f64) -> f64 {
    let reaches = |step: &f64| (span / step - (span / step).round()).abs() < 1e-6;
    [1.0, 0.1, 0.01].into_iter().find(reaches).unwrap_or(0.001)
}
