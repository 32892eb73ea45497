//! `[Name "value"]`, and the many ways in which people get it wrong.

use std::ops::Range;

use super::{is_line_end, skip_blanks, skip_spaces};

pub(crate) struct Tag {
    pub(crate) name: Range<usize>,
    pub(crate) value: Range<usize>,
    pub(crate) end: usize,
    pub(crate) is_quoted: bool,
    /// False if the value's closing quote is missing.
    pub(crate) is_closed: bool,
}

impl Tag {
    fn quoted(name: Range<usize>, value: Range<usize>, end: usize) -> Self {
        Self { name, value, end, is_quoted: true, is_closed: true }
    }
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

/// The name of the tag whose `[` is at `at`, and the place of its value's opening quote.
#[inline]
fn tag_name(bytes: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let start = skip_spaces(bytes, at + 1);
    let first = *bytes.get(start)?;
    let mut end = start + bytes[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let mut quote = skip_spaces(bytes, end);
    if quote_len(&bytes[quote..]) == 0 {
        // A name with accents or spaces is still a name when a quote follows it.
        let more = bytes[end..].iter().take(40).position(|byte| b"\"[]\r\n'".contains(byte));
        if let Some(more) = more.filter(|&more| bytes[end + more] == b'"') {
            end += more;
            quote = end;
        } else if matches!(bytes.get(quote), Some(b':' | b'=')) {
            quote = skip_spaces(bytes, quote + 1);
        }
    }
    let starts_like_name = first.is_ascii_alphanumeric() || first == b'_' || first > 0x7f;
    (end > start && starts_like_name).then_some((start..end, quote))
}

/// The tag whose `[` is at `at`.
#[inline]
pub(crate) fn tag_at(bytes: &[u8], at: usize) -> Option<Tag> {
    standard_tag(bytes, at).or_else(|| any_tag(bytes, at))
}

/// `[Name "value"]` with nothing odd about it, found with one search for each quote.
#[inline]
fn standard_tag(bytes: &[u8], at: usize) -> Option<Tag> {
    let text = &bytes[at..];
    let name_end = 1 + text[1..].iter().position(|byte| !byte.is_ascii_alphabetic())?;
    let value = text[name_end..].strip_prefix(b" \"")?;
    let len = memchr::memchr3(b'"', b'\n', b'\r', value)?;
    if name_end == 1 || !value[len..].starts_with(b"\"]") || value[..len].ends_with(b"\\") {
        return None;
    }
    let start = at + name_end + 2;
    Some(Tag::quoted(at + 1..at + name_end, start..start + len, start + len + 2))
}

fn any_tag(bytes: &[u8], at: usize) -> Option<Tag> {
    let (name, quote) = tag_name(bytes, at)?;
    let start = quote + quote_len(&bytes[quote..]);
    if start == quote {
        return unquoted_tag(bytes, name, start);
    }
    if bytes[quote] == b'"'
        && let Some((value_end, end)) = closing_quote(bytes, start)
    {
        return Some(Tag::quoted(name, start..value_end, end));
    }
    Some(loosely_quoted_tag(bytes, name, quote..start))
}

/// `[Round 3]`.
fn unquoted_tag(bytes: &[u8], name: Range<usize>, start: usize) -> Option<Tag> {
    let close = start + bytes[start..].iter().position(|byte| b"[]\r\n".contains(byte))?;
    if bytes[close] != b']' || start == name.end {
        return None;
    }
    Some(Tag { name, value: start..close, end: close + 1, is_quoted: false, is_closed: true })
}

/// The quote that a `]` follows, and the end of the tag. Quotes inside the value need not be escaped.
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
            let backslashes = bytes[start..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
            // A path may end in a backslash that was never meant as an escape.
            if backslashes % 2 == 0 || is_between_tags(bytes, bracket + 1) {
                return Some((at, bracket + 1));
            }
        }
        at += 1;
    }
}

/// Whether the line ends at `at`, or goes on with another tag.
fn is_between_tags(bytes: &[u8], at: usize) -> bool {
    let next = skip_spaces(bytes, at);
    let has_value = |(_, quote): (_, usize)| bytes.get(quote) == Some(&b'"') && bytes[quote - 1] != b'\\';
    is_line_end(bytes.get(next)) || (bytes[next] == b'[' && tag_name(bytes, next).is_some_and(has_value))
}

/// A tag whose value is in other quotes, or lacks its closing quote or bracket.
#[cold]
fn loosely_quoted_tag(bytes: &[u8], name: Range<usize>, opening_quote: Range<usize>) -> Tag {
    let start = opening_quote.end;
    let quote_before = |end: usize| {
        let value = bytes[start..end].trim_ascii_end();
        let is_quote = |&len: &usize| value.len() >= len && quote_len(&value[value.len() - len..]) == len;
        [3, 2, 1].into_iter().find(is_quote).map(|len| start + value.len() - len)
    };
    let mut end = start;
    let mut last_bracket = None;
    while !is_line_end(bytes.get(end)) {
        if bytes[end] == b']' {
            if let Some(quote) = quote_before(end) {
                return Tag::quoted(name, start..quote, end + 1);
            }
            last_bracket = Some(end);
        }
        end += 1;
    }
    if let Some(quote) = quote_before(end) {
        return Tag::quoted(name, start..quote, end);
    }
    // Mail programs wrap long tags.
    let next_line = skip_blanks(bytes, end);
    if bytes[opening_quote.start] == b'"'
        && last_bracket.is_none()
        && bytes.get(next_line) != Some(&b'[')
        && let Some((quote, end)) = closing_quote(bytes, next_line)
    {
        return Tag::quoted(name, start..quote, end);
    }
    let (value_end, end) = last_bracket.map_or((end, end), |bracket| (bracket, bracket + 1));
    Tag { name, value: start..value_end, end, is_quoted: true, is_closed: false }
}
