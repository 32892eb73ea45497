//! One run of requests, and the games that it hands on.

use std::time::Duration;

use super::{FetchError, Site, Sites, Wanted, Watch, chesscom, client::Client, lichess, whole::Arrival};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) wanted: Wanted,
    /// Only games that began then or later, in seconds from 1970.
    pub(crate) since: Option<i64>,
    /// Only so many: a player's newest, or the first of a study or round.
    pub(crate) most: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// The games that have come so far, new or not.
    pub(crate) games: usize,
    /// From 0 to 1, where it can be estimated.
    pub(crate) fraction: Option<f64>,
    /// The time left, while the site wants plyback to wait.
    pub(crate) pause: Option<Duration>,
}

impl Request {
    pub(crate) fn is_newest_first(&self) -> bool {
        self.most.is_some() && matches!(self.wanted, Wanted::Player { .. })
    }
}

type Take<'a> = &'a mut dyn FnMut(Arrival) -> Result<(), FetchError>;

pub(crate) struct Download<'a> {
    pub(crate) client: Client<'a>,
    pub(crate) request: &'a Request,
    /// What the site is asked for starts here. It is later than `since` where a file has the games between.
    pub(crate) start: Option<i64>,
    pub(crate) progress: Progress,
    /// The games that the site lists and gives no PGN for.
    pub(crate) without_pgn: usize,
    watch: Watch<'a>,
    take: Take<'a>,
}

impl<'a> Download<'a> {
    pub(crate) fn new(sites: &'a Sites, request: &'a Request, watch: Watch<'a>, take: Take<'a>) -> Self {
        let client = Client::new(sites, request.wanted.site(), watch);
        Self {
            client,
            request,
            start: request.since,
            progress: Progress::default(),
            without_pgn: 0,
            watch,
            take,
        }
    }

    pub(crate) fn run(&mut self) -> Result<(), FetchError> {
        self.report();
        match self.request.wanted.site() {
            Site::Lichess => lichess::download(self),
            Site::ChessCom => chesscom::download(self),
        }
    }

    pub(crate) fn has_enough(&self) -> bool {
        self.request.most.is_some_and(|most| self.progress.games >= most)
    }

    pub(crate) fn report(&self) {
        (self.watch.progress)(self.progress);
    }

    /// Hands a game on, if it is one of those asked for.
    pub(crate) fn deliver(&mut self, game: Arrival) -> Result<(), FetchError> {
        let is_too_old =
            self.request.since.zip(game.tags.began_in_seconds()).is_some_and(|(since, began)| began < since);
        if is_too_old || self.has_enough() {
            return Ok(());
        }
        self.progress.games += 1;
        if let Some(most) = self.request.most {
            self.progress.fraction = Some(self.progress.games as f64 / most as f64);
        }
        self.report();
        (self.take)(game)
    }
}
