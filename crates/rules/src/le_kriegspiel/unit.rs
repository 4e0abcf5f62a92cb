//! What changes about a unit in play.

use wargame::army::Arm;
use wargame::doctrine::{ARMS_LENGTH, UnitView};
use wargame::field::Cover;
use wargame::rulebook::{Facts, Marks, facts, when};

use super::troop::Troop;
use super::words::{Formation, Weight};

facts! {
    UNIT_FACTS {
        FORMATION = "formation": Formation,
        COVER = "cover": Cover,
        WEIGHT = "weight": Weight,
        ATTACKING = "attacking",
        SUPPORTED = "supported",
    }
}

/// What play can change about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub marks: Marks,
    pub bases: u8,
    /// Its figures at the start, and now.
    pub start: u8,
    pub figures: u8,
    pub formation: Formation,
    /// It has lost a melee, and the retreat takes its next turn.
    pub beaten: bool,
    pub turn: ThisTurn,
}

/// What is wiped out when either side's turn ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ThisTurn {
    /// The target of an attack that is not yet settled.
    pub attacks: Option<u16>,
    pub attacked: bool,
    /// It had a friend beside it when the attack was declared.
    pub supported: bool,
    /// It has fired, or given its fire up.
    pub done: bool,
}

impl AsMut<Marks> for Unit {
    fn as_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }
}

impl Unit {
    #[inline]
    pub fn muster(troop: &Troop, bases: u8) -> Self {
        let (figures, formation) = (bases * troop.figures, troop.formation);
        let (marks, turn) = Default::default();
        Self { marks, bases, start: figures, figures, formation, beaten: false, turn }
    }

    /// Whether it is under half strength.
    #[inline(always)]
    pub fn is_shattered(&self) -> bool {
        2 * u16::from(self.figures) < u16::from(self.start)
    }

    /// What a player knows of it, on any field.
    #[inline(always)]
    pub fn seen(&self, troop: &Troop) -> UnitView {
        let ranges = troop.weapon.as_ref().map_or([0; 3], |weapon| weapon.ranges);
        let is_fit = !self.is_shattered() && self.formation != Formation::Square;
        UnitView {
            arm: troop.arm,
            stance: troop.stance,
            pace: troop.pace,
            charge: if is_fit { troop.charge } else { 0 },
            // Foot fires as it comes, and horse has no cause to come nearer than a gallop.
            stand_off: if troop.arm == Arm::Cavalry { troop.charge } else { ARMS_LENGTH },
            effective: ranges[usize::from(troop.arm == Arm::Artillery)],
            reach: ranges[2],
            moves_or_fires: !troop.moves_and_fires,
            shaken: self.is_shattered(),
            ..UnitView::NOTHING
        }
    }

    /// Its formation and state, for a replay.
    pub fn condition(&self, troop: &Troop) -> String {
        let weight = troop.weight.map_or(String::new(), |weight| format!("{weight}, "));
        let mut words = weight + &troop.drill.name(self.formation);
        for (holds, word) in [(self.beaten, ", beaten"), (self.is_shattered(), ", under half")] {
            words += if holds && self.figures > 0 { word } else { "" };
        }
        words
    }
}

/// A unit as a procedure sees it.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub number: u16,
    pub troop: &'a Troop,
    pub unit: Unit,
    pub cover: Cover,
}

impl Fighter<'_> {
    /// In hundredths.
    #[inline(always)]
    pub fn combat_value(&self) -> i32 {
        i32::from(self.unit.figures) * self.troop.combat
    }

    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let state = FORMATION << self.unit.formation as u32
            | COVER << self.cover as u32
            | self.troop.weight.map_or(0, |weight| WEIGHT << weight as u32)
            | when(self.unit.turn.attacks.is_some(), ATTACKING)
            | when(self.unit.turn.supported, SUPPORTED);
        let (Unit { figures: stands, start, marks, .. }, &Troop { tags, fields, .. }) =
            (self.unit, self.troop);
        Facts { state, tags, stands, start, quality: self.troop.figures.into(), fields, marks }
    }
}
