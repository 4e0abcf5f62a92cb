//! `[study]`: the question that an experiment asks of each cell.

mod balance;
mod effects;
mod knob;
mod matrix;
mod points;
mod reader;
mod robustness;
mod tune;

use super::{Change, Kind, Plan, Setup};
use crate::input::{Fault, Item, Parsed, PathInfo, Word, words};
pub(crate) use balance::{Balance, Remedies};
pub(crate) use effects::{Effects, Step, Tweak};
pub(crate) use knob::Knob;
pub(crate) use matrix::Matrix;
pub(crate) use points::{Points, Terms};
pub(super) use reader::{Reader, amend};
pub(crate) use robustness::Robustness;
pub(crate) use tune::{Gauge, Target, Tune};

words! {
    StudyKind, "kind of study" {
        Effects = "effects",
        Balance = "balance",
        Matrix = "matrix",
        Robustness = "robustness",
        Tune = "tune",
        Points = "points",
    }
}

impl StudyKind {
    /// Besides `kind`.
    pub(super) fn keys(self) -> &'static [PathInfo] {
        match self {
            Self::Effects => Effects::KEYS,
            Self::Balance => Balance::KEYS,
            Self::Matrix => Matrix::KEYS,
            Self::Robustness => Robustness::KEYS,
            Self::Tune => Tune::KEYS,
            Self::Points => Points::KEYS,
        }
    }
}

pub(crate) enum Study {
    Effects(Effects),
    Balance(Balance),
    /// A `balance` with `changes`.
    Remedies(Remedies),
    Matrix(Matrix),
    Robustness(Robustness),
    Tune(Tune),
    Points(Points),
}

impl Study {
    pub(super) fn read(table: &Item, reader: &mut Reader) -> Parsed<Self> {
        table.table().map_err(|fault| fault.help("write [study], and under it: kind = \"…\""))?;
        let kind = table.get("kind").ok_or_else(|| {
            let help = format!("choose from: {}", StudyKind::WORDS.join(", "));
            table.fault("this study has no `kind`").help(help)
        })?;
        let study = match kind.word()? {
            StudyKind::Effects => Effects::read(table, reader).map(Self::Effects),
            StudyKind::Balance if table.get("changes").is_some() => {
                Remedies::read(table, reader).map(Self::Remedies)
            }
            StudyKind::Balance => Balance::read(table).map(Self::Balance),
            StudyKind::Matrix => Matrix::read(table, reader).map(Self::Matrix),
            StudyKind::Robustness => Robustness::read(table, reader).map(Self::Robustness),
            StudyKind::Tune => Tune::read(table, reader).map(Self::Tune),
            StudyKind::Points => Points::read(table, reader.folder).map(Self::Points),
        };
        study.map_err(|fault| fault.at(&table.place))
    }

    /// The fights that it takes from other files.
    pub fn others(&self) -> Vec<&Setup> {
        match self {
            Self::Effects(effects) => effects.fights.iter().collect(),
            Self::Robustness(robustness) => robustness.others().iter().collect(),
            Self::Tune(tune) => tune.targets.iter().filter_map(|t| t.fight.as_ref()).collect(),
            _ => Vec::new(),
        }
    }

    /// The trials for each fight, unless the user says. Studies that play thousands take fewer.
    pub(super) fn usual_trials(&self, kind: Kind) -> Option<u64> {
        let of = |battle, engagement| Some(if kind == Kind::Battle { battle } else { engagement });
        match self {
            Self::Robustness(_) => of(100, 2_000),
            Self::Tune(_) => of(1_000, 20_000),
            Self::Points(_) => Some(Points::USUAL_TRIALS),
            _ => None,
        }
    }

    /// The fights that the user has spelt out in a cell, to be checked before any is played.
    pub fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let own = plan.setup(cell);
        let changed = |fight: &Setup, changes: &[Change]| -> Vec<Setup> {
            [fight.clone()].into_iter().chain(changes.iter().map(|c| fight.with(c))).collect()
        };
        let setups = match self {
            Self::Effects(effects) => {
                let (fights, changes) = (plan.fights(&effects.fights, cell), effects.spelt_out());
                effects.check_currency(&fights)?;
                if cell == 0 {
                    effects.tweaks(&fights)?;
                }
                fights.iter().flat_map(|fight| changed(fight, &changes)).collect()
            }
            Self::Balance(balance) => {
                balance.check(&plan.sweep)?;
                balance.knob(&own)?.ends(&own).into()
            }
            Self::Remedies(remedies) => changed(&own, &remedies.changes),
            Self::Matrix(matrix) => matrix.pairings(&own),
            Self::Robustness(robustness) => robustness.setups(plan, cell)?,
            Self::Points(points) => points.setups(plan, cell)?,
            Self::Tune(tune) => return tune.setups(plan, cell),
        };
        if setups.iter().any(|setup| setup.kind == Kind::Roll) {
            return Err(Fault::new("this study needs fights, and a `roll` has no winner")
                .help("use an engagement or a battle; only `tune` takes rolls"));
        }
        Ok(setups)
    }
}
