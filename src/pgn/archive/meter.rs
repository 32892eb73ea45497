//! Counts the bytes that go into and come out of an archive, and refuses one that grows too much.

use std::{
    io::{self, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::pgn::limits::{UNPACKED_FREELY, UNPACKED_RATIO};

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
pub(super) struct Limited<R> {
    pub(super) text: R,
    /// Counts the bytes that `text` takes from the archive.
    pub(super) stored: Arc<AtomicU64>,
    pub(super) unpacked: u64,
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
        let read = self.text.read(buffer).map_err(super::damaged)?;
        self.unpacked += read as u64;
        Ok(read)
    }
}
