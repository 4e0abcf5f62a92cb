//! What users type, kept with the place where they typed it, and the faults found in it.

mod disk;
mod edit;
mod fault;
mod files;
mod item;
mod letter_case;
mod path;
mod settings;
mod source;
mod suggest;
mod toml;
mod typography;
mod words;

pub use disk::{as_text, check_within, normalised};
pub use edit::edit_toml;
pub use fault::{Diagnostics, Error, Fault, Parsed};
pub use files::InputFiles;
pub use item::{Item, Member, Value};
pub use path::PathInfo;
pub use settings::{Layer, Setting, Settings};
pub use source::{Place, Source};
pub use suggest::{did_you_mean, nearest, unknown};
pub use toml::{FORMAT, can_read, check_format, parse_toml};
pub use typography::{as_typed, without_direction_marks};
pub use words::{Word, plural, slug, title_case};

pub use crate::declare_words as words;
