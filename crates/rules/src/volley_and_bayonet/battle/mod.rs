//! A battle. What the doctrine wants goes down the chain of command, and until it arrives each
//! division moves and fights under the order that it has.
//!
//! `chain` is who commands whom, `staff` turns the doctrine's intents into orders, `orders` sends
//! them, and `moves` and `roads` keep movement within them.

mod chain;
mod duel;
mod headquarters;
mod moves;
mod orders;
mod roads;
mod staff;
mod turn;

use std::sync::Arc;

use chain::Chain;
use engine::dice::{Dice, Expression};
use engine::input::Diagnostics;
pub(super) use headquarters::Headquarters;
use turn::{Marks, Turn};
use wargame::army::Side;
use wargame::doctrine::{Judge, Posture, Profile, UnitView};
use wargame::field::{Feature, Footprint};
use wargame::mechanics::Marker;
use wargame::mechanics::battle::{BattleRules, Battlefield, Scenario};

use super::book::Book;
use super::troop::Troop;
use super::turn::{Play, first_side};
use super::unit::Unit;

/// Both armies as these rules see them: all that no trial changes.
pub(super) struct Armies {
    book: Arc<Book>,
    troops: Vec<Troop>,
    chains: [Chain; 2],
}

/// All that changes in the course of one battle.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    pub headquarters: [Headquarters; 2],
    first: Side,
    marks: Vec<Marks>,
    seen: Vec<UnitView>,
    /// Scratch for the morale phase.
    canister: Vec<Option<u16>>,
}

impl Armies {
    pub fn new(
        book: Arc<Book>,
        scenario: &Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let troops = scenario.troops(diagnostics, |row, called, stance, diagnostics| {
            Troop::read(&book, row, called, stance, diagnostics)
        });
        let [red, blue] = Side::BOTH.map(|side| Chain::read(&book, scenario, side, diagnostics));
        Some(Self { book, troops: troops?, chains: [red?, blue?] })
    }

    fn plan(
        &self,
        scenario: &Scenario,
        side: Side,
        (state, battlefield): (&mut State, &mut Battlefield),
        dice: &mut impl Dice,
    ) {
        for ((seen, own), marks) in state.seen.iter_mut().zip(&state.units).zip(&state.marks) {
            (seen.profile, seen.shaken) = (own.profile(seen.profile.class), own.is_disordered());
            if marks.exhausted {
                seen.charge = 0;
            }
        }
        battlefield.plan(scenario, side, (&state.seen, self), |_| true, dice);
    }

    fn side<'a>(
        &'a self,
        scenario: &'a Scenario,
        side: Side,
        (state, battlefield): (&'a mut State, &'a mut Battlefield),
    ) -> Turn<'a> {
        let (book, troops) = (&*self.book, &self.troops[..]);
        Turn {
            play: Play { book, troops, units: &mut state.units, field: &mut battlefield.table },
            chain: &self.chains[side],
            battle_plan: &scenario.battle_plans[side],
            general: &battlefield.generals[side],
            headquarters: &mut state.headquarters[side],
            marks: &mut state.marks,
            seen: &state.seen,
            judge: Judge { rules: self, memory: &book.common.odds, units: &state.seen },
        }
    }

    /// The morale and combat phases, in which both sides take part.
    fn fight(
        &self,
        moving: Side,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        let (book, troops) = (&*self.book, &self.troops[..]);
        let play =
            &mut Play { book, troops, units: &mut state.units, field: &mut battlefield.table };
        let fires = |unit: usize| !battlefield.generals[troops[unit].side].holding_fire;
        for side in [moving.other(), moving] {
            play.test_side((side, moving), &mut state.canister, fires, dice);
        }
        if play.is_over() {
            return;
        }
        for (unit, seen) in state.seen.iter_mut().enumerate() {
            let attack =
                play.attack(unit).filter(|_| fires(unit) || play.units[unit].foe.is_some());
            seen.is_firing = attack.is_some();
            if let Some(attack) = attack {
                play.strike(unit, attack, dice);
            }
        }
        play.settle(moving, dice);
    }
}

