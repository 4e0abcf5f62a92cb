//! One trial, as text, as a map, or as a page with both.

mod map;
mod page;
mod text;
mod trial;

pub(crate) use trial::{Replay, TrialChoice};
