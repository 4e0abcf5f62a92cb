//! `trials.parquet`: a row for each trial, streamed so that memory does not grow with their number.

use engine::Monitor;
use engine::input::{Error, Value};
use rayon::prelude::*;
use studies::experiment::{Cell, Sweep};
use studies::run::RunResults;
use studies::sharing::Redaction;
use wargame::army::Side;
use wargame::mechanics::TrialRow;

use super::columns::Column;
use super::folder::{Staging, TRIALS};
use super::parquet_file::ParquetWriter;
use super::tables::cell_columns;

/// The trials in one row group, and in one thread's share of it.
const GROUP: u64 = 1 << 18;
const LOT: u64 = 1 << 8;

pub(super) fn write(
    staging: &mut Staging,
    results: &RunResults,
    redaction: &Redaction,
    monitor: Monitor,
) -> Result<(), Error> {
    let plan = results.plan();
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
    let table = |rows: &[(usize, TrialRow)]| columns(&sweep, rows, has_swaps);
    let mut writer = ParquetWriter::new(staging.create(TRIALS)?, &table(&[])).map_err(failed)?;
    let mut put = |rows: &[(usize, TrialRow)]| match rows {
        [] => Ok(()),
        _ => writer.write(table(rows)).map_err(failed),
    };
    let (mut rows, mut full) = (Vec::new(), Vec::new());
    for (cell, fight) in results.fights().enumerate() {
        let Cell::Fight(any_fight, _) = plan.cell(cell)? else { continue };
        for start in (0..fight.trials()).step_by(GROUP as usize) {
            let end = fight.trials().min(start + GROUP);
            let lots: Vec<u64> = (start..end).step_by(LOT as usize).collect();
            let played = lots
                .into_par_iter()
                .filter(|_| !monitor.is_stopped())
                .flat_map_iter(|lot| any_fight.rows(results.seed, lot..end.min(lot + LOT)));
            // One group is written while the next is played.
            let before = std::mem::take(&mut full);
            rayon::join(|| put(&before), || rows.par_extend(played.map(|row| (cell, row)))).0?;
            monitor.check()?;
            if rows.len() as u64 >= GROUP {
                full = std::mem::take(&mut rows);
            }
        }
    }
    put(&full).and_then(|()| put(&rows))?;
    writer.finish().map_err(failed)
}

fn columns(sweep: &Sweep, rows: &[(usize, TrialRow)], has_swaps: bool) -> Vec<Column> {
    let mut columns = cell_columns(sweep, rows.iter().map(|row| row.0));
    let each = || rows.iter().map(|row| &row.1);
    columns.push(Column::wholes("trial", each().map(|row| row.trial as i64)));
    columns.extend(has_swaps.then(|| Column::flags("swapped", each().map(|row| row.swapped))));
    columns.push(Column::texts("outcome", each().map(|row| row.outcome.word())));
    columns.push(Column::wholes("turns", each().map(|row| row.turns.into())));
    for side in Side::BOTH {
        let strengths = || each().map(|row| &row.strengths[side]);
        columns.extend([
            Column::wholes(&format!("{side}_start"), strengths().map(|own| own.start.into())),
            Column::wholes(&format!("{side}_left"), strengths().map(|own| own.left.into())),
            Column::numbers(&format!("{side}_lost"), strengths().map(|own| own.lost())),
        ]);
    }
    columns
}
