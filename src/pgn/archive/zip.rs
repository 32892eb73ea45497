//! The PGN files of a zip, one after another.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    sync::{Arc, atomic::AtomicU64},
};

use flate2::{CrcReader, read::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::{Counted, damaged};

struct Member {
    start: u64,
    stored_size: u64,
    is_deflated: bool,
    checksum: u32,
}

struct OpenMember {
    text: CrcReader<Box<dyn Read + Send>>,
    checksum: u32,
}

pub(in crate::pgn) struct Members {
    file: File,
    consumed: Arc<AtomicU64>,
    waiting: std::vec::IntoIter<Member>,
    current: Option<OpenMember>,
}

/// `consumed` counts the bytes that are taken from the file.
pub(in crate::pgn) fn zip_members(file: File, consumed: &Arc<AtomicU64>) -> io::Result<Members> {
    let mut zip = ZipArchive::new(file).map_err(damaged)?;
    let mut members = Vec::new();
    let is_alone = zip.len() == 1;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
        if !(is_alone || name.ends_with(".pgn")) || name.starts_with("__macosx/") {
            continue;
        }
        let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
        if entry.encrypted() || !(is_deflated || entry.compression() == CompressionMethod::STORE) {
            return Err(io::Error::other("the zip is encrypted or packed in a rare way: unpack it first"));
        }
        let start = entry.data_start().ok_or_else(|| damaged("a member has no data"))?;
        members.push(Member {
            start,
            stored_size: entry.compressed_size(),
            is_deflated,
            checksum: entry.crc32(),
        });
    }
    if members.is_empty() {
        return Err(io::Error::other("the zip holds no .pgn file"));
    }
    let file = zip.into_inner();
    // Members that share their bytes could each stay within the limit on growth, and pass it together.
    let stored_size = members.iter().fold(0u64, |sum, member| sum.saturating_add(member.stored_size));
    if stored_size > file.metadata()?.len() {
        return Err(damaged("its members are larger than the file"));
    }
    Ok(Members { file, consumed: Arc::clone(consumed), waiting: members.into_iter(), current: None })
}

impl Members {
    fn open(&mut self, member: &Member) -> io::Result<OpenMember> {
        self.file.seek(SeekFrom::Start(member.start))?;
        let input = self.file.try_clone()?.take(member.stored_size);
        let stored = Counted { input, count: Arc::clone(&self.consumed) };
        let text: Box<dyn Read + Send> =
            if member.is_deflated { Box::new(DeflateDecoder::new(stored)) } else { Box::new(stored) };
        Ok(OpenMember { text: CrcReader::new(text), checksum: member.checksum })
    }
}

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(OpenMember { text, checksum }) = &mut self.current {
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
            self.current = Some(self.open(&member)?);
        }
    }
}
