//! Describes a game with a table as a rule set in Rust describes itself.

use std::sync::Arc;

use engine::input::{Fault, Item, Parsed, PathInfo, Settings, Source, Word, parse_toml, unknown};
use language::Program;
use language::syntax::{self, Pick, Verb};

use super::book::{Book, Compiled, Distance, DistanceSource, Formation, OF_TYPES};
use super::names::{Fact, RANGE};
use super::values_in_play::HEADINGS;
use crate::army::Side;
use crate::field::Feature;
use crate::file_game::{blank_rule_set, idle_values, lasting, rolled};
use crate::mechanics::{Engagement, Procedure};
use crate::rulebook::{Field, Rulebook};
use crate::{Pricing, RuleSet};

const SHAPES: [&str; 3] = ["ranks", "files", "files-per-rank"];

/// Gives a game each value of the table's that it lacks.
pub fn add_defaults(book: &mut Rulebook) -> Parsed<()> {
    let own = book.clone();
    let has_shape =
        |heading: &str| SHAPES.iter().any(|key| own.section(heading).get(key).is_some());
    let is_wanted = |path: &str| {
        own.find(path).is_none()
            && own.find(&path.replace("fields.", "marks.")).is_none()
            && own.procedures.get(&path.replace("fields.", "own.")).is_none()
            && !path.rsplit_once('.').is_some_and(|(heading, _)| has_shape(heading))
    };
    let defaults = Source::new("the table's defaults", include_str!("defaults.toml"));
    book.add_missing(&defaults, is_wanted)?;
    book.add_shared()
}

/// Its rolls; or if it has none, each procedure that takes no values.
fn rolls(book: &Book) -> Parsed<Vec<(&syntax::Procedure, Compiled)>> {
    let all = || book.rulebook.procedures.iter().map(|own| &**own);
    let is_alone = |own: &&syntax::Procedure| {
        own.parameters.is_empty()
            && own.field().is_none()
            && !["start", "turn"].contains(&&*own.name.text)
    };
    let rolls: Vec<_> = all().filter(|own| own.roll().is_some()).collect();
    let rolls = if rolls.is_empty() { all().filter(is_alone).collect() } else { rolls };
    let compile = |own: &syntax::Procedure| book.roll_of(&own.name.text, &Settings::default());
    rolls.into_iter().map(|own| Ok((own, compile(own)?))).collect()
}

fn describe(
    rulebook: &Rulebook,
    written: &syntax::Procedure,
    roll: &Compiled,
) -> Option<Procedure> {
    let (name, found) = (written.roll().unwrap_or(&written.name.text), &roll.in_play);
    let asks = |facts: &[Fact]| facts.iter().any(|&fact| found.asks(fact as u32));
    let moves = found.verbs.iter().any(|verb| !matches!(verb, Verb::Loses | Verb::GoesFirst));
    let is_used = [
        moves || found.asks(RANGE) || found.picks.contains(&Pick::Target),
        moves || asks(&[Fact::AttackedIn]),
        moves || asks(&[Fact::Ground, Fact::Terrain, Fact::Front]),
    ];
    let of_lane = Engagement::PATHS.iter().zip(is_used).filter(|own| own.1).map(|own| *own.0);
    let given = written.parameters.iter().zip(&written.defaults).map(|(name, default)| {
        let words = default.choices().unwrap_or_default();
        let usual = words.first().map_or(default.text(), |first| first.to_string());
        PathInfo {
            name: lasting(&name.text),
            about: "",
            usual: lasting(&usual),
            words: Vec::from_iter(words.into_iter().map(lasting)).leak(),
        }
    });
    let has = |side: &Side| {
        written.roll().is_none() || written.units.iter().any(|own| own.text == side.word())
    };
    let (sides, plain) = (
        Vec::from_iter(Side::BOTH.into_iter().filter(has)).leak(),
        rolled(rulebook, name, &roll.program)?,
    );
    let comment = written.text.lines().next().and_then(|line| line.strip_prefix("# "));
    let about = comment.filter(|_| written.roll().is_some()).map(|own| own.trim_end_matches('.'));
    let about = about
        .map(|own| own.chars().take(1).flat_map(char::to_lowercase).chain(own.chars().skip(1)));
    Some(Procedure {
        about: about.map_or(plain.about, |own| lasting(&own.collect::<String>())),
        needs: sides,
        uses: sides,
        paths: Vec::from_iter(of_lane.chain(given)).leak(),
        ..plain
    })
}

