//! The rules that the reference engagements do not reach, played with loaded dice.

use std::sync::Arc;

use engine::input::Diagnostics;
use wargame::mechanics::EngagementGame;
use wargame::mechanics::battle::Battle;

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::{Formation, LEADER, MORALE, VOLLEY};
use crate::testing::{self, LoadedFight, assert_omits, assert_tells};

fn fight<const N: usize>(words: &str) -> LoadedFight<EngagementGame<Encounter<N>>> {
    let (settings, diagnostics) = (testing::arguments(words), &mut Diagnostics::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&book.common, &settings, diagnostics);
    LoadedFight::new(setup.under(|setup| Encounter::new(book, setup, diagnostics)).unwrap())
}

fn battle(text: &str) -> LoadedFight<Battle<Armies>> {
    let (settings, diagnostics) = (
        testing::from_toml(&format!("table = {{ width = 200, depth = 200 }}\n{text}")),
        &mut Diagnostics::default(),
    );
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &settings, diagnostics);
    let armies = Armies::new(book, &scenario, diagnostics).unwrap();
    LoadedFight::new(Battle::new(scenario, armies).unwrap())
}

#[test]
fn a_leaders_fall_is_felt_within_fifteen_centimetres() {
    for (distance, felt) in [(15, true), (16, false)] {
        let mut bout = fight::<6>(&format!(
            "red.type=heavy-battery red.stance=fire red2.type=queens-cavalry red2.stance=hold \
             range=10 blue.type=highlanders blue.leader=good blue.weapon=none blue2.type=ghazi \
             blue2.distance={distance}"
        ));
        let (game, state) = (&bout.game.rules, &mut bout.state);
        let field = &mut wargame::field::InLane { lane: &mut state.lane, plan: &game.plan };
        let mut play = super::turn::Play {
            book: &game.book,
            troops: &game.troops,
            units: &mut state.units,
            field,
        };
        let shot = play.shot(0).unwrap();
        play.fire(
            0,
            shot,
            &mut engine::dice::Scripted::new(&[(VOLLEY, 0), (VOLLEY, 2), (LEADER.of(2), 2)]),
        );
        assert_eq!([0, 2, 3].map(|unit| state.units[unit].turn.leader_fell), [false, true, felt]);
    }
}

#[test]
fn two_units_on_one_count_together_for_the_odds() {
    let words = "red.type=ghazi red2.type=ghazi blue.type=highlanders blue.weapon=none range=5";
    assert_tells(&fight::<6>(words).turn(&[]), "Red has +1 in charge, +1 two to one");
}

#[test]
fn the_commander_adds_his_value_and_one_for_being_near() {
    let log = battle(
        "red = { commander.leadership = 'good', units = [{ type = 'highlanders' }] }\nblue = { \
         commander.leadership = 'poor', units = [{ type = 'badmesh' }] }",
    )
    .turn(&[]);
    assert_tells(&log, "Red has +1 imperial, +1 commander near, +1 commander;");
    assert_tells(&log, "Blue has -1 badmesh, +1 commander near, -1 commander;");
}

#[test]
fn forming_square_takes_the_move_and_mutineers_must_test_for_it() {
    for (kind, chance, forms) in
        [("mutineer-sepoys", 0, true), ("mutineer-sepoys", -1, false), ("loyal-sepoys", -1, true)]
    {
        let mut bout = battle(&format!(
            "range = 12\nred.units = [{{ type = 'queens-cavalry', stance = 'hold' }}]\nblue.units \
             = [{{ type = '{kind}' }}]"
        ));
        let log = bout.turn(&[(MORALE.of(1), chance)]);
        assert_eq!(bout.state.1.units[1].formation == Formation::Square, forms, "{log}");
        assert_eq!(log.contains("tests"), kind == "mutineer-sepoys");
        assert_omits(&log, "sepoys fires");
    }
}

#[test]
fn in_a_street_units_break_ranks_and_fire_only_close_and_for_the_long_score() {
    let log = |y: u32| {
        battle(&format!(
            "terrain = [{{ kind = 'village', x = 100, y = 50, width = 30, depth = 4 \
             }}]\nred.units = [{{ type = 'highlanders', x = 100, y = 50, stance = 'hold' \
             }}]\nblue.units = [{{ type = 'ghazi', x = 100, y = {y}, stance = 'hold' }}]"
        ))
        .turn(&[])
    };
    assert_tells(&log(60), "Highlanders forms open order");
    assert_tells(&log(60), "at long range");
    assert_omits(&log(63), "fires");
}

#[test]
fn bad_ground_halves_a_move_and_a_road_adds_half_to_a_columns() {
    for (terrain, formation, expected) in
        [("marsh", "line", 5.0), ("road", "line", 10.0), ("road", "column", 15.0)]
    {
        let mut bout = battle(&format!(
            "terrain = [{{ kind = '{terrain}', path = [[100, 0], [100, 100]], width = 20 \
             }}]\nred.units = [{{ type = 'highlanders', formation = '{formation}', x = 100, y = \
             20 }}]\nblue.units = [{{ type = 'ghazi', x = 100, y = 190 }}]"
        ));
        bout.turn(&[]);
        assert!(
            (bout.state.0.table.rect(0).centre.y / 100.0 + 80.0 - expected).abs() < 0.01,
            "{terrain} {formation}"
        );
    }
}
