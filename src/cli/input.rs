//! Reading a source for a command: one game or all, with progress and problems on standard error.

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Context, Status, args::SourceArg, tell};
use crate::{
    library::{Cache, Needs, Query, Scan, Visit},
    pgn::{Batch, Batches, PieceKind, Problem, Reader, Reading, Source, SourceError, map_batches},
    rules::Language,
    store::Text,
};

/// A job shorter than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(150);

pub(super) struct Input<'a> {
    pub(super) source: Source,
    context: &'a Context,
    text: Option<Box<dyn Read + Send>>,
    is_plain_file: bool,
    consumed: Arc<AtomicU64>,
    bar: ProgressBar,
    pub(super) status: Status,
    pub(super) broke_off: bool,
}

pub(super) fn progress_bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.progress_chars("━╸ ")).with_finish(ProgressFinish::AndClear)
}

/// Reads each game of a batch for `each`, and returns every problem, skipped text included.
pub(super) fn read_batch(
    batch: &Batch,
    language: Option<Language>,
    mut each: impl FnMut(usize, &mut Reading),
) -> Vec<Problem> {
    let (mut reader, mut problems) = (Reader::preferring(language), Vec::new());
    for piece in &batch.pieces {
        if piece.kind == PieceKind::Skipped {
            problems.extend(batch.skipped(piece));
        } else {
            let reading = reader.read(batch, piece);
            problems.append(&mut reading.problems);
            each(piece.number, reading);
        }
    }
    problems
}

impl<'a> Input<'a> {
    pub(super) fn open(argument: &SourceArg, context: &'a Context) -> Result<Self> {
        let source = Source::find(&argument.path)?;
        let opened = source.open()?;
        let template = if opened.size.is_some() {
            "{wide_bar} {percent:>3}%  {eta} left"
        } else {
            "{spinner} {bytes} read"
        };
        let (bar, status) = (progress_bar(opened.size, template), Status::Success);
        Ok(Self {
            source,
            context,
            text: Some(opened.text),
            is_plain_file: opened.is_plain_file,
            consumed: opened.consumed,
            bar,
            status,
            broke_off: false,
        })
    }

    fn stream(&mut self) -> Box<dyn Read + Send> {
        self.text.take().unwrap_or_else(|| Box::new(io::empty()))
    }

    pub(super) fn batches(&mut self) -> Batches<'static> {
        Batches::new(self.stream())
    }

    fn advance(&self) {
        if self.bar.elapsed() > BAR_DELAY {
            self.bar.set_position(self.consumed.load(Ordering::Relaxed));
        }
    }

    fn tell(&self, text: &str) {
        if self.bar.position() > 0 { self.bar.suspend(|| tell(text)) } else { tell(text) }
    }

    /// Prints problems, each on one line or with its source line and a caret.
    pub(super) fn report(&mut self, problems: &[Problem], with_excerpt: bool) {
        for problem in problems {
            let excerpt = problem.excerpt.iter().filter(|_| with_excerpt);
            self.tell(
                &excerpt.fold(problem.headline(&self.source.name()), |text, line| text + "\n    " + line),
            );
            self.note(problem);
        }
    }

    pub(super) fn note(&mut self, problem: &Problem) {
        if problem.is_error() {
            self.status = self.status.max(Status::BadInput);
        }
    }

    /// How a pass over `games` games ended. A source that breaks off keeps what came before.
    pub(super) fn conclude(&mut self, read: io::Result<()>, games: usize) -> Result<()> {
        self.broke_off = read.is_err();
        self.bar.finish_and_clear();
        match read.map_err(|error| self.source.unreadable(error)) {
            Ok(()) if games == 0 => bail!(SourceError::NoGames(self.source.name())),
            Err(error) if games == 0 => bail!(error),
            Err(error) => {
                tell(&format!("plyback: {error}; the {games} games before that were read"));
                self.status = self.status.max(Status::BadInput);
            }
            Ok(()) => {}
        }
        Ok(())
    }

    /// One game, by its number from 1, with its problems reported.
    pub(super) fn game(&mut self, number: usize) -> Result<Reading> {
        let mut games = 0;
        for batch in self.batches() {
            let batch = batch.map_err(|error| self.source.unreadable(error))?;
            games += batch.games().count();
            if let Some(piece) = batch.games().find(|piece| piece.number == number) {
                let reading =
                    std::mem::take(Reader::preferring(self.context.input_language).read(&batch, piece));
                self.report(&reading.problems, false);
                return Ok(reading);
            }
        }
        self.conclude(Ok(()), games)?;
        bail!(no_such_game(&self.source, number, games))
    }

    /// Streams every batch through `work` on all cores, and hands the results on in file order.
    pub(super) fn each_batch<T: Send>(
        &mut self,
        work: impl Fn(&Batch) -> T + Sync,
        mut take: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<usize> {
        let (mut games, mut taken) = (0, Ok(()));
        let read = map_batches(
            self.batches(),
            |batch| (batch.games().count(), work(&batch)),
            |(count, result)| {
                games += count;
                self.advance();
                // A file without games gets one line, and no warning about its text first.
                if games > 0 {
                    taken = take(self, result);
                }
                if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        taken.and_then(|()| self.conclude(read, games)).map(|()| games)
    }

    /// The same over the blocks of the index, which is built and cached on the way if need be.
    pub(super) fn each_block<T: Send>(
        &mut self,
        query: &Query,
        needs_rows: bool,
        work: impl Fn(&Visit) -> io::Result<T> + Sync,
        mut take: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        let needs = Needs { rows: needs_rows || query.needs().rows, ..query.needs() };
        let cache = Cache::new(&self.context.folders, &self.context.settings);
        let path = self.source.path().filter(|_| self.is_plain_file).map(std::path::Path::to_owned);
        let text = path.as_ref().and_then(|path| Text::of_file(File::open(path).ok()?).ok());
        let cached = path.as_deref().zip(text.as_ref()).map(|(path, text)| (&cache, path, text));
        let scan = Scan { needs, language: self.context.input_language, cached };
        let (mut games, mut broken, mut dobutsu, mut taken) = (0, 0, 0, Ok(()));
        let read = scan.run(
            self.stream(),
            |visit| (visit.block.extent, work(&visit)),
            |(extent, result)| {
                (games, broken, dobutsu) =
                    (games + extent.games, broken + extent.broken, dobutsu + extent.dobutsu);
                self.advance();
                taken = result
                    .map_err(|error| self.source.unreadable(error).into())
                    .and_then(|result| take(self, result));
                if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        taken.and_then(|()| self.conclude(read, games))?;
        if dobutsu > 0 && query.is_for_chess_only() {
            tell(&format!(
                "{}: Dōbutsu games were passed over: material search is for chess only, and their positions need --variant dobutsu",
                self.source.name()
            ));
        }
        if needs.lines && broken > 0 {
            let (name, games) = (
                self.source.name(),
                if broken == 1 { "1 game has".into() } else { format!("{broken} games have") },
            );
            tell(&format!(
                "{name}: {games} an error and could be searched only up to it; `plyback check` shows where"
            ));
            self.status = self.status.max(Status::BadInput);
        }
        Ok(())
    }
}

pub(super) fn no_such_game(source: &Source, number: usize, games: usize) -> String {
    format!("there is no game {number}: the games of {} run from 1 to {games}", source.name())
}
