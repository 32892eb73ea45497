//! Reads the files to train, with the schedule. This is the only part of training that does I/O.

use std::{io, ops::ControlFlow};

use shakmaty::Color;

use super::Schedule;
use crate::{
    game::Game,
    library::{Needs, Opener, Visit},
    pgn::{Source, SourceError},
    store::{
        Folders,
        answers::{Moment, Subject, TrainedFile, remember_trained, trained_files},
    },
    text::{counted, grouped},
    training::deck::{Counts, Course, CourseError, Options, Part},
};

/// The start screen reads every trained file, and a table of puzzles can have millions of games.
const MOST_GAMES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AgendaError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Course(#[from] CourseError),
    #[error("cannot read your progress: {0}")]
    Progress(#[from] io::Error),
}

/// What there is to train.
#[derive(Clone, Debug)]
pub(crate) struct Agenda {
    pub(crate) parts: Vec<Part>,
    pub(crate) schedule: Schedule,
    /// Sentences about a file that has moved, has errors or cannot be read, and about the log.
    pub(crate) troubles: Vec<String>,
    /// Whether some moves or a whole file could not be read.
    pub(crate) is_incomplete: bool,
}

/// Games, and the headline of each error in them.
#[derive(Default)]
struct Contents {
    games: Vec<Game>,
    errors: Vec<String>,
}

fn read_block(visit: Visit, name: &str) -> io::Result<Contents> {
    let mut contents = Contents::default();
    let mut reader = visit.reader();
    let batch = visit.into_batch()?;
    for piece in batch.games() {
        let reading = std::mem::take(reader.read(&batch, piece));
        let errors = reading.problems.iter().filter(|problem| problem.is_error());
        contents.errors.extend(errors.map(|problem| problem.headline(name)));
        contents.games.push(reading.game);
    }
    Ok(contents)
}

/// Stops soon after it has more than the most games.
fn read(opener: &Opener, source: &Source) -> Result<Contents, SourceError> {
    let name = source.name();
    let mut blocks = Vec::new();
    let mut games = 0;
    let take = |block: io::Result<Contents>| {
        games += block.as_ref().map_or(0, |block| block.games.len());
        blocks.push(block);
        if games > MOST_GAMES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let scanned = opener.scan(source)?.run(Needs::TEXT, |visit| read_block(visit, &name), take);
    scanned.map_err(|error| source.unreadable(error))?;
    let mut all = Contents::default();
    for block in blocks {
        let block = block.map_err(|error| source.unreadable(error))?;
        all.games.extend(block.games);
        all.errors.extend(block.errors);
    }
    if all.games.is_empty() { Err(SourceError::NoGames(name)) } else { Ok(all) }
}

impl Agenda {
    fn empty(folders: &Folders, now: Moment) -> io::Result<Self> {
        let schedule = Schedule::load(folders)?;
        Ok(Self { parts: Vec::new(), troubles: schedule.warnings(now), schedule, is_incomplete: false })
    }

    /// Every file that the user trains.
    pub(crate) fn load(folders: &Folders, opener: &Opener, now: Moment) -> io::Result<Self> {
        let mut agenda = Self::empty(folders, now)?;
        for file in trained_files(folders)? {
            let source = Source::File(file.path.clone());
            let trouble = if file.path.try_exists().is_ok_and(|exists| !exists) {
                format!(
                    "{} has moved or gone. Your progress is kept: train the file in its new place, or drop \
                     it with `plyback train --forget FILE`",
                    source.name()
                )
            } else if let Err(error) = agenda.add(opener, &source, file.subject, file.new_per_day) {
                error.to_string()
            } else {
                continue;
            };
            agenda.troubles.push(trouble);
            agenda.is_incomplete = true;
        }
        Ok(agenda)
    }

    /// One source. Without a side it is trained as it was before, or else as exercises.
    pub(crate) fn of_source(
        folders: &Folders,
        opener: &Opener,
        source: &Source,
        side: Option<Color>,
        now: Moment,
    ) -> Result<Self, AgendaError> {
        let mut agenda = Self::empty(folders, now)?;
        let listed = trained_files(folders).unwrap_or_default();
        let known = listed.iter().find(|file| {
            source.path().is_some_and(|path| file.is_at(path))
                && (side.is_none() || file.subject.side() == side)
        });
        match known {
            Some(file) => agenda.add(opener, source, file.subject, file.new_per_day)?,
            None => agenda.add(opener, source, Subject::of_side(side), Options::default().new_per_day)?,
        }
        Ok(agenda)
    }

    fn add(
        &mut self,
        opener: &Opener,
        source: &Source,
        subject: Subject,
        new_per_day: usize,
    ) -> Result<(), AgendaError> {
        let mut contents = read(opener, source)?;
        if contents.games.len() > MOST_GAMES {
            contents.games.truncate(MOST_GAMES);
            self.troubles.push(format!(
                "Only the first {} games of {} are trained. To choose others, write them to a file with \
                 `plyback export` and its filters",
                grouped(MOST_GAMES),
                source.short_name()
            ));
        }
        if let Some(first) = contents.errors.first() {
            let errors = counted(contents.errors.len(), "error");
            self.troubles
                .push(format!("{first} ({errors} in all; the moves after an error are not trained)"));
            self.is_incomplete = true;
        }
        self.parts.push(Part {
            course: Course::new(source.short_name(), contents.games, subject)?,
            options: Options { new_per_day, ..Options::default() },
            path: source.path().filter(|path| path.is_file()).map(Into::into),
        });
        Ok(())
    }

    /// Puts its files on the list of those that the user trains.
    pub(crate) fn remember(&self, folders: &Folders) -> io::Result<()> {
        for part in &self.parts {
            if let Some(path) = part.path.clone() {
                let subject = part.course.subject();
                remember_trained(
                    folders,
                    TrainedFile { path, subject, new_per_day: part.options.new_per_day },
                )?;
            }
        }
        Ok(())
    }

    pub(crate) fn counts(&self, now: Moment) -> Counts {
        Counts::of(&self.parts, &self.schedule, now)
    }

    /// What is due today, in a few words. None if there is no file to train.
    pub(crate) fn headline(&self, now: Moment) -> Option<String> {
        (!self.parts.is_empty()).then(|| self.counts(now).headline())
    }
}
