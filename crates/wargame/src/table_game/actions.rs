//! What a game's procedures have a unit do.

use engine::input::Word;
use engine::input::title_case;
use language::syntax::Verb;

use super::arena::Arena;
use super::book::Formation;
use super::play::Play;
use crate::army::MOST_STANDS;
use crate::doctrine::{ARMS_LENGTH, Intent};
use crate::field::{Aspect, Field, Ground, Length, UnitStat};
use crate::mechanics::loss_in_words;

/// No table is wider, and no lane need be longer.
const FURTHEST: f64 = 1000.0;

pub fn length(distance: f64) -> Length {
    (distance.clamp(0.0, FURTHEST) * 100.0 + 0.5) as Length
}

impl<A: Arena> Play<'_, A> {
    /// Returns what a replay says of it, if it `is_told`.
    #[inline(always)]
    pub fn carry_out(
        &mut self,
        verb: Verb,
        [unit, enemy]: [usize; 2],
        amount: f64,
        is_told: bool,
    ) -> Result<Option<String>, String> {
        let (name, side) = (&self.forces.names[unit], self.forces.side(unit));
        let (stands, is_routing) = (self.arena.field().stands(unit), self.arena.is_routing(unit));
        let does = match verb {
            Verb::Wins => {
                self.conceded[side.other()] = true;
                return Ok(None);
            }
            Verb::GoesFirst => {
                let is_new = std::mem::replace(self.first, side) != side;
                let told = || format!("{} goes first.", title_case(&side.to_string()));
                return Ok((is_told && is_new).then(told));
            }
            _ if !stands && !is_routing => return Ok(None),
            Verb::Loses => {
                let lost = self.lose(unit, enemy, amount as u8);
                let left = self.units[unit].stands;
                return Ok((is_told && lost > 0).then(|| loss_in_words(name, lost, left)));
            }
            Verb::Musters if A::Field::KEEPS_ROUTERS => {
                return Err(
                    "a unit cannot muster in a battle, where its list gives its size".into()
                );
            }
            Verb::Musters if !(1.0..=f64::from(MOST_STANDS)).contains(&amount) => {
                return Err(format!(
                    "this musters {amount} stands, and a unit has 1 to {MOST_STANDS}"
                ));
            }
            Verb::Musters => {
                let own = &mut self.units[unit];
                (own.stands, own.start) = (amount as u8, amount as u8);
                return Ok(is_told.then(|| format!("{name} musters {amount}.")));
            }
            Verb::Routs => {
                self.count(unit, UnitStat::Routed);
                self.remove(unit);
                "routs"
            }
            Verb::Flees => {
                if stands {
                    self.count(unit, UnitStat::Routed);
                }
                self.break_off(unit);
                let from = Some(enemy).filter(|&enemy| self.arena.field().stands(enemy));
                if self.arena.field_mut().flee(unit, from, length(amount)) {
                    "flees"
                } else {
                    "flees the field"
                }
            }
            Verb::Rallies if is_routing => {
                self.arena.rally(unit);
                "rallies"
            }
            _ if is_routing => return Ok(None),
            Verb::Forms => return Ok(self.form(unit, Formation::ALL[amount as usize], is_told)),
            Verb::Moves
                if let Intent::Form(posture) = self.arena.intent(unit, self.troop(unit)) =>
            {
                let old = self.units[unit].formation;
                let told = self.form(unit, self.troop(unit).formation_for(posture), is_told);
                self.units[unit].turn.moved |= self.units[unit].formation != old;
                return Ok(told);
            }
            _ => return Ok(self.travel(verb, [unit, enemy], length(amount), is_told)),
        };
        Ok(is_told.then(|| format!("{name} {does}.")))
    }

    fn travel(
        &mut self,
        verb: Verb,
        [unit, enemy]: [usize; 2],
        allowance: Length,
        is_told: bool,
    ) -> Option<String> {
        let from = (is_told || self.forces.tracks_travel).then(|| self.arena.place(unit));
        let foe = self.units[unit].foe;
        let has_enemy =
            verb != Verb::Moves && verb != Verb::Rallies && self.arena.field().stands(enemy);
        let may_close = has_enemy && foe.is_none() && allowance > 0;
        let (pace, field) = (self.troop(unit).pace, self.arena.field_mut());
        let does = match verb {
            Verb::Moves if foe.is_none() => {
                self.follow_intent(unit, allowance).then_some("moves")?
            }
            Verb::Advances if may_close => {
                (field.charge(unit, enemy, allowance, ARMS_LENGTH).0 > 0).then_some("advances")?
            }
            Verb::Charges if has_enemy && foe.is_none() => {
                let is_home = field.charge(unit, enemy, allowance, 0).1;
                self.count(unit, UnitStat::Charged);
                if is_home {
                    let units = &mut *self.units;
                    (units[unit].foe, units[unit].turn.charging) = (Some(enemy as u16), true);
                    units[enemy].foe.get_or_insert(unit as u16);
                    units[enemy].turn.charged = true;
                }
                "charges"
            }
            Verb::Retreats | Verb::Recoils if allowance > 0 || verb == Verb::Retreats => {
                match (verb, has_enemy) {
                    (Verb::Recoils, true) => field.recoil(unit, enemy, allowance),
                    _ => field.retire(unit, has_enemy.then_some(enemy), allowance),
                }
                self.break_off(unit);
                "falls back"
            }
            Verb::Turns if has_enemy && field.aspect(unit, enemy) != Aspect::Front => match foe {
                None => {
                    field.face(unit, enemy, pace);
                    "turns"
                }
                Some(foe) if usize::from(foe) == enemy => {
                    field.turn_on(unit, enemy);
                    return is_told.then(|| format!("{} turns to fight.", self.forces.names[unit]));
                }
                Some(_) => return None,
            },
            _ => return None,
        };
        let gone = from.map_or(0, |from| (self.arena.place(unit).distance(from) + 0.5) as Length);
        let turn = &mut self.units[unit].turn;
        (turn.moved, turn.travelled) = (true, turn.travelled + gone);
        self.shot = None;
        is_told.then(|| {
            let (names, common) = (&self.forces.names, &self.forces.book.common);
            let enemy =
                has_enemy.then_some(enemy).or_else(|| self.arena.field().nearest_enemy(unit));
            let gap = enemy.map_or(String::new(), |enemy| match self.units[unit].foe {
                Some(_) => format!(", and is in contact with {}", names[enemy]),
                None => format!(
                    ", and is {} from {}",
                    common.measured(self.arena.field().gap(unit, enemy)),
                    names[enemy]
                ),
            });
            let far = if gone >= 5 { format!(" {}", common.measured(gone)) } else { String::new() };
            format!("{} {does}{far}{gap}.", names[unit])
        })
    }

    /// Returns whether it moved. One that has been told to charge is on the move even at a halt.
    fn follow_intent(&mut self, unit: usize, allowance: Length) -> bool {
        let (troop, field) = (self.troop(unit), self.arena.field());
        match self.arena.intent(unit, troop) {
            Intent::Charge(enemy) | Intent::Close { enemy, short: ARMS_LENGTH } => {
                let intent = Intent::Close { enemy, short: ARMS_LENGTH };
                field.stands(enemy)
                    && (self.arena.carry_out(unit, intent, allowance) || troop.stance.is_some())
            }
            Intent::Close { enemy, short }
                if !field.stands(enemy) || field.gap(unit, enemy) <= short =>
            {
                false
            }
            Intent::Hold => false,
            intent => self.arena.carry_out(unit, intent, allowance),
        }
    }

    fn form(&mut self, unit: usize, formation: Formation, is_told: bool) -> Option<String> {
        let (troop, book, own) = (self.troop(unit), &self.forces.book, &mut self.units[unit]);
        let fits = own.formation != formation
            && troop.formations.contains(&formation)
            && (self.arena.field().ground(unit) != Ground::Street
                || book.suits_a_street(formation))
            && self
                .arena
                .field_mut()
                .reshape(unit, || book.footprint(troop, formation, own.stands));
        own.formation = if fits { formation } else { own.formation };
        let told = || format!("{} forms {}.", self.forces.names[unit], troop.drill.name(formation));
        (fits && is_told).then(told)
    }

    /// Returns how many it had to lose.
    fn lose(&mut self, unit: usize, by: usize, stands: u8) -> u8 {
        let (troop, book, own) = (self.troop(unit), &self.forces.book, &mut self.units[unit]);
        let (lost, field) = (stands.min(own.stands), self.arena.field_mut());
        (own.stands, own.turn.lost) = (own.stands - lost, own.turn.lost + lost);
        field.record(unit, UnitStat::Lost, lost.into());
        field.record(by, UnitStat::Inflicted, lost.into());
        if own.stands == 0 {
            self.remove(unit);
        } else if lost > 0 {
            field.reshape(unit, || book.footprint(troop, own.formation, own.stands));
        }
        lost
    }

    /// It is out of contact. Those whom it leaves turn to any other enemy that is on them.
    fn break_off(&mut self, unit: usize) {
        let units = &mut *self.units;
        if units[unit].foe.take().is_none() {
            return;
        }
        for other in 0..units.len() {
            if units[other].foe == Some(unit as u16) {
                let next = units.iter().position(|third| third.foe == Some(other as u16));
                units[other].foe = next.map(|third| third as u16);
            }
        }
    }

    fn remove(&mut self, unit: usize) {
        self.break_off(unit);
        self.arena.field_mut().remove(unit);
    }
}
