//! The styles' rules of thumb: what one unit should do, given its brigade's task and the enemy
//! before it.

use engine::dice::Key;
use glam::{Vec2, vec2};

use super::task::{Duty, Station, Target, Task};
use super::{
    ARMS_LENGTH, BattlePlan, Intent, Luck, Plan, Posture, RankedIntent, UnitView, View, by_stance,
};
use crate::army::{Arm, Stance};
use crate::field::{Aspect, Cover, Field, Length, Table};

/// One unit's view of the table, from which its intent is chosen.
pub(super) struct Tactics<'a> {
    battle_plan: &'a BattlePlan,
    view: &'a View<'a>,
    unit: usize,
    me: &'a UnitView,
    station: Station,
    chosen: Target,
    /// The least chance at which it charges this turn.
    odds: f32,
}

impl<'a> Tactics<'a> {
    /// Rule sets number their keys from 0; the commanders' come from the top.
    pub const WHIM: Key = Key::new(255);

    pub fn new(
        battle_plan: &'a BattlePlan,
        view: &'a View<'a>,
        (unit, station): (usize, Station),
        chosen: Target,
        mut luck: Luck,
    ) -> Self {
        // Like units meet at just even odds, and would all fall on one side of a fixed threshold.
        let odds = battle_plan.doctrine.charge_odds;
        let odds = odds + 0.3 * odds * (1.0 - odds) * luck.either_way();
        Self { battle_plan, view, unit, me: &view.units[unit], station, chosen, odds }
    }

    /// `whim` picks one of so many choices for a unit, at random.
    #[inline]
    pub fn ranked_intent(
        &self,
        task: Task,
        waypoint: Option<Vec2>,
        whim: &mut dyn FnMut(usize, usize) -> usize,
    ) -> RankedIntent {
        let intent = match self.me.stance {
            Some(stance) => self.keep_to(stance, self.chosen),
            None if self.battle_plan.doctrine.plan == Plan::Random => self.whim(whim),
            None if task == Task::Withdraw => Intent::Retire(Length::MAX),
            None if self.me.arm == Arm::Artillery => self.in_line(self.guns(task)),
            None => {
                self.formation(task).unwrap_or_else(|| self.in_line(self.fight(task, waypoint)))
            }
        };
        let at_hand = self.chosen.gap <= self.me.at_hand();
        let urgency = match intent {
            Intent::Form(Posture::Square) => 90,
            Intent::Charge(_) => 80,
            Intent::Face(_) | Intent::Form(_) => 70,
            Intent::Close { .. } if at_hand => 60,
            // Those who lag come first.
            Intent::Advance { to, .. } => {
                let lag =
                    to.distance(self.table().rect(self.unit).centre) / self.battle_plan.stride;
                45 + (5.0 * lag).min(10.0) as u8
            }
            // A ford must be kept clear. Away from it, those who lag come first.
            Intent::March(_) if self.station.duty == Duty::Cross => {
                let (at, stride) = (self.table().rect(self.unit).centre, self.battle_plan.stride);
                match self.table().terrain.is_defile(at, stride / 2.0) {
                    true => 75,
                    false => 45 + (2.0 * at.distance(self.station.at) / stride).min(25.0) as u8,
                }
            }
            Intent::Close { .. } | Intent::March(_) | Intent::Retire(_) => 50,
            Intent::Support(_) => 30,
            Intent::Hold if at_hand => 20,
            Intent::Hold => RankedIntent::IDLE,
        };
        RankedIntent { intent, urgency }
    }

    /// Until its enemy is at hand, a unit that would advance or wait goes to its station.
    fn in_line(&self, intent: Intent) -> Intent {
        let (Station { at: to, facing, duty }, gap) = (self.station, self.chosen.gap);
        if !self.me.keeps_station(gap) {
            return intent;
        }
        let is_there = to.distance(self.table().rect(self.unit).centre) < ARMS_LENGTH as f32 / 2.0;
        match (intent, duty) {
            (Intent::Close { .. } | Intent::Hold, Duty::Errand) if is_there => Intent::Hold,
            (Intent::Close { .. } | Intent::Hold, Duty::Errand)
            | (Intent::Close { .. }, Duty::Cross) => Intent::March(to),
            (Intent::Hold, Duty::Stay) if !is_there && !self.me.limbers => {
                let (enemy, short) = (self.chosen.enemy, self.me.at_hand());
                Intent::Advance { to, facing, enemy, short, charges: false }
            }
            (Intent::Close { enemy, short }, Duty::Line)
                if enemy == self.chosen.enemy
                    && gap > short + self.me.prolonge
                    && self.battle_plan.units.len() > 1 =>
            {
                let charges = self.me.charge > 0 && short != self.me.effective;
                if is_there {
                    Intent::Hold
                } else {
                    Intent::Advance { to, facing, enemy, short, charges }
                }
            }
            _ => intent,
        }
    }

