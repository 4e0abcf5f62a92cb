//! What one unit should do, given its brigade's task and the enemy before it.

use std::cell::OnceCell;

use engine::dice::{Dice, Key};
use glam::{Vec2, vec2};

use super::task::{Target, Task};
use super::{
    ARMS_LENGTH, BattlePlan, ChargeOdds, Intent, Plan, Posture, RankedIntent, UnitView, View,
    by_stance,
};
use crate::army::{Arm, Stance};
use crate::field::{Aspect, Cover, Field, Length, Table};

/// Rule sets number their keys from 0; the commanders' come from the top.
const WHIM: Key = Key::new(255);
/// The arc that a commander counts on, as a tangent: 30°.
const ARC: f32 = 0.577;

impl UnitView {
    /// An enemy this close is the unit's own business, whatever the line is doing.
    #[inline]
    pub(super) fn at_hand(&self) -> Length {
        self.charge.max(self.pace) + self.pace / 2
    }
}

/// One unit's view of the table, from which its intent is chosen.
pub(super) struct Tactics<'a, J> {
    pub battle_plan: &'a BattlePlan,
    pub view: &'a View<'a, J>,
    pub unit: usize,
    pub me: &'a UnitView,
    pub chosen: Target,
    /// Its chance in a charge, once that has been worked out.
    pub against_chosen: OnceCell<f32>,
}

