//! What plyback keeps on disk: settings, journals, recent files, and the user's own PGN.

mod fingerprint;
mod folders;
mod journal;
mod looks;
mod paths;
mod recent;
mod recovery;
mod save;
mod settings;
mod text;

pub(crate) use fingerprint::Fingerprint;
pub(crate) use folders::Folders;
pub(crate) use journal::{Cursor, Header, Journal, Record, Seats, Slot};
pub(crate) use looks::{PieceStyle, Theme};
pub(crate) use paths::{complete_path, expand_home, find_pgn, with_extension};
pub(crate) use recent::{recent_files, remember_file};
pub(crate) use recovery::{Interrupted, Work, find_interrupted};
pub(crate) use save::{
    Original, Rewrite, SaveError, Splice, check_writable, is_archive, save, write_atomically,
};
pub(crate) use settings::{KeyBinding, Settings};
pub(crate) use text::Text;
