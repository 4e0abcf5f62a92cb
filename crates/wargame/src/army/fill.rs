//! Fills in the commands that a table names only on their first rows.
//!
//! A blank may mean "as above" or "none", and only the shape of the whole column tells which.

use engine::input::{Diagnostics, Fault, Item, Place, Setting, Value, Word, slug};

use super::rank::says_none;
use super::{Arm, LowestCommand, Rank, Row};

/// What a row of a table stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowRole {
    /// It names a command and nothing else.
    Heading,
    Officer,
    /// With no arm if its type is unknown, which is refused later.
    Unit(Option<Arm>),
}

/// A row of a table, before its blanks are filled.
pub(super) struct TableRow {
    pub row: Row,
    pub role: RowRole,
    /// Its cell in each command's column, blank or not.
    pub cells: Vec<(Rank, Place)>,
}

impl TableRow {
    pub fn name(&self, rank: Rank) -> Option<&Item> {
        self.row.fields.item(rank.word()).ok()?
    }

    /// Its name for comparing, which is empty for `none`.
    pub fn key(&self, rank: Rank) -> Option<String> {
        self.name(rank).map(|n| if says_none(n) { String::new() } else { slug(&n.to_string()) })
    }

    /// The lowest of its commands among `ranks`.
    pub fn command(&self, ranks: &[Rank]) -> Option<(Rank, &Item)> {
        let named = ranks.iter().filter_map(|&rank| Some((rank, self.name(rank)?)));
        named.rev().find(|(_, name)| !says_none(name))
    }

    fn cell(&self, rank: Rank) -> &Place {
        self.cells.iter().find(|cell| cell.0 == rank).map_or(&self.row.place, |cell| &cell.1)
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.role, RowRole::Unit(_))
    }

    /// An officer in no command, who interrupts none.
    fn is_unattached(&self) -> bool {
        self.role == RowRole::Officer && self.command(Rank::ALL).is_none()
    }

    fn is_battery(&self) -> bool {
        self.role == RowRole::Unit(Some(Arm::Artillery))
    }

    pub fn set(&mut self, rank: Rank, name: Item) {
        let setting =
            Setting { key_place: self.cell(rank).clone(), item: Some(name), offset: None };
        self.row.fields.set(rank.word(), setting);
    }
}

/// The units and officers, each with its commands.
pub(super) fn fill_down(
    mut entries: Vec<TableRow>,
    lowest: LowestCommand,
    diagnostics: &mut Diagnostics,
) -> Vec<Row> {
    let levels = lowest.levels();
    warn_of_idle_headings(&entries, levels, diagnostics);
    let mut is_filled = false;
    for (level, &rank) in levels.iter().enumerate() {
        let (above, below) = (&levels[..level], &levels[level + 1..]);
        let column = RankColumn { entries: &entries, rank, above, below };
        let (fills, left_out) = column.read(diagnostics);
        for Blank { at, under } in fills {
            is_filled |= entries[under].command(&[rank]).is_some();
            join(&mut entries, at, under, &levels[..=level]);
        }
        // They have had their warning, and `none` spares them the roster's.
        for at in left_out.into_iter().filter(|_| below.is_empty()) {
            let place = entries[at].cell(rank).clone();
            entries[at].set(rank, Item { value: Value::Text("-".into()), place });
        }
    }
    if is_filled {
        post_officers(&mut entries, levels, diagnostics);
    }
    entries
        .into_iter()
        .filter(|entry| entry.role != RowRole::Heading)
        .map(|entry| entry.row)
        .collect()
}

/// Gives one row those commands of another that it lacks.
fn join(entries: &mut [TableRow], at: usize, under: usize, ranks: &[Rank]) {
    for &rank in ranks {
        if let (None, Some(name)) = (entries[at].name(rank), entries[under].name(rank).cloned()) {
            entries[at].set(rank, name);
        }
    }
}

/// Such a row may be a unit that has lost its `type`.
fn warn_of_idle_headings(entries: &[TableRow], levels: &[Rank], diagnostics: &mut Diagnostics) {
    for (at, heading) in entries.iter().enumerate().filter(|(_, e)| e.role == RowRole::Heading) {
        let rank = |entry: &TableRow| levels.iter().rev().find(|&&rank| entry.name(rank).is_some());
        let leads = |next: &TableRow| next.role != RowRole::Heading || rank(next) > rank(heading);
        if rank(heading).is_none() || !entries.get(at + 1).is_some_and(leads) {
            let fault =
                Fault::new("this row has no `type` and heads no command, so it is not used");
            diagnostics.warn(fault.at(&heading.row.place));
        }
    }
}

/// A blank cell, and the row of the name above it.
#[derive(Clone, Copy)]
struct Blank {
    at: usize,
    under: usize,
}

