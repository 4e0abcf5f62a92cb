//! Rule sets whose lowest command is not the brigade.

use engine::input::{Diagnostics, Item, Setting, Settings, Source};

use super::*;

fn arm(kind: &str) -> Arm {
    if kind == "guns" { Arm::Artillery } else { Arm::Infantry }
}

/// Each unit's commands from the bottom up, and the warnings.
fn muster(lowest: LowestCommand, list: &str, paths: &[&str]) -> (Vec<String>, Vec<String>) {
    let columns = Columns {
        unit: vec!["type"],
        officer: vec!["rating"],
        lowest,
        vocabulary: Box::new(|| {
            Ok(ListWords::new(["foot", "guns"].map(|id| (id, arm(id))), [("", ""); 0]))
        }),
    };
    let (source, mut diagnostics) = (Source::new("a.csv", list), Diagnostics::default());
    let vocabulary = (columns.vocabulary)().unwrap();
    let lines = table::lines(&source, &columns.all(), &vocabulary).unwrap();
    let rows =
        table::rows(&lines, &source.whole(), (&columns, &vocabulary), &mut diagnostics).unwrap();
    let mut changes = Settings::default();
    for (path, setting) in paths.iter().map(|path| Setting::argument(path).unwrap()) {
        changes.set(&path, setting);
    }
    let troop_type = |item: &Item| Ok((item.to_string(), arm(&item.to_string())));
    let roster = Roster::muster(&rows, &changes, (&columns, 1), &troop_type, &mut diagnostics);
    let roster = diagnostics.finish(roster).unwrap();
    let spell = |command: usize| {
        let Command { name, officer, .. } = &roster.commands[command];
        format!("{name}{}", officer.text("rating").unwrap().unwrap_or_default())
    };
    let chains = roster.units.iter().map(|unit| {
        roster.chain(unit.command).take_while(|&c| c > 0).map(spell).collect::<Vec<_>>().join("<")
    });
    (chains.collect(), diagnostics.warnings.into_iter().map(|fault| fault.message).collect())
}

#[test]
fn divisions_of_a_corps_can_be_the_lowest_commands() {
    let (chains, warnings) = muster(
        LowestCommand { rank: Rank::Division, units: 6 },
        "corps,division,brigade,type\nI,A,Iron,foot\n,,,foot\n,B,,foot\nII,,,foot\n,,,guns",
        &["corps.ii.rating=2", "b.rating=3"],
    );
    assert_eq!(chains, ["A<I", "A<I", "B3<I", "Division 1 (infantry)<II2", "II2"]);
    assert_eq!(warnings[0], "a brigade is no level of command in these rules");
}

#[test]
fn regiments_stand_within_brigades_or_alone_and_take_in_loose_companies() {
    let (chains, warnings) = muster(
        LowestCommand { rank: Rank::Regiment, units: 3 },
        "brigade,regiment,type,count,rating\nA,1st,foot\n,,foot\n,,officer,,4\n,1st,officer,,5\n,\
         2nd,foot\n-,3rd,foot\n-,-,foot,4",
        &["regiment.2nd.count=2"],
    );
    let (one, two) = ("Regiment 1 (infantry)", "Regiment 2 (infantry)");
    assert_eq!(chains, ["1st5<A", "1st5<A", "2nd<A", "2nd<A", "3rd", one, one, two, two]);
    assert_eq!(warnings, [""; 0]);
}
