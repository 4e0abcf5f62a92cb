//! An `effects` study.

use chart::{self, Chart, Plot, ScaleKind, Swing, percent};
use engine::input::{Fault, plural};
use engine::stats::Estimate;
use indexmap::IndexMap;

use super::keys::{Effects, Step, Tweak};
use super::play::{Effect, EffectsResult};
use crate::experiment::{Labels, Plan};
use crate::findings::phrases::{
    bracketed, full_score, gain, interval, listed, number, points, quoted, score, uncertain,
    undecided,
};
use crate::findings::{Names, sentence};
use crate::study::report::{CellResults, Report, changes_nothing, headings, point, rows, scale};
use crate::study::table::{Record, Table};

const MOST_ROWS: usize = 15;
const MOST_PANELS: usize = 4;
/// Of the changes that the user did not name.
const MOST_SPOKEN_OF: usize = 3;

/// A listed change; or a modifier or switch with all that was done to it.
struct Subject<'a> {
    /// The change's name, or the path.
    key: &'a str,
    label: String,
    effects: Vec<&'a Effect>,
}

impl<'a> Subject<'a> {
    /// The largest first, and otherwise in the rulebook's order.
    fn ranked(cell: &'a EffectsResult, labels: &Labels) -> Vec<Self> {
        let mut all = IndexMap::<&str, Self>::new();
        for own in &cell.effects {
            let key = match &own.tweak {
                Tweak::Listed(change) => &change.name,
                Tweak::Nudge(path, _) => path,
            };
            let label = || match &own.tweak {
                Tweak::Nudge(path, _) if path.contains(".switches.") => {
                    tweak_label(&own.tweak, labels)
                }
                _ => labels.name(key).replace(" modifier:", ":"),
            };
            all.entry(key)
                .or_insert_with(|| Self { key, label: label(), effects: Vec::new() })
                .effects
                .push(own);
        }
        let mut all: Vec<Self> = all.into_values().collect();
        all.sort_by(|a, b| b.size().total_cmp(&a.size()));
        all
    }

    fn size(&self) -> f64 {
        self.effects.iter().map(|own| own.effect.value.abs()).fold(0.0, f64::max)
    }

    fn is_idle(&self) -> bool {
        self.effects.iter().all(|own| own.is_nothing)
    }

    fn never_applied(&self) -> bool {
        self.effects.iter().all(|own| own.never_applied())
    }

    fn applied(&self) -> String {
        self.effects[0].applied.map_or(String::new(), |own| percent(uncertain(own), 0))
    }
}

pub fn tweak_label(tweak: &Tweak, labels: &Labels) -> String {
    match tweak {
        Tweak::Listed(change) => labels.name(&change.name),
        Tweak::Nudge(path, step) => {
            let done = match step {
                Step::Off => "switched off",
                Step::On => "switched on",
                Step::Down => "one lower",
                Step::Up => "one higher",
            };
            format!("{}, {done}", labels.path(path).replace(" modifier:", ":"))
        }
    }
}

/// As the subject of a sentence.
pub fn tweak_phrase(tweak: &Tweak, plan: &Plan) -> String {
    match tweak {
        Tweak::Listed(change) => quoted(&plan.labels.name(&change.name)),
        Tweak::Nudge(path, step) => match (step, Names::of(plan).path(path)) {
            (Step::Off, rule) => format!("switching off {rule}"),
            (Step::On, rule) => format!("switching on {rule}"),
            (Step::Down, rule) => format!("taking 1 off {rule}"),
            (Step::Up, rule) => format!("adding 1 to {rule}"),
        },
    }
}

fn worth(own: &Effect, cell: &EffectsResult) -> String {
    match (own.worth, cell.priced) {
        (Some(worth), _) => points(worth.value / 100.0),
        (None, Some(_)) => "off the scale".into(),
        (None, None) => String::new(),
    }
}

