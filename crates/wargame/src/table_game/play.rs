//! What changes in a fight, and the answers to what a game's procedures ask of it.

use engine::dice::{Dice, Key};
use engine::input::Word;
use language::syntax::{Pick, Verb};
use language::{Account, Halt, Host, Kind, Obstacle, Position, Program};

use super::arena::Arena;
use super::names::{FIRST_FIELD, FIRST_TAG, Fact, IN_BATTLE, RANGE};
use super::troop::{Forces, Formation, Held, Kept, Troop, kept};
use crate::army::{Side, Stance};
use crate::doctrine::{ARMS_LENGTH, Intent};
use crate::field::{Aspect, Field, Length, Shot, UnitStat};

const FIRST: Key = Key::new(241);

/// What play can change about a unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    pub stands: u8,
    pub start: u8,
    pub formation: Formation,
    /// An enemy that it is in contact with.
    pub foe: Option<u16>,
    pub turn: ThisTurn,
    pub kept: Kept,
}

/// What the end of the turn wipes out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThisTurn {
    pub travelled: Length,
    pub lost: u8,
    pub moved: bool,
    /// Its own charge has made contact, and an enemy's has reached it.
    pub charging: bool,
    pub charged: bool,
    pub has_had_go: bool,
    /// A bit for each statistic that has been counted, since none may be counted twice in a turn.
    pub counted: u8,
}

impl Unit {
    pub fn new(stands: u8, formation: Formation, kept: Kept) -> Self {
        Self { stands, start: stands, formation, foe: None, turn: ThisTurn::default(), kept }
    }
}

/// All that changes in a fight, but for where its units are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub units: smallvec::SmallVec<[Unit; 2]>,
    pub situation: Kept,
    pub first: Side,
    /// The sides that a procedure has said have lost.
    pub conceded: [bool; 2],
}

impl Board {
    /// A coin says who goes first, until the game's own rules do.
    pub fn new(
        forces: &Forces,
        units: impl Iterator<Item = (u8, Formation)>,
        dice: &mut impl Dice,
    ) -> Self {
        let unit = |(number, (stands, formation)): (usize, _)| {
            Unit::new(stands, formation, forces.troops[number].values.thrown(number, dice))
        };
        Self {
            units: units.enumerate().map(unit).collect(),
            situation: forces.situation.thrown(u16::MAX.into(), dice),
            first: Side::BOTH[dice.pick(FIRST, 2)],
            conceded: [false; 2],
        }
    }

    pub fn end_turn(&mut self) {
        self.units.iter_mut().for_each(|unit| unit.turn = ThisTurn::default());
    }

    /// A unit's formation and marks, for a replay.
    pub fn condition(&self, forces: &Forces, unit: usize) -> String {
        let (own, book) = (&self.units[unit], &forces.game.book);
        let marks =
            book.fields.iter().enumerate().filter(|own| own.1.is_mark).filter_map(|(at, field)| {
                let (value, name) =
                    (forces.troops[unit].values.get(at, &own.kept), field.name.replace('-', " "));
                match &field.kind {
                    Kind::Words(words) => Some(format!("{name} {}", words[value as usize])),
                    _ if value == 0.0 => None,
                    Kind::Truth => Some(name),
                    _ => Some(format!("{name} {value}")),
                }
            });
        let (formation, contact) =
            (own.formation.word().replace('-', " "), own.foe.map(|_| "in contact".into()));
        Vec::from_iter([formation].into_iter().chain(marks).chain(contact)).join(", ")
    }
}

/// A fight, while a program is run on it.
pub struct Play<'a, A> {
    pub forces: &'a Forces,
    pub board: &'a mut Board,
    pub arena: A,
    /// The last that was picked, and who has it.
    pub shot: Option<(usize, Shot)>,
}

impl<'a, A: Arena> Play<'a, A> {
    pub fn new(forces: &'a Forces, board: &'a mut Board, arena: A) -> Self {
        Self { forces, board, arena, shot: None }
    }

    /// A fault is left with the rules, and ends the fight.
    #[inline]
    pub fn run(
        &mut self,
        program: &Program,
        position: &mut Position,
        in_steps: bool,
        dice: &mut impl Dice,
    ) -> Halt {
        let (forces, trouble) = (self.forces, &self.forces.game.book.common.scripts.trouble);
        let halt = trouble
            .check()
            .and_then(|()| program.run(position, self, (&forces.names, in_steps), dice));
        halt.unwrap_or_else(|fault| {
            trouble.note(&Obstacle::Fault(fault));
            self.board.conceded = [true; 2];
            Halt::End(0.0)
        })
    }

