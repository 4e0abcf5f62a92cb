//! What a form needs to offer a path: its words or its numbers, and its value when none is given.

use engine::input::{Diagnostics, Item, Parsed, PathInfo, Settings, Word};
use serde::Serialize;
use wargame::army::Side;
use wargame::mechanics::{Engagement, Procedure};
use wargame::rulebook::{Entry, Rulebook};
use wargame::{RuleSet, Rules};

use super::{HouseRules, Kind, Labels, listed_paths};
use crate::pricing::Catalogue;

/// The paths that most fights are described by, besides what a list can buy.
const MAIN: [&str; 10] = [
    "type",
    "stands",
    "formation",
    "cover",
    "stance",
    "range",
    "aspect",
    "ground",
    "doctrine",
    "terrain",
];
/// These name files, lists or supports, which no slider or menu can give.
const NOT_OFFERED: [&str; 8] =
    ["name", "army", "units", "budget", "points", "objectives", "distance", "guidelines"];
/// In the axis that is first suggested for a number.
const MOST_POINTS: f64 = 12.0;

/// One path, as a slider, a menu or a box to type in.
#[derive(Serialize)]
pub struct Control {
    pub path: String,
    /// As a chart's axis has it.
    pub label: String,
    pub about: String,
    pub words: Vec<String>,
    /// Empty if it is not known.
    pub usual: String,
    pub slider: Option<Slider>,
    pub is_main: bool,
}

/// The numbers that are worth trying. Others may be legal.
#[derive(Serialize)]
pub struct Slider {
    pub least: f64,
    pub most: f64,
    pub step: f64,
    /// The usual value, or the mean of its dice.
    pub usual: f64,
    /// A range to sweep.
    pub axis: String,
}

impl Slider {
    fn new(least: f64, most: f64, usual: f64) -> Self {
        let is_whole = [least, most, usual].iter().all(|own| own.fract() == 0.0);
        let step = if is_whole { 1.0 } else { 0.05 };
        let stride = (((most - least) / step / MOST_POINTS).ceil().max(1.0) * step * 20.0).round();
        let by = if stride == 20.0 { String::new() } else { format!(" step {}", stride / 20.0) };
        Self { least, most, step, usual, axis: format!("{least}..{most}{by}") }
    }

    fn around(usual: f64, reach: f64) -> Self {
        let floor = if usual < 0.0 { f64::MIN } else { 0.0 };
        Self::new((usual - reach).max(floor), usual + reach, usual)
    }
}

impl Control {
    /// A modifier's slider reaches past nought, so that it can be taken away.
    pub fn of_modifier(path: &str, entry: &Entry, labels: &Labels) -> Self {
        let (path, usual) = (format!("rulebook.{path}"), entry.item.as_number());
        let slider =
            |own: f64| Slider::new(own.min(0.0).floor() - 3.0, own.max(0.0).ceil() + 3.0, own);
        Self {
            label: labels.path(&path),
            about: entry.about.as_ref().map(Item::to_string).unwrap_or_default(),
            words: Vec::new(),
            usual: entry.item.to_string(),
            slider: usual.or(entry.item.is("off").then_some(0.0)).map(slider),
            is_main: true,
            path,
        }
    }

    fn of_path(path: String, info: &PathInfo, set: &RuleSet, labels: &Labels) -> Self {
        // A roll's default may be a formula, and a field's may be dice.
        let is_value = info.words.contains(&info.usual)
            || ["roll", "true", "false"].contains(&info.usual)
            || info.usual.parse::<f64>().is_ok();
        let bought = set.pricing.extras.iter().map(|own| &own.name).chain(set.pricing.qualities);
        Self {
            label: labels.path(&path),
            words: info.words.iter().map(|&word| word.into()).collect(),
            usual: if is_value { info.usual.into() } else { String::new() },
            slider: None,
            is_main: !set.has_table || bought.chain(&MAIN).any(|&name| name == info.name),
            about: info.description(),
            path,
        }
    }

    fn give_slider(&mut self, is_quality: bool) {
        if self.usual.parse::<bool>().is_ok() {
            self.words = vec!["false".into(), "true".into()];
        }
        if let (None, Ok(usual)) = (&self.slider, self.usual.parse::<f64>()) {
            let reach = if usual.fract() == 0.0 { usual.abs().max(5.0) } else { usual.abs() };
            self.slider = Some(Slider::around(usual, if is_quality { 4.0 } else { reach }));
        }
    }
}

/// The rules, and the troops that have been picked under them.
struct Form<'a> {
    book: &'a Rulebook,
    compiled: &'a dyn Rules,
    picked: &'a Settings,
    catalogue: Option<Catalogue>,
    /// The engagement of those troops, with all else as usual.
    lane: Option<Engagement>,
}

