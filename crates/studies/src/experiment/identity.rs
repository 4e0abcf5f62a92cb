//! What makes two experiments, or two fights, the same.

use std::hash::Hash;
use std::path::Path;

use engine::input::{Item, Value, Word, parse_toml};
use language::Procedures;
use serde_json::{Value as Json, json};
use wargame::rulebook::Entry;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::{Kind, Method, Plan, Setup};

/// Keys that change how results are shown, and never the results.
const DRESS: [&str; 4] = ["title", "chart", "labels", "look"];

impl Plan {
    /// It changes with whatever can change a number, and with nothing in [`DRESS`].
    pub fn identity(&self, seed: u64) -> String {
        let axes = self.sweep.axes.iter().map(|axis| {
            let points = axis.points.iter().map(|point| json!([point.values, point.change]));
            json!([axis.columns, points.collect::<Vec<_>>()])
        });
        let own = self.invocation.file.as_deref().map(Path::new);
        let named = self
            .invocation
            .input_files
            .files
            .iter()
            .filter(|(path, _)| Some(path.as_path()) != own);
        let method = if self.kind == Kind::Battle { Method::Sample } else { self.sampling.method };
        let all = json!([
            [self.rules.set.name, self.kind.word(), method.word()],
            self.procedure.map(|procedure| procedure.name),
            seed,
            format!("{:?}", self.sampling.effort),
            self.rules.book.entries().map(played).collect::<Vec<_>>(),
            self.settings,
            axes.collect::<Vec<_>>(),
            self.question,
            named.map(|(_, bytes)| substance(bytes)).collect::<Vec<_>>(),
            self.rules.book.own_procedures().plain(),
        ]);
        format!("{:032x}", xxh3_128(all.to_string().as_bytes()))
    }
}

impl Setup {
    /// The same for any two that play alike by the same words, wherever their files lie.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        (self.rules.set.name, self.kind, &self.settings).hash(&mut hasher);
        self.rules.book.entries().map(played).for_each(|own| own.hash(&mut hasher));
        self.rules.book.own_procedures().iter().for_each(|own| own.plain.hash(&mut hasher));
        let items = self.settings.iter().filter_map(|(_, setting)| setting.item.as_ref());
        items.for_each(|item| self.armies.named(item).hash(&mut hasher));
        hasher.digest128()
    }
}

/// The parts of an entry that bear on play.
fn played<'a>((path, own): (&'a str, &'a Entry)) -> (&'a str, &'a Item, [&'a Option<Item>; 3]) {
    (path, &own.item, [&own.when, &own.per, &own.range])
}

/// A file less its comments, its dress and its kind of line ending, so far as those can be told.
fn substance(bytes: &[u8]) -> Json {
    let Ok(source) = engine::input::as_text(Path::new(""), "", bytes) else {
        return json!(xxh3_128(bytes).to_string());
    };
    let Ok(mut file) = parse_toml(&source) else {
        return json!(
            Procedures::parse(&source.whole()).map_or(source.text.clone(), |own| own.plain())
        );
    };
    if let Value::Table(members) = &mut file.value {
        members.retain(|member| !DRESS.contains(&member.key.as_str()));
    }
    json!(file)
}
