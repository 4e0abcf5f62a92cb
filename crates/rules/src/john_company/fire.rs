//! Musketry and artillery. The book's table is lost, so the method is ours: a die for each stand
//! that bears, and a D6 for each hit. House rules may put a chart in its place.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, plural};
use wargame::army::MOST_STANDS;
use wargame::mechanics::Pools;
use wargame::rulebook::{Modifiers, Rulebook, Tags};

use super::aim::{Aim, WORDS};
use super::fire_chart::{Columns, FireChart};
use super::unit::Fighter;
use super::weapon::{MOST_DICE_A_STAND, Weapon};
use super::words::Why;

/// The rulebook's numbers for fire.
pub(super) struct Fire {
    pub modifiers: Modifiers,
    /// The tangents of half the arc, for small arms and for guns.
    pub arcs: [f32; 2],
    die: i32,
    removes_on: i32,
    /// Stands removed, by fire number and dice.
    pools: Pools,
    chart: Option<FireChart>,
}

/// ", diced to 7", where a fraction was settled by a percentile die.
pub(super) fn diced(hundredths: i32, whole: i32) -> String {
    if hundredths % 100 == 0 {
        String::new()
    } else {
        format!(" = {}, diced to {whole}", f64::from(hundredths) / 100.0)
    }
}

impl Fire {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("fire");
        let arc = |key| {
            section.number(key, 0.0..=80.0).map(|degrees| libm::tan(degrees.to_radians()) as f32)
        };
        let die = section.whole("die", 2..=100)?;
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, false, tags)?,
            arcs: [arc("arc")?, arc("gun-arc")?],
            die,
            removes_on: section.whole("removes-on", 1..=6)?,
            pools: Pools::new(die as usize + 1, usize::from(MOST_STANDS) * MOST_DICE_A_STAND + 1),
            chart: rulebook
                .uses_chart("fire", "pool")?
                .then(|| FireChart::read(&section))
                .transpose()?,
        })
    }

    /// Whether the value at `path` belongs to the method that is not in use.
    pub fn replaces(&self, path: &str) -> bool {
        let columns = self.chart.as_ref().map(|chart| chart.columns);
        let has_chart_without = |needed| columns.is_some_and(|columns| columns != needed);
        match (path.split('.').next(), path.rsplit('.').next()) {
            _ if path.contains(".modifiers.") => false,
            (Some("fire"), Some("die" | "removes-on")) => columns.is_some(),
            (Some("fire"), Some("table" | "dice" | "columns" | "modifiers_shift")) => {
                columns.is_none()
            }
            (Some("weapons"), Some("close-dice")) => has_chart_without(Columns::Dice),
            (Some("weapons"), Some("close-number" | "long-number")) => {
                has_chart_without(Columns::Points)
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
    ) -> Option<u8> {
        if let Some(chart) = &self.chart {
            return chart.volley(&self.modifiers, [own, target], weapon, aim, dice);
        }
        let situation = aim.situation(own, target);
        let base = weapon.numbers[aim.band as usize];
        let exact_number = base + self.modifiers.total(&situation).sum;
        let exact_count =
            i32::from(own.unit.stands) * aim.share * weapon.dice[aim.band as usize] / 100;
        let number = dice.round(Why::Remainder.of(own.number), exact_number);
        let count = dice.round(Why::Remainder.of(own.number), exact_count);

        let faces = number.clamp(0, self.die);
        let chance =
            || f64::from(faces) / f64::from(self.die) * f64::from(7 - self.removes_on) / 6.0;
        let pool = self
            .pools
            .get(faces as usize, count as usize, || Dist::successes(count as u32, chance()));
        let most = i32::from(target.unit.stands);
        let lost =
            dice.look_up(Why::Volley.of(own.number), pool, |removed| removed.min(most)).1 as u8;

        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            format!(
                "{} fires at {} at {} range: fire number {}{modifiers}{}; {count} D{} needing \
                 {number} or less, then {}{} on a D6 for each hit: {} lost.",
                own.troop.name,
                target.troop.name,
                aim.band,
                f64::from(base) / 100.0,
                diced(exact_number, number),
                self.die,
                self.removes_on,
                if self.removes_on < 6 { " or more" } else { "" },
                plural(lost, "stand"),
            )
        });
        (faces > 0 && count > 0).then_some(lost)
    }
}
