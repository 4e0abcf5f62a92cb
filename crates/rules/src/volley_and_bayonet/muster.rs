//! Makes a unit from its row of a list, under the rulebook.

use engine::input::{Diagnostics, Fault};
use wargame::army::{Arm, Row, Side, Stance};
use wargame::mechanics::stands_of;

use super::book::Book;
use super::troop::{MORALES, MOST_GUN_STANDS, Troop};
use super::words::Order;

impl Troop {
    /// Reports every fault in the row.
    pub fn read(
        book: &Book,
        row: &Row,
        (side, name): (Side, String),
        stance: Option<Stance>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let kind =
            &book.types[diagnostics.take(row.kind().and_then(|kind| book.names.find(kind)))?];
        let (usual, fields) = (&kind.usual, &row.fields);
        let size = diagnostics.take(stands_of(row, &usual.size).and_then(|size| {
            if usual.arm != Arm::Artillery || size.dist.most() <= MOST_GUN_STANDS {
                return Ok(size);
            }
            let fault = Fault::new(format!("guns cannot have {} stands", size.dist.most()));
            Err(row.blame("stands", fault.help(format!("give them 1 to {MOST_GUN_STANDS}"))))
        }));
        let morale = diagnostics.take(fields.whole("morale", usual.morale, MORALES));
        let order = diagnostics.take(fields.word("order"));
        let called_for = stance.map_or(usual.order, |stance| Order::for_stance(stance, usual.arm));
        let is_replaced =
            |key: &&str| fields.get(key).is_some_and(|setting| setting.item.is_some());
        Some(Self {
            fields: diagnostics.take(book.common.scripts.fields.of(
                &book.rulebook,
                &kind.id,
                &row.fields,
            ))?,
            tags: book.tags.bits(&kind.tags),
            replaced: ["stands", "morale"].into_iter().filter(is_replaced).collect(),
            size: size?,
            morale: morale?,
            order: order?.unwrap_or(called_for),
            name,
            side,
            stance,
            ..usual.clone()
        })
    }
}
