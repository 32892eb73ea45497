//! Compressed sources as plain streams.

use std::{
    fs::File,
    io::{self, BufRead, Read, Seek, SeekFrom},
    sync::{Arc, atomic::AtomicU64},
};

use flate2::{CrcReader, read::DeflateDecoder};
use ruzstd::decoding::{
    BlockDecodingStrategy, FrameDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};
use zip::CompressionMethod;

use super::source::Counted;

#[derive(Clone, Copy)]
pub(crate) enum Packing {
    Gzip,
    Zstd,
    Zip,
}

impl Packing {
    /// By a file's first bytes, whatever its name.
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            _ => None,
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the archive is damaged or cut short ({cause})"))
}

/// Every frame of a Zstandard stream. lichess's files have many, with skippable ones between.
pub(super) struct Zstd<R> {
    stored: R,
    frame: FrameDecoder,
    in_frame: bool,
    /// Told once what was decoded before it is out.
    is_broken: bool,
}

impl<R: BufRead> Zstd<R> {
    pub(super) fn new(stored: R) -> Self {
        Self { stored, frame: FrameDecoder::new(), in_frame: false, is_broken: false }
    }
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.in_frame {
                if self.stored.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                match self.frame.reset(&mut self.stored) {
                    Ok(()) => self.in_frame = true,
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length,
                        ..
                    })) => {
                        io::copy(&mut self.stored.by_ref().take(length.into()), &mut io::sink())?;
                    }
                    Err(_) => return Err(damaged("a frame cannot be read")),
                }
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(buffer);
            } else if !self.frame.is_finished() {
                let one_block = || BlockDecodingStrategy::UptoBlocks(1);
                self.is_broken = self.frame.decode_blocks(&mut self.stored, one_block()).is_err();
                if self.is_broken {
                    // The decoder holds megabytes back until its frame ends, so it gets an empty last block.
                    self.frame.decode_blocks(&[1, 0, 0, 0, 0, 0, 0][..], one_block()).map_err(damaged)?;
                }
            } else if self.is_broken {
                return Err(damaged("a block cannot be read"));
            } else {
                self.in_frame = false;
                let stored_sum = self.frame.get_checksum_from_data();
                if stored_sum.is_some() && stored_sum != self.frame.get_calculated_checksum() {
                    return Err(damaged("wrong checksum"));
                }
            }
        }
    }
}

struct Member {
    start: u64,
    stored_size: u64,
    deflated: bool,
    checksum: u32,
}

struct Members {
    file: File,
    consumed: Arc<AtomicU64>,
    waiting: std::vec::IntoIter<Member>,
    current: Option<(CrcReader<Box<dyn Read + Send>>, u32)>,
}

/// The PGN files of a zip, one after another.
pub(super) fn zip_members(file: File, consumed: &Arc<AtomicU64>) -> io::Result<Box<dyn Read + Send>> {
    let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
    let mut members = Vec::new();
    let is_alone = zip.len() == 1;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
        if !(is_alone || name.ends_with(".pgn")) || name.starts_with("__macosx/") {
            continue;
        }
        let deflated = entry.compression() == CompressionMethod::DEFLATE;
        if entry.encrypted() || !(deflated || entry.compression() == CompressionMethod::STORE) {
            return Err(io::Error::other("the zip is encrypted or packed in a rare way: unpack it first"));
        }
        let start = entry.data_start().ok_or_else(|| damaged("a member has no data"))?;
        members.push(Member {
            start,
            stored_size: entry.compressed_size(),
            deflated,
            checksum: entry.crc32(),
        });
    }
    if members.is_empty() {
        return Err(io::Error::other("the zip holds no .pgn file"));
    }
    let (file, consumed) = (zip.into_inner(), Arc::clone(consumed));
    Ok(Box::new(Members { file, consumed, waiting: members.into_iter(), current: None }))
}

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some((text, checksum)) = &mut self.current {
                match text.read(buffer).map_err(damaged)? {
                    0 if text.crc().sum() != *checksum => return Err(damaged("wrong checksum")),
                    0 => self.current = None,
                    read => return Ok(read),
                }
                // The next member's first game must start on a line of its own.
                if self.waiting.len() > 0 {
                    return (&b"\n"[..]).read(buffer);
                }
            }
            let Some(member) = self.waiting.next() else { return Ok(0) };
            self.file.seek(SeekFrom::Start(member.start))?;
            let stored = Counted(self.file.try_clone()?.take(member.stored_size), Arc::clone(&self.consumed));
            let text: Box<dyn Read + Send> =
                if member.deflated { Box::new(DeflateDecoder::new(stored)) } else { Box::new(stored) };
            self.current = Some((CrcReader::new(text), member.checksum));
        }
    }
}
