//! The tables of a run: which columns each has.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use engine::input::{Error, Item, Value, Word};
use engine::stats::Estimate;
use studies::experiment::{Measure, Sweep};
use studies::play::FightResult;
use studies::run::RunResults;
use studies::sharing::Redaction;
use studies::study::table::{Datum, ENDS, Table};
use wargame::field::UnitStat;

use super::columns::{Column, Values, write_csv};
use super::parquet_file::{ParquetWriter, read_numbers};

pub(super) const MAIN: &str = "results.parquet";
const UNITS: &str = "units";

/// One row of a sweep's main table.
pub(crate) struct CellOdds {
    /// By [`Measure`].
    pub estimates: [Estimate; Measure::ALL.len()],
    pub is_sampled: bool,
}

/// `cell` and the swept paths, for rows that belong to these cells.
pub(super) fn cell_columns(sweep: &Sweep, cells: impl Iterator<Item = usize>) -> Vec<Column> {
    let cells = Vec::from_iter(cells);
    let mut columns = vec![Column::wholes("cell", cells.iter().map(|&cell| cell as i64))];
    for (index, axis) in sweep.axes.iter().enumerate() {
        let points: Vec<usize> = cells.iter().map(|&cell| sweep.position(cell, index)).collect();
        for (place, name) in axis.columns.iter().enumerate() {
            let values: Vec<&Item> = axis.points.iter().map(|point| &point.values[place]).collect();
            columns.push(swept_column(name, &values, &points));
        }
    }
    columns
}

/// A column of the narrowest type that holds all of an axis's values.
fn swept_column(name: &str, values: &[&Item], points: &[usize]) -> Column {
    let whole = |item: &&Item| if let Value::Whole(own) = item.value { Some(own) } else { None };
    let flag = |item: &&Item| if let Value::Flag(own) = item.value { Some(own) } else { None };
    let number = |item: &&Item| match item.value {
        Value::Number(number) => Some(number),
        _ => whole(item).map(|whole| whole as f64),
    };
    if let Some(wholes) = values.iter().map(whole).collect::<Option<Vec<_>>>() {
        Column::wholes(name, points.iter().map(|&point| wholes[point]))
    } else if let Some(numbers) = values.iter().map(number).collect::<Option<Vec<_>>>() {
        Column::numbers(name, points.iter().map(|&point| numbers[point]))
    } else if let Some(flags) = values.iter().map(flag).collect::<Option<Vec<_>>>() {
        Column::flags(name, points.iter().map(|&point| flags[point]))
    } else {
        Column::texts(name, points.iter().map(|&point| values[point]))
    }
}

fn with_interval(name: &str, estimates: impl Iterator<Item = Estimate>) -> [Column; 3] {
    let parts = Vec::from_iter(estimates.map(|own| [own.value, own.low, own.high]));
    [0, 1, 2].map(|end| {
        Column::numbers(&format!("{name}{}", ENDS[end]), parts.iter().map(|own| own[end]))
    })
}

fn main_table(results: &RunResults) -> Vec<Column> {
    if let Some(procedure) = results.plan().procedure {
        return roll_table(results, procedure.words);
    }
    let mut columns = cell_columns(&results.plan().sweep, 0..results.answers.len());
    columns.push(Column::texts("method", results.fights().map(FightResult::method)));
    columns.push(Column::wholes("trials", results.fights().map(|fight| fight.trials() as i64)));
    for &measure in Measure::ALL {
        let estimates = results.fights().map(|fight| fight.estimate(measure));
        columns.extend(with_interval(measure.word(), estimates));
    }
    columns
}

/// A row for each value in each cell. `words` name the values, unless they are numbers.
fn roll_table(results: &RunResults, words: &[&str]) -> Vec<Column> {
    let rows = results.rolls().enumerate().flat_map(|(cell, throws)| {
        throws
            .rows()
            .map(move |(value, chances)| (cell, value, chances, throws.mean(), throws.trials))
    });
    let rows = Vec::from_iter(rows);
    let mut columns = cell_columns(&results.plan().sweep, rows.iter().map(|row| row.0));
    let values = rows.iter().map(|row| row.1);
    columns.push(match words {
        [] => Column::wholes("value", values.map(i64::from)),
        _ => Column::texts("value", values.map(|value| words[value as usize])),
    });
    for (index, name) in ["chance", "at_least", "at_most"].into_iter().enumerate() {
        columns.push(Column::numbers(name, rows.iter().map(|row| row.2[index])));
    }
    columns.extend(words.is_empty().then(|| Column::numbers("mean", rows.iter().map(|row| row.3))));
    if rows.iter().any(|row| row.4 > 0) {
        columns.push(Column::wholes("trials", rows.iter().map(|row| row.4 as i64)));
    }
    columns
}

