//! What a commander settles before one battle: who stands in front, behind and on the wing, and in
//! what formation.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::settings::Wing;
use super::{BattlePlan, Duellist, Judge, Luck, Plan, Posture, UnitView, Weight};
use crate::army::{Arm, Side};
use crate::field::{Aspect, Cover, Footprint};

/// A unit is tried against this many of the enemy's.
const SAMPLE: usize = 3;
// What each draw is for.
const PLAN: u32 = 1;
const RANK: u32 = 2;
const BRIGADE: u32 = 3;

/// A group's part in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Line,
    Reserve,
    /// Goes round the enemy's flank.
    Sweep,
}

/// One side's plan for one battle.
#[derive(Clone, Debug)]
pub struct LineUp {
    pub(super) luck: Luck,
    first: usize,
    /// For each group.
    pub(super) roles: Vec<Role>,
    /// For each of the side's units: the one that it stands behind, and its formation.
    leads: Vec<Option<u16>>,
    postures: Vec<Posture>,
    pub(super) wing: Wing,
    /// All the horse goes on that wing.
    pub(super) masses_horse: bool,
    /// Between neighbours in a line.
    pub(super) interval: f32,
    /// The width of his widest unit, as listed.
    pub(super) frontage: f32,
    /// How far to the right of the enemy's centre the army is aimed.
    pub(super) oblique: f32,
}

/// A few of the enemy's foot and horse, from all through his list.
fn sample(judge: &Judge, enemy: &BattlePlan) -> ArrayVec<Duellist, SAMPLE> {
    let step = enemy.units.len().div_ceil(SAMPLE);
    enemy.units.clone().skip(step / 2).step_by(step).map(|unit| judge.duellist(unit)).collect()
}

/// The harm that a unit does by fire, and its gain from a charge, against one enemy.
fn blows(judge: &Judge, pair: [Duellist; 2]) -> (f32, f32) {
    let (me, harm) = (&judge.units[pair[0].unit], |own: super::Harm| own.routs + own.lost);
    let volley =
        (me.reach > 0).then(|| harm(judge.volley(pair, me.close.max(me.reach / 2), Cover::Open)));
    let charge =
        (me.charge > 0).then(|| judge.odds(&judge.charge(pair, Aspect::Front, Cover::Open)));
    (volley.unwrap_or(0.0), charge.map_or(0.0, |own| harm(own.harm(1)) - harm(own.harm(0))))
}

/// The harm that each unit can do to the other army, where the average unit's is 1.
pub fn prowess(plans: &[BattlePlan; 2], judge: &Judge) -> Vec<f32> {
    let samples = plans.each_ref().map(|plan| sample(judge, plan));
    let of = |plan: &BattlePlan, unit: usize| {
        let (enemies, me) = (&samples[plan.side.other()], &judge.units[unit]);
        let own = judge.duellist(unit);
        // The further it shoots, the more volleys it gets.
        let volleys = 1.0 + me.reach as f32 / plan.stride;
        let harm = |&enemy| {
            let (volley, charge) = blows(judge, [own, enemy]);
            volley * volleys + (charge + 0.5).max(0.0) * f32::from(me.charge > 0) / 2.0
        };
        0.01 + enemies.iter().map(harm).sum::<f32>() / enemies.len() as f32
    };
    let each = plans.iter().flat_map(|plan| plan.units.clone().map(move |unit| of(plan, unit)));
    let mut all: Vec<f32> = each.collect();
    let mean = all.iter().sum::<f32>() / all.len() as f32;
    all.iter_mut().for_each(|own| *own /= mean);
    all
}

impl LineUp {
    /// Everyone in one line, as listed.
    pub(super) fn plain(plan: &BattlePlan, units: &[UnitView], luck: Luck) -> Self {
        Self {
            luck,
            first: plan.units.start,
            roles: vec![Role::Line; plan.groups.len()],
            leads: vec![None; plan.units.len()],
            postures: units[plan.units.clone()].iter().map(|unit| unit.posture).collect(),
            wing: plan.doctrine.wing.unwrap_or(Wing::Right),
            masses_horse: false,
            interval: plan.stride / 8.0,
            frontage: plan.stride,
            oblique: 0.0,
        }
    }

