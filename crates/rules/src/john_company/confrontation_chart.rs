//! Confrontation by a chart from the house rules, in place of our die a side.

use engine::dice::Dice;
use engine::input::{Parsed, plural, words};
use wargame::mechanics::{LookUp, Query, Scale, odds};
use wargame::rulebook::{Section, signed};
use wargame::script::{Call, Script};

use super::unit::{CHARGING, Fighter};
use super::verdict::Verdict;
use super::words::{Setback, Why};

/// A tie that is less likely than this to be broken in a round is a deadlock.
const HOPELESS: f64 = 0.001;

words! {
    /// What picks the column, from the charger's stands and its target's.
    Columns, "kind of column" { Odds = "odds", Difference = "difference", None = "none" }
}

/// A user's chart of results, and what its columns measure.
pub(super) struct ConfrontationChart {
    columns: Columns,
    chart: LookUp<Verdict>,
    deadlock: Setback,
    further_modifiers: Option<Script>,
}

impl ConfrontationChart {
    pub fn read(section: &Section, further_modifiers: Option<Script>) -> Parsed<Self> {
        let columns = section.word("columns")?;
        let scale = match columns {
            Columns::Odds => Scale::Odds,
            Columns::Difference => Scale::Numbers,
            Columns::None => Scale::Single,
        };
        let chart = LookUp::read(section, scale, Verdict::read)?;
        Ok(Self { columns, chart, deadlock: section.word("deadlock")?, further_modifiers })
    }

    /// Any other result brings the end nearer.
    pub fn can_deadlock(&self) -> bool {
        self.chart.results().any(|verdict| verdict == Verdict::default())
    }

    fn query(&self, fighters: [&Fighter; 2], modifiers: i32) -> Query {
        let [own, enemy] = fighters.map(|fighter| fighter.unit.stands);
        let measure = match self.columns {
            Columns::Odds => odds(own, enemy),
            _ => i64::from(own) - i64::from(enemy),
        };
        Query { measure, modifiers }
    }

    /// Kept out of line, so as not to slow our own method.
    #[inline(never)]
    pub fn round(
        &self,
        fighters: [&Fighter; 2],
        (round, call): (&Script, Call<2, 0>),
        dice: &mut impl Dice,
    ) -> Verdict {
        for (name, situation) in call.names.iter().zip(&call.situations) {
            let modifiers = round.modifiers.explain(name, situation, dice);
            dice.narrate(|| {
                let listed = modifiers.strip_prefix(", ").map_or("no modifiers".into(), |list| {
                    format!("{list} = {}", signed(round.modifiers.total(situation).sum))
                });
                format!("In the Confrontation {name} has {listed}.")
            });
        }
        let edge = round.total_for_chart(self.further_modifiers.as_ref(), call, dice);
        let (query, charger) = (self.query(fighters, edge), fighters[0]);
        let keys = [Why::Remainder.of(charger.number), Why::Confrontation.of(charger.number)];
        let (fall, verdict) = self.chart.throw(query, keys, dice, |verdict| verdict);
        let names = fighters.map(|fighter| fighter.troop.name.as_str());
        dice.narrate(|| {
            format!(
                "{} has {} against {}; {}: {}.",
                names[0],
                plural(charger.unit.stands, "stand"),
                fighters[1].unit.stands,
                self.chart.in_words(fall),
                verdict.in_words(names),
            )
        });
        // Once the charge is spent, a tie that costs nothing leaves the next round just like this.
        let is_idle = |verdict| verdict == Verdict::default();
        if is_idle(verdict)
            && !charger.unit.is(CHARGING)
            && self.chart.chance(query, |verdict| !is_idle(verdict)) < HOPELESS
        {
            dice.narrate(|| format!("The chart will not part them, so {} gives up.", names[0]));
            return Verdict::defeat(0, self.deadlock, [0; 2]);
        }
        verdict
    }
}
