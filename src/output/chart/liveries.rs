//! Telling series apart: by colour while that will do, and then by shape, dash and hatching too.

use indexmap::IndexSet;
use plotters::style::RGBColor;

use super::colour::{bar_tint, lone, mix, ramp};
use super::glyph::{Form, Glyph};
use super::hatch::Hatch;
use super::pen::Pen;
use super::sheet::Sheet;
use super::theme::{self, DASHES, GREY, INK, MUTED, PALETTE, PRINT_FILLS};
use super::{Panel, ScaleKind, Series, Theme};

/// So many series are sure to differ.
const MOST: usize = 20;
/// Any more steps of a ramp are too close to name by colour alone.
const RAMP_STEPS: usize = 5;

/// The series of all panels, each with the look that it has in every one.
pub(super) struct Liveries<'a> {
    names: IndexSet<&'a str>,
    /// If the names are numbers, where each comes among them, from 0 to 1.
    ranks: Option<Vec<f64>>,
    theme: Theme,
    lone: RGBColor,
}

impl<'a> Liveries<'a> {
    pub fn new(sheet: &mut Sheet, panels: &'a [Panel<Vec<Series>>], kind: ScaleKind) -> Self {
        let series = panels.iter().flat_map(|panel| &panel.data);
        Self::of_names(sheet, series.map(|series| series.name.as_str()), kind)
    }

    pub fn of_names(
        sheet: &mut Sheet,
        all: impl Iterator<Item = &'a str>,
        kind: ScaleKind,
    ) -> Self {
        let names: IndexSet<_> = all.collect();
        sheet.losses.alike |= names.len() > MOST;
        let numbers: Option<Vec<f64>> = names.iter().map(|name| name.trim().parse().ok()).collect();
        // By rank, so that one far-off number doesn't squeeze the rest into one colour.
        let ranks = numbers.filter(|numbers| numbers.len() > 1).map(|numbers| {
            let below = |own: &f64| numbers.iter().filter(|&other| other < own).count() as f64;
            numbers.iter().map(|own| below(own) / (numbers.len() - 1) as f64).collect()
        });
        Self { names, ranks, theme: sheet.page.theme, lone: lone(sheet.page, kind) }
    }

    /// Those with a name to show.
    pub fn named(&self) -> Vec<&'a str> {
        self.names.iter().copied().filter(|name| !name.is_empty()).collect()
    }

    pub fn pen(&self, name: &str) -> Pen {
        let (index, count) = (self.index(name), self.names.len());
        let (colour, dashes, enough) = match (self.theme, &self.ranks) {
            (Theme::Print, _) => {
                let strokes = [(INK, 0), (GREY, 0), (INK, 1), (MUTED, 2)];
                let (colour, dashes) = strokes[index % strokes.len()];
                (colour, dashes, strokes.len())
            }
            _ if count == 1 => (self.lone, 0, 1),
            (_, Some(ranks)) => (ramp(&theme::ORDERED, ranks[index]), 0, RAMP_STEPS),
            (_, None) => (PALETTE[index % PALETTE.len()], index / 10 % 2, PALETTE.len()),
        };
        let badge = Glyph::marker(index, colour).sized(theme::BADGE_RADIUS);
        Pen { colour, dashes: DASHES[dashes], badge: (count > enough).then_some(badge) }
    }

    pub fn bar(&self, name: &str) -> Glyph {
        let (index, count) = (self.index(name), self.names.len());
        match (self.theme, &self.ranks) {
            _ if count == 1 => Glyph::new(Form::Bar, bar_tint(self.lone)),
            (Theme::Colour, Some(ranks)) => {
                let hatch = Hatch::ALL[index % Hatch::ALL.len()];
                let form = if count > RAMP_STEPS { Form::Ruled(hatch) } else { Form::Bar };
                Glyph::new(form, bar_tint(ramp(&theme::ORDERED, ranks[index])))
            }
            (Theme::Print, Some(ranks)) if count <= PRINT_FILLS.len() => Glyph::new(
                Form::Ruled(Hatch::None),
                mix(theme::PAPER, PRINT_FILLS[0], ranks[index]),
            ),
            (theme, _) => fill(theme, index),
        }
    }

    /// The last series has the colour, and those before it fade.
    pub fn dot(&self, name: &str) -> Glyph {
        match (self.seniority(name), self.theme) {
            (0, _) => Glyph::new(Form::Dot, self.lone),
            (1, _) => Glyph::new(Form::Dot, GREY),
            (2, _) => Glyph::new(Form::Dot, GREY).hollow(true),
            (rank, theme) => {
                // Dots are taken, so the other eight markers come round, in another colour each time.
                let (marker, round) = ((rank - 3) % 8, (rank - 3) / 8);
                let colour = match theme {
                    Theme::Colour => PALETTE[(rank - 3) % PALETTE.len()],
                    Theme::Print => [INK, GREY, theme::PALE][round % 3],
                };
                Glyph::marker(marker + 1 + marker / 4, colour)
            }
        }
    }

    /// Its place, counted back from the last.
    pub fn seniority(&self, name: &str) -> usize {
        self.names.len().saturating_sub(self.index(name) + 1)
    }

    fn index(&self, name: &str) -> usize {
        self.names.get_index_of(name).unwrap_or(0)
    }
}

/// When the colours run out they come round again, hatched.
pub(super) fn fill(theme: Theme, index: usize) -> Glyph {
    let colours: &[_] = if theme == Theme::Print { &PRINT_FILLS } else { &PALETTE };
    let colour = colours[index % colours.len()];
    match (theme, Hatch::ALL[index / colours.len() % Hatch::ALL.len()]) {
        (Theme::Colour, Hatch::None) => Glyph::new(Form::Bar, bar_tint(colour)),
        (Theme::Colour, hatch) => Glyph::new(Form::Ruled(hatch), bar_tint(colour)),
        (Theme::Print, hatch) => Glyph::new(Form::Ruled(hatch), colour),
    }
}
