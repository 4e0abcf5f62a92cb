//! Each printed rule, played with loaded dice. Red moves first.

use std::sync::Arc;

use engine::Outcome;
use engine::dice::Key;
use engine::input::Diagnostics;
use glam::{Vec2, vec2};
use wargame::doctrine::{Judge, OddsMemory};
use wargame::field::{Cover, Presence};
use wargame::mechanics::battle::{Battle, BattleRules};
use wargame::mechanics::{EngagementGame, EngagementRules};

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::{ANSWER, BLOWS, MELEE, RALLY, ROUT, VOLLEY};
use crate::testing::{self, LoadedFight, assert_omits, assert_tells};

const LINES: &str = "red.type=line-infantry blue.type=line-infantry";
/// Blue's volley misses, and red wins the melee.
const RED_WINS: [(Key, i32); 3] = [(ANSWER, 0), (MELEE, 2), (MELEE, 1)];

fn fight(words: &str) -> LoadedFight<EngagementGame<Encounter<6>>> {
    let settings = testing::arguments(&format!("rulebook.sequence.first=red {LINES} {words}"));
    let diagnostics = &mut Diagnostics::default();
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&book.common, &settings, diagnostics);
    LoadedFight::new(setup.under(|setup| Encounter::new(book, setup, diagnostics)).unwrap())
}

/// The middle of the table is (100, 100).
fn battle(red: &str, blue: &str, more: &str) -> LoadedFight<Battle<Armies>> {
    let settings = testing::from_toml(&format!(
        "table = {{ width = 200, depth = 200 }}\nrulebook.sequence.first = \
         'red'\nrulebook.battle.break-point = 1\nred.units = [{red}]\nblue.units = \
         [{blue}]\n{more}"
    ));
    let diagnostics = &mut Diagnostics::default();
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &settings, diagnostics);
    let armies = Armies::new(book, &scenario, diagnostics).unwrap();
    LoadedFight::new(Battle::new(scenario, armies).unwrap())
}

fn unit(kind: &str, (x, y): (i32, i32), more: &str) -> String {
    format!(
        "{{ type = '{kind}', x = {x}, y = {y}{}{more} }},",
        if more.is_empty() { "" } else { ", " }
    )
}

fn holding(kind: &str, at: (i32, i32)) -> String {
    unit(kind, at, "stance = 'hold'")
}

/// How far red's first unit goes in a turn, in inches, and the turn's story.
fn step(bout: &mut LoadedFight<Battle<Armies>>) -> (Vec2, String) {
    let from = bout.state.0.table.rect(0).centre;
    let log = bout.turn(&[]);
    ((bout.state.0.table.rect(0).centre - from) / 100.0, log)
}

/// A volley's throws: its hits, and then how many of them are officers.
fn hits(key: Key, count: i32, officer: bool) -> [(Key, i32); 2] {
    [(key, count), (key, officer.into())]
}

#[test]
fn foot_moves_five_inches_and_fires_and_light_foot_ten() {
    for (kind, gap, band) in [("line", 15, "long"), ("light", 10, "medium")] {
        let log = fight(&format!("red.type={kind}-infantry range=20")).turn(&[]);
        assert_tells(&log, &format!("Red advances to {gap}\".\nRed fires at Blue at {band} range"));
    }
    assert_omits(&fight("range=20.5").turn(&[]), "fires");
}

#[test]
fn a_charge_reaches_ten_inches_on_foot_and_fifteen_or_twenty_mounted() {
    for (red, reach) in
        [("", 10), ("red.type=line-cavalry", 15), ("red.type=line-cavalry red.weight=light", 20)]
    {
        let log = fight(&format!("{red} range={reach}")).turn(&[]);
        assert_tells(&log, "Red charges");
        assert_omits(&log, "Red fires");
        assert_omits(&fight(&format!("{red} range={reach}.1")).turn(&[]), "Red charges");
    }
}

#[test]
fn a_six_from_the_unit_attacked_halts_the_attack_half_way() {
    let log = fight("range=8").turn(&hits(ANSWER, 1, true));
    assert_tells(&log, "Red is halted half way, 4\" short.\nRed loses 1 figure, and has 19 left");
    assert_omits(&log, "melee");
    assert_tells(&fight("range=8").turn(&hits(ANSWER, 4, false)), "Combat value 16 against");
}

