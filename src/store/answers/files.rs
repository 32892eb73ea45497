//! The files that the user trains. Progress is in the log alone, so nothing is lost with this list.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::store::{Fingerprint, Folders, real_path, versioned};

const VERSION: u64 = 1;

/// What a file is trained as: one side's repertoire, or exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Subject {
    White,
    Black,
    Exercises,
}

impl Subject {
    pub(crate) fn of_side(side: Option<Color>) -> Self {
        side.map_or(Self::Exercises, |side| side.fold_wb(Self::White, Self::Black))
    }

    pub(crate) fn side(self) -> Option<Color> {
        (self != Self::Exercises).then_some(Color::from_white(self == Self::White))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TrainedFile {
    pub(crate) path: PathBuf,
    pub(crate) subject: Subject,
    pub(crate) new_per_day: usize,
}

impl TrainedFile {
    /// Whether this is the file at `path`, however that is spelled.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        real_path(&self.path) == real_path(path)
    }
}

#[derive(Serialize, Deserialize)]
struct ListEntry {
    #[serde(flatten)]
    file: TrainedFile,
    /// Recognises the file under a new name.
    checksum: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
struct List {
    #[serde(default)]
    files: Vec<ListEntry>,
}

fn list_path(folders: &Folders) -> PathBuf {
    folders.data.join("training.json")
}

fn checksum(path: &Path) -> Option<u32> {
    if path.metadata().ok()?.len() > Fingerprint::SMALL {
        return None;
    }
    Some(crc32fast::hash(&fs::read(path).ok()?))
}

fn read(folders: &Folders) -> io::Result<Vec<ListEntry>> {
    Ok(versioned::read::<List>(&list_path(folders), VERSION)?.files)
}

/// A damaged list is set aside, since training each file once makes it again.
fn change<T>(folders: &Folders, edit: impl FnOnce(&mut Vec<ListEntry>) -> T) -> io::Result<T> {
    let path = list_path(folders);
    if read(folders).is_err_and(|error| error.kind() == io::ErrorKind::InvalidData) {
        fs::rename(&path, path.with_extension("damaged"))?;
    }
    versioned::change(&path, VERSION, |list: &mut List| edit(&mut list.files))
}

/// In the order in which they were first trained.
pub(crate) fn trained_files(folders: &Folders) -> io::Result<Vec<TrainedFile>> {
    Ok(read(folders)?.into_iter().map(|listed| listed.file).collect())
}

/// Lists a file. It takes the place of one that has gone and had its name or its contents.
pub(crate) fn remember_trained(folders: &Folders, mut file: TrainedFile) -> io::Result<()> {
    file.path = real_path(&file.path);
    let new = ListEntry { checksum: checksum(&file.path), file };
    let is_replaced = |old: &ListEntry| {
        let is_alike = old.file.path.file_name() == new.file.path.file_name()
            || (old.checksum.is_some() && old.checksum == new.checksum);
        let has_moved = is_alike && !old.file.path.exists();
        old.file.subject == new.file.subject && (old.file.is_at(&new.file.path) || has_moved)
    };
    change(folders, |files| {
        let place = files.iter().position(is_replaced).unwrap_or(files.len());
        files.retain(|old| !is_replaced(old));
        files.insert(place, ListEntry { file: new.file.clone(), checksum: new.checksum });
    })
}

/// Takes a file off the list, for one side or altogether, and says whether it was on it.
pub(crate) fn forget_trained(folders: &Folders, path: &Path, side: Option<Color>) -> io::Result<bool> {
    change(folders, |files| {
        let before = files.len();
        files.retain(|listed| {
            !listed.file.is_at(path) || (side.is_some() && listed.file.subject.side() != side)
        });
        files.len() < before
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/training-v1.json");

    fn white(path: &Path) -> TrainedFile {
        TrainedFile { path: path.to_owned(), subject: Subject::White, new_per_day: 10 }
    }

    fn names(folders: &Folders) -> Vec<String> {
        let files = trained_files(folders).unwrap();
        files.iter().map(|file| file.path.file_name().unwrap().to_string_lossy().into_owned()).collect()
    }

    #[test]
    fn version_1_opens_and_grows() {
        let (root, folders) = Folders::holding(list_path, VERSION_1);
        assert_eq!(trained_files(&folders).unwrap()[0], white(Path::new("/games/e4.pgn")));
        remember_trained(&folders, white(&root.path().join("d4.pgn"))).unwrap();
        assert_eq!(names(&folders), ["e4.pgn", "puzzles.pgn", "d4.pgn"]);
        let forget = |side| forget_trained(&folders, &root.path().join("d4.pgn"), side).unwrap();
        assert_eq!([Some(Color::Black), None, None].map(forget), [false, true, false]);
    }

    #[test]
    fn a_moved_or_renamed_file_takes_its_old_place_and_a_copy_does_not() {
        let (root, folders) = Folders::temporary();
        let [first, renamed, copy] = ["a.pgn", "b.pgn", "c.pgn"].map(|name| root.path().join(name));
        fs::write(&first, "1. e4").unwrap();
        remember_trained(&folders, white(&first)).unwrap();
        fs::rename(&first, &renamed).unwrap();
        fs::copy(&renamed, &copy).unwrap();
        for path in [&renamed, &copy, &renamed] {
            remember_trained(&folders, white(path)).unwrap();
        }
        assert_eq!(names(&folders), ["b.pgn", "c.pgn"]);
        let moved_and_edited = folders.data.join("b.pgn");
        fs::remove_file(&renamed).unwrap();
        fs::write(&moved_and_edited, "1. e4 e5 2. Nf3").unwrap();
        remember_trained(&folders, white(&moved_and_edited)).unwrap();
        assert_eq!(names(&folders), ["b.pgn", "c.pgn"]);
        assert!(trained_files(&folders).unwrap()[0].is_at(&moved_and_edited));
    }

    #[test]
    fn a_damaged_list_is_put_aside_and_a_newer_one_is_left_alone() {
        let (_root, folders) = Folders::holding(list_path, "{\"version\": 1, \"fil");
        assert!(trained_files(&folders).unwrap_err().to_string().contains("damaged"));
        remember_trained(&folders, white(Path::new("e4.pgn"))).unwrap();
        assert_eq!(names(&folders), ["e4.pgn"]);
        assert!(folders.data.join("training.damaged").exists());
        fs::write(list_path(&folders), "{\"version\": 2, \"files\": 7}").unwrap();
        assert!(remember_trained(&folders, white(Path::new("e4.pgn"))).is_err());
        assert!(fs::read_to_string(list_path(&folders)).unwrap().contains('7'));
    }
}
