//! A running viewer's journal.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Cursor, Work, format};
use crate::store::{Folders, write_atomically};

/// The journal is written afresh when it holds this much more than the work needs.
const SLACK: u64 = 4 << 20;

/// Takes the lock that tells other runs that a journal's owner is alive.
pub(super) fn lock(journal: &Path) -> io::Result<File> {
    // The lock is a file of its own, because rewriting the journal replaces that one. Windows
    // refuses to lock a file that is open for appending only.
    let lock =
        File::options().create(true).truncate(false).write(true).open(journal.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

/// The lock goes last, so that no other run finds the journal without an owner.
pub(super) fn remove(journal: &Path, lock: Option<File>) {
    let _ = fs::remove_file(journal);
    drop(lock);
    let _ = fs::remove_file(journal.with_extension("lock"));
}

/// A journal's file, and what is in it.
struct Written {
    file: File,
    len: u64,
    work: Work,
}

pub(crate) struct Journal {
    folder: PathBuf,
    path: PathBuf,
    lock: Option<File>,
    /// None until the first write, and after one that failed and may have left half a line.
    written: Option<Written>,
}

impl Journal {
    /// Nothing is on disk until the first [`keep`](Self::keep).
    pub(crate) fn new(folders: &Folders) -> Self {
        let now = jiff::ZonedDateTime::now();
        let name = format!("{}-{:08x}.journal", now.strftime("%Y%m%d-%H%M%S"), fastrand::u32(..));
        Self { folder: folders.journals(), path: folders.journals().join(name), lock: None, written: None }
    }

    /// Whether the next start would find the work that was last given. Someone may have deleted it.
    pub(crate) fn is_on_disk(&self) -> bool {
        let Some(written) = &self.written else { return false };
        self.path.metadata().is_ok_and(|metadata| metadata.len() == written.len)
    }

    /// When this succeeds, the work is on the disk itself.
    pub(crate) fn keep(&mut self, work: Work) -> io::Result<()> {
        let needed: usize = work.games.values().map(|game| game.pgn.len()).sum();
        let is_on_disk = self.is_on_disk();
        match self.written.take() {
            Some(mut written)
                if is_on_disk
                    && written.work.header == work.header
                    && written.len < SLACK + 4 * needed as u64 =>
            {
                let lines = format::changes(&written.work, &work)?;
                written.file.write_all(&lines)?;
                written.file.sync_data()?;
                self.written =
                    Some(Written { file: written.file, len: written.len + lines.len() as u64, work });
                Ok(())
            }
            _ => self.rewrite(work),
        }
    }

    /// A cursor is left to the system's cache, so that stepping never waits for the disk.
    pub(crate) fn keep_cursor(&mut self, cursor: Cursor) {
        let Some(written) = &mut self.written else { return };
        if written.work.cursor.as_ref() == Some(&cursor) {
            return;
        }
        let Ok(line) = format::cursor_line(&cursor) else { return };
        if written.file.write_all(&line).is_ok() {
            written.len += line.len() as u64;
            written.work.cursor = Some(cursor);
        } else {
            // Half a line would make the next start call the journal damaged.
            let _ = File::options().write(true).open(&self.path).and_then(|file| file.set_len(written.len));
        }
    }

    fn rewrite(&mut self, work: Work) -> io::Result<()> {
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;
        if self.lock.is_none() || !self.path.with_extension("lock").exists() {
            self.lock = Some(lock(&self.path)?);
        }
        let lines = format::whole(&work)?;
        write_atomically(&self.path, |out| out.write_all(&lines))?;
        let file = File::options().append(true).open(&self.path)?;
        self.written = Some(Written { file, len: lines.len() as u64, work });
        Ok(())
    }

    /// For work that was saved, or dropped on purpose.
    pub(crate) fn discard(self) {
        drop(self.written);
        remove(&self.path, self.lock);
    }
}
