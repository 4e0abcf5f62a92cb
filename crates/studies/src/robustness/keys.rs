//! `kind = "robustness"`.

use engine::input::{Fault, Item, Member, Parsed, PathInfo, Value};
use wargame::doctrine::Weights;
use wargame::rulebook::Origin;

use crate::balance::Balance;
use crate::effects::Effects;
use crate::experiment::{Kind, Plan, Setup};
use crate::remedies::Remedies;
use crate::study::reader::{KIND, KeyReader, allow};
use crate::study::{Parameter, Study};

/// A value that takes fractions is drawn from a grid of at most about so many.
const STEPS: f64 = 1_000.0;

/// How far an answer moves when our guesses at the rules are changed.
pub struct Robustness {
    samples: Option<usize>,
    vary: Option<Item>,
    /// Without one, the answer is red's score.
    pub of: Option<InnerStudy>,
}

/// A study whose answers are tried under other rulebooks.
pub enum InnerStudy {
    Effects(Box<Effects>),
    Balance(Balance),
    Remedies(Remedies),
}

impl InnerStudy {
    pub fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        match self {
            Self::Effects(study) => study.setups(plan, cell),
            Self::Balance(study) => study.setups(plan, cell),
            Self::Remedies(study) => study.setups(plan, cell),
        }
    }
}

impl Robustness {
    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("samples", "how many rulebooks to draw"),
        PathInfo::new(
            "vary",
            "paths and their ranges; by default, all assumed values and readings",
        ),
        PathInfo::new("of", "an `effects` or `balance` study to wrap, or a file that has one"),
    ];

    pub fn read(table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        let own = PathInfo::names(&[Self::KEYS]);
        let wrapped = match table.get("of") {
            // The wrapped study's keys may stand beside these.
            Some(kind) if kind.is("effects") => {
                allow(table, &[Self::KEYS, KIND, Effects::KEYS])?;
                let theirs = table.table()?.iter().filter(|member| !own.contains(&&*member.key));
                let retitled = |member: &Member| match member.key.as_str() {
                    "kind" => Member { item: kind.clone(), ..member.clone() },
                    _ => member.clone(),
                };
                Some(table.with(Value::Table(theirs.map(retitled).collect())))
            }
            of => allow(table, &[Self::KEYS, KIND]).map(|()| of.cloned())?,
        };
        let samples = table.get("samples").map(|item| item.whole("`samples`", 2..=100_000u32));
        Ok(Self {
            samples: samples.transpose()?.map(|samples| samples as usize),
            vary: table.get("vary").cloned(),
            of: wrapped.map(|of| wrap(&of, reader)).transpose()?,
        })
    }

    pub fn samples(&self, kind: Kind) -> usize {
        self.samples.unwrap_or(if kind == Kind::Battle { 64 } else { 256 })
    }

    pub fn fights(&self) -> &[Setup] {
        match self.of.as_ref() {
            Some(InnerStudy::Effects(effects)) => &effects.fights,
            _ => &[],
        }
    }

    fn asked(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        self.of.as_ref().map_or_else(|| Ok(vec![plan.setup(cell)]), |of| of.setups(plan, cell))
    }

    pub fn at_each_end(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let mut setups = self.asked(plan, cell)?;
        if let Some(vary) = &self.vary {
            let parameters = Parameter::read_all(vary, &setups[0], STEPS)?;
            let first = setups[0].clone();
            setups.extend(parameters.iter().flat_map(|parameter| parameter.ends(&first)));
        }
        Ok(setups)
    }

    /// Whether the wrapped study gives a path values of its own. A modifier that it only switches
    /// off can still be drawn.
    fn sets(&self, path: &str) -> bool {
        let changes = match self.of.as_ref() {
            Some(InnerStudy::Balance(balance)) => return balance.vary.to_string() == path,
            Some(InnerStudy::Effects(effects)) => &effects.changes,
            Some(InnerStudy::Remedies(remedies)) => &remedies.changes,
            _ => return false,
        };
        let mut given =
            changes.iter().filter_map(|change| change.settings.get(path)?.item.as_ref());
        given.any(|item| !(item.is("off") && path.contains(".modifiers.")))
    }

    /// By default, every assumed value and reading that has a range and can come up.
    pub fn parameters(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Parameter>> {
        let setups = self.asked(plan, cell)?;
        let mut parameters = match &self.vary {
            Some(vary) => Parameter::read_all(vary, &setups[0], STEPS)?,
            None => {
                // What the study itself sets in one fight counts as the user's there.
                let entries = plan.fights(self.fights(), cell).swap_remove(0);
                let doubtful = entries.book()?.entries().filter(|(path, entry)| {
                    matches!(entry.source, Origin::Assumed | Origin::Reading)
                        && !Weights::include(path)
                        && setups.iter().all(|s| s.book().is_ok_and(|b| b.find(path).is_some()))
                });
                let parameters =
                    doubtful.filter_map(|(path, entry)| Parameter::of_entry(path, entry, STEPS));
                in_play(parameters.collect::<Parsed<_>>()?, &setups)
            }
        };
        parameters.retain(|parameter| parameter.values.len() > 1 && !self.sets(&parameter.path));
        if parameters.is_empty() {
            return Err(Fault::new(
                "nothing that comes up in this fight is assumed, so there is nothing to vary",
            )
            .help("name some values and their ranges under `vary`"));
        }
        Ok(parameters)
    }
}

/// A switch or a weapon, once changed, can bring other values into play.
fn in_play(mut parameters: Vec<Parameter>, setups: &[Setup]) -> Vec<Parameter> {
    let choices = parameters.iter().filter(|parameter| parameter.numbers().is_none());
    let changes: Vec<_> = choices.flat_map(|k| (0..k.values.len()).map(|at| k.at(at))).collect();
    let mut played = vec![false; parameters.len()];
    for setup in setups.iter().cloned().chain(changes.iter().map(|change| setups[0].with(change))) {
        let Ok(cell) = setup.cell() else { continue };
        for (parameter, played) in parameters.iter().zip(&mut played) {
            *played = *played || setup.plays(&cell, parameter.path.trim_start_matches("rulebook."));
        }
    }
    let mut played = played.into_iter();
    parameters.retain(|_| played.next() == Some(true));
    parameters
}

/// `of` is a study's table, or a file that has one.
fn wrap(of: &Item, reader: &mut KeyReader) -> Parsed<InnerStudy> {
    let help = "under [study.of], write an `effects` or a `balance` study";
    if of.table().is_err() && of.to_string().ends_with(".toml") {
        let (file, path) = reader.loader.toml(of, reader.folder, "experiment")?;
        let table = file.get("study").filter(|study| study.table().is_ok());
        let table = table.ok_or_else(|| of.fault(format!("`{of}` has no [study]")).help(help))?;
        let folder = path.parent().unwrap_or(reader.folder);
        return wrap(
            table,
            &mut KeyReader {
                folder,
                rules: reader.rules,
                loader: reader.loader,
                diagnostics: reader.diagnostics,
            },
        );
    }
    let wrapped = match of.get("kind") {
        Some(kind) if kind.is("effects") => {
            Effects::read(of, reader).map(|own| InnerStudy::Effects(Box::new(own)))
        }
        Some(kind) if kind.is("balance") && of.get("changes").is_some() => {
            Remedies::read(of, reader).map(InnerStudy::Remedies)
        }
        Some(kind) if kind.is("balance") => Balance::read(of).map(InnerStudy::Balance),
        kind => Err(kind.unwrap_or(of).fault("`robustness` cannot wrap this").help(help)),
    };
    wrapped.map_err(|fault| fault.at(&of.place))
}
