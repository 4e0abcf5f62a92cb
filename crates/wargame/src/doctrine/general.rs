//! One side's commander: each turn he gives every brigade a task and every unit an intent.

use engine::dice::Dice;
use glam::{Vec2, vec2};

use super::expert::Expert;
use super::line_up::Role;
use super::settings::Wing;
use super::stations::Drill;
use super::tactics::Tactics;
use super::task::{Brigade, Station, Target, Task};
use super::{BattlePlan, Intent, LineUp, Plan, RankedIntent, UnitView, View, Weight};
use crate::army::Arm;
use crate::field::{BattleRecord, Field, Length, Table};

/// What the draws are for.
const LEADING: u32 = 6;

/// One side's automatic commander, and what he has decided this turn.
#[derive(Clone, Debug)]
pub struct General {
    pub line_up: LineUp,
    first: usize,
    /// For each of the side's units.
    intents: Vec<RankedIntent>,
    targets: Vec<Option<Target>>,
    stations: Vec<Station>,
    /// The side's units, foremost first, each after the gap to its enemy.
    order: Vec<(Length, usize)>,
    /// For each group.
    brigades: Vec<Brigade>,
    expert: Option<Box<Expert>>,
    /// The flank march has got round.
    turned: bool,
    committed: bool,
    /// He means to stand, and let the enemy come.
    pub defending: bool,
    pub withdrawing: bool,
    pub holding_fire: bool,
    /// Senior officers join units, as brigadiers do.
    pub seniors_lead: bool,
}

impl General {
    pub fn new(plan: &BattlePlan, line_up: LineUp, record: &BattleRecord, prowess: &[f32]) -> Self {
        let (count, is_expert) = (plan.units.len(), plan.doctrine.plan == Plan::Expert);
        let brigade = Brigade { task: Task::Hold, heading: Vec2::ZERO, urge: 0.0 };
        Self {
            expert: is_expert.then(|| Box::new(Expert::new(plan, line_up.luck, record, prowess))),
            seniors_lead: is_expert
                && count > 1
                && line_up.luck.of(LEADING, 0).share() < plan.doctrine.weights[Weight::SeniorsLead],
            line_up,
            first: plan.units.start,
            intents: vec![RankedIntent::NONE; count],
            targets: vec![None; count],
            stations: vec![Station::default(); count],
            order: plan.units.clone().map(|unit| (0, unit)).collect(),
            brigades: vec![brigade; plan.groups.len()],
            turned: false,
            committed: false,
            defending: false,
            withdrawing: false,
            holding_fire: plan.doctrine.open_fire > 0,
        }
    }

    #[inline]
    pub fn ranked_intent(&self, unit: usize) -> RankedIntent {
        self.intents[unit - self.first]
    }

    /// The enemy that a unit had its eye on as the turn began.
    pub fn enemy_of(&self, unit: usize) -> Option<usize> {
        self.targets[unit - self.first].map(|target| target.enemy)
    }

    /// The enemy that he would have a unit fire on, if he has picked one.
    pub fn mark_of(&self, unit: usize) -> Option<usize> {
        self.expert.as_ref()?.mark_of(unit)
    }

    /// How much good an officer would do a unit that stands: none, at zero or less.
    #[inline]
    pub(super) fn need_for_officer(&self, unit: usize, view: &UnitView) -> f32 {
        match (&self.expert, self.ranked_intent(unit).intent) {
            (Some(expert), _) => expert.need_for_officer(unit) + f32::from(view.shaken) / 2.0,
            (None, Intent::Charge(_)) => 2.0,
            (None, _) => f32::from(view.shaken),
        }
    }

    /// His units in the order in which to move them: the foremost first, to make room for the rest.
    pub fn order_of_march(&self) -> impl Iterator<Item = usize> + Clone {
        self.order.iter().map(|own| own.1)
    }

    /// `reaches` says whether a new task gets through to a command this turn.
    pub fn plan(
        &mut self,
        plan: &BattlePlan,
        view: &View,
        reaches: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
    ) {
        let nearest = self.look(plan, view.table);
        let urge = self.take_stock(plan, view, nearest);
        for (index, group) in plan.groups.iter().enumerate() {
            if self.withdrawing || reaches(group.command) {
                let task = self.task_for(plan, view, self.line_up.roles[index], nearest);
                self.brigades[index] = Brigade { task, urge, ..self.brigades[index] };
            }
        }
        let whim = &mut |unit, choices| dice.pick(Tactics::WHIM.of(unit as u16), choices);
        self.give_intents(plan, view, nearest, whim);
    }

