//! One pass over each source of a library, and what there is to say about the sources afterwards.

use std::{io, ops::ControlFlow};

use super::{
    Extent, Library, Member, Needs, Selection,
    member::Storage,
    pass::{Meter, Pass, Visit},
    scan::{Erased, Take},
};
use crate::{
    pgn::{Remark, Severity, SourceError},
    task::{Notice, Progress, Stopped, Task},
    text::counted,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ScanError {
    #[error(transparent)]
    Source(#[from] SourceError),
    /// The task has been told why, for each source.
    #[error("none of the sources could be read")]
    NothingRead,
    #[error("there is no game {number}: the games of {name} run from 1 to {games}")]
    NoSuchGame { number: usize, name: String, games: usize },
    #[error("no player is named")]
    NoPlayerNamed,
    #[error("no game of '{0}' was found. {1}")]
    NoSuchPlayer(String, String),
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What a pass over one source has seen.
#[derive(Default)]
struct Seen {
    games: usize,
    broken: usize,
    variants: usize,
}

impl Seen {
    fn add(&mut self, extent: &Extent) {
        self.games += extent.games;
        self.broken += extent.broken;
        self.variants += extent.variants;
    }

    /// Tells what the pass could not do. A source that breaks off keeps what came before.
    fn tell(&self, name: &str, failure: Option<SourceError>, selection: &Selection, task: &Task) {
        if let Some(error) = failure {
            let message = format!("{error}; the {} games before that were read", self.games);
            task.tell(Notice::Unread { source: name.into(), message });
        }
        if self.variants > 0 && selection.filter.is_for_chess_only() {
            let games = counted(self.variants, "game");
            task.inform(format!(
                "{name}: passed over {games} of other rules than chess; --variant searches those"
            ));
        }
        if self.broken > 0 && selection.filter.searches_moves() {
            let games = counted(self.broken, "game") + if self.broken == 1 { " has" } else { " have" };
            let line = format!(
                "{name}: {games} an error and could be searched only up to it; `plyback check` shows where"
            );
            task.tell(Notice::Problem { line, is_error: true });
        }
    }
}

fn tell_remarks(name: &str, remarks: &[Remark], task: &Task) {
    for remark in remarks {
        let is_error = remark.severity == Severity::Error;
        task.tell(Notice::Problem { line: format!("{name}: {}", remark.message), is_error });
    }
}

/// `read` has the number of games of each source that could be read.
fn check_numbers(read: &[(usize, &Member)], selection: &Selection, task: &Task) -> Result<(), ScanError> {
    let &(games, longest) = read.iter().rev().max_by_key(|(games, _)| games).ok_or(ScanError::NothingRead)?;
    let Some(numbers) = &selection.numbers else { return Ok(()) };
    let Some(number) = numbers.first_missing(games) else { return Ok(()) };
    let error = ScanError::NoSuchGame { number, name: longest.name.to_string(), games };
    if !numbers.has_any_in(games) {
        return Err(error);
    }
    task.error(error);
    Ok(())
}

/// What is done with each block of a stream.
pub(super) struct Streaming<'a> {
    pub(super) selection: &'a Selection,
    pub(super) needs: Needs,
    pub(super) task: &'a Task,
    pub(super) work: &'a (dyn Fn(&Member, Visit) -> io::Result<Erased> + Sync),
    pub(super) take: Take<'a>,
}

impl Library {
    /// Works on the blocks of each source on all cores, and takes the results in order.
    pub(super) fn stream(&self, mut streaming: Streaming) -> Result<(), ScanError> {
        let mut read = Vec::new();
        for (place, member) in self.members.iter().enumerate() {
            let Storage::Streamed(source) = &member.storage else { continue };
            let outcome = self.opener().pass(source).map_err(ScanError::from);
            match outcome.and_then(|pass| self.stream_source(place, pass, &mut streaming)) {
                Ok(games) => read.push((games, member)),
                Err(ScanError::Source(error)) => self.pass_over(member, error, streaming.task)?,
                Err(error) => return Err(error),
            }
        }
        check_numbers(&read, streaming.selection, streaming.task)
    }

    /// Gives the number of games seen.
    fn stream_source(&self, place: usize, pass: Pass, streaming: &mut Streaming) -> Result<usize, ScanError> {
        let Streaming { selection, task, work, .. } = *streaming;
        let member = &self.members[place];
        let needs = streaming.needs.and(selection.filter.needs());
        // A database or a table may be empty, whereas text without a game is not PGN.
        let may_be_empty = pass.decoding.format.is_some();
        tell_remarks(&member.name, pass.decoding.remarks(), task);
        let meter = pass.meter.clone();
        let mut seen = Seen::default();
        let mut taken = Ok(());
        let mut take = |(extent, result): (Extent, io::Result<Erased>)| {
            seen.add(&extent);
            task.advance(|| self.progress(place, &meter));
            taken = match result {
                // A file without games gets one line, and no warning about its text first.
                Ok(_) if seen.games == 0 => Ok(()),
                Ok(result) => (streaming.take)(result),
                Err(error) => Err(error.into()),
            };
            // A pass that builds an index goes on to the end, or there would be none.
            let has_all = needs == Needs::TEXT && selection.ends_within(seen.games);
            let goes_on = taken.is_ok() && !has_all && !task.is_stopped();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let passed = pass.run(needs, &|visit| (visit.block.extent, work(member, visit)), &mut take);
        task.check()?;
        taken?;
        match passed.map_err(|error| SourceError::Unreadable(member.name.to_string(), error)) {
            Ok(()) if seen.games == 0 && may_be_empty => {
                task.inform(format!("{}: it holds no games", member.name))
            }
            Ok(()) if seen.games == 0 => return Err(SourceError::NoGames(member.name.to_string()).into()),
            Err(error) if seen.games == 0 => return Err(error.into()),
            passed => seen.tell(&member.name, passed.err(), selection, task),
        }
        Ok(seen.games)
    }

    fn progress(&self, place: usize, meter: &Meter) -> Progress {
        if meter.size.is_none() {
            return Progress { words: format!("{} MB read", meter.consumed() >> 20), fraction: None };
        }
        let fraction = (place as f64 + meter.fraction()) / self.members.len() as f64;
        Progress { words: String::new(), fraction: Some(fraction) }
    }

    /// Tells of a held library what a stream would have told on its way.
    pub(super) fn tell_of_held(&self, selection: &Selection, task: &Task) -> Result<(), ScanError> {
        let mut read = Vec::new();
        for member in self.members.iter() {
            let mut seen = Seen::default();
            if let Some(collection) = member.collection() {
                collection.catalog().blocks.iter().for_each(|block| seen.add(&block.extent));
                let failure = collection.failure().map(io::Error::other);
                let failure = failure.map(|error| SourceError::Unreadable(member.name.to_string(), error));
                tell_remarks(&member.name, collection.remarks(), task);
                seen.tell(&member.name, failure, selection, task);
            } else if member.edits.added.is_empty() {
                continue;
            }
            read.push((seen.games + member.edits.added.len(), member));
        }
        check_numbers(&read, selection, task)
    }
}
