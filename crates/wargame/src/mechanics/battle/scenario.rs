//! A battle as the experiment describes it.

use engine::input::{Diagnostics, Fault, Item, Parsed, PathInfo, Settings, Word, title_case};
use glam::Vec2;

use super::landscape::{Landscape, Named, point, read_table};
use crate::army::{Arm, Columns, Roster, Row, Side, Stance, Unit};
use crate::doctrine::{BattlePlan, Doctrine, Weights};
use crate::field::{Cover, Feature, Length, heading};
use crate::mechanics::{Common, MOST_TURNS};

/// One side's list, settings and doctrine.
#[derive(Clone, Debug)]
pub struct Army {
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

/// What makes an army advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stakes {
    /// Only the objectives that the experiment names, if any.
    Named,
    FairObjectives,
    /// The army at this end wins by holding out.
    Defends(Side),
}

impl Stakes {
    pub fn defender(self) -> Option<Side> {
        if let Self::Defends(side) = self { Some(side) } else { None }
    }

    fn read(settings: &Settings, armies: &[Army; 2], named: &[Named]) -> Parsed<Self> {
        let is_refused = settings.item("objectives")?.is_some_and(|own| own.is("none"));
        // One unit against one is an engagement, and is fought as one.
        let is_duel = armies.iter().all(|army| army.orders.len() == 1);
        Ok(match settings.word("timeout_winner")? {
            Some(side) => Self::Defends(side),
            None if is_refused || is_duel || !named.is_empty() => Self::Named,
            None => Self::FairObjectives,
        })
    }
}

/// Here a `Side` is an end of the table, red's being the near one. When sides are swapped the
/// user's blue army stands there; [`colour`](Self::colour) tells which.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub common: Common,
    pub settings: Settings,
    pub armies: [Army; 2],
    pub battle_plans: [BattlePlan; 2],
    pub max_turns: u32,
    pub(super) range: Length,
    /// The table's width and depth. Where one is 0, it is fitted to the armies.
    pub(super) size: Vec2,
    pub(super) landscape: Landscape,
    pub(super) objectives: Vec<Named>,
    pub(super) stakes: Stakes,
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
        PathInfo::new(
            "objectives",
            "a list of places, or \"none\"; at the turn limit, whoever holds more wins. By \
                default there are three between the armies",
        ),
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
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let plain =
            PathInfo::names(&[Self::SIDE_PATHS, Doctrine::PATHS, Weights::PATHS, own_paths]);
        let opening = diagnostics.take(common.opening(settings, common.battle));
        let last_turn = opening.as_ref().map_or(u32::MAX, |opening| opening.max_turns);
        let [red, blue] = Side::BOTH.map(|side| {
            let settings = settings.under(side.word());
            let mut changes = settings.clone();
            plain.iter().for_each(|path| drop(changes.remove(path)));
            lists[side].iter().for_each(|row| _ = diagnostics.take(common.check_type(row)));
            let roster = Roster::muster(
                lists[side],
                &changes,
                (columns, last_turn),
                troop_type,
                diagnostics,
            )?;
            diagnostics.take(Army::read(side, settings, roster, common))
        });
        let table = diagnostics.take(read_table(settings, common));
        if settings.get("table.pieces").is_some()
            && table.as_ref().is_some_and(|(_, landscape, _)| !landscape.is_random)
        {
            diagnostics.warn(settings.blame(
                "table.pieces",
                Fault::new("`table.pieces` changes nothing unless `terrain` is \"random\""),
            ));
        }
        let (armies, opening, (size, landscape, objectives)) = ([red?, blue?], opening?, table?);
        Some(Self {
            battle_plans: battle_plans(&armies, common),
            swap_sides: diagnostics.take(settings.flag("swap_sides", false))?,
            stakes: diagnostics.take(Stakes::read(settings, &armies, &objectives))?,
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
        diagnostics: &mut Diagnostics,
        read: impl Fn(&Row, (Side, String), Option<Stance>, &mut Diagnostics) -> Option<T>,
    ) -> Option<Vec<T>> {
        let troop = |(side, unit): (Side, &Unit)| {
            let stance = diagnostics.take(unit.row.fields.word("stance"))?;
            read(&unit.row, (side, self.call(side, &unit.name)), stance, diagnostics)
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

    /// The armies change ends, and with them their luck. Units placed by hand, and the objectives
    /// that it holds, turn with their army.
    pub(super) fn swapped(&self) -> Self {
        let mut armies = self.armies.clone();
        armies.reverse();
        for orders in armies.iter_mut().flat_map(|army| &mut army.orders) {
            orders.place = orders.place.map(|(at, facing)| (self.size - at, -facing));
        }
        let mut objectives = self.objectives.clone();
        for (_, own) in objectives.iter_mut().filter(|(_, own)| own.holder.is_some()) {
            (own.at, own.holder) = (self.size - own.at, own.holder.map(Side::other));
        }
        let battle_plans = battle_plans(&armies, &self.common);
        let stakes =
            self.stakes.defender().map_or(self.stakes, |side| Stakes::Defends(side.other()));
        Self { battle_plans, armies, objectives, stakes, is_swapped: true, ..self.clone() }
    }

    /// With its units numbered in a way that owes nothing to the order of the rows.
    pub(super) fn in_standard_order(mut self) -> Self {
        for army in &mut self.armies {
            army.roster.sort();
            army.orders = army.roster.units.iter().map(|unit| army.orders[unit.listed]).collect();
        }
        Self { battle_plans: battle_plans(&self.armies, &self.common), ..self }
    }

    pub(super) fn unit(&self, unit: usize) -> &Unit {
        let near = &self.armies[0].roster.units;
        near.get(unit).unwrap_or_else(|| &self.armies[1].roster.units[unit - near.len()])
    }

    /// For a list that is checked by itself: places can only be judged with the table.
    pub fn without_places(mut self) -> Self {
        self.armies.iter_mut().flat_map(|army| &mut army.orders).for_each(|own| own.place = None);
        Self { battle_plans: battle_plans(&self.armies, &self.common), ..self }
    }

    pub(super) fn plays(&self, path: &str) -> bool {
        let Some(name) = path.strip_prefix("terrain.").and_then(|rest| rest.split('.').next())
        else {
            return Common::plays(path, None)
                && (path != "stakes.radius" || self.stakes == Stakes::FairObjectives);
        };
        let is_like =
            |kind: u8| self.common.terrain[usize::from(kind)].1.iter().any(|own| own == name);
        let is_random = |own: &Feature| self.landscape.is_random && is_like(*own as u8);
        self.landscape.drawn.iter().any(|(piece, _)| is_like(piece.kind))
            || super::random_terrain::FEATURES.iter().any(is_random)
    }
}

fn battle_plans(armies: &[Army; 2], common: &Common) -> [BattlePlan; 2] {
    Side::BOTH.map(|side| {
        let (army, first) =
            (&armies[side], if side == Side::Red { 0 } else { armies[0].orders.len() });
        let drawn_up = army.orders.iter().map(|own| own.place.is_none() && own.turn == 0).collect();
        BattlePlan::new(side, army.doctrine.clone(), (&army.roster, first), common.stride, drawn_up)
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
            doctrine: Doctrine::read(side, &settings, common.weights)?,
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
            turn: fields.whole("arrives", 0, 0..=MOST_TURNS as u32)?,
            cover: fields.word("cover")?.unwrap_or(Cover::Open),
        })
    }
}
