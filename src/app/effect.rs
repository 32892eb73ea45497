//! What the viewer asks of the world. A job for a worker carries a generation, and an answer of
//! an older one is dropped.

use std::{path::PathBuf, time::Duration};

use super::Errand;
use crate::{
    engine::{EngineChoice, Question},
    library::{Exploration, Filter, Order},
    review::Effort,
    rules::Position,
    store::Settings,
    workspace::{GameFeed, Searchable},
};

pub(crate) enum Effect {
    CompletePath(String),
    Copy(String),
    StoreSetting {
        name: String,
        value: String,
    },
    /// Replaces the engine's job; none lets it rest.
    Think(Option<Box<Thought>>),
    Review(Box<ReviewJob>),
    StopReview,
    Search(Box<SearchJob>),
    Explore(Box<ExplorerJob>),
    Errand(Errand),
    StopErrand,
    /// Reads the files that the user trains again, and what is due in them.
    CountCards,
    Quit,
    /// Ends the run as Ctrl-C does, with the journals left in place.
    Interrupt,
}

pub(crate) struct Thought {
    pub(crate) generation: u64,
    pub(crate) engine: EngineChoice,
    pub(crate) question: Question,
    /// The folder of tables that answers in the engine's place, where it can.
    pub(crate) tables: Option<PathBuf>,
    /// The least time to take, so that a move can be seen to happen.
    pub(crate) pause: Duration,
}

pub(crate) struct ReviewJob {
    pub(crate) generation: u64,
    pub(crate) settings: Settings,
    pub(crate) effort: Effort,
    pub(crate) games: GameFeed,
}

pub(crate) struct SearchJob {
    pub(crate) generation: u64,
    pub(crate) games: Searchable,
    pub(crate) filter: Filter,
    pub(crate) order: Order,
}

pub(crate) struct ExplorerJob {
    pub(crate) generation: u64,
    pub(crate) games: Searchable,
    /// A file to explore in place of those games.
    pub(crate) reference: Option<PathBuf>,
    pub(crate) filter: Filter,
    pub(crate) position: Position,
    /// The line's first positions before this one, to find where it left the known games.
    pub(crate) earlier: Vec<Position>,
}

pub(crate) struct ExplorerAnswer {
    pub(crate) found: Exploration,
    /// With no game here: the ply of the first position that no game has.
    pub(crate) left_at: Option<usize>,
    /// None if the games are the reference file's.
    pub(crate) games: Option<Searchable>,
}
