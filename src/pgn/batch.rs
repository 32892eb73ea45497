use std::ops::Range;

use super::lex;

/// Where a stretch of text starts in its file. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Origin {
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Default for Origin {
    fn default() -> Self {
        Self::START
    }
}

impl Origin {
    pub(crate) const START: Self = Self { offset: 0, line: 1, column: 1 };

    /// The place just after `bytes`, which start here.
    pub(crate) fn after(self, bytes: &[u8]) -> Self {
        let lines = lex::count_lines(bytes) as u64;
        let last_line = String::from_utf8_lossy(&bytes[lex::line_start(bytes, bytes.len())..]);
        let columns = last_line.chars().filter(|&c| c != '\u{feff}').count() as u64;
        let column = columns + if lines == 0 { self.column } else { 1 };
        Self { offset: self.offset + bytes.len() as u64, line: self.line + lines, column }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PieceKind {
    Game,
    /// A game past the size limit. Only its start is kept.
    Oversize,
    /// Text outside any game.
    Skipped,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) kind: PieceKind,
    /// Its bytes within the batch.
    pub(crate) range: Range<usize>,
    /// The game's number, from 1. Skipped text has that of the next game.
    pub(crate) number: usize,
}

/// Whole games in a run of a file's bytes: the unit of work for every core.
#[derive(Clone, Debug, Default)]
pub(crate) struct Batch {
    pub(crate) bytes: Vec<u8>,
    pub(crate) origin: Origin,
    /// The bytes of the file that this covers: more than `bytes` after an oversize game.
    pub(crate) span: u64,
    pub(crate) pieces: Vec<Piece>,
}

impl Batch {
    pub(crate) fn games(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.kind != PieceKind::Skipped)
    }

    pub(crate) fn bytes_of(&self, piece: &Piece) -> &[u8] {
        &self.bytes[piece.range.clone()]
    }

    pub(super) fn origin_of(&self, piece: &Piece) -> Origin {
        self.origin.after(&self.bytes[..piece.range.start])
    }
}
