//! A battle: the game's own turn, with each unit doing what its commander wants.

use std::sync::{Arc, OnceLock};

use engine::dice::{Dice, Expression};
use engine::input::{Diagnostics, Fault, Settings};
use glam::Vec2;
use language::{Halt, Kind, Position};
use rustc_hash::FxHashSet;

use super::arena::Commanded;
use super::board::{Board, Unit};
use super::book::{Book, Formation};
use super::duel::SeenMarks;
use super::forces::{Forces, Marks, Shared};
use super::play::Play;
use super::troop::Value;
use crate::army::Side;
use crate::doctrine::{ARMS_LENGTH, Detail, Post, Posture, Postures, Profile, UnitView, post};
use crate::field::{Field, Footprint, Ground};
use crate::mechanics::Marker;
use crate::mechanics::battle::{BattleRules, Battlefield, Scenario};

/// Both armies: all that no trial changes.
pub struct Armies {
    pub forces: Forces,
    pub marks: SeenMarks,
    pub usual_commander: Vec<Value>,
    /// Each unit as it is listed.
    views: Vec<UnitView>,
    /// Each side's units.
    members: [Vec<usize>; 2],
    in_play: OnceLock<FxHashSet<String>>,
}

/// All that changes in one battle, but for the table.
#[derive(Clone, Debug)]
pub struct State {
    position: Position,
    board: Board,
    /// Each unit as the commanders last saw it, and what they saw that in.
    seen: Vec<UnitView>,
    seen_in: (Vec<(Unit, Ground)>, Marks),
    /// For each unit, the one that acts after it in this turn.
    nexts: Vec<Option<u16>>,
    /// Where each C-in-C is.
    posts: [Vec2; 2],
}

fn forces(book: Arc<Book>, scenario: &Scenario, diagnostics: &mut Diagnostics) -> Option<Forces> {
    let troops = scenario.troops(diagnostics, |row, (_, name), stance, diagnostics| {
        Some((name, diagnostics.take(book.troop(row, stance))?))
    });
    let commands = scenario.armies.each_ref().map(|army| &army.roster.commands);
    let juniors = commands.iter().flat_map(|all| &all[1..]);
    for kind in juniors.filter_map(|command| command.officer.get("type")) {
        let cause =
            "this officer changes nothing: of the generals, these rules know only the C-in-C";
        diagnostics.warn(Fault::new(cause).at(kind.place()).help("leave him out"));
    }
    let shared = Shared::read(&book, commands.map(|all| &all[0].officer), &scenario.settings);
    let (shared, turn) = (diagnostics.take(shared), diagnostics.take(book.turn(true)));
    let (faction, reds) = (book.field("faction"), scenario.battle_plans[0].units.len());
    let mut forces = Forces::new((book, turn?), (troops?, reds), shared?);
    forces.leaders = Side::BOTH.map(|side| {
        let of = |unit: usize| faction.map(|at| forces.troops[unit].values[at].number);
        let strangers =
            |&unit: &usize| forces.members(side).filter(|&own| of(own) != of(unit)).count();
        forces.members(side).min_by_key(strangers).unwrap_or_default()
    });
    Some(forces)
}

