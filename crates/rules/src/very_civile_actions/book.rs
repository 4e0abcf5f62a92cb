//! The rulebook, compiled.

use engine::input::Parsed;
use glam::{Vec2, vec2};
use wargame::army::{Arm, MOST_STANDS, Stance};
use wargame::field::{Footprint, Length};
use wargame::mechanics::{Common, FormationShape, TroopTypes};
use wargame::rulebook::{Rulebook, Tags};
use wargame::script::Scripts;

use super::fire::{FIRE, Fire};
use super::melee::Melee;
use super::morale::{CHARGE_TEST, RALLY_TEST, Test};
use super::officers::Officers;
use super::troop::{Troop, TroopType};
use super::weapon::Weapon;
use super::words::{CHARGE, RALLY, Role, Support};

/// The rulebook, compiled to plain numbers.
pub(super) struct Book {
    pub rulebook: Rulebook,
    pub common: Common,
    pub tags: Tags,
    pub names: TroopTypes,
    pub types: Vec<TroopType>,
    pub weapons: Vec<Weapon>,
    pub fire: Fire,
    pub melee: Melee,
    pub charge_test: Test,
    pub rally: Test,
    pub officers: Officers,
    pub regimental_support: bool,
    pub supporting_fire: bool,
    pub supporting_distance: Length,
    pub most_horse: i32,
    /// The tangent of half the arc of fire.
    pub arc: f32,
    shape: FormationShape,
    /// For each arm.
    stands: Vec<Vec2>,
    about_face: f32,
}

impl Book {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let weapons = rulebook.members("weapons").into_iter().map(|id| Weapon::read(rulebook, id));
        let weapons = weapons.collect::<Parsed<Vec<_>>>()?;
        let types = rulebook.members("types").into_iter().enumerate();
        let types = types.map(|id| TroopType::read(rulebook, id, &weapons));
        let types = types.collect::<Parsed<Vec<_>>>()?;
        let given = types.iter().flat_map(|kind| &kind.tags);
        let given = given.chain(weapons.iter().flat_map(|weapon| &weapon.tags)).cloned();
        let tags = Tags::new(given.chain([Role::Pike, Role::Shot].map(|role| role.to_string())));
        let [scale, battle, switches] =
            ["scale", "battle", "switches"].map(|name| rulebook.section(name));
        let size = |key: &str| scale.hundredths(key, 0.1..=20.0).map(|size| size as f32);
        let mut scripts = Scripts::new(rulebook, tags, "nerve")?;
        let fire = scripts.read(&FIRE).map(Fire)?;
        let melee = Melee::read(rulebook, &mut scripts)?;
        let charge_test = scripts.read(&CHARGE_TEST).map(|script| Test(script, CHARGE))?;
        let rally = scripts.read(&RALLY_TEST).map(|script| Test(script, RALLY))?;
        let officers = Officers::read(rulebook, &mut scripts)?;
        let (tags, scripts) = scripts.finish()?;
        Ok(Self {
            common: Common::read(rulebook, 25, scripts)?,
            names: TroopTypes::new(types.iter().map(|kind| (&kind.id, kind.usual.arm, &kind.tags))),
            fire,
            melee,
            charge_test,
            rally,
            officers,
            regimental_support: switches.flag("regimental-support")?,
            supporting_fire: switches.flag("supporting-fire")?,
            supporting_distance: rulebook
                .section("regiment")
                .hundredths("supporting-distance", 0.0..=100.0)?,
            most_horse: rulebook
                .section("organisation")
                .whole("most-horse", 1..=i32::from(MOST_STANDS))?,
            arc: libm::tan(battle.number("arc", 0.0..=80.0)?.to_radians()) as f32,
            shape: FormationShape::Ranks(scale.number("ranks", 1.0..=20.0)? as f32, 1.0),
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

    pub fn footprint(&self, troop: &Troop, stands: u8) -> Footprint {
        let shape =
            if troop.arm == Arm::Artillery { FormationShape::Ranks(1.0, 1.0) } else { self.shape };
        let size = shape.size(stands, self.stands[troop.arm as usize]);
        Footprint {
            width: size.x,
            depth: size.y,
            oblique: true,
            mounted: troop.arm == Arm::Cavalry,
            all_round: false,
            marching: false,
            about_face: troop.pace as f32 * self.about_face,
        }
    }

    /// Whether the value at `path` can matter to these troops.
    pub fn plays(&self, path: &str, troops: &[Troop], in_battle: bool) -> bool {
        let section = path.split('.').next().unwrap_or(path);
        let key = path.rsplit('.').next().unwrap_or(path);
        let charges = |troop: &Troop| {
            troop.charge > 0 && troop.stance.is_none_or(|stance| stance == Stance::Charge)
        };
        let melee = troops.iter().any(charges);
        let regimented = || troops.iter().filter(|troop| troop.colonel.is_some());
        let is_used = |troop: &Troop| match key {
            "move" => in_battle || troop.stance != Some(Stance::Hold),
            "charge" => in_battle || charges(troop),
            "fight" => melee,
            _ => !troop.replaced.contains(&key),
        };
        let tags: Vec<u32> = troops.iter().map(|troop| troop.tags).collect();
        match (section, key) {
            ("types", _) => troops.iter().any(|troop| {
                is_used(troop)
                    && self.rulebook.supplies(path, &format!("types.{}", self.types[troop.kind].id))
            }),
            ("weapons", _) => troops
                .iter()
                .flat_map(|troop| &troop.weapon)
                .any(|weapon| self.rulebook.supplies(path, &format!("weapons.{}", weapon.id))),
            ("scale", _) => in_battle,
            ("switches", "regimental-support") => melee && regimented().next().is_some(),
            ("switches", "supporting-fire") => {
                melee && regimented().any(|troop| troop.support == Support::Fire)
            }
            ("switches" | "regiment", _) => regimented().next().is_some(),
            ("officers", _) => in_battle || troops.iter().any(|troop| troop.captain.is_none()),
            ("fire", _) => {
                troops.iter().any(|troop| troop.weapon.is_some())
                    && !self.fire.0.modifiers.rules_out(path, &tags)
            }
            ("melee", _) => melee && !self.melee.fight.modifiers.rules_out(path, &tags),
            ("charge-test", _) => melee && !self.charge_test.0.modifiers.rules_out(path, &tags),
            _ => !self.rally.0.modifiers.rules_out(path, &tags),
        }
    }
}
