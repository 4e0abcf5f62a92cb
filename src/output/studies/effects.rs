//! An `effects` study.

use indexmap::IndexMap;

use super::phrases::{bracketed, full_score, interval, listed, number, points, quoted};
use super::{Of, Record, Report, Table, headings, point, rows, scale};
use crate::experiment::Labels;
use crate::experiment::studies::{Effects, Step, Tweak};
use crate::input::plural;
use crate::output::chart::{self, Chart, Plot, ScaleKind, Swing};
use crate::output::percent;
use crate::study::effects::{Effect, Measured};

const MOST_ROWS: usize = 15;
const MOST_PANELS: usize = 4;

/// A listed change; or a modifier or switch with all that was done to it.
struct Subject<'a> {
    label: String,
    effects: Vec<&'a Effect>,
}

impl<'a> Subject<'a> {
    /// The largest first, and otherwise in the rulebook's order.
    fn ranked(cell: &'a Measured, labels: &Labels) -> Vec<Self> {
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
                .or_insert_with(|| Self { label: label(), effects: Vec::new() })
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

    fn never_applied(&self) -> bool {
        self.effects.iter().all(|own| own.never_applied())
    }

    fn applied(&self) -> String {
        self.effects[0].applied.map_or(String::new(), |own| percent(super::share(own).value, 0))
    }
}

pub(super) fn tweak_label(tweak: &Tweak, labels: &Labels) -> String {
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

fn worth(own: &Effect, cell: &Measured) -> String {
    match (own.worth, cell.priced) {
        (Some(worth), _) => points(worth.value / 100.0),
        (None, Some(_)) => "off the scale".into(),
        (None, None) => String::new(),
    }
}

impl Of<'_, Effects, Measured> {
    fn currency(&self) -> Option<String> {
        self.study.currency.as_ref().map(|path| self.results.plan.labels.path(&path.to_string()))
    }

    fn is_listed(&self) -> bool {
        matches!(self.cells[0].effects.first().map(|own| &own.tweak), Some(Tweak::Listed(_)))
    }

    fn headline(&self, cell: &Measured, own: &Effect) -> String {
        let priced = match (self.currency(), own.worth, cell.priced) {
            (Some(currency), Some(worth), _) => {
                let signed = |amount: f64| points(amount / 100.0);
                format!(
                    " A change of {}{} in {currency} does as much.",
                    signed(worth.value),
                    bracketed(worth, signed)
                )
            }
            (Some(currency), None, Some((least, most))) => {
                format!(
                    " No change of {} to +{} in {currency} does as much.",
                    number(least),
                    number(most)
                )
            }
            _ => String::new(),
        };
        format!(
            "The largest effect is {}: {} points{} on Red's score of {}.{priced}",
            quoted(&tweak_label(&own.tweak, &self.results.plan.labels)),
            points(own.effect.value),
            bracketed(own.effect, points),
            super::phrases::score(cell.score),
        )
    }
}

impl Report for Of<'_, Effects, Measured> {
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
        let by_fight = |cell: &Measured| {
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
        let labels = &self.results.plan.labels;
        let mut sizes = IndexMap::<String, f64>::new();
        for subject in self.cells.iter().flat_map(|cell| Subject::ranked(cell, labels)) {
            if self.is_listed() || subject.size() > 0.0 {
                *sizes.entry(subject.label.clone()).or_default() += subject.size();
            }
        }
        sizes.sort_by(|_, a, _, b| b.total_cmp(a));
        let left_out = sizes.len().saturating_sub(MOST_ROWS);
        sizes.truncate(MOST_ROWS);
        let is_priced = self.is_listed() && self.cells.iter().any(|cell| cell.priced.is_some());
        let swings = |cell: &Measured| {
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
        let (cell, labels) = (&self.cells[cell], &self.results.plan.labels);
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
            subjects
                .filter(|own| self.is_listed() || own.size() > 0.0)
                .take(2 * MOST_ROWS)
                .map(row),
        );
        table
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let (cell, labels) = (&self.cells[cell], &self.results.plan.labels);
        let subjects = Subject::ranked(cell, labels);
        let clear = cell.effects.iter().filter(|own| !own.within_noise);
        let largest =
            clear.rev().max_by(|a, b| a.effect.value.abs().total_cmp(&b.effect.value.abs()));
        let mut findings = vec![match largest {
            Some(own) => self.headline(cell, own),
            None => format!(
                "No change can be told from nothing: Red scores {}.",
                full_score(cell.score)
            ),
        }];
        let named = |holds: &dyn Fn(&Subject) -> bool| -> Vec<String> {
            subjects.iter().filter(|subject| holds(subject)).map(|own| quoted(&own.label)).collect()
        };
        let is_idle = |own: &Subject| own.size() == 0.0 && !own.never_applied();
        let (idle, never) = (named(&is_idle), named(&|own| own.never_applied()));
        let noisy =
            cell.effects.iter().filter(|own| own.within_noise && own.effect.value != 0.0).count();
        if largest.is_none()
            && !self.is_listed()
            && (cell.score.low..=cell.score.high).contains(&0.5)
        {
            findings.push("If the two sides are alike, every rule helps both, and its effect cancels out. Try a fight between unlike sides.".into());
        }
        if let Some(currency) = self.currency().filter(|_| cell.is_poor_currency) {
            findings.push(format!("{currency} is a poor currency here: more of it does little, or does not always do the same."));
        }
        if noisy > 0 {
            let all = plural(
                cell.effects.iter().filter(|own| own.trials > 0).count() as u64,
                "comparison",
            );
            let noisy = plural(noisy as u64, "effect");
            findings.push(format!("Within the noise (~), allowing for {all}: {noisy}. More trials would settle the larger ones."));
        }
        findings.extend(
            (!idle.is_empty()).then(|| format!("Made no difference: {}.", listed(idle, 8))),
        );
        findings
            .extend((!never.is_empty()).then(|| format!("Never came up: {}.", listed(never, 8))));
        findings
    }
}