/// From `[organisation]`, and from the first of a commander's fields that has words.
fn pricing(book: &Book) -> Parsed<Pricing> {
    let (section, of_units) =
        (book.rulebook.section("organisation"), &book.fields[..book.of_commanders.start]);
    let names: Vec<&str> = of_units.iter().map(|own| &*own.name).collect();
    let listed = |key: &str| {
        let all = section.get(key).into_iter().flat_map(Item::list);
        all.map(|own| Ok(&of_units[own.one_of("field", &names)?])).collect::<Parsed<Vec<_>>>()
    };
    let bought = |field: &Field| {
        let words = field.path_info().words.iter().copied().filter(|word| *word != "roll");
        PathInfo { words: Vec::from_iter(words).leak(), ..field.path_info() }
    };
    let qualities = names.iter().filter(|name| section.get(name).is_some());
    let grade = book.fields[book.of_commanders.clone()]
        .iter()
        .map(bought)
        .find(|own| !own.words.is_empty());
    Ok(Pricing {
        qualities: Vec::from_iter(qualities.map(|own| lasting(own))).leak(),
        extras: Vec::from_iter(listed("extras")?.into_iter().map(bought)).leak(),
        grade: grade.unwrap_or(PathInfo::new("", "")),
        grades_all: false,
        better: Vec::from_iter(listed("more-is-better")?.iter().map(|own| lasting(&own.name)))
            .leak(),
    })
}

fn described(book: &Book) -> Parsed<RuleSet> {
    let (rulebook, paths) =
        (&book.rulebook, |fields: &[Field]| Vec::from_iter(fields.iter().map(Field::path_info)));
    let mut of_units = paths(&book.fields[..book.of_commanders.start]);
    of_units.retain(|own| !OF_TYPES.contains(&own.name));
    of_units.insert(0, PathInfo::of::<Formation>("formation", "by default its type's first"));
    let rolls = rolls(book)?.into_iter().filter_map(|(own, roll)| describe(rulebook, own, &roll));
    Ok(RuleSet {
        has_table: true,
        paths: paths(&book.fields[book.of_commanders.end..]).leak(),
        unit_paths: of_units.leak(),
        officer_paths: paths(&book.fields[book.of_commanders.clone()]).leak(),
        pricing: pricing(book)?,
        procedures: Vec::from_iter(rolls).leak(),
        compile: |book| Ok(Arc::new(Book::read(book)?)),
        ..blank_rule_set(rulebook)
    })
}

/// Shows `each` every program that the game has.
fn with_programs<T>(book: &Book, each: impl FnOnce(&[&Program]) -> T) -> Parsed<T> {
    let (turns, rolls) = ([book.turn(false)?, book.turn(true)?], rolls(book)?);
    let distances = book.distances.iter().filter_map(|own| match own {
        DistanceSource::Procedure(program) => Some(&**program),
        _ => None,
    });
    let all = turns.iter().map(|own| &own.program).chain(rolls.iter().map(|own| &own.1.program));
    Ok(each(&Vec::from_iter(all.chain(distances))))
}

