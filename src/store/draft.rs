//! A file in the making, which takes its place only when it is whole.
//!
//! It has no name until then, so a plyback that is killed meanwhile leaves nothing behind.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::{
    fingerprint::Fingerprint,
    lock::lock_folder,
    write::{Expected, SaveError, check_writable},
};

/// As many symlinks in a row as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) struct Draft {
    file: File,
    /// The file that it is meant to become, behind any symlinks.
    target: PathBuf,
}

/// The file behind any symlinks, which a rename would otherwise replace. It need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path = path.with_file_name(link);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Puts a file on the disk itself. On macOS that is a full sync, which SMB shares refuse as
/// unsupported, and there the plain one has to do.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        #[cfg(unix)]
        Err(error) if is_unsupported(&error) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    Errno::from_io_error(error)
        .is_some_and(|errno| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY].contains(&errno))
}

impl Draft {
    /// Starts the file that will be at `path`.
    pub(crate) fn of(path: &Path) -> Result<Self, SaveError> {
        check_writable(path)?;
        let target = resolved(path);
        Ok(Self { file: tempfile::tempfile_in(folder_of(&target))?, target })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Writes into it through a buffer.
    pub(crate) fn write<T, E: From<io::Error>>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut out = BufWriter::with_capacity(64 << 10, &self.file);
        let written = write(&mut out)?;
        out.flush()?;
        Ok(written)
    }

    /// Gives the file the owner and permissions of the one that it replaces. Some file systems have
    /// neither, which is no reason not to save.
    fn take_permissions(&self, file: &File) {
        let Ok(old) = self.target.metadata() else { return };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            if fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
                let _ = fchown(file, None, Some(old.gid()));
            }
        }
        let _ = file.set_permissions(old.permissions());
    }

    /// The draft on the disk itself, under a hidden name. Linux can name the file, and other systems
    /// need a copy.
    fn named(&self) -> io::Result<TempPath> {
        let mut names = tempfile::Builder::new();
        names.prefix(".plyback-").suffix(".draft");
        #[cfg(target_os = "linux")]
        {
            use std::os::fd::AsRawFd;

            use rustix::fs::{AtFlags, CWD, linkat};
            self.take_permissions(&self.file);
            // Syncing first keeps short the time in which a kill would leave the name behind.
            sync(&self.file)?;
            let handle = format!("/proc/self/fd/{}", self.file.as_raw_fd());
            let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            if let Ok(linked) = names.make_in(folder_of(&self.target), link) {
                // The new link has changed the file again.
                sync(&self.file)?;
                return Ok(linked.into_temp_path());
            }
        }
        let (mut copy, name) =
            names.make_in(folder_of(&self.target), |name| File::create_new(name))?.into_parts();
        self.take_permissions(&copy);
        (&self.file).rewind()?;
        io::copy(&mut &self.file, &mut copy)?;
        sync(&copy)?;
        Ok(name)
    }

    /// Puts the draft in its place, if what is there is `expected`, and returns its fingerprint.
    /// After a refusal the draft is still whole.
    pub(crate) fn commit(&self, expected: &Expected) -> Result<Fingerprint, SaveError> {
        // All that is slow comes first, so that nothing stands between the check and the rename.
        let name = self.named()?;
        let _lock = lock_folder(folder_of(&self.target))?;
        check_writable(&self.target)?;
        expected.check(&self.target)?;
        self.rename(name)?;
        Ok(Fingerprint::of_file(&self.target)?)
    }

    /// Puts the draft in its place with no lock and no check, which plyback's own files do not need.
    pub(super) fn commit_unchecked(&self) -> io::Result<()> {
        self.rename(self.named()?)
    }

    fn rename(&self, mut name: TempPath) -> io::Result<()> {
        // Unlike tempfile's own rename, this one replaces a file that is open on Windows too.
        fs::rename(&name, &self.target)?;
        name.disable_cleanup(true);
        if cfg!(unix) {
            let _ = File::open(folder_of(&self.target)).and_then(|folder| sync(&folder));
        }
        Ok(())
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
        Ok(self.target)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_is_unsupported_is_tried_another_way() {
        assert!(is_unsupported(&rustix::io::Errno::NOTSUP.into()));
        assert!(!is_unsupported(&rustix::io::Errno::IO.into()));
    }
}
