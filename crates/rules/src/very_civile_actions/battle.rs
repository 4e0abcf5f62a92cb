//! A battle: one side's companies all act, and then the other's.

use std::sync::Arc;

use engine::dice::{Dice, Expression};
use engine::input::{Diagnostics, Fault};
use wargame::army::Side;
use wargame::doctrine::{ARMS_LENGTH, BattlePlan, General, Intent, Posture, Profile, UnitView};
use wargame::field::{Field, Footprint, Table};
use wargame::mechanics::Marker;
use wargame::mechanics::battle::{BattleRules, Battlefield, Scenario};

use super::book::Book;
use super::officers::given_counter;
use super::regiment::{self, Ranks};
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{Counter, GENERAL, Post};

/// Both armies as these rules see them: all that no trial changes.
pub(super) struct Armies {
    pub book: Arc<Book>,
    pub troops: Vec<Troop>,
    classes: Vec<u32>,
    /// `None` for one who draws for his counter.
    generals: [Option<Counter>; 2],
}

/// All that changes in the course of one battle.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub units: Vec<Unit>,
    seen: Vec<UnitView>,
    generals: [Counter; 2],
}

impl Armies {
    pub fn new(
        book: Arc<Book>,
        scenario: &Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut troops = scenario.troops(diagnostics, |row, (_, name), stance, diagnostics| {
            Troop::read(&book, row, name, stance, diagnostics)
        })?;
        let [red, blue] = Side::BOTH.map(|side| organise(&mut troops, scenario, side, diagnostics));
        let class = |own: &Troop| {
            Profile::class((
                own.kind,
                own.weapon.as_ref().map(|own| &own.id),
                own.nerve,
                own.fields,
            ))
        };
        Some(Self {
            book,
            classes: troops.iter().map(class).collect(),
            troops,
            generals: [red?, blue?],
        })
    }

    #[inline]
    fn seen(&self, unit: usize, own: &Unit, profile: Profile) -> UnitView {
        let (troop, seen) = (&self.troops[unit], own.seen(&self.troops[unit]));
        UnitView {
            profile,
            march: if own.acted { 0 } else { troop.pace },
            close: seen.effective,
            arc: self.book.arc,
            moves_or_fires: true,
            ..seen
        }
    }

    /// One side's half of the turn.
    fn half(
        &self,
        scenario: &Scenario,
        side: Side,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        let (book, troops) = (&*self.book, &self.troops[..]);
        let ranks = Ranks { book, troops, units: &state.units, field: &battlefield.table };
        for (unit, seen) in
            state.seen.iter_mut().enumerate().filter(|own| ranks.field.stands(own.0))
        {
            *seen = self.seen(unit, &ranks.units[unit], ranks.profile(unit, self.classes[unit]));
        }
        battlefield.plan(scenario, side, (&state.seen, self), |_| true, dice);
        let play =
            &mut Play { book, troops, units: &mut state.units, field: &mut battlefield.table };
        let general = &battlefield.generals[side];
        for unit in general.order_of_march() {
            if play.field.stands(unit)
                && !play.units[unit].acted
                && play.field.beaten() == [false; 2]
            {
                act(play, (general, &scenario.battle_plans[side]), (unit, &state.seen[unit]), dice);
            }
        }
    }
}

/// Forms a side's regiments and gives their colonels any counters that the list names. Returns the
/// general's.
fn organise(
    troops: &mut [Troop],
    scenario: &Scenario,
    side: Side,
    diagnostics: &mut Diagnostics,
) -> Option<Option<Counter>> {
    let (roster, all) = (&scenario.armies[side].roster, &scenario.battle_plans[side].units);
    let under = |command: usize| -> Vec<usize> {
        all.clone().filter(|unit| roster.units[unit - all.start].command == command).collect()
    };
    let mut loose = Vec::new();
    for (index, command) in roster.commands.iter().enumerate() {
        let companies = under(index);
        match &command.place {
            Some(_) if regiment::fit_one_regiment(troops, &companies) => {
                regiment::form(troops, &companies)
            }
            Some(place) => {
                let fault = Fault::new(format!(
                    "`{}` has more than one pike company, or two of shot",
                    command.name
                ));
                diagnostics.warn(
                    fault
                        .at(place)
                        .help("they are formed into regiments afresh, with any that have none"),
                );
                loose.extend(companies);
            }
            None => loose.extend(companies),
        }
    }
    regiment::form(troops, &loose);
    for (index, command) in roster.commands.iter().enumerate().skip(1) {
        let counter = diagnostics.take(given_counter(&command.officer, "counter"))?;
        let mut colonels = under(index);
        colonels.retain(|&unit| troops[unit].colonel == Some(unit));
        if let Some(kind) = command.officer.get("type").filter(|_| colonels.is_empty()) {
            let fault = Fault::new(
                "this officer changes nothing: there are only the general, and colonels of foot",
            );
            diagnostics.warn(fault.at(kind.place()).help("give each company a `captain` instead"));
        }
        colonels
            .into_iter()
            .for_each(|unit| troops[unit].captain = troops[unit].captain.or(counter));
    }
    let general = diagnostics.take(given_counter(&roster.commands[0].officer, "counter"))?;
    // A company by itself has no general to draw for.
    Some(general.or((all.len() == 1).then_some(Counter::Average)))
}

