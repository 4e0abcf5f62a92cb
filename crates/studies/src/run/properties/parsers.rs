//! What is well formed means what it says, and anything else is refused at its place.

use engine::dice::Expression;
use engine::input::{Diagnostics, Source, parse_toml};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{assert_points_at, item, seeded};
use crate::experiment::{HouseRules, Kind, Sweep, listed_paths};
use crate::run::CheckedExperiment;

/// Up to `most` of these pieces, run together.
fn jumble(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..=most).prop_map(|pieces| pieces.concat())
}

const VALUE: &[&str] = &[
    "0",
    "1",
    "7",
    "200",
    "99999999999999999999",
    "1e308",
    "nan",
    "inf",
    "-",
    "+",
    ".",
    "..",
    "…",
    "–",
    " step ",
    "d",
    "D6",
    "%",
    " ",
    "\u{a0}",
    "\"",
    "“",
    "”",
    "'",
    "[",
    "]",
    ",",
    "{ add = ",
    "}",
    "line",
    "none",
    "é",
];

fn sweep(lines: &str) -> (Sweep, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let file = diagnostics.take(parse_toml(&Source::new("test", format!("[sweep]\n{lines}"))));
    (file.map(|file| Sweep::read(&file, &mut diagnostics)).unwrap_or_default(), diagnostics)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn dice_have_the_range_and_mean_of_their_parts(
        parts in vec((any::<bool>(), 1..4i32, 1..13i32), 1..4),
        number in 0..50i32,
        (d, minus, space) in (select(&["d", "D"][..]), select(&["-", "–", "−"][..]), "[ \u{a0}]?"),
    ) {
        let (mut text, mut least, mut most) = (number.to_string(), number, number);
        for (adds, count, sides) in parts {
            text += &format!("{space}{}{space}{count}{d}{sides}", if adds { "+" } else { minus });
            least += if adds { count } else { -count * sides };
            most += if adds { count * sides } else { -count };
        }
        let dist = Expression::read(&item(&text)).unwrap().dist;
        let mean: f64 = dist.chances().map(|(value, chance)| f64::from(value) * chance).sum();
        prop_assert_eq!((dist.least(), dist.most()), (least, most));
        prop_assert!((mean - f64::from(least + most) / 2.0).abs() < 1e-9);
    }

    #[test]
    fn anything_is_dice_or_is_refused(text in jumble(VALUE, 5)) {
        match Expression::read(&item(&text)) {
            Ok(dice) => {
                let again = Expression::parse(&dice.to_string()).unwrap();
                prop_assert!(again.dist.chances().eq(dice.dist.chances()));
            }
            Err(fault) => assert_points_at("test", fault),
        }
    }

    #[test]
    fn a_range_has_both_its_ends_and_every_step_between(
        (first, span, step) in (-500..500i32, 0..500i32, 1..80i32),
        dots in select(&["..", "…", " .. "][..]),
    ) {
        let tenths = |number: i32| f64::from(number) / 10.0;
        let (low, high) = (tenths(first), tenths(first + span));
        let (sweep, _) = sweep(&format!("a = '{low}{dots}{high} step {}'", tenths(step)));
        let wanted = (first..first + span).step_by(step as usize).chain([first + span]).map(tenths);
        prop_assert_eq!(sweep.axes[0].numbers(), Some(wanted.collect()));
    }

    #[test]
    fn any_sweep_has_distinct_cells_or_is_refused(
        key in select(&["a", "'a, b'", "a.b", "'a, a'", "''"][..]),
        value in jumble(VALUE, 6),
        (open, close) in select(&[("", ""), ("'", "'"), ("[", "]"), ("{ add = '", "' }")][..]),
    ) {
        let (sweep, diagnostics) = sweep(&format!("{key} = {open}{value}{close}"));
        let cells: std::collections::BTreeSet<_> =
            (0..sweep.cells()).map(|cell| sweep.describe(cell)).collect();
        prop_assert_eq!(cells.len(), sweep.cells());
        diagnostics.errors.into_iter().for_each(|fault| assert_points_at("test", fault));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_path_with_any_value_makes_a_fight_or_is_refused(
        (set, path) in (0..rules::rule_sets().len(), any::<prop::sample::Index>()),
        kind in select(&[Kind::Engagement, Kind::Battle][..]),
        slip in select(&["", "", "", "", "", ".", "s", ".add", ", range"][..]),
        value in jumble(VALUE, 2),
    ) {
        let rules = HouseRules::plain(rules::rule_sets()[set]).unwrap();
        let mut paths = Vec::new();
        for family in listed_paths(rules.set, kind, None) {
            let prefix = family.prefixes[0].replace("UNITS", "all").replace("OFFICERS", "officers");
            paths.extend(family.paths.iter().map(|path| format!("{prefix}.{}", path.name)));
        }
        let argument = format!("{}{slip}={value}", path.get(&paths).trim_start_matches('.'));
        let unit = format!("{{ type = '{}' }}", rules.book.members("types")[0]);
        let side = if kind == Kind::Battle { format!("{{ units = [{unit}] }}") } else { unit };
        let text = format!("rules = '{}'\nred = {side}\nblue = {side}", rules.name);
        match CheckedExperiment::parse(crate::GAMES, &text, &[&argument]) {
            Ok(CheckedExperiment { plan, .. }) => prop_assert!(plan.cell(0).is_ok()),
            Err(error) => {
                let said = error.to_string();
                let has_place = said.contains("command line:") || said.contains("experiment:");
                prop_assert!(has_place, "{said}");
            }
        }
    }
}
