//! The axes of a sweep. Every combination of their values is a cell.

use engine::input::{Diagnostics, Fault, Item, Member, Parsed, Place, Setting, Settings, Value};

use super::ranges::values;

const MOST_CELLS: usize = 1_000_000;
const MOST_PATHS: usize = 100;
/// Paths that move together each keep a value for every point of their axis.
const MOST_JOINED_VALUES: usize = 3_000_000;

/// One thing that varies: a path, several that move together, or the named variants.
#[derive(Clone, Debug)]
pub struct Axis {
    /// Its columns in the results.
    pub columns: Vec<String>,
    pub points: Vec<Point>,
    /// What a chart calls it.
    pub label: String,
    /// Its values are added to what was there.
    pub is_offset: bool,
    pub place: Place,
}

/// One value of an axis.
#[derive(Clone, Debug)]
pub struct Point {
    /// For each column.
    pub values: Vec<Item>,
    pub change: Settings,
    /// What a chart calls it.
    pub label: String,
}

/// The axes along which an experiment varies.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    /// The last turns fastest.
    pub axes: Vec<Axis>,
}

impl Sweep {
    pub fn read(file: &Item, diagnostics: &mut Diagnostics) -> Self {
        let mut axes: Vec<Axis> = file
            .get("variants")
            .and_then(|table| diagnostics.take(variants(table)))
            .into_iter()
            .collect();
        if let Some(table) =
            file.get("sweep").filter(|table| diagnostics.take(table.table()).is_some())
        {
            let leaves = table.leaves(&|item| {
                item.get("add").is_some() || item.table().is_ok_and(<[Member]>::is_empty)
            });
            if leaves.is_empty() {
                let help = "add a line such as \"red.stands\" = \"8..16\", or remove the heading";
                diagnostics.error(table.fault("this sweep is empty").help(help));
            }
            let variants = axes.first().map_or(1, |axis| axis.points.len());
            if diagnostics.take(check_size(&leaves, variants)).is_none() {
                return Self::default();
            }
            axes.extend(leaves.iter().filter_map(|leaf| diagnostics.take(axis(leaf))));
        }
        for (index, axis) in axes.iter().enumerate() {
            let earlier =
                |column: &&String| axes[..index].iter().any(|other| other.columns.contains(column));
            if let Some(column) = axis.columns.iter().find(earlier) {
                diagnostics.error(
                    Fault::new(format!("`{column}` is swept twice"))
                        .at(&axis.place)
                        .help("keep one"),
                );
            }
            let variants = axes[..index]
                .iter()
                .filter(|other| other.is_variants() && !axis.is_offset)
                .flat_map(|other| &other.points);
            for (path, setting) in variants
                .flat_map(|point| point.change.iter())
                .filter(|(path, _)| axis.columns.iter().any(|column| column == path))
            {
                let fault =
                    Fault::new(format!("this variant's `{path}` would be overridden by the sweep"));
                diagnostics.error(
                    fault.at(&setting.key_place).help("keep one of them, or sweep { add = … }"),
                );
            }
        }
        Self { axes }
    }

    /// A path that is set on the command line keeps that value in every cell.
    pub fn pin(&mut self, pinned: &Settings) {
        for axis in &mut self.axes {
            // What is only added on the command line is added to by the variants in turn.
            let is_variants = axis.is_variants();
            let is_free =
                |path: &str| pinned.get(path).is_none_or(|own| is_variants && own.item.is_none());
            for point in &mut axis.points {
                let mut columns = axis.columns.iter();
                point.values.retain(|_| columns.next().is_some_and(|column| is_free(column)));
                point.change.retain(is_free);
            }
            axis.columns.retain(|column| is_free(column));
        }
        self.axes.retain(|axis| !axis.columns.is_empty());
    }

