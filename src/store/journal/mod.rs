//! The journal of unsaved work. Each open file that has any keeps one.

mod format;
mod lock;
mod recovery;
#[cfg(test)]
mod tests;
mod work;
mod writer;

pub(crate) use recovery::{Interrupted, find_interrupted};
pub(crate) use work::{Checksums, Cursor, EditedGame, Header, Keeper, Removal, Seats, Slot, Spot, Work};
pub(crate) use writer::{Journal, Journals};
