//! PGN in and out. Bytes are split into games, decoded, tidied into standard PGN, and read with
//! pgn-reader. What cannot be played stays with its game as text.

mod archive;
mod batch;
mod clean;
mod comment;
mod dialect;
mod encoding;
mod format;
mod header;
mod lex;
mod limits;
mod outcome;
mod parallel;
mod play;
mod problem;
mod read;
mod repair;
mod source;
mod split;
mod stream;
mod suggest;
mod tag_names;
mod tidy;
mod write;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub(crate) use archive::{Counted, Packing};
pub(crate) use batch::{Batch, Origin, Piece, PieceKind};
pub(crate) use clean::Course;
pub(crate) use encoding::{ReadOptions, encode, encoding_named};
pub(crate) use format::{Format, Record, RecordReader, Records};
pub(crate) use lex::{forfeit, is_tag_name, parse_result};
pub(crate) use parallel::{cores, map_batches};
pub(crate) use problem::{Problem, Remark, Severity};
pub(crate) use read::{Reader, Reading, read_game, read_text, tags_of};
pub(crate) use repair::{replace_move, suggested_repair, take_up_unread};
pub(crate) use source::{Opened, SAMPLES, Source, SourceError};
pub(crate) use stream::Batches;
pub(crate) use write::{SpelledMoves, to_pgn, write_game};
