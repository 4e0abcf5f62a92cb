//! Musketry and artillery, by the procedure `volley` or by a chart from the house rules.

use engine::dice::Dice;
use engine::input::Parsed;
use wargame::rulebook::Rulebook;
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::aim::{Aim, WORDS};
use super::fire_chart::{Columns, FireChart};
use super::unit::Fighter;
use super::weapon::Weapon;
use super::words::Why;

pub(super) const VOLLEY: Signature = Signature {
    name: "volley",
    about: "the stands that `enemy` loses to the fire of `own`",
    words: &WORDS,
    is_whole: false,
    givens: &[
        ("firing", Is::COUNT, "its dice: the stands that bear, times its weapon's dice for each"),
        ("fire-number", Is::Hundredths, "its weapon's, at this range"),
    ],
    result: Is::COUNT,
    sets: &[("harmless", Is::Truth, "nothing could have hit, so the enemy is not under fire")],
    limits: &[Limit::Whole("fire.die", 2, 100), Limit::Whole("fire.removes-on", 1, 6)],
    ..Signature::PLAIN
};

/// The rulebook's numbers for fire.
pub(super) struct Fire {
    pub volley: Script,
    /// The tangents of half the arc, for small arms and for guns.
    pub arcs: [f32; 2],
    chart: Option<FireChart>,
}

impl Fire {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let (section, volley) = (rulebook.section("fire"), scripts.read(&VOLLEY)?);
        let arc = |key| {
            section.number(key, 0.0..=80.0).map(|degrees| libm::tan(degrees.to_radians()) as f32)
        };
        Ok(Self {
            arcs: [arc("arc")?, arc("gun-arc")?],
            chart: rulebook
                .uses_chart("fire", "pool")?
                .then(|| FireChart::read(&section, scripts.for_chart(&volley)?))
                .transpose()?,
            volley,
        })
    }

    /// Whether the value at `path` belongs to the method that is not in use.
    pub fn replaces(&self, path: &str) -> bool {
        let columns = self.chart.as_ref().map(|chart| chart.columns);
        let does_without = |needed, given| {
            columns.map_or_else(|| !self.volley.needs(given), |columns| columns != needed)
        };
        match (path.split('.').next(), path.rsplit('.').next()) {
            _ if path.contains(".modifiers.") => false,
            (Some("fire"), Some("die" | "removes-on")) => columns.is_some(),
            (Some("fire"), Some("table" | "dice" | "columns" | "modifiers_shift")) => {
                columns.is_none()
            }
            (Some("weapons"), Some("close-dice")) => does_without(Columns::Dice, "firing"),
            (Some("weapons"), Some("close-number" | "long-number")) => {
                does_without(Columns::Points, "fire-number")
            }
            _ => false,
        }
    }

    /// The stands that the target loses, or `None` if nothing could have hit it.
    #[inline]
    pub fn volley(
        &self,
        own: &Fighter,
        weapon: &Weapon,
        target: &Fighter,
        aim: Aim,
        dice: &mut impl Dice,
    ) -> Marked<Option<u8>> {
        if let Some(chart) = &self.chart {
            let lost = chart.volley(&self.volley, [own, target], weapon, aim, dice);
            return Marked(lost, Default::default());
        }
        let exact = i32::from(own.unit.stands) * aim.share * weapon.dice[aim.band as usize] / 100;
        let firing = dice.round(Why::Remainder.of(own.number), exact);
        let call = Call::new(
            Why::Volley.of(own.number),
            [&own.troop.name, &target.troop.name],
            aim.situation(own, target),
            [firing, weapon.numbers[aim.band as usize]],
        );
        self.volley.throw(call, dice, |[lost, harmless, ..]| {
            (harmless == 0 || lost > 0).then_some((lost as u8).min(target.unit.stands))
        })
    }
}
