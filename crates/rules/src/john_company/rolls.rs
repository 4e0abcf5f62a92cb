//! The procedures that `roll` offers. Each is the code that fights use, set up by itself.

use std::sync::Arc;

use engine::dice::{Dice, Narration, Survey};
use engine::input::{Diagnostics, Fault, Parsed, PathInfo, Settings, Word};
use wargame::Plays;
use wargame::army::Side::{Blue, Red};
use wargame::field::Aspect;
use wargame::mechanics::{Engagement, Procedure, Throws, out_of_reach};
use wargame::rulebook::{first_bit, when};

use super::aim::Aim;
use super::book::Book;
use super::confrontation::{Meeting, RESULTS};
use super::engagement::Encounter;
use super::reaction::Circumstances;
use super::test_facts;
use super::unit::{CHARGED, CHARGING, DISORDERED, Fighter, MOVED, ROUTING, Unit};
use super::words::{Formation, Generalship, Grade, Status, Why};

const GENERALSHIP: PathInfo =
    PathInfo::of::<Generalship>("generalship", "the officer's; or roll").by_default("roll");
const RANGE: PathInfo = PathInfo::new("range", "the distance between them");
const ASPECT: PathInfo = PathInfo::of::<Aspect>("aspect", "the side of blue that red is on");
const LOST: PathInfo = PathInfo::new("lost", "stands that red has lost since its last test");
const EARLIER: PathInfo = PathInfo::new("lost_before", "stands that red had lost before that");
const FACTS: PathInfo =
    PathInfo::new("facts", "what else is so of red, such as \"under-fire, disordered\"");
const STATUS: PathInfo =
    PathInfo::of::<Status>("status", "red's status; by default, that of its Resolve Level");

pub(super) const PROCEDURES: &[Procedure] = &[
    Procedure::new(
        "status",
        "the status for a Resolve Level and a total of modifiers, with no dice",
        &[],
        &[
            PathInfo::new("red.resolve", "the Resolve Level"),
            PathInfo::new("red.type", "or a troop type, for its usual one"),
            PathInfo::new("modifier", "the total"),
        ],
        Status::WORDS,
    ),
    Procedure {
        uses: &[Red, Blue],
        ..Procedure::new(
            "reaction",
            "red's status after a test; blue, if given, is charging it",
            &[Red],
            &[LOST, EARLIER, FACTS],
            Status::WORDS,
        )
    },
    Procedure::new(
        "rally",
        "whether routing red rallies",
        &[Red],
        &[LOST, EARLIER, FACTS],
        &["runs", "rallies"],
    ),
    Procedure::new(
        "volley",
        "the stands that blue loses to red's fire",
        &[Red, Blue],
        &[RANGE, ASPECT, STATUS, FACTS],
        &[],
    ),
    Procedure::new(
        "confrontation",
        "the first round, when red has charged home on blue",
        &[Red, Blue],
        &[ASPECT, STATUS, LOST, FACTS],
        RESULTS,
    ),
    Procedure::new(
        "pursuit",
        "the stands that red takes from blue, which it has routed",
        &[Red, Blue],
        &[],
        &[],
    ),
    Procedure::new("unit-size", "red's stands", &[Red], &[], &[]),
    Procedure::new("orders", "the orders that an officer has in a turn", &[], &[GENERALSHIP], &[]),
    Procedure::new(
        "emergency-order",
        "whether an officer can give one",
        &[],
        &[GENERALSHIP],
        &["lost", "given"],
    ),
];

/// The sections of the rulebook that each roll reads, besides what its procedures do.
fn sections(procedure: &str) -> &'static [&'static str] {
    match procedure {
        "status" => &["reaction.status"],
        "reaction" => &["types"],
        "rally" => &["reaction.rally-at", "types"],
        // A chart may stand in for the procedure.
        "volley" => &["fire", "weapons", "formations", "types", "reaction.status"],
        "confrontation" => &["confrontation", "types", "reaction.status"],
        "pursuit" => &["movement.rout-dice", "types", "classes"],
        "orders" | "emergency-order" => &["command.generalship.brigadier"],
        _ => &["types"],
    }
}

