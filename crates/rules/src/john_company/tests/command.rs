use engine::dice::Scripted;
use wargame::field::Field;

use super::*;
use crate::john_company::command::Delivery;
use crate::john_company::unit::Order;
use crate::john_company::words::Generalship;

/// Offices 0 to 3: the C-in-C, the division, and its brigades A (units 0 to 2) and B (3 and 4).
fn division(more: &str) -> LoadedFight<Battle<Armies>> {
    battle(&format!(
        "range = 80\n{more}\nred.units = [{{ type = 'european-infantry', stands = 4, count = 3, \
         brigade = 'A', division = 'D' }},{{ type = 'european-infantry', stands = 4, count = 2, \
         brigade = 'B', division = 'D' }},]\nblue.units = [{{ type = 'fanatics', stance = 'hold' \
         }}]\nred.doctrine.supports = 0"
    ))
}

/// Gives the first offices these orders, and sends one to a unit. Returns what they have left.
fn send(bout: &mut LoadedFight<Battle<Armies>>, orders: &[u8], unit: usize) -> (Delivery, Vec<u8>) {
    let (armies, (battlefield, state)) = (&bout.game.rules, &mut bout.state);
    let headquarters = &mut state.battle.headquarters;
    headquarters
        .officers
        .iter_mut()
        .zip(orders)
        .for_each(|(officer, &orders)| officer.orders = orders);
    let delivery = headquarters.send(
        &armies.book,
        &armies.staff,
        &battlefield.table,
        (unit, &armies.troops[unit]),
        &mut Scripted::new(&[]),
    );
    (delivery, headquarters.officers[..orders.len()].iter().map(|officer| officer.orders).collect())
}

#[test]
fn an_order_costs_one_and_one_more_for_each_rank_by_passed() {
    let mut bout = division("red.officers.generalship = 'genius'");
    assert_eq!(send(&mut bout, &[3, 2, 1], 1), (Delivery::Now, vec![3, 2, 0]));
    assert_eq!(send(&mut bout, &[3, 2, 0], 1), (Delivery::Now, vec![3, 0, 0]));
    assert_eq!(send(&mut bout, &[3, 1, 0], 1), (Delivery::Now, vec![0, 1, 0]));
    assert_eq!(send(&mut bout, &[2, 1, 0], 1), (Delivery::Never, vec![2, 1, 0]));
}

/// The text's example: four orders less two brigades leaves two.
#[test]
fn a_superior_keeps_only_what_his_subordinates_leave_and_nothing_is_saved() {
    let mut bout = division("red.officers.generalship = 'competent'");
    let (armies, headquarters) = (&bout.game.rules, &mut bout.state.1.battle.headquarters);
    for _ in 0..2 {
        let cards = [4, 4, 3, 2]
            .into_iter()
            .enumerate()
            .map(|(office, orders)| (Why::Orders.of(office), orders));
        headquarters.draw_cards(
            &armies.book,
            &armies.staff,
            2,
            &mut Scripted::new(&cards.collect::<Vec<_>>()),
        );
        assert_eq!(
            headquarters.officers[..4].iter().map(|officer| officer.orders).collect::<Vec<_>>(),
            [3, 2, 3, 2]
        );
    }
}

#[test]
fn a_task_goes_down_only_as_far_as_the_orders_reach() {
    let mut bout = division("red.officers.generalship = 'witless'");
    let (armies, headquarters) = (&bout.game.rules, &mut bout.state.1.battle.headquarters);
    for (cards, instructed) in [([1, 2], 2), ([1, 1], 1), ([0, 2], 0)] {
        let loaded = [(Why::Orders.of(0), cards[0]), (Why::Orders.of(1), cards[1])];
        headquarters.draw_cards(&armies.book, &armies.staff, 2, &mut Scripted::new(&loaded));
        assert_eq!(
            headquarters.officers[2..4].iter().filter(|officer| officer.instructed).count(),
            instructed
        );
    }
}

#[test]
fn senior_officers_stand_six_and_four_inches_behind_their_middle_unit() {
    let bout = division("");
    let (battlefield, state) = &bout.state;
    let mut line = [0, 1, 2, 3, 4].map(|unit| battlefield.table.rect(unit));
    line.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
    let middle = line[2];
    for (office, behind) in [(0, 600.0), (1, 400.0)] {
        let at = state.battle.headquarters.place(office, &battlefield.table);
        assert_eq!(
            (middle.distance_squared(at).sqrt().round(), at.y < middle.centre.y),
            (behind, true)
        );
    }
}

const NO_ORDERS: &str = "red.officers.generalship = 'witless'\nrulebook.command.orders.witless = 0";

