//! Where games come from: a file, standard input, a sample or a site.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicU64},
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    Format, Packing, ReadOptions,
    archive::{Counted, unpacked},
};
use crate::text::printable;

macro_rules! samples {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../samples/", $name, ".pgn")))),*]
    };
}

/// The famous games that are compiled in, by name, in the order that the start screen lists them.
pub(crate) const SAMPLES: &[(&str, &str)] = samples!(
    "opera" "immortal" "evergreen" "century" "kasparov" "paulsen" "bishops" "hastings" "rubinstein" "reti"
    "levitsky" "kinghunt" "zugzwang" "windmill" "avro" "tal" "reykjavik" "octopus" "kingwalk" "leko" "dobutsu"
);

/// A source's encoding is guessed from this much of its start.
const START_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    Sample {
        name: &'static str,
        text: &'static str,
    },
    /// The games at an address, and the half-move that it points to.
    Fetched {
        name: String,
        text: Arc<[u8]>,
        ply: Option<usize>,
    },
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

/// A source's games as a stream: of PGN, unpacked if need be, or of another format's records.
pub(crate) struct Opened {
    pub(crate) text: Box<dyn BufRead + Send>,
    /// None for PGN.
    pub(crate) format: Option<Arc<dyn Format>>,
    /// How that text is to be read.
    pub(crate) options: ReadOptions,
    /// The encoding of a plain file whose text has been turned into UTF-8.
    pub(crate) transcoded_from: Option<&'static Encoding>,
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
            Self::Fetched { name, .. } => name.clone(),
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

    pub(crate) fn open(&self, options: ReadOptions) -> Result<Opened, SourceError> {
        match self.open_unless_empty(options) {
            Ok(Some(opened)) => Ok(opened),
            Ok(None) => Err(SourceError::Empty(self.name())),
            Err(error) => Err(self.unreadable(error)),
        }
    }

    fn open_unless_empty(&self, mut options: ReadOptions) -> io::Result<Option<Opened>> {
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
            Self::Fetched { text, .. } => Box::new(io::Cursor::new(Arc::clone(text))),
        };
        let consumed = Arc::new(AtomicU64::new(0));
        let mut stored =
            BufReader::with_capacity(START_BYTES, Counted { input, count: Arc::clone(&consumed) });
        if stored.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let packing = Packing::of(stored.buffer());
        let mut text: Box<dyn BufRead + Send> = match packing {
            None => Box::new(stored),
            Some(packing) => {
                let file = if size.is_some() { self.path() } else { None };
                Box::new(BufReader::with_capacity(START_BYTES, unpacked(packing, stored, file, &consumed)?))
            }
        };
        let mut is_plain_file = packing.is_none() && size.is_some();
        let mut transcoded_from = None;
        let start = text.fill_buf()?;
        let marked = Encoding::for_bom(start).map(|(marked, _)| marked).filter(|&marked| marked != UTF_8);
        let wide = marked.or(options.encoding).filter(|&wide| wide != UTF_8 && !wide.is_single_byte());
        if wide.is_some() {
            // Games are found by their bytes, so text with several bytes to a letter becomes UTF-8 first.
            text = Box::new(BufReader::new(DecodeReaderBytesBuilder::new().encoding(wide).build(text)));
            options.encoding = Some(UTF_8);
            transcoded_from = if is_plain_file { wide } else { None };
            is_plain_file = false;
        } else {
            let is_whole_file = size == Some(start.len() as u64);
            let lines_end = if is_whole_file { None } else { memchr::memrchr2(b'\n', b'\r', start) };
            options = options.for_source(&start[..lines_end.unwrap_or(start.len())]);
        }
        Ok(Some(Opened { text, format: None, options, transcoded_from, is_plain_file, size, consumed }))
    }
}
