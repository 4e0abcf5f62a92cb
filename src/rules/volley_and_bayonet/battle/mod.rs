//! A battle. What the doctrine wants goes down the chain of command, and until it arrives each
//! division moves and fights under the order that it has.
//!
//! `chain` is who commands whom, `staff` turns the doctrine's wishes into orders, `orders` sends
//! them, and `moves` and `roads` keep movement within them.

mod chain;
mod moves;
mod orders;
mod roads;
mod staff;

use std::sync::Arc;

use glam::Vec2;

use super::book::Book;
use super::troop::Troop;
use super::turn::{Play, first_side};
use super::unit::Unit;
use super::words::{COLLAPSE, Disorder};
use crate::army::Side;
use crate::dice::{Dice, Expression};
use crate::doctrine::{General, Post, Scheme, Seen, post};
use crate::field::{Build, Feature, Field, Presence, Table};
use crate::input::Findings;
use crate::mechanics::Marker;
use crate::mechanics::battle::{Arena, Scenario, Umpire};
use chain::Chain;
pub(super) use orders::Headquarters;
use staff::Odds;

pub(super) struct Armies {
    book: Arc<Book>,
    troops: Vec<Troop>,
    chains: [Chain; 2],
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    pub headquarters: [Headquarters; 2],
    first: Side,
    marks: Vec<Marks>,
    seen: Vec<Seen>,
    /// Scratch for the morale phase.
    canister: Vec<Option<u16>>,
}

/// What only a battle knows of a unit.
#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    /// A general is with it this turn.
    attended: bool,
    /// It is strung out along a road.
    in_column: bool,
    exhausted: bool,
    collapsed: bool,
}

/// One side's turn in progress.
struct Turn<'a> {
    play: Play<'a, Table>,
    chain: &'a Chain,
    scheme: &'a Scheme,
    general: &'a General,
    headquarters: &'a mut Headquarters,
    marks: &'a mut [Marks],
    seen: &'a [Seen],
}

impl Armies {
    pub fn new(book: Arc<Book>, scenario: &Scenario, findings: &mut Findings) -> Option<Self> {
        let troops = scenario.troops(findings, |row, called, stance, findings| {
            Troop::read(&book, row, called, stance, findings)
        });
        let [red, blue] = Side::BOTH.map(|side| Chain::read(&book, scenario, side, findings));
        Some(Self { book, troops: troops?, chains: [red?, blue?] })
    }

    fn plan(
        &self,
        scenario: &Scenario,
        side: Side,
        (state, arena): (&mut State, &mut Arena),
        dice: &mut impl Dice,
    ) {
        for unit in scenario.schemes[side].units.clone() {
            state.seen[unit].shaken = state.units[unit].is_disordered();
            if state.marks[unit].exhausted {
                state.seen[unit].charge = 0;
            }
        }
        let odds = Odds { book: &self.book, troops: &self.troops, units: &state.units };
        arena.plan(scenario, side, (&state.seen, &odds), |_| true, dice);
    }

