//! A file in the making, which takes its place only when it is whole.
//!
//! On Linux it has no name until then, so a killed plyback leaves nothing. Elsewhere it has a
//! hidden name, and the next write into that folder sweeps away what dead writers left.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{
    Fingerprint,
    lock::FolderLock,
    write::{Expected, SaveError, check_writable},
};

const HIDDEN_PREFIX: &str = ".plyback-";
const HIDDEN_SUFFIX: &str = ".draft";
/// As many symlinks in a row as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) struct Draft {
    /// Locked for as long as the draft lives, which tells a sweep to leave it.
    file: File,
    hidden_name: Option<PathBuf>,
    /// The file that it is meant to become, behind any symlinks.
    target: PathBuf,
}

/// The file behind any symlinks, which a rename would otherwise replace. It need not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path = path.with_file_name(link);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

fn new_hidden_name(folder: &Path) -> PathBuf {
    folder.join(format!("{HIDDEN_PREFIX}{:016x}{HIDDEN_SUFFIX}", fastrand::u64(..)))
}

/// Except on NTFS, Windows renames nothing onto an open file, and plyback may still be reading this one.
/// It does let an open file step aside. After a crash in between, that name holds the old file.
fn replace(draft: &Path, target: &Path) -> io::Result<()> {
    match fs::rename(draft, target) {
        Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
            let aside = target.with_added_extension(format!("{:08x}.old", fastrand::u32(..)));
            fs::rename(target, &aside).map_err(|_| error)?;
            if let Err(error) = fs::rename(draft, target) {
                let stranded = |_| io::Error::other(format!("{error}; the old file is {}", aside.display()));
                fs::rename(&aside, target).map_err(stranded)?;
                return Err(error);
            }
            let _ = fs::remove_file(aside);
            Ok(())
        }
        renamed => renamed,
    }
}

/// Removes the drafts whose writers have died.
fn sweep(folder: &Path, _lock: &FolderLock) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(HIDDEN_PREFIX)
            && name.ends_with(HIDDEN_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Draft {
    /// Starts the file that will be at `path`.
    pub(crate) fn of(path: &Path) -> Result<Self, SaveError> {
        check_writable(path)?;
        let target = resolved(path);
        let folder = folder_of(&target);
        let lock = FolderLock::take(folder)?;
        sweep(folder, &lock);
        let draft = match nameless::create(folder) {
            Some(file) => Self { file, hidden_name: None, target },
            None => Self::hidden(target)?,
        };
        let _ = draft.file.try_lock();
        // A private file must not be open to others while it is written.
        draft.take_permissions();
        Ok(draft)
    }

    fn hidden(target: PathBuf) -> io::Result<Self> {
        let name = new_hidden_name(folder_of(&target));
        let file = File::options().read(true).write(true).create_new(true).open(&name)?;
        Ok(Self { file, hidden_name: Some(name), target })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Some file systems have no owners or permissions, which is no reason not to save.
    fn take_permissions(&self) {
        let Ok(old) = self.target.metadata() else { return };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            if fchown(&self.file, Some(old.uid()), Some(old.gid())).is_err() {
                let _ = fchown(&self.file, None, Some(old.gid()));
            }
        }
        let _ = self.file.set_permissions(old.permissions());
    }

    /// Puts the draft in its place, if what is there is `expected`, and returns its fingerprint.
    /// After a refusal the draft is still whole.
    pub(crate) fn commit(&mut self, expected: &Expected) -> Result<Fingerprint, SaveError> {
        self.file.sync_all()?;
        let target = self.target.clone();
        let _lock = FolderLock::take(folder_of(&target))?;
        check_writable(&target)?;
        self.take_permissions();
        // Naming comes first, so that nothing slow stands between the check and the rename.
        let name = self.name()?;
        expected.check(&target)?;
        replace(&name, &target)?;
        self.hidden_name = None;
        // A lock on Windows keeps every other reader out.
        let _ = self.file.unlock();
        if cfg!(unix) {
            let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        }
        Ok(Fingerprint::of_file(&target)?)
    }

    /// Keeps a refused draft beside the file that it was meant for: `a.pgn` gives `a-2.pgn`.
    pub(crate) fn commit_beside(mut self) -> Result<PathBuf, SaveError> {
        let refused = self.target.clone();
        for number in 2.. {
            let mut name = refused.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            self.target = refused.with_file_name(name);
            self.target.add_extension(refused.extension().unwrap_or_default());
            if self.target.symlink_metadata().is_ok() {
                continue;
            }
            match self.commit(&Expected::Absent) {
                Ok(_) => break,
                Err(SaveError::Exists) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.target.clone())
    }

    fn name(&mut self) -> io::Result<PathBuf> {
        if let Some(name) = &self.hidden_name {
            return Ok(name.clone());
        }
        let name = new_hidden_name(folder_of(&self.target));
        nameless::link(&self.file, &name)?;
        self.hidden_name = Some(name.clone());
        // Btrfs does not sync a file that has no name.
        self.file.sync_data()?;
        Ok(name)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(name) = &self.hidden_name {
            let _ = fs::remove_file(name);
        }
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn handle_path(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    /// Gives none where the file system has no such files, or `/proc` is not there to name them.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        Path::new(&handle_path(&file)).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_draft_has_no_name_that_a_kill_could_leave() {
        let folder = tempfile::tempdir().unwrap();
        let draft = Draft::of(&folder.path().join("a.pgn")).unwrap();
        draft.file().write_all(b"half").unwrap();
        assert!(names(folder.path()).is_empty());
    }

    #[test]
    fn a_dead_writers_draft_is_swept_and_a_living_ones_is_not() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(new_hidden_name(folder.path()), "dead").unwrap();
        let mut living = Draft::hidden(folder.path().join("a.pgn")).unwrap();
        living.file().try_lock().unwrap();
        Draft::of(&folder.path().join("b.pgn")).unwrap().commit(&Expected::Absent).unwrap();
        living.commit(&Expected::Absent).unwrap();
        assert_eq!(names(folder.path()), ["a.pgn", "b.pgn"]);
    }

    #[test]
    fn a_refused_draft_can_be_kept_under_a_free_name() {
        let folder = tempfile::tempdir().unwrap();
        let mut draft = Draft::of(&folder.path().join("a.pgn")).unwrap();
        draft.file().write_all(b"ours").unwrap();
        fs::write(folder.path().join("a.pgn"), "theirs").unwrap();
        fs::write(folder.path().join("a-2.pgn"), "older").unwrap();
        assert!(matches!(draft.commit(&Expected::Absent), Err(SaveError::Exists)));
        assert_eq!(fs::read_to_string(draft.commit_beside().unwrap()).unwrap(), "ours");
        assert_eq!(names(folder.path()), ["a-2.pgn", "a-3.pgn", "a.pgn"]);
    }
}
