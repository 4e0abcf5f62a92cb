//! The files that the page has open. They are played as they would be saved.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::input::{Fault, Item, Parsed, Source, Value as Typed, edit_toml, normalised};
use serde::Deserialize;
use serde_json::{Map, Value};
use studies::experiment::{HouseRules, Loader};

use super::folder::Folder;
use crate::games::GAMES;

/// One file, saved or not.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    /// From the folder that is served.
    pub name: String,
    pub text: String,
    /// New values for paths in the text.
    pub edits: Map<String, Value>,
    /// In place of the text: a file from elsewhere on the user's machine, as base 64.
    pub upload: Option<String>,
    /// Of the file on disk, when the page opened it.
    pub version: Option<String>,
}

impl Document {
    pub fn text(&self) -> Parsed<String> {
        edit_toml(&Source::new(&self.name, &self.text), &self.edits)
    }

    pub fn bytes(&self) -> Parsed<Vec<u8>> {
        let Some(upload) = &self.upload else { return self.text().map(String::into_bytes) };
        let damaged = |cause| Fault::new(format!("cannot read `{}`: {cause}", self.name));
        BASE64_STANDARD.decode(upload).map_err(damaged)
    }
}

/// Finds these files, and then the folder's. Of two with one name, the first counts.
pub(super) fn loader(folder: &Folder, documents: &[Document]) -> Parsed<Loader> {
    let mut loader = Loader { games: GAMES, files: folder.input_files() };
    for document in documents.iter().rev() {
        loader.files.drafts.insert(normalised(document.name.as_ref()), document.bytes()?);
    }
    Ok(loader)
}

/// A name that the page gives, as an item that a message can point at.
pub(super) fn named(name: &str) -> Item {
    Item { value: Typed::Text(name.into()), place: Source::new("", name).whole() }
}

pub(super) fn named_rules(name: &str, loader: &mut Loader) -> Parsed<HouseRules> {
    HouseRules::load(&named(name), Path::new(""), loader)
}
