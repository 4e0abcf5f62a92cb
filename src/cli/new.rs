//! `sandtable new`.

use std::path::Path;

use engine::input::{Error, Parsed, Source, parse_toml};
use include_dir::{Dir, File};
use language::Procedures;
use studies::experiment::GAME_FILE;

use super::arguments::typed;
use super::chart::write;
use super::flags::New;
use super::table::table;
use crate::examples::{experiments, games, text_of, with_all_named};

fn titles<'a>(examples: impl Iterator<Item = (&'a str, &'a str)>) -> Parsed<String> {
    let row = |(name, text): (&str, &str)| {
        let title = parse_toml(&Source::new(name, text))?.get("title").map(ToString::to_string);
        Ok(vec![name.into(), title.unwrap_or_default()])
    };
    Ok(table(&examples.map(row).collect::<Parsed<Vec<_>>>()?, 2))
}

fn new_game(dir: &Path, game: &'static Dir) -> Result<String, Error> {
    let file = |own: &File| Some((dir.join(own.path().file_name()?), own.contents().into()));
    let said = write("game", &game.files().filter_map(file).collect())?;
    if !text_of(game, "battle.toml").is_empty() {
        return Ok(format!("{said}Next: sandtable run {}", dir.join("battle.toml").display()));
    }
    let procedures = Procedures::parse(&Source::new("", text_of(game, "procedures.txt")).whole())?;
    let first = procedures.iter().next().map(|own| &*own.name.text).unwrap_or_default();
    Ok(match procedures.get("turn") {
        Some(_) => format!("{said}Next: sandtable odds {}", dir.display()),
        None => format!("{said}Next: sandtable roll {} {first}", dir.display()),
    })
}

pub(super) fn new(flags: &New) -> Result<String, Error> {
    let examples = experiments().map(|(path, text)| (path.trim_end_matches(".toml"), text));
    let (examples, games) = (Vec::from_iter(examples), Vec::from_iter(games()));
    let Some(wanted) = &flags.example else {
        return Ok(format!(
            "Experiments:\n{}\nGames, to change or to learn from:\n{}\n`sandtable new NAME` writes \
             one out, with the files that it needs.",
            titles(examples.into_iter())?,
            titles(games.iter().map(|&(name, game)| (name, text_of(game, GAME_FILE))))?
        ));
    };
    let names: Vec<&str> =
        examples.iter().map(|own| own.0).chain(games.iter().map(|own| own.0)).collect();
    let place = typed(wanted.trim_end_matches(".toml")).one_of("example", &names)?;
    let Some(&(name, text)) = examples.get(place) else {
        let (name, game) = games[place - examples.len()];
        return new_game(flags.dir.as_deref().unwrap_or(Path::new(name)), game);
    };
    let dir = flags.dir.as_deref().unwrap_or(Path::new("."));
    let main = format!("{name}.toml");
    let files = with_all_named(&main, text).into_iter();
    let files = files.map(|(path, text)| (dir.join(path), text.into())).collect();
    let said = write("example", &files)?;
    Ok(format!("{said}Next: sandtable run {}", dir.join(main).display()))
}
