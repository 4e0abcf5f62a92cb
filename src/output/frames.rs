//! The results as dataframes, in Parquet and CSV.

use std::fs::File;
use std::path::Path;

use polars::prelude::{
    Column, CsvWriter, DataFrame, DataType, ParquetReader, ParquetWriter, PolarsError,
    PolarsResult, SerReader, SerWriter,
};

use super::{Redaction, Staging};
use crate::experiment::{Measure, Sweep};
use crate::field::Deed;
use crate::input::{Error, Item, Value, Word};
use crate::stats::Estimate;
use crate::study::{Fought, Results};

pub(super) const MAIN: &str = "results.parquet";
/// After an estimate's name, in the order of its columns.
pub(super) const ENDS: [&str; 3] = ["", "_low", "_high"];

/// One row of a sweep's main table.
pub(crate) struct CellOdds {
    /// By [`Measure`].
    pub estimates: [Estimate; Measure::ALL.len()],
    pub is_sampled: bool,
}

/// `cell` and the swept paths, for rows that belong to these cells.
pub(super) fn cell_columns(sweep: &Sweep, cells: &[usize]) -> Vec<Column> {
    let mut columns =
        vec![Column::new("cell".into(), cells.iter().map(|&cell| cell as i64).collect::<Vec<_>>())];
    for (index, axis) in sweep.axes.iter().enumerate() {
        let points: Vec<usize> = cells.iter().map(|&cell| sweep.position(cell, index)).collect();
        for (place, name) in axis.columns.iter().enumerate() {
            let values: Vec<&Item> = axis.points.iter().map(|point| &point.values[place]).collect();
            columns.push(typed(name, &values, &points));
        }
    }
    columns
}

/// A column of the narrowest type that holds all of an axis's values.
fn typed(name: &str, values: &[&Item], points: &[usize]) -> Column {
    fn all<T: Copy>(
        values: &[&Item],
        points: &[usize],
        read: impl Fn(&Value) -> Option<T>,
    ) -> Option<Vec<T>> {
        let values: Vec<T> = values.iter().map(|item| read(&item.value)).collect::<Option<_>>()?;
        Some(points.iter().map(|&point| values[point]).collect())
    }
    let number = |value: &Value| match *value {
        Value::Whole(whole) => Some(whole as f64),
        Value::Number(number) => Some(number),
        _ => None,
    };
    if let Some(wholes) =
        all(
            values,
            points,
            |value| if let Value::Whole(whole) = value { Some(*whole) } else { None },
        )
    {
        Column::new(name.into(), wholes)
    } else if let Some(numbers) = all(values, points, number) {
        Column::new(name.into(), numbers)
    } else if let Some(flags) =
        all(values, points, |value| if let Value::Flag(flag) = value { Some(*flag) } else { None })
    {
        Column::new(name.into(), flags)
    } else {
        let texts: Vec<String> = values.iter().map(|item| item.to_string()).collect();
        Column::new(
            name.into(),
            points.iter().map(|&point| texts[point].as_str()).collect::<Vec<_>>(),
        )
    }
}

fn with_interval(name: &str, estimates: &[Estimate]) -> [Column; 3] {
    let column = |suffix: &str, part: fn(&Estimate) -> f64| {
        Column::new(
            format!("{name}{suffix}").into(),
            estimates.iter().map(part).collect::<Vec<_>>(),
        )
    };
    let [value, low, high] = ENDS;
    [column(value, |e| e.value), column(low, |e| e.low), column(high, |e| e.high)]
}

pub(super) fn main_table(results: &Results) -> Vec<Column> {
    if results.plan.procedure.is_some() {
        return roll_table(results);
    }
    let fights: Vec<&Fought> = results.fights().collect();
    let mut columns = cell_columns(&results.plan.sweep, &(0..fights.len()).collect::<Vec<_>>());
    columns.push(Column::new(
        "method".into(),
        fights.iter().map(|fight| fight.method()).collect::<Vec<_>>(),
    ));
    columns.push(Column::new(
        "trials".into(),
        fights.iter().map(|fight| fight.trials() as i64).collect::<Vec<_>>(),
    ));
    for &measure in Measure::ALL {
        columns.extend(with_interval(
            measure.word(),
            &fights.iter().map(|fight| fight.estimate(measure)).collect::<Vec<_>>(),
        ));
    }
    columns
}

