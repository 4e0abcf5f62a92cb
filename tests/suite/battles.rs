//! Doctrines, scenarios, and the battles of history.

use sandtable::Outcome::{BlueWin, RedWin, Timeout};

use crate::support::*;

#[test]
fn doctrines_beat_random_orders_and_attackers_come_to_grips() {
    for (file, ground) in [
        ("experiments/doctrines.toml", "none"),
        ("experiments/doctrines.toml", "random"),
        ("tests/fixtures/mutiny/battle.toml", "none"),
    ] {
        let fight = |red: &str, blue: &str| {
            odds_of_file(
                file,
                &format!("trials=500 terrain={ground} red.doctrine={red} blue.doctrine={blue}"),
            )
        };
        for doctrine in ["attack", "flank"] {
            assert!(
                fight(doctrine, "random").red_score().value >= 0.9,
                "{file} {ground} {doctrine}"
            );
        }
        let defence = fight("defend", "random");
        assert!(defence.of(RedWin).value >= 9.0 * defence.of(BlueWin).value, "{file} {ground}");
        assert!(fight("attack", "attack").of(Timeout).value < 0.1);
    }
}

/// The assumed values were fitted to these battles, so this guards the fit and proves nothing.
#[test]
fn the_historical_winner_is_favoured_and_loses_less() {
    for (name, is_reds) in [
        ("wandiwash", true),
        ("buxar", true),
        ("pollilur", false),
        ("assaye", true),
        ("meeanee", true),
        ("badli-ki-serai", true),
    ] {
        let odds = odds_of_file(&format!("experiments/{name}.toml"), "trials=400");
        let [red_lost, blue_lost] = [0, 1].map(|side| odds.measures()[side].value);
        assert_eq!(
            [odds.red_score().value > 0.5, blue_lost > red_lost],
            [is_reds; 2],
            "{name}: {odds:?}"
        );
    }
}

const FIELD: &str = "rules = 'john-company'\ntrials = 200\ntable = { width = 100, depth = 100 }\n";

#[test]
fn swapping_sides_cancels_the_ground_and_counts_a_pair_once() {
    let text = format!(
        "{FIELD}terrain = [{{ kind = 'works', x = 50, y = 62.5, width = 60, depth = 3 \
         }}]\nred.units = [{{ type = 'sepoy-infantry', stance = 'fire' }}]\nblue.units = [{{ type \
         = 'sepoy-infantry', stance = 'fire' }}]"
    );
    assert!(odds(&text, "range=3 table.depth=121").red_score().high < 0.4);
    let swapped = odds(&text, "range=3 table.depth=121 swap_sides=true");
    assert_eq!((swapped.red_score().value, swapped.trials()), (0.5, Some(200)));
    // Every pair scores a half, so the interval is far narrower than 400 separate battles would
    // give.
    assert!((0.001..0.02).contains(&(swapped.red_score().high - 0.5)));
}

#[test]
fn objectives_decide_a_battle_at_the_turn_limit_and_attackers_make_for_them() {
    let text = format!(
        "{FIELD}max_turns = 4\nobjectives = [{{ x = 10, y = 30, held_by = 'blue' }}]\nred.units = \
         [{{ type = 'european-light-cavalry', x = 30, y = 10 }}]\nblue.units = [{{ type = \
         'fanatics', x = 90, y = 95, stance = 'hold' }}]"
    );
    for doctrine in ["expert", "attack"] {
        assert_eq!(
            odds(&text, &format!("red.doctrine={doctrine}")).of(RedWin).value,
            1.0,
            "{doctrine}"
        );
    }
    assert_eq!(
        odds(&text, "red.doctrine=defend red.doctrine.counterattack=1").of(BlueWin).value,
        1.0
    );
}

#[test]
fn standing_still_loses_a_battle_that_names_no_objectives() {
    let text = "rules = 'john-company'\ntrials = 100\nrange = 60\nmax_turns = 6\nred.units = [{ \
                type = 'sepoy-infantry', count = 2 }]\nblue.units = [{ type = 'sepoy-infantry', \
                count = 2, stance = 'hold' }]";
    assert!(odds(text, "").of(RedWin).value > 0.9);
    assert!(odds(text, "objectives=none").of(Timeout).value > 0.9);
}

