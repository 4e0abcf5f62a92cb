//! Points files, `price`, budgets, and the `points` study.

use crate::support::*;

const POINTS: &str = "rules = 'john-company'\nlimits = { cavalry = '25%', fanatics = 1, \
                      infantry.least = '50%' }\ngenerals = { commander.genius = 40, \
                      subordinate.witless = -5 }\n[types]\nfanatics = 30\nsepoy-infantry = { unit \
                      = 100, stands = 16, stand = 4, resolve = { 17 = '+20%', 18 = '+50%' }, \
                      weapon.rifle = 15 }\nnative-infantry = { stand = 2, resolve = '10%' \
                      }\nsepoy-light-cavalry = { unit = 60, stand = 5 }\n";

fn bill(list: &str, flags: &str) -> serde_json::Value {
    let desk = Desk::new();
    desk.write("p.toml", POINTS)
        .write("a.csv", list)
        .json(&format!("price a.csv --points p.toml {flags}"))[0]
        .clone()
}

#[test]
fn a_list_costs_what_its_lines_do_by_hand() {
    let list = "type,count,stands,resolve,weapon,brigade,generalship\nsepoy-infantry,2,14,17,\
                rifle,A,\nsepoy-infantry,,,,,A,\nnative-infantry,,,,,B,\nnative-infantry,,10+1d4,\
                15,,B,\nsepoy-light-cavalry,,8,18,,B,\nofficer,,,,,,genius\nofficer,,,,,B,witless";
    let bill = bill(list, "");
    let points: Vec<f64> = bill["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["points"].as_f64().unwrap())
        .collect();
    // 92 × 1.2 + 15 is 125; 10+1d6 is 13.5 stands; 12.5 × 2 × 1.1² is 30.25; horse has 10 stands as
    // a rule.
    assert_eq!(points, [250.0, 100.0, 27.0, 30.25, 50.0, 40.0, -5.0]);
    assert_eq!((bill["total"].as_f64(), bill["legal"].as_bool()), (Some(492.25), Some(true)));
}

#[test]
fn a_surcharge_falls_on_the_points_beyond_its_share() {
    let desk = Desk::new();
    let rising = "[surcharges]\ncavalry = [{ above = '20%', add = '+10%' }, { above = '50%', add = \
                  '+25%' }]\nfanatics = { above = '5%', add = '-50%' }";
    desk.write("p.toml", format!("{POINTS}{rising}"));
    desk.write("a.csv", "type,count\nsepoy-light-cavalry,5\nfanatics,2");
    // Of 360 points, the 300 on horse are 228 beyond the first share and 120 beyond the second. The
    // 60 on fanatics are 42 beyond theirs.
    let bill = desk.json("price a.csv --points p.toml --budget 500");
    assert_eq!(bill[0]["total"], 360.0 + 23.0 + 30.0 - 21.0);
}

/// A stand's worth there is as its power: 2, 4, 5 and 8.
#[test]
fn the_study_finds_prices_that_are_known_to_be_fair_and_what_a_change_moves() {
    let desk = Desk::new();
    for name in ["game.toml", "procedures.txt", "points.toml"] {
        let text = std::fs::read_to_string(repo(&format!("tests/fixtures/known-prices/{name}")));
        desk.write(name, text.unwrap());
    }
    let prices = |flags: &str, out: &str| {
        desk.run(&format!("run {flags} --trials 2000 --out {out}"));
        let rows = csv_rows(desk.path(&format!("{out}/results.csv")));
        let price = |name| number(rows.iter().find(|row| row["item"] == name).unwrap(), "fitted");
        ["levies", "veterans", "guards"].map(price)
    };
    let are_near = |found: [f64; 3], fair: [f64; 3]| {
        assert!(found.iter().zip(fair).all(|own| (own.0 / own.1 - 1.0).abs() < 0.1), "{found:?}");
    };
    are_near(prices("points.toml", "first"), [50.0, 125.0, 200.0]);
    desk.write("game.toml", desk.read("game.toml").replace("power = 5", "power = 7")).write(
        "again.toml",
        "rules = 'game.toml'\nlook.formats = 'svg'\nstudy = { kind = 'points', since = \
         'first/points.toml', doctrines = ['attack'] }",
    );
    are_near(prices("again.toml", "second"), [50.0, 175.0, 200.0]);
    let total = |out| desk.json(&format!("price a.csv --points {out}/points.toml"))[0].clone();
    desk.write("a.csv", "type\nlevies\nguards");
    assert_eq!(total("first")["total"], total("second")["total"]);
}

#[test]
fn each_rule_that_a_list_breaks_is_named() {
    let list = "type,count,stands,resolve,brigade\nsepoy-light-cavalry,3,20,,A\nfanatics,2,,,A\n\
                sepoy-infantry,1,,19,B\nrocketeers,1,,,A";
    let bill = bill(list, "--budget 500");
    assert_eq!(bill["legal"], false);
    let broken = bill["broken"].to_string();
    assert_has(
        &broken,
        &[
            "has 20 stands",
            "has resolve 19",
            "no price for rocketeers",
            "B has 1;",
            "spends 330 of 500 points on cavalry; the most allowed is 125, which is 25%",
            "2 units of fanatics",
            "least allowed is 250, which is 50%",
            "over the budget",
        ],
    );
    // Resolve 19 goes on at the rate of 18: 1.5 to the power 3/2.
    assert_eq!(bill["total"], 330.0 + 60.0 + 184.0);
}

#[test]
fn a_faulty_points_file_is_refused_at_its_place() {
    for (from, to, words) in [
        ("fanatics = 30", "fanatic = 30", &["did you mean `fanatics`"][..]),
        ("fanatics = 30", "fanatics = -3", &["cannot be -3"]),
        ("stand = 4", "stnad = 4", &["did you mean `stand`"]),
        ("'+20%'", "'lots'", &["some points, or a share"]),
        ("weapon.rifle", "weapon.rifel", &["did you mean `rifle`"]),
        ("cavalry = '25%'", "cavalry = 2.5", &["share of the points"]),
        ("cavalry = '25%'", "cavlry = '25%'", &["did you mean `cavalry`"]),
        ("commander.genius", "commander.good", &["unknown grade"]),
        ("rules = 'john-company'", "", &["names no `rules`"]),
        ("rules =", "format = 2\nrules =", &["format 2"]),
    ] {
        let desk = Desk::new();
        desk.write("p.toml", POINTS.replace(from, to)).write("a.csv", "type\nfanatics");
        desk.refuses("price a.csv --points p.toml", &[words, &["p.toml:"]].concat());
    }
}

#[test]
fn a_battle_takes_a_budget_in_place_of_a_list() {
    let desk = Desk::new();
    let battle = "rules = 'john-company'\npoints = 'p.toml'\ntrials = 300\nred.budget = \
                  400\nblue.budget = 400\n";
    let text = format!("{battle}sweep.'red.budget' = [400, 800]");
    let (_, rows) = desk.write("p.toml", POINTS).study(&text, "--threads 1");
    assert!(
        (number(&rows[0], "red_score") - 0.5).abs() < 0.12 && number(&rows[1], "red_score") > 0.7,
        "{rows:?}"
    );
    assert_eq!(desk.study(&text, "--threads 3").1, rows);
    let start =
        |trial| desk.run(&format!("replay study.toml --trial {trial}")).matches("Resolve").count();
    assert!((1..6).any(|trial| start(trial) != start(0)));
    desk.refuses("run study.toml --set red.budget=5", &["no legal list of 5 points"]);
    desk.write("b.toml", battle.replace("points = 'p.toml'", ""))
        .refuses("run b.toml", &["needs a points file"]);
}

#[test]
fn fitted_prices_respect_copies_and_betters_and_correct_a_users_own() {
    let desk = Desk::new();
    desk.write(
        "house.toml",
        "extends = 'mutiny'\ntypes.twins.like = 'loyal-sepoys'\ntypes.keen = { like = \
         'loyal-sepoys', move = 13 }",
    );
    desk.write(
        "mine.toml",
        "rules = 'house.toml'\ntypes = { loyal-sepoys = 10, twins = 10, keen = 10, \
         queens-infantry = 10, badmesh = 10 }",
    );
    let text = "rules = 'house.toml'\ntrials = 3000\n[study]\nkind = 'points'\ncurrent = \
                'mine.toml'\nanchor = { type = 'loyal-sepoys', points = 100 }\nbudget = \
                500\nlimits.units = 8\ndoctrines = ['attack']";
    let (said, rows) = desk.study(text, "");
    let item = |name: &str| rows.iter().find(|row| row["item"] == name).unwrap();
    let price = |name: &str| number(item(name), "points");
    assert_eq!([price("loyal-sepoys"), price("twins")], [100.0; 2]);
    assert!(price("keen") >= 100.0 && price("queens-infantry") > 130.0 && price("badmesh") < 80.0);
    assert!(
        rows.iter()
            .all(|row| number(row, "points_low") < number(row, "points_high")
                || row["part"] == "unit")
    );
    assert_eq!(
        ["queens-infantry", "twins", "badmesh"].map(|name| &*item(name)["verdict"]),
        ["too cheap", "fair", "too dear"]
    );
    assert_has(
        &said,
        &["charges too little for a unit of queens infantry (10,", "a quarter more points"],
    );

    // The files stand alone, and price lists as the table says.
    std::fs::remove_file(desk.path("house.toml")).unwrap();
    let total =
        |list: &str, file: &str| desk.json(&format!("price {list} --points out/{file}"))[0].clone();
    let best = total("out/best-list.csv", "points.toml");
    assert!(
        best["legal"] == true && (490.0..=500.0).contains(&best["total"].as_f64().unwrap()),
        "{best}"
    );
    desk.write("a.csv", "type\nqueens-infantry");
    assert_eq!(total("a.csv", "points.toml")["total"], price("queens-infantry"));
    assert_eq!(
        total("a.csv", "proposed.toml")["total"],
        number(item("queens-infantry"), "proposed")
    );
}

#[test]
fn at_the_shipped_prices_a_quarter_more_points_wins() {
    for rules in rules::names() {
        let text = format!(
            "rules = '{rules}'\npoints = '{rules}'\nterrain = 'random'\nswap_sides = true\n\
             trials = 100\nred.budget = 750\nblue.budget = 600"
        );
        assert!(odds(&text, "").red_score().value > 0.58, "{rules}");
    }
}

#[test]
fn new_types_are_priced_against_the_present_list_and_leave_it_alone() {
    let desk = Desk::new();
    desk.write(
        "house.toml",
        "extends = 'mutiny'\ntypes.twins.like = 'loyal-sepoys'\ntypes.giants = { like = \
         'loyal-sepoys', melee = 6 }",
    );
    let present = "rules = 'house.toml'\ngenerals.commander.good = 1\ntypes = { loyal-sepoys = \
                   20, queens-infantry = 34 }";
    desk.write("mine.toml", present).write("a.csv", "type\nloyal-sepoys\nqueens-infantry");
    let text = "rules = 'house.toml'\ntrials = 2000\nlook.formats = 'svg'\n[study]\nkind = \
                'points'\ncurrent = 'mine.toml'\nbudget = 140\ntypes = ['giants', 'twins']\n\
                doctrines = ['attack']";
    let (said, rows) = desk.study(text, "");
    let price = |name: &str| rows.iter().find(|row| row["item"] == name).unwrap();
    assert!(
        number(price("giants"), "fitted") > number(price("twins"), "fitted"),
        "{:?}",
        price("giants")
    );
    assert_eq!(number(price("twins"), "points"), 20.0);
    assert!(rows.iter().all(|row| ["giants", "twins"].contains(&&*row["type"])));
    assert_has(&said, &["Against your present prices, a unit of giants"]);
    for file in ["points", "proposed"] {
        assert_eq!(desk.json(&format!("price a.csv --points out/{file}.toml"))[0]["total"], 54.0);
    }
    desk.refuses("run study.toml --set study.anchor=giants", &["whose prices fix the scale"]);
}

#[test]
fn the_armies_of_the_historical_battles_are_legal_at_the_shipped_prices() {
    let battles = ["wandiwash", "buxar", "pollilur", "assaye", "meeanee", "chillianwala", "badli"];
    let lists = std::fs::read_dir(repo("experiments/armies")).unwrap();
    let lists = lists.map(|own| own.unwrap().file_name().display().to_string());
    let lists =
        Vec::from_iter(lists.filter(|name| battles.iter().any(|own| name.starts_with(own))));
    assert_eq!(lists.len(), 14);
    for list in lists {
        let rules = if list.starts_with("badli") { "mutiny" } else { "john-company" };
        let bill = Desk::new().json(&format!("price ~/experiments/armies/{list} --points {rules}"));
        assert_eq!(bill[0]["legal"], true, "{bill}");
    }
}

#[test]
fn a_rule_sets_name_finds_its_shipped_prices() {
    let desk = Desk::new();
    desk.write("a.csv", "type,count\nsepoy-infantry,2");
    assert_eq!(desk.json("price a.csv --points john-company")[0]["lines"][0]["points"], 200.0);
    for rules in rules::names() {
        let budgets = "red.budget = 600\nblue.budget = 600";
        desk.write("c.toml", format!("rules = '{rules}'\npoints = '{rules}'\n{budgets}"));
        assert_eq!(desk.run_both("check c.toml").1, "", "{rules}");
    }
}
