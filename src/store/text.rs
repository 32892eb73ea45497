use std::{
    fs::File,
    io::{self, Read},
    ops::Range,
    sync::Arc,
    time::SystemTime,
};

/// A source's bytes, readable at any offset and from any thread.
#[derive(Clone, Debug)]
pub(crate) enum Text {
    Memory(Arc<[u8]>),
    /// A user's file, with the size and time that it had when opened.
    File(Arc<File>, Stamp),
    /// plyback's own unpacked copy, which may still be growing.
    Spool(Arc<File>),
}

/// A file's size and time, which show whether it has been written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

fn stamp(file: &File) -> io::Result<Stamp> {
    let metadata = file.metadata()?;
    Ok(Stamp { bytes: metadata.len(), modified: metadata.modified().ok() })
}

impl Text {
    pub(crate) fn of_file(file: File) -> io::Result<Self> {
        let opened = stamp(&file)?;
        Ok(Self::File(Arc::new(file), opened))
    }

    /// Fails once another program has written into the file, since offsets then mean nothing.
    pub(crate) fn check_unchanged(&self) -> io::Result<()> {
        match self {
            Self::File(file, opened) if stamp(file)? != *opened => {
                Err(io::Error::other("the file has changed on disk; open it again"))
            }
            _ => Ok(()),
        }
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            Self::Memory(bytes) => bytes.get(offset as usize..).unwrap_or_default().read(buffer),
            #[cfg(unix)]
            Self::File(file, _) | Self::Spool(file) => {
                std::os::unix::fs::FileExt::read_at(&**file, buffer, offset)
            }
            #[cfg(windows)]
            Self::File(file, _) | Self::Spool(file) => {
                std::os::windows::fs::FileExt::seek_read(&**file, buffer, offset)
            }
        }
    }

    pub(crate) fn reader(&self, offset: u64) -> impl Read + Send + use<> {
        TextReader { text: self.clone(), offset }
    }

    pub(crate) fn bytes(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        self.check_unchanged()?;
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.reader(range.start).read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

struct TextReader {
    text: Text,
    offset: u64,
}

impl Read for TextReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.text.read_at(buffer, self.offset)?;
        self.offset += read as u64;
        Ok(read)
    }
}
