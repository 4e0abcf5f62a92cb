//! Makes every cell once before any is played, so that no fault waits until the end of a long run.

use engine::input::{Diagnostics, Fault, Parsed};
use indexmap::IndexSet;
use rayon::prelude::*;
use wargame::doctrine::Weights;
use wargame::rulebook::Origin;

use crate::experiment::{Cell, Kind, Plan, Setup};
use crate::study::Study;

/// A study spells out several in each cell, and each is made once here.
const MOST_FIGHTS: usize = 10_000_000;
/// The values that are our choices, and not the authors' or the user's.
const OURS: [Origin; 2] = [Origin::Assumed, Origin::Reading];

/// What trying some of the cells has shown.
#[derive(Default)]
struct CellsChecked {
    diagnostics: Diagnostics,
    /// The rulebook's paths that can matter, each with where its value comes from.
    played: IndexSet<(String, Origin)>,
}

impl CellsChecked {
    /// A procedure of the user's may not end, or be too big to solve. A few trials show it.
    fn try_procedures(&mut self, setup: &Setup, cell: &Cell, is_first: bool) {
        let Ok((book, rules)) = setup.compiled() else { return };
        if let Cell::Fight(any_fight, _) = cell
            && !book.own_procedures().is_empty()
            && is_first
        {
            any_fight.rows(0, 0..if setup.kind == Kind::Battle { 2 } else { 50 });
        }
        self.diagnostics.take(rules.check());
        let too_big = rules.trouble().and_then(|trouble| trouble.too_big.get());
        too_big.into_iter().for_each(|fault| self.diagnostics.warn(fault.clone()));
    }

    /// Notes the values of our own that are in play, and those of the `given` paths that are.
    fn look(&mut self, setup: &Setup, [is_telling, is_first]: [bool; 2], given: &[&str]) {
        if !self.diagnostics.is_full()
            && let Some(cell) = setup.build(&mut self.diagnostics).filter(|_| is_telling)
            && let Ok(book) = setup.book()
        {
            self.try_procedures(setup, &cell, is_first);
            for (path, entry) in book.entries() {
                let key = (path.to_owned(), entry.source);
                if (OURS.contains(&entry.source) || given.contains(&path))
                    && !self.played.contains(&key)
                    && setup.plays(&cell, path)
                {
                    self.played.insert(key);
                }
            }
        }
    }
}

fn setups(plan: &Plan, study: Option<&dyn Study>, cell: usize) -> Parsed<Vec<Setup>> {
    let Some(study) = study else { return Ok(vec![plan.setup(cell)]) };
    let setups = study.setups(plan, cell)?;
    if !study.takes_rolls() && setups.iter().any(|setup| setup.kind == Kind::Roll) {
        return Err(Fault::new("this study needs fights, and a `roll` has no winner")
            .help("use an engagement or a battle; only `tune` takes rolls"));
    }
    Ok(setups)
}

fn count_fights(plan: &Plan, study: Option<&dyn Study>) -> Parsed<()> {
    let (Some(study), Some(axis)) = (study, plan.sweep.axes.last()) else { return Ok(()) };
    // A study that cannot spell out its fights has its own fault, later.
    let each = study.setups(plan, 0).map_or(0, |setups| setups.len());
    if each.saturating_mul(plan.sweep.cells()) <= MOST_FIGHTS {
        return Ok(());
    }
    Err(Fault::new("over all the cells, this study has more than 10,000,000 fights")
        .at(&axis.place)
        .help("sweep fewer values, or give the study fewer changes"))
}

/// Returns the paths of the assumed values in play and of the readings, in the rulebook's order.
pub(super) fn check_cells(
    plan: &Plan,
    study: Option<&dyn Study>,
    diagnostics: &mut Diagnostics,
) -> [Vec<String>; 2] {
    if diagnostics.take(count_fights(plan, study)).is_none() {
        return Default::default();
    }
    let given = plan.settings.iter().chain(plan.sweep.settings());
    let (given, settings): (Vec<_>, Vec<_>) = given
        .filter_map(|(path, setting)| Some((path.strip_prefix("rulebook.")?, setting)))
        .unzip();
    // Numbers hardly change which rules come up, so it is enough to look at both ends of their
    // axes.
    let numeric: Vec<usize> = (0..plan.sweep.axes.len())
        .filter(|&axis| plan.sweep.axes[axis].numbers().is_some())
        .collect();
    let is_telling = |cell: usize| {
        let ends = |&axis: &usize| {
            [0, plan.sweep.axes[axis].points.len() - 1].contains(&plan.sweep.position(cell, axis))
        };
        numeric.iter().all(ends)
    };
    let look = |mut seen: CellsChecked, cell: usize| {
        for (setup, place) in
            seen.diagnostics.take(setups(plan, study, cell)).into_iter().flatten().zip(0..)
        {
            if study.is_some() && cell == 0 {
                setup.check_paths(&mut seen.diagnostics);
            }
            seen.look(
                &setup,
                [is_telling(cell), place == 0 && (cell == 0 || cell + 1 == plan.sweep.cells())],
                &given,
            );
        }
        seen
    };
    let parts: Vec<_> =
        (0..plan.sweep.cells()).into_par_iter().fold(CellsChecked::default, look).collect();
    let mut played = IndexSet::new();
    for seen in parts {
        diagnostics.absorb(seen.diagnostics);
        played.extend(seen.played);
    }
    for (path, setting) in given.into_iter().zip(settings) {
        if diagnostics.errors.is_empty() && !played.iter().any(|(own, _)| own == path) {
            let fault = Fault::new(format!(
                "`rulebook.{path}` changes nothing: that rule never comes up here"
            ));
            diagnostics.warn(fault.at(&setting.key_place));
        }
    }
    played.sort_by_cached_key(|(path, _)| plan.rules.book.entries().position(|own| own.0 == path));
    OURS.map(|origin| {
        let paths = played.iter().filter(|own| own.1 == origin && !Weights::include(&own.0));
        paths.map(|(path, _)| format!("rulebook.{path}")).collect()
    })
}
