//! Which of the rulebook's values can matter to a fight.

use engine::input::Word;
use wargame::army::{Arm, Stance};
use wargame::field::{Aspect, Cover, LanePlan};

use super::book::Book;
use super::troop::Troop;
use super::words::Formation;

impl Book {
    /// Whether the value at `path` can matter to these troops, in this lane or else in a battle.
    pub fn plays(&self, path: &str, troops: &[Troop], lane: Option<&LanePlan>) -> bool {
        let (section, rest) = path.split_once('.').unwrap_or((path, ""));
        let key = rest.rsplit('.').next().unwrap_or(rest);
        let any = |is: &dyn Fn(&Troop) -> bool| troops.iter().any(is);
        let attacks = |troop: &Troop| {
            troop.charge > 0 && troop.stance.is_none_or(|stance| stance == Stance::Charge)
        };
        let (melee, in_battle) = (any(&attacks), lane.is_none());
        let tags: Vec<u32> = troops.iter().map(|troop| troop.tags).collect();
        let is_open = [&self.fire.volley, &self.melee.fight, &self.rally.test]
            .iter()
            .all(|script| !script.modifiers.rules_out(path, &tags))
            && lane.is_none_or(|lane| self.can_arise(path, troops, lane));
        match section {
            "types" | "classes" => any(&|troop| {
                !troop.replaced.contains(&key)
                    && (key != "combat" || melee)
                    && self.rulebook.supplies(path, &format!("types.{}", self.types[troop.kind].id))
            }),
            "weapons" => troops
                .iter()
                .flat_map(|troop| &troop.weapon)
                .any(|weapon| self.rulebook.supplies(path, &format!("weapons.{}", weapon.id))),
            "formations" => {
                in_battle
                    || any(&|troop| {
                        rest.starts_with(troop.formation.word())
                            || rest.split('.').any(|own| troop.drill.has(own))
                    })
            }
            "scale" => {
                in_battle && Arm::from_word(key).is_none_or(|arm| any(&|troop| troop.arm == arm))
            }
            "fire" => is_open && any(&|troop| troop.weapon.is_some()),
            "melee" => {
                melee
                    && match rest {
                        "kills.beaten-horse" => any(&|troop| troop.arm == Arm::Cavalry),
                        "kills.beaten-foot" => any(&|troop| troop.arm != Arm::Cavalry),
                        _ => is_open,
                    }
            }
            "rally" => melee && in_battle && is_open,
            "support" => melee && troops.len() > 2,
            "movement" => match key {
                "retreat" => melee,
                "flight" => melee && in_battle,
                "staff" => in_battle,
                "heavy" | "light" => {
                    any(&|troop| troop.weight.is_some_and(|own| own.word() == key))
                }
                _ => in_battle && any(&|troop| troop.arm == Arm::Cavalry),
            },
            _ => true,
        }
    }

    /// Nobody gains cover, a flank or a new formation in a lane. So a modifier is idle if its
    /// condition is a plain list of needs, and one of them is not there at the start.
    fn can_arise(&self, path: &str, troops: &[Troop], lane: &LanePlan) -> bool {
        let when = self.rulebook.find(path).and_then(|(_, entry)| entry.when.as_ref());
        let when = when.map(|when| when.to_string().to_lowercase()).unwrap_or_default();
        let is_met = |need: &str| {
            let (fact, word) = need.split_once(" is ").unwrap_or((need, ""));
            let any = |is: &dyn Fn(&Troop) -> bool| troops.iter().any(is);
            match fact.trim_start_matches("own.").trim_start_matches("enemy.") {
                "cover" => Cover::from_word(word)
                    .is_none_or(|cover| cover == Cover::Open || lane.covers.contains(&cover)),
                "attacked-in" => Aspect::from_word(word)
                    .is_none_or(|aspect| aspect == Aspect::Front || aspect == lane.aspect),
                "formation" => Formation::from_word(word)
                    .is_none_or(|formation| any(&|troop| troop.formation == formation)),
                "weight" if !word.contains(' ') => {
                    any(&|troop| troop.weight.is_some_and(|own| own.word() == word))
                }
                "supported" => troops.len() > 2,
                _ => true,
            }
        };
        when.contains(['(', '\t', '\n'])
            || when.contains("  ")
            || when.trim().split(" or ").any(|needs| needs.split(" and ").all(is_met))
    }
}
