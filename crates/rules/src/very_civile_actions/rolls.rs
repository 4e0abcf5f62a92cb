//! The procedures that `roll` offers. Each is the code that fights use, set up by itself.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, PathInfo, Settings, Word};
use wargame::Plays;
use wargame::army::Side::{Blue, Red};
use wargame::army::Stance;
use wargame::field::{Aspect, Field, InLane};
use wargame::mechanics::{
    EngagedUnit, Engagement, EngagementRules, Procedure, Throws, out_of_reach,
};

use super::book::Book;
use super::engagement::Encounter;
use super::officers::CHOICES;
use super::regiment::Charge;
use super::turn::Play;
use super::words::{COUNTER, Column, Counter, Post, Support};

const ASPECT: PathInfo = PathInfo::of::<Aspect>("aspect", "the side of blue that red charges");
const TESTS: &[&str] = &["fail", "pass"];

/// A charge's paths: its aspect, and the rest of blue's regiment.
macro_rules! with_regiment {
    ($($id:literal),*) => {
        &[ASPECT, $(
            PathInfo::new(concat!($id, ".type"), "another company of blue's regiment"),
            PathInfo::new(concat!($id, ".stands"), "its stands"),
            PathInfo::new(concat!($id, ".terror"), "its terror markers"),
            PathInfo::new(concat!($id, ".distance"), "how far it is behind blue"),
            PathInfo::of::<Support>(concat!($id, ".support"), "").by_default("join"),
            PathInfo::new(concat!($id, ".captain"), "its officer's counter").among(CHOICES),
        )*]
    };
}
const CHARGE_PATHS: &[PathInfo] = with_regiment!("blue2", "blue3");

pub(super) const PROCEDURES: &[Procedure] = &[
    Procedure::new(
        "melee-odds",
        "the column on which red charges blue, before any fire",
        &[Red, Blue],
        CHARGE_PATHS,
        Column::WORDS,
    ),
    Procedure::new(
        "melee",
        "who is beaten when red charges blue, and how badly, before any fire",
        &[Red, Blue],
        CHARGE_PATHS,
        &[
            "red-rout",
            "red-stand",
            "red-terror",
            "red-retire",
            "blue-retire",
            "blue-terror",
            "blue-stand",
            "blue-rout",
        ],
    ),
    Procedure::new("charge-test", "red's test to charge blue", &[Red, Blue], &[ASPECT], TESTS),
    Procedure::new(
        "volley",
        "the steady stands that red's fire takes from blue, lost or in terror",
        &[Red, Blue],
        &[PathInfo::new("range", "the distance between them")],
        &[],
    ),
    Procedure::new("rally", "red's test to take off a terror marker", &[Red], &[], TESTS),
    Procedure::new(
        "officer",
        "the counter that an officer keeps",
        &[],
        &[PathInfo::of::<Post>("rank", "").by_default("captain")],
        Counter::WORDS,
    ),
];

pub(super) fn roll(
    book: Arc<Book>,
    name: &'static str,
    setup: Engagement,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Option<(Throws, Plays)> {
    if name == "officer" {
        let post = diagnostics.take(settings.word("rank"))?.unwrap_or(Post::Captain);
        let two = book.officers.draws_two(post);
        let throws =
            diagnostics.take(Throws::of(|dice| book.officers.draw(two, COUNTER, dice) as i32))?;
        let plays = move |path: &str| {
            path.starts_with("officers.")
                || post == Post::Colonel && path == "switches.regimental-colonel"
        };
        return Some((throws, Box::new(plays)));
    }
    // Whatever their stances, the procedures of a charge are in play.
    let units = setup
        .units
        .iter()
        .map(|unit| EngagedUnit { stance: Stance::Charge, ..unit.clone() })
        .collect();
    let game = Encounter::<6>::new(book, Engagement { units, ..setup }, diagnostics)?;
    if name == "volley" {
        let reach = game.troops[0].weapon.as_ref().map(|weapon| weapon.reach);
        diagnostics.warnings.extend(out_of_reach(&game.book.common, game.plan.starts[1], reach));
    }
    let throws = diagnostics.take(Throws::of(|dice| throw(&game, name, dice)))?;
    let (sections, keys): (&[&str], &[&str]) = match name {
        "melee-odds" => (&["switches", "regiment"], &["fight", "stands"]),
        "melee" => (&["switches", "regiment", "officers"], &["fight", "stands"]),
        "charge-test" => (&["officers"], &["nerve"]),
        "volley" => (&["fire.short-range", "weapons"], &["weapon", "stands"]),
        _ => (&["officers"], &["nerve"]),
    };
    let plays = move |path: &str| {
        let key = path.rsplit('.').next().unwrap_or(path);
        let is_read = sections.iter().any(|section| path.starts_with(section))
            || game.book.common.scripts.reads(throws.procedures, path)
            || path.starts_with("types.") && keys.contains(&key);
        // Only red tests or fires.
        let is_reds = path.starts_with("weapons.") || ["nerve", "weapon"].contains(&key);
        let troops = if is_reds { &game.troops[..1] } else { &game.troops[..] };
        is_read && (path.starts_with("melee.chart") || game.book.plays(path, troops, false))
    };
    Some((throws, Box::new(plays)))
}

fn throw(game: &Encounter<6>, name: &str, dice: &mut impl Dice) -> i32 {
    let mut state = game.start(dice);
    let field = &mut InLane { lane: &mut state.lane, plan: &game.plan };
    let mut play = Play { book: &game.book, troops: &game.troops, units: &mut state.units, field };
    let charge = Charge { charger: 0, target: 1, aspect: game.plan.aspect };
    match name {
        "rally" => i32::from(play.rally_test(0, dice)),
        "charge-test" => i32::from(play.charge_test(charge, dice)),
        "volley" => {
            let (steady, reach) =
                (play.units[1].steady(), game.troops[0].weapon.as_ref().map(|own| own.reach));
            if reach.is_some_and(|reach| play.field.gap(0, 1) <= reach) {
                play.fire(0, 1, dice);
            }
            i32::from(steady - if play.field.stands(1) { play.units[1].steady() } else { 0 })
        }
        _ => {
            // Red is put in contact, whatever its charge.
            play.field.recoil(0, 1, -play.field.gap(0, 1));
            while let Some(sleeve) = play.ranks().supporting_sleeve(charge) {
                (play.units[sleeve].fired, play.units[sleeve].fired_in_support) = (true, true);
            }
            let joiners = play.ranks().joiners(charge);
            match name {
                "melee" => i32::from(play.verdict(charge, &joiners, dice).0),
                _ => Column::of(play.ranks().totals(charge, &joiners)) as i32,
            }
        }
    }
}
