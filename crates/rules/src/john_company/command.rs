//! The first two steps of a battle's turn: officers draw their cards, and orders go out.

use engine::dice::Dice;
use engine::input::plural;
use glam::Vec2;
use wargame::army::Side;
use wargame::doctrine::{General, Post, UnitView, post};
use wargame::field::Table;

use super::book::Book;
use super::officers::{Officer, Staff};
use super::troop::Troop;
use super::words::Grade;

/// How an order reaches a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delivery {
    Now,
    /// It was out of reach, so the order arrives next turn.
    Late,
    Never,
}

/// The officers of both sides, as a battle has left them.
#[derive(Clone, Debug)]
pub(super) struct Headquarters {
    pub officers: Vec<Officer>,
    /// For each unit, the officer who is with it.
    attending: Vec<Option<u16>>,
}

impl Headquarters {
    pub fn new(staff: &Staff, dice: &mut impl Dice) -> Self {
        let officers = staff
            .offices
            .iter()
            .enumerate()
            .map(|(number, office)| Officer::appoint(number, office, dice));
        Self { officers: officers.collect(), attending: vec![None; staff.of_unit.len()] }
    }

    #[inline]
    pub fn with(&self, unit: usize) -> Option<usize> {
        self.attending[unit].map(usize::from)
    }

    /// Where an officer is: one who is with a unit goes wherever it goes.
    #[inline]
    pub fn place(&self, officer: usize, table: &Table) -> Vec2 {
        let Officer { at, with, .. } = self.officers[officer];
        let behind =
            |unit| table.rect(unit).centre - table.rect(unit).facing * table.rect(unit).half.y;
        with.map_or(at, behind)
    }

    /// Each officer draws his card. One with subordinates spends an order on each of them, and
    /// keeps only what is left for by-passing. On the first turn everyone has orders.
    pub fn draw_cards(&mut self, book: &Book, staff: &Staff, turn: u32, dice: &mut impl Dice) {
        for (number, office) in staff.offices.iter().enumerate() {
            let Officer { generalship, vacant, instructed, .. } = self.officers[number];
            let officer = (office.name.as_str(), number, generalship);
            let card = if vacant == 0 { book.command.orders(officer, dice) } else { 0 };
            let count = office.subordinates.len();
            for (place, &subordinate) in office.subordinates.iter().enumerate() {
                // When there are too few to go round, it is a different one who goes without each
                // turn.
                let served = (place + turn as usize) % count < usize::from(card);
                self.officers[subordinate].instructed = turn == 1 || instructed && served;
            }
            let spare = card.saturating_sub(count.min(255) as u8);
            (self.officers[number].orders, self.officers[number].has_thrown) = (spare, false);
            if vacant == 0 && turn > 1 && count > 0 {
                let subordinates = || plural(count as u64, "subordinate");
                dice.narrate(|| format!("He has {}, and so {spare} to spare.", subordinates()));
            }
        }
    }

    /// A divisional commander takes over from a fallen brigadier at once. Any other gap is filled
    /// from below, after a time.
    pub fn fill_vacancies(&mut self, book: &Book, staff: &Staff, dice: &mut impl Dice) {
        for (number, office) in staff.offices.iter().enumerate() {
            if self.officers[number].vacant == 0 {
                continue;
            }
            let able = |&superior: &usize| {
                staff.offices[superior].grade == Grade::Divisional
                    && self.officers[superior].vacant == 0
            };
            if let Some(superior) = office.superior.filter(able) {
                self.leave_unit(superior);
                let (at, replacement) = (self.officers[number].at, self.officers[superior].clone());
                self.officers[number] = Officer { at, ..replacement };
                self.officers[superior].vacant = book.command.successor_turns;
                dice.narrate(|| {
                    format!("{} takes the place of {}.", staff.offices[superior].name, office.name)
                });
                continue;
            }
            let officer = &mut self.officers[number];
            officer.vacant -= 1;
            if officer.vacant == 0 {
                (officer.generalship, officer.leadership) =
                    (officer.generalship.min(book.command.successor), 0);
                dice.narrate(|| {
                    format!("A subordinate steps up as {}: {}.", office.name, officer.generalship)
                });
            }
        }
    }

