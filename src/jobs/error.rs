use std::io;

use crate::{
    engine::EngineError,
    export::WHAT_GIVES_EXERCISES,
    game::PlaceError,
    library::{FilterError, ScanError},
    pgn::SourceError,
    sites::{AddressError, FetchError},
    store::SaveError,
    task::Task,
    text::grouped,
    training::schedule::{AgendaError, MOST_GAMES},
};

/// Why a job gave no result. What went wrong on the way to a result is told to its task.
#[derive(Debug, thiserror::Error)]
pub(crate) enum JobError {
    #[error(transparent)]
    Scan(#[from] ScanError),
    #[error(transparent)]
    Filter(#[from] FilterError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Place(#[from] PlaceError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a game was not written: {0}")]
    Unwritable(#[from] SaveError),
    #[error("nothing was compared, since a file was not read to its end")]
    CutShort,
    #[error("no game was selected, so no page was written")]
    EmptyPage,
    #[error("no puzzle was found, so no page was written. {WHAT_GIVES_EXERCISES}")]
    NoExercises,
    #[error("there is no game to draw")]
    NothingToDraw,
    #[error("found no chess game to make puzzles from; check the player's name and the filters")]
    NoChessGames,
    #[error("the tree has grown past what one game can hold; --plies or a filter makes it smaller")]
    TreeTooLarge,
    #[error("there is no repertoire to check against yet: :people names one")]
    NoRepertoire,
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Agenda(#[from] AgendaError),
    #[error(transparent)]
    Account(#[from] AddressError),
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error("an account is written lichess:NAME or chesscom:NAME")]
    NoAccount,
    #[error(
        "a set can have {} cards at most: narrow the filter, or take the whole file",
        grouped(MOST_GAMES)
    )]
    SetTooLarge,
    #[error("{0} has no game with {1} here")]
    NoGamesWith(String, &'static str),
    #[error("a person needs a name")]
    NoName,
    #[error("{0} has no games yet: name their file, or their account")]
    NoGames(String),
    #[error("fetched games can be added only to a .pgn file")]
    NotPgn,
}

/// An engine that fails or is stopped part way does not undo what it has done.
pub(super) fn end_engine_work<T>(
    outcome: Result<T, EngineError>,
    has_results: bool,
    task: &Task,
) -> Result<(), JobError> {
    match outcome {
        Err(failure) if !has_results => return Err(failure.into()),
        Err(failure) => task.error(format!("{failure}; what was done is kept")),
        Ok(_) if task.is_stopped() => {
            task.inform("Stopped; what was finished is kept, and the same command goes on from there")
        }
        Ok(_) => {}
    }
    Ok(())
}
