//! A chart that is laid out, and the files that it can become.

use super::sheet::Sheet;
use super::{Chart, DPIS, DrawError, Look, WIDTHS_MM, figure, paint, pdf, raster, warnings};

/// The same chart and look always give the same bytes.
pub(crate) struct Drawing {
    sheet: Sheet,
    svg: String,
    dpi: u32,
}

pub(crate) fn draw(chart: &Chart, look: &Look) -> Result<Drawing, DrawError> {
    if !WIDTHS_MM.contains(&look.width_mm) {
        let (least, most) = WIDTHS_MM.into_inner();
        return Err(DrawError::new(format!("its width must be from {least} to {most} mm")));
    }
    if !DPIS.contains(&look.dpi) {
        let (least, most) = DPIS.into_inner();
        return Err(DrawError::new(format!("its resolution must be from {least} to {most} dpi")));
    }
    let sheet = figure::lay_out(chart, look);
    Ok(Drawing { svg: paint::paint(&sheet)?, sheet, dpi: look.dpi })
}

impl Drawing {
    pub fn svg(&self) -> String {
        self.svg.clone()
    }

    pub fn png(&self) -> Result<Vec<u8>, DrawError> {
        raster::print(&self.svg, self.sheet.size_mm(), self.dpi, self.sheet.page.theme)
    }

    pub fn pdf(&self) -> Result<Vec<u8>, DrawError> {
        pdf::write(&self.sheet)
    }

    /// What a reader would miss, and what to try.
    pub fn warnings(&self) -> Vec<String> {
        warnings::of(&self.sheet)
    }

    /// Every piece of wording, as it was before any was replaced.
    pub fn phrases(&self) -> Vec<String> {
        self.sheet.wording.phrases()
    }

    /// Those of the look's words that matched nothing.
    pub fn unused_words(&self) -> Vec<String> {
        self.sheet.wording.unused()
    }
}
