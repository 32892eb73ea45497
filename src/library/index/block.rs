//! The index of one batch of games: where they are, their main tags, and their main lines.

use std::{io, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Lines, Row, Rows, rows::RowsBuilder};
use crate::{
    game::Game,
    pgn::{Batch, Origin, Piece, PieceKind, Reader},
    rules::Variant,
    store::Text,
};

/// An oversize game's row is shorter than this when the splitter kept only the game's start.
const KEPT_START_BYTES: usize = 1 << 20;

/// What a job will look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub(crate) rows: bool,
    pub(crate) lines: bool,
    /// The name of every game's opening. Without it a game is named when a search gets to it.
    pub(crate) openings: bool,
    /// The games' own text, which an archive's index cannot give.
    pub(crate) text: bool,
}

impl Needs {
    pub(crate) const ROWS: Self = Self { rows: true, lines: false, openings: false, text: false };
    pub(crate) const LINES: Self = Self { rows: false, lines: true, openings: false, text: false };
    pub(crate) const OPENINGS: Self = Self { openings: true, ..Self::LINES };
    /// A pass that needs nothing else neither uses an index nor builds one.
    pub(crate) const TEXT: Self = Self { rows: false, lines: false, openings: false, text: true };

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            rows: self.rows || other.rows,
            lines: self.lines || other.lines,
            openings: self.openings || other.openings,
            text: self.text || other.text,
        }
    }
}

/// Where a block's games are in the file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub(crate) origin: Origin,
    pub(crate) span: u64,
    /// The index of its first game in the file, from 0.
    pub(crate) first: usize,
    pub(crate) games: usize,
    /// How many games stop at an error. It is known once the moves have been read.
    pub(crate) broken: usize,
    /// How many games are of other rules than chess. It is known once the moves have been read.
    pub(crate) variants: usize,
}

impl Extent {
    /// Its games' indexes in the file.
    pub(crate) fn indexes(&self) -> Range<usize> {
        self.first..self.first + self.games
    }

    pub(crate) fn end(&self) -> u64 {
        self.origin.offset + self.span
    }
}

#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) extent: Extent,
    /// Empty when the job did not need rows.
    pub(in crate::library) table: Arc<Rows>,
    pub(in crate::library) lines: Option<Lines>,
}

impl Block {
    pub(in crate::library) fn of_batch(batch: &Batch, needs: Needs, mut reader: Reader) -> Self {
        let first = batch.pieces.first().map_or(0, |piece| piece.number - 1);
        let games = batch.games().count();
        let mut extent =
            Extent { origin: batch.origin, span: batch.span, first, games, broken: 0, variants: 0 };
        if needs == Needs::TEXT {
            return Self { extent, table: Arc::default(), lines: None };
        }
        let mut rows = RowsBuilder::default();
        let mut lines = needs.lines.then(Lines::default);
        for piece in batch.games() {
            let Some(lines) = &mut lines else {
                rows.push(&reader.tags(batch, piece), piece);
                continue;
            };
            if let Some(tags) = lines.push_with(|line| reader.skim(batch, piece, line)) {
                rows.push(&tags, piece);
                continue;
            }
            let reading = reader.read(batch, piece);
            rows.push(&reading.game.tags, piece);
            lines.push(&reading.game);
            let is_chess = matches!(reading.game.start().variant(), Variant::Standard | Variant::Chess960);
            extent.variants += usize::from(!is_chess);
            extent.broken += usize::from(reading.problems.iter().any(|problem| problem.is_error()));
        }
        if needs.openings
            && let Some(lines) = &lines
        {
            lines.name_every_opening();
        }
        Self { extent, table: Arc::new(rows.finish()), lines: lines.map(Lines::shrunk) }
    }

    /// The block of one game that is in no file.
    pub(in crate::library) fn of_game(game: &Game) -> Self {
        let extent = Extent { origin: Origin::START, span: 0, first: 0, games: 1, broken: 0, variants: 0 };
        let mut lines = Lines::default();
        lines.push(game);
        Self { extent, table: Arc::new(Rows::of_tags(&game.tags)), lines: Some(lines) }
    }

    pub(in crate::library) fn rows(&self) -> &[Row] {
        &self.table.rows
    }

    pub(in crate::library) fn name(&self, id: u32) -> &str {
        self.table.names.get(id)
    }

    pub(in crate::library) fn lines(&self) -> io::Result<&Lines> {
        self.lines.as_ref().ok_or_else(|| io::Error::other("the moves have not been read"))
    }

    /// A game's bytes in the file.
    pub(in crate::library) fn range(&self, index: usize) -> Range<u64> {
        let row = self.rows()[index];
        let offset = self.extent.origin.offset;
        let is_only_its_start = row.is_oversize && row.range().len() < KEPT_START_BYTES;
        let end = if is_only_its_start { self.extent.span } else { row.range().end as u64 };
        offset + row.range().start as u64..offset + end
    }

    /// The block's games, up to the `last` that is wanted, read again from the file.
    pub(in crate::library) fn batch(&self, text: &Text, last: usize) -> io::Result<Batch> {
        let Extent { origin, span, first, .. } = self.extent;
        let piece = |(row, number): (&Row, usize)| Piece {
            kind: if row.is_oversize { PieceKind::Oversize } else { PieceKind::Game },
            range: row.range(),
            number,
        };
        let pieces: Vec<_> = self.rows().iter().take(last + 1).zip(first + 1..).map(piece).collect();
        let len = pieces.last().map_or(0, |piece| piece.range.end) as u64;
        Ok(Batch { bytes: text.bytes(origin.offset..origin.offset + len)?, origin, span, pieces })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::pgn::{Batches, SAMPLES, testing::random_game, to_pgn};

    /// An empty comment changes nothing but that a game cannot be skimmed.
    #[test]
    fn a_skimmed_game_is_indexed_as_one_that_is_read_in_full() {
        let mut rng = Rng::with_seed(29);
        let samples = SAMPLES.iter().map(|(_, pgn)| crate::pgn::read_game(pgn));
        for game in samples.chain((0..60).map(|_| random_game(&mut rng))) {
            let mut bare = Game::new(game.start().clone());
            game.plays_to(game.end()).into_iter().fold(bare.end(), |at, play| bare.append(at, play));
            let pgn = to_pgn(&bare);
            let [skimmed, read] = [pgn.clone(), pgn.replacen("\n\n", "\n\n{} ", 1)].map(|text| {
                let batch = Batches::new(text.as_bytes()).next().unwrap().unwrap();
                let lines = Block::of_batch(&batch, Needs::LINES, Reader::default()).lines.unwrap();
                (lines.outlines, lines.openings, lines.rests)
            });
            assert_eq!(skimmed, read, "{pgn}");
        }
    }
}