pub(super) fn roll(
    book: Arc<Book>,
    name: &'static str,
    setup: Engagement,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Option<(Throws, Plays)> {
    let game = Encounter::<2>::new(book, setup, settings, diagnostics)?;
    let throws = match name {
        "status" | "orders" | "emergency-order" => without_units(&game.book, name, settings),
        _ => with_units(&game, name, settings),
    };
    if name == "volley" {
        let reach = game.troops[0].weapon.as_ref().map(|weapon| weapon.long);
        diagnostics.warnings.extend(out_of_reach(&game.book.common, game.plan.starts[1], reach));
    }
    let given = settings
        .item("generalship")
        .ok()
        .flatten()
        .filter(|item| !item.is("roll"))
        .map(|item| item.to_string().to_lowercase());
    let throws = diagnostics.take(throws)?;
    let plays = move |path: &str| {
        let of_units =
            ["types", "classes", "weapons", "formations"].iter().any(|part| path.starts_with(part));
        (sections(name).iter().any(|section| path.starts_with(section))
            || game.book.common.scripts.reads(throws.procedures, path))
            && (name == "volley" || !path.ends_with(".weapon"))
            && !path.ends_with(".impetuous")
            && (!of_units || name != "unit-size" || path.contains(".stands"))
            && (!path.starts_with("command")
                || given.as_ref().is_none_or(|word| path.ends_with(word)))
            && game.book.plays(path, &game.troops, path.starts_with("command"))
    };
    Some((throws, Box::new(plays)))
}

fn without_units(book: &Book, name: &str, settings: &Settings) -> Parsed<Throws> {
    if name == "status" {
        let kind = settings.item("red.type")?.map(|kind| book.names.find(kind)).transpose()?;
        if kind.is_none() && settings.get("red.resolve").is_none() {
            return Err(Fault::new("`status` needs a Resolve Level")
                .help("give `red.resolve` or `red.type`"));
        }
        let usual = kind.map_or(0, |kind| book.types[kind].usual_resolve());
        let score = settings.whole("red.resolve", usual, 1..=40)?
            + settings.whole("modifier", 0, -100..=100)?;
        return Throws::of(|_| book.reaction.status(score) as i32);
    }
    let generalships = book.command.generalship(settings, Grade::Brigadier)?;
    Throws::of(|dice| {
        let generalship = Generalship::ALL[dice.roll(Why::Officer.key(), &generalships) as usize];
        match name {
            "orders" => i32::from(book.command.orders(("", 0, generalship), dice)),
            _ => i32::from(book.command.emergency(("", 0, generalship), dice)),
        }
    })
}

/// Red's flags, and the rest of what its test allows for.
fn facts(settings: &Settings) -> Parsed<(u32, u32)> {
    let own = [("disordered", DISORDERED), ("moved", MOVED), ("charging", CHARGING)];
    let known: Vec<&str> = own
        .iter()
        .map(|fact| fact.0)
        .chain(test_facts::SCENE.iter().map(|fact| fact.name))
        .collect();
    let (mut flags, mut scene) = (0, 0);
    for item in settings.item("facts")?.map_or(&[][..], |item| item.list()) {
        for word in item.text()?.split(',').filter(|word| !word.trim().is_empty()) {
            match item
                .with(engine::input::Value::Text(word.trim().into()))
                .one_of("fact", &known)?
            {
                index if index < own.len() => flags |= own[index].1,
                index => scene |= first_bit(test_facts::SCENE, known[index]),
            }
        }
    }
    Ok((flags, scene))
}

fn with_units(game: &Encounter<2>, name: &str, settings: &Settings) -> Parsed<Throws> {
    let (book, red) = (&game.book, &game.troops[0]);
    let spare = red.size.dist.least() as u8 - 1;
    let just_lost = settings.whole("lost", 0, 0..=spare)?;
    let lost = just_lost + settings.whole("lost_before", 0, 0..=spare - just_lost)?;
    let ((flags, scene), status) =
        (facts(settings)?, settings.word("status")?.unwrap_or(red.status));
    let range = game.plan.starts[game.troops.len() - 1] - game.plan.starts[0];
    let square = game.troops.get(1).is_some_and(|blue| blue.formation == Formation::Square);
    let aspect = if square { Aspect::Front } else { game.plan.aspect };
    let muster = |number: usize, dice: &mut (Survey, Narration)| {
        let troop = &game.troops[number];
        let mut unit = Unit::new(troop, dice.roll(Why::Size.of(number), &troop.size.dist) as u8);
        if number == 0 {
            unit = Unit { stands: unit.stands - lost, just_lost, flags, status, ..unit };
        }
        Fighter { number, troop, unit, cover: game.plan.covers[number] }
    };
    Throws::of(|dice| {
        let mut red = muster(0, dice);
        let blue = (game.troops.len() > 1).then(|| muster(1, dice));
        match (name, blue) {
            ("reaction" | "rally", blue) => {
                red.unit.flags |=
                    when(blue.is_some(), CHARGED) | when(name == "rally", ROUTING | DISORDERED);
                let charger = blue.map(|blue| blue.facts()).unwrap_or_default();
                let around = Circumstances {
                    scene,
                    charger,
                    leadership: game.leaderships[0],
                    strain: 0,
                    compulsory: true,
                };
                let status = book.reaction.test(&red, &around, dice).0;
                if name == "rally" {
                    i32::from(status >= book.reaction.rally_at)
                } else {
                    status as i32
                }
            }
            ("volley", Some(blue)) => {
                let limbered = red.troop.guns.is_some() && !red.troop.is_unlimbered(&red.unit);
                let weapon =
                    red.troop.weapon.as_ref().filter(|weapon| range <= weapon.long && !limbered);
                weapon.map_or(0, |weapon| {
                    let share =
                        book.formations.get(&red.troop.drill, red.unit.formation as usize).firing;
                    let aim = Aim { band: weapon.band(range), aspect, share, bombarding: false };
                    i32::from(book.fire.volley(&red, weapon, &blue, aim, dice).0.unwrap_or(0))
                })
            }
            ("confrontation", Some(mut blue)) => {
                (red.unit.flags, blue.unit.flags) = (flags | CHARGING | MOVED, CHARGED);
                let meeting = Meeting { aspect, uphill: [false; 2] };
                3 + i32::from(book.confrontation.round([&red, &blue], meeting, dice).0.grade)
            }
            ("pursuit", Some(blue))
                if red.may_pursue() && !book.confrontation.breaks_off(&red, dice).0 =>
            {
                let ahead = book.movement.flight(&blue, dice);
                i32::from(book.confrontation.pursuit([&red, &blue], ahead, dice).0.1)
            }
            ("pursuit", _) => 0,
            _ => i32::from(red.unit.stands),
        }
    })
}
