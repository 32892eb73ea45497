//! Where games come from: a file, standard input or a sample.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicU64},
};

use flate2::bufread::MultiGzDecoder;

use super::{
    Packing, SAMPLES,
    archive::{Counted, Limited, Zstd, zip_members},
};
use crate::text::printable;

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
    /// How many bytes are stored, where that is known.
    pub(crate) size: Option<u64>,
    /// How many of the stored bytes have been read.
    pub(crate) consumed: Arc<AtomicU64>,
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
        match self.open_unless_empty() {
            Ok(Some(opened)) => Ok(opened),
            Ok(None) => Err(SourceError::Empty(self.name())),
            Err(error) => Err(self.unreadable(error)),
        }
    }

    fn open_unless_empty(&self) -> io::Result<Option<Opened>> {
        let mut size = None;
        let input: Box<dyn Read + Send> = match self {
            Self::File(path) => {
                let file = File::open(path)?;
                let metadata = file.metadata()?;
                if metadata.is_file() {
                    size = Some(metadata.len());
                }
                Box::new(file)
            }
            Self::Stdin => Box::new(io::stdin()),
            Self::Sample { text, .. } => Box::new(text.as_bytes()),
        };
        let consumed = Arc::new(AtomicU64::new(0));
        let mut stored = BufReader::with_capacity(64 << 10, Counted { input, count: Arc::clone(&consumed) });
        if stored.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let packing = Packing::of(stored.buffer());
        let text: Box<dyn Read + Send> = match packing {
            None => Box::new(stored),
            Some(Packing::Gzip) => Box::new(Limited::new(MultiGzDecoder::new(stored), &consumed)),
            Some(Packing::Zstd) => Box::new(Limited::new(Zstd::new(stored), &consumed)),
            Some(Packing::Zip) => match self {
                Self::File(path) if size.is_some() => unzipped(File::open(path)?, &consumed)?,
                _ => {
                    // A zip's table of contents is at its end, so a pipe has to be stored first.
                    let mut spool = tempfile::tempfile()?;
                    io::copy(&mut stored, &mut spool)?;
                    unzipped(spool, &Arc::default())?
                }
            },
            Some(Packing::Unsupported(what)) => {
                return Err(io::Error::other(format!(
                    "this is {what}, which plyback cannot open: unpack it first"
                )));
            }
        };
        let is_plain_file = packing.is_none() && size.is_some();
        Ok(Some(Opened { text, is_plain_file, size, consumed }))
    }
}

fn unzipped(file: File, consumed: &Arc<AtomicU64>) -> io::Result<Box<dyn Read + Send>> {
    Ok(Box::new(Limited::new(zip_members(file, consumed)?, consumed)))
}
