//! A rule set's formations, and those that house rules add. Each new one is `like` one of the rule
//! set's, and a unit that has it uses it wherever the rules speak of that one.

use engine::input::{Fault, Item, Parsed, Word};
use glam::{Vec2, vec2};

use crate::army::Row;
use crate::rulebook::{Rulebook, Section, Tags};

/// The most formations that a rule set has of its own.
const MOST_BUILT_IN: usize = 8;

/// What the rulebook says of each formation: first the rule set's own, and then the new.
pub struct Formations<T> {
    names: Vec<String>,
    /// For each, the place of the rule set's own that it is like, and all that it descends from.
    lineages: Vec<(usize, Vec<String>)>,
    rules: Vec<T>,
}

/// Which formation one unit uses for each of the rule set's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Drill {
    /// How far each is from the rule set's own, among all the formations.
    offsets: [u8; MOST_BUILT_IN],
    /// The new ones: the place of each one's base, its name, and what it descends from.
    new: Vec<(usize, Vec<String>)>,
}

impl Drill {
    /// For a replay.
    pub fn name<F: Word + PartialEq>(&self, formation: F) -> String {
        let new = self.new.iter().find(|own| F::ALL[own.0] == formation);
        new.map_or(formation.word(), |own| &own.1[0]).replace('-', " ")
    }

    /// Whether it takes any value from the new formation with this name.
    pub fn has(&self, name: &str) -> bool {
        self.new.iter().any(|own| own.1.iter().any(|own| own == name))
    }

    /// What conditions know it by.
    pub fn tag_bits(&self, tags: &Tags) -> u32 {
        let names = self.new.iter().flat_map(|own| &own.1);
        tags.bits(&names.map(|name| Tags::of_formation(name)).collect::<Vec<_>>())
    }
}

impl<T> Formations<T> {
    pub fn read<F: Word>(book: &Rulebook, read: impl Fn(&Section) -> Parsed<T>) -> Parsed<Self> {
        let lineages = book.kinds("formations", F::WORDS)?;
        let names: Vec<String> = lineages.iter().map(|own| own.1[0].clone()).collect();
        let rules = names.iter().map(|name| read(&book.section("formations").section(name)));
        Ok(Self { rules: rules.collect::<Parsed<_>>()?, names, lineages })
    }

    /// `formation` is the place of one of the rule set's own.
    #[inline(always)]
    pub fn get(&self, drill: &Drill, formation: usize) -> &T {
        &self.rules[formation + usize::from(drill.offsets[formation % MOST_BUILT_IN])]
    }

    fn find(&self, item: &Item) -> Parsed<usize> {
        item.one_of("formation", &self.names)
    }

    fn adopt(&self, drill: &mut Drill, place: usize) {
        let (base, lineage) = &self.lineages[place];
        drill.offsets[*base] = (place - base) as u8;
        drill.new.retain(|own| own.0 != *base);
        drill.new.extend((place != *base).then(|| (*base, lineage[..lineage.len() - 1].to_vec())));
    }

    /// The `formations` of a troop type.
    pub fn of_type<F: Word>(&self, section: &Section) -> Parsed<(Vec<F>, Drill)> {
        let (listed, mut drill) = (section.item("formations")?, Drill::default());
        let places = listed.list().iter().map(|own| self.find(own)).collect::<Parsed<Vec<_>>>()?;
        if places.is_empty() {
            return Err(listed.expected("at least one formation"));
        }
        places.iter().rev().for_each(|&place| self.adopt(&mut drill, place));
        Ok((places.iter().map(|&place| F::ALL[self.lineages[place].0]).collect(), drill))
    }

    /// A unit's `formation`, which must be like one that its type is `allowed`. The first of those
    /// is the default.
    pub fn of_unit<F: Word + PartialEq>(
        &self,
        row: &Row,
        who: &str,
        (allowed, drill): (&[F], &Drill),
    ) -> Parsed<(F, Drill)> {
        let Some(item) = row.fields.item("formation")? else {
            return Ok((allowed[0], drill.clone()));
        };
        let (place, mut drill) = (self.find(item)?, drill.clone());
        let formation = F::ALL[self.lineages[place].0];
        self.adopt(&mut drill, place);
        if allowed.contains(&formation) {
            return Ok((formation, drill));
        }
        let words: Vec<&str> = allowed.iter().map(|formation| formation.word()).collect();
        let fault = Fault::new(format!("{who} cannot use the formation `{}`", self.names[place]));
        Err(row.blame("formation", fault.help(format!("choose from: {}", words.join(", ")))))
    }
}

/// How a formation's stands are laid out. Fractions of a rank are allowed, so that a unit's
/// outline only ever shrinks with its losses.
#[derive(Clone, Copy, Debug)]
pub enum FormationShape {
    /// So many ranks, with so many stand-widths to each file.
    Ranks(f32, f32),
    /// At most so many files.
    Files(f32),
    /// So many files for each rank.
    Block(f32),
}

impl FormationShape {
    pub fn read(section: &Section) -> Parsed<Self> {
        let number = |key| section.number(key, 0.1..=20.0).map(|number| number as f32);
        Ok(match section.nearest(&["files", "files-per-rank", "ranks"]) {
            Some(key @ "files") => Self::Files(number(key)?),
            Some(key @ "files-per-rank") => Self::Block(number(key)?),
            _ => Self::Ranks(
                number("ranks")?,
                section.get("spacing").map_or(Ok(1.0), |_| number("spacing"))?,
            ),
        })
    }

    /// The stands in the front rank, rounded up.
    #[inline]
    pub fn front_rank(self, stands: u8) -> u8 {
        (self.files(f32::from(stands.max(1))).0 + 0.999) as u8
    }

    /// The width and depth of so many stands of this size.
    #[inline]
    pub fn size(self, stands: u8, stand: Vec2) -> Vec2 {
        let stands = f32::from(stands.max(1));
        let (files, spacing) = self.files(stands);
        vec2((files - 1.0) * spacing + 1.0, stands / files) * stand
    }

    #[inline(always)]
    fn files(self, stands: f32) -> (f32, f32) {
        let (files, spacing) = match self {
            Self::Ranks(ranks, spacing) => (stands / ranks, spacing),
            Self::Files(files) => (files, 1.0),
            Self::Block(ratio) => ((stands * ratio).sqrt(), 1.0),
        };
        (files.clamp(1.0, stands), spacing)
    }
}
