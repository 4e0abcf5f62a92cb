//! Choosing colours from the theme.

use plotters::style::RGBColor;

use super::{Panel, ScaleKind, Series, theme};

/// The series of all panels, each with the colour that it has in every one.
pub(super) struct SeriesColours<'a>(Vec<(&'a str, RGBColor)>);

impl<'a> SeriesColours<'a> {
    pub fn new(panels: &'a [Panel<Vec<Series>>], kind: ScaleKind) -> Self {
        Self::of_names(series_names(panels), kind)
    }

    pub fn of_names(all: impl Iterator<Item = &'a str>, kind: ScaleKind) -> Self {
        let names = distinct(all);
        let numbers: Option<Vec<f64>> = names.iter().map(|name| name.trim().parse().ok()).collect();
        let colour = |index: usize| match &numbers {
            _ if names.len() == 1 => lone(kind),
            // By rank, so that one far-off number doesn't squeeze the rest into one colour.
            Some(numbers) => {
                let rank = numbers.iter().filter(|&&other| other < numbers[index]).count();
                ramp(&theme::ORDERED, rank as f64 / (numbers.len() - 1) as f64)
            }
            None => palette(index),
        };
        Self(names.iter().enumerate().map(|(index, &name)| (name, colour(index))).collect())
    }

    pub fn tinted(self) -> Self {
        Self(self.0.into_iter().map(|(name, hue)| (name, bar_tint(hue))).collect())
    }

    pub fn of(&self, series: &str) -> RGBColor {
        self.0.iter().find(|(name, _)| *name == series).map_or(theme::GREY, |entry| entry.1)
    }

    /// Those with a name to show.
    pub fn named(&self) -> Vec<(&'a str, RGBColor)> {
        self.0.iter().copied().filter(|(name, _)| !name.is_empty()).collect()
    }
}

pub(super) fn series_names(panels: &[Panel<Vec<Series>>]) -> impl Iterator<Item = &str> {
    panels.iter().flat_map(|panel| &panel.data).map(|series| series.name.as_str())
}

/// Each name once, in the order first met.
pub(super) fn distinct<'a>(all: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in all {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The colour of a series that has no rival.
pub(super) fn lone(kind: ScaleKind) -> RGBColor {
    if kind == ScaleKind::Score { theme::RED } else { theme::NEUTRAL }
}

/// A bar in the colour of the side that gains, when Red gains this much.
pub(super) fn side_bar(gain: f64) -> RGBColor {
    bar_tint(if gain > 0.0 {
        theme::RED
    } else if gain < 0.0 {
        theme::BLUE
    } else {
        theme::GREY
    })
}

pub(super) fn bar_tint(hue: RGBColor) -> RGBColor {
    mix(hue, theme::PAPER, theme::BAR_TINT)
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

pub(super) fn mix(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let channel =
        |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    RGBColor(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}
