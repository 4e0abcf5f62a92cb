//! A `points` study.

use chart::Chart;
use engine::input::{Fault, plural, title_case};
use engine::stats::{Estimate, evenly};

use super::files;
use super::keys::Points;
use super::play::FEWEST;
use super::prices::{FairPrice, PricedItem};
use super::result::{Checks, PointsResult};
use super::validation::Evenness;
use crate::findings::phrases::{bracketed, number};
use crate::pricing::{Catalogue, Kind, Price, Surcharge};
use crate::study::report::{CellResults, Report};
use crate::study::table::{Record, Table};

const MOST_CHARTED: usize = 4;

impl PricedItem {
    /// Its type, its part and that part's value, as the results have them.
    pub(super) fn parts(self, catalogue: &Catalogue) -> [Option<String>; 3] {
        let id = |kind: usize| Some(catalogue.kinds[kind].id.clone());
        match self {
            Self::Unit(kind) => [id(kind), Some("unit".into()), None],
            Self::Stand(kind) => [id(kind), Some("stand".into()), None],
            Self::Extra(kind, choice, value) => {
                let choice = &catalogue.kinds[kind].choices[choice];
                [id(kind), Some(choice.field.into()), Some(choice.values[value].clone())]
            }
            Self::General(rank, grade) => [
                None,
                Some(["commander", "subordinate"][rank].into()),
                Some(catalogue.grades()[grade].into()),
            ],
        }
    }

    /// `sepoy-infantry`, `sepoy-infantry.stand`, `sepoy-infantry.resolve.17`, `commander.genius`.
    pub(super) fn name(self, catalogue: &Catalogue) -> String {
        let parts = self.parts(catalogue).into_iter().flatten();
        parts.take(if matches!(self, Self::Unit(_)) { 1 } else { 3 }).collect::<Vec<_>>().join(".")
    }

    /// "Sepoy infantry, resolve 17".
    pub(super) fn label(self, catalogue: &Catalogue) -> String {
        title_case(&self.name(catalogue).replacen('.', ", ", 1).replace('.', " "))
    }

    pub(super) fn write(self, price: f64) -> String {
        let plain = number((price * 100.0).round() / 100.0);
        let plain = if plain.contains('.') {
            plain.trim_end_matches('0').trim_end_matches('.').into()
        } else {
            plain
        };
        let sign = if price > 0.0 { "+" } else { "" };
        match self {
            Self::Extra(..) => format!("{sign}{:.0}%", price.round() + 0.0),
            Self::General(..) => format!("{sign}{plain}"),
            _ => plain,
        }
    }
}

impl FairPrice {
    /// "85 (83.2 to 87.9)".
    pub(super) fn write(&self) -> String {
        let end = |end: f64| {
            self.item.write(if self.step >= 1.0 {
                end.round()
            } else {
                (end * 10.0).round() / 10.0
            })
        };
        let is_bare = end(self.points.low) == end(self.points.high);
        self.item.write(self.points.value)
            + &if is_bare { String::new() } else { bracketed(self.points, end) }
    }
}

impl PointsResult {
    /// The types that the study priced.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (usize, &Kind, &Price)> {
        self.points_values.kinds().filter(|(index, ..)| self.terms.kinds.contains(index))
    }

    pub(super) fn fair_price(&self, item: PricedItem) -> Option<&FairPrice> {
        self.fair_prices.iter().find(|fair_price| fair_price.item == item)
    }

    pub(super) fn id(&self, kind: usize) -> String {
        self.points_values.catalogue.kinds[kind].id.clone()
    }
}

impl Checks {
    fn records(&self) -> Vec<Record> {
        let check = |name: &str, count: usize, value: Estimate| {
            Record::default()
                .text("check", name.to_owned())
                .whole("count", count)
                .estimate("value", value)
        };
        let even = |(name, own): (&str, Option<&Evenness>)| {
            own.map(|own| {
                [
                    check(&format!("distance{name}"), own.pairs, own.distance),
                    check(&format!("close{name}"), own.pairs, own.close),
                    check(&format!("distance{name}_beyond_dice"), own.pairs, own.beyond_dice),
                ]
            })
        };
        let validation = &self.validation;
        let evens = [
            ("", Some(&validation.priced)),
            ("_themed", validation.themed.as_ref()),
            ("_attacking", validation.both_attacking.as_ref()),
            ("_by_stands", validation.by_stands.as_ref()),
        ];
        let rounds = (1..)
            .zip(&self.rounds)
            .map(|(round, &own)| check(&format!("best_list_in_round_{round}"), 1, own));
        let rest = [
            check("quarter_more", validation.priced.pairs, validation.richer),
            check("timeouts", validation.priced.pairs, validation.timeouts),
            check("best_list", self.best.2 as usize, self.best.1),
            check("steepness", 1, self.steepness),
        ];
        evens.into_iter().filter_map(even).flatten().chain(rest).chain(rounds).collect()
    }
}

