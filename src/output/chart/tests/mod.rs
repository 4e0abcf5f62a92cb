//! Whole charts: that they fit the page, say what the data says, and come out as sound files.

mod content;
mod files;
mod fit;
mod gallery;
mod samples;

use super::{Chart, DrawError, Look, draw};

fn svg(chart: &Chart) -> Result<String, DrawError> {
    Ok(draw(chart, &Look::default())?.svg())
}
