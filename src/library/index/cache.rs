//! The index on disk: each block's sections, then a directory. It is only a cache: every part has
//! a checksum, and whatever does not hold is built again from the PGN.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::{
    Extent, Needs, Record,
    record::{OPENING_NAMES, SECTIONS},
};
use crate::{
    order::OrderBy,
    store::{Fingerprint, Folders, Settings, Text},
};

/// Ends every index. Raise the number when the layout or the reading of games changes.
const VERSION: &str = concat!("plyback index 8, ", env!("CARGO_PKG_VERSION"));
/// The directory's length and checksum, and the version.
const TRAILER_BYTES: u64 = 8 + VERSION.len() as u64;
/// A half-built index that nobody has written to for this long was left by a dead run.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

#[derive(Clone, Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
    most_bytes: u64,
    /// What the indexes take, once that has been counted. Counting after each of many files would be slow.
    bytes: Arc<Mutex<Option<u64>>>,
}

/// The file that an index is of: one version of it, read in one way.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    cache: Cache,
    path: PathBuf,
    fingerprint: Fingerprint,
    options: String,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Segment {
    offset: u64,
    len: u32,
    checksum: u32,
}

impl Segment {
    fn read(self, index: &Text) -> Option<Vec<u8>> {
        let bytes = index.bytes(self.offset..self.offset + u64::from(self.len)).ok()?;
        (crc32fast::hash(&bytes) == self.checksum).then_some(bytes)
    }
}

/// A record as the directory lists it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CacheEntry {
    pub(crate) extent: Extent,
    /// The checksums of the block's first bytes of PGN, and of them all.
    pub(crate) head: u32,
    pub(crate) checksum: u32,
    pub(super) has_lines: bool,
    pub(super) sections: [Segment; SECTIONS],
}

impl CacheEntry {
    pub(crate) fn serves(&self, needs: Needs) -> bool {
        let has_openings = self.sections[OPENING_NAMES].len > 0;
        (self.has_lines || !needs.lines) && (has_openings || !needs.openings)
    }
}

#[derive(Serialize, Deserialize)]
struct Directory {
    fingerprint: Fingerprint,
    options: String,
    entries: Vec<CacheEntry>,
}

pub(crate) struct Index {
    path: PathBuf,
    file: Text,
    pub(crate) entries: Vec<CacheEntry>,
    /// False if it is of an earlier version of the file.
    is_current: bool,
}

impl Cache {
    pub(crate) fn new(folders: &Folders, settings: &Settings) -> Self {
        Self {
            folder: folders.cache.clone(),
            most_bytes: settings.cache_megabytes.saturating_mul(1 << 20),
            bytes: Arc::default(),
        }
    }

    /// A file that is only appended to, and goes when it is closed. The temporary folder is the
    /// second choice, since it is often memory.
    pub(crate) fn nameless_file(&self) -> io::Result<File> {
        let create = |folder: &Path| tempfile::Builder::new().append(true).tempfile_in(folder);
        let in_cache = fs::create_dir_all(&self.folder).and_then(|()| create(&self.folder));
        Ok(in_cache.or_else(|_| create(&std::env::temp_dir()))?.into_file())
    }

    /// Counts a new index, and makes room if it has to.
    fn add(&self, len: u64) {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        *bytes = Some(match *bytes {
            None => self.evict(self.most_bytes),
            Some(known) if known + len <= self.most_bytes => known + len,
            // Some room is left, so that the next file does not fill the cache again.
            Some(_) => self.evict(len.max(self.most_bytes / 10 * 9)),
        });
    }

    /// Removes the least recently used indexes beyond a size, and what dead runs left half built. Returns what stays.
    fn evict(&self, most_bytes: u64) -> u64 {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> =
            entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
        files.order_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
        let (mut total, mut kept) = (0, 0);
        for (metadata, path) in files {
            let idle = metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
            let is_unwanted = match path.extension().and_then(|extension| extension.to_str()) {
                Some("index") => {
                    total += metadata.len();
                    kept = if total > most_bytes { kept } else { total };
                    total > most_bytes
                }
                Some("part") => idle > ABANDONED_AFTER,
                _ => false,
            };
            if is_unwanted {
                let _ = fs::remove_file(path);
            }
        }
        kept
    }
}

impl Subject {
    pub(crate) fn new(cache: &Cache, path: &Path, fingerprint: Fingerprint, options: String) -> Self {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Self { cache: cache.clone(), path, fingerprint, options }
    }

