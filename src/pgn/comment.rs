//! A comment's text in a file and back. Wrapping must not change it, so a line break counts only
//! where the next word would still have fitted, or after two spaces, as in Markdown.

use super::{lex, printable};

/// A line that the next word would take past this column was wrapped, not broken on purpose.
const FULL: usize = 70;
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
        bytes.get(start)?;
        while at < bytes.len() {
            match bytes[at..] {
                [b'[', b'%', ..] => at += bytes[at..].iter().take(48).position(|&b| b == b']').unwrap_or(1),
                // A line that starts with `%` would be skipped by other programs.
                [b' ', next, ..] if next != b' ' && next != b'%' && at > start && bytes[at - 1] != b' ' => {
                    break;
                }
                _ => at += 1,
            }
        }
        at += 1;
        Some(&line[start..at - 1])
    })
}

pub(super) fn looks_wrapped(column: usize, next_line: &str) -> bool {
    words(next_line).next().is_some_and(|word| column + 1 + word.chars().count() > FULL)
}

/// The comment whose text, without its braces, is `game[start..end]`.
pub(super) fn read(game: &str, start: usize, end: usize) -> String {
    let raw = &game[start..end];
    let mut text = if raw.contains(['\n', '\r']) {
        let near = game.ceil_char_boundary(start.saturating_sub(4 * FULL));
        let indent =
            game[near + lex::line_start(&game.as_bytes()[near..], start - near)..start].chars().count();
        unwrapped(&raw.replace("\r\n", "\n").replace('\r', "\n"), indent)
    } else {
        raw.to_owned()
    };
    if !text.is_ascii() || text.contains('\0') {
        text = text.replace(['\u{feff}', '\0'], "").replace('\u{a0}', " ");
    }
    if text.contains("brace]") {
        text = BRACES.iter().fold(text, |text, (brace, escape)| text.replace(escape, brace));
    }
    printable(text.trim()).into_owned()
}

fn unwrapped(raw: &str, mut indent: usize) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut lines = raw.split('\n').peekable();
    while let Some(line) = lines.next() {
        text += line.trim();
        if let Some(next) = lines.peek() {
            let column = std::mem::take(&mut indent) + line.trim_end().chars().count();
            let wrapped =
                !line.trim().is_empty() && !line.ends_with("  ") && looks_wrapped(column, next.trim());
            text.push(if wrapped { ' ' } else { '\n' });
        }
    }
    text
}

/// The text as it can stand between braces.
pub(super) fn escaped(text: &str) -> std::borrow::Cow<'_, str> {
    match text.contains(['{', '}']) {
        true => {
            BRACES.iter().fold(text.to_owned(), |text, (brace, escape)| text.replace(brace, escape)).into()
        }
        false => text.into(),
    }
}
