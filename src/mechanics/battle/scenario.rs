//! A battle as the experiment describes it.

use glam::{Vec2, vec2};

use crate::army::{Arm, Columns, Roster, Row, Side, Stance, Unit};
use crate::doctrine::{Doctrine, Objective, Plan, Scheme};
use crate::field::{Cover, Feature, Length, Piece, Rect, heading};
use crate::input::{Fault, Findings, Item, Parsed, PathInfo, Settings, Value, Word, title_case};
use crate::mechanics::Common;

/// The longest side of a table, in the rule set's unit.
const LARGEST_TABLE: f64 = 10_000.0;
const MOST_PIECES: usize = 2_000;

#[derive(Clone, Debug)]
pub(crate) struct Army {
    pub name: String,
    pub roster: Roster,
    /// Everything under the side's name.
    pub settings: Settings,
    pub(super) break_point: u32,
    pub(super) orders: Vec<MarchingOrders>,
    doctrine: Doctrine,
}

/// Where and when a unit comes on to the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct MarchingOrders {
    /// Its centre, from red's left-hand corner, and its facing.
    pub place: Option<(Vec2, Vec2)>,
    /// 0 if it is there from the start.
    pub turn: u32,
    pub cover: Cover,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Landscape {
    /// Measured from red's left-hand corner.
    pub drawn: Vec<Piece>,
    pub is_random: bool,
    /// So many random pieces, or as many as suit the table.
    pub count: Option<u32>,
}

/// With its name, and measured from red's left-hand corner.
type Named = (String, Objective);

/// Here a `Side` is an end of the table, red's being the near one. When sides are swapped the
/// user's blue army stands there; [`colour`](Self::colour) tells which.
#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub common: Common,
    pub settings: Settings,
    pub armies: [Army; 2],
    pub schemes: [Scheme; 2],
    pub max_turns: u32,
    pub(super) range: Length,
    /// The table's width and depth. Where one is 0, the survey fits it to the armies.
    pub(super) size: Vec2,
    pub(super) landscape: Landscape,
    pub(super) objectives: Vec<Named>,
    pub(super) swap_sides: bool,
    pub(super) is_swapped: bool,
}

impl Scenario {
    pub const PATHS: &[PathInfo] = &[
        PathInfo::new("range", "the gap between the front lines at the start"),
        PathInfo::new("max_turns", "the turn limit"),
        PathInfo::new(
            "swap_sides",
            "play each trial from both ends of the table, as one observation",
        ),
        PathInfo::new("table.width", "by default the table fits the armies"),
        PathInfo::new("table.depth", "from red's edge to blue's"),
        PathInfo::new("terrain", "\"none\", \"random\", or a list of pieces"),
        PathInfo::new(
            "table.pieces",
            "how many pieces of random terrain; by default, as suits the table",
        ),
        PathInfo::new("points", "the points file for a side that has a `budget`"),
        PathInfo::new("objectives", "a list of places; at the turn limit, whoever holds more wins"),
    ];

    /// Under a side's name.
    pub const SIDE_PATHS: &[PathInfo] = &[
        PathInfo::new("army", "its list: a CSV, spreadsheet or TOML file"),
        PathInfo::new("units", "its list, written out in the experiment"),
        PathInfo::new(
            "budget",
            "in place of a list: the points with which it buys a new one in each trial",
        ),
        PathInfo::new("points", "a points file of its own"),
        PathInfo::new("name", "what replays call it"),
        PathInfo::new(
            "break_point",
            "the share of its starting stands, in units routing or gone, at which it breaks",
        ),
    ];

    pub const UNIT_PATHS: &[PathInfo] = &[
        PathInfo::new("x", "to place it by hand: its centre, from red's left edge of the table"),
        PathInfo::new("y", "its centre, from red's own edge"),
        PathInfo::new("facing", "in degrees clockwise; 0 is towards blue's edge"),
        PathInfo::new("arrives", "the turn on which it comes on as a reinforcement"),
    ];

    /// `own_paths` are the rule set's additions to [`SIDE_PATHS`](Self::SIDE_PATHS).
    pub fn read(
        settings: &Settings,
        lists: [&[Row]; 2],
        common: &Common,
        (columns, own_paths): (&Columns, &[PathInfo]),
        troop_type: &dyn Fn(&Item) -> Parsed<(String, Arm)>,
        findings: &mut Findings,
    ) -> Option<Self> {
        let plain = PathInfo::names(&[Self::SIDE_PATHS, Doctrine::PATHS, own_paths]);
        let [red, blue] = Side::BOTH.map(|side| {
            let settings = settings.under(side.word());
            let mut changes = settings.clone();
            plain.iter().for_each(|path| drop(changes.remove(path)));
            let roster = Roster::muster(lists[side], &changes, columns, troop_type, findings)?;
            findings.take(Army::read(side, settings, roster, common))
        });
        let opening = findings.take(common.opening(settings, common.battle));
        let table = findings.take(read_table(settings, common));
        if settings.get("table.pieces").is_some()
            && table.as_ref().is_some_and(|(_, landscape, _)| !landscape.is_random)
        {
            findings.warn(settings.blame(
                "table.pieces",
                Fault::new("`table.pieces` changes nothing unless `terrain` is \"random\""),
            ));
        }
        let (armies, opening, (size, landscape, objectives)) = ([red?, blue?], opening?, table?);
        Some(Self {
            schemes: schemes(&armies, common),
            swap_sides: findings.take(settings.flag("swap_sides", false))?,
            is_swapped: false,
            common: common.clone(),
            settings: settings.clone(),
            max_turns: opening.max_turns,
            range: opening.range,
            armies,
            size,
            landscape,
            objectives,
        })
    }

