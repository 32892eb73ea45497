//! The time for which a file has all of a player's games, so that a fetch need not ask for it again.
//!
//! The file's newest game cannot tell that: there may be gaps before it. So this is remembered in the
//! cache, and believed only while the file still has as many games of that time.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::store::write_atomically;

const VERSION: u32 = 1;

/// Times are in seconds from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Covered {
    version: u32,
    pub(super) from: i64,
    pub(super) to: i64,
    games: usize,
}

impl Covered {
    /// `began` has the time of each of the player's games in the file.
    pub(super) fn new(from: i64, to: i64, began: &[i64]) -> Self {
        let games = began.iter().filter(|time| (from..=to).contains(time)).count();
        Self { version: VERSION, from, to, games }
    }

    pub(super) fn path(cache: &Path, origin: &str, player: &str, file: &Path) -> PathBuf {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        let key = crc32fast::hash(&[origin.as_bytes(), file.as_os_str().as_encoded_bytes()].concat());
        cache.join("fetched").join(format!("{}-{key:08x}.json", player.to_ascii_lowercase()))
    }

    pub(super) fn load(path: &Path, began: &[i64]) -> Option<Self> {
        let stored: Self = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (stored == Self::new(stored.from, stored.to, began)).then_some(stored)
    }

    /// A failure only makes the next fetch longer.
    pub(super) fn store(self, path: &Path) {
        if path.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok()) {
            let _ = write_atomically(path, |out| Ok(serde_json::to_writer(out, &self)?));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_record_holds_only_while_the_file_has_its_games() {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/fetched-1.json");
        assert_eq!(Covered::load(&fixture, &[10, 20, 99]), Some(Covered::new(0, 20, &[10, 20])));
        assert_eq!(Covered::load(&fixture, &[20, 99]), None);
    }
}
