//! A battle. These rules have no orders, so every unit does what its doctrine wants.

use std::sync::Arc;

use engine::dice::{Dice, Dist, Expression};
use engine::input::{Diagnostics, Fault, Word};
use glam::Vec2;
use wargame::army::Side;
use wargame::doctrine::{
    ARMS_LENGTH, BattlePlan, General, Intent, Post, Posture, Postures, Profile, UnitView, post,
};
use wargame::field::{Field, Footprint, Ground, Length, Table};
use wargame::mechanics::Marker;
use wargame::mechanics::battle::{BattleRules, Battlefield, Scenario};

use super::book::Book;
use super::initiative::Bid;
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{ABILITY, Formation, Leader, Nerve};

/// Both armies as these rules see them: all that no trial changes.
pub(super) struct Armies {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    /// Each unit as it is listed.
    views: Vec<UnitView>,
    /// For each side: its C-in-C's ability, its units, and one of them from its largest faction.
    abilities: [Dist; 2],
    units: [Vec<usize>; 2],
    typical: [usize; 2],
}

/// All that changes in the course of one battle.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    seen: Vec<UnitView>,
    commanders: [(Leader, Vec2); 2],
}

impl Troop {
    fn view(&self, book: &Book) -> UnitView {
        let (effective, reach) =
            self.weapon.as_ref().map_or((0, 0), |own| (own.effective, own.reach(Ground::Open)));
        let weapon = self.weapon.as_ref().map(|weapon| &weapon.id);
        let can_take = |posture| {
            let formation = self.formation_for(posture);
            formation != self.formation && self.formations.contains(&formation)
        };
        UnitView {
            arm: self.arm,
            profile: Profile::new(
                Profile::class((
                    self.kind,
                    weapon,
                    self.morale,
                    self.formation,
                    self.fields,
                    &self.drill,
                )),
                (0, 0),
                0,
            ),
            stance: self.stance,
            postures: Postures::that(can_take),
            keeps_formation: self.keeps_formation,
            pace: self.pace,
            charge: self.charge,
            stand_off: ARMS_LENGTH,
            moves_or_fires: true,
            close: effective,
            arc: book.arc,
            effective,
            reach,
            ..UnitView::NOTHING
        }
    }
}

impl Armies {
    pub fn new(
        book: Arc<Book>,
        scenario: &Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let troops = scenario.troops(diagnostics, |row, called, stance, diagnostics| {
            Troop::read(&book, row, called, stance, diagnostics)
        });
        let [red, blue] = scenario.armies.each_ref().map(|army| {
            let commands = &army.roster.commands;
            for kind in commands[1..].iter().filter_map(|command| command.officer.get("type")) {
                let fault = Fault::new(
                    "this officer changes nothing: of the generals, these rules know only the \
                     C-in-C",
                );
                diagnostics.warn(
                    fault.at(kind.place()).help("give the brigade's units a `leader` instead"),
                );
            }
            let given = commands[0].officer.item("leadership");
            diagnostics.take(given.and_then(|item| {
                item.map_or(Ok(book.leaders.ability.clone()), |item| {
                    book.leaders.read(item, &Leader::ALL[1..])
                })
            }))
        });
        let troops = troops?;
        let units = scenario
            .battle_plans
            .each_ref()
            .map(|battle_plan| battle_plan.units.clone().collect::<Vec<_>>());
        let typical = units.each_ref().map(|units| {
            let kin = |unit: usize| {
                units.iter().filter(|&&other| troops[other].faction == troops[unit].faction).count()
            };
            units.iter().copied().min_by_key(|&unit| usize::MAX - kin(unit)).unwrap_or(0)
        });
        let views = troops.iter().map(|troop| troop.view(&book)).collect();
        Some(Self { book, troops, views, abilities: [red?, blue?], units, typical })
    }

    #[inline]
    fn seen(&self, unit: usize, own: &Unit, ground: Ground) -> UnitView {
        let (troop, fresh) = (&self.troops[unit], &self.views[unit]);
        let postures = [Posture::Fighting, Posture::Marching, Posture::Square, Posture::Skirmish];
        UnitView {
            profile: own.profile(fresh.profile.class),
            posture: postures
                .into_iter()
                .find(|&p| troop.formation_for(p) == own.formation)
                .unwrap_or(Posture::Fighting),
            postures: if ground == Ground::Street { Postures::default() } else { fresh.postures },
            march: if own.in_contact() || own.pinned > 0 { 0 } else { troop.pace },
            reach: troop.weapon.as_ref().map_or(0, |weapon| weapon.reach(ground)),
            in_melee: own.in_contact(),
            in_street: ground == Ground::Street,
            shaken: own.pinned > 0,
            ..*fresh
        }
    }

