//! The rule for a column that names no field: it is refused if it could change the army.

use engine::input::{Diagnostics, Parsed, nearest};

use super::caption::{is_among, mentions_rank};
use super::cell::{Cell, is_ditto, words};
use super::multiplier::multiplier;
use super::{ListWords, MOST_STANDS};

/// Headings made of these alone are the player's own, and draw no warning.
const OWN: &str = "note notes remarks comment comments point points pts cost costs total";
const QUALIFIERS: &str = "each per unit stand value";
/// A heading with one of these is about the models or the history, whatever is under it.
const DESCRIPTIVE: &str = "note notes remark remarks comment comments description history source \
                           ref reference page id code index row year date raised painted based \
                           owned box tray shelf scale base maker manufacturer colour color coat \
                           facings uniform flag cost costs price pts";
const SIZES: &str = "stands bases size strength sp figures figs models men guns";
/// What a player expects to count in play, whatever is under it.
const PLAYED: &str = "quality grade morale training experience rating hit hits command group";
const SIDES: &str =
    "side army faction force player team allegiance belligerent alliance camp owner";
/// One army may have several of these, so they name sides only if they part the list in two.
const NATIONS: &str = "nation nationality country";
/// Each may head the rows' own numbers, or counts.
const NUMBERS: &str = "no nos number num nr n units";
const YES_OR_NO: &str = "yes no y n true false x ✓ ✔";

/// What a column of a list is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColumnUse {
    Field(&'static str),
    /// It says whose army each row is in.
    Side,
    Unused,
    Unheaded,
}

/// A column whose heading is no field's.
pub(super) struct Unknown<'a> {
    pub heading: &'a Cell,
    /// What units and officers have in it.
    pub values: Vec<&'a Cell>,
    pub is_first: bool,
    /// The fields that have no column.
    pub absent: &'a [&'static str],
}

impl Unknown<'_> {
    pub fn read(
        &self,
        known: &[&str],
        vocabulary: &ListWords,
        diagnostics: &mut Diagnostics,
    ) -> Parsed<ColumnUse> {
        let (heading, words) = (&self.heading.item, words(self.heading.text()));
        let has = |list| words.iter().any(|word| is_among(word, list));
        let name = words.join("-");
        let is_number = is_among(&name, NUMBERS) || self.heading.text() == "#";
        if self.heading.is_blank() {
            return Ok(if self.numbers_rows() { ColumnUse::Unused } else { ColumnUse::Unheaded });
        }
        if has(OWN) && words.iter().all(|word| is_among(word, OWN) || is_among(word, QUALIFIERS)) {
            return Ok(ColumnUse::Unused);
        }
        if is_number && self.absent.contains(&"count") && self.holds_counts() {
            return Ok(ColumnUse::Field("count"));
        }
        let is_described =
            has(DESCRIPTIVE) || has("point points total") && !has(SIZES) && !has(PLAYED);
        let is_side = |cell: &Cell| is_among(cell.text(), "red blue attacker defender");
        let runs = self.values.chunk_by(|a, b| a.text() == b.text() || is_ditto(b.text())).count();
        let names_sides = has(SIDES) || has(NATIONS) && runs == 2;
        if !is_described && (names_sides && !has(SIZES) || self.mostly(is_side)) {
            return Ok(ColumnUse::Side);
        }
        let misspelt = nearest(&name, self.absent.iter().filter(|field| field.len() > 1));
        if let Some(near) = misspelt.filter(|_| !is_described) {
            let help = format!("did you mean `{near}`? If not, call the column `notes`");
            return Err(heading.fault(format!("unknown column `{heading}`")).help(help));
        }
        let is_repeat = is_number && !self.absent.contains(&"count")
            || has(SIZES) && !self.absent.contains(&"stands");
        let doubt = if is_described || is_repeat || self.values.is_empty() || self.numbers_rows() {
            None
        } else if has(SIZES) {
            Some("it may give the units' `stands`".into())
        } else if is_number && self.mostly(is_small_number) {
            Some("it may number the rows, or give each one's `count` or `stands`".into())
        } else {
            let is_played = has(PLAYED).then(|| "its heading speaks of play".into());
            self.doubt_of_values(vocabulary).or(is_played)
        };
        let fields = format!("the columns that count are: {}", known.join(", "));
        if let Some(doubt) = doubt {
            return Err(heading
                .fault(format!(
                    "the column `{heading}` is no field, but could change the army: {doubt}"
                ))
                .help(format!("rename it, to `notes` if it is not for play; {fields}")));
        }
        diagnostics.warn(heading.fault(format!("the column `{heading}` is not used")).help(fields));
        Ok(ColumnUse::Unused)
    }

    fn doubt_of_values(&self, vocabulary: &ListWords) -> Option<String> {
        let field = |cell: &Cell| vocabulary.field(cell.text());
        let held = if self.mostly(is_small_number) {
            "numbers".into()
        } else if self.mostly(|cell| field(cell).is_some()) {
            format!("words for `{}`", self.values.iter().find_map(|cell| field(cell))?)
        } else if self.mostly(|cell| is_among(cell.text(), YES_OR_NO)) {
            "yes or no".into()
        } else if self.mostly(|cell| mentions_rank(cell.text())) {
            "commands".into()
        } else {
            return None;
        };
        Some(format!("it holds {held}"))
    }

    fn mostly(&self, test: impl Fn(&Cell) -> bool) -> bool {
        let said =
            || self.values.iter().filter(|cell| !is_ditto(cell.text()) && cell.text() != "-");
        said().count() > 0 && 2 * said().filter(|cell| test(cell)).count() >= said().count()
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|cell| cell.text().trim_start_matches('#').parse().ok()).collect()
    }

    /// Whether it comes first and runs 1, 2, 3. A long run may have gaps or start again, and only
    /// beside names are two rows enough to tell.
    fn numbers_rows(&self) -> bool {
        let Some(numbers) = self.numbers().filter(|_| self.is_first) else { return false };
        let steps = numbers.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
        let least = if self.absent.contains(&"name") { 2 } else { 1 };
        let runs = steps >= least && steps + 1 == numbers.len()
            || steps >= 3 && rises(&numbers) && numbers.contains(&3.0);
        runs && numbers[0] <= 1.0
    }

    /// Whether its numbers are too small to be sizes, and in no order that would number the rows.
    fn holds_counts(&self) -> bool {
        let Some(numbers) = self.numbers() else { return false };
        let may_number = match self.is_first {
            true => numbers.first() == Some(&1.0) && rises(&numbers),
            false => numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0),
        };
        let may_be_sizes = self.absent.contains(&"stands") && numbers.iter().all(|&own| own > 3.0);
        numbers.iter().all(|&number| number == 1.0)
            || numbers.iter().all(|&number| number <= 12.0) && !may_number && !may_be_sizes
    }
}

/// Whether each is above the one before, or starts again from 1.
fn rises(numbers: &[f64]) -> bool {
    numbers.windows(2).all(|pair| pair[1] > pair[0] || pair[1] == 1.0)
}

/// Whether a field could take it, as none could a year or a muster of men.
fn is_small_number(cell: &Cell) -> bool {
    let is_dice = cell.text().chars().all(|c| c.is_ascii_digit() || "dD+-".contains(c));
    let is_numeric = is_dice || cell.is_figure() || multiplier(cell.text()).is_some();
    let is_small = cell.figure().is_some_and(|number| number <= MOST_STANDS.into());
    cell.text().starts_with('=') || is_numeric && is_small && cell.flaw.is_none()
}
