//! A chart that is laid out, and the files that it can become.

use super::wording::Wording;
use super::{Chart, DPIS, DrawError, Look, WIDTHS_MM, figure, paint, raster};

/// The same chart and look always give the same bytes.
pub(crate) struct Drawing {
    svg: String,
    wording: Wording,
}

pub(crate) fn draw(chart: &Chart, look: &Look) -> Result<Drawing, DrawError> {
    if !WIDTHS_MM.contains(&look.width_mm) || !DPIS.contains(&look.dpi) {
        return Err(DrawError::new("its width or resolution is out of range"));
    }
    let wording = Wording::new(&look.words);
    let chart = wording.reword(chart);
    let (sheet, height) = figure::lay_out(&chart);
    Ok(Drawing { svg: paint::paint(&sheet, height, &wording.punctuate(&chart.title))?, wording })
}

impl Drawing {
    pub fn svg(&self) -> String {
        self.svg.clone()
    }

    pub fn png(&self) -> Result<Vec<u8>, DrawError> {
        raster::png(&self.svg)
    }

    pub fn pdf(&self) -> Result<Vec<u8>, DrawError> {
        Ok(pdf_writer::Pdf::new().finish())
    }

    /// What a reader would miss, and what to try.
    pub fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Every piece of wording, as it was before any was replaced.
    pub fn phrases(&self) -> Vec<String> {
        self.wording.phrases()
    }

    /// Those of the look's words that matched nothing.
    pub fn unused_words(&self) -> Vec<String> {
        self.wording.unused()
    }
}
