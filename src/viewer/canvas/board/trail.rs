//! Arrows as a trail of characters, for boards on which they cannot have a shape.

use ratatui::layout::Offset;
use shakmaty::Square;

use super::Geometry;
use crate::{game::Mark, picture::Scene};

/// One character of a trail.
pub(super) struct Pointer {
    pub(super) square: Square,
    pub(super) cell: Offset,
    pub(super) symbol: char,
}

pub(super) fn pointing(direction: Offset) -> char {
    let symbols = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']];
    symbols[(direction.y.signum() + 1) as usize][(direction.x.signum() + 1) as usize]
}

/// A pointer on each square that the arrow leaves or crosses, beside the piece if there is one.
pub(super) fn trail(scene: &Scene, geometry: Geometry, arrow: &Mark) -> Vec<Pointer> {
    let span = scene.offset(arrow.from, arrow.to);
    let is_straight = span.x == 0 || span.y == 0 || span.x.abs() == span.y.abs();
    let length = if is_straight { span.x.abs().max(span.y.abs()) } else { 1 };
    let (first_column, first_row) = scene.place_of(arrow.from);
    let beside_piece = i32::from(geometry.square_size().width / 2).min(3);
    let mut pointers = Vec::new();
    for step in 0..length {
        let column = first_column.saturating_add_signed(step * span.x.signum());
        let row = first_row.saturating_add_signed(step * span.y.signum());
        let Some(square) = scene.square_at(column, row) else { break };
        let mut cell = geometry.middle_cell((column, row));
        if (scene.board.occupied() | scene.targets).contains(square) {
            cell.x += beside_piece;
        }
        pointers.push(Pointer { square, cell, symbol: pointing(span) });
    }
    pointers
}
