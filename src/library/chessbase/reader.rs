//! Puts a game together from its record, its moves and its annotations.

use std::sync::Arc;

use super::{
    Database,
    codec::{self, Annotation, HEADER_BYTES, Header, NOTES_HEAD_BYTES},
    companions::{Companion, Fault, Window},
    moves::{self, Damage, Stream},
    notes,
    setup::{self, CHESS960_BYTES, SETUP_BYTES},
};
use crate::{
    game::{Game, SnapshotId, Tags},
    pgn::{RecordReader, Remark},
    rules::{Position, Style},
};

/// The flags, and the record's length in three bytes.
const MOVES_HEAD_BYTES: usize = 4;
/// No record starts within the file's own head, which is at least this long.
const FILE_HEAD_BYTES: u32 = 10;
const HAS_SETUP: u8 = 0x40;
const MODE_BITS: u8 = 0x3f;
const CHESS960_MODES: [u8; 2] = [10, 11];
/// Stays with a game that is exported, so that it does not pass for whole.
const DAMAGE_NOTE: &str = "The ChessBase record is damaged: any further moves and variations are lost.";

pub(super) struct GameReader {
    database: Arc<Database>,
    moves: Window,
    annotations: Window,
    /// The moves of the game in hand, in the order that annotations count them.
    stored: Vec<SnapshotId>,
}

/// A game's record in the `.cbg` file.
struct Moves<'a> {
    /// None for the usual start.
    start: Option<Position>,
    mode: u8,
    bytes: &'a [u8],
}

fn moves_of<'a>(header: &Header, file: &Companion, window: &'a mut Window) -> Result<Moves<'a>, Fault> {
    let offset = header.moves_offset();
    let head = window.get(file, offset, MOVES_HEAD_BYTES)?;
    let (flags, len) = (head[0], u32::from_be_bytes([0, head[1], head[2], head[3]]) as usize);
    let mode = flags & MODE_BITS;
    let setup_bytes = match flags & HAS_SETUP {
        0 => 0,
        _ if CHESS960_MODES.contains(&mode) => SETUP_BYTES + CHESS960_BYTES,
        _ => SETUP_BYTES,
    };
    if offset < FILE_HEAD_BYTES || len < MOVES_HEAD_BYTES + setup_bytes {
        return Err(Fault::Damaged);
    }
    let record = window.get(file, offset, len)?;
    let (setup, bytes) = record[MOVES_HEAD_BYTES..].split_at(setup_bytes);
    let start = if setup.is_empty() { None } else { Some(setup::position(setup)?) };
    Ok(Moves { start, mode, bytes })
}

fn add_start_tags(start: &Position, tags: &mut Tags) {
    for (name, value) in Game::new(start.clone()).tags.iter() {
        tags.push_new(name, value);
    }
}

fn whole(record: &[u8]) -> [u8; HEADER_BYTES] {
    record.try_into().unwrap_or([0; HEADER_BYTES])
}

impl GameReader {
    pub(super) fn new(database: Arc<Database>) -> Self {
        Self { database, moves: Window::default(), annotations: Window::default(), stored: Vec::new() }
    }

    fn read_moves(&mut self, header: &Header, game: &mut Game) -> Result<(), Remark> {
        let at_start = |message: String| Remark::error_at(SnapshotId::ROOT, message);
        let Moves { start, mode, bytes } = moves_of(header, &self.database.moves, &mut self.moves)
            .map_err(|fault| at_start(format!("its moves {fault}")))?;
        if let Some(start) = start {
            add_start_tags(&start, &mut game.tags);
            game.restart(start);
        }
        let table = codec::move_table(mode).ok_or_else(|| {
            at_start(format!(
                "its moves are damaged, or in an encoding that plyback cannot read (mode {mode}); \
                 ChessBase can save the game as PGN"
            ))
        })?;
        let Err(Damage { last, has_lost_variations }) =
            moves::read(Stream { bytes, mode, table }, game, &mut self.stored)
        else {
            return Ok(());
        };
        let place = match last {
            SnapshotId::ROOT => "from the start".into(),
            _ => format!("after {}", game.label(last, Style::default())),
        };
        // The game's record counts its full moves, up to 255.
        let has_every_move = self.stored.len().div_ceil(2) == usize::from(header.move_count())
            && header.move_count() < u8::MAX;
        if has_every_move && last == game.end() && last != SnapshotId::ROOT && !has_lost_variations {
            return Err(Remark::warning(format!("its record has bytes {place} that are no moves")));
        }
        Err(Remark::error_at(last, format!("its moves are damaged {place}")))
    }

    fn read_notes(&mut self, header: &Header, game: &mut Game, has_all_moves: bool) -> Result<(), Fault> {
        let offset = header.annotations_offset();
        let (Some(file), 1..) = (&self.database.annotations, offset) else { return Ok(()) };
        let len =
            codec::notes_len(self.annotations.get(file, offset, NOTES_HEAD_BYTES)?).ok_or(Fault::Damaged)?;
        let annotations =
            codec::annotations(self.annotations.get(file, offset, len)?).ok_or(Fault::Damaged)?;
        let mut has_comments = false;
        let mut end = None;
        for (index, annotation) in annotations {
            let id = match index.map(|index| self.stored.get(index)) {
                None => SnapshotId::ROOT,
                Some(Some(&id)) => id,
                // ChessBase itself shows these after the last move.
                Some(None) if has_all_moves => *end.get_or_insert_with(|| game.end()),
                Some(None) => continue,
            };
            has_comments |= !matches!(annotation, Annotation::Symbols { .. });
            notes::add(game, id, annotation, self.database.options);
        }
        if has_comments {
            game.settle_evals();
        }
        Ok(())
    }
}

impl RecordReader for GameReader {
    fn tags(&mut self, record: &[u8]) -> Tags {
        let record = whole(record);
        let header = codec::header(&record);
        let mut tags = self.database.names.tags(&header, self.database.options);
        if let Ok(Moves { start: Some(start), .. }) = moves_of(&header, &self.database.moves, &mut self.moves)
        {
            add_start_tags(&start, &mut tags);
        }
        tags
    }

    fn read(&mut self, record: &[u8], game: &mut Game) -> Vec<Remark> {
        let record = whole(record);
        let header = codec::header(&record);
        game.tags = self.database.names.tags(&header, self.database.options);
        game.unplayable = None;
        game.restart(Position::default());
        self.stored.clear();
        let damage = self.read_moves(&header, game).err();
        let notes = self.read_notes(&header, game, damage.is_none());
        if let Some(last) = damage.as_ref().and_then(|damage| damage.snapshot) {
            game.notes_mut(last).after.push(DAMAGE_NOTE.into());
        }
        let in_notes = notes.err().map(|cause| Remark::error(format!("its comments {cause}")));
        damage.into_iter().chain(in_notes).collect()
    }
}
