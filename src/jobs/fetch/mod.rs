//! Adds to a file the games that it lacks.

mod covered;
mod known;

use std::{
    fmt::Display,
    io,
    path::Path,
    time::{Duration, Instant},
};

use self::{covered::Covered, known::KnownGames};
use crate::{
    game::Game,
    library::{Library, Likeness, Opener, ScanError, Selection, append_chosen_games, check_not_imported},
    pgn::{Source, SourceError, read_game},
    sites::{Arrival, Download, FetchError, Request, Site, Sites, Wanted, address_of},
    store::{Draft, Folders, SaveError},
    task::Task,
    text::{counted, printable},
};

/// A long download is written this often, so that a crash loses little of it.
const WRITE_EVERY: Duration = Duration::from_secs(30);
/// Asked for again, for games that began before the last fetch and ended after it.
const OVERLAP_SECONDS: i64 = 14 * 24 * 60 * 60;

/// The file to add to. It need not exist, and is made only for at least one game.
#[derive(Clone, Copy)]
pub(crate) struct GameFile<'a> {
    pub(crate) path: &'a Path,
    pub(crate) opener: &'a Opener,
    pub(crate) folders: &'a Folders,
}

/// What a fetch did to a file.
#[derive(Debug, Default)]
pub(crate) struct Added {
    /// The games that were written, at the end of the file.
    pub(crate) games: usize,
    /// Those that came and that the file had.
    pub(crate) known: usize,
    pub(crate) being_played: usize,
    pub(crate) without_pgn: usize,
    /// Why games may still be lacking.
    pub(crate) failure: Option<FetchError>,
}

impl Added {
    /// What was done, in a sentence or three. None after a failure that added nothing.
    pub(crate) fn summary(&self, file: &Path) -> Option<String> {
        if self.failure.is_some() && self.games == 0 {
            return None;
        }
        let file = file.display();
        let mut text = match (self.games, self.known) {
            (0, 0) => format!("No games were found to add to {file}."),
            (0, _) => format!("No new games for {file}."),
            (games, _) => format!("Added {} to {file}.", counted(games, "game")),
        };
        if self.being_played > 0 {
            text += &format!(" Left for later: {} still being played.", counted(self.being_played, "game"));
        }
        if self.without_pgn > 0 {
            text += &format!(" The site has no PGN of {}.", counted(self.without_pgn, "game"));
        }
        if self.failure.is_some() {
            text += " Fetch again for the rest.";
        }
        Some(text)
    }
}

/// When the games that came had begun.
#[derive(Default)]
struct Times {
    latest: Option<i64>,
    earliest_unfinished: Option<i64>,
    is_out_of_order: bool,
}

struct Adder<'a> {
    target: GameFile<'a>,
    request: &'a Request,
    /// The games that came and are in the file.
    settled: Vec<Likeness>,
    /// When each of the player's games in the file began.
    began: Vec<i64>,
    times: Times,
    unwritten: Vec<(Likeness, String)>,
    written_at: Instant,
    added: Added,
}

impl GameFile<'_> {
    fn failed(self, cause: impl Display) -> FetchError {
        FetchError::File {
            path: printable(&self.path.to_string_lossy()).into_owned(),
            cause: cause.to_string(),
        }
    }

    /// Finds a file that cannot be written before the download, and not after it.
    fn check(self) -> Result<(), FetchError> {
        check_not_imported(self.path).map_err(|error| self.failed(error))?;
        Draft::of(self.path).map(drop).map_err(|error| self.failed(error))
    }

    /// What `look` makes of each game of the file.
    fn read<T: Send + 'static>(self, look: fn(&Game) -> T) -> io::Result<Vec<T>> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        let library = Library::of_sources(vec![Source::File(self.path.to_owned())], self.opener);
        let task = Task::default();
        let read =
            library.gather(&Selection::default(), &task, |all, read| all.push(look(&read.reading.game)));
        match (read, task.unread_sources().pop()) {
            (Ok(all), None) => Ok(all),
            (Err(ScanError::Source(SourceError::Empty(_) | SourceError::NoGames(_))), _) => Ok(Vec::new()),
            (Err(error), _) => Err(io::Error::other(error)),
            (_, Some((_, message))) => Err(io::Error::other(message)),
        }
    }

    /// Reads the file anew, since another fetch may have added some of the games meanwhile.
    fn lacking(self, settled: &[Likeness], games: &[(Likeness, String)]) -> io::Result<Vec<String>> {
        let mut known = KnownGames::default();
        self.read(Likeness::of)?.into_iter().for_each(|stored| known.insert(stored));
        for earlier in settled {
            known.admit(earlier);
        }
        Ok(games.iter().filter(|(game, _)| known.admit(game)).map(|(_, pgn)| pgn.clone()).collect())
    }

    fn refused(self, error: &SaveError) -> FetchError {
        match error {
            SaveError::Encoding(encoding) => self.failed(format!(
                "its encoding, {0}, cannot hold the new games; `plyback export FILE -o FILE --encoding {0}` converts it",
                encoding.name()
            )),
            _ => self.failed(error),
        }
    }
}

