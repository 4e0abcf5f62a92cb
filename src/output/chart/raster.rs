//! SVG to PNG, with the embedded font alone, so that every machine writes the same bytes.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{
    Font, FontData, FontKey, FontResolver, ImageHrefResolver, Options, Resolvers, Tree,
};

use super::{DrawError, font, theme};

/// A very tall figure is scaled down to this many pixels, which take 200 MB to draw.
const MOST_PIXELS: f32 = 50e6;

/// Renders an SVG document. All its text is set in Noto Sans, whatever family it names.
pub(crate) fn png(svg: &str) -> Result<Vec<u8>, DrawError> {
    let tree = parse(svg)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let zoom = (theme::PNG_WIDTH / width).min((MOST_PIXELS / width / height).sqrt());
    // Rounding down leaves no half-covered pixels along an edge.
    let pixels = |length: f32| (length * zoom + 0.01) as u32;
    let mut pixmap = Pixmap::new(pixels(width), pixels(height))
        .ok_or_else(|| DrawError::new("the picture is too long and thin"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(DrawError::new)
}

pub(super) fn parse(svg: &str) -> Result<Tree, DrawError> {
    // By default an `<image>` may name a file, and the picture would depend on the machine.
    let image_href =
        ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    let resolvers = Resolvers { image_href, font: &Embedded };
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(DrawError::new)
}

/// Its keys are indices of [`font::FILES`].
struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() >= 600)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        font::FILES.get(key.0 as usize).map(|&file| FontData::new(file, 0))
    }
}
