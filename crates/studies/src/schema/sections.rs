//! The keys of an experiment that are not paths.

use chart::Theme;
use engine::input::{FORMAT, Word};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};
use wargame::RuleSet;

use super::parts::{closed, described, named, one_or_more, plain, table_of};
use super::paths::Paths;
use crate::experiment::{ChartKind, Format, Kind, Measure, Method};
use crate::run::{STUDY_KINDS, study_names};
use crate::tune::Target;

/// Keys, each with its schema.
type Keys = Vec<(&'static str, Json)>;

fn text(about: &str) -> Json {
    described(about, json!({ "type": "string" }))
}

fn number(about: &str) -> Json {
    described(about, json!({ "type": "number", "exclusiveMinimum": 0 }))
}

fn word(about: &str, words: &[&str]) -> Json {
    described(about, json!({ "enum": words }))
}

pub(super) fn headings(sets: &[&RuleSet]) -> Keys {
    let names: Vec<&str> = sets.iter().map(|set| set.name).collect();
    let procedures = sets.iter().flat_map(|set| set.procedures).map(|own| own.name);
    let procedures = Vec::from_iter(procedures.collect::<IndexSet<_>>());
    let rules = json!({ "anyOf": [{ "enum": names }, { "type": "string" }] });
    // The largest seeds do not fit TOML's whole numbers.
    let seed = json!({ "type": ["integer", "string"] });
    vec![
        ("format", described("the version of this file's format", json!({ "enum": [FORMAT] }))),
        ("title", text("what charts and reports call the experiment")),
        ("rules", described("a rule set, or a house-rules file that `extends` one", rules)),
        ("kind", word("what is played; by default, what the other keys imply", Kind::WORDS)),
        ("procedure", word("what a `roll` throws for", &procedures)),
        ("seed", described("the same seed gives the same results", seed)),
        ("trials", number("for each sampled cell")),
        ("precision", number("in place of `trials`: the half-width of the interval wanted")),
        ("method", word("`auto` is exact where that is quick, and else samples", Method::WORDS)),
    ]
}

pub(super) fn tables(paths: &Paths) -> Keys {
    let mut sweep = paths.dotted_table();
    // Paths that move together.
    sweep["patternProperties"][","] = json!({});
    let axes = "each path with its values, as a list or a range such as \"8..16 step 2\"; every \
                combination is a cell";
    vec![
        ("sweep", described(axes, sweep)),
        ("variants", described("named changes, as one more axis of the sweep", changes())),
        ("study", described("a question to put to each cell", named("study"))),
        ("chart", described("without any, fitting charts are chosen", one_or_more(&chart()))),
        ("look", described("how every chart is drawn", closed(look()))),
        ("labels", described("new names for swept paths and values", json!({ "type": "object" }))),
    ]
}

fn changes() -> Json {
    json!({ "type": "object", "additionalProperties": named("change") })
}

/// The keys of every kind of study, each described for the kinds that have it.
pub(super) fn study() -> Json {
    let mut keys = IndexMap::<&str, (Vec<String>, &[&str])>::new();
    for kind in STUDY_KINDS {
        for key in kind.keys {
            let (abouts, _) = keys.entry(key.name).or_insert((Vec::new(), key.words));
            abouts.push(format!("{}: {}", kind.name, key.about));
        }
    }
    let target = table_of(Target::KEYS, |key| match key {
        "set" => Some(named("change")),
        "fight" => Some(json!({ "anyOf": [{ "type": "string" }, named("change")] })),
        _ => None,
    });
    let mut table = closed(keys.into_iter().map(|(key, (abouts, words))| {
        let shape = match key {
            "changes" => changes(),
            "targets" => one_or_more(&target),
            "of" => json!({ "anyOf": [plain(&["effects"]), named("study")] }),
            _ => json!({ "anyOf": [plain(words), { "type": "object" }] }),
        };
        (key, described(&abouts.join("\n"), shape))
    }));
    table["properties"]["kind"] = word("the kind of question", &study_names());
    table["required"] = json!(["kind"]);
    table
}

fn look() -> Keys {
    let words = json!({ "type": "object", "additionalProperties": { "type": "string" } });
    let formats = one_or_more(&json!({ "enum": Format::WORDS }));
    vec![
        ("width", described("in millimetres", json!({ "type": ["number", "string"] }))),
        ("dpi", number("the dots to an inch of a PNG")),
        ("theme", word("in colour, or for print", Theme::WORDS)),
        ("formats", described("the kinds of file to write", formats)),
        ("words", described("your own words in place of the chart's", words)),
    ]
}

fn chart() -> Json {
    let panels = one_or_more(&json!({ "type": "string" }));
    let own = [
        ("kind", word("by default, lines along numbers and bars along words", ChartKind::WORDS)),
        ("name", text("the name of its files")),
        ("title", text("the line over the chart")),
        ("subtitle", text("the line under the title")),
        ("note", text("the small print under the chart")),
        ("x", text("the swept path along the bottom")),
        ("y", text("a heatmap's second swept path; in other charts, the same as `value`")),
        ("series", text("the swept path that has a line or bar for each value")),
        ("panels", described("the swept paths that have a panel for each value", panels)),
        ("value", word("the column to show; `red_score` by default", Measure::WORDS)),
        (
            "only",
            described("swept paths, each with the values to keep", json!({ "type": "object" })),
        ),
        ("x_label", text("the words along the bottom")),
        ("y_label", text("the words up the side")),
    ];
    closed(own.into_iter().chain(look()))
}
