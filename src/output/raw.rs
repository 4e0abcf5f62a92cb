//! `trials.parquet`: a row for each trial, streamed so that memory does not grow with their number.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use engine::Monitor;
use engine::input::{Error, Value};
use rayon::prelude::*;
use studies::experiment::{Cell, Kind, Plan, Sweep};
use studies::play::TrialRows;
use studies::run::RunResults;
use studies::sharing::Redaction;
use wargame::army::Side;
use wargame::mechanics::Trials;

use super::columns::Column;
use super::folder::{Staging, TRIALS};
use super::parquet_file::ParquetWriter;
use super::parquet_pages::Pages;
use super::tables::cell_columns;

/// The trials in one row group.
const GROUP: u64 = 1 << 18;
/// And those that one thread plays at a time, of an engagement and of a battle.
const LOTS: [u64; 2] = [1 << 14, 1 << 6];

/// Some trials of a cell. Its lots share one fight, which learns as it plays.
struct Lot {
    cell: usize,
    fight: Arc<OnceLock<Option<Cell>>>,
    trials: Range<u64>,
}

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
    let names = columns(&TrialRows::default(), &sweep, has_swaps);
    let mut writer = ParquetWriter::new(staging.create(TRIALS)?, &names).map_err(failed)?;

    let size = LOTS[usize::from(plan.kind == Kind::Battle)];
    let mut lots = results.fights().enumerate().flat_map(|(cell, fight)| {
        let (shared, count) = (Arc::default(), fight.trials());
        let lot = move |start: u64| Lot {
            cell,
            fight: Arc::clone(&shared),
            trials: start..count.min(start + size),
        };
        (0..count).step_by(size as usize).map(lot)
    });
    let mut groups = std::iter::from_fn(|| {
        let (mut group, mut count) = (Vec::new(), 0);
        while let Some(lot) = (count < GROUP).then(|| lots.next()).flatten() {
            count += lot.trials.end - lot.trials.start;
            group.push(lot);
        }
        (count > 0).then_some(group)
    });
    let played = |lots: Vec<Lot>| {
        let play = |lot: Lot| monitor.check().and_then(|()| lot.play(plan, results.seed));
        let lots: Vec<_> = lots.into_par_iter().map(play).collect::<Result<_, _>>()?;
        Ok(pages(&TrialRows::of(&lots), &sweep, has_swaps))
    };
    let mut ready: Vec<Vec<Pages>> = Vec::new();
    loop {
        // Some groups are written while the next are played.
        let next = Vec::from_iter(groups.by_ref().take(2 * rayon::current_num_threads().min(8)));
        let (written, next) = rayon::join(
            || ready.into_iter().try_for_each(|group| writer.append(group)),
            || next.into_par_iter().map(played).collect::<Result<Vec<_>, Error>>(),
        );
        ready = written.map_err(failed).and(next)?;
        if ready.is_empty() {
            return writer.finish().map_err(failed);
        }
    }
}

impl Lot {
    fn play(self, plan: &Plan, seed: u64) -> Result<(usize, Trials), Error> {
        match self.fight.get_or_init(|| plan.cell(self.cell).ok()) {
            Some(Cell::Fight(fight, _)) => Ok((self.cell, fight.trials(seed, self.trials))),
            _ => Err(Error::failure("write `trials.parquet`", "a cell cannot be played again")),
        }
    }
}

/// With a cell for each ending; but `turns` has each number up to the most, and `trial` none.
fn columns(rows: &TrialRows, sweep: &Sweep, has_swaps: bool) -> Vec<Column> {
    let mut columns = cell_columns(sweep, rows.endings.iter().map(|own| own.0));
    let each = || rows.endings.iter().map(|own| &own.1);
    columns.push(Column::wholes("trial", []));
    columns.extend(has_swaps.then(|| Column::flags("swapped", each().map(|own| own.swapped))));
    columns.push(Column::texts("outcome", each().map(|own| own.outcome.word())));
    columns.push(Column::wholes("turns", 0..=rows.most_turns.into()));
    for side in Side::BOTH {
        let strengths = || each().map(|own| &own.strengths[side]);
        columns.extend([
            Column::wholes(&format!("{side}_start"), strengths().map(|own| own.start.into())),
            Column::wholes(&format!("{side}_left"), strengths().map(|own| own.left.into())),
            Column::numbers(&format!("{side}_lost"), strengths().map(|own| own.lost())),
        ]);
    }
    columns
}

fn pages(rows: &TrialRows, sweep: &Sweep, has_swaps: bool) -> Vec<Pages> {
    // A game's own paths come first, and may have any name.
    let swept = 1 + sweep.axes.iter().map(|axis| axis.columns.len()).sum::<usize>();
    let pages = |(at, Column { name, values }): (usize, Column)| match &*name {
        "trial" if at >= swept => Pages::counting(&rows.trial),
        "turns" if at >= swept => Pages::looked_up(&values, &rows.turns),
        _ => Pages::looked_up(&values, &rows.ending),
    };
    columns(rows, sweep, has_swaps).into_iter().enumerate().map(pages).collect()
}
