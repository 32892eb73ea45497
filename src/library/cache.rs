//! The index on disk: each block's sections, then a directory. It is only a cache: every part has
//! a checksum, and whatever does not hold is built again from the PGN.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::{Block, Needs, block::Extent, lines::Lines};
use crate::store::{Fingerprint, Folders, Settings, Text};

/// Ends every index. Raise the number when the layout or the reading of games changes.
const VERSION: &str = concat!("plyback index 1, ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Debug)]
pub(crate) struct Cache {
    pub(super) folder: PathBuf,
    most_bytes: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Section {
    offset: u64,
    len: u32,
    checksum: u32,
}

/// A block's rows, starts, outlines and moves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Entry(Extent, [Section; 4]);

#[derive(Serialize, Deserialize)]
struct Directory {
    fingerprint: Fingerprint,
    has_lines: bool,
    entries: Vec<Entry>,
}

pub(super) struct Index {
    path: PathBuf,
    text: Text,
    pub(super) entries: Vec<Entry>,
}

fn section(text: &Text, Section { offset, len, checksum }: Section) -> Option<Vec<u8>> {
    text.bytes(offset..offset + u64::from(len)).ok().filter(|bytes| crc32fast::hash(bytes) == checksum)
}

impl Cache {
    pub(crate) fn new(folders: &Folders, settings: &Settings) -> Self {
        Self { folder: folders.cache.clone(), most_bytes: settings.cache_megabytes.saturating_mul(1 << 20) }
    }

    /// Two files may share a name here; the fingerprint inside tells them apart.
    fn path_for(&self, pgn: &Path) -> PathBuf {
        let pgn = fs::canonicalize(pgn).unwrap_or_else(|_| pgn.to_owned());
        self.folder.join(format!("{:08x}.index", crc32fast::hash(pgn.as_os_str().as_encoded_bytes())))
    }

    pub(super) fn open(&self, pgn: &Path, fingerprint: &Fingerprint, needs: Needs) -> Option<Index> {
        let path = self.path_for(pgn);
        let file = File::open(&path).ok()?;
        let end = file.metadata().ok()?.len();
        // The time of last use decides what is evicted first.
        let _ = file.set_modified(SystemTime::now());
        let text = Text::Spool(file.into());
        let trailer_start = end.checked_sub(8 + VERSION.len() as u64)?;
        let trailer = text.bytes(trailer_start..end).ok()?;
        let [len, checksum] = *trailer.strip_suffix(VERSION.as_bytes())?.as_chunks().0 else { return None };
        let (len, checksum) = (u32::from_le_bytes(len), u32::from_le_bytes(checksum));
        let bytes =
            section(&text, Section { offset: trailer_start.checked_sub(len.into())?, len, checksum })?;
        let directory: Directory = postcard::from_bytes(&bytes).ok()?;
        let serves = directory.fingerprint == *fingerprint && (directory.has_lines || !needs.lines);
        serves.then_some(Index { path, text, entries: directory.entries })
    }

    pub(super) fn writer(
        &self,
        pgn: &Path,
        fingerprint: Fingerprint,
        has_lines: bool,
    ) -> Option<IndexWriter> {
        fs::create_dir_all(&self.folder).ok()?;
        let file = tempfile::Builder::new().suffix(".part").tempfile_in(&self.folder).ok()?;
        let directory = Directory { fingerprint, has_lines, entries: Vec::new() };
        Some(IndexWriter { cache: self.clone(), path: self.path_for(pgn), file, written: 0, directory })
    }

    /// Removes the least recently used indexes beyond the cap, and what dead runs left half built.
    fn evict(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> =
            entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
        files.sort_by_key(|(metadata, _)| std::cmp::Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (metadata, path) in files {
            let idle = metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
            let is_unwanted = match path.extension().and_then(|extension| extension.to_str()) {
                Some("index") => {
                    total += metadata.len();
                    total > self.most_bytes
                }
                Some("part") => idle > Duration::from_secs(600),
                _ => false,
            };
            if is_unwanted {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl Index {
    pub(super) fn block(
        &self,
        Entry(extent, [rows, starts, outlines, moves]): Entry,
        needs: Needs,
    ) -> Option<Block> {
        let read = |part| section(&self.text, part);
        let table = if needs.rows { postcard::from_bytes(&read(rows)?).ok()? } else { Default::default() };
        let mut lines = None;
        if needs.lines {
            let starts = postcard::from_bytes(&read(starts)?).ok()?;
            lines = Some(Lines { starts, outlines: read(outlines)?, moves: read(moves)? });
        }
        Some(Block { extent, table, lines })
    }

    pub(super) fn remove(self) {
        let _ = fs::remove_file(self.path);
    }
}

/// A block as bytes, made on a worker so that the writer only writes.
pub(super) struct Encoded(Extent, [Vec<u8>; 4]);

impl Encoded {
    pub(super) fn new(block: &Block) -> Option<Self> {
        let none = Lines::default();
        let lines = block.lines.as_ref().unwrap_or(&none);
        let (rows, starts) =
            (postcard::to_stdvec(&block.table).ok()?, postcard::to_stdvec(&lines.starts).ok()?);
        Some(Self(block.extent, [rows, starts, lines.outlines.clone(), lines.moves.clone()]))
    }
}

/// Writes under a private name, so that two processes never see each other's half.
pub(super) struct IndexWriter {
    cache: Cache,
    path: PathBuf,
    file: NamedTempFile,
    written: u64,
    directory: Directory,
}

impl IndexWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<Section> {
        let section =
            Section { offset: self.written, len: bytes.len() as u32, checksum: crc32fast::hash(bytes) };
        self.written += bytes.len() as u64;
        if self.written > self.cache.most_bytes {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        self.file.write_all(bytes).map(|()| section)
    }

    /// Gives up, and leaves nothing behind, if the cache cannot take the block.
    pub(super) fn with(mut self, Encoded(extent, [a, b, c, d]): Encoded) -> Option<Self> {
        let mut write = |bytes: Vec<u8>| self.write(&bytes).ok();
        let entry = Entry(extent, [write(a)?, write(b)?, write(c)?, write(d)?]);
        self.directory.entries.push(entry);
        Some(self)
    }

    pub(super) fn finish(mut self) -> Option<()> {
        let Section { len, checksum, .. } = self.write(&postcard::to_stdvec(&self.directory).ok()?).ok()?;
        self.write(&[&len.to_le_bytes(), &checksum.to_le_bytes(), VERSION.as_bytes()].concat()).ok()?;
        self.file.persist(&self.path).ok()?;
        self.cache.evict();
        Some(())
    }
}
