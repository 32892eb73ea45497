//! What one game may hold. Each is far above the largest repertoire, and keeps memory bounded.

pub(super) const GAME_BYTES: usize = 16 << 20;
pub(super) const GAME_MOVES: usize = 500_000;
pub(super) const NESTING: usize = 10_000;
/// Moves, comments, NAGs and parentheses together.
pub(super) const GAME_TOKENS: usize = 2_000_000;
/// Usual tags such as `Event` do not count.
pub(super) const TAGS: usize = 1_000;
/// More of a game's problems would bury the first ones, which cause the rest.
pub(super) const PROBLEMS_SHOWN: usize = 25;

/// An archive may unpack to this much, and beyond it to [`UNPACKED_RATIO`] times the bytes read from it.
pub(super) const UNPACKED_FREELY: u64 = 16 << 20;
/// Real games pack to a fifth or a tenth of their size.
pub(super) const UNPACKED_RATIO: u64 = 100;
