//! A command's sources. Every command gets its games from [`Input::scan`], with progress and
//! problems on standard error.

mod found;
mod games;
mod replaced;
mod unique;

use std::{
    io,
    ops::ControlFlow,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use anyhow::{Result, anyhow, bail};
pub(super) use found::{Found, GameName};

use self::{replaced::Replaced, unique::Copies};
use super::{
    AlreadyTold, Context, Status,
    args::{SourceArg, SourcesArg},
    progress::ReadingBar,
    selection::Selection,
    tell,
};
use crate::{
    library::{Block, Extent, Hit, Needs, Opener, Scan, Visit, find_sources},
    pgn::{Problem, Severity, Source, SourceError},
    text::counted,
};

pub(super) struct Input {
    sources: Vec<Source>,
    /// Whether results say which source they are from: there are several, or a folder was named.
    names_sources: bool,
    opener: Opener,
    replaced: OnceLock<Replaced>,
    /// Set by a scan with `--unique`.
    copies: OnceLock<Copies>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    status: Status,
    /// The bar of the source that is being read.
    bar: Option<ReadingBar>,
    /// A command that shows its own progress has none.
    hides_bar: bool,
    failures: Vec<Failure>,
}

/// One of several sources, of which nothing could be read.
pub(super) struct Failure {
    pub(super) source: usize,
    pub(super) message: String,
}

/// What a pass over one source has seen.
#[derive(Default)]
struct Seen {
    games: usize,
    broken: usize,
    variants: usize,
    /// A database or a table may be empty, whereas text without a game is not PGN.
    may_be_empty: bool,
}

impl Seen {
    fn add(&mut self, extent: &Extent) {
        self.games += extent.games;
        self.broken += extent.broken;
        self.variants += extent.variants;
    }
}

pub(super) fn no_such_game(source: &Source, number: usize, games: usize) -> String {
    if games == 0 {
        return format!("there is no game {number}");
    }
    format!("there is no game {number}: the games of {} run from 1 to {games}", source.name())
}

impl Input {
    pub(super) fn of(arguments: &SourcesArg, context: &Context) -> Result<Self> {
        let sources = find_sources(&arguments.paths)?;
        let names_sources = sources.len() > 1 || arguments.paths.iter().any(|path| path.is_dir());
        Ok(Self::new(sources, names_sources, context))
    }

    pub(super) fn of_one(argument: &SourceArg, context: &Context) -> Result<Self> {
        Ok(Self::new(vec![Source::find(&argument.path)?], false, context))
    }

    pub(super) fn of_two(first: &Path, second: &Path, context: &Context) -> Result<Self> {
        Ok(Self::new(vec![Source::find(first)?, Source::find(second)?], true, context))
    }

    fn new(sources: Vec<Source>, names_sources: bool, context: &Context) -> Self {
        let opener = context.opener();
        Self {
            sources,
            names_sources,
            opener,
            replaced: OnceLock::new(),
            copies: OnceLock::new(),
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// A heading for all the sources.
    pub(super) fn title(&self) -> String {
        match self.sources.as_slice() {
            [only] => only.short_name(),
            several => format!("Games from {} files", several.len()),
        }
    }

    pub(super) fn opener(&self) -> &Opener {
        &self.opener
    }

    /// What JSON gives as a game's `source`, if it gives one.
    pub(super) fn source_name(&self, source: usize) -> Option<Arc<str>> {
        self.names_sources.then(|| self.sources[source].name().into())
    }

    pub(super) fn status(&self) -> Status {
        self.state().status
    }

    /// Makes the command's status at least this bad.
    pub(super) fn note(&self, status: Status) {
        let mut state = self.state();
        state.status = state.status.max(status);
    }

    pub(super) fn take_failures(&self) -> Vec<Failure> {
        std::mem::take(&mut self.state().failures)
    }

    pub(super) fn tell(&self, text: &str) {
        match &self.state().bar {
            Some(bar) => bar.tell(text),
            None => tell(text),
        }
    }

    /// Prints each problem on one line.
    pub(super) fn report(&self, source: usize, problems: &[Problem]) {
        for problem in problems {
            self.tell(&problem.headline(&self.sources[source].name()));
            if problem.is_error() {
                self.note(Status::BadInput);
            }
        }
    }

    /// Starts to watch whether `-o` names one of the sources.
    pub(super) fn will_replace(&self, path: &Path) {
        self.replaced.get_or_init(|| Replaced::new(path, &self.sources));
    }

    /// The source that `-o` would replace. A pipe is known only once it has been read.
    pub(super) fn replaced_source(&self) -> Option<&Source> {
        Some(&self.sources[self.replaced.get()?.source()?])
    }

    /// Whether `-o` would replace a source that has text which no game written holds.
    pub(super) fn would_lose_text(&self) -> bool {
        self.replaced.get().is_some_and(Replaced::would_lose_text)
    }

    fn note_unread_text(&self, source: usize) {
        if let Some(replaced) = self.replaced.get() {
            replaced.note_unread_text(source);
        }
    }

    /// Runs `work` on the selected games of each block, on all cores, and hands the results to `take`
    /// in the order of the sources. Of several sources, one that cannot be read is passed over.
    pub(super) fn scan<T: Send>(
        &self,
        selection: &Selection,
        needs: Needs,
        work: impl Fn(Found) -> io::Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        if selection.filter.is_unique() && self.copies.get().is_none() {
            let _ = self.copies.set(Copies::find(self, selection)?);
        }
        // The source with the most games, and their number.
        let mut longest: Option<(usize, &Source)> = None;
        for (index, source) in self.sources.iter().enumerate() {
            let scan = match self.copies.get().map(|copies| &copies.collections[index]) {
                None => self.opener.scan(source),
                Some(Some(held)) => held.scan().map_err(|error| source.unreadable(error)),
                Some(None) => continue,
            };
            let read = match scan {
                Ok(scan) => self.scan_source(index, scan, selection, needs, &work, &mut take)?,
                Err(error) => Err(error),
            };
            match read {
                Ok(games) if longest.is_none_or(|(most, _)| games > most) => longest = Some((games, source)),
                Ok(_) => {}
                Err(error) => self.pass_over(index, error)?,
            }
        }
        let Some((games, source)) = longest else { bail!(AlreadyTold) };
        let Some(numbers) = &selection.numbers else { return Ok(()) };
        let Some(missing) = numbers.first_missing(games) else { return Ok(()) };
        let message = no_such_game(source, missing, games);
        if !numbers.has_any_in(games) {
            bail!(message);
        }
        self.tell(&format!("plyback: {message}"));
        self.note(Status::BadInput);
        Ok(())
    }

    fn pass_over(&self, source: usize, error: SourceError) -> Result<()> {
        if self.sources.len() == 1 {
            bail!(error);
        }
        self.tell(&format!("plyback: {error}"));
        self.note(Status::BadInput);
        self.note_unread_text(source);
        self.state().failures.push(Failure { source, message: error.to_string() });
        Ok(())
    }

    /// Gives the number of games seen, or why the source gave none. The outer error is `take`'s.
    fn scan_source<T: Send>(
        &self,
        source: usize,
        scan: Scan,
        selection: &Selection,
        needs: Needs,
        work: &(impl Fn(Found) -> io::Result<T> + Sync),
        take: &mut impl FnMut(T) -> Result<()>,
    ) -> Result<Result<usize, SourceError>> {
        let needs = needs.and(selection.filter.needs());
        let replaced = self.replaced.get();
        let source_name = self.source_name(source);
        let visit = |visit: Visit| {
            if let Some(replaced) = replaced {
                replaced.compare(source, &visit);
            }
            let extent = visit.block.extent;
            let found = self.hits(source, selection, &visit.block).map(|hits| Found {
                visit,
                hits,
                source,
                source_name: source_name.clone(),
                is_everything: selection.is_everything(),
                input: self,
            });
            (extent, found.and_then(work))
        };
        for remark in scan.remarks().unwrap_or_default() {
            self.tell(&format!("{}: {}", self.sources[source].name(), remark.message));
            if remark.severity == Severity::Error {
                self.note(Status::BadInput);
            }
        }
        if !self.state().hides_bar {
            self.state().bar = Some(ReadingBar::new(scan.meter()));
        }
        let mut seen = Seen { may_be_empty: scan.remarks().is_some(), ..Seen::default() };
        let mut taken = Ok(());
        let read = scan.run(needs, visit, |(extent, result)| {
            seen.add(&extent);
            if let Some(bar) = &self.state().bar {
                bar.advance();
            }
            taken = match result {
                Err(error) => Err(anyhow!(self.sources[source].unreadable(error))),
                // A file without games gets one line, and no warning about its text first.
                Ok(_) if seen.games == 0 => Ok(()),
                Ok(result) => take(result),
            };
            // A pass that stops early leaves no index, and cannot tell a pipe from the output.
            let may_stop = needs == Needs::TEXT && !replaced.is_some_and(|file| file.may_be_piped(source));
            let is_done = may_stop && selection.ends_within(seen.games);
            if taken.is_err() || is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.state().bar = None;
        taken?;
        // A source that is held open has been read before, and may have broken off then.
        let failure = self.copies.get().and_then(|copies| copies.collections[source].as_ref()?.failure());
        let read = failure.map_or(read, |failure| Err(io::Error::other(failure)));
        Ok(self.conclude(source, read, &seen, selection))
    }

    fn hits(&self, source: usize, selection: &Selection, block: &Block) -> io::Result<Vec<Hit>> {
        let mut hits = selection.hits(block)?;
        if let Some(copies) = self.copies.get() {
            hits.retain(|hit| !copies.is_later_copy((source, block.extent.first + hit.index)));
        }
        Ok(hits)
    }

    /// Says what a pass could not do. A source that breaks off keeps what came before.
    fn conclude(
        &self,
        source: usize,
        read: io::Result<()>,
        seen: &Seen,
        selection: &Selection,
    ) -> Result<usize, SourceError> {
        let name = self.sources[source].name();
        match read.map_err(|error| self.sources[source].unreadable(error)) {
            Ok(()) if seen.games == 0 && seen.may_be_empty => {
                self.tell(&format!("{name}: it holds no games"))
            }
            Ok(()) if seen.games == 0 => return Err(SourceError::NoGames(name)),
            Err(error) if seen.games == 0 => return Err(error),
            Err(error) => {
                self.tell(&format!("plyback: {error}; the {} games before that were read", seen.games));
                self.note(Status::BadInput);
                self.note_unread_text(source);
            }
            Ok(()) => {}
        }
        if seen.variants > 0 && selection.filter.is_for_chess_only() {
            let games = counted(seen.variants, "game");
            self.tell(&format!(
                "{name}: passed over {games} of other rules than chess; --variant searches those"
            ));
        }
        if seen.broken > 0 && selection.filter.searches_moves() {
            let games = counted(seen.broken, "game") + if seen.broken == 1 { " has" } else { " have" };
            self.tell(&format!(
                "{name}: {games} an error and could be searched only up to it; `plyback check` shows where"
            ));
            self.note(Status::BadInput);
        }
        Ok(seen.games)
    }
}