/// A row for each value in each cell.
fn roll_table(results: &Results) -> Vec<Column> {
    let words = results.plan.procedure.map_or(&[][..], |procedure| procedure.words);
    let rows = results
        .rolls()
        .enumerate()
        .flat_map(|(cell, throws)| throws.rows().map(move |row| (cell, row, throws.mean())));
    let rows: Vec<(usize, (i32, [f64; 3]), f64)> = rows.collect();
    let mut columns =
        cell_columns(&results.plan.sweep, &rows.iter().map(|row| row.0).collect::<Vec<_>>());
    let values = rows.iter().map(|row| row.1.0);
    columns.push(match words {
        [] => Column::new("value".into(), values.map(i64::from).collect::<Vec<_>>()),
        _ => Column::new(
            "value".into(),
            values.map(|value| words[value as usize]).collect::<Vec<_>>(),
        ),
    });
    for (index, name) in ["chance", "at_least", "at_most"].into_iter().enumerate() {
        columns.push(Column::new(
            name.into(),
            rows.iter().map(|row| row.1.1[index]).collect::<Vec<_>>(),
        ));
    }
    columns.extend(
        words
            .is_empty()
            .then(|| Column::new("mean".into(), rows.iter().map(|row| row.2).collect::<Vec<_>>())),
    );
    columns
}

/// A row for each unit in each cell, with its deeds in an average battle.
pub(super) fn unit_table(results: &Results) -> Vec<Column> {
    let rows = results.fights().enumerate().flat_map(|(cell, fight)| {
        fight.deeds().map(move |(unit, deeds)| (cell, unit, deeds, fight.trials() as i64))
    });
    let rows: Vec<_> = rows.collect();
    let mut columns =
        cell_columns(&results.plan.sweep, &rows.iter().map(|row| row.0).collect::<Vec<_>>());
    columns.push(Column::new(
        "side".into(),
        rows.iter().map(|row| row.1.0.word()).collect::<Vec<_>>(),
    ));
    for (index, name) in ["name", "type", "command"].into_iter().enumerate() {
        columns.push(Column::new(
            name.into(),
            rows.iter().map(|row| row.1.1[index].as_str()).collect::<Vec<_>>(),
        ));
    }
    columns.push(Column::new("trials".into(), rows.iter().map(|row| row.3).collect::<Vec<_>>()));
    for &deed in Deed::ALL {
        columns.extend(with_interval(
            deed.word(),
            &rows.iter().map(|row| row.2[deed as usize]).collect::<Vec<_>>(),
        ));
    }
    columns
}

pub(super) fn write(
    staging: &mut Staging,
    stem: &str,
    columns: Vec<Column>,
    redaction: &Redaction,
) -> Result<(), Error> {
    let (parquet, csv) =
        (staging.create(&format!("{stem}.parquet"))?, staging.create(&format!("{stem}.csv"))?);
    let write = || {
        let columns = reworded(&columns, |text| redaction.text(text))?;
        let for_spreadsheets = reworded(&columns, super::export::for_spreadsheet)?;
        CsvWriter::new(csv).finish(&mut DataFrame::new_infer_height(for_spreadsheets)?)?;
        ParquetWriter::new(parquet).finish(&mut DataFrame::new_infer_height(columns)?)
    };
    write().map(drop).map_err(|cause| Error::failure(format!("write the table `{stem}`"), cause))
}

/// With `change` made to every cell that is text.
fn reworded(columns: &[Column], change: impl Fn(&str) -> String) -> PolarsResult<Vec<Column>> {
    let one = |column: &Column| {
        if column.dtype() != &DataType::String {
            return Ok(column.clone());
        }
        let cells = column.str()?.iter().map(|text| text.map(&change));
        Ok(Column::new(column.name().clone(), cells.collect::<Vec<_>>()))
    };
    columns.iter().map(one).collect()
}

/// Reads back a sweep's main table, which must be as it was written: its `count` cells in order.
pub(super) fn read_cells(path: &Path, count: usize) -> PolarsResult<Vec<CellOdds>> {
    let frame = ParquetReader::new(File::open(path)?).finish()?;
    let numbers = |name: String| {
        let column = frame.column(&name)?.cast(&DataType::Float64)?;
        let values: Option<Vec<f64>> = column.f64()?.iter().collect();
        let short =
            || PolarsError::ShapeMismatch(format!("`{name}` should have {count} rows").into());
        values.filter(|values| values.len() == count).ok_or_else(short)
    };
    let names = Measure::ALL.iter().flat_map(|measure| ENDS.map(|end| format!("{measure}{end}")));
    let (columns, trials) =
        (names.map(numbers).collect::<PolarsResult<Vec<_>>>()?, numbers("trials".into())?);
    let cell = |cell: usize| CellOdds {
        estimates: std::array::from_fn(|measure| {
            let [value, low, high] = [0, 1, 2].map(|end| columns[ENDS.len() * measure + end][cell]);
            Estimate { value, low, high }
        }),
        is_sampled: trials[cell] > 0.0,
    };
    Ok((0..count).map(cell).collect())
}
