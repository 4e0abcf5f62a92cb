//! The parts that several studies are written with: keys, changes, fights and shares.

use std::path::Path;
use std::sync::Arc;

use engine::input::{Diagnostics, Fault, Item, Member, Parsed, PathInfo, Settings};

use crate::experiment::{Armies, Change, HouseRules, Loader, Setup, is_heading, read_fight};

pub const MOST_CHANGES: usize = 1_000;
const MOST_FIGHTS: usize = 200;

/// What a study needs in order to read its keys.
pub struct KeyReader<'a> {
    pub rules: &'a Arc<HouseRules>,
    pub folder: &'a Path,
    pub loader: &'a mut Loader,
    pub diagnostics: &'a mut Diagnostics,
}

/// Every study has it, beside its own keys.
pub const KIND: &[PathInfo] = &[PathInfo::new("kind", "the kind of question")];

/// Refuses a key that this table does not have.
pub fn allow(table: &Item, keys: &[&[PathInfo]]) -> Parsed<()> {
    let keys = PathInfo::names(keys);
    let is_astray = |key: &str| is_heading(key) && !keys.contains(&key);
    match table.table()?.iter().find(|member| is_astray(&member.key)) {
        Some(Member { key, key_place, .. }) => {
            Err(Fault::new(format!("`{key}` is not a key of a study"))
                .at(key_place)
                .help(format!("move `{key}` above the first [heading]")))
        }
        None => table.allow(&keys),
    }
}

pub fn need<'a>(table: &'a Item, key: &str, example: &str) -> Parsed<&'a Item> {
    table.get(key).ok_or_else(|| {
        table
            .fault(format!("`{key}` is missing"))
            .help(format!("add a line such as: {key} = {example}"))
    })
}

pub fn share(item: &Item) -> Parsed<f64> {
    item.as_figure()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| item.expected("a share from 0 to 1").help("write 0.65 or \"65%\""))
}

impl KeyReader<'_> {
    pub fn change(&mut self, name: &str, mut settings: Settings) -> Parsed<Change> {
        let rules =
            settings.remove("rules").map(|name| self.other_rules(name.plain()?)).transpose()?;
        let armies =
            Armies::read(settings.iter(), self.rules, self.folder, self.loader, self.diagnostics);
        Ok(Change { name: name.into(), settings, rules, armies })
    }

    pub fn changes(&mut self, table: &Item) -> Parsed<Vec<Change>> {
        let help = "write each change as: steadier = { \"red.resolve\" = 17 }";
        let members = table.table().map_err(|fault| fault.help(help))?;
        if members.is_empty() || members.len() > MOST_CHANGES {
            return Err(table.fault("a study takes 1 to 1,000 changes").help(help));
        }
        let change = |member: &Member| {
            member.item.table().map_err(|fault| fault.help(help))?;
            self.change(&member.key, Settings::of_table(&member.item)?)
        };
        members.iter().map(change).collect()
    }

    pub fn other_rules(&mut self, name: &Item) -> Parsed<Arc<HouseRules>> {
        let rules = HouseRules::load(name, self.folder, self.loader)?;
        self.same_game(&rules, name).map(|()| Arc::new(rules))
    }

    /// Those of the points `file` that `name` names.
    pub fn rules_of(&mut self, name: &Item, file: &Item) -> Parsed<Arc<HouseRules>> {
        let path = self.loader.files.locate(name, self.folder)?;
        let named = file.get("rules").ok_or_else(|| {
            file.fault("this points file names no `rules`")
                .help("name those that it was found under")
        })?;
        let rules = HouseRules::load(named, path.parent().unwrap_or(self.folder), self.loader)?;
        self.same_game(&rules, name).map(|()| Arc::new(rules))
    }

    fn same_game(&self, rules: &HouseRules, name: &Item) -> Parsed<()> {
        let (theirs, ours) = (rules.set.title, self.rules.set.title);
        if theirs == ours {
            return Ok(());
        }
        Err(name
            .fault(format!("`{name}` plays {theirs}, and this experiment plays {ours}"))
            .help("a study keeps to one rule set"))
    }

    /// Every cell of each file named. Their own studies are passed over.
    pub fn fights(&mut self, names: &Item) -> Parsed<Vec<Setup>> {
        let mut fights = Vec::new();
        for name in names.list() {
            let (file, path) = self.loader.toml(name, self.folder, "experiment")?;
            let plan = read_fight(&file, &path, self.loader, self.diagnostics)
                .ok_or_else(|| name.fault(format!("`{name}` has faults of its own")))?;
            self.same_game(&plan.rules, name)?;
            if fights.len() + plan.sweep.cells() > MOST_FIGHTS {
                return Err(name
                    .fault(format!("with `{name}` there are more than {MOST_FIGHTS} fights"))
                    .help("each cell of a file's sweep is a fight"));
            }
            for cell in 0..plan.sweep.cells() {
                let name = [plan.title.clone(), plan.sweep.captions(cell)].join("; ");
                fights.push(Setup { name: name.trim_end_matches("; ").into(), ..plan.setup(cell) });
            }
        }
        if fights.is_empty() {
            return Err(names.expected("the name of at least one experiment file"));
        }
        Ok(fights)
    }
}