/// One rank's column. Those `above` it have been filled already.
struct RankColumn<'a> {
    entries: &'a [TableRow],
    rank: Rank,
    above: &'a [Rank],
    below: &'a [Rank],
}

impl RankColumn<'_> {
    /// The blanks that mean "as above", and the rows that are left out with a warning.
    fn read(&self, diagnostics: &mut Diagnostics) -> (Vec<Blank>, Vec<usize>) {
        let (entries, rank) = (self.entries, self.rank);
        let mut blanks = self.blanks();
        if self.repeats() {
            blanks.retain(|blank| entries[blank.under].role == RowRole::Heading);
            return (blanks, Vec::new());
        }
        if blanks.iter().any(|blank| self.is_opener(blank.under)) {
            return (blanks, Vec::new());
        }
        let names = || (0..entries.len()).filter(|&at| self.names(at));
        let last = names().next_back().unwrap_or(0);
        let (batteries, troops): (Vec<Blank>, Vec<Blank>) = blanks
            .iter()
            .filter(|b| entries[b.at].is_unit() && entries[b.under].command(&[rank]).is_some())
            .partition(|blank| entries[blank.at].is_battery());
        let mut batteries = batteries.into_iter().filter(|blank| !self.has_lower(blank.at));

        // Batteries at the foot of a list that otherwise names every row are the army's park.
        let Some(&first) = troops.first() else {
            if let Some(between) = batteries.find(|blank| blank.at < last) {
                diagnostics.warn(self.doubt(between, false));
            }
            return (Vec::new(), Vec::new());
        };
        // With blanks only after the last name, the list may be of either kind.
        if first.at > last && !troops.iter().all(|&blank| self.shares_lower(blank)) {
            let head = &entries[first.under];
            let is_kin = troops.iter().any(|blank| entries[blank.at].role == head.role);
            if !is_kin && head.is_unit() && !head.is_battery() {
                diagnostics.warn(self.doubt(first, false));
                return (Vec::new(), blanks.iter().map(|b| b.at).filter(|&at| at > last).collect());
            }
            if names().count() > 1 {
                diagnostics.warn(self.doubt(first, true));
            }
        }
        let is_lowest = !(0..entries.len()).any(|at| self.has_lower(at));
        if let Some(guns) = batteries.next().filter(|_| is_lowest)
            && entries[guns.at..].iter().all(|entry| entry.is_battery() || !entry.is_unit())
            && !entries[..guns.at].iter().any(TableRow::is_battery)
        {
            diagnostics.warn(self.doubt(guns, true));
        }
        (blanks, Vec::new())
    }

    fn doubt(&self, blank: Blank, is_filled: bool) -> Fault {
        let rank = self.rank;
        let name = self.entries[blank.under].name(rank).map_or(String::new(), Item::to_string);
        let (taken, other) = (format!("`{name}`"), format!("no {rank}"));
        let (taken, other) = if is_filled { (taken, other) } else { (other, taken) };
        Fault::new(format!("this blank {rank} is taken to mean {taken}, but could mean {other}"))
            .at(self.entries[blank.at].cell(rank))
            .help(format!("name the {rank} on every row, and write `-` for none"))
    }

    /// Officers are left out, since they are often listed apart from their commands.
    fn names(&self, at: usize) -> bool {
        self.entries[at].role != RowRole::Officer && self.entries[at].name(self.rank).is_some()
    }

    fn has_lower(&self, at: usize) -> bool {
        self.entries[at].command(self.below).is_some()
    }

    fn shares_lower(&self, Blank { at, under }: Blank) -> bool {
        self.has_lower(at) && self.agree(at, under, self.below)
    }

    fn agree(&self, one: usize, other: usize, ranks: &[Rank]) -> bool {
        ranks.iter().all(|&rank| self.entries[one].key(rank) == self.entries[other].key(rank))
    }

    /// Whether two units running name the same command, as no filled-down list would.
    fn repeats(&self) -> bool {
        let named: Vec<usize> = (0..self.entries.len())
            .filter(|&at| self.entries[at].is_unit())
            .filter(|&at| self.entries[at].command(&[self.rank]).is_some())
            .collect();
        named.windows(2).any(|pair| {
            let key = |index: usize, rank| self.entries[pair[index]].key(rank);
            let differs = |&rank: &Rank| key(1, rank).is_some() && key(1, rank) != key(0, rank);
            self.agree(pair[0], pair[1], &[self.rank]) && !self.above.iter().any(differs)
        })
    }

    /// Whether the row is there to start a command: a heading, or an officer who alone names his.
    fn is_opener(&self, at: usize) -> bool {
        let mut names = (0..self.entries.len()).filter(|&other| self.names(other)).peekable();
        match self.entries[at].role {
            RowRole::Heading => true,
            // A misspelt name must not make a new command of the batteries under it.
            RowRole::Officer if self.entries[at + 1].is_battery() => names.peek().is_none(),
            RowRole::Officer => !names.any(|other| self.agree(at, other, &[self.rank])),
            RowRole::Unit(_) => false,
        }
    }

    /// Each blank under a name, as far as the next name or the end of a higher command.
    fn blanks(&self) -> Vec<Blank> {
        let entries = self.entries;
        // Where a higher command is given on most rows, a row without it has left it.
        let is_usual = |rank: Rank| {
            let blank = || entries.iter().filter(|e| e.is_unit() && e.name(self.rank).is_none());
            2 * blank().filter(|entry| entry.name(rank).is_some()).count() > blank().count()
        };
        let above: Vec<(Rank, bool)> = self.above.iter().map(|&r| (r, is_usual(r))).collect();
        let (mut blanks, mut current) = (Vec::new(), None::<usize>);
        for (at, entry) in entries.iter().enumerate().filter(|(_, e)| !e.is_unattached()) {
            if entry.name(self.rank).is_some() {
                current = Some(at);
                continue;
            }
            current = current.filter(|&under| {
                above.iter().all(|&(rank, is_usual)| {
                    entry.key(rank) == entries[under].key(rank)
                        || entry.name(rank).is_none() && !(is_usual && entry.is_unit())
                })
            });
            let Some(under) = current else { continue };
            let blank = Blank { at, under };
            let belongs = match entry.role {
                RowRole::Unit(_) => true,
                RowRole::Heading => self.has_lower(at),
                RowRole::Officer => self.has_lower(at) && self.commands_here(blank),
            };
            blanks.extend(belongs.then_some(blank));
        }
        blanks
    }

    /// Whether an officer's brigade is in the division that he is listed under, or in no other.
    fn commands_here(&self, Blank { at, under }: Blank) -> bool {
        let all = 0..self.entries.len();
        let end = (at..all.end).find(|&next| self.names(next)).unwrap_or(all.end);
        let Some((rank, _)) = self.entries[at].command(self.below) else { return false };
        let is_his = |other: usize| {
            self.entries[other].role != RowRole::Officer && self.agree(at, other, &[rank])
        };
        (under..end).any(is_his) || !all.into_iter().any(is_his)
    }
}

