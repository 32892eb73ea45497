//! The files that the start screen lists.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Folders, write_atomically};

const VERSION: u32 = 1;
const KEPT: usize = 10;

#[derive(Serialize, Deserialize)]
struct Recent {
    version: u32,
    files: Vec<PathBuf>,
}

fn list_path(folders: &Folders) -> PathBuf {
    folders.state.join("recent.json")
}

fn read(folders: &Folders) -> Option<Recent> {
    serde_json::from_slice(&std::fs::read(list_path(folders)).ok()?).ok()
}

/// Newest first.
pub(crate) fn recent_files(folders: &Folders) -> Vec<PathBuf> {
    read(folders).map(|recent| recent.files).unwrap_or_default()
}

/// A list that cannot be written is no reason to trouble the user.
pub(crate) fn remember_file(folders: &Folders, path: &Path) {
    let mut recent = read(folders).unwrap_or(Recent { version: VERSION, files: Vec::new() });
    if recent.version > VERSION || recent.files.first().is_some_and(|first| first == path) {
        return;
    }
    recent.files.retain(|file| file != path);
    recent.files.insert(0, path.to_owned());
    recent.files.truncate(KEPT);
    let _ = std::fs::create_dir_all(&folders.state);
    let _ = write_atomically(&list_path(folders), |out| Ok(serde_json::to_writer(out, &recent)?));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_and_grows() {
        let (_root, folders) =
            Folders::holding(list_path, include_str!("../../tests/fixtures/recent-v1.json"));
        remember_file(&folders, Path::new("/games/b.pgn"));
        assert_eq!(recent_files(&folders), [Path::new("/games/b.pgn"), Path::new("/games/a.pgn")]);
    }
}
