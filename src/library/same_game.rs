//! Are these two the same game? Copies, merging, comparing, fetching and `-o` all ask here.
//!
//! Two games are the same only on evidence. They never are if they disagree in a known day, start
//! time, address, result, board or given name.

use std::{
    cmp::Reverse,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::{Deserialize, Serialize};
use shakmaty::KnownOutcome;

use super::{index::Packed, names::ParsedName};
use crate::{
    game::{Date, Game, Tags, seconds_of_day},
    sites::address_of,
    text::folded,
};

/// Other games hardly ever share this many half-moves with one of the same players.
pub(super) const TELLING_PLIES: usize = 20;
/// No other games at all share this many.
const UNMISTAKABLE_PLIES: usize = 60;
/// Correcting one move, or the order of two, changes at most this many half-moves.
const CORRECTED_PLIES: usize = 2;

/// Checksums of the tags that set one game apart from the next, where the game has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Markers {
    time: Option<u32>,
    address: Option<u32>,
    board: Option<u32>,
}

impl Markers {
    pub(super) fn of(tags: &Tags) -> Self {
        let time = ["UTCTime", "StartTime", "Time"].into_iter().find_map(|name| tags.get(name));
        Self {
            time: time.and_then(seconds_of_day),
            address: address_of(tags).map(|address| crc32fast::hash(address.as_bytes())),
            board: tags.get("Board").and_then(|board| text_code(board.trim().trim_start_matches('0'))),
        }
    }
}

/// A number on which a text agrees with itself in another case; none for a placeholder such as `?`.
pub(super) fn text_code(text: &str) -> Option<u32> {
    text.contains(char::is_alphanumeric).then(|| crc32fast::hash(folded(text).as_bytes()))
}

/// A round, which may name a board too, as in `4.12`. Zeros in front do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Round {
    number: std::num::NonZeroU16,
    /// 0 for none.
    board: u16,
}

/// A part of a round that is no number has a checksum from here on.
const FIRST_CODE: u16 = 1 << 15;

impl std::fmt::Display for Round {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.numbers() {
            None => f.write_str("…"),
            Some((number, None)) => write!(f, "{number}"),
            Some((number, Some(board))) => write!(f, "{number}.{board}"),
        }
    }
}

impl Round {
    /// The round and the board. None for a round that has a name.
    pub(crate) fn numbers(self) -> Option<(u16, Option<u16>)> {
        let number = Some(self.number.get() - 1).filter(|&number| number < FIRST_CODE)?;
        Some((number, Some(self.board).filter(|board| (1..FIRST_CODE).contains(board))))
    }

    pub(super) fn sort_key(self) -> u32 {
        u32::from(self.number.get()) << 16 | u32::from(self.board)
    }

    /// Whether this is the wanted round, and its board if that names one.
    pub(super) fn is_within(self, wanted: Self) -> bool {
        self.number == wanted.number && (wanted.board == 0 || self.board == wanted.board)
    }
    pub(crate) fn of(tags: &Tags) -> Option<Self> {
        tags.known("Round").map(Self::read)
    }

    pub(super) fn read(text: &str) -> Self {
        let round = text.trim().trim_end_matches(['.', '?']);
        let (number, board) = round.split_once('.').unwrap_or((round, "0"));
        let code = |part: &str| {
            part.parse().unwrap_or_else(|_| crc32fast::hash(part.as_bytes()) as u16 | FIRST_CODE)
        };
        Self { number: std::num::NonZeroU16::MIN.saturating_add(code(number)), board: code(board) }
    }
}

/// What a game's tags say about which game it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Identity<'a> {
    pub(super) players: [&'a ParsedName; 2],
    pub(super) details: Details,
}

/// All of an identity but the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Details {
    pub(super) date: Option<Date>,
    pub(super) round: Option<Round>,
    pub(super) result: Option<KnownOutcome>,
    pub(super) event: Option<u32>,
    pub(super) markers: Markers,
}

fn disagree<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> bool {
    ours.is_some() && theirs.is_some() && ours != theirs
}

fn agree<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> bool {
    ours.is_some() && ours == theirs
}

