//! Reads the files to train, with the schedule. This is the only part of training that does I/O.

use std::io;

use super::Schedule;
use crate::{
    library::{GameRef, Library, Opener, ScanError, Selection},
    pgn::Source,
    store::{
        Folders,
        answers::{Moment, Subject, TrainedFile, remember_trained, trained_files},
    },
    task::Task,
    text::grouped,
    training::deck::{Counts, Course, CourseError, Options, Part},
};

/// The start screen reads every trained file, and a table of puzzles can have millions of games.
const MOST_GAMES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AgendaError {
    #[error(transparent)]
    Scan(#[from] ScanError),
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
    /// Sentences about what a file that was named has, and is not trained.
    pub(crate) left_out: Vec<String>,
    /// Whether some moves or a whole file could not be read.
    pub(crate) is_incomplete: bool,
}

impl Agenda {
    fn empty(folders: &Folders, now: Moment) -> io::Result<Self> {
        let schedule = Schedule::load(folders)?;
        let troubles = schedule.warnings(now);
        Ok(Self { parts: Vec::new(), troubles, left_out: Vec::new(), schedule, is_incomplete: false })
    }

    /// Every file that the user trains.
    pub(crate) fn load(folders: &Folders, opener: &Opener, now: Moment) -> io::Result<Self> {
        let mut agenda = Self::empty(folders, now)?;
        for file in trained_files(folders)? {
            let source = Source::File(file.path.clone());
            let library = Library::of_sources(vec![source.clone()], opener);
            let trouble = if file.path.try_exists().is_ok_and(|exists| !exists) {
                format!(
                    "{} has moved or gone. Your progress is kept: train the file in its new place, or drop \
                     it with `plyback train --forget FILE`",
                    source.name()
                )
            } else if let Err(error) = agenda.add(&library, file.subject, file.new_per_day) {
                error.to_string()
            } else {
                continue;
            };
            agenda.troubles.push(trouble);
            agenda.is_incomplete = true;
        }
        Ok(agenda)
    }

    /// One source, with the name of each of its games. Without a subject, it is trained as it was before,
    /// or else as exercises.
    pub(crate) fn of_source(
        folders: &Folders,
        library: &Library,
        subject: Option<Subject>,
        now: Moment,
    ) -> Result<(Self, Vec<GameRef>), AgendaError> {
        let mut agenda = Self::empty(folders, now)?;
        let known = trained_files(folders).unwrap_or_default().into_iter().find(|file| {
            library.sources().filter_map(Source::path).any(|path| file.is_at(path))
                && subject.is_none_or(|subject| file.subject == subject)
        });
        let (subject, new_per_day) = match known {
            Some(file) => (file.subject, file.new_per_day),
            None => (subject.unwrap_or(Subject::Exercises), Options::default().new_per_day),
        };
        let games = agenda.add(library, subject, new_per_day)?;
        agenda.left_out = agenda.parts.iter().flat_map(|part| part.course.left_out()).collect();
        Ok((agenda, games))
    }

    fn add(
        &mut self,
        library: &Library,
        subject: Subject,
        new_per_day: usize,
    ) -> Result<Vec<GameRef>, AgendaError> {
        let task = Task::default();
        let mut all = library.games(&Selection::default(), &task);
        let (names, games) = all.by_ref().take(MOST_GAMES).unzip();
        if all.next().is_some() {
            self.troubles.push(format!(
                "Only the first {} games of {} are trained. To choose others, export them to a file of \
                 their own",
                grouped(MOST_GAMES),
                library.title()
            ));
        } else {
            all.finish()?;
        }
        if let Some(trouble) = task.trouble() {
            self.troubles.push(format!("{trouble}. The moves after an error are not trained"));
            self.is_incomplete = true;
        }
        self.parts.push(Part {
            course: Course::new(library.title(), games, subject)?,
            options: Options { new_per_day, ..Options::default() },
            path: library.sources().find_map(Source::path).filter(|path| path.is_file()).map(Into::into),
        });
        Ok(names)
    }

    /// Puts its files on the list of those that the user trains.
    pub(crate) fn remember(&self, folders: &Folders) -> io::Result<()> {
        for part in &self.parts {
            if let Some(path) = part.path.clone() {
                let subject = part.course.subject();
                let new_per_day = part.options.new_per_day;
                remember_trained(folders, TrainedFile { path, subject, new_per_day })?;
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
