//! A user's rules of composition, such as "at most a quarter cavalry".

use engine::input::{Item, Member, Parsed, Settings, Value, plural};

use super::{Catalogue, Kind};

/// All the rules of composition in a points file.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    all: Vec<Limit>,
    /// Numbers of units are for a list of so many points, and go in proportion for any other.
    pub per: Option<f64>,
}

/// The least and most of one arm, type or tag.
#[derive(Clone, Debug)]
struct Limit {
    /// An arm, a type or a tag; or `units`, for them all.
    name: String,
    least: Option<Bound>,
    most: Option<Bound>,
}

/// A share of the points, or a number of units.
#[derive(Clone, Copy, Debug)]
enum Bound {
    /// Of the list's points.
    Share(f64),
    Units(f64),
}

impl Bound {
    fn read(item: &Item) -> Parsed<Self> {
        let is_count =
            !matches!(item.value, Value::Number(_)) && !item.to_string().contains(['.', '%']);
        match item.as_figure() {
            Some(count) if is_count && count >= 0.0 => Ok(Self::Units(count)),
            Some(share) if (0.0..=1.0).contains(&share) => Ok(Self::Share(share)),
            _ => Err(item
                .expected("a share of the points, or a number of units")
                .help("write \"25%\" or 2")),
        }
    }

    fn scaled(self, by: f64) -> Self {
        match self {
            Self::Units(count) => Self::Units((count * by).round().max(count.min(1.0))),
            share => share,
        }
    }

    /// How far units with these costs are above it.
    fn excess(self, costs: &[f64], total: f64) -> f64 {
        match self {
            Self::Share(share) => costs.iter().sum::<f64>() - share * total,
            Self::Units(count) => costs.len() as f64 - count,
        }
    }

    fn toml(self) -> String {
        match self {
            Self::Share(share) => format!("\"{}%\"", percent(share)),
            Self::Units(count) => count.to_string(),
        }
    }
}

impl Limit {
    fn read(member: &Member, catalogue: &Catalogue) -> Parsed<Self> {
        let (name, item) = (catalogue.group(member, &["units"])?, &member.item);
        let (least, most) = match (&item.value, item.list()) {
            (Value::Table(_), _) => {
                Settings::of_table(item)?.allow("key", &["least", "most"])?;
                (item.get("least"), item.get("most"))
            }
            (_, [least, most]) => (Some(least), Some(most)),
            _ => (None, Some(item)),
        };
        let (least, most) =
            (least.map(Bound::read).transpose()?, most.map(Bound::read).transpose()?);
        if let (Some(Bound::Share(a)), Some(Bound::Share(b)))
        | (Some(Bound::Units(a)), Some(Bound::Units(b))) = (least, most)
            && a > b
        {
            return Err(item.fault("this limit's least is above its most"));
        }
        Ok(Self { name, least, most })
    }

    fn costs(&self, units: &[(&Kind, f64)]) -> Vec<f64> {
        let counts = |kind: &Kind| self.name == "units" || kind.names.contains(&self.name);
        units.iter().filter(|(kind, _)| counts(kind)).map(|(_, cost)| *cost).collect()
    }
}

impl Limits {
    pub fn read(table: Option<&Item>, catalogue: &Catalogue, per: Option<f64>) -> Parsed<Self> {
        let help = "write limits = { cavalry = \"25%\" }";
        let members = table.map_or(Ok(&[][..]), Item::table).map_err(|fault| fault.help(help))?;
        members
            .iter()
            .map(|member| Limit::read(member, catalogue))
            .collect::<Parsed<_>>()
            .map(|all| Self { all, per })
    }

    fn scaled(&self, bound: Option<Bound>, total: f64) -> Option<Bound> {
        Some(bound?.scaled(self.per.map_or(1.0, |per| total / per)))
    }

    /// Whether units with these costs are within every `most`, in a list of `total` points.
    pub fn have_room(&self, units: &[(&Kind, f64)], total: f64) -> bool {
        self.all.iter().all(|limit| {
            self.scaled(limit.most, total)
                .is_none_or(|most| most.excess(&limit.costs(units), total) <= 1e-9)
        })
    }

    /// Each limit that they break, in words.
    pub fn broken(&self, units: &[(&Kind, f64)], total: f64, discount: f64) -> Vec<String> {
        let mut broken = Vec::new();
        for limit in &self.all {
            let (costs, name) = (limit.costs(units), limit.name.replace('-', " "));
            for (bound, sign, word) in [(limit.least, -1.0, "least"), (limit.most, 1.0, "most")] {
                // Costs are before any discount, and so is the whole that they are a share of.
                let total = match bound {
                    Some(Bound::Share(_)) if sign > 0.0 => total + discount,
                    _ => total,
                };
                let Some(bound) = self
                    .scaled(bound, total)
                    .filter(|bound| sign * bound.excess(&costs, total) > 1e-9)
                else {
                    continue;
                };
                let (spent, units) =
                    (costs.iter().sum::<f64>(), plural(costs.len() as u64, "unit"));
                let (has, allowed) = match bound {
                    Bound::Share(share) => (
                        format!("It spends {} of {} points on {name}", tidy(spent), tidy(total)),
                        format!("{}, which is {}%", tidy(share * total), percent(share)),
                    ),
                    Bound::Units(count) if name == "units" => {
                        (format!("It has {units}"), count.to_string())
                    }
                    Bound::Units(count) => (format!("It has {units} of {name}"), count.to_string()),
                };
                broken.push(format!("{has}; the {word} allowed is {allowed}."));
            }
        }
        broken
    }

    /// "At most 50% of the points on cavalry."
    pub fn in_words(&self) -> Vec<String> {
        let each = self.per.map_or(String::new(), |per| format!(" for every {per} points"));
        let one = |limit: &Limit, (word, bound): (&str, Option<Bound>)| {
            let name = limit.name.replace('-', " ");
            Some(match bound? {
                Bound::Share(share) => {
                    format!("At {word} {}% of the points on {name}.", percent(share))
                }
                Bound::Units(count) => {
                    let of = if name == "units" { String::new() } else { format!(" of {name}") };
                    format!("At {word} {}{of}{each}.", plural(count as u64, "unit"))
                }
            })
        };
        let both = |limit: &Limit| {
            [("least", limit.least), ("most", limit.most)].map(|end| one(limit, end))
        };
        self.all.iter().flat_map(both).flatten().collect()
    }

    /// As lines of a points file.
    pub fn toml(&self) -> String {
        let line = |limit: &Limit| {
            let ends = [("least", limit.least), ("most", limit.most)].into_iter();
            let ends: Vec<String> =
                ends.filter_map(|(key, end)| Some(format!("{key} = {}", end?.toml()))).collect();
            format!("{} = {{ {} }}\n", toml_edit::Key::new(&limit.name), ends.join(", "))
        };
        let budget = self.per.map(|per| {
            format!(
                "budget = {per}  # numbers of units below go in proportion for a list of any \
                 other size\n"
            )
        });
        let lines: String = self.all.iter().map(line).collect();
        if lines.is_empty() {
            lines
        } else {
            format!("{}\n[limits]\n{lines}", budget.unwrap_or_default())
        }
    }
}

/// Keeps 0.1 + 0.2 from showing its binary tail.
pub(super) fn tidy(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

pub(crate) fn percent(share: f64) -> f64 {
    tidy(100.0 * share)
}
