//! What the rules tell an onlooker.

/// The account of a trial or of one procedure.
#[derive(Debug, Default)]
pub struct Witness {
    pub(crate) lines: Vec<String>,
    pub(crate) modifiers: Vec<Applied>,
    /// If present, the witness keeps nothing but this: the places in the rulebook of the modifiers
    /// whose conditions have held.
    pub(crate) met: Option<Vec<u32>>,
}

/// A modifier that counted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Applied {
    /// The unit that it counted for.
    pub unit: String,
    pub name: String,
    pub path: String,
    pub value: f64,
}
