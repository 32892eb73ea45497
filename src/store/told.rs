//! Advice that a user gets only once.

use std::fs;

use super::Folders;

pub(crate) const STOCKFISH_ADVICE: &str = "Stockfish would judge more truly than the built-in engine. \
    It is free, from stockfishchess.org or your package manager, and plyback finds it by itself.";

/// True the first time that it is asked with this name. Advice that cannot be noted is not given,
/// as it would then come every time.
pub(crate) fn is_first_time(folders: &Folders, name: &str) -> bool {
    let folder = folders.state.join("told");
    fs::create_dir_all(&folder).and_then(|()| fs::File::create_new(folder.join(name))).is_ok()
}