impl CellResults<'_, Effects, EffectsResult> {
    fn currency(&self) -> Option<String> {
        self.study.currency.as_ref().map(|path| self.plan.labels.path(&path.to_string()))
    }

    fn is_listed(&self) -> bool {
        matches!(self.cells[0].effects.first().map(|own| &own.tweak), Some(Tweak::Listed(_)))
    }

    /// What a change is worth in the currency, as a sentence to follow another.
    fn price(&self, cell: &EffectsResult, own: &Effect) -> String {
        let Some(path) = self.study.currency.as_ref().map(ToString::to_string) else {
            return String::new();
        };
        let subject = self.names().path(&path);
        match (own.worth, cell.priced) {
            (Some(worth), _) => {
                let (verb, word, sign) =
                    if worth.value < 0.0 { ("taking", "off", -1.0) } else { ("adding", "to", 1.0) };
                let ends = [worth.low, worth.high].map(|end| sign * end);
                let size =
                    Estimate::new(sign * worth.value, ends[0].min(ends[1]), ends[0].max(ends[1]));
                let amount = |amount: f64| format!("{amount:.1}");
                let amount = amount(size.value) + &bracketed(size, amount);
                format!(" That is the same as {verb} {amount} {word} {subject}.")
            }
            (None, Some((least, most))) => {
                let [least, most] = [least, most].map(number);
                format!(" No change to {subject} from {least} to +{most} does as much.")
            }
            (None, None) => String::new(),
        }
    }

    /// What one change does.
    fn verdict(&self, cell: &EffectsResult, own: &Effect) -> String {
        let names = self.names();
        let (change, whose) = (sentence(tweak_phrase(&own.tweak, self.plan)), names.score());
        let verb = if own.effect.value > 0.0 { "lifts" } else { "lowers" };
        match own.effect.value {
            0.0 if own.never_applied() => {
                format!("{change} makes no difference: it never comes up.")
            }
            0.0 if own.is_nothing => format!("{change} makes no difference."),
            _ if own.within_noise => format!(
                "{change} has no effect that can be told from chance: {}.",
                gain(own.effect)
            ),
            _ => format!(
                "{change} {verb} {whose} from {} to {}, {}{}.{}",
                score(cell.score),
                score(own.score),
                gain(own.effect),
                undecided(own.ties, names.fight()),
                self.price(cell, own),
            ),
        }
    }

    /// Every modifier and switch was tried: the largest effects, and a word on the rest.
    fn overview(&self, cell: &EffectsResult, subjects: &[Subject]) -> Vec<String> {
        let names = self.names();
        let clear = subjects.iter().filter_map(|subject| {
            let clear = subject.effects.iter().filter(|own| !own.within_noise);
            clear.rev().max_by(|a, b| a.effect.value.abs().total_cmp(&b.effect.value.abs()))
        });
        let mut clear: Vec<&Effect> = clear.copied().collect();
        clear.sort_by(|a, b| b.effect.value.abs().total_cmp(&a.effect.value.abs()));
        let mut findings: Vec<String> =
            clear.iter().take(MOST_SPOKEN_OF).map(|own| self.verdict(cell, own)).collect();
        if let Some(first) = findings.first_mut() {
            *first += " No other change does more.";
        } else {
            let now = full_score(cell.score);
            findings.push(format!(
                "No change can be told from chance: {} stays at {now}.",
                names.score()
            ));
            if (cell.score.low..=cell.score.high).contains(&0.5) {
                findings.push(
                    "If the two sides are alike, every rule helps both, and its effect cancels \
                     out. Try a fight between unlike sides."
                        .into(),
                );
            }
        }
        let noisy = cell.effects.iter().filter(|own| own.within_noise && !own.is_nothing);
        findings.extend(Some(noisy.count()).filter(|&count| count > 0).map(|count| {
            format!(
                "Among so many, chance could explain the effect of {count} of the {} tried \
                 (marked ~). More trials would settle the larger ones.",
                plural(cell.effects.len() as u64, "change")
            )
        }));
        let some = |holds: &dyn Fn(&Subject) -> bool, what: &str| {
            let found = subjects.iter().filter(|subject| holds(subject));
            let found: Vec<_> = found.map(|own| names.path(own.key)).collect();
            let count = plural(found.len() as u64, "rule");
            let (lead, all) = (
                if found.len() > 3 { ", such as" } else { ":" },
                listed(found.into_iter().take(3), 3),
            );
            (!all.is_empty()).then(|| format!("{what} {count}{lead} {all}."))
        };
        let is_idle = |own: &Subject| own.is_idle() && !own.never_applied();
        findings.extend(some(&is_idle, "The score does not move at all with"));
        findings.extend(some(&|own| own.never_applied(), "Play never calls on"));
        findings
    }
}

