//! Points values: what can be bought, what it costs, and which lists are legal.

mod bill;
mod catalogue;
mod draft;
mod file;
mod limits;
mod list;
mod points_values;
mod surcharge;

pub use bill::Bill;
pub use catalogue::{Catalogue, Choice, Kind};
pub use draft::{Draft, ListOutline};
pub use limits::Limits;
pub(crate) use limits::percent;
use limits::tidy;
pub use list::{List, Pick};
pub use points_values::{Extra, PointsValues, Price, ValuePrices};
pub use surcharge::{LEAST_PAID, Surcharge};