    /// Every unit with its end of the table, in the order of their numbers.
    pub fn units(&self) -> impl Iterator<Item = (Side, &Unit)> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.armies[side].roster.units.iter().map(move |unit| (side, unit)))
    }

    /// Has `read` make each unit's troop, from its row, its end and name, and any stance. Every
    /// fault is reported, and not only the first.
    pub fn troops<T>(
        &self,
        findings: &mut Findings,
        read: impl Fn(&Row, (Side, String), Option<Stance>, &mut Findings) -> Option<T>,
    ) -> Option<Vec<T>> {
        let troop = |(side, unit): (Side, &Unit)| {
            let stance = findings.take(unit.row.fields.word("stance"))?;
            read(&unit.row, (side, self.call(side, &unit.name)), stance, findings)
        };
        self.units().map(troop).collect::<Vec<_>>().into_iter().collect()
    }

    /// The user's name for the army at this end.
    pub fn colour(&self, side: Side) -> Side {
        if self.is_swapped { side.other() } else { side }
    }

    /// What a replay calls a unit.
    pub fn call(&self, side: Side, name: &str) -> String {
        format!("{} {name}", title_case(self.colour(side).word()))
    }

    /// The turn on which a unit comes on: 0 if it is there from the start.
    #[inline]
    pub fn arrives(&self, unit: usize) -> u32 {
        self.orders(unit).turn
    }

    #[inline]
    pub(super) fn orders(&self, unit: usize) -> &MarchingOrders {
        let near = &self.armies[0].orders;
        near.get(unit).unwrap_or_else(|| &self.armies[1].orders[unit - near.len()])
    }

    /// The armies change ends, and with them their luck. Units placed by hand turn with their army.
    pub(super) fn swapped(&self) -> Self {
        let mut armies = self.armies.clone();
        armies.reverse();
        for orders in armies.iter_mut().flat_map(|army| &mut army.orders) {
            orders.place = orders.place.map(|(at, facing)| (self.size - at, -facing));
        }
        Self { schemes: schemes(&armies, &self.common), armies, is_swapped: true, ..self.clone() }
    }

    pub(super) fn plays(&self, path: &str) -> bool {
        let feature = path
            .strip_prefix("terrain.")
            .and_then(|rest| Feature::from_word(rest.split('.').next()?));
        let Some(feature) = feature else { return Common::plays(path, None) };
        self.landscape.drawn.iter().any(|piece| piece.feature == feature)
            || self.landscape.is_random && super::scatter::FEATURES.contains(&feature)
    }
}

fn schemes(armies: &[Army; 2], common: &Common) -> [Scheme; 2] {
    Side::BOTH.map(|side| {
        let (army, first) =
            (&armies[side], if side == Side::Red { 0 } else { armies[0].orders.len() });
        let apart = |unit: usize| {
            army.orders[unit - first].place.is_some() || army.orders[unit - first].turn > 0
        };
        Scheme::new(side, army.doctrine.clone(), &army.roster, first, common.stride, apart)
    })
}

impl Army {
    fn read(side: Side, settings: Settings, roster: Roster, common: &Common) -> Parsed<Self> {
        if roster.units.is_empty() {
            let fault =
                Fault::new(format!("the {side} army has no units")).help("give it at least one");
            return Err(settings.blame("units", settings.blame("army", fault)));
        }
        let break_point =
            settings.number("break_point", f64::from(common.break_point) / 100.0, 0.01..=1.0)?;
        Ok(Self {
            name: settings.text("name")?.unwrap_or_else(|| title_case(side.word())),
            doctrine: Doctrine::read(
                &settings,
                if side == Side::Red { Plan::Attack } else { Plan::Defend },
            )?,
            break_point: (break_point * 100.0).round() as u32,
            orders: roster
                .units
                .iter()
                .map(|unit| MarchingOrders::read(side, &unit.row))
                .collect::<Parsed<_>>()?,
            roster,
            settings,
        })
    }
}

impl MarchingOrders {
    fn read(side: Side, row: &Row) -> Parsed<Self> {
        let fields = &row.fields;
        let placed = ["x", "y", "facing"].iter().any(|field| fields.get(field).is_some());
        let facing =
            fields.number("facing", if side == Side::Red { 0.0 } else { 180.0 }, -360.0..=360.0)?;
        let place =
            placed.then(|| point(fields).map_err(|fault| fault.at(&row.place))).transpose()?;
        Ok(Self {
            place: place.map(|at| (at, heading(facing))),
            turn: fields.whole("arrives", 0, 0..=1000)?,
            cover: fields.word("cover")?.unwrap_or(Cover::Open),
        })
    }
}

