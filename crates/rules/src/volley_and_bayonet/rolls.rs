//! The procedures that `roll` offers. Each is the code that fights use, set up by itself.

use std::sync::Arc;

use engine::dice::Dice;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings, Word};
use wargame::Plays;
use wargame::army::Arm;
use wargame::army::Side::{Blue, Red};
use wargame::field::{Aspect, InLane};
use wargame::mechanics::{Engagement, EngagementRules, Procedure, Throws, out_of_reach};

use super::book::Book;
use super::command::{AnyOrder, Message, RATINGS};
use super::engagement::Encounter;
use super::morale::Threat;
use super::turn::Play;
use super::words::{Column, CorpsOrder, Nerve, Order};

/// A procedure from house rules may never let an order through.
const MOST_TURNS: i32 = 300;

pub(super) const PROCEDURES: &[Procedure] = &[
    Procedure::new(
        "order-change",
        "the turns until an order is adopted: 1 is at once",
        &[],
        &[
            PathInfo::new("sender", "his rating"),
            PathInfo::new("receiver", "his rating"),
            PathInfo::new("range", "the distance between them").by_default("0"),
            PathInfo::new("order", "the corps or division order in force").by_default("reserve"),
        ],
        &[],
    ),
    Procedure::new(
        "order-lag",
        "the turn in which troops move, if the C-in-C decides in turn 1",
        &[],
        &[
            PathInfo::new("army", "the C-in-C's rating"),
            PathInfo::new("corps", "the corps commander's rating"),
            PathInfo::new("division", "the division leader's rating"),
            PathInfo::new("range", "from the C-in-C to the corps commander").by_default("0"),
            PathInfo::new("division_range", "from him to the division leader").by_default("0"),
            PathInfo::of::<Order>("order", "the division's order in force").by_default("stand"),
        ],
        &[],
    ),
    Procedure::new(
        "fire",
        "the stands that blue loses to red's fire",
        &[Red, Blue],
        &[PathInfo::new("range", "the distance between them")],
        &[],
    ),
    Procedure::new(
        "melee",
        "the hits on blue less those on red: above 0, blue falls back",
        &[Red, Blue],
        &[PathInfo::of::<Aspect>("aspect", "the side of blue that red has reached")],
        &[],
    ),
    Procedure::new(
        "morale",
        "the result of red's test",
        &[Red],
        &[
            PathInfo::new("canister", "true if it is under canister").by_default("false"),
            PathInfo::new("outflanked", "true if it is charged in flank or rear")
                .by_default("false"),
        ],
        Nerve::WORDS,
    ),
];

