//! Making exercises from the errors in games.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use super::{JobError, end_engine_work};
use crate::{
    game::Game,
    library::{Library, Selection},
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
    /// For a player's own training. Else only errors with one clear answer count, as a handout needs.
    pub(crate) takes_every_mistake: bool,
}

/// The positions that have an exercise in a file.
fn starts_in(path: &Path, library: &Library) -> HashSet<u64> {
    let file = Library::of_sources(vec![Source::File(path.into())], &library.opener().guessing_encodings());
    file.games(&Selection::default(), &Task::default()).map(|(_, game)| game.start().key()).collect()
}

/// Hands each game's exercises to `take` as they are found, and returns how many there were.
pub(crate) fn run(
    library: &Library,
    options: &Options,
    task: &Task,
    take: &mut dyn FnMut(Vec<Game>) -> Result<(), JobError>,
) -> Result<usize, JobError> {
    let known = options.made_before.as_ref().map(|path| starts_in(path, library)).unwrap_or_default();

    // A player's games are gathered first, to know their colours and order. Without a player, games stream.
    let mut streamed = None;
    let mut found = Vec::new();
    match options.selection.filter.player() {
        None => streamed = Some(library.games(&options.selection, task)),
        Some(_) => found = library.games_of_player(&options.selection, task, |_, game, _| to_pgn(game))?,
    }
    if options.is_last_first {
        found.reverse();
    }
    let sides: HashMap<_, _> = found.iter().map(|game| (game.at.game, game.color)).collect();
    let is_wanted = &|game, side| sides.get(&game).is_none_or(|&own| own == side);
    let gathered = found.iter().map(|game| (game.at.game, read_game(&game.value)));
    let mut games = gathered.chain(streamed.iter_mut().flatten());

    let tally = |made, done| format!("{} from {}", counted(made, "puzzle"), counted(done, "game"));
    let (mut made, mut done) = (0, 0);
    let mut taken = Ok(());
    let finder =
        PuzzleFinder { review: &options.review, is_wanted, takes_every_mistake: options.takes_every_mistake };
    let outcome = finder.run(&mut games, &task.without_progress(), &mut |at, exercises| {
        let mut exercises = match exercises {
            Ok(exercises) => exercises,
            Err(refusal) => return task.error(format!("game {}: {refusal}", library.name_of(at))),
        };
        exercises.retain(|exercise| !known.contains(&exercise.start().key()));
        done += 1;
        made += exercises.len();
        let fraction = (!found.is_empty()).then(|| done as f64 / found.len() as f64);
        task.advance(|| Progress { words: format!("{}; stopping keeps these", tally(made, done)), fraction });
        if taken.is_ok() {
            taken = take(exercises).inspect_err(|_| task.stop());
        }
    });
    taken?;
    end_engine_work(outcome, made > 0, task)?;
    if let Some(games) = streamed.filter(|_| !task.is_stopped()) {
        games.finish()?;
    }
    if done == 0 && !task.is_stopped() && !task.has_errors() {
        return Err(JobError::NoChessGames);
    }
    task.inform(tally(made, done));
    Ok(made)
}
