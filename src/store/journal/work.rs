//! What a journal holds: the state of the work, and never the edits that led to it.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};
use shakmaty::Color;

use crate::{game::Clock, store::Fingerprint};

/// The file that the work is based on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) path: Option<PathBuf>,
    pub(crate) fingerprint: Option<Fingerprint>,
    /// The name of the sample or file.
    pub(crate) name: String,
    /// For a scratch board: the file that was open beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) beside: Option<PathBuf>,
}

/// The nth game of the file that the header names, or the nth added since. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Slot {
    Stored(usize),
    Added(usize),
}

/// Enough to recognise a stored game after another program has rearranged its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksums {
    /// A CRC-32 of the players and the event, which rules most games out without reading them.
    pub(crate) names: u32,
    /// A CRC-32 of the game as plyback writes it, so that wrapping and encoding do not count.
    pub(crate) pgn: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EditedGame {
    pub(crate) pgn: Arc<str>,
    /// The stored game that this one replaces. Added games and version 1 have none.
    pub(crate) original: Option<Checksums>,
}

/// The game that stays where a copy of it is removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Keeper {
    #[serde(serialize_with = "write_lossily")]
    pub(crate) path: Option<PathBuf>,
    /// Its index in that file.
    pub(crate) game: usize,
}

/// JSON cannot hold a path that is not UTF-8. Such a keeper is not found again, so its copy stays.
fn write_lossily<S: Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(out)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Removal {
    pub(crate) original: Option<Checksums>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) keeper: Option<Keeper>,
}

/// Who plays in a game under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seats {
    pub(crate) white_is_engine: bool,
    pub(crate) black_is_engine: bool,
    pub(crate) level: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) clock: Option<Clock>,
}

impl Seats {
    pub(crate) fn is_engine(self, color: Color) -> bool {
        color.fold_wb(self.white_is_engine, self.black_is_engine)
    }

    pub(crate) fn are_both_engines(self) -> bool {
        self.white_is_engine && self.black_is_engine
    }

    /// The person's side, in a game between a person and the engine.
    pub(crate) fn lone_person(self) -> Option<Color> {
        if self.white_is_engine == self.black_is_engine {
            return None;
        }
        Some(Color::from_white(self.black_is_engine))
    }
}

/// A snapshot of a game, named so that it is found again once the game is read back from PGN.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub(crate) slot: Slot,
    /// See `Line::turns`.
    pub(crate) turns: Vec<(usize, usize)>,
    pub(crate) ply: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    #[serde(flatten)]
    pub(crate) spot: Spot,
    pub(crate) flipped: bool,
    pub(crate) seats: Option<Seats>,
    /// Where the game under way left another game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) played_from: Option<Spot>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub(crate) header: Header,
    pub(crate) games: BTreeMap<Slot, EditedGame>,
    /// The games that a save is to leave out.
    pub(crate) removed: BTreeMap<Slot, Removal>,
    pub(crate) cursor: Option<Cursor>,
}

impl Work {
    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty() && self.removed.is_empty()
    }
}
