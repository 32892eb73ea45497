//! Finds the journals of runs that died, and reads them.

use std::{
    cmp::Reverse,
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    Work,
    format::{self, Parsed},
    writer::{lock, remove},
};
use crate::store::Folders;

/// A dead run's journal, locked so that no other plyback takes it meanwhile.
pub(crate) struct Interrupted {
    path: PathBuf,
    lock: File,
    pub(crate) work: Work,
    pub(crate) modified: Option<SystemTime>,
}

impl Interrupted {
    pub(crate) fn discard(self) {
        remove(&self.path, Some(self.lock));
    }
}

#[derive(Default)]
pub(crate) struct Recovered {
    /// The newest first.
    pub(crate) journals: Vec<Interrupted>,
    /// A sentence for each journal that was set aside.
    pub(crate) notices: Vec<String>,
}

impl Recovered {
    /// Copies a journal out of the way and says so. Returns whether the copy was made.
    fn set_aside(&mut self, path: &Path, why: &str, postscript: &str) -> bool {
        let aside = path.with_extension("set-aside");
        let copied = fs::copy(path, &aside);
        self.notices.push(match &copied {
            Ok(_) => {
                format!(
                    "A journal of unsaved work {why}. It was set aside as {}.{postscript}",
                    aside.display()
                )
            }
            Err(error) => {
                format!("The journal {} {why}, and could not be set aside: {error}", path.display())
            }
        });
        copied.is_ok()
    }

    fn take_in(&mut self, path: PathBuf) {
        // Whoever holds the lock is alive.
        let Ok(lock) = lock(&path) else { return };
        let Ok(bytes) = fs::read(&path) else { return };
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
                    remove(&path, Some(lock));
                }
                return;
            }
        };
        let modified = path.metadata().and_then(|metadata| metadata.modified()).ok();
        self.journals.push(Interrupted { path, lock, work, modified });
    }
}

pub(crate) fn find_interrupted(folders: &Folders) -> Recovered {
    let mut recovered = Recovered::default();
    for entry in fs::read_dir(folders.journals()).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| extension == "journal") {
            recovered.take_in(path);
        }
    }
    recovered.journals.sort_by_key(|journal| Reverse(journal.modified));
    recovered
}
