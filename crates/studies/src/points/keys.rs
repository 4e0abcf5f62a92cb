//! `kind = "points"`.

use std::sync::Arc;

use engine::input::{Fault, Item, Parsed, PathInfo, Value, Word};
use wargame::army::{Arm, Side};
use wargame::doctrine::Plan as Doctrine;

use crate::experiment::{Change, HouseRules, Plan, Setup};
use crate::pricing::{Choice, Limits, Pick, PointsValues, Surcharge};
use crate::study::reader::{KIND, KeyReader, allow, need, share};

/// What each troop type, stand and general should cost.
pub struct Points {
    /// Most of its keys can be read only with the rules of each cell.
    table: Item,
    current: Option<Item>,
    /// The rules that `current` was found under, if only what has moved since then is wanted.
    pub since: Option<Arc<HouseRules>>,
    /// A doctrine that is listed twice is drawn twice as often.
    pub doctrines: Vec<Doctrine>,
    /// The most times that it searches for lists that beat the prices, and fits again.
    pub rounds: usize,
    /// A present price this near the fair one, as a share of it, is let stand.
    pub tolerance: f64,
}

/// What is to be priced in one cell.
pub struct Terms {
    /// Lacks only the armies and their doctrines.
    pub setup: Setup,
    /// The catalogue and the limits, with no prices yet.
    pub blank: PointsValues,
    /// The types to price.
    pub kinds: Vec<usize>,
    /// The present prices of all else, if those types are to be priced against them.
    pub held: Option<PointsValues>,
    /// The unit that fixes the scale, and its price.
    pub anchor: (Pick, f64),
    pub budget: f64,
    pub current: Option<PointsValues>,
    /// The most that it may propose.
    pub surcharges: usize,
}

impl Terms {
    /// A usual unit of each type whose price is held, with that price.
    pub fn held_units(&self) -> impl Iterator<Item = (Pick, f64)> {
        self.held.iter().flat_map(|held| {
            let picks = held.kinds().map(|(index, kind, _)| Pick::usual(index, kind));
            picks.filter_map(|pick| held.cost(&pick).map(|cost| (pick, cost)))
        })
    }

    /// Those of the present list, which stay as they are.
    pub fn given_surcharges(&self) -> &[Surcharge] {
        self.current.as_ref().map_or(&[], |own| &own.surcharges)
    }

    /// Every type that a list may take.
    pub fn fielded(&self) -> Vec<usize> {
        let held = self.held.iter().flat_map(PointsValues::kinds).map(|(index, ..)| index);
        self.kinds.iter().copied().chain(held).collect()
    }
}

