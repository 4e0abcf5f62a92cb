//! What a sentence calls the sides, and the paths that are varied.
//!
//! A side's name may be singular or plural, so no verb is made to agree with one.

use engine::input::{Word, title_case};
use wargame::army::Side;

use super::phrases::{listed, quoted};
use crate::experiment::{Axis, Kind, Plan, term};

/// Paths that read well after "the".
const NOUNS: [&str; 6] = ["range", "ground", "terrain", "era", "order", "objectives"];

/// The words for one experiment, as they are written within a sentence.
pub struct Names<'a> {
    plan: &'a Plan,
    sides: [String; 2],
}

/// With a capital at its start.
pub fn sentence(text: impl AsRef<str>) -> String {
    let mut letters = text.as_ref().chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

impl<'a> Names<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let name = |side: Side| match plan.fixed(side, "name").filter(|name| !name.is_empty()) {
            Some(name) => {
                name.strip_prefix("The ").map_or(name.clone(), |rest| format!("the {rest}"))
            }
            None => title_case(side.word()),
        };
        let [red, blue] = Side::BOTH.map(name);
        let sides = if red == blue { ["Red", "Blue"].map(String::from) } else { [red, blue] };
        Self { plan, sides }
    }

    pub fn side(&self, side: Side) -> &str {
        &self.sides[side]
    }

    pub fn red(&self) -> &str {
        self.side(Side::Red)
    }

    pub fn blue(&self) -> &str {
        self.side(Side::Blue)
    }

    /// "Wellesley's", "the rebels'", or "the French", as in "the French score".
    pub fn owner(&self, side: Side) -> String {
        let name = self.side(side);
        let is_people = ["sh", "ch", "ese"].iter().any(|ending| name.ends_with(ending));
        match name.starts_with("the ") {
            true if is_people => name.into(),
            _ if name.ends_with('s') => format!("{name}'"),
            _ => format!("{name}'s"),
        }
    }

    /// "Red's score".
    pub fn score(&self) -> String {
        format!("{} score", self.owner(Side::Red))
    }

    /// "battle" or "fight".
    pub fn fight(&self) -> &'static str {
        if self.plan.kind == Kind::Battle { "battle" } else { "fight" }
    }

    /// The user's own label if there is one. Several paths may have commas between them.
    pub fn path(&self, paths: &str) -> String {
        let each = || paths.split(',').map(str::trim);
        let given = [paths].into_iter().chain(each()).find_map(|own| self.plan.labels.given(own));
        given.map_or_else(|| listed(each().map(|path| self.plain(path)), 4), |own| quoted(own))
    }

    pub fn axis(&self, axis: &Axis) -> String {
        self.path(&axis.columns.join(", "))
    }

    fn plain(&self, path: &str) -> String {
        let words =
            |parts: &[&str]| parts.iter().map(|own| term(own)).collect::<Vec<_>>().join(" ");
        let parts: Vec<&str> = path.split('.').collect();
        let Some(side) = Side::from_word(parts[0].trim_end_matches(['2', '3'])) else {
            return match parts[..] {
                ["max_turns"] => "the turn limit".into(),
                ["aspect"] => "the direction of attack".into(),
                ["rulebook", "switches", name] => format!("the rule {}", quoted(&term(name))),
                ["rulebook", section, "modifiers", name] => {
                    format!("the {} modifier {}", term(section), quoted(&term(name)))
                }
                ["rulebook", "types" | "classes", name, key] => {
                    format!("the {} of {}", quoted(&term(key)), term(name))
                }
                ["rulebook", "weapons", name, key] => {
                    format!("the {}'s {}", term(name), quoted(&term(key)))
                }
                ["rulebook", section, ref rest @ ..] => {
                    format!("the {} value {}", term(section), quoted(&words(rest)))
                }
                _ if parts.len() == 1 && !NOUNS.contains(&path) => quoted(&term(path)),
                _ => format!("the {}", words(&parts)),
            };
        };
        let owner = self.owner(side);
        let of = |field: &str, whom: String| match field {
            "count" => format!("the number of units in {whom}"),
            _ => format!("the {} of {whom}", term(field)),
        };
        match parts[..] {
            [unit, field] if unit.ends_with('2') => of(field, format!("{owner} second unit")),
            [unit, field] if unit.ends_with('3') => of(field, format!("{owner} third unit")),
            [_, "type"] => format!("{owner} troops"),
            [_, "doctrine", "kind"] => format!("{owner} doctrine"),
            [_, "doctrine", key] => format!("{} in {owner} doctrine", quoted(&term(key))),
            [_, "commander", field] => of(field, format!("{owner} C-in-C")),
            [_, "all", field] => of(field, format!("all {owner} units")),
            [_, .., selector, field] => of(field, format!("{owner} {}", term(selector))),
            _ => format!("{owner} {}", words(&parts[1..])),
        }
    }

    /// What one more of a path is, such as "stand", if it has a usual name.
    pub fn unit(&self, path: &str) -> Option<String> {
        Some(match path.rsplit('.').next()? {
            _ if path.contains(".modifiers.") => "+1".into(),
            "range" | "distance" if !self.plan.labels.unit.is_empty() => {
                self.plan.labels.unit.replace("inches", "inch")
            }
            "max_turns" | "arrives" | "wait" => "turn".into(),
            "count" => "unit".into(),
            field @ ("stands" | "figures") => field.trim_end_matches('s').into(),
            field @ ("resolve" | "morale" | "nerve" | "leadership" | "rating") => {
                format!("point of {}", term(field))
            }
            _ => return None,
        })
    }
}
