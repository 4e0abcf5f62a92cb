//! What an experiment file describes: its rules, its paths, its sweep and its charts.

mod armies;
mod bought_armies;
mod build;
mod charts;
mod controls;
mod file;
mod file_kind;
mod house_rules;
mod identity;
mod invocation;
mod labels;
mod loader;
mod paths;
mod plan;
mod price_list;
pub mod ranges;
mod sampling;
mod setup;
mod style;
mod sweep;

pub use armies::{Armies, check_list, muster};
pub use charts::{
    ChartKind, ChartShape, ChartSpec, Filter, Measure, held, take_filter, take_name, tell_apart,
};
pub use controls::{Control, controls};
pub use file::{StudyNeeds, TopLevel, read_fight};
pub use file_kind::FileKind;
pub use house_rules::{GAME_FILE, HouseRules};
pub use invocation::Invocation;
pub use labels::{Labels, term};
pub use loader::{Games, Loader};
pub use paths::{HEADINGS, Kind, SECTIONS, is_heading, listed_paths};
pub use plan::Plan;
pub use price_list::PriceList;
pub use sampling::{Effort, Method, Sampling};
pub use setup::{Cell, Change, Setup};
pub use style::{Format, Style};
pub use sweep::{Axis, Point, Sweep};
