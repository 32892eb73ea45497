//! The shapes that both splitting and tidying must agree on. They work on bytes that may be UTF-8
//! or a Windows code page, because games are found before they are decoded.

use std::ops::Range;

use shakmaty::{Color, KnownOutcome, Outcome};

use crate::rules::{Language, Variant, Written};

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
    let pairs = bytes.chunks(240).zip(bytes.get(1..).unwrap_or_default().chunks(240));
    // Short runs with a one-byte sum are what the compiler turns into vector code.
    let lone = pairs.map(|(here, next)| {
        here.iter().zip(next).map(|(&a, &b)| u8::from(a == b'\r') & u8::from(b != b'\n')).sum::<u8>()
    });
    feeds + lone.map(usize::from).sum::<usize>() + usize::from(bytes.last() == Some(&b'\r'))
}

pub(super) struct Tag {
    pub(super) name: Range<usize>,
    pub(super) value: Range<usize>,
    pub(super) end: usize,
    pub(super) quoted: bool,
    pub(super) closed: bool,
}

#[inline]
fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+' | b'.' | b'#')
}

pub(crate) fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.bytes().all(is_name_byte)
}

fn quote_len(bytes: &[u8]) -> usize {
    match bytes {
        [b'"' | b'\'' | 0x84 | 0x91..=0x94 | 0xab | 0xbb, ..] => 1,
        [0xc2, 0xab | 0xbb, ..] => 2,
        [0xe2, 0x80, 0x98..=0x9f, ..] => 3,
        _ => 0,
    }
}

/// Where the name is, where the value's quote would be, and whether anything parts them.
#[inline]
fn tag_name(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let start = skip_spaces(bytes, at + 1);
    let mut end = start + bytes[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let mut after = skip_spaces(bytes, end);
    if bytes.get(after) != Some(&b'"') {
        // A name with accents or spaces is still a name when a quote follows it.
        let odd = bytes[end..].iter().take(40).position(|byte| b"\"[]\r\n'".contains(byte));
        match odd.filter(|&odd| bytes[end + odd] == b'"' && quote_len(&bytes[after..]) == 0) {
            Some(odd) => (end, after) = (end + odd, end + odd),
            None if matches!(bytes.get(after), Some(b':' | b'=')) => after = skip_spaces(bytes, after + 1),
            None => {}
        }
    }
    let first = *bytes.get(start)?;
    (end > start && (first.is_ascii_alphanumeric() || first == b'_' || first > 0x7f))
        .then_some((start..end, after))
}

/// The tag whose `[` is at `at`.
#[inline]
pub(super) fn tag_at(bytes: &[u8], at: usize) -> Option<Tag> {
    standard_tag(bytes, at).or_else(|| any_tag(bytes, at))
}

/// `[Name "value"]` with nothing odd about it, found with one search for each quote.
#[inline]
fn standard_tag(bytes: &[u8], at: usize) -> Option<Tag> {
    let text = &bytes[at..];
    let name_end = 1 + text[1..].iter().position(|byte| !byte.is_ascii_alphabetic())?;
    let value = text[name_end..].strip_prefix(b" \"").filter(|_| name_end > 1)?;
    let len = memchr::memchr3(b'"', b'\n', b'\r', value)?;
    let (start, is_escaped) = (at + name_end + 2, value[..len].ends_with(b"\\"));
    (value[len..].starts_with(b"\"]") && !is_escaped).then(|| Tag {
        name: at + 1..at + name_end,
        value: start..start + len,
        end: start + len + 2,
        quoted: true,
        closed: true,
    })
}

fn any_tag(bytes: &[u8], at: usize) -> Option<Tag> {
    let (name, open) = tag_name(bytes, at)?;
    let start = open + quote_len(&bytes[open..]);
    if bytes.get(open) == Some(&b'"')
        && let Some((close, end)) = closing_quote(bytes, start)
    {
        return Some(Tag { name, value: start..close, end, quoted: true, closed: true });
    }
    let quoted = start > open;
    if !quoted {
        let close = open + bytes[open..].iter().position(|byte| b"[]\r\n".contains(byte))?;
        let is_tag = bytes[close] == b']' && open > name.end;
        return is_tag.then_some(Tag { name, value: open..close, end: close + 1, quoted, closed: true });
    }
    Some(loosely_quoted(bytes, name, start, bytes[open] == b'"'))
}

/// The quote that a `]` follows. Quotes inside the value need not be escaped.
#[inline]
fn closing_quote(bytes: &[u8], start: usize) -> Option<(usize, usize)> {
    let mut at = start;
    loop {
        at += bytes[at..].iter().position(|byte| matches!(byte, b'"' | b'\n' | b'\r'))?;
        if bytes[at] != b'"' {
            return None;
        }
        let bracket = skip_spaces(bytes, at + 1);
        if bytes.get(bracket) == Some(&b']') {
            let escaped = bytes[start..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
            // A path may end in a backslash that was never meant as an escape.
            let ends_here = || {
                let next = skip_spaces(bytes, bracket + 1);
                let is_tag =
                    |(_, open): (_, usize)| bytes.get(open) == Some(&b'"') && bytes[open - 1] != b'\\';
                is_line_end(bytes.get(next))
                    || (bytes[next] == b'[' && tag_name(bytes, next).is_some_and(is_tag))
            };
            if !escaped || ends_here() {
                return Some((at, bracket + 1));
            }
        }
        at += 1;
    }
}

/// A value in other quotes, or one that lacks its closing quote or bracket.
#[cold]
fn loosely_quoted(bytes: &[u8], name: Range<usize>, start: usize, plain_quote: bool) -> Tag {
    let without_quote = |end: usize| {
        let end = start + bytes[start..end].trim_ascii_end().len();
        (1..=3)
            .rev()
            .find(|&len| end >= start + len && quote_len(&bytes[end - len..end]) == len)
            .map(|len| end - len)
    };
    let tag = |close, end, closed| Tag { name: name.clone(), value: start..close, end, quoted: true, closed };
    let (mut end, mut last_bracket) = (start, None);
    while !is_line_end(bytes.get(end)) {
        if bytes[end] == b']' {
            if let Some(close) = without_quote(end) {
                return tag(close, end + 1, true);
            }
            last_bracket = Some(end);
        }
        end += 1;
    }
    if let Some(close) = without_quote(end) {
        return tag(close, end, true);
    }
    // Mail programs wrap long tags.
    let next_line = skip_blanks(bytes, end);
    if plain_quote
        && last_bracket.is_none()
        && bytes.get(next_line) != Some(&b'[')
        && let Some((close, end)) = closing_quote(bytes, next_line)
    {
        return tag(close, end, true);
    }
    last_bracket.map_or_else(|| tag(end, end, false), |bracket| tag(bracket, bracket + 1, false))
}

fn dash_len(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'-' | b':' | 0x96 | 0x97, ..] => Some(1),
        [0xe2, 0x80, 0x90..=0x95, ..] | [0xe2, 0x88, 0x92, ..] => Some(3),
        _ => None,
    }
}