impl Points {
    /// Of the fit and its searches; and of finding what has moved.
    pub const USUAL_TRIALS: u64 = 60_000;
    pub const TRIALS_SINCE: u64 = 12_000;
    const USUAL_SURCHARGES: u8 = 6;

    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("types", "the troop types to price; by default, all"),
        PathInfo::new("anchor", "the unit that fixes the scale of prices"),
        PathInfo::new("budget", "the points of each army"),
        PathInfo::new("limits", "rules of composition, such as { cavalry = \"25%\" }"),
        PathInfo::new(
            "current",
            "a points file of the present prices, or a rule set for its shipped ones",
        ),
        PathInfo::new(
            "since",
            "the points file of an earlier study, to find which prices have moved",
        ),
        PathInfo::new("surcharges", "the most to propose (6; or with `current`, none)"),
        PathInfo::of::<Doctrine>("doctrines", "those that the armies are given, at random"),
        PathInfo::new("rounds", "the most times to search for lists that beat the prices (4)"),
        PathInfo::new("tolerance", "how near the fair price a present one is let stand (0.1)"),
    ];

    pub fn read(table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let clash = ["current", "types", "anchor", "surcharges", "rounds"]
            .map(|key| Some((key, table.get(key)?)));
        if let (Some(_), Some((key, item))) =
            (table.get("since"), clash.into_iter().flatten().next())
        {
            let fault = item.fault(format!("a study with `since` takes no `{key}`"));
            return Err(fault.help("it starts from all of the earlier study's prices"));
        }
        let name = table.get("since").or(table.get("current"));
        let load = |name| reader.loader.points(name, reader.folder, reader.rules.set);
        let current = name.map(load).transpose()?;
        let since = table.get("since").zip(current.as_ref());
        let since = since.map(|(name, file)| reader.rules_of(name, file)).transpose()?;
        let mut doctrines = vec![Doctrine::Expert];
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
            rounds: table
                .get("rounds")
                .map_or(Ok(4), |item| item.whole("`rounds`", 0..=50u8))?
                .into(),
            tolerance: table
                .get("tolerance")
                .map_or(Ok(if since.is_some() { 0.05 } else { 0.1 }), share)?,
            current,
            since,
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
        let current = self.current.as_ref().map(|file| setup.points_values(file)).transpose()?;
        let mut kinds: Vec<usize> = match (self.table.get("types"), &current) {
            (Some(types), _) => {
                types.list().iter().map(|name| catalogue.find(name)).collect::<Parsed<_>>()?
            }
            (None, Some(current)) => {
                let before = self.since.as_ref().map(|own| own.book.members("types"));
                let is_new = |id: &str| before.as_ref().is_some_and(|own| !own.contains(&id));
                let is_priced = |&kind: &usize| {
                    current.prices[kind].is_some() || is_new(&catalogue.kinds[kind].id)
                };
                (0..catalogue.kinds.len()).filter(is_priced).collect()
            }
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
        let mut blank = PointsValues::blank(&catalogue, limits);
        let anchor = self.table.get("anchor");
        let named = anchor.map(|anchor| read_anchor(anchor, &blank)).transpose()?;
        let held = current.as_ref().and_then(|current| held(current, &kinds, named.as_ref()));
        let (pick, given) = named.unwrap_or_else(|| {
            let kind = held.as_ref().map_or(usual, middling);
            (Pick::usual(kind, &catalogue.kinds[kind]), None)
        });
        let present = current.as_ref().and_then(|own| own.cost(&pick)).filter(|&cost| cost > 0.0);
        let points = given.or(present).unwrap_or(100.0);
        let at_anchor = anchor.unwrap_or(&self.table);
        if held.is_none() && !kinds.contains(&pick.kind) {
            let fault = at_anchor.fault("the anchor is not among the `types` to be priced");
            return Err(fault.help("add it to them"));
        }
        if held.as_ref().is_some_and(|held| held.cost(&pick) != Some(points)) {
            let fault = "these `types` are priced against `current`, whose prices fix the scale";
            return Err(at_anchor.fault(fault).help("leave `anchor` out"));
        }
        let kept = held.as_ref().or(current.as_ref().filter(|_| self.since.is_some()));
        let usual_budget = kept.and_then(|held| held.limits.per).unwrap_or(10.0 * points);
        let budget = self.table.get("budget").map_or(Ok(usual_budget), |item| {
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
        let held = held.map(|held| PointsValues { limits: blank.limits.clone(), ..held });
        let usual = if current.is_some() { 0 } else { Self::USUAL_SURCHARGES };
        let most = self
            .table
            .get("surcharges")
            .map_or(Ok(usual), |own| own.whole("`surcharges`", 0..=20))?;
        let surcharges = if held.is_some() { 0 } else { most.into() };
        Ok(Terms { setup, blank, kinds, held, anchor: (pick, points), budget, current, surcharges })
    }

    /// One of each type against its like, which shows any fault and the rules that can come up.
    pub fn one_of_each(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let terms = self.terms(plan, cell)?;
        let (Terms { setup, blank, .. }, kinds) = (&terms, terms.fielded());
        let mut units = Vec::new();
        for kind in kinds.iter().map(|&kind| &blank.catalogue.kinds[kind]) {
            let weapons = kind
                .choices
                .iter()
                .filter(|choice| choice.field == "weapon")
                .flat_map(|choice| &choice.values[1..]);
            for weapon in [None].into_iter().chain(weapons.map(Some)) {
                let fields = [("type", &*kind.id)].into_iter();
                units.push(fields.chain(weapon.map(|own| ("weapon", &**own))).collect());
            }
        }
        Ok(setup.with_each_unit(&units, &self.table))
    }
}

/// The prices that are left alone, if `current` has any besides those of `kinds`. An anchor among
/// several `kinds`, with a present price, asks for them to be compared with each other instead.
fn held(
    current: &PointsValues,
    kinds: &[usize],
    anchor: Option<&(Pick, Option<f64>)>,
) -> Option<PointsValues> {
    let is_among = |(pick, _): &(Pick, _)| {
        kinds.len() > 1 && kinds.contains(&pick.kind) && current.cost(pick).is_some()
    };
    let mut held = current.clone();
    kinds.iter().for_each(|&kind| held.prices[kind] = None);
    let has_any = held.kinds().next().is_some();
    (has_any && !anchor.is_some_and(is_among)).then_some(held)
}

/// The type whose usual unit has the median price.
fn middling(prices: &PointsValues) -> usize {
    let cost = |(index, kind, _)| (index, prices.cost(&Pick::usual(index, kind)).unwrap_or(0.0));
    let mut costs: Vec<(usize, f64)> = prices.kinds().map(cost).collect();
    costs.sort_by(|a, b| a.1.total_cmp(&b.1));
    costs[costs.len() / 2].0
}

/// A troop type; or a table with `type`, and any of `points`, `stands` and the type's own fields.
fn read_anchor(anchor: &Item, blank: &PointsValues) -> Parsed<(Pick, Option<f64>)> {
    let name = if anchor.table().is_ok() { need(anchor, "type", "\"…\"")? } else { anchor };
    let index = blank.catalogue.find(name)?;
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
