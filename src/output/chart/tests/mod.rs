//! Whole charts: that they fit the page, say what the data says, and come out as sound files.

mod content;
mod files;
mod fit;
mod gallery;
mod samples;