/// The length of one side's score, and its half points.
#[inline]
fn points(bytes: &[u8]) -> Option<(usize, u8)> {
    Some(match bytes {
        [b'1', b'/', b'2', ..] | [b'0', b'.' | b',', b'5', ..] => (3, 1),
        [0xc2, 0xbd, ..] => (2, 1),
        [0xbd | b'=', ..] => (1, 1),
        [b'1', ..] => (1, 2),
        [b'0', ..] => (1, 0),
        _ => return None,
    })
}

/// The result that `bytes` starts with, and its length.
#[inline]
pub(super) fn result_at(bytes: &[u8]) -> Option<(Outcome, usize)> {
    if bytes.first() == Some(&b'*') {
        return Some((Outcome::Unknown, 1));
    }
    let (first, white) = points(bytes)?;
    let dash = skip_spaces(bytes, first);
    let second = dash_len(&bytes[dash..]).map(|len| skip_spaces(bytes, dash + len));
    let (len, winner) = match (white, second.and_then(|at| Some((at, points(&bytes[at..])?)))) {
        (2, Some((at, (len, 0)))) => (at + len, Some(Color::White)),
        (0, Some((at, (len, 2)))) => (at + len, Some(Color::Black)),
        (1, Some((at, (len, 1)))) => (at + len, None),
        (1, _) if !b"0=".contains(&bytes[0]) => (first, None),
        _ => return None,
    };
    let ends = !bytes.get(len).is_some_and(|byte| byte.is_ascii_alphanumeric() || b"-/".contains(byte));
    ends.then_some((Outcome::Known(KnownOutcome::from_winner(winner)), len))
}

/// Reads a whole text as a result, in any of its spellings.
pub(crate) fn parse_result(text: &str) -> Option<Outcome> {
    let text = text.trim();
    result_at(text.as_bytes()).filter(|&(_, len)| len == text.len()).map(|(outcome, _)| outcome)
}

/// Where a comment ends, and whether a `}` closes it. One that meets a tag line and then another
/// `{` or the end was never closed, and stops before the tag.
pub(super) fn comment_end(bytes: &[u8], open: usize) -> CommentEnd {
    let brace = memchr::memchr2(b'{', b'}', &bytes[open + 1..]).map(|offset| open + 1 + offset);
    if let Some(close) = brace.filter(|&brace| bytes[brace] == b'}') {
        return CommentEnd::Closed(close + 1);
    }
    if let Some(end) = balanced_end(bytes, open) {
        return CommentEnd::Closed(end);
    }
    let mut brackets = memchr::memchr2_iter(b'[', b'}', &bytes[open..]).map(|offset| open + offset);
    let is_tag = |at| follows_game(bytes, at) && tag_at(bytes, at).is_some_and(|tag| tag.quoted);
    match brackets.find(|&at| bytes[at] == b'}' || is_tag(at)) {
        Some(close) if bytes[close] == b'}' => CommentEnd::Closed(close + 1),
        Some(tag) => CommentEnd::Open { end: tag, certain: brace.is_some() },
        None => CommentEnd::Open { end: bytes.len(), certain: false },
    }
}

