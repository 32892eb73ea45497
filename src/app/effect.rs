//! What the viewer asks of the world. A job for a worker carries a generation, and an answer of
//! an older one is dropped.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use crate::{
    engine::{EngineChoice, Question},
    export::Export,
    game::Game,
    library::{Order, Query},
    rules::Position,
    store::{Record, SaveError, Slot},
};

pub(crate) enum Effect {
    /// Opens a path or a sample as typed.
    Open(String, Option<Arrival>),
    OpenSample(&'static str),
    /// Reads a stored game onto the board, at a ply.
    Load(usize, usize),
    /// Reads a stored game for the list's small board.
    Preview(usize),
    /// Lets go of the open file.
    Close,
    Save(SaveRequest),
    Journal(Vec<Record>),
    DiscardJournal,
    Resume(usize),
    DeleteInterrupted(usize),
    /// Leaves the offered journals for a later start.
    ReleaseInterrupted,
    CompletePath(String),
    /// Writes the game on the board to a file, which with `true` may exist already.
    Share(Export, PathBuf, bool),
    Copy(String),
    StoreSetting(String, String),
    /// Replaces the engine's job; none lets it rest.
    Think(Option<Box<Thought>>),
    Review(ReviewJob),
    StopReview,
    Search(Box<Searching>),
    Explore(Box<Exploring>),
    Quit,
}

/// Where to go in a file that has just been opened.
pub(crate) enum Arrival {
    /// A game's index, and a ply.
    Game(usize, usize),
    /// The list of the games that reach a position, with its label.
    Reaching(Box<(Position, String)>),
}

impl Effect {
    pub(super) fn ends_something(&self) -> bool {
        matches!(self, Self::Close | Self::DiscardJournal | Self::StopReview)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SaveRequest {
    pub(crate) path: PathBuf,
    /// The changed and added games as PGN; none for a removed one.
    pub(crate) games: BTreeMap<Slot, Option<String>>,
    /// Replace another file, or one that has changed, without asking.
    pub(crate) replace: bool,
    pub(crate) as_utf8: bool,
    /// Write `games` alone, because the others can no longer be read.
    pub(crate) alone: bool,
}

pub(crate) enum SaveFailure {
    Exists,
    /// The open file was overwritten in place, so its other games are not to be had.
    SourceLost,
    Refused(SaveError),
}

pub(crate) struct Thought {
    pub(crate) generation: u64,
    pub(crate) engine: EngineChoice,
    pub(crate) question: Question,
    /// The least time to take, so that a move can be seen to happen.
    pub(crate) pause: Duration,
}

pub(crate) struct ReviewJob {
    pub(crate) generation: u64,
    pub(crate) engine: EngineChoice,
    pub(crate) nodes: u64,
    /// The open games to review; none for one to leave out.
    pub(crate) games: BTreeMap<Slot, Option<Game>>,
    /// And every other game of the file.
    pub(crate) whole_file: bool,
}

pub(crate) struct Searching {
    pub(crate) generation: u64,
    pub(crate) query: Query,
    pub(crate) order: Order,
}

pub(crate) struct Exploring {
    pub(crate) generation: u64,
    pub(crate) reference: Option<PathBuf>,
    pub(crate) filters: Query,
    pub(crate) position: Position,
    /// The line's first positions before this one, to find where it left the known games.
    pub(crate) earlier: Vec<Position>,
}
