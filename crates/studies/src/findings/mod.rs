//! Results in words and in short tables: a sweep's own, and the parts that studies share.

pub mod caption;
pub mod export;
mod fight_tables;
mod names;
pub mod phrases;
mod roll_tables;
pub mod slices;
mod sweep;
mod table;
mod trends;
mod units;

pub use caption::Caption;
pub use export::Markup;
pub use names::{Names, sentence};
pub use sweep::{sweep_findings, sweep_tables};
pub use table::{Table, TableLimits};
