//! The chart of a `roll`.

use chart::{Axis, Chart, Panel, Part, Plot, Point, Series, Tone};
use engine::input::title_case;
use studies::findings::{Caption, caption};
use studies::run::RunResults;
use wargame::mechanics::{Procedure, Throws};

use super::sweep::{MOST_PANELS, MOST_ROWS, MOST_SERIES, Shown};

const RARE: f64 = 1e-4;

/// Under a sweep, words are shown as shares of a bar for each cell.
pub(super) fn distribution(
    results: &RunResults,
    procedure: &Procedure,
    caption: &Caption,
) -> Chart {
    let (sweep, rolls) = (&results.plan().sweep, results.rolls().collect::<Vec<_>>());
    let values = Throws::values_among(&rolls, RARE);
    let ticks: Vec<String> = values.iter().map(|&own| title_case(&procedure.word(own))).collect();
    let chances =
        |cell: usize| values.iter().map(|&own| rolls[cell].chance(own)).collect::<Vec<_>>();
    let first = (!sweep.axes.is_empty()).then_some(0);
    let is_stacked = first.is_some() && !procedure.words.is_empty();
    let by = Shown::new(sweep, first, if is_stacked { MOST_ROWS } else { MOST_SERIES });
    let (slices, thinned) =
        sweep.slices(first.as_slice(), &[], if is_stacked { 4 } else { MOST_PANELS });
    let (about, each) = (caption::about(procedure), || by.axis.ticks.iter().zip(&by.offsets));
    let plot = if is_stacked {
        let rows = slices.iter().flat_map(|slice| {
            each().map(|(tick, offset)| {
                (slice.row(&by.axis.label, tick), chances(slice.cell + offset))
            })
        });
        let (names, shares) = rows.unzip();
        Plot::Stacked {
            rows: Axis { label: by.axis.label.clone(), ticks: names, positions: None },
            parts: ticks.into_iter().map(|name| Part { name, tone: Tone::Series }).collect(),
            shares,
        }
    } else {
        let series = |name: &String, cell: usize| {
            let exact = |value: f64| Point { value, low: value, high: value };
            Series { name: name.clone(), points: chances(cell).into_iter().map(exact).collect() }
        };
        let panels = slices.iter().map(|slice| Panel {
            title: slice.title.clone(),
            data: each().map(|(name, offset)| series(name, slice.cell + offset)).collect(),
        });
        let positions =
            procedure.words.is_empty().then(|| values.iter().map(|&own| f64::from(own)).collect());
        Plot::Distribution {
            x: Axis { label: about.clone(), ticks, positions },
            series_label: by.axis.label.clone(),
            panels: panels.collect(),
        }
    };
    let has_rare = Throws::values_among(&rolls, 0.0).len() > values.len();
    let note = if has_rare { "Results rarer than 1 in 10,000 are not shown." } else { "" };
    Chart {
        title: caption.title.clone(),
        subtitle: format!("{about}. {}", caption.sides).trim().into(),
        footnote: caption.footnote(&[note], by.thinned || thinned),
        plot,
    }
}
