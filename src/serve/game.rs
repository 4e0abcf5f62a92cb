//! The games and examples that the page offers, and what can be set in one game.

use engine::input::{Error, Item, Parsed, Settings, Source, parse_toml};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use studies::experiment::{FileKind, GAME_FILE, HouseRules, Kind, controls};
use studies::findings::caption;

use super::documents::{Document, loader, named, named_rules};
use super::faults::page_name;
use super::folder::{Folder, summary};
use crate::examples;
use crate::games::GAMES;

/// Asks what can be set under some rules.
#[derive(Deserialize)]
pub(super) struct Describe {
    rules: String,
    files: Vec<Document>,
    /// The paths that others' usual values hang on, such as `red.type`.
    #[serde(default)]
    picked: Map<String, Value>,
}

/// All that is built in. An example comes with its files, and is played without being saved.
pub(super) fn catalogue() -> Result<Value, Error> {
    let file = |(name, text): (&str, &str)| json!({ "name": name, "text": text });
    let built_in = ::rules::rule_sets().into_iter();
    let built_in = built_in.map(|set| json!({ "name": set.name, "title": set.title }));
    let game = |(name, folder): (&str, &'static include_dir::Dir)| {
        let game = parse_toml(&Source::new(name, examples::text_of(folder, GAME_FILE)))?;
        let files = folder
            .files()
            .filter_map(|own| Some(file((&page_name(own.path()), own.contents_utf8()?))));
        Ok(json!({ "name": name, "title": game.get("title"), "files": files.collect::<Value>() }))
    };
    let games = examples::games().filter(|own| GAMES.find(own.0).is_none()).map(game);
    let experiment = |(name, text)| {
        let parsed = parse_toml(&Source::new(name, text))?;
        let mut entry = summary(name, Some(FileKind::Experiment), Some(&parsed));
        entry["files"] = examples::with_all_named(name, text).into_iter().map(file).collect();
        Ok(entry)
    };
    Ok(json!({
        "builtIn": built_in.collect::<Value>(),
        "games": games.collect::<Parsed<Value>>()?,
        "experiments": examples::experiments().map(experiment).collect::<Parsed<Value>>()?,
    }))
}

/// The fight and the battle that the page starts with.
fn first_examples(rules: &HouseRules) -> Parsed<[Value; 2]> {
    let all = parse_toml(&Source::new("the first examples", include_str!("first_examples.toml")))?;
    let types = rules.book.members("types");
    let (red, blue) = (types.first(), types.get(1).or(types.first()));
    let has_turn = rules.set.has_table || rules.book.procedures.get("turn").is_some();
    let roll = rules.set.procedures.first().filter(|_| !has_turn).map(|own| own.name);
    let army = |kind| json!([{ "type": kind, "count": 4 }]);
    let game = all.get(rules.set.name).or(all.get(rules.set.title));
    let own = |part, usual| -> Parsed<Value> {
        let Some(table) = game.and_then(|game| game.get(part)) else { return Ok(usual) };
        let paths = json!(Settings::of_table(table)?);
        // A user's copy of an example may have other troops.
        let is_known = |path| paths[path].as_str().is_none_or(|kind| types.contains(&kind));
        Ok(if is_known("red.type") && is_known("blue.type") { paths } else { usual })
    };
    Ok([
        own("fight", json!({ "procedure": roll, "red.type": red, "blue.type": blue }))?,
        own("battle", json!({ "red.units": army(red), "blue.units": army(blue) }))?,
    ])
}

pub(super) fn describe(folder: &Folder, request: Describe) -> Result<Value, Error> {
    let rules = named_rules(&request.rules, &mut loader(folder, &request.files)?)?;
    let (set, compiled) = (rules.set, (rules.set.compile)(&rules.book)?);
    let [fight, battle] = first_examples(&rules)?;
    let given =
        request.picked.iter().filter_map(|(path, own)| Some((&**path, named(own.as_str()?))));
    let given = Vec::<(&str, Item)>::from_iter(given);
    let picked = Settings::of_values(given.iter().map(|(path, item)| (*path, item)));
    let asked = picked.text("procedure")?;
    let procedure = set.procedures.iter().find(|own| Some(own.name) == asked.as_deref());
    let kind = if procedure.is_some() { Kind::Roll } else { Kind::Engagement };
    let of_battle =
        set.has_table.then(|| controls(&rules, &*compiled, (Kind::Battle, None), &picked));
    let rolls =
        set.procedures.iter().map(|own| json!({ "name": own.name, "about": caption::about(own) }));
    let (columns, prices) = (set.columns(), GAMES.prices.iter().any(|own| own.0 == set.name));
    Ok(json!({
        "name": set.name,
        "title": set.title,
        "credit": set.credit,
        "hasFights": fight["procedure"].is_null(),
        "hasPrices": prices,
        "rolls": rolls.collect::<Value>(),
        "types": rules.book.members("types"),
        "columns": columns.all(),
        "fightControls": controls(&rules, &*compiled, (kind, procedure), &picked)?,
        "battleControls": of_battle.transpose()?,
        "firstFight": fight,
        "firstBattle": battle,
    }))
}