impl Identity<'_> {
    /// Whether the tags rule out that these are one game.
    fn contradicts(self, other: Self) -> bool {
        let (ours, theirs) = (self.details, other.details);
        let is_other_board =
            |(a, b): (Round, Round)| a.number == b.number && a.board != b.board && a.board.min(b.board) > 0;
        ours.date.zip(theirs.date).is_some_and(|(ours, theirs)| ours.contradicts(theirs))
            || disagree(ours.markers.time, theirs.markers.time)
            || disagree(ours.markers.address, theirs.markers.address)
            || disagree(ours.result, theirs.result)
            || disagree(ours.markers.board, theirs.markers.board)
            || ours.round.zip(theirs.round).is_some_and(is_other_board)
            || self.players.into_iter().zip(other.players).any(|(a, b)| a.has_other_given_name_than(b))
    }

    fn other_players(self, other: Self) -> usize {
        self.players.into_iter().zip(other.players).filter(|(a, b)| !a.has_surname_of(b)).count()
    }

    fn has_players(self) -> bool {
        self.players.iter().all(|player| player.is_known())
    }

    /// Whether both tell the same day, round or address.
    fn shares_occasion(self, other: Self) -> bool {
        let day = |identity: Self| identity.details.date.filter(|date| date.day.is_some());
        agree(day(self), day(other))
            || agree(self.details.round, other.details.round)
            || agree(self.details.markers.address, other.details.markers.address)
    }

    /// Whether two games with the same start, and the same main line of so many half-moves, are copies.
    pub(super) fn is_copy_of(self, other: Self, plies: usize) -> bool {
        let (ours, theirs) = (self.details, other.details);
        if disagree(ours.round, theirs.round) || self.other_players(other) > 0 || self.contradicts(other) {
            return false;
        }
        let is_other_event = disagree(ours.event, theirs.event);
        let is_same_address = agree(ours.markers.address, theirs.markers.address);
        match (plies, self.has_players()) {
            // Having no moves proves nothing, so the tags have to.
            (0, true) => !is_other_event && self.shares_occasion(other),
            (0, false) => !is_other_event && is_same_address,
            // Without players, the event is a chapter's title.
            (_, false) => !is_other_event || is_same_address,
            // Files spell one event in many ways, but two people may play one short draw twice.
            (_, true) => !is_other_event || plies >= TELLING_PLIES || self.shares_occasion(other),
        }
    }
}

/// How sure it is that two games are versions of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// Enough to compare them, which harms nothing.
    Possible,
    /// Enough to join them, if they are in different sources and neither has a better match.
    Likely,
    /// Enough to join them anywhere.
    Sure,
}

/// How well two games match. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fit {
    pub(crate) certainty: Certainty,
    pub(super) is_same_line: bool,
    wrong_tags: Reverse<usize>,
    shared_plies: usize,
    is_same_text: bool,
}

/// What a game's versions are recognised by: its start, main line and main tags.
#[derive(Clone, Debug)]
pub(crate) struct Likeness {
    start: u64,
    /// Each move, with a hash of the position that it was played in.
    line: Vec<(Packed, u16)>,
    players: [ParsedName; 2],
    details: Details,
    site: Option<u32>,
    /// A hash of all the tags, moves and notes.
    text: u64,
}

