//! The layout for playing through games. Its script adds the board to the text.

use shakmaty::Color;

use super::{
    heading::game_heading,
    markup::{Escaped, Frame},
    movetext::{Medium, movetext, result},
};
use crate::{game::Game, picture::board_name, rules::Style, text::folded};

pub(super) const FRAME: Frame = Frame {
    styles: &[include_str!("assets/screen.css"), include_str!("assets/viewer.css")],
    scripts: &[
        include_str!("assets/dom.js"),
        include_str!("assets/board.js"),
        include_str!("assets/tree.js"),
        include_str!("assets/address.js"),
        include_str!("assets/chooser.js"),
        include_str!("assets/reading.js"),
        include_str!("assets/viewer.js"),
    ],
    opening: |_| {
        [include_str!("assets/chooser.html"), include_str!("assets/stage.html"), "<div id=\"graph\"></div>\n"]
            .concat()
    },
    closing: |_, _| include_str!("assets/viewer.html").into(),
};

pub(super) fn article(game: &Game, style: Style, bottom: Color) -> String {
    // A browser can drop accents, but cannot find Łasker or Таль by plain letters.
    let names = folded(&format!("{} {}", game.tags.title(), game.tags.occasion()));
    format!(
        "<article data-board=\"{}\" data-bottom=\"{bottom}\" data-names=\"{}\"{}>\n{}{}{}</article>\n",
        board_name(game.start().variant()),
        Escaped(&names),
        if game.start().pockets().is_some() { " data-pockets" } else { "" },
        game_heading(game),
        movetext(game, style, Medium::Board, 5),
        result(game),
    )
}
