//! Makes a unit from its row of a list, under the rulebook.

use engine::dice::Dice;
use engine::input::{Diagnostics, Fault};
use wargame::army::{Arm, MOST_STANDS, Row, Stance};
use wargame::mechanics::{stands_of, weapon_of};

use super::book::Book;
use super::officers::given_counter;
use super::troop::Troop;
use super::unit::Unit;
use super::words::Support;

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
        let size = diagnostics.take(stands_of(row, &usual.size));
        let nerve = diagnostics.take(fields.whole("nerve", usual.nerve, -100..=100));
        let captain = diagnostics.take(given_counter(fields, "captain"));
        let draws = fields
            .item("draws")
            .and_then(|item| item.map(|item| item.whole("`draws`", 1..=2)).transpose());
        let draws: Option<Option<u8>> = diagnostics.take(draws);
        let support = diagnostics.take(fields.word("support"));
        let terror = diagnostics.take(fields.whole("terror", 0, 0..=MOST_STANDS));
        let weapon = diagnostics.take(fields.item("weapon").and_then(|item| {
            let Some(item) = item else { return Ok(usual.weapon.clone()) };
            let index = weapon_of(item, book.weapons.iter().map(|weapon| &weapon.id))?;
            Ok(index.map(|index| book.weapons[index].clone()))
        }));
        let (size, terror, weapon) = (size?, terror?, weapon?);
        if i32::from(terror) >= size.dist.least() {
            let fault = Fault::new("a company with a terror marker for each stand has routed");
            diagnostics.error(row.blame("terror", fault.help("give it fewer markers than stands")));
            return None;
        }
        if usual.arm == Arm::Cavalry && size.dist.most() > book.most_horse {
            let fault =
                Fault::new(format!("a company of horse has at most {} stands", book.most_horse));
            diagnostics
                .warn(row.blame("stands", fault.help("it is played as given; or split it in two")));
        }
        let is_replaced = |key: &&str| fields.get(key).is_some_and(|given| given.item.is_some());
        Some(Self {
            fields: diagnostics.take(book.common.scripts.fields.of(
                &book.rulebook,
                &kind.id,
                &row.fields,
            ))?,
            tags: book.tags.bits(kind.tags.iter().chain(weapon.iter().flat_map(|own| &own.tags))),
            replaced: ["stands", "nerve", "weapon"].into_iter().filter(is_replaced).collect(),
            nerve: nerve?,
            captain: captain?,
            draws_two: draws?.map(|draws| draws == 2),
            support: support?.unwrap_or(Support::Join),
            size,
            terror,
            weapon,
            name,
            stance,
            ..usual.clone()
        })
    }
}

impl Unit {
    /// Fills `units`, one for each troop, and draws their officers.
    #[inline]
    pub fn muster(book: &Book, troops: &[Troop], units: &mut [Self], dice: &mut impl Dice) {
        let shares = |troop: &Troop| {
            troop.colonel.filter(|_| book.officers.one_a_regiment && troop.captain.is_none())
        };
        for (number, troop) in troops.iter().enumerate() {
            units[number].terror = troop.terror;
            if shares(troop).is_none_or(|colonel| colonel == number) {
                units[number].captain = book.officers.appoint(number, troop, dice);
            }
        }
        for (number, troop) in troops.iter().enumerate() {
            units[number].captain = units[shares(troop).unwrap_or(number)].captain;
        }
    }
}