/// One company's action: it charges, moves, fires or rallies.
fn act(
    play: &mut Play<Table>,
    (general, battle_plan): (&General, &BattlePlan),
    (unit, me): (usize, &UnitView),
    dice: &mut impl Dice,
) {
    play.units[unit].acted = true;
    let intent = match general.ranked_intent(unit).intent {
        Intent::Charge(enemy)
            if play.field.stands(enemy) && play.field.can_charge(unit, enemy, me.charge) =>
        {
            if let Some(charge) = play.charge(unit, enemy, dice) {
                while play.field.stands(unit) && play.fire_at_charger(charge, dice) {}
                play.melee(charge, dice);
            }
            return;
        }
        // A friend's charge has driven the target off, or got in the way.
        Intent::Charge(enemy) => Intent::Close { enemy, short: me.stand_off },
        intent => intent,
    };
    if !intent.carry_out(battle_plan, play.field, unit, me.pace) {
        let mark = if general.holding_fire { None } else { play.mark(unit) };
        return play.stand_fast(unit, mark, dice);
    }
    keep_clear(play.field, unit);
    dice.narrate(|| {
        let gap = (play.field.nearest_enemy(unit))
            .map(|other| format!(", and is {} from {}", play.gap(unit, other), play.name(other)));
        format!("{} moves{}.", play.name(unit), gap.unwrap_or_default())
    });
}

/// Only a charge makes contact, so a move that has come too near an enemy ends further back.
fn keep_clear(table: &mut Table, unit: usize) {
    let near = table.rect(unit).half.length() + ARMS_LENGTH as f32;
    if let Some(enemy) = table.seek_within(unit, near, |enemy| table.gap(unit, enemy) < ARMS_LENGTH)
    {
        table.retire(unit, Some(enemy), ARMS_LENGTH - table.gap(unit, enemy));
    }
}

impl BattleRules for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.troops[unit].size
    }

    fn view(&self, unit: usize, stands: u8) -> UnitView {
        let profile = Profile::new(self.classes[unit], (stands, stands), 0);
        self.seen(unit, &Unit::new(stands), profile)
    }

    fn footprint(&self, unit: usize, stands: u8, _: Posture) -> Footprint {
        self.book.footprint(&self.troops[unit], stands)
    }

    /// Each regiment stands in line, with the colonel's company in the middle.
    fn arrange(&self, battle_plan: &mut BattlePlan) {
        for unit in battle_plan.units.clone().filter(|&own| self.troops[own].colonel == Some(own)) {
            let mut line = self.troops[unit].comrades.to_vec();
            line.insert(1, unit);
            battle_plan.put_abreast(&line, unit);
        }
    }

    fn muster(
        &self,
        scenario: &Scenario,
        battlefield: &Battlefield,
        dice: &mut impl Dice,
    ) -> State {
        let generals = Side::BOTH.map(|side| {
            let officers = &self.book.officers;
            let draw =
                || officers.draw(officers.draws_two(Post::General), GENERAL.of(side as u16), dice);
            let counter = self.generals[side].unwrap_or_else(draw);
            dice.narrate(|| format!("The {} is {counter}.", scenario.call(side, "general")));
            counter
        });
        let mut units: Vec<Unit> =
            battlefield.table.record.starts.iter().copied().map(Unit::new).collect();
        Unit::muster(&self.book, &self.troops, &mut units, dice);
        State { seen: vec![UnitView::NOTHING; units.len()], units, generals }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        let first = self.book.officers.first_move(state.generals, dice);
        dice.narrate(|| format!("The first move falls to {}.", scenario.armies[first].name));
        for side in [first, first.other()] {
            if battlefield.table.beaten() == [false; 2] {
                self.half(scenario, side, state, battlefield, dice);
            }
        }
        state.units.iter_mut().for_each(Unit::end_turn);
    }

    fn stands(&self, state: &State, unit: usize) -> u8 {
        state.units[unit].stands
    }

    fn condition(&self, state: &State, unit: usize) -> String {
        state.units[unit].condition(unit, &self.troops[unit])
    }

    /// Captains and colonels are always with their companies, and the general has no place.
    fn officers(&self, _: &Scenario, _: &State, _: &Battlefield) -> Vec<Marker> {
        Vec::new()
    }

    fn plays(&self, path: &str) -> bool {
        self.book.plays(path, &self.troops, true)
    }
}