#[test]
fn a_neighbour_fires_in_support_and_halts_nobody() {
    let loaded = [&hits(ANSWER.of(2), 2, true)[..], &[(ANSWER.of(1), 0)]].concat();
    let log = fight("range=8 blue2.type=line-infantry").turn(&loaded);
    assert_tells(&log, "Blue2 is in support.\nBlue2 fires at Red at close range");
    assert_tells(&log, "Combat value 18 against 20");
    assert_tells(&log, "Blue has +1 supported");
    for other in ["blue2.distance=4", "red2.type=line-infantry"] {
        let log = fight(&format!("range=8 blue2.type=line-infantry {other}")).turn(&[]);
        assert_omits(&log, "in support");
    }
}

#[test]
fn only_front_bases_of_half_strength_fire() {
    for (words, left, dice) in [
        ("", 18, 4),
        ("", 17, 3),
        ("", 12, 2),
        ("red.figures=4", 14, 4),
        ("red.figures=4", 13, 3),
        ("red.formation=double-line", 20, 2),
        ("red.formation=column", 12, 1),
        ("red.formation=square", 20, 1),
        ("rulebook.switches.losses-spread=true", 12, 4),
        ("rulebook.switches.losses-spread=true", 10, 2),
    ] {
        let mut bout = fight(&format!("range=5 red.stance=hold {words}"));
        bout.state.units[0].figures = left;
        assert_tells(&bout.turn(&[]), &format!("Red fires at Blue at close range with {dice} D6"));
    }
}

#[test]
fn combat_value_runs_from_a_quarter_to_two_and_a_half_a_figure() {
    for (kind, value) in [("irregular-infantry", 5), ("guard-infantry", 40), ("guard-cavalry", 25)]
    {
        let log = fight(&format!("range=5 red.type={kind} blue.weapon=none")).turn(&[]);
        assert_tells(&log, &format!("Combat value {value} against"));
    }
}

#[test]
fn a_retreat_is_short_and_takes_the_losers_next_turn() {
    let mut bout = fight("range=8 blue.stance=charge");
    let log = bout.turn(&[RED_WINS[0], RED_WINS[1], RED_WINS[2], (ROUT, 1)]);
    assert!(log.ends_with("falls back to 3\".\nBlue has spent its turn in retreat."), "{log}");
    assert_tells(&bout.turn(&hits(ANSWER, 1, true)), "Blue charges");
}

#[test]
fn half_strength_fights_on_and_less_must_retire() {
    for (left, outcome) in [(11, None), (10, Some(Outcome::RedWin))] {
        let mut bout = fight("range=5 red.stance=fire");
        bout.state.units[1].figures = left;
        bout.turn(&hits(VOLLEY.of(0), 1, false));
        assert_eq!(bout.outcome, outcome);
    }
}

/// Red's battalion is about to charge blue's, which has a friend far off.
fn assault(stance: &str, more: &str) -> LoadedFight<Battle<Armies>> {
    let red = unit("line-infantry", (100, 100), &format!("stance = '{stance}'"));
    battle(
        &red,
        &(holding("line-infantry", (100, 106)) + &holding("line-cavalry", (70, 140))),
        more,
    )
}

#[test]
fn a_unit_under_half_counts_as_lost_and_retires_and_fights_only_if_attacked() {
    let mut bout = assault("fire", "");
    bout.state.1.units[1].figures = 10;
    let log = bout.turn(&hits(VOLLEY, 1, false));
    assert!(log.ends_with("must retire.\nBlue Line infantry retires."), "{log}");
    assert!((bout.state.0.table.record.strain(wargame::army::Side::Blue) - 2.0 / 3.0).abs() < 1e-6);

    let mut bout = assault("charge", "");
    bout.state.1.units[1].figures = 9;
    assert_tells(
        &bout.turn(&[]),
        "Blue Line infantry fires at Red Line infantry at close range with 2",
    );
}

#[test]
fn a_router_may_reform_unless_it_fell_under_half_as_it_fled() {
    for (left, presence) in [(13, Presence::Standing), (12, Presence::Routing)] {
        let mut bout = assault("charge", "blue.commander.staff = 'one'");
        bout.state.1.units[1].figures = left;
        bout.turn(&[RED_WINS[0], RED_WINS[1], RED_WINS[2], (BLOWS.of(1), 3), (ROUT, 2)]);
        let log = bout.turn(&[(RALLY, 6)]);
        assert_eq!(bout.state.0.table.presence(1), presence, "{log}");
        assert_eq!(log.contains("+2 staff"), left == 13, "{log}");
    }
}

#[test]
fn nobody_attacks_through_a_friend_and_masked_horse_walks_aside() {
    let red = unit("line-cavalry", (100, 100), "stance = 'charge'")
        + &unit("line-infantry", (100, 103), "stance = 'hold', formation = 'column'");
    let blue = holding("line-cavalry", (100, 106));
    assert_omits(&battle(&red, &blue, "").turn(&[]), "charges");

    let red = unit("line-cavalry", (100, 100), "stance = 'charge'")
        + &unit("line-infantry", (100, 112), "stance = 'hold', formation = 'column', stands = 20");
    let (way, log) = step(&mut battle(&red, &holding("line-cavalry", (100, 140)), ""));
    assert!(way.abs().abs_diff_eq(vec2(5.0, 0.0), 0.01), "{way} {log}");
}

