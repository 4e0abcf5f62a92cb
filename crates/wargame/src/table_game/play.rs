//! The answers to what a game's procedures ask of a fight.

use engine::dice::Dice;
use engine::input::Word;
use language::syntax::{Pick, Verb};
use language::{Account, Halt, Host, Kind, Obstacle, Picked, Playing, Position};

use super::actions::length;
use super::arena::Arena;
use super::board::{Board, Unit};
use super::forces::Forces;
use super::names::{FIRST_FIELD, FIRST_FORMATION, Fact, RANGE, Wish};
use super::troop::Troop;
use crate::army::{Side, Stance};
use crate::doctrine::{ARMS_LENGTH, Intent, Posture};
use crate::field::{Aspect, Field, Ground, Shot, UnitStat};

/// What solving the dice between two steps may cost, in a battle and where the odds may be exact.
const MOST_WORK: [usize; 2] = [20_000, 400_000];

/// A fight, while a program is run on it.
pub struct Play<'a, A> {
    pub forces: &'a Forces,
    pub units: &'a mut [Unit],
    marks: &'a mut [u64],
    pub first: &'a mut Side,
    pub conceded: &'a mut [bool; 2],
    pub arena: A,
    /// The last that was picked, and who has it.
    pub shot: Option<(usize, Shot)>,
    /// The last unit to have been given a charge.
    charger: Option<usize>,
    /// Whether anything has been done or marked.
    pub has_changed: bool,
    /// As it was when something was last done.
    is_over: bool,
}

impl<'a, A: Arena> Play<'a, A> {
    #[inline(always)]
    pub fn new(forces: &'a Forces, board: &'a mut Board, arena: A) -> Self {
        let Board { units, marks, first, conceded } = board;
        let (shot, has_changed, is_over) = (None, false, arena.field().beaten() != [false; 2]);
        Self {
            forces,
            units,
            marks,
            first,
            conceded,
            arena,
            shot,
            charger: None,
            has_changed,
            is_over,
        }
    }

    /// A fault is left with the rules, and ends the fight.
    #[inline]
    pub fn run(&mut self, position: &mut Position, in_steps: bool, dice: &mut impl Dice) -> Halt {
        let (Forces { names, compiled, .. }, trouble) =
            (self.forces, &self.forces.book.common.scripts.trouble);
        let playing =
            Playing { names, in_steps, most_work: MOST_WORK[usize::from(!compiled.is_battle)] };
        let halt =
            trouble.check().and_then(|()| compiled.program.run(position, self, playing, dice));
        halt.unwrap_or_else(|fault| {
            trouble.note(&Obstacle::Fault(fault));
            *self.conceded = [true; 2];
            Halt::End(0.0)
        })
    }

    #[inline(always)]
    pub fn beaten(&self) -> [bool; 2] {
        if *self.conceded == [false; 2] { self.arena.field().beaten() } else { *self.conceded }
    }