pub(super) fn roll(
    book: Arc<Book>,
    name: &'static str,
    setup: Engagement,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Option<(Throws, Plays)> {
    if name.starts_with("order") {
        return diagnostics.take(orders(&book, name, settings));
    }
    let game = Encounter::<2>::new(book, setup, diagnostics)?;
    if name == "fire" {
        let (red, range) = (&game.troops[0], game.plan.starts[1]);
        let reach = Some(red.reach).filter(|_| red.fire > 0);
        let fault = out_of_reach(&game.book.common, range, reach);
        diagnostics.warnings.extend(fault.map(|fault| match reach {
            None => fault.help("give `red.type` foot or guns"),
            Some(_) => fault,
        }));
    }
    let canister = diagnostics.take(settings.flag("canister", false))?;
    let outflanked = diagnostics.take(settings.flag("outflanked", false))?;
    let throws = diagnostics.take(Throws::of(|dice| {
        let mut state = game.muster(Red, dice);
        let field = &mut InLane { lane: &mut state.lane, plan: &game.plan };
        let mut play =
            Play { book: &game.book, troops: &game.troops, units: &mut state.units, field };
        if name == "morale" {
            return play.test(0, Threat { canister, outflanked, ..Threat::default() }, dice) as i32;
        }
        if name == "melee" {
            play.join(0, 1);
        }
        for unit in 0..1 + usize::from(name == "melee") {
            if let Some(attack) = play.attack(unit) {
                play.strike(unit, attack, dice);
            }
        }
        i32::from(play.units[1].hits) - i32::from(play.units[0].hits)
    }))?;
    let cards = cards_read(&game, name);
    let plays = move |path: &str| {
        let (key, types) = (path.rsplit('.').next().unwrap_or(path), &game.troops);
        let supplies = |unit: usize, keys: &[&str]| {
            let id = &game.book.types[types[unit].kind].id;
            keys.contains(&key)
                && !types[unit].replaced.contains(&key)
                && game.book.rulebook.supplies(path, &format!("types.{id}"))
        };
        let throwing = |unit: usize| match types[unit].arm {
            Arm::Artillery => supplies(unit, &["fire", "stands"]),
            _ => supplies(unit, &[name]),
        };
        match (path.split('.').next(), name) {
            (Some("types"), "morale") => supplies(0, &["morale"]),
            (Some("types"), "fire") => {
                throwing(0) || supplies(0, &["reach", "canister"]) || supplies(1, &["stands"])
            }
            (Some("types"), _) => throwing(0) || throwing(1),
            (Some("cards"), _) => cards.iter().any(|card| card == path),
            (Some("combat"), "fire" | "melee") if key == "gun-dice" => game.plays(path),
            _ => game.book.common.scripts.reads(throws.procedures, path) && game.plays(path),
        }
    };
    Some((throws, Box::new(plays)))
}

/// The paths of the cards' numbers that a roll throws against.
fn cards_read(game: &Encounter<2>, name: &str) -> Vec<String> {
    let mut cards = Vec::new();
    // It falls in no more ways than the roll itself, which has been played.
    _ = Throws::of(|dice| {
        let mut state = game.muster(Red, dice);
        let field = &mut InLane { lane: &mut state.lane, plan: &game.plan };
        let mut play =
            Play { book: &game.book, troops: &game.troops, units: &mut state.units, field };
        if name == "melee" {
            play.join(0, 1);
        }
        for unit in 0..usize::from(name != "morale") + usize::from(name == "melee") {
            let own = &play.units[unit];
            let card = if own.stationary { "stationary" } else { own.order.word() };
            let path = |(_, column): (usize, Column)| format!("cards.{card}.{column}");
            cards.extend(play.attack(unit).map(path));
        }
        0
    });
    cards
}

/// An order passed down one link of the chain, or two. A corps commander passes on his new order
/// in the turn after he adopts it, so the turns add.
fn orders(book: &Book, name: &str, settings: &Settings) -> Parsed<(Throws, Plays)> {
    let link = |receiver, [from, to]: [&str; 2], range, in_force| {
        let rating = |path| settings.whole(path, book.command.usual_rating, RATINGS);
        let distance = book.common.length(settings, range, 0, 0)?;
        Parsed::Ok(Message { receiver, ratings: [rating(from)?, rating(to)?], distance, in_force })
    };
    let (links, ratings): (Vec<Message>, &[&str]) = if name == "order-change" {
        let order = settings.item("order")?.map(AnyOrder::read).transpose()?;
        let order = order.unwrap_or(AnyOrder::Corps(CorpsOrder::Reserve));
        (vec![link("Receiver", ["sender", "receiver"], "range", order)?], &["sender", "receiver"])
    } else {
        let order = settings.word("order")?.unwrap_or(Order::Stand);
        let links = vec![
            link("Corps", ["army", "corps"], "range", AnyOrder::Corps(order.under()))?,
            link("Division", ["corps", "division"], "division_range", AnyOrder::Division(order))?,
        ];
        (links, &["army", "corps", "division"])
    };
    let throws = Throws::of(|dice| links.iter().map(|link| turns(book, link, dice)).sum())?;
    let is_rated =
        ratings.iter().all(|path| settings.get(path).is_some_and(|given| given.item.is_some()));
    let scripts = Arc::clone(&book.common.scripts);
    let in_force: Vec<&str> = links.iter().map(|link| link.in_force.word()).collect();
    let plays = move |path: &str| match path.strip_prefix("command.") {
        None => scripts.reads(throws.procedures, path),
        Some("radius") => false,
        Some("rating") => !is_rated,
        Some(rest) => rest.strip_prefix("modifiers.").is_none_or(|name| {
            in_force.contains(&name)
                || !Order::WORDS.contains(&name) && !CorpsOrder::WORDS.contains(&name)
        }),
    };
    Ok((throws, Box::new(plays)))
}

fn turns(book: &Book, message: &Message, dice: &mut impl Dice) -> i32 {
    let (mut number, mut turns) = (book.command.number(message, dice), 1);
    while !book.command.adopts((message.receiver, 0), "it", &mut number, dice) && turns < MOST_TURNS
    {
        turns += 1;
    }
    turns
}