impl Report for CellResults<'_, Effects, EffectsResult> {
    fn tables(&self) -> Vec<Table> {
        let record = |own: &Effect| {
            let (path, step) = match &own.tweak {
                Tweak::Listed(_) => (None, None),
                Tweak::Nudge(path, step) => (Some(path.clone()), Some(step.to_string())),
            };
            let record = Record::default().text("change", own.tweak.name());
            (record.text("path", path).text("step", step).effort(own.trials))
                .estimate("effect", own.effect)
                .estimate("applied", own.applied)
                .estimate("worth", own.worth)
                .estimate("red_score", own.score)
                .flag("within_noise", own.within_noise)
                .flag("never_applied", own.never_applied())
        };
        let by_fight = |cell: &EffectsResult| {
            let each = |own: &Effect| -> Vec<Record> {
                let change = Record::default().text("change", own.tweak.name());
                let fights = cell.fights.iter().zip(&own.by_fight);
                fights
                    .map(|(name, &own)| {
                        change.clone().text("fight", name.clone()).estimate("effect", own)
                    })
                    .collect()
            };
            cell.effects.iter().flat_map(each).collect()
        };
        let mut tables =
            vec![self.table("results", |cell| cell.effects.iter().map(record).collect())];
        tables.extend((self.cells[0].fights.len() > 1).then(|| self.table("fights", by_fight)));
        tables
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        let labels = &self.plan.labels;
        let mut sizes = IndexMap::<String, f64>::new();
        for subject in self.cells.iter().flat_map(|cell| Subject::ranked(cell, labels)) {
            if self.is_listed() || !subject.is_idle() {
                *sizes.entry(subject.label.clone()).or_default() += subject.size();
            }
        }
        sizes.sort_by(|_, a, _, b| b.total_cmp(a));
        let left_out = sizes.len().saturating_sub(MOST_ROWS);
        sizes.truncate(MOST_ROWS);
        let is_priced = self.is_listed() && self.cells.iter().any(|cell| cell.priced.is_some());
        let swings = |cell: &EffectsResult| {
            let subjects = Subject::ranked(cell, labels);
            let swing = |label: &String| {
                let mut swing = Swing { own: None, down: None, up: None, note: String::new() };
                let Some(subject) = subjects.iter().find(|own| own.label == *label) else {
                    return swing;
                };
                for own in &subject.effects {
                    let is_noise = own.within_noise && own.trials > 0;
                    *match own.tweak {
                        Tweak::Nudge(_, Step::Down) => &mut swing.down,
                        Tweak::Nudge(_, Step::Up) => &mut swing.up,
                        _ => &mut swing.own,
                    } = Some(chart::Effect { point: point(own.effect), is_noise });
                }
                let note =
                    if is_priced { worth(subject.effects[0], cell) } else { subject.applied() };
                Swing {
                    note: note.strip_prefix('-').map_or(note.clone(), |size| format!("–{size}")),
                    ..swing
                }
            };
            sizes.keys().map(swing).collect()
        };
        let plot = Plot::Tornado {
            rows: rows("", sizes.keys().cloned()),
            value: scale("Change in Red's score (points)", ScaleKind::Change),
            note_label: if is_priced { "Worth" } else { "Came up in" }.into(),
            panels: self.panels(MOST_PANELS, swings),
        };
        let what = match self.cells[0].fights.len() {
            1 => "What each change does to Red's score.".into(),
            count => {
                format!("What each change does to Red's score, on average over {count} fights.")
            }
        };
        let more = format!("Not shown: {}.", plural(left_out as u64, "smaller effect"));
        let priced = format!(
            "Worth is the change in {} that does as much.",
            self.currency().unwrap_or_default()
        );
        let notes = [
            self.if_sampled("Whiskers are 95% intervals."),
            if is_priced { &priced } else { "" },
            if left_out > 0 { &more } else { "" },
        ];
        vec![self.chart("tornado", &what, &notes, MOST_PANELS, plot)]
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let (cell, labels) = (&self.cells[cell], &self.plan.labels);
        let shown = |own: &Effect| {
            points(own.effect.value) + if own.within_noise && own.trials > 0 { "~" } else { " " }
        };
        let row = |subject: Subject| {
            let first = subject.effects[0];
            let mut row = vec![
                subject.label.clone(),
                subject.applied(),
                shown(first),
                interval(first.effect, points),
            ];
            row.push(worth(first, cell));
            row.extend(subject.effects[1..].iter().map(|own| shown(own)));
            row
        };
        let mut table = vec![match self.is_listed() {
            true => headings(["", "Came up in", "Points", "95% interval", "Worth"]),
            false => headings([
                "",
                "Came up in",
                "Switched",
                "95% interval",
                "Worth",
                "One lower",
                "One higher",
            ]),
        }];
        let subjects = Subject::ranked(cell, labels).into_iter();
        table.extend(
            subjects.filter(|own| self.is_listed() || !own.is_idle()).take(2 * MOST_ROWS).map(row),
        );
        table
    }

    fn estimates(&self) -> Vec<Estimate> {
        self.cells.iter().flat_map(|cell| &cell.effects).map(|own| own.effect).collect()
    }

    fn warnings(&self) -> Vec<Fault> {
        let is_idle = self.cells.iter().all(|cell| cell.priced.is_none());
        self.study.currency.iter().filter(|_| is_idle).map(changes_nothing).collect()
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let cell = &self.cells[cell];
        let subjects = Subject::ranked(cell, &self.plan.labels);
        let mut findings = match self.is_listed() {
            true => self
                .together(subjects.iter().map(|own| self.verdict(cell, own.effects[0])).collect()),
            false => self.overview(cell, &subjects),
        };
        let currency = self.study.currency.as_ref().filter(|_| cell.is_poor_currency);
        findings.extend(currency.map(|path| {
            let subject = self.names().path(&path.to_string());
            format!(
                "Adding to {subject} does little here, or helps only at times, so it is a poor \
                 measure of worth."
            )
        }));
        findings
    }
}
