//! One run of requests, and the games that it hands on.

use shakmaty::Color;

use super::{FetchError, Site, Sites, Wanted, chesscom, client::Client, lichess, whole::Arrival};
use crate::{
    task::{Progress, Task},
    text::counted,
};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) wanted: Wanted,
    /// Only games that began then or later, in seconds from 1970.
    pub(crate) since: Option<i64>,
    /// Only so many: a player's newest, or the first of a study or round.
    pub(crate) most: Option<usize>,
    /// The side and the half-move that the address of one game shows it from.
    pub(crate) side: Option<Color>,
    pub(crate) ply: Option<usize>,
}

impl From<Wanted> for Request {
    fn from(wanted: Wanted) -> Self {
        Self { wanted, since: None, most: None, side: None, ply: None }
    }
}

impl Request {
    pub(crate) fn is_newest_first(&self) -> bool {
        self.most.is_some() && matches!(self.wanted, Wanted::Player { .. })
    }
}

type Take<'a> = &'a mut dyn FnMut(Arrival) -> Result<(), FetchError>;

pub(crate) struct Download<'a> {
    pub(super) client: Client<'a>,
    pub(super) request: &'a Request,
    /// What the site is asked for starts here. It is later than `since` where a file has the games between.
    pub(crate) start: Option<i64>,
    /// The games that have come so far, new or not.
    pub(super) games: usize,
    /// The share of all the games that has come, from 0 to 1, where that can be estimated.
    pub(super) fraction: Option<f64>,
    /// The games that the site lists and gives no PGN for.
    pub(crate) without_pgn: usize,
    pub(super) task: &'a Task,
    take: Take<'a>,
}

impl<'a> Download<'a> {
    pub(crate) fn new(sites: &'a Sites, request: &'a Request, task: &'a Task, take: Take<'a>) -> Self {
        let client = Client::new(sites, request.wanted.site(), task);
        Self { client, request, start: request.since, games: 0, fraction: None, without_pgn: 0, task, take }
    }

    pub(crate) fn run(&mut self) -> Result<(), FetchError> {
        self.report();
        match self.request.wanted.site() {
            Site::Lichess => lichess::download(self),
            Site::ChessCom => chesscom::download(self),
        }
    }

    pub(super) fn has_enough(&self) -> bool {
        self.request.most.is_some_and(|most| self.games >= most)
    }

    pub(super) fn report(&self) {
        self.task.advance(|| Progress {
            words: format!("{} so far", counted(self.games, "game")),
            fraction: self.fraction,
        });
    }

    /// Hands a game on, if it is one of those asked for.
    pub(super) fn deliver(&mut self, mut game: Arrival) -> Result<(), FetchError> {
        let is_too_old =
            self.request.since.zip(game.tags.began_in_seconds()).is_some_and(|(since, began)| began < since);
        let is_unwanted = game.was_aborted() && matches!(self.request.wanted, Wanted::Player { .. });
        if is_too_old || is_unwanted || self.has_enough() {
            return Ok(());
        }
        if let Some(side) = self.request.side {
            game.turn_to(side);
        }
        self.games += 1;
        if let Some(most) = self.request.most {
            self.fraction = Some(self.games as f64 / most as f64);
        }
        self.report();
        (self.take)(game)
    }
}
