//! Opens sources: to hold, with any game a read away, or for one pass.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use super::{
    collection::{Collection, Stored},
    index::{Cache, Subject},
    pass::{Input, Meter, Pass},
    sources,
};
use crate::{
    pgn::{Format, Opened, ReadOptions, Reader, Source, SourceError},
    store::{Fingerprint, Folders, Settings, Text},
};

#[derive(Clone, Debug)]
pub(crate) struct Opener {
    pub(super) cache: Cache,
    pub(super) options: ReadOptions,
}

/// How one source's bytes become games.
#[derive(Clone)]
pub(super) struct Decoding {
    pub(super) options: ReadOptions,
    /// None for PGN.
    pub(super) format: Option<Arc<dyn Format>>,
}

impl Decoding {
    pub(super) fn reader(&self) -> Reader {
        Reader::new(self.options).of_format(self.format.as_ref())
    }

    fn subject(&self, path: &Path, fingerprint: Fingerprint) -> Subject {
        let identity = self.format.as_ref().map(|format| format.identity());
        Subject::new(path, fingerprint, self.options).of_format(identity)
    }
}

/// Copies what is read into a file, which gives a stream the offsets that it lacks.
struct Spooled {
    stream: Box<dyn Read + Send>,
    copy: Arc<File>,
}

impl Read for Spooled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer)?;
        self.copy.as_ref().write_all(&buffer[..read])?;
        Ok(read)
    }
}

/// The path of a source that is a regular file, and not a pipe with a name.
fn regular_path<'a>(source: &'a Source, opened: &Opened) -> Option<&'a Path> {
    opened.size.and(source.path())
}

impl Opener {
    pub(crate) fn new(folders: &Folders, settings: &Settings, options: ReadOptions) -> Self {
        Self { cache: Cache::new(folders, settings), options }
    }

    pub(crate) fn options(&self) -> ReadOptions {
        self.options
    }

    pub(crate) fn guessing_encodings(&self) -> Self {
        Self { cache: self.cache.clone(), options: ReadOptions { encoding: None, ..self.options } }
    }

    /// Returns once the first games are listed, and lists the rest in the background. It calls
    /// `on_growth` as that goes on, and at its end.
    pub(crate) fn open(
        &self,
        source: Source,
        on_growth: impl Fn() + Send + 'static,
    ) -> Result<Arc<Collection>, SourceError> {
        let opened = sources::open(&source, self)?;
        let (stored, scan) = self.store(&source, opened).map_err(|error| source.unreadable(error))?;
        Collection::start(source, stored, self.clone(), scan, on_growth)
    }

    /// One pass over a source, in bounded memory and with no copy on disk.
    pub(super) fn pass(&self, source: &Source) -> Result<Pass, SourceError> {
        let opened = sources::open(source, self)?;
        self.stream(source, opened).map_err(|error| source.unreadable(error))
    }

    fn stream(&self, source: &Source, opened: Opened) -> io::Result<Pass> {
        let decoding = Decoding { options: opened.options, format: opened.format.clone() };
        let Some(path) = regular_path(source, &opened) else {
            let meter = Meter::of(&opened);
            return Ok(Pass::new(self, decoding, Input::Stream(opened.text), None, meter));
        };
        let file = File::open(path)?;
        let subject = decoding.subject(path, Fingerprint::of_open_file(&file)?);
        let meter = Meter::of(&opened);
        let input =
            if opened.is_plain_file { Input::Text(Text::of_file(file)?) } else { Input::Stream(opened.text) };
        Ok(Pass::new(self, decoding, input, Some(subject), meter))
    }

    /// Gives the source's text a place where it can be read again, and the pass that lists it.
    fn store(&self, source: &Source, opened: Opened) -> io::Result<(Stored, Pass)> {
        let meter = Meter::of(&opened);
        let transcoded_from = opened.transcoded_from;
        let is_writable = (opened.is_plain_file || transcoded_from.is_some()) && opened.format.is_none();
        let decoding = Decoding { options: opened.options, format: opened.format.clone() };
        let in_memory = |bytes: Arc<[u8]>| Stored {
            fingerprint: Some(Fingerprint::of_bytes(&bytes)),
            text: Text::Memory(bytes),
            subject: None,
            is_writable,
            transcoded_from,
            decoding: decoding.clone(),
        };
        let stored = match (source, regular_path(source, &opened)) {
            (Source::Sample { text, .. }, _) => in_memory(text.as_bytes().into()),
            (_, Some(path)) if opened.is_plain_file => {
                let mut file = File::open(path)?;
                let mut bytes = Vec::new();
                if file.metadata()?.len() <= Fingerprint::SMALL {
                    // A small file is held whole, so nothing that happens to it later can be felt.
                    file.read_to_end(&mut bytes)?;
                    in_memory(bytes.into())
                } else {
                    let fingerprint = Fingerprint::of_open_file(&file)?;
                    let subject = Some(decoding.subject(path, fingerprint.clone()));
                    Stored {
                        text: Text::of_file(file)?,
                        fingerprint: Some(fingerprint),
                        subject,
                        is_writable,
                        transcoded_from,
                        decoding: decoding.clone(),
                    }
                }
            }
            (_, path) => {
                let copy = Arc::new(self.cache.nameless_file()?);
                let fingerprint = path.map(Fingerprint::of_file).transpose()?;
                let subject = path.zip(fingerprint.clone());
                let subject = subject.map(|(path, fingerprint)| decoding.subject(path, fingerprint));
                let stored = Stored {
                    text: Text::Spool(Arc::clone(&copy)),
                    fingerprint,
                    subject,
                    is_writable,
                    transcoded_from,
                    decoding: decoding.clone(),
                };
                // An index would spare the unpacking, which the copy needs.
                let input = Input::Stream(Box::new(Spooled { stream: opened.text, copy }));
                return Ok((stored, Pass::new(self, decoding, input, None, meter)));
            }
        };
        let scan = Pass::new(self, decoding, Input::Text(stored.text.clone()), stored.subject.clone(), meter);
        Ok((stored, scan))
    }
}
