//! Dōbutsu's hands at full size, each at its owner's right hand, as on a shogi board.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Span,
};
use shakmaty::{Board, Color, Piece, Role};

use crate::{
    picture::{Placed, Scene},
    rules::Variant,
    viewer::{
        board::{BoardView, Pick},
        canvas::{
            BOLD, Canvas, Ink,
            board::{self, Geometry},
        },
        pointer::Target,
    },
};

/// A pinned board takes their room.
pub(crate) fn are_shown(view: &BoardView) -> bool {
    view.scene.variant == Variant::Dobutsu && view.pin.is_none()
}

/// How many of each kind of piece a player holds.
pub(crate) fn hand(view: &BoardView, color: Color) -> Vec<(Role, usize)> {
    let pockets = view.position().pockets().map(|pockets| pockets[color]).unwrap_or_default();
    let counts = Role::ALL.into_iter().rev().map(|role| (role, usize::from(pockets[role])));
    counts.filter(|&(_, count)| count > 0).collect()
}

/// Draws a piece on a square of its own, by cutting the corner out of a whole board.
fn held_piece(
    canvas: &mut Canvas,
    view: &BoardView,
    bare: Geometry,
    place: Rect,
    piece: Piece,
    count: usize,
) {
    let whole = Scene::of_position(view.position(), view.scene.bottom, view.scene.theme);
    let mut alone = Scene { board: Board::empty(), check: None, ..whole };
    let Some(corner) = alone.square_at(0, 0) else { return };
    alone.board.set_piece_at(corner, piece);
    if view.picked == Some(Pick::Hand(piece)) {
        alone.selected = Some(corner);
    }
    let mut scratch = Buffer::empty(Rect::new(0, 0, place.width, place.height));
    board::draw(&alone, bare, Position::ORIGIN, canvas.look, &mut scratch);
    for (position, drawn) in place.positions().zip(scratch.content) {
        if let Some(cell) = canvas.buffer.cell_mut(position) {
            *cell = drawn;
        }
    }
    if count > 1 {
        let mut last_row = Rect { y: place.bottom() - 1, height: 1, ..place };
        canvas.put_right(&mut last_row, Span::styled(format!("×{count}"), Style::reset().patch(BOLD)));
    }
    canvas.hit(place, Target::Piece(piece));
    let placed = Placed {
        scene: alone,
        origin: (place.x, place.y),
        square: bare.square,
        held: Some((piece, count as u8)),
        hidden: Default::default(),
    };
    canvas.drawn.held.push((placed, place));
}

pub(crate) fn draw(canvas: &mut Canvas, view: &BoardView, geometry: Geometry, origin: Position) {
    let squares = geometry.squares_area(origin);
    let (width, height) = geometry.square;
    let Some(bare) = Geometry::fit(view.scene.size(), squares.as_size(), false) else { return };
    for color in Color::ALL {
        let is_near = color == view.scene.bottom;
        let x = if is_near { squares.right() + 1 } else { origin.x - width - 1 };
        let held = hand(view, color);
        let filled = held.len() as u16 * height;
        let label_y = if is_near { squares.bottom() - filled - 1 } else { squares.y + filled };
        let label = if held.is_empty() { "hand: –" } else { "hand" };
        canvas.line(
            Rect::new(x, label_y, width, 1),
            canvas.span(format!("{label:^0$}", usize::from(width)), Ink::Faint),
        );
        for ((role, count), nth) in held.into_iter().zip(0..) {
            let y = if is_near { squares.bottom() - (nth + 1) * height } else { squares.y + nth * height };
            held_piece(canvas, view, bare, Rect::new(x, y, width, height), role.of(color), count);
        }
    }
}
