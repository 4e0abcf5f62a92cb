//! One side's commander: each turn he gives every brigade a task and every unit an intent.

use engine::dice::Dice;
use glam::{Vec2, vec2};

use super::battle_plan::Role;
use super::settings::Wing;
use super::tactics::Tactics;
use super::task::{Target, Task};
use super::{BattlePlan, ChargeOdds, Intent, Plan, RankedIntent, UnitView, View};
use crate::army::Arm;
use crate::field::{Field, Length, Table};

/// One side's automatic commander, and what he has decided this turn.
#[derive(Clone, Debug)]
pub struct General {
    /// For each of the side's units.
    intents: Vec<RankedIntent>,
    targets: Vec<Option<Target>>,
    first: usize,
    tasks: Vec<Task>,
    /// How far forward the foot may go this turn and still be in line.
    line: f32,
    /// The flank march has got round.
    turned: bool,
    committed: bool,
    pub withdrawing: bool,
    pub holding_fire: bool,
}

impl General {
    pub fn new(battle_plan: &BattlePlan) -> Self {
        Self {
            intents: vec![
                RankedIntent { intent: Intent::Hold, urgency: RankedIntent::IDLE };
                battle_plan.units.len()
            ],
            targets: vec![None; battle_plan.units.len()],
            first: battle_plan.units.start,
            tasks: vec![Task::Hold; battle_plan.groups.len()],
            line: f32::MAX,
            turned: false,
            committed: false,
            withdrawing: false,
            holding_fire: battle_plan.doctrine.open_fire > 0,
        }
    }

    #[inline]
    pub fn ranked_intent(&self, unit: usize) -> RankedIntent {
        self.intents[unit - self.first]
    }

    /// The enemy that a unit had its eye on as the turn began, and how far off it was.
    #[inline]
    pub(super) fn chosen(&self, unit: usize) -> Option<Target> {
        self.targets[unit - self.first]
    }

    pub fn enemy_of(&self, unit: usize) -> Option<usize> {
        self.chosen(unit).map(|chosen| chosen.enemy)
    }

    /// `reaches` says whether a new task gets through to a command this turn.
    pub fn plan(
        &mut self,
        battle_plan: &BattlePlan,
        view: &View<impl ChargeOdds>,
        reaches: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
    ) {
        let nearest = self.look(battle_plan, view.table);
        self.take_stock(battle_plan, view, nearest);
        let mut waypoint = None;
        for (index, group) in battle_plan.groups.iter().enumerate() {
            if self.withdrawing || reaches(group.command) {
                self.tasks[index] = self.task_for(battle_plan, view, group.role, nearest);
            }
            let task = self.tasks[index];
            if task == Task::Sweep {
                waypoint.get_or_insert_with(|| beyond_the_flank(battle_plan, view.table));
            }
            for &unit in group.units.iter().filter(|&&unit| view.table.stands(unit)) {
                let ranked_intent = match self.chosen(unit) {
                    Some(chosen) => {
                        let tactics = Tactics {
                            battle_plan,
                            view,
                            unit,
                            me: &view.units[unit],
                            chosen,
                            against_chosen: Default::default(),
                        };
                        tactics.ranked_intent(task, waypoint, dice)
                    }
                    None => RankedIntent { intent: Intent::Hold, urgency: RankedIntent::IDLE },
                };
                self.turned |= task == Task::Sweep
                    && !matches!(ranked_intent.intent, Intent::March(_) | Intent::Support(_))
                    && view.units[unit].arm != Arm::Artillery;
                self.intents[unit - self.first] = ranked_intent;
            }
        }
        self.send_for_objectives(battle_plan, view);
        self.dress(battle_plan, view, nearest);
    }

