//! The measured scale: its range, its round steps, and how its numbers are written.

use super::percent::percent;
use super::rgb::Rgb;
use super::spec::{Point, ScaleKind};
use super::theme;

/// The score at which neither side is favoured.
pub(super) const EVEN: f64 = 0.5;

pub(super) const EVEN_ODDS: &str = "Even odds";

/// How many steps a level scale of this width has room for. Four give quarters.
pub(super) fn steps_across(width: f64) -> f64 {
    (width / theme::STEP_WIDTH).max(4.0)
}

/// The value that favours neither side, if the scale has one.
pub(super) fn neutral(kind: ScaleKind) -> Option<f64> {
    match kind {
        ScaleKind::Score => Some(EVEN),
        ScaleKind::Change => Some(0.0),
        ScaleKind::Share | ScaleKind::Number => None,
    }
}

/// The range, widened to show the neutral value.
pub(super) fn with_neutral(kind: ScaleKind, (low, high): (f64, f64)) -> (f64, f64) {
    match kind {
        // Closer in, a trifling edge would look like a landslide.
        ScaleKind::Score if low > EVEN => (EVEN, high.max(EVEN + 0.05)),
        ScaleKind::Score if high < EVEN => (low.min(EVEN - 0.05), EVEN),
        ScaleKind::Score => (low.min(EVEN - 0.05), high.max(EVEN + 0.05)),
        ScaleKind::Change => (low.min(0.0), high.max(0.0)),
        ScaleKind::Share | ScaleKind::Number => (low, high),
    }
}

/// The range, or a wider one if it is too narrow to draw.
pub(super) fn opened(kind: ScaleKind, (low, high): (f64, f64)) -> (f64, f64) {
    let size = low.abs().max(high.abs());
    if size < 1e-9 {
        if kind == ScaleKind::Change { (-0.01, 0.01) } else { (0.0, 1.0) }
    } else if high - low < size * 1e-6 {
        // A share that is certain has nothing above it.
        let certain = is_share(kind) && high <= 1.0;
        (low - size / 10.0, (high + size / 10.0).min(if certain { 1.0 } else { f64::MAX }))
    } else {
        (low, high)
    }
}

/// The range of a plot this wide that leaves so many pixels beyond each end of the data.
pub(super) fn padded((low, high): (f64, f64), width: f64, room: (f64, f64)) -> (f64, f64) {
    let per_pixel = (high - low) / (width - room.0 - room.1).max(1.0);
    (low - room.0 * per_pixel, high + room.1 * per_pixel)
}

fn is_share(kind: ScaleKind) -> bool {
    matches!(kind, ScaleKind::Score | ScaleKind::Share)
}

/// Whether a number can be drawn. The bound keeps sums and differences finite.
pub(super) fn drawable(value: f64) -> bool {
    value.abs() < 1e100
}

/// The point as it is drawn, or nothing if it has no value. Its interval holds its value, and
/// claims no share beyond certainty.
pub(super) fn tidy(point: &Point, kind: ScaleKind) -> Option<Point> {
    let value = Some(point.value).filter(|&value| drawable(value))?;
    let end = |end: f64| match kind {
        _ if !drawable(end) => value,
        ScaleKind::Score => end.clamp(0.0, 1.0),
        ScaleKind::Share if (0.0..=1.0).contains(&value) => end.min(1.0),
        _ => end,
    };
    Some(Point { value, low: end(point.low).min(value), high: end(point.high).max(value) })
}

/// The least and greatest of some numbers, or zeros.
pub(super) fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ends = values.map(|value| (value, value));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// A range, with a tick at each round step.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScaleRange {
    pub kind: ScaleKind,
    pub low: f64,
    pub high: f64,
    pub step: f64,
}

