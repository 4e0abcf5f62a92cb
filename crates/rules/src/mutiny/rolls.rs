//! The procedures that `roll` offers. Each is the code that fights use, set up by itself.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings, Word};
use wargame::Plays;
use wargame::army::Side::{self, Blue, Red};
use wargame::field::{Aspect, Cover, Ground, InLane, Length};
use wargame::mechanics::{Engagement, EngagementRules, Procedure, Throws, out_of_reach};

use super::book::Book;
use super::engagement::Encounter;
use super::turn::Play;
use super::words::{ABILITY, Danger, Leader, Nerve};

const GROUND: PathInfo = PathInfo::of::<Ground>("ground", "the going");

pub(super) const PROCEDURES: &[Procedure] = &[
    Procedure::new("initiative", "the side that goes first", &[Red, Blue], &[], Side::WORDS),
    Procedure::new(
        "move",
        "the centimetres that red moves",
        &[Red],
        &[GROUND, PathInfo::new("charging", "true for a charge")],
        &[],
    ),
    Procedure::new(
        "volley",
        "the stands that blue loses to red's fire",
        &[Red, Blue],
        &[PathInfo::new("range", "the distance between them"), GROUND],
        &[],
    ),
    Procedure::new(
        "melee",
        "the stands that blue loses in a round, less those that red loses",
        &[Red, Blue],
        &[
            PathInfo::of::<Aspect>("aspect", "the side of blue that red has reached"),
            PathInfo::new("charging", "false if red did not charge this turn"),
        ],
        &[],
    ),
    Procedure::new(
        "morale",
        "the result of red's test",
        &[Red],
        &[
            PathInfo::new("lost", "stands that it has lost this turn"),
            PathInfo::new("pushed", "its bases pushed back"),
            PathInfo::new("pushing", "the enemy's bases pushed back"),
            PathInfo::new("leader_fell", "true if a leader has fallen close by"),
        ],
        Nerve::WORDS,
    ),
    Procedure::new(
        "leader",
        "the fate of a leader whose unit has lost stands",
        &[],
        &[PathInfo::of::<Danger>("under", "how they were lost")],
        &["falls", "safe"],
    ),
    Procedure::new("ability", "a leader's ability", &[], &[], Leader::WORDS),
];

pub(super) fn roll(
    book: Arc<Book>,
    name: &'static str,
    setup: Engagement,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Option<(Throws, Plays)> {
    // Nobody moves off or charges in a roll.
    let units = setup
        .units
        .iter()
        .map(|unit| wargame::mechanics::EngagedUnit {
            stance: wargame::army::Stance::Hold,
            ..unit.clone()
        })
        .collect();
    let game = Encounter::<2>::new(book, Engagement { units, ..setup }, diagnostics)?;
    let throws = diagnostics.take(throws(&game, name, settings))?;
    if name == "volley" {
        let reach = game.troops[0].weapon.as_ref().map(|weapon| weapon.reach(game.plan.ground));
        diagnostics.warnings.extend(out_of_reach(&game.book.common, game.plan.starts[1], reach));
    }
    let (sections, keys): (&[&str], &[&str]) = match name {
        "initiative" => (&[], &["faction"]),
        "move" => (&["movement", "ground"], &["move", "charge"]),
        "volley" => (
            &["weapons", "formations", "switches.regulars"],
            &["dice", "dice-led", "weapon", "regular", "stands"],
        ),
        "melee" => {
            (&["formations", "switches.open-order", "switches.single"], &["melee", "stands"])
        }
        "morale" => (&["leaders.ability"], &["morale"]),
        "ability" => (&["leaders.ability"], &[]),
        _ => (&[], &[]),
    };
    let plays = move |path: &str| {
        // Only the firer's dice count in a volley.
        let troops = if name == "volley" && path.ends_with("dice") {
            &game.troops[..1]
        } else {
            &game.troops[..]
        };
        let is_read = sections.iter().any(|section| path.starts_with(section))
            || game.book.common.scripts.reads(throws.procedures, path)
            || path.starts_with("types.")
                && keys.iter().any(|key| path.rsplit('.').next() == Some(key));
        is_read && game.book.plays(path, troops, false)
    };
    Some((throws, Box::new(plays)))
}

fn throws(game: &Encounter<2>, name: &str, settings: &Settings) -> Parsed<Throws> {
    let book = &game.book;
    let danger = settings.word("under")?.unwrap_or(Danger::Fire);
    let charging = settings.flag(
        "charging",
        name == "melee" && game.troops[0].charge > 0 && game.plan.covers[0] == Cover::Open,
    )?;
    let [lost, pushed, pushing] =
        ["lost", "pushed", "pushing"].map(|path| settings.whole(path, 0, 0..=200u8));
    let (lost, pushed, pushing, leader_fell) =
        (lost?, pushed?, pushing?, settings.flag("leader_fell", false)?);
    Throws::of(|dice| {
        match name {
            "leader" => return i32::from(!book.leaders.falls(("", 0), danger, dice)),
            "ability" => return dice.roll(ABILITY, &book.leaders.ability),
            _ => {}
        }
        let mut state = game.start(dice);
        let field = &mut InLane { lane: &mut state.lane, plan: &game.plan };
        let mut play = Play { book, troops: &game.troops, units: &mut state.units, field };
        match name {
            "initiative" => book.initiative.winner(game.bids(), dice) as i32,
            "move" => {
                let rate = if charging { game.troops[0].charge } else { game.troops[0].pace };
                if rate == 0 {
                    0
                } else {
                    game.plan.slowed(book.allowance(play.who(0), rate, Length::MAX, dice)) / 100
                }
            }
            "volley" => {
                play.shot(0).map(|shot| play.fire(0, shot, dice));
                i32::from(play.units[1].turn.lost)
            }
            "melee" => {
                play.units[0].turn.charged_home = charging;
                let [red, blue] = book.melee.round(&[play.party(0, 1), play.party(1, 0)], dice).0;
                i32::from(blue.removed) - i32::from(red.removed)
            }
            _ => {
                let turn = &mut play.units[0].turn;
                (turn.lost, turn.pushed, turn.leader_fell) = (lost, pushed, leader_fell);
                book.morale.test(&play.fighter(0), Default::default(), pushing, dice).0 as i32
            }
        }
    })
}
