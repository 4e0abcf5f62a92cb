//! `kind = "tune"`.

use engine::input::{Fault, Item, Parsed, PathInfo, Settings, Word};

use crate::experiment::{Change, Measure, Plan, Setup};
use crate::study::Parameter;
use crate::study::reader::{KIND, KeyReader, allow, need};

/// A value that takes fractions is sought on a grid of at most about so many.
const STEPS: f64 = 50.0;
const MOST_KNOBS: usize = 60;
const MOST_TARGETS: usize = 40;

/// Which rulebook values to vary, and the targets that they should meet.
pub struct Tune {
    vary: Item,
    pub targets: Vec<Target>,
}

/// A result of one fight or roll that should fall within a range.
pub struct Target {
    pub name: String,
    /// From another file; otherwise the experiment's own.
    pub fight: Option<Setup>,
    change: Change,
    column: Option<Item>,
    range: Item,
    pub wanted: (f64, f64),
}

/// What a target reads off its fight or roll.
pub enum TargetMeasure {
    Fight(Measure),
    Mean,
    /// The chance of any of these values.
    Chance(Vec<i32>),
}

impl Tune {
    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("vary", "the rulebook's paths that may be changed, and their ranges"),
        PathInfo::new("targets", "the results wanted"),
    ];

    pub fn read(table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let vary = need(table, "vary", "{ \"rulebook.fire.modifiers.moved\" = [-4, 0] }")?.clone();
        let listed = need(table, "targets", "[{ column = \"red_win\", range = [0.55, 0.65] }]")?;
        if listed.list().is_empty() || listed.list().len() > MOST_TARGETS {
            return Err(listed.fault(format!("a study takes 1 to {MOST_TARGETS} targets")));
        }
        let target = |(number, table)| Target::read(number, table, reader);
        Ok(Self { vary, targets: (1..).zip(listed.list()).map(target).collect::<Parsed<_>>()? })
    }

    pub fn parameters(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Parameter>> {
        let mut parameters = Parameter::read_all(&self.vary, &plan.setup(cell), STEPS)?;
        if parameters.len() > MOST_KNOBS {
            return Err(self.vary.fault(format!("`tune` can vary {MOST_KNOBS} values at most")));
        }
        for parameter in &mut parameters {
            let (Some(now), true) = (&parameter.present, parameter.path.starts_with("rulebook."))
            else {
                let fault = Fault::new(format!("`{}` is not in the rulebook", parameter.path));
                let help = "`tune` varies paths that start with `rulebook.`; `balance` varies any";
                return Err(fault.at(&parameter.values[0].place).help(help));
            };
            // Leaving a value alone must be a choice, if its range allows it.
            let place =
                parameter.values.partition_point(|value| value.as_number() < now.as_number());
            if (1..parameter.values.len()).contains(&place) && !parameter.values[place].same(now) {
                parameter.values.insert(place, now.clone());
            }
        }
        Ok(parameters)
    }

    pub fn at_each_end(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let mut setups = Vec::new();
        for target in &self.targets {
            setups.push(target.setup(plan, cell));
            target.measure(&setups[setups.len() - 1])?;
        }
        let (first, parameters) = (setups[0].clone(), self.parameters(plan, cell)?);
        let mut set = self.targets.iter().flat_map(|target| target.change.settings.iter());
        if let Some((path, own)) =
            set.find(|(path, _)| parameters.iter().any(|parameter| parameter.path == *path))
        {
            let fault = Fault::new(format!("`{path}` is being tuned, so a target cannot set it"));
            return Err(fault.at(&own.key_place).help("remove it here, or from `vary`"));
        }
        setups.extend(parameters.iter().flat_map(|parameter| parameter.ends(&first)));
        Ok(setups)
    }
}

impl Target {
    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("name", "what the results call it"),
        PathInfo::new("fight", "another experiment file, or paths to lay over this one's fight"),
        PathInfo::new("set", "paths to lay over the fight"),
        PathInfo::of::<Measure>("column", "what is measured; `red_score` by default"),
        PathInfo::new("range", "the least and the most wanted"),
    ];

    fn read(number: usize, table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        allow(table, &[Self::KEYS])?;
        let range = need(table, "range", "[0.55, 0.65]")?;
        let Some([(low, _), (high, _)]) = range.ends()? else {
            return Err(range
                .expected("the least and the most wanted")
                .help("write [0.55, 0.65] or \"55%..65%\""));
        };
        let (mut settings, mut fight) = (Settings::default(), None);
        match table.get("fight") {
            Some(paths) if paths.table().is_ok() => settings = Settings::of_table(paths)?,
            Some(name) => match <[Setup; 1]>::try_from(reader.fights(name)?) {
                Ok([only]) => fight = Some(only),
                Err(_) => {
                    let help = "name a file with no [sweep], and change it with `set = { … }`";
                    return Err(name.fault("a target is for one fight").help(help));
                }
            },
            None => {}
        }
        settings.lay(&table.get("set").map_or(Ok(Settings::default()), Settings::of_table)?);
        let usual = fight.as_ref().filter(|_| settings.is_empty()).map(|fight| fight.name.clone());
        let name = table.get("name").map(Item::text).transpose()?.or(usual);
        Ok(Self {
            name: name.unwrap_or_else(|| format!("Target {number}")),
            change: reader.change("", settings)?,
            column: table.get("column").cloned(),
            range: range.clone(),
            wanted: (low, high),
            fight,
        })
    }

    pub fn setup(&self, plan: &Plan, cell: usize) -> Setup {
        let fight = self.fight.as_ref().map(|fight| plan.borrowed(fight, cell));
        fight.unwrap_or_else(|| plan.setup(cell)).with(&self.change)
    }

    /// As the results name it.
    pub fn column(&self, setup: &Setup) -> String {
        let usual = if setup.procedure.is_some() { "mean" } else { Measure::RedScore.word() };
        self.column.as_ref().map_or(usual.into(), Item::to_string)
    }

    pub fn measure(&self, setup: &Setup) -> Parsed<TargetMeasure> {
        let measure = match (setup.procedure, &self.column) {
            (None, None) => TargetMeasure::Fight(Measure::RedScore),
            (None, Some(column)) => TargetMeasure::Fight(column.word()?),
            (Some(procedure), column) => {
                match column.as_ref().filter(|column| !column.is("mean")) {
                    None if procedure.words.is_empty() => TargetMeasure::Mean,
                    None => {
                        let help = format!(
                            "as its `column`, name one or more of: {}",
                            procedure.words.join(", ")
                        );
                        return Err(self
                            .range
                            .fault("this roll's results have no mean")
                            .help(help));
                    }
                    Some(values) => {
                        let value = |item: &Item| match procedure.words {
                            [] => item.whole("a roll's `column`", -9999..=9999),
                            words => item.one_of("result", words).map(|place| place as i32),
                        };
                        TargetMeasure::Chance(
                            values.list().iter().map(value).collect::<Parsed<_>>()?,
                        )
                    }
                }
            }
        };
        if measure.is_share() && (self.wanted.0 < 0.0 || self.wanted.1 > 1.0) {
            return Err(self
                .range
                .expected("shares from 0 to 1")
                .help("write [0.55, 0.65] or \"55%..65%\""));
        }
        Ok(measure)
    }
}

impl TargetMeasure {
    pub fn is_share(&self) -> bool {
        !matches!(self, Self::Mean | Self::Fight(Measure::Turns))
    }
}