#[test]
fn an_army_is_through_a_ford_in_time_to_fight() {
    for set in rule_sets() {
        let text = format!(
            "rules = '{set}'\ntable = {{ width = 130, depth = 200 }}\nrange = 140\nmax_turns = 14\n\
             timeout_winner = 'blue'\nterrain = [{{ kind = 'river', path = [[0, 45], [130, 45]], \
             width = 3 }}, {{ kind = 'ford', x = 50, y = 45, width = 8 }}]\nred.army = \
             '{0}'\nblue = {{ army = '{0}', all.stance = 'hold' }}",
            repo(&format!("tests/fixtures/{set}/army.csv"))
        );
        let desk = Desk::new();
        desk.write("a.toml", text);
        let mut over = [0; 2];
        for trial in 0..6 {
            let story = desk.run(&format!("replay a.toml --trial {trial}"));
            let last = story.rsplit("\nTurn ").next().unwrap().lines().map(str::trim);
            for line in last.filter(|line| line.starts_with("Red ") && line.contains("; at (")) {
                let up = line.rsplit_once(", ").unwrap().1.split_once(')').unwrap().0;
                over[usize::from(up.parse::<f64>().unwrap() > 47.0)] += 1;
            }
        }
        assert!(over[1] > 5 * over[0], "{set}: {over:?}");
    }
}

#[test]
fn reinforcements_come_on_their_turn() {
    let desk = Desk::new();
    let units = "blue.units = [{ type = 'fanatics', stance = 'hold' }]\nred.units = [{ type = \
                 'fanatics', stance = 'hold' }, { type = 'sepoy-infantry', name = 'Relief', \
                 arrives = 3 }]";
    let story = desk.write("a.toml", format!("{FIELD}{units}")).run("replay a.toml");
    let (before, after) = story.split_once("Turn 3").unwrap();
    assert!(before.contains("still to come") && !before.contains("Card: Red Relief"));
    assert_has(after, &["Red Relief arrives.", "Card: Red Relief (Advance)"]);
}

#[test]
fn a_reserve_is_held_back_and_a_flank_march_goes_round() {
    let text = "rules = 'john-company'\nblue.doctrine = 'defend'\nblue.units = [{ type = \
                'sepoy-infantry', count = 2 }]\nred.units = [{ type = 'sepoy-infantry', count = \
                2, brigade = 'A' }, { type = 'sepoy-infantry', name = 'Second', count = 2, \
                brigade = 'B' },{ type = 'european-light-cavalry', name = 'Horse', count = 2, \
                brigade = 'C' }]";
    let desk = Desk::new();
    let place = |settings: &str, name: &str| {
        let story = desk
            .write("a.toml", text)
            .run(&format!("replay a.toml --set max_turns=2 --set range=40 {settings}"));
        let line = story
            .lines()
            .rfind(|line| line.trim().starts_with(name))
            .unwrap()
            .split_once("at (")
            .unwrap()
            .1
            .to_owned();
        let numbers: Vec<f64> =
            line.split([',', ')']).take(2).map(|number| number.trim().parse().unwrap()).collect();
        (numbers[0], numbers[1])
    };
    let reserve = "--set red.doctrine=attack --set red.doctrine.reserve=0.5";
    assert!(
        (place(reserve, "Red Second 1").1 - place(reserve, "Red Sepoy infantry 1").1).abs() > 4.0
    );
    let flank = "--set red.doctrine=flank --set red.doctrine.wing=left";
    let (horse, enemy) = (place(flank, "Red Horse 1"), place(flank, "Blue Sepoy infantry 2"));
    assert!(
        horse.0 < enemy.0 - 8.0 && horse.1 > place(flank, "Red Sepoy infantry 1").1 + 20.0,
        "{horse:?} {enemy:?}"
    );
}

#[test]
fn each_unit_has_a_row_of_its_deeds() {
    let desk = Desk::new();
    desk.run("run ~/tests/fixtures/john-company/battle.toml --trials 300 --out out");
    let rows = csv_rows(desk.path("out/units.csv"));
    assert_eq!(rows.len(), 12);
    let guns = rows.iter().find(|row| row["type"] == "european-field-artillery").unwrap();
    assert!(
        number(guns, "fired") > 1.0
            && number(guns, "charged") == 0.0
            && number(guns, "without_orders") == 0.0
    );
    let horse = rows.iter().find(|row| row["type"] == "sepoy-heavy-cavalry").unwrap();
    assert!(
        number(horse, "fired") == 0.0
            && number(horse, "charged") > 0.0
            && number(horse, "routed") > 0.0
    );
    assert!(rows.iter().all(|row| number(row, "lost_low") < number(row, "lost_high")));
}