fn checked(rulebook: &Rulebook) -> Parsed<RuleSet> {
    for (path, entry) in rulebook.entries() {
        let (group, what, known) = match path.split('.').next() {
            Some(group @ "formations") => (group, "formation", Formation::WORDS),
            Some(group @ "terrain") => (group, "kind of terrain", Feature::WORDS),
            _ => continue,
        };
        let name = path.split('.').nth(1).unwrap_or_default();
        if !known.contains(&name) && rulebook.find(&format!("{group}.{name}.like")).is_none() {
            let fault = unknown(what, name, known).also("a new kind needs `like`".into());
            return Err(fault.at(&entry.item.place));
        }
    }
    let (book, own) = (Book::read(rulebook)?, rulebook.own_procedures());
    (0..book.types.ids.len()).try_for_each(|kind| book.plain_troop(kind).map(drop))?;
    let idle = with_programs(&book, |all| {
        let mut names = own.iter().map(|own| &own.name);
        names.find(|name| {
            !["start", "turn"].contains(&&*name.text)
                && !all.iter().any(|own| own.calls(&name.text))
        })
    })?;
    let Some(idle) = idle else { return described(&book) };
    let near =
        engine::input::nearest(&idle.text, rulebook.shipped.iter().map(|own| &own.name.text));
    Err(idle.fault(format!("nothing calls `{}`", idle.text)).help(match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => "call it, or delete it".into(),
    }))
}

/// Checks all of a user's game.
pub fn rule_set(rulebook: &Rulebook) -> Parsed<&'static RuleSet> {
    Ok(Box::leak(Box::new(checked(rulebook)?)))
}

/// A game that comes with Sandtable, from the text of its two files. The tests have checked it.
pub fn built_in(
    name: &'static str,
    text: &'static str,
    procedures: &'static str,
) -> Parsed<RuleSet> {
    let file = parse_toml(&Source::new(format!("the {name} rulebook"), text))?;
    let mut rulebook = Rulebook::shipped(name, &file, procedures)?;
    add_defaults(&mut rulebook)?;
    let [title, credit] = ["title", "credit"]
        .map(|key| lasting(&file.get(key).map(Item::to_string).unwrap_or_default()));
    let set = described(&Book::read(&rulebook)?)?;
    Ok(RuleSet { name, title, credit, rulebook: text, procedures_text: procedures, ..set })
}

/// Checks all of such a game with house rules laid over it.
pub fn under_house_rules(set: &RuleSet, rulebook: &Rulebook) -> Parsed<&'static RuleSet> {
    let RuleSet { name, title, credit, own_book, .. } = *set;
    Ok(Box::leak(Box::new(RuleSet { name, title, credit, own_book, ..checked(rulebook)? })))
}

/// What is in a user's files, but has no part in the game.
pub fn doubts(rulebook: &Rulebook) -> Vec<Fault> {
    let Ok(book) = Book::read(rulebook) else { return Vec::new() };
    let mut bare = rulebook.emptied();
    let _ = add_defaults(&mut bare);
    let is_ours = |path: &str| {
        rulebook.game.is_none() && rulebook.find(path).is_some_and(|own| own.1.is_built_in)
    };
    let is_read = |path: &str| match path.split('.').collect::<Vec<_>>()[..] {
        _ if is_ours(path) => true,
        ["scale", "unit" | "whole"] | ["battle", "ride"] | ["streets", "formations"] => true,
        ["organisation" | "commander", ..]
        | ["terrain", _, "like" | "move" | "cover" | "sight"] => true,
        ["weapons", ..] => book.field("weapon").is_some(),
        ["formations", _, key] => {
            SHAPES.contains(&key) || ["like", "spacing", "ranks-counted"].contains(&key)
        }
        [heading, ..] => HEADINGS.contains(&heading) && bare.find(path).is_some(),
        [] => false,
    };
    let shipped = book.fields.iter().filter(|own| is_ours(&own.path)).map(|own| &*own.name);
    let fields = Vec::from_iter(
        shipped.chain(Distance::WORDS.iter().copied()).chain(OF_TYPES).chain(["weapon"]),
    );
    with_programs(&book, |all| idle_values(rulebook, all, (is_read, &fields))).unwrap_or_default()
}
