use std::{
    fs::{File, Metadata},
    io::{self, Read, Seek, SeekFrom},
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

const SAMPLE: u64 = 64 << 10;
/// File times move in ticks, so a file this fresh could change again without a trace.
const TICK: Duration = Duration::from_millis(15);

/// Tells whether a file is still the one that was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    bytes: u64,
    /// A CRC-32 of the whole file if it is small, else of both its ends.
    checksum: u32,
    /// For a large file: when it was modified and changed, in nanoseconds, and its inode.
    history: Option<[u64; 3]>,
}

impl Fingerprint {
    /// Up to this size, a file is known by its contents alone.
    pub(crate) const SMALL: u64 = 8 << 20;

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self { bytes: bytes.len() as u64, checksum: crc32fast::hash(bytes), history: None }
    }

    /// Whether the length and the checksum agree, whatever the times and the inode say. Of a large
    /// file that covers only both ends.
    pub(crate) fn has_same_ends(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.checksum == other.checksum
    }

    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        Self::of_open_file(&File::open(path)?)
    }

    /// Moves the file's cursor.
    pub(crate) fn of_open_file(mut file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        let mut contents = Vec::new();
        file.rewind()?;
        if metadata.len() <= Self::SMALL {
            file.take(Self::SMALL + 1).read_to_end(&mut contents)?;
            return Ok(Self::of_bytes(&contents));
        }
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        std::thread::sleep(TICK.saturating_sub(age.unwrap_or(TICK)));
        for start in [0, metadata.len() - SAMPLE] {
            file.seek(SeekFrom::Start(start))?;
            file.take(SAMPLE).read_to_end(&mut contents)?;
        }
        Ok(Self {
            bytes: metadata.len(),
            checksum: crc32fast::hash(&contents),
            history: Some(history(&metadata)),
        })
    }
}

fn nanoseconds(time: io::Result<SystemTime>) -> u64 {
    time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).map_or(0, |age| age.as_nanos() as u64)
}

/// The change time betrays a program that puts the modification time back.
#[cfg(unix)]
fn history(metadata: &Metadata) -> [u64; 3] {
    use std::os::unix::fs::MetadataExt;
    let changed = metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec());
    [nanoseconds(metadata.modified()), changed as u64, metadata.ino()]
}

#[cfg(not(unix))]
fn history(metadata: &Metadata) -> [u64; 3] {
    [nanoseconds(metadata.modified()), nanoseconds(metadata.created()), 0]
}
