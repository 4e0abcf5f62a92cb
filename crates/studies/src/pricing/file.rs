//! A points file.

use std::sync::Arc;

use engine::input::{FORMAT, Item, Member, Parsed, PathInfo, Settings, check_format};

use super::{Catalogue, Choice, Extra, Kind, Limits, PointsValues, Price, Surcharge, ValuePrices};

const MOST_POINTS: f64 = 1e9;
const GENERALS: [&str; 2] = ["commander", "subordinate"];

fn extra(item: &Item) -> Parsed<Extra> {
    match item.as_figure() {
        Some(points) if item.as_number().is_some() && points.abs() <= MOST_POINTS => {
            Ok(Extra::Points(points))
        }
        Some(share) if item.as_number().is_none() && share > -1.0 && share <= 1e4 => {
            Ok(Extra::Share(share))
        }
        _ => Err(item.expected("some points, or a share above -100%").help("write 5 or \"+20%\"")),
    }
}

fn scale(item: Option<&Item>, choice: &Choice, weapons: &[&str]) -> Parsed<ValuePrices> {
    let Some(item) = item else { return Ok(ValuePrices::Free) };
    let is_number = choice.usual().parse::<f64>().is_ok();
    if is_number && item.table().is_err() {
        return extra(item).map(ValuePrices::Each);
    }
    let entry = |member: &Member| {
        let name = member.name();
        match choice.field {
            _ if is_number => {
                name.whole(&format!("`{}`", choice.field), -1_000..=1_000).map(drop)?
            }
            "weapon" => name.one_of("weapon", weapons).map(drop)?,
            field => name.one_of(field, &choice.values).map(drop)?,
        }
        Ok((PointsValues::key(&member.key), extra(&member.item)?))
    };
    let help = format!(
        "write {} = {{ {} = \"+20%\" }}",
        choice.field,
        choice.values[choice.values.len() - 1]
    );
    item.table()
        .map_err(|fault| fault.help(help))?
        .iter()
        .map(entry)
        .collect::<Parsed<_>>()
        .map(ValuePrices::Listed)
}

/// A bare number is the price of a unit, whatever its size.
fn price(item: &Item, kind: &Kind, weapons: &[&str]) -> Parsed<Price> {
    let bare = item.table().is_err().then_some(item);
    let fields: Vec<&str> = kind.choices.iter().map(|choice| choice.field).collect();
    if bare.is_none() {
        item.allow(&[&["unit", "stands", "stand"], &fields[..]].concat())?;
    }
    let read = |item: Option<&Item>, name: &str| {
        item.map(|item| item.number(name, 0.0..=MOST_POINTS)).transpose()
    };
    let (unit, stand) =
        (read(bare.or(item.get("unit")), "`unit`")?, read(item.get("stand"), "`stand`")?);
    let stands = read(item.get("stands"), "`stands`")?;
    if unit.is_none() && (stand.is_none() || stands.is_some()) {
        return Err(item
            .fault(format!("`{}` has no price", kind.id))
            .help("give `unit`, `stand` or both"));
    }
    Ok(Price {
        unit: unit.unwrap_or(0.0),
        stands: stands.unwrap_or(if unit.is_some() { kind.stands } else { 0.0 }),
        stand: stand.unwrap_or(0.0),
        scales: kind
            .choices
            .iter()
            .map(|own| scale(item.get(own.field), own, weapons))
            .collect::<Parsed<_>>()?,
    })
}

impl PointsValues {
    /// The paths, such as `era`, that a points file sets for its rule set.
    pub fn settings(file: &Item, paths: &[PathInfo]) -> Parsed<Settings> {
        let is_path = |member: &&Member| paths.iter().any(|path| path.name == member.key);
        Settings::of_members(file.table()?.iter().filter(is_path).cloned())
    }

