//! `kind = "balance"` with a path to `vary`.

use engine::input::{Fault, Item, Parsed, PathInfo};

use crate::experiment::{Setup, Sweep};
use crate::study::Parameter;
use crate::study::reader::{KIND, allow, need, share};

/// A path that takes fractions is searched on a grid of at most about so many values.
const STEPS: f64 = 5_000.0;

/// Where along one path red's score meets a target.
pub struct Balance {
    pub vary: Item,
    within: Option<Item>,
    pub target: f64,
}

pub fn target(table: &Item) -> Parsed<f64> {
    table.get("target").map_or(Ok(0.5), share)
}

impl Balance {
    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("vary", "the path whose balancing value is sought"),
        PathInfo::new("within", "the range to search, such as \"4..30\""),
        PathInfo::new("target", "red's score when balanced (0.5)"),
        PathInfo::new(
            "changes",
            "in place of `vary`: remedies, to be ranked by how near they bring the target",
        ),
    ];

    pub fn read(table: &Item) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let vary = need(table, "vary", "\"blue.stands\"")?;
        let help = "name one path, and give its range as `within`";
        Ok(Self {
            vary: vary.path().map_err(|fault| fault.help(help))?,
            within: table.get("within").cloned(),
            target: target(table)?,
        })
    }

    /// Refuses a sweep of the path that it varies.
    pub fn check(&self, sweep: &Sweep) -> Parsed<()> {
        let vary = self.vary.to_string();
        match sweep.settings().find(|(swept, _)| vary.split(',').any(|path| path.trim() == *swept))
        {
            Some((path, own)) => {
                Err(Fault::new(format!("`{path}` is varied by the study, so it cannot be swept"))
                    .at(&own.key_place)
                    .help("remove it here"))
            }
            None => Ok(()),
        }
    }

    pub fn parameter(&self, setup: &Setup) -> Parsed<Parameter> {
        let path = self.vary.to_string();
        let in_book = || {
            let inner = path.split(',').next()?.strip_prefix("rulebook.")?;
            Some(setup.book().and_then(|book| book.require(inner, &self.vary.place)))
        };
        let usual = in_book().transpose()?.and_then(|entry| entry.range.as_ref());
        let within = self.within.as_ref().or(usual).ok_or_else(|| {
            let fault = self.vary.fault(format!("there is no range in which to vary `{path}`"));
            fault.help("add a line such as: within = \"4..30\"")
        })?;
        path.split(',').try_for_each(|path| setup.check_path(path.trim(), &self.vary))?;
        let parameter = Parameter::on(setup, &path, within, STEPS)?;
        if parameter.numbers().is_none_or(|numbers| numbers.len() < 2) {
            let help =
                "write \"4..30\" or [4, 30]; to compare words, give `changes` in place of `vary`";
            return Err(within.expected("a range of numbers").help(help));
        }
        Ok(parameter)
    }
}
