//! The rulebook, compiled.

use engine::dice::{Dice, Dist, Expression};
use engine::input::{Parsed, Word};
use wargame::army::Arm;
use wargame::field::{Length, measured};
use wargame::mechanics::{Common, FormationShape, Formations, TroopTypes};
use wargame::rulebook::{Rulebook, Tags};
use wargame::script::Scripts;

use super::confrontation::Confrontation;
use super::fire::Fire;
use super::guidelines::Guidelines;
use super::officers::CommandRules;
use super::reaction::Reaction;
use super::troop::{Troop, TroopType};
use super::unit::Fighter;
use super::weapon::Weapon;
use super::words::{Event, Formation, Why};

/// The rulebook, compiled to plain numbers.
pub(super) struct Book {
    pub rulebook: Rulebook,
    pub common: Common,
    pub tags: Tags,
    pub names: TroopTypes,
    pub types: Vec<TroopType>,
    pub weapons: Vec<Weapon>,
    pub formations: Formations<FormationRules>,
    pub reaction: Reaction,
    pub fire: Fire,
    pub confrontation: Confrontation,
    pub movement: Movement,
    pub command: CommandRules,
    pub guidelines: Guidelines,
    /// Each event by its number, and one more for none. Absent if events are off.
    pub events: Option<Dist>,
    pub bombard: bool,
    /// The paths of our modifiers that house rules `replace`, and of the values that only they
    /// use.
    dropped: Vec<String>,
}

/// The shape of one formation, and how much of it fires.
pub(super) struct FormationRules {
    pub shape: FormationShape,
    /// The hundredths of its stands that can fire.
    pub firing: i32,
    /// Its own move, if it is not the troops'.
    pub pace: Option<Length>,
}

/// Shares of a normal move are in hundredths.
pub(super) struct Movement {
    pub fall_back: i32,
    pub forced_back: i32,
    pub about_face: i32,
    pub caracole_retire: i32,
    rout_dice: Expression,
}

impl Movement {
    /// How far a router runs: at its own pace, whatever formation it had.
    pub fn flight(&self, own: &Fighter, dice: &mut impl Dice) -> Length {
        let pace = own.troop.pace(Formation::Column);
        let throw = dice.roll(Why::Move.of(own.number), &self.rout_dice.dist);
        dice.narrate(|| {
            format!(
                "{} runs {} + {} ({throw}).",
                own.troop.name,
                measured(pace, "\""),
                self.rout_dice
            )
        });
        pace + 100 * throw
    }
}

impl Book {
    pub fn read(rulebook: &Rulebook) -> Parsed<Self> {
        let formations = Formations::read::<Formation>(rulebook, |section| {
            Ok(FormationRules {
                shape: FormationShape::read(section)?,
                firing: section.hundredths("firing", 0.0..=1.0)?,
                pace: section.get("move").map(|_| section.length("move")).transpose()?,
            })
        })?;
        let weapons = rulebook.members("weapons").into_iter().map(|id| Weapon::read(rulebook, id));
        let weapons = weapons.collect::<Parsed<Vec<_>>>()?;
        let types = rulebook
            .members("types")
            .into_iter()
            .map(|id| TroopType::read(rulebook, id, &weapons, &formations));
        let types = types.collect::<Parsed<Vec<_>>>()?;
        let all_tags = types
            .iter()
            .flat_map(|kind| &kind.tags)
            .chain(weapons.iter().flat_map(|weapon| &weapon.tags));
        let tags = Tags::new(all_tags.cloned().chain(["regular".into(), "irregular".into()]));
        let (movement, switches) = (rulebook.section("movement"), rulebook.section("switches"));
        let share = |key| movement.hundredths(key, 0.0..=3.0);
        let weights = rulebook
            .section("events")
            .each::<Event, _>(|events, name| events.number(name, 0.0..=25.0))?;
        let none = 100.0 - weights.iter().sum::<f64>();
        let mut dropped = rulebook.dropped_modifiers()?;
        let kept = rulebook.without(|path| dropped.iter().any(|own| own == path));
        dropped.extend(Confrontation::unused_steps(&kept));
        let mut scripts = Scripts::new(rulebook, tags, "resolve")?;
        let reaction = Reaction::read(rulebook, &mut scripts)?;
        let fire = Fire::read(rulebook, &mut scripts)?;
        let confrontation = Confrontation::read(rulebook, &mut scripts)?;
        let command = CommandRules::read(rulebook, &mut scripts)?;
        let (tags, scripts) = scripts.finish()?;
        Ok(Self {
            common: Common::read(rulebook, 1, scripts)?,
            names: TroopTypes::new(types.iter().map(|kind| (&kind.id, kind.arm, &kind.tags))),
            reaction,
            fire,
            confrontation,
            movement: Movement {
                fall_back: share("fall-back")?,
                forced_back: share("forced-back")?,
                about_face: share("about-face")?,
                caracole_retire: share("caracole-retire")?,
                rout_dice: movement.dice("rout-dice", 0..=100)?,
            },
            command,
            guidelines: Guidelines::read(rulebook)?,
            events: switches
                .flag("events")?
                .then(|| Dist::weighted((0..).zip(weights.into_iter().chain([none])))),
            bombard: switches.flag("bombard")?,
            rulebook: rulebook.clone(),
            dropped,
            tags,
            types,
            weapons,
            formations,
        })
    }

