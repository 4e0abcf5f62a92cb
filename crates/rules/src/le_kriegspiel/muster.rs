//! Makes a unit from its row of a list, under the rulebook.

use engine::input::{Diagnostics, Fault};
use wargame::army::{MOST_STANDS, Row, Stance};
use wargame::mechanics::{stands_of, weapon_of};

use super::book::Book;
use super::troop::{MOST_FIGURES_A_BASE, Troop};

impl Troop {
    /// Reports every fault in the row.
    pub fn read(
        book: &Book,
        row: &Row,
        name: String,
        stance: Option<Stance>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let kind =
            &book.types[diagnostics.take(row.kind().and_then(|kind| book.names.find(kind)))?];
        let (usual, fields) = (&kind.usual, &row.fields);
        let bases = diagnostics.take(stands_of(row, &usual.bases));
        let figures =
            diagnostics.take(fields.whole("figures", usual.figures, 1..=MOST_FIGURES_A_BASE));
        let formation = diagnostics.take(book.formations.of_unit(
            row,
            &kind.id,
            (&usual.formations, &usual.drill),
        ));
        let weapon = fields.item("weapon").and_then(|item| {
            let Some(item) = item else { return Ok(usual.weapon.clone()) };
            let index = weapon_of(item, book.weapons.iter().map(|weapon| &weapon.id))?;
            Ok(index.map(|index| book.weapons[index].clone()))
        });
        let weight =
            fields.word("weight").and_then(|weight| match (weight, usual.weight) {
                (Some(_), None) => Err(row
                    .blame("weight", Fault::new("only horse has a `weight`").help("leave it out"))),
                _ => Ok(weight.or(usual.weight)),
            });
        let (weapon, weight) = (diagnostics.take(weapon), diagnostics.take(weight));
        let (bases, figures, weapon, weight) = (bases?, figures?, weapon?, weight?);
        let most = bases.dist.most() * i32::from(figures);
        if most > i32::from(MOST_STANDS) {
            let fault = Fault::new(format!("a unit cannot have {most} figures"))
                .help(format!("keep `stands` times `figures` to {MOST_STANDS} at most"));
            let field = if fields.get("stands").is_some() { "stands" } else { "figures" };
            diagnostics.error(row.blame(field, fault));
            return None;
        }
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
            replaced: ["stands", "figures", "weapon", "weight"]
                .into_iter()
                .filter(is_replaced)
                .collect(),
            charge: weight.map_or(usual.charge, |weight| book.moves.gallops[weight as usize]),
            formation,
            keeps_formation: fields.get("formation").is_some(),
            name,
            drill,
            bases,
            figures,
            weight,
            weapon,
            stance,
            ..usual.clone()
        })
    }
}