fn length(fields: &Settings, path: &str, default: Option<f64>, least: f64) -> Parsed<f32> {
    if default.is_none() && fields.get(path).is_none() {
        return Err(Fault::new(format!("`{path}` is missing"))
            .help(format!("add `{path}`, in the rule set's own unit")));
    }
    Ok((fields.number(path, default.unwrap_or(0.0), least..=LARGEST_TABLE)? * 100.0) as f32)
}

fn point(fields: &Settings) -> Parsed<Vec2> {
    Ok(vec2(length(fields, "x", None, 0.0)?, length(fields, "y", None, 0.0)?))
}

fn read_table(settings: &Settings, common: &Common) -> Parsed<(Vec2, Landscape, Vec<Named>)> {
    let side = |path| length(settings, path, Some(0.0), 1.0);
    let landscape = read_landscape(settings)?;
    let objective = |item: &Item| {
        let fields = Settings::of_table(item)?;
        fields.allow("key", &["name", "x", "y", "radius", "held_by"])?;
        Ok((
            fields.text("name")?.unwrap_or_else(|| "the objective".into()),
            Objective {
                at: point(&fields).map_err(|fault| fault.at(&item.place))?,
                radius: length(&fields, "radius", Some(f64::from(common.stride) / 200.0), 0.1)?,
                holder: fields.word("held_by")?,
            },
        ))
    };
    let objectives = settings.item("objectives")?.map_or(&[][..], Item::list).iter().map(objective);
    Ok((
        vec2(side("table.width")?, side("table.depth")?),
        landscape,
        objectives.collect::<Parsed<_>>()?,
    ))
}

fn read_landscape(settings: &Settings) -> Parsed<Landscape> {
    let mut landscape = Landscape::default();
    let Some(terrain) = settings.get("terrain") else { return Ok(landscape) };
    let mut listed = terrain.item.as_ref().map_or(&[][..], Item::list);
    if let Some(word @ Item { value: Value::Text(_), .. }) = &terrain.item {
        let count = || settings.whole("table.pieces", 0, 0..=MOST_PIECES as u32);
        landscape.is_random = word.one_of("terrain", &["none", "random"])? == 1;
        landscape.count = settings.get("table.pieces").map(|_| count()).transpose()?;
        listed = &[];
    }
    for piece in listed.iter().chain(terrain.additions()) {
        landscape.drawn.extend(read_piece(piece).map_err(|fault| fault.at(&piece.place))?);
        if landscape.drawn.len() > MOST_PIECES {
            return Err(piece.fault(format!("there are more than {MOST_PIECES} pieces of terrain")));
        }
    }
    Ok(landscape)
}

/// A block (`x`, `y`, `width`, `depth`, `facing`), or a strip of some `width` along a `path`.
fn read_piece(item: &Item) -> Parsed<Vec<Piece>> {
    let fields = Settings::of_table(item)?;
    let is_strip = fields.get("path").is_some();
    let own: &[&str] = if is_strip { &["path"] } else { &["x", "y", "depth", "facing", "path"] };
    fields.allow("key", &[&["kind", "name", "width"], own].concat())?;
    let missing = || {
        Fault::new("this piece has no `kind`")
            .help(format!("choose from: {}", Feature::WORDS.join(", ")))
    };
    let feature = fields.word("kind")?.ok_or_else(missing)?;
    let width = length(&fields, "width", is_strip.then_some(2.0), 0.1)?;
    let Some(path) = fields.item("path")? else {
        let half =
            vec2(width, length(&fields, "depth", Some(f64::from(width) / 100.0), 0.1)?) / 2.0;
        let facing = heading(fields.number("facing", 0.0, -360.0..=360.0)?);
        return Ok(vec![Piece { feature, rect: Rect { centre: point(&fields)?, facing, half } }]);
    };
    let corner = |item: &Item| match item.list() {
        [x, y] => Ok(vec2(
            x.number("x", 0.0..=LARGEST_TABLE)? as f32,
            y.number("y", 0.0..=LARGEST_TABLE)? as f32,
        ) * 100.0),
        _ => Err(item.expected("a point, written [x, y]")),
    };
    let mut corners = path.list().iter().map(corner).collect::<Parsed<Vec<Vec2>>>()?;
    corners.dedup();
    if corners.len() < 2 {
        return Err(path.expected("at least two points, written [[x, y], [x, y]]"));
    }
    let stretch = |ends: &[Vec2]| {
        let (along, length) = (ends[1] - ends[0]).normalize_and_length();
        // Each stretch overruns its ends, so that bends leave no gap.
        let half = vec2(length + width, width) / 2.0;
        Piece {
            feature,
            rect: Rect { centre: ends[0].midpoint(ends[1]), facing: along.perp(), half },
        }
    };
    Ok(corners.windows(2).map(stretch).collect())
}
