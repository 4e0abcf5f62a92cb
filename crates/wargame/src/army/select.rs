//! Paths that pick out units or officers: `all.resolve`, `cavalry.stands`, `officers.generalship`.

use engine::input::{
    Diagnostics, Fault, Item, Layer, Parsed, Setting, Settings, Value, Word, slug, unknown,
};

use super::rank::Chain;
use super::{Arm, Columns, Command, Rank, Row};

/// A unit's row, before its `count` is spelt out.
pub(super) struct Listed {
    pub row: Row,
    pub kind: String,
    pub arm: Arm,
    pub chain: Chain,
}

/// The ways to pick units. A path may name one, to settle a word that could mean two.
const WAYS: [&str; 8] = ["arm", "type", "name", "regiment", "brigade", "division", "corps", "wing"];

impl Listed {
    pub fn command(&self, rank: Rank) -> Option<String> {
        self.chain.iter().find(|link| link.0 == rank).map(|link| slug(&link.1.to_string()))
    }

    fn word(&self, way: &str) -> Option<String> {
        match way {
            "arm" => Some(self.arm.word().into()),
            "type" => Some(self.kind.clone()),
            "name" => self.row.fields.text("name").ok()?.map(|name| slug(&name)),
            _ => self.command(Rank::from_word(way)?),
        }
    }
}

/// A change to some units.
struct ForUnits<'a> {
    layer: Layer,
    way: &'static str,
    /// In rising order.
    picked: Vec<usize>,
    field: &'a str,
    setting: &'a Setting,
}

impl ForUnits<'_> {
    /// Whether it was written beside `other`, and picks only some of its units, or the same more
    /// particularly.
    fn is_within(&self, other: &Self) -> bool {
        const WIDEST_FIRST: [&str; 9] =
            ["all", "arm", "wing", "corps", "division", "brigade", "type", "regiment", "name"];
        let width = |own: &Self| {
            (own.picked.len(), WIDEST_FIRST.iter().rev().position(|&way| way == own.way))
        };
        (self.layer, self.field) == (other.layer, other.field)
            && width(self) < width(other)
            && self.picked.iter().all(|unit| other.picked.binary_search(unit).is_ok())
    }
}

/// A change to officers, kept until the chain of command is complete.
pub(super) struct ForOfficers {
    layer: Layer,
    /// All of them if `None`.
    command: Option<(Rank, String)>,
    field: String,
    setting: Setting,
}

/// Applies the changes that are for units. Rows are picked as the list has them, so one change
/// never alters what another selects. Within a layer the particular overrides the general.
pub(super) fn apply_to_units(
    listed: &mut [Listed],
    changes: &Settings,
    columns: &Columns,
    troop_type: &dyn Fn(&Item) -> Parsed<(String, Arm)>,
    diagnostics: &mut Diagnostics,
) -> Vec<ForOfficers> {
    let (mut for_units, mut for_officers) = (Vec::<ForUnits>::new(), Vec::new());
    for (layer, path, setting) in changes.layered() {
        let (selector, field) = path.rsplit_once('.').unwrap_or(("", path));
        let officers =
            |command| ForOfficers { layer, command, field: field.into(), setting: setting.clone() };
        let is_officers = columns.officer.contains(&field);
        let outcome = match selector {
            "officers" | "commander" if !is_officers => {
                Err(unknown("officer's field", field, &columns.officer))
            }
            "officers" | "commander" => {
                for_officers
                    .push(officers((selector == "commander").then(|| (Rank::Army, "army".into()))));
                Ok(())
            }
            _ if !is_officers && !columns.unit.contains(&field) && field != "count" => Err(
                unknown("field", field, [&columns.unit[..], &columns.officer, &["count"]].concat()),
            ),
            _ => select(listed, selector, troop_type, setting).and_then(|(way, word)| {
                if is_officers {
                    let level = Rank::from_word(way).filter(|&rank| rank <= columns.lowest.rank);
                    let rank = level.ok_or_else(|| {
                        Fault::new(format!(
                            "`{field}` belongs to officers, and `{selector}` means units"
                        ))
                        .help(format!(
                            "write `officers.{field}`, `commander.{field}`, or a {}'s name",
                            columns.lowest.rank
                        ))
                    })?;
                    for_officers.push(officers(Some((rank, word))));
                    return Ok(());
                }
                let picks = |unit: &Listed| way == "all" || unit.word(way).as_ref() == Some(&word);
                let picked: Vec<usize> = (0..listed.len()).filter(|&i| picks(&listed[i])).collect();
                if picked.is_empty() {
                    let fault =
                        Fault::new(format!("`{path}` changes nothing: this army has no {word}"));
                    diagnostics.warn(fault.at(&setting.key_place));
                }
                let change = ForUnits { layer, way, picked, field, setting };
                let place = for_units.iter().position(|earlier| earlier.is_within(&change));
                for_units.insert(place.unwrap_or(for_units.len()), change);
                Ok(())
            }),
        };
        diagnostics.take(outcome.map_err(|fault| fault.at(&setting.key_place)));
    }
    for ForUnits { picked, field, setting, .. } in for_units {
        picked.into_iter().for_each(|index| listed[index].row.fields.set(field, setting.clone()));
    }
    for_officers.sort_by_key(|change| (change.layer, change.command.is_some()));
    for_officers
}