    /// Every setting of every point. Along a plain axis the paths repeat, so its first will do.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let count = |axis: &Axis| if axis.is_variants() { axis.points.len() } else { 1 };
        self.axes
            .iter()
            .flat_map(move |axis| &axis.points[..count(axis)])
            .flat_map(|point| point.change.iter())
    }

    pub fn cells(&self) -> usize {
        self.axes.iter().map(|axis| axis.points.len()).product()
    }

    /// The cells from one point of an axis to the next.
    pub fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(|axis| axis.points.len()).product()
    }

    /// Which point of an axis a cell is at.
    pub fn position(&self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.axes[axis].points.len()
    }

    pub fn points(&self, cell: usize) -> impl Iterator<Item = (&Axis, &Point)> {
        self.axes
            .iter()
            .enumerate()
            .map(move |(index, axis)| (axis, &axis.points[self.position(cell, index)]))
    }

    /// "Red's formation: Line".
    pub fn caption(&self, axis: usize, point: usize) -> String {
        let axis = &self.axes[axis];
        let value = &axis.points[point].label;
        if axis.is_variants() { value.clone() } else { format!("{}: {value}", axis.label) }
    }

    /// A cell's caption on every axis.
    pub fn captions(&self, cell: usize) -> String {
        let each = (0..self.axes.len()).map(|axis| self.caption(axis, self.position(cell, axis)));
        each.collect::<Vec<_>>().join("; ")
    }

    /// "red.resolve = 16, red.formation = line".
    pub fn describe(&self, cell: usize) -> String {
        let pairs =
            self.points(cell).flat_map(|(axis, point)| axis.columns.iter().zip(&point.values));
        pairs.map(|(column, value)| format!("{column} = {value}")).collect::<Vec<_>>().join(", ")
    }
}

impl Axis {
    pub fn is_variants(&self) -> bool {
        self.columns == ["variant"]
    }

    /// Where its points stand, if they are distinct numbers.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let number = |point: &Point| {
            point.values[0]
                .as_number()
                .filter(|_| point.values.iter().all(|v| v.same(&point.values[0])))
        };
        self.points.iter().map(number).collect::<Option<_>>().filter(|_| !self.is_variants())
    }
}

/// Counts before any axis is made, so that a vast sweep is refused at once.
fn check_size(axes: &[Member], variants: usize) -> Parsed<()> {
    let (mut cells, mut paths) = (variants, 0);
    for Member { key, key_place, item } in axes {
        // An axis that cannot be read has its own fault, later.
        let points = values(item.get("add").unwrap_or(item)).map_or(1, |all| all.len().max(1));
        let joined = key.split(',').count();
        (cells, paths) = (cells.saturating_mul(points), paths + joined);
        let excess = if cells > MOST_CELLS {
            "1,000,000 cells"
        } else if paths > MOST_PATHS {
            "100 paths"
        } else if points * joined > MOST_JOINED_VALUES {
            "3,000,000 values on one axis"
        } else {
            continue;
        };
        let fault = Fault::new(format!("this sweep has more than {excess}"));
        return Err(fault.at(key_place).help("use larger steps or fewer paths"));
    }
    Ok(())
}

fn variants(table: &Item) -> Parsed<Axis> {
    let point = |member: &Member| {
        let name = member.name();
        let help = "write each variant as: steadier = { \"red.resolve\" = 17 }";
        member.item.table().map_err(|fault| fault.help(help))?;
        Ok(Point {
            values: vec![name],
            change: Settings::of_table(&member.item)?,
            label: String::new(),
        })
    };
    if table.table()?.len() > MOST_CELLS {
        return Err(table.fault("there are more than 1,000,000 variants"));
    }
    let points = table.table()?.iter().map(point).collect::<Parsed<Vec<_>>>()?;
    if points.is_empty() {
        return Err(table
            .fault("there are no variants under this heading")
            .help("add some, or remove it"));
    }
    Ok(Axis {
        columns: vec!["variant".into()],
        points,
        label: String::new(),
        is_offset: false,
        place: table.place.clone(),
    })
}

