//! The rulebook, compiled.

use engine::dice::{Dice, Expression};
use engine::input::{Parsed, Word};
use glam::{Vec2, vec2};
use wargame::army::Arm;
use wargame::field::{Footprint, Length};
use wargame::mechanics::{Common, FormationShape, Formations, TroopTypes};
use wargame::rulebook::{Rulebook, Tags};
use wargame::script::Scripts;

use super::fire::Fire;
use super::initiative::Initiative;
use super::melee::Melee;
use super::morale::{Leaders, Morale};
use super::troop::{Troop, TroopType, Weapon, centimetres};
use super::unit::Unit;
use super::words::{Faction, Formation, MOVE};

/// No face of the chance die is further than this from zero.
const CHANCE_LIMIT: i32 = 10;

/// The rulebook, compiled to plain numbers.
pub(super) struct Book {
    pub rulebook: Rulebook,
    pub common: Common,
    pub tags: Tags,
    pub names: TroopTypes,
    pub types: Vec<TroopType>,
    pub weapons: Vec<Weapon>,
    pub initiative: Initiative,
    pub fire: Fire,
    pub melee: Melee,
    pub morale: Morale,
    pub leaders: Leaders,
    pub elephant: Length,
    pub fire_at_chargers: bool,
    /// The tangent of half the arc of fire.
    pub arc: f32,
    pub ride: f32,
    move_dice: Expression,
    /// Each with the ranks that count for the odds, if not all do.
    pub formations: Formations<(FormationShape, Option<i32>)>,
    /// For each arm.
    stands: Vec<Vec2>,
    about_face: f32,
}

