//! The parts of a rulebook that every rule set has.

use std::sync::Arc;

use engine::input::{Parsed, Settings, Word};

use crate::army::Row;
use crate::doctrine::{OddsMemory, Weights};
use crate::field::{Feature, Going, Ground, Length, measured};
use crate::rulebook::Rulebook;
use crate::script::ScriptIndex;

/// The longest game.
pub const MOST_TURNS: i32 = 1_000;

/// What every rulebook says of scale and of how long fights last.
#[derive(Clone, Debug)]
pub struct Common {
    /// What to type to name these rules.
    name: Arc<str>,
    /// How lengths are written: `"` or `cm`.
    pub unit: String,
    /// Lengths in an engagement are multiples of this.
    pub grain: Length,
    pub engagement: Opening,
    /// The hundredths of a move left on each kind of ground.
    pub paces: Vec<i32>,
    pub battle: Opening,
    /// In hundredths of the army.
    pub break_point: i32,
    pub stride: Length,
    /// For each kind of terrain: what it does, and its name and what it is like.
    pub goings: Arc<[Going]>,
    pub(crate) terrain: Vec<(Feature, Vec<String>)>,
    /// The share of a move that can be made to a flank or the rear.
    pub(super) sideways: f32,
    /// Of the objectives in a battle that names none.
    pub(super) stakes_radius: f32,
    pub(super) aftermath: Aftermath,
    pub(super) weights: Weights,
    pub odds: Arc<OddsMemory>,
    pub scripts: Arc<ScriptIndex>,
}

/// What a broken army loses as it retires, in hundredths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aftermath {
    /// Of the stands in its units that are routing or have fled, and in its batteries.
    pub fugitives: i32,
    pub guns: i32,
    /// For each stand of the victor's horse, and of his foot.
    pub horse: i32,
    pub foot: i32,
    /// The most of a unit that retires in good order.
    pub formed: i32,
}

/// How a fight starts and how long it may last.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub range: Length,
    pub max_turns: u32,
}

impl Common {
    pub fn read(book: &Rulebook, grain: Length, scripts: ScriptIndex) -> Parsed<Self> {
        let opening = |name| {
            let section = book.section(name);
            let max_turns = section.whole("max-turns", 1..=MOST_TURNS)? as u32;
            Parsed::Ok(Opening { range: section.hundredths("gap", 1.0..=300.0)?, max_turns })
        };
        let terrain = book.kinds("terrain", Feature::WORDS)?;
        let goings = terrain.iter().map(|(_, names)| {
            let section = book.section("terrain").section(&names[0]);
            let clear = section.item("sight")?.is("clear");
            Ok(Going {
                pace: section.number("move", 0.0..=3.0)? as f32,
                cover: section.word("cover")?,
                sight: if clear { f32::INFINITY } else { section.length("sight")? as f32 },
            })
        });
        let battle = book.section("battle");
        let stride = battle.hundredths("stride", 1.0..=100.0)?;
        let share = |key| book.section("aftermath").hundredths(key, 0.0..=1.0);
        Ok(Self {
            name: Arc::clone(&book.name),
            unit: book.section("scale").item("unit")?.text()?,
            grain,
            engagement: opening("start.engagement")?,
            paces: book
                .section("ground")
                .each::<Ground, _>(|ground, name| ground.hundredths(name, 0.1..=2.0))?,
            battle: opening("start.battle")?,
            break_point: battle.hundredths("break-point", 0.01..=1.0)?,
            stride,
            sideways: book.section("footwork").number("sideways", 0.0..=1.0)? as f32,
            stakes_radius: book.section("stakes").number("radius", 0.1..=10.0)? as f32
                * stride as f32,
            aftermath: Aftermath {
                fugitives: share("fugitives")?,
                guns: share("guns")?,
                horse: share("horse")?,
                foot: share("foot")?,
                formed: share("formed")?,
            },
            weights: Weights::read(book)?,
            odds: Arc::default(),
            scripts: Arc::new(scripts),
            goings: goings.collect::<Parsed<_>>()?,
            terrain: terrain.into_iter().map(|(base, names)| (Feature::ALL[base], names)).collect(),
        })
    }

    /// The help for a unit whose `type` is missing.
    pub fn where_types_are(&self) -> String {
        format!("`sandtable rules {} --paths` lists the troop types", self.name)
    }

    pub fn check_type(&self, row: &Row) -> Parsed<()> {
        match row.fields.get("type") {
            Some(_) => Ok(()),
            None => row.kind().map(drop).map_err(|fault| fault.help(self.where_types_are())),
        }
    }

    pub fn measured(&self, length: Length) -> String {
        measured(length, &self.unit)
    }

    /// Reads a distance that a user gives.
    pub fn length(
        &self,
        settings: &Settings,
        path: &str,
        default: Length,
        least: Length,
    ) -> Parsed<Length> {
        if self.grain == 100 {
            return Ok(100 * settings.whole(path, default / 100, least / 100..=1000)?);
        }
        let length =
            settings.number(path, f64::from(default) / 100.0, f64::from(least) / 100.0..=1000.0)?;
        Ok((length * 100.0).round() as Length)
    }

    /// `default`, with the experiment's `range` and `max_turns` laid over it.
    pub fn opening(&self, settings: &Settings, default: Opening) -> Parsed<Opening> {
        Ok(Opening {
            range: self.length(settings, "range", default.range, self.grain / 100 * 100)?,
            max_turns: settings.whole("max_turns", default.max_turns, 1..=MOST_TURNS as u32)?,
        })
    }

    /// Whether a path in these sections counts, in an engagement on this ground or else in a
    /// battle.
    pub fn plays(path: &str, engagement: Option<Ground>) -> bool {
        match (path.split_once('.'), engagement) {
            (Some(("ground", name)), ground) => ground.is_some_and(|ground| ground.word() == name),
            (Some(("organisation", _)), _) => false,
            (
                Some(("battle" | "terrain" | "footwork" | "stakes" | "aftermath" | "expert", _)),
                _,
            ) => engagement.is_none(),
            (Some(("start", rest)), _) => rest.starts_with("engagement") == engagement.is_some(),
            _ => true,
        }
    }
}
