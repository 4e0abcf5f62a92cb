//! The shipped experiments and games, built into the program.

use include_dir::{Dir, include_dir};

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../experiments/", $name)))),*]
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

/// Each experiment's file name and text.
pub(crate) fn experiments() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(|(path, _)| !path.contains('/'))
}

/// Each game in files, with its name.
pub(crate) fn games() -> impl Iterator<Item = (&'static str, &'static Dir<'static>)> {
    let folders = ::rules::FOLDERS.dirs().chain(GAMES.dirs());
    folders.filter_map(|own| Some((own.path().to_str()?, own)))
}

pub(crate) fn text_of(game: &'static Dir, name: &str) -> &'static str {
    game.get_file(game.path().join(name)).and_then(|own| own.contents_utf8()).unwrap_or_default()
}

/// A file, the shipped files that it names, and those that they name in turn.
pub(crate) fn with_all_named<'a>(path: &'a str, text: &'a str) -> Vec<(&'a str, &'a str)> {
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
