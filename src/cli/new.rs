//! `sandtable new`: the shipped experiments and games, built into the program.

use std::path::Path;

use engine::input::{Error, Parsed, Source, parse_toml};
use include_dir::{Dir, File, include_dir};
use language::Procedures;
use studies::experiment::GAME_FILE;

use super::arguments::typed;
use super::chart::write;
use super::flags::New;
use super::table::table;

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../experiments/", $name)))),*]
    };
}

/// The experiments come first, in the order that they are listed.
const FILES: &[(&str, &str)] = shipped![
    "resolve-and-numbers.toml",
    "generalship.toml",
    "mutiny-readings.toml",
    "doctrines.toml",
    "self-play.toml",
    "volleys.toml",
    "lancers.toml",
    "own-charts.toml",
    "modifiers.toml",
    "levies.toml",
    "remedies.toml",
    "formations.toml",
    "what-to-look-up.toml",
    "horse-and-squares.toml",
    "points.toml",
    "mutiny-points.toml",
    "volley-and-bayonet-points.toml",
    "very-civile-actions-points.toml",
    "kriegspiel-points.toml",
    "book-of-war-points.toml",
    "lancers-points.toml",
    "more-points.toml",
    "kriegspiel-melee.toml",
    "kriegspiel-line-and-column.toml",
    "kriegspiel-halts.toml",
    "kriegspiel-officers.toml",
    "kriegspiel-divisions.toml",
    "regimental-support.toml",
    "fire-or-join.toml",
    "second-counter.toml",
    "large-battle-rules.toml",
    "commanders-rating.toml",
    "order-lag.toml",
    "caught-on-the-march.toml",
    "wandiwash.toml",
    "buxar.toml",
    "pollilur.toml",
    "assaye.toml",
    "meeanee.toml",
    "chillianwala.toml",
    "badli-ki-serai.toml",
    "prices/john-company.toml",
    "prices/mutiny.toml",
    "house-rules/lancers.toml",
    "house-rules/own-charts.toml",
    "house-rules/fire.csv",
    "house-rules/confrontation.csv",
    "rolls/kriegspiel-loser.toml",
    "rolls/kriegspiel-winner.toml",
    "armies/assaye-company.csv",
    "armies/assaye-maratha.csv",
    "armies/badli-british.csv",
    "armies/badli-rebels.csv",
    "armies/buxar-allies.csv",
    "armies/buxar-company.csv",
    "armies/chillianwala-company.csv",
    "armies/chillianwala-sikhs.csv",
    "armies/company.csv",
    "armies/kriegspiel-british.csv",
    "armies/kriegspiel-french.csv",
    "armies/corps-austrian.csv",
    "armies/corps-french.csv",
    "armies/meeanee-amirs.csv",
    "armies/meeanee-company.csv",
    "armies/new-model.csv",
    "armies/pollilur-company.csv",
    "armies/pollilur-mysore.csv",
    "armies/royalist.csv",
    "armies/wandiwash-company.csv",
    "armies/wandiwash-french.csv",
];

/// A folder for each game that is an example, and has no name of its own among the rule sets.
static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

fn text_of(game: &'static Dir, name: &str) -> &'static str {
    game.get_file(game.path().join(name)).and_then(File::contents_utf8).unwrap_or_default()
}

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
    let examples = FILES.iter().filter(|(path, _)| !path.contains('/'));
    let examples: Vec<(&str, &str)> =
        examples.map(|(path, text)| (path.trim_end_matches(".toml"), *text)).collect();
    let games = ::rules::FOLDERS.dirs().chain(GAMES.dirs());
    let games = Vec::from_iter(games.filter_map(|own| Some((own.path().to_str()?, own))));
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

/// A file, the shipped files that it names, and those that they name in turn.
fn with_all_named<'a>(path: &'a str, text: &'a str) -> Vec<(&'a str, &'a str)> {
    let (mut files, mut next) = (vec![(path, text)], 0);
    while let Some(&(path, text)) = files.get(next) {
        // A name in a file starts from that file's folder.
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        for file in FILES {
            let name = file.0.strip_prefix(folder);
            if name.is_some_and(|name| text.contains(&format!("\"{name}\"")))
                && !files.contains(file)
            {
                files.push(*file);
            }
        }
        next += 1;
    }
    files
}
