//! Files that users stored in format 1. Every later version must open them as they are.

use crate::support::*;

const STORED: &str = "~/tests/fixtures/format-1";

#[test]
fn an_experiment_and_its_house_rules_still_give_their_columns_and_chart() {
    let desk = Desk::new();
    desk.run(&format!("run {STORED}/experiment.toml --out out"));
    let [then, now] =
        [repo("tests/fixtures/format-1/results/results.csv").into(), desk.path("out/results.csv")]
            .map(csv_rows);
    assert_eq!((then.len(), now.len()), (12, 12));
    for (then, now) in then.iter().zip(&now) {
        assert!(then.keys().all(|column| now.contains_key(column)));
        for column in
            ["variant", "rulebook.confrontation.modifiers.lances", "blue.formation", "trials"]
        {
            assert_eq!(then[column], now[column]);
        }
    }
    assert_has(&desk.read("out/charts/lances.svg"), &["120mm", "Lance bonus", "Lancer wins"]);
}

#[test]
fn a_results_folder_is_still_drawn_and_reported() {
    let desk = Desk::new();
    desk.run(&format!("chart --spec {STORED}/figures.toml --out figures"));
    assert_eq!(desk.files("figures").len(), 6);
    assert_has(&desk.read("figures/stored.svg"), &["120mm", "Lances tell against a line"]);
    assert_has(&desk.read("figures/new.svg"), &["Shaky", "Square"]);
    desk.run(&format!("report {STORED}/results --out report.html"));
    assert_has(
        &desk.read("report.html"),
        &[
            "What are lances worth?",
            "confrontation.modifiers.lances",
            "sandtable run experiment.toml",
        ],
    );
    let stored = csv_rows(repo("tests/fixtures/format-1/results/results.csv"));
    let first = format!("Steady,{:.1}%", 100.0 * number(&stored[0], "red_score"));
    assert_has(&desk.run(&format!("table {STORED}/results --format csv")), &[&first]);
}

/// 100 and 24 for a fifth stand; then 100 less 30% for the old musket.
#[test]
fn a_points_file_still_prices_a_list() {
    let desk = Desk::new();
    desk.write("a.csv", "type,stands,weapon\nqueens-infantry,5,\nqueens-infantry,4,brown-bess");
    assert_eq!(
        desk.json(&format!("price a.csv --points {STORED}/points.toml"))[0]["total"].as_f64(),
        Some(194.0)
    );
}
