//! Describes a game with a table as a built-in rule set describes itself.

use std::sync::Arc;

use engine::input::{Fault, Parsed, PathInfo, Settings, Source, Word, unknown};
use language::Program;

use super::troop::{Formation, USUAL_FIELDS};
use super::{Book, TableGame};
use crate::RuleSet;
use crate::army::{Row, Side};
use crate::field::Feature;
use crate::file_game::{blank_rule_set, idle_values, rolled, uncalled};
use crate::mechanics::{Engagement, Procedure};
use crate::rulebook::{Field, Rulebook};

/// The headings that Sandtable reads for itself, whatever the procedures do.
const HEADINGS: [&str; 11] = [
    "scale",
    "start",
    "battle",
    "ground",
    "terrain",
    "formations",
    "footwork",
    "stakes",
    "aftermath",
    "expert",
    "organisation",
];
const SHAPES: [&str; 3] = ["ranks", "files", "files-per-rank"];

/// Gives a game each value of the table's that it lacks.
pub fn add_defaults(book: &mut Rulebook) -> Parsed<()> {
    let own = book.clone();
    let has_shape =
        |heading: &str| SHAPES.iter().any(|key| own.section(heading).get(key).is_some());
    let is_wanted = |path: &str| {
        own.find(path).is_none()
            && own.find(&path.replace("fields.", "marks.")).is_none()
            && !path.rsplit_once('.').is_some_and(|(heading, _)| has_shape(heading))
    };
    book.add_missing(
        &Source::new("the table's defaults", include_str!("defaults.toml")),
        is_wanted,
    )?;
    book.add_shared()
}

fn programs(game: &TableGame) -> Parsed<Vec<(&str, Program)>> {
    let procedures = &game.book.rulebook.procedures;
    let alone = procedures.iter().filter(|own| own.parameters.is_empty());
    let names = alone.map(|own| &*own.name.text).filter(|own| !["start", "turn"].contains(own));
    names.map(|name| Ok((name, game.book.procedure(name)?))).collect()
}

/// Checks all of it.
pub fn rule_set(rulebook: &Rulebook) -> Parsed<&'static RuleSet> {
    for (path, entry) in rulebook.entries().filter(|own| !own.0.ends_with(".like")) {
        let fault = match path.split('.').collect::<Vec<_>>()[..] {
            ["formations", name, _] if !Formation::WORDS.contains(&name) => {
                unknown("formation", name, Formation::WORDS)
            }
            ["terrain", name, _]
                if !Feature::WORDS.contains(&name)
                    && rulebook.find(&format!("terrain.{name}.like")).is_none() =>
            {
                unknown("kind of terrain", name, Feature::WORDS)
                    .also("a new kind needs `like`".into())
            }
            _ => continue,
        };
        return Err(fault.at(&entry.item.place));
    }
    let game = TableGame::read(rulebook)?;
    let Book { fields, first_of_situation, types, .. } = &game.book;
    for id in &types.ids {
        let item = Source::new("", "").whole();
        let kind = engine::input::Item {
            value: engine::input::Value::Text(id.clone()),
            place: item.clone(),
        };
        game.book
            .troop(&Row { fields: Settings::of_values([("type", &kind)]), place: item }, None)?;
    }
    let programs = programs(&game)?;
    uncalled(&rulebook.procedures, programs.iter().map(|own| own.0).chain(["turn"]))?;
    let paths = &Engagement::PATHS[..3];
    let rolls = programs.iter().filter_map(|(name, program)| rolled(rulebook, name, program));
    let rolls = rolls.map(|own| Procedure { needs: &Side::BOTH, paths, ..own });
    let (of_units, of_situation) = fields.split_at(*first_of_situation);
    let formation = PathInfo::of::<Formation>("formation", "by default its type's first");
    let of_units = of_units.iter().filter(|own| own.name != "arm").map(Field::path_info);
    Ok(Box::leak(Box::new(RuleSet {
        has_table: true,
        paths: Vec::from_iter(of_situation.iter().map(Field::path_info)).leak(),
        unit_paths: Vec::from_iter(of_units.chain([formation])).leak(),
        procedures: Vec::from_iter(rolls).leak(),
        compile: |book| Ok(Arc::new(TableGame::read(book)?)),
        ..blank_rule_set(rulebook)
    })))
}

/// What is in its files, but has no part in it.
pub fn doubts(rulebook: &Rulebook) -> Vec<Fault> {
    let Ok(game) = TableGame::read(rulebook) else { return Vec::new() };
    let Ok(programs) = programs(&game) else { return Vec::new() };
    let mut bare = rulebook.emptied();
    let _ = add_defaults(&mut bare);
    let is_read = |path: &str| {
        let (heading, key) = (path.split('.').next(), path.rsplit('.').next().unwrap_or(path));
        let is_ours = bare.find(path).is_some()
            || heading == Some("organisation")
            || heading == Some("formations") && (SHAPES.contains(&key) || key == "spacing")
            || heading == Some("terrain") && ["like", "move", "cover", "sight"].contains(&key);
        is_ours && heading.is_some_and(|own| HEADINGS.contains(&own))
    };
    let programs: Vec<&Program> = programs.iter().map(|own| &own.1).chain([&game.turn]).collect();
    idle_values(rulebook, &programs, (is_read, &USUAL_FIELDS))
}
