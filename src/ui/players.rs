//! A player's line: name, rating, clock, and what they have captured or hold in hand.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Span,
};
use shakmaty::{Board, Color, Piece, Role};

use super::{
    board::{self, Geometry, piece_symbol},
    canvas::{BOLD, CHOSEN, Canvas, Ink},
    text::{clipped, clock},
};
use crate::{
    app::{App, Pick, Target},
    picture::{Placed, Scene},
    rules::{captured, material_lead},
};

fn hand(app: &App, color: Color) -> Vec<(Role, usize)> {
    let pockets = app.study.position().pockets().map(|pockets| pockets[color]).unwrap_or_default();
    Role::ALL
        .into_iter()
        .rev()
        .map(|role| (role, usize::from(pockets[role])))
        .filter(|&(_, count)| count > 0)
        .collect()
}

pub(super) fn draw(canvas: &mut Canvas, mut row: Rect, app: &App, color: Color, shows_hand: bool) {
    let (game, position) = (&app.study.game, app.study.position());
    let is_to_move = position.turn() == color && game.ending(app.study.cursor()).is_none();
    if let Some(time) = game.clock(app.study.cursor(), color) {
        canvas.put_right(
            &mut row,
            Span::styled(
                format!(" {} ", clock(time)),
                if is_to_move { CHOSEN } else { canvas.ink(Ink::Faint) },
            ),
        );
    }
    if let Some(left) = position.checks_left(color) {
        canvas.put_right(&mut row, canvas.span(format!("checks {}/3", 3 - left.min(3)), Ink::Accent));
    }
    let (is_hand, lead) = (position.pockets().is_some(), material_lead(position) * color.fold_wb(1, -1));
    if lead > 0 && !is_hand {
        canvas.put_right(&mut row, canvas.span(format!("+{lead}"), Ink::Good));
    }
    if !is_hand {
        captures(canvas, &mut row, app, color);
    } else if shows_hand {
        pieces_in_hand(canvas, &mut row, app, color);
    }
    canvas.put(&mut row, canvas.span(if is_to_move { "▸ " } else { "  " }, Ink::Accent));
    let rating = game.tags.rating(color).map(|rating| format!(" {rating}")).unwrap_or_default();
    let (name, room) = (game.tags.player(color), usize::from(row.width).saturating_sub(rating.len()));
    // A surname alone reads better than a name cut short.
    let name = if name.chars().count() > room { name.split(',').next().unwrap_or(name) } else { name };
    canvas.put(&mut row, Span::styled(clipped(name, room), if is_to_move { BOLD } else { Style::new() }));
    canvas.line(row, canvas.span(rating, Ink::Faint));
}

/// So many of a piece, such as `3♟`, with a blank after it.
fn counted(canvas: &Canvas, app: &App, piece: Piece, count: usize) -> String {
    let symbol = piece_symbol(app.study.position().variant(), piece, canvas.look);
    if count > 1 { format!("{count}{symbol} ") } else { format!("{symbol} ") }
}

/// Takes room for the text from the right of the row.
fn take_right(row: &mut Rect, text: &str) -> Rect {
    let width = (Span::raw(text).width() as u16).min(row.width);
    row.width -= width;
    Rect { x: row.right(), width, ..*row }
}

/// What a player has captured. The row says whose the pieces were, so they need no colour.
fn captures(canvas: &mut Canvas, row: &mut Rect, app: &App, captor: Color) {
    let taken = captured(app.study.position(), !captor);
    let mut text = String::from(" ");
    for group in taken.chunk_by(|left, right| left == right) {
        text += &counted(canvas, app, group[0].of(!captor), group.len());
    }
    let place = take_right(row, &text);
    canvas.line(place, canvas.span(text, Ink::Faint));
}

fn pieces_in_hand(canvas: &mut Canvas, row: &mut Rect, app: &App, owner: Color) {
    for (role, count) in hand(app, owner).into_iter().rev() {
        let piece = role.of(owner);
        let text = counted(canvas, app, piece, count);
        let place = take_right(row, &text);
        let is_picked = app.entry.picked == Some(Pick::Hand(piece));
        canvas.line(place, Span::styled(text, if is_picked { CHOSEN } else { Style::new() }));
        canvas.hit(place, Target::Piece(piece));
    }
    take_right(row, " ");
}

/// Dōbutsu's hands at full size, each at its owner's right hand, as on a shogi board.
pub(super) fn trays(canvas: &mut Canvas, scene: &Scene, geometry: Geometry, origin: Position, app: &App) {
    let (squares, (width, height)) = (geometry.squares_area(origin), geometry.square);
    let Some(bare) = Geometry::fit(scene.size(), squares.as_size(), false) else { return };
    for color in Color::ALL {
        let is_near = color == scene.bottom;
        let x = if is_near { squares.right() + 1 } else { origin.x - width - 1 };
        let held = hand(app, color);
        let label_y = if is_near {
            squares.bottom() - held.len() as u16 * height - 1
        } else {
            squares.y + held.len() as u16 * height
        };
        let words = if held.is_empty() { "hand: –" } else { "hand" };
        canvas.line(
            Rect::new(x, label_y, width, 1),
            canvas.span(format!("{words:^0$}", usize::from(width)), Ink::Faint),
        );
        for ((role, count), nth) in held.into_iter().zip(0..) {
            let place = Rect::new(
                x,
                if is_near { squares.bottom() - (nth + 1) * height } else { squares.y + nth * height },
                width,
                height,
            );
            let mut alone = Scene {
                board: Board::empty(),
                ..Scene::of_position(app.study.position(), scene.bottom, scene.theme)
            };
            let Some(corner) = alone.square_at(0, 0) else { continue };
            alone.board.set_piece_at(corner, role.of(color));
            (alone.check, alone.selected) =
                (None, (app.entry.picked == Some(Pick::Hand(role.of(color)))).then_some(corner));
            let mut scratch = Buffer::empty(Rect::new(0, 0, width, height));
            board::draw(&alone, bare, Position::ORIGIN, canvas.look, &mut scratch);
            for (cell, from) in place.positions().zip(scratch.content) {
                canvas.buffer.cell_mut(cell).into_iter().for_each(|cell| cell.clone_from(&from));
            }
            if count > 1 {
                canvas.put_right(
                    &mut Rect { y: place.bottom() - 1, height: 1, ..place },
                    Span::styled(format!("×{count}"), Style::reset().patch(BOLD)),
                );
            }
            canvas.hit(place, Target::Piece(role.of(color)));
            let held = Some((role.of(color), count as u8));
            canvas.drawn.held.push((
                Placed {
                    scene: alone,
                    origin: (place.x, place.y),
                    square: geometry.square,
                    held,
                    hidden: Default::default(),
                },
                place,
            ));
        }
    }
}
