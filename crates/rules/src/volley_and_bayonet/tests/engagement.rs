//! The cards, morale, and what each order allows in a lane.

use engine::Outcome;

use super::super::words::{Disorder, HITS, MORALE, REFORM};
use super::fight;
use crate::testing::{assert_omits, assert_tells};

const FOOT: &str = "red.type=line-infantry blue.type=line-infantry";

#[test]
fn each_side_fights_by_the_card_of_its_own_order() {
    let log = fight(&format!("{FOOT} range=10 blue.order=march")).turn(&[]);
    assert_tells(&log, "Red throws 4 D10 at Blue, melee 4 on its assault card");
    assert_tells(&log, "Blue throws 4 D10 at Red, melee 1 on its march card");
}

#[test]
fn only_horse_pursues_and_only_the_disordered() {
    for (red, disorder, column) in [
        ("heavy-cavalry", "plain", "pursuit 5"),
        ("heavy-cavalry", "none", "melee 4"),
        ("line-infantry", "plain", "melee 4"),
    ] {
        let words = format!("red.type={red} blue.type=line-infantry blue.disorder={disorder}");
        let log = fight(&format!("{words} range=10")).turn(&[]);
        assert_tells(&log, &format!("Red throws 4 D10 at Blue, {column}"));
    }
}

#[test]
fn guns_throw_two_dice_a_stand_and_canister_makes_the_target_test() {
    let guns = "red.type=field-artillery red.stands=3 red.stance=fire blue.type=line-infantry";
    let near = fight(&format!("{guns} range=6")).turn(&[]);
    assert_tells(&near, "6 D10 at Blue, canister 6 on its bombard card");
    assert_tells(&near, "Blue tests on morale 5, needs 4 or less");
    let far = fight(&format!("{guns} range=6.5")).turn(&[]);
    assert_tells(&far, "6 D10 at Blue, ball 3");
    assert_omits(&far, "tests");
}

#[test]
fn a_quiet_turn_makes_foot_stationary_until_it_moves() {
    let mut bout = fight(&format!("{FOOT} range=30"));
    assert_tells(&bout.turn(&[]), "Blue becomes stationary");
    let log = bout.turn(&[(HITS.of(0), 2), (HITS.of(1), 1)]);
    assert_tells(&log, "melee 4 on its stationary card");
    assert_tells(&log, "Blue is beaten, and falls back disordered");
    assert!(!bout.state.units[1].stationary);
}

#[test]
fn fighting_pivoting_horse_and_other_orders_are_not_stationary() {
    for words in [
        "blue.type=line-infantry range=2 red.stance=fire",
        "blue.type=line-infantry range=50 aspect=flank",
        "blue.type=light-cavalry range=50",
        "blue.type=line-infantry range=50 blue.order=stand",
    ] {
        assert_omits(&fight(&format!("red.type=line-infantry {words}")).turn(&[]), "becomes");
    }
}

#[test]
fn a_tie_repulses_the_attacker_in_good_order() {
    let mut bout = fight(&format!("{FOOT} range=10"));
    assert_tells(&bout.turn(&[(HITS.of(0), 1), (HITS.of(1), 1)]), "Red is held");
    assert_eq!(bout.state.units[0].disorder, Disorder::None);
}

#[test]
fn failure_disorders_and_then_routs_at_the_cost_of_a_stand() {
    let log = fight(&format!("{FOOT} range=10 aspect=flank")).turn(&[(MORALE.of(1), 4)]);
    assert_tells(&log, "3 or less, and fails. (Blue has -2 flank; d6: 4)\nBlue is disordered");
    let mut bout = fight(&format!("{FOOT} range=10 blue.disorder=plain"));
    bout.turn(&[(MORALE.of(1), 5)]);
    assert_eq!((bout.outcome, bout.state.units[1].stands), (Some(Outcome::RedWin), 4));
}

#[test]
fn reform_removes_even_lasting_disorder_on_a_test() {
    for (order, throw, left) in [
        ("reform", 4, Disorder::None),
        ("reform", 5, Disorder::Lasting),
        ("stand", 1, Disorder::Lasting),
    ] {
        let mut bout = fight(&format!("{FOOT} range=90 blue.order={order} blue.disorder=lasting"));
        bout.turn(&[(REFORM.of(1), throw)]);
        assert_eq!(bout.state.units[1].disorder, left);
    }
}

#[test]
fn an_order_limits_what_a_stance_may_do() {
    let under = |order: &str| fight(&format!("{FOOT} range=40 red.order={order}"));
    assert_tells(&under("maneuver").turn(&[]), "Red advances to 24\"");
    assert_tells(&under("withdraw").turn(&[]), "Red retires to 56\"");
    assert_omits(&under("stand").turn(&[]), "advances");
    let mut bout = under("counter-attack");
    assert_tells(&bout.turn(&[]), "Red advances to 28\"");
    assert_omits(&bout.turn(&[]), "advances");
}