/// The end of a short comment that has whole comments inside it.
fn balanced_end(bytes: &[u8], open: usize) -> Option<usize> {
    let (window, mut depth) = (&bytes[open..bytes.len().min(open + 2000)], 0);
    let marks = memchr::memchr3_iter(b'{', b'}', b'[', window)
        .take_while(|&at| window[at] != b'[' || !follows_game(window, at));
    marks
        .map(|at| (depth += i32::from(window[at] == b'{') - i32::from(window[at] == b'}'), at, depth))
        .find(|&(_, _, depth)| depth == 0)
        .map(|(_, at, _)| open + at + 1)
}

/// Whether a tag here could start a game: first on its line, or joined on by a cut-off file.
fn follows_game(bytes: &[u8], at: usize) -> bool {
    starts_line(bytes, at) || bytes[at..].starts_with(b"[Event \"")
}

pub(super) enum CommentEnd {
    Closed(usize),
    /// Not `certain` while more bytes could still bring the `}`.
    Open {
        end: usize,
        certain: bool,
    },
}

fn is_move_like(word: &str) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let alphabets = Language::ALL.map(|language| language.letters(Variant::Standard));
    let animals = Language::English.letters(Variant::Dobutsu);
    word.len() < 16
        && alphabets.into_iter().chain([animals]).any(|letters| Written::parse(word, letters).is_some())
}

/// Of the first words on a line: how many are moves, how many numbers or results, how many else.
fn census(bytes: &[u8], at: usize) -> [usize; 3] {
    let window = &bytes[at..bytes.len().min(at + 80)];
    let end = window.iter().position(|byte| b"\r\n{;[".contains(byte)).unwrap_or(window.len());
    let text = super::decode(&window[..end], super::Width::Bytes).0;
    let words = text.split(|c: char| c.is_whitespace() || ".…,()\u{feff}".contains(c));
    let mut counts = [0; 3];
    for word in words.filter(|word| word.contains(char::is_alphanumeric)).take(5) {
        let is_number = word.trim_start_matches('$').bytes().all(|byte| byte.is_ascii_digit());
        counts[if is_move_like(word) {
            0
        } else if is_number || parse_result(word).is_some() {
            1
        } else {
            2
        }] += 1;
    }
    counts
}

/// Whether the line from `at` reads as moves and not as a title.
pub(super) fn is_movetext(bytes: &[u8], at: usize) -> bool {
    if matches!(bytes[at..], [b'1', b'.', b' ', b'a'..=b'h', b'3' | b'4', b' ', b'a'..=b'h', b'5' | b'6', ..])
    {
        return true;
    }
    match census(bytes, at) {
        // A number alone, with its move on the next line or after a comment.
        [0, 1, 0] => {
            bytes[at..].strip_prefix(b"1.").is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_digit))
        }
        [moves, numbers, others] => moves > 0 && moves + numbers > others,
    }
}

/// Whether a line with moves in it is still a title: it has words and no result, and tags follow.
pub(super) fn is_title_with_moves(bytes: &[u8], at: usize) -> bool {
    let near = &bytes[at..bytes.len().min(at + 200)];
    let end = line_end(near, 0);
    let has_result = (0..end).any(|start| result_at(&near[start..end]).is_some());
    near.get(skip_blanks(near, end)) == Some(&b'[') && !has_result && census(near, 0)[2] > 0
}

/// Whether the line from `at` is a title or a rule, with nothing on it that could be a move.
pub(super) fn is_banner(bytes: &[u8], at: usize) -> bool {
    let window = &bytes[at..bytes.len().min(at + 400)];
    let line = window[..line_end(window, 0)].trim_ascii_end();
    if line.len() == 400 || line.iter().any(|byte| b"{}".contains(byte)) || b"([;$)".contains(&window[0]) {
        return false;
    }
    let is_rule = |run: &[u8]| run[0] == run[1] && run[1] == run[2] && b"=-*_#~/".contains(&run[0]);
    let is_word = |run: &[u8]| {
        run.iter().all(|&byte| byte.is_ascii_alphabetic() || byte >= 0xc0 || (0x80..0xbf).contains(&byte))
    };
    let has_move = (0..line.len()).step_by(16).any(|offset| {
        let word_start = line[..offset].iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1);
        census(line, word_start)[0] > 0
    });
    let marks = || line.iter().filter(|&&byte| byte != b' ');
    let is_divider = marks().count() > 2 && marks().all(|&byte| byte == line[0] && is_rule(&[byte; 3]));
    (is_divider || line.windows(3).any(is_rule) || line.windows(4).any(is_word)) && !has_move
}

/// The end of the run of signs or letters that `at` is in.
pub(super) fn word_end(text: &str, at: usize) -> usize {
    text[at..].find(|c: char| c.is_whitespace() || "(){};".contains(c)).map_or(text.len(), |len| at + len)
}
