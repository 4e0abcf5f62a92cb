//! John Company's assumed values must give fights that a wargamer would believe.

use sandtable::{Experiment, Outcome};

use crate::support::*;

const EUROPEANS: &str = "type = 'european-infantry', stands = 8, resolve = 19";
const SEPOYS: &str = "type = 'sepoy-infantry', stands = 14, resolve = 16";
const NATIVES: &str = "type = 'native-infantry', stands = 13, resolve = 13";
const DRAGOONS: &str = "type = 'european-heavy-cavalry', stands = 8, resolve = 19";
const NATIVE_HORSE: &str = "type = 'native-heavy-cavalry', stands = 15, resolve = 16";

fn text(red: &str, blue: &str) -> String {
    format!(
        "rules = 'john-company'\nmethod = 'sample'\ntrials = 50_000\nrange = 18\nred = {{ {red} \
         }}\nblue = {{ {blue} }}\n"
    )
}

#[test]
fn charges_are_believable() {
    for (red, blue, more, wins) in [
        (NATIVES, EUROPEANS, "", 0.03..0.25),
        (NATIVES, SEPOYS, "", 0.03..0.25),
        (EUROPEANS, NATIVES, "", 0.8..1.0),
        (SEPOYS, NATIVES, "", 0.8..1.0),
        (NATIVE_HORSE, EUROPEANS, "", 0.1..0.4),
        (NATIVE_HORSE, EUROPEANS, "blue.formation=square", 0.0..0.03),
        (DRAGOONS, SEPOYS, "", 0.45..0.85),
        (DRAGOONS, SEPOYS, "blue.formation=square", 0.0..0.1),
        (DRAGOONS, SEPOYS, "aspect=flank", 0.9..1.0),
        (EUROPEANS, "type = 'european-field-artillery', stands = 6", "range=30", 0.25..0.65),
    ] {
        let won = odds(&text(red, blue), more).of(Outcome::RedWin).value;
        assert!(wins.contains(&won), "{red} on {blue} {more}: {won}");
    }
}

#[test]
fn a_firefight_is_decided_before_the_loser_is_shot_to_pieces() {
    let results =
        Experiment::parse(&text(SEPOYS, SEPOYS), &["red.stance=fire", "blue.stance=fire"])
            .unwrap()
            .run()
            .unwrap();
    let mean = |column| results.column(column).unwrap()[0].value;
    let decided = mean("red_win") + mean("blue_win");
    // Even if every stand lost were the loser's, it would keep over half.
    assert!(decided >= 0.8 && (mean("red_lost") + mean("blue_lost")) / decided <= 0.5);
}

#[test]
fn resolve_and_numbers_never_hurt_and_resolve_is_worth_thirty_points() {
    for formation in ["line", "column"] {
        for (path, values, gain) in [("red.resolve", "11..20", 0.3), ("red.stands", "4..20", 0.2)] {
            let file = format!(
                "{}sweep.'{path}' = '{values}'",
                text(&format!("{SEPOYS}, formation = '{formation}'"), SEPOYS)
            );
            let scores =
                Experiment::parse(&file, &[]).unwrap().run().unwrap().column("red_score").unwrap();
            assert!(
                scores.windows(2).all(|pair| pair[1].value > pair[0].value),
                "{formation} {path}: {scores:?}"
            );
            assert!(scores[scores.len() - 1].value - scores[0].value >= gain);
        }
    }
}

#[test]
fn genius_clearly_beats_witless() {
    let odds = odds_of_file(
        "experiments/generalship.toml",
        "trials=1500 red.officers.generalship=genius blue.officers.generalship=witless",
    );
    assert!(odds.red_score().low > 0.6, "{odds:?}");
}

/// Square and line against horse are among the believable fights.
#[test]
fn line_column_and_skirmishers_each_have_a_use() {
    let score = |blue: &str, changes: &str| {
        odds(&text(SEPOYS, blue), &format!("method=sample trials=20000 {changes}"))
            .red_score()
            .value
    };
    let (guns, firefight) =
        ("type = 'european-field-artillery', stands = 6", "red.stance=fire blue.stance=fire");
    assert!(score(SEPOYS, &format!("{firefight} blue.formation=column")) > 0.9);
    assert!(score(SEPOYS, "") > score(SEPOYS, "red.formation=column"));
    assert!(score(guns, "red.formation=column") > score(guns, "") + 0.1);
    assert!(score(SEPOYS, &format!("{firefight} red.formation=skirmish")) > 0.6);
    assert!(score(SEPOYS, "blue.formation=skirmish") > 0.7);
}

#[test]
fn a_handful_of_horse_cannot_ride_down_a_battalion_even_from_the_flank() {
    let wins = |changes: &str| odds(&text(DRAGOONS, SEPOYS), changes).of(Outcome::RedWin).value;
    let handful = "aspect=flank red.stands=1 guidelines=false";
    let unchecked = wins(&format!("{handful} rulebook.confrontation.modifiers.handful-of-horse=0"));
    assert!(wins(handful) < 0.4 && unchecked > 0.7, "{} {unchecked}", wins(handful));
}

/// The solver takes a caracole and a pursuit in steps of its own; a trial does not.
#[test]
fn solved_caracoles_and_pursuits_agree_with_trials() {
    let fight = "rules = 'john-company'\nred.stands = 5\nblue.stands = 4\nmax_turns = 8";
    for words in [
        "red.type=native-light-cavalry blue.type=native-light-cavalry blue.stance=charge",
        "red.type=native-light-cavalry blue.type=native-infantry range=9",
        "red.type=european-heavy-cavalry blue.type=native-infantry ground=bad",
    ] {
        let exact = odds(fight, &format!("{words} method=exact"));
        let sampled = odds(fight, &format!("{words} method=sample trials=400000"));
        let figures = |odds: &sandtable::Odds| {
            [odds.red_score(), odds.turns(), odds.measures()[0], odds.measures()[1]]
        };
        for (exact, sampled) in figures(&exact).into_iter().zip(figures(&sampled)) {
            let off = (exact.value - sampled.value).abs();
            assert!(off < 4.0 * standard_error(sampled), "{words}: {exact:?}, {sampled:?}");
        }
    }
}
