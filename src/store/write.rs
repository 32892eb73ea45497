//! The one safe write, which every file of the user's goes through.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::{Draft, Fingerprint};
use crate::pgn::Packing;

/// Kinds of file that people expect a chess program to write, and that plyback cannot.
const FOREIGN_EXTENSIONS: [&str; 14] =
    ["pdf", "doc", "docx", "odt", "rtf", "epub", "xls", "xlsx", "jpg", "jpeg", "cbh", "cbv", "si4", "si5"];

/// One writer succeeds in each attempt, so this many can add to a file at once.
const ATTEMPTS: usize = 50;

/// What must be at a path at the moment of the rename.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Absent,
    /// The file as it was read. If it has gone, nothing can be lost, and it is written anew.
    Unchanged(Fingerprint),
    Anything,
}

/// Why a file was not written. Each reads as a clause after the file's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("it exists already")]
    Exists,
    #[error("it has changed on disk since it was opened")]
    Changed,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is an archive, which plyback never writes into")]
    Archive,
    #[error("plyback cannot write .{0} files")]
    Foreign(&'static str),
    #[error("its encoding, {}, cannot hold all of your text", .0.name())]
    Encoding(&'static encoding_rs::Encoding),
    #[error("some of it is not in {}, and would be garbled for good", .0.name())]
    Undecodable(&'static encoding_rs::Encoding),
    #[error("the change would run two of its games together")]
    Miscounted,
    #[error("plyback could not read a game of it again: {0}")]
    Unreadable(String),
    /// The games that were not edited cannot be copied.
    #[error("its other games can no longer be read: {0}")]
    SourceLost(String),
    #[error("the disk is full")]
    Full,
    #[error("{0}")]
    Io(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::Full,
            ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Io(error),
        }
    }
}

impl Expected {
    /// Whatever is at the path now.
    pub(crate) fn as_it_is(path: &Path) -> io::Result<Self> {
        match Fingerprint::of_file(path) {
            Ok(fingerprint) => Ok(Self::Unchanged(fingerprint)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::Absent),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn check(&self, path: &Path) -> Result<(), SaveError> {
        match self {
            Self::Absent if path.try_exists()? => Err(SaveError::Exists),
            Self::Unchanged(_) => {
                let now = Self::as_it_is(path)?;
                if now == *self || now == Self::Absent { Ok(()) } else { Err(SaveError::Changed) }
            }
            Self::Absent | Self::Anything => Ok(()),
        }
    }
}

pub(crate) fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut magic = [0; 4];
    if path.is_file() {
        let _ = File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    }
    let packed_extensions = ["zst", "gz", "zip", "bz2", "xz", "7z", "rar"];
    packed_extensions.iter().any(|packed| extension.eq_ignore_ascii_case(packed))
        || Packing::of(&magic).is_some()
}

/// Refuses what a rename would replace although it must not be written.
pub(crate) fn check_writable(path: &Path) -> Result<(), SaveError> {
    if is_archive(path) {
        return Err(SaveError::Archive);
    }
    let extension = path.extension().unwrap_or_default();
    if let Some(foreign) = FOREIGN_EXTENSIONS.iter().find(|foreign| extension.eq_ignore_ascii_case(foreign)) {
        return Err(SaveError::Foreign(foreign));
    }
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder").into());
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file").into());
    }
    // The permission bits alone do not show that a file is another user's.
    let opened = File::options().write(true).open(path);
    let is_denied = opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied);
    if is_denied || metadata.permissions().readonly() {
        return Err(SaveError::ReadOnly);
    }
    Ok(())
}

/// Starts a draft, but spares the writing where the path already holds what is not `expected`.
pub(super) fn draft_for(path: &Path, expected: &Expected) -> Result<Draft, SaveError> {
    let draft = Draft::of(path)?;
    expected.check(path)?;
    Ok(draft)
}

/// Writes a whole file, and returns its fingerprint. After any failure or crash the path holds the
/// old file or the new one, whole, with its permissions.
pub(crate) fn write_safely(
    path: &Path,
    expected: &Expected,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Fingerprint, SaveError> {
    let draft = draft_for(path, expected)?;
    draft.write(write)?;
    draft.commit(expected)
}

/// Repeats a write that starts from the file as it is, while other writers come first.
pub(crate) fn until_unchanged(
    mut write: impl FnMut() -> Result<Fingerprint, SaveError>,
) -> Result<Fingerprint, SaveError> {
    for _ in 1..ATTEMPTS {
        match write() {
            Err(SaveError::Changed | SaveError::Exists) => {}
            written => return written,
        }
    }
    write()
}

/// Adds bytes on a line of their own, if the file is still as `expected`.
pub(crate) fn append_to_version(
    path: &Path,
    expected: &Expected,
    added: &[u8],
) -> Result<Fingerprint, SaveError> {
    write_safely(path, expected, |out| {
        if *expected != Expected::Absent {
            let mut old = File::open(path)?;
            if io::copy(&mut old, out)? > 0 && last_byte(&mut old)? != b'\n' {
                out.write_all(b"\n")?;
            }
        }
        out.write_all(added)
    })
}

pub(super) fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last[0])
}

/// Writes one of plyback's own small files whole, without a check for changes.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let draft = Draft::of(path).map_err(io::Error::other)?;
    draft.write(write)?;
    draft.commit_unchecked()
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::Barrier};

    use super::*;

    #[test]
    fn of_writers_that_finish_together_one_wins() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.pgn");
        for round in 0..10 {
            let expected = Expected::as_it_is(&path).unwrap();
            let drafts: Vec<_> = (0..4).map(|_| Draft::of(&path).unwrap()).collect();
            let together = Barrier::new(drafts.len());
            let winners: Vec<_> = std::thread::scope(|scope| {
                let spawn = |(writer, draft): (usize, Draft)| {
                    write!(draft.file(), "{round} {writer}").unwrap();
                    let (expected, together) = (&expected, &together);
                    scope.spawn(move || {
                        together.wait();
                        draft.commit(expected)
                    })
                };
                let writers: Vec<_> = drafts.into_iter().enumerate().map(spawn).collect();
                writers.into_iter().filter_map(|writer| writer.join().unwrap().ok()).collect()
            });
            assert_eq!(winners, [Fingerprint::of_file(&path).unwrap()]);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_change_during_the_write_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.pgn");
        let first = write_safely(&path, &Expected::Absent, |out| out.write_all(b"first")).unwrap();
        let written = write_safely(&path, &Expected::Unchanged(first), |_| fs::write(&path, "theirs"));
        assert!(matches!(written, Err(SaveError::Changed)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    }
}
