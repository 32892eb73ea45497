//! The index: what searches need of each block of games, in memory and on disk.

mod block;
mod cache;
mod departures;
mod lines;
mod losses;
mod openings;
mod packed;
mod record;
mod replay;
mod rows;
mod tracing;
mod tree;

pub(crate) use block::{Block, Extent, Needs};
pub(super) use cache::{Cache, CacheEntry, Index, IndexWriter, Subject};
pub(super) use departures::{Departures, GonePawns, pawns_at_home};
pub(super) use lines::{Census, Lines, MainLine, OPENING_PLIES, Outline};
pub(super) use losses::Losses;
pub(super) use openings::{OpeningNames, comparable_name};
pub(super) use packed::{Packed, Sort};
pub(super) use record::{HEAD_BYTES, Record};
pub(super) use replay::{Placement, Replay, SLOTS, Step, pawn_slots, slot_of};
pub(super) use rows::{Row, Rows, eco_code};
pub(super) use tree::{Occurrence, Tree};
