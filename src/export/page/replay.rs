//! The board that the game page, the quiz and the report share: its markup, its scripts and what they read.

use serde_json::{Value, json};
use shakmaty::{Color, Role};

use super::markup::Escaped;
use crate::{
    game::Game,
    rules::{Notation, Style},
};

/// Each comes after those that it imports.
pub(super) const SCRIPTS: [&str; 13] = [
    include_str!("assets/vendor/chessops.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/notice.js"),
    include_str!("assets/kit.js"),
    include_str!("assets/move.js"),
    include_str!("assets/chess.js"),
    include_str!("assets/dobutsu.js"),
    include_str!("assets/notation.js"),
    include_str!("assets/board.js"),
    include_str!("assets/hand.js"),
    include_str!("assets/tree.js"),
    include_str!("assets/replay.js"),
    include_str!("assets/keys.js"),
];

/// What follows the last article.
pub(super) const CLOSING: &str = "</section>\n</main>\n";

/// What stands before the first article. The controls come first, so that they work while the rest arrives.
pub(super) fn opening(own_controls: &str) -> String {
    [include_str!("assets/stage.html"), own_controls, include_str!("assets/tools.html")].concat()
}

/// An article's attributes. The script plays its moves from this start.
pub(super) fn attributes(game: &Game, bottom: Color) -> String {
    let (rules, fen) = match game.unplayable {
        Some(_) => ("chess", "8/8/8/8/8/8/8/8 w - - 0 1".into()),
        None => (game.start().variant().uci_name(), game.start().fen()),
    };
    format!(" data-rules=\"{rules}\" data-fen=\"{}\" data-bottom=\"{bottom}\"", Escaped(&fen))
}

/// How the script writes the reader's own moves, and reads typed ones. See assets/kit.js.
pub(super) fn style_json(style: Style) -> Value {
    let letters = |style: Style| {
        let sign = |letter: char| style.applied_to(&format!("{letter}a1")).replace("a1", "");
        Value::from_iter(Role::ALL[1..].iter().map(|role| (role.upper_char(), sign(role.upper_char()))))
    };
    let typed = Style { notation: Notation::Short, ..style };
    json!({ "notation": style.notation.into_str(), "shown": letters(style), "typed": letters(typed) })
}
