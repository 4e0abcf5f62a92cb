//! One row of a tornado: which effects share a lane, and how each is drawn.

use super::colour::side_bar;
use super::glyph::{Form, Glyph};
use super::lane::Lane;
use super::page::Page;
use super::sheet::{Align, Sheet};
use super::span::{self, Span};
use super::text::Block;
use super::theme::{self, DOT_RADIUS, NEAR};
use super::{Effect, Point, ScaleKind, Swing};

/// An effect, ready to draw.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub point: Point,
    pub glyph: Glyph,
    /// Its label goes to its left.
    pub leftward: bool,
}

/// The names and looks of `down`, `up` and `own`. Red and blue would be read as the sides.
pub(super) fn roles(page: Page) -> [(&'static str, Glyph); 3] {
    [
        ("One lower", Glyph::new(Form::Bar, page.inks().lower)),
        ("One higher", Glyph::new(Form::Bar, page.inks().higher)),
        ("Switched off, or as named", Glyph::new(Form::Diamond, theme::INK)),
    ]
}

/// The effects in the order of their roles, less those that have no value.
pub(super) fn effects(swing: &Swing, kind: ScaleKind) -> [Option<Effect>; 3] {
    [swing.down, swing.up, swing.own].map(|effect| {
        effect.and_then(|effect| Some(Effect { point: span::tidy(&effect.point, kind)?, ..effect }))
    })
}

/// The row's lanes, from the top. In a `plain` chart, `own` is the bar.
pub(super) fn lanes(page: Page, swing: &Swing, kind: ScaleKind, plain: bool) -> Vec<Vec<Stroke>> {
    let (effects, roles) = (effects(swing, kind), roles(page));
    let [down, up, own] = std::array::from_fn(|role| {
        let Effect { point, is_noise } = effects[role]?;
        let glyph =
            if plain { Glyph::new(Form::Bar, side_bar(page, point.value)) } else { roles[role].1 };
        Some(Stroke { point, glyph: glyph.hollow(is_noise), leftward: point.value < 0.0 })
    });
    let mut lanes = match (down, up) {
        // Bars that point opposite ways can lie back to back.
        (Some(down), Some(up)) if down.point.value * up.point.value <= 0.0 => {
            let leftward = down.point.value <= up.point.value;
            vec![vec![Stroke { leftward, ..down }, Stroke { leftward: !leftward, ..up }]]
        }
        _ => down.into_iter().chain(up).map(|stroke| vec![stroke]).collect(),
    };
    lanes.extend(own.map(|stroke| vec![stroke]));
    lanes
}

impl Stroke {
    fn label(&self, span: &Span) -> Block {
        let colour = if self.glyph.hollow { theme::MUTED } else { theme::INK };
        Block::line(&span.label(self.point.value), theme::VALUE.coloured(colour))
    }

    /// How far the mark reaches beyond its value.
    fn overhang(&self) -> f64 {
        if self.glyph.form == Form::Bar { 0.0 } else { DOT_RADIUS }
    }

    /// The room that its label needs beyond its interval.
    pub fn room(&self, span: &Span) -> f64 {
        self.overhang() + NEAR + self.label(span).width()
    }
}

pub(super) fn draw(sheet: &mut Sheet, lane: Lane, strokes: &[Stroke], thickness: f64, span: &Span) {
    for stroke in strokes.iter().filter(|stroke| stroke.glyph.form == Form::Bar) {
        lane.bar(sheet, stroke.point.value, thickness, stroke.glyph);
    }
    // A whisker can reach past zero, so labels stand clear of the whole lane.
    let (low, high) = span::extent(strokes.iter().flat_map(|s| [s.point.low, s.point.high]));
    for stroke in strokes {
        let ink = if stroke.glyph.hollow { theme::GREY } else { theme::INK };
        match stroke.glyph.form {
            Form::Bar => lane.whisker(sheet, stroke.point, ink),
            _ => lane.marker(sheet, stroke.point, stroke.glyph, ink),
        }
        let x = lane.window.x(stroke.point.value);
        let (end, align) = if stroke.leftward {
            (lane.window.x(low).min(x - stroke.overhang()), Align::Right)
        } else {
            (lane.window.x(high).max(x + stroke.overhang()), Align::Left)
        };
        lane.label(sheet, &stroke.label(span), end, align);
    }
}
