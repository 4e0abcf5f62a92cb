//! A chart that is laid out, and the files that it can become.

use std::cell::OnceCell;

use super::canvas::Canvas;
use super::error::DrawError;
use super::look::{ChartLook, DPIS, WIDTHS_MM};
use super::spec::Chart;
use super::typeset::TypesetSvg;
use super::{chart_svg, layout, warnings};

/// A chart, ready to be saved. The same chart and look always give the same bytes, on any machine
/// if the built-in font has all its letters.
pub struct Drawing {
    canvas: Canvas,
    look: ChartLook,
    svg: String,
    /// The PNG and the PDF share it, and an SVG alone does not need it.
    typeset: OnceCell<TypesetSvg>,
}

pub fn draw(chart: &Chart, look: &ChartLook) -> Result<Drawing, DrawError> {
    if !WIDTHS_MM.contains(&look.width_mm) {
        let (least, most) = WIDTHS_MM.into_inner();
        return Err(DrawError::new(format!("its width must be from {least} to {most} mm")));
    }
    if !DPIS.contains(&look.dpi) {
        let (least, most) = DPIS.into_inner();
        return Err(DrawError::new(format!("its resolution must be from {least} to {most} dpi")));
    }
    let canvas = layout::lay_out(chart, look);
    let svg = chart_svg::write(&canvas);
    Ok(Drawing { canvas, look: look.clone(), svg, typeset: OnceCell::new() })
}

impl Drawing {
    pub fn svg(&self) -> String {
        self.svg.clone()
    }

    pub fn png(&self) -> Result<Vec<u8>, DrawError> {
        self.typeset()?.png(&self.look)
    }

    pub fn pdf(&self) -> Result<Vec<u8>, DrawError> {
        self.typeset()?.pdf()
    }

    fn typeset(&self) -> Result<&TypesetSvg, DrawError> {
        if let Some(typeset) = self.typeset.get() {
            return Ok(typeset);
        }
        let typeset = TypesetSvg::new(&self.svg)?;
        Ok(self.typeset.get_or_init(|| typeset))
    }

    /// What a reader would miss, and what to try.
    pub fn warnings(&self) -> Vec<String> {
        let missing = warnings::missing_letters(&self.svg);
        missing.into_iter().chain(warnings::of_layout(&self.canvas)).collect()
    }

    /// Every piece of wording, as it was before any was replaced.
    pub fn phrases(&self) -> Vec<String> {
        self.canvas.wording.phrases()
    }

    /// Those of the look's words that matched nothing.
    pub fn unused_words(&self) -> Vec<String> {
        self.canvas.wording.unused()
    }
}