impl<J: ChargeOdds> Tactics<'_, J> {
    #[inline]
    pub fn ranked_intent(
        &self,
        task: Task,
        waypoint: Option<Vec2>,
        dice: &mut impl Dice,
    ) -> RankedIntent {
        let intent = match self.me.stance {
            Some(stance) => self.keep_to(stance, self.chosen),
            None if self.battle_plan.doctrine.plan == Plan::Random => self.whim(dice),
            None if task == Task::Withdraw => Intent::Retire,
            None if self.me.arm == Arm::Artillery => self.guns(task),
            None => self.formation(task).unwrap_or_else(|| self.fight(task, waypoint)),
        };
        let at_hand = self.chosen.gap <= self.me.at_hand();
        let urgency = match intent {
            Intent::Form(Posture::Square) => 9,
            Intent::Charge(_) => 8,
            Intent::Face(_) | Intent::Form(_) => 7,
            Intent::Close { .. } if at_hand => 6,
            Intent::Close { .. } | Intent::March(_) | Intent::Retire => 5,
            Intent::Support(_) => 3,
            Intent::Hold if at_hand => 2,
            Intent::Hold => RankedIntent::IDLE,
        };
        RankedIntent { intent, urgency }
    }

    fn table(&self) -> &Table {
        self.view.table
    }

    fn chance(&self, charger: usize, target: usize) -> f32 {
        let chance = || {
            self.view.charge_odds.chance(
                self.table(),
                charger,
                target,
                self.table().aspect(target, charger),
            )
        };
        if (charger, target) == (self.unit, self.chosen.enemy) {
            *self.against_chosen.get_or_init(chance)
        } else {
            chance()
        }
    }

    fn keep_to(&self, stance: Stance, Target { enemy, gap }: Target) -> Intent {
        let table = self.table();
        // An advance wheels as it goes; only a unit that stays put has to be told to turn.
        let stays = stance == Stance::Hold
            || self.me.disordered
            || stance == Stance::Fire && gap <= self.me.effective;
        let facing = !stays || self.faces(enemy, gap);
        by_stance(stance, self.me, enemy, gap, facing, || {
            table.can_charge(self.unit, enemy, self.me.charge)
        })
    }

    /// Whether there is no need to turn: the enemy is in front or far off, or another is in the
    /// sights.
    fn faces(&self, enemy: usize, gap: Length) -> bool {
        let (table, unit) = (self.table(), self.unit);
        if gap > self.me.reach.max(self.view.units[enemy].at_hand())
            || self.me.posture == Posture::Square
        {
            return true;
        }
        let to_the_front = table.aspect(unit, enemy) == Aspect::Front;
        to_the_front && (gap > self.me.reach || table.is_ahead(unit, enemy))
            || table.target(unit, self.me.reach, ARC).is_some()
    }

    /// Whether deploying here would block a crossing for those behind, and can be put off.
    fn is_in_the_way(&self) -> bool {
        let table = self.table();
        self.chosen.gap as f32 > self.battle_plan.stride
            && table.terrain.is_defile(table.rect(self.unit).centre, self.battle_plan.stride)
    }

    /// Guns fire while they have a target, and else go where they will have one.
    fn guns(&self, task: Task) -> Intent {
        let (me, Target { enemy, gap }) = (self.me, self.chosen);
        if me.is_firing && gap <= me.reach {
            return Intent::Hold;
        }
        let limbered = me.limbers && me.posture == Posture::Marching;
        if limbered && task == Task::Advance && self.is_in_the_way() {
            return Intent::Close { enemy, short: self.battle_plan.stride as Length };
        }
        let wanted = (me.reach as f32 * self.battle_plan.doctrine.gun_range) as Length;
        let reach = if limbered { wanted } else { me.reach };
        let has_target = gap <= reach && self.table().target(self.unit, reach, ARC).is_some();
        let too_near = gap <= (me.reach / 3).min(wanted);
        let in_sight = || gap <= reach && self.table().sees(self.unit, enemy);
        if has_target || too_near || task == Task::Hold || in_sight() {
            let turns = !has_target && !self.table().is_ahead(self.unit, enemy) && in_sight();
            return match (limbered, turns) {
                (_, true) => Intent::Face(enemy),
                (true, false) => Intent::Form(Posture::Fighting),
                (false, false) => Intent::Hold,
            };
        }
        if me.limbers && !limbered {
            let by_hand = gap > reach && gap <= reach + me.prolonge;
            return if by_hand {
                Intent::Close { enemy, short: reach }
            } else {
                Intent::Form(Posture::Marching)
            };
        }
        Intent::Close { enemy, short: if gap > wanted { wanted } else { me.reach / 3 } }
    }

    /// A change of formation, if one is called for.
    fn formation(&self, task: Task) -> Option<Intent> {
        let (me, Target { enemy, gap }) = (self.me, self.chosen);
        let near = gap <= 2 * me.at_hand();
        // A line will not go through a ford.
        let must_detour = || {
            let (table, from) = (self.table(), self.table().rect(self.unit).centre);
            table.terrain.way_round(from, table.rect(enemy).centre, 0.0).is_some()
        };
        let wanted = match me.posture {
            Posture::Fighting if me.can_march && task == Task::Advance && must_detour() => {
                Posture::Marching
            }
            Posture::Marching
                if near && !(task == Task::Advance && (must_detour() || self.is_in_the_way())) =>
            {
                Posture::Fighting
            }
            Posture::Fighting
                if near
                    && me.can_square
                    && self.battle_plan.doctrine.squares
                    && self.fears_horse() =>
            {
                Posture::Square
            }
            Posture::Square => {
                let foe = &self.view.units[enemy];
                let foot_is_closing = foe.arm == Arm::Infantry && gap <= foe.at_hand();
                if foot_is_closing || !self.fears_horse() {
                    Posture::Fighting
                } else {
                    return Some(Intent::Hold);
                }
            }
            _ => return None,
        };
        Some(Intent::Form(wanted))
    }

    /// Whether horse could charge this turn, and a square formed only then would be too late.
    fn fears_horse(&self) -> bool {
        let (table, unit) = (self.table(), self.unit);
        let in_square = self.me.posture == Posture::Square;
        table.any_horse(unit, 2.0 * self.battle_plan.stride, |enemy| {
            let foe = &self.view.units[enemy];
            !foe.harasses
                && (in_square
                    || !self.me.squares_late
                    || table.aspect(unit, enemy) != Aspect::Front)
                && table.aspect(enemy, unit) == Aspect::Front
                && table.can_charge(enemy, unit, foe.charge)
                && (in_square || self.chance(enemy, unit) > 0.5)
        })
    }

    fn fight(&self, task: Task, waypoint: Option<Vec2>) -> Intent {
        let (table, me, Target { enemy, gap }) = (self.table(), self.me, self.chosen);
        let task = match task {
            // A unit stays if it has an enemy before it, or walls round it, or nobody to help.
            Task::Assist
                if gap <= me.at_hand() && table.is_ahead(self.unit, enemy)
                    || self.battle_plan.units.len() == 1
                    || table.cover(self.unit) == Cover::Hard =>
            {
                Task::Hold
            }
            Task::Assist => Task::Advance,
            task => task,
        };
        let holds = matches!(task, Task::Hold | Task::Follow);
        if gap <= me.charge
            && !me.disordered
            && (!holds || me.arm == Arm::Cavalry || me.reach == 0)
            && let Some(target) = self.best_charge()
        {
            return Intent::Charge(target);
        }
        let outflanked = || gap <= me.at_hand() && table.aspect(self.unit, enemy) != Aspect::Front;
        if let Some(lead) = self.battle_plan.lead(self.unit)
            && table.stands(lead)
            && (me.reach > 0 || me.arm != Arm::Infantry)
            && !self.view.units[lead].shaken
            && task != Task::Hold
            && gap > table.gap(lead, enemy)
            && !outflanked()
        {
            return if me.disordered { Intent::Hold } else { Intent::Support(lead) };
        }
        match (task, waypoint) {
            (Task::Follow, _) if gap as f32 > 2.5 * self.battle_plan.stride => {
                Intent::Close { enemy, short: (2.5 * self.battle_plan.stride) as Length }
            }
            (Task::Hold | Task::Follow, _) => self.keep_to(Stance::Hold, self.chosen),
            (Task::Sweep, Some(to)) if gap > me.pace / 2 && !self.has_reached(to) => {
                Intent::March(to)
            }
            _ => self.advance(),
        }
    }

    fn has_reached(&self, waypoint: Vec2) -> bool {
        let left = waypoint - self.table().rect(self.unit).centre;
        left.dot(Table::forward(self.battle_plan.side)) < self.battle_plan.stride
    }

    /// The enemy that it can reach with the best chance, if that is good enough.
    fn best_charge(&self) -> Option<usize> {
        let (table, unit, me) = (self.table(), self.unit, self.me);
        let rect = table.rect(unit);
        // A unit with nothing to shoot with has nothing to wait for.
        let reckless = me.reach == 0 && me.arm == Arm::Infantry;
        let mut best = (if reckless { 0.0 } else { self.battle_plan.doctrine.charge_odds }, None);
        let mut weigh = |enemy: usize| {
            let foot_at_horse =
                me.arm == Arm::Infantry && self.view.units[enemy].arm == Arm::Cavalry;
            if (reckless || !foot_at_horse) && table.can_charge(unit, enemy, me.charge) {
                let chance = if me.harasses {
                    self.chance(unit, enemy).max(best.0)
                } else {
                    self.chance(unit, enemy)
                };
                if chance > best.0 || chance == best.0 && best.1.is_none() {
                    best = (chance, Some(enemy));
                }
            }
        };
        // Foot goes for what is before it; horse can pick.
        if me.arm == Arm::Infantry && table.is_ahead(unit, self.chosen.enemy) {
            weigh(self.chosen.enemy);
        } else {
            table.around(
                rect.front(),
                me.charge as f32 + 1.0,
                self.battle_plan.side.other(),
                |enemy| {
                    if table.aspect(unit, enemy) == Aspect::Front {
                        weigh(enemy);
                    }
                },
            );
        }
        best.1
    }

    /// Closes to charge if that promises well, and else to fire. Horse looks for easier game.
    fn advance(&self) -> Intent {
        let (table, unit, me) = (self.table(), self.unit, self.me);
        let odds = self.battle_plan.doctrine.charge_odds;
        let Target { enemy, gap } = self.chosen;
        let foot_at_horse = me.arm == Arm::Infantry && self.view.units[enemy].arm == Arm::Cavalry;
        let unarmed_foot = me.arm == Arm::Infantry && me.reach == 0;
        let far = gap > me.at_hand().max(me.effective + me.pace);
        let in_sights =
            me.moves_or_fires && gap <= me.reach && table.target(unit, me.reach, ARC).is_some();
        let promising = far && !in_sights
            || unarmed_foot
            || me.harasses
            || !foot_at_horse && self.chance(unit, enemy) >= odds;
        if promising && me.charge > 0 {
            // Any charge worth making has been ordered already.
            return by_stance(
                Stance::Charge,
                me,
                enemy,
                gap,
                !me.disordered || self.faces(enemy, gap),
                || false,
            );
        }
        if me.arm == Arm::Cavalry {
            let easier =
                table.seek(unit, 2.0 * me.charge as f32, |other| self.chance(unit, other) >= odds);
            if let Some(enemy) = easier.filter(|_| !me.disordered) {
                return Intent::Close { enemy, short: me.pace / 4 };
            }
            // It will not stand to be shot by what it cannot charge.
            let foe = &self.view.units[enemy];
            if foe.arm == Arm::Infantry
                && gap <= foe.reach
                && table.aspect(enemy, unit) == Aspect::Front
            {
                return Intent::Retire;
            }
            return self.keep_to(Stance::Hold, self.chosen);
        }
        if in_sights { Intent::Hold } else { self.keep_to(Stance::Fire, self.chosen) }
    }

    /// The floor against which doctrines are measured: any order, at random.
    fn whim(&self, dice: &mut impl Dice) -> Intent {
        let (key, Target { enemy, .. }) = (WHIM.of(self.unit as u16), self.chosen);
        match dice.pick(key, 7) {
            0 => Intent::Hold,
            1 => Intent::Face(enemy),
            2 => Intent::Retire,
            3 => Intent::Close { enemy, short: self.me.effective },
            4 if self.me.charge > 0
                && self.table().can_charge(self.unit, enemy, self.me.charge) =>
            {
                Intent::Charge(enemy)
            }
            4 => Intent::Close { enemy, short: ARMS_LENGTH },
            5 => {
                let mut share = || (dice.pick(key, 21) as f32 - 10.0) / 10.0;
                Intent::March(
                    vec2(share(), share())
                        * self.table().half
                        * self.battle_plan.side.sign() as f32,
                )
            }
            _ => {
                let other = if self.me.can_square { Posture::Square } else { Posture::Marching };
                Intent::Form(if self.me.posture == Posture::Fighting {
                    other
                } else {
                    Posture::Fighting
                })
            }
        }
    }
}