#[test]
fn all_have_orders_on_turn_one_and_the_general_advance_comes_once() {
    let mut bout = division(NO_ORDERS);
    assert_eq!(bout.turn(&[]).matches("(Advance)").count(), 5);
    let second = bout.turn(&[]);
    assert_tells(&second, "General Order to Advance");
    assert_eq!(second.matches("(Advance)").count(), 5);
    let third = bout.turn(&[]);
    assert_omits(&third, "General Order");
    assert_eq!(third.matches("(Without Orders)").count(), 5);
}

#[test]
fn the_general_retreat_moves_units_that_no_order_reaches() {
    let mut bout = division(&format!("{NO_ORDERS}\nred.doctrine.withdraw = 0.4"));
    bout.turn(&[]);
    bout.state.0.table.remove(4);
    let log = bout.turn(&[]);
    assert_tells(&log, "General Order to Retreat");
    assert_eq!(log.matches("(Retire)").count(), 4);
}

#[test]
fn fire_is_held_from_the_cease_fire_until_the_open_fire() {
    let mut bout = battle(
        "range = 28\nred.doctrine = { kind = 'defend', open_fire = 22 }\nblue.doctrine = \
         'attack'\nred.units = [{ type = 'european-field-artillery' }]\nblue.units = [{ type = \
         'native-infantry' }]",
    );
    let first = bout.turn(&[]);
    assert_tells(&first, "General Order to Cease Fire");
    assert_omits(&first, "fires");
    let second = bout.turn(&[]);
    assert_tells(&second, "General Order to Open Fire");
    assert_tells(&second, "artillery fires");
}

#[test]
fn batteries_always_have_orders_and_fanatics_need_none_to_charge() {
    let mut bout = battle(&format!(
        "range = 90\n{NO_ORDERS}\nblue.units = [{{ type = 'native-infantry', stance = 'hold' \
         }}]\nred.units = [{{ type = 'european-horse-artillery', brigade = 'A' }}, {{ type = \
         'fanatics', brigade = 'A' }}, {{ type = 'native-infantry', brigade = 'A' }}]"
    ));
    bout.turn(&[]);
    let log = bout.turn(&[]);
    assert_tells(&log, "horse artillery (Advance)");
    assert_tells(&log, "Fanatics (Advance)");
    assert_tells(&log, "Red Native infantry (Without Orders)");
}

#[test]
fn a_support_follows_its_lead_and_steadies_it() {
    let mut bout = battle(
        "range = 60\nred.officers.generalship = 'genius'\nrulebook.reaction.modifiers.supported = \
         2\nred.units = [{ type = 'sepoy-infantry', count = 2, brigade = 'A' \
         }]\nred.doctrine.supports = 0.5\nblue.units = [{ type = 'fanatics', stance = 'hold' }]",
    );
    let starts = [0, 1].map(|unit| bout.state.0.table.rect(unit).centre.y);
    let log = [(); 3].map(|()| bout.turn(&[])).join("\n");
    assert_tells(&log, "infantry 2 (Support)");
    assert_tells(&log, "infantry 1 chooses to test. (Red Sepoy infantry 1 has +2 supported)");
    // The lead goes 8" while supported and confident, then 4" twice. The support's card
    // comes first, so it follows a turn behind: two moves of 4".
    let table = &bout.state.0.table;
    assert_eq!(
        [0, 1].map(|unit| (table.rect(unit).centre.y - starts[unit]).round()),
        [1600.0, 800.0]
    );
}

/// Unit 0 stands alone at the left, 7" from where its brigadier is put.
fn reach(generalship: &str, terrain: &str, enemy: (u32, u32)) -> Delivery {
    let mut bout = battle(&format!(
        "table = {{ width = 100, depth = 100 }}\nterrain = [{terrain}]\nred.officers.generalship \
         = '{generalship}'\nred.units = [{{ type = 'fanatics', stands = 3, brigade = 'A', x = 20, \
         y = 50 }}, {{ type = 'fanatics', brigade = 'A', x = 80, y = 10 }}]\nblue.units = [{{ \
         type = 'fanatics', stands = 3, x = {}, y = {} }}]",
        enemy.0, enemy.1,
    ));
    let edge = bout.state.0.table.rect(0).centre + glam::vec2(150.0, 0.0);
    bout.state.1.battle.headquarters.officers[1].at = edge + glam::vec2(700.0, 0.0);
    send(&mut bout, &[0, 1], 0).0
}