impl Form<'_> {
    fn fill_for_unit(&self, control: &mut Control, side: Side, field: &str) {
        let kind = self.picked.text(&format!("{side}.type")).ok().flatten().unwrap_or_default();
        let of =
            |heading: &str, key: &str| Some(&self.book.find(&format!("{heading}.{key}"))?.1.item);
        let of_type = |key: &str| of(&format!("types.{kind}"), key);
        let of_weapon = || of(&format!("weapons.{}", of_type("weapon")?), field);
        let given = of_type(field).or_else(of_weapon).or_else(|| of("fields", field));
        if let Some(first) = given.and_then(|item| item.list().first()) {
            control.usual = first.to_string();
        }
        let members = |group| self.book.members(group).into_iter().map(String::from);
        let unit = self.lane.iter().flat_map(|lane| &lane.units).find(|unit| unit.side == side);
        let bought = self.catalogue.iter().flat_map(|all| all.kinds.iter().zip(0..));
        let bought = bought.into_iter().find(|own| own.0.id == kind);
        match (field, unit, bought) {
            ("type", ..) => control.words = members("types").collect(),
            ("weapon", ..) if control.words.is_empty() => {
                control.words = members("weapons").chain(["none".into()]).collect();
            }
            ("formation", ..) if let Some(own) = of_type("formations") => {
                control.words = own.list().iter().map(Item::to_string).collect();
                control.usual = control.words.first().cloned().unwrap_or_default();
            }
            ("stance", Some(unit), _) => control.usual = unit.stance.to_string(),
            ("cover", Some(unit), _) => control.usual = unit.cover.to_string(),
            ("stands", _, Some((kind, index))) => {
                let size = self.compiled.sizes(index, self.picked);
                control.usual = size.map(|own| own.0.to_string()).unwrap_or_default();
                let most = f64::from(*kind.sizes.end()).max(2.0 * kind.stands.ceil()).max(4.0);
                control.slider = Some(Slider::new(1.0, most, kind.stands.round()));
            }
            ("stands", ..) if let Ok(usual) = control.usual.parse::<f64>() => {
                control.slider = Some(Slider::new(1.0, (2.0 * usual).max(6.0), usual));
            }
            (.., Some((kind, _)))
                if let Some(own) = kind.choices.iter().find(|it| it.field == field) =>
            {
                control.usual = own.usual().into();
            }
            _ => {}
        }
    }

    fn fill_for_fight(&self, control: &mut Control, kind: Kind) {
        let common = self.compiled.common().ok().filter(|_| kind != Kind::Roll);
        let opening =
            common.map(|own| if kind == Kind::Battle { own.battle } else { own.engagement });
        match (control.path.as_str(), opening, &self.lane) {
            ("range", opening, _) => {
                let gap =
                    self.compiled.common().map_or(0, |own| opening.unwrap_or(own.engagement).range);
                let gap = f64::from(gap) / 100.0;
                control.usual = opening.map(|_| gap.to_string()).unwrap_or_default();
                control.slider = Some(Slider::new(1.0, 2.0 * gap.ceil(), gap.round()));
            }
            ("max_turns", Some(opening), _) => {
                let turns = f64::from(opening.max_turns);
                control.usual = turns.to_string();
                control.slider = Some(Slider::new(1.0, 2.0 * turns, turns));
            }
            ("aspect", _, Some(own)) => control.usual = own.lane.aspect.to_string(),
            ("ground", _, Some(own)) => control.usual = own.lane.ground.to_string(),
            ("terrain", ..) => {
                (control.usual, control.words) =
                    ("none".into(), vec!["none".into(), "random".into()]);
            }
            ("max_turns", None, _) if let Some((_, own)) = self.book.find("max-turns") => {
                control.usual = own.item.to_string();
            }
            ("swap_sides", ..) => control.usual = false.to_string(),
            _ => {}
        }
    }
}

/// The paths of one unit against one, of a roll or of a battle. `picked` has the troop types.
pub fn controls(
    rules: &HouseRules,
    compiled: &dyn Rules,
    (kind, procedure): (Kind, Option<&Procedure>),
    picked: &Settings,
) -> Parsed<Vec<Control>> {
    let (set, book, labels) = (rules.set, &rules.book, Labels::usual(&rules.book));
    let mut troops = picked.clone();
    troops.retain(|path| path.ends_with(".type"));
    let lane = |common| Engagement::of_fight(&troops, common, &mut Diagnostics::default());
    let catalogue = set.has_table.then(|| Catalogue::new(set, book, compiled, picked));
    let (catalogue, lane) = (catalogue.transpose()?, compiled.common().ok().and_then(lane));
    let form = Form { book, compiled, picked, catalogue, lane };
    let mut all = Vec::new();
    for group in listed_paths(set, kind, procedure) {
        let is_offered = |info: &&PathInfo| {
            !NOT_OFFERED.contains(&info.name)
                && !info.name.contains('.')
                && book.find(&format!("marks.{}", info.name)).is_none()
        };
        for (prefix, info) in group.prefixes.iter().flat_map(|&prefix| {
            group.paths.iter().filter(is_offered).map(move |info| (prefix, info))
        }) {
            let path = format!("{}.{}", prefix.replace("OFFICERS", "officers"), info.name);
            let mut control = Control::of_path(path.trim_matches('.').into(), info, set, &labels);
            match Side::from_word(prefix) {
                Some(_) if kind == Kind::Battle => {}
                Some(side) => form.fill_for_unit(&mut control, side, info.name),
                None if prefix.is_empty() => form.fill_for_fight(&mut control, kind),
                None if prefix.ends_with("OFFICERS") => {
                    control.is_main = info.name == set.pricing.grade.name;
                }
                None => continue,
            }
            control.is_main |= procedure.is_some() && prefix.is_empty();
            control.give_slider(set.pricing.qualities.contains(&info.name));
            all.push(control);
        }
    }
    Ok(all)
}
