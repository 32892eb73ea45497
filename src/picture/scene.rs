//! What a drawing of a board shows.

use ratatui::layout::Offset;
use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, File, Rank, Square};

use super::Theme;
use crate::{
    game::{Game, Mark, SnapshotId},
    rules::{Play, Position, Variant},
};

/// Everything that a drawing of a board shows. The terminal and every export draw from this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scene {
    pub(crate) variant: Variant,
    /// Any placement, since a position being set up need not be legal yet.
    pub(crate) board: Board,
    pub(crate) pockets: Option<ByColor<ByRole<u8>>>,
    /// The side at the bottom.
    pub(crate) bottom: Color,
    pub(crate) theme: Theme,
    pub(crate) last_move: Bitboard,
    pub(crate) check: Option<Square>,
    pub(crate) marks: Vec<Mark>,
    /// The piece that the user has picked up.
    pub(crate) selected: Option<Square>,
    /// Where the picked piece can go.
    pub(crate) targets: Bitboard,
    /// Squares that differ from another board's.
    pub(crate) changed: Bitboard,
}

impl Scene {
    pub(crate) fn of_position(position: &Position, bottom: Color, theme: Theme) -> Self {
        Self {
            variant: position.variant(),
            board: position.board().clone(),
            pockets: position.pockets().copied(),
            bottom,
            theme,
            last_move: Bitboard::EMPTY,
            check: position.checked_king(),
            marks: Vec::new(),
            selected: None,
            targets: Bitboard::EMPTY,
            changed: Bitboard::EMPTY,
        }
    }

    #[cfg(test)]
    pub(crate) fn start(variant: Variant) -> Self {
        Self::of_position(&Position::start(variant), Color::White, Theme::Wood)
    }

    pub(crate) fn of_snapshot(game: &Game, id: SnapshotId, bottom: Color, theme: Theme) -> Self {
        let mut scene = Self::of_position(&game[id].position, bottom, theme);
        if let Some((from, to)) = game[id].played().and_then(Play::squares) {
            scene.last_move = from.into_iter().chain([to]).collect();
        }
        scene.marks = game[id].notes().marks();
        let on_board = |square| game[id].position.squares().any(|own| own == square);
        scene.marks.retain(|mark| on_board(mark.from) && on_board(mark.to));
        if game.unplayable.is_some() {
            scene.board = Board::empty();
        }
        scene
    }

    /// The board's files and ranks.
    pub(crate) fn size(&self) -> (u32, u32) {
        self.variant.size()
    }

    /// The square drawn in this column and row, counted from the top left.
    pub(crate) fn square_at(&self, column: u32, row: u32) -> Option<Square> {
        let (files, ranks) = self.size();
        if column >= files || row >= ranks {
            return None;
        }
        Some(match self.bottom {
            Color::White => Square::from_coords(File::new(column), Rank::new(ranks - 1 - row)),
            Color::Black => Square::from_coords(File::new(files - 1 - column), Rank::new(row)),
        })
    }

    /// The column and row, from the top left, of a square of the board.
    pub(crate) fn place_of(&self, square: Square) -> (u32, u32) {
        let (files, ranks) = self.size();
        let file = u32::from(square.file()).min(files - 1);
        let rank = u32::from(square.rank()).min(ranks - 1);
        match self.bottom {
            Color::White => (file, ranks - 1 - rank),
            Color::Black => (files - 1 - file, rank),
        }
    }

    /// How many columns to the right and rows down one square is drawn from another.
    pub(crate) fn offset(&self, from: Square, to: Square) -> Offset {
        let (from_column, from_row) = self.place_of(from);
        let (to_column, to_row) = self.place_of(to);
        Offset { x: to_column as i32 - from_column as i32, y: to_row as i32 - from_row as i32 }
    }

    pub(crate) fn arrows(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.is_arrow())
    }

    /// Every square of the board, from the top left along each row.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> {
        let (files, ranks) = self.size();
        (0..files * ranks).filter_map(move |index| self.square_at(index % files, index / files))
    }
}
