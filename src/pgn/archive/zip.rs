//! The PGN files of a zip, one after another.

use std::{
    fs::File,
    io::{self, PipeReader, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
};

use zip::{CompressionMethod, ZipArchive};

use super::damaged;

/// The crate's reader of a member borrows the archive, so a thread holds both and fills a pipe.
pub(super) struct Members {
    text: PipeReader,
    unpacker: Option<JoinHandle<io::Result<()>>>,
}

impl Members {
    /// `consumed` follows the bytes that are taken from the file.
    pub(super) fn of(file: File, consumed: &Arc<AtomicU64>) -> io::Result<Self> {
        let size = file.metadata()?.len();
        let mut zip = ZipArchive::new(file).map_err(damaged)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
            if (zip.len() == 1 || name.ends_with(".pgn")) && !name.starts_with("__macosx/") {
                if entry.encrypted()
                    || ![CompressionMethod::DEFLATE, CompressionMethod::STORE].contains(&entry.compression())
                {
                    return Err(io::Error::other(
                        "the zip is encrypted or packed in a rare way: unpack it first",
                    ));
                }
                members.push(index);
            }
        }
        if members.is_empty() {
            return Err(io::Error::other("the zip holds no .pgn file"));
        }
        let (text, mut out) = io::pipe()?;
        let consumed = Arc::clone(consumed);
        let unpacker = thread::spawn(move || {
            for index in members {
                let mut member = zip.by_index(index)?;
                // Members can share their bytes, so what counts is how far into the file they reach.
                let end = member.data_start().unwrap_or(0).saturating_add(member.compressed_size());
                consumed.fetch_max(end.min(size), Ordering::Relaxed);
                io::copy(&mut member, &mut out)?;
                // The next member's first game must start on a line of its own.
                out.write_all(b"\n")?;
            }
            Ok(())
        });
        Ok(Self { text, unpacker: Some(unpacker) })
    }
}

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.text.read(buffer)?;
        if read == 0
            && let Some(unpacker) = self.unpacker.take()
        {
            unpacker.join().map_err(|_| io::Error::other("the unpacking failed"))??;
        }
        Ok(read)
    }
}
