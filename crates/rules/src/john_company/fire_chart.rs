//! Fire by a chart from the house rules, in place of our dice pool.

use engine::dice::Dice;
use engine::input::{Item, Parsed, plural, words};
use wargame::mechanics::{LookUp, Query, Scale};
use wargame::rulebook::Section;
use wargame::script::{Call, Script};

use super::aim::Aim;
use super::unit::Fighter;
use super::weapon::Weapon;
use super::words::Why;

words! {
    /// What picks the column: the stands that bear, alone or times the weapon's dice or number.
    Columns, "kind of column" { Stands = "stands", Dice = "dice", Points = "points" }
}

/// A user's chart of stands lost, and what its columns measure.
pub(super) struct FireChart {
    pub columns: Columns,
    /// Stands lost.
    chart: LookUp<u8>,
    further_modifiers: Option<Script>,
}

impl FireChart {
    pub fn read(section: &Section, further_modifiers: Option<Script>) -> Parsed<Self> {
        let chart = LookUp::read(section, Scale::Numbers, stands_lost)?;
        Ok(Self { columns: section.word("columns")?, chart, further_modifiers })
    }

    /// As [`Fire::volley`](super::fire::Fire::volley). Kept out of line, so as not to slow the
    /// pool.
    #[inline(never)]
    pub fn volley(
        &self,
        volley: &Script,
        [own, target]: [&Fighter; 2],
        weapon: &Weapon,
        aim: Aim,
        dice: &mut impl Dice,
    ) -> Option<u8> {
        let (each, noun) = match self.columns {
            Columns::Stands => (100, "stand"),
            Columns::Dice => (weapon.dice[aim.band as usize], "fire die"),
            Columns::Points => (weapon.numbers[aim.band as usize], "fire point"),
        };
        let keys = [Why::Remainder.of(own.number), Why::Volley.of(own.number)];
        let strength = dice.round(keys[0], i32::from(own.unit.stands) * aim.share * each / 100);
        let fires =
            || format!("{} fires at {} at {} range", own.troop.name, target.troop.name, aim.band);
        if strength <= 0 {
            dice.narrate(|| format!("{}, too weakly to count.", fires()));
            return None;
        }
        let situation = aim.situation(own, target);
        let names = [&*own.troop.name, &target.troop.name];
        let call =
            Call::new(keys[0], names, situation, [strength, weapon.numbers[aim.band as usize]]);
        let modifiers = volley.total_for_chart(self.further_modifiers.as_ref(), call, dice);
        let query = Query { measure: strength.into(), modifiers };
        let (fall, lost) = self.chart.throw(query, keys, dice, |lost| lost.min(target.unit.stands));

        let listed = volley.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            format!(
                "{} with {}{listed}; {}: {} lost.",
                fires(),
                plural(strength as u32, noun).replace("dies", "dice"),
                self.chart.in_words(fall),
                plural(lost, "stand"),
            )
        });
        (lost > 0 || self.chart.chance(query, |lost| lost > 0) > 0.0).then_some(lost)
    }
}

fn stands_lost(cell: &Item, text: &str) -> Parsed<u8> {
    let number = text.strip_suffix("stands").or(text.strip_suffix("stand")).unwrap_or(text).trim();
    let stands = number.strip_suffix(".0").unwrap_or(number).parse().ok();
    stands.filter(|&stands| stands <= 100).ok_or_else(|| {
        cell.fault(format!("unknown result `{cell}`"))
            .help("write the whole stands that the target loses, up to 100, or `-` for none")
    })
}
