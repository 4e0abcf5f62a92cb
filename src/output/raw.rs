//! `trials.parquet`: a row for each trial, streamed so that memory does not grow with their number.

use polars::prelude::{Column, DataFrame, ParquetWriter, PolarsResult};
use rayon::prelude::*;

use super::folder::TRIALS;
use super::frames::cell_columns;
use super::{Redaction, Staging};
use crate::army::Side;
use crate::experiment::{Cell, Sweep};
use crate::input::{Error, Value};
use crate::mechanics::TrialRow;
use crate::study::Results;

/// The trials in one row group, and in one thread's share of it.
const GROUP: u64 = 1 << 18;
const LOT: u64 = 1 << 11;

pub(super) fn write(
    staging: &mut Staging,
    results: &Results,
    redaction: &Redaction,
) -> Result<(), Error> {
    let plan = &results.plan;
    let mut sweep = plan.sweep.clone();
    for value in
        sweep.axes.iter_mut().flat_map(|axis| &mut axis.points).flat_map(|own| &mut own.values)
    {
        if let Value::Text(text) = &mut value.value {
            *text = redaction.text(text);
        }
    }
    let failed = |cause| Error::failure("write `trials.parquet`", cause);
    let has_swaps = results.fights().any(|fight| fight.playings > 1);
    let table = |rows: &[(usize, TrialRow)]| frame(&sweep, rows, has_swaps).map_err(failed);
    let writer = ParquetWriter::new(staging.create(TRIALS)?);
    let mut writer = writer.batched(table(&[])?.schema()).map_err(failed)?;
    let mut put = |rows: &[(usize, TrialRow)]| writer.write_batch(&table(rows)?).map_err(failed);
    let (mut rows, mut full) = (Vec::new(), Vec::new());
    for (cell, fight) in results.fights().enumerate() {
        let Cell::Fight(contest, _) = plan.cell(cell)? else { continue };
        for start in (0..fight.trials()).step_by(GROUP as usize) {
            let end = fight.trials().min(start + GROUP);
            let lots: Vec<u64> = (start..end).step_by(LOT as usize).collect();
            let played = lots
                .into_par_iter()
                .flat_map_iter(|lot| contest.rows(results.seed, lot..end.min(lot + LOT)));
            // One group is written while the next is played.
            let before = std::mem::take(&mut full);
            let write = || if before.is_empty() { Ok(()) } else { put(&before) };
            rayon::join(write, || rows.par_extend(played.map(|row| (cell, row)))).0?;
            if rows.len() as u64 >= GROUP {
                full = std::mem::take(&mut rows);
            }
        }
    }
    put(&full).and_then(|()| put(&rows))?;
    writer.finish().map(drop).map_err(failed)
}

fn frame(sweep: &Sweep, rows: &[(usize, TrialRow)], has_swaps: bool) -> PolarsResult<DataFrame> {
    let mut columns = cell_columns(sweep, &rows.iter().map(|row| row.0).collect::<Vec<_>>());
    let each = || rows.iter().map(|row| &row.1);
    let whole = |name: &str, of: &dyn Fn(&TrialRow) -> i64| {
        Column::new(name.into(), each().map(of).collect::<Vec<_>>())
    };
    columns.push(whole("trial", &|row| row.trial as i64));
    columns.extend(
        has_swaps.then(|| {
            Column::new("swapped".into(), each().map(|row| row.swapped).collect::<Vec<_>>())
        }),
    );
    columns.push(Column::new(
        "outcome".into(),
        each().map(|row| row.outcome.word()).collect::<Vec<_>>(),
    ));
    columns.push(whole("turns", &|row| i64::from(row.turns)));
    for side in Side::BOTH {
        columns.push(whole(&format!("{side}_start"), &|row| i64::from(row.strengths[side].start)));
        columns.push(whole(&format!("{side}_left"), &|row| i64::from(row.strengths[side].left)));
        columns.push(Column::new(
            format!("{side}_lost").into(),
            each().map(|row| row.strengths[side].lost()).collect::<Vec<_>>(),
        ));
    }
    DataFrame::new_infer_height(columns)
}