    /// Whether house rules have put the value at `path` out of play.
    pub fn replaces(&self, path: &str) -> bool {
        self.dropped.iter().any(|own| own == path)
            || self.common.scripts.is_idle(path)
            || self.fire.replaces(path)
            || self.confrontation.replaces(path)
    }

    /// Whether the value at `path` can matter to these troops.
    pub fn plays(&self, path: &str, troops: &[Troop], in_battle: bool) -> bool {
        let (section, rest) = path.split_once('.').unwrap_or((path, ""));
        let (member, key) = rest.rsplit_once('.').unwrap_or(("", rest));
        let supplies = |owner: String| self.rulebook.supplies(path, &owner);
        let tags: Vec<u32> = troops.iter().map(|troop| troop.tags).collect();
        match section {
            _ if self.replaces(path) => false,
            // Our own methods are already counted, by their values.
            "fire" | "confrontation" if rest == "method" => {
                self.rulebook.find(path).is_some_and(|(_, entry)| !entry.is_built_in)
            }
            _ if path == "confrontation.deadlock" => self.confrontation.has_chart(),
            "types" | "classes" => troops.iter().any(|troop| {
                !troop.overrides(key) && supplies(format!("types.{}", self.types[troop.kind].id))
            }),
            "weapons" => troops
                .iter()
                .flat_map(|troop| &troop.weapon)
                .any(|weapon| supplies(format!("weapons.{}", weapon.id))),
            "formations" => troops.iter().any(|troop| {
                let used = [troop.formation, troop.fighting].map(Formation::word).contains(&member);
                (used
                    || troop.drill.has(member)
                    || in_battle
                        && self.types[troop.kind].formations.iter().any(|f| f.word() == member))
                    && (in_battle || ["firing", "move", "like"].contains(&key))
            }),
            "command" | "scale" => in_battle,
            "organisation" => false,
            "events" => self.events.is_some(),
            _ if ["reaction.modifiers.zeal", "reaction.modifiers.rumour"].contains(&path) => {
                self.events.is_some()
            }
            _ if path.contains("without-orders")
                || ["routing", "a-rout", "routing-within", "rally-at", "breaking"]
                    .iter()
                    .any(|end| path.ends_with(end)) =>
            {
                in_battle || self.events.is_some()
            }
            _ if path == "fire.modifiers.bombard" => self.bombard,
            _ if path == "switches.guns-overrun" => {
                troops.iter().any(|troop| troop.arm == Arm::Artillery)
            }
            _ if path == "movement.caracole-retire" => troops.iter().any(|troop| troop.caracole),
            _ => ![&self.reaction.test, &self.fire.volley, &self.confrontation.round]
                .iter()
                .any(|script| script.modifiers.rules_out(path, &tags)),
        }
    }
}
