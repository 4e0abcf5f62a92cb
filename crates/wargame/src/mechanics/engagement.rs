//! Setting up an engagement: one to three units a side, in a lane.

use engine::input::{Diagnostics, Fault, Parsed, PathInfo, Place, Settings, Word, title_case};

use super::Common;
use crate::army::{Row, Side, Stance};
use crate::field::{Aspect, Cover, Ground, LanePlan};

/// One unit, with what every rule set reads alike.
#[derive(Clone, Debug)]
pub struct EngagedUnit {
    pub row: Row,
    pub side: Side,
    pub name: String,
    pub stance: Stance,
    pub cover: Cover,
}

/// A few units in a lane, as the experiment describes them.
#[derive(Clone, Debug)]
pub struct Engagement {
    pub lane: LanePlan,
    pub max_turns: u32,
    /// Red's first.
    pub units: Vec<EngagedUnit>,
}

impl Engagement {
    pub const UNITS: [(&str, Side); 6] = [
        ("red", Side::Red),
        ("red2", Side::Red),
        ("red3", Side::Red),
        ("blue", Side::Blue),
        ("blue2", Side::Blue),
        ("blue3", Side::Blue),
    ];

    pub const PATHS: &[PathInfo] = &[
        PathInfo::new("range", "the gap at the start"),
        PathInfo::of::<Aspect>("aspect", "the side of blue that red comes upon"),
        PathInfo::of::<Ground>("ground", "the going"),
        PathInfo::new("max_turns", "the turn limit"),
    ];

    pub const UNIT_PATHS: &[PathInfo] =
        &[PathInfo::new("distance", "how far behind its side's front it starts")];

    /// A fight between both sides.
    pub fn of_fight(
        settings: &Settings,
        common: &Common,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        Self::read(settings, common, (&Side::BOTH, &Side::BOTH), diagnostics)
    }

    /// The sides in `needed` must have a unit, and only those in `used` are read. A support whose
    /// `type` is `none` is left out.
    pub fn read(
        settings: &Settings,
        common: &Common,
        (needed, used): (&[Side], &[Side]),
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let opening = diagnostics.take(common.opening(settings, common.engagement));
        let aspect = diagnostics.take(settings.word("aspect"));
        let ground = diagnostics.take(settings.word("ground"));
        let (mut units, mut backs) = (Vec::new(), Vec::new());
        let mut whole = true;
        for (id, side) in Self::UNITS.into_iter().filter(|(_, side)| used.contains(side)) {
            let fields = settings.under(id);
            let first: Option<Place> =
                fields.iter().next().map(|(_, setting)| setting.key_place.clone());
            let left_out =
                fields.item("type").is_ok_and(|kind| kind.is_some_and(|kind| kind.is("none")));
            match first.filter(|_| !left_out) {
                Some(place) => {
                    let back = diagnostics.take(common.length(&fields, "distance", 0, 0));
                    let row = Row { fields, place };
                    diagnostics.take(common.check_type(&row));
                    let unit = diagnostics.take(EngagedUnit::read(id, side, row));
                    whole &= back.is_some() && unit.is_some();
                    backs.extend(back);
                    units.extend(unit);
                }
                None if id == side.word() && needed.contains(&side) => {
                    let fault = Fault::new(format!("there is no {side} unit"))
                        .help(format!("give `{side}.type`; {}", common.where_types_are()));
                    diagnostics.error(fields.blame("type", fault));
                    whole = false;
                }
                None => {}
            }
        }
        let (opening, ground) = (opening.filter(|_| whole)?, ground?.unwrap_or(Ground::Open));
        let start = |(unit, back): (&EngagedUnit, i32)| {
            if unit.side == Side::Red { -back } else { opening.range + back }
        };
        let lane = LanePlan {
            reds: units.iter().filter(|unit| unit.side == Side::Red).count(),
            starts: units.iter().zip(backs).map(start).collect(),
            covers: units.iter().map(|unit| unit.cover).collect(),
            aspect: aspect?.unwrap_or(Aspect::Front),
            ground,
            higher: None,
            pace: common.paces[ground as usize],
            grain: common.grain,
        };
        Some(Self { lane, max_turns: opening.max_turns, units })
    }
}

impl EngagedUnit {
    fn read(id: &str, side: Side, row: Row) -> Parsed<Self> {
        let usual = if side == Side::Red { Stance::Charge } else { Stance::Hold };
        Ok(Self {
            side,
            name: row.fields.text("name")?.unwrap_or_else(|| title_case(id)),
            stance: row.fields.word("stance")?.unwrap_or(usual),
            cover: row.fields.word("cover")?.unwrap_or(Cover::Open),
            row,
        })
    }
}
