//! A source as the viewer holds it: listed in the background, with any game a read away.

use std::{
    fs::File,
    io::{self, Read, Write},
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak, atomic::Ordering},
    time::{Duration, Instant},
};

use super::{Block, Cache, Catalog, Needs, Scan};
use crate::{
    pgn::{Reader, Reading, Source, SourceError, Width},
    rules::Language,
    store::{Fingerprint, Original, Text},
};

const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
struct State {
    catalog: Catalog,
    /// The length of the text so far, and the width of its last stretch.
    end: (u64, Width),
    is_listed: bool,
    failure: Option<String>,
}

pub(crate) struct Library {
    pub(crate) source: Source,
    /// Of the file itself, if the source is one.
    pub(crate) fingerprint: Option<Fingerprint>,
    /// Whether the file can be saved in place, which an archive or a pipe cannot.
    pub(crate) is_plain_file: bool,
    text: Text,
    cache: Cache,
    language: Option<Language>,
    state: Mutex<State>,
    grown: Condvar,
    /// Locked while the lines are read, so that two searches read them once.
    has_lines: Mutex<bool>,
}

/// Copies what is read into a file, which gives a stream the offsets that it lacks.
struct Spooled(Box<dyn Read + Send>, Arc<File>);

impl Read for Spooled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.as_ref().write_all(&buffer[..read]).map(|()| read)
    }
}

/// A nameless file that is only appended to. The temporary folder is the second choice, since it
/// is often memory.
fn spool(folder: &std::path::Path) -> io::Result<Arc<File>> {
    let create = |folder: &std::path::Path| tempfile::Builder::new().append(true).tempfile_in(folder);
    let file = std::fs::create_dir_all(folder)
        .and_then(|()| create(folder))
        .or_else(|_| create(&std::env::temp_dir()))?;
    Ok(file.into_file().into())
}

impl Library {
    /// Returns once the first games are listed. `report` is called as the list grows.
    pub(crate) fn open(
        source: Source,
        cache: Cache,
        language: Option<Language>,
        report: impl Fn() + Send + 'static,
    ) -> Result<Arc<Self>, SourceError> {
        let mut opened = source.open()?;
        let mut prepare = || -> io::Result<_> {
            let stream = std::mem::replace(&mut opened.text, Box::new(io::empty()));
            let (text, stream, print): (_, Box<dyn Read + Send>, _) = match (&source, opened.size) {
                (Source::Sample { text, .. }, _) => (
                    Text::Memory(text.as_bytes().into()),
                    stream,
                    Some(Fingerprint::of_bytes(text.as_bytes())),
                ),
                // A small file is held whole, so nothing that happens to it later can be felt.
                (Source::File(path), Some(..=Fingerprint::SMALL)) if opened.is_plain_file => {
                    let bytes = std::fs::read(path)?;
                    let (print, text) = (Fingerprint::of_bytes(&bytes), Text::Memory(bytes.into()));
                    (text.clone(), Box::new(text.reader(0)), Some(print))
                }
                (Source::File(path), Some(_)) if opened.is_plain_file => {
                    (Text::of_file(File::open(path)?)?, stream, Some(Fingerprint::of_file(path)?))
                }
                (source, size) => {
                    let file = spool(&cache.folder)?;
                    let print =
                        source.path().filter(|_| size.is_some()).map(Fingerprint::of_file).transpose()?;
                    (Text::Spool(Arc::clone(&file)), Box::new(Spooled(stream, file)), print)
                }
            };
            Ok((text, stream, print))
        };
        let (text, stream, fingerprint) = prepare().map_err(|error| source.unreadable(error))?;
        let state = Mutex::new(State {
            catalog: Catalog { blocks: Vec::new(), progress: Some(0.0) },
            ..State::default()
        });
        let is_plain_file = opened.is_plain_file;
        let library = Arc::new(Self {
            source,
            fingerprint,
            is_plain_file,
            text,
            cache,
            language,
            state,
            grown: Condvar::new(),
            has_lines: false.into(),
        });
        let pass = library.pass(false);
        let size = opened.size.map(|size| size as f64);
        let progress = move |end: u64| {
            let consumed = if is_plain_file { end } else { opened.consumed.load(Ordering::Relaxed) };
            size.map_or(0.0, |size| consumed as f64 / size)
        };
        std::thread::spawn(move || pass.list(stream, progress, report));
        let state = library.wait_until(|state| state.catalog.len() > 0);
        let refusal = match (state.catalog.len(), &state.failure) {
            (1.., _) => None,
            (0, Some(failure)) => Some(library.source.unreadable(io::Error::other(failure.clone()))),
            (0, None) => Some(SourceError::NoGames(library.source.name())),
        };
        drop(state);
        refusal.map_or(Ok(library), Err)
    }

