//! The position editor.

use crossterm::event::KeyCode;
use ratatui::{
    layout::{Rect, Size},
    text::Span,
};
use shakmaty::Color;

use super::{
    board::piece_badge,
    canvas::{BOLD, Canvas, Ink, take_left, take_top},
    text::wrapped,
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
                Span::styled(
                    letter.to_string(),
                    if piece == setup.brush { super::canvas::CHOSEN } else { BOLD },
                ),
            );
            let badge = canvas.put(&mut row, piece_badge(scene.variant, piece, scene.theme, canvas.look));
            canvas.hit(letter.union(badge), Target::Piece(piece));
            take_left(&mut row, 1);
        }
    }
    let (usage, faint) = (
        "Move with the arrows and type a letter, or click a piece and then squares.",
        canvas.ink(Ink::Faint),
    );
    let rows = wrapped(usage, area.width).count() as u16;
    canvas.lines(
        take_top(&mut area, rows + 1),
        wrapped(usage, area.width).map(|line| Span::styled(line, faint).into()),
    );
    let rights =
        setup.castlings().into_iter().zip(CASTLINGS).zip('1'..).filter_map(|((holds, name), digit)| {
            Some((KeyCode::Char(digit), format!("{name}: {}", if holds? { "yes" } else { "no" })))
        });
    let others = [
        (KeyCode::Delete, "Empty this square"),
        (KeyCode::End, "Empty the board"),
        (KeyCode::Home, "The starting position"),
    ];
    let turn = (KeyCode::Tab, format!("{} to move", color_name(setup.turn)));
    for (code, words) in
        [turn].into_iter().chain(rights).chain(others.map(|(code, words)| (code, words.into())))
    {
        let row = take_top(&mut area, 1);
        canvas.line(row, vec![canvas.span(format!("{:<5}", code.to_string()), Ink::Accent), words.into()]);
        canvas.hit(row, Target::Key(code));
    }
    take_top(&mut area, 1);
    let (words, ink) = setup.position().map_or_else(
        |fault| (format!("Not legal yet: {fault}"), Ink::Bad),
        |position| (position.fen(), Ink::Good),
    );
    let style = canvas.ink(ink);
    canvas.lines(area, wrapped(&words, area.width).map(|line| Span::styled(line, style).into()));
}
