//! Making exercises from the errors in games.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use super::{JobError, end_engine_work};
use crate::{
    game::Game,
    library::{GameRef, Library, Selection},
    pgn::{Source, read_game, to_pgn},
    review::{PuzzleFinder, Review},
    task::{Progress, Task},
    text::counted,
};

pub(crate) struct Options {
    /// If its filter names a player, only that player's errors count.
    pub(crate) selection: Selection,
    pub(crate) review: Review,
    /// A file whose exercises are not made again. It need not exist.
    pub(crate) made_before: Option<PathBuf>,
    /// Whether to begin with a player's last game, so that a stop leaves the freshest exercises.
    pub(crate) is_last_first: bool,
}

/// Hands each game's exercises to `take` as they are found, and returns how many there were.
pub(crate) fn run(
    library: &Library,
    options: &Options,
    task: &Task,
    take: &mut dyn FnMut(Vec<Game>) -> Result<(), JobError>,
) -> Result<usize, JobError> {
    let selection = &options.selection;
    let mut known = HashSet::new();
    if let Some(path) = options.made_before.clone() {
        let earlier = Library::of_sources(vec![Source::File(path)], &library.opener().guessing_encodings());
        known.extend(
            earlier.games(&Selection::default(), &Task::default()).map(|(_, game)| game.start().key()),
        );
    }
    let mut maker = Maker { library, options, task, take, known, games: 0, exercises: 0 };

    if selection.filter.player().is_none() {
        let mut games = library.games(selection, task);
        maker.make(&mut games, None)?;
        if !task.is_stopped() {
            games.finish()?;
        }
    } else {
        let mut found = library.games_of_player(selection, task, |_, game, _| to_pgn(game))?;
        if options.is_last_first {
            found.reverse();
        }
        let sides = found.iter().map(|game| (game.at.game, game.color)).collect();
        maker.make(&mut found.iter().map(|game| (game.at.game, read_game(&game.value))), Some(&sides))?;
    }
    if maker.games == 0 && !task.is_stopped() && !task.has_errors() {
        return Err(JobError::NoChessGames);
    }
    task.inform(maker.tally());
    Ok(maker.exercises)
}

struct Maker<'a> {
    library: &'a Library,
    options: &'a Options,
    task: &'a Task,
    take: &'a mut dyn FnMut(Vec<Game>) -> Result<(), JobError>,
    /// The positions that have an exercise already.
    known: HashSet<u64>,
    games: usize,
    exercises: usize,
}

impl Maker<'_> {
    fn tally(&self) -> String {
        format!("{} from {}", counted(self.exercises, "exercise"), counted(self.games, "game"))
    }

    /// `sides` has the player's colour in each game, if there is a player.
    fn make(
        &mut self,
        games: &mut dyn Iterator<Item = (GameRef, Game)>,
        sides: Option<&HashMap<GameRef, shakmaty::Color>>,
    ) -> Result<(), JobError> {
        let task = self.task;
        let is_wanted = &|game, side| sides.is_none_or(|sides| sides.get(&game) == Some(&side));
        let finder = PuzzleFinder { review: &self.options.review, is_wanted };
        let mut taken = Ok(());
        let outcome = finder.run(games, &task.without_progress(), &mut |at, exercises| {
            let mut exercises = match exercises {
                Ok(exercises) => exercises,
                Err(refusal) => return task.error(format!("game {}: {refusal}", self.library.name_of(at))),
            };
            exercises.retain(|exercise| !self.known.contains(&exercise.start().key()));
            self.games += 1;
            self.exercises += exercises.len();
            let fraction = sides.map(|all| self.games as f64 / all.len() as f64);
            task.advance(|| Progress { words: format!("{}; stopping keeps these", self.tally()), fraction });
            if taken.is_ok() {
                taken = (self.take)(exercises).inspect_err(|_| task.stop());
            }
        });
        taken?;
        end_engine_work(outcome, self.exercises > 0, task)
    }
}