/// `"a" = values`; or `"a, b" = values`, where a value is shared or is a list with one for each.
fn axis(Member { key, key_place, item }: &Member) -> Parsed<Axis> {
    let columns: Vec<String> = key.split(',').map(|path| path.trim().to_owned()).collect();
    let offsets = item.get("add").filter(|_| item.table().is_ok_and(|members| members.len() == 1));
    let mut seen = std::collections::HashSet::new();
    let mut points = Vec::new();
    for value in values(offsets.unwrap_or(item))? {
        let values = match &value.value {
            Value::List(row) if columns.len() > 1 && row.len() == columns.len() => row.clone(),
            Value::List(_) if columns.len() > 1 => {
                return Err(value.expected(&format!("{} values, one for each path", columns.len())));
            }
            _ => vec![value.clone(); columns.len()],
        };
        if !seen.insert(value.to_string()) {
            return Err(value
                .fault(format!("`{value}` is in this sweep twice"))
                .help("remove one"));
        }
        let member = |(path, value): (&String, &Item)| {
            let add = || {
                value.with(Value::Table(vec![Member {
                    key: "add".into(),
                    key_place: key_place.clone(),
                    item: value.clone(),
                }]))
            };
            Member {
                key: path.clone(),
                key_place: key_place.clone(),
                item: if offsets.is_some() { add() } else { value.clone() },
            }
        };
        let change = Settings::of_members(columns.iter().zip(&values).map(member))?;
        points.push(Point { values, change, label: String::new() });
    }
    if points.is_empty() {
        let fault = item.fault(format!("the sweep of `{key}` is empty"));
        return Err(
            fault.help("list some values, such as [8, 12, 16], or give a range, such as \"8..16\"")
        );
    }
    Ok(Axis {
        columns,
        points,
        label: String::new(),
        is_offset: offsets.is_some(),
        place: key_place.clone(),
    })
}

#[cfg(test)]
mod tests {
    use engine::input::{Source, parse_toml};

    use super::*;

    fn read(lines: &str) -> Result<Vec<String>, String> {
        let mut diagnostics = Diagnostics::default();
        let sweep = Sweep::read(
            &parse_toml(&Source::new("test", format!("[sweep]\n{lines}"))).unwrap(),
            &mut diagnostics,
        );
        match diagnostics.errors.first() {
            Some(fault) => Err(fault.message.clone()),
            None => Ok((0..sweep.cells()).map(|cell| sweep.describe(cell)).collect()),
        }
    }

    #[test]
    fn ranges_take_in_both_ends_without_drift() {
        assert_eq!(read("a = '15..17'").unwrap(), ["a = 15", "a = 16", "a = 17"]);
        assert_eq!(
            read("a = '0..0.3 step 0.1'").unwrap(),
            ["a = 0", "a = 0.1", "a = 0.2", "a = 0.3"]
        );
        assert_eq!(
            read("a = ['off', '-1..2 step 2', '../x.csv']").unwrap(),
            ["a = off", "a = -1", "a = 1", "a = 2", "a = ../x.csv"]
        );
        for (range, values) in [
            ("0.3..0.7", "0.3 0.4 0.5 0.6 0.7"),
            ("0.5..2.5", "0.5 1.5 2.5"),
            ("1..1.02", "1 1.01 1.02"),
            ("0..20 step 6", "0 6 12 18 20"),
            ("0..2.5 step 1", "0 1 2 2.5"),
            ("1..2 step 5", "1 2"),
            ("3..3", "3"),
        ] {
            assert_eq!(
                read(&format!("a = '{range}'")).unwrap().join(" ").replace("a = ", ""),
                values
            );
        }
    }

    #[test]
    fn the_last_axis_turns_fastest_and_joined_paths_move_together() {
        let cells = read("'a, b' = [[1, 'x'], 2]\nc.d = [true, false]").unwrap();
        assert_eq!(cells[1], "a = 1, b = x, c.d = false");
        assert_eq!(cells[2], "a = 2, b = 2, c.d = true");
    }

    #[test]
    fn refuses_what_would_give_no_cells_or_too_many() {
        for (lines, cause) in [
            ("", "empty"),
            ("a = []", "empty"),
            ("a = '18..15'", "backwards"),
            ("a = '1..5 step 0'", "above zero"),
            ("a = '1...5'", "numbers"),
            ("a = '1..nan'", "numbers"),
            ("a = [1, 1]", "twice"),
            ("a = 1\n'a, b' = 2", "twice"),
            ("'a, b' = [[1, 2, 3]]", "2 values"),
            ("a = '1..2000'\nb = '1..2000'", "1,000,000 cells"),
        ] {
            assert!(read(lines).unwrap_err().contains(cause), "{lines}");
        }
    }
}
