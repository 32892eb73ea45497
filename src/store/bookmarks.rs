//! Where the user left each file, so that it opens there again.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Folders, write_atomically};

const VERSION: u32 = 1;
const KEPT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LeftOn {
    Board,
    List,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) path: PathBuf,
    /// The game's index in the file, from 0.
    pub(crate) game: usize,
    /// See `Checksums::names`. It tells whether the game is still at that index.
    pub(crate) names: u32,
    /// See `Line::turns`.
    pub(crate) turns: Vec<(usize, usize)>,
    pub(crate) ply: usize,
    pub(crate) flipped: bool,
    pub(crate) screen: LeftOn,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// The newest first.
    #[serde(default)]
    bookmarks: Vec<Bookmark>,
}

fn file(folders: &Folders) -> PathBuf {
    folders.state.join("bookmarks.json")
}

fn read(folders: &Folders) -> Stored {
    let bytes = fs::read(file(folders)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or(Stored { version: VERSION, bookmarks: Vec::new() })
}

impl Bookmark {
    /// The newest bookmark in any of these files.
    pub(crate) fn find(folders: &Folders, is_wanted: impl Fn(&Path) -> bool) -> Option<Self> {
        read(folders).bookmarks.into_iter().find(|bookmark| is_wanted(&bookmark.path))
    }

    /// A bookmark that cannot be written is no reason to trouble the user.
    pub(crate) fn store(self, folders: &Folders) {
        let mut stored = read(folders);
        if stored.version > VERSION || stored.bookmarks.first() == Some(&self) {
            return;
        }
        stored.bookmarks.retain(|bookmark| bookmark.path != self.path);
        stored.bookmarks.insert(0, self);
        stored.bookmarks.truncate(KEPT);
        let _ = fs::create_dir_all(&folders.state);
        let _ = write_atomically(&file(folders), |out| Ok(serde_json::to_writer(out, &stored)?));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_whole_and_grows() {
        let (_root, folders) = Folders::holding(file, include_str!("../../tests/fixtures/bookmarks-v1.json"));
        let club = Bookmark {
            path: "/games/club.pgn".into(),
            game: 2,
            names: 7,
            turns: vec![(1, 1)],
            ply: 3,
            flipped: true,
            screen: LeftOn::Board,
        };
        let other = Bookmark { path: "/games/other.pgn".into(), ..club.clone() };
        other.clone().store(&folders);
        assert_eq!(Bookmark::find(&folders, |path| path.ends_with("club.pgn")), Some(club));
        assert_eq!(Bookmark::find(&folders, |_| true), Some(other));
    }
}
