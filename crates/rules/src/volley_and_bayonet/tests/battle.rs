//! The chain of command, and what each order allows on a table.

use glam::Vec2;
use wargame::field::{Field, Presence};
use wargame::mechanics::battle::Battle;

use super::super::battle::Armies;
use super::super::words::{ADOPT, COLLAPSE, CorpsOrder, Disorder};
use super::battle;
use crate::testing::{LoadedFight, assert_omits, assert_tells};

type Game = LoadedFight<Battle<Armies>>;

/// A division of two brigades about (100, 40), and an enemy who stays at a place.
fn division(more: &str, (x, y): (u32, u32)) -> Game {
    let brigade = |x| {
        format!(
            "{{ type = 'line-infantry', corps = 'Corps', division = 'First', x = {x}, y = 40 }}"
        )
    };
    battle(&format!(
        "red.units = [{}, {}]\nred.doctrine.supports = 0\nred.break_point = 1\nblue.units = [{{ \
         type = 'light-cavalry', stance = 'hold', x = {x}, y = {y} }}]\n{more}",
        brigade(98),
        brigade(102),
    ))
}

/// No order gets through for many turns.
fn stuck_under(order: &str, more: &str, enemy: (u32, u32)) -> Game {
    let deaf = format!("rulebook.command.modifiers.{order} = -100");
    division(&format!("red.officers.order = '{order}'\n{deaf}\n{more}"), enemy)
}

fn play(bout: &mut Game, turns: u32) -> String {
    (0..turns).map(|_| bout.turn(&[])).collect()
}

/// In inches from red's left-hand corner.
fn leader(bout: &Game) -> Vec2 {
    bout.state.1.headquarters[0].leaders[0].at / 100.0 + 100.0
}

fn place(bout: &Game, unit: usize) -> Vec2 {
    bout.state.0.table.rect(unit).centre / 100.0 + 100.0
}

#[test]
fn an_order_takes_two_turns_at_best_to_reach_the_troops() {
    let mut bout = division("red.officers.order = 'stand'\nred.officers.rating = 4", (100, 160));
    let first = bout.turn(&[]);
    assert_tells(&first, "adopts attack");
    assert_omits(&first, "to Red First");
    assert_eq!(leader(&bout).y, 40.0);
    assert_tells(&bout.turn(&[]), "adopts assault");
    assert!(leader(&bout).y > 54.0);
}

#[test]
fn the_number_rises_by_two_and_no_other_order_is_sent_meanwhile() {
    let mut bout = division("red.officers.order = 'stand'", (100, 160));
    let corps = ADOPT.of(10_000);
    let log = bout.turn(&[(corps, 7)]);
    assert_tells(&log, "needs 6 or less, and throws 7");
    assert_tells(&log, "has yet to adopt");
    bout.state.1.headquarters[0].corps[0].sent.as_mut().unwrap().0 = CorpsOrder::Defend;
    let log = bout.turn(&[(corps, 8)]);
    assert_tells(&log, "needs 8 or less, and throws 8");
    assert_tells(&log, "adopts defend");
    assert_omits(&log, "sends");
}

#[test]
fn under_stand_and_hold_ground_the_leader_stays_and_his_units_keep_within_six_inches() {
    for order in ["stand", "hold-ground"] {
        let mut bout = stuck_under(order, "", (100, 160));
        play(&mut bout, 3);
        assert_eq!(leader(&bout), Vec2::new(100.0, 40.0));
        assert!(place(&bout, 0).distance(leader(&bout)) <= 7.5);
    }
}

#[test]
fn a_counter_attack_goes_twelve_inches_in_all() {
    let mut bout = stuck_under("counter-attack", "", (100, 160));
    play(&mut bout, 3);
    assert!(leader(&bout).distance(Vec2::new(100.0, 52.0)) < 0.01);
}

