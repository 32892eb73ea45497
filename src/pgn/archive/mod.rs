//! Compressed sources as plain streams.

mod zip;

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufRead, Read},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use self::zip::Members;
use super::limits::{UNPACKED_FREELY, UNPACKED_RATIO};

/// The window of `zstd --long=31`, which is the largest that zstd writes.
const LONGEST_WINDOW_LOG: u32 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Gzip,
    Zstd,
    Zip,
    /// An archive that plyback knows by name, and cannot unpack.
    Unsupported(&'static str),
}

impl Packing {
    /// By a file's first bytes, whatever its name. Four are enough.
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Unsupported("a bzip2 archive (.bz2)")),
            [0xfd, b'7', b'z', b'X', ..] => Some(Self::Unsupported("an xz archive (.xz)")),
            [b'7', b'z', 0xbc, 0xaf, ..] => Some(Self::Unsupported("a 7-Zip archive (.7z)")),
            [b'R', b'a', b'r', b'!'] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
                Some(Self::Unsupported("a RAR archive (.rar)"))
            }
            [0x04, 0x22, 0x4d, 0x18, ..] => Some(Self::Unsupported("an LZ4 archive (.lz4)")),
            _ => None,
        }
    }
}

/// The text of an archive. `consumed` counts its stored bytes, and `path` is given for a regular file.
pub(super) fn unpacked(
    packing: Packing,
    mut stored: impl BufRead + Send + 'static,
    path: Option<&Path>,
    consumed: &Arc<AtomicU64>,
) -> io::Result<impl Read + Send + 'static> {
    let text: Box<dyn Read + Send> = match (packing, path) {
        (Packing::Gzip, _) => Box::new(flate2::bufread::MultiGzDecoder::new(stored)),
        (Packing::Zstd, _) => {
            let mut frames = zstd::Decoder::with_buffer(stored)?;
            frames.window_log_max(LONGEST_WINDOW_LOG.min(usize::BITS - 2))?;
            Box::new(frames)
        }
        (Packing::Zip, Some(path)) => Box::new(Members::of(File::open(path)?, consumed)?),
        (Packing::Zip, None) => {
            // A zip's table of contents is at its end, so a pipe has to be stored first.
            let mut spool = tempfile::tempfile()?;
            io::copy(&mut stored, &mut spool)?;
            Box::new(Members::of(spool, &Arc::default())?)
        }
        (Packing::Unsupported(what), _) => {
            return Err(io::Error::other(format!(
                "this is {what}, which plyback cannot open: unpack it first"
            )));
        }
    };
    Ok(Limited { text, stored: Arc::clone(consumed), unpacked: 0 })
}

/// A reader that adds up what it reads where another thread can see it.
pub(crate) struct Counted<R> {
    pub(crate) input: R,
    pub(crate) count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

/// An archive's text, which ends in an error once it has grown far more than games ever do.
struct Limited<R> {
    text: R,
    /// Counts the bytes that `text` takes from the archive.
    stored: Arc<AtomicU64>,
    unpacked: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stored = self.stored.load(Ordering::Relaxed);
        if self.unpacked > UNPACKED_FREELY + stored.saturating_mul(UNPACKED_RATIO) {
            return Err(io::Error::other(format!(
                "the archive is past the limit: it unpacks to more than {UNPACKED_RATIO} times its size, \
                 which real games never do. If you trust it, unpack it first"
            )));
        }
        let read = self.text.read(buffer).map_err(damaged)?;
        self.unpacked += read as u64;
        Ok(read)
    }
}

fn damaged(cause: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the archive is damaged or cut short ({cause})"))
}

#[cfg(test)]
mod tests;