impl BattleRules for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].size
    }

    fn view(&self, unit: usize, stands: u8) -> UnitView {
        let troop = &self.troops[unit];
        UnitView {
            profile: Profile::new(
                Profile::class((troop.kind, troop.morale, troop.fields)),
                (stands, stands),
                0,
            ),
            march: troop.pace,
            close: if troop.canister > 0 { troop.canister } else { troop.reach },
            arc: self.book.arc,
            ..troop.seen()
        }
    }

    fn footprint(&self, unit: usize, _: u8, _: Posture) -> Footprint {
        self.book.footprint(&self.troops[unit], false)
    }

    fn muster(
        &self,
        scenario: &Scenario,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> State {
        let (first, count) = (first_side(dice), self.troops.len());
        dice.narrate(|| format!("{} moves first.", scenario.armies[first].name));
        let starts = self.troops.iter().zip(&battlefield.table.record.starts);
        let has_roads =
            battlefield.table.terrain.pieces.iter().any(|piece| piece.feature == Feature::Road);
        State {
            units: starts.map(|(troop, &stands)| Unit::new(stands, troop.order)).collect(),
            headquarters: Side::BOTH.map(|side| Headquarters::new(&self.chains[side], has_roads)),
            marks: vec![Marks::default(); count],
            seen: (0..count)
                .map(|unit| self.view(unit, battlefield.table.record.starts[unit]))
                .collect(),
            canister: vec![None; count],
            first,
        }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        let sides = [state.first, state.first.other()];
        // Whoever has just come on to the table has his orders before anyone moves.
        for side in sides {
            if self.side(scenario, side, (state, battlefield)).has_newcomers() {
                self.plan(scenario, side, (state, battlefield), dice);
                self.side(scenario, side, (state, battlefield)).open(dice);
            }
        }
        for side in sides {
            self.plan(scenario, side, (state, battlefield), dice);
            let mut turn = self.side(scenario, side, (state, battlefield));
            turn.command(dice);
            turn.ride(self.book.ride);
            turn.manoeuvre(dice);
            turn.rally(dice);
            self.fight(side, state, battlefield, dice);
            for own in [side.other(), side] {
                self.side(scenario, own, (state, battlefield)).exhaust(dice);
            }
            let mut turn = self.side(scenario, side, (state, battlefield));
            if turn.play.is_over() {
                return;
            }
            scenario.battle_plans[side].units.clone().for_each(|unit| turn.play.rest(unit, dice));
        }
    }

    fn stands(&self, state: &State, unit: usize) -> u8 {
        state.units[unit].stands
    }

    fn condition(&self, state: &State, unit: usize) -> String {
        let (marks, troop) = (state.marks[unit], &self.troops[unit]);
        let leaders = &state.headquarters[troop.side].leaders;
        if troop.stance.is_none() && leaders.iter().all(|leader| !leader.has_come) {
            return format!("morale {}", troop.morale);
        }
        let mut words = state.units[unit].condition(troop);
        for (holds, word) in [(marks.in_column, ", on a road"), (marks.exhausted, ", exhausted")] {
            words += if holds { word } else { "" };
        }
        words
    }

    fn officers(
        &self,
        scenario: &Scenario,
        state: &State,
        battlefield: &Battlefield,
    ) -> Vec<Marker> {
        let mut markers = Vec::new();
        for side in Side::BOTH {
            let (chain, own) = (&self.chains[side], &state.headquarters[side]);
            let mut mark = |officer: &chain::Officer, at, radius| {
                if officer.units.iter().any(|&unit| battlefield.table.is_present(unit)) {
                    let name = format!("{} ({})", officer.name, officer.rating);
                    markers.push(Marker { name, side: Some(scenario.colour(side)), at, radius });
                }
            };
            if own.leaders.iter().any(|leader| leader.has_come) {
                mark(&chain.chief, own.chief, 0.0);
            }
            for (corps, post) in chain.corps.iter().zip(&own.corps) {
                if post.has_come && !corps.is_the_armys {
                    mark(&corps.officer, post.at, 0.0);
                }
            }
            for (division, leader) in chain.divisions.iter().zip(&own.leaders) {
                if leader.has_come && !division.is_detachment {
                    mark(&division.officer, leader.at, self.book.command.range);
                }
            }
        }
        markers
    }

    fn plays(&self, path: &str) -> bool {
        match path {
            "command.rating" => self.chains.iter().any(|chain| chain.has_unrated),
            _ => self.book.plays(path, &self.troops, true),
        }
    }
}
