//! The header of a list: which field each of its columns gives.

use engine::input::{Diagnostics, Fault, Parsed, Place, Word, nearest, slug};

use super::cell::{Cell, Line, words};
use super::unknown_column::{ColumnUse, Unknown};
use super::{ListWords, Rank};

/// What is said of a table that has none of a list's headings.
pub const NO_LIST: &str = "this is not an army list: it has no `type` column";

/// Other headings for a field. They count only where the rules have no field of that name.
const SYNONYMS: [(&str, &[&str]); 5] = [
    ("name", &["unit", "unit-name", "name-of-unit", "title", "designation"]),
    ("count", &["qty", "quantity", "copies", "how-many", "no-of-units", "number-of-units"]),
    ("stands", &["bases", "elements"]),
    ("figures", &["figs"]),
    ("weapon", &["weapons", "weapon-type", "armament"]),
];
/// Words that add nothing to a heading: "Troop type", "No. of bases", "Brigade name".
const FILLERS: [&str; 11] =
    ["unit", "troop", "troops", "no", "number", "num", "of", "each", "per", "name", "level"];
/// These head the troop types in a table that has nothing plainer.
const VAGUE_TYPES: [&str; 6] = ["unit", "units", "troop", "troops", "kind", "class"];

/// How surely a cell heads a column of troop types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TypeHeading {
    Vague,
    Synonym,
    Exact,
}

/// The surest among some cells. Without one they are no header.
pub(super) fn type_heading<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<TypeHeading> {
    let of = |text: &str| match slug(text).as_str() {
        "type" => Some(TypeHeading::Exact),
        name if VAGUE_TYPES.contains(&name) => Some(TypeHeading::Vague),
        _ => field(text, &["type"]).map(|_| TypeHeading::Synonym),
    };
    cells.into_iter().filter_map(of).max()
}

/// The `known` field that a heading means.
pub(super) fn field(heading: &str, known: &[&'static str]) -> Option<&'static str> {
    let find = |name: &str| {
        let synonym = SYNONYMS.iter().find(|(_, others)| others.contains(&name)).map(|own| own.0);
        let meanings = [Some(name), synonym, Rank::spelt(name).map(Rank::word)];
        meanings.into_iter().find_map(|meant| known.iter().copied().find(|&own| Some(own) == meant))
    };
    let mut words = words(heading);
    find(&words.join("-")).or_else(|| {
        words.retain(|word| !FILLERS.contains(&word.as_str()));
        find(&words.join("-"))
    })
}

/// What each column holds, by its heading and by the rows of `units` under it.
pub(super) fn read(
    header: &Line,
    units: &[&Line],
    known: &[&'static str],
    vocabulary: &ListWords,
    diagnostics: &mut Diagnostics,
) -> Parsed<Vec<ColumnUse>> {
    let values = |at: usize| units.iter().filter_map(move |line| line.get(at));
    let mut meant: Vec<_> = header.iter().map(|cell| field(cell.text(), known)).collect();
    let is_exact = |at: usize| known.contains(&&*slug(header[at].text()));
    if !meant.contains(&Some("type")) {
        let merit = |&at: &usize| {
            let types = values(at).filter(|cell| vocabulary.is_type(cell.text())).count();
            (types, type_heading([header[at].text()]))
        };
        let best = (0..header.len()).rev().filter(|&at| !is_exact(at)).max_by_key(merit);
        best.into_iter().for_each(|at| meant[at] = Some("type"));
    }

    let mut columns = vec![ColumnUse::Unheaded; header.len()];
    let (mut order, mut unknown): (Vec<usize>, _) = ((0..header.len()).collect(), Vec::new());
    order.sort_by_cached_key(|&at| (meant[at].is_none(), !is_exact(at)));
    for at in order {
        let Some(field) = meant[at] else {
            unknown.push(at);
            continue;
        };
        let Some(first) = columns.iter().position(|&own| own == ColumnUse::Field(field)) else {
            columns[at] = ColumnUse::Field(field);
            continue;
        };
        let differs = values(at).map(Cell::text).ne(values(first).map(Cell::text));
        if is_exact(at) || differs && !["name", "type"].contains(&field) {
            let fault = header[at].item.fault(format!("there are two `{field}` columns"));
            return Err(fault.help("remove one, or call it `notes`"));
        }
        if differs {
            unknown.push(at);
        } else {
            columns[at] = ColumnUse::Unused;
        }
    }
    let margin = header.iter().take_while(|cell| cell.is_blank()).count();
    let mut absent = known.to_vec();
    absent.retain(|&field| !columns.contains(&ColumnUse::Field(field)));
    for at in unknown {
        let values = values(at).filter(|cell| !cell.is_blank()).collect();
        let column =
            Unknown { heading: &header[at], values, is_first: at <= margin, absent: &absent };
        let read = column.read(known, vocabulary, diagnostics)?;
        absent.retain(|&field| read != ColumnUse::Field(field));
        columns[at] = read;
    }
    Ok(columns)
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