    /// Juniors choose first, so that a senior rides only to a router whom nobody else can reach.
    pub fn take_posts(
        &mut self,
        book: &Book,
        staff: &Staff,
        (table, seen, generals): (&Table, &[UnitView], &[General; 2]),
    ) {
        for number in 0..self.officers.len() {
            self.officers[number].at = self.place(number, table);
            self.leave_unit(number);
        }
        for (number, office) in staff.offices.iter().enumerate().rev() {
            let Officer { at, vacant, has_arrived, .. } = self.officers[number];
            let ride = if has_arrived { book.command.ride } else { f32::MAX };
            let manner = (
                (office.grade == Grade::Brigadier || generals[office.side].seniors_lead)
                    && vacant == 0,
                book.command.behind[office.grade as usize],
            );
            let taken = |unit: usize| vacant > 0 || self.attending[unit].is_some();
            match post(
                (table, seen, &generals[office.side]),
                &office.units,
                (at, ride),
                manner,
                taken,
            ) {
                Some(Post::At(place)) => self.officers[number].at = place,
                Some(Post::With(unit)) => {
                    (self.officers[number].with, self.attending[unit]) =
                        (Some(unit), Some(number as u16))
                }
                None => continue,
            }
            self.officers[number].has_arrived = true;
        }
    }

    fn leave_unit(&mut self, officer: usize) {
        if let Some(unit) = self.officers[officer].with.take() {
            self.attending[unit] = None;
        }
    }

    /// Spends orders to get one to a unit. The lowest officer who can reach it in time does so;
    /// failing all, the lowest who has the orders sends it late.
    pub fn send(
        &mut self,
        book: &Book,
        staff: &Staff,
        table: &Table,
        (unit, troop): (usize, &Troop),
        dice: &mut impl Dice,
    ) -> Delivery {
        let mut late = None;
        for (ranks_passed, number) in (0..).zip(staff.chain(unit)) {
            let cost = 1 + ranks_passed * book.command.bypass;
            if self.officers[number].orders < cost {
                continue;
            }
            if self.reaches(book, table, number, unit, troop.side) {
                self.officers[number].orders -= cost;
                if ranks_passed > 0 {
                    dice.narrate(|| {
                        format!(
                            "{} spends {} to by-pass the chain of command.",
                            staff.offices[number].name,
                            plural(cost, "order")
                        )
                    });
                }
                return Delivery::Now;
            }
            late = late.or(Some((number, cost)));
        }
        if self.emergency(book, staff, unit, dice) {
            return Delivery::Now;
        }
        let Some((number, cost)) = late else { return Delivery::Never };
        self.officers[number].orders -= cost;
        Delivery::Late
    }

    /// An officer in contact gives an order that he has kept, or once a turn throws for one.
    pub fn emergency(
        &mut self,
        book: &Book,
        staff: &Staff,
        unit: usize,
        dice: &mut impl Dice,
    ) -> bool {
        let Some(number) = self.with(unit) else { return false };
        let officer = &mut self.officers[number];
        if officer.orders > 0 {
            officer.orders -= 1;
            return true;
        }
        !std::mem::replace(&mut officer.has_thrown, true)
            && book
                .command
                .emergency((&staff.offices[number].name, number, officer.generalship), dice)
    }

    fn reaches(&self, book: &Book, table: &Table, officer: usize, unit: usize, side: Side) -> bool {
        let (from, radius) = (
            self.place(officer, table),
            book.command.radius[self.officers[officer].generalship as usize],
        );
        self.with(unit) == Some(officer)
            || table.can_ride(
                side,
                from,
                table.rect(unit).nearest(from),
                radius + 0.5,
                book.command.keep_clear,
            )
    }

    /// The unit has lost stands.
    pub fn endanger(&mut self, book: &Book, staff: &Staff, unit: usize, dice: &mut impl Dice) {
        let Some(number) = self.with(unit) else { return };
        let name = &staff.offices[number].name;
        if book.command.falls((name, number, self.officers[number].generalship), dice) {
            self.leave_unit(number);
            (self.officers[number].vacant, self.officers[number].orders) =
                (book.command.successor_turns + 1, 0);
        }
    }
}