    pub fn beaten(&self) -> [bool; 2] {
        if self.board.conceded == [false; 2] {
            self.arena.field().beaten()
        } else {
            self.board.conceded
        }
    }

    pub fn troop(&self, unit: usize) -> &'a Troop {
        &self.forces.troops[unit]
    }

    pub fn count(&mut self, unit: usize, statistic: UnitStat) {
        let (counted, bit) = (&mut self.board.units[unit].turn.counted, 1 << statistic as u8);
        if A::Field::KEEPS_ROUTERS && *counted & bit == 0 {
            *counted |= bit;
            self.arena.field_mut().record(unit, statistic, 1);
        }
    }

    fn fact(&self, fact: Fact, [unit, enemy]: [usize; 2]) -> f64 {
        let (own, field) = (&self.board.units[unit], self.arena.field());
        let friends =
            || self.forces.members(self.forces.side(unit)).filter(|&own| field.stands(own));
        match fact {
            Fact::Stands => own.stands.into(),
            Fact::Start => own.start.into(),
            Fact::Routed => (!field.stands(unit)).into(),
            Fact::Lost => own.turn.lost.into(),
            Fact::Moved => own.turn.moved.into(),
            Fact::Travelled => f64::from(own.turn.travelled) / 100.0,
            Fact::Charging => own.turn.charging.into(),
            Fact::Charged => own.turn.charged.into(),
            Fact::Engaged => own.foe.is_some().into(),
            Fact::Cover => f64::from(field.cover_from(unit, enemy) as u8),
            Fact::Terrain => self.arena.terrain(unit) as f64,
            Fact::Uphill => field.is_above(unit, enemy).into(),
            Fact::AttackedIn => f64::from(field.aspect(unit, enemy) as u8),
            Fact::Formation => f64::from(own.formation as u8),
            Fact::Front => self.forces.game.book.shapes[own.formation as usize]
                .front_rank(own.stands)
                .min(own.stands)
                .into(),
            Fact::Bearing => self
                .shot
                .filter(|own| own.0 == unit)
                .map_or(1.0, |own| f64::from(own.1.bearing) / 100.0),
            Fact::Stance => {
                self.troop(unit).stance.map_or(Stance::ALL.len(), |own| own as usize) as f64
            }
            Fact::Units => friends().count() as f64,
            Fact::Waiting => {
                friends().filter(|&own| !self.board.units[own].turn.has_had_go).count() as f64
            }
            Fact::ArmyLost => {
                let side =
                    self.forces.members(self.forces.side(unit)).map(|own| &self.board.units[own]);
                let (start, left) = side.fold((0.0, 0.0), |(start, left), own| {
                    (start + f64::from(own.start), left + f64::from(own.stands))
                });
                1.0 - left / start
            }
        }
    }

    fn target(&mut self, unit: usize, within: Option<Length>) -> Option<usize> {
        let (own, field) = (&self.board.units[unit], self.arena.field());
        let reach = within.unwrap_or(self.troop(unit).reach);
        if reach == 0
            || !field.stands(unit)
            || self.arena.holds_fire(self.forces.side(unit)) && !own.turn.charged
        {
            return None;
        }
        let shot = match own.foe.map(usize::from) {
            Some(target) => (field.aspect(unit, target) == Aspect::Front).then_some(Shot {
                target,
                range: 0,
                bearing: 100,
            }),
            None => field.target(unit, reach, self.forces.game.book.arc),
        }?;
        self.shot = Some((unit, shot));
        self.count(unit, UnitStat::Fired);
        Some(shot.target)
    }

    /// An advance to contact becomes a charge if the enemy has come within reach.
    fn charge_target(&self, unit: usize) -> Option<usize> {
        let (troop, field) = (self.troop(unit), self.arena.field());
        let (Intent::Charge(enemy) | Intent::Close { enemy, short: ARMS_LENGTH }) =
            self.arena.intent(unit, troop)
        else {
            return None;
        };
        let is_free =
            troop.charge > 0 && self.board.units[unit].foe.is_none() && field.stands(unit);
        (is_free
            && field.stands(enemy)
            && field.gap(unit, enemy) <= troop.charge
            && field.can_charge(unit, enemy, troop.charge))
        .then_some(enemy)
    }
}

