//! The header of a list: what each of its columns holds.

use super::table::{Cell, Line};
use crate::input::{Fault, Findings, Item, Parsed, Place, nearest, slug};

/// What is said of a table that has none of a list's headings.
pub(crate) const NO_LIST: &str = "this is not an army list: it has no `type` column";

/// A heading with one of these is the player's own, if its other words are `QUALIFIERS`.
const EXTRAS: [&str; 11] = [
    "note", "notes", "remarks", "comment", "comments", "point", "points", "pts", "cost", "costs",
    "total",
];
const QUALIFIERS: [&str; 5] = ["each", "per", "unit", "stand", "value"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Field(&'static str),
    Extra,
    Unheaded,
}

pub(super) fn is_header<'a>(cells: impl IntoIterator<Item = &'a Item>) -> bool {
    cells.into_iter().any(|cell| cell.is("type"))
}

pub(super) fn read(
    header: &Line,
    known: &[&'static str],
    findings: &mut Findings,
) -> Parsed<Vec<Column>> {
    let names: Vec<String> = header.iter().map(|cell| slug(cell.text())).collect();
    let absent: Vec<&str> = known
        .iter()
        .copied()
        .filter(|field| field.len() > 1 && !names.iter().any(|name| name == field))
        .collect();
    let mut columns = Vec::new();
    for (Cell { item: cell, .. }, name) in header.iter().zip(&names) {
        let column = match known.iter().find(|field| *field == name) {
            Some(field) if columns.contains(&Column::Field(field)) => {
                let fault = cell.fault(format!("there are two `{name}` columns"));
                return Err(fault.help("remove one"));
            }
            Some(field) => Column::Field(field),
            None if cell.to_string().is_empty() => Column::Unheaded,
            None if is_extra(name) => Column::Extra,
            None => {
                if let Some(near) = nearest(name, &absent) {
                    let help = format!("did you mean `{near}`? If not, call the column `notes`");
                    return Err(cell.fault(format!("unknown column `{cell}`")).help(help));
                }
                let help = format!("the columns that count are: {}", known.join(", "));
                findings.warn(cell.fault(format!("the column `{cell}` is not used")).help(help));
                Column::Extra
            }
        };
        columns.push(column);
    }
    Ok(columns)
}

fn is_extra(name: &str) -> bool {
    name.split('-').any(|word| EXTRAS.contains(&word))
        && name.split('-').all(|word| EXTRAS.contains(&word) || QUALIFIERS.contains(&word))
}

/// The fault of a table with no header, at the cell that most nearly makes one.
pub(super) fn missing(lines: &[Line], known: &[&str], whole: &Place) -> Fault {
    let cells = || lines.iter().take(100).flatten();
    let is_near = |cell: &&Cell| {
        let name = slug(cell.text());
        name.ends_with("-type") || nearest(&name, ["type"]).is_some()
    };
    let fault = Fault::new("this army list has no `type` column");
    if let Some(near) = cells().find(is_near) {
        let help = format!("if `{}` holds the troop types, call it `type`", near.item);
        return fault.at(&near.item.place).help(help);
    }
    match cells().find(|cell| known.iter().any(|field| field.len() > 1 && cell.item.is(field))) {
        Some(heading) => fault.at(&heading.item.place),
        None => Fault::new(NO_LIST).at(cells().next().map_or(whole, |cell| &cell.item.place)),
    }
    .help("a list starts with a header such as: type,stands,brigade")
}
