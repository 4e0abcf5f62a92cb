//! Curves, and where they meet a target.

use super::canvas::{Align, Canvas};
use super::colour::legible;
use super::crossing_labels::{CrossingLabels, CurveCrossing};
use super::end_labels::{EndLabels, LineEnd};
use super::horizontal_scale::HorizontalScale;
use super::legend::{self, LegendSample};
use super::percent::percent;
use super::plot_area::{PageRect, PlotArea};
use super::scale_range::{self, ScaleRange, drawable};
use super::series_line::SeriesLine;
use super::series_styles::SeriesStyles;
use super::spec::{Curve, Point, Scale, ScaleKind};
use super::subrow::Subrow;
use super::symbol::{Symbol, SymbolShape};
use super::text_block::TextBlock;
use super::theme::{self, APART, NEAR, SECTION};
use super::{axis, lines, panels, vertical_scale};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    x_label: &str,
    y: &Scale,
    series_label: &str,
    target: f64,
    curves: &[Curve],
) -> f64 {
    let page = canvas.page;
    let height = panels::height(page.content() - vertical_scale::USUAL_GUTTER);
    let styles =
        SeriesStyles::of_names(canvas, curves.iter().map(|curve| curve.name.as_str()), y.kind);
    let series_line = |curve: &Curve| {
        let placed = curve.points.iter().filter(|(x, _)| drawable(*x));
        let points = placed.map(|(x, point)| Some((*x, scale_range::tidy(point, y.kind)?)));
        SeriesLine::through(points, styles.line_style(&curve.name))
    };
    let series_lines: Vec<_> = curves.iter().map(series_line).collect();
    let target = Some(target).filter(|&target| drawable(target));
    let crossings = target.map_or(Vec::new(), |_| crossings(curves, &styles));

    let ends = series_lines.iter().flat_map(SeriesLine::points).flat_map(|(_, p)| [p.low, p.high]);
    let span = vertical_scale::span(y.kind, ends.chain(target), height);
    let target_name = target_name(target, &span);
    let left = page.left + vertical_scale::gutter(&span).max(target_name.width() + NEAR);

    // Curves that share a name can't be told apart by it.
    let line_styles: Vec<_> =
        styles.named().into_iter().map(|name| (name, styles.line_style(name))).collect();
    let end_labels = EndLabels::fit(
        series_label,
        &line_styles,
        page.right - left,
        height.max(theme::TALLEST_PANEL),
    )
    .filter(|_| curves.len() <= line_styles.len());
    let keys =
        line_styles.iter().map(|&(name, line_style)| (name, LegendSample::Stroke(line_style)));
    let (ceiling, right, height) = match &end_labels {
        Some(labels) => (top, page.right - labels.width(), height.max(labels.height)),
        None => (legend::draw(canvas, top, series_label, keys), page.right, height),
    };
    let top = axis::title_above(canvas, &y.label, ceiling, right) + NEAR;

    let scale = scale(canvas, curves, &crossings, right - left);
    let window_at = |top| PlotArea { up: (span.low, span.high), ..scale.area(left, top, height) };
    let level = target.unwrap_or(span.low);
    let labels = CrossingLabels::fit(&crossings, &series_lines, window_at(0.0), level);
    let area = window_at(top + labels.headroom());
    let rect = area.rect;
    let subrow = Subrow { area, kind: ScaleKind::Number, y: area.y(level) };

    canvas.write_at(&target_name, left - NEAR, subrow.y, Align::Right);
    vertical_scale::gridlines(canvas, area, &span, true);
    scale.ticks.mark(canvas, left, rect.bottom());
    series_lines.iter().for_each(|series_line| series_line.band(canvas, area));
    if target.is_some() {
        canvas.rule((left, subrow.y), (right, subrow.y), theme::RULE, theme::INK);
    }
    labels.write(canvas, area);
    for (rank, series_line) in series_lines.iter().enumerate() {
        // Markers would compete with the crossings, except on a lone curve.
        let xs: Vec<_> = series_line.points().map(|(x, _)| area.x(x)).collect();
        let sparse = xs.windows(2).all(|pair| pair[1] - pair[0] >= theme::MARKER_SPACING);
        series_line.line(canvas, area, sparse && series_lines.len() == 1, rank);
    }
    mark(canvas, subrow, &crossings, &scale.span);
    let clear = |place: PageRect| {
        !labels.cuts(area, place)
            && !series_lines.iter().any(|series_line| series_line.enters(area, place))
            && !crossings
                .iter()
                .any(|c| place.left < area.x(c.at.high) && area.x(c.at.low) < place.right())
    };
    if !target_name.lines.is_empty()
        && !vertical_scale::name_level(canvas, area, level, "Target", clear)
    {
        canvas.remark("The black line is the target.");
    }
    if !vertical_scale::name_even_odds(canvas, area, &span, clear) {
        lines::explain_even_odds(canvas, &span);
    }
    if let Some(column) = &end_labels {
        let free = |place: PageRect| {
            rect.holds(place)
                && !(place.top - NEAR..place.bottom() + NEAR).contains(&subrow.y)
                && !labels.cuts(area, place.widened(NEAR))
                && !series_lines.iter().any(|series_line| series_line.enters(area, place))
        };
        let ends = curves.iter().zip(&series_lines).filter_map(|(curve, series_line)| {
            Some(LineEnd {
                name: &curve.name,
                at: series_line.end(area)?,
                line_style: series_line.line_style,
            })
        });
        // A curve that stops short is named where it stops, or else led on to the column.
        let short = |end: &LineEnd| end.at.0 < right - 2.0 * SECTION;
        let ends: Vec<_> =
            ends.filter(|end| !(short(end) && name_in_place(canvas, end, free))).collect();
        for end in &ends {
            canvas.dashes(end.at.0 + NEAR, right - NEAR, end.at.1, end.line_style.colour);
        }
        column.write(canvas, rect, ends, Some(ceiling));
    }
    let bottom = scale.ticks.write(canvas, left, rect.bottom());
    scale.title(canvas, x_label, bottom, left, right)
}

