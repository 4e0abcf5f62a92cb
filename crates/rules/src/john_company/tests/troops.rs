use engine::input::Word;

use super::*;
use crate::john_company::troop::Troop;
use crate::john_company::words::Formation;

fn troop(words: &str) -> Troop {
    fight(&format!("blue.type=fanatics {words}")).game.rules.troops[0].clone()
}

fn warnings(diagnostics: &Diagnostics) -> String {
    diagnostics
        .warnings
        .iter()
        .map(|warning| warning.message.as_str())
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn each_class_has_its_printed_formations() {
    for (kind, expected) in [
        ("sepoy-infantry", "line column road-column square skirmish"),
        ("european-heavy-cavalry", "line column road-column skirmish"),
        ("native-infantry", "mass"),
        ("native-light-cavalry", "mass"),
        ("native-siege-artillery", "line column"),
    ] {
        let allowed = |word: &&str| {
            try_fight(&format!("blue.type=fanatics red.type={kind} red.formation={word}"))
                .0
                .is_some()
        };
        assert_eq!(
            Formation::WORDS.iter().copied().filter(allowed).collect::<Vec<_>>().join(" "),
            expected
        );
    }
}

#[test]
fn resolve_and_size_default_to_the_middle_of_the_printed_ranges() {
    for (kind, resolve, early, late) in [
        ("european-infantry", 19, "7", "14"),
        ("european-light-cavalry", 19, "2", "7"),
        ("sepoy-infantry", 16, "13", "16"),
        ("sepoy-heavy-cavalry", 16, "6", "10"),
        ("native-infantry", 13, "10+1d6", "10+1d6"),
        ("native-heavy-cavalry", 16, "8+2d6", "8+2d6"),
        ("native-field-artillery", 14, "2d6", "2d6"),
        ("fanatics", 20, "2+1d6", "2+1d6"),
        ("rocketeers", 14, "2+1d6", "2+1d6"),
        ("swivel-guns", 14, "2+1d6", "2+1d6"),
    ] {
        let [before, after] =
            ["early", "late"].map(|era| troop(&format!("red.type={kind} era={era}")));
        assert_eq!(
            (after.resolve, before.size.to_string(), after.size.to_string()),
            (resolve, early.into(), late.into()),
            "{kind}"
        );
    }
}

#[test]
fn a_value_outside_the_guidelines_is_played_with_one_warning() {
    let (game, diagnostics) =
        try_fight("blue.type=fanatics red.type=european-infantry red.stands=12 era=early");
    assert_eq!(game.unwrap().rules.troops[0].size.to_string(), "12");
    assert_eq!(
        warnings(&diagnostics),
        "`stands` is outside the guideline for european-infantry, which is 4 to 11"
    );
    assert_eq!(
        warnings(&try_fight("blue.type=fanatics red.type=european-infantry red.stands=4").1),
        ""
    );
    assert_eq!(
        warnings(&try_fight("blue.type=fanatics red.type=native-light-cavalry red.resolve=18").1),
        ""
    );
}

#[test]
fn stands_are_an_inch_wide_and_horse_three_deep_with_a_gun_model_for_each_six_crews() {
    let size = |words: &str, formation, stands| {
        let game = fight(&format!("blue.type=fanatics {words}")).game.rules;
        let footprint = game.troops[0].footprint(&game.book, formation, stands);
        (footprint.width / 100.0, footprint.depth / 100.0)
    };
    assert_eq!(size("red.type=sepoy-infantry", Formation::Line, 14), (14.0, 1.0));
    assert_eq!(size("red.type=sepoy-infantry", Formation::RoadColumn, 14), (2.0, 7.0));
    assert_eq!(size("red.type=sepoy-infantry", Formation::Skirmish, 14), (13.0, 2.0));
    assert_eq!(size("red.type=sepoy-light-cavalry", Formation::Line, 8), (8.0, 3.0));
    let (width, depth) = size("red.type=sepoy-infantry", Formation::Column, 14);
    assert!(depth > width);
    let guns = troop("red.type=native-field-artillery");
    assert_eq!([1, 6, 7, 12].map(|crews| guns.gun_models(crews)), [1, 1, 2, 2]);
}

#[test]
fn armies_are_checked_against_the_printed_organisation() {
    let check = |era: &str, service: &str, units: &str| {
        let blue = "blue.units = [{ type = 'fanatics' }]";
        warnings(
            &try_battle(&format!(
                "era = '{era}'\nred.service = '{service}'\nred.units = [{units}]\n{blue}"
            ))
            .1,
        )
    };
    let five = "{ type = 'sepoy-infantry', count = 5, brigade = 'A' }";
    assert_eq!(check("early", "company", five), "");
    assert_tells(&check("late", "company", five), "2 to 4 units");
    let four_and_guns = "{ type = 'sepoy-infantry', count = 4, brigade = 'A' }, { type = \
                         'european-field-artillery', count = 3, brigade = 'A' }";
    assert_eq!(check("late", "company", four_and_guns), "");
    assert_tells(&check("late", "native", four_and_guns), "5 to 10 units");
    let lonely = check(
        "late",
        "company",
        "{ type = 'sepoy-infantry', count = 2, brigade = 'A', division = 'D', wing = 'W' }",
    );
    assert_tells(&lonely, "division, which is 2 brigades");
    assert_tells(&lonely, "wing, which is 2 or more divisions");
    assert_tells(
        &check("late", "company", "{ type = 'sepoy-field-artillery', stands = 7 }"),
        "at most 6",
    );
    assert_tells(&check("late", "company", "{ type = 'native-light-cavalry' }"), "before 1805");
    assert_eq!(check("early", "company", "{ type = 'native-light-cavalry' }"), "");
}

/// The enemy is 30 degrees to the right and close, so each unit makes straight for it.
#[test]
fn regulars_move_obliquely_and_irregulars_and_guns_must_wheel() {
    for (unit, oblique) in [
        ("type = 'sepoy-infantry', formation = 'column'", true),
        ("type = 'european-heavy-cavalry'", true),
        ("type = 'native-infantry'", false),
        ("type = 'native-heavy-cavalry'", false),
        ("type = 'european-horse-artillery', formation = 'column'", false),
    ] {
        let mut bout = battle(&format!(
            "table = {{ width = 200, depth = 200 }}\nred.units = [{{ {unit}, x = 50, y = 50 \
             }}]\nblue.units = [{{ type = 'fanatics', x = 190, y = 190 }}]"
        ));
        let table = &mut bout.state.0.table;
        let start = table.rect(0).centre;
        table.march(0, start + wargame::field::heading(30.0) * 5000.0, glam::Vec2::Y, 800);
        let moved = table.rect(0).centre - start;
        assert!((wargame::field::bearing(moved) - 30.0).abs() < 1.0, "{unit}");
        assert_eq!(
            (table.rect(0).facing == glam::Vec2::Y, moved.length() > 799.0),
            (oblique, oblique),
            "{unit}"
        );
    }
}
