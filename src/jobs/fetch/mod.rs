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
    game::{Game, Tags},
    library::Likeness,
    pgn::{Batches, ReadOptions, Reader, Source, SourceError, read_text},
    sites::{Arrival, Download, FetchError, Request, Site, Sites, Wanted, Watch, address_of},
    store::{Draft, Folders, SaveError, check_writable},
    text::{counted, printable},
};

/// A long download is written this often, so that a crash loses little of it.
const WRITE_EVERY: Duration = Duration::from_secs(30);
/// Asked for again, for games that began before the last fetch and ended after it.
const OVERLAP_SECONDS: i64 = 14 * 24 * 60 * 60;

/// Gives the PGN of the games that the file lacks at that moment.
pub(crate) type Choice<'a> = &'a mut dyn FnMut() -> io::Result<Vec<String>>;

/// The file to add to. It need not exist, and is made only for at least one game.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) path: &'a Path,
    pub(crate) options: ReadOptions,
    /// Adds the chosen games to the file through the safe write.
    pub(crate) append: &'a dyn Fn(Choice) -> Result<(), SaveError>,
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
    /// What was done, in a sentence or three. The failure is no part of it.
    pub(crate) fn summary(&self, file: &str) -> String {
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
        text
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
    target: Target<'a>,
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

impl Target<'_> {
    fn failed(self, cause: impl Display) -> FetchError {
        FetchError::File {
            path: printable(&self.path.to_string_lossy()).into_owned(),
            cause: cause.to_string(),
        }
    }

    /// Finds a file that cannot be written before the download, and not after it.
    fn check(self) -> Result<(), FetchError> {
        check_writable(self.path).map_err(|error| self.failed(error))?;
        Draft::of(self.path).map(drop).map_err(|error| self.failed(error))
    }

    fn for_each_game(self, mut each: impl FnMut(&Game)) -> io::Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        let opened = match Source::File(self.path.to_owned()).open(self.options) {
            Ok(opened) => opened,
            Err(SourceError::Unreadable(_, error)) => return Err(error),
            Err(_) => return Ok(()),
        };
        let mut reader = Reader::new(opened.options);
        for batch in Batches::new(opened.text) {
            let batch = batch?;
            batch.games().for_each(|piece| each(&reader.read(&batch, piece).game));
        }
        Ok(())
    }

    /// Reads the file anew, since another fetch may have added some of the games meanwhile.
    fn lacking(self, settled: &[Likeness], games: &[(Likeness, String)]) -> io::Result<Vec<String>> {
        let mut known = KnownGames::default();
        self.for_each_game(|game| known.insert(Likeness::of(game)))?;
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
        let target = self.target;
        self.began.clear();
        target.for_each_game(|game| self.note_time(&game.tags)).map_err(|error| target.failed(error))
    }

    fn note_time(&mut self, tags: &Tags) {
        let name = self.request.wanted.name();
        let plays = |side| tags.get(side).is_some_and(|player| player.eq_ignore_ascii_case(name));
        if (plays("White") || plays("Black")) && address_of(tags).is_some() {
            self.began.extend(tags.began_in_seconds());
        }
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
            let reading = read_text(&game.pgn).pop().unwrap_or_default();
            self.unwritten.push((Likeness::of(&reading.game), game.pgn));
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
            (self.target.append)(&mut choose).map_err(|error| self.target.refused(&error))?;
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

    fn run(&mut self, sites: &Sites, watch: Watch) -> Result<(), FetchError> {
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
        let mut download = Download::new(sites, request, watch, &mut take);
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

impl Sites {
    /// Adds the whole games that come and that the file lacks, also when the fetch fails or is stopped.
    pub(crate) fn fetch_into(&self, request: &Request, target: Target, watch: Watch) -> Added {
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
        let failure = adder.run(self, watch).err();
        Added { failure, ..adder.added }
    }
}