    fn side<'a>(
        &'a self,
        scenario: &'a Scenario,
        side: Side,
        (state, arena): (&'a mut State, &'a mut Arena),
    ) -> Turn<'a> {
        let (book, troops) = (&*self.book, &self.troops[..]);
        Turn {
            play: Play { book, troops, units: &mut state.units, field: &mut arena.table },
            chain: &self.chains[side],
            scheme: &scenario.schemes[side],
            general: &arena.generals[side],
            headquarters: &mut state.headquarters[side],
            marks: &mut state.marks,
            seen: &state.seen,
        }
    }

    /// The morale and combat phases, in which both sides take part.
    fn fight(&self, moving: Side, state: &mut State, arena: &mut Arena, dice: &mut impl Dice) {
        let (book, troops) = (&*self.book, &self.troops[..]);
        let play = &mut Play { book, troops, units: &mut state.units, field: &mut arena.table };
        let fires = |unit: usize| !arena.generals[troops[unit].side].holding_fire;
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

impl Turn<'_> {
    /// The corps commanders and the C-in-C each ride to a unit that needs a general, or else keep
    /// behind the middle of their commands.
    fn ride(&mut self, ride: f32) {
        self.scheme.units.clone().for_each(|unit| self.marks[unit].attended = false);
        // With one unit there is only its own leader.
        let has_generals = self.scheme.units.len() > 1 && ride < f32::MAX;
        let Headquarters { chief, corps, .. } = &mut *self.headquarters;
        let commanders = self.chain.corps.iter().zip(corps).filter(|(own, _)| !own.is_the_armys);
        let commanders = commanders.map(|(own, post)| (&own.officer, &mut post.at, 0.5));
        for (officer, at, behind) in commanders.chain([(&self.chain.chief, chief, 1.0)]) {
            let table = &*self.play.field;
            let is_wasted = |unit: usize| {
                let is_routing = table.presence(unit) == Presence::Routing;
                !has_generals
                    || self.marks[unit].attended
                    || self.marks[unit].collapsed
                    || !is_routing && self.play.units[unit].disorder != Disorder::Plain
            };
            let (view, behind) = ((table, self.seen, self.general), behind * self.scheme.stride);
            match post(view, &officer.units, (*at, ride), (true, behind), is_wasted) {
                Some(Post::With(unit)) => {
                    *at = table.rect(unit).world(Vec2::NEG_Y * table.rect(unit).half.y);
                    self.marks[unit].attended = true;
                }
                Some(Post::At(place)) => *at = place.clamp(-table.half, table.half),
                None => {}
            }
        }
    }

    /// A router with a general rallies, in lasting disorder; any other runs on.
    fn rally(&mut self, dice: &mut impl Dice) {
        for unit in self.scheme.units.clone() {
            match self.play.field.presence(unit) {
                Presence::Routing if self.marks[unit].attended => {
                    self.play.field.rally(unit);
                    dice.narrate(|| format!("A general rallies {}.", self.play.name(unit)));
                }
                Presence::Routing if !self.play.is_over() => self.play.run(unit, None, dice),
                _ => self.play.reform(unit, dice),
            }
        }
    }

    /// A division that has lost enough is exhausted, and each loss after that may collapse it.
    fn exhaust(&mut self, dice: &mut impl Dice) {
        let (book, play) = (self.play.book, &mut self.play);
        for (division, leader) in self.chain.divisions.iter().zip(&mut self.headquarters.leaders) {
            let (units, name) = (&division.officer.units, &division.officer.name);
            let (mut start, mut left) = (0, 0);
            for &unit in units {
                let is_gone = play.field.presence(unit) == Presence::Gone;
                start += i32::from(play.units[unit].start);
                left += if is_gone { 0 } else { i32::from(play.units[unit].stands) };
            }
            let (lost, marks) = (start - left, self.marks[units[0]]);
            let beyond = lost - (start * book.exhaustion + 99) / 100;
            let has_lost_more = std::mem::replace(&mut leader.lost, lost) < lost;
            if division.is_detachment
                || beyond < 0
                || left == 0
                || marks.collapsed
                || play.is_over()
            {
                continue;
            }
            if !marks.exhausted {
                units.iter().for_each(|&unit| self.marks[unit].exhausted = true);
                dice.narrate(|| format!("{name} has lost {lost} of {start}, and is exhausted."));
            } else if has_lost_more {
                let throw = dice.pick(COLLAPSE.of(units[0] as u16), book.collapse_die) as i32 + 1;
                dice.narrate(|| {
                    let result = if throw <= beyond { "collapses" } else { "holds together" };
                    format!("{name} is {beyond} beyond exhaustion, throws {throw}, and {result}.")
                });
                for &unit in units.iter().filter(|_| throw <= beyond) {
                    self.marks[unit].collapsed = true;
                    if play.field.stands(unit) {
                        play.run(unit, None, dice);
                    }
                }
            }
        }
    }
}

impl Umpire for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].size
    }

    fn build(&self, unit: usize, _: u8) -> Build {
        self.book.build(&self.troops[unit], false)
    }

    fn muster(&self, scenario: &Scenario, arena: &Arena, dice: &mut impl Dice) -> State {
        let (first, count) = (first_side(dice), self.troops.len());
        dice.narrate(|| format!("{} moves first.", scenario.armies[first].name));
        let starts = self.troops.iter().zip(&arena.table.ledger.starts);
        let has_roads =
            arena.table.terrain.pieces.iter().any(|piece| piece.feature == Feature::Road);
        State {
            units: starts.map(|(troop, &stands)| Unit::new(stands, troop.order)).collect(),
            headquarters: Side::BOTH.map(|side| Headquarters::new(&self.chains[side], has_roads)),
            marks: vec![Marks::default(); count],
            seen: self.troops.iter().map(Troop::seen).collect(),
            canister: vec![None; count],
            first,
        }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        arena: &mut Arena,
        dice: &mut impl Dice,
    ) {
        let sides = [state.first, state.first.other()];
        // Whoever has just come on to the table has his orders before anyone moves.
        for side in sides {
            if self.side(scenario, side, (state, arena)).has_newcomers() {
                self.plan(scenario, side, (state, arena), dice);
                self.side(scenario, side, (state, arena)).open(dice);
            }
        }
        for side in sides {
            self.plan(scenario, side, (state, arena), dice);
            let mut turn = self.side(scenario, side, (state, arena));
            turn.command(dice);
            turn.ride(self.book.ride);
            turn.manoeuvre(dice);
            turn.rally(dice);
            self.fight(side, state, arena, dice);
            for own in [side.other(), side] {
                self.side(scenario, own, (state, arena)).exhaust(dice);
            }
            let mut turn = self.side(scenario, side, (state, arena));
            if turn.play.is_over() {
                return;
            }
            scenario.schemes[side].units.clone().for_each(|unit| turn.play.rest(unit, dice));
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

    fn officers(&self, scenario: &Scenario, state: &State, arena: &Arena) -> Vec<Marker> {
        let mut markers = Vec::new();
        for side in Side::BOTH {
            let (chain, own) = (&self.chains[side], &state.headquarters[side]);
            let mut mark = |officer: &chain::Officer, at, radius| {
                if officer.units.iter().any(|&unit| arena.table.is_present(unit)) {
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
