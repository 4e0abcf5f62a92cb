//! Which of the rulebook's values can matter in one fight.

use engine::input::Word;
use language::InPlay;
use language::syntax::{Pick, Verb};
use rustc_hash::FxHashSet;

use super::book::{Distance, DistanceSource, OF_TYPES};
use super::forces::{Forces, Held};
use super::names::{FIRST_FIELD, FIRST_FORMATION, Fact};
use super::troop::Value;
use crate::army::Stance;

/// What Sandtable reads for itself in any fight.
pub const HEADINGS: [&str; 8] =
    ["start", "battle", "ground", "terrain", "footwork", "stakes", "aftermath", "expert"];

impl Forces {
    /// The answer to a question, if it is the same for every unit at all times.
    fn known(&self, id: u32) -> Option<f64> {
        let column = id.checked_sub(FIRST_FIELD).filter(|_| id < FIRST_FORMATION)? as usize;
        let fixed =
            |unit| if let Held::Fixed(own) = self.held(unit, column) { Some(own) } else { None };
        fixed(0).filter(|&first| (1..self.troops.len()).all(|unit| fixed(unit) == Some(first)))
    }

    fn in_play(&self) -> InPlay {
        let (program, mut all) = (&self.compiled.program, InPlay::default());
        program.in_play(|id| self.known(id), &mut all);
        let read: &[Distance] = match program.result() {
            None if self.compiled.is_battle => Distance::ALL,
            None => &Distance::ALL[..=Distance::Effective as usize],
            Some(_) if all.picks.contains(&Pick::Target) => &[Distance::Reach],
            Some(_) => &[],
        };
        for &distance in read {
            match &self.book.distances[distance as usize] {
                DistanceSource::Field(at) => {
                    _ = all.questions.insert((FIRST_FIELD + *at as u32, false))
                }
                DistanceSource::Procedure(own) => own.in_play(|id| self.known(id), &mut all),
                DistanceSource::Nothing => {}
            }
        }
        all
    }

    /// In an engagement a unit that only charges is always on the move, unless it is charged.
    fn may_fire(&self, unit: usize) -> bool {
        let charges = |own: usize| self.troops[own].stance == Some(Stance::Charge);
        match self.compiled.program.result() {
            Some(_) => unit == 0,
            None if self.compiled.is_battle || !self.book.moves_or_fires => true,
            None => !charges(unit) || self.members(self.side(unit).other()).any(charges),
        }
    }

    /// `units` are those that the user has given.
    pub fn values_in_play(&self, units: std::ops::Range<usize>) -> FxHashSet<String> {
        let (book, is_battle, found) = (&self.book, self.compiled.is_battle, self.in_play());
        let (mut paths, is_fight) = (found.paths.clone(), self.compiled.program.result().is_none());
        let asked = |first: usize, values: &[Value], fires: bool| -> Vec<String> {
            let is_asked = |id| found.questions.contains(&(id, false)) || fires && found.asks(id);
            let all = (FIRST_FIELD + first as u32..).zip(values).filter(|own| is_asked(own.0));
            all.filter_map(|own| own.1.path.clone()).collect()
        };
        paths.extend(asked(book.of_commanders.end, &self.shared.situation, true));
        for commander in &self.shared.commanders {
            paths.extend(asked(book.of_commanders.start, commander, true));
        }
        let has_shape = is_battle
            || [Fact::Front, Fact::Counted, Fact::CountedTogether]
                .iter()
                .any(|&own| found.asks(own as u32));
        let changes_shape = is_battle || found.verbs.contains(&Verb::Forms);
        for unit in units {
            let (troop, own) =
                (&self.troops[unit], asked(0, &self.troops[unit].values, self.may_fire(unit)));
            let weapon =
                book.field("weapon").filter(|_| own.iter().any(|own| own.starts_with("weapons.")));
            paths
                .extend(weapon.and_then(|at| troop.values[at].path.clone()).into_iter().chain(own));
            let keys =
                ["stands", "formations", "stance", "tags", "like"].into_iter().chain(OF_TYPES);
            let keys = keys.skip(troop.size_is_given.into());
            paths.extend(keys.filter_map(|key| Some(book.of_type(troop.kind, key)?.0.to_owned())));
            let shapes = if changes_shape { &troop.formations[..] } else { &[troop.formation] };
            let is_used = |path: &&str| match path.split('.').collect::<Vec<_>>()[..] {
                ["formations", name, key] if has_shape && (is_battle || key != "spacing") => {
                    troop.drill.has(name) || shapes.iter().any(|own| own.word() == name)
                }
                _ => false,
            };
            paths.extend(
                book.rulebook.entries().map(|own| own.0).filter(is_used).map(str::to_owned),
            );
        }
        let is_ours = |path: &&str| {
            let heading = path.split('.').next().unwrap_or(path);
            is_fight && HEADINGS.contains(&heading) || is_battle && heading == "streets"
        };
        paths.extend(book.rulebook.entries().map(|own| own.0).filter(is_ours).map(str::to_owned));
        paths
    }
}
