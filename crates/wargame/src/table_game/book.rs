//! The rulebook of a game with a table, read, and its procedures compiled.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use engine::dice::Expression;
use engine::input::{Fault, Item, Parsed, Settings, Word, words};
use indexmap::IndexSet;
use language::syntax::{Action, Verb};
use language::{InPlay, Kind, Program, Trouble};

use super::names::{Fact, OF_FIGHT, Setting, TableNames};
use crate::army::{Arm, Row};
use crate::file_game::{EXPERIMENT_KEYS, check_types};
use crate::mechanics::{Common, FormationShape, Formations, TroopTypes, stands_of};
use crate::rulebook::{Field, Rulebook};
use crate::script::ScriptIndex;

/// What a list or an experiment may give for any unit, and so no field can be called.
const UNIT_KEYS: [&str; 16] = [
    "type",
    "name",
    "like",
    "tags",
    "army",
    "count",
    "distance",
    "x",
    "y",
    "facing",
    "arrives",
    "formations",
    "brigade",
    "division",
    "corps",
    "wing",
];
/// The fields whose words are among a troop type's tags, and which no unit can change.
pub const OF_TYPES: [&str; 2] = ["arm", "faction"];

words! {
    /// The fields that the table and the commanders read for themselves.
    Distance, "field" {
        Move = "move",
        Charge = "charge",
        Reach = "reach",
        Effective = "effective",
        StandWidth = "stand-width",
        StandDepth = "stand-depth",
        CommandRadius = "command-radius",
    }
}

words! {
    /// How a unit is drawn up.
    Formation, "formation" {
        Line = "line",
        DoubleLine = "double-line",
        Column = "column",
        Square = "square",
        OpenOrder = "open-order",
    }
}

/// Where a [`Distance`] comes from.
pub enum DistanceSource {
    Field(usize),
    Procedure(Box<Program>),
    Nothing,
}

/// A turn or a roll.
pub struct Compiled {
    pub program: Program,
    /// All that it can come to in any fight.
    pub in_play: InPlay,
    pub is_battle: bool,
}

/// All that is the same in every fight of one game.
pub struct Book {
    pub rulebook: Rulebook,
    pub common: Common,
    /// A unit's fields and marks, then a commander's, and then those of the situation.
    pub fields: Vec<Field>,
    pub of_commanders: Range<usize>,
    pub distances: Vec<DistanceSource>,
    pub types: TroopTypes,
    /// Those of each weapon, by its place among the words of the field `weapon`.
    pub weapon_tags: Vec<Vec<String>>,
    pub tags: Vec<String>,
    /// Each with the ranks that count in a melee, if not all do.
    pub formations: Formations<(FormationShape, Option<i32>)>,
    /// The game's own, each with the one that it is like.
    pub new_formations: Vec<(Formation, String)>,
    /// Those that a street allows, if it does not allow all.
    pub in_streets: Vec<Formation>,
    /// The tangent of half the arc of fire.
    pub arc: f32,
    pub about_face: f32,
    pub ride: f32,
    pub oblique: bool,
    pub moves_or_fires: bool,
    /// Whether a coin says who goes first, since `start` does not.
    pub tosses: bool,
    /// For an engagement, and for a battle.
    turns: [OnceLock<Parsed<Arc<Compiled>>>; 2],
}

fn fields(rulebook: &Rulebook) -> Parsed<(Vec<Field>, Range<usize>)> {
    let facts = Fact::WORDS.iter().filter(|own| **own != "stands");
    let mut taken = Vec::from_iter(facts.chain(&UNIT_KEYS).copied());
    let mut of_units = Field::all(rulebook, &taken)?;
    taken.extend(of_units.iter().map(|own| &*own.name));
    let of_commanders = Field::under(rulebook, "commander", &taken)?;
    let taken = [&EXPERIMENT_KEYS[..], &OF_FIGHT, &["aspect", "ground", "terrain", "table"]];
    let of_situation = Field::under(rulebook, "situation", &taken.concat())?;
    of_units.retain(|field| field.name != "stands");
    let places = of_units.len()..of_units.len() + of_commanders.len();
    Ok(([of_units, of_commanders, of_situation].concat(), places))
}

fn troop_types(rulebook: &Rulebook, fields: &[Field]) -> Parsed<TroopTypes> {
    let (mut tags, mut arms) = (check_types(rulebook, fields, &["formations", "stance"])?, vec![]);
    for (id, tags) in &mut tags {
        for field in fields.iter().filter(|own| OF_TYPES.contains(&&*own.name)) {
            let word = field.value(rulebook, Some(id), &Settings::default())?.0;
            arms.extend((field.name == "arm").then(|| word.word::<Arm>()).transpose()?);
            tags.push(word.text()?);
        }
    }
    if tags.is_empty() {
        return Err(Fault::new(format!("`{}` has a table, but no troop types", rulebook.name))
            .help("add one, such as [types.foot] with the line `move = 6` under it"));
    }
    Ok(TroopTypes::new(tags.iter().zip(arms).map(|(own, arm)| (&own.0, arm, &own.1))))
}