#[test]
fn a_bayonet_charge_goes_straight_and_a_gallop_within_thirty_degrees() {
    for (kind, at, charges) in [
        ("line-infantry", (105, 108), true),
        ("line-infantry", (107, 108), false),
        ("light-cavalry", (107, 114), true),
        ("light-cavalry", (111, 114), false),
    ] {
        let red = unit(kind, (100, 100), "stance = 'charge'");
        let log = battle(&red, &holding("line-cavalry", at), "").turn(&[]);
        assert_eq!(log.contains("charges"), charges, "{log}");
    }
}

#[test]
fn horse_turns_sixty_degrees_in_a_move() {
    let red = unit("line-cavalry", (100, 100), "stance = 'charge'");
    let mut bout = battle(&red, &holding("line-cavalry", (105, 50)), "");
    bout.turn(&[]);
    assert!((bout.state.0.table.rect(0).facing.y - 0.5).abs() < 1e-3);
}

#[test]
fn horse_files_off_ten_inches_to_the_oblique_rear() {
    let red = unit("light-cavalry", (90, 100), "");
    let (way, log) = step(&mut battle(&red, &holding("guard-infantry", (90, 110)), ""));
    assert!(way.abs_diff_eq(vec2(7.07, -7.07), 0.01), "{way} {log}");
}

#[test]
fn a_column_moves_ten_inches_on_a_road_and_does_not_fire() {
    for (kind, formation, inches, fires) in [
        ("line", "column", 10.0, false),
        ("line", "line", 5.0, true),
        ("light", "column", 10.0, true),
    ] {
        let more = format!("stance = 'fire', formation = '{formation}'");
        let (way, log) = step(&mut battle(
            &unit(&format!("{kind}-infantry"), (100, 100), &more),
            &holding("line-cavalry", (100, 120)),
            "terrain = [{ kind = 'road', path = [[100, 0], [100, 200]], width = 10 }]",
        ));
        assert!((way.y - inches).abs() < 0.01, "{log}");
        assert_eq!(log.contains("fires"), fires, "{log}");
    }
}

#[test]
fn foot_changes_formation_and_moves_and_fires_in_one_turn() {
    let red = unit("line-infantry", (100, 100), "formation = 'line'");
    let blue = unit("light-cavalry", (100, 137), "stance = 'charge'");
    let mut bout = battle(&red, &blue, "");
    bout.state.1.units[0].formation = super::words::Formation::Column;
    assert_omits(&bout.turn(&[]), "forms");
    let log = bout.turn(&[]);
    assert_tells(&log, "forms line.\nRed Line infantry moves");
    assert_tells(&log, " range with 4 D6");
}

/// Four bases throw a die each, and each hit takes a figure.
#[test]
fn a_commander_expects_of_a_volley_what_the_rules_give() {
    let (red, blue) = (holding("line-infantry", (100, 100)), holding("line-infantry", (100, 120)));
    let rules = &battle(&red, &blue, "").game.rules;
    let units = &[0, 1].map(|unit| rules.view(unit, 4));
    let judge = Judge { rules, memory: &OddsMemory::default(), units };
    let pair = [0, 1].map(|unit| judge.duellist(unit));
    for (inches, faces) in [(5, 3.0), (10, 2.0), (30, 0.0)] {
        let harm = judge.volley(pair, 100 * inches, Cover::Open);
        let figures = harm.lost * f32::from(pair[1].profile.stands);
        assert!((figures - 4.0 * faces / 6.0).abs() < 0.06, "{inches}: {figures}");
    }
}

#[test]
fn results_list_only_the_assumed_values_that_can_matter() {
    let plays = |words: &str, path: &str| fight(words).game.rules.plays(path);
    for (path, needs) in [
        ("melee.kills.beaten-horse", "red.type=line-cavalry"),
        ("melee.modifiers.column", "red.formation=double-line"),
        ("melee.modifiers.attacked-in-flank", "aspect=flank"),
        ("melee.modifiers.supported", "blue2.type=line-infantry"),
        ("fire.modifiers.hard-cover", "blue.cover=hard"),
        ("weapons.cannon.dice", "blue.type=line-artillery"),
    ] {
        assert!(plays(needs, path) && !plays("", path), "{path}");
    }
    assert!(plays("", "melee.rout") && !plays("red.stance=fire", "melee.rout"));
}
