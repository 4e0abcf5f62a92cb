//! `sandtable price`.

use std::path::Path;

use engine::input::{Diagnostics, Error};
use serde_json::{Value, json};
use studies::experiment::PriceList;
use studies::pricing::Bill;

use super::arguments::typed;
use super::flags::Price;
use super::table::table;
use super::terminal;
use crate::games::GAMES;

pub(super) fn price(flags: &Price) -> Result<String, Error> {
    let budget = flags
        .budget
        .as_ref()
        .map(|text| typed(text).number("--budget", 0.01..=1e12))
        .transpose()?;
    let (prices, mut diagnostics) =
        (PriceList::load(&flags.points, GAMES)?, Diagnostics::default());
    let bills: Vec<_> =
        flags.lists.iter().map(|list| prices.bill(list, budget, &mut diagnostics)).collect();
    let bills: Vec<Bill> = diagnostics.finish(bills.into_iter().collect())?;
    terminal::warn(&diagnostics.warnings);
    let each = flags.lists.iter().zip(&bills);
    if flags.json {
        return Ok(Value::Array(each.map(|(list, bill)| object(list, bill)).collect()).to_string());
    }
    Ok(each.map(|(list, bill)| text(list, bill)).collect::<Vec<_>>().join("\n"))
}

fn object(list: &Path, bill: &Bill) -> Value {
    let lines = bill.lines.iter().map(|line| {
        json!({
            "name": line.name,
            "type": line.kind,
            "count": line.count,
            "stands": line.stands,
            "extras": line.extras,
            "each": line.each,
            "points": line.points(),
        })
    });
    json!({
        "list": list.display().to_string(),
        "total": bill.total,
        "legal": bill.broken.is_empty(),
        "broken": bill.broken,
        "lines": lines.collect::<Vec<_>>(),
    })
}

fn text(list: &Path, bill: &Bill) -> String {
    let shown = |number: Option<f64>| number.map_or(String::new(), |number| number.to_string());
    let mut rows = vec![
        ["Name", "Type", "With", "Stands", "Each", "Count", "Points"].map(String::from).to_vec(),
    ];
    rows.extend(bill.lines.iter().map(|line| {
        let numbers = [line.stands, line.each, Some(line.count as f64), line.points()].map(shown);
        [vec![line.name.clone(), line.kind.clone(), line.extras.join(", ")], numbers.into()]
            .concat()
    }));
    rows.push(
        [vec!["Total".into()], vec![String::new(); 5], vec![bill.total.to_string()]].concat(),
    );
    let broken: String = bill.broken.iter().map(|rule| format!("- {rule}\n")).collect();
    let verdict = if broken.is_empty() { "It is legal." } else { "It is not legal:" };
    format!("{}\n{}{verdict}\n{broken}", list.display(), table(&rows, 3))
}
