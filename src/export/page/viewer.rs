//! The layout for playing through games. Its script adds the board to the text.

use shakmaty::Color;

use super::{
    heading::game_heading,
    markup::{Escaped, Frame},
    movetext::{Medium, movetext, result},
    replay,
};
use crate::{game::Game, rules::Style, text::folded};

pub(super) const FRAME: Frame = Frame {
    styles: &[include_str!("assets/screen.css"), include_str!("assets/viewer.css")],
    scripts: &[
        include_str!("assets/address.js"),
        include_str!("assets/search.js"),
        include_str!("assets/chooser.js"),
        include_str!("assets/reading.js"),
        include_str!("assets/graph.js"),
        include_str!("assets/report.js"),
        include_str!("assets/viewer.js"),
    ],
};

pub(super) fn opening() -> String {
    include_str!("assets/chooser.html").to_owned() + &replay::opening(include_str!("assets/viewer.html"))
}

pub(super) fn article(game: &Game, style: Style, bottom: Color) -> String {
    // A browser can drop accents, but cannot find Łasker or Таль by plain letters.
    let names = folded(&format!("{} {}", game.tags.title(), game.tags.occasion()));
    format!(
        "<article{} data-names=\"{}\">\n{}{}{}</article>\n",
        replay::attributes(game, bottom),
        Escaped(&names),
        game_heading(game),
        movetext(game, style, Medium::Board, 5),
        result(game),
    )
}
