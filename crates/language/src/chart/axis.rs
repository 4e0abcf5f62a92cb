//! The rows or the columns of a chart: headings that follow on, with no gap and no overlap.

use engine::input::{Item, Parsed};

use super::heading::Span;

/// What the headings measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Numbers,
    /// Each heading holds until the next is reached, so odds are rounded down.
    Odds,
    /// There is one heading, which may say anything.
    Single,
}

/// The headings of a chart's rows, or of its columns.
#[derive(Debug)]
pub struct Axis {
    /// From the lowest up.
    spans: Vec<Span>,
    pub headings: Vec<Item>,
    /// Whether they were typed from the highest down.
    pub falls: bool,
}

impl Axis {
    /// `what` is "row" or "column". There is at least one heading.
    pub fn read(what: &str, scale: Scale, mut headings: Vec<Item>) -> Parsed<Self> {
        let span = |(index, cell): (usize, &Item)| match scale {
            Scale::Numbers => Span::of_numbers(cell),
            Scale::Odds => Span::of_odds(cell),
            Scale::Single if index == 0 => Ok(Span { low: i64::MIN, high: i64::MAX }),
            Scale::Single => Err(cell
                .fault(format!(
                    "this is a second {what} of results, and nothing chooses between them"
                ))
                .help("remove it, or say in `columns` what the headings measure")),
        };
        let mut spans = headings.iter().enumerate().map(span).collect::<Parsed<Vec<_>>>()?;
        let falls =
            2 * spans.windows(2).filter(|pair| pair[0].low > pair[1].low).count() >= spans.len();
        if falls {
            spans.reverse();
            headings.reverse();
        }
        let fault = |index: usize, problem: &str| {
            let (one, other) = (&headings[index - 1], &headings[index]);
            let (first, second) = if falls { (other, one) } else { (one, other) };
            second.fault(format!("the {what}s `{first}` and `{second}` {problem}"))
        };
        // Order comes first, since a heading out of place also leaves a gap where it belongs.
        let pairs = || (1..spans.len()).map(|index| (index, spans[index - 1], spans[index]));
        if let Some((index, ..)) = pairs().find(|(_, below, above)| above.high < below.low) {
            return Err(
                fault(index, "are out of order").help("put them in rising or falling order")
            );
        }
        for (index, below, above) in pairs() {
            if above.low <= below.high {
                return Err(fault(index, "overlap").help(format!("give each value one {what}")));
            }
            let (low, high) = (below.high + 1, above.low - 1);
            if scale == Scale::Numbers && low <= high {
                let missing =
                    if low == high { low.to_string() } else { format!("{low} to {high}") };
                return Err(fault(index, &format!("leave a gap: nothing covers {missing}"))
                    .help(format!("add the {what}, or widen a heading, as in 4-5")));
            }
        }
        Ok(Self { spans, headings, falls })
    }

    /// The heading of `value`, moved on by `shift`. What is off the chart is read at its edge.
    #[inline]
    pub fn find(&self, value: i64, shift: i32) -> usize {
        let reached = self.spans.partition_point(|span| span.low <= value).saturating_sub(1);
        reached.saturating_add_signed(shift as isize).min(self.spans.len() - 1)
    }

    /// The heading at the edge that `value` lies beyond, if it does.
    pub fn edge_short_of(&self, value: i64) -> Option<&Item> {
        let index = self.find(value, 0);
        let Span { low, high } = self.spans[index];
        (!(low..=high).contains(&value)).then(|| &self.headings[index])
    }
}
