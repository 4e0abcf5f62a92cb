//! One unit as it is listed.

use std::sync::Arc;

use engine::dice::{Dist, Expression};
use engine::input::{Fault, Parsed, Settings, Word};
use glam::{Vec2, vec2};
use language::{Kind, dice_in};

use super::book::{Book, Distance, DistanceSource, Formation};
use super::names::{FIRST_FIELD, Fact};
use crate::army::{Arm, Row, Stance};
use crate::doctrine::Posture;
use crate::field::{Footprint, Ground, Length};
use crate::mechanics::{Drill, FormationShape, stands_of};
use crate::rulebook::Field;

/// What a field or a mark is at the start. A tag is 0 or 1.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub number: f64,
    pub dice: Option<Dist>,
    /// Where it is in the rulebook, unless the user gave it.
    pub path: Option<String>,
}

impl Value {
    /// With a throw half way between its ends.
    pub fn middling(&self) -> f64 {
        self.dice.as_ref().map_or(self.number, |own| own.least().midpoint(own.most()).into())
    }
}

/// What never changes about a unit in a fight.
#[derive(Clone, Debug)]
pub struct Troop {
    pub kind: usize,
    pub arm: Arm,
    pub size: Expression,
    pub size_is_given: bool,
    /// Its fields and marks, and whether it has each of the game's tags.
    pub values: Arc<[Value]>,
    pub tags: Arc<[bool]>,
    pub formation: Formation,
    pub formations: Vec<Formation>,
    pub drill: Drill,
    pub keeps_formation: bool,
    pub stance: Option<Stance>,
    pub pace: Length,
    pub charge: Length,
    pub reach: Length,
    pub street_reach: Length,
    pub effective: Length,
    pub command_radius: Length,
    pub stand: Vec2,
}

impl Troop {
    pub fn formation_for(&self, posture: Posture) -> Formation {
        match posture {
            Posture::Fighting => self.formation,
            Posture::Marching => Formation::Column,
            Posture::Square => Formation::Square,
            Posture::Skirmish => Formation::OpenOrder,
        }
    }

    #[inline(always)]
    pub fn reach_in(&self, is_street: bool) -> Length {
        if is_street { self.street_reach } else { self.reach }
    }
}

impl Book {
    /// What is `given`, or else what is under the first of the `headings` that has it.
    pub fn values(
        &self,
        fields: &[Field],
        headings: &[String],
        given: &Settings,
    ) -> Parsed<Vec<Value>> {
        let value = |field: &Field| {
            let (item, path) = field.value_under(&self.rulebook, headings, given)?;
            let is_word = matches!(field.kind, Kind::Words(_));
            let dice = dice_in(&item).filter(|_| !is_word).transpose()?.map(|dice| dice.dist);
            Ok(Value {
                number: if dice.is_some() { 0.0 } else { field.number(&item)? },
                dice,
                path,
            })
        };
        fields.iter().map(value).collect()
    }

    /// A weapon's values come before those of the troop type.
    fn values_and_tags(&self, kind: usize, given: &Settings) -> Parsed<(Vec<Value>, Vec<bool>)> {
        let (mut headings, mut of_weapon) =
            (vec![format!("types.{}", self.types.ids[kind])], &[][..]);
        if let Some(field) = self.field("weapon").map(|at| &self.fields[at])
            && let Kind::Words(_) = field.kind
        {
            let weapon = field.value_under(&self.rulebook, &headings, given)?.0;
            headings.insert(0, format!("weapons.{weapon}"));
            of_weapon = &self.weapon_tags[field.number(&weapon)? as usize];
        }
        let has = |tag| self.types.tags[kind].contains(tag) || of_weapon.contains(tag);
        let values = self.values(&self.fields[..self.of_commanders.start], &headings, given)?;
        Ok((values, self.tags.iter().map(has).collect()))
    }

    fn distance(
        &self,
        (distance, ground): (Distance, Ground),
        (values, tags): (&[Value], &[bool]),
        row: &Row,
    ) -> Parsed<Length> {
        let ask = |id: u32| match id.checked_sub(FIRST_FIELD).map(|at| at as usize) {
            None => f64::from(ground as u8 * u8::from(id == Fact::Ground as u32)),
            Some(at) if at >= self.fields.len() => tags[at - self.fields.len()].into(),
            Some(at) => values[at].middling(),
        };
        let (value, path) = match &self.distances[distance as usize] {
            DistanceSource::Nothing => return Ok(0),
            DistanceSource::Field(at) => match self.fields[*at].kind {
                Kind::Whole | Kind::Fraction => (values[*at].middling(), values[*at].path.as_ref()),
                _ => (f64::NAN, Some(&self.fields[*at].path)),
            },
            DistanceSource::Procedure(program) => {
                let at_row = |fault: Fault| Fault::new(fault.message).at(&row.place);
                (program.work_out(ask).map_err(at_row)?, None)
            }
        };
        let is_size = matches!(distance, Distance::StandWidth | Distance::StandDepth);
        let (least, most) = if is_size { (0.1, 20.0) } else { (0.0, 300.0) };
        if (least..=most).contains(&value) {
            return Ok((100.0 * value).round() as Length);
        }
        let fault = Fault::new(format!("`{distance}` cannot be {value}"))
            .help(format!("it is a distance: give a number from {least} to {most}"));
        Err(match path.and_then(|path| self.rulebook.find(path)) {
            Some((_, entry)) => fault.at(&entry.item.place),
            None => row.blame(distance.word(), fault),
        })
    }