    /// `weapons` are all that the rulebook has.
    pub fn read(file: &Item, catalogue: &Arc<Catalogue>, weapons: &[&str]) -> Parsed<Self> {
        check_format(file)?;
        let keys =
            ["format", "title", "rules", "budget", "limits", "surcharges", "types", "generals"];
        file.allow(&[&keys[..], &PathInfo::names(&[catalogue.set.paths])].concat())?;
        let per = file
            .get("budget")
            .map(|item| item.number("`budget`", 0.01..=MOST_POINTS))
            .transpose()?;
        let mut points_values =
            Self::blank(catalogue, Limits::read(file.get("limits"), catalogue, per)?);
        points_values.surcharges = Surcharge::read_all(file.get("surcharges"), catalogue)?;
        let types =
            file.get("types").filter(|types| types.table().is_ok_and(|all| !all.is_empty()));
        let types = types.ok_or_else(|| {
            let help = format!(
                "add a table such as: [types.{}], and under it: unit = 100",
                catalogue.kinds[0].id
            );
            file.fault("this points file prices no troop types").help(help)
        })?;
        let weapons = [weapons, &["none"]].concat();
        for member in types.table()? {
            let kind = catalogue.find(&member.name())?;
            if points_values.prices[kind]
                .replace(price(&member.item, &catalogue.kinds[kind], &weapons)?)
                .is_some()
            {
                return Err(member
                    .name()
                    .fault(format!("`{}` is priced twice", catalogue.kinds[kind].id)));
            }
        }
        let Some(generals) = file.get("generals") else { return Ok(points_values) };
        generals.allow(&GENERALS)?;
        for (rank, prices) in GENERALS.iter().zip(&mut points_values.generals) {
            for member in generals.get(rank).map_or(Ok(&[][..]), Item::table)? {
                let grade = member.name().one_of("grade", catalogue.grades())?;
                prices[grade] =
                    member.item.number("a general's price", -MOST_POINTS..=MOST_POINTS)?;
            }
        }
        Ok(points_values)
    }

    /// `notes` go at the top, as comments. `heading` has `rules` and any paths, as lines of TOML.
    pub fn toml(&self, notes: &str, heading: &str) -> String {
        let how = "`unit` buys a unit of so many `stands`, and `stand` each one more or fewer. \
                   Each percentage is then taken in turn.";
        let notes = textwrap::fill(&format!("{notes}\n{how}"), 98)
            .replace(|c: char| c.is_control() && c != '\n', " ");
        let mut text = format!("{}\nformat = {FORMAT}\n{heading}", textwrap::indent(&notes, "# "));
        text += &(self.limits.toml() + &Surcharge::toml(&self.surcharges));
        let written = |extra: &Extra| match *extra {
            Extra::Points(points) => points.to_string(),
            Extra::Share(share) => format!("\"{:+}%\"", super::percent(share)),
        };
        let inline = |pairs: Vec<(&str, String)>| {
            let pairs: Vec<String> = pairs
                .iter()
                .map(|(key, own)| format!("{} = {own}", toml_edit::Key::new(*key)))
                .collect();
            format!("{{ {} }}", pairs.join(", "))
        };
        for (_, kind, Price { unit, stands, stand, scales }) in self.kinds() {
            text += &format!(
                "\n[types.{}]\nunit = {unit}\nstands = {stands}\nstand = {stand}\n",
                toml_edit::Key::new(&kind.id)
            );
            for (scale, choice) in scales.iter().zip(&kind.choices) {
                let value = match scale {
                    ValuePrices::Free => continue,
                    ValuePrices::Each(each) => written(each),
                    ValuePrices::Listed(all) => {
                        inline(all.iter().map(|(key, own)| (key.as_str(), written(own))).collect())
                    }
                };
                text += &format!("{} = {value}\n", choice.field);
            }
        }
        let priced = GENERALS
            .iter()
            .zip(&self.generals)
            .filter(|(_, all)| all.iter().any(|&own| own != 0.0));
        for (number, (rank, prices)) in priced.enumerate() {
            let pairs = self
                .catalogue
                .grades()
                .iter()
                .zip(prices)
                .map(|(grade, own)| (*grade, (own + 0.0).to_string()));
            let start = if number == 0 {
                "\n# A general who is left to the dice costs nothing.\n[generals]\n"
            } else {
                ""
            };
            text += &format!("{start}{rank} = {}\n", inline(pairs.collect()));
        }
        text
    }
}
