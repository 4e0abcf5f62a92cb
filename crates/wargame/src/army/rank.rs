//! The levels of command, and the commands that each row of a list is in.

use engine::input::{Item, Parsed, Word, slug, words};

use super::Row;

words! {
    /// From the top down.
    Rank, "rank" {
        Army = "army",
        Wing = "wing",
        Corps = "corps",
        Division = "division",
        Brigade = "brigade",
        Regiment = "regiment",
    }
}

impl Rank {
    /// The rank that a word in lower case names, in full or for short.
    pub(super) fn spelt(word: &str) -> Option<Self> {
        match word {
            "div" | "divn" => Some(Self::Division),
            "bde" | "bgde" | "bgd" | "brig" => Some(Self::Brigade),
            "regt" | "rgt" | "reg" => Some(Self::Regiment),
            _ => Self::from_word(word),
        }
    }
}

/// The command that a rule set's units fight in. Ranks below it are only labels.
#[derive(Clone, Copy, Debug)]
pub struct LowestCommand {
    pub rank: Rank,
    /// Foot and horse that a list puts in none are grouped by arm, this many at most together.
    pub units: usize,
}

impl LowestCommand {
    pub const BRIGADE: Self = Self { rank: Rank::Brigade, units: 4 };

    /// The levels of command under the army, from the top down.
    pub(super) fn levels(self) -> &'static [Rank] {
        &Rank::ALL[1..=self.rank as usize]
    }

    pub(super) fn labels(self) -> &'static [Rank] {
        &Rank::ALL[self.rank as usize + 1..]
    }
}

/// The commands that a row is in, from the top down.
pub(super) type Chain = Vec<(Rank, Item)>;

/// Whether a command's name says that there is no such command.
pub(super) fn says_none(name: &Item) -> bool {
    let text = name.to_string();
    name.is("none") || name.is("n-a") || text.chars().all(|c| "-–—−".contains(c))
}

/// The commands of these ranks that a row names itself.
fn named(row: &Row, ranks: &[Rank]) -> Parsed<Chain> {
    let mut chain = Chain::new();
    for &rank in ranks {
        if let Some(name) = row.fields.item(rank.word())?.filter(|name| !says_none(name)) {
            name.text()?;
            chain.push((rank, name.clone()));
        }
    }
    Ok(chain)
}

/// Each row's commands, and then its labels. A row that gives only its brigade takes the commands
/// above from the other rows of that brigade.
pub(super) fn chains(rows: &[Row], lowest: LowestCommand) -> Parsed<Vec<Chain>> {
    let chains: Vec<Chain> =
        rows.iter().map(|row| named(row, lowest.levels())).collect::<Parsed<_>>()?;
    let spell = |links: &[(Rank, Item)]| -> Vec<(Rank, String)> {
        links.iter().map(|(rank, name)| (*rank, slug(&name.to_string()))).collect()
    };
    let spelt: Vec<_> = chains.iter().map(|chain| spell(chain)).collect();
    let missing = |index: usize| {
        let Some(top) = spelt[index].first() else { return Ok(Chain::new()) };
        // Above its top link, a row can only have said `none`.
        let is_refused = |link: &(Rank, String)| rows[index].fields.get(link.0.word()).is_some();
        let mut above = spelt.iter().zip(&chains).filter_map(|(other, items)| {
            let place = other.iter().position(|link| link == top).filter(|&place| place > 0)?;
            (!other[..place].iter().any(is_refused)).then(|| (&other[..place], &items[..place]))
        });
        let Some((words, items)) = above.clone().max_by_key(|(words, _)| words.len()) else {
            return Ok(Chain::new());
        };
        if above.any(|(other, _)| !words.ends_with(other)) {
            let (name, next) = (&chains[index][0].1, words[words.len() - 1].0);
            let fault = name.fault(format!("more than one {} is called `{name}`", top.0));
            return Err(fault.help(format!("fill in this row's {next}")));
        }
        Ok(items.to_vec())
    };
    let complete = |(index, row)| {
        Ok([missing(index)?, chains[index].clone(), named(row, lowest.labels())?].concat())
    };
    rows.iter().enumerate().map(complete).collect()
}
