//! A running viewer's journal.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    rc::{Rc, Weak},
};

use super::{Cursor, Work, format, lock::RunLock};
use crate::store::{Folders, sync, write_atomically};

/// The journal is written afresh when it holds this much more than the work needs.
const SLACK: u64 = 4 << 20;

/// Hands out the journals of one run.
#[derive(Default)]
pub(crate) struct Journals {
    lock: Weak<RunLock>,
    count: usize,
}

impl Journals {
    /// Nothing is on disk until the journal's first [`keep`](Journal::keep).
    pub(crate) fn start(&mut self, folders: &Folders) -> Journal {
        let lock = self.lock.upgrade().unwrap_or_else(|| {
            let now = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S");
            Rc::new(RunLock::at(folders.journals().join(format!("{now}-{:08x}.lock", fastrand::u32(..)))))
        });
        self.lock = Rc::downgrade(&lock);
        self.count += 1;
        Journal { path: lock.path.with_extension(format!("{}.journal", self.count)), lock, written: None }
    }
}

/// What is in a journal's file.
struct OnDisk {
    len: u64,
    work: Work,
}

pub(crate) struct Journal {
    path: PathBuf,
    lock: Rc<RunLock>,
    /// None until the first write, and after one that failed and may have left half a line.
    written: Option<OnDisk>,
}

impl Journal {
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
            Some(written)
                if is_on_disk
                    && written.work.header == work.header
                    && written.len < SLACK + 4 * needed as u64 =>
            {
                let lines = format::changes(&written.work, &work)?;
                let mut file = File::options().append(true).open(&self.path)?;
                file.write_all(&lines)?;
                sync(&file)?;
                self.written = Some(OnDisk { len: written.len + lines.len() as u64, work });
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
        if File::options().append(true).open(&self.path).and_then(|mut file| file.write_all(&line)).is_ok() {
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
        folder.recursive(true).create(self.path.with_file_name(""))?;
        self.lock.take()?;
        let lines = format::whole(&work)?;
        write_atomically(&self.path, |out| out.write_all(&lines))?;
        self.written = Some(OnDisk { len: lines.len() as u64, work });
        Ok(())
    }

    /// For work that was saved, or dropped on purpose.
    pub(crate) fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }
}
