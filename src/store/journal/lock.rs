//! The lock that tells other runs that the owner of some journals is alive.

use std::{
    cell::RefCell,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// One lock stands for all the journals of a run, which may have more files open than the system
/// allows handles. A journal's name is that of its run up to the first dot.
pub(crate) struct RunLock {
    pub(super) path: PathBuf,
    held: RefCell<Option<File>>,
}

/// The lock file of the run that a journal belongs to.
pub(super) fn lock_path(journal: &Path) -> PathBuf {
    journal.with_file_name(journal.file_prefix().unwrap_or_default()).with_extension("lock")
}

impl RunLock {
    /// Only names the lock file. [`Self::take`] locks it.
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, held: RefCell::default() }
    }

    /// Fails if another run has it. A lock file that someone has deleted is made again.
    pub(super) fn take(&self) -> io::Result<()> {
        if self.held.borrow().is_none() || !self.path.exists() {
            // Windows refuses to lock a file that is open for appending only.
            let file = File::options().create(true).truncate(false).write(true).open(&self.path)?;
            file.try_lock()?;
            self.held.replace(Some(file));
        }
        Ok(())
    }
}

/// The file goes with the run's last journal, so that no journal is ever found without an owner.
impl Drop for RunLock {
    fn drop(&mut self) {
        let Some(folder) = self.held.take().and(self.path.parent()) else { return };
        let mut others = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        if !others.any(|other| is_journal(&other) && lock_path(&other) == self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub(super) fn is_journal(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "journal")
}
