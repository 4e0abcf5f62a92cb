//! The procedures that `roll` offers. Each is the code that fights use, set up by itself.

use std::sync::Arc;

use engine::input::{Diagnostics, Parsed, PathInfo, Settings};
use wargame::Plays;
use wargame::army::Side::{self, Blue, Red};
use wargame::army::Stance;
use wargame::field::{Aspect, InLane};
use wargame::mechanics::{Engagement, EngagementRules, Procedure, Throws, out_of_reach};

use super::book::Book;
use super::engagement::Encounter;
use super::fire::Occasion;
use super::troop::Weapon;
use super::turn::Play;
use super::words::Band;

const ASPECT: PathInfo = PathInfo::of::<Aspect>("aspect", "the side of blue that red attacks");
const WINNER: PathInfo = PathInfo::of::<Side>("winner", "the side that has won").by_default("red");

pub(super) const PROCEDURES: &[Procedure] = &[
    Procedure::new(
        "volley",
        "the figures that blue loses to red's fire",
        &[Red, Blue],
        &[PathInfo::new("range", "the distance between them; close range by default")],
        &[],
    ),
    Procedure::new(
        "halt",
        "whether blue's fire fells an officer and halts red's attack",
        &[Red, Blue],
        &[PathInfo::new("range", "the distance at which blue fires; close range by default")],
        &["halted", "closes"],
    ),
    Procedure::new(
        "melee",
        "how a melee ends, once red's attack has closed",
        &[Red, Blue],
        &[ASPECT],
        &["red-routs", "red-retreats", "blue-retreats", "blue-routs"],
    ),
    Procedure::new(
        "winner-losses",
        "the figures that the winner of a melee loses",
        &[Red, Blue],
        &[WINNER],
        &[],
    ),
    Procedure::new(
        "loser-losses",
        "the figures that the loser of a melee loses",
        &[Red, Blue],
        &[WINNER],
        &[],
    ),
    Procedure::new(
        "rally",
        "whether red reforms after a rout",
        &[Red],
        &[
            PathInfo::new("unshielded", "true if an enemy is near, with nothing between them")
                .by_default("false"),
            PathInfo::new("staff", "true if a staff officer is with it").by_default("false"),
        ],
        &["runs", "reforms"],
    ),
];

pub(super) fn roll(
    book: Arc<Book>,
    name: &'static str,
    mut setup: Engagement,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Option<(Throws, Plays)> {
    // With everyone ready to charge, `plays` leaves the melee in.
    setup.units.iter_mut().for_each(|unit| unit.stance = Stance::Charge);
    let mut game = Encounter::<2>::new(book, setup, diagnostics)?;
    let firer = ["volley", "halt"].iter().position(|&own| own == name);
    if let Some(firer) = firer {
        let weapon = game.troops[firer].weapon.as_ref();
        if let Some(weapon) = weapon.filter(|_| settings.get("range").is_none()) {
            game.plan.starts[1] = weapon.ranges[Band::Close as usize];
        }
        if name == "volley" {
            let reach = weapon.map(Weapon::reach);
            diagnostics.warnings.extend(out_of_reach(
                &game.book.common,
                game.plan.starts[1],
                reach,
            ));
        }
    }
    let throws = diagnostics.take(throws(&game, name, settings))?;
    // A roll may set two batteries at each other, as no fight would.
    game.troops[0].charge = 1;
    let (sections, keys): (&[&str], &[&str]) = match name {
        "volley" | "halt" => (&["weapons", "formations"], &["stands", "figures", "weapon"]),
        "melee" => (&[], &["stands", "figures", "combat", "weight"]),
        "winner-losses" | "loser-losses" => (&[], &["stands", "figures", "combat"]),
        _ => (&[], &[]),
    };
    let plays = move |path: &str| {
        let is_read = sections.iter().any(|section| path.starts_with(section))
            || game.book.common.scripts.reads(throws.procedures, path)
                && !(path.starts_with("melee.kills")
                    && path.ends_with("winner") == (name == "loser-losses"))
            || (path.starts_with("types.") || path.starts_with("classes."))
                && path.rsplit('.').next().is_some_and(|key| keys.contains(&key));
        let troops = match firer {
            Some(firer) if path.starts_with("weapons") => &game.troops[firer..=firer],
            _ => &game.troops[..],
        };
        is_read && game.book.plays(path, troops, Some(&game.plan).filter(|_| name != "rally"))
    };
    Some((throws, Box::new(plays)))
}

fn throws(game: &Encounter<2>, name: &str, settings: &Settings) -> Parsed<Throws> {
    let book = &game.book;
    let winner = settings.word("winner")?.unwrap_or(Red) as usize;
    let (unshielded, staff) = (settings.flag("unshielded", false)?, settings.flag("staff", false)?);
    Throws::of(|dice| {
        let mut state = game.start(dice);
        let field = &mut InLane { lane: &mut state.lane, plan: &game.plan };
        let mut play = Play { book, troops: &game.troops, units: &mut state.units, field };
        play.units[0].turn.attacks = Some(1).filter(|_| !["volley", "rally"].contains(&name));
        match name {
            "volley" => {
                play.shot(0).into_iter().for_each(|shot| play.fire(0, shot, dice));
                i32::from(play.units[1].start - play.units[1].figures)
            }
            "halt" => {
                let weapon = game.troops[1].weapon.as_ref();
                let band = weapon.map(|weapon| weapon.band(game.plan.starts[1]));
                let halts = |band| play.volley(1, (0, 100), (band, Occasion::Attacked), dice).1;
                i32::from(!band.is_some_and(halts))
            }
            "melee" => {
                let clash = play.clash(0, 1);
                let loser = 1 - book.melee.winner(&clash, dice).0;
                let routs = book.melee.routs(&clash, loser, dice).0;
                if loser == 0 { 1 - i32::from(routs) } else { 2 + i32::from(routs) }
            }
            "winner-losses" => book.melee.losses(&play.clash(0, 1), winner, winner, dice).0.into(),
            "loser-losses" => {
                book.melee.losses(&play.clash(0, 1), 1 - winner, winner, dice).0.into()
            }
            _ => book.rally.test(&play.fighter(0), unshielded, staff, dice).0.into(),
        }
    })
}
