//! Reads an experiment and its study, and tries every cell.

use std::path::Path;
use std::sync::Arc;

use engine::input::{Diagnostics, Error, Item, Source, Value, parse_toml};

use super::check::check_cells;
use super::kinds::read_study;
use crate::experiment::{Games, Invocation, Kind, Loader, Plan, StudyNeeds, TopLevel};
use crate::study::reader::KeyReader;
use crate::study::{Study, Trials};

/// An experiment that has been read, and found sound in every cell.
#[derive(Clone)]
pub struct CheckedExperiment {
    pub plan: Arc<Plan>,
    pub study: Option<Arc<dyn Study>>,
}

impl CheckedExperiment {
    /// The files that the `loader` already holds are not sought on disk.
    pub fn load(mut loader: Loader, path: &Path, changes: &[&str]) -> Result<Self, Error> {
        let file = loader.files.toml(path, "experiment")?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::read(loader, &file, Some(path), &name, changes)
    }

    /// From the text of a file.
    pub fn parse(games: Games, text: &str, changes: &[&str]) -> Result<Self, Error> {
        let file = parse_toml(&Source::new("experiment", text))?;
        Self::read(games.loader(), &file, None, "experiment", changes)
    }

    /// An experiment that is all arguments, as for `odds` and `roll`.
    pub fn of_arguments(games: Games, changes: &[&str]) -> Result<Self, Error> {
        let place = Source::new("command line", "").whole();
        Self::read(
            games.loader(),
            &Item { value: Value::Table(Vec::new()), place },
            None,
            "",
            changes,
        )
    }

    fn read(
        mut loader: Loader,
        file: &Item,
        path: Option<&Path>,
        name: &str,
        changes: &[&str],
    ) -> Result<Self, Error> {
        let (folder, mut diagnostics) =
            (path.and_then(Path::parent).unwrap_or(Path::new("")), Diagnostics::default());
        let read =
            TopLevel::read(file, folder, changes, &mut loader, &mut diagnostics).and_then(|top| {
                let mut reader = KeyReader {
                    rules: &top.rules,
                    folder,
                    loader: &mut loader,
                    diagnostics: &mut diagnostics,
                };
                let study = top.question.as_ref().map(|table| read_study(table, &mut reader));
                let study: Option<Arc<dyn Study>> =
                    diagnostics.take(study.transpose())?.map(Arc::from);
                let needs = study.as_deref().map(needs).unwrap_or_default();
                let mut plan = top.plan(name, &needs, &mut loader, &mut diagnostics)?;
                // Cells are tried even after a misspelt key, so that one check finds all that it
                // can.
                [plan.assumed, plan.readings] =
                    check_cells(&plan, study.as_deref(), &mut diagnostics);
                Some((plan, study))
            });
        let (mut plan, study) = diagnostics.finish(read)?;
        plan.warnings = diagnostics.warnings;
        plan.invocation = Invocation {
            file: path.map(|path| path.to_string_lossy().into_owned()),
            changes: changes.iter().map(|&change| change.into()).collect(),
            input_files: loader.files,
        };
        Ok(Self { plan: Arc::new(plan), study })
    }
}

fn needs(study: &dyn Study) -> StudyNeeds {
    let (others, trials) = (study.others(), study.trials());
    StudyNeeds {
        borrows_fights: !others.is_empty(),
        has_battles: others.iter().any(|own| own.kind == Kind::Battle)
            || matches!(trials, Trials::InAll(_)),
        usual_trials: match trials {
            Trials::EachFight => None,
            Trials::EachOfThousands { engagement, battle } => Some([engagement, battle]),
            Trials::InAll(trials) => Some([trials; 2]),
        },
    }
}