pub(super) fn apply_to_officers(commands: &mut [Command], changes: Vec<ForOfficers>) {
    for ForOfficers { command: wanted, field, setting, .. } in changes {
        for command in commands.iter_mut() {
            if wanted.as_ref().is_none_or(|wanted| *wanted == (command.rank, slug(&command.name))) {
                command.officer.set(&field, setting.clone());
            }
        }
    }
}

/// The way that `selector` picks, and the word to match.
fn select(
    listed: &[Listed],
    selector: &str,
    troop_type: &dyn Fn(&Item) -> Parsed<(String, Arm)>,
    setting: &Setting,
) -> Parsed<(&'static str, String)> {
    let (ways, word): (Vec<&'static str>, String) = match selector.split_once('.') {
        Some((way, word)) => {
            let known = WAYS.into_iter().find(|known| *known == way);
            (vec![known.ok_or_else(|| unknown("way to pick units", way, WAYS))?], slug(word))
        }
        None => (WAYS.to_vec(), slug(selector)),
    };
    let has = |way: &&str| listed.iter().any(|unit| unit.word(way).as_ref() == Some(&word));
    let mut found: Vec<&'static str> = ways.iter().copied().filter(has).collect();
    found.extend((selector == "all").then_some("all"));
    // A unit that is named after its own type or regiment is no puzzle.
    let picked =
        |way| listed.iter().map(|unit| unit.word(way).as_ref() == Some(&word)).collect::<Vec<_>>();
    if found == ["type", "name"] && picked("type") == picked("name") {
        found.pop();
    } else if found == ["name", "regiment"] && picked("name") == picked("regiment") {
        found.remove(0);
    }
    match found[..] {
        [way] => Ok((way, word)),
        [] if ways.contains(&"arm") && Arm::from_word(&word).is_some() => Ok(("arm", word)),
        [] => {
            let item = Item { value: Value::Text(word.clone()), place: setting.key_place.clone() };
            if ways.contains(&"type") && troop_type(&item).is_ok() {
                return Ok(("type", word));
            }
            let mut known = vec!["all".to_owned(), "officers".into(), "commander".into()];
            for word in ways.iter().flat_map(|way| listed.iter().filter_map(|unit| unit.word(way)))
            {
                known.extend((!known.contains(&word)).then_some(word));
            }
            Err(unknown("arm, type, brigade or name", &word, known))
        }
        _ => {
            let choices: Vec<String> = found.iter().map(|way| format!("`{way}.{word}`")).collect();
            Err(Fault::new(format!("`{word}` could mean the {}", found.join(" or the ")))
                .help(format!("in its place write {}", choices.join(" or "))))
        }
    }
}
