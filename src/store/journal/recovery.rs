//! Finds the journals of runs that died, and reads them.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    Work,
    format::{self, Parsed},
    lock::{RunLock, is_journal, lock_path},
};
use crate::{order::OrderBy, store::Folders};

/// A dead run's journals, locked so that no other plyback takes them meanwhile.
pub(crate) struct Interrupted {
    /// One for each file, in the order in which the run began them.
    pub(crate) journals: Vec<LeftJournal>,
    _lock: RunLock,
}

pub(crate) struct LeftJournal {
    path: PathBuf,
    pub(crate) work: Work,
    pub(crate) modified: Option<SystemTime>,
}

impl LeftJournal {
    pub(crate) fn discard(&self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Interrupted {
    pub(crate) fn modified(&self) -> Option<SystemTime> {
        self.journals.iter().filter_map(|journal| journal.modified).max()
    }
}

#[derive(Default)]
pub(crate) struct Recovered {
    /// The newest first.
    pub(crate) runs: Vec<Interrupted>,
    /// A sentence for each journal that was set aside.
    pub(crate) notices: Vec<String>,
}

impl Recovered {
    /// Copies a journal out of the way and says so. Returns whether the copy was made.
    fn set_aside(&mut self, path: &Path, why: &str, postscript: &str) -> bool {
        let aside = path.with_extension("set-aside");
        let copied = fs::copy(path, &aside);
        let (path, aside) = (path.display(), aside.display());
        self.notices.push(match &copied {
            Ok(_) => format!("A journal of unsaved work {why}. It was set aside as {aside}.{postscript}"),
            Err(error) => format!("The journal {path} {why}, and could not be set aside: {error}"),
        });
        copied.is_ok()
    }

    fn read(&mut self, path: PathBuf) -> Option<LeftJournal> {
        let bytes = fs::read(&path).ok()?;
        let work = match format::parse(&bytes) {
            Parsed::Whole(work) => work,
            Parsed::Damaged(work) if !work.is_empty() => {
                // The copy shows that an earlier start has told the user already.
                if !path.with_extension("set-aside").exists() {
                    self.set_aside(&path, "is damaged", " What could be read of it is offered next.");
                }
                work
            }
            unusable => {
                let is_newer = matches!(unusable, Parsed::Newer);
                let why = if is_newer { "comes from a newer plyback" } else { "is damaged" };
                if self.set_aside(&path, why, "") {
                    let _ = fs::remove_file(&path);
                }
                return None;
            }
        };
        let modified = path.metadata().and_then(|metadata| metadata.modified()).ok();
        Some(LeftJournal { path, work, modified })
    }
}

pub(crate) fn find_interrupted(folders: &Folders) -> Recovered {
    let mut by_run = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    let paths = fs::read_dir(folders.journals()).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in paths.filter(|path| is_journal(path)) {
        by_run.entry(lock_path(&path)).or_default().push(path);
    }
    let mut recovered = Recovered::default();
    for (lock, mut paths) in by_run {
        let lock = RunLock::at(lock);
        // Whoever holds the lock is alive.
        if lock.take().is_err() {
            continue;
        }
        paths.order_by_key(|path| (path.as_os_str().len(), path.clone()));
        let journals: Vec<_> = paths.into_iter().filter_map(|path| recovered.read(path)).collect();
        if !journals.is_empty() {
            recovered.runs.push(Interrupted { journals, _lock: lock });
        }
    }
    recovered.runs.order_by_key(|run| Reverse(run.modified()));
    recovered
}
