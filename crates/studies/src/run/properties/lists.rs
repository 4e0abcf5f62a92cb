//! Army lists, well and badly made.

use engine::input::Diagnostics;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wargame::army::Roster;

use super::{assert_points_at, seeded};
use crate::experiment::{HouseRules, check_list};

const TYPES: [&str; 3] = ["sepoy-infantry", "fanatics", "sepoy-light-cavalry"];
const CELLS: &[&str] = &[
    "",
    "",
    "",
    "",
    "fanatics",
    "fanatics",
    "officer",
    "type",
    "2",
    "0",
    "1,5",
    "1d6",
    "-",
    "\"",
    "ditto",
    "A",
    "First Brigade",
    "Total",
    "# note",
    "#2",
    "\"a",
    "Reserve",
    "Cavalry",
    "1st Div",
    "|---|",
    "#REF!",
    "é\u{a0}",
    "\n",
];

fn read(text: &str) -> (Option<Roster>, Diagnostics) {
    let (folder, mut diagnostics) = (tempfile::tempdir().unwrap(), Diagnostics::default());
    let (path, rules) =
        (folder.path().join("list.csv"), HouseRules::plain(rules::rule_sets()[0]).unwrap());
    std::fs::write(&path, text).unwrap();
    (check_list(&path, &rules, &mut diagnostics), diagnostics)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_list_gives_its_units_in_their_brigades_however_it_is_laid_out(
        rows in vec((select(&TYPES[..]), 1..4usize, "[A-C]"), 1..8),
        order in Just([0, 1, 2]).prop_shuffle(),
        (separator, ending, quote) in ("[,;\t]", "\r?\n\n?", "\"?"),
    ) {
        let line = |cells: [&str; 3]| {
            let cells = order.map(|column| format!("{quote}{}{quote}", cells[column]));
            cells.join(&separator) + &ending
        };
        let (mut text, mut wanted) = (line(["Type", "count", "BRIGADE"]), Vec::new());
        for (kind, count, brigade) in &rows {
            text += &line([kind, &count.to_string(), brigade]);
            wanted.extend(vec![(*kind, brigade.as_str()); *count]);
        }
        let Roster { units, commands } = read(&text).0.unwrap();
        let found = units.iter().map(|unit| (&*unit.kind, &*commands[unit.command].name));
        prop_assert_eq!(found.collect::<Vec<_>>(), wanted);
    }

    #[test]
    fn any_table_is_an_army_or_is_refused(rows in vec(vec(select(CELLS), 0..5), 1..6)) {
        let rows: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
        let (roster, diagnostics) =
            read(&format!("type,brigade,division,count\nfanatics\n{}", rows.join("\n")));
        let has_units = roster.is_some_and(|own| !own.units.is_empty());
        prop_assert!(has_units || !diagnostics.errors.is_empty());
        diagnostics.errors.into_iter().for_each(|fault| assert_points_at("list.csv", fault));
    }
}