impl ScaleRange {
    /// The tightest span of at most `most_steps` that holds `low` and `high`.
    pub fn around(kind: ScaleKind, range: (f64, f64), most_steps: f64) -> Self {
        let (low, high) = opened(kind, range);
        // A range that straddles a tick needs two steps, however long they are.
        let most_steps = most_steps.max(2.0);
        let power = libm::pow(10.0, magnitude((high - low) / most_steps));
        let with_step = |multiple: f64| {
            let step = multiple * power;
            // Quarters, unlike fifths, have a tick at even odds.
            let fifths = is_share(kind) && (step - 0.2).abs() < 1e-9;
            let step = if fifths { 0.25 } else { step };
            let (first, last) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil());
            Self { kind, low: first * step, high: last * step, step }
        };
        let mut spans = [1.0, 2.0, 5.0, 10.0, 20.0].into_iter().map(with_step);
        spans.find(|span| span.steps() <= most_steps).unwrap_or_else(|| with_step(50.0))
    }

    /// A span that ends where the range does, for plots with no room to spare for round ends.
    pub fn exactly(kind: ScaleKind, range: (f64, f64), most_steps: f64) -> Self {
        let (low, high) = opened(kind, range);
        // Rounding outwards adds a step or so that won't be shown.
        Self { low, high, ..Self::around(kind, range, most_steps.max(4.0) + 1.0) }
    }

    /// The same range, with no tick between whole numbers.
    pub fn whole(self) -> Self {
        Self { step: self.step.max(1.0), ..self }
    }

    fn steps(&self) -> f64 {
        ((self.high - self.low) / self.step).round()
    }

    pub fn ticks(&self) -> Vec<(f64, String)> {
        let (first, last) =
            ((self.low / self.step - 1e-6).ceil(), (self.high / self.step + 1e-6).floor());
        let values = (0..(last - first + 1.0) as u32).map(|n| (first + f64::from(n)) * self.step);
        // Steps can sum to a hair under 1, which would be written ">99%".
        let values = values.map(|value| if (value - 1.0).abs() < 1e-12 { 1.0 } else { value });
        values.map(|value| (value, self.write(value, magnitude(self.step)))).collect()
    }

    /// A data label, fine enough to tell apart values that look different.
    pub fn label(&self, value: f64) -> String {
        // Whole percents are fine enough for all but a close-up.
        let parts = if self.kind == ScaleKind::Number { 50.0 } else { 15.0 };
        let place = magnitude((self.high - self.low) / parts);
        // Changes are small, so they always keep their tenths of a point.
        self.write(value, if self.kind == ScaleKind::Change { place.min(-3.0) } else { place })
    }

    /// Writes a value down to the digit that is worth ten to the power of `place`.
    fn write(&self, value: f64, place: f64) -> String {
        let written = match self.kind {
            _ if value == 0.0 && !is_share(self.kind) => "0".into(),
            _ if value.abs() >= 1e9 => format!("{value:.2e}"),
            ScaleKind::Number => signed(value, place, ""),
            ScaleKind::Change => signed(value * 100.0, place + 2.0, "+"),
            _ => percent(value, (-place - 2.0) as usize),
        };
        written.replace('-', "–")
    }

    /// Whether this is the tick to mark as even odds.
    pub fn is_even_odds(&self, value: f64) -> bool {
        self.kind == ScaleKind::Score && (value - EVEN).abs() < 1e-9
    }

    /// The width and colour of a tick's gridline.
    pub fn gridline(&self, value: f64) -> (f64, Rgb) {
        match value {
            _ if self.is_even_odds(value) => (theme::RULE, theme::MUTED),
            0.0 if self.kind == ScaleKind::Change => (theme::RULE, theme::MUTED),
            0.0 => (theme::HAIRLINE, theme::GREY),
            _ => (theme::HAIRLINE, theme::GRID),
        }
    }
}

/// A number that rounds to zero has no sign.
fn signed(value: f64, place: f64, plus: &str) -> String {
    let digits = format!("{:.*}", -place as usize, value.abs());
    if !digits.contains(|c| matches!(c, '1'..='9')) {
        return digits;
    }
    format!("{}{digits}", if value < 0.0 { "-" } else { plus })
}

/// The power of ten of a number's first digit. The nudge counts 0.0999… as tenths.
fn magnitude(value: f64) -> f64 {
    (libm::log10(value) + 1e-9).floor()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(kind: ScaleKind, range: (f64, f64)) -> String {
        let ticks = ScaleRange::around(kind, range, 6.0).ticks();
        ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_cover_the_data() {
        assert_eq!(ticks(ScaleKind::Score, (0.03, 0.92)), "0% 25% 50% 75% 100%");
        assert_eq!(ticks(ScaleKind::Share, (0.0, 0.014)), "0% 0.5% 1.0% 1.5%");
        assert_eq!(ticks(ScaleKind::Number, (-0.3, 0.5)), "–0.4 –0.2 0 0.2 0.4 0.6");
    }

    #[test]
    fn a_number_that_rounds_to_zero_has_no_sign() {
        let span = ScaleRange::around(ScaleKind::Number, (-10.0, 15.0), 6.0);
        assert_eq!([-7.7, -0.01].map(|value| span.label(value)), ["–7.7", "0.0"]);
    }

    #[test]
    fn a_change_is_written_in_signed_points() {
        assert_eq!(ticks(ScaleKind::Change, (-0.3, 0.5)), "–40 –20 0 +20 +40 +60");
        let span = ScaleRange::around(ScaleKind::Change, (-0.3, 0.5), 6.0);
        assert_eq!([0.032, -0.25, -1e-4].map(|value| span.label(value)), ["+3.2", "–25.0", "0.0"]);
    }

    #[test]
    fn a_scale_that_reaches_certainty_ends_exactly_there() {
        for low in [0.0, 0.5, 0.9, 0.97, 0.994, 0.9995] {
            let ticks = ticks(ScaleKind::Share, (low, 1.0));
            assert!(ticks.ends_with(" 100%"), "{ticks}");
        }
    }
}
