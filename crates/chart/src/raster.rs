//! SVG to PNG.

use std::io::Write;

use png::{ColorType, Encoder, PixelDimensions, Unit};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;

use super::error::DrawError;
use super::look::{ChartLook, Theme};
use super::typeset::TypesetSvg;

const MM_PER_INCH: f64 = 25.4;
/// A picture is drawn in strips of this many pixels, so that a poster needs no more memory.
const STRIP_PIXELS: u32 = 8_000_000;
/// Few programs would open a larger picture.
const MOST_PIXELS: f64 = 1e9;

impl TypesetSvg {
    /// At the look's resolution, and in greys alone if its theme is for print.
    pub fn png(&self, look: &ChartLook) -> Result<Vec<u8>, DrawError> {
        render(&self.tree, self.size_mm, look.dpi, look.theme)
    }
}

fn render(tree: &Tree, size: (f64, f64), dpi: u32, theme: Theme) -> Result<Vec<u8>, DrawError> {
    let pixels = |mm: f64| (mm / MM_PER_INCH * f64::from(dpi)).round().max(1.0);
    if pixels(size.0) * pixels(size.1) > MOST_PIXELS {
        return Err(DrawError::new("the PNG would be too large: try a lower resolution, or PDF"));
    }
    let (width, height) = (pixels(size.0) as u32, pixels(size.1) as u32);
    let zoom = (width as f32 / tree.size().width(), height as f32 / tree.size().height());

    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(if theme == Theme::Print { ColorType::Grayscale } else { ColorType::Rgb });
    let per_metre = pixels(1000.0) as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    let mut writer = encoder.write_header().map_err(DrawError::new)?;
    let mut rows = writer.stream_writer_with_size(1 << 16).map_err(DrawError::new)?;
    let strip = (STRIP_PIXELS / width).max(1);
    for top in (0..height).step_by(strip as usize) {
        let mut pixmap = Pixmap::new(width, strip.min(height - top))
            .ok_or_else(|| DrawError::new("the picture is too long and thin"))?;
        pixmap.fill(Color::WHITE);
        let place = Transform::from_row(zoom.0, 0.0, 0.0, zoom.1, 0.0, -(top as f32));
        resvg::render(tree, place, &mut pixmap.as_mut());
        rows.write_all(&channels(pixmap.take(), theme)).map_err(DrawError::new)?;
    }
    rows.finish().map_err(DrawError::new)?;
    writer.finish().map_err(DrawError::new)?;
    Ok(file)
}

/// Keeps one byte of each opaque pixel's four if it is grey, and three if not.
fn channels(mut bytes: Vec<u8>, theme: Theme) -> Vec<u8> {
    let kept = if theme == Theme::Print { 1 } else { 3 };
    let pixels = bytes.len() / 4;
    for pixel in 0..pixels {
        bytes.copy_within(4 * pixel..4 * pixel + kept, kept * pixel);
    }
    bytes.truncate(kept * pixels);
    bytes
}
