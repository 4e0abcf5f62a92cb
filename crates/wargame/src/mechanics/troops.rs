//! Reading a unit's row, so far as that is the same in every rule set.

use engine::dice::Expression;
use engine::input::{Fault, Item, Parsed, PathInfo, Word};
use glam::{Vec2, vec2};

use crate::army::{Arm, MOST_STANDS, Row, Stance};
use crate::field::Cover;
use crate::rulebook::Section;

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

/// A unit's `formation`, which must be one of `allowed`. The first of those is the default.
pub fn formation_of<F: Word + PartialEq>(row: &Row, who: &str, allowed: &[F]) -> Parsed<F> {
    let formation = row.fields.word("formation")?.unwrap_or(allowed[0]);
    if allowed.contains(&formation) {
        return Ok(formation);
    }
    let words: Vec<&str> = allowed.iter().map(|formation| formation.word()).collect();
    let fault = Fault::new(format!("{who} cannot use the formation `{}`", formation.word()));
    Err(row.blame("formation", fault.help(format!("choose from: {}", words.join(", ")))))
}

/// Which of these weapons an item names: `None` for the word `none`.
pub fn weapon_of<'a>(
    item: &Item,
    weapons: impl Iterator<Item = &'a String>,
) -> Parsed<Option<usize>> {
    let ids: Vec<&str> = weapons.map(String::as_str).chain(["none"]).collect();
    Ok(Some(item.one_of("weapon", &ids)?).filter(|&index| index + 1 < ids.len()))
}

/// How a formation's stands are laid out. Fractions of a rank are allowed, so that a unit's
/// outline only ever shrinks with its losses.
#[derive(Clone, Copy, Debug)]
pub enum FormationShape {
    /// So many ranks, with so many stand-widths to each file.
    Ranks(f32, f32),
    /// At most so many files.
    Files(f32),
    /// So many files for each rank.
    Block(f32),
}

impl FormationShape {
    pub fn read(section: &Section) -> Parsed<Self> {
        let number = |key| section.number(key, 0.1..=20.0).map(|number| number as f32);
        Ok(if section.get("files").is_some() {
            Self::Files(number("files")?)
        } else if section.get("files-per-rank").is_some() {
            Self::Block(number("files-per-rank")?)
        } else {
            Self::Ranks(
                number("ranks")?,
                section.get("spacing").map_or(Ok(1.0), |_| number("spacing"))?,
            )
        })
    }

    /// The stands in the front rank, rounded up.
    #[inline]
    pub fn front_rank(self, stands: u8) -> u8 {
        (self.files(f32::from(stands.max(1))).0 + 0.999) as u8
    }

    /// The width and depth of so many stands of this size.
    #[inline]
    pub fn size(self, stands: u8, stand: Vec2) -> Vec2 {
        let stands = f32::from(stands.max(1));
        let (files, spacing) = self.files(stands);
        vec2((files - 1.0) * spacing + 1.0, stands / files) * stand
    }

    #[inline(always)]
    fn files(self, stands: f32) -> (f32, f32) {
        let (files, spacing) = match self {
            Self::Ranks(ranks, spacing) => (stands / ranks, spacing),
            Self::Files(files) => (files, 1.0),
            Self::Block(ratio) => ((stands * ratio).sqrt(), 1.0),
        };
        (files.clamp(1.0, stands), spacing)
    }
}
