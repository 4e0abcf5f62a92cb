//! An army list as rows that the page can edit, and what it costs.

use std::path::Path;
use std::sync::Arc;

use engine::input::{Diagnostics, Error, Parsed};
use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};
use studies::experiment::{HouseRules, Loader, PriceList, muster};
use studies::findings::{Markup, Table};
use studies::pricing::Bill;
use wargame::army::{Row, read_list};

use super::documents::{Document, loader, named, named_rules};
use super::faults::listed;
use super::folder::Folder;

/// Names a list, among the page's files or the folder's.
#[derive(Deserialize)]
pub(super) struct List {
    rules: String,
    files: Vec<Document>,
    list: String,
    /// A points file, or a rule set for its own prices.
    points: Option<String>,
    budget: Option<String>,
}

impl List {
    /// In any form that the commands read.
    fn read(
        &self,
        loader: &mut Loader,
        diagnostics: &mut Diagnostics,
    ) -> Parsed<(HouseRules, Vec<Row>)> {
        let rules = named_rules(&self.rules, loader)?;
        let columns = rules.set.columns_under(&rules.book);
        let rows = read_list(self.list.as_ref(), &mut loader.files, &columns, diagnostics)?;
        Ok((rules, rows))
    }
}

pub(super) fn import(folder: &Folder, request: List) -> Result<Value, Error> {
    let (mut loader, mut diagnostics) = (loader(folder, &request.files)?, Diagnostics::default());
    let list = request.read(&mut loader, &mut diagnostics);
    let list = diagnostics.take(list);
    let (_, rows) = diagnostics.finish(list)?;
    let fields = Vec::from_iter(rows.iter().map(|row| &row.fields));
    Ok(json!({ "rows": fields, "warnings": listed(&diagnostics.warnings) }))
}

/// With no points, it is only checked.
pub(super) fn bill(folder: &Folder, request: List) -> Result<Value, Error> {
    let (mut loader, mut diagnostics) = (loader(folder, &request.files)?, Diagnostics::default());
    let (rules, rows) = request.read(&mut loader, &mut diagnostics)?;
    let rules = Arc::new(rules);
    let budget = request.budget.map(|own| named(&own).number("the budget", 0.01..=1e12));
    let prices = request.points.map(|name| -> Parsed<_> {
        PriceList::under(
            Arc::clone(&rules),
            &loader.points(&named(&name), Path::new(""), rules.set)?,
        )
    });
    let bill = match prices.transpose()? {
        Some(prices) => prices.bill_of_rows(&rows, budget.transpose()?, &mut diagnostics).map(Some),
        None => muster(&rows, &rules, &mut diagnostics).map(|_| None),
    };
    let bill = diagnostics.finish(bill)?;
    Ok(json!({
        "bill": bill.as_ref().map(itemised),
        "csv": as_csv(&rows),
        "warnings": listed(&diagnostics.warnings),
    }))
}

fn itemised(bill: &Bill) -> Value {
    let lines = bill.lines.iter().map(|line| {
        json!({
            "name": line.name,
            "extras": line.extras,
            "points": line.points(),
            "line": line.line,
        })
    });
    json!({ "total": bill.total, "broken": bill.broken, "lines": lines.collect::<Value>() })
}

fn as_csv(rows: &[Row]) -> String {
    let keys = rows.iter().flat_map(|row| row.fields.iter().map(|own| own.0.to_owned()));
    let keys = Vec::from_iter(IndexSet::<String>::from_iter(keys));
    let cells = |row: &Row| {
        keys.iter().map(|key| row.fields.text(key).ok().flatten().unwrap_or_default()).collect()
    };
    let rows = [keys.clone()].into_iter().chain(rows.iter().map(cells)).collect();
    Table { rows, ..Table::default() }.export(Markup::Csv)
}