#[test]
fn the_command_radius_is_a_path_that_pays_for_terrain_and_avoids_the_enemy() {
    let far = (90, 90);
    assert_eq!(
        ["witless", "lackluster", "competent"].map(|who| reach(who, "", far)),
        [Delivery::Late, Delivery::Late, Delivery::Now]
    );
    // Three inches of wood cost six, which makes ten in all.
    let wood = "{ kind = 'wood', x = 25, y = 50, width = 3, depth = 40 }";
    assert_eq!(
        ["competent", "reliable"].map(|who| reach(who, wood, far)),
        [Delivery::Late, Delivery::Now]
    );
    assert_eq!(
        reach("genius", "{ kind = 'river', path = [[25, 0], [25, 100]] }", far),
        Delivery::Late
    );
    // A small patch of jungle can be ridden round, by an officer with radius to spare.
    let jungle = "{ kind = 'jungle', x = 25, y = 50, width = 2, depth = 4 }";
    assert_eq!(
        ["competent", "reliable"].map(|who| reach(who, jungle, far)),
        [Delivery::Late, Delivery::Now]
    );
    assert_eq!(
        [(25, 55), (25, 58)].map(|enemy| reach("genius", "", enemy)),
        [Delivery::Late, Delivery::Now]
    );
}

#[test]
fn an_order_from_beyond_the_radius_arrives_a_turn_late() {
    let mut bout = battle(
        "table = { width = 200, depth = 200 }\nred.officers.generalship = 'genius'\nblue.units = \
         [{ type = 'fanatics', stance = 'hold', x = 100, y = 190 }]\nred.units = [{ type = \
         'native-infantry', brigade = 'A', x = 60, y = 20 }, { type = 'native-infantry', brigade \
         = 'A', x = 100, y = 20 }]",
    );
    bout.turn(&[]);
    let second = bout.turn(&[]);
    assert_tells(&second, "infantry 2 is beyond the command radius");
    assert_tells(&second, "infantry 2 (Without Orders)");
    assert_tells(&bout.turn(&[]), "infantry 2 (Advance)");
}

/// Sets unit 0 routing, with its officers close by.
fn with_a_router(more: &str) -> LoadedFight<Battle<Armies>> {
    let mut bout = division(more);
    bout.state.0.table.flee(0, None, 300);
    bout.state.1.units[0].flags |= crate::john_company::unit::ROUTING;
    bout
}

#[test]
fn an_officer_rides_to_a_router_and_lends_his_leadership_to_its_rally() {
    let log = with_a_router("red.officers.leadership = 3").turn(&[]);
    assert_tells(&log, "-4 routing, +3 leadership");
    assert_tells(&log, "infantry 1 rallies");
    assert_eq!(log.matches("leadership").count(), 1);
}

#[test]
fn an_officer_in_contact_with_no_orders_left_throws_for_an_emergency_order() {
    let mut bout = with_a_router("red.officers.generalship = 'competent'");
    bout.turn(&[]);
    let (armies, headquarters) = (&bout.game.rules, &mut bout.state.1.battle.headquarters);
    let mut try_for = |unit, kept, throw| {
        (headquarters.officers[2].orders, headquarters.officers[2].has_thrown) = (kept, false);
        headquarters.emergency(
            &armies.book,
            &armies.staff,
            unit,
            &mut Scripted::new(&[(Why::Emergency.of(2), throw)]),
        )
    };
    assert_eq!(
        [try_for(0, 0, 3), try_for(0, 0, 4), try_for(0, 1, 6), try_for(1, 0, 1)],
        [true, false, true, false]
    );
}

#[test]
fn a_divisional_commander_replaces_a_fallen_brigadier() {
    let mut bout =
        with_a_router("red.officers.generalship = 'witless'\nred.d.generalship = 'genius'");
    bout.turn(&[]);
    let (armies, headquarters) = (&bout.game.rules, &mut bout.state.1.battle.headquarters);
    headquarters.endanger(
        &armies.book,
        &armies.staff,
        0,
        &mut Scripted::new(&[(Why::OfficerFalls.of(2), 1)]),
    );
    assert_tells(&bout.turn(&[]), "commander of D takes the place of Red brigadier of A");
    let officers = &bout.state.1.battle.headquarters.officers;
    assert_eq!(
        (officers[2].generalship, officers[2].vacant, officers[1].vacant > 0),
        (Generalship::Genius, 0, true)
    );
}

#[test]
fn charged_foot_forms_square_against_horse_that_would_beat_it() {
    let mut bout = battle(
        "range = 15\nred.units = [{ type = 'european-heavy-cavalry' }]\nblue.units = [{ type = \
         'sepoy-infantry', resolve = 15 }]",
    );
    let log = bout.turn(&[(Why::Test.of(1), 3)]);
    assert_tells(&log, &format!("changes its order to {}", Order::FormSquare));
    assert_tells(&log, "+7 square against horse");
}
