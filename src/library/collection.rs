//! A source that is held open: listed in the background, with any game a read away.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    ops::ControlFlow,
    path::Path,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak},
    time::{Duration, Instant},
};

use super::{
    Block, Catalog, Needs, check_not_imported,
    converted::save_as_pgn,
    index::{Cache, Subject},
    opener::Decoding,
    pass::{Input, Meter, Pass},
};
use crate::{
    pgn::{Batch, Reader, Reading, Remark, Source, SourceError},
    store::{Expected, Fingerprint, Original, Rewrite, SaveError, Splice, Text},
};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// A text of more bytes than this keeps its moves past the openings on disk.
const MOVES_IN_MEMORY_UP_TO: u64 = 128 << 20;

/// Where a source's text can be read again, and what is known of its file.
pub(super) struct Stored {
    pub(super) text: Text,
    pub(super) fingerprint: Option<Fingerprint>,
    /// What its index is filed under. A small text has none.
    pub(super) subject: Option<Subject>,
    pub(super) is_writable: bool,
    pub(super) transcoded_from: Option<&'static encoding_rs::Encoding>,
    pub(super) decoding: Decoding,
    pub(super) cache: Cache,
}

#[derive(Default)]
struct State {
    catalog: Catalog,
    /// The length of the text that has been listed.
    len: u64,
    is_listed: bool,
    failure: Option<String>,
}

/// What a save changes in a collection. Games are given as PGN.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub(crate) replaced: BTreeMap<usize, String>,
    pub(crate) removed: BTreeSet<usize>,
    pub(crate) added: Arc<[String]>,
    /// Converts the whole file, for text that its own encoding cannot hold.
    pub(crate) as_utf8: bool,
}

/// Saves games that have no source.
pub(crate) fn save_new(games: &[String], path: &Path, expected: &Expected) -> Result<Fingerprint, SaveError> {
    check_not_imported(path)?;
    Rewrite { added: games.into(), ..Rewrite::default() }.save(path, expected)
}

/// One version of one source. A game is its index, from 0.
pub(crate) struct Collection {
    source: Source,
    stored: Stored,
    state: Mutex<State>,
    grown: Condvar,
    /// Locked while the moves are read, so that two searches read them once.
    has_moves: Mutex<bool>,
}

impl Collection {
    /// Returns once the first games are listed.
    pub(super) fn start(
        source: Source,
        stored: Stored,
        pass: Pass,
        on_growth: impl Fn() + Send + 'static,
    ) -> Result<Arc<Self>, SourceError> {
        let catalog = Catalog { blocks: Arc::default(), progress: Some(0.0) };
        let state = Mutex::new(State { catalog, ..State::default() });
        let listed = Arc::new(Self { source, stored, state, grown: Condvar::new(), has_moves: false.into() });
        let weak = Arc::downgrade(&listed);
        std::thread::spawn(move || list(&weak, pass, on_growth));
        if listed.wait_for_games(1).len() > 0 {
            return Ok(listed);
        }
        match listed.failure() {
            Some(failure) => Err(listed.source.unreadable(io::Error::other(failure))),
            None if listed.stored.decoding.format.is_some() => {
                Err(listed.source.unreadable(io::Error::other("it holds no games")))
            }
            None => Err(SourceError::NoGames(listed.source.name())),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state_with(&self, games: usize) -> MutexGuard<'_, State> {
        let waiting =
            self.grown.wait_while(self.state(), |state| !state.is_listed && state.catalog.len() < games);
        waiting.unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, block: Block, progress: f64) {
        let mut state = self.state();
        state.len = block.extent.end();
        state.catalog.progress = Some(progress);
        if block.extent.games > 0 {
            Arc::make_mut(&mut state.catalog.blocks).push(block.into());
        }
        self.grown.notify_all();
    }

    fn read_moves(&self, progress: &dyn Fn(f64)) -> io::Result<()> {
        let pass = self.pass()?;
        let meter = pass.meter.clone();
        let is_large = self.state().len > MOVES_IN_MEMORY_UP_TO;
        let shelf = if is_large { self.stored.cache.nameless_file().ok().map(Arc::new) } else { None };
        let listed = self.catalog();
        let mut blocks = Vec::new();
        let mut take = |mut block: Block| {
            progress(meter.fraction());
            if let (Some(shelf), Some(lines)) = (&shelf, &mut block.lines) {
                lines.shelve(shelf);
            }
            if block.extent.games > 0 {
                // The memory of dropped rows would mostly stay with the process, so the old ones are kept.
                if let Some(twin) = listed.blocks.get(blocks.len())
                    && twin.extent.indexes() == block.extent.indexes()
                {
                    block.table = Arc::clone(&twin.table);
                }
                blocks.push(Arc::new(block));
            }
            ControlFlow::Continue(())
        };
        pass.run(Needs::ROWS.and(Needs::LINES), &|visit| visit.block, &mut take)?;
        self.stored.text.check_unchanged()?;
        self.state().catalog.blocks = Arc::new(blocks);
        Ok(())
    }

    /// What a save starts from, once the whole source is listed.
    fn original(&self) -> Result<Original, SaveError> {
        let state = self.state_with(usize::MAX);
        self.stored.text.check_unchanged().map_err(|error| SaveError::SourceLost(error.to_string()))?;
        // A cut archive is saved as far as it goes, but a file must not lose its unlisted end.
        if self.is_writable()
            && let Some(failure) = &state.failure
        {
            return Err(SaveError::SourceLost(failure.clone()));
        }
        let text = self.stored.text.clone();
        Ok(Original {
            text,
            games: state.catalog.len(),
            len: state.len,
            options: self.stored.decoding.options,
            transcoded_from: self.stored.transcoded_from,
        })
    }
}

/// Stops early once nobody holds the collection any more.
fn list(listed: &Weak<Collection>, pass: Pass, on_growth: impl Fn()) {
    let meter = pass.meter.clone();
    let mut reported = Instant::now();
    let mut take = |block| {
        let Some(listed) = listed.upgrade() else { return ControlFlow::Break(()) };
        listed.add(block, meter.fraction());
        if reported.elapsed() > REPORT_EVERY {
            reported = Instant::now();
            on_growth();
        }
        ControlFlow::Continue(())
    };
    let outcome = pass.run(Needs::ROWS, &|visit| visit.block, &mut take);
    if let Some(listed) = listed.upgrade() {
        let mut state = listed.state();
        state.is_listed = true;
        state.catalog.progress = None;
        state.failure = outcome.err().map(|error| error.to_string());
        listed.grown.notify_all();
    }
    on_growth();
}

impl Collection {
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// The fingerprint of the file or sample as it was read. A pipe has none.
    pub(crate) fn fingerprint(&self) -> Option<&Fingerprint> {
        self.stored.fingerprint.as_ref()
    }

