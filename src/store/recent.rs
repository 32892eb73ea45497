//! The files that the user had open, and where each was left. Both are short lists, the newest first.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{Folders, write_atomically};

const RECENT: List = List { file: "recent.json", version: 1, field: "files", kept: 10 };
const BOOKMARKS: List = List { file: "bookmarks.json", version: 1, field: "bookmarks", kept: 200 };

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

/// A JSON file in the state folder.
struct List {
    file: &'static str,
    version: u64,
    field: &'static str,
    kept: usize,
}

impl List {
    /// The items, and whether a later plyback wrote them.
    fn read<T: DeserializeOwned>(&self, folders: &Folders) -> (Vec<T>, bool) {
        let bytes = fs::read(folders.state.join(self.file)).unwrap_or_default();
        let stored: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let items = Vec::deserialize(&stored[self.field]).unwrap_or_default();
        (items, stored["version"].as_u64() > Some(self.version))
    }

    /// A list that cannot be written is no reason to trouble the user.
    fn put_first<T>(&self, folders: &Folders, new: T, path_of: fn(&T) -> &Path)
    where
        T: Serialize + DeserializeOwned + PartialEq,
    {
        let (mut items, is_newer) = self.read(folders);
        // JSON cannot hold a path that is not UTF-8.
        if is_newer || items.first() == Some(&new) || path_of(&new).to_str().is_none() {
            return;
        }
        items.retain(|old| path_of(old) != path_of(&new));
        items.insert(0, new);
        items.truncate(self.kept);
        let stored = json!({ "version": self.version, self.field: items });
        let _ = fs::create_dir_all(&folders.state);
        let _ = write_atomically(&folders.state.join(self.file), |out| write!(out, "{stored}"));
    }
}

pub(crate) fn recent_files(folders: &Folders) -> Vec<PathBuf> {
    RECENT.read(folders).0
}

pub(crate) fn remember_file(folders: &Folders, path: &Path) {
    RECENT.put_first(folders, path.to_owned(), |path| path);
}

impl Bookmark {
    /// The newest bookmark in any of these files.
    pub(crate) fn find(folders: &Folders, is_wanted: impl Fn(&Path) -> bool) -> Option<Self> {
        BOOKMARKS.read(folders).0.into_iter().find(|bookmark: &Self| is_wanted(&bookmark.path))
    }

    pub(crate) fn store(self, folders: &Folders) {
        BOOKMARKS.put_first(folders, self, |bookmark| &bookmark.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_files_of_version_1_open_and_grow() {
        let fixture = include_str!("../../tests/fixtures/recent-v1.json");
        let (_root, folders) = Folders::holding(|folders| folders.state.join(RECENT.file), fixture);
        remember_file(&folders, Path::new("/games/b.pgn"));
        assert_eq!(recent_files(&folders), [Path::new("/games/b.pgn"), Path::new("/games/a.pgn")]);
    }

    #[test]
    fn bookmarks_of_version_1_open_whole_and_grow() {
        let fixture = include_str!("../../tests/fixtures/bookmarks-v1.json");
        let (_root, folders) = Folders::holding(|folders| folders.state.join(BOOKMARKS.file), fixture);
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
