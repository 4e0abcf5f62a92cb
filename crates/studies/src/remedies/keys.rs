//! `kind = "balance"` with `changes`.

use engine::input::{Item, Parsed};

use crate::balance::{Balance, target};
use crate::experiment::Change;
use crate::study::reader::{KIND, KeyReader, allow, need};

/// Which of some changes brings red's score nearest to a target.
pub struct Remedies {
    pub changes: Vec<Change>,
    pub target: f64,
}

impl Remedies {
    pub fn read(table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        if let Some(vary) = table.get("vary") {
            return Err(vary
                .fault("this study has both `vary` and `changes`")
                .help("keep one of them"));
        }
        allow(table, &[KIND, &Balance::KEYS[2..]])?;
        Ok(Self {
            changes: reader.changes(need(table, "changes", "…")?)?, target: target(table)?
        })
    }
}
