//! Makes a unit from its row of a list, under the rulebook.

use engine::input::{Diagnostics, Word};
use glam::vec2;
use wargame::army::{Arm, Row, Side, Stance};
use wargame::doctrine::{ARMS_LENGTH, Posture, Postures, Profile, UnitView};
use wargame::field::Footprint;
use wargame::mechanics::{stands_of, weapon_of};

use super::book::Book;
use super::reaction::Class;
use super::troop::{RESOLVE, Troop};
use super::words::{Era, Formation, Status};

impl Troop {
    /// Reports every fault in the row, and if it `warns`, whatever is outside the guidelines.
    pub fn read(
        book: &Book,
        row: &Row,
        (side, name): (Side, String),
        stance: Option<Stance>,
        (era, warns): (Era, bool),
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let index = diagnostics.take(row.kind().and_then(|kind| book.names.find(kind)))?;
        let kind = &book.types[index];
        let size = diagnostics.take(stands_of(row, &kind.sizes[era as usize].0));
        let resolve = diagnostics.take(row.fields.whole("resolve", kind.usual_resolve(), RESOLVE));
        let who = format!(
            "{}, being {},",
            kind.id,
            if kind.regular { kind.arm.word() } else { "irregular" }
        );
        let formation =
            diagnostics.take(book.formations.of_unit(row, &who, (&kind.formations, &kind.drill)));
        let own_weapon = row.fields.item("weapon").and_then(|item| {
            item.map(|item| weapon_of(item, book.weapons.iter().map(|weapon| &weapon.id)))
                .transpose()
        });
        let (own_weapon, size, resolve, (formation, drill)) =
            (diagnostics.take(own_weapon)?, size?, resolve?, formation?);
        let weapon = own_weapon.unwrap_or(kind.weapon).map(|index| book.weapons[index].clone());
        let marches = formation == Formation::RoadColumn || kind.guns.is_some();
        let mut troop = Self {
            name,
            side,
            kind: index,
            arm: kind.arm,
            fields: diagnostics.take(book.common.scripts.fields.of(
                &book.rulebook,
                &kind.id,
                &row.fields,
            ))?,
            tags: book
                .tags
                .bits(kind.tags.iter().chain(weapon.iter().flat_map(|weapon| &weapon.tags)))
                | drill.tag_bits(&book.tags),
            regular: kind.regular,
            caracole: kind.caracole && weapon.is_some(),
            impetuous: kind.impetuous,
            status: book.reaction.status(resolve),
            fighting: if marches { kind.formations[0] } else { formation },
            guns: kind.guns,
            charge_bonus: kind.charge_bonus,
            pace: kind.pace,
            stand: kind.stand,
            keeps_formation: row.fields.get("formation").is_some() && !marches,
            has_own_weapon: own_weapon.is_some(),
            looks: [UnitView::NOTHING; Formation::ALL.len()],
            size,
            drill,
            resolve,
            formation,
            weapon,
            stance,
        };
        troop.looks = std::array::from_fn(|formation| troop.look(book, Formation::ALL[formation]));
        if warns {
            book.guidelines.check_unit(row, kind, &troop, era, diagnostics);
        }
        Some(troop)
    }

    fn look(&self, book: &Book, formation: Formation) -> UnitView {
        let pace = match (formation, self.guns) {
            (Formation::Line, Some(guns)) => guns.prolonge,
            _ => book.formations.get(&self.drill, formation as usize).pace.unwrap_or(self.pace),
        };
        // A charge is declared from where it would get home even with the worst dice.
        let cell = book.reaction.cell(Class::Charge, formation, self.status.max(Status::Steady));
        let charges = self.guns.is_none() && formation != Formation::Square;
        let (close, reach) =
            self.weapon.as_ref().map_or((0, 0), |weapon| (weapon.close, weapon.long));
        let weapon = self.weapon.as_ref().map(|weapon| &weapon.id);
        let can_take = |posture| {
            let formation = self.formation_for(posture);
            formation != self.fighting && book.types[self.kind].formations.contains(&formation)
        };
        UnitView {
            arm: self.arm,
            profile: Profile::new(
                Profile::class((
                    self.kind,
                    weapon,
                    self.resolve,
                    self.fighting,
                    self.fields,
                    &self.drill,
                )),
                (0, 0),
                0,
            ),
            postures: Postures::that(can_take),
            keeps_formation: self.keeps_formation,
            march: match self.guns {
                Some(guns) if formation == Formation::Line => {
                    (self.pace * guns.limber_move / 100).max(self.pace / 4)
                }
                _ => pace,
            },
            close,
            arc: book.fire.arcs[usize::from(self.guns.is_some())],
            stance: self.stance,
            posture: match formation {
                _ if formation == self.fighting => Posture::Fighting,
                Formation::Square => Posture::Square,
                Formation::Skirmish => Posture::Skirmish,
                _ => Posture::Marching,
            },
            pace,
            // From just inside a normal move, even a steady line gets home.
            stand_off: (pace - ARMS_LENGTH).max(ARMS_LENGTH),
            charge: if charges { cell.least(pace, self.charge_bonus) } else { 0 },
            effective: if self.guns.is_some() || close == 0 { reach } else { close },
            reach,
            limbers: self.guns.is_some(),
            prolonge: self.guns.map_or(0, |guns| guns.prolonge),
            squares_late: true,
            harasses: self.caracole,
            ..UnitView::NOTHING
        }
    }

    #[inline]
    pub fn footprint(&self, book: &Book, formation: Formation, stands: u8) -> Footprint {
        let size = match self.guns {
            None => {
                book.formations.get(&self.drill, formation as usize).shape.size(stands, self.stand)
            }
            Some(guns) => {
                let models = f32::from(self.gun_models(stands.max(1)));
                match formation {
                    Formation::Line => self
                        .stand
                        .with_x((f32::from(stands) * self.stand.x).max(models * guns.model_width)),
                    _ => vec2(guns.model_width, models * self.stand.y),
                }
            }
        };
        Footprint {
            width: size.x,
            depth: size.y,
            oblique: self.regular && self.guns.is_none(),
            mounted: self.arm == Arm::Cavalry,
            all_round: formation == Formation::Square,
            marching: matches!(formation, Formation::Column | Formation::RoadColumn),
            about_face: (self.pace(formation) * book.movement.about_face / 100) as f32,
        }
    }
}
