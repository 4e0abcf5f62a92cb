//! The rulebook, compiled.

use engine::input::{Parsed, Word};
use glam::Vec2;
use wargame::army::{Arm, Stance};
use wargame::field::{Footprint, Length, heading};
use wargame::mechanics::{Common, TroopTypes};
use wargame::rulebook::{Rulebook, Tags};
use wargame::script::Scripts;

use super::combat::Combat;
use super::command::Command;
use super::morale::Morale;
use super::troop::{Troop, TroopType};
use super::words::{Column, Order};

/// The rulebook, compiled to plain numbers.
pub(super) struct Book {
    pub rulebook: Rulebook,
    pub common: Common,
    pub tags: Tags,
    pub names: TroopTypes,
    pub types: Vec<TroopType>,
    pub command: Command,
    pub combat: Combat,
    pub morale: Morale,
    pub maneuver_arrow: bool,
    pub counter_attack: Length,
    /// The sine and cosine of half the arc in which a leader may move away.
    pub away_arc: Vec2,
    /// The tangent of half the arc of fire.
    pub arc: f32,
    pub ride: f32,
    /// In hundredths: of a move, of a move, and of a division's stands.
    pub out_of_command: i32,
    pub recovering: i32,
    pub exhaustion: i32,
    pub brigade: f32,
    battery: f32,
    road_space: f32,
}

impl Book {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let types = rulebook.members("types").into_iter().enumerate();
        let types = types.map(|id| TroopType::read(rulebook, id)).collect::<Parsed<Vec<_>>>()?;
        let tags = Tags::new(types.iter().flat_map(|kind| kind.tags.clone()));
        let [scale, battle, movement] =
            ["scale", "battle", "movement"].map(|name| rulebook.section(name));
        let mut scripts = Scripts::new(rulebook, tags, "morale")?;
        let command = Command::read(rulebook, &mut scripts)?;
        let combat = Combat::read(rulebook, &mut scripts)?;
        let morale = Morale::read(rulebook, &mut scripts)?;
        let (tags, scripts) = scripts.finish()?;
        Ok(Self {
            common: Common::read(rulebook, 50, scripts)?,
            names: TroopTypes::new(types.iter().map(|kind| (&kind.id, kind.usual.arm, &kind.tags))),
            command,
            combat,
            morale,
            maneuver_arrow: rulebook.section("switches").flag("maneuver-arrow")?,
            counter_attack: movement.length("counter-attack")?,
            away_arc: heading(movement.number("away-arc", 0.0..=180.0)? / 2.0),
            arc: libm::tan(battle.number("arc", 0.0..=80.0)?.to_radians()) as f32,
            ride: battle.length("ride")? as f32,
            out_of_command: battle.hundredths("out-of-command", 0.0..=1.0)?,
            recovering: battle.hundredths("recovering", 0.0..=1.0)?,
            exhaustion: battle.hundredths("exhaustion", 0.01..=1.0)?,
            brigade: scale.hundredths("brigade", 0.5..=20.0)? as f32,
            battery: scale.hundredths("battery", 0.5..=20.0)? as f32,
            road_space: movement.hundredths("road-space", 0.5..=50.0)? as f32,
            rulebook: rulebook.clone(),
            tags,
            types,
        })
    }

    /// A base keeps its size whatever its losses.
    pub fn footprint(&self, troop: &Troop, on_road: bool) -> Footprint {
        Footprint {
            width: if on_road || troop.arm == Arm::Artillery { self.battery } else { self.brigade },
            depth: if on_road { self.road_space } else { self.brigade },
            oblique: true,
            all_round: false,
            mounted: troop.arm == Arm::Cavalry,
            marching: on_road,
            about_face: 0.0,
        }
    }

    /// Whether the value at `path` can matter to these troops.
    pub fn plays(&self, path: &str, troops: &[Troop], in_battle: bool) -> bool {
        let (section, rest) = path.split_once('.').unwrap_or((path, ""));
        let (member, key) = rest.rsplit_once('.').unwrap_or(("", rest));
        let may_have =
            |troop: &Troop, order| in_battle && troop.stance.is_none() || troop.order == order;
        let charges = |troop: &Troop| {
            troop.arm != Arm::Artillery && troop.stance.is_none_or(|own| own == Stance::Charge)
        };
        let melee = troops.iter().any(charges);
        match section {
            "types" => troops.iter().any(|troop| {
                !troop.replaced.contains(&key)
                    && (key != "melee" || melee)
                    && (key != "move" || in_battle || troop.stance != Some(Stance::Hold))
                    && self.rulebook.supplies(path, &format!("types.{}", self.types[troop.kind].id))
            }),
            "cards" => troops.iter().any(|troop| {
                let has_card = match Order::from_word(member) {
                    Some(order) => may_have(troop, order),
                    None => may_have(troop, Order::HoldGround) && troop.arm != Arm::Cavalry,
                };
                // A commander weighs every charge by these.
                let is_weighed = in_battle && matches!(key, "melee" | "pursuit" | "canister");
                (has_card || is_weighed)
                    && match Column::from_word(key) {
                        Some(Column::Fire) => troop.arm == Arm::Infantry,
                        Some(Column::Melee) => melee && troop.arm != Arm::Artillery,
                        Some(Column::Pursuit) => melee && troop.arm == Arm::Cavalry,
                        _ => troop.arm == Arm::Artillery,
                    }
            }),
            "command" | "scale" | "switches" => in_battle,
            "movement" => {
                in_battle
                    || key == "counter-attack"
                        && troops.iter().any(|troop| troop.order == Order::CounterAttack)
            }
            _ if path == "combat.fall-back" => melee,
            _ if path == "combat.gun-dice" => {
                troops.iter().any(|troop| troop.arm == Arm::Artillery)
            }
            _ => {
                let tags: Vec<u32> = troops.iter().map(|troop| troop.tags).collect();
                !self.combat.throw.modifiers.rules_out(path, &tags)
                    && !self.morale.test.modifiers.rules_out(path, &tags)
            }
        }
    }
}