/// An order in which a game is near those that share most of its moves.
pub(super) type Rank<'a> = (&'a [(Packed, u16)], u64);

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Likeness {
    pub(crate) fn of(game: &Game) -> Self {
        let tags = &game.tags;
        let known_tags = tags.iter().filter(|(name, _)| tags.known(name).is_some());
        let mut text = known_tags.map(hash).fold(0, u64::wrapping_add);
        for id in game.all() {
            let notes = game[id].notes();
            text = text.wrapping_add(hash((game[id].played(), &notes.nags, &notes.before, &notes.after)));
        }
        let moves = game.main_line().filter_map(|id| game[id].origin);
        Self {
            start: hash((game.start().variant(), game.start().key(), &game.unplayable)),
            line: moves
                .map(|(before, play)| (Packed::new(play), game[before].position.key() as u16))
                .collect(),
            players: ["White", "Black"].map(|side| ParsedName::new(tags.get(side).unwrap_or_default())),
            details: Details {
                date: tags.date(),
                round: Round::of(tags),
                result: game.result().known(),
                event: tags.get("Event").and_then(text_code),
                markers: Markers::of(tags),
            },
            site: tags.get("Site").and_then(text_code),
            text,
        }
    }

    fn identity(&self) -> Identity<'_> {
        Identity { players: self.players.each_ref(), details: self.details }
    }

    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        self.start != other.start || self.identity().contradicts(other.identity())
    }

    /// The same for all games whose start and main tags are the same.
    pub(crate) fn tags_key(&self) -> u64 {
        hash((self.start, self.details.event, self.players.each_ref().map(|player| player.surnames().next())))
    }

    pub(super) fn rank(&self) -> Rank<'_> {
        (&self.line, self.text)
    }

    /// Versions share at least one of these, and as a rule one that few other games have.
    pub(crate) fn keys(&self) -> Vec<u64> {
        let [white, black] = &self.players;
        let mut keys = vec![hash((self.start, &self.line)), self.tags_key()];
        for (side, player) in self.players.iter().enumerate() {
            keys.extend(player.surnames().map(|surname| hash((self.start, side, surname))));
        }
        let Details { date, round, .. } = self.details;
        let occasion = (date.map(|date| (date.year, date.month, date.day)), round.map(Round::sort_key));
        keys.push(hash((self.start, white.surnames().next(), black.surnames().next(), occasion)));
        // A correction leaves one of these interleaved parts of the first moves as it was.
        const PARTS: usize = CORRECTED_PLIES + 1;
        if let Some(first) = self.line.get(..TELLING_PLIES) {
            let part =
                |skipped| Vec::from_iter(first.iter().skip(skipped).step_by(PARTS).map(|(play, _)| play));
            keys.extend((0..PARTS).map(|skipped| hash((self.start, skipped, part(skipped)))));
        }
        keys
    }

    /// What a game from a site is looked up by: its address, or else its start and its players.
    pub(crate) fn site_key(&self) -> u64 {
        let surnames = self.players.each_ref().map(|player| player.surnames().next());
        self.details.markers.address.map_or_else(|| hash((self.start, surnames)), u64::from)
    }

    /// Whether this is a game that was fetched earlier, and has perhaps been edited since. Both have
    /// the same [`site_key`](Self::site_key), but all the games of a broadcast may share that.
    pub(crate) fn was_fetched_as(&self, arrival: &Self) -> bool {
        let (ours, theirs) = (self.identity(), arrival.identity());
        let is_same_chapter =
            self.details.markers.address.is_some() || self.details.event == arrival.details.event;
        let has_same_tags = ours.other_players(theirs) == 0
            && !disagree(self.details.round, arrival.details.round)
            && !ours.contradicts(theirs);
        let has_same_moves = self.line == arrival.line && !self.line.is_empty();
        let has_corrected_tags = has_same_moves
            && (ours.other_players(theirs) < 2 || self.line.len() >= UNMISTAKABLE_PLIES)
            && self.details.markers.address.is_some();
        (is_same_chapter && has_same_tags) || has_corrected_tags
    }

    /// None for games that have nothing to do with each other.
    pub(crate) fn fit(&self, other: &Self) -> Option<Fit> {
        let is_same_line = self.line == other.line;
        let wrong_settings = usize::from(disagree(self.details.round, other.details.round))
            + usize::from(disagree(self.details.event, other.details.event))
            + usize::from(disagree(self.site, other.site));
        if self.start != other.start || (!is_same_line && wrong_settings > 1) {
            return None;
        }
        let is_contradicted = self.contradicts(other);
        let wrong_tags = wrong_settings + self.identity().other_players(other.identity());
        let shared_plies = self.line.iter().zip(&other.line).filter(|(ours, theirs)| ours == theirs).count();
        let all_wrong = wrong_tags + usize::from(is_contradicted);
        let is_comparable = match all_wrong {
            0 => is_same_line || shared_plies > 0 || self.identity().has_players(),
            1 if is_same_line => true,
            1 => shared_plies >= TELLING_PLIES,
            _ => is_same_line && shared_plies >= TELLING_PLIES,
        };
        let certainty = if is_contradicted {
            None
        } else if is_same_line {
            self.certainty_with_same_line(other, wrong_tags)
        } else {
            self.certainty_with_other_line(other, shared_plies, wrong_tags)
        };
        Some(Fit {
            certainty: certainty.or(is_comparable.then_some(Certainty::Possible))?,
            is_same_line,
            wrong_tags: Reverse(all_wrong),
            shared_plies,
            is_same_text: self.text == other.text,
        })
    }

    fn certainty_with_same_line(&self, other: &Self, wrong_tags: usize) -> Option<Certainty> {
        let plies = self.line.len();
        if self.text == other.text || self.identity().is_copy_of(other.identity(), plies) {
            return Some(Certainty::Sure);
        }
        let is_corrected = plies >= UNMISTAKABLE_PLIES || (plies >= TELLING_PLIES && wrong_tags == 1);
        (is_corrected && self.identity().has_players()).then_some(Certainty::Likely)
    }

    fn certainty_with_other_line(
        &self,
        other: &Self,
        shared_plies: usize,
        wrong_tags: usize,
    ) -> Option<Certainty> {
        let (shorter, longer) =
            if self.line.len() <= other.line.len() { (self, other) } else { (other, self) };
        let plies = shorter.line.len();
        // After a corrected move the positions differ, although the moves go on alike.
        let alike_plies = self.line.iter().zip(&other.line).filter(|(a, b)| a.0 == b.0).count();
        let is_cut_short = shorter.details.result.is_none();
        let is_corrected = shared_plies > 0
            && alike_plies >= TELLING_PLIES
            && (if is_cut_short { plies } else { longer.line.len() }) - alike_plies <= CORRECTED_PLIES;
        let has_players = self.identity().has_players();
        let is_same_round = has_players && agree(self.details.round, other.details.round);
        let is_named = has_players || agree(self.details.event, other.details.event);
        let is_half_shared = shared_plies > 0 && shared_plies * 2 >= plies;
        let is_continued = is_cut_short && shared_plies > 0 && shared_plies == plies;
        match wrong_tags {
            0 if is_corrected && is_same_round => Some(Certainty::Sure),
            0 if is_corrected || is_continued => Some(Certainty::Likely),
            0 if is_half_shared && (is_same_round || (is_cut_short && is_named)) => Some(Certainty::Likely),
            1 if is_corrected && has_players => Some(Certainty::Likely),
            _ => None,
        }
    }
}
