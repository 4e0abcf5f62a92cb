//! A rulebook's values and procedures, under the house rules that are being edited.

use std::path::Path;

use engine::input::{Error, Fault, Item, Parsed};
use serde::Deserialize;
use serde_json::{Value, json};
use studies::experiment::{FileKind, HouseRules, Loader};
use wargame::rulebook::Entry;

use super::documents::{Document, loader, named_rules};
use super::faults::{listed, page_name};
use super::folder::{Folder, version};

/// Asks for the rulebook of a rule set, a game or house rules.
#[derive(Deserialize)]
pub(super) struct Describe {
    rules: String,
    files: Vec<Document>,
}

/// Rules with a mistake are still shown, as far as they can be read, so that it can be mended.
pub(super) fn describe(folder: &Folder, request: Describe) -> Result<Value, Error> {
    let (mut loader, path) = (loader(folder, &request.files)?, Path::new(&request.rules));
    let inside = path.parent().unwrap_or(path);
    let file = loader.files.has(path).then(|| loader.files.toml(path, "house rules"));
    let is_house =
        |own: &Parsed<Item>| !own.as_ref().is_ok_and(|it| FileKind::of(it) == Some(FileKind::Game));
    let is_house = file.as_ref().is_some_and(is_house);
    let file = file.and_then(Result::ok).filter(|_| is_house);
    let rules = named_rules(&request.rules, &mut loader);
    let extends = file.as_ref().and_then(|file| file.get("extends"));
    let base = extends.and_then(|name| HouseRules::load(name, inside, &mut loader).ok());
    let compiled = rules.clone().and_then(|rules| (rules.set.compile)(&rules.book));
    let (rules, fault) = (rules.ok(), compiled.as_ref().err());
    let (shown, base) = (rules.as_ref().or(base.as_ref()), base.as_ref().or(rules.as_ref()));

    let keys = file.as_ref().map(|file| file.leaves(&|own| own.get("value").is_some()));
    let value = |(path, entry): (&str, &Entry)| {
        let key = keys.iter().flatten().find(|own| own.key.trim_start_matches("rulebook.") == path);
        let mut value = json!(entry);
        value["path"] = path.into();
        value["plausible"] = entry.plausible().into();
        value["line"] = key.map(|own| own.key_place.line_and_column().0).into();
        value["was"] = json!(base.and_then(|base| Some(&base.book.find(path)?.1.item)));
        value
    };
    let is_played = |own: &(&str, _)| !compiled.as_ref().is_ok_and(|it| it.is_replaced(own.0));
    let values = shown.iter().flat_map(|own| own.book.entries()).filter(is_played).map(value);
    let procedures = base.iter().flat_map(|base| base.procedures_explained());
    let own = file.as_ref().and_then(|file| file.get("procedures"));
    Ok(json!({
        "base": base.map(|base| page_name(base.name.as_ref())),
        "values": values.collect::<Value>(),
        "procedures": procedures
            .map(|(name, text)| json!({ "name": name, "text": text }))
            .collect::<Value>(),
        "file": is_house.then(|| document(&mut loader, path).ok()),
        "ownProcedures": own.and_then(|own| own_procedures(own, inside, &mut loader).ok()),
        "mistakes": listed(fault),
        "warnings": listed(&rules.iter().flat_map(HouseRules::doubts).collect::<Vec<Fault>>()),
    }))
}

fn document(loader: &mut Loader, path: &Path) -> Parsed<Value> {
    let (text, bytes) = (loader.files.text(path, "file")?, loader.files.bytes(path, "file")?);
    Ok(json!({ "name": page_name(path), "text": text.text, "version": version(&bytes) }))
}

/// The file that holds them; or their text, and the line of the house rules on which it starts.
fn own_procedures(given: &Item, folder: &Path, loader: &mut Loader) -> Parsed<Value> {
    let text = given.text()?;
    if !text.contains('\n') {
        return document(loader, &loader.files.locate(given, folder)?);
    }
    let starts_below = given.place.text().get(3..4) == Some("\n");
    Ok(json!({ "text": text, "line": given.place.line_and_column().0 + usize::from(starts_below) }))
}