    /// `footprints` are both armies', as listed.
    pub fn new(
        [plan, enemy]: [&BattlePlan; 2],
        (judge, prowess): (&Judge, &[f32]),
        footprints: &[Footprint],
        luck: Luck,
    ) -> Self {
        let (mut line_up, doctrine) = (Self::plain(plan, judge.units, luck), &plan.doctrine);
        let (weights, mut draws) = (&doctrine.weights, luck.of(PLAN, 0));
        line_up.frontage =
            footprints[plan.units.clone()].iter().fold(0.0, |most, own| own.width.max(most));
        let (mut supports, mut by_strength) = (weights[Weight::Supports], 1.0);
        if doctrine.plan == Plan::Expert {
            let [own, theirs] = [plan, enemy].map(|army| {
                footprints[army.units.clone()].iter().map(|own| own.width).sum::<f32>()
            });
            supports +=
                weights[Weight::MatchFront] * (1.0 - theirs / own) + draws.either_way() / 10.0;
            by_strength = weights[Weight::WeakBehind];
            let wing = if draws.share() < 0.5 { Wing::Right } else { Wing::Left };
            line_up.wing = doctrine.wing.unwrap_or(wing);
            line_up.masses_horse = draws.share() < weights[Weight::MassedHorse];
            line_up.interval =
                plan.stride * weights[Weight::Interval].max(0.02) * (0.75 + draws.share() / 2.0);
            let right = if line_up.wing == Wing::Right { 1.0 } else { -1.0 };
            line_up.oblique = right * plan.stride * weights[Weight::Oblique] * 2.0 * draws.share();
            line_up.choose_formations(plan, judge, enemy);
        }
        let strength = |unit| prowess[unit] * by_strength + luck.of(RANK, unit).share() / 2.0;
        line_up.hold_back(plan, judge.units, [supports, weights[Weight::Reserve]], strength);
        line_up
    }

    /// Whoever deploys second may put his horse opposite the enemy's, if he is an expert who is
    /// free to.
    pub fn answer(line_ups: &mut [Self; 2], plans: &[BattlePlan; 2]) {
        let [red, blue] = line_ups.each_ref().map(|own| own.luck.of(PLAN, 1).share());
        let second = if red > blue { Side::Red } else { Side::Blue };
        let (doctrine, theirs) = (&plans[second].doctrine, line_ups[second.other()].wing);
        let own = &mut line_ups[second];
        let meets = own.luck.of(PLAN, 2).share() < doctrine.weights[Weight::MeetHorse];
        // His right is opposite the enemy's left.
        if doctrine.wing.is_none() && (own.wing == theirs) == meets {
            own.wing = if own.wing == Wing::Right { Wing::Left } else { Wing::Right };
            own.oblique = -own.oblique;
        }
    }

    /// Puts the weakest behind. `chosen` are the shares in support and in reserve, where the
    /// doctrine sets none.
    pub(super) fn hold_back(
        &mut self,
        plan: &BattlePlan,
        units: &[UnitView],
        chosen: [f32; 2],
        strength: impl Fn(usize) -> f32,
    ) {
        let (doctrine, luck) = (&plan.doctrine, self.luck);
        // A set share is rounded as the manual says. A chosen one is rounded by chance, so that it
        // has no steps.
        let count = |of: usize, given: Option<f32>, rounding: f32, chosen: f32, number: usize| {
            let by_chance = (chosen.clamp(0.0, 0.5), luck.of(PLAN, 1 + number).share());
            let (share, rounding) = given.map_or(by_chance, |share| (share, rounding));
            ((of as f32 * share + rounding) as usize).min(of.saturating_sub(1))
        };
        let mut foot = SmallVec::<[_; 16]>::new();
        for (index, group) in plan.groups.iter().enumerate() {
            let is_free_foot = |unit: &usize| {
                units[*unit].arm == Arm::Infantry
                    && plan.is_drawn_up(*unit)
                    && plan.block_of(*unit).is_empty()
            };
            foot.clear();
            foot.extend(group.units.iter().copied().filter(is_free_foot).map(|u| (strength(u), u)));
            foot.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            // Rounding is kind to a brigade of three, which puts one behind.
            let behind = count(foot.len(), doctrine.supports, 0.25, chosen[0], 1 + index)
                .min(foot.len() / 2);
            let front = foot.len() - behind;
            for (place, &(_, unit)) in foot[front..].iter().enumerate() {
                self.follow(unit, foot[(2 * place + 1) * front / (2 * behind)].1);
            }
        }
        let brigades =
            || (0..plan.groups.len()).filter(|&own| plan.groups[own].arm == Arm::Infantry);
        let held = count(brigades().count(), doctrine.reserve, 0.0, chosen[1], 0);
        foot.clear();
        for (index, units) in brigades().map(|index| (index, &plan.groups[index].units)) {
            if units.iter().all(|&unit| plan.is_drawn_up(unit)) {
                foot.push((units.iter().map(|&unit| strength(unit)).sum(), index));
            }
        }
        foot.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        foot.iter().take(held).for_each(|&(_, index)| self.roles[index] = Role::Reserve);
        if doctrine.plan == Plan::Flank {
            self.choose_sweep(plan);
        }
    }

