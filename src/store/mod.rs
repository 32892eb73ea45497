//! What plyback keeps on disk: settings, journals, recent files, and the user's own PGN.

pub(crate) mod answers;
mod draft;
mod fingerprint;
mod folders;
mod journal;
mod lock;
mod looks;
mod paths;
mod people;
mod recent;
mod save;
mod settings;
mod text;
mod told;
mod versioned;
mod write;

pub(crate) use draft::{Draft, sync};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use folders::Folders;
pub(crate) use journal::{
    Checksums, Cursor, EditedGame, Header, Interrupted, Journal, Journals, Keeper, Removal, Seats, Slot,
    Spot, Work, find_interrupted,
};
pub(crate) use looks::{Blocks, PieceStyle, Theme};
pub(crate) use paths::{FileKind, complete_path, expand_home, find_pgn, real_path};
pub(crate) use people::{Person, SeenGames, as_file_name};
pub(crate) use recent::{Bookmark, LeftOn, recent_files, remember_file};
pub(crate) use save::{Original, Rewrite, Splice, check_game, check_readable};
pub(crate) use settings::{MoveList, Setting, SettingError, Settings};
pub(crate) use text::Text;
pub(crate) use told::{STOCKFISH_ADVICE, is_first_time};
pub(crate) use write::{
    Expected, SaveError, append_to_version, check_writable, is_archive, until_unchanged, write_atomically,
    write_safely,
};
