//! Choosing colours from the theme.

use plotters::style::RGBColor;

use super::{Panel, ScaleKind, Series, theme};

/// The series of all panels, each with the colour that it has in every one.
pub(super) struct SeriesColours<'a>(Vec<(&'a str, RGBColor)>);

impl<'a> SeriesColours<'a> {
    pub fn new(panels: &'a [Panel<Vec<Series>>], kind: ScaleKind) -> Self {
        let mut names = Vec::new();
        for series in panels.iter().flat_map(|panel| &panel.data) {
            if !names.contains(&series.name.as_str()) {
                names.push(series.name.as_str());
            }
        }
        let numbers: Option<Vec<f64>> = names.iter().map(|name| name.trim().parse().ok()).collect();
        let colour = |index: usize| match &numbers {
            _ if names.len() == 1 && kind == ScaleKind::Score => theme::RED,
            _ if names.len() == 1 => theme::NEUTRAL,
            // By rank, so that one far-off number doesn't squeeze the rest into one colour.
            Some(numbers) => {
                let rank = numbers.iter().filter(|&&other| other < numbers[index]).count();
                ramp(&theme::ORDERED, rank as f64 / (numbers.len() - 1) as f64)
            }
            None => palette(index),
        };
        Self(names.iter().enumerate().map(|(index, &name)| (name, colour(index))).collect())
    }

    pub fn tinted(self, tint: f64) -> Self {
        Self(self.0.into_iter().map(|(name, hue)| (name, mix(hue, theme::PAPER, tint))).collect())
    }

    pub fn of(&self, series: &Series) -> RGBColor {
        self.0.iter().find(|(name, _)| *name == series.name).map_or(theme::GREY, |entry| entry.1)
    }

    /// Those with a name to show.
    pub fn named(&self) -> Vec<(&'a str, RGBColor)> {
        self.0.iter().copied().filter(|(name, _)| !name.is_empty()).collect()
    }
}

/// When the palette runs out it comes round again, lighter and then darker.
pub(super) fn palette(index: usize) -> RGBColor {
    let colour = theme::PALETTE[index % theme::PALETTE.len()];
    match index / theme::PALETTE.len() % 3 {
        0 => colour,
        1 => mix(colour, theme::PAPER, 0.45),
        _ => mix(colour, theme::INK, 0.5),
    }
}

/// The colour that lies `along`, from 0 to 1, a ramp of evenly spaced stops.
pub(super) fn ramp(stops: &[RGBColor], along: f64) -> RGBColor {
    let place = along.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (place as usize).min(stops.len() - 2);
    mix(stops[index], stops[index + 1], place - index as f64)
}

/// The colour for text that lies on `ground`.
pub(super) fn ink_on(ground: RGBColor) -> RGBColor {
    if is_dark(ground) { theme::PAPER } else { theme::INK }
}

/// Darkens a series' colour until its name can be read on paper.
pub(super) fn legible(colour: RGBColor) -> RGBColor {
    let mut shades = (0..10).map(|tenths| mix(colour, theme::INK, f64::from(tenths) / 10.0));
    shades.find(|&shade| is_dark(shade)).unwrap_or(theme::INK)
}

/// Whether it contrasts more with paper than with ink, by its relative luminance.
fn is_dark(RGBColor(red, green, blue): RGBColor) -> bool {
    let linear = |channel: u8| libm::pow(f64::from(channel) / 255.0, 2.2);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) < 0.22
}

fn mix(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let channel =
        |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    RGBColor(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}
