//! The shapes that both splitting and tidying must agree on. They work on bytes that may be UTF-8
//! or a Windows code page, because games are found before they are decoded.

mod comment;
mod prose;
mod result;
mod shape;
mod tag;
mod wrapping;

pub(super) use comment::{CommentEnd, comment_end};
pub(super) use prose::{is_banner, is_movetext, is_title_with_moves, time_len};
pub(super) use result::result_at;
pub(crate) use result::{forfeit, parse_result};
pub(super) use shape::everyday_move_len;
pub(crate) use tag::is_tag_name;
pub(super) use tag::{Tag, tag_at};
pub(super) use wrapping::{fen_line, fence_len, quoted_end, unquoted};

/// The length of the blank that `bytes` starts with, or 0. Byte order marks count as blanks.
#[inline]
pub(super) fn blank_len(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t'..=b'\r' | 0 | 0x1a | 0xa0, ..] => 1,
        [0..=0x7f, ..] => 0,
        [0xc2, 0xa0 | 0x85 | 0xad, ..] => 2,
        [0xef, 0xbb, 0xbf, ..]
        | [0xe2, 0x80, 0x80..=0x8f | 0xa8 | 0xa9 | 0xaf, ..]
        | [0xe2, 0x81, 0x9f | 0xa0, ..]
        | [0xe3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}

#[inline]
pub(super) fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    while let blank @ 1.. = blank_len(&bytes[at..]) {
        at += blank;
    }
    at
}

/// Skips blanks, but stays on the line.
#[inline]
fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while !is_line_end(bytes.get(at))
        && let blank @ 1.. = blank_len(&bytes[at..])
    {
        at += blank;
    }
    at
}

#[inline]
fn is_line_end(byte: Option<&u8>) -> bool {
    matches!(byte, None | Some(b'\n' | b'\r'))
}

pub(super) fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |offset| at + offset)
}

/// Whether a `;` in a variation stands among its moves. A line that was commented out stands apart, and
/// leaves the bracket open.
pub(super) fn is_among_moves(bytes: &[u8], semicolon: usize) -> bool {
    let line = &bytes[semicolon..line_end(bytes, semicolon)];
    let count = |bracket| memchr::memchr_iter(bracket, line).count();
    !bytes[..semicolon].last().is_some_and(u8::is_ascii_whitespace) || count(b')') > count(b'(')
}

pub(super) fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// Whether only indentation stands before `at` on its line.
pub(super) fn starts_line(bytes: &[u8], at: usize) -> bool {
    let indent = |byte: &&u8| matches!(byte, b' ' | b'\t' | 0xef | 0xbb | 0xbf | 0xc2 | 0xa0);
    is_line_end(bytes[..at].iter().rev().find(|byte| !indent(byte)))
}

/// The line ends in `bytes`: LF, CRLF or a lone CR.
pub(super) fn count_lines(bytes: &[u8]) -> usize {
    let feeds = memchr::memchr_iter(b'\n', bytes).count();
    // Short runs with a one-byte sum are what the compiler turns into vector code.
    let runs = bytes.chunks(240).zip(bytes.get(1..).unwrap_or_default().chunks(240));
    let lone_returns = runs.map(|(here, next)| {
        here.iter().zip(next).map(|(&a, &b)| u8::from(a == b'\r') & u8::from(b != b'\n')).sum::<u8>()
    });
    feeds + lone_returns.map(usize::from).sum::<usize>() + usize::from(bytes.last() == Some(&b'\r'))
}

/// The end of the run of signs or letters that `at` is in.
pub(super) fn word_end(text: &str, at: usize) -> usize {
    text[at..].find(|c: char| c.is_whitespace() || "(){}[];".contains(c)).map_or(text.len(), |len| at + len)
}
