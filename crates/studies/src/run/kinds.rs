//! Every kind of study, by the word that names it.

use engine::input::{Item, Parsed, PathInfo};

use crate::balance::Balance;
use crate::effects::Effects;
use crate::matrix::Matrix;
use crate::points::Points;
use crate::remedies::Remedies;
use crate::robustness::Robustness;
use crate::self_play::SelfPlay;
use crate::study::Study;
use crate::study::reader::KeyReader;
use crate::tune::Tune;

/// One value of a study's `kind`.
pub struct StudyKind {
    pub name: &'static str,
    /// Besides `kind`.
    pub keys: &'static [PathInfo],
    read: fn(&Item, &mut KeyReader) -> Parsed<Box<dyn Study>>,
}

pub const STUDY_KINDS: &[StudyKind] = &[
    StudyKind {
        name: "effects",
        keys: Effects::KEYS,
        read: |table, reader| Ok(Box::new(Effects::read(table, reader)?)),
    },
    StudyKind {
        name: "balance",
        keys: Balance::KEYS,
        read: |table, reader| match table.get("changes") {
            Some(_) => Ok(Box::new(Remedies::read(table, reader)?)),
            None => Ok(Box::new(Balance::read(table)?)),
        },
    },
    StudyKind {
        name: "matrix",
        keys: Matrix::KEYS,
        read: |table, reader| Ok(Box::new(Matrix::read(table, reader)?)),
    },
    StudyKind {
        name: "robustness",
        keys: Robustness::KEYS,
        read: |table, reader| Ok(Box::new(Robustness::read(table, reader)?)),
    },
    StudyKind {
        name: "tune",
        keys: Tune::KEYS,
        read: |table, reader| Ok(Box::new(Tune::read(table, reader)?)),
    },
    StudyKind {
        name: "points",
        keys: Points::KEYS,
        read: |table, reader| Ok(Box::new(Points::read(table, reader)?)),
    },
    StudyKind {
        name: "self-play",
        keys: SelfPlay::KEYS,
        read: |table, _| Ok(Box::new(SelfPlay::read(table)?)),
    },
];

pub fn study_names() -> Vec<&'static str> {
    STUDY_KINDS.iter().map(|kind| kind.name).collect()
}

/// Reads a `[study]` table.
pub(super) fn read_study(table: &Item, reader: &mut KeyReader) -> Parsed<Box<dyn Study>> {
    table.table().map_err(|fault| fault.help("write [study], and under it: kind = \"…\""))?;
    let kind = table.get("kind").ok_or_else(|| {
        let help = format!("choose from: {}", study_names().join(", "));
        table.fault("this study has no `kind`").help(help)
    })?;
    let kind = &STUDY_KINDS[kind.one_of("kind of study", &study_names())?];
    (kind.read)(table, reader).map_err(|fault| fault.at(&table.place))
}