    /// Gives each unit a target. Returns the least gap between the armies.
    fn look(&mut self, battle_plan: &BattlePlan, table: &Table) -> Length {
        let mut least = Length::MAX;
        for (unit, chosen) in battle_plan.units.clone().zip(&mut self.targets) {
            if !table.is_present(unit) {
                continue;
            }
            let old = chosen.map(|chosen| chosen.enemy).filter(|&enemy| table.stands(enemy));
            let distance =
                |enemy| table.rect(enemy).distance_squared(table.rect(unit).centre).sqrt();
            // Changing targets costs orders, so a new one must be clearly nearer.
            let nearer = |old| table.seek_within(unit, distance(old) * 0.8, |_| true).or(Some(old));
            let enemy = old.map_or_else(|| table.nearest_enemy(unit), nearer);
            *chosen = enemy.map(|enemy| Target { enemy, gap: table.gap(unit, enemy) });
            least = chosen.map_or(least, |chosen| least.min(chosen.gap));
        }
        least
    }

    fn take_stock(
        &mut self,
        battle_plan: &BattlePlan,
        view: &View<impl ChargeOdds>,
        nearest: Length,
    ) {
        let doctrine = &battle_plan.doctrine;
        let [own, theirs] =
            [battle_plan.side, battle_plan.side.other()].map(|side| view.table.record.strain(side));
        self.committed |= own > 0.0 || theirs > 0.0;
        self.withdrawing |= own >= doctrine.withdraw;
        self.holding_fire &= nearest > doctrine.open_fire;
    }

    fn task_for(
        &self,
        battle_plan: &BattlePlan,
        view: &View<impl ChargeOdds>,
        role: Role,
        nearest: Length,
    ) -> Task {
        let (doctrine, record) = (&battle_plan.doctrine, &view.table.record);
        let lead = record.strain(battle_plan.side.other()) - record.strain(battle_plan.side);
        match role {
            _ if self.withdrawing => Task::Withdraw,
            Role::Reserve
                if self.committed
                    && (doctrine.plan != Plan::Defend || record.strain(battle_plan.side) > 0.0) =>
            {
                Task::Advance
            }
            _ if doctrine.plan == Plan::Defend && lead < doctrine.counterattack.max(1e-6) => {
                let joined = nearest as f32 <= battle_plan.stride / 2.0 || self.committed;
                if joined && role != Role::Reserve { Task::Assist } else { Task::Hold }
            }
            Role::Sweep if !self.turned => Task::Sweep,
            Role::Line | Role::Reserve if view.turn <= doctrine.wait => Task::Hold,
            Role::Reserve => Task::Follow,
            _ => Task::Advance,
        }
    }

    /// The nearest unit with no enemy at hand makes for each objective: an advancing one for those
    /// not held, and in defence, foot to garrison those that are.
    fn send_for_objectives(&mut self, battle_plan: &BattlePlan, view: &View<impl ChargeOdds>) {
        for objective in view.objectives {
            let is_held = objective.holder == Some(battle_plan.side);
            let distance = |unit: usize| view.table.rect(unit).centre.distance(objective.at);
            let is_at_hand = |unit: usize| {
                self.chosen(unit).is_some_and(|chosen| chosen.gap <= view.units[unit].at_hand())
            };
            let is_fit = |&unit: &usize| {
                let (me, advances) = (
                    &view.units[unit],
                    matches!(
                        self.ranked_intent(unit).intent,
                        Intent::Close { .. } | Intent::Support(_)
                    ),
                );
                let suits = if is_held {
                    me.arm == Arm::Infantry && battle_plan.doctrine.plan == Plan::Defend
                } else {
                    me.arm != Arm::Artillery && advances && !is_at_hand(unit)
                };
                suits && view.table.stands(unit) && me.stance.is_none() && !self.withdrawing
            };
            let nearest = battle_plan
                .units
                .clone()
                .filter(is_fit)
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            if let Some(unit) = nearest.filter(|&unit| !is_at_hand(unit)) {
                let is_there = is_held && distance(unit) <= objective.radius;
                self.intents[unit - self.first] = RankedIntent {
                    intent: if is_there { Intent::Hold } else { Intent::March(objective.at) },
                    urgency: 5,
                };
            }
        }
    }

