//! Each rule, played with loaded dice. Red moves first unless the dice say otherwise.

use std::sync::Arc;

use engine::dice::Key;
use engine::input::Diagnostics;
use wargame::field::Field;
use wargame::mechanics::EngagementGame;
use wargame::mechanics::battle::Battle;

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::{CHARGE, COUNTER, Column, Counter, INITIATIVE, MELEE, RALLY, VOLLEY};
use crate::testing::{self, LoadedFight, assert_omits, assert_tells};

/// The worked example, with both sleeves. The horse goes for the first.
const EXAMPLE: &str = "range=13 red.type=cavaliers blue.type=musketeers blue2.type=pikemen \
                       blue3.type=musketeers blue2.captain=average";

const RED_FIRST: [(Key, i32); 2] = [(INITIATIVE, 6), (INITIATIVE, 1)];

fn fight(words: &str) -> LoadedFight<EngagementGame<Encounter<6>>> {
    let (settings, diagnostics) = (testing::arguments(words), &mut Diagnostics::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&book.common, &settings, diagnostics);
    let game = setup.under(|setup| Encounter::new(book, setup, diagnostics)).unwrap();
    LoadedFight { usual: RED_FIRST.into(), ..LoadedFight::new(game) }
}

fn example(more: &str) -> LoadedFight<EngagementGame<Encounter<6>>> {
    fight(&format!("{EXAMPLE} {more}"))
}

/// The story of the example's first turn, in which the target's volley misses.
fn charge(more: &str) -> String {
    example(more).turn(&[(VOLLEY, 0)])
}

fn battle(text: &str) -> (LoadedFight<Battle<Armies>>, Diagnostics) {
    let (settings, mut diagnostics) = (testing::from_toml(text), Diagnostics::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &settings, &mut diagnostics);
    let armies = Armies::new(book, &scenario, &mut diagnostics).unwrap();
    let bout = LoadedFight::new(Battle::new(scenario, armies).unwrap());
    (LoadedFight { usual: RED_FIRST.into(), ..bout }, diagnostics)
}

#[test]
fn odds_round_down_to_a_column() {
    let columns = [
        (40, "even"),
        (41, "advantage"),
        (59, "advantage"),
        (60, "3:2"),
        (79, "3:2"),
        (80, "2:1"),
        (120, "3:1"),
        (159, "3:1"),
        (999, "4:1"),
        (39, "disadvantage"),
        (26, "2:3"),
        (10, "1:4"),
    ];
    for (charger, column) in columns {
        assert_eq!(Column::of([charger, 40]).to_string(), column);
    }
}

#[test]
fn the_worked_example_goes_test_contact_fire_and_melee() {
    let log = charge("");
    let places =
        ["tests to charge", "Blue fires on Red", "Red (48) against Blue (40), column advantage"]
            .map(|words| log.find(words).expect(words));
    assert!(places.is_sorted(), "{log}");
    assert_tells(&charge("blue3.type=none"), "(32), column three-to-two");
    assert_tells(&charge("rulebook.switches.regimental-support=false"), "(8), column four-to-one");
    assert_omits(&example("").turn(&[(CHARGE, 1)]), "Melee");
}

#[test]
fn support_reaches_three_inches_and_passes_through_a_company_that_joins() {
    for (more, total) in [
        ("blue2.distance=3 blue3.distance=6", 40),
        ("blue2.distance=3 blue3.distance=6.25", 32),
        ("blue2.distance=3.25 blue3.distance=4", 8),
        ("blue2.distance=3 blue3.distance=6 blue2.support=none", 8),
    ] {
        assert_tells(&charge(more), &format!("against Blue ({total})"));
    }
}

#[test]
fn a_company_charged_in_flank_or_rear_fights_alone() {
    for aspect in ["flank", "rear"] {
        let log = charge(&format!("aspect={aspect} blue3.support=fire"));
        assert_tells(&log, "against Blue (8)");
        assert_omits(&log, "fires");
    }
}

#[test]
fn horse_dragoons_and_a_second_pike_company_give_no_support() {
    for kind in ["trotters", "dragoons", "pikemen"] {
        assert_tells(&charge(&format!("blue3.type={kind}")), "against Blue (32)");
    }
}

#[test]
fn a_sleeve_that_fires_in_support_does_not_join() {
    let log = example("blue3.support=fire").turn(&[(VOLLEY, 0), (VOLLEY, 1), (VOLLEY, 1)]);
    assert_tells(&log, "Blue3 fires in support on Red");
    assert_tells(&log, "Red (40) against Blue (32)");
    assert_eq!(log.matches("Blue3 fires").count(), 1);
    assert_tells(
        &charge("blue3.support=fire rulebook.switches.supporting-fire=false"),
        "Blue (40)",
    );
}

#[test]
fn a_sleeve_cannot_fire_in_support_twice_in_a_turn_or_from_afar_and_joins_instead() {
    let mut bout = example("blue3.support=fire range=12");
    let log = bout.turn(&[(INITIATIVE, 1), (INITIATIVE, 6), (VOLLEY, 0), (VOLLEY, 0)]);
    assert_eq!(log.matches(" fires ").count(), 2, "{log}");
    assert_tells(&log, "against Blue (40)");
    let log = charge("blue3.support=fire blue2.distance=2 blue3.distance=4");
    assert_omits(&log, "in support");
    assert_tells(&log, "against Blue (40)");
}