    #[inline(always)]
    pub fn troop(&self, unit: usize) -> &'a Troop {
        &self.forces.troops[unit]
    }

    pub fn count(&mut self, unit: usize, statistic: UnitStat) {
        let (counted, bit) = (&mut self.units[unit].turn.counted, 1 << statistic as u8);
        if A::Field::KEEPS_ROUTERS && *counted & bit == 0 {
            *counted |= bit;
            self.arena.field_mut().record(unit, statistic, 1);
        }
    }

    /// The stands of its front rank, and those that count in a melee.
    #[inline]
    fn ranks(&self, unit: usize) -> (u8, i32) {
        let own = &self.units[unit];
        let (shape, ranks) = self.forces.book.shape(self.troop(unit), own.formation);
        let (front, stands) = (shape.front_rank(own.stands).min(own.stands), i32::from(own.stands));
        (front, ranks.map_or(stands, |ranks| stands.min(ranks * i32::from(front))))
    }

    #[inline(never)]
    fn rarer_fact(&self, fact: Fact, [unit, enemy]: [usize; 2]) -> f64 {
        let (units, field) = (&*self.units, self.arena.field());
        let side = || self.forces.members(self.forces.side(unit));
        let friends = || side().filter(|&own| field.stands(own));
        let is_in_command = |own| self.arena.is_in_command(own, self.troop(own).command_radius);
        match fact {
            Fact::Travelled => f64::from(units[unit].turn.travelled) / 100.0,
            Fact::Cover => f64::from(field.cover_from(unit, enemy) as u8),
            Fact::Terrain => self.arena.terrain(unit) as f64,
            Fact::Uphill => field.is_above(unit, enemy).into(),
            // A charge that strikes at a slant still has its target to its front.
            Fact::AttackedIn
                if units[unit].turn.charging && units[unit].foe == Some(enemy as u16) =>
            {
                f64::from(Aspect::Front as u8)
            }
            Fact::AttackedIn => f64::from(field.aspect(unit, enemy) as u8),
            Fact::Front => self.ranks(unit).0.into(),
            Fact::Counted => self.ranks(unit).1.into(),
            Fact::CountedTogether => {
                let joins = |&own: &usize| own == unit || units[own].foe == Some(enemy as u16);
                side().filter(joins).map(|own| self.ranks(own).1).sum::<i32>().into()
            }
            Fact::Bearing => {
                let shot = self.shot.filter(|own| own.0 == unit);
                shot.map_or(1.0, |own| f64::from(own.1.bearing) / 100.0)
            }
            Fact::Stance => {
                self.troop(unit).stance.map_or(Stance::ALL.len(), |own| own as usize) as f64
            }
            Fact::InCommand => is_in_command(unit).into(),
            Fact::CommanderNear => friends().any(is_in_command).into(),
            Fact::Units => friends().count() as f64,
            Fact::Waiting => friends().filter(|&own| !units[own].turn.has_had_go).count() as f64,
            Fact::ArmyLost => {
                let start: f64 = side().map(|own| f64::from(units[own].start)).sum();
                1.0 - side().map(|own| f64::from(units[own].stands)).sum::<f64>() / start
            }
            _ => 0.0,
        }
    }

    #[inline(never)]
    fn range(&self, [unit, enemy]: [usize; 2]) -> f64 {
        let range = match self.shot {
            Some((own, shot)) if own == unit && shot.target == enemy => shot.range,
            _ if self.units[unit].foe == Some(enemy as u16) => 0,
            _ => self.arena.field().gap(unit, enemy),
        };
        f64::from(range) / 100.0
    }

    #[inline(never)]
    fn has_formation(&self, unit: usize, new: usize) -> f64 {
        let (base, name) = &self.forces.book.new_formations[new];
        (self.units[unit].formation == *base && self.troop(unit).drill.has(name)).into()
    }

    fn target(&mut self, unit: usize, within: f64) -> Option<usize> {
        let (own, field) = (&self.units[unit], self.arena.field());
        let usual = self.troop(unit).reach_in(field.ground(unit) == Ground::Street);
        let reach = if within < 0.0 { usual } else { length(within) };
        let is_silent = self.arena.holds_fire(self.forces.side(unit), own.turn.charged);
        let shot = match own.foe.map(usize::from) {
            _ if reach == 0 || is_silent || !field.stands(unit) => None,
            Some(target) => (field.aspect(unit, target) == Aspect::Front).then_some(Shot {
                target,
                range: 0,
                bearing: 100,
            }),
            None => field.target(unit, reach, self.forces.book.arc),
        };
        self.shot = shot.map(|shot| (unit, shot));
        shot.map(|shot| shot.target)
    }

    /// An advance to contact becomes a charge if the enemy has come within reach.
    #[inline(always)]
    fn charge_target(&mut self, unit: usize) -> Option<usize> {
        let (troop, field) = (self.troop(unit), self.arena.field());
        let enemy = match self.arena.intent(unit, troop) {
            Intent::Charge(enemy) => enemy,
            Intent::Close { enemy, short: ARMS_LENGTH } if troop.stance != Some(Stance::Fire) => {
                enemy
            }
            _ => return None,
        };
        let is_free = troop.charge > 0 && self.units[unit].foe.is_none() && field.stands(unit);
        let can_charge = is_free
            && field.stands(enemy)
            && field.gap(unit, enemy) <= troop.charge
            && field.can_charge(unit, enemy, troop.charge);
        self.charger = can_charge.then_some(unit);
        can_charge.then_some(enemy)
    }

    /// The standing unit of a side that acts after `last`.
    #[inline(always)]
    fn next_of(&self, side: Side, mut last: Option<usize>) -> Picked {
        if !self.arena.is_ready(side) {
            return Picked::Unready(self.forces.leaders[side]);
        }
        while let Some(unit) = self.arena.after((side, self.forces.members(side)), last) {
            if self.arena.field().stands(unit) {
                return Picked::Unit(unit);
            }
            last = Some(unit);
        }
        Picked::Nobody
    }

    #[inline(never)]
    fn rarer_pick(
        &mut self,
        pick: Pick,
        own: usize,
        last: Option<usize>,
        within: f64,
    ) -> Option<usize> {
        let (forces, arena, side) = (self.forces, &self.arena, self.forces.side(own));
        let (field, units) = (arena.field(), &*self.units);
        let later =
            |side| forces.members(side).filter(move |&unit| last.is_none_or(|last| unit > last));
        let is_near = |&unit: &usize| {
            let is_touching =
                units[unit].foe == Some(own as u16) || units[own].foe == Some(unit as u16);
            unit != own
                && field.stands(unit)
                && (is_touching || field.gap(own, unit) <= length(within))
        };
        match pick {
            Pick::FirstSide => Some(forces.leaders[*self.first]),
            Pick::OwnSide => Some(forces.leaders[side]),
            Pick::OtherSide => Some(forces.leaders[side.other()]),
            Pick::NextUnit => {
                let after = |last| arena.after((side, forces.members(side)), last);
                let unit = std::iter::successors(after(None), |&unit| after(Some(unit)))
                    .find(|&unit| field.stands(unit) && !units[unit].turn.has_had_go)?;
                (self.units[unit].turn.has_had_go, self.shot, self.charger) = (true, None, None);
                Some(unit)
            }
            Pick::Router => later(side).find(|&unit| arena.is_routing(unit)),
            Pick::Friend => later(side).find(is_near),
            Pick::Enemy => later(side.other()).find(is_near),
            Pick::Nearest | Pick::AnyEnemy => {
                let nearest = units[own].foe.map(usize::from).or_else(|| field.nearest_enemy(own));
                nearest.or((pick == Pick::AnyEnemy).then(|| forces.leaders[side.other()]))
            }
            _ => Some(own),
        }
    }
}

