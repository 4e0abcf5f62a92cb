//! Points files, read under some rules, and the lists that they price.

use std::path::Path;
use std::sync::Arc;

use super::armies::muster;
use super::{HouseRules, Kind, Setup};
use crate::army::read_list;
use crate::input::{Fault, Findings, Item, Parsed, Settings, Source, is_file, parse_toml, slug};
use crate::points::{Bill, Catalogue, Tariff};
use crate::rules::{RULE_SETS, RuleSet};

const SHIPPED: [(&str, &str); 2] = [
    ("john-company", include_str!("../../experiments/prices/john-company.toml")),
    ("mutiny", include_str!("../../experiments/prices/mutiny.toml")),
];

/// The points file at `path`; or, if there is none and `name` is a rule set, its shipped prices.
pub(super) fn read_points(path: &Path, name: &str) -> Parsed<Item> {
    let is_named = |set: &&&RuleSet| set.name == slug(name) && !name.contains(['/', '\\', '.']);
    let Some(set) = RULE_SETS.iter().find(is_named).filter(|_| !is_file(path)) else {
        return parse_toml(&Source::read(path, "points file")?);
    };
    let (_, text) = SHIPPED.iter().find(|own| own.0 == set.name).ok_or_else(|| {
        Fault::new(format!("Sandtable has no prices of its own for {}", set.title))
            .help("name a points file; a `points` study writes one")
    })?;
    parse_toml(&Source::new(format!("the {} prices", set.name), *text))
}

impl Setup {
    pub fn catalogue(&self) -> Parsed<Arc<Catalogue>> {
        let (book, rules) = self.compiled()?;
        Catalogue::new(self.rules.set, book, &**rules, &self.settings).map(Arc::new)
    }

    /// Reads a points file under these rules.
    pub fn tariff(&self, file: &Item) -> Parsed<Tariff> {
        let set = self.rules.set;
        let is_other = |name: &&Item| {
            RULE_SETS.iter().any(|other| name.is(other.name) && other.name != set.name)
        };
        if let Some(name) = file.get("rules").filter(is_other) {
            return Err(name.fault(format!(
                "these points are for `{name}`, and the rules here are {}",
                set.title
            )));
        }
        let mut settings = Tariff::settings(file, set.paths)?;
        settings.lay(&self.settings);
        let catalogue = Self { settings, ..self.clone() }.catalogue()?;
        Tariff::read(file, &catalogue, &self.book()?.members("weapons"))
    }
}

/// A points file, under the rules that it names.
pub(crate) struct PriceList {
    rules: Arc<HouseRules>,
    pub tariff: Tariff,
}

impl PriceList {
    pub fn load(path: &Path) -> Parsed<Self> {
        let file = read_points(path, &path.to_string_lossy())?;
        let name = file.get("rules").ok_or_else(|| {
            let help = format!("add a line at the top such as: rules = \"{}\"", RULE_SETS[0].name);
            file.fault("this points file names no `rules`").help(help)
        })?;
        let rules = Arc::new(HouseRules::load(name, path.parent().unwrap_or(Path::new("")))?);
        let setup = Setup {
            name: String::new(),
            rules: Arc::clone(&rules),
            kind: Kind::Battle,
            procedure: None,
            settings: Settings::default(),
            armies: Default::default(),
            compiled: Default::default(),
        };
        Ok(Self { tariff: setup.tariff(&file)?, rules })
    }

    pub fn bill(&self, list: &Path, budget: Option<f64>, findings: &mut Findings) -> Option<Bill> {
        let rows = read_list(list, &self.rules.set.columns_under(&self.rules.book), findings);
        let (rows, mut mustering) = (findings.take(rows)?, Findings::default());
        let roster = muster(&rows, &self.rules, &mut mustering);
        // What the rules warn of, the bill lists as broken.
        mustering.errors.into_iter().for_each(|fault| findings.error(fault));
        findings.take(self.tariff.bill(&roster?, budget))
    }
}
