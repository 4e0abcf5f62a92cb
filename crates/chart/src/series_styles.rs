//! Telling series apart: by colour while that will do, and then by shape, dash and hatching too.

use indexmap::IndexSet;

use super::canvas::Canvas;
use super::colour::{bar_tint, lone, mix, ramp};
use super::hatch::Hatch;
use super::line_style::LineStyle;
use super::look::Theme;
use super::rgb::Rgb;
use super::spec::{Panel, ScaleKind, Series};
use super::symbol::{Symbol, SymbolShape};
use super::theme::{self, DASHES, GREY, INK, MUTED, PALETTE, PRINT_FILLS};

/// So many series are sure to differ.
const MOST: usize = 20;
/// Any more steps of a ramp are too close to name by colour alone.
const RAMP_STEPS: usize = 5;

/// The series of all panels, each with the look that it has in every one.
pub(super) struct SeriesStyles<'a> {
    names: IndexSet<&'a str>,
    /// If the names are numbers, where each comes among them, from 0 to 1.
    ranks: Option<Vec<f64>>,
    theme: Theme,
    lone: Rgb,
}

impl<'a> SeriesStyles<'a> {
    pub fn new(canvas: &mut Canvas, panels: &'a [Panel<Vec<Series>>], kind: ScaleKind) -> Self {
        let series = panels.iter().flat_map(|panel| &panel.data);
        Self::of_names(canvas, series.map(|series| series.name.as_str()), kind)
    }

    pub fn of_names(
        canvas: &mut Canvas,
        all: impl Iterator<Item = &'a str>,
        kind: ScaleKind,
    ) -> Self {
        let names: IndexSet<_> = all.collect();
        canvas.omissions.alike |= names.len() > MOST;
        let numbers: Option<Vec<f64>> = names.iter().map(|name| name.trim().parse().ok()).collect();
        // By rank, so that one far-off number doesn't squeeze the rest into one colour.
        let ranks = numbers.filter(|numbers| numbers.len() > 1).map(|numbers| {
            let below = |own: &f64| numbers.iter().filter(|&other| other < own).count() as f64;
            numbers.iter().map(|own| below(own) / (numbers.len() - 1) as f64).collect()
        });
        Self { names, ranks, theme: canvas.page.theme, lone: lone(canvas.page, kind) }
    }

    /// Those with a name to show.
    pub fn named(&self) -> Vec<&'a str> {
        self.names.iter().copied().filter(|name| !name.is_empty()).collect()
    }

    pub fn line_style(&self, name: &str) -> LineStyle {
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
        let badge = Symbol::marker(index, colour).sized(theme::BADGE_RADIUS);
        LineStyle { colour, dashes: DASHES[dashes], badge: (count > enough).then_some(badge) }
    }

    pub fn bar(&self, name: &str) -> Symbol {
        let (index, count) = (self.index(name), self.names.len());
        match (self.theme, &self.ranks) {
            _ if count == 1 => Symbol::new(SymbolShape::Bar, bar_tint(self.lone)),
            (Theme::Colour, Some(ranks)) => {
                let hatch = Hatch::ALL[index % Hatch::ALL.len()];
                let form =
                    if count > RAMP_STEPS { SymbolShape::Ruled(hatch) } else { SymbolShape::Bar };
                Symbol::new(form, bar_tint(ramp(&theme::ORDERED, ranks[index])))
            }
            (Theme::Print, Some(ranks)) if count <= PRINT_FILLS.len() => Symbol::new(
                SymbolShape::Ruled(Hatch::None),
                mix(theme::PAPER, PRINT_FILLS[0], ranks[index]),
            ),
            (theme, _) => fill(theme, index),
        }
    }

    /// The last series has the colour, and those before it fade.
    pub fn dot(&self, name: &str) -> Symbol {
        match (self.place_from_last(name), self.theme) {
            (0, _) => Symbol::new(SymbolShape::Dot, self.lone),
            (1, _) => Symbol::new(SymbolShape::Dot, GREY),
            (2, _) => Symbol::new(SymbolShape::Dot, GREY).hollow(true),
            (rank, theme) => {
                // Dots are taken, so the other eight markers come round, in another colour each
                // time.
                let (marker, round) = ((rank - 3) % 8, (rank - 3) / 8);
                let colour = match theme {
                    Theme::Colour => PALETTE[(rank - 3) % PALETTE.len()],
                    Theme::Print => [INK, GREY, theme::PALE][round % 3],
                };
                Symbol::marker(marker + 1 + marker / 4, colour)
            }
        }
    }

    /// Its place, counted back from the last.
    pub fn place_from_last(&self, name: &str) -> usize {
        self.names.len().saturating_sub(self.index(name) + 1)
    }

    fn index(&self, name: &str) -> usize {
        self.names.get_index_of(name).unwrap_or(0)
    }
}

/// When the colours run out they come round again, hatched.
pub(super) fn fill(theme: Theme, index: usize) -> Symbol {
    let colours: &[_] = if theme == Theme::Print { &PRINT_FILLS } else { &PALETTE };
    let colour = colours[index % colours.len()];
    match (theme, Hatch::ALL[index / colours.len() % Hatch::ALL.len()]) {
        (Theme::Colour, Hatch::None) => Symbol::new(SymbolShape::Bar, bar_tint(colour)),
        (Theme::Colour, hatch) => Symbol::new(SymbolShape::Ruled(hatch), bar_tint(colour)),
        (Theme::Print, hatch) => Symbol::new(SymbolShape::Ruled(hatch), colour),
    }
}