    /// Until the armies meet, nobody gets more than a move ahead of the advancing foot.
    fn dress(&mut self, battle_plan: &BattlePlan, view: &View<impl ChargeOdds>, nearest: Length) {
        let forward = Table::forward(battle_plan.side);
        let (mut sum, mut count, mut others) = (0.0, 0.0, 0);
        for (group, task) in battle_plan.groups.iter().zip(&self.tasks) {
            for &unit in group.units.iter().filter(|&&unit| view.table.stands(unit)) {
                let advances = matches!(self.ranked_intent(unit).intent, Intent::Close { .. });
                if advances
                    && view.units[unit].arm == Arm::Infantry
                    && *task == Task::Advance
                    && group.role == Role::Line
                {
                    sum += view.table.rect(unit).front().dot(forward);
                    count += 1.0;
                }
                others += 1;
            }
        }
        let free =
            count == 0.0 || others == 1 || nearest as f32 <= battle_plan.stride || self.committed;
        self.line = if free || battle_plan.doctrine.plan == Plan::Random {
            f32::MAX
        } else {
            sum / count + battle_plan.stride
        };
    }

    /// Moves a unit as `intent` asks, as far as `allowance` goes. Returns whether it moved.
    pub fn carry_out(
        &self,
        battle_plan: &BattlePlan,
        table: &mut Table,
        (unit, me): (usize, &UnitView),
        intent: Intent,
        allowance: Length,
    ) -> bool {
        let (rect, forward) = (*table.rect(unit), Table::forward(battle_plan.side));
        match intent {
            Intent::Close { enemy, short } if table.stands(enemy) => {
                let gap = table.gap(unit, enemy);
                let to = table.rect(enemy).nearest(rect.centre);
                let way = to - rect.centre;
                // From afar the line goes straight on; only near the enemy does each unit pick its
                // own way.
                let in_line = gap > me.at_hand().max(short)
                    && way.dot(forward) > way.x.abs()
                    && table.terrain.way_round(rect.centre, to, 0.0).is_none();
                if !in_line {
                    return table.close_on(unit, enemy, allowance, short);
                }
                let line = if me.arm == Arm::Artillery {
                    self.line - battle_plan.stride / 2.0
                } else {
                    self.line
                };
                let distance =
                    (line - rect.front().dot(forward)).min((gap - short) as f32).max(0.0);
                table.march(unit, rect.centre + forward * distance, forward, allowance)
            }
            Intent::Support(friend) if table.stands(friend) => {
                let lead = table.rect(friend);
                let to = lead.centre
                    - forward * (lead.extent().y + battle_plan.support_gap() + rect.half.y);
                (to - rect.centre).dot(forward) > 0.0 && table.march(unit, to, forward, allowance)
            }
            Intent::March(to) => table.march(unit, to, forward, allowance),
            Intent::Face(enemy) if table.is_present(enemy) => {
                table.face(unit, enemy, allowance);
                *table.rect(unit) != rect
            }
            Intent::Retire => {
                table.retire(unit, None, allowance);
                *table.rect(unit) != rect
            }
            _ => false,
        }
    }
}

/// A point outside the enemy's flank, level with the unit that stands there.
fn beyond_the_flank(battle_plan: &BattlePlan, table: &Table) -> Vec2 {
    let right = battle_plan.side.sign() as f32;
    let outward = if battle_plan.doctrine.wing == Wing::Right { right } else { -right };
    let mut end = vec2(f32::MIN, 0.0);
    table.around(Vec2::ZERO, table.half.length(), battle_plan.side.other(), |enemy| {
        let rect = table.rect(enemy);
        let edge = rect.centre.x * outward + rect.extent().x;
        if edge > end.x {
            end = vec2(edge, rect.centre.y);
        }
    });
    vec2(
        (end.x + battle_plan.stride * 1.25).min(table.half.x - battle_plan.stride / 2.0).max(0.0)
            * outward,
        end.y,
    )
}
