//! The tables of a `roll`.

use chart::percent;
use engine::dice::Applied;
use engine::stats::evenly;
use wargame::mechanics::{Procedure, Throws};

use super::{Table, TableLimits, caption};
use crate::experiment::Sweep;

/// The tail of a large pool is summed into one row from here on.
const RARE: f64 = 0.0005;

pub fn tables(
    sweep: &Sweep,
    rolls: &[&Throws],
    procedure: &Procedure,
    room: TableLimits,
) -> Vec<Table> {
    if sweep.axes.is_empty() {
        return [chances(rolls[0], procedure)].into_iter().chain(modifiers(rolls[0])).collect();
    }
    let mut values = Throws::values_among(rolls, RARE);
    let is_thinned = values.len() > room.columns + 4 || rolls.len() > 2 * room.rows;
    values.truncate(room.columns + 4);
    let labels = sweep.axes.iter().map(|axis| axis.label.clone());
    let header = labels.chain(["Mean".into()]).chain(values.iter().map(|&own| procedure.word(own)));
    let row = |cell: usize| {
        let mean = procedure.words.is_empty().then(|| format!("{:.2}", rolls[cell].mean()));
        let chances = values.iter().map(|&own| percent(rolls[cell].chance(own), 1));
        let labels = sweep.points(cell).map(|(_, point)| point.label.clone());
        labels.chain([mean.unwrap_or_default()]).chain(chances).collect()
    };
    let rows = evenly(rolls.len(), 2 * room.rows).into_iter().map(row);
    let rows = [header.collect()].into_iter().chain(rows).collect();
    let table = Table::new(format!("{}:", caption::about(procedure)), rows);
    vec![Table { words: sweep.axes.len(), ..table }.thinned(is_thinned)]
}

fn chances(throws: &Throws, procedure: &Procedure) -> Table {
    let mut rows = vec![["", "chance", "at least", "at most"].map(String::from).to_vec()];
    for (index, (value, [chance, at_least, at_most])) in throws.rows().enumerate() {
        let is_tail =
            procedure.words.is_empty() && at_least < RARE && index + 1 < throws.chances.len();
        let (label, shares) = match is_tail {
            true => (format!("{value}+"), [at_least, at_least, 1.0]),
            false => (procedure.word(value), [chance, at_least, at_most]),
        };
        rows.push([label].into_iter().chain(shares.map(|share| percent(share, 1))).collect());
        if is_tail {
            break;
        }
    }
    let mean = procedure.words.is_empty().then(|| format!("Mean: {:.3}", throws.mean()));
    let table = Table::new(format!("{}:", caption::about(procedure)), rows);
    Table { note: mean.unwrap_or_default(), ..table }
}

fn modifiers(throws: &Throws) -> Option<Table> {
    let row = |(own, chance): &(Applied, f64)| {
        let when = (*chance < 1.0).then(|| format!("{} of the time", percent(*chance, 0)));
        vec![
            format!("{:+}", own.value),
            own.name.clone(),
            own.unit.clone(),
            when.unwrap_or_default(),
        ]
    };
    let header = ["value", "name", "unit", "applies"].map(String::from).to_vec();
    let rows = [header].into_iter().chain(throws.modifiers.iter().map(row)).collect();
    (!throws.modifiers.is_empty()).then(|| Table { words: 4, ..Table::new("Modifiers:", rows) })
}