    fn give_intents(
        &mut self,
        plan: &BattlePlan,
        view: &View,
        nearest: Length,
        whim: &mut dyn FnMut(usize, usize) -> usize,
    ) {
        let Self { line_up, intents, targets, stations, order, brigades, first, .. } = self;
        let drill = Drill { plan, view, line_up, targets, nearest };
        drill.post(brigades, stations);
        drill.send_for_objectives(stations);
        drill.form_bridgehead(stations);
        for (gap, unit) in order.iter_mut() {
            *gap = targets[*unit - *first].map_or(Length::MAX, |target| target.gap);
        }
        order.sort_by_key(|own| own.0);
        intents.fill(RankedIntent::NONE);
        let mut waypoint = None;
        for (group, &Brigade { task, .. }) in plan.groups.iter().zip(&*brigades) {
            if task == Task::Sweep {
                waypoint.get_or_insert_with(|| beyond_the_flank(plan, line_up.wing, view.table));
            }
            for &unit in group.units.iter().filter(|&&unit| view.table.stands(unit)) {
                let (me, station) = (&view.units[unit], stations[unit - *first]);
                let is_experts = self.expert.is_some()
                    && drill.leaves_a_choice(unit, station)
                    && task != Task::Withdraw;
                let Some(chosen) = targets[unit - *first].filter(|_| !is_experts) else { continue };
                let luck = line_up.luck.of(LEADING + view.turn, unit);
                let tactics = Tactics::new(plan, view, (unit, station), chosen, luck);
                let ranked = tactics.ranked_intent(task, waypoint, whim);
                self.turned |= task == Task::Sweep
                    && !matches!(ranked.intent, Intent::March(_) | Intent::Support(_))
                    && me.arm != Arm::Artillery;
                intents[unit - *first] = ranked;
            }
        }
        if let Some(expert) = self.expert.as_mut().filter(|_| !self.withdrawing) {
            expert.decide(&drill, (brigades, stations), order, intents);
        }
    }

    /// Gives each unit a target. Returns the least gap between the armies.
    fn look(&mut self, plan: &BattlePlan, table: &Table) -> Length {
        let mut least = Length::MAX;
        for (unit, chosen) in plan.units.clone().zip(&mut self.targets) {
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

    /// Returns the expert's urge to advance.
    fn take_stock(&mut self, plan: &BattlePlan, view: &View, nearest: Length) -> f32 {
        let doctrine = &plan.doctrine;
        let [own, theirs] =
            [plan.side, plan.side.other()].map(|side| view.table.record.strain(side));
        self.committed |= own > 0.0 || theirs > 0.0;
        self.withdrawing |= own >= doctrine.withdraw;
        self.holding_fire &= nearest > doctrine.open_fire;
        let urge = self.expert.as_ref().map(|expert| expert.urge(plan, view));
        // A defender who would lose by waiting gives that up when half the time has gone.
        let must_move = view.leader == Some(plan.side.other())
            && 2 * view.turn > view.last_turn
            && doctrine.counterattack < 1.0;
        let stands = theirs - own < doctrine.counterattack.max(1e-6) && !must_move;
        self.defending = urge.map_or(doctrine.plan == Plan::Defend && stands, |urge| urge <= 0.0);
        urge.unwrap_or(0.0).max(0.0)
    }

    fn task_for(&self, plan: &BattlePlan, view: &View, role: Role, nearest: Length) -> Task {
        let (doctrine, has_suffered) = (&plan.doctrine, view.table.record.strain(plan.side) > 0.0);
        let is_joined = nearest as f32 <= plan.stride / 2.0 || self.committed;
        match role {
            _ if self.withdrawing => Task::Withdraw,
            Role::Reserve if self.committed && (!self.defending || has_suffered) => Task::Advance,
            Role::Line if self.defending && is_joined => Task::Assist,
            _ if self.defending => Task::Hold,
            Role::Sweep if !self.turned => Task::Sweep,
            Role::Line | Role::Reserve if view.turn <= doctrine.wait => Task::Hold,
            Role::Reserve => Task::Follow,
            _ => Task::Advance,
        }
    }
}

/// A point outside the enemy's flank, level with the unit that stands there.
fn beyond_the_flank(plan: &BattlePlan, wing: Wing, table: &Table) -> Vec2 {
    let right = plan.side.sign() as f32;
    let outward = if wing == Wing::Right { right } else { -right };
    let mut end = vec2(f32::MIN, 0.0);
    table.around(Vec2::ZERO, table.half.length(), plan.side.other(), |enemy| {
        let rect = table.rect(enemy);
        let edge = rect.centre.x * outward + rect.extent().x;
        if edge > end.x {
            end = vec2(edge, rect.centre.y);
        }
    });
    vec2(
        (end.x + plan.stride * 1.25).min(table.half.x - plan.stride / 2.0).max(0.0) * outward,
        end.y,
    )
}
