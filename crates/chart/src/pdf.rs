//! SVG to a PDF of one page, whose text stays text.

use krilla::Document;
use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::error::DrawError;
use super::page::POINTS_PER_MM;
use super::typeset::TypesetSvg;

impl TypesetSvg {
    pub fn pdf(&self) -> Result<Vec<u8>, DrawError> {
        let points = |mm: f64| (mm * POINTS_PER_MM) as f32;
        let size = Size::from_wh(points(self.size_mm.0), points(self.size_mm.1))
            .ok_or_else(|| DrawError::new("the page has no size"))?;
        let mut document = Document::new();
        document
            .set_metadata(Metadata::new().title(self.title.clone()).creator("Sandtable".into()));
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface().draw_svg(&self.tree, size, SvgSettings::default());
        page.finish();
        document.finish().map_err(DrawError::new)
    }
}