#[test]
fn a_heading_is_fixed_unless_the_order_is_maneuver_without_its_arrow() {
    for (order, arrow, turns_aside) in [
        ("assault", false, false),
        ("engage", false, false),
        ("bombard", false, false),
        ("maneuver", true, false),
        ("maneuver", false, true),
    ] {
        let more = format!("rulebook.switches.maneuver-arrow = {arrow}");
        let mut bout = stuck_under(order, &more, (100, 160));
        bout.turn(&[]);
        let table = &mut bout.state.0.table;
        assert!(table.put(2, Vec2::new(8000.0, 6000.0), Vec2::NEG_Y, table.cover(2)));
        bout.turn(&[]);
        assert!(leader(&bout).y > 56.0);
        assert_eq!(leader(&bout).x > 100.1, turns_aside, "{order}");
    }
}

#[test]
fn a_leader_who_must_go_away_never_comes_nearer() {
    for order in ["withdraw", "reform"] {
        let mut bout = stuck_under(order, "", (100, 160));
        play(&mut bout, 2);
        assert!(leader(&bout).y <= 40.0);
    }
}

#[test]
fn a_withdrawal_keeps_within_45_degrees_of_straight_away() {
    // The enemy is due east and home due south, so the nearest that is allowed is south-west.
    let mut bout = stuck_under("withdraw", "red.doctrine.withdraw = 0", (140, 40));
    bout.turn(&[]);
    let step = leader(&bout) - Vec2::new(100.0, 40.0);
    assert!(step.x < -1.0 && (step.x - step.y).abs() < 0.01, "{step}");
}

#[test]
fn a_unit_out_of_command_has_half_a_move() {
    let mut bout = stuck_under("stand", "", (100, 160));
    bout.turn(&[]);
    let table = &mut bout.state.0.table;
    assert!(table.put(0, Vec2::new(-5000.0, -6000.0), Vec2::Y, table.cover(0)));
    assert_tells(&bout.turn(&[]), "Red Line infantry 1 moves 8\"");
}

#[test]
fn a_march_by_road_is_triple_speed_round_bends_and_takes_twelve_inches() {
    let road = "terrain = [{ kind = 'road', path = [[98, 20], [98, 60], [128, 100]] }]";
    let mut bout = stuck_under("march", road, (150, 190));
    bout.turn(&[]);
    assert_eq!(bout.state.0.table.rect(0).half.y, 600.0);
    // Its head stays put as it strings out, so its centre starts 4.5" back. Then it goes 48".
    let gone = 24.5 + place(&bout, 0).distance(Vec2::new(98.0, 60.0));
    assert!((44.0..=48.5).contains(&gone) && place(&bout, 0).x > 108.0, "{}", place(&bout, 0));

    let mut bout = stuck_under("maneuver", road, (98, 190));
    assert_tells(&bout.turn(&[]), "Red Line infantry 1 moves 16\"");
}

#[test]
fn a_general_removes_plain_disorder_for_half_a_move_and_not_lasting() {
    let mut bout = division("", (100, 160));
    bout.turn(&[]);
    bout.state.1.units[0].disorder = Disorder::Plain;
    assert_tells(
        &bout.turn(&[]),
        "restores order in Red Line infantry 1.\nRed Line infantry 1 moves 8\"",
    );
    bout.state.1.units[0].disorder = Disorder::Lasting;
    assert_omits(&bout.turn(&[]), "restores");
}

#[test]
fn a_general_rallies_a_router() {
    let mut bout = division("", (100, 160));
    bout.turn(&[]);
    bout.state.0.table.flee(0, None, 400);
    assert_tells(&bout.turn(&[]), "A general rallies Red Line infantry 1");
    assert_eq!(bout.state.0.table.presence(0), Presence::Standing);
}

#[test]
fn a_division_is_exhausted_at_half_and_may_then_collapse() {
    let harmless =
        "blue.all.type = 'militia'\nblue.all.stands = 20\nrulebook.types.militia.fire = 0";
    let mut bout = division(&format!("{harmless}\nred.doctrine.charge_odds = 0"), (100, 90));
    bout.state.1.units[0].stands = 1;
    assert_omits(&bout.turn(&[]), "exhausted");
    bout.state.1.units[1].stands = 4;
    assert_tells(&bout.turn(&[]), "has lost 5 of 10, and is exhausted");
    assert_omits(&bout.turn(&[]), "charges");
    bout.state.1.units[1].stands = 2;
    assert_tells(&bout.turn(&[(COLLAPSE, 2)]), "is 2 beyond exhaustion, and collapses");
}
