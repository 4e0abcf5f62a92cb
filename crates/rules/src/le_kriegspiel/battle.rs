//! A battle. The sides take turns, and every unit does what its doctrine wants.

use std::sync::Arc;

use arrayvec::ArrayVec;
use engine::dice::{Dice, Expression};
use engine::input::{Diagnostics, Fault};
use glam::Vec2;
use wargame::army::{Arm, Side};
use wargame::doctrine::{ARMS_LENGTH, Intent, Post, Posture, Postures, Profile, UnitView, post};
use wargame::field::{Field, Footprint, Presence, Table};
use wargame::mechanics::Marker;
use wargame::mechanics::battle::{BattleRules, Battlefield, Scenario};

use super::book::Book;
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{First, Formation, Staff};

/// Both armies as these rules see them: all that no trial changes.
pub(super) struct Armies {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    /// Each unit as it is listed.
    views: Vec<UnitView>,
    /// For each side.
    units: [Vec<usize>; 2],
    staffs: [Staff; 2],
}

/// All that changes in the course of one battle.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    seen: Vec<UnitView>,
    /// What each unit last set out to do. Foot goes on with it as it changes formation.
    errands: Vec<Intent>,
    staff: [ArrayVec<Vec2, { Staff::Three as usize }>; 2],
    first: Side,
}

impl Troop {
    fn view(&self, book: &Book) -> UnitView {
        let (seen, weapon) = (Unit::muster(self, 1).seen(self), self.weapon.as_ref());
        let class =
            (self.kind, weapon.map(|own| &own.id), self.figures, self.weight, self.formation);
        let can_take = |posture| {
            let formation = self.formation_for(posture);
            formation != self.formation && self.formations.contains(&formation)
        };
        // Horse that has not picked its mark waits out of musket shot.
        let waits = self.arm == Arm::Cavalry && self.stance.is_none();
        UnitView {
            profile: Profile::new(Profile::class((class, self.fields, &self.drill)), (0, 0), 0),
            postures: Postures::that(can_take),
            keeps_formation: self.keeps_formation,
            stand_off: seen.stand_off + if waits { self.pace / 2 } else { 0 },
            close: weapon.map_or(0, |weapon| weapon.ranges[0]),
            arc: book.arc,
            ..seen
        }
    }
}

impl Armies {
    pub fn new(
        book: Arc<Book>,
        scenario: &Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let troops = scenario.troops(diagnostics, |row, (_, name), stance, diagnostics| {
            Troop::read(&book, row, name, stance, diagnostics)
        });
        let [red, blue] = scenario.armies.each_ref().map(|army| {
            let commands = &army.roster.commands;
            for kind in commands[1..].iter().filter_map(|command| command.officer.get("type")) {
                let fault =
                    Fault::new("this officer changes nothing: these rules have no generals")
                        .help("give the C-in-C a `staff` instead");
                diagnostics.warn(fault.at(kind.place()));
            }
            diagnostics
                .take(commands[0].officer.word("staff"))
                .map(|own| own.unwrap_or(Staff::None))
        });
        let units =
            scenario.battle_plans.each_ref().map(|battle_plan| battle_plan.units.clone().collect());
        let views = troops.iter().flatten().map(|troop| troop.view(&book)).collect();
        Some(Self { book, troops: troops?, views, units, staffs: [red?, blue?] })
    }

    #[inline]
    fn seen(&self, unit: usize, own: &Unit, supported: bool) -> UnitView {
        let (troop, fresh) = (&self.troops[unit], &self.views[unit]);
        let (seen, is_stuck) = (own.seen(troop), own.beaten || own.formation == Formation::Square);
        UnitView {
            profile: own.profile(fresh.profile.class, supported),
            posture: match own.formation {
                formation if formation == troop.formation => Posture::Fighting,
                Formation::Square => Posture::Square,
                _ => Posture::Marching,
            },
            march: if is_stuck { 0 } else { troop.pace },
            charge: seen.charge,
            reach: if seen.shaken { 0 } else { seen.reach },
            shaken: seen.shaken,
            ..*fresh
        }
    }

    /// Each staff officer rides to a router that can still reform, or else behind the army.
    fn ride(&self, side: Side, state: &mut State, battlefield: &Battlefield, ride: f32) {
        let (table, units) = (&battlefield.table, &self.units[side]);
        let mut routers = units.iter().filter(|&&unit| {
            table.presence(unit) == Presence::Routing && !state.units[unit].is_shattered()
        });
        for at in &mut state.staff[side] {
            let view = (table, &state.seen[..], &battlefield.generals[side]);
            if let Some(&router) = routers.next() {
                *at = at.move_towards(table.rect(router).centre, ride);
            } else if let Some(Post::At(place)) =
                post(view, units, (*at, ride), (false, self.book.rally.staff_within), |_| true)
            {
                *at = place;
            }
        }
    }

