//! One side's commander: each turn he gives every brigade a task and every unit an intent.

use glam::{Vec2, vec2};

use super::scheme::Role;
use super::settings::Wing;
use super::tactics::Tactics;
use super::{Intent, Judge, Plan, Scheme, Seen, View, Wish};
use crate::army::Arm;
use crate::dice::Dice;
use crate::field::{Field, Length, Table};

/// What a brigade has been told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Hold,
    Advance,
    /// Hold if the enemy is at hand, and else come to the help of those who have him.
    Assist,
    /// Keep behind the line.
    Follow,
    Sweep,
    Withdraw,
}

/// The enemy that a unit has its eye on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quarry {
    pub enemy: usize,
    pub gap: Length,
}

#[derive(Clone, Debug)]
pub(crate) struct General {
    /// For each of the side's units.
    wishes: Vec<Wish>,
    quarries: Vec<Option<Quarry>>,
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
    pub fn new(scheme: &Scheme) -> Self {
        Self {
            wishes: vec![Wish { intent: Intent::Hold, urgency: Wish::IDLE }; scheme.units.len()],
            quarries: vec![None; scheme.units.len()],
            first: scheme.units.start,
            tasks: vec![Task::Hold; scheme.groups.len()],
            line: f32::MAX,
            turned: false,
            committed: false,
            withdrawing: false,
            holding_fire: scheme.doctrine.open_fire > 0,
        }
    }

    #[inline]
    pub fn wish(&self, unit: usize) -> Wish {
        self.wishes[unit - self.first]
    }

    /// The enemy that a unit had its eye on as the turn began, and how far off it was.
    #[inline]
    pub(super) fn quarry(&self, unit: usize) -> Option<Quarry> {
        self.quarries[unit - self.first]
    }

    pub fn enemy_of(&self, unit: usize) -> Option<usize> {
        self.quarry(unit).map(|quarry| quarry.enemy)
    }

    /// `reaches` says whether a new task gets through to a command this turn.
    pub fn plan(
        &mut self,
        scheme: &Scheme,
        view: &View<impl Judge>,
        reaches: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
    ) {
        let nearest = self.look(scheme, view.table);
        self.take_stock(scheme, view, nearest);
        let mut waypoint = None;
        for (index, group) in scheme.groups.iter().enumerate() {
            if self.withdrawing || reaches(group.command) {
                self.tasks[index] = self.task_for(scheme, view, group.role, nearest);
            }
            let task = self.tasks[index];
            if task == Task::Sweep {
                waypoint.get_or_insert_with(|| beyond_the_flank(scheme, view.table));
            }
            for &unit in group.units.iter().filter(|&&unit| view.table.stands(unit)) {
                let wish = match self.quarry(unit) {
                    Some(quarry) => {
                        let tactics = Tactics {
                            scheme,
                            view,
                            unit,
                            me: &view.units[unit],
                            quarry,
                            against_quarry: Default::default(),
                        };
                        tactics.wish(task, waypoint, dice)
                    }
                    None => Wish { intent: Intent::Hold, urgency: Wish::IDLE },
                };
                self.turned |= task == Task::Sweep
                    && !matches!(wish.intent, Intent::March(_) | Intent::Support(_))
                    && view.units[unit].arm != Arm::Artillery;
                self.wishes[unit - self.first] = wish;
            }
        }
        self.send_for_objectives(scheme, view);
        self.dress(scheme, view, nearest);
    }

    /// Gives each unit a quarry. Returns the least gap between the armies.
    fn look(&mut self, scheme: &Scheme, table: &Table) -> Length {
        let mut least = Length::MAX;
        for (unit, quarry) in scheme.units.clone().zip(&mut self.quarries) {
            if !table.is_present(unit) {
                continue;
            }
            let old = quarry.map(|quarry| quarry.enemy).filter(|&enemy| table.stands(enemy));
            let distance =
                |enemy| table.rect(enemy).distance_squared(table.rect(unit).centre).sqrt();
            // Changing targets costs orders, so a new one must be clearly nearer.
            let nearer = |old| table.seek_within(unit, distance(old) * 0.8, |_| true).or(Some(old));
            let enemy = old.map_or_else(|| table.nearest_enemy(unit), nearer);
            *quarry = enemy.map(|enemy| Quarry { enemy, gap: table.gap(unit, enemy) });
            least = quarry.map_or(least, |quarry| least.min(quarry.gap));
        }
        least
    }

    fn take_stock(&mut self, scheme: &Scheme, view: &View<impl Judge>, nearest: Length) {
        let doctrine = &scheme.doctrine;
        let [own, theirs] =
            [scheme.side, scheme.side.other()].map(|side| view.table.ledger.strain(side));
        self.committed |= own > 0.0 || theirs > 0.0;
        self.withdrawing |= own >= doctrine.withdraw;
        self.holding_fire &= nearest > doctrine.open_fire;
    }

