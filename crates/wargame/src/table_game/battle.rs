//! A battle: the game's own turn, with each unit doing what its commander wants.

use std::sync::OnceLock;

use engine::dice::{Dice, Expression};
use language::{Halt, Position};
use rustc_hash::FxHashSet;

use super::arena::Commanded;
use super::duel::SeenMarks;
use super::play::{Board, Play, Unit};
use super::troop::Forces;
use crate::army::Side;
use crate::doctrine::{ARMS_LENGTH, Posture, Postures, Profile, UnitView};
use crate::field::Footprint;
use crate::mechanics::Marker;
use crate::mechanics::battle::{BattleRules, Battlefield, Scenario};

/// Both armies: all that no trial changes.
pub struct Armies {
    pub forces: Forces,
    pub marks: SeenMarks,
    /// Each unit as it is listed.
    views: Vec<UnitView>,
    in_play: OnceLock<FxHashSet<String>>,
}

/// All that changes in one battle, but for the table.
#[derive(Clone, Debug)]
pub struct State {
    position: Position,
    board: Board,
    seen: Vec<UnitView>,
    /// For each unit, the one that acts after it in this turn.
    nexts: Vec<Option<u16>>,
}

impl Armies {
    pub fn new(forces: Forces) -> Self {
        let book = &forces.game.book;
        let view = |unit: usize| {
            let troop = &forces.troops[unit];
            let can_take = |posture| {
                let formation = troop.formation_for(posture);
                formation != troop.formation && troop.formations.contains(&formation)
            };
            UnitView {
                arm: troop.arm,
                profile: Profile::new(forces.class(unit), (0, 0), 0),
                stance: troop.stance,
                postures: Postures::that(can_take),
                keeps_formation: troop.keeps_formation,
                pace: troop.pace,
                charge: troop.charge,
                stand_off: ARMS_LENGTH,
                moves_or_fires: book.moves_or_fires,
                close: troop.effective,
                effective: troop.effective,
                reach: troop.reach,
                arc: book.arc,
                ..UnitView::NOTHING
            }
        };
        let (views, marks) = ((0..forces.troops.len()).map(view).collect(), SeenMarks::new(book));
        Self {
            forces: Forces { is_battle: true, ..forces },
            marks,
            views,
            in_play: OnceLock::new(),
        }
    }

    fn seen(&self, unit: usize, own: &Unit) -> UnitView {
        let (troop, fresh) = (&self.forces.troops[unit], &self.views[unit]);
        let mut postures =
            [Posture::Fighting, Posture::Marching, Posture::Square, Posture::Skirmish].into_iter();
        let marks = self.marks.packed(troop, own);
        UnitView {
            profile: Profile {
                defence: own.foe.is_some().into(),
                ..Profile::new(fresh.profile.class, (own.start, own.stands), marks)
            },
            posture: postures
                .find(|&it| troop.formation_for(it) == own.formation)
                .unwrap_or(Posture::Fighting),
            march: if own.foe.is_some() { 0 } else { troop.pace },
            in_melee: own.foe.is_some(),
            shaken: self.marks.is_shaken(troop, own),
            ..*fresh
        }
    }

    /// A commander decides when the first of his units comes up, and sees what has happened by then.
    /// Returns the unit that he moves first.
    fn plan(
        &self,
        (scenario, side): (&Scenario, Side),
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) -> usize {
        for (unit, own) in state.board.units.iter().enumerate() {
            state.seen[unit] = self.seen(unit, own);
        }
        battlefield.plan(scenario, side, (&state.seen, self), |_| true, dice);
        // Those that he has no thought for, being gone or on their way, come last.
        let (members, ordered) =
            (self.forces.members(side), battlefield.generals[side].order_of_march());
        members.clone().for_each(|unit| state.nexts[unit] = Some(u16::MAX));
        let (mut first, mut last) = (None, None::<usize>);
        for unit in ordered.chain(members) {
            if state.nexts[unit] == Some(u16::MAX) {
                last.into_iter().for_each(|last| state.nexts[last] = Some(unit as u16));
                (state.nexts[unit], first, last) = (None, first.or(Some(unit)), Some(unit));
            }
        }
        first.unwrap_or_default()
    }
}

impl BattleRules for Armies {
    type State = State;

    fn size(&self, unit: usize) -> &Expression {
        &self.forces.troops[unit].size
    }

    fn view(&self, unit: usize, stands: u8) -> UnitView {
        let troop = &self.forces.troops[unit];
        self.seen(unit, &Unit::new(stands, troop.formation, troop.values.middling()))
    }

    fn footprint(&self, unit: usize, stands: u8, posture: Posture) -> Footprint {
        let troop = &self.forces.troops[unit];
        self.forces.game.book.footprint(troop, troop.formation_for(posture), stands)
    }

    fn muster(&self, _: &Scenario, battlefield: &Battlefield, dice: &mut impl Dice) -> State {
        let unit = |(unit, &stands): (usize, &u8)| {
            (stands, self.forces.troops[unit].formation_for(battlefield.posture(unit)))
        };
        let units = battlefield.table.record.starts.iter().enumerate().map(unit);
        State {
            position: Position::default(),
            board: Board::new(&self.forces, units, dice),
            seen: self.views.clone(),
            nexts: vec![None; self.views.len()],
        }
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        let (mut firsts, mut is_starting) = ([None; 2], battlefield.turn == 1);
        loop {
            let arena = Commanded { scenario, battlefield, firsts, nexts: &state.nexts };
            let mut play = Play::new(&self.forces, &mut state.board, arena);
            match play.run(&self.forces.game.turn, &mut state.position, false, dice) {
                Halt::Unready(unit) => {
                    let side = self.forces.side(unit);
                    firsts[side] = Some(self.plan((scenario, side), state, battlefield, dice));
                }
                Halt::NextTurn if std::mem::take(&mut is_starting) => state.board.end_turn(),
                _ => break,
            }
        }
        state.board.end_turn();
        battlefield.table.record.concede(state.board.conceded);
    }

    fn stands(&self, state: &State, unit: usize) -> u8 {
        state.board.units[unit].stands
    }

    fn condition(&self, state: &State, unit: usize) -> String {
        state.board.condition(&self.forces, unit)
    }

    fn officers(&self, _: &Scenario, _: &State, _: &Battlefield) -> Vec<Marker> {
        Vec::new()
    }

    fn plays(&self, path: &str) -> bool {
        self.in_play
            .get_or_init(|| self.forces.values_in_play(&self.forces.game.turn, true))
            .contains(path)
    }
}
