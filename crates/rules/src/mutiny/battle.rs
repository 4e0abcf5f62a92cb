//! A battle. These rules have no orders, so every unit does what its doctrine wants.

use std::sync::Arc;

use engine::dice::{Dice, Dist, Expression};
use engine::input::{Diagnostics, Fault, Word};
use glam::Vec2;
use wargame::army::{Arm, Side};
use wargame::doctrine::{
    ARMS_LENGTH, BattlePlan, ChargeOdds, General, Intent, Post, Posture, UnitView, post,
};
use wargame::field::{Aspect, Cover, Field, Footprint, Ground, Length, Table};
use wargame::mechanics::Marker;
use wargame::mechanics::battle::{BattleRules, Battlefield, Scenario};

use super::book::Book;
use super::initiative::Bid;
use super::melee::Party;
use super::troop::Troop;
use super::turn::Play;
use super::unit::{Fighter, Unit};
use super::words::{ABILITY, Band, Formation, Leader, Nerve};

/// Both armies as these rules see them: all that no trial changes.
pub(super) struct Armies {
    book: Arc<Book>,
    troops: Vec<Troop>,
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
        Some(Self { book, troops, abilities: [red?, blue?], units, typical })
    }

    /// The formation that a unit fights in. A column in the list is for marching.
    fn fighting(&self, unit: usize) -> Formation {
        let troop = &self.troops[unit];
        if troop.formation == Formation::Column { troop.formations[0] } else { troop.formation }
    }

    fn seen(&self, table: &Table, unit: usize, own: &Unit) -> UnitView {
        let (troop, ground) = (&self.troops[unit], table.ground(unit));
        let (effective, reach) =
            troop.weapon.as_ref().map_or((0, 0), |weapon| (weapon.effective, weapon.reach(ground)));
        let settled = own.formation == self.fighting(unit)
            || ground == Ground::Street
            || troop.stance.is_some();
        UnitView {
            arm: troop.arm,
            stance: troop.stance,
            posture: match own.formation {
                _ if settled => Posture::Fighting,
                Formation::Square => Posture::Square,
                _ => Posture::Marching,
            },
            pace: troop.pace,
            charge: troop.charge,
            stand_off: ARMS_LENGTH,
            moves_or_fires: true,
            can_square: ground != Ground::Street
                && own.formation != Formation::Square
                && troop.formations.contains(&Formation::Square),
            can_march: ground != Ground::Street && troop.formations.contains(&Formation::Column),
            shaken: own.pinned > 0,
            effective,
            reach,
            ..UnitView::NOTHING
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
        (unit, me): (usize, &UnitView),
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
        if general.carry_out(battle_plan, play.field, (unit, me), intent, allowance) || presses {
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
        let formation = match posture {
            Posture::Fighting => self.fighting(unit),
            Posture::Marching => Formation::Column,
            Posture::Square => Formation::Square,
        };
        if !troop.formations.contains(&formation)
            || play.field.ground(unit) == Ground::Street && !formation.suits_a_street()
        {
            return;
        }
        if formation == Formation::Square && troop.tests_for_square {
            play.units[unit].turn.moved = true;
            if self.book.morale.test(&play.fighter(unit), Default::default(), 0, dice) != Nerve::Ok
            {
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
            dice.narrate(|| {
                format!("{} forms {}.", troop.name, formation.word().replace('-', " "))
            });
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

    fn footprint(&self, unit: usize, stands: u8) -> Footprint {
        self.book.footprint(&self.troops[unit], self.troops[unit].formation, stands)
    }

    fn muster(
        &self,
        scenario: &Scenario,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> State {
        let starts = self.troops.iter().zip(&battlefield.table.record.starts).enumerate();
        let units: Vec<Unit> = starts
            .map(|(number, (troop, &stands))| Unit::muster(number, troop, stands, dice))
            .collect();
        let seen: Vec<UnitView> = units
            .iter()
            .enumerate()
            .map(|(unit, own)| self.seen(&battlefield.table, unit, own))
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
            state.seen[unit] = self.seen(&battlefield.table, unit, own);
        }
        for side in Side::BOTH {
            battlefield.plan(
                scenario,
                side,
                (&state.seen, &RuleOfThumb { armies: self, units: &state.units }),
                |_| true,
                dice,
            );
        }
        let first = self.initiative(scenario, state, battlefield, dice);
        let order = self.units[first].iter().chain(&self.units[first.other()]).copied();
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
                self.manoeuvre(play, (general(unit), battle_plan), (unit, &state.seen[unit]), dice);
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

/// A commander's rule of thumb: the edge in melee, less the volley to be faced on the way in.
struct RuleOfThumb<'a> {
    armies: &'a Armies,
    units: &'a [Unit],
}

impl ChargeOdds for RuleOfThumb<'_> {
    fn chance(&self, table: &Table, charger: usize, target: usize, aspect: Aspect) -> f32 {
        let book = &self.armies.book;
        let party = |number: usize, cover, attacked_in| {
            let mut unit = self.units[number];
            unit.turn.charged_home = number == charger;
            let (front, counted) = (book.front_rank(&unit), book.counted(&unit));
            let fighter =
                Fighter { number: number as u16, troop: &self.armies.troops[number], unit, cover };
            Party { fighter, front, counted, in_all: counted, attacked_in }
        };
        let parties = [
            party(charger, Cover::Open, Aspect::Front),
            party(target, table.cover(target), aspect),
        ];
        let [own, enemy] = &parties;
        let fires = book.fire_at_chargers
            && aspect == Aspect::Front
            && enemy.fighter.troop.weapon.is_some()
            && !enemy.fighter.unit.in_contact();
        let losses = if fires {
            book.fire.likely_losses(&enemy.fighter, enemy.front, &own.fighter, Band::Effective)
        } else {
            0.0
        };
        // Each stand lost takes two from the morale that gets a charge through the volley.
        let nerve = (own.fighter.troop.morale as f32 - 1.0 - 2.0 * losses) / 3.0;
        // Foot gives up its own volley to charge, and under these rules that is usually the better
        // part.
        let forgone =
            if own.fighter.troop.arm == Arm::Infantry && own.fighter.troop.weapon.is_some() {
                0.6
            } else {
                1.0
            };
        forgone
            * nerve.clamp(0.05, 1.0)
            * (0.5 + book.melee.edge(&parties) as f32 / 500.0).clamp(0.0, 1.0)
    }
}