impl CellResults<'_, Points, PointsResult> {
    /// Under a sweep each cell has files of its own.
    pub(super) fn named(&self, stem: &str, cell: usize) -> String {
        if self.cells.len() == 1 { stem.into() } else { format!("{stem}-{cell}") }
    }
}

impl Report for CellResults<'_, Points, PointsResult> {
    fn tables(&self) -> Vec<Table> {
        let prices = |cell: &PointsResult| {
            let record = |(at, fair_price): (usize, &FairPrice)| {
                let catalogue = &cell.points_values.catalogue;
                let [kind, part, value] = fair_price.item.parts(catalogue);
                let measure = if matches!(fair_price.item, PricedItem::Extra(..)) {
                    "percent"
                } else {
                    "points"
                };
                let record = (Record::default().text("item", fair_price.item.name(catalogue)))
                    .estimate("points", fair_price.points)
                    .text("measure", measure.to_owned())
                    .number("step", fair_price.step)
                    .estimate("fitted", fair_price.fitted);
                let record = record.text("type", kind).text("part", part).text("level", value);
                let Some(own) = cell.audit.as_ref().map(|audit| &audit.comparisons[at]) else {
                    return record;
                };
                (record.number("current", own.current).number("fair", own.fair))
                    .number("proposed", own.proposed)
                    .text("verdict", own.verdict.to_string())
            };
            cell.fair_prices.iter().enumerate().map(record).collect()
        };
        let doctrines = |cell: &PointsResult| {
            let record = |(kind, doctrine, own): &(usize, wargame::doctrine::Plan, Estimate)| {
                Record::default()
                    .text("type", cell.id(*kind))
                    .text("doctrine", doctrine.to_string())
                    .estimate("factor", *own)
            };
            cell.checks.iter().flat_map(|own| &own.doctrines).map(record).collect()
        };
        let match_ups = |cell: &PointsResult| {
            let Some(all) = cell.checks.as_ref().map(|own| &own.validation.match_ups) else {
                return Vec::new();
            };
            let record = |(a, b): (usize, usize)| {
                let pair = Record::default()
                    .text("red", cell.id(all.kinds[a]))
                    .text("blue", cell.id(all.kinds[b]));
                pair.estimate("red_score", all.scores[a][b]).number("left", all.left[a][b])
            };
            let count = all.kinds.len();
            (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).map(record).collect()
        };
        let surcharges = |cell: &PointsResult| {
            let record = |(own, rate): &(Surcharge, Estimate)| {
                let record =
                    Record::default().text("on", own.name.clone()).number("above", own.above);
                record.number("add", own.add).estimate("fitted", *rate)
            };
            cell.surcharges.iter().map(record).collect()
        };
        let mut tables = vec![self.table("results", prices)];
        let more = [
            self.table("checks", |cell| cell.checks.iter().flat_map(Checks::records).collect()),
            self.table("surcharges", surcharges),
            self.table("doctrines", doctrines),
            self.table("match-ups", match_ups),
        ];
        tables.extend(more.into_iter().filter(|table| !table.rows.is_empty()));
        tables
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        evenly(self.cells.len(), MOST_CHARTED)
            .into_iter()
            .flat_map(|cell| self.charts_of(cell))
            .collect()
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        files::troops(&self.cells[cell], files::Form::Screen)
    }

    fn warnings(&self) -> Vec<Fault> {
        let fewest = plural(FEWEST, "trial");
        let fault = Fault::new(format!(
            "prices cannot be fitted to so few trials, so {fewest} were played"
        ))
        .help("here `trials` is for the whole fit; leave it out for sound prices");
        (self.trials < FEWEST).then_some(fault).into_iter().collect()
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        self.findings_of(cell)
    }

    fn files(&self) -> Vec<(String, String)> {
        (0..self.cells.len()).flat_map(|cell| self.files_of(cell)).collect()
    }
}
