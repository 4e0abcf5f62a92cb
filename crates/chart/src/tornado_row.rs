//! One row of a tornado: which effects share a subrow, and how each is drawn.

use super::canvas::{Align, Canvas};
use super::colour::side_bar;
use super::page::Page;
use super::scale_range::{self, ScaleRange};
use super::spec::{Effect, Point, ScaleKind, Swing};
use super::subrow::Subrow;
use super::symbol::{Symbol, SymbolShape};
use super::text_block::TextBlock;
use super::theme::{self, DOT_RADIUS, NEAR};

/// An effect, ready to draw.
#[derive(Clone, Copy)]
pub(super) struct EffectMark {
    pub point: Point,
    pub symbol: Symbol,
    /// Its label goes to its left.
    pub leftward: bool,
}

/// The names and looks of `down`, `up` and `own`. Red and blue would be read as the sides.
pub(super) fn roles(page: Page) -> [(&'static str, Symbol); 3] {
    [
        ("One lower", Symbol::new(SymbolShape::Bar, page.colours().lower)),
        ("One higher", Symbol::new(SymbolShape::Bar, page.colours().higher)),
        ("Switched off, or as named", Symbol::new(SymbolShape::Diamond, theme::INK)),
    ]
}

/// The effects in the order of their roles, less those that have no value.
pub(super) fn effects(swing: &Swing, kind: ScaleKind) -> [Option<Effect>; 3] {
    [swing.down, swing.up, swing.own].map(|effect| {
        effect.and_then(|effect| {
            Some(Effect { point: scale_range::tidy(&effect.point, kind)?, ..effect })
        })
    })
}

/// The row's subrows, from the top. In a `plain` chart, `own` is the bar.
pub(super) fn subrows(
    page: Page,
    swing: &Swing,
    kind: ScaleKind,
    plain: bool,
) -> Vec<Vec<EffectMark>> {
    let (effects, roles) = (effects(swing, kind), roles(page));
    let [down, up, own] = std::array::from_fn(|role| {
        let Effect { point, is_noise } = effects[role]?;
        let symbol = if plain {
            Symbol::new(SymbolShape::Bar, side_bar(page, point.value))
        } else {
            roles[role].1
        };
        Some(EffectMark { point, symbol: symbol.hollow(is_noise), leftward: point.value < 0.0 })
    });
    let mut subrows = match (down, up) {
        // Bars that point opposite ways can lie back to back.
        (Some(down), Some(up)) if down.point.value * up.point.value <= 0.0 => {
            let leftward = down.point.value <= up.point.value;
            vec![vec![EffectMark { leftward, ..down }, EffectMark { leftward: !leftward, ..up }]]
        }
        _ => down.into_iter().chain(up).map(|stroke| vec![stroke]).collect(),
    };
    subrows.extend(own.map(|stroke| vec![stroke]));
    subrows
}

impl EffectMark {
    fn label(&self, span: &ScaleRange) -> TextBlock {
        let colour = if self.symbol.hollow { theme::MUTED } else { theme::INK };
        TextBlock::line(&span.label(self.point.value), theme::VALUE.coloured(colour))
    }

    /// How far the mark reaches beyond its value.
    fn overhang(&self) -> f64 {
        if self.symbol.form == SymbolShape::Bar { 0.0 } else { DOT_RADIUS }
    }

    /// The room that its label needs beyond its interval.
    pub fn room(&self, span: &ScaleRange) -> f64 {
        self.overhang() + NEAR + self.label(span).width()
    }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    subrow: Subrow,
    strokes: &[EffectMark],
    thickness: f64,
    span: &ScaleRange,
) {
    for stroke in strokes.iter().filter(|stroke| stroke.symbol.form == SymbolShape::Bar) {
        subrow.bar(canvas, stroke.point.value, thickness, stroke.symbol);
    }
    // A whisker can reach past zero, so labels stand clear of the whole subrow.
    let (low, high) = scale_range::extent(strokes.iter().flat_map(|s| [s.point.low, s.point.high]));
    for stroke in strokes {
        let ink = if stroke.symbol.hollow { theme::GREY } else { theme::INK };
        match stroke.symbol.form {
            SymbolShape::Bar => subrow.whisker(canvas, stroke.point, ink),
            _ => subrow.marker(canvas, stroke.point, stroke.symbol, ink),
        }
        let x = subrow.area.x(stroke.point.value);
        let (end, align) = if stroke.leftward {
            (subrow.area.x(low).min(x - stroke.overhang()), Align::Right)
        } else {
            (subrow.area.x(high).max(x + stroke.overhang()), Align::Left)
        };
        subrow.label(canvas, &stroke.label(span), end, align);
    }
}
