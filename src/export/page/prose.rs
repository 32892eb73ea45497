//! Sentences for a page with a board, on which every line that they quote can be tapped.

use shakmaty::CastlingMode;

use super::markup::Escaped;
use crate::{
    export::quotes::{Author, Quote, Subject},
    rules::{Play, Style},
};

/// Half-moves as the scripts name them, parted by spaces. See assets/move.js.
pub(super) fn move_codes(plays: &[Play]) -> String {
    let code = |play: &Play| match play.as_move() {
        Some(played) => played.to_uci(CastlingMode::Chess960).to_string(),
        None => "0000".into(),
    };
    Vec::from_iter(plays.iter().map(code)).join(" ")
}

/// Text as markup. Only plyback's own sentences get the style's piece letters.
pub(super) fn plain(text: &str, author: Author, style: Style) -> String {
    let text = if author == Author::Plyback { &style.applied_to(text) } else { text };
    // PGN wraps its lines anywhere, so only a blank line is a break that the writer meant.
    Vec::from_iter(text.split("\n\n").map(|paragraph| Escaped(paragraph).to_string())).join("<br>")
}

pub(super) fn with_quotes(text: &str, subject: &Subject, author: Author, style: Style) -> String {
    let mut html = String::new();
    let mut written = 0;
    for Quote { line, moves } in subject.quotes_in(text, author) {
        for (index, (bytes, step)) in moves.into_iter().enumerate() {
            html += &plain(&text[written..bytes.start], author, style);
            if index == 0 {
                html += &format!(
                    "<a class=\"quote\" role=\"button\" tabindex=\"0\" data-home=\"{}\" data-from=\"{}\" data-line=\"{}\">",
                    subject.after.from.index(),
                    line.from.index(),
                    move_codes(&line.plays),
                );
            }
            written = bytes.end;
            html += &format!("<span data-step=\"{step}\">{}</span>", plain(&text[bytes], author, style));
        }
        html += "</a>";
    }
    html + &plain(&text[written..], author, style)
}
