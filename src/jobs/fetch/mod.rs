//! Adds to a file the games that it lacks.

mod covered;
mod delivered;
mod known;

use std::{
    collections::HashMap,
    fmt::Display,
    io,
    path::Path,
    time::{Duration, Instant},
};

use self::{
    covered::Covered,
    delivered::{Delivered, key_of},
    known::KnownGames,
};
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
    /// Of those, the chapters that have other moves or notes on the site.
    pub(crate) changed: usize,
    /// Those that the file once had.
    pub(crate) deleted: usize,
    pub(crate) being_played: usize,
    pub(crate) without_pgn: usize,
    /// Why games may still be lacking.
    pub(crate) failure: Option<FetchError>,
}

impl Added {
    /// What was done, in a sentence or three. None after a failure that added nothing.
    pub(crate) fn summary(&self, file: &Path, address: &str) -> Option<String> {
        if self.failure.is_some() && self.games == 0 {
            return None;
        }
        let file = file.display();
        let mut text = match (self.games, self.known + self.deleted) {
            (0, 0) => format!("No games were found to add to {file}."),
            (0, _) => format!("No new games for {file}."),
            (games, _) => format!("Added {} to {file}.", counted(games, "game")),
        };
        if self.changed > 0 {
            text += &format!(
                " lichess has a new version of {}: open {file}, and `:compare {address}` offers each change.",
                counted(self.changed, "chapter")
            );
        }
        if self.deleted > 0 {
            let deleted = counted(self.deleted, "game");
            text += &format!(" Left out: {deleted} that you deleted from it; a new file gets them all.");
        }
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

/// A game that has come, and is not yet written.
struct Waiting {
    likeness: Likeness,
    arrival: Arrival,
}

struct Adder<'a> {
    target: GameFile<'a>,
    request: &'a Request,
    /// The games that came and are in the file.
    settled: Vec<Likeness>,
    /// When each of the player's games in the file began.
    began: Vec<i64>,
    times: Times,
    unwritten: Vec<Waiting>,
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
    fn lacking<'a>(self, settled: &[Likeness], games: &'a [Waiting]) -> io::Result<Vec<&'a Arrival>> {
        let mut known = KnownGames::default();
        self.read(Likeness::of)?.into_iter().for_each(|stored| known.insert(stored));
        for earlier in settled {
            known.admit(earlier);
        }
        Ok(games.iter().filter(|game| known.admit(&game.likeness)).map(|game| &game.arrival).collect())
    }

    /// How many of these chapters have moves or notes that the file's version lacks.
    fn count_changed(self, chapters: &[Waiting]) -> io::Result<usize> {
        let chapter = |game: &Game| {
            game.tags.known("ChapterURL").and(address_of(&game.tags)).map(|id| (id, game.clone()))
        };
        let stored: HashMap<_, _> = self.read(chapter)?.into_iter().flatten().collect();
        let has_changed = |Waiting { arrival, .. }: &&Waiting| {
            let Some(ours) = address_of(&arrival.tags).and_then(|id| stored.get(&id)) else { return false };
            let theirs = read_game(&arrival.pgn);
            let lacking = ours.lacks(&theirs);
            ours.start() != theirs.start() || lacking.moves + lacking.notes > 0
        };
        Ok(chapters.iter().filter(has_changed).count())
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
            self.unwritten.push(Waiting { likeness: Likeness::of(&read_game(&game.pgn)), arrival: game });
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
            self.append()?;
            if matches!(self.request.wanted, Wanted::Study { .. }) {
                let changed = self.target.count_changed(&self.unwritten);
                self.added.changed += changed.map_err(|error| self.target.failed(error))?;
            }
            self.settled.extend(self.unwritten.drain(..).map(|game| game.likeness));
        }
        self.written_at = Instant::now();
        Ok(())
    }

    fn append(&mut self) -> Result<(), FetchError> {
        let target = self.target;
        let record = Delivered::path(&target.folders.data, target.path);
        let mut delivered = Delivered::load(&record);
        if !target.path.metadata().is_ok_and(|file| file.len() > 0) {
            delivered.games.clear();
        }
        // Whoever names one game wants it, even a second time.
        let is_one_game = self.request.wanted.is_one_game();
        let was_deleted = |game: &&Arrival| {
            !is_one_game && key_of(&game.tags).is_some_and(|key| delivered.games.contains(&key))
        };
        let (mut written, mut deleted) = (0, 0);
        let mut choose = || {
            let lacking = target.lacking(&self.settled, &self.unwritten)?;
            let (old, new): (Vec<_>, Vec<_>) = lacking.into_iter().partition(was_deleted);
            (written, deleted) = (new.len(), old.len());
            Ok(new.into_iter().map(|game| game.pgn.clone()).collect())
        };
        append_chosen_games(target.opener, &mut choose, target.path)
            .map_err(|error| target.refused(&error))?;
        self.added.games += written;
        self.added.deleted += deleted;
        self.added.known += self.unwritten.len() - written - deleted;
        delivered.games.extend(self.unwritten.iter().filter_map(|game| key_of(&game.arrival.tags)));
        // The games are safe, and without the record a deleted one only comes back.
        let _ = delivered.store(&record);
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
