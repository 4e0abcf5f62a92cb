//! Makes a unit from its row of a list, under the rulebook.

use engine::input::{Diagnostics, Fault, Word};
use wargame::army::{Arm, Row, Side, Stance};
use wargame::mechanics::{stands_of, weapon_of};

use super::book::Book;
use super::troop::Troop;
use super::words::{Draught, Leader};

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
        let size = diagnostics.take(stands_of(row, &usual.size));
        let morale = diagnostics.take(fields.whole("morale", usual.morale, -100..=100));
        let formation = diagnostics.take(book.formations.of_unit(
            row,
            &kind.id,
            (&usual.formations, &usual.drill),
        ));
        let weapon = fields.item("weapon").and_then(|item| {
            item.map_or(Ok(kind.weapon), |item| weapon_of(item, book.weapons.iter().map(|w| &w.id)))
        });
        let leader = fields.item("leader").and_then(|item| {
            item.map_or(Ok(usual.leader.clone()), |item| book.leaders.read(item, Leader::ALL))
        });
        let pace = fields.word("draught").and_then(|draught| match draught {
            Some(Draught::Elephant) if usual.arm == Arm::Artillery => Ok(book.elephant),
            Some(Draught::Elephant) => Err(
                row.blame("draught", Fault::new("only guns have a `draught`").help("leave it out"))
            ),
            _ => Ok(usual.pace),
        });
        let (weapon, leader, pace) =
            (diagnostics.take(weapon), diagnostics.take(leader), diagnostics.take(pace));
        let weapon = weapon?.map(|index| book.weapons[index].clone());
        let (formation, drill) = formation?;
        let is_replaced =
            |key: &&str| fields.get(key).is_some_and(|setting| setting.item.is_some());
        Some(Self {
            fields: diagnostics.take(book.common.scripts.fields.of(
                &book.rulebook,
                &kind.id,
                &row.fields,
            ))?,
            tags: book
                .tags
                .bits(kind.tags.iter().chain(weapon.iter().flat_map(|weapon| &weapon.tags)))
                | drill.tag_bits(&book.tags),
            replaced: ["stands", "morale", "weapon"].into_iter().filter(is_replaced).collect(),
            size: size?,
            morale: morale?,
            formation,
            keeps_formation: fields.get("formation").is_some(),
            leader: leader?,
            pace: pace?,
            name,
            drill,
            side,
            weapon,
            stance,
            ..usual.clone()
        })
    }
}
