//! Where games come from: a file, standard input or a sample.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{Packing, SAMPLES, archive, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    Sample { name: &'static str, text: &'static str },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("{0}: no such file or sample (`plyback samples` lists the samples)")]
    Missing(String),
    #[error("{0}: this is a folder, not a PGN file")]
    Folder(String),
    #[error("{0}: the file is empty")]
    Empty(String),
    #[error("{0}: no PGN game was found in it")]
    NoGames(String),
    #[error("{0}: {1}")]
    Unreadable(String, io::Error),
}

/// A source's text, unpacked if need be.
pub(crate) struct Opened {
    pub(crate) text: Box<dyn Read + Send>,
    /// Whether the text is a regular file's own bytes, so that offsets in it can be read again.
    pub(crate) is_plain_file: bool,
    /// The stored bytes: how many there are, where that is known, and how many have been read.
    pub(crate) size: Option<u64>,
    pub(crate) consumed: Arc<AtomicU64>,
}

pub(super) struct Counted<R>(pub(super) R, pub(super) Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&read| _ = self.1.fetch_add(read as u64, Ordering::Relaxed))
    }
}

impl Source {
    /// An existing path wins over a sample's name.
    pub(crate) fn find(argument: &Path) -> Result<Self, SourceError> {
        let named = Self::File(argument.to_owned());
        match argument.metadata() {
            _ if argument == Path::new("-") => Ok(Self::Stdin),
            Ok(metadata) if !metadata.is_dir() => Ok(named),
            Ok(_) => Err(SourceError::Folder(named.name())),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(named.unreadable(error)),
            Err(_) => {
                Self::sample(&argument.to_string_lossy()).ok_or_else(|| SourceError::Missing(named.name()))
            }
        }
    }

    pub(crate) fn sample(wanted: &str) -> Option<Self> {
        let sample = SAMPLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        sample.map(|&(name, text)| Self::Sample { name, text })
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// The name to use in messages.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => printable(&path.to_string_lossy().replace('\n', " ")).into_owned(),
            Self::Stdin => "standard input".into(),
            Self::Sample { name, .. } => (*name).into(),
        }
    }

    /// The name without its folder, for titles.
    pub(crate) fn short_name(&self) -> String {
        self.path()
            .and_then(Path::file_name)
            .map_or_else(|| self.name(), |name| Self::File(name.into()).name())
    }

    pub(crate) fn unreadable(&self, error: io::Error) -> SourceError {
        SourceError::Unreadable(self.name(), error)
    }

    pub(crate) fn open(&self) -> Result<Opened, SourceError> {
        self.try_open()
            .map_err(|error| self.unreadable(error))?
            .ok_or_else(|| SourceError::Empty(self.name()))
    }

    fn try_open(&self) -> io::Result<Option<Opened>> {
        let (stored, size): (Box<dyn Read + Send>, _) = match self {
            Self::File(path) => {
                let file = File::open(path)?;
                let metadata = file.metadata()?;
                (Box::new(file), metadata.is_file().then_some(metadata.len()))
            }
            Self::Stdin => (Box::new(io::stdin()), None),
            Self::Sample { text, .. } => (Box::new(text.as_bytes()), None),
        };
        let consumed = Arc::new(AtomicU64::new(0));
        let mut stored = BufReader::with_capacity(64 << 10, Counted(stored, Arc::clone(&consumed)));
        let mut is_plain_file = false;
        if stored.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let text: Box<dyn Read + Send> = match (Packing::of(stored.buffer()), self) {
            (Some(Packing::Gzip), _) => Box::new(flate2::bufread::MultiGzDecoder::new(stored)),
            (Some(Packing::Zstd), _) => Box::new(archive::Zstd::new(stored)),
            (Some(Packing::Zip), Self::File(path)) if size.is_some() => {
                archive::zip_members(File::open(path)?, &consumed)?
            }
            (Some(Packing::Zip), _) => {
                // A zip's table of contents is at its end, so a pipe has to be stored first.
                let mut spool = tempfile::tempfile()?;
                io::copy(&mut stored, &mut spool)?;
                archive::zip_members(spool, &Arc::default())?
            }
            _ => {
                is_plain_file = size.is_some();
                Box::new(stored)
            }
        };
        Ok(Some(Opened { text, is_plain_file, size, consumed }))
    }
}
