//! The rulebook, compiled.

use engine::dice::Dice;
use engine::input::Parsed;
use glam::{Vec2, vec2};
use wargame::army::{Arm, Side};
use wargame::field::{Footprint, Length};
use wargame::mechanics::{Common, FormationShape, Formations, TroopTypes};
use wargame::rulebook::{Rulebook, Tags};
use wargame::script::Scripts;

use super::fire::Fire;
use super::melee::Melee;
use super::rally::Rally;
use super::troop::{Troop, TroopType, Weapon};
use super::words::{FIRST, First, Formation, Weight};

/// The rulebook, compiled to plain numbers.
pub(super) struct Book {
    pub rulebook: Rulebook,
    pub common: Common,
    pub tags: Tags,
    pub names: TroopTypes,
    pub types: Vec<TroopType>,
    pub weapons: Vec<Weapon>,
    pub formations: Formations<FormationShape>,
    pub fire: Fire,
    pub melee: Melee,
    pub rally: Rally,
    pub moves: Moves,
    pub first: First,
    pub support_within: Length,
    /// The tangent of half the arc of fire.
    pub arc: f32,
    /// The size of a base of each arm.
    bases: Vec<Vec2>,
    about_face: f32,
}

/// The rulebook's distances for each kind of move.
pub(super) struct Moves {
    /// For each weight.
    pub gallops: Vec<Length>,
    /// The cosine of the widest slant in a gallop.
    pub gallop_slant: f32,
    /// In radians.
    pub horse_turns: f32,
    pub file_off: Length,
    pub walk: Length,
    pub staff: f32,
    /// In hundredths of a move.
    pub retreat: i32,
    pub flight: i32,
}

impl Moves {
    fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let section = rulebook.section("movement");
        Ok(Self {
            gallops: section.section("gallop").each::<Weight, _>(|all, name| all.length(name))?,
            gallop_slant: libm::cos(section.number("gallop-angle", 0.0..=45.0)?.to_radians())
                as f32,
            horse_turns: section.number("horse-turns", 0.0..=360.0)?.to_radians() as f32,
            file_off: section.length("file-off")?,
            walk: section.length("walk")?,
            staff: section.length("staff")? as f32,
            retreat: section.hundredths("retreat", 0.1..=5.0)?,
            flight: section.hundredths("flight", 0.1..=5.0)?,
        })
    }
}

impl Book {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let formations = Formations::read::<Formation>(rulebook, FormationShape::read)?;
        let weapons = rulebook.members("weapons").into_iter().map(|id| Weapon::read(rulebook, id));
        let weapons = weapons.collect::<Parsed<Vec<_>>>()?;
        let ids = rulebook.members("types").into_iter().enumerate();
        let types = ids.map(|id| TroopType::read(rulebook, id, &weapons, &formations));
        let types = types.collect::<Parsed<Vec<_>>>()?;
        let of_weapons = weapons.iter().flat_map(|weapon| &weapon.tags);
        let tags = Tags::new(types.iter().flat_map(|kind| &kind.tags).chain(of_weapons).cloned());
        let [scale, battle] = ["scale", "battle"].map(|name| rulebook.section(name));
        let size = |key: &str| scale.hundredths(key, 0.1..=20.0).map(|size| size as f32);
        let mut scripts = Scripts::new(rulebook, tags, "figures")?;
        let fire = Fire::read(rulebook, &mut scripts)?;
        let melee = Melee::read(&mut scripts)?;
        let rally = Rally::read(rulebook, &mut scripts)?;
        let (tags, scripts) = scripts.finish()?;
        Ok(Self {
            common: Common::read(rulebook, 1, scripts)?,
            names: TroopTypes::new(types.iter().map(|kind| (&kind.id, kind.usual.arm, &kind.tags))),
            formations,
            fire,
            melee,
            rally,
            moves: Moves::read(rulebook)?,
            first: rulebook.section("sequence").word("first")?,
            support_within: rulebook.section("support").length("within")?,
            arc: libm::tan(battle.number("arc", 0.0..=80.0)?.to_radians()) as f32,
            bases: scale.each::<Arm, _>(|_, arm| {
                Ok(vec2(size("base-width")?, size(&format!("base-depth.{arm}"))?))
            })?,
            about_face: battle.number("about-face", 0.0..=1.0)? as f32,
            rulebook: rulebook.clone(),
            tags,
            types,
            weapons,
        })
    }

    /// The side that moves first in every turn.
    #[inline]
    pub fn first_side(&self, dice: &mut impl Dice) -> Side {
        Side::BOTH[match self.first {
            First::Roll => dice.pick(FIRST, 2),
            named => named as usize,
        }]
    }

    /// Figures are taken off the bases, so a unit keeps its size.
    pub fn footprint(&self, troop: &Troop, formation: Formation, bases: u8) -> Footprint {
        let (shape, base) =
            (self.formations.get(&troop.drill, formation as usize), self.bases[troop.arm as usize]);
        let size = match formation {
            Formation::Square => Vec2::splat(f32::from(shape.front_rank(bases)) * base.x + base.y),
            _ => shape.size(bases, base),
        };
        Footprint {
            width: size.x,
            depth: size.y,
            oblique: true,
            mounted: troop.arm == Arm::Cavalry,
            all_round: formation == Formation::Square,
            marching: formation == Formation::Column && troop.gains_on_roads,
            about_face: troop.pace as f32 * self.about_face,
        }
    }
}