impl Adder<'_> {
    fn note_times(&mut self) -> Result<(), FetchError> {
        let name = self.request.wanted.name();
        let on_site = |game: &Game| {
            let tags = &game.tags;
            let players = ["White", "Black"].map(|side| tags.get(side).unwrap_or_default().to_owned());
            address_of(tags).and(tags.began_in_seconds()).map(|began| (players, began))
        };
        let games =
            self.target.read(on_site).map_err(|error| self.target.failed(error))?.into_iter().flatten();
        let own = games.filter(|(players, _)| players.iter().any(|player| player.eq_ignore_ascii_case(name)));
        self.began = own.map(|(_, began)| began).collect();
        Ok(())
    }

    fn take(&mut self, game: Arrival) -> Result<(), FetchError> {
        let began = game.tags.began_in_seconds();
        self.times.is_out_of_order |= began < self.times.latest;
        self.times.latest = self.times.latest.max(began);
        // A game in the file is never changed, so half a game would stay half for ever.
        if game.is_being_played() && !matches!(self.request.wanted, Wanted::Study { .. }) {
            self.added.being_played += 1;
            self.times.earliest_unfinished = self.times.earliest_unfinished.into_iter().chain(began).min();
        } else {
            self.unwritten.push((Likeness::of(&read_game(&game.pgn)), game.pgn));
        }
        if self.written_at.elapsed() > WRITE_EVERY && !self.request.is_newest_first() {
            self.write()?;
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), FetchError> {
        if self.request.is_newest_first() {
            self.unwritten.reverse();
        }
        if !self.unwritten.is_empty() {
            let mut written = 0;
            let mut choose =
                || self.target.lacking(&self.settled, &self.unwritten).inspect(|games| written = games.len());
            append_chosen_games(self.target.opener, &mut choose, self.target.path)
                .map_err(|error| self.target.refused(&error))?;
            self.added.games += written;
            self.added.known += self.unwritten.len() - written;
            self.settled.extend(self.unwritten.drain(..).map(|(game, _)| game));
        }
        self.written_at = Instant::now();
        Ok(())
    }

    /// Up to when the file now has every game that was asked for, if that is certain.
    fn complete_until(&self, downloaded: &Result<(), FetchError>, before: Option<Covered>) -> Option<i64> {
        // lichess sends the oldest first, so a part of its answer has no gaps.
        let is_gapless = self.request.wanted.site() == Site::Lichess
            && !self.times.is_out_of_order
            && self.added.games + self.added.known > 1;
        if downloaded.is_err() && !is_gapless {
            return None;
        }
        let latest = self.times.latest.max(before.map(|covered| covered.to))?;
        Some(self.times.earliest_unfinished.map_or(latest, |unfinished| unfinished.min(latest)))
    }

    fn run(&mut self, sites: &Sites, task: &Task) -> Result<(), FetchError> {
        let (target, request) = (self.target, self.request);
        target.check()?;
        self.note_times()?;
        let is_resumable = matches!(request.wanted, Wanted::Player { .. }) && request.most.is_none();
        let origin = sites.origin(request.wanted.site());
        let record = Covered::path(&target.folders.cache, origin, request.wanted.name(), target.path);
        let since = request.since.unwrap_or(0);
        let before = Covered::load(&record, &self.began)
            .filter(|covered| is_resumable && (covered.from..=covered.to).contains(&since));

        let mut take = |game| self.take(game);
        let mut download = Download::new(sites, request, task, &mut take);
        if let Some(covered) = before {
            download.start = Some(since.max(covered.to.saturating_sub(OVERLAP_SECONDS)));
        }
        let downloaded = download.run();
        let without_pgn = download.without_pgn;
        self.added.without_pgn = without_pgn;
        self.write()?;

        if is_resumable && let Some(to) = self.complete_until(&downloaded, before) {
            self.note_times()?;
            Covered::new(before.map_or(since, |covered| covered.from), to, &self.began).store(&record);
        }
        downloaded
    }
}

/// Adds the whole games that come and that the file lacks, also when the fetch fails or is stopped.
pub(crate) fn run(target: GameFile, request: &Request, task: &Task) -> Added {
    let mut adder = Adder {
        target,
        request,
        settled: Vec::new(),
        began: Vec::new(),
        times: Times::default(),
        unwritten: Vec::new(),
        written_at: Instant::now(),
        added: Added::default(),
    };
    let failure = adder.run(&Sites::from_environment(), task).err();
    Added { failure, ..adder.added }
}
