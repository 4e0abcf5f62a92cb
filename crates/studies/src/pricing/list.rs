//! An army as its buyer sees it, and as the rows of a list.

use engine::input::{Item, Place, Setting, Settings, Value, Word, title_case};
use engine::stats::SeededRandom;
use wargame::army::{Arm, Row};

use super::{Catalogue, Kind, PointsValues};

/// Drawn lists have brigades of this many units, unless the rules ask for more or fewer.
const BRIGADE: i32 = 4;

/// One unit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pick {
    pub kind: usize,
    /// `None` leaves it to its type's dice.
    pub stands: Option<i32>,
    /// For each of its type's choices, the place of its value.
    pub values: Vec<usize>,
}

impl Pick {
    pub fn usual(index: usize, kind: &Kind) -> Self {
        let stands = (!kind.is_diced).then_some(kind.stands as i32);
        Self {
            kind: index,
            stands,
            values: kind.choices.iter().map(|choice| choice.usual).collect(),
        }
    }

    /// A diced size counts at its mean.
    pub fn size(&self, catalogue: &Catalogue) -> f64 {
        self.stands.map_or(catalogue.kinds[self.kind].stands, f64::from)
    }

    /// The fields in which it differs from a usual unit of its type.
    pub fn fields<'a>(
        &'a self,
        catalogue: &'a Catalogue,
    ) -> impl Iterator<Item = (&'static str, String)> + 'a {
        let kind = &catalogue.kinds[self.kind];
        let own = kind.choices.iter().zip(&self.values).filter(|(choice, at)| **at != choice.usual);
        let stands = self.stands.map(|stands| ("stands", stands.to_string()));
        stands.into_iter().chain(own.map(|(choice, &at)| (choice.field, choice.values[at].clone())))
    }
}

/// The units and generals that have been bought.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    pub units: Vec<Pick>,
    /// The grade of its C-in-C, and of all its other generals. `None` leaves them to the dice.
    pub grades: [Option<usize>; 2],
}

impl List {
    /// Each unit's brigade, if it has one, and how many there are. Foot and horse are brigaded
    /// apart, unless there are too few of one; batteries need none.
    fn brigades(&self, catalogue: &Catalogue) -> (Vec<Option<usize>>, usize) {
        let sizes = catalogue.brigade.clone().unwrap_or(1..=BRIGADE);
        let (least, most) =
            (*sizes.start() as usize, BRIGADE.clamp(*sizes.start(), *sizes.end()).max(1) as usize);
        let of = |arm| {
            (0..self.units.len())
                .filter(|&unit| catalogue.kinds[self.units[unit].kind].arm == arm)
                .collect::<Vec<_>>()
        };
        let mut arms = [of(Arm::Infantry), of(Arm::Cavalry)];
        if arms.iter().any(|units| units.len() < least) {
            arms = [arms.concat(), Vec::new()];
        }
        let (mut brigades, mut count) = (vec![None; self.units.len()], 0);
        for units in arms.iter().filter(|units| !units.is_empty()) {
            let made = units.len().div_ceil(most).min(units.len() / least.max(1)).max(1);
            for (place, &unit) in units.iter().enumerate() {
                brigades[unit] = Some(count + place * made / units.len());
            }
            count += made;
        }
        (brigades, count)
    }

    /// Its generals who have a grade: the C-in-C or not, that grade, and how many.
    pub fn generals(
        &self,
        catalogue: &Catalogue,
    ) -> impl Iterator<Item = (usize, usize, f64)> + use<> {
        let others = self.grades[1].map(|grade| (1, grade, self.brigades(catalogue).1 as f64));
        self.grades[0].map(|grade| (0, grade, 1.0)).into_iter().chain(others)
    }

    pub fn has_legal_brigades(&self, catalogue: &Catalogue) -> bool {
        let (brigades, count) = self.brigades(catalogue);
        let size = |brigade| brigades.iter().filter(|own| **own == Some(brigade)).count() as i32;
        catalogue
            .brigade
            .as_ref()
            .is_none_or(|sizes| (0..count).all(|brigade| sizes.contains(&size(brigade))))
    }

    /// A row for each unit and general, as fields and their values.
    pub fn records(&self, catalogue: &Catalogue) -> Vec<Vec<(&'static str, String)>> {
        let ((brigades, count), rank) =
            (self.brigades(catalogue), catalogue.set.lowest_command.rank.word());
        let command = |brigade: usize| (rank, format!("{} {}", title_case(rank), brigade + 1));
        let unit = |(pick, brigade): (&Pick, Option<usize>)| {
            let kind = ("type", catalogue.kinds[pick.kind].id.clone());
            [kind].into_iter().chain(pick.fields(catalogue)).chain(brigade.map(command)).collect()
        };
        let general = |grade: usize, brigade: Option<usize>| {
            let grade = (catalogue.set.pricing.grade.name, catalogue.grades()[grade].to_owned());
            [("type", "officer".into()), grade].into_iter().chain(brigade.map(command)).collect()
        };
        let others = self.grades[1]
            .into_iter()
            .flat_map(|grade| (0..count).map(move |brigade| general(grade, Some(brigade))));
        let generals = self.grades[0].map(|grade| general(grade, None)).into_iter().chain(others);
        generals.chain(self.units.iter().zip(brigades).map(unit)).collect()
    }

    /// Its units in a random order, since that settles who shares a brigade, and no one grouping
    /// should decide a price. Any message about them will point at `place`.
    pub fn rows(
        &self,
        catalogue: &Catalogue,
        place: &Place,
        random: &mut SeededRandom,
    ) -> Vec<Row> {
        let row = |record: Vec<(&str, String)>| {
            let mut fields = Settings::default();
            for (field, text) in record {
                let item = Some(Item { value: Value::Text(text), place: place.clone() });
                fields.set(field, Setting { key_place: place.clone(), item, offset: None });
            }
            Row { fields, place: place.clone() }
        };
        let mut shuffled = self.clone();
        random.shuffle(&mut shuffled.units);
        shuffled.records(catalogue).into_iter().map(row).collect()
    }
}

impl PointsValues {
    pub fn cost(&self, pick: &Pick) -> Option<f64> {
        let kind = &self.catalogue.kinds[pick.kind];
        let values =
            kind.choices.iter().zip(&pick.values).map(|(choice, &at)| choice.values[at].as_str());
        self.prices[pick.kind].as_ref()?.of(kind, pick.size(&self.catalogue), values)
    }

    pub fn staff(&self, list: &List) -> f64 {
        list.generals(&self.catalogue)
            .map(|(rank, grade, count)| count * self.generals[rank][grade])
            .sum()
    }

    pub fn total(&self, list: &List) -> f64 {
        let priced = |pick: &Pick| Some((&self.catalogue.kinds[pick.kind], self.cost(pick)?));
        self.of_units(&Vec::from_iter(list.units.iter().filter_map(priced)), None)
            + self.staff(list)
    }
}