    /// Whether it is a plain PGN file, which can be saved in place.
    pub(crate) fn is_writable(&self) -> bool {
        self.stored.is_writable
    }

    /// False once another program has written into a large file, so that offsets mean nothing.
    pub(crate) fn is_intact(&self) -> bool {
        self.stored.text.check_unchanged().is_ok()
            && self.stored.decoding.format.as_ref().is_none_or(|format| format.is_intact())
    }

    /// The games listed so far. It never waits.
    pub(crate) fn catalog(&self) -> Catalog {
        self.state().catalog.clone()
    }

    /// Waits until so many games are listed, or all.
    pub(crate) fn wait_for_games(&self, games: usize) -> Catalog {
        self.state_with(games).catalog.clone()
    }

    pub(crate) fn wait_until_indexed(&self) -> Catalog {
        self.wait_for_games(usize::MAX)
    }

    /// All the games, with their moves. The first call reads those, and reports its progress.
    pub(super) fn catalog_with_moves(&self, progress: &dyn Fn(f64)) -> io::Result<Catalog> {
        let mut has_moves = self.has_moves.lock().unwrap_or_else(PoisonError::into_inner);
        if !*has_moves {
            self.read_moves(progress)?;
            *has_moves = true;
        }
        Ok(self.catalog())
    }

    /// Why the list ended before the source did.
    pub(crate) fn failure(&self) -> Option<String> {
        self.state().failure.clone()
    }

    /// What a source that is not PGN left out or lacks.
    pub(crate) fn remarks(&self) -> &[Remark] {
        self.stored.decoding.remarks()
    }

    pub(super) fn reader(&self) -> Reader {
        self.stored.decoding.reader()
    }

    /// The text of some games of one block, whose indexes are in order. It has no game that the source lacks.
    pub(super) fn batch(&self, indexes: &[usize]) -> io::Result<Batch> {
        let last = indexes.last().copied().unwrap_or_default();
        let catalog = self.wait_for_games(last.saturating_add(1));
        let Some((block, last)) = catalog.locate(last) else { return Ok(Batch::default()) };
        let mut batch = block.batch(&self.stored.text, last)?;
        batch.pieces.retain(|piece| indexes.binary_search(&(piece.number - 1)).is_ok());
        Ok(batch)
    }

    /// Whether a listed game is these very bytes, which is far quicker to find out than what it holds.
    pub(super) fn has_text(&self, index: usize, text: &[u8]) -> io::Result<bool> {
        let catalog = self.catalog();
        let Some(range) = catalog.locate(index).map(|(block, index)| block.range(index)) else {
            return Ok(false);
        };
        let may_be = self.stored.decoding.format.is_none() && range.end - range.start == text.len() as u64;
        Ok(may_be && self.stored.text.bytes(range)? == text)
    }

    /// Reads one game, or none if the source has fewer.
    pub(crate) fn read(&self, index: usize) -> io::Result<Option<Reading>> {
        let batch = self.batch(&[index])?;
        Ok(batch.pieces.first().map(|piece| std::mem::take(self.reader().read(&batch, piece))))
    }

    /// A pass over all the games, in order. It waits until they are listed.
    pub(super) fn pass(&self) -> io::Result<Pass> {
        let state = self.state_with(usize::MAX);
        self.stored.text.check_unchanged()?;
        // The start of a cut archive must not be indexed as if it were all of it.
        let subject = if state.failure.is_none() { self.stored.subject.clone() } else { None };
        let input = Input::Text(self.stored.text.clone());
        Ok(Pass { input, subject, decoding: self.stored.decoding.clone(), meter: Meter::of_size(state.len) })
    }

    /// Writes all the games with the changes, and copies the bytes of the untouched ones.
    pub(crate) fn save(
        &self,
        changes: &Changes,
        path: &Path,
        expected: &Expected,
    ) -> Result<Fingerprint, SaveError> {
        check_not_imported(path)?;
        if self.stored.decoding.format.is_some() {
            return save_as_pgn(self, changes, path, expected);
        }
        let original = self.original()?;
        let catalog = self.catalog();
        let mut changed = changes.removed.clone();
        changed.extend(changes.replaced.keys());
        let mut splices = Vec::new();
        for game in changed {
            let Some((block, index)) = catalog.locate(game) else {
                return Err(SaveError::SourceLost(format!("it has no game {}", game + 1)));
            };
            let pgn =
                if changes.removed.contains(&game) { None } else { changes.replaced.get(&game).cloned() };
            splices.push(Splice { range: block.range(index), pgn });
        }
        let added = changes.added.clone();
        Rewrite { original: Some(original), splices, added, as_utf8: changes.as_utf8 }.save(path, expected)
    }
}
