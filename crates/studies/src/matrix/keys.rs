//! `kind = "matrix"`.

use engine::input::{Fault, Item, Member, Parsed, PathInfo, Settings, Value};
use wargame::army::Side;

use crate::experiment::{Change, Setup, ranges};
use crate::study::reader::{KIND, KeyReader, allow, need};

const MOST_OPTIONS: usize = 40;

/// Each side's options, to be played against all of the other's.
pub struct Matrix {
    /// Each side's.
    pub options: [Vec<Change>; 2],
}

impl Matrix {
    pub const KEYS: &[PathInfo] = &[
        PathInfo::new("red", "red's options: named changes, or paths and their values"),
        PathInfo::new("blue", "blue's options: named changes, or paths and their values"),
    ];

    pub fn read(table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let [red, blue] = Side::BOTH.map(|side| {
            let example = format!("{{ \"{side}.formation\" = [\"line\", \"column\"] }}");
            options(side, need(table, &side.to_string(), &example)?, reader)
        });
        let (red, blue) = (red?, blue?);
        let is_reds = |path: &str| red.iter().any(|option| option.settings.get(path).is_some());
        let blues = || blue.iter().flat_map(|option| option.settings.iter());
        if let Some((path, setting)) =
            blues().find(|(path, own)| own.item.is_some() && is_reds(path))
        {
            let fault = Fault::new(format!("both sides' options set `{path}`"));
            return Err(fault.at(&setting.key_place).help("give each path to one side"));
        }
        Ok(Self { options: [red, blue] })
    }

    /// Red's first option against each of blue's, then red's second, and so on.
    pub fn pairings(&self, setup: &Setup) -> Vec<Setup> {
        let [red, blue] = &self.options;
        red.iter().flat_map(|red| blue.iter().map(|blue| setup.with(red).with(blue))).collect()
    }
}

/// Named changes; or paths, each with its values, in every combination.
fn options(side: Side, table: &Item, reader: &mut KeyReader) -> Parsed<Vec<Change>> {
    let help = format!(
        "write {side} = {{ \"{side}.formation\" = [\"line\", \"column\"] }}, or name some changes"
    );
    table.table().map_err(|fault| fault.help(help))?;
    // These keys were kept as typed, since they may be the names of changes.
    let mut axes = table.leaves(&|item| item.get("add").is_some());
    axes.iter_mut().for_each(|axis| axis.key.make_ascii_lowercase());
    let paths = table.with(Value::Table(axes.clone()));
    if let Some(path) = paths.get("path") {
        paths.allow(&["path", "values"])?;
        let item = need(&paths, "values", "[\"line\", \"column\"]")?.clone();
        axes = vec![Member { key: path.path()?.to_string(), key_place: path.place.clone(), item }];
    }
    let is_axis = |Member { key, item, .. }: &Member| {
        let first = key.split('.').next().unwrap_or_default().trim_end_matches(['2', '3']);
        let is_path = !key.contains('.') || ["red", "blue", "rulebook"].contains(&first);
        is_path && !matches!(item.value, Value::Table(_))
    };
    let too_many = || table.fault(format!("{side} has more than {MOST_OPTIONS} options"));
    if axes.is_empty() || !axes.iter().all(is_axis) {
        return Some(reader.changes(table)?)
            .filter(|all| all.len() <= MOST_OPTIONS)
            .ok_or_else(too_many);
    }
    let set = reader.rules.set;
    let shared = if set.has_table {
        [vec!["range", "aspect", "ground"], PathInfo::names(&[set.paths])].concat()
    } else {
        PathInfo::names(&[set.paths])
    };
    let mut combinations = vec![Vec::<Member>::new()];
    for axis in axes {
        let is_shared = axis.key.contains('.') || shared.contains(&&*axis.key);
        let key = if is_shared { axis.key.clone() } else { format!("{side}.{}", axis.key) };
        let values = ranges::values(&axis.item)?;
        if values.len() * combinations.len() > MOST_OPTIONS {
            return Err(too_many());
        }
        let repeats = |at: &usize| values[..*at].iter().any(|earlier| earlier.same(&values[*at]));
        if values.is_empty() || (0..values.len()).any(|at| repeats(&at)) {
            return Err(axis.item.expected("some values, each given once"));
        }
        let member = |item: &Item| Member { key: key.clone(), item: item.clone(), ..axis.clone() };
        let longer = |start: &Vec<Member>| {
            values
                .iter()
                .map(|value| [start.clone(), vec![member(value)]].concat())
                .collect::<Vec<_>>()
        };
        combinations = combinations.iter().flat_map(longer).collect();
    }
    let change = |members: Vec<Member>| {
        let name: Vec<String> = members.iter().map(|member| member.item.to_string()).collect();
        reader.change(&name.join(", "), Settings::of_members(members)?)
    };
    combinations.into_iter().map(change).collect()
}