    /// The horse goes round; an army without any sends a foot brigade, if it can spare one.
    fn choose_sweep(&mut self, plan: &BattlePlan) {
        let has_horse = plan.groups.iter().any(|group| group.arm == Arm::Cavalry);
        let arm = if has_horse { Arm::Cavalry } else { Arm::Infantry };
        let roles = plan.groups.iter().zip(&mut self.roles);
        let mut able: Vec<_> =
            roles.filter(|(group, role)| group.arm == arm && **role == Role::Line).collect();
        self.luck.of(BRIGADE, 0).shuffle(&mut able);
        let stay = if has_horse { 0 } else { (able.len().max(2) - 1).max(1) };
        able.into_iter().skip(stay).for_each(|(_, role)| *role = Role::Sweep);
    }

    /// Each unit takes the formation in which it fares best against this enemy. A brigade shares
    /// one leaning, so that its like units agree.
    fn choose_formations(&mut self, plan: &BattlePlan, judge: &Judge, enemy: &BattlePlan) {
        let (weights, enemies) = (&plan.doctrine.weights, sample(judge, enemy));
        for (index, group) in plan.groups.iter().enumerate() {
            let mut draws = self.luck.of(BRIGADE, 1 + index);
            let leanings = [
                (Posture::Fighting, 0.0),
                (Posture::Marching, weights[Weight::Column] + draws.either_way() / 10.0),
                (Posture::Skirmish, weights[Weight::Skirmish] + draws.either_way() / 10.0),
            ];
            for &unit in group.units.iter().filter(|&&unit| plan.is_drawn_up(unit)) {
                let me = &judge.units[unit];
                if me.keeps_formation
                    || me.stance.is_some()
                    || me.arm == Arm::Artillery
                    || me.posture != Posture::Fighting
                {
                    continue;
                }
                let edge = |posture: Posture| {
                    let own = Duellist { posture, ..judge.duellist(unit) };
                    let against = |&enemy| {
                        let (given, taken) =
                            (blows(judge, [own, enemy]), blows(judge, [enemy, own]));
                        given.0 - taken.0 + (given.1.max(0.0) - taken.1.max(0.0)) / 2.0
                    };
                    enemies.iter().map(against).sum::<f32>() / enemies.len() as f32
                };
                // Horse is drawn up in anything but line only on the odds' clear advice.
                let leaning_of = |own: Posture, leaning: f32| match (me.arm, own) {
                    (Arm::Cavalry, Posture::Marching | Posture::Skirmish) => leaning.min(-0.1),
                    _ => leaning,
                };
                let open = leanings
                    .iter()
                    .filter(|own| own.0 == Posture::Fighting || me.postures.has(own.0));
                if open.clone().count() > 1 {
                    let best = open
                        .map(|&(own, leaning)| (edge(own) + leaning_of(own, leaning), own))
                        .max_by(|a, b| a.0.total_cmp(&b.0));
                    self.postures[unit - self.first] = best.map_or(me.posture, |best| best.1);
                }
            }
        }
    }

    pub(super) fn follow(&mut self, unit: usize, lead: usize) {
        self.leads[unit - self.first] = Some(lead as u16);
    }

    #[inline]
    pub(super) fn lead(&self, unit: usize) -> Option<usize> {
        self.leads[unit - self.first].map(usize::from)
    }

    /// The formation that a unit starts in.
    #[inline]
    pub fn posture(&self, unit: usize) -> Posture {
        self.postures[unit - self.first]
    }
}
