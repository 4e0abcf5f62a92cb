use engine::Outcome;

use super::*;
use crate::john_company::reaction::{Cell, Class};
use crate::john_company::words::{Formation, Setback, Status};

const CHARGE: &str =
    "red.type=sepoy-infantry red.stands=14 blue.type=sepoy-infantry blue.stands=14 range=8";

#[test]
fn the_reaction_table_gives_the_printed_moves() {
    let book = fight(CHARGE).game.rules.book;
    // With a normal move of 8, a Charge Bonus of 3, and ones on the dice.
    for (class, formation, inches) in [
        (Class::Advance, Formation::Line, [9, 8, 4]),
        (Class::Advance, Formation::Column, [10, 9, 8]),
        (Class::Retire, Formation::Line, [9, 8, 0]),
        (Class::Retire, Formation::Mass, [10, 9, 8]),
        (Class::Charge, Formation::Line, [12, 11, 8]),
    ] {
        let cell = |status| book.reaction.cell(class, formation, status);
        assert_eq!(
            [Status::Resolute, Status::Confident, Status::Steady]
                .map(|status| cell(status).least(800, 300) / 100),
            inches
        );
        assert_eq!(
            matches!(cell(Status::Shaken), Cell::Back(Setback::FallBack)),
            class != Class::Charge
        );
        assert!(matches!(cell(Status::Wavering), Cell::Back(Setback::ForcedBack)));
        assert!(matches!(cell(Status::Panicked), Cell::Back(Setback::Rout)));
    }
}

#[test]
fn a_test_is_compulsory_only_with_something_against_the_unit_and_comes_once_a_turn() {
    let mut bout = fight(
        "red.type=european-infantry red.stance=fire blue.type=european-infantry blue.stance=fire \
         range=3",
    );
    let first = bout.turn(&[(Why::Card.key(), 0), (Why::Volley.key(), 0)]);
    assert_omits(&first, "Red tests");
    assert_tells(&first, "Blue tests on Resolve 19");
    assert_tells(&first, "Blue has -1 under fire");
    assert_eq!(fight(CHARGE).turn(&[]).matches("Blue tests").count(), 1);
}

#[test]
fn a_charger_tests_comes_to_a_charge_bonus_off_and_is_fired_on_before_contact() {
    let log = fight(CHARGE).turn(&[
        (Why::Test.of(0), -1),
        // Four hits, of which two count.
        (Why::Volley.of(1), 4),
        (Why::Volley.of(1), 2),
    ]);
    let order = [
        "declares a charge",
        "Red tests",
        "comes on to 3\"",
        "Blue tests",
        "gets home",
        "Blue fires at Red at close range",
        "-2 shot on the way in",
    ];
    assert!(order.map(|words| log.find(words).unwrap()).is_sorted(), "{log}");
}

#[test]
fn a_shaken_charger_does_not_move() {
    let log = fight(&format!("{CHARGE} red.resolve=14")).turn(&[(Why::Test.of(0), -5)]);
    assert_tells(&log, "scores 10: shaken");
    assert_tells(&log, "Red will not charge");
}

#[test]
fn a_target_that_changes_its_order_tests_at_minus_two() {
    let words =
        "red.type=european-light-cavalry blue.type=sepoy-heavy-cavalry blue.stance=charge range=20";
    let log = fight(words).turn(&[]);
    assert_tells(&log, "Blue changes its order to Charge");
    assert_tells(&log, "-2 changed order");
}

#[test]
fn horse_has_one_for_being_mounted_and_one_more_if_heavy() {
    let log =
        fight("red.type=native-heavy-cavalry blue.type=sepoy-light-cavalry range=6").turn(&[]);
    assert_tells(&log, "Red has +1 mounted, +1 heavy cavalry");
    assert_tells(&log, "Blue has +1 mounted");
    assert_eq!(log.matches("heavy cavalry").count(), 1);
}

#[test]
fn the_margin_decides_the_losses_and_a_tie_is_fought_again() {
    let even = format!("{CHARGE} blue.weapon=none rulebook.confrontation.modifiers.charging=off");
    for (throws, left, words) in [
        (&[3, 1][..], [14, 13], "falls back 4\""),
        (&[4, 1], [14, 12], "forced back 8\""),
        (&[2, 2, 1, 2], [12, 13], "Red and Blue tie"),
    ] {
        let mut bout = fight(&even);
        let loaded: Vec<_> = throws
            .iter()
            .map(|&throw| (Why::Confrontation.key(), throw))
            .chain([(Why::Test.of(0), -1)])
            .collect();
        assert_tells(&bout.turn(&loaded), words);
        assert_eq!(bout.state.units.map(|unit| unit.stands), left);
    }
}