/// In a filled-down list, an officer with no command may be the C-in-C or lead the one above.
fn post_officers(entries: &mut [TableRow], levels: &[Rank], diagnostics: &mut Diagnostics) {
    let is_bare = |entry: &TableRow| {
        entry.role == RowRole::Officer && Rank::ALL.iter().all(|&rank| entry.name(rank).is_none())
    };
    let mut open = Vec::new();
    for at in 0..entries.len() {
        let above = (0..at).rev().find(|&above| !entries[above].is_unattached());
        match above.filter(|&a| is_bare(&entries[at]) && entries[a].command(levels).is_some()) {
            Some(under) if entries[under].role == RowRole::Heading => {
                join(entries, at, under, levels)
            }
            Some(under) if !has_officer(entries, under, levels) => open.push(Blank { at, under }),
            _ => {}
        }
    }
    let has_chief = entries
        .iter()
        .enumerate()
        .any(|(at, entry)| entry.is_unattached() && !open.iter().any(|blank| blank.at == at));
    for &Blank { at, under } in &open {
        let Some((rank, name)) = entries[under].command(levels) else { continue };
        if has_officer(entries, under, levels) {
            continue;
        }
        // An army has one C-in-C, so several such officers must lead the commands above them.
        let leads = has_chief || open.len() > 1;
        let is_under_first_row = name.place.span.start >= entries[under].row.place.span.start;
        let is_last = !entries[at..].iter().any(TableRow::is_unit);
        if !has_chief && (leads || is_under_first_row || !is_last) {
            let (chief, own) = ("be the C-in-C".to_owned(), format!("command `{name}`"));
            let (taken, other) = if leads { (own, chief) } else { (chief, own) };
            let fault = Fault::new(format!("this officer is taken to {taken}, but could {other}"));
            let help = format!("write his {rank} here, or `-` for the C-in-C");
            diagnostics.warn(fault.at(entries[at].cell(rank)).help(help));
        }
        if leads {
            join(entries, at, under, levels);
        }
    }
}

/// Whether an officer's row names the lowest command of the row `of`.
fn has_officer(entries: &[TableRow], of: usize, levels: &[Rank]) -> bool {
    let rank = |entry: &TableRow| entry.command(levels).map(|command| command.0);
    entries.iter().filter(|entry| entry.role == RowRole::Officer).any(|officer| {
        rank(officer) == rank(&entries[of])
            && levels
                .iter()
                .all(|&r| officer.name(r).is_none() || officer.key(r) == entries[of].key(r))
    })
}