/// A row for each unit in each cell, with what it did in an average battle.
fn unit_table(results: &RunResults) -> Vec<Column> {
    let rows = results.fights().enumerate().flat_map(|(cell, fight)| {
        fight
            .unit_stats()
            .map(move |(unit, unit_stats)| (cell, unit, unit_stats, fight.trials() as i64))
    });
    let rows = Vec::from_iter(rows);
    let mut columns = cell_columns(&results.plan().sweep, rows.iter().map(|row| row.0));
    columns.push(Column::texts("side", rows.iter().map(|row| row.1.0.word())));
    for (index, name) in ["name", "type", "command"].into_iter().enumerate() {
        columns.push(Column::texts(name, rows.iter().map(|row| &row.1.1[index])));
    }
    columns.push(Column::wholes("trials", rows.iter().map(|row| row.3)));
    for &unit_stat in UnitStat::ALL {
        columns.extend(with_interval(
            unit_stat.word(),
            rows.iter().map(|row| row.2[unit_stat as usize]),
        ));
    }
    columns
}

fn study_table(Table { rows, .. }: &Table, sweep: &Sweep) -> Vec<Column> {
    let mut columns = cell_columns(sweep, rows.iter().map(|row| row.0));
    let names = rows.first().into_iter().flat_map(|(_, row)| &row.0);
    columns.extend(names.enumerate().map(|(place, (name, _))| {
        study_column(name, &rows.iter().map(|(_, row)| &row.0[place].1).collect::<Vec<_>>())
    }));
    columns
}

/// Of text, unless all the data are of one other type.
fn study_column(name: &str, data: &[&Datum]) -> Column {
    let whole = |datum: &&Datum| if let Datum::Whole(own) = datum { Some(*own) } else { None };
    let number = |datum: &&Datum| if let Datum::Number(own) = datum { Some(*own) } else { None };
    let flag = |datum: &&Datum| if let Datum::Flag(own) = datum { Some(*own) } else { None };
    let text = |datum: &&Datum| match datum {
        Datum::Text(text) => text.clone(),
        Datum::Whole(whole) => Some(whole.to_string()),
        Datum::Number(number) => number.map(|number| number.to_string()),
        Datum::Flag(flag) => Some(flag.to_string()),
    };
    let values = (data.iter().map(whole).collect::<Option<_>>().map(Values::Wholes))
        .or_else(|| data.iter().map(number).collect::<Option<_>>().map(Values::Numbers))
        .or_else(|| data.iter().map(flag).collect::<Option<_>>().map(Values::Flags))
        .unwrap_or_else(|| Values::Texts(data.iter().map(text).collect()));
    Column { name: name.into(), values }
}

/// Each table of a run, with its files' name less the ending. They are made one at a time.
pub(super) fn all<'a>(
    results: &'a RunResults,
    redaction: &'a Redaction,
) -> impl Iterator<Item = (&'static str, Vec<Column>)> + 'a {
    let of_study = results.study.iter().flat_map(|study| &study.tables);
    let of_study = of_study.map(|table| (table.name, study_table(table, &results.plan().sweep)));
    let of_sweep = stems(results).into_iter().filter(|_| results.study.is_none());
    let of_sweep = of_sweep
        .map(|stem| (stem, if stem == UNITS { unit_table(results) } else { main_table(results) }));
    of_study.chain(of_sweep).map(|(stem, mut columns)| {
        columns.iter_mut().for_each(|column| column.reword(|text| redaction.text(text)));
        (stem, columns)
    })
}

pub(super) fn stems(results: &RunResults) -> Vec<&'static str> {
    match &results.study {
        Some(study) => study.tables.iter().map(|table| table.name).collect(),
        None if results.fights().any(|fight| !fight.units.is_empty()) => vec!["results", UNITS],
        None => vec!["results"],
    }
}

/// As `stem.csv` and `stem.parquet`.
pub(super) fn write(
    [parquet, csv]: [impl Write + Send; 2],
    stem: &str,
    columns: Vec<Column>,
) -> Result<(), Error> {
    let doing = format!("write the table `{stem}`");
    write_csv(csv, &columns).map_err(|cause| Error::failure(&doing, cause))?;
    let write = || {
        let mut writer = ParquetWriter::new(parquet, &columns)?;
        writer.write(columns)?;
        writer.finish()
    };
    write().map_err(|cause| Error::failure(&doing, cause))
}

/// Reads back a sweep's main table, which must be as it was written: its `count` cells in order.
pub(super) fn read_cells(
    path: &Path,
    count: usize,
) -> Result<Vec<CellOdds>, Box<dyn std::error::Error>> {
    let names = Measure::ALL.iter().flat_map(|measure| ENDS.map(|end| format!("{measure}{end}")));
    let rows = read_numbers(File::open(path)?, &Vec::from_iter(names.chain(["trials".into()])))?;
    if rows.len() != count {
        return Err(format!("it should have {count} rows").into());
    }
    let cell = |row: &Vec<f64>| CellOdds {
        estimates: std::array::from_fn(|measure| {
            let [value, low, high] = [0, 1, 2].map(|end| row[ENDS.len() * measure + end]);
            Estimate { value, low, high }
        }),
        is_sampled: row.last().is_some_and(|trials| *trials > 0.0),
    };
    Ok(rows.iter().map(cell).collect())
}