impl Book {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let formations = Formations::read::<Formation>(rulebook, |section| {
            let ranks =
                section.get("ranks-counted").map(|_| section.whole("ranks-counted", 1..=200));
            Ok((FormationShape::read(section)?, ranks.transpose()?))
        })?;
        let weapons = rulebook.members("weapons").into_iter().map(|id| Weapon::read(rulebook, id));
        let weapons = weapons.collect::<Parsed<Vec<_>>>()?;
        let types = rulebook
            .members("types")
            .into_iter()
            .enumerate()
            .map(|id| TroopType::read(rulebook, id, &weapons, &formations));
        let types = types.collect::<Parsed<Vec<_>>>()?;
        let all_tags = types
            .iter()
            .flat_map(|kind| &kind.tags)
            .chain(weapons.iter().flat_map(|weapon| &weapon.tags));
        let tags = Tags::new(all_tags.cloned().chain(Faction::ALL.iter().map(Faction::to_string)));
        rulebook
            .section("chance")
            .faces("faces", |face| face.whole("a face", -CHANCE_LIMIT..=CHANCE_LIMIT))?;
        let [scale, battle, movement] =
            ["scale", "battle", "movement"].map(|name| rulebook.section(name));
        let size = |key: &str| scale.hundredths(key, 0.1..=20.0).map(|size| size as f32);
        let mut scripts = Scripts::new(rulebook, tags, "morale")?;
        let initiative = Initiative::read(rulebook, &mut scripts)?;
        let fire = Fire::read(rulebook, &mut scripts)?;
        let melee = Melee::read(rulebook, &mut scripts)?;
        let morale = Morale::read(&mut scripts)?;
        let leaders = Leaders::new(rulebook, &mut scripts)?;
        let (tags, scripts) = scripts.finish()?;
        Ok(Self {
            common: Common::read(rulebook, 100, scripts)?,
            names: TroopTypes::new(types.iter().map(|kind| (&kind.id, kind.usual.arm, &kind.tags))),
            initiative,
            fire,
            melee,
            morale,
            leaders,
            elephant: centimetres(&movement, "elephant")?,
            fire_at_chargers: rulebook.section("switches").flag("fire-at-chargers")?,
            arc: libm::tan(battle.number("arc", 0.0..=80.0)?.to_radians()) as f32,
            ride: battle.length("ride")? as f32,
            move_dice: movement.dice("dice", -100..=100)?,
            formations,
            stands: scale.each::<Arm, _>(|_, arm| {
                Ok(vec2(size("stand-width")?, size(&format!("stand-depth.{arm}"))?))
            })?,
            about_face: battle.number("about-face", 0.0..=1.0)? as f32,
            rulebook: rulebook.clone(),
            tags,
            types,
            weapons,
        })
    }

    #[inline(always)]
    pub fn front_rank(&self, troop: &Troop, unit: &Unit) -> u8 {
        self.formations.get(&troop.drill, unit.formation as usize).0.front_rank(unit.stands)
    }

    /// The stands that count for the odds in melee.
    #[inline(always)]
    pub fn counted(&self, troop: &Troop, unit: &Unit) -> i32 {
        let ranks = self.formations.get(&troop.drill, unit.formation as usize).1;
        let most = ranks.map(|ranks| ranks * i32::from(self.front_rank(troop, unit)));
        i32::from(unit.stands).min(most.unwrap_or(i32::MAX))
    }

    /// A move at this rate, before the going is allowed for. Throws that pass `ample` are all
    /// alike.
    #[inline(always)]
    pub fn allowance(
        &self,
        (name, unit): (&str, usize),
        rate: Length,
        ample: Length,
        dice: &mut impl Dice,
    ) -> Length {
        let full = |throw: i32| (rate + 100 * throw).max(0);
        let (throw, allowance) =
            dice.look_up(MOVE.of(unit as u16), &self.move_dice.dist, |throw| {
                full(throw).min(ample)
            });
        dice.narrate(|| {
            format!(
                "{name} throws for its move: {} cm, and {} gives {throw:+}: {} cm in the open.",
                rate / 100,
                self.move_dice,
                full(throw) / 100
            )
        });
        allowance
    }

    pub fn footprint(&self, troop: &Troop, formation: Formation, stands: u8) -> Footprint {
        let size = self
            .formations
            .get(&troop.drill, formation as usize)
            .0
            .size(stands, self.stands[troop.arm as usize]);
        Footprint {
            width: size.x,
            depth: size.y,
            oblique: true,
            mounted: troop.arm == Arm::Cavalry,
            all_round: formation == Formation::Square,
            marching: formation == Formation::Column,
            about_face: troop.pace as f32 * self.about_face,
        }
    }

    /// Whether the value at `path` can matter to these troops.
    pub fn plays(&self, path: &str, troops: &[Troop], in_battle: bool) -> bool {
        let (section, rest) = path.split_once('.').unwrap_or((path, ""));
        let (member, key) = rest.rsplit_once('.').unwrap_or(("", rest));
        // In an engagement, troops that only charge are always on the move, and never fire.
        let fires = |troop: &Troop| {
            troop.weapon.is_some()
                && (in_battle
                    || troop.stance != Some(wargame::army::Stance::Charge)
                    || troops.iter().any(|other| {
                        other.side != troop.side && other.charge > 0 && other.stance == troop.stance
                    }))
        };
        let tags: Vec<u32> = troops.iter().map(|troop| troop.tags).collect();
        match section {
            "types" => troops.iter().any(|troop| {
                !troop.replaced.contains(&key)
                    && (!key.starts_with("dice") || fires(troop))
                    && self.rulebook.supplies(path, &format!("types.{}", self.types[troop.kind].id))
            }),
            "weapons" => troops
                .iter()
                .flat_map(|troop| &troop.weapon)
                .any(|weapon| self.rulebook.supplies(path, &format!("weapons.{}", weapon.id))),
            "formations" => {
                in_battle
                    || key != "spacing"
                        && troops.iter().any(|troop| {
                            troop.formation.word() == member || troop.drill.has(member)
                        })
            }
            "scale" => in_battle,
            _ => ![&self.initiative.throw, &self.fire.volley, &self.melee.combat, &self.morale.0]
                .iter()
                .any(|script| script.modifiers.rules_out(path, &tags)),
        }
    }
}
