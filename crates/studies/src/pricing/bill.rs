//! What a list costs, line by line, and the rules of composition that it breaks.

use engine::dice::Expression;
use engine::input::{Parsed, Word};
use wargame::army::{Arm, Roster, Unit};

use super::{Kind, PointsValues, tidy};

/// What a list costs, and which limits it breaks.
pub struct Bill {
    pub lines: Vec<Line>,
    pub total: f64,
    /// Each rule that it breaks, in words.
    pub broken: Vec<String>,
}

/// A row of the list.
pub struct Line {
    pub name: String,
    /// Where a unit's row is in the list's file.
    pub line: Option<usize>,
    /// A troop type, `officer` or `surcharge`.
    pub kind: String,
    pub count: usize,
    pub stands: Option<f64>,
    /// The fields that change its price, such as "resolve 17".
    pub extras: Vec<String>,
    /// `None` if the points file does not say.
    pub each: Option<f64>,
}

impl Line {
    pub fn points(&self) -> Option<f64> {
        self.each.map(|each| tidy(each * self.count as f64))
    }
}

impl PointsValues {
    /// Shares are of the `budget`, if there is one, and otherwise of the list's total.
    pub fn bill(&self, roster: &Roster, budget: Option<f64>) -> Parsed<Bill> {
        let (mut lines, mut broken, mut bought) = (Vec::new(), Vec::new(), Vec::new());
        let same_row = |a: &Unit, b: &Unit| a.row.place.span == b.row.place.span;
        for units in roster.units.chunk_by(same_row) {
            let index = self.catalogue.find(units[0].row.kind()?)?;
            let line = self.line(index, units, &mut broken)?;
            bought.extend(vec![
                (&self.catalogue.kinds[index], line.each.unwrap_or(0.0));
                units.len()
            ]);
            lines.push(line);
        }
        let (set, sizes) = (self.catalogue.set, self.catalogue.brigade.as_ref());
        for (index, command) in roster.commands.iter().enumerate() {
            let field = set.pricing.grade.name;
            if let Some(grade) = command.officer.item(field)?.filter(|grade| !grade.is("roll")) {
                let name = command.officer.text("name")?;
                let name = name.unwrap_or_else(|| {
                    if index == 0 {
                        "C-in-C".into()
                    } else {
                        format!("General of {}", command.name)
                    }
                });
                let each = self.generals[usize::from(index > 0)]
                    [grade.one_of(field, self.catalogue.grades())?];
                lines.push(Line {
                    name,
                    line: None,
                    kind: "officer".into(),
                    count: 1,
                    stands: None,
                    extras: vec![grade.to_string()],
                    each: Some(each),
                });
            }
            let count = roster
                .units
                .iter()
                .filter(|unit| unit.command == index && unit.arm != Arm::Artillery)
                .count() as i32;
            let is_named = command.place.is_some() && command.rank == set.lowest_command.rank;
            if let Some(sizes) =
                sizes.filter(|sizes| is_named && count > 0 && !sizes.contains(&count))
            {
                let (name, rank) = (&command.name, command.rank.word());
                broken.push(format!(
                    "{name} has {count}; a {rank} has {} to {} units, batteries aside.",
                    sizes.start(),
                    sizes.end()
                ));
            }
        }
        let staff = lines.iter().filter(|own| own.stands.is_none()).filter_map(Line::points);
        let plain: f64 = bought.iter().map(|own| own.1).sum();
        let paid = self.of_units(&bought, None);
        let total = tidy(staff.sum::<f64>() + paid);
        lines.extend(self.surcharges.iter().filter_map(|own| {
            Some(Line {
                name: own.label(),
                line: None,
                kind: "surcharge".into(),
                count: 1,
                stands: None,
                extras: vec![format!("{:+}%", super::percent(own.add))],
                each: Some(Some(own.on(&bought, plain)).filter(|&points| points != 0.0)?),
            })
        }));
        let discount = (plain - paid).max(0.0);
        broken.extend(self.limits.broken(&bought, budget.unwrap_or(total), discount));
        if let Some(budget) = budget.filter(|&budget| total > budget) {
            broken.push(format!("It is {} over the budget of {budget}.", tidy(total - budget)));
        }
        Ok(Bill { lines, total, broken })
    }

    fn line(&self, index: usize, units: &[Unit], broken: &mut Vec<String>) -> Parsed<Line> {
        let (kind, fields): (&Kind, _) = (&self.catalogue.kinds[index], &units[0].row.fields);
        let name = fields.text("name")?.unwrap_or_else(|| engine::input::title_case(&kind.id));
        let mut stands = kind.stands;
        if fields.get("stands").is_some() {
            let size =
                wargame::mechanics::stands_of(&units[0].row, &Expression::fixed(stands as i32))?;
            stands =
                tidy(size.dist.chances().map(|(count, chance)| f64::from(count) * chance).sum());
            if !kind.sizes.contains(&size.dist.least()) || !kind.sizes.contains(&size.dist.most()) {
                broken.push(format!(
                    "{name} has {size} stands; {} has {} to {}.",
                    kind.id,
                    kind.sizes.start(),
                    kind.sizes.end()
                ));
            }
        }
        let (mut values, mut extras) = (Vec::new(), Vec::new());
        for choice in &kind.choices {
            let given = fields
                .get(choice.field)
                .map(|own| own.summed(choice.field, choice.usual().parse().ok()));
            let value = given
                .transpose()?
                .map_or(choice.usual().to_owned(), |item| Self::key(&item.to_string()));
            if !choice.values.contains(&value) && value != "roll" {
                broken.push(format!(
                    "{name} has {} {value}; {} may have {}.",
                    choice.field,
                    kind.id,
                    choice.values.join(", ")
                ));
            }
            extras.extend((value != choice.usual()).then(|| format!("{} {value}", choice.field)));
            values.push(value);
        }
        let each = self.prices[index]
            .as_ref()
            .and_then(|price| price.of(kind, stands, values.iter().map(String::as_str)));
        if each.is_none() {
            let what = [
                vec![kind.id.clone()],
                if self.prices[index].is_some() { extras.clone() } else { Vec::new() },
            ]
            .concat();
            broken.push(format!(
                "{name} is not in the total: the points file has no price for {}.",
                what.join(", ")
            ));
        }
        Ok(Line {
            name,
            line: Some(units[0].row.place.line_and_column().0),
            kind: kind.id.clone(),
            count: units.len(),
            stands: Some(stands),
            extras,
            each,
        })
    }
}