/// Light horse runs 16 + 12, and the foot 8 + 2: a gain of 18 takes six stands.
#[test]
fn only_regulars_may_break_off_a_pursuit() {
    let rout = |kind: &str, break_off: &[i32]| {
        let mut bout = fight(&format!(
            "red.type={kind} red.stands=10 blue.type=native-infantry blue.stands=14 \
             blue.weapon=none aspect=flank range=6"
        ));
        let pursuit = break_off.iter().chain(&[12]).map(|&throw| (Why::Pursuit.of(0), throw));
        let loaded: Vec<_> = pursuit
            .chain([6, 1].map(|throw| (Why::Confrontation.key(), throw)))
            .chain([(Why::Test.of(1), 5), (Why::Move.of(1), 2)])
            .collect();
        let log = bout.turn(&loaded);
        assert_eq!(bout.outcome, Some(Outcome::RedWin));
        (14 - bout.state.units[1].stands, log.contains("break off"))
    };
    assert_eq!(rout("sepoy-light-cavalry", &[4]), (3, true));
    assert_eq!(rout("sepoy-light-cavalry", &[5]), (3 + 6, true));
    assert_eq!(rout("native-light-cavalry", &[]), (3 + 6, false));
}

#[test]
fn irregular_light_horse_caracoles_at_a_steady_front_and_charges_a_flank() {
    let words = "red.type=native-light-cavalry blue.type=sepoy-infantry range=12";
    let log = fight(words).turn(&[(Why::Card.key(), 0)]);
    let order = [
        "rides in to 2\"",
        "Red fires at Blue at close range",
        "Blue fires at Red at long range",
        "retires 8\"",
    ];
    assert!(order.map(|words| log.find(words).unwrap()).is_sorted(), "{log}");
    assert_tells(&fight(&format!("{words} aspect=flank")).turn(&[]), "declares a charge");
}

#[test]
fn irregular_guns_fire_at_minus_three_and_rockets_are_not_guns() {
    let fire = |kind: &str| {
        fight(&format!("red.type={kind} red.stance=fire blue.type=fanatics range=20")).turn(&[])
    };
    assert_tells(&fire("native-field-artillery"), "-3 irregular artillery");
    assert_omits(&fire("sepoy-field-artillery"), "irregular artillery");
    let rockets = fire("rocketeers");
    assert_tells(&rockets, "Red fires");
    assert_omits(&rockets, "irregular artillery");
}

#[test]
fn each_class_of_gun_prolonges_limbers_and_unlimbers_as_printed() {
    let turn = |class: &str, more: &str| {
        fight(&format!(
            "red.type=european-{class}-artillery red.stance=fire blue.type=fanatics {more}"
        ))
        .turn(&[(Why::Card.key(), 0)])
    };
    for (class, reach, half_move) in [("horse", 24, 6), ("field", 30, 3)] {
        let prolonged = turn(class, &format!("range={}", reach + 2));
        assert_tells(&prolonged, "(Prolonge and Fire)");
        assert_tells(&prolonged, "-2 moved");
        assert_tells(
            &turn(class, "range=60"),
            &format!("limbers up.\nRed moves, with {half_move}\" allowed"),
        );
        assert_tells(&turn(class, "range=20 red.formation=column"), "unlimbers.\nRed fires");
    }
    let limbered = turn("siege", "range=46");
    assert_tells(&limbered, "limbers up");
    assert_omits(&limbered, "Red moves");
    let unlimbered = turn("siege", "range=20 red.formation=column");
    assert_tells(&unlimbered, "unlimbers");
    assert_omits(&unlimbered, "Red fires");
}

#[test]
fn bombarding_is_optional_and_for_regular_heavy_guns_from_their_second_round() {
    let turns = |kind: &str, on: bool| {
        let mut bout = fight(&format!(
            "red.type={kind} red.stance=fire blue.type=european-infantry range=22 \
             rulebook.switches.bombard={on}"
        ));
        [(); 2].map(|()| bout.turn(&[(Why::Volley.key(), 0)]).contains("+2 bombard"))
    };
    assert_eq!(turns("sepoy-field-artillery", true), [false, true]);
    for (kind, on) in [
        ("sepoy-field-artillery", false),
        ("native-field-artillery", true),
        ("sepoy-horse-artillery", true),
    ] {
        assert_eq!(turns(kind, on), [false; 2]);
    }
}

#[test]
fn events_come_only_when_switched_on() {
    let words = "red.type=sepoy-infantry red.stance=fire blue.type=fanatics range=3";
    let damp = [(Why::Event.of(0), 2)];
    assert_tells(&fight(words).turn(&damp), "Red fires");
    assert_omits(&fight(&format!("{words} rulebook.switches.events=on")).turn(&damp), "Red fires");
}

#[test]
fn guns_aim_thirty_degrees_either_way_and_prolonge_for_more() {
    let log = |x: u32| {
        battle(&format!(
            "table = {{ width = 100, depth = 100 }}\nred.units = [{{ type = \
             'european-field-artillery', stands = 6, x = 50, y = 20, stance = 'fire' \
             }}]\nblue.units = [{{ type = 'fanatics', stands = 3, x = {x}, y = 40, stance = \
             'hold' }}]"
        ))
        .turn(&[])
    };
    assert_tells(&log(62), "(Hold).\nRed European field artillery fires");
    assert_tells(&log(70), "(Prolonge and Fire)");
}
