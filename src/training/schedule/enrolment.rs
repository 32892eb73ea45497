//! Putting cards on someone's schedule. Looking at a file does not: only an answer does, or a wish.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use super::Schedule;
use crate::{
    game::Game,
    library::{
        Certainty, Library, Likeness, Opener, Selection, append_chosen_games, pair_versions, save_new,
    },
    pgn::{Source, to_pgn},
    store::{
        Expected, Folders,
        answers::{Answer, Grade, Moment, Subject, TrainedFile, log_answer, remember_trained, trained_files},
        as_file_name,
    },
    task::Task,
    training::deck::{Options, exercise_key},
};

#[derive(Clone, Debug)]
pub(crate) enum Enrolment {
    /// The file is read where it is, so its changes count too.
    File(TrainedFile),
    /// Some games out of a file, which are copied into a set among the learner's own files.
    Set { name: String, subject: Subject, games: Vec<Game> },
}

/// An answer, and what follows from it for the learner whose folders these are.
#[derive(Clone, Debug)]
pub(crate) struct AnswerRecord {
    pub(crate) folders: Folders,
    pub(crate) answer: Answer,
    pub(crate) enrolment: Option<Enrolment>,
}

impl AnswerRecord {
    pub(crate) fn store(&self, opener: &Opener) -> io::Result<()> {
        log_answer(&self.folders, &self.answer)?;
        self.enrolment.as_ref().map_or(Ok(()), |enrolment| enrolment.store(&self.folders, opener).map(drop))
    }
}

/// A set has one puzzle for each position, and each chapter once.
fn identity(game: &Game, subject: Subject) -> String {
    if subject == Subject::Exercises { game.start().key().to_string() } else { to_pgn(game) }
}

/// A chapter that was changed since it came into a set must not leave its old moves right.
fn replace_chapters(path: &Path, chapters: &[Game], opener: &Opener) -> io::Result<()> {
    let expected = Expected::as_it_is(path)?;
    let set = Library::of_sources(vec![Source::File(path.into())], opener);
    let mut held = Vec::from_iter(set.games(&Selection::default(), &Task::default()).map(|(_, game)| game));
    let [old, new] = [&held[..], chapters].map(|games| Vec::from_iter(games.iter().map(Likeness::of)));
    let pairs = pair_versions(&Vec::from_iter(&old), &Vec::from_iter(&new), Certainty::Likely);
    if pairs.iter().all(Option::is_none) {
        return Ok(());
    }
    for (chapter, (place, _)) in
        chapters.iter().zip(pairs).filter_map(|(chapter, pair)| Some((chapter, pair?)))
    {
        held[place] = chapter.clone();
    }
    save_new(&Vec::from_iter(held.iter().map(to_pgn)), path, &expected).map(drop).map_err(io::Error::other)
}

fn set_path(folders: &Folders, name: &str, subject: Subject) -> PathBuf {
    let side = subject.side().map(|side| format!("-{side}")).unwrap_or_default();
    folders.data.join("cards").join(format!("{}{side}.pgn", as_file_name(name)))
}

impl Enrolment {
    /// Some games of the file with this name.
    pub(crate) fn of_chosen(file: &str, subject: Subject, games: Vec<Game>) -> Self {
        Self::Set { name: format!("from {}", file.split('.').next().unwrap_or_default()), subject, games }
    }

    /// Puzzles from the learner's own games.
    pub(crate) fn of_mistakes(games: Vec<Game>) -> Self {
        Self::Set { name: "mistakes".into(), subject: Subject::Exercises, games }
    }
    /// A card that was learnt and then got wrong in a game is due again.
    pub(crate) fn count_as_missed(&self, folders: &Folders, now: Moment) -> io::Result<()> {
        let Self::Set { games, .. } = self else { return Ok(()) };
        let schedule = Schedule::load(folders)?;
        let mut learnt =
            games.iter().filter_map(exercise_key).filter(|key| schedule.memory(key, now.day()).is_some());
        learnt.try_for_each(|key| log_answer(folders, &key.answered(Grade::Missed, now)))
    }

    /// Returns how many games of a set were new to it.
    pub(crate) fn store(&self, folders: &Folders, opener: &Opener) -> io::Result<usize> {
        let (name, subject, games) = match self {
            Self::File(file) => return remember_trained(folders, file.clone()).map(|()| 0),
            Self::Set { games, .. } if games.is_empty() => return Ok(0),
            Self::Set { name, subject, games } => (name, *subject, games),
        };
        let (path, opener) = (set_path(folders, name, subject), opener.guessing_encodings());
        fs::create_dir_all(folders.data.join("cards"))?;
        if subject != Subject::Exercises && path.exists() {
            replace_chapters(&path, games, &opener)?;
        }
        let mut added = 0;
        let mut lacking = || {
            let set = Library::of_sources(vec![Source::File(path.clone())], &opener);
            let held = set.games(&Selection::default(), &Task::default());
            let mut known: HashSet<String> = held.map(|(_, game)| identity(&game, subject)).collect();
            let new: Vec<String> =
                games.iter().filter(|game| known.insert(identity(game, subject))).map(to_pgn).collect();
            added = new.len();
            Ok(new)
        };
        append_chosen_games(&opener, &mut || lacking().map(Into::into), &path).map_err(io::Error::other)?;
        if !trained_files(folders).unwrap_or_default().iter().any(|file| file.is_at(&path)) {
            remember_trained(
                folders,
                TrainedFile { path, subject, new_per_day: Options::default().new_per_day },
            )?;
        }
        Ok(added)
    }
}
