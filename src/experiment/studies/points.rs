//! `kind = "points"`.

use super::reader::{KIND, allow, need, share};
use crate::army::{Arm, Side};
use crate::doctrine::Plan as Doctrine;
use crate::experiment::{Change, Plan, Setup, file};
use crate::input::{Fault, Item, Parsed, PathInfo, Source, Value, Word, parse_toml};
use crate::points::{Choice, Limits, Pick, Tariff};

pub(crate) struct Points {
    /// Most of its keys can be read only with the rules of each cell.
    table: Item,
    current: Option<Item>,
    /// A doctrine that is listed twice is drawn twice as often.
    pub doctrines: Vec<Doctrine>,
    /// The most times that it searches for broken lists and reprices.
    pub rounds: usize,
    /// A present price this near the fair one, as a share of it, is let stand.
    pub tolerance: f64,
}

/// What is to be priced in one cell.
pub(crate) struct Terms {
    /// Lacks only the armies and their doctrines.
    pub setup: Setup,
    /// The catalogue and the limits, with no prices yet.
    pub blank: Tariff,
    pub kinds: Vec<usize>,
    /// The unit that fixes the scale, and its price.
    pub anchor: (Pick, f64),
    pub budget: f64,
    pub current: Option<Tariff>,
}

impl Points {
    /// Of the fit.
    pub const USUAL_TRIALS: u64 = 240_000;

    pub(super) const KEYS: &[PathInfo] = &[
        PathInfo::new("types", "the troop types to price; by default, all"),
        PathInfo::new("anchor", "the unit that fixes the scale of prices"),
        PathInfo::new("budget", "the points of each army"),
        PathInfo::new("limits", "rules of composition, such as { cavalry = \"25%\" }"),
        PathInfo::new("current", "a points file of the present prices"),
        PathInfo::of::<Doctrine>("doctrines", "those that the armies are given, at random"),
        PathInfo::new("rounds", "the most times to search for broken lists and reprice (4)"),
        PathInfo::new("tolerance", "how near the fair price a present one is let stand (0.1)"),
    ];

