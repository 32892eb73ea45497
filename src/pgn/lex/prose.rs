//! Tells lines of moves from the titles, rules and remarks that stand around them.

use strum::VariantArray;

use super::{line_end, result_at, skip_blanks};
use crate::rules::{Descriptive, Language, Spelling, Variant};

/// A longer line is never a banner.
const LONGEST_BANNER: usize = 400;

/// What the first few words of a line are.
#[derive(Default)]
struct WordCount {
    moves: usize,
    /// Move numbers, NAGs, times and results.
    numbers: usize,
    others: usize,
}

impl WordCount {
    fn of(bytes: &[u8], at: usize) -> Self {
        let window = &bytes[at..bytes.len().min(at + 80)];
        let end = window.iter().position(|byte| b"\r\n{;[]`<".contains(byte)).unwrap_or(window.len());
        // Of all code pages, only the Russian one has piece letters of its own.
        let text = str::from_utf8(&window[..end]).map_or_else(
            |_| encoding_rs::WINDOWS_1251.decode_without_bom_handling(&window[..end]).0,
            Into::into,
        );
        let is_gap = |c: char| c.is_whitespace() || ".…,()|\u{feff}".contains(c);
        let mut counted = Self::default();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() && counted.moves + counted.numbers + counted.others < 5 {
            let mut len = rest.find(is_gap).unwrap_or(rest.len());
            if let Some((_, descriptive_len)) = Descriptive::parse_prefix(rest)
                && !rest.starts_with(['C', 'c'])
                && !rest[descriptive_len..].starts_with(char::is_alphanumeric)
            {
                counted.moves += 1;
                len = descriptive_len;
            } else {
                counted.count(&rest[..len]);
            }
            rest = rest[len..].trim_start_matches(is_gap);
        }
        counted
    }

    fn count(&mut self, word: &str) {
        if !word.contains(char::is_alphanumeric) {
            return;
        }
        // `A1` may be a group or a room, so capitals pass for files only after a move number.
        let spelling = if self.numbers > 0 { Spelling::AnyCase } else { Spelling::Algebraic };
        let is_number = word.trim_start_matches('$').bytes().all(|byte| byte.is_ascii_digit());
        if is_move_like(word, spelling) {
            self.moves += 1;
        } else if is_number || time_len(word.as_bytes()).is_some() || result_at(word.as_bytes()).is_some() {
            self.numbers += 1;
        } else {
            self.others += 1;
        }
    }
}

fn is_move_like(word: &str, spelling: Spelling) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let alphabets = Language::VARIANTS.iter().copied().map(|language| language.letters(Variant::Standard));
    let animals = Language::English.letters(Variant::Dobutsu);
    word.len() < 16
        && alphabets.into_iter().chain([animals]).any(|letters| spelling.parse(word, letters).is_some())
}

/// Whether the line from `at` reads as moves and not as a title.
pub(crate) fn is_movetext(bytes: &[u8], at: usize) -> bool {
    if matches!(bytes[at..], [b'1', b'.', b' ', b'a'..=b'h', b'3' | b'4', b' ', b'a'..=b'h', b'5' | b'6', ..])
    {
        return true;
    }
    match WordCount::of(bytes, at) {
        // A number alone, with its move on the next line or after a comment.
        WordCount { moves: 0, numbers: 1, others: 0 } => {
            bytes[at..].strip_prefix(b"1.").is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_digit))
        }
        WordCount { moves, numbers, others } => moves > 0 && moves + numbers > others,
    }
}

/// Whether a line with moves in it is still a title: it has words and no result, and tags follow.
pub(crate) fn is_title_with_moves(bytes: &[u8], at: usize) -> bool {
    let near = &bytes[at..bytes.len().min(at + 200)];
    let end = line_end(near, 0);
    let next_line = &near[skip_blanks(near, end)..];
    let has_result = || (0..end).any(|start| result_at(&near[start..end]).is_some());
    next_line.starts_with(b"[")
        && !next_line.starts_with(b"[/")
        && !has_result()
        && WordCount::of(near, 0).others > 0
}

/// Whether the line from `at` is a title or a rule, with nothing on it that could be a move.
pub(crate) fn is_banner(bytes: &[u8], at: usize) -> bool {
    let window = &bytes[at..bytes.len().min(at + LONGEST_BANNER)];
    let line = window[..line_end(window, 0)].trim_ascii_end();
    if line.len() == LONGEST_BANNER
        || line.iter().any(|byte| b"{}".contains(byte))
        || b"([;$)]".contains(&window[0])
    {
        return false;
    }
    (has_rule(line) || has_long_word(line)) && !has_move(line)
}

/// Whether a line has a run such as `===`, or is all one such sign, as `* * *` is.
fn has_rule(line: &[u8]) -> bool {
    let is_rule_sign = |byte: &u8| b"=-*_#~/".contains(byte);
    let has_run = line.windows(3).any(|run| is_rule_sign(&run[0]) && run[0] == run[1] && run[1] == run[2]);
    let signs = || line.iter().filter(|&&byte| byte != b' ');
    has_run || (signs().count() > 2 && signs().all(|byte| *byte == line[0] && is_rule_sign(byte)))
}

fn has_long_word(line: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    line.windows(4).any(|run| run.iter().all(is_letter))
}

/// Only the first few words are counted at a time, so the count starts again every 16 bytes.
fn has_move(line: &[u8]) -> bool {
    (0..line.len()).step_by(16).any(|offset| {
        let word_start = line[..offset].iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1);
        WordCount::of(line, word_start).moves > 0
    })
}

/// The length of the time that a scoresheet has after a move: `0:02`, `12s`, `(1:29:30)` or `[5]`.
pub(crate) fn time_len(bytes: &[u8]) -> Option<usize> {
    let closing = match bytes.first()? {
        b'(' => Some(b')'),
        b'[' => Some(b']'),
        _ => None,
    };
    let digits_at = |at: usize| bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let start = usize::from(closing.is_some());
    let first_end = start + digits_at(start);
    // `00` and `000` are castling.
    if first_end == start || matches!(bytes[start..], [b'0', b'0', b'0' | b')' | b']', ..]) {
        return None;
    }
    let mut end = first_end;
    while bytes.get(end) == Some(&b':') && digits_at(end + 1) == 2 {
        end += 3;
    }
    let has_colon = end > first_end;
    if bytes.get(end) == Some(&b'.') && digits_at(end + 1) > 0 {
        end += 1 + digits_at(end + 1);
    }
    let unit = ["min", "sec", "s", "m", "'", "\""]
        .into_iter()
        .find(|unit| bytes[end..].starts_with(unit.as_bytes()));
    end += unit.map_or(0, str::len);
    match closing {
        Some(closing) => (bytes.get(end) == Some(&closing)).then_some(end + 1),
        None if bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) => None,
        None => (has_colon || unit.is_some()).then_some(end),
    }
}
