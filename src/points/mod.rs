//! Points values: what can be bought, what it costs, and which lists are legal.

mod bill;
mod catalogue;
mod draft;
mod file;
mod limits;
mod list;
mod tariff;

pub(crate) use bill::Bill;
pub(crate) use catalogue::{Catalogue, Choice, Kind};
pub(crate) use draft::{Draft, Recipe};
pub(crate) use limits::Limits;
pub(crate) use list::{List, Pick};
use tariff::tidy;
pub(crate) use tariff::{Extra, Price, Scale, Tariff};