    fn pass(self: &Arc<Self>, lines: bool) -> Pass {
        let path = self.source.path().filter(|_| matches!(self.text, Text::File(..))).map(PathBuf::from);
        let needs = Needs { rows: true, lines };
        Pass {
            library: Arc::downgrade(self),
            cache: self.cache.clone(),
            path,
            text: self.text.clone(),
            language: self.language,
            needs,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, enough: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waiting = self.grown.wait_while(self.state(), |state| !state.is_listed && !enough(state));
        waiting.unwrap_or_else(PoisonError::into_inner)
    }

    /// The games listed so far.
    pub(crate) fn catalog(&self) -> Catalog {
        self.state().catalog.clone()
    }

    /// Waits until so many games are listed, or all.
    pub(crate) fn catalog_of(&self, games: usize) -> Catalog {
        self.wait_until(|state| state.catalog.len() >= games).catalog.clone()
    }

    /// Why the list ended before the source did.
    pub(crate) fn failure(&self) -> Option<String> {
        self.state().failure.clone()
    }

    pub(crate) fn is_unchanged(&self) -> bool {
        self.text.check_unchanged().is_ok()
    }

    /// The whole catalog with main lines. The first call reads them, and reports its progress.
    pub(crate) fn catalog_with_lines(self: &Arc<Self>, mut report: impl FnMut(f64)) -> io::Result<Catalog> {
        let len = self.wait_until(|_| false).end.0;
        let mut has_lines = self.has_lines.lock().unwrap_or_else(PoisonError::into_inner);
        if !*has_lines {
            self.text.check_unchanged()?;
            let mut position = 0;
            self.pass(true).run(self.text.reader(0), |block| {
                report((block.extent.origin.offset + block.extent.span) as f64 / len as f64);
                if let Some(slot) =
                    self.state().catalog.blocks.get_mut(position).filter(|_| block.extent.games > 0)
                {
                    (*slot, position) = (block.into(), position + 1);
                }
                ControlFlow::Continue(())
            })?;
            self.text.check_unchanged()?;
            *has_lines = true;
        }
        Ok(self.catalog())
    }

    /// Reads and expands the game at `index`; none if the source has fewer.
    pub(crate) fn read(&self, index: usize) -> io::Result<Option<Reading>> {
        let catalog = self.catalog_of(index.saturating_add(1));
        let Some((block, index)) = catalog.locate(index) else { return Ok(None) };
        let batch = block.batch(&self.text, index)?;
        Ok(batch
            .pieces
            .last()
            .map(|piece| std::mem::take(Reader::preferring(self.language).read(&batch, piece))))
    }

    /// What a save starts from, once the whole source is listed.
    pub(crate) fn original(&self) -> io::Result<Original> {
        self.text.check_unchanged()?;
        let state = self.wait_until(|_| false);
        if let (Some(failure), true) = (&state.failure, self.is_plain_file) {
            return Err(io::Error::other(failure.clone()));
        }
        Ok(Original {
            text: self.text.clone(),
            games: state.catalog.len(),
            len: state.end.0,
            last_width: state.end.1,
        })
    }
}

/// What a scan needs of a library, without keeping a closed one alive.
struct Pass {
    library: Weak<Library>,
    cache: Cache,
    path: Option<PathBuf>,
    text: Text,
    language: Option<Language>,
    needs: Needs,
}

impl Pass {
    fn run(&self, stream: impl Read + Send, take: impl FnMut(Block) -> ControlFlow<()>) -> io::Result<()> {
        // A file that was replaced meanwhile has another index than the one that is open.
        let is_current = |path: &&std::path::Path| {
            self.library
                .upgrade()
                .is_some_and(|library| Fingerprint::of_file(path).ok() == library.fingerprint)
        };
        let cached = self.path.as_deref().filter(is_current).map(|path| (&self.cache, path, &self.text));
        Scan { needs: self.needs, language: self.language, cached }.run(stream, |visit| visit.block, take)
    }

    fn list(self, stream: impl Read + Send, progress: impl Fn(u64) -> f64, report: impl Fn()) {
        let mut reported = Instant::now();
        let outcome = self.run(stream, |block| {
            let Some(library) = self.library.upgrade() else { return ControlFlow::Break(()) };
            let mut state = library.state();
            state.end = (block.extent.origin.offset + block.extent.span, block.extent.width);
            state.catalog.progress = Some(progress(state.end.0));
            state.catalog.blocks.extend((block.extent.games > 0).then(|| block.into()));
            drop(state);
            library.grown.notify_all();
            if reported.elapsed() > REPORT_EVERY {
                reported = Instant::now();
                report();
            }
            ControlFlow::Continue(())
        });
        if let Some(library) = self.library.upgrade() {
            let mut state = library.state();
            (state.is_listed, state.catalog.progress) = (true, None);
            state.failure = outcome.err().map(|error| error.to_string());
            library.grown.notify_all();
        }
        report();
    }
}
