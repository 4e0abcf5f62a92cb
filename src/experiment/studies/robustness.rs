//! `kind = "robustness"`.

use super::reader::{KIND, Reader, allow};
use super::{Effects, Knob, Study};
use crate::experiment::{Kind, Plan, Setup, file};
use crate::input::{Fault, Item, Member, Parsed, PathInfo, Source, Value, parse_toml};
use crate::rulebook::Origin;

/// A value that takes fractions is drawn from a grid of at most about so many.
const STEPS: f64 = 1_000.0;

pub(crate) struct Robustness {
    samples: Option<usize>,
    vary: Option<Item>,
    /// Without one, the answer is red's score.
    pub of: Option<Box<Study>>,
}

impl Robustness {
    pub(super) const KEYS: &[PathInfo] = &[
        PathInfo::new("samples", "how many rulebooks to draw"),
        PathInfo::new(
            "vary",
            "paths and their ranges; by default, all assumed values and readings",
        ),
        PathInfo::new("of", "an `effects` or `balance` study to wrap, or a file that has one"),
    ];

    pub(super) fn read(table: &Item, reader: &mut Reader) -> Parsed<Self> {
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
            of: wrapped.map(|of| wrap(&of, reader).map(Box::new)).transpose()?,
        })
    }

    pub fn samples(&self, kind: Kind) -> usize {
        self.samples.unwrap_or(if kind == Kind::Battle { 64 } else { 256 })
    }

    pub fn others(&self) -> &[Setup] {
        match self.of.as_deref() {
            Some(Study::Effects(effects)) => &effects.fights,
            _ => &[],
        }
    }

    fn asked(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        self.of.as_ref().map_or_else(|| Ok(vec![plan.setup(cell)]), |of| of.setups(plan, cell))
    }

    pub(super) fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let mut setups = self.asked(plan, cell)?;
        if let Some(vary) = &self.vary {
            let knobs = Knob::read_all(vary, &setups[0], STEPS)?;
            let first = setups[0].clone();
            setups.extend(knobs.iter().flat_map(|knob| knob.ends(&first)));
        }
        Ok(setups)
    }

    /// Whether the wrapped study gives a path values of its own. A modifier that it only switches
    /// off can still be drawn.
    fn sets(&self, path: &str) -> bool {
        let changes = match self.of.as_deref() {
            Some(Study::Balance(balance)) => return balance.vary.to_string() == path,
            Some(Study::Effects(effects)) => &effects.changes,
            Some(Study::Remedies(remedies)) => &remedies.changes,
            _ => return false,
        };
        let mut given =
            changes.iter().filter_map(|change| change.settings.get(path)?.item.as_ref());
        given.any(|item| !(item.is("off") && path.contains(".modifiers.")))
    }

    /// By default, every assumed value and reading that has a range and can come up.
    pub fn knobs(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Knob>> {
        let setups = self.asked(plan, cell)?;
        let mut knobs = match &self.vary {
            Some(vary) => Knob::read_all(vary, &setups[0], STEPS)?,
            None => {
                // What the study itself sets in one fight counts as the user's there.
                let entries = plan.fights(self.others(), cell).swap_remove(0);
                let doubtful = entries.book()?.entries().filter(|(path, entry)| {
                    matches!(entry.source, Origin::Assumed | Origin::Reading)
                        && setups.iter().all(|s| s.book().is_ok_and(|b| b.find(path).is_some()))
                });
                let knobs = doubtful.filter_map(|(path, entry)| Knob::of_entry(path, entry, STEPS));
                in_play(knobs.collect::<Parsed<_>>()?, &setups)
            }
        };
        knobs.retain(|knob| knob.values.len() > 1 && !self.sets(&knob.path));
        if knobs.is_empty() {
            return Err(Fault::new(
                "nothing that comes up in this fight is assumed, so there is nothing to vary",
            )
            .help("name some values and their ranges under `vary`"));
        }
        Ok(knobs)
    }
}

/// A switch or a weapon, once changed, can bring other values into play.
fn in_play(mut knobs: Vec<Knob>, setups: &[Setup]) -> Vec<Knob> {
    let choices = knobs.iter().filter(|knob| knob.numbers().is_none());
    let changes: Vec<_> = choices.flat_map(|k| (0..k.values.len()).map(|at| k.at(at))).collect();
    let mut played = vec![false; knobs.len()];
    for setup in setups.iter().cloned().chain(changes.iter().map(|change| setups[0].with(change))) {
        let Ok(cell) = setup.cell() else { continue };
        for (knob, played) in knobs.iter().zip(&mut played) {
            *played = *played || setup.plays(&cell, knob.path.trim_start_matches("rulebook."));
        }
    }
    let mut played = played.into_iter();
    knobs.retain(|_| played.next() == Some(true));
    knobs
}

/// `of` is a study's table, or a file that has one.
fn wrap(of: &Item, reader: &mut Reader) -> Parsed<Study> {
    let help = "under [study.of], write an `effects` or a `balance` study";
    if of.table().is_err() && of.to_string().ends_with(".toml") {
        let path = file::locate(of, reader.folder)?;
        let file = parse_toml(&Source::read(&path, "experiment").map_err(|f| f.at(&of.place))?)?;
        let table = file.get("study").filter(|study| study.table().is_ok());
        let table = table.ok_or_else(|| of.fault(format!("`{of}` has no [study]")).help(help))?;
        let folder = path.parent().unwrap_or(reader.folder);
        return wrap(table, &mut Reader { folder, rules: reader.rules, findings: reader.findings });
    }
    if of.get("kind").is_none_or(|kind| !kind.is("effects") && !kind.is("balance")) {
        return Err(of.get("kind").unwrap_or(of).fault("`robustness` cannot wrap this").help(help));
    }
    Study::read(of, reader)
}
