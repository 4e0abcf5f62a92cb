//! What the rules say of a trial as it is played.

/// The account of a trial or of one procedure.
#[derive(Debug, Default)]
pub struct Narration {
    pub lines: Vec<Line>,
    pub modifiers: Vec<Applied>,
    /// Whether it has no use for lines.
    pub is_silent: bool,
    /// A bit for each of the rule set's procedures that has been played.
    pub procedures: u32,
    /// For dice that are thrown only to be shown.
    pub luck: u64,
    /// If present, the narration keeps nothing but this.
    pub met: Option<Vec<Met>>,
}

/// A modifier whose condition has held: its place in the rulebook, and the unit's name.
pub type Met = (u32, String);

impl Narration {
    /// Notes it once in `met`.
    pub fn meet(met: &mut Vec<Met>, place: u32, unit: &str) {
        if !met.iter().any(|own| own.0 == place && own.1 == unit) {
            met.push((place, unit.into()));
        }
    }
}

/// One sentence of the account.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    /// Whether the lines after it, up to the next heading, belong under it.
    pub is_heading: bool,
}

/// A modifier that counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Applied {
    /// The unit that it counted for.
    pub unit: String,
    pub name: String,
    pub path: String,
    pub value: f64,
}