    fn table(&self) -> &Table {
        self.view.table
    }

    fn chance(&self, charger: usize, target: usize) -> f32 {
        self.view.judge.chance(self.table(), charger, target)
    }

    /// Foot with nothing to shoot with has nothing to wait for, unless its own muskets are beside
    /// it.
    fn is_reckless(&self) -> bool {
        let is_armed = |&unit: &usize| self.table().stands(unit) && self.view.units[unit].reach > 0;
        self.me.arm == Arm::Infantry
            && self.me.reach == 0
            && !self.battle_plan.block_of(self.unit).iter().any(is_armed)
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
            || table.target(unit, self.me.reach, self.me.arc).is_some()
    }

    /// Guns fire while they have a target, and else go where they will have one.
    fn guns(&self, task: Task) -> Intent {
        let (me, Target { enemy, gap }) = (self.me, self.chosen);
        if me.is_firing && gap <= me.reach {
            return Intent::Hold;
        }
        let limbered = me.limbers && me.posture == Posture::Marching;
        if limbered && self.station.duty == Duty::Cross && gap > me.close {
            return Intent::Close { enemy, short: self.battle_plan.stride as Length };
        }
        let wanted = (me.reach as f32 * self.battle_plan.doctrine.gun_range) as Length;
        let reach = if limbered { wanted } else { me.reach };
        let has_target =
            gap <= reach && self.table().target(self.unit, reach, self.me.arc).is_some();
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
        // A line is slow through a ford.
        let crosses = self.station.duty == Duty::Cross && task != Task::Hold;
        let wanted = match me.posture {
            Posture::Fighting
                if crosses
                    && me.arm == Arm::Infantry
                    && me.postures.has(Posture::Marching)
                    && !me.keeps_formation =>
            {
                Posture::Marching
            }
            Posture::Marching | Posture::Skirmish
                if (near || self.station.duty == Duty::Errand && !me.keeps_formation)
                    && !crosses
                    && !me.in_street =>
            {
                Posture::Fighting
            }
            Posture::Fighting
                if near && self.battle_plan.doctrine.may_square(me) && self.fears_horse() =>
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
        if let Duty::Support(lead) = self.station.duty
            && (me.reach > 0 || me.arm != Arm::Infantry)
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
        let reckless = self.is_reckless();
        let mut best = (if reckless { 0.0 } else { self.odds }, None);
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
        let (odds, Target { enemy, gap }) = (self.odds, self.chosen);
        let foot_at_horse = me.arm == Arm::Infantry && self.view.units[enemy].arm == Arm::Cavalry;
        let far = gap > me.at_hand().max(me.effective + me.pace);
        let in_sights = me.moves_or_fires
            && gap <= me.reach
            && table.target(unit, me.reach, self.me.arc).is_some();
        let promising = far && !in_sights
            || self.is_reckless()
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
                return Intent::Retire(Length::MAX);
            }
            return self.keep_to(Stance::Hold, self.chosen);
        }
        if me.reach == 0 {
            // Pikes keep level with their muskets.
            let mates = self.battle_plan.block_of(unit).iter();
            let short = mates.map(|&mate| self.view.units[mate].effective).max().unwrap_or(0);
            if gap > short && !me.disordered {
                return Intent::Close { enemy, short };
            }
        }
        if in_sights { Intent::Hold } else { self.keep_to(Stance::Fire, self.chosen) }
    }

    /// The floor against which doctrines are measured: any order, at random.
    fn whim(&self, pick: &mut dyn FnMut(usize, usize) -> usize) -> Intent {
        let enemy = self.chosen.enemy;
        match pick(self.unit, 7) {
            0 => Intent::Hold,
            1 => Intent::Face(enemy),
            2 => Intent::Retire(Length::MAX),
            3 => Intent::Close { enemy, short: self.me.effective },
            4 if self.me.charge > 0
                && self.table().can_charge(self.unit, enemy, self.me.charge) =>
            {
                Intent::Charge(enemy)
            }
            4 => Intent::Close { enemy, short: ARMS_LENGTH },
            5 => {
                let mut share = || (pick(self.unit, 21) as f32 - 10.0) / 10.0;
                Intent::March(
                    vec2(share(), share())
                        * self.table().half
                        * self.battle_plan.side.sign() as f32,
                )
            }
            _ => {
                let can_square = self.me.postures.has(Posture::Square);
                let other = if can_square { Posture::Square } else { Posture::Marching };
                Intent::Form(if self.me.posture == Posture::Fighting {
                    other
                } else {
                    Posture::Fighting
                })
            }
        }
    }
}
