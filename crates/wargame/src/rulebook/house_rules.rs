//! Changes to a rulebook: a house-rules file, or one path in an experiment.

use engine::input::{
    Fault, Item, Parsed, Place, Setting, Value, did_you_mean, nearest, slug, unknown,
};
use language::Procedures;

use super::entry::{Written, written_in};
use super::look_up_files::{CHART_KEYS, chart_key};
use super::{Entry, Field, Origin, Rulebook};

/// Groups to which house rules may add members.
const OPEN_GROUPS: [&str; 4] = ["types", "weapons", "formations", "terrain"];
/// In a rulebook with its house rules. The largest that is built in has about 500.
const MOST_VALUES: usize = 5_000;

impl Rulebook {
    /// Lays a house-rules file over this rulebook.
    pub fn extend(&mut self, file: &Item, procedures: &Procedures) -> Parsed<()> {
        let mut all = written_in(file, &["format", "extends", "title", "procedures"])?;
        self.procedures.lay(procedures);
        // What a new type is like, and what fields there are, decide what its other keys mean.
        all.sort_by_key(|own| (!own.path.ends_with(".like"), !Field::is_path(&own.path)));
        self.prepare_for_charts(&all)?;
        for written in all {
            let entry = match self.find(&written.path) {
                Some((_, old)) => amended(old, &written)?,
                None => {
                    self.check_new(&written)?;
                    let entry = written.alone()?;
                    Entry { source: own(Some(entry.source)), is_built_in: false, ..entry }
                }
            };
            let is_new = !self.entries.contains_key(written.path.as_str());
            self.add(&written, entry)?;
            if let Some((section, _)) = chart_key(&written.path).filter(|_| is_new) {
                self.move_last_into(section);
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, written: &Written, entry: Entry) -> Parsed<()> {
        if !is_modifier(&written.path)
            && let Some(item) = entry.when.as_ref().or(entry.per.as_ref())
        {
            return Err(item
                .fault("only a modifier can have `when` or `per`")
                .help("put it under a heading such as [fire.modifiers]"));
        }
        written.check_range()?;
        if self.entries.len() >= MOST_VALUES && !self.entries.contains_key(written.path.as_str()) {
            let fault = Fault::new("with this, the rulebook has more than 5,000 values");
            return Err(fault.at(&written.place));
        }
        self.insert(&written.path, entry);
        Ok(())
    }

    /// Whether a procedure of the user's names this path, or the heading that it is under.
    fn is_mentioned(&self, path: &str) -> bool {
        let heading = path.rsplit_once('.').map(|own| own.0);
        let is_new = |heading: &&str| !self.is_shipped(heading);
        let names = [Some(path), heading.filter(is_new)];
        let own = self.own_procedures();
        own.iter().flat_map(|own| &own.mentions).any(|name| names.contains(&Some(name)))
    }

    fn is_shipped(&self, heading: &str) -> bool {
        let is_under =
            |path: &str| path.strip_prefix(heading).is_some_and(|own| own.starts_with('.'));
        self.entries().any(|(path, entry)| entry.is_built_in && is_under(path))
    }

    /// Sets one value, as `rulebook.PATH` does in an experiment.
    pub fn set(&mut self, path: &str, setting: &Setting) -> Parsed<()> {
        let old = self.require(path, &setting.key_place)?;
        let item = setting.summed(&format!("`{path}`"), old.item.as_number())?;
        let entry = Entry {
            item: typed_like(item, &old.item),
            source: Origin::User,
            is_built_in: false,
            ..old.clone()
        };
        self.insert(path, entry);
        Ok(())
    }

    /// The entry at `path`, which the user wrote at `place`.
    pub fn require(&self, path: &str, place: &Place) -> Parsed<&Entry> {
        self.find(path).map(|(_, entry)| entry).ok_or_else(|| self.no_such(path).at(place))
    }

    fn no_such(&self, path: &str) -> Fault {
        let fault = Fault::new(format!("the rulebook has no value `{path}`"));
        let (section, key) = path.rsplit_once('.').unwrap_or(("", path));
        let line = self.lineage(section).unwrap_or_default();
        let siblings: Vec<&str> = line.iter().flat_map(|member| self.members(member)).collect();
        if self.takes_chart(section) && !siblings.contains(&key) {
            match nearest(key, siblings.iter().chain(&CHART_KEYS)) {
                Some(near) if near == key => {
                    return fault.help("give it in a house-rules file first");
                }
                Some(near) => return fault.help(did_you_mean(path, &format!("{section}.{near}"))),
                None => {}
            }
        }
        let under = self.members(path);
        let near = nearest(key, &siblings)
            .map(|key| format!("{section}.{key}"))
            .or_else(|| nearest(path, self.entries.keys()));
        match near {
            _ if !under.is_empty() => {
                fault.help(format!("it is a heading over: {}", under.join(", ")))
            }
            Some(near) if near != path => fault.help(did_you_mean(path, &near)),
            _ if !siblings.is_empty() => {
                fault.help(format!("`{section}` has: {}", siblings.join(", ")))
            }
            _ => fault.help(format!("`sandtable rules {}` lists every value", self.name)),
        }
    }

    /// House rules may add modifiers, charts, fields, members of the open groups, and values that
    /// their procedures name. Anything else new is a slip.
    fn check_new(&self, written: &Written) -> Parsed<()> {
        let Written { path, place, .. } = written;
        let parts: Vec<&str> = path.split('.').collect();
        match parts[..] {
            [section, "modifiers", _]
                if self.headings.contains(&format!("{section}.modifiers"))
                    || self.is_mentioned(&format!("{section}.modifiers")) =>
            {
                if written.part("when").or(written.part("per")).is_some() {
                    return Ok(());
                }
                // Else a misspelt name would quietly become a modifier that always applies.
                let known = self.members(&format!("{section}.modifiers"));
                let slip =
                    nearest(parts[2], known).map(|name| format!("did you mean `{name}`? If not, "));
                Err(Fault::new(format!("the new modifier `{path}` has no `when`")).at(place).help(
                    format!(
                        "{}give it a condition, or `when = \"always\"`",
                        slip.unwrap_or_default()
                    ),
                ))
            }
            [section, key] if self.takes_chart(section) && CHART_KEYS.contains(&key) => Ok(()),
            _ if Field::is_path(path) || self.is_mentioned(path) => Ok(()),
            [group, name, key]
                if OPEN_GROUPS.contains(&group) && (group == "types" || self.is_shipped(group)) =>
            {
                if name != slug(name) {
                    let fault = Fault::new(format!("`{name}` cannot be used in a path"));
                    return Err(fault.at(place).help(format!("call it `{}`", slug(name))));
                }
                if key == "like" {
                    return Ok(());
                }
                let mut keys = vec!["like", "tags"];
                for (path, _) in self.entries() {
                    let related = path.starts_with(group)
                        || group == "types"
                            && (path.starts_with("classes.") || Field::is_path(path));
                    keys.extend(
                        path.rsplit('.').next().filter(|key| related && !keys.contains(key)),
                    );
                }
                if !keys.contains(&key) {
                    return Err(unknown("key", key, keys).at(place));
                }
                let known = self.members(group);
                if known.contains(&name) {
                    return Ok(());
                }
                let slip =
                    nearest(name, known).map(|name| format!("did you mean `{name}`? If not, "));
                Err(Fault::new(format!("`{group}.{name}` is new, and has no `like`"))
                    .at(place)
                    .help(format!(
                        "{}add `like = \"…\"` to name the one that it starts from",
                        slip.unwrap_or_default()
                    )))
            }
            _ => Err(self.no_such(path).at(place)),
        }
    }
}

pub fn is_modifier(path: &str) -> bool {
    path.split('.').nth(1) == Some("modifiers")
}

/// A user's value may be marked as a guess, but can never pass for the authors'.
fn own(claimed: Option<Origin>) -> Origin {
    if claimed == Some(Origin::Assumed) { Origin::Assumed } else { Origin::User }
}

fn amended(old: &Entry, written: &Written) -> Parsed<Entry> {
    let mut entry = Entry {
        item: written.part("value").unwrap_or_else(|| old.item.clone()),
        source: old.source,
        range: written.part("range").or_else(|| old.range.clone()),
        when: written.part("when").or_else(|| old.when.clone()),
        per: written.part("per").or_else(|| old.per.clone()),
        about: written.part("about").or_else(|| old.about.clone()),
        cite: written.part("cite").or_else(|| old.cite.clone()),
        is_built_in: old.is_built_in,
    };
    let play =
        |entry: &Entry| [&entry.when, &entry.per].map(|part| part.as_ref().map(Item::to_string));
    let unchanged = entry.item.same(&old.item) && play(&entry) == play(old);
    let claimed = written.source()?;
    let only_noted = claimed.is_none() && written.part("value").is_none();
    // An exported rulebook restates each value with its source, and changes nothing.
    if !(unchanged && (only_noted || claimed == Some(old.source))) {
        (entry.source, entry.is_built_in) = (own(claimed), false);
    }
    Ok(entry)
}

/// Arguments arrive as text; stored results should show a number as a number.
fn typed_like(item: Item, old: &Item) -> Item {
    match (&old.value, item.as_number(), item.flag()) {
        (Value::Flag(_), _, Ok(flag)) => item.with(Value::Flag(flag)),
        (_, Some(number), _) if number.fract() == 0.0 && number.abs() < 1e15 => {
            item.with(Value::Whole(number as i64))
        }
        (_, Some(number), _) => item.with(Value::Number(number)),
        _ => item,
    }
}
