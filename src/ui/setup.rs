//! The position editor.

use crossterm::event::KeyCode;
use ratatui::{
    layout::{Rect, Size},
    text::Span,
};
use shakmaty::Color;

use super::{
    areas::{take_left, take_top},
    board::piece_badge,
    canvas::{BOLD, CHOSEN, Canvas, Ink},
};
use crate::{
    app::{Setup, Target},
    rules::color_name,
};

const CASTLINGS: [&str; 4] =
    ["White castles short", "White castles long", "Black castles short", "Black castles long"];

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, setup: &Setup) {
    let scene = &setup.scene;
    take_top(&mut area, 1);
    let Some(geometry) = canvas.fit(scene.size(), Size::new(area.width - 30, area.height), true) else {
        return;
    };
    let margin = area.width.saturating_sub(geometry.size().width + 50) / 2;
    take_left(&mut area, margin);
    canvas.board(
        scene.clone(),
        geometry,
        take_left(&mut area, geometry.size().width + 2).as_position(),
        true,
    );
    area.width = area.width.min(48);
    canvas.heading(&mut area, "Set up a position", "", Ink::Accent);
    for color in [Color::White, Color::Black] {
        let mut row = take_top(&mut area, 1);
        for piece in setup.roles().into_iter().map(|role| role.of(color)) {
            let letter = setup.language.letters(scene.variant).piece_letter(piece);
            let letter = canvas.put(
                &mut row,
                Span::styled(letter.to_string(), if piece == setup.brush { CHOSEN } else { BOLD }),
            );
            let badge = canvas.put(&mut row, piece_badge(scene.variant, piece, scene.theme, canvas.look));
            canvas.hit(letter.union(badge), Target::Piece(piece));
            take_left(&mut row, 1);
        }
    }
    let usage = "Move with the arrows and type a letter, or click a piece and then squares.";
    canvas.paragraph(&mut area, usage, canvas.ink(Ink::Faint));
    take_top(&mut area, 1);
    for (code, words) in keys(setup) {
        let row = take_top(&mut area, 1);
        canvas.line(row, vec![canvas.span(format!("{:<5}", code.to_string()), Ink::Accent), words.into()]);
        canvas.hit(row, Target::Key(code));
    }
    take_top(&mut area, 1);
    match setup.position() {
        Ok(position) => canvas.paragraph(&mut area, &position.fen(), canvas.ink(Ink::Good)),
        Err(fault) => canvas.paragraph(&mut area, &format!("Not legal yet: {fault}"), canvas.ink(Ink::Bad)),
    }
}

/// Each key that works now, and what it does.
fn keys(setup: &Setup) -> Vec<(KeyCode, String)> {
    let mut keys = vec![(KeyCode::Tab, format!("{} to move", color_name(setup.turn)))];
    for ((holds, name), digit) in setup.castlings().into_iter().zip(CASTLINGS).zip('1'..) {
        if let Some(holds) = holds {
            keys.push((KeyCode::Char(digit), format!("{name}: {}", if holds { "yes" } else { "no" })));
        }
    }
    keys.push((KeyCode::Delete, "Empty this square".into()));
    keys.push((KeyCode::End, "Empty the board".into()));
    keys.push((KeyCode::Home, "The starting position".into()));
    keys
}
