//! A player's line: name, rating, clock, and what they have captured or hold in hand.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Span,
};
use shakmaty::{Board, Color, Role};

use super::{
    board::{self, Geometry, piece_badge},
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
    let taken = captured(position, !color);
    let groups = match is_hand {
        true => hand(app, color).into_iter().filter(|_| shows_hand).collect(),
        false => taken.chunk_by(|a, b| a == b).map(|group| (group[0], group.len())).collect::<Vec<_>>(),
    };
    let counts: Vec<_> =
        groups.iter().map(|&(_, count)| if count > 1 { count.to_string() } else { String::new() }).collect();
    let width = (counts.iter().map(|count| 2 + count.len() as u16).sum::<u16>()).min(row.width);
    let mut tray = Rect { x: row.right() - width, width, ..row };
    row.width = row.width.saturating_sub(width + 1);
    for ((role, _), count) in groups.into_iter().zip(counts) {
        let piece = role.of(if is_hand { color } else { !color });
        let mut badge = piece_badge(position.variant(), piece, app.settings.theme, canvas.look);
        let count = Span::styled(count, badge.style);
        if app.entry.picked == Some(Pick::Hand(piece)) {
            badge.style =
                badge.style.bg(canvas.look.depth.color(app.settings.theme.selection())).underlined();
        }
        let cells = canvas.put(&mut tray, count).union(canvas.put(&mut tray, badge));
        if is_hand {
            canvas.hit(cells, Target::Piece(piece));
        }
    }
    canvas.put(&mut row, canvas.span(if is_to_move { "▸ " } else { "  " }, Ink::Accent));
    let rating = game.tags.rating(color).map(|rating| format!(" {rating}")).unwrap_or_default();
    let (name, room) = (game.tags.player(color), usize::from(row.width).saturating_sub(rating.len()));
    // A surname alone reads better than a name cut short.
    let name = if name.chars().count() > room { name.split(',').next().unwrap_or(name) } else { name };
    canvas.put(&mut row, Span::styled(clipped(name, room), if is_to_move { BOLD } else { Style::new() }));
    canvas.line(row, canvas.span(rating, Ink::Faint));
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