impl Book {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let (fields, of_commanders) = fields(rulebook)?;
        let types = troop_types(rulebook, &fields[..of_commanders.start])?;
        let words = |name: &str| match fields.iter().find(|own| own.name == name) {
            Some(Field { kind: Kind::Words(words), .. }) => &words[..],
            _ => &[],
        };
        let tags_of = |id: &String| match &**id {
            "none" => Ok(Vec::new()),
            id => rulebook.section("weapons").section(id).tags(),
        };
        let weapon_tags = words("weapon").iter().map(tags_of).collect::<Parsed<Vec<_>>>()?;
        let tags = types.tags.iter().chain(&weapon_tags).flatten().chain(words("faction")).cloned();
        let tags: IndexSet<String> = tags.chain(Arm::WORDS.iter().map(|&own| own.into())).collect();
        let new = rulebook.kinds("formations", Formation::WORDS)?.split_off(Formation::ALL.len());
        let [battle, scale, streets] =
            ["battle", "scale", "streets"].map(|own| rulebook.section(own));
        let is_whole = scale.get("whole").map_or(Ok(false), Item::flag)?;
        let scripts = ScriptIndex::new(Arc::default(), Arc::new(Trouble::default()));
        let common = Common::read(rulebook, if is_whole { 100 } else { 1 }, scripts)?;
        let mut start = rulebook.procedures.get("start").into_iter().flat_map(|own| &*own.body);
        let mut book = Self {
            formations: Formations::read::<Formation>(rulebook, |own| {
                let ranks = own.get("ranks-counted").map(|_| own.whole("ranks-counted", 1..=200));
                Ok((FormationShape::read(own)?, ranks.transpose()?))
            })?,
            new_formations: Vec::from_iter(
                new.into_iter().map(|(base, names)| (Formation::ALL[base], names[0].clone())),
            ),
            in_streets: (streets.get("formations").into_iter().flat_map(Item::list))
                .map(Item::word)
                .collect::<Parsed<_>>()?,
            arc: libm::tan(battle.number("arc", 0.0..=80.0)?.to_radians()) as f32,
            about_face: battle.number("about-face", 0.0..=1.0)? as f32,
            ride: battle.get("ride").map_or(Ok(2 * common.stride), |_| battle.length("ride"))?
                as f32,
            oblique: battle.flag("oblique")?,
            moves_or_fires: battle.flag("move-or-fire")?,
            tosses: !start.any(|own| matches!(own.action, Action::Does(_, Verb::GoesFirst, _))),
            rulebook: rulebook.clone(),
            tags: tags.into_iter().collect(),
            distances: Vec::new(),
            turns: Default::default(),
            common,
            fields,
            of_commanders,
            types,
            weapon_tags,
        };
        book.distances =
            Distance::WORDS.iter().map(|own| book.source(own)).collect::<Parsed<_>>()?;
        Ok(book)
    }

    /// The place of one of a unit's fields.
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields[..self.of_commanders.start].iter().position(|own| own.name == name)
    }

    fn source(&self, name: &str) -> Parsed<DistanceSource> {
        let (all, names) = (&self.rulebook.procedures, &mut TableNames(self, Setting::List));
        Ok(match all.get(&format!("own.{name}")) {
            Some(own) => DistanceSource::Procedure(Program::of_field(own, all, names)?.into()),
            None => self.field(name).map_or(DistanceSource::Nothing, DistanceSource::Field),
        })
    }

    pub fn turn(&self, is_battle: bool) -> Parsed<Arc<Compiled>> {
        let compile = || {
            let names = &mut TableNames(self, Setting::Fight { is_battle });
            let program = Program::of_turns(&self.rulebook.procedures, names)?;
            Ok(Arc::new(Compiled::new(program, is_battle)))
        };
        self.turns[usize::from(is_battle)].get_or_init(compile).clone()
    }

    /// The roll with this name, or else the procedure.
    pub fn roll_of(&self, name: &str, settings: &Settings) -> Parsed<Compiled> {
        let (all, roll) = (&self.rulebook.procedures, format!("roll {name}"));
        let name = if all.get(&roll).is_some() { &roll } else { name };
        let names = &mut TableNames(self, Setting::Roll(settings));
        Ok(Compiled::new(Program::of_procedure(all, name, None, names)?, false))
    }

    /// A troop type's own value, or else the default.
    pub fn of_type(&self, kind: usize, key: &str) -> Option<(&str, &Item)> {
        let own = self.rulebook.find(&format!("types.{}.{key}", self.types.ids[kind]));
        own.or_else(|| self.rulebook.find(&format!("fields.{key}"))).map(|own| (own.0, &own.1.item))
    }

    pub fn usual_size(&self, kind: usize) -> Parsed<Expression> {
        let Some((_, item)) = self.of_type(kind, "stands") else { return Ok(Expression::fixed(1)) };
        let fields = Settings::of_values([("stands", item)]);
        stands_of(&Row { fields, place: item.place.clone() }, &Expression::fixed(1))
    }

    pub fn suits_a_street(&self, formation: Formation) -> bool {
        self.in_streets.is_empty() || self.in_streets.contains(&formation)
    }
}

impl Compiled {
    fn new(program: Program, is_battle: bool) -> Self {
        let mut in_play = InPlay::default();
        program.in_play(|_| None, &mut in_play);
        Self { program, in_play, is_battle }
    }

    /// Whether play ever asks what size a unit was at first.
    pub fn recalls_sizes(&self) -> bool {
        [Fact::Start, Fact::ArmyLost].iter().any(|&fact| self.in_play.asks(fact as u32))
    }
}
