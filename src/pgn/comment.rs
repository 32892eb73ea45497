//! A comment's text in a file and back. Wrapping must not change it, so a line break counts only
//! where the next word would still have fitted, or after two spaces, as in Markdown.

use std::{borrow::Cow, ops::Range};

use super::lex;
use crate::{game::PERCENT_LINE, text::printable};

/// A line that the next word would take past this column was wrapped, not broken on purpose.
const FULL: usize = 70;
const LONGEST_UNWRAPPED_COMMAND: usize = 48;
/// Marks a comment in mid-line as the next move's. Putting it after that move's number would say
/// the same, but pgn-extract then drops the game.
pub(super) const BEFORE: &str = "[%before]";
/// PGN has no escape for a brace, and few programs read the `;` comments that could hold one.
const BRACES: [(&str, &str); 2] = [("{", "[%lbrace]"), ("}", "[%rbrace]")];

/// The stretches of a line that are never wrapped: words, short commands, runs of spaces.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let bytes = line.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        if start >= bytes.len() {
            return None;
        }
        while at < bytes.len() && !(at > start && may_wrap_at(bytes, at)) {
            if bytes[at..].starts_with(b"[%") {
                let mut ahead = bytes[at..].iter().take(LONGEST_UNWRAPPED_COMMAND);
                at += ahead.position(|&byte| byte == b']').unwrap_or(1);
            } else {
                at += 1;
            }
        }
        let word = &line[start..at];
        at += 1;
        Some(word)
    })
}

/// Only a single space may become a line end, and never one before a `%`: other programs would skip
/// that line.
fn may_wrap_at(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[at..], [b' ', next, ..] if next != b' ' && next != b'%' && bytes[at - 1] != b' ')
}

/// Whether a line that ends at `column` had no room for the first word of the next.
pub(super) fn looks_wrapped(column: usize, next_line: &str) -> bool {
    words(next_line).next().is_some_and(|word| column + 1 + word.chars().count() > FULL)
}

/// The comment that keeps `game[span]`: a `%` line, a closed comment of either kind, or bare words.
pub(super) fn of_source(game: &str, span: Range<usize>) -> String {
    match game.as_bytes()[span.start] {
        b'%' => format!("{PERCENT_LINE} {}", printable(game[span].trim_end())),
        b'{' => read(game, span.start + 1..span.end - 1),
        b';' => read(game, span.start + 1..span.end),
        _ => read(game, span),
    }
}

/// The comment whose text, without its braces, is `game[span]`.
pub(super) fn read(game: &str, span: Range<usize>) -> String {
    let raw = &game[span.clone()];
    let mut text = if raw.contains(['\n', '\r']) {
        unwrapped(&raw.replace("\r\n", "\n").replace('\r', "\n"), column_at(game, span.start))
    } else {
        raw.to_owned()
    };
    if !text.is_ascii() || text.contains('\0') {
        text = text.replace(['\u{feff}', '\0'], "").replace('\u{a0}', " ");
    }
    if text.contains("brace]") {
        for (brace, escape) in BRACES {
            text = text.replace(escape, brace);
        }
    }
    printable(text.trim()).into_owned()
}

/// How many characters stand before `at` on its line, or at least [`FULL`] if there are more.
fn column_at(game: &str, at: usize) -> usize {
    let near = &game[game.ceil_char_boundary(at.saturating_sub(4 * FULL))..at];
    near[lex::line_start(near.as_bytes(), near.len())..].chars().count()
}

/// Joins the lines that were wrapped. The first starts at the column `indent`.
fn unwrapped(raw: &str, mut indent: usize) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut lines = raw.split('\n').peekable();
    while let Some(line) = lines.next() {
        text += line.trim();
        if let Some(next) = lines.peek() {
            let column = indent + line.trim_end().chars().count();
            let is_wrapped =
                !line.trim().is_empty() && !line.ends_with("  ") && looks_wrapped(column, next.trim());
            text.push(if is_wrapped { ' ' } else { '\n' });
        }
        indent = 0;
    }
    text
}

/// The text as it can stand between braces.
pub(super) fn escaped(text: &str) -> Cow<'_, str> {
    if !text.contains(['{', '}']) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(BRACES.iter().fold(text.to_owned(), |text, (brace, escape)| text.replace(brace, escape)))
}

/// The `%` line that a comment keeps.
pub(super) fn as_percent_line(comment: &str) -> Option<&str> {
    let line = comment.strip_prefix(PERCENT_LINE)?.strip_prefix(' ')?;
    (line.starts_with('%') && !line.contains('\n')).then_some(line)
}