    /// Two files may share a name here. The fingerprint inside tells them apart.
    fn index_path(&self) -> PathBuf {
        let key = [self.path.as_os_str().as_encoded_bytes(), self.options.as_bytes()].concat();
        self.cache.folder.join(format!("{:08x}.index", crc32fast::hash(&key)))
    }

    pub(crate) fn index(&self) -> Option<Index> {
        let path = self.index_path();
        // Windows sets the time only of a file that is open for writing.
        let file = File::options().read(true).write(true).open(&path).or_else(|_| File::open(&path)).ok()?;
        let end = file.metadata().ok()?.len();
        // The time of last use decides what is evicted first.
        let _ = file.set_modified(SystemTime::now());
        let file = Text::Spool(file.into());
        let trailer_start = end.checked_sub(TRAILER_BYTES)?;
        let trailer = file.bytes(trailer_start..end).ok()?;
        let [len, checksum] = *trailer.strip_suffix(VERSION.as_bytes())?.as_chunks().0 else { return None };
        let len = u32::from_le_bytes(len);
        let offset = trailer_start.checked_sub(len.into())?;
        let section = Segment { offset, len, checksum: u32::from_le_bytes(checksum) };
        let directory: Directory = postcard::from_bytes(&section.read(&file)?).ok()?;
        if directory.options != self.options {
            return None;
        }
        let is_current = directory.fingerprint == self.fingerprint;
        Some(Index { path, file, entries: directory.entries, is_current })
    }

    pub(crate) fn writer(self) -> Option<IndexWriter> {
        fs::create_dir_all(&self.cache.folder).ok()?;
        let file = tempfile::Builder::new().suffix(".part").tempfile_in(&self.cache.folder).ok()?;
        Some(IndexWriter { subject: self, file, written: 0, entries: Vec::new() })
    }
}

impl Index {
    /// Whether a job can have all that it needs from here.
    pub(crate) fn serves(&self, needs: Needs) -> bool {
        self.is_current && self.entries.iter().all(|entry| entry.serves(needs))
    }

    /// Reads the sections that a job needs.
    pub(crate) fn record(&self, entry: CacheEntry, needs: Needs) -> Option<Record> {
        let wanted = Record::sections_for(needs);
        let mut sections: [Vec<u8>; SECTIONS] = Default::default();
        for (place, section) in entry.sections.into_iter().enumerate() {
            if wanted[place] {
                sections[place] = section.read(&self.file)?;
            }
        }
        Some(Record { entry, sections })
    }

    pub(crate) fn remove(&self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Writes under a private name, so that two processes never see each other's half.
pub(crate) struct IndexWriter {
    subject: Subject,
    file: NamedTempFile,
    written: u64,
    entries: Vec<CacheEntry>,
}

impl IndexWriter {
    fn write(&mut self, bytes: &[u8]) -> Option<Segment> {
        let section =
            Segment { offset: self.written, len: bytes.len() as u32, checksum: crc32fast::hash(bytes) };
        self.written += bytes.len() as u64;
        if self.written > self.subject.cache.most_bytes {
            return None;
        }
        self.file.write_all(bytes).ok()?;
        Some(section)
    }

    /// Gives up, and leaves nothing behind, if the cache cannot take the block.
    pub(crate) fn with(mut self, record: &Record) -> Option<Self> {
        let mut sections = [Segment::default(); SECTIONS];
        for (section, bytes) in sections.iter_mut().zip(&record.sections) {
            *section = self.write(bytes)?;
        }
        self.entries.push(CacheEntry { sections, ..record.entry });
        Some(self)
    }

    /// Keeps the index, unless the file has changed while it was read.
    pub(crate) fn finish(mut self) -> Option<()> {
        let Subject { cache, path, fingerprint, options } = self.subject.clone();
        if Fingerprint::of_file(&path).ok()? != fingerprint {
            return None;
        }
        let directory = Directory { fingerprint, options, entries: std::mem::take(&mut self.entries) };
        let Segment { len, checksum, .. } = self.write(&postcard::to_stdvec(&directory).ok()?)?;
        self.write(&[&len.to_le_bytes(), &checksum.to_le_bytes(), VERSION.as_bytes()].concat())?;
        let kept = self.subject.index_path();
        // Renaming onto a file makes ext4 write the new one out at once, which a cache does not need.
        let _ = fs::remove_file(&kept);
        self.file.persist(kept).ok()?;
        cache.add(self.written);
        Some(())
    }
}
