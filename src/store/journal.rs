//! The journal of unsaved work: lines of JSON, each behind its checksum. Records hold state, not
//! edits, so no later release has to replay an old one's edits. The last of each kind counts.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Folders, write_atomically};

pub(super) const VERSION: u32 = 1;
/// The journal is written afresh when it holds this much more than the state needs.
const SLACK: u64 = 4 << 20;

/// A game of the open document: the nth in its file, or the nth added since, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Slot {
    Stored(usize),
    Added(usize),
}

/// The first line: what the work is based on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) path: Option<PathBuf>,
    pub(crate) fingerprint: Option<Fingerprint>,
    /// The name of the sample or file.
    pub(crate) name: String,
}

#[derive(Serialize)]
struct VersionedHeader<'a> {
    plyback_journal: u32,
    #[serde(flatten)]
    header: &'a Header,
}

/// Who plays in a game under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seats {
    pub(crate) white_is_engine: bool,
    pub(crate) black_is_engine: bool,
    pub(crate) level: u8,
}

impl Seats {
    pub(crate) fn are_both_engines(self) -> bool {
        self.white_is_engine && self.black_is_engine
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub(crate) slot: Slot,
    /// See `Line::turns`.
    pub(crate) turns: Vec<(usize, usize)>,
    pub(crate) ply: usize,
    pub(crate) flipped: bool,
    pub(crate) seats: Option<Seats>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Record {
    Game {
        slot: Slot,
        pgn: String,
    },
    Removed(Slot),
    /// No longer to be removed.
    Kept(Slot),
    /// The game is again as its file has it.
    Unchanged(Slot),
    Cursor(Cursor),
}

fn line_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    Ok([format!("{:08x} ", crc32fast::hash(&json)).as_bytes(), &json, b"\n"].concat())
}

/// A running viewer's journal. Its lock file tells other runs that it is alive.
pub(crate) struct Journal {
    path: PathBuf,
    _lock: File,
    /// None until the first write, and after one that failed and may have left half a line.
    file: Option<File>,
    written: u64,
    header: Vec<u8>,
    state: BTreeMap<Subject, Vec<u8>>,
}

/// What a line is about.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Game(Slot),
    Removal(Slot),
    Cursor,
}

pub(super) fn lock(journal: &Path) -> io::Result<File> {
    // A file of its own, because rewriting the journal replaces that one.
    let lock = File::options().create(true).append(true).open(journal.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

pub(super) fn remove(journal: &Path) {
    let _ = fs::remove_file(journal);
    let _ = fs::remove_file(journal.with_extension("lock"));
}

impl Journal {
    pub(crate) fn create(folders: &Folders, header: &Header) -> io::Result<Self> {
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(folders.journals())?;
        let name = format!(
            "{}-{:08x}.journal",
            jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S"),
            fastrand::u32(..)
        );
        let path = folders.journals().join(name);
        // JSON cannot hold a path that is not UTF-8; such work resumes without its file.
        let pathless = Header { name: header.name.clone(), ..Header::default() };
        let [whole, pathless] =
            [header, &pathless].map(|header| line_of(&VersionedHeader { plyback_journal: VERSION, header }));
        let header = whole.or(pathless)?;
        Ok(Self { _lock: lock(&path)?, path, file: None, written: 0, header, state: BTreeMap::new() })
    }

    /// When this returns, any game among the records is on the disk itself. A cursor alone is
    /// left to the system's cache, so that stepping never waits for the disk.
    pub(crate) fn append(&mut self, records: &[Record]) -> io::Result<()> {
        let mut lines = Vec::new();
        for record in records {
            let line = line_of(record)?;
            lines.extend_from_slice(&line);
            match *record {
                Record::Game { slot, .. } => self.state.insert(Subject::Game(slot), line),
                Record::Unchanged(slot) => self.state.remove(&Subject::Game(slot)),
                Record::Removed(slot) => self.state.insert(Subject::Removal(slot), line),
                Record::Kept(slot) => self.state.remove(&Subject::Removal(slot)),
                Record::Cursor(_) => self.state.insert(Subject::Cursor, line),
            };
        }
        let durable = records.iter().any(|record| !matches!(record, Record::Cursor(_)));
        let needed = || self.state.values().map(Vec::len).sum::<usize>() as u64;
        match self.file.take().filter(|_| !durable || self.written < SLACK + 4 * needed()) {
            Some(mut file) => {
                file.write_all(&lines)?;
                if durable {
                    file.sync_data()?;
                }
                self.written += lines.len() as u64;
                self.file = Some(file);
                Ok(())
            }
            None => self.rewrite(),
        }
    }

    fn rewrite(&mut self) -> io::Result<()> {
        let mut lines = std::iter::once(&self.header).chain(self.state.values());
        write_atomically(&self.path, |out| lines.try_for_each(|line| out.write_all(line)))?;
        let file = File::options().append(true).open(&self.path)?;
        self.written = file.metadata()?.len();
        self.file = Some(file);
        Ok(())
    }

    /// Whether the last write went through.
    pub(crate) fn is_on_disk(&self) -> bool {
        self.file.is_some()
    }

    /// For work that was saved, or dropped on purpose.
    pub(crate) fn discard(self) {
        remove(&self.path);
    }
}
