//! The index of one batch of games: where they are, their main tags, and their main lines.

use std::{collections::HashMap, io, ops::Range};

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, KnownOutcome, Outcome};

use super::lines::Lines;
use crate::{
    game::Tags,
    pgn::{Batch, Origin, Piece, PieceKind, Reader, Width},
    rules::Language,
    store::Text,
};

/// The parts of a block that a job will look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub(crate) rows: bool,
    pub(crate) lines: bool,
}

/// Where a block's games are in the file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub(crate) origin: Origin,
    pub(crate) span: u64,
    pub(crate) width: Width,
    /// The index of its first game in the file, from 0.
    pub(crate) first: usize,
    pub(crate) games: usize,
    /// How many games stop at an error; known once the moves have been read.
    pub(crate) broken: usize,
    /// How many are Dōbutsu; known then too.
    pub(crate) dobutsu: usize,
}

/// What lists and filters need of one game. Names are indexes into the block's table.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    start: u32,
    len: u32,
    pub(super) white: u32,
    pub(super) black: u32,
    pub(super) event: u32,
    /// As YYYYMMDD, with zeros for what is unknown.
    pub(super) date: u32,
    pub(crate) ratings: [u16; 2],
    /// A00 is 1 and E99 is 500; 0 is none.
    pub(super) eco: u16,
    result: u8,
    oversize: bool,
}

const RESULTS: [Outcome; 4] = [
    Outcome::Known(KnownOutcome::Decisive { winner: Color::White }),
    Outcome::Known(KnownOutcome::Draw),
    Outcome::Known(KnownOutcome::Decisive { winner: Color::Black }),
    Outcome::Unknown,
];

pub(super) fn eco_code(text: &str) -> Option<u16> {
    match *text.trim().as_bytes() {
        [volume @ (b'A'..=b'E' | b'a'..=b'e'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => Some(
            u16::from(volume.to_ascii_uppercase() - b'A') * 100
                + u16::from((tens - b'0') * 10 + ones - b'0')
                + 1,
        ),
        _ => None,
    }
}

fn date_code(tags: &Tags) -> u32 {
    let mut parts = tags.get("Date").unwrap_or_default().split(['.', '-', '/']);
    let starts_with_year = parts.next().is_some_and(|year| year.len() == 4);
    let mut part = || {
        parts.next().and_then(|part| part.parse().ok()).filter(|&part: &u32| starts_with_year && part < 100)
    };
    tags.year().map_or(0, |year| u32::from(year) * 10_000 + part().unwrap_or(0) * 100 + part().unwrap_or(0))
}

impl Row {
    pub(crate) fn result(&self) -> Outcome {
        RESULTS[usize::from(self.result) % RESULTS.len()]
    }

    pub(super) fn result_order(&self) -> u8 {
        self.result
    }

    pub(crate) fn year(&self) -> Option<u32> {
        Some(self.date / 10_000).filter(|&year| year > 0)
    }

    pub(crate) fn eco(&self) -> Option<String> {
        let code = self.eco.checked_sub(1)?;
        Some(format!("{}{:02}", char::from(b'A' + (code / 100 % 5) as u8), code % 100))
    }

    fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Rows {
    pub(super) rows: Vec<Row>,
    pub(super) names: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) extent: Extent,
    /// Empty when the job did not need them.
    pub(super) table: Rows,
    pub(super) lines: Option<Lines>,
}

impl Block {
    pub(super) fn build(batch: &Batch, with_lines: bool, language: Option<Language>) -> Self {
        let mut reader = Reader::preferring(language);
        let mut table = Rows { rows: Vec::with_capacity(batch.pieces.len()), names: Vec::new() };
        let (mut lines, mut broken, mut dobutsu) = (Lines::default(), 0, 0);
        let mut known = HashMap::<CompactString, u32>::new();
        for piece in batch.games() {
            let tags = if with_lines {
                let reading = reader.read(batch, piece);
                lines.push(&reading.game);
                dobutsu += usize::from(reading.game.start().variant() == crate::rules::Variant::Dobutsu);
                broken += usize::from(reading.problems.iter().any(|problem| problem.is_error()));
                std::mem::take(&mut reading.game.tags)
            } else {
                reader.tags(batch, piece)
            };
            let [white, black, event] = ["White", "Black", "Event"].map(|tag| {
                let name = tags.get(tag).unwrap_or("?");
                known.get(name).copied().unwrap_or_else(|| {
                    table.names.push(name.into());
                    *known.entry(name.into()).or_insert(table.names.len() as u32 - 1)
                })
            });
            let result = tags.get("Result").and_then(|text| text.parse().ok()).unwrap_or(Outcome::Unknown);
            table.rows.push(Row {
                start: piece.range.start as u32,
                len: piece.range.len() as u32,
                white,
                black,
                event,
                date: date_code(&tags),
                ratings: [Color::White, Color::Black].map(|color| tags.rating(color).unwrap_or(0)),
                eco: tags.get("ECO").and_then(eco_code).unwrap_or(0),
                result: RESULTS.iter().position(|&own| own == result).unwrap_or(3) as u8,
                oversize: piece.kind == PieceKind::Oversize,
            });
        }
        let Batch { origin, span, width, .. } = *batch;
        let first = batch.pieces.first().map_or(0, |piece| piece.number - 1);
        let extent = Extent { origin, span, width, first, games: table.rows.len(), broken, dobutsu };
        Self { extent, table, lines: with_lines.then(|| lines.shrunk()) }
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.table.rows
    }

    /// A row's White, Black and event.
    pub(crate) fn names(&self, row: &Row) -> [&str; 3] {
        [row.white, row.black, row.event]
            .map(|name| self.table.names.get(name as usize).map_or("?", String::as_str))
    }

    /// A game's bytes in the file.
    pub(crate) fn range(&self, index: usize) -> Range<u64> {
        let (row, offset) = (self.rows()[index], self.extent.origin.offset);
        let only_its_start = row.oversize && row.len < 1 << 20;
        offset + u64::from(row.start)
            ..offset + if only_its_start { self.extent.span } else { row.range().end as u64 }
    }

    /// The block's games, up to the `last` that is wanted, read again from the file.
    pub(super) fn batch(&self, text: &Text, last: usize) -> io::Result<Batch> {
        let Extent { origin, span, width, first, .. } = self.extent;
        let pieces: Vec<_> = (self.rows().iter().take(last + 1).zip(first + 1..))
            .map(|(row, number)| Piece {
                kind: if row.oversize { PieceKind::Oversize } else { PieceKind::Game },
                range: row.range(),
                number,
            })
            .collect();
        let len = pieces.last().map_or(0, |piece| piece.range.end) as u64;
        Ok(Batch { bytes: text.bytes(origin.offset..origin.offset + len)?, origin, span, width, pieces })
    }
}
