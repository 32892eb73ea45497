//! The whole games of a stream of PGN that may end anywhere.

use std::io::Read;

use shakmaty::Color;

use super::{FetchError, Site};
use crate::{
    game::Tags,
    pgn::{Batches, PieceKind, ReadOptions, tags_of},
};

/// A few games, so that progress shows although lichess sends only twenty a second.
const BATCH_BYTES: usize = 8 << 10;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// A game as a site sent it.
pub(crate) struct Arrival {
    /// It ends with one line end.
    pub(crate) pgn: String,
    pub(crate) tags: Tags,
}

impl Arrival {
    /// None for text without tags, which neither site gives for a game.
    pub(crate) fn new(pgn: &str) -> Option<Self> {
        let pgn = pgn.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n") + "\n";
        let tags = tags_of(&pgn);
        (pgn.starts_with('[') && tags.iter().len() > 0).then_some(Self { pgn, tags })
    }

    /// lichess says so of a game in which a player never moved.
    pub(super) fn was_aborted(&self) -> bool {
        matches!(self.tags.get("Termination"), Some("Abandoned" | "Aborted"))
    }

    pub(crate) fn is_being_played(&self) -> bool {
        self.tags.get("Result") == Some("*") && !self.was_aborted()
    }

    pub(super) fn turn_to(&mut self, side: Color) {
        if let (None, Some(tags_end)) = (self.tags.orientation(), self.pgn.find("]\n\n")) {
            self.pgn.insert_str(tags_end + 1, &format!("\n[Orientation \"{side}\"]"));
        }
    }

    /// Whether it ends with a result that stands in no tag and no comment.
    fn is_whole(&self) -> bool {
        let last_line = self.pgn.lines().next_back().unwrap_or_default();
        let is_in_tag = last_line.starts_with('[') && !last_line.contains('}');
        let is_in_comment = self.pgn.rfind('{') > self.pgn.rfind('}');
        // An arbiter's result, such as `0-0`, is known by its tag.
        let last_word = last_line.split_whitespace().next_back().unwrap_or_default();
        let repeats_tag = self.pgn.contains(&format!("[Result \"{last_word}\"]"));
        let has_result = repeats_tag || RESULTS.iter().any(|result| last_line.ends_with(result));
        !is_in_tag && !is_in_comment && has_result
    }
}

/// Hands on each game that is known to be whole. A cut connection can look like a stream's end, so
/// the last game has to show that it is.
pub(crate) fn read_games(
    site: Site,
    stream: impl Read + Send,
    mut take: impl FnMut(Arrival) -> Result<(), FetchError>,
) -> Result<(), FetchError> {
    let mut last: Option<Arrival> = None;
    let mut has_loose_end = false;
    for batch in Batches::new(stream).of_size(BATCH_BYTES) {
        let batch = batch.map_err(|_| FetchError::NotGames(site))?;
        for piece in &batch.pieces {
            let text = ReadOptions::default().decode(batch.bytes_of(piece));
            let arrival = if piece.kind == PieceKind::Game { Arrival::new(&text) } else { None };
            has_loose_end = arrival.is_none();
            match arrival {
                Some(arrival) => {
                    if let Some(before) = last.replace(arrival) {
                        take(before)?;
                    }
                }
                None if last.is_none() => return Err(FetchError::NotGames(site)),
                None => {}
            }
        }
    }
    if let Some(last) = last {
        if !last.is_whole() {
            return Err(FetchError::Cut(site));
        }
        take(last)?;
    }
    if has_loose_end { Err(FetchError::Cut(site)) } else { Ok(()) }
}