    pub(super) fn read(table: &Item, folder: &std::path::Path) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let load = |name: &Item| {
            parse_toml(
                &Source::read(&file::locate(name, folder)?, "points file")
                    .map_err(|f| f.at(&name.place))?,
            )
        };
        let mut doctrines =
            vec![Doctrine::Attack, Doctrine::Attack, Doctrine::Flank, Doctrine::Defend];
        if let Some(given) = table.get("doctrines") {
            doctrines = given.list().iter().map(Item::word).collect::<Parsed<_>>()?;
            if doctrines.iter().all(|&doctrine| doctrine == Doctrine::Defend) {
                return Err(given
                    .fault("two defenders never meet")
                    .help("list `attack` or `flank` too"));
            }
        }
        Ok(Self {
            table: table.clone(),
            current: table.get("current").map(load).transpose()?,
            rounds: table
                .get("rounds")
                .map_or(Ok(4), |item| item.whole("`rounds`", 0..=50u8))?
                .into(),
            tolerance: table.get("tolerance").map_or(Ok(0.1), share)?,
            doctrines,
        })
    }

    pub fn terms(&self, plan: &Plan, cell: usize) -> Parsed<Terms> {
        let mut setup = plan.setup(cell);
        if setup.kind != crate::experiment::Kind::Battle {
            return Err(self
                .table
                .fault("points are found from battles")
                .help("above the first [heading], write: kind = \"battle\""));
        }
        let is_drawn = |path: &str| {
            Side::WORDS.iter().any(|side| path.starts_with(side))
                && !path.contains(".doctrine.")
                && !path.ends_with(".break_point")
        };
        if let Some((path, own)) = setup
            .settings
            .iter()
            .find(|(path, _)| is_drawn(path) || path.ends_with("doctrine.kind"))
        {
            let fault = Fault::new(format!(
                "a `points` study draws its own armies, so it takes no `{path}`"
            ));
            return Err(fault
                .at(&own.key_place)
                .help("remove it; the study has `types`, `limits` and `doctrines`"));
        }
        for (path, value) in
            [("terrain", Value::Text("random".into())), ("swap_sides", Value::Flag(true))]
        {
            if setup.settings.get(path).is_none() {
                setup = setup.with(&Change::of([(path, &self.table.with(value))]));
            }
        }
        let catalogue = setup.catalogue()?;
        let current = self.current.as_ref().map(|file| setup.tariff(file)).transpose()?;
        let mut kinds: Vec<usize> = match (self.table.get("types"), &current) {
            (Some(types), _) => {
                types.list().iter().map(|name| catalogue.find(name)).collect::<Parsed<_>>()?
            }
            (None, Some(current)) => current.kinds().map(|(index, ..)| index).collect(),
            (None, None) => (0..catalogue.kinds.len()).collect(),
        };
        let first_foot = kinds
            .iter()
            .find(|&&kind| catalogue.kinds[kind].arm == Arm::Infantry)
            .or(kinds.first());
        let usual = *first_foot.ok_or_else(|| {
            self.table.fault("`types` is empty").help("leave it out to price them all")
        })?;
        let limits = match (self.table.get("limits"), &current) {
            (None, Some(current)) => current.limits.clone(),
            (given, _) => Limits::read(given, &catalogue, None)?,
        };
        let mut blank = Tariff::blank(&catalogue, limits);
        let (pick, points) = match self.table.get("anchor") {
            Some(anchor) => read_anchor(anchor, &blank, &kinds)?,
            None => (Pick::usual(usual, &catalogue.kinds[usual]), None),
        };
        let points = points
            .or_else(|| current.as_ref()?.cost(&pick).filter(|&cost| cost > 0.0))
            .unwrap_or(100.0);
        let budget = self.table.get("budget").map_or(Ok(10.0 * points), |item| {
            let help = |fault: Fault| {
                fault.help(format!(
                    "give from {} to {}: it must buy 3 to 50 of the anchor",
                    3.0 * points,
                    50.0 * points
                ))
            };
            item.number("`budget`", 3.0 * points..=50.0 * points).map_err(help)
        })?;
        blank.limits.per.get_or_insert(budget);
        kinds.sort_unstable();
        kinds.dedup();
        Ok(Terms { setup, blank, kinds, anchor: (pick, points), budget, current })
    }

    /// One of each type against its like, which shows any fault and the rules that can come up.
    pub(super) fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let Terms { setup, blank, kinds, .. } = self.terms(plan, cell)?;
        let text = |text: &str| self.table.with(Value::Text(text.into()));
        let member = |key: &str, item| crate::input::Member {
            key: key.into(),
            key_place: self.table.place.clone(),
            item,
        };
        let mut units = Vec::new();
        for kind in kinds.iter().map(|&kind| &blank.catalogue.kinds[kind]) {
            let weapons = kind
                .choices
                .iter()
                .filter(|choice| choice.field == "weapon")
                .flat_map(|choice| &choice.values[1..]);
            for weapon in [None].into_iter().chain(weapons.map(Some)) {
                let fields = [member("type", text(&kind.id))]
                    .into_iter()
                    .chain(weapon.map(|own| member("weapon", text(own))));
                units.push(self.table.with(Value::Table(fields.collect())));
            }
        }
        Ok(units
            .chunks(6)
            .map(|some| setup.with_units(&self.table.with(Value::List(some.into()))))
            .collect())
    }
}

/// A troop type; or a table with `type`, and any of `points`, `stands` and the type's own fields.
fn read_anchor(anchor: &Item, blank: &Tariff, kinds: &[usize]) -> Parsed<(Pick, Option<f64>)> {
    let name = if anchor.table().is_ok() { need(anchor, "type", "\"…\"")? } else { anchor };
    let index = blank.catalogue.find(name)?;
    if !kinds.contains(&index) {
        return Err(name
            .fault("the anchor is not among the `types` to be priced")
            .help("add it to them"));
    }
    let kind = &blank.catalogue.kinds[index];
    let mut pick = Pick::usual(index, kind);
    if anchor.table().is_ok() {
        anchor.allow(
            &["type", "points", "stands"]
                .into_iter()
                .chain(kind.choices.iter().map(|own| own.field))
                .collect::<Vec<_>>(),
        )?;
    }
    pick.stands = anchor
        .get("stands")
        .map(|item| item.whole("`stands`", kind.sizes.clone()))
        .transpose()?
        .or(pick.stands);
    for (value, Choice { field, values, .. }) in pick.values.iter_mut().zip(&kind.choices) {
        *value = anchor.get(field).map_or(Ok(*value), |item| item.one_of(field, values))?;
    }
    Ok((pick, anchor.get("points").map(|item| item.number("`points`", 1.0..=1e6)).transpose()?))
}
