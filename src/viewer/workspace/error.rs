/// Why the workspace cannot do something. Each is a whole sentence for the user.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkspaceError {
    #[error("That game is no longer open")]
    GameGone,
    #[error("That move is no longer in the game")]
    MoveGone,
    #[error("Game {0} cannot be read: {1}")]
    Unreadable(usize, std::io::Error),
    #[error("That game is past a limit, so it cannot be edited or brought back")]
    PastLimit,
    #[error("A file needs at least one game")]
    LastGame,
    #[error("Nothing to undo")]
    NothingToUndo,
    #[error("Nothing to redo")]
    NothingToRedo,
    #[error("Game {0} has edits of its own: undo those first")]
    EditedSince(usize),
    #[error("One of those games has changed since, so that cannot be redone")]
    ChangedSinceUndo,
}

impl From<WorkspaceError> for String {
    fn from(error: WorkspaceError) -> Self {
        error.to_string()
    }
}
