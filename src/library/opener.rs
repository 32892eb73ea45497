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
    pgn::{Format, Opened, ReadOptions, Reader, Remark, Source, SourceError},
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

    /// What a source that is not PGN left out or lacks.
    pub(super) fn remarks(&self) -> &[Remark] {
        self.format.as_ref().map_or(&[], |format| format.remarks())
    }

    fn of(opened: &Opened) -> Self {
        Self { options: opened.options, format: opened.format.clone() }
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
        let (stored, pass) = self.store(&source, opened).map_err(|error| source.unreadable(error))?;
        Collection::start(source, stored, pass, on_growth)
    }

    /// One pass over a source, in bounded memory and with no copy on disk.
    pub(super) fn pass(&self, source: &Source) -> Result<Pass, SourceError> {
        let opened = sources::open(source, self)?;
        self.stream(source, opened).map_err(|error| source.unreadable(error))
    }

    fn subject(&self, path: &Path, fingerprint: Fingerprint, decoding: &Decoding) -> Subject {
        // The games of a source that is not PGN depend on more than its own bytes.
        let identity = decoding.format.as_ref().map(|format| format.identity()).unwrap_or_default();
        Subject::new(&self.cache, path, fingerprint, format!("{:?}{identity}", decoding.options))
    }

    fn stream(&self, source: &Source, opened: Opened) -> io::Result<Pass> {
        let (decoding, meter) = (Decoding::of(&opened), Meter::of(&opened));
        let Some(path) = regular_path(source, &opened) else {
            return Ok(Pass { input: Input::Stream(opened.text), subject: None, decoding, meter });
        };
        let file = File::open(path)?;
        let subject = Some(self.subject(path, Fingerprint::of_open_file(&file)?, &decoding));
        let input =
            if opened.is_plain_file { Input::Text(Text::of_file(file)?) } else { Input::Stream(opened.text) };
        Ok(Pass { input, subject, decoding, meter })
    }

    /// Gives the source's text a place where it can be read again, and the pass that lists it.
    fn store(&self, source: &Source, opened: Opened) -> io::Result<(Stored, Pass)> {
        let (decoding, meter) = (Decoding::of(&opened), Meter::of(&opened));
        let path = regular_path(source, &opened);
        let (text, fingerprint) = match (source, path) {
            (Source::Sample { text, .. }, _) => in_memory(text.as_bytes()),
            (Source::Fetched { text, .. }, _) => in_memory(text),
            (_, Some(path)) if opened.is_plain_file => plain_text(File::open(path)?)?,
            _ => {
                (Text::Spool(self.cache.nameless_file()?.into()), path.map(Fingerprint::of_file).transpose()?)
            }
        };
        let subject = match (path, &fingerprint, &text) {
            (Some(path), Some(fingerprint), Text::File(..) | Text::Spool(_)) => {
                Some(self.subject(path, fingerprint.clone(), &decoding))
            }
            _ => None,
        };
        let (input, index) = match text.clone() {
            // An index would spare the unpacking, which the copy needs.
            Text::Spool(copy) => (Input::Stream(Box::new(Spooled { stream: opened.text, copy })), None),
            text => (Input::Text(text), subject.clone()),
        };
        let pass = Pass { input, subject: index, decoding: decoding.clone(), meter };
        let Opened { transcoded_from, is_plain_file, .. } = opened;
        let is_writable = (is_plain_file || transcoded_from.is_some()) && decoding.format.is_none();
        let cache = self.cache.clone();
        Ok((Stored { text, fingerprint, subject, is_writable, transcoded_from, decoding, cache }, pass))
    }
}

fn in_memory(bytes: &[u8]) -> (Text, Option<Fingerprint>) {
    (Text::Memory(bytes.into()), Some(Fingerprint::of_bytes(bytes)))
}

/// A small file is held whole, so nothing that happens to it later can be felt.
fn plain_text(mut file: File) -> io::Result<(Text, Option<Fingerprint>)> {
    if file.metadata()?.len() > Fingerprint::SMALL {
        let fingerprint = Fingerprint::of_open_file(&file)?;
        return Ok((Text::of_file(file)?, Some(fingerprint)));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(in_memory(&bytes))
}
