//! One line of a list, or one unit of an engagement.

use engine::input::{Fault, Item, Parsed, Place, Settings};

/// One line of a list, or one unit of an engagement.
#[derive(Clone, Debug)]
pub struct Row {
    pub fields: Settings,
    pub place: Place,
}

impl Row {
    /// Its `type`, which every row must have.
    pub fn kind(&self) -> Parsed<&Item> {
        self.fields
            .item("type")?
            .ok_or_else(|| Fault::new("this unit has no `type`").at(&self.place))
    }

    /// Points a fault at a field, or else at the row.
    pub fn blame(&self, field: &str, fault: Fault) -> Fault {
        self.fields.blame(field, fault).at(&self.place)
    }
}
