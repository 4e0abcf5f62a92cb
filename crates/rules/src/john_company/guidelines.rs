//! The sizes and organisation that Part 1 suggests. What lies outside them is played, with a
//! warning.

use std::ops::RangeInclusive;

use engine::input::{Diagnostics, Fault, Parsed, Word};
use wargame::army::{Arm, Rank, Roster, Row};
use wargame::rulebook::Rulebook;

use super::officers::has_office;
use super::troop::{Troop, TroopType, span};
use super::words::{Era, Service};

/// The least and most that are suggested.
type Span = RangeInclusive<i32>;

/// The suggested size of each kind of command.
pub(super) struct Guidelines {
    brigade: Span,
    /// For each era.
    company_brigade: [Span; 2],
    native_brigade: Span,
    division: Span,
    company_division: Span,
    company_wing_least: i32,
    company_battery: i32,
}

fn outside(message: String) -> Fault {
    Fault::new(message).help("it is played as given")
}

fn spell(span: &Span) -> String {
    if span.start() == span.end() {
        span.start().to_string()
    } else {
        format!("{} to {}", span.start(), span.end())
    }
}

impl Guidelines {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let section = rulebook.section("organisation");
        let read = |key: &str| span(section.item(key)?, &format!("`{key}`"), 0..=1000);
        Ok(Self {
            brigade: read("brigade")?,
            company_brigade: [read("company-brigade-early")?, read("company-brigade-late")?],
            native_brigade: read("native-brigade")?,
            division: read("division")?,
            company_division: read("company-division")?,
            company_wing_least: section.whole("company-wing-least", 0..=1000)?,
            company_battery: section.whole("company-battery", 1..=1000)?,
        })
    }

    /// The messages leave the value out, so that a sweep through many gives one warning.
    pub fn check_unit(
        &self,
        row: &Row,
        kind: &TroopType,
        troop: &Troop,
        era: Era,
        diagnostics: &mut Diagnostics,
    ) {
        let (sizes, dice) = (&kind.sizes[era as usize].1, &troop.size.dist);
        let fits = [
            kind.resolve.contains(&troop.resolve),
            sizes.contains(&dice.least()) && sizes.contains(&dice.most()),
        ];
        for ((field, span), fits) in
            [("resolve", &kind.resolve), ("stands", sizes)].into_iter().zip(fits)
        {
            if !fits {
                let message = format!(
                    "`{field}` is outside the guideline for {}, which is {}",
                    kind.id,
                    spell(span)
                );
                diagnostics.warn(row.blame(field, outside(message)));
            }
        }
    }

    pub fn check_army(
        &self,
        roster: &Roster,
        troops: &[Troop],
        service: Option<Service>,
        era: Era,
        diagnostics: &mut Diagnostics,
    ) {
        for (index, command) in roster.commands.iter().enumerate() {
            let Some(place) = &command.place else { continue };
            if let Some(kind) = command.officer.get("type").filter(|_| !has_office(roster, index)) {
                let fault = Fault::new(format!(
                    "this officer changes nothing: in these rules a {} of divisions has none",
                    command.rank
                ));
                diagnostics.warn(fault.at(kind.place()).help("its divisions answer to the C-in-C"));
            }
            let units = roster
                .units
                .iter()
                .filter(|unit| unit.command == index && unit.arm != Arm::Artillery)
                .count();
            let under = |rank| {
                roster.commands.iter().filter(|c| c.parent == Some(index) && c.rank == rank).count()
            };
            let (count, parts, span) = match (command.rank, service) {
                // A brigade of batteries alone is the army's park.
                (Rank::Brigade, _) if units == 0 => continue,
                (Rank::Brigade, Some(Service::Company)) => {
                    (units, "units", self.company_brigade[era as usize].clone())
                }
                (Rank::Brigade, Some(Service::Native)) => {
                    (units, "units", self.native_brigade.clone())
                }
                (Rank::Brigade, None) => (units, "units", self.brigade.clone()),
                (Rank::Division, Some(Service::Company)) => {
                    (under(Rank::Brigade), "brigades", self.company_division.clone())
                }
                (Rank::Division, _) => (under(Rank::Brigade), "brigades", self.division.clone()),
                (Rank::Wing | Rank::Corps, Some(Service::Company)) if under(Rank::Corps) == 0 => {
                    (under(Rank::Division), "divisions", self.company_wing_least..=1000)
                }
                _ => continue,
            };
            if !span.contains(&(count as i32)) {
                let usual = if *span.end() == 1000 {
                    format!("{} or more", span.start())
                } else {
                    spell(&span)
                };
                let message = format!(
                    "`{}` has {count}, outside the guideline for a {}, which is {usual} {parts}",
                    command.name,
                    command.rank.word()
                );
                diagnostics.warn(outside(message).at(place));
            }
        }
        for (unit, troop) in
            roster.units.iter().zip(troops).filter(|_| service == Some(Service::Company))
        {
            let (field, message) = match troop.arm {
                Arm::Artillery if troop.size.dist.most() > self.company_battery => (
                    "stands",
                    format!("a Company battery has at most {} crew stands", self.company_battery),
                ),
                Arm::Cavalry if !troop.regular && era == Era::Late => {
                    ("type", "a British army has traditional cavalry only before 1805".into())
                }
                Arm::Infantry | Arm::Artillery if !troop.regular => {
                    ("type", "a British army has no traditional troops but cavalry".into())
                }
                _ => continue,
            };
            diagnostics.warn(unit.row.blame(field, outside(message)));
        }
    }
}
