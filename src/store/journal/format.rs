//! The journal on disk: lines of JSON, each behind its checksum. Later lines override earlier ones.

use std::{borrow::Cow, io};

use serde::{Deserialize, Serialize};

use super::{Checksums, Cursor, EditedGame, Header, Removal, Slot, Work};

/// Version 2 added `original`, `patch`, `removal` and `played_from`; version 3, `keeper` and `beside`.
const VERSION: u32 = 3;
/// Texts are compared in pieces of this size, which is far quicker than byte by byte.
const COMPARED_BYTES: usize = 64;
/// Eight hex digits and a space.
const CHECKSUM_BYTES: usize = 9;
/// A shorter game is written whole, which a person can still rescue from a damaged journal.
const SHORTEST_PATCHED: usize = 4 << 10;

#[derive(Serialize)]
struct VersionedHeader<'a> {
    plyback_journal: u32,
    #[serde(flatten)]
    header: &'a Header,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum JournalLine<'a> {
    Game {
        slot: Slot,
        pgn: Cow<'a, str>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        original: Option<Checksums>,
    },
    Patch(Patch<'a>),
    /// The game is again as its file has it.
    Unchanged(Slot),
    Removal {
        slot: Slot,
        #[serde(flatten)]
        removal: Removal,
    },
    /// Version 1's form of a removal.
    Removed(Slot),
    /// The game is no longer to be removed.
    Kept(Slot),
    Cursor(Cow<'a, Cursor>),
}

/// Replaces some bytes of a game's PGN, so that a letter typed in a huge game costs a short line.
#[derive(Serialize, Deserialize)]
struct Patch<'a> {
    slot: Slot,
    start: usize,
    end: usize,
    text: Cow<'a, str>,
    /// The CRC-32 of the result, which shows whether an earlier line went missing.
    checksum: u32,
}

impl<'a> Patch<'a> {
    fn between(slot: Slot, old: &str, new: &'a str) -> Self {
        let [old_bytes, new_bytes] = [old, new].map(str::as_bytes);
        let roughly = same_len(old_bytes.chunks(COMPARED_BYTES), new_bytes.chunks(COMPARED_BYTES));
        let same_start = roughly + same_len(old_bytes[roughly..].chunks(1), new_bytes[roughly..].chunks(1));
        let start = new.floor_char_boundary(same_start);
        let rests = [&old_bytes[start..], &new_bytes[start..]];
        let roughly = same_len(rests[0].rchunks(COMPARED_BYTES), rests[1].rchunks(COMPARED_BYTES));
        let [old_rest, new_rest] = rests.map(|rest| rest[..rest.len() - roughly].rchunks(1));
        let same_end = roughly + same_len(old_rest, new_rest);
        let new_end = new.ceil_char_boundary(new.len() - same_end);
        let (end, checksum) = (old.len() - (new.len() - new_end), crc32fast::hash(new.as_bytes()));
        Self { slot, start, end, text: new[start..new_end].into(), checksum }
    }

    fn applied_to(&self, old: &str) -> Option<String> {
        let new = [old.get(..self.start)?, &self.text, old.get(self.end..)?].concat();
        (crc32fast::hash(new.as_bytes()) == self.checksum).then_some(new)
    }
}

/// The length of the first pieces that are alike in both.
fn same_len<'a, Pieces: Iterator<Item = &'a [u8]>>(old: Pieces, new: Pieces) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(old, _)| old.len()).sum()
}

fn line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    Ok([format!("{:08x} ", crc32fast::hash(&json)).as_bytes(), &json, b"\n"].concat())
}

pub(super) fn cursor_line(cursor: &Cursor) -> io::Result<Vec<u8>> {
    line(&JournalLine::Cursor(Cow::Borrowed(cursor)))
}

