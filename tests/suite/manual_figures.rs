//! The figures that the manual prints, read from its pages and played again with fewer trials.

use sandtable::{Estimate, Experiment};

use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("docs/{name}.md"))).unwrap()
}

/// The body of the table whose first heading is this.
fn table(name: &str, heading: &str) -> Vec<Vec<String>> {
    let page = page(name);
    let lines = page.lines().skip_while(|line| !line.starts_with(&format!("|{heading}|"))).skip(2);
    let cells = |line: &str| line.split('|').skip(1).map(|cell| cell.trim().to_owned()).collect();
    let rows = Vec::from_iter(lines.take_while(|line| line.starts_with('|')).map(cells));
    assert!(!rows.is_empty(), "{name} has no table under `{heading}`");
    rows
}

fn column(file: &str, changes: &str, name: &str) -> Vec<Estimate> {
    let changes: Vec<&str> = changes.split_whitespace().collect();
    let experiment = Experiment::load(repo(&format!("{file}.toml")), &changes).unwrap();
    experiment.run().unwrap().column(name).unwrap()
}

/// `printed` starts with a percentage, which may be out by its rounding and by luck.
#[track_caller]
fn assert_agrees(printed: &str, found: Estimate) {
    let is_digit = |c: &char| c.is_ascii_digit() || *c == '.';
    let digits: String = printed.trim_start_matches('*').chars().take_while(is_digit).collect();
    let room = 4.0 * standard_error(found) + if digits.contains('.') { 0.0005 } else { 0.005 };
    let gap = digits.parse::<f64>().unwrap() / 100.0 - found.value;
    assert!(gap.abs() <= room, "the manual has {printed}, and a run gives {found:?}");
}

#[test]
fn the_historical_battles() {
    for row in table("history", " Battle ") {
        let file = repo(&format!("experiments/{}.toml", row[0].split('`').nth(1).unwrap()));
        let results = Experiment::load(file, &["trials=300"]).unwrap().run().unwrap();
        let [red, red_lost, blue_lost] =
            ["red_score", "red_lost", "blue_lost"].map(|name| results.column(name).unwrap()[0]);
        let blue = Estimate { value: 1.0 - red.value, low: 1.0 - red.high, high: 1.0 - red.low };
        assert_agrees(&row[2], if row[1] == "Mysore" { blue } else { red });
        assert_agrees(&row[3], red_lost);
        assert_agrees(&row[5], blue_lost);
    }
}

/// Each is a page, a table, its experiment, and the cell of the sweep for each row and column.
#[test]
fn the_tables_of_scores() {
    type Cell = fn(usize, usize) -> usize;
    let (kriegspiel, civile) = ("rules/le-kriegspiel", "rules/very-civile-actions");
    let tables: [(&str, &str, &str, u32, Cell); 4] = [
        (kriegspiel, " ", "kriegspiel-officers", 10_000, |row, column| 5 * row + column),
        (kriegspiel, " Depth adds ", "kriegspiel-line-and-column", 10_000, |row, column| {
            4 * column + [0, 1, 3][row]
        }),
        (civile, " Companies of horse ", "regimental-support", 5_000, |row, column| {
            4 * (column % 2) + 2 * row + column / 2
        }),
        (civile, " Muskets hit at short range on ", "fire-or-join", 5_000, |row, column| {
            4 * column + [0, 2, 3][row]
        }),
    ];
    for (page, heading, file, trials, cell) in tables {
        let changes = format!("method=sample trials={trials}");
        let scores = column(&format!("experiments/{file}"), &changes, "red_score");
        for (row, cells) in table(page, heading).iter().enumerate() {
            for (column, printed) in cells[1..cells.len() - 1].iter().enumerate() {
                assert_agrees(printed, scores[cell(row, column)]);
            }
        }
    }
}

#[test]
fn the_articles_charges() {
    let article = page("what-wins-in-john-company").replace('\n', " ");
    let after = |words: &str| &article.split_once(words).expect(words).1[..8];
    let effects = column("docs/article/edges", "trials=10000", "effect");
    for (index, words) in [(0, "instead and he gains "), (1, "stand and he gains ")] {
        assert_agrees(after(words), effects[index]);
    }
    assert_agrees(after("Leadership 1 adds "), effects[3]);
    for (index, words) in
        [(2, "in column costs "), (4, "costs the attack "), (5, "and hard cover ")]
    {
        let Estimate { value, low, high } = effects[index];
        assert_agrees(after(words), Estimate { value: -value, low: -high, high: -low });
    }
    let wins = column("docs/article/horse", "trials=10000", "red_win");
    for (cell, words) in
        [(1, "in column wins "), (2, "line it wins "), (3, "against a square "), (6, "sporting ")]
    {
        assert_agrees(after(words), wins[cell]);
    }
}

#[test]
fn the_experts_scores() {
    for row in table("battles", " Rules ") {
        let file = format!("tests/fixtures/{}/battle", row[0].trim_matches('`'));
        for (printed, style) in row[1..].iter().zip(["attack", "flank", "defend"]) {
            let changes = "terrain=random swap_sides=true trials=150 red.doctrine=expert";
            let scores = column(&file, &format!("{changes} blue.doctrine={style}"), "red_score");
            assert_agrees(printed, scores[0]);
        }
    }
}
