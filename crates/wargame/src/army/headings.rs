//! Gives each heading its rank, and checks that its subtotals are sums.

use engine::input::{Item, Parsed, Value, Word, slug};

use super::Rank;
use super::caption::{CommandCaption, is_remark};
use super::cell::Cell;
use super::fill::{RowRole, TableRow};
use super::row_kind::{GivenField, no_type};

/// A row that starts a command.
pub(super) struct Heading<'a> {
    /// Its place among the entries.
    pub at: usize,
    /// None if it names its command in that command's column.
    pub caption: Option<(&'a Cell, CommandCaption)>,
    pub subtotals: Vec<GivenField<'a>>,
}

/// Writes each caption into its entry, as the name of a command.
pub(super) fn settle(
    entries: &mut [TableRow],
    headings: &[Heading],
    levels: &[Rank],
) -> Parsed<()> {
    for heading in headings {
        if let Some((cell, CommandCaption::Ranked(rank))) = heading.caption {
            entries[heading.at].set(rank, cell.value(rank.word())?);
        }
    }
    rank_the_rest(entries, headings, levels)?;
    for Heading { at, caption, subtotals } in headings {
        let Some((rank, name)) = entries[*at].command(levels) else { continue };
        let ends = |entry: &TableRow| rank_of(entry, levels).is_some_and(|own| own <= rank);
        let under = &entries[at + 1..];
        let under = &under[..under.iter().position(ends).unwrap_or(under.len())];
        if let Some((field, cell)) = subtotals.iter().find(|given| !is_sum(under, given)) {
            return Err((cell
                .item
                .fault(format!("`{}` is not the sum of the `{field}` under it", cell.item)))
            .help("mend or clear a heading's subtotal; if this row is a unit, give it a `type`"));
        }
        if caption.is_none()
            && is_remark(&name.to_string())
            && under.iter().any(|own| own.is_unit() && own.name(rank).is_none())
        {
            return Err(name.fault(format!("this could be a note, or the name of a {rank}")).help(
                format!("start a note with `# `, or name the {rank} on its first unit's row"),
            ));
        }
        let above = &levels[..levels.iter().take_while(|&&own| own < rank).count()];
        let is_namesake = |entry: &TableRow| {
            rank_of(entry, levels) == Some(rank) && entry.key(rank) == entries[*at].key(rank)
        };
        // Another division may have a brigade of the same name.
        let is_near = |entry: &&TableRow| above.iter().all(|&rank| entry.name(rank).is_none());
        let mut earlier = entries[..=*at].iter().rev().take_while(is_near).skip(1);
        if caption.is_some() && earlier.any(is_namesake) {
            return Err((name.fault(format!("there are two headings `{name}`"))).help(
                "give each command its own name, and each army a file or a sheet of its own",
            ));
        }
    }
    Ok(())
}

/// Whether a figure adds up the units among `entries`, with or without regard to their `count`.
pub(super) fn is_sum(entries: &[TableRow], (field, cell): &GivenField) -> bool {
    let number = |entry: &TableRow, field| entry.row.fields.item(field).ok()??.as_number();
    let (mut once, mut counted) = (0.0, 0.0);
    for entry in entries.iter().filter(|entry| entry.is_unit()) {
        let count = number(entry, "count").unwrap_or(1.0);
        once += number(entry, field).unwrap_or(0.0);
        counted +=
            count * if *field == "count" { 1.0 } else { number(entry, field).unwrap_or(0.0) };
    }
    cell.is_unknown() || cell.figure().is_none_or(|figure| figure == once || figure == counted)
}

fn rank_of(entry: &TableRow, levels: &[Rank]) -> Option<Rank> {
    entry.command(levels).map(|command| command.0).filter(|_| entry.role == RowRole::Heading)
}

/// A caption that gives no rank stands over a heading that follows it at once, or else beside the
/// others that have units under them.
fn rank_the_rest(entries: &mut [TableRow], headings: &[Heading], levels: &[Rank]) -> Parsed<()> {
    let lowest = levels[levels.len() - 1];
    let ranked: Vec<(usize, Rank)> = headings
        .iter()
        .filter_map(|own| Some((own.at, rank_of(&entries[own.at], levels)?)))
        .collect();
    let is_heading = |at: usize| headings.binary_search_by_key(&at, |own| own.at).is_ok();
    let holders: Vec<_> = ranked.iter().filter(|(at, _)| !is_heading(at + 1)).collect();
    let only_sorts =
        headings.iter().all(|own| matches!(own.caption, Some((_, CommandCaption::Arm))));
    // The heading of the army's own commands, which follow the last that has a rank.
    let mut last_apart = ranked.last().filter(|last| holders.contains(last)).map(|last| last.0);
    for (index, heading) in headings.iter().enumerate() {
        let Some((cell, caption @ (CommandCaption::Unranked | CommandCaption::Arm))) =
            heading.caption
        else {
            continue;
        };
        let (at, none) = (heading.at, cell.item.with(Value::Text("-".into())));
        let name: Item = cell.value(lowest.word())?;
        let parent = at.checked_sub(1).and_then(|above| rank_of(&entries[above], levels));
        if at + 1 == entries.len() || parent == Some(lowest) {
            return Err(no_type(cell));
        }
        if is_heading(at + 1) {
            let below = rank_of(&entries[at + 1], levels).unwrap_or(lowest);
            let used = ranked.iter().map(|own| own.1).filter(|&rank| rank < below).max();
            let rank = used.or(levels.iter().copied().rfind(|&rank| rank < below));
            let rank = rank.filter(|&rank| Some(rank) > parent).ok_or_else(|| no_type(cell))?;
            let is_command = used.is_some() || caption == CommandCaption::Unranked;
            entries[at].set(rank, if is_command { name } else { none });
        } else if only_sorts {
            entries[at].set(lowest, none);
        } else {
            let beside = holders.iter().rfind(|own| own.0 < at).or(holders.first());
            let rank =
                beside.map(|own| own.1).filter(|&rank| Some(rank) > parent).unwrap_or(lowest);
            let key = Some(slug(cell.text()));
            let is_usual = headings[..index].iter().any(|own| entries[own.at].key(rank) == key);
            entries[at].set(rank, name);
            if index > 0 && last_apart == Some(headings[index - 1].at) && !is_usual {
                last_apart = Some(at);
                for &(_, above) in ranked.iter().filter(|own| own.1 < rank) {
                    if entries[at].name(above).is_none() {
                        entries[at].set(above, none.clone());
                    }
                }
            }
        }
    }
    Ok(())
}
