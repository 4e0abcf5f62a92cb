//! Whatever is on the table can be found by name on the map.

use chart::{ChartLook, TextStyle, hex};
use glam::{Vec2, vec2};
use resvg::usvg::roxmltree::Document;
use wargame::army::{Arm, Side};
use wargame::field::Presence;
use wargame::mechanics::{Marker, Scenery, Snapshot, TurnLog, UnitSnapshot};

use super::layers::every_turn;
use super::view::level;

fn unit(name: &str, centre: Vec2) -> UnitSnapshot {
    UnitSnapshot {
        name: String::new(),
        label: name.into(),
        side: Side::Red,
        arm: Arm::Infantry,
        stands: 9,
        start: 9,
        counts: "stand",
        presence: Presence::Standing,
        condition: String::new(),
        rect: Some(level(centre, vec2(14.0, 3.0))),
        lost_at: None,
    }
}

fn marker(name: &str, at: Vec2) -> Marker {
    Marker { name: name.into(), side: None, at, radius: 20.0 }
}

/// Some text on a map, and the box that its capitals fill: left, top, right and bottom.
type Written = (String, [f64; 4]);

/// The words on a map of the whole table at full scale, and its key as tags and names.
fn map(snapshot: Snapshot) -> (Vec<Written>, Vec<(String, String)>) {
    let scenery = Scenery { half: vec2(500.0, 300.0), pieces: Vec::new(), unit: String::new() };
    let (svg, keys) =
        every_turn(&scenery, &[TurnLog { lines: Vec::new(), snapshot }], &ChartLook::default());
    let document = Document::parse(&svg).unwrap();
    let centred = document.descendants().filter(|node| node.has_attribute("text-anchor"));
    let written = centred.map(|node| {
        let [x, y, size] =
            ["x", "y", "font-size"].map(|n| node.attribute(n).unwrap().parse().unwrap());
        let (text, bold) = (node.text().unwrap(), node.has_attribute("font-weight"));
        let half = TextStyle { size, bold, colour: hex(0) }.width(text) / 2.0;
        (text.to_owned(), [x - half, y - 0.7 * size, x + half, y])
    });
    let key = keys.into_iter().flatten().map(|entry| (entry.tag, entry.name));
    (written.collect(), key.collect())
}

#[test]
fn a_label_keeps_clear_of_an_officer_behind_its_unit() {
    let covers_the_place = |officers| {
        let figures = vec![unit("Sepoys", Vec2::ZERO)];
        let (written, _) = map(Snapshot { figures, officers, objectives: Vec::new() });
        let [(text, [left, top, right, bottom])] = &written[..] else { panic!("{written:?}") };
        assert_eq!(text, "Sepoys (9)");
        // The diamond runs from 496 to 504 across the map, and from 306 to 314 down it.
        *left < 504.0 && *right > 496.0 && *top < 314.0 && *bottom > 306.0
    };
    assert!(covers_the_place(Vec::new()));
    assert!(!covers_the_place(vec![marker("", vec2(0.0, -10.0))]));
}

#[test]
fn everything_is_named_or_keyed_and_no_words_touch_however_crowded() {
    for (across, deep) in [(1, 1), (12, 1), (10, 4), (30, 30)] {
        let place = |n: usize| vec2((n % across) as f32 * 30.0 - 440.0, (n / across) as f32 * 8.0);
        let name = |n: usize| format!("Bengal Native Infantry, no. {n}");
        let (written, key) = map(Snapshot {
            figures: (0..across * deep).map(|n| unit(&name(n), place(n))).collect(),
            officers: Vec::new(),
            objectives: vec![
                marker("The ford", vec2(-425.0, 4.0)),
                marker("Hill", -Vec2::Y * 200.0),
            ],
        });
        let count = |text: &str| written.iter().filter(|own| own.0 == text).count();
        let units = (0..across * deep).map(|n| format!("{} (9)", name(n)));
        for name in units.chain(["The ford".into(), "Hill".into()]) {
            let tag = key.iter().find(|entry| entry.1 == name).map(|entry| &entry.0);
            assert_eq!(count(tag.unwrap_or(&name)), 1, "{name} of {across} by {deep}");
        }
        assert_eq!(count("Hill"), 1);
        for (index, (text, a)) in written.iter().enumerate() {
            for (other, b) in &written[..index] {
                let is_apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                assert!(is_apart, "{text} touches {other}");
            }
        }
    }
}

#[test]
fn the_key_has_long_names_in_full_and_the_units_that_are_not_on_the_table() {
    let long = "His Majesty's Ninety-Third (Sutherland Highlanders) Regiment of Foot";
    let late =
        UnitSnapshot { presence: Presence::Awaited, rect: None, ..unit("Guards", Vec2::ZERO) };
    let figures = vec![late, unit(long, Vec2::ZERO)];
    let (written, key) = map(Snapshot { figures, ..Snapshot::default() });
    assert_eq!(written[0].0, "R2");
    let expected = [("R2", format!("{long} (9)")), ("", "Guards (still to come)".into())];
    assert_eq!(key, expected.map(|(tag, name)| (tag.to_owned(), name)));
}

#[test]
fn a_cross_marks_where_a_unit_was_lost_and_not_where_it_began_the_turn() {
    let scenery = Scenery { half: vec2(500.0, 300.0), pieces: Vec::new(), unit: String::new() };
    let before = unit("Hussars", Vec2::ZERO);
    let lost = UnitSnapshot {
        presence: Presence::Gone,
        rect: None,
        lost_at: Some(vec2(100.0, 200.0)),
        ..unit("Hussars", Vec2::ZERO)
    };
    let turns = [before, lost].map(|figure| TurnLog {
        lines: Vec::new(),
        snapshot: Snapshot { figures: vec![figure], ..Snapshot::default() },
    });
    let (svg, _) = every_turn(&scenery, &turns, &ChartLook::default());
    // The table's middle is at 500, 300 on the map, and the cross reaches 4.5 each way.
    assert!(svg.contains("M500 300L600 100") && svg.contains("M595.5 95.5l9 9"), "{svg}");
}
