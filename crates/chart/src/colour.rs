//! Choosing colours from the theme.

use super::page::Page;
use super::rgb::Rgb;
use super::spec::ScaleKind;
use super::theme;

/// The colour of a series that has no rival.
pub(super) fn lone(page: Page, kind: ScaleKind) -> Rgb {
    if kind == ScaleKind::Score { page.colours().red } else { page.colours().neutral }
}

/// A bar in the colour of the side that gains, when Red gains this much.
pub(super) fn side_bar(page: Page, gain: f64) -> Rgb {
    bar_tint(if gain > 0.0 {
        page.colours().red
    } else if gain < 0.0 {
        page.colours().blue
    } else {
        theme::GREY
    })
}

pub(super) fn bar_tint(hue: Rgb) -> Rgb {
    mix(hue, theme::PAPER, theme::BAR_TINT)
}

/// The colour that lies `along`, from 0 to 1, a ramp of evenly spaced stops.
pub(super) fn ramp(stops: &[Rgb], along: f64) -> Rgb {
    let place = along.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (place as usize).min(stops.len() - 2);
    mix(stops[index], stops[index + 1], place - index as f64)
}

/// The colour for text that lies on `ground`.
pub(super) fn ink_on(ground: Rgb) -> Rgb {
    if is_dark(ground) { theme::PAPER } else { theme::INK }
}

/// Darkens a series' colour until its name can be read on paper, at a contrast of 4.5 to 1.
pub(super) fn legible(colour: Rgb) -> Rgb {
    let mut shades = (0..10).map(|tenths| mix(colour, theme::INK, f64::from(tenths) / 10.0));
    shades.find(|&shade| luminance(shade) < 0.18).unwrap_or(theme::INK)
}

/// Whether white reads better on it than black.
pub(super) fn is_dark(colour: Rgb) -> bool {
    luminance(colour) < 0.26
}

fn luminance(Rgb(red, green, blue): Rgb) -> f64 {
    let linear = |channel: u8| libm::pow(f64::from(channel) / 255.0, 2.2);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

pub(super) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    let channel =
        |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    Rgb(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}
