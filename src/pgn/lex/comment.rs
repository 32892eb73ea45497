//! Where a comment in braces ends, even if its writer forgot to close it.

use super::{starts_line, tag_at};

/// A comment with whole comments inside it is looked for only this far.
const LONGEST_NESTED: usize = 2000;

pub(crate) enum CommentEnd {
    /// Just after its `}`.
    Closed(usize),
    /// It has no `}`. That is not certain while more bytes could still bring one.
    Open { end: usize, is_certain: bool },
}

/// Where the comment whose `{` is at `open` ends. One that meets a tag line and then another `{` or
/// the end was never closed, and stops before the tag.
pub(crate) fn comment_end(bytes: &[u8], open: usize) -> CommentEnd {
    let next_brace = memchr::memchr2(b'{', b'}', &bytes[open + 1..]).map(|offset| open + 1 + offset);
    if let Some(brace) = next_brace
        && bytes[brace] == b'}'
    {
        return CommentEnd::Closed(brace + 1);
    }
    if let Some(end) = balanced_end(bytes, open) {
        return CommentEnd::Closed(end);
    }
    for offset in memchr::memchr2_iter(b'[', b'}', &bytes[open..]) {
        let at = open + offset;
        if bytes[at] == b'}' {
            return CommentEnd::Closed(at + 1);
        }
        if could_start_game(bytes, at) && tag_at(bytes, at).is_some_and(|tag| tag.is_quoted) {
            return CommentEnd::Open { end: at, is_certain: next_brace.is_some() };
        }
    }
    CommentEnd::Open { end: bytes.len(), is_certain: false }
}

/// The end of a short comment that has whole comments inside it.
fn balanced_end(bytes: &[u8], open: usize) -> Option<usize> {
    let window = &bytes[open..bytes.len().min(open + LONGEST_NESTED)];
    let mut depth = 0;
    for at in memchr::memchr3_iter(b'{', b'}', b'[', window) {
        match window[at] {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(open + at + 1),
            b'}' => depth -= 1,
            _ if could_start_game(window, at) => return None,
            _ => {}
        }
    }
    None
}

/// Whether a tag here could start a game: first on its line, or joined on to a cut-off file.
fn could_start_game(bytes: &[u8], at: usize) -> bool {
    starts_line(bytes, at) || bytes[at..].starts_with(b"[Event \"")
}
