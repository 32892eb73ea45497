//! What mail and forums put around a game: quote marks, code fences, and a FEN on a line of its own.

use std::ops::Range;

use super::{count_lines, is_line_end, is_movetext, line_end, skip_blanks, skip_spaces};

/// The length of the fence that `bytes` starts with: `[pgn]`, `[/code]`, `<pre>` or three backticks.
pub(crate) fn fence_len(bytes: &[u8]) -> Option<usize> {
    const NAMES: [&str; 6] = ["pgn", "code", "pre", "chess", "game", "quote"];
    let is_known = |name: &[u8]| NAMES.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name));
    let word_end = |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    match bytes {
        [b'`', b'`', b'`', ..] => {
            let ticks = bytes.iter().take_while(|&&byte| byte == b'`').count();
            let end = word_end(ticks);
            let names_language = is_known(&bytes[ticks..end]) || is_line_end(bytes.get(end));
            Some(if names_language { end } else { ticks })
        }
        [opening @ (b'[' | b'<'), second, ..] => {
            let start = if *second == b'/' { 2 } else { 1 };
            let end = word_end(start);
            if !is_known(&bytes[start..end]) {
                return None;
            }
            let closing = if *opening == b'[' { b']' } else { b'>' };
            let len =
                bytes[end..].iter().take(200).position(|byte| [closing, b'\r', b'\n'].contains(byte))?;
            // Settings such as `height=300` tell a fence from a tag of the same name.
            let settings = &bytes[end..end + len];
            let is_tag = settings.starts_with(b" \"") || !(settings.is_empty() || settings.contains(&b'='));
            (bytes[end + len] == closing && !is_tag).then_some(end + len + 1)
        }
        _ => None,
    }
}

/// The end of the quoted lines that start at `start`, or of the first line that passes `limit`. A
/// line of moves that a mail program wrapped without a mark is one of them.
pub(crate) fn quoted_end(bytes: &[u8], start: usize, limit: usize) -> usize {
    let mut end = line_end(bytes, start);
    while end < limit {
        let next = skip_blanks(bytes, end);
        let is_wrapped = || count_lines(&bytes[end..next]) == 1 && is_movetext(bytes, next);
        if next == bytes.len() || (bytes[next] != b'>' && !is_wrapped()) {
            break;
        }
        end = line_end(bytes, next);
    }
    end
}

/// The text with spaces for the `>` marks that start its lines, so that every place stays the same.
pub(crate) fn unquoted(bytes: &[u8]) -> Vec<u8> {
    let mut plain = bytes.to_vec();
    let mut is_in_margin = true;
    for byte in &mut plain {
        match *byte {
            b'\r' | b'\n' => is_in_margin = true,
            b'>' if is_in_margin => *byte = b' ',
            b' ' | b'\t' => {}
            _ => is_in_margin = false,
        }
    }
    plain
}

/// The FEN at `at`, without a `FEN:` before it, if moves follow it.
pub(crate) fn fen_line(bytes: &[u8], at: usize) -> Option<Range<usize>> {
    /// The bytes of each field after the ranks: the side, castling, en passant and the two counters.
    const FIELDS: [&[u8]; 5] =
        [b"wb", b"KQkqABCDEFGHabcdefgh-", b"abcdefgh36-", b"0123456789", b"0123456789"];
    let run_end = |at: usize, allowed: &[u8]| {
        at + bytes[at..].iter().take(100).take_while(|byte| allowed.contains(byte)).count()
    };
    let has_label = bytes.get(at..at + 3).is_some_and(|label| label.eq_ignore_ascii_case(b"FEN"));
    let start = if has_label { run_end(at + 3, b":= \t") } else { at };
    let mut end = run_end(start, b"PNBRQKpnbrqk123456789/");
    if bytes[start..end].split(|&byte| byte == b'/').filter(|rank| !rank.is_empty()).count() != 8 {
        return None;
    }
    for (index, allowed) in FIELDS.into_iter().enumerate() {
        let field = skip_spaces(bytes, end);
        let field_end = run_end(field, allowed);
        let is_whole_word = bytes.get(field_end).is_none_or(u8::is_ascii_whitespace);
        if field_end == field || !is_whole_word || (index == 0 && field_end > field + 1) {
            break;
        }
        end = field_end;
    }
    let next = skip_blanks(bytes, end);
    let moves_follow = next > end && (bytes.get(next) == Some(&b'{') || is_movetext(bytes, next));
    moves_follow.then_some(start..end)
}
