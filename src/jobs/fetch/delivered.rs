//! The games that a file has ever been given, so that one which the user deleted stays deleted.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    game::Tags,
    sites::address_of,
    store::{real_path, write_atomically},
};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Delivered {
    version: u32,
    pub(super) games: BTreeSet<String>,
}

/// The games of a broadcast may share one address.
pub(super) fn key_of(tags: &Tags) -> Option<String> {
    let [white, black, round] = ["White", "Black", "Round"].map(|name| tags.known(name).unwrap_or_default());
    Some(format!("{}|{white}|{black}|{round}", address_of(tags)?))
}

impl Delivered {
    pub(super) fn path(data: &Path, file: &Path) -> PathBuf {
        let key = crc32fast::hash(real_path(file).as_os_str().as_encoded_bytes());
        data.join("fetched").join(format!("{key:08x}.json"))
    }

    /// A record that is missing or damaged can only bring a deleted game back.
    pub(super) fn load(path: &Path) -> Self {
        fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub(super) fn store(&mut self, path: &Path) -> io::Result<()> {
        if self.version > VERSION {
            return Ok(());
        }
        self.version = VERSION;
        path.parent().map(fs::create_dir_all).transpose()?;
        write_atomically(path, |out| Ok(serde_json::to_writer(out, self)?)).map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn the_stored_record_still_names_its_game() {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/delivered-1.json");
        let tags = game("[Site \"https://lichess.org/abcd1234\"][White \"anna\"][Black \"per\"] *").tags;
        assert!(Delivered::load(&fixture).games.contains(&key_of(&tags).unwrap()));
    }
}
