//! The index: what searches need of each block of games, in memory and on disk.

mod block;
mod cache;
mod lines;
mod packed;
mod record;
mod rows;

pub(crate) use block::{Block, Extent, Needs};
pub(super) use cache::{Cache, Entry, Index, IndexWriter, Subject};
pub(super) use lines::{Census, Lines, MainLine, OPENING_PLIES, Opening, Outline, Shelf, pawns_at_home};
pub(super) use packed::Packed;
pub(super) use record::{HEAD_BYTES, Record};
pub(super) use rows::{Row, Rows, eco_code};