impl<A: Arena> Host for Play<'_, A> {
    #[inline(always)]
    fn ask(&self, id: u32, unit: usize, enemy: impl Fn() -> usize) -> f64 {
        let Some(&fact) = Fact::ALL.get(id as usize) else {
            return match id {
                RANGE => self.range([unit, enemy()]),
                FIRST_FORMATION.. => self.has_formation(unit, (id - FIRST_FORMATION) as usize),
                _ => self.forces.held(unit, (id - FIRST_FIELD) as usize).get(self.marks),
            };
        };
        let (own, field) = (&self.units[unit], self.arena.field());
        f64::from(match fact {
            Fact::Stands => own.stands,
            Fact::Start => own.start,
            Fact::Routed => (!field.stands(unit)).into(),
            Fact::Lost => own.turn.lost,
            Fact::Moved => own.turn.moved.into(),
            Fact::Charging => own.turn.charging.into(),
            Fact::Charged => own.turn.charged.into(),
            Fact::Engaged => own.foe.is_some().into(),
            Fact::Formation => own.formation as u8,
            Fact::Ground => field.ground(unit) as u8,
            Fact::Cover if !A::Field::KEEPS_ROUTERS => field.cover(unit) as u8,
            Fact::Intent => match self.arena.intent(unit, self.troop(unit)) {
                Intent::Hold => Wish::Stay as u8,
                Intent::Form(Posture::Square) => Wish::FormSquare as u8,
                Intent::Form(_) => Wish::Reform as u8,
                _ => Wish::Move as u8,
            },
            _ => return self.rarer_fact(fact, [unit, enemy()]),
        })
    }

    #[inline(never)]
    fn mark(&mut self, id: u32, unit: usize, value: f64, account: Option<&mut Account>) {
        self.has_changed = true;
        let Some(at) = id.checked_sub(FIRST_FIELD).map(|at| at as usize) else {
            let turn = &mut self.units[unit].turn;
            let fact = if id == Fact::Moved as u32 { &mut turn.moved } else { &mut turn.charging };
            return *fact = value != 0.0;
        };
        let (held, book) = (self.forces.held(unit, at), &self.forces.book);
        if let Some(account) = account.filter(|_| held.get(self.marks) != value) {
            let (field, name) = (&book.fields[at], &self.forces.names[unit]);
            let value = match &field.kind {
                Kind::Words(words) => words[value as usize].clone(),
                Kind::Truth => (if value == 0.0 { "no" } else { "yes" }).into(),
                _ => ((value * 100.0).round() / 100.0).to_string(),
            };
            let whose = if book.of_commanders.contains(&at) { "'s C-in-C" } else { "" };
            account.say(format!("{name}{whose}: {} is now {value}.", field.name.replace('-', " ")));
        }
        held.set(self.marks, value);
    }

    #[inline(always)]
    fn next_unit(&mut self, last: Option<usize>) -> Picked {
        (self.shot, self.charger) = (None, None);
        let side = last.map_or(*self.first, |last| self.forces.side(last));
        match self.next_of(side, last) {
            Picked::Nobody if side == *self.first => self.next_of(side.other(), None),
            picked => picked,
        }
    }

    #[inline(never)]
    fn pick(&mut self, pick: Pick, own: usize, last: Option<usize>, within: f64) -> Picked {
        let (side, first) = (self.forces.side(own), *self.first);
        let found = match pick {
            Pick::EveryUnit => return self.next_unit(last),
            Pick::Unit => {
                (self.shot, self.charger) = (None, None);
                return self.next_of(side, last);
            }
            Pick::Planned | Pick::NextUnit | Pick::Target | Pick::Charge
                if !self.arena.is_ready(side) =>
            {
                return Picked::Unready(own);
            }
            Pick::Charge => self.charge_target(own),
            Pick::Foe | Pick::Melee => self.units[own].foe.map(usize::from).filter(|&foe| {
                pick == Pick::Foe || side == first || self.units[foe].foe != Some(own as u16)
            }),
            Pick::Target => self.target(own, within),
            _ => self.rarer_pick(pick, own, last, within),
        };
        found.map_or(Picked::Nobody, Picked::Unit)
    }

    /// A unit has fired or charged if dice are thrown, or anything is done, once it has a target.
    #[inline]
    fn note_throw(&mut self) {
        if let Some((unit, _)) = self.shot {
            self.count(unit, UnitStat::Fired);
        }
        if let Some(unit) = self.charger.take() {
            self.count(unit, UnitStat::Charged);
        }
    }

    #[inline(never)]
    fn act(
        &mut self,
        verb: Verb,
        units: [usize; 2],
        amount: f64,
        account: Option<&mut Account>,
    ) -> Result<(), String> {
        self.has_changed = true;
        self.note_throw();
        let told = self.carry_out(verb, units, amount, account.is_some())?;
        self.is_over = self.beaten() != [false; 2];
        if let (Some(account), Some(told)) = (account, told) {
            account.say(told);
        }
        Ok(())
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.is_over
    }
}
