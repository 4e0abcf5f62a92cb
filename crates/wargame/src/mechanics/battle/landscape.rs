//! The table as the experiment describes it: its size, its terrain and its objectives.

use engine::input::{Fault, Item, Parsed, PathInfo, Settings, Value, Word, title_case};
use glam::{Vec2, vec2};

use crate::army::Side;
use crate::doctrine::Objective;
use crate::field::{Feature, Piece, Rect, heading};
use crate::mechanics::Common;

/// The longest side of a table, in the rule set's unit.
const LARGEST_TABLE: f64 = 10_000.0;
const MOST_PIECES: usize = 2_000;
const MOST_OBJECTIVES: usize = 200;

/// What `terrain` may be in place of a list.
pub const LANDSCAPES: [&str; 2] = ["none", "random"];

pub const PIECE_KEYS: &[PathInfo] = &[
    PathInfo::of::<Feature>("kind", "what it is"),
    PathInfo::new("name", "what maps call it"),
    PathInfo::new("width", "of a block, or of a strip (2)"),
    PathInfo::new("path", "for a strip, such as a road: its points, as [[x, y], [x, y]]"),
    PathInfo::new(
        "facing",
        "in degrees clockwise; works give cover that way, by default towards the middle of the \
         table",
    ),
    PathInfo::new("x", "a block's centre, from red's left edge of the table"),
    PathInfo::new("y", "a block's centre, from red's own edge"),
    PathInfo::new("depth", "of a block; by default, the same as its width"),
];
/// A strip has only the first few.
const STRIP_KEYS: usize = 5;

pub const OBJECTIVE_KEYS: &[PathInfo] = &[
    PathInfo::new("name", "what replays call it"),
    PathInfo::new("x", "from red's left edge of the table"),
    PathInfo::new("y", "from red's own edge"),
    PathInfo::new("radius", "how near a unit must be to hold it"),
    PathInfo::of::<Side>("held_by", "the side that holds it at the start"),
];

/// The terrain and objectives that an experiment asks for.
#[derive(Clone, Debug, Default)]
pub(super) struct Landscape {
    /// Measured from red's left-hand corner, each with whether its `facing` is given.
    pub drawn: Vec<(Piece, bool)>,
    /// The user's names for some of those, each with its number.
    pub names: Vec<(usize, String)>,
    pub is_random: bool,
    /// So many random pieces, or as many as suit the table.
    pub count: Option<u32>,
}

/// With its name, and measured from red's left-hand corner.
pub(super) type Named = (String, Objective);

fn length(fields: &Settings, path: &str, default: Option<f64>, least: f64) -> Parsed<f32> {
    if default.is_none() && fields.get(path).is_none() {
        return Err(Fault::new(format!("`{path}` is missing"))
            .help(format!("add `{path}`, in the rule set's own unit")));
    }
    Ok((fields.number(path, default.unwrap_or(0.0), least..=LARGEST_TABLE)? * 100.0) as f32)
}

pub(super) fn point(fields: &Settings) -> Parsed<Vec2> {
    Ok(vec2(length(fields, "x", None, 0.0)?, length(fields, "y", None, 0.0)?))
}

pub(super) fn read_table(
    settings: &Settings,
    common: &Common,
) -> Parsed<(Vec2, Landscape, Vec<Named>)> {
    let side = |path| length(settings, path, Some(0.0), 1.0);
    let landscape = read_landscape(settings, common)?;
    let objective = |item: &Item| {
        let fields = Settings::of_table(item)?;
        fields.allow("key", &PathInfo::names(&[OBJECTIVE_KEYS]))?;
        Ok((
            fields.text("name")?.unwrap_or_else(|| "the objective".into()),
            Objective {
                at: point(&fields).map_err(|fault| fault.at(&item.place))?,
                radius: length(&fields, "radius", Some(f64::from(common.stride) / 200.0), 0.1)?,
                holder: fields.word("held_by")?,
            },
        ))
    };
    let objectives =
        settings.item("objectives")?.filter(|own| !own.is("none")).map_or(&[][..], Item::list);
    if let Some(extra) = objectives.get(MOST_OBJECTIVES) {
        return Err(extra.fault(format!("there are more than {MOST_OBJECTIVES} objectives")));
    }
    Ok((
        vec2(side("table.width")?, side("table.depth")?),
        landscape,
        objectives.iter().map(objective).collect::<Parsed<_>>()?,
    ))
}

fn read_landscape(settings: &Settings, common: &Common) -> Parsed<Landscape> {
    let mut landscape = Landscape::default();
    let Some(terrain) = settings.get("terrain") else { return Ok(landscape) };
    let mut listed = terrain.item.as_ref().map_or(&[][..], Item::list);
    if let Some(word @ Item { value: Value::Text(_), .. }) = &terrain.item {
        let count = || settings.whole("table.pieces", 0, 0..=MOST_PIECES as u32);
        landscape.is_random = word.one_of("terrain", &LANDSCAPES)? == 1;
        landscape.count = settings.get("table.pieces").map(|_| count()).transpose()?;
        listed = &[];
    }
    for piece in listed.iter().chain(terrain.additions()) {
        let parts = read_piece(piece, common).map_err(|fault| fault.at(&piece.place))?;
        // A map draws a new kind as the one that it is like, so only its name tells it apart.
        let kind = parts.first().filter(|(own, _)| usize::from(own.kind) >= Feature::ALL.len());
        let kind = kind.map(|(own, _)| title_case(&common.terrain[usize::from(own.kind)].1[0]));
        let name = Settings::of_table(piece)?.text("name")?.or(kind);
        landscape.names.extend(name.map(|name| (landscape.drawn.len() + parts.len() / 2, name)));
        landscape.drawn.extend(parts);
        if landscape.drawn.len() > MOST_PIECES {
            return Err(piece.fault(format!("there are more than {MOST_PIECES} pieces of terrain")));
        }
    }
    Ok(landscape)
}

/// A block (`x`, `y`, `width`, `depth`, `facing`), or a strip of some `width` along a `path`.
fn read_piece(item: &Item, common: &Common) -> Parsed<Vec<(Piece, bool)>> {
    let fields = Settings::of_table(item)?;
    let is_strip = fields.get("path").is_some();
    let keys = if is_strip { &PIECE_KEYS[..STRIP_KEYS] } else { PIECE_KEYS };
    fields.allow("key", &PathInfo::names(&[keys]))?;
    let kinds: Vec<&str> = common.terrain.iter().map(|own| own.1[0].as_str()).collect();
    let missing = || {
        Fault::new("this piece has no `kind`").help(format!("choose from: {}", kinds.join(", ")))
    };
    let kind = fields.item("kind")?.ok_or_else(missing)?.one_of(Feature::KIND, &kinds)?;
    let (feature, kind) = (common.terrain[kind].0, kind as u8);
    let width = length(&fields, "width", is_strip.then_some(2.0), 0.1)?;
    let facing = heading(fields.number("facing", 0.0, -360.0..=360.0)?);
    let is_turned = fields.get("facing").is_some();
    let Some(path) = fields.item("path")? else {
        let half =
            vec2(width, length(&fields, "depth", Some(f64::from(width) / 100.0), 0.1)?) / 2.0;
        let rect = Rect { centre: point(&fields)?, facing, half };
        return Ok(vec![(Piece { feature, kind, rect }, is_turned)]);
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
        let facing = along.perp() * along.perp().dot(facing).signum();
        (
            Piece { feature, kind, rect: Rect { centre: ends[0].midpoint(ends[1]), facing, half } },
            is_turned,
        )
    };
    Ok(corners.windows(2).map(stretch).collect())
}
