//! The points file, the table to print, and the list that came nearest to breaking them.

use engine::input::title_case;
use indexmap::IndexSet;

use super::audit::price_in;
use super::keys::Points;
use super::prices::{FairPrice, PricedItem};
use super::result::PointsResult;
use crate::findings::export::{Markup, markdown_line as literal};
use crate::findings::phrases::{bracketed, full_score, number};
use crate::findings::{Table, caption};
use crate::pricing::Surcharge;
use crate::study::report::{CellResults, headings};

/// How much of a table of prices is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One field, and the intervals of units alone.
    Screen,
    /// As a club would use it.
    Plain,
    Intervals,
}

/// A row for each type.
pub fn troops(cell: &PointsResult, form: Form) -> Vec<Vec<String>> {
    let fields: IndexSet<&str> = cell
        .kinds()
        .flat_map(|(_, kind, _)| &kind.choices)
        .filter(|own| own.values.len() > 1)
        .map(|own| own.field)
        .collect();
    let shown = if form == Form::Screen { 1 } else { fields.len() };
    let mut table = vec![headings(["Type", "Stands", "Points", "Each stand"])];
    table[0].extend(fields.iter().take(shown).map(|field| title_case(field)));
    for (index, kind, _) in cell.kinds() {
        let price = |item: PricedItem| {
            let is_full = form == Form::Intervals
                || form == Form::Screen && matches!(item, PricedItem::Unit(_));
            cell.fair_price(item).map_or(String::new(), |own| cell.written(own, is_full))
        };
        let extras = |field: &&str| {
            let Some((at, choice)) =
                kind.choices.iter().enumerate().find(|(_, own)| own.field == *field)
            else {
                return String::new();
            };
            let level = |(value, word): (usize, &String)| match value == choice.usual {
                true => format!("[{word}]"),
                false => format!("{word}: {}", price(PricedItem::Extra(index, at, value))),
            };
            choice
                .values
                .iter()
                .enumerate()
                .map(level)
                .collect::<Vec<_>>()
                .join(if form == Form::Screen { "  " } else { "; " })
        };
        let mut row = vec![
            title_case(&kind.id),
            number(kind.stands),
            price(PricedItem::Unit(index)),
            price(PricedItem::Stand(index)),
        ];
        row.extend(fields.iter().take(shown).map(extras));
        table.push(row);
    }
    table
}

impl PointsResult {
    /// With its interval; or as the points file has it, since a price that has not clearly moved
    /// stays.
    fn written(&self, fair: &FairPrice, is_full: bool) -> String {
        let kept =
            self.checks.is_none().then(|| price_in(&self.points_values, &self.terms, fair.item));
        if is_full {
            fair.write()
        } else {
            fair.item.write(kept.flatten().unwrap_or(fair.points.value))
        }
    }
}

/// The prices, under one heading.
fn sheet(cell: &PointsResult, form: Form) -> String {
    let (values, mut text) = (&cell.points_values, markdown(troops(cell, form)) + "\n");
    if cell.terms.held.is_some() {
        return text + "All other prices are as in your list.\n\n";
    }
    if !values.catalogue.grades().is_empty() {
        text += &(markdown(generals(cell, form)) + "\n");
    }
    let rate = |own: &Surcharge| {
        let fitted = cell.surcharges.iter().find(|it| it.0 == *own && form == Form::Intervals);
        let write = |share: f64| format!("{:+.0}%", 100.0 * share);
        vec![
            own.label(),
            write(own.add) + &fitted.map_or(String::new(), |it| bracketed(it.1, write)),
        ]
    };
    if !values.surcharges.is_empty() {
        let top = headings(["Points that are spent on", "Add"]);
        text += &(markdown([top].into_iter().chain(values.surcharges.iter().map(rate)).collect())
            + "\n");
    }
    text
}