/// Names a curve at its own end, if a place there is `free`, and says whether it did.
fn name_in_place(canvas: &mut Canvas, end: &LineEnd, free: impl Fn(PageRect) -> bool) -> bool {
    let block =
        TextBlock::line(end.name, theme::END_LABEL.coloured(legible(end.line_style.colour)));
    let ((x, y), width, height) = (end.at, block.width(), block.height());
    let places =
        [(x + NEAR, y - height / 2.0), (x - width, y - NEAR - height), (x - width, y + NEAR)];
    places.into_iter().any(|(left, top)| {
        free(PageRect { left, top, width, height })
            && canvas.write_if_clear(&block, left, top, Align::Left)
    })
}

/// Those of all the curves, from left to right.
fn crossings<'a>(curves: &'a [Curve], styles: &SeriesStyles) -> Vec<CurveCrossing<'a>> {
    let mut all = Vec::new();
    for curve in curves {
        let colour = styles.line_style(&curve.name).colour;
        all.extend(curve.crossings.iter().filter_map(|(at, name)| {
            Some(CurveCrossing { at: scale_range::tidy(at, ScaleKind::Number)?, name, colour })
        }));
    }
    all.sort_by(|a, b| a.at.value.total_cmp(&b.at.value));
    all
}

/// Even odds need no name here, since the scale gives them one.
fn target_name(target: Option<f64>, span: &ScaleRange) -> TextBlock {
    let name = target.filter(|&target| !span.is_even_odds(target)).map(|target| {
        let share = matches!(span.kind, ScaleKind::Score | ScaleKind::Share) && target.abs() <= 1.0;
        // The target was chosen, not measured, so it is written as it was given.
        let tenths = (target * 1000.0).round() % 10.0 != 0.0;
        if share { percent(target, tenths.into()) } else { span.label(target) }
    });
    TextBlock::line(&name.unwrap_or_default(), theme::VALUE)
}

fn scale(
    canvas: &mut Canvas,
    curves: &[Curve],
    crossings: &[CurveCrossing],
    width: f64,
) -> HorizontalScale {
    let xs = || curves.iter().flat_map(|curve| &curve.points).map(|p| p.0).filter(|&x| drawable(x));
    let range = scale_range::extent(xs().chain(crossings.iter().map(|crossing| crossing.at.value)));
    let span = ScaleRange::exactly(ScaleKind::Number, range, scale_range::steps_across(width));
    let whole = xs().all(|x| x.fract() == 0.0);
    HorizontalScale::new(canvas, if whole { span.whole() } else { span }, width, (APART, APART))
}

fn mark(canvas: &mut Canvas, subrow: Subrow, crossings: &[CurveCrossing], across: &ScaleRange) {
    for &CurveCrossing { at, colour, .. } in crossings {
        // An interval that outruns the curves is cut off with them.
        let at = Point { low: at.low.max(across.low), high: at.high.min(across.high), ..at };
        let [from, to] = [at.low, at.high].map(|x| (subrow.area.x(x), subrow.y));
        canvas.rule(from, to, theme::LINE, colour);
        subrow.whisker(canvas, at, colour);
    }
    for crossing in crossings {
        let ring = Symbol::new(SymbolShape::Dot, crossing.colour).hollow(true);
        ring.put(canvas, (subrow.area.x(crossing.at.value), subrow.y));
    }
}
