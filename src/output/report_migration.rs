//! Opens a `report.json` that holds its experiment's files word for word, as the first ones did,
//! and leaves in it only what was played.

use std::path::{Path, PathBuf};

use engine::input::{InputFiles, Item, Member, Place, Source, Value, parse_toml};
use studies::experiment::Invocation;
use studies::sharing::{PlayedFiles, Redaction, Sheets};
use wargame::mechanics::read_sheet;

use super::stored_report::StoredReport;

/// For a list that a study named, whose rows `run.json` does not have.
const LEFT_OUT: &str = "# Left out, as it may hold more than was played. A new run will show it.";

/// `armies` is the rows of each list, from `run.json`. Also returns what renamed the paths.
pub(super) fn cleaned(
    mut stored_report: StoredReport,
    armies: &serde_json::Value,
) -> serde_json::Result<(StoredReport, Redaction)> {
    let (invocation, raw) = invocation(&stored_report, armies);
    stored_report.warnings.retain(|warning| !warning.starts_with("the column `"));
    let is_ours = |about: &str| rules::rule_sets().iter().any(|set| set.rulebook.contains(about));
    let abouts = stored_report.assumed.rows.iter_mut().skip(1).filter_map(|row| row.get_mut(3));
    abouts.filter(|about| !is_ours(about)).for_each(String::clear);
    let redaction = PlayedFiles::of(&invocation, Sheets::AsNamed).redaction;
    let mut cleaned = redaction.stored(&stored_report)?.with_files(&invocation, raw);
    let is_lost = |(name, text): &&(String, String)| {
        !invocation.input_files.tables.contains_key(Path::new(name))
            && parse_toml(&Source::new(name, text)).is_err()
    };
    for (name, _) in stored_report.sources.iter().filter(is_lost) {
        let name = Path::new(name).file_name().unwrap_or_default().display().to_string();
        cleaned.sources.push((name, LEFT_OUT.into()));
    }
    Ok((cleaned, redaction))
}

/// How it was asked for, and whether with `--raw`.
fn invocation(stored_report: &StoredReport, armies: &serde_json::Value) -> (Invocation, bool) {
    let words = stored_report.command.as_deref().and_then(shlex::split).unwrap_or_default();
    let (file, flags) = (words.get(2), words.get(3..).unwrap_or_default());
    let changes = flags.as_chunks().0.iter().map(|[flag, value]| match flag.as_str() {
        "--set" => value.clone(),
        _ => format!("{}={value}", flag.trim_start_matches('-')),
    });
    let changes: Vec<String> = changes.collect();
    let mut input_files = InputFiles::default();
    for (name, text) in &stored_report.sources {
        let bare = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
        let names_it = |line: &str| line.contains("table") && line.contains(&*bare);
        let is_chart = stored_report
            .sources
            .iter()
            .any(|(_, own)| own.contains("extends") && own.lines().any(names_it));
        let rows = is_chart.then(|| read_sheet(&Source::new(name, text), false).ok()).flatten();
        input_files.tables.extend(rows.map(|rows| (name.into(), rows)));
        input_files.files.insert(name.into(), text.clone().into());
    }
    let folder = file.and_then(|file| Path::new(file).parent()).unwrap_or(Path::new(""));
    for (typed, rows) in armies.as_object().into_iter().flatten() {
        let path = PathBuf::from(typed.replace('\\', "/"));
        let is_here =
            input_files.files.contains_key(&path) && changes.iter().any(|own| own.ends_with(typed));
        let path = if is_here { path } else { folder.join(path) };
        if path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("toml")) {
            input_files.tables.insert(path, item(rows, &Source::new(typed, "").whole()));
        }
    }
    (Invocation { file: file.cloned(), changes, input_files }, flags.len() % 2 == 1)
}

fn item(json: &serde_json::Value, place: &Place) -> Item {
    let member = |(key, own): (&String, _)| Member {
        key: key.clone(),
        key_place: place.clone(),
        item: item(own, place),
    };
    let value = match json {
        serde_json::Value::Array(all) => {
            Value::List(all.iter().map(|own| item(own, place)).collect())
        }
        serde_json::Value::Object(all) => Value::Table(all.iter().map(member).collect()),
        _ => Value::Text(json.as_str().map_or_else(|| json.to_string(), String::from)),
    };
    Item { value, place: place.clone() }
}
