//! A player's line: name, rating, clock, and what they have captured or hold in hand.

use ratatui::{layout::Rect, style::Style, text::Span};
use shakmaty::{Color, Piece};

use super::trays::{self, hand};
use crate::{
    rules::{captured, material_lead},
    viewer::{
        board::{BoardView, Pick, SHORT_OF_TIME},
        canvas::{BOLD, CHOSEN, Canvas, Ink, clipped, clock, piece_symbol},
        pointer::Target,
    },
};

pub(crate) fn draw(canvas: &mut Canvas, mut row: Rect, view: &BoardView, color: Color) {
    let game = view.open.game();
    let position = view.position();
    let is_to_move = position.turn() == color && game.ending(view.open.cursor()).is_none();
    if let Some(left) = view.clocks.map(|clocks| clocks[color]) {
        let is_running = game[view.open.leaf()].position.turn() == color && game.result().is_unknown();
        let is_short = left < SHORT_OF_TIME;
        let tenths = if is_short { format!(".{}", left.subsec_millis() / 100) } else { String::new() };
        let ink = if is_short { canvas.ink(Ink::Bad) } else { Style::new() };
        let style = if is_running { ink.patch(CHOSEN).patch(BOLD) } else { ink };
        canvas.put_right(&mut row, Span::styled(format!(" {}{tenths} ", clock(left)), style));
    } else if let Some(time) = game.clock(view.open.cursor(), color) {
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
    let is_hand = position.pockets().is_some();
    let lead = material_lead(position) * color.fold_wb(1, -1);
    if lead > 0 && !is_hand {
        canvas.put_right(&mut row, canvas.span(format!("+{lead}"), Ink::Good));
    }
    if !is_hand {
        captures(canvas, &mut row, view, color);
    } else if !trays::are_shown(view) {
        pieces_in_hand(canvas, &mut row, view, color);
    }
    canvas.put(&mut row, canvas.span(if is_to_move { "▸ " } else { "  " }, Ink::Accent));
    let rating = game.tags.rating(color).map(|rating| format!(" {rating}")).unwrap_or_default();
    let name = game.tags.player(color);
    let room = usize::from(row.width).saturating_sub(rating.len());
    // A surname alone reads better than a name cut short.
    let name = if name.chars().count() > room { name.split(',').next().unwrap_or(name) } else { name };
    canvas.put(&mut row, Span::styled(clipped(name, room), if is_to_move { BOLD } else { Style::new() }));
    canvas.line(row, canvas.span(rating, Ink::Faint));
}

/// So many of a piece, such as `3♟`, with a blank after it.
fn counted(canvas: &Canvas, view: &BoardView, piece: Piece, count: usize) -> String {
    let symbol = piece_symbol(view.position().variant(), piece, canvas.look);
    if count > 1 { format!("{count}{symbol} ") } else { format!("{symbol} ") }
}

/// Takes room for the text from the right of the row.
fn take_right(row: &mut Rect, text: &str) -> Rect {
    let width = (Span::raw(text).width() as u16).min(row.width);
    row.width -= width;
    Rect { x: row.right(), width, ..*row }
}

/// What a player has captured. The row says whose the pieces were, so they need no colour.
fn captures(canvas: &mut Canvas, row: &mut Rect, view: &BoardView, captor: Color) {
    let taken = captured(view.position(), !captor);
    let mut text = String::from(" ");
    for group in taken.chunk_by(|left, right| left == right) {
        text += &counted(canvas, view, group[0].of(!captor), group.len());
    }
    let place = take_right(row, &text);
    canvas.line(place, canvas.span(text, Ink::Faint));
}

fn pieces_in_hand(canvas: &mut Canvas, row: &mut Rect, view: &BoardView, owner: Color) {
    for (role, count) in hand(view, owner).into_iter().rev() {
        let piece = role.of(owner);
        let text = counted(canvas, view, piece, count);
        let place = take_right(row, &text);
        let is_picked = view.picked == Some(Pick::Hand(piece));
        canvas.line(place, Span::styled(text, if is_picked { CHOSEN } else { Style::new() }));
        canvas.hit(place, Target::Piece(piece));
    }
    take_right(row, " ");
}