    /// Each C-in-C rides to his post behind the middle of his army, and they throw.
    fn initiative(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> Side {
        let within = self.book.initiative.commander_within as f32;
        let bids = Side::BOTH.map(|side| {
            let (ability, at) = &mut state.commanders[side];
            *at = self.ride(
                side,
                (&battlefield.table, &state.seen, &battlefield.generals[side]),
                (*at, self.book.ride),
            );
            let mut commander_near = false;
            battlefield.table.around(*at, within, side, |_| commander_near = true);
            let commander = *ability as i32 - Leader::Average as i32;
            Bid {
                name: &scenario.armies[side].name,
                tags: self.troops[self.typical[side]].tags,
                commander,
                commander_near,
            }
        });
        self.book.initiative.winner(bids, dice)
    }

    fn ride(
        &self,
        side: Side,
        view: (&Table, &[UnitView], &General),
        (at, ride): (Vec2, f32),
    ) -> Vec2 {
        match post(
            view,
            &self.units[side],
            (at, ride),
            (false, self.book.initiative.commander_within as f32 / 2.0),
            |_| true,
        ) {
            Some(Post::At(place)) => place,
            _ => at,
        }
    }

    fn manoeuvre(
        &self,
        play: &mut Play<Table>,
        (general, battle_plan): (&General, &BattlePlan),
        unit: usize,
        dice: &mut impl Dice,
    ) {
        let troop = &self.troops[unit];
        let intent = match general.ranked_intent(unit).intent {
            Intent::Hold => return,
            Intent::Form(posture) => return self.change_formation(play, unit, posture, dice),
            Intent::Charge(enemy) => Intent::Close { enemy, short: ARMS_LENGTH },
            Intent::Close { enemy, short }
                if !play.field.stands(enemy)
                    || short > ARMS_LENGTH && play.field.gap(unit, enemy) <= short =>
            {
                return;
            }
            intent => intent,
        };
        let allowance = self.book.allowance(play.who(unit), troop.pace, Length::MAX, dice);
        let presses =
            matches!(intent, Intent::Close { short: ARMS_LENGTH, .. }) && troop.stance.is_some();
        if intent.carry_out(battle_plan, play.field, unit, allowance) || presses {
            play.units[unit].turn.moved = true;
            dice.narrate(|| {
                let enemy = play.field.nearest_enemy(unit);
                let gap = enemy.map_or(String::new(), |enemy| {
                    format!(", and is {} from {}", play.gap(unit, enemy), play.who(enemy).0)
                });
                format!("{} moves{gap}.", troop.name)
            });
        }
    }

    /// It takes the move, and mutineers must pass a test to form square.
    fn change_formation(
        &self,
        play: &mut Play<Table>,
        unit: usize,
        posture: Posture,
        dice: &mut impl Dice,
    ) {
        let troop = &self.troops[unit];
        let formation = troop.formation_for(posture);
        if !troop.formations.contains(&formation)
            || play.field.ground(unit) == Ground::Street && !formation.suits_a_street()
        {
            return;
        }
        if formation == Formation::Square && troop.tests_for_square {
            play.units[unit].turn.moved = true;
            let nerve = self.book.morale.test(&play.fighter(unit), Default::default(), 0, dice);
            if nerve.kept(play.units, unit, None) != Nerve::Ok {
                return dice.narrate(|| format!("{} fails to form square.", troop.name));
            }
        }
        play.units[unit].turn.moved |= self.form(play, unit, formation, dice);
    }

    fn form(
        &self,
        play: &mut Play<Table>,
        unit: usize,
        formation: Formation,
        dice: &mut impl Dice,
    ) -> bool {
        let (troop, own) = (&self.troops[unit], &mut play.units[unit]);
        let fits = troop.formations.contains(&formation)
            && play.field.reshape(unit, || self.book.footprint(troop, formation, own.stands));
        if fits {
            own.formation = formation;
            dice.narrate(|| format!("{} forms {}.", troop.name, troop.drill.name(formation)));
        }
        fits
    }

    /// A unit that finds itself among houses breaks its ranks as it goes in.
    fn enter_streets(&self, play: &mut Play<Table>, dice: &mut impl Dice) {
        for unit in 0..self.troops.len() {
            if play.field.ground(unit) == Ground::Street
                && play.field.stands(unit)
                && !play.units[unit].formation.suits_a_street()
            {
                let _ = self.form(play, unit, Formation::OpenOrder, dice)
                    || self.form(play, unit, Formation::Column, dice);
            }
        }
    }
}

impl BattleRules for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].size
    }

    fn view(&self, unit: usize, stands: u8) -> UnitView {
        let troop = &self.troops[unit];
        let leader =
            if troop.leader.most() == Leader::None as i32 { Leader::None } else { Leader::Average };
        self.seen(unit, &Unit::new(stands, troop.formation, leader), Ground::Open)
    }

    fn footprint(&self, unit: usize, stands: u8, posture: Posture) -> Footprint {
        self.book.footprint(&self.troops[unit], self.troops[unit].formation_for(posture), stands)
    }

    fn muster(
        &self,
        scenario: &Scenario,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> State {
        let starts = self.troops.iter().zip(&battlefield.table.record.starts).enumerate();
        let units: Vec<Unit> = starts
            .map(|(number, (troop, &stands))| Unit {
                formation: troop.formation_for(battlefield.posture(number)),
                ..Unit::muster(number, troop, stands, dice)
            })
            .collect();
        let seen: Vec<UnitView> = units
            .iter()
            .enumerate()
            .map(|(unit, own)| self.seen(unit, own, battlefield.table.ground(unit)))
            .collect();
        let commanders = Side::BOTH.map(|side| {
            let ability = Leader::ALL
                [dice.roll(ABILITY.of(u16::MAX - side as u16), &self.abilities[side]) as usize];
            dice.narrate(|| format!("{} is {ability}.", scenario.call(side, "C-in-C")));
            (
                ability,
                self.ride(
                    side,
                    (&battlefield.table, &seen, &battlefield.generals[side]),
                    (Vec2::ZERO, f32::MAX),
                ),
            )
        });
        State { units, seen, commanders }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        for (unit, own) in state.units.iter().enumerate() {
            state.seen[unit] = self.seen(unit, own, battlefield.table.ground(unit));
        }
        for side in Side::BOTH {
            battlefield.plan(scenario, side, (&state.seen, self), |_| true, dice);
        }
        let first = self.initiative(scenario, state, battlefield, dice);
        let [leading, following] =
            [first, first.other()].map(|side| battlefield.generals[side].order_of_march());
        let order = leading.chain(following);
        let play = &mut Play {
            book: &self.book,
            troops: &self.troops,
            units: &mut state.units,
            field: &mut battlefield.table,
        };
        let general = |unit: usize| &battlefield.generals[self.troops[unit].side];
        let can_act = |play: &Play<Table>, unit: usize| {
            play.field.stands(unit) && play.field.beaten() == [false; 2]
        };

        for unit in order.clone() {
            // An advance to contact becomes a charge if the enemy has come within reach.
            if let Intent::Charge(enemy) | Intent::Close { enemy, short: ARMS_LENGTH } =
                general(unit).ranked_intent(unit).intent
                && can_act(play, unit)
                && play.field.gap(unit, enemy) <= self.troops[unit].charge
                && play.may_charge(unit, enemy)
                && play.declare(unit, enemy, dice)
            {
                play.charge(unit, enemy, dice);
            }
        }
        for unit in order.clone() {
            if can_act(play, unit) && play.units[unit].is_free() {
                let battle_plan = &scenario.battle_plans[self.troops[unit].side];
                self.manoeuvre(play, (general(unit), battle_plan), unit, dice);
            }
        }
        self.enter_streets(play, dice);
        for unit in order.clone() {
            if can_act(play, unit)
                && (!general(unit).holding_fire || play.units[unit].turn.struck)
                && let Some(shot) = play.shot(unit)
                && play.fire(unit, shot, dice)
            {
                play.test(shot.target, unit, dice);
            }
        }
        for unit in order {
            let foe = usize::from(play.units[unit].foe);
            if can_act(play, unit) && play.opens_melee(unit, first) && play.melee(unit, foe, dice) {
                play.test_both(unit, foe, dice);
            }
        }
        state.units.iter_mut().for_each(Unit::end_turn);
    }

    fn stands(&self, state: &State, unit: usize) -> u8 {
        state.units[unit].stands
    }

    fn condition(&self, state: &State, unit: usize) -> String {
        state.units[unit].condition(&self.troops[unit])
    }

    fn officers(&self, scenario: &Scenario, state: &State, _: &Battlefield) -> Vec<Marker> {
        let marker = |side: Side| Marker {
            name: format!("{} ({})", scenario.call(side, "C-in-C"), state.commanders[side].0),
            side: Some(scenario.colour(side)),
            at: state.commanders[side].1,
            radius: self.book.initiative.commander_within as f32,
        };
        Side::BOTH.map(marker).into()
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, true)
    }
}