impl<A: Arena> Host for Play<'_, A> {
    #[inline]
    fn ask(&self, id: u32, units @ [unit, enemy]: [usize; 2]) -> f64 {
        match id {
            FIRST_TAG.. => self.troop(unit).tags[(id - FIRST_TAG) as usize].into(),
            FIRST_FIELD.. => {
                let field = (id - FIRST_FIELD) as usize;
                match field.checked_sub(self.forces.game.book.first_of_situation) {
                    None => self.troop(unit).values.get(field, &self.board.units[unit].kept),
                    Some(field) => self.forces.situation.get(field, &self.board.situation),
                }
            }
            IN_BATTLE => self.forces.is_battle.into(),
            RANGE => match self.shot {
                Some((own, shot)) if own == unit && shot.target == enemy => {
                    f64::from(shot.range) / 100.0
                }
                _ if self.board.units[unit].foe == Some(enemy as u16) => 0.0,
                _ => f64::from(self.arena.field().gap(unit, enemy)) / 100.0,
            },
            _ => self.fact(Fact::ALL[id as usize], units),
        }
    }

    fn mark(&mut self, id: u32, unit: usize, value: f64, account: Option<&mut Account>) {
        let at = (id - FIRST_FIELD) as usize;
        let Held::Kept(place) = self.troop(unit).values.held[at] else { return };
        let old = std::mem::replace(&mut self.board.units[unit].kept[place], kept(value));
        if let Some(account) = account.filter(|_| old != kept(value)) {
            let field = &self.forces.game.book.fields[at];
            let value = match &field.kind {
                Kind::Words(words) => words[value as usize].clone(),
                Kind::Truth => (if value == 0.0 { "no" } else { "yes" }).into(),
                _ => ((value * 100.0).round() / 100.0).to_string(),
            };
            account.say(format!(
                "{}: {} is now {value}.",
                self.forces.names[unit],
                field.name.replace('-', " ")
            ));
        }
    }

    #[inline]
    fn is_ready(&self, unit: usize) -> bool {
        self.arena.is_ready(self.forces.side(unit))
    }

    fn pick(&mut self, pick: Pick, own: usize, last: Option<usize>, within: f64) -> Option<usize> {
        let (forces, arena, side) = (self.forces, &self.arena, self.forces.side(own));
        let (field, within) =
            (arena.field(), (within >= 0.0).then(|| super::actions::length(within)));
        let in_order = || {
            let after = |last| arena.after(forces.members(side), last);
            std::iter::successors(after(last), move |&unit| after(Some(unit)))
                .filter(|&unit| field.stands(unit))
        };
        let later =
            |side| forces.members(side).filter(move |&unit| last.is_none_or(|last| unit > last));
        let is_near = |&unit: &usize| {
            let is_touching = self.board.units[unit].foe == Some(own as u16)
                || self.board.units[own].foe == Some(unit as u16);
            unit != own
                && field.stands(unit)
                && (is_touching || Some(field.gap(own, unit)) <= within)
        };
        match pick {
            Pick::FirstSide => Some(forces.members(self.board.first).start),
            Pick::OwnSide => Some(forces.members(side).start),
            Pick::OtherSide => Some(forces.members(side.other()).start),
            Pick::Unit => in_order().next(),
            Pick::NextUnit => {
                let unit = in_order().find(|&unit| !self.board.units[unit].turn.has_had_go)?;
                self.board.units[unit].turn.has_had_go = true;
                Some(unit)
            }
            Pick::Router => later(side).find(|&unit| arena.is_routing(unit)),
            Pick::Friend => later(side).find(is_near),
            Pick::Enemy => later(side.other()).find(is_near),
            Pick::Nearest | Pick::AnyEnemy => {
                let nearest =
                    self.board.units[own].foe.map(usize::from).or_else(|| field.nearest_enemy(own));
                nearest.or((pick == Pick::AnyEnemy).then(|| forces.members(side.other()).start))
            }
            Pick::Foe => self.board.units[own].foe.map(usize::from),
            Pick::Target => self.target(own, within),
            Pick::Charge => self.charge_target(own),
        }
    }

    fn act(
        &mut self,
        verb: Verb,
        units: [usize; 2],
        amount: f64,
        account: Option<&mut Account>,
    ) -> Result<(), String> {
        let told = self.carry_out(verb, units, amount, account.is_some())?;
        if let (Some(account), Some(told)) = (account, told) {
            account.say(told);
        }
        Ok(())
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.beaten() != [false; 2]
    }
}