impl Armies {
    pub fn new(
        book: Arc<Book>,
        scenario: &Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let forces = forces(book, scenario, diagnostics)?;
        let (book, marks) = (&forces.book, SeenMarks::new(&forces.book));
        let detail = if forces.compiled.recalls_sizes() { Detail::Rough } else { Detail::Sizeless };
        let view = |unit: usize| {
            let troop = &forces.troops[unit];
            let can_take = |posture| {
                let formation = troop.formation_for(posture);
                formation != troop.formation && troop.formations.contains(&formation)
            };
            UnitView {
                arm: troop.arm,
                profile: Profile { detail, ..Profile::new(marks.class(&forces, unit), (0, 0), 0) },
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
        let views = (0..forces.troops.len()).map(view).collect();
        let members = Side::BOTH.map(|side| forces.members(side).collect());
        let fields = &book.fields[book.of_commanders.clone()];
        let usual_commander = diagnostics.take(book.values(fields, &[], &Settings::default()))?;
        Some(Self { forces, marks, usual_commander, views, members, in_play: OnceLock::new() })
    }

    #[inline(always)]
    fn seen(&self, unit: usize, (own, marks): (&Unit, &Marks), ground: Ground) -> UnitView {
        let (troop, fresh) = (&self.forces.troops[unit], &self.views[unit]);
        let postures = [Posture::Fighting, Posture::Marching, Posture::Square, Posture::Skirmish];
        let posture = postures.into_iter().find(|&it| troop.formation_for(it) == own.formation);
        let shaken = self.marks.shaken(&self.forces, unit, marks);
        let (marks, is_pinned) = (self.marks.packed(&self.forces, unit, marks), shaken == Some(0));
        let in_street = ground == Ground::Street && !self.forces.book.in_streets.is_empty();
        UnitView {
            profile: Profile {
                defence: own.foe.is_some().into(),
                detail: fresh.profile.detail,
                ..Profile::new(fresh.profile.class, (own.start, own.stands), marks)
            },
            posture: posture.unwrap_or(Posture::Fighting),
            postures: if in_street { Postures::default() } else { fresh.postures },
            march: if own.foe.is_some() || is_pinned { 0 } else { troop.pace },
            reach: troop.reach_in(ground == Ground::Street),
            in_melee: own.foe.is_some(),
            in_street,
            shaken: shaken.is_some(),
            ..*fresh
        }
    }

    /// Most units are as they were.
    fn look(&self, state: &mut State, battlefield: &Battlefield) {
        let (Board { units, marks, .. }, (before, old_marks)) = (&state.board, &mut state.seen_in);
        for (unit, (own, before)) in units.iter().zip(before).enumerate() {
            let now = (Unit { turn: Default::default(), ..*own }, battlefield.table.ground(unit));
            let words = self.forces.words[unit].clone();
            if now != *before || marks[words.clone()].iter().ne(&old_marks[words]) {
                (state.seen[unit], *before) = (self.seen(unit, (own, marks), now.1), now);
            }
        }
        old_marks.copy_from_slice(marks);
    }

    /// 0 if the C-in-C has no place on the table.
    fn radius(&self, side: Side) -> f32 {
        self.forces.troops[self.forces.leaders[side]].command_radius as f32
    }

    /// A C-in-C keeps behind the middle of his army.
    fn ride(&self, (side, most): (Side, f32), state: &mut State, battlefield: &Battlefield) {
        let view = (&battlefield.table, &state.seen[..], &battlefield.generals[side]);
        let (from, behind) = ((state.posts[side], most), (false, self.radius(side) / 2.0));
        if behind.1 > 0.0
            && let Some(Post::At(place)) = post(view, &self.members[side], from, behind, |_| true)
        {
            state.posts[side] = place;
        }
    }

    /// A commander decides when the first of his units comes up, and sees what has happened by
    /// then. Returns the unit that he moves first.
    fn plan(
        &self,
        (scenario, side): (&Scenario, Side),
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) -> usize {
        battlefield.plan(scenario, side, (&state.seen, self), |_| true, dice);
        self.ride((side, self.forces.book.ride), state, battlefield);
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
        let own = Unit::new(stands, self.forces.troops[unit].formation);
        self.seen(unit, (&own, &self.forces.marks), Ground::Open)
    }

    fn footprint(&self, unit: usize, stands: u8, posture: Posture) -> Footprint {
        let troop = &self.forces.troops[unit];
        self.forces.book.footprint(troop, troop.formation_for(posture), stands)
    }

    fn muster(&self, _: &Scenario, battlefield: &Battlefield, dice: &mut impl Dice) -> State {
        let unit = |(unit, &stands): (usize, &u8)| {
            Unit::new(stands, self.forces.troops[unit].formation_for(battlefield.posture(unit)))
        };
        let units = battlefield.table.record.starts.iter().enumerate().map(unit);
        // `start` takes the units as they are listed.
        let next = |unit: usize| {
            Some(unit + 1).filter(|own| self.forces.members(self.forces.side(unit)).contains(own))
        };
        let mut state = State {
            position: Position::default(),
            board: Board::new(&self.forces, units).thrown(&self.forces, dice),
            seen: self.views.clone(),
            seen_in: (
                vec![(Unit::new(0, Formation::Line), Ground::Open); self.views.len()],
                self.forces.marks.clone(),
            ),
            nexts: (0..self.views.len()).map(|unit| next(unit).map(|own| own as u16)).collect(),
            posts: [Vec2::ZERO; 2],
        };
        Side::BOTH
            .into_iter()
            .for_each(|side| self.ride((side, f32::MAX), &mut state, battlefield));
        state
    }

    fn turn(
        &self,
        scenario: &Scenario,
        state: &mut State,
        battlefield: &mut Battlefield,
        dice: &mut impl Dice,
    ) {
        let (mut is_starting, mut has_changed) = (battlefield.turn == 1, true);
        let mut firsts = [0, self.forces.reds].map(|first| is_starting.then_some(first));
        loop {
            let (nexts, posts) = (&state.nexts, state.posts);
            let arena = Commanded { scenario, battlefield, firsts, nexts, posts };
            let mut play = Play::new(&self.forces, &mut state.board, arena);
            let halt = play.run(&mut state.position, false, dice);
            has_changed |= play.has_changed;
            match halt {
                Halt::Unready(unit) => {
                    if std::mem::take(&mut has_changed) {
                        self.look(state, battlefield);
                    }
                    let side = self.forces.side(unit);
                    firsts[side] = Some(self.plan((scenario, side), state, battlefield, dice));
                }
                Halt::NextTurn if std::mem::take(&mut is_starting) => {
                    firsts = [None; 2];
                    state.board.end_turn();
                }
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

    fn officers(&self, scenario: &Scenario, state: &State, _: &Battlefield) -> Vec<Marker> {
        let (forces, book) = (&self.forces, &self.forces.book);
        let marker = |side: Side| {
            let grade = book.of_commanders.clone().find_map(|at| {
                let Kind::Words(words) = &book.fields[at].kind else { return None };
                let word =
                    &words[forces.held(forces.leaders[side], at).get(&state.board.marks) as usize];
                (word != "roll").then(|| format!(" ({word})"))
            });
            Marker {
                name: scenario.call(side, "C-in-C") + &grade.unwrap_or_default(),
                side: Some(scenario.colour(side)),
                at: state.posts[side],
                radius: self.radius(side),
            }
        };
        Side::BOTH.into_iter().filter(|&side| self.radius(side) > 0.0).map(marker).collect()
    }

    fn plays(&self, path: &str) -> bool {
        self.in_play.get_or_init(|| self.forces.values_in_play(0..self.views.len())).contains(path)
    }
}