#[test]
fn all_who_joined_retire_and_the_rest_falls_on_the_company_charged() {
    let mut bout = example("");
    let log = bout.turn(&[(VOLLEY, 0), (MELEE, 6)]);
    assert_eq!(log.matches(" retires.").count(), 3, "{log}");
    assert_eq!(
        [1, 2, 3].map(|unit| (bout.state.units[unit].stands, bout.state.units[unit].terror)),
        [(3, 1), (4, 0), (4, 0)]
    );
    let log = example("blue3.support=fire").turn(&[(VOLLEY, 0), (VOLLEY, 0), (MELEE, 6)]);
    assert_tells(&log, "Blue2 retires.");
    assert_omits(&log, "Blue3 retires.");
}

#[test]
fn a_rout_is_the_charged_companys_alone() {
    let mut bout = example("blue.terror=3");
    let log = bout.turn(&[(VOLLEY, 0), (MELEE, 4)]);
    assert_tells(&log, "Blue routs.");
    assert_omits(&log, "retires");
    assert_eq!([1, 2, 3].map(|unit| bout.state.lane.has(unit)), [false, true, true]);
}

#[test]
fn a_beaten_charger_takes_the_result_and_retires() {
    let log = example("").turn(&[(VOLLEY, 0), (MELEE, 1)]);
    assert_tells(&log, "Red takes 1 terror marker, making 1.\nRed retires.");
}

#[test]
fn the_colonel_captains_one_more_company_while_it_is_within_three_inches() {
    let led = |more: &str| {
        charge(&format!("blue2.captain=good {more}")).contains("Blue has +1 good captain")
    };
    assert!(led("blue2.distance=3"));
    assert!(!led("blue3.captain=poor"), "he has the worse led sleeve");
    assert!(!led("rulebook.switches.regimental-colonel=false"));
    let log = charge("blue2.captain=good blue.captain=poor blue2.distance=4");
    assert_tells(&log, "against Blue (16)");
    assert_tells(&log, "Blue has -1 poor captain");
}

#[test]
fn one_counter_may_serve_a_whole_regiment() {
    use engine::Game;
    for (shared, sleeves) in [(true, Counter::Good), (false, Counter::Average)] {
        let bout = example(&format!(
            "blue2.captain=draw rulebook.switches.one-counter-a-regiment={shared}"
        ));
        let state = bout.game.start(&mut engine::dice::Scripted::new(&[(COUNTER.of(2), 2)]));
        assert_eq!(
            [1, 2, 3].map(|unit| state.units[unit].captain),
            [sleeves, Counter::Good, sleeves]
        );
    }
}

#[test]
fn a_shaken_company_rallies_in_place_of_firing() {
    let mut bout =
        fight("range=6 red.type=pikemen red.stance=hold blue.type=musketeers blue.terror=2");
    assert_omits(&bout.turn(&[(RALLY, 3)]), "fires");
    assert_eq!(bout.state.units[1].terror, 2);
    bout.turn(&[(RALLY, 4)]);
    assert_tells(&bout.turn(&[]), "3 d6");
}

#[test]
fn loose_companies_form_regiments_with_the_pikes_in_the_middle_and_advance_together() {
    let army = "[{ type = 'pikemen', count = 2 }, { type = 'musketeers', count = 4 }]";
    let (mut bout, _) = battle(&format!("range = 40\nred.units = {army}\nblue.units = {army}"));
    for _ in 0..5 {
        let table = &bout.state.0.table;
        for (pike, sleeves) in [(0, [2, 4]), (1, [3, 5]), (6, [8, 10]), (7, [9, 11])] {
            let [left, right] =
                sleeves.map(|unit| table.rect(pike).local(table.rect(unit).centre).x);
            assert!(left * right < 0.0 && sleeves.iter().all(|&unit| table.gap(pike, unit) <= 300));
        }
        bout.turn(&[]);
    }
    assert!(bout.state.0.table.gap(0, 7) < 1500);
}

#[test]
fn on_the_table_supporting_fire_needs_the_chargers_in_arc() {
    for (facing, fires) in [(180, true), (0, false)] {
        let (mut bout, _) = battle(&format!(
            "table = {{ width = 60, depth = 60 }}
             red.units = [{{ type = 'cavaliers', stance = 'charge', x = 30, y = 20 }}]
             blue.units = [{{ type = 'pikemen', stance = 'hold', x = 30, y = 30 }},
                 {{ type = 'musketeers', stance = 'hold', support = 'fire', x = 34, y = 30, facing \
             = {facing} }}]"
        ));
        let log = bout.turn(&[(CHARGE, 6)]);
        assert_eq!(
            (log.contains("fires in support"), log.contains("joins in")),
            (fires, !fires),
            "{log}"
        );
    }
}

#[test]
fn lists_that_break_the_printed_limits_are_warned_of() {
    let (_, diagnostics) = battle(
        "red.units = [{ type = 'pikemen', count = 2, regiment = 'Blew' }]
         blue.units = [{ type = 'cavaliers', stands = 7 }]",
    );
    let said: Vec<_> = diagnostics.warnings.iter().map(|fault| fault.message.as_str()).collect();
    assert_eq!(
        said,
        [
            "a company of horse has at most 6 stands",
            "`Blew` has more than one pike company, or two of shot"
        ]
    );
}

#[test]
fn nobody_makes_contact_without_charging() {
    let (mut bout, _) = battle(
        "table = { width = 60, depth = 60 }
         red.units = [{ type = 'musketeers', x = 30, y = 26 }]
         blue.units = [{ type = 'pikemen', stance = 'hold', x = 30, y = 32 }]",
    );
    let (plan, table) = (&bout.game.scenario.battle_plans[0], &mut bout.state.0.table);
    let (to, facing) = (table.rect(1).centre, glam::Vec2::Y);
    let advance =
        wargame::doctrine::Intent::Advance { to, facing, enemy: 1, short: 100, charges: false };
    assert!(advance.carry_out(plan, table, 0, 600));
    assert_eq!(table.gap(0, 1), 100);
}