    pub fn troop(&self, row: &Row, stance: Option<Stance>) -> Parsed<Troop> {
        let kind = row.kind().and_then(|kind| self.types.find(kind))?;
        let (id, (values, tags)) =
            (&self.types.ids[kind], self.values_and_tags(kind, &row.fields)?);
        let on = |ground, distance| self.distance((distance, ground), (&values, &tags), row);
        let length = |distance| on(Ground::Open, distance);
        let section = self.rulebook.section("types").section(id);
        let (formations, drill) = match section.get("formations") {
            Some(_) => self.formations.of_type(&section)?,
            None => (vec![Formation::Line], Drill::default()),
        };
        let (formation, drill) = self.formations.of_unit(row, id, (&formations, &drill))?;
        let (reach, effective) = (length(Distance::Reach)?, length(Distance::Effective)?);
        let is_default = |at: usize| values[at].path.as_ref() == Some(&self.fields[at].path);
        let is_unset = effective == 0 && self.field("effective").is_none_or(is_default);
        self.usual_stance(kind)?;
        Ok(Troop {
            size: stands_of(row, &self.usual_size(kind)?)?,
            size_is_given: row.fields.get("stands").is_some_and(|own| own.item.is_some()),
            arm: self.types.arms[kind],
            keeps_formation: row.fields.get("formation").is_some(),
            pace: length(Distance::Move)?,
            charge: length(Distance::Charge)?,
            street_reach: on(Ground::Street, Distance::Reach)?,
            effective: if is_unset { reach } else { effective.min(reach) },
            command_radius: length(Distance::CommandRadius)?,
            stand: vec2(length(Distance::StandWidth)? as f32, length(Distance::StandDepth)? as f32),
            values: values.into(),
            tags: tags.into(),
            kind,
            formation,
            formations,
            drill,
            stance,
            reach,
        })
    }

    /// A unit of this type with nothing of its own.
    pub fn plain_troop(&self, kind: usize) -> Parsed<Troop> {
        let heading = format!("types.{}.", self.types.ids[kind]);
        let first = self.rulebook.entries().find(|own| own.0.starts_with(&heading));
        let first = &first.ok_or_else(|| Fault::new("this troop type has no values"))?.1.item;
        let id = first.with(engine::input::Value::Text(self.types.ids[kind].clone()));
        self.troop(
            &Row { fields: Settings::of_values([("type", &id)]), place: id.place.clone() },
            None,
        )
    }

    /// For a roll that has no unit on one side: one with the default of every field, and no tag.
    pub fn nobody(&self) -> Parsed<Troop> {
        let fields = &self.fields[..self.of_commanders.start];
        let values = self.values(fields, &[], &Settings::default())?.into_iter();
        Ok(Troop {
            values: values.map(|own| Value { path: None, ..own }).collect(),
            tags: self.tags.iter().map(|_| false).collect(),
            ..self.plain_troop(0)?
        })
    }

    /// What a type does in an engagement, unless it is told.
    pub fn usual_stance(&self, kind: usize) -> Parsed<Option<Stance>> {
        self.of_type(kind, "stance").map(|own| own.1.word()).transpose()
    }

    /// With the ranks that count in a melee, if not all do.
    #[inline(always)]
    pub fn shape(&self, troop: &Troop, formation: Formation) -> (FormationShape, Option<i32>) {
        *self.formations.get(&troop.drill, formation as usize)
    }

    pub fn footprint(&self, troop: &Troop, formation: Formation, stands: u8) -> Footprint {
        let size = self.shape(troop, formation).0.size(stands, troop.stand);
        Footprint {
            width: size.x,
            depth: size.y,
            oblique: self.oblique,
            mounted: troop.arm == Arm::Cavalry,
            all_round: formation == Formation::Square,
            marching: formation == Formation::Column,
            about_face: troop.pace as f32 * self.about_face,
        }
    }
}
