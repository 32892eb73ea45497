//! Finds where games begin and end. Every command uses this, so game numbers always agree.

mod scan;

use super::lex;
use crate::game::ROSTER;

/// A stretch of quoted mail is taken only with this much of the quote after it.
const QUOTED_MARGIN: usize = 1024;

/// The next stretch of a text: a game, or lines that belong to none.
pub(super) struct Found {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) is_game: bool,
    /// It ends in an unclosed comment, which later bytes might yet close.
    pub(super) needs_more: bool,
}

enum Quoted {
    Holds(Found),
    EmptyUpTo(usize),
}

pub(super) fn next(bytes: &[u8], mut from: usize) -> Option<Found> {
    loop {
        let start = skip_fences(bytes, from)?;
        if bytes[start] != b'>' {
            return Some(stretch_at(bytes, start));
        }
        match quoted_stretch_at(bytes, start) {
            Quoted::Holds(found) => return Some(found),
            Quoted::EmptyUpTo(end) => from = end,
        }
    }
}

/// The first place from `at` on that is neither blank nor a fence.
fn skip_fences(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at = lex::skip_blanks(bytes, at);
        match &bytes[at..] {
            [] => return None,
            [b'[', b'E', ..] => return Some(at),
            rest => match lex::fence_len(rest) {
                Some(len) => at += len,
                None => return Some(at),
            },
        }
    }
}

fn stretch_at(bytes: &[u8], start: usize) -> Found {
    if starts_game(bytes, start) {
        return scan::game_at(bytes, start);
    }
    let mut at = start;
    loop {
        let end = skipped_line_end(bytes, at);
        at = lex::skip_blanks(bytes, end);
        if at == bytes.len()
            || bytes[at] == b'>'
            || lex::fence_len(&bytes[at..]).is_some()
            || starts_game(bytes, at)
        {
            return Found { start, end, is_game: false, needs_more: false };
        }
    }
}

/// The end of a line that starts no game, or the place in it where a game is joined on.
fn skipped_line_end(bytes: &[u8], at: usize) -> usize {
    let end = lex::line_end(bytes, at);
    if matches!(bytes[at], b'%' | b';') {
        return end;
    }
    let mut marks = memchr::memchr3_iter(b'[', b'<', b'`', &bytes[at + 1..end]).map(|offset| at + 1 + offset);
    let is_joint =
        |&mark: &usize| bytes[mark..].starts_with(b"[Event \"") || lex::fence_len(&bytes[mark..]).is_some();
    marks.find(is_joint).unwrap_or(end)
}

/// Looks for the next stretch in a copy without the quote marks. The copy grows until it holds the
/// whole stretch, so that a long quote is not copied once for every game.
#[cold]
fn quoted_stretch_at(bytes: &[u8], start: usize) -> Quoted {
    let mut wanted = 2 * QUOTED_MARGIN;
    loop {
        let end = lex::quoted_end(bytes, start, start + wanted);
        let is_whole_quote = end < start + wanted;
        let plain = lex::unquoted(&bytes[start..end]);
        match skip_fences(&plain, 0).map(|first| stretch_at(&plain, first)) {
            None if is_whole_quote => return Quoted::EmptyUpTo(end),
            Some(found)
                if is_whole_quote || (!found.needs_more && found.end + QUOTED_MARGIN < plain.len()) =>
            {
                // The stretch keeps its first mark, which tells the reader that it is quoted.
                let line = lex::skip_blanks(&bytes[start..], lex::line_start(&plain, found.start));
                let first = if lex::starts_line(&plain, found.start) { line } else { found.start };
                let needs_more = found.needs_more && lex::skip_blanks(bytes, end) == bytes.len();
                return Quoted::Holds(Found {
                    start: start + first,
                    end: start + found.end,
                    needs_more,
                    ..found
                });
            }
            _ => wanted *= 4,
        }
    }
}

fn starts_game(bytes: &[u8], at: usize) -> bool {
    match bytes[at] {
        b'[' => lex::tag_at(bytes, at)
            .is_some_and(|tag| tag.is_quoted || roster_index(&bytes[tag.name]).is_some()),
        b'{' => after_comments(bytes, at).is_some_and(|next| bytes[next] != b'{' && starts_game(bytes, next)),
        b'%' | b';' => false,
        _ if lex::fen_line(bytes, at).is_some() => true,
        _ => lex::is_movetext(bytes, at) && !lex::is_title_with_moves(bytes, at),
    }
}

/// Where the text goes on after a few closed comments.
fn after_comments(bytes: &[u8], mut at: usize) -> Option<usize> {
    for _ in 0..16 {
        if *bytes.get(at)? != b'{' {
            break;
        }
        let brace = at + 1 + memchr::memchr2(b'{', b'}', &bytes[at + 1..])?;
        if bytes[brace] != b'}' {
            return None;
        }
        at = lex::skip_blanks(bytes, brace + 1);
    }
    (at < bytes.len()).then_some(at)
}

fn roster_index(name: &[u8]) -> Option<usize> {
    ROSTER.iter().position(|(own, _)| own.as_bytes().eq_ignore_ascii_case(name))
}
