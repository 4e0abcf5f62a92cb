//! Turns the rows of a list into units and a chain of command.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use engine::input::{Diagnostics, Fault, Item, Parsed, Settings, Word, slug, title_case};

use super::cell::words;
use super::multiplier::refuse_count_in;
use super::rank::{Chain, chains};
use super::select::{Listed, apply_to_officers, apply_to_units};
use super::table::{MOST_ROWS, too_many_rows};
use super::{Arm, Columns, Command, LowestCommand, Rank, Row};

/// The most units on one side.
const MOST_UNITS: usize = 1_000;

/// One unit of a list, in its command.
#[derive(Clone, Debug)]
pub struct Unit {
    pub row: Row,
    /// Its own, or its type's, numbered if another unit has the same.
    pub name: String,
    pub kind: String,
    pub arm: Arm,
    /// The lowest command that it is in.
    pub command: usize,
    /// Its place in the list.
    pub listed: usize,
}

impl Unit {
    /// An order that owes nothing to the order of the rows. Names come before figures, so that a
    /// unit keeps its place, and so its luck, when a study changes it.
    fn standard_order(&self, other: &Self) -> Ordering {
        let fields = |unit: &Self| {
            let own = unit.row.fields.iter().filter(|(key, _)| *key != "count");
            let spelt = own.map(|(key, own)| {
                (
                    key != "name",
                    format!(
                        "{key} {:?}",
                        [&own.item, &own.offset].map(|item| item.as_ref().map(Item::to_string))
                    ),
                )
            });
            spelt.collect::<BTreeSet<_>>()
        };
        (self.arm, &self.kind)
            .cmp(&(other.arm, &other.kind))
            .then_with(|| fields(self).cmp(&fields(other)))
    }
}

/// The army is the first command, and every command comes after its parent.
#[derive(Clone, Debug)]
pub struct Roster {
    pub units: Vec<Unit>,
    pub commands: Vec<Command>,
}

impl Roster {
    /// `changes` are the paths that select units or officers, such as `cavalry.stands`.
    /// `troop_type` gives the id and arm of a `type`. Units due after `last_turn` are left out.
    pub fn muster(
        rows: &[Row],
        changes: &Settings,
        (columns, last_turn): (&Columns, u32),
        troop_type: &dyn Fn(&Item) -> Parsed<(String, Arm)>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        if let Some(extra) = rows.get(MOST_ROWS) {
            diagnostics.error(too_many_rows(&extra.place));
            return None;
        }
        let (mut listed, mut officers, lowest) = (Vec::new(), Vec::new(), columns.lowest);
        for (row, chain) in rows.iter().zip(diagnostics.take(chains(rows, lowest))?) {
            let Some(kind) = diagnostics.take(row.kind()) else { continue };
            if kind.is("officer") {
                officers.push((row, chain));
                continue;
            }
            let found = troop_type(kind)
                .map_err(|unknown| refuse_count_in(row, "type", None).err().unwrap_or(unknown));
            if let Some((kind, arm)) = diagnostics.take(found) {
                diagnostics.take(refuse_count_in(row, "name", Some(arm)));
                diagnostics.take(keep_to(row, &columns.unit, &["count"], "a unit"));
                listed.push(Listed { row: row.clone(), kind, arm, chain });
            }
        }
        if listed.len() + officers.len() < rows.len() {
            return None;
        }
        let for_officers = apply_to_units(&mut listed, changes, columns, troop_type, diagnostics);

        let army = Command::new("Army".into(), Rank::Army, None, None);
        let mut roster = Self { units: Vec::new(), commands: vec![army] };
        for unit in arriving(&listed, last_turn, diagnostics)? {
            diagnostics.take(roster.enlist(unit, lowest.rank, troop_type))?;
        }
        warn_of_commands(&listed, lowest, diagnostics);
        roster.group_the_rest(lowest);
        roster.number_namesakes();
        for (row, chain) in officers {
            diagnostics.take(keep_to(row, &columns.officer, &["type", "name"], "an officer"));
            if let Some((rank, name)) = chain.last().filter(|link| link.0 > lowest.rank) {
                let fault =
                    name.fault(format!("this officer has no command: here a {rank} has none"));
                let help =
                    format!("clear his {rank} and give him a {}, or remove him", lowest.rank);
                if columns.officer.iter().any(|field| row.fields.get(field).is_some()) {
                    diagnostics.error(fault.help(help));
                } else {
                    diagnostics.warn(fault);
                }
                continue;
            }
            diagnostics.take(roster.appoint(row, &chain, &listed));
        }
        apply_to_officers(&mut roster.commands, for_officers);
        Some(roster)
    }

