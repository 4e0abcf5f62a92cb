//! A user's modifiers, fields and marks that can be played, but are unlikely to be what was meant.

use engine::input::{Fault, Item, slug};
use language::parse_expression;

use super::condition::{Clause, compile};
use super::{Entry, Facts, Rulebook, Situation, Tags, Vocabulary, is_modifier};

impl Rulebook {
    /// Marks that nothing sets, and fields that nothing asks about.
    pub fn idle_fields(&self, but: &[&str]) -> Vec<Fault> {
        let terms = self.entries().flat_map(|(_, entry)| entry.when.iter().chain(&entry.per));
        let terms = terms.map(|term| term.to_string().to_lowercase()).collect::<Vec<_>>().join(" ");
        let doubt = |(path, entry): (&str, &Entry)| {
            let (heading, name) = path.split_once('.').filter(|_| path != "fields.stands")?;
            if but.contains(&name) {
                return None;
            }
            let ending = format!(".{name}");
            let has = |names: &[String]| names.iter().any(|own| own.ends_with(&ending));
            let is_set = self.procedures.iter().any(|own| has(&own.sets));
            let is_read =
                self.procedures.iter().any(|own| has(&own.mentions)) || terms.contains(&ending);
            let (message, help) = match heading {
                "marks" if !is_set => {
                    ("sets", format!("write `own.{name} = …` in one, or put it under [fields]"))
                }
                "fields" if !is_read => {
                    ("uses", format!("write `own.{name}` in one or in a condition, or delete this"))
                }
                _ => return None,
            };
            Some(entry.item.fault(format!("no procedure {message} `{path}`")).help(help))
        };
        self.entries().filter_map(doubt).collect()
    }

    /// A user's modifiers whose names are another's, spelt differently.
    pub fn twin_modifiers(&self) -> Vec<Fault> {
        let all: Vec<(&str, &Entry)> = self.entries().filter(|own| is_modifier(own.0)).collect();
        let name = |path: &str| path.rsplit('.').next().unwrap_or(path).to_owned();
        let doubt = |(at, (path, entry)): (usize, &(&str, &Entry))| {
            let is_twin = |own: &&(&str, &Entry)| slug(own.0) == slug(path);
            let twin = all[..at].iter().filter(|_| !entry.is_built_in).find(is_twin)?;
            let (name, twin) = (name(path), name(twin.0));
            let message = format!("`{name}` is a new modifier, and counts as well as `{twin}`");
            Some(entry.item.fault(message).help(format!("to change `{twin}`, spell it exactly so")))
        };
        all.iter().enumerate().filter_map(doubt).collect()
    }

    /// `known` are all the tags, and `types` has those of each troop type.
    pub fn idle_conditions(
        &self,
        words: &Vocabulary,
        known: &[String],
        types: &[Vec<String>],
    ) -> Vec<Fault> {
        let group = format!("{}.modifiers", words.section);
        let weapons = self.members("weapons").into_iter();
        let weapons = weapons.filter_map(|id| self.section("weapons").section(id).tags().ok());
        let weapons: Vec<Vec<String>> = weapons.chain([Vec::new()]).collect();
        let never = |when: &&Item| {
            let mut tags = Tags::new(known.iter().cloned());
            let when = parse_expression(when).ok();
            let Some(clauses) = when.and_then(|when| compile(&when, words, &mut tags)) else {
                return false;
            };
            let units = units(&tags, types, &weapons);
            !clauses.iter().any(|clause| has_one_of_each(clause, words) && fits(clause, &units))
        };
        let doubt = |name: &str| {
            let (_, entry) = self.find(&format!("{group}.{name}"))?;
            let when = entry.when.as_ref().filter(|_| !entry.is_built_in).filter(never)?;
            let message = format!("this condition can never hold, so `{name}` does nothing");
            let help = "nothing is all of these at once: perhaps an `and` should be `or`";
            Some(when.fault(message).help(help))
        };
        self.members(&group).into_iter().filter_map(doubt).collect()
    }
}

/// The tags of every troop type with every weapon.
fn units(tags: &Tags, types: &[Vec<String>], weapons: &[Vec<String>]) -> Vec<u32> {
    let weapons: Vec<u32> = weapons.iter().map(|own| tags.bits(own)).collect();
    let types = types.iter().map(|own| tags.bits(own));
    types.flat_map(|kind| weapons.iter().map(move |weapon| kind | weapon)).collect()
}

/// Whether it asks for no more than one formation, one aspect, and so on.
fn has_one_of_each(clause: &Clause, words: &Vocabulary) -> bool {
    words.phrases().iter().all(|(_, fact, first)| {
        let values = (0..fact.values.len()).filter(|place| clause.want[0] & first << place != 0);
        values.count() <= 1
    })
}

/// Whether it could be said of one of `units`, and of another or of no enemy at all.
fn fits(clause: &Clause, units: &[u32]) -> bool {
    let bits = |own, enemy| {
        let [own, enemy] = [own, enemy].map(Facts::of_tags);
        Situation::new(own, enemy, 0, []).bits[1]
    };
    let agrees = |tags: u64, side: u64| (tags ^ clause.want[1]) & clause.mask[1] & side == 0;
    units.iter().any(|&own| agrees(bits(own, 0), bits(!0, 0)))
        && units.iter().chain(&[0]).any(|&enemy| agrees(bits(0, enemy), bits(0, !0)))
}
