//! The points file, the table to print, and the list that came nearest to breaking them.

use engine::input::title_case;
use indexmap::IndexSet;

use super::keys::Points;
use super::play::PointsResult;
use super::prices::PricedItem;
use crate::findings::export::{Markup, markdown_line as literal};
use crate::findings::phrases::{full_score, number};
use crate::findings::{Table, caption};
use crate::study::report::{CellResults, headings};

/// A row for each type. Without `intervals`, only units have theirs, so that it fits a screen.
pub fn troops(cell: &PointsResult, intervals: bool) -> Vec<Vec<String>> {
    let fields: IndexSet<&str> = cell
        .kinds()
        .flat_map(|(_, kind, _)| &kind.choices)
        .filter(|own| own.values.len() > 1)
        .map(|own| own.field)
        .collect();
    let shown = if intervals { fields.len() } else { 1 };
    let mut table = vec![headings(["Type", "Stands", "Points", "Each stand"])];
    table[0].extend(fields.iter().take(shown).map(|field| title_case(field)));
    for (index, kind, _) in cell.kinds() {
        let price = |item: PricedItem| {
            let is_full = intervals || matches!(item, PricedItem::Unit(_));
            cell.fair_price(item).map_or(String::new(), |fair_price| {
                if is_full { fair_price.write() } else { item.write(fair_price.points.value) }
            })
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
            choice.values.iter().enumerate().map(level).collect::<Vec<_>>().join(if intervals {
                "; "
            } else {
                "  "
            })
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

fn generals(cell: &PointsResult) -> Vec<Vec<String>> {
    let ranks = 0..1 + usize::from(cell.points_values.catalogue.set.pricing.grades_all);
    let row = |(grade, word): (usize, &&str)| {
        let prices = ranks
            .clone()
            .filter_map(|rank| cell.fair_price(PricedItem::General(rank, grade)))
            .map(|fair_price| fair_price.write());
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
        let printed = format!(
            "# {}\n\n{}\nThe price is for a unit with the stands shown, and the values in square \
             brackets. Add or take off for each stand more or fewer, and then take each \
             percentage in turn. Round brackets hold 95% intervals.\n\n{}{} The best list that a \
             search found scores {}.\n",
            literal(
                format!(
                    "{} {}",
                    plan.title,
                    crate::sharing::redaction(plan).text(&plan.sweep.captions(number_of_cell))
                )
                .trim()
            ),
            markdown(troops(cell, true)),
            match cell.terms.held {
                Some(_) => "All other prices are as in your list.\n\n".into(),
                None if cell.points_values.catalogue.grades().is_empty() => String::new(),
                None =>
                    markdown(generals(cell))
                        + "\nA general who is left to the dice costs nothing.\n\n",
            },
            literal(&basis),
            full_score(cell.best.1),
        );
        let mut files = vec![
            (name("points", "toml"), cell.points_values.toml(&basis, &heading)),
            (name("points", "md"), printed),
            (name("best-list", "csv"), csv(cell.best.0.records(&cell.points_values.catalogue))),
        ];
        let note = "Your points, with the smallest changes that bring each near its fair price.";
        files.extend(
            cell.audit
                .as_ref()
                .map(|audit| (name("proposed", "toml"), audit.proposal.toml(note, &heading))),
        );
        files.extend(own_rules);
        files
    }
}