fn generals(cell: &PointsResult, form: Form) -> Vec<Vec<String>> {
    let ranks = 0..1 + usize::from(cell.points_values.catalogue.set.pricing.grades_all);
    let row = |(grade, word): (usize, &&str)| {
        let prices = ranks
            .clone()
            .filter_map(|rank| cell.fair_price(PricedItem::General(rank, grade)))
            .map(|fair_price| cell.written(fair_price, form == Form::Intervals));
        [title_case(word)].into_iter().chain(prices).collect()
    };
    let top = headings(["Grade", "C-in-C", "Each other general"])[..=ranks.end].to_vec();
    [top]
        .into_iter()
        .chain(cell.points_values.catalogue.grades().iter().enumerate().map(row))
        .collect()
}

fn markdown(rows: Vec<Vec<String>>) -> String {
    Table { words: usize::MAX, ..Table::new("", rows) }.export(Markup::Markdown)
}

/// Its words are the rules' own ids and numbers, so none needs quoting.
fn csv(records: Vec<Vec<(&str, String)>>) -> String {
    let fields: IndexSet<&str> = records.iter().flatten().map(|(field, _)| *field).collect();
    let line = |record: &Vec<(&str, String)>| {
        let cell = |field: &&str| {
            record.iter().find(|own| own.0 == *field).map_or("", |own| own.1.as_str()).to_owned()
        };
        fields.iter().map(cell).collect::<Vec<_>>().join(",") + "\n"
    };
    fields.iter().copied().collect::<Vec<_>>().join(",")
        + "\n"
        + &records.iter().map(line).collect::<String>()
}

impl CellResults<'_, Points, PointsResult> {
    pub fn files_of(&self, number_of_cell: usize) -> Vec<(String, String)> {
        let (cell, plan) = (&self.cells[number_of_cell], self.plan);
        let (setup, name) = (&cell.terms.setup, |stem: &str, ending: &str| {
            format!("{}.{ending}", self.named(stem, number_of_cell))
        });
        let quoted = |text: &str| toml_edit::Value::from(text).to_string();
        let own_rules =
            cell.house_rules.as_ref().map(|text| (name("points-rules", "toml"), text.clone()));
        let mut heading = format!(
            "title = {}\nrules = {}\n",
            quoted(&plan.title),
            quoted(own_rules.as_ref().map_or(setup.rules.set.name, |file| &file.0))
        );
        for (path, value) in setup
            .rules
            .set
            .paths
            .iter()
            .filter_map(|path| Some((path.name, setup.value(path.name)?)))
        {
            heading += &format!("{path} = {}\n", quoted(&value.to_string()));
        }
        let basis = format!(
            "Points for {}, fitted to battles of {} points between automatic commanders. They are \
             Sandtable's, not the authors'. {}",
            plan.rules.title(),
            cell.terms.budget,
            caption::assumptions(plan),
        );
        let title = crate::sharing::redaction(plan).text(&plan.sweep.captions(number_of_cell));
        let limits = cell
            .points_values
            .limits
            .in_words()
            .into_iter()
            .map(|own| format!("- {}\n", literal(&own)));
        let best = cell.checks.as_ref().map(|own| &own.best);
        let printed = format!(
            "# {}\n\n{}- The price is for a unit with the stands shown, and the values in square \
             brackets. Add or take off for each stand more or fewer, and then take each percentage \
             in turn. A general who is left to the dice costs nothing.\n{}\n\
             ## How sure they are\n\nRound brackets hold 95% intervals.\n\n{}{}{}\n",
            literal(format!("{} {title}", plan.title).trim()),
            sheet(cell, Form::Plain),
            String::from_iter(limits),
            sheet(cell, Form::Intervals),
            literal(&basis),
            best.map_or(String::new(), |own| format!(
                " The best list that a search found scores {}.",
                full_score(own.1)
            )),
        );
        let mut files = vec![
            (name("points", "toml"), cell.points_values.toml(&basis, &heading)),
            (name("points", "md"), printed),
        ];
        files.extend(best.map(|own| {
            (name("best-list", "csv"), csv(own.0.records(&cell.points_values.catalogue)))
        }));
        let note = "Your points, with the smallest changes that bring each near its fair price.";
        files.extend(
            cell.audit
                .as_ref()
                .filter(|_| cell.checks.is_some())
                .map(|audit| (name("proposed", "toml"), audit.proposal.toml(note, &heading))),
        );
        files.extend(own_rules);
        files
    }
}