    fn task_for(
        &self,
        scheme: &Scheme,
        view: &View<impl Judge>,
        role: Role,
        nearest: Length,
    ) -> Task {
        let (doctrine, ledger) = (&scheme.doctrine, &view.table.ledger);
        let lead = ledger.strain(scheme.side.other()) - ledger.strain(scheme.side);
        match role {
            _ if self.withdrawing => Task::Withdraw,
            Role::Reserve
                if self.committed
                    && (doctrine.plan != Plan::Defend || ledger.strain(scheme.side) > 0.0) =>
            {
                Task::Advance
            }
            _ if doctrine.plan == Plan::Defend && lead < doctrine.counterattack.max(1e-6) => {
                let joined = nearest as f32 <= scheme.stride / 2.0 || self.committed;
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
    fn send_for_objectives(&mut self, scheme: &Scheme, view: &View<impl Judge>) {
        for objective in view.objectives {
            let is_held = objective.holder == Some(scheme.side);
            let distance = |unit: usize| view.table.rect(unit).centre.distance(objective.at);
            let is_at_hand = |unit: usize| {
                self.quarry(unit).is_some_and(|quarry| quarry.gap <= view.units[unit].at_hand())
            };
            let is_fit = |&unit: &usize| {
                let (me, advances) = (
                    &view.units[unit],
                    matches!(self.wish(unit).intent, Intent::Close { .. } | Intent::Support(_)),
                );
                let suits = if is_held {
                    me.arm == Arm::Infantry && scheme.doctrine.plan == Plan::Defend
                } else {
                    me.arm != Arm::Artillery && advances && !is_at_hand(unit)
                };
                suits && view.table.stands(unit) && me.stance.is_none() && !self.withdrawing
            };
            let nearest = scheme
                .units
                .clone()
                .filter(is_fit)
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            if let Some(unit) = nearest.filter(|&unit| !is_at_hand(unit)) {
                let is_there = is_held && distance(unit) <= objective.radius;
                self.wishes[unit - self.first] = Wish {
                    intent: if is_there { Intent::Hold } else { Intent::March(objective.at) },
                    urgency: 5,
                };
            }
        }
    }

    /// Until the armies meet, nobody gets more than a move ahead of the advancing foot.
    fn dress(&mut self, scheme: &Scheme, view: &View<impl Judge>, nearest: Length) {
        let forward = Table::forward(scheme.side);
        let (mut sum, mut count, mut others) = (0.0, 0.0, 0);
        for (group, task) in scheme.groups.iter().zip(&self.tasks) {
            for &unit in group.units.iter().filter(|&&unit| view.table.stands(unit)) {
                let advances = matches!(self.wish(unit).intent, Intent::Close { .. });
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
        let free = count == 0.0 || others == 1 || nearest as f32 <= scheme.stride || self.committed;
        self.line = if free || scheme.doctrine.plan == Plan::Random {
            f32::MAX
        } else {
            sum / count + scheme.stride
        };
    }

    /// Moves a unit as `intent` asks, as far as `allowance` goes. Returns whether it moved.
    pub fn carry_out(
        &self,
        scheme: &Scheme,
        table: &mut Table,
        (unit, me): (usize, &Seen),
        intent: Intent,
        allowance: Length,
    ) -> bool {
        let (rect, forward) = (*table.rect(unit), Table::forward(scheme.side));
        match intent {
            Intent::Close { enemy, short } if table.stands(enemy) => {
                let gap = table.gap(unit, enemy);
                let to = table.rect(enemy).nearest(rect.centre);
                let way = to - rect.centre;
                // From afar the line goes straight on; only near the enemy does each unit pick its own way.
                let in_line = gap > me.at_hand().max(short)
                    && way.dot(forward) > way.x.abs()
                    && table.terrain.way_round(rect.centre, to, 0.0).is_none();
                if !in_line {
                    return table.close_on(unit, enemy, allowance, short);
                }
                let line = if me.arm == Arm::Artillery {
                    self.line - scheme.stride / 2.0
                } else {
                    self.line
                };
                let distance =
                    (line - rect.front().dot(forward)).min((gap - short) as f32).max(0.0);
                table.march(unit, rect.centre + forward * distance, forward, allowance)
            }
            Intent::Support(friend) if table.stands(friend) => {
                let lead = table.rect(friend);
                let to =
                    lead.centre - forward * (lead.extent().y + scheme.support_gap() + rect.half.y);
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
fn beyond_the_flank(scheme: &Scheme, table: &Table) -> Vec2 {
    let right = scheme.side.sign() as f32;
    let outward = if scheme.doctrine.wing == Wing::Right { right } else { -right };
    let mut end = vec2(f32::MIN, 0.0);
    table.around(Vec2::ZERO, table.half.length(), scheme.side.other(), |enemy| {
        let rect = table.rect(enemy);
        let edge = rect.centre.x * outward + rect.extent().x;
        if edge > end.x {
            end = vec2(edge, rect.centre.y);
        }
    });
    vec2(
        (end.x + scheme.stride * 1.25).min(table.half.x - scheme.stride / 2.0).max(0.0) * outward,
        end.y,
    )
}