/// The lines of a new journal that holds this work.
pub(super) fn whole(work: &Work) -> io::Result<Vec<u8>> {
    let first_line = |header: &Header| line(&VersionedHeader { plyback_journal: VERSION, header });
    // JSON cannot hold a path that is not UTF-8, so such work resumes without its file.
    let without_file = Header { name: work.header.name.clone(), ..Header::default() };
    let mut lines = first_line(&work.header).or_else(|_| first_line(&without_file))?;
    lines.extend(changes(&Work::default(), work)?);
    Ok(lines)
}

/// The lines that turn a journal of `old` into one of `new`.
pub(super) fn changes(old: &Work, new: &Work) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for (&slot, game) in &new.games {
        let record = match old.games.get(&slot) {
            Some(earlier) if earlier == game => continue,
            Some(earlier) if earlier.original == game.original && game.pgn.len() >= SHORTEST_PATCHED => {
                JournalLine::Patch(Patch::between(slot, &earlier.pgn, &game.pgn))
            }
            _ => JournalLine::Game { slot, pgn: Cow::Borrowed(&game.pgn), original: game.original },
        };
        lines.extend(line(&record)?);
    }
    for &slot in old.games.keys().filter(|slot| !new.games.contains_key(slot)) {
        lines.extend(line(&JournalLine::Unchanged(slot))?);
    }
    for (&slot, removal) in &new.removed {
        if old.removed.get(&slot) != Some(removal) {
            lines.extend(line(&JournalLine::Removal { slot, removal: removal.clone() })?);
        }
    }
    for &slot in old.removed.keys().filter(|slot| !new.removed.contains_key(slot)) {
        lines.extend(line(&JournalLine::Kept(slot))?);
    }
    if let Some(cursor) = &new.cursor
        && new.cursor != old.cursor
    {
        lines.extend(cursor_line(cursor)?);
    }
    Ok(lines)
}

pub(super) enum Parsed {
    Whole(Work),
    /// Holds what could still be read, which may be nothing.
    Damaged(Work),
    Newer,
}

/// The value on a line, if its checksum holds.
fn checked<T: for<'de> Deserialize<'de>>(line: &[u8]) -> Option<T> {
    let (checksum, json) = line.strip_suffix(b"\n")?.split_at_checked(CHECKSUM_BYTES)?;
    if checksum != format!("{:08x} ", crc32fast::hash(json)).as_bytes() {
        return None;
    }
    serde_json::from_slice(json).ok()
}

/// Returns none for a patch that does not fit.
fn apply(record: JournalLine, work: &mut Work) -> Option<()> {
    match record {
        JournalLine::Game { slot, pgn, original } => {
            work.games.insert(slot, EditedGame { pgn: pgn.into(), original });
        }
        JournalLine::Patch(patch) => {
            let game = work.games.get_mut(&patch.slot)?;
            game.pgn = patch.applied_to(&game.pgn)?.into();
        }
        JournalLine::Unchanged(slot) => {
            work.games.remove(&slot);
        }
        JournalLine::Removal { slot, removal } => {
            work.removed.insert(slot, removal);
        }
        JournalLine::Removed(slot) => {
            work.removed.insert(slot, Removal::default());
        }
        JournalLine::Kept(slot) => {
            work.removed.remove(&slot);
        }
        JournalLine::Cursor(cursor) => work.cursor = Some(cursor.into_owned()),
    }
    Some(())
}

pub(super) fn parse(bytes: &[u8]) -> Parsed {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    // A newer format may check its lines in another way, so the version is read unchecked.
    let opening: serde_json::Value =
        serde_json::from_slice(first.get(CHECKSUM_BYTES..).unwrap_or_default()).unwrap_or_default();
    if opening["plyback_journal"].as_u64().is_some_and(|version| version > VERSION.into()) {
        return Parsed::Newer;
    }
    let Some(header) = checked(first) else { return Parsed::Damaged(Work::default()) };
    let mut work = Work { header, ..Work::default() };
    let mut is_whole = true;
    for line in lines {
        if checked(line).and_then(|record| apply(record, &mut work)).is_none() {
            is_whole = false;
        }
    }
    if is_whole && !work.is_empty() { Parsed::Whole(work) } else { Parsed::Damaged(work) }
}
