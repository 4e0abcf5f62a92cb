//! What users type, kept with the place where they typed it, and the faults found in it.

mod dossier;
mod fault;
mod item;
mod letter_case;
mod path;
mod settings;
mod source;
mod suggest;
mod toml;
mod typography;
mod words;

pub(crate) use dossier::{Dossier, is_file, normalised};
pub use fault::Error;
pub(crate) use fault::{Fault, Findings, Parsed};
pub(crate) use item::{Item, Member, Value};
pub(crate) use path::PathInfo;
pub(crate) use settings::{Layer, Setting, Settings};
pub(crate) use source::{Place, Source};
pub(crate) use suggest::{did_you_mean, nearest, unknown};
pub(crate) use toml::{FORMAT, can_read, check_format, parse_toml};
pub(crate) use typography::{as_typed, without_direction_marks};
pub(crate) use words::{Word, plural, slug, title_case, words};