    /// A command and those above it, from the bottom up.
    pub fn chain(&self, command: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(command), |&command| self.commands[command].parent)
    }

    /// Puts commands in the order of their names, and units in a standard order within them.
    pub(crate) fn sort(&mut self) {
        let mut order: Vec<usize> = (0..self.commands.len()).collect();
        order.sort_by_cached_key(|&command| {
            let mut names: Vec<_> = self
                .chain(command)
                .map(|own| (&self.commands[own].name, self.commands[own].rank))
                .collect();
            names.reverse();
            names
        });
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &command)| places[command] = place);
        let moved = |command: &Command| Command {
            parent: command.parent.map(|own| places[own]),
            ..command.clone()
        };
        self.commands = order.iter().map(|&command| moved(&self.commands[command])).collect();
        self.units.iter_mut().for_each(|unit| unit.command = places[unit.command]);
        self.units.sort_by(|a, b| a.command.cmp(&b.command).then_with(|| a.standard_order(b)));
    }

    fn enlist(
        &mut self,
        listed: &Listed,
        lowest: Rank,
        troop_type: &dyn Fn(&Item) -> Parsed<(String, Arm)>,
    ) -> Parsed<()> {
        let row = &listed.row;
        let count = usize::from(row.fields.whole("count", 1, 0..=MOST_UNITS as u16)?);
        if self.units.len() + count > MOST_UNITS {
            let fault = Fault::new(format!("this army has more than {MOST_UNITS} units"));
            return Err(row.blame("count", fault.help("fight a part of the battle")));
        }
        if count == 0 {
            return Ok(());
        }
        let mut command = 0;
        for (rank, name) in listed.chain.iter().filter(|link| link.0 <= lowest) {
            self.refuse_second_spelling(command, *rank, name)?;
            command = self.under(command, *rank, name).unwrap_or_else(|| {
                let place = Some(name.place.clone());
                self.commands.push(Command::new(name.to_string(), *rank, Some(command), place));
                self.commands.len() - 1
            });
        }
        let (kind, arm) = troop_type(row.kind()?)?;
        let name = row.fields.text("name")?.unwrap_or_else(|| title_case(&kind));
        let unit = |listed| Unit {
            row: row.clone(),
            name: name.clone(),
            kind: kind.clone(),
            arm,
            command,
            listed,
        };
        self.units.extend((self.units.len()..self.units.len() + count).map(unit));
        Ok(())
    }

    /// `1st Bde` beside `1st Brigade` would be two commands where one is meant.
    fn refuse_second_spelling(&self, parent: usize, rank: Rank, name: &Item) -> Parsed<()> {
        if self.under(parent, rank, name).is_some() {
            return Ok(());
        }
        let in_full = |name: &str| -> Vec<String> {
            words(name)
                .into_iter()
                .map(|word| Rank::spelt(&word).map_or(word, |rank| rank.to_string()))
                .collect()
        };
        let (mut others, wanted) = (
            self.commands.iter().filter(|own| own.parent == Some(parent) && own.rank == rank),
            in_full(&name.to_string()),
        );
        match others.find(|other| in_full(&other.name) == wanted) {
            Some(other) => Err(name
                .fault(format!("`{name}` could be the same {rank} as `{}`", other.name))
                .help("spell it one way")),
            None => Ok(()),
        }
    }

    fn under(&self, parent: usize, rank: Rank, name: &Item) -> Option<usize> {
        let name = slug(&name.to_string());
        self.commands
            .iter()
            .position(|c| c.parent == Some(parent) && c.rank == rank && slug(&c.name) == name)
    }

    /// Batteries need no command, and an army of one unit needs none either.
    fn group_the_rest(&mut self, LowestCommand { rank, units }: LowestCommand) {
        let mut made = 0;
        for parent in 0..self.commands.len() {
            if self.commands[parent].rank == rank || self.units.len() == 1 {
                continue;
            }
            for arm in [Arm::Infantry, Arm::Cavalry] {
                let mut loose: Vec<&mut Unit> =
                    self.units.iter_mut().filter(|u| u.command == parent && u.arm == arm).collect();
                loose.sort_by(|a, b| a.standard_order(b));
                let (count, first) = (loose.len(), self.commands.len());
                let groups = count.div_ceil(units);
                for _ in 0..groups {
                    made += 1;
                    let name = format!("{} {made} ({arm})", title_case(rank.word()));
                    self.commands.push(Command::new(name, rank, Some(parent), None));
                }
                for (index, unit) in loose.iter_mut().enumerate() {
                    unit.command = first + index * groups / count;
                }
            }
        }
    }

    fn number_namesakes(&mut self) {
        let mut namesakes = indexmap::IndexMap::<String, Vec<&mut Unit>>::new();
        for unit in &mut self.units {
            namesakes.entry(unit.name.clone()).or_default().push(unit);
        }
        for units in namesakes.into_values().filter(|units| units.len() > 1) {
            (1..).zip(units).for_each(|(number, unit)| unit.name += &format!(" {number}"));
        }
    }

    fn appoint(&mut self, row: &Row, chain: &Chain, listed: &[Listed]) -> Parsed<()> {
        let mut command = 0;
        for (rank, name) in whole_chain(chain, listed)? {
            // A count of 0 can leave a command empty, and its officer with nothing to do.
            let Some(found) = self.under(command, *rank, name) else { return Ok(()) };
            command = found;
        }
        let Command { officer, name, .. } = &mut self.commands[command];
        if !officer.is_empty() {
            let whom = if command == 0 { "the army".into() } else { format!("`{name}`") };
            return Err(Fault::new(format!("{whom} has two officers"))
                .at(&row.place)
                .help("give each officer his command; one with none is the C-in-C"));
        }
        officer.clone_from(&row.fields);
        Ok(())
    }
}