    /// One side's turn: its routers, then its attacks, its moves and its fire.
    fn play(
        &self,
        scenario: &Scenario,
        side: Side,
        (state, battlefield): (&mut State, &mut Battlefield),
        dice: &mut impl Dice,
    ) {
        for (unit, own) in
            state.units.iter().enumerate().filter(|own| battlefield.table.stands(own.0))
        {
            let mut supported = false;
            battlefield.table.beside(unit, self.book.support_within, |_| supported = true);
            state.seen[unit] = self.seen(unit, own, supported);
        }
        battlefield.plan(scenario, side, (&state.seen, self), |_| true, dice);
        self.ride(side, state, battlefield, self.book.moves.staff);
        let general = &battlefield.generals[side];
        let units = || general.order_of_march();
        let play = &mut Play {
            book: &self.book,
            troops: &self.troops,
            units: &mut state.units,
            field: &mut battlefield.table,
        };
        let goes_on = |play: &Play<Table>| play.field.beaten() == [false; 2];
        for unit in units() {
            if !play.field.is_present(unit) {
                continue;
            }
            play.begin(unit, dice);
            match general.ranked_intent(unit).intent {
                _ if play.units[unit].turn.done => {}
                _ if !play.field.stands(unit) => play.rally_or_run(unit, &state.staff[side], dice),
                _ if play.units[unit].is_shattered() => play.withdraw(unit, dice),
                Intent::Charge(enemy) if play.can_reach(unit, enemy) => {
                    play.declare(unit, enemy, dice);
                }
                _ => {}
            }
        }
        for unit in units() {
            while let Some(target) = play.units[unit].turn.attacks.filter(|_| goes_on(play)) {
                play.press(unit, usize::from(target), dice);
            }
        }
        for unit in units() {
            if !play.is_free(unit) || !goes_on(play) {
                continue;
            }
            let (troop, errand) = (&self.troops[unit], &mut state.errands[unit]);
            match general.ranked_intent(unit).intent {
                Intent::Form(posture) => {
                    play.form(unit, troop.formation_for(posture), dice);
                    // A road move allows no change of formation, so a new column waits a turn.
                    if play.units[unit].formation == Formation::Column {
                        continue;
                    }
                }
                // It cannot charge without a change of front, so it comes round first.
                Intent::Charge(enemy) => *errand = Intent::Close { enemy, short: ARMS_LENGTH },
                // Horse comes no nearer than it must to gallop.
                Intent::Close { enemy, short }
                    if troop.arm == Arm::Cavalry && play.field.gap(unit, enemy) > troop.charge =>
                {
                    *errand = Intent::Close { enemy, short: short.max(troop.charge) };
                }
                intent => *errand = intent,
            }
            if *errand != Intent::Hold && play.is_free(unit) {
                play.march(&scenario.battle_plans[side], (unit, &state.seen[unit]), *errand, dice);
            }
        }
        for unit in units().filter(|_| !general.holding_fire) {
            if let Some(shot) = play.shot(unit).filter(|_| goes_on(play)) {
                play.fire(unit, shot, dice);
            }
        }
        play.end_turn();
    }
}

impl BattleRules for Armies {
    type State = State;

    const COUNTS: &'static str = "figure";

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].bases
    }

    fn view(&self, unit: usize, bases: u8) -> UnitView {
        self.seen(unit, &Unit::muster(&self.troops[unit], bases), false)
    }

    fn footprint(&self, unit: usize, bases: u8, posture: Posture) -> Footprint {
        self.book.footprint(&self.troops[unit], self.troops[unit].formation_for(posture), bases)
    }

    fn muster(
        &self,
        scenario: &Scenario,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> State {
        let starts = self.troops.iter().zip(&battlefield.table.record.starts);
        let muster = |(unit, (troop, figures)): (usize, (&Troop, &u8))| Unit {
            formation: troop.formation_for(battlefield.posture(unit)),
            ..Unit::muster(troop, figures / troop.figures)
        };
        let units: Vec<Unit> = starts.enumerate().map(muster).collect();
        let first = self.book.first_side(dice);
        // A side that is named keeps the first move when the armies change ends.
        let first = if self.book.first == First::Roll { first } else { scenario.colour(first) };
        dice.narrate(|| format!("{} moves first.", scenario.armies[first].name));
        let mut state = State {
            seen: units.iter().enumerate().map(|(unit, own)| self.seen(unit, own, false)).collect(),
            errands: vec![Intent::Hold; units.len()],
            staff: self.staffs.map(|staff| (0..staff as usize).map(|_| Vec2::ZERO).collect()),
            units,
            first,
        };
        Side::BOTH.into_iter().for_each(|side| self.ride(side, &mut state, battlefield, f32::MAX));
        state
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        for side in [state.first, state.first.other()] {
            if battlefield.table.beaten() != [false; 2] {
                return;
            }
            self.play(scenario, side, (state, battlefield), dice);
        }
    }

    fn stands(&self, state: &State, unit: usize) -> u8 {
        state.units[unit].figures
    }

    fn condition(&self, state: &State, unit: usize) -> String {
        state.units[unit].condition(&self.troops[unit])
    }

    fn officers(&self, scenario: &Scenario, state: &State, _: &Battlefield) -> Vec<Marker> {
        let markers = |side: Side| {
            state.staff[side].iter().map(move |&at| Marker {
                name: scenario.call(side, "staff"),
                side: Some(scenario.colour(side)),
                radius: self.book.rally.staff_within,
                at,
            })
        };
        Side::BOTH.into_iter().flat_map(markers).collect()
    }

    fn plays(&self, path: &str) -> bool {
        let needs_staff = ["movement.staff", "rally.staff-within"].contains(&path);
        self.book.plays(path, &self.troops, None)
            && !(needs_staff && self.staffs == [Staff::None; 2])
    }
}
