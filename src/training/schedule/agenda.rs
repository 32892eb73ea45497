//! Reads the files to train, with the schedule.

use std::{collections::HashSet, io};

use super::Schedule;
use crate::{
    game::Game,
    library::{GameRef, Library, Opener, ScanError, Selection},
    pgn::Source,
    store::{
        Folders,
        answers::{Moment, Subject, remember_trained, trained_files},
    },
    task::Task,
    text::grouped,
    training::deck::{Counts, Course, CourseError, Keeping, Options, Part, exercise_key},
};

/// A repertoire is held whole, and a set is copied whole, so neither may have more games.
pub(crate) const MOST_GAMES: usize = 20_000;
/// A table of puzzles can have millions. Beyond a day's limit so many new ones are held, and the rest counted.
const SPARE_NEW_CARDS: usize = 200;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AgendaError {
    #[error(transparent)]
    Scan(#[from] ScanError),
    #[error(transparent)]
    Course(#[from] CourseError),
    #[error("cannot read your progress: {0}")]
    Progress(#[from] io::Error),
    #[error("{0} has over {most} games, which is more than a repertoire may have", most = grouped(MOST_GAMES))]
    TooLarge(String),
    #[error("no puzzle of {0} passes the filters")]
    NothingChosen(String),
}

/// What to take from a source.
#[derive(Clone, Default)]
pub(crate) struct Choice {
    /// Without one, the source is trained as it was before, or else as puzzles.
    pub(crate) subject: Option<Subject>,
    pub(crate) selection: Selection,
    /// From 1.
    pub(crate) chapter: Option<usize>,
    /// None for as many as last time.
    pub(crate) new_per_day: Option<usize>,
}

/// What there is to train.
#[derive(Clone, Debug)]
pub(crate) struct Agenda {
    /// Those of the person who trains.
    pub(crate) folders: Folders,
    /// None for the user.
    pub(crate) pupil: Option<String>,
    pub(crate) parts: Vec<Part>,
    pub(crate) schedule: Schedule,
    /// Sentences about a file that has moved, has errors or cannot be read, and about the log.
    pub(crate) troubles: Vec<String>,
    /// Sentences about what a file that was named has, and is not trained.
    pub(crate) left_out: Vec<String>,
    /// Whether some moves or a whole file could not be read.
    pub(crate) is_incomplete: bool,
}

/// The puzzles of a file so far.
#[derive(Default)]
struct Sorting {
    seen: HashSet<u64>,
    new: usize,
    /// How many new ones are held.
    room: usize,
}

impl Agenda {
    fn empty(folders: &Folders, now: Moment) -> io::Result<Self> {
        let schedule = Schedule::load(folders)?;
        let troubles = schedule.warnings(now);
        Ok(Self {
            folders: folders.clone(),
            pupil: None,
            parts: Vec::new(),
            troubles,
            left_out: Vec::new(),
            schedule,
            is_incomplete: false,
        })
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
            } else if let Err(error) =
                agenda.add(&library, &Selection::default(), file.subject, file.new_per_day, now)
            {
                error.to_string()
            } else {
                continue;
            };
            agenda.troubles.push(trouble);
            agenda.is_incomplete = true;
        }
        Ok(agenda)
    }

    /// One source. For a repertoire it also names each of its games.
    pub(crate) fn of_source(
        folders: &Folders,
        library: &Library,
        choice: &Choice,
        now: Moment,
    ) -> Result<(Self, Vec<GameRef>), AgendaError> {
        let mut agenda = Self::empty(folders, now)?;
        let known = trained_files(folders).unwrap_or_default().into_iter().find(|file| {
            library.sources().filter_map(Source::path).any(|path| file.is_at(path))
                && choice.subject.is_none_or(|subject| file.subject == subject)
        });
        let subject =
            known.as_ref().map(|file| file.subject).or(choice.subject).unwrap_or(Subject::Exercises);
        let usual = known.as_ref().map_or(Options::default().new_per_day, |file| file.new_per_day);
        let selection = match choice.chapter.filter(|_| subject == Subject::Exercises) {
            Some(number) => {
                Selection { filter: choice.selection.filter.clone(), ..Selection::of_number(number) }
            }
            None => choice.selection.clone(),
        };
        let games = agenda.add(library, &selection, subject, choice.new_per_day.unwrap_or(usual), now)?;
        for part in &mut agenda.parts {
            agenda.left_out = part.course.left_out();
            part.keeping = match known {
                Some(_) => Keeping::Listed,
                None if subject == Subject::Exercises && !selection.is_everything() => Keeping::AnsweredCards,
                None => Keeping::WholeFile,
            };
            if let Some(number) = choice.chapter.filter(|_| subject != Subject::Exercises) {
                if !(1..=games.len()).contains(&number) {
                    return Err(
                        ScanError::NoSuchGame { number, name: library.title(), games: games.len() }.into()
                    );
                }
                part.options.chapter = Some(number - 1);
            }
        }
        Ok((agenda, games))
    }

    /// Whether a game is held: a puzzle that has been answered, or one of the first new ones.
    fn sort_out(&self, game: &Game, sorting: &mut Sorting, now: Moment) -> bool {
        let Some(key) = exercise_key(game).filter(|key| sorting.seen.insert(key.checksum())) else {
            return false;
        };
        if self.schedule.memory(&key, now.day()).is_some() {
            return true;
        }
        sorting.new += 1;
        sorting.new <= sorting.room
    }

    fn add(
        &mut self,
        library: &Library,
        selection: &Selection,
        subject: Subject,
        new_per_day: usize,
        now: Moment,
    ) -> Result<Vec<GameRef>, AgendaError> {
        let task = Task::default();
        let mut all = library.games(selection, &task);
        let mut sorting = Sorting { room: new_per_day.saturating_add(SPARE_NEW_CARDS), ..Sorting::default() };
        let (names, games): (Vec<GameRef>, Vec<Game>) = match subject {
            Subject::Exercises => {
                all.by_ref().filter(|(_, game)| self.sort_out(game, &mut sorting, now)).unzip()
            }
            Subject::White | Subject::Black => all.by_ref().take(MOST_GAMES).unzip(),
        };
        if all.next().is_some() {
            return Err(AgendaError::TooLarge(library.title()));
        }
        all.finish()?;
        if games.is_empty() && !selection.filter.is_empty() && subject == Subject::Exercises {
            return Err(AgendaError::NothingChosen(library.title()));
        }
        if let Some(trouble) = task.trouble() {
            self.troubles.push(format!("{trouble}. The moves after an error are not trained"));
            self.is_incomplete = true;
        }
        self.parts.push(Part {
            course: Course::new(library.title(), games, subject)?,
            options: Options { new_per_day, ..Options::default() },
            path: library.sources().find_map(Source::path).filter(|path| path.is_file()).map(Into::into),
            keeping: Keeping::Listed,
            only: None,
            cards_not_held: sorting.new.saturating_sub(sorting.room),
        });
        Ok(names)
    }

    /// Stores the daily limit of the files that are trained already.
    pub(crate) fn keep_limits(&self) -> io::Result<()> {
        let listed = self.parts.iter().filter(|part| part.keeping == Keeping::Listed);
        listed.filter_map(Part::as_file).try_for_each(|file| remember_trained(&self.folders, file))
    }

    pub(crate) fn counts(&self, now: Moment) -> Counts {
        Counts::of(&self.parts, &self.schedule, now)
    }

    /// What is due today, in a few words. None if there is no file to train.
    pub(crate) fn headline(&self, now: Moment) -> Option<String> {
        (!self.parts.is_empty()).then(|| self.counts(now).headline())
    }
}
