//! A price that rises, or falls, once a list has much of something.

use engine::input::{Item, Member, Parsed};

use super::{Catalogue, Kind, percent};

/// However many discounts it has, a list pays this share of its units' prices.
pub const LEAST_PAID: f64 = 0.3;

/// Points that are spent on one arm, type or tag, beyond a share of the list, cost more or less.
#[derive(Clone, Debug, PartialEq)]
pub struct Surcharge {
    pub name: String,
    pub above: f64,
    pub add: f64,
}

impl Surcharge {
    pub fn read_all(table: Option<&Item>, catalogue: &Catalogue) -> Parsed<Vec<Self>> {
        let help = "write cavalry = { above = \"30%\", add = \"+20%\" }";
        let members = table.map_or(Ok(&[][..]), Item::table).map_err(|fault| fault.help(help))?;
        let one = |member: &Member, item: &Item| {
            item.allow(&["above", "add"]).map_err(|fault| fault.help(help))?;
            let share = |key: &str, least: f64, most: f64| {
                let given = item.get(key).ok_or_else(|| item.fault(format!("`{key}` is missing")));
                let given = given.map_err(|fault| fault.help(help))?;
                let is_share =
                    |share: &f64| given.as_number().is_none() && (least..=most).contains(share);
                let wanted = format!("a percentage from {}% to {}%", percent(least), percent(most));
                given.as_figure().filter(is_share).ok_or_else(|| given.expected(&wanted).help(help))
            };
            let (above, add) = (share("above", 0.0, 1.0)?, share("add", -0.9, 10.0)?);
            Ok(Self { name: catalogue.group(member, &[])?, above, add })
        };
        members
            .iter()
            .flat_map(|own| own.item.list().iter().map(move |item| one(own, item)))
            .collect()
    }

    /// What it adds to units with these costs, in a list of `size` points.
    pub fn on(&self, units: &[(&Kind, f64)], size: f64) -> f64 {
        let own = units.iter().filter(|(kind, _)| kind.names.contains(&self.name));
        let excess = (own.map(|own| own.1).sum::<f64>() - self.above * size).max(0.0);
        let parts = if size >= 100.0 { 1.0 } else { 100.0 };
        (self.add * excess * parts).round() / parts + 0.0
    }

    /// "Cavalry beyond 30% of the list".
    pub fn label(&self) -> String {
        let name = engine::input::title_case(&self.name);
        format!("{name} beyond {}% of the list", percent(self.above))
    }

    /// As a part of a points file.
    pub fn toml(all: &[Self]) -> String {
        let mut names = indexmap::IndexMap::<&str, Vec<String>>::new();
        for own in all {
            let (above, add) = (percent(own.above), percent(own.add));
            let inline = format!("{{ above = \"{above}%\", add = \"{add:+}%\" }}");
            names.entry(&own.name).or_default().push(inline);
        }
        let line = |(name, all): (&&str, &Vec<String>)| match &all[..] {
            [only] => format!("{} = {only}\n", toml_edit::Key::new(*name)),
            _ => format!("{} = [{}]\n", toml_edit::Key::new(*name), all.join(", ")),
        };
        let head = "\n# What a list spends on each, beyond that share of its units' points, \
                    costs so much more.\n[surcharges]\n";
        names
            .first()
            .map_or(String::new(), |_| head.to_owned() + &String::from_iter(names.iter().map(line)))
    }
}
