use std::path::{Path, PathBuf};

use engine::input::{Source, parse_toml};
use serde_json::{Value as Json, json};

use super::schema;
use crate::experiment::{ChartShape, HEADINGS, SECTIONS, Sampling, Style};

/// As much of draft 7 as the schema uses. Any other keyword fails the test.
fn is_valid(value: &Json, rule: &Json, schema: &Json) -> bool {
    let Some(keywords) = rule.as_object() else { return rule == true };
    let list = |own: &Json| own.as_array().cloned().unwrap_or_else(|| vec![own.clone()]);
    let members = || value.as_object().into_iter().flatten();
    let patterns = |key: &str| {
        let all = rule["patternProperties"].as_object().into_iter().flatten();
        let found = all.filter(|(pattern, _)| regex::Regex::new(pattern).unwrap().is_match(key));
        found.map(|(_, own)| own).collect::<Vec<_>>()
    };
    keywords.iter().all(|(keyword, own)| match keyword.as_str() {
        "$schema" | "title" | "description" | "definitions" => true,
        "$ref" => is_valid(value, schema.pointer(&own.as_str().unwrap()[1..]).unwrap(), schema),
        "anyOf" => own.as_array().unwrap().iter().any(|rule| is_valid(value, rule, schema)),
        "allOf" => own.as_array().unwrap().iter().all(|rule| is_valid(value, rule, schema)),
        "enum" => list(own).contains(value),
        "type" => list(own).iter().any(|kind| is_of_type(value, kind.as_str().unwrap())),
        "exclusiveMinimum" => !value.is_number() || value.as_f64() > own.as_f64(),
        "items" => value.as_array().into_iter().flatten().all(|item| is_valid(item, own, schema)),
        "required" => list(own).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "properties" => members()
            .all(|(key, item)| own.get(key).is_none_or(|rule| is_valid(item, rule, schema))),
        "patternProperties" => members()
            .all(|(key, item)| patterns(key).iter().all(|rule| is_valid(item, rule, schema))),
        "additionalProperties" => members()
            .filter(|(key, _)| rule["properties"].get(key).is_none() && patterns(key).is_empty())
            .all(|(_, item)| is_valid(item, own, schema)),
        _ => panic!("`{keyword}` is not checked"),
    })
}

fn is_of_type(value: &Json, kind: &str) -> bool {
    match value {
        Json::Number(number) => kind == "number" || kind == "integer" && !number.is_f64(),
        Json::Bool(_) => kind == "boolean",
        Json::String(_) => kind == "string",
        Json::Array(_) => kind == "array",
        _ => kind == "object",
    }
}

fn as_json(text: &str) -> Json {
    json!(parse_toml(&Source::new("test", text)).unwrap())
}

fn toml_files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { toml_files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|ending| ending == "toml")).collect()
}

#[test]
fn every_shipped_experiment_is_valid() {
    let (schema, mut experiments) = (schema(rules::rule_sets().leak()), 0);
    for path in
        toml_files(&Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).join("experiments"))
    {
        let file = as_json(&std::fs::read_to_string(&path).unwrap());
        // House rules and points files are kept there too.
        if file.get("rules").is_some() && file.get("types").is_none() {
            assert!(is_valid(&file, &schema, &schema), "{}", path.display());
            experiments += 1;
        }
    }
    assert!(experiments > 30);
}

#[test]
fn a_key_is_valid_until_it_is_misspelt() {
    let schema = schema(rules::rule_sets().leak());
    for (line, key) in [
        ("trials = 10", "trials"),
        ("kind = 'battle'", "battle"),
        ("red.resolve = 16", "resolve"),
        ("blue2.type = 'a-type-from-house-rules'", "type ="),
        ("red.stands = { add = 2 }", "add"),
        ("red.cavalry.stands = 3", "stands"),
        ("red.first-brigade.count = 3", "count"),
        ("red.brigade.cavalry.count = 3", "count"),
        ("red.doctrine = { kind = 'flank', wait = 3 }", "wait"),
        ("red.units = [{ type = 'ghazi', brigade = 'A' }]", "brigade"),
        ("terrain = { add = [{ kind = 'wood', x = 1, y = 1, width = 2 }] }", "width"),
        ("objectives = [{ x = 1, y = 1, held_by = 'red' }]", "held_by"),
        ("sweep.'red.morale' = '1..3'", "morale"),
        ("sweep.'blue.left-wing.formation' = ['line']", "formation"),
        ("variants.a.'rulebook.fire.die' = 6", "rulebook"),
        ("study = { kind = 'effects', changes.a.'red.nerve' = 1 }", "nerve"),
        ("study = { kind = 'robustness', of = { kind = 'balance', within = '1..2' } }", "within"),
        ("study = { kind = 'tune', targets = [{ column = 'draw' }] }", "column"),
        ("chart = [{ kind = 'bar', x_label = 'Stands', panels = ['range'] }]", "x_label"),
        ("look = { theme = 'print', formats = ['pdf'], dpi = 600 }", "formats"),
    ] {
        let verdict =
            |line: &str| is_valid(&as_json(&format!("rules = 'mutiny'\n{line}")), &schema, &schema);
        assert!(verdict(line), "{line}");
        assert!(!verdict(&line.replace(key, &key[1..])), "{line}");
    }
}

#[test]
fn every_heading_and_chart_key_is_described_and_troop_types_are_offered() {
    let schema = schema(rules::rule_sets().leak());
    for key in [&HEADINGS[..], &SECTIONS, &Sampling::KEYS].concat() {
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
    let chart = &schema["properties"]["chart"]["anyOf"][0]["properties"];
    for key in [ChartShape::KEYS, Style::OWN, Style::SHARED].concat() {
        assert!(chart[key]["description"].is_string(), "{key}");
    }
    let look = schema["properties"]["look"]["properties"].as_object().unwrap();
    assert!(look.keys().eq(Style::SHARED));
    let types = schema["definitions"]["side.type"].to_string();
    assert!(types.contains("\"sepoy-infantry\"") && types.contains("\"ghazi\""));
}
