//! Reading a unit's row, so far as that is the same in every rule set.

use engine::dice::Expression;
use engine::input::{Fault, Item, Parsed, PathInfo};

use crate::army::{Arm, MOST_STANDS, Row, Stance};
use crate::field::Cover;

/// The fields of a unit in any fight.
pub const UNIT_PATHS: &[PathInfo] = &[
    PathInfo::new("type", "the troop type"),
    PathInfo::new("name", "what replays and tables call it"),
    PathInfo::new("stands", "a number, or dice such as 10+1d6, thrown afresh in each trial"),
    PathInfo::of::<Cover>("cover", "the cover that it has until it moves"),
    PathInfo::of::<Stance>(
        "stance",
        "in an engagement red charges and blue holds by default; in a battle it overrides the \
         doctrine",
    ),
];

/// A rulebook's troop types, by id.
#[derive(Debug)]
pub struct TroopTypes {
    pub ids: Vec<String>,
    pub arms: Vec<Arm>,
    /// What a condition may say that each `is`, whatever its weapon.
    pub tags: Vec<Vec<String>>,
}

impl TroopTypes {
    /// From the id, arm and tags of each.
    pub fn new<'a>(types: impl Iterator<Item = (&'a String, Arm, &'a Vec<String>)>) -> Self {
        let (ids, arms, tags) =
            types.map(|(id, arm, tags)| (id.clone(), arm, tags.clone())).collect();
        Self { ids, arms, tags }
    }

    pub fn find(&self, item: &Item) -> Parsed<usize> {
        item.one_of("troop type", &self.ids)
    }
}

/// A unit's size: its own `stands`, or else `usual`, with any `add`.
pub fn stands_of(row: &Row, usual: &Expression) -> Parsed<Expression> {
    let Some(setting) = row.fields.get("stands") else { return Ok(usual.clone()) };
    let given = match &setting.item {
        Some(item) if item.as_number().is_some() => {
            Expression::fixed(item.whole("`stands`", -9999..=9999)?)
        }
        Some(item) => Expression::read(item)?,
        None => usual.clone(),
    };
    let added =
        setting.offset.as_ref().map_or(Ok(0), |offset| offset.whole("`add`", -999..=999))?;
    let stands = given.plus(added);
    let wrong = match (stands.dist.least(), stands.dist.most()) {
        (least @ ..1, _) => least,
        (_, most) if most > i32::from(MOST_STANDS) => most,
        _ => return Ok(stands),
    };
    let cause = if stands.is_fixed() { String::new() } else { format!(", as `{stands}` can give") };
    Err(Fault::new(format!("a unit cannot have {wrong} stands{cause}")).at(setting.place()).help(
        format!(
            "give it 1 to {MOST_STANDS}; to leave a unit out of a battle, set its `count` to 0"
        ),
    ))
}

/// Which of these weapons an item names: `None` for the word `none`.
pub fn weapon_of<'a>(
    item: &Item,
    weapons: impl Iterator<Item = &'a String>,
) -> Parsed<Option<usize>> {
    let ids: Vec<&str> = weapons.map(String::as_str).chain(["none"]).collect();
    Ok(Some(item.one_of("weapon", &ids)?).filter(|&index| index + 1 < ids.len()))
}
