//! A file of games as something to search: its index, filters and opening statistics.

mod block;
mod cache;
mod catalog;
mod explore;
mod lines;
mod material;
mod open;
mod query;
mod scan;

#[cfg(test)]
mod tests;

pub(crate) use block::{Block, Needs, Row};
pub(crate) use cache::Cache;
pub(crate) use catalog::{Catalog, Column, Match, Order};
pub(crate) use explore::{Exploration, Tally};
pub(crate) use open::Library;
pub(crate) use query::{Hit, Query};
pub(crate) use scan::{Scan, Visit};