/// Those that come on in time. The rest would count towards the break point, and never fight.
fn arriving<'a>(
    listed: &'a [Listed],
    last_turn: u32,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<&'a Listed>> {
    let mut due = Vec::new();
    for unit in listed {
        let turn = diagnostics.take(unit.row.fields.whole("arrives", 0, 0..=1_000))?;
        if turn <= last_turn {
            due.push(unit);
            continue;
        }
        let fault = Fault::new(format!(
            "this unit never comes on: it `arrives` on turn {turn}, and the last turn is \
             {last_turn}"
        ));
        diagnostics.warn(
            unit.row.blame("arrives", fault.help("bring it on sooner, or raise `max_turns`")),
        );
    }
    // An army that is late altogether has no battle to distort.
    Some(if due.is_empty() { listed.iter().collect() } else { due })
}

/// An officer's commands as his units have them, with any level that his row skips.
fn whole_chain<'a>(chain: &Chain, listed: &'a [Listed]) -> Parsed<&'a [(Rank, Item)]> {
    let Some((lowest, his)) = chain.last() else { return Ok(&[]) };
    let mut units: Vec<&Listed> = listed.iter().collect();
    for (level, (rank, name)) in chain.iter().enumerate() {
        let named: Vec<String> = listed.iter().filter_map(|unit| unit.command(*rank)).collect();
        let found = &named[name.one_of(rank.word(), &named)?];
        units.retain(|unit| unit.command(*rank).as_ref() == Some(found));
        if let Some((above, parent)) = chain[..level].last().filter(|_| units.is_empty()) {
            return Err(name
                .fault(format!("no {rank} `{name}` is in {above} `{parent}`"))
                .help("give the officer the same commands as his units"));
        }
    }
    let down_to_his =
        |unit: &&'a Listed| &unit.chain[..unit.chain.partition_point(|link| link.0 <= *lowest)];
    let chains: Vec<_> = units.iter().map(down_to_his).collect();
    if let Some(exact) = chains.iter().find(|own| own.len() == chain.len()) {
        return Ok(exact);
    }
    let differs =
        |rank: &&Rank| units.iter().any(|unit| unit.command(**rank) != units[0].command(**rank));
    match Rank::ALL.iter().filter(|rank| *rank < lowest).find(differs) {
        Some(rank) => Err(his
            .fault(format!("more than one {lowest} is called `{his}`"))
            .help(format!("fill in this row's {rank}"))),
        None => Ok(chains[0]),
    }
}

/// Refuses a field that belongs to the other kind of row.
fn keep_to(row: &Row, fields: &[&str], extra: &[&str], who: &str) -> Parsed<()> {
    let fits = |key: &str| [fields, extra, Rank::WORDS].iter().any(|list| list.contains(&key));
    let mut given = row.fields.iter();
    match given.find(|(key, s)| {
        !fits(key) && (*key, s.item.as_ref().and_then(Item::as_number)) != ("count", Some(1.0))
    }) {
        Some((key, setting)) => Err(Fault::new(format!("{who} has no `{key}`"))
            .at(setting.place())
            .help("leave it empty; an officer has a row of his own, of type `officer`")),
        None => Ok(()),
    }
}

/// Warns of commands that the rules have no place for, and of a unit that seems to have lost its
/// own.
fn warn_of_commands(listed: &[Listed], lowest: LowestCommand, diagnostics: &mut Diagnostics) {
    let rank = lowest.rank;
    for &label in lowest.labels() {
        let mut links = listed.iter().flat_map(|unit| &unit.chain);
        if let Some((_, name)) = links.find(|link| link.0 == label) {
            let fault = name.fault(format!("a {label} is no level of command in these rules"));
            let help = format!("the lowest is the {rank}; paths can still pick units by {label}");
            diagnostics.warn(fault.help(help));
        }
    }
    let mut below_one = listed.iter().skip_while(|unit| unit.command(rank).is_none());
    if let Some(loose) = below_one
        .find(|unit| unit.row.fields.get(rank.word()).is_none() && unit.arm != Arm::Artillery)
    {
        let fault = Fault::new(format!(
            "this unit has no {rank}, though one above it has; it is grouped with others like it"
        ));
        let help = format!("name its {rank}, or write `-` for none");
        diagnostics.warn(fault.at(&loose.row.place).help(help));
    }
}
