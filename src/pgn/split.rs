//! Finds where games begin and end. Every command uses this, so game numbers always agree.

use super::lex::{self, CommentEnd};

/// The next stretch of a text: a game, or lines that belong to none.
pub(super) struct Found {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) is_game: bool,
    /// An unclosed comment that later bytes might yet close.
    pub(super) needs_more: bool,
}

pub(super) fn next(bytes: &[u8], from: usize) -> Option<Found> {
    let start = lex::skip_blanks(bytes, from);
    bytes.get(start)?;
    if starts_game(bytes, start) {
        let mut scan = Scan { bytes, at: start, end: start, needs_more: false };
        scan.game();
        return Some(Found { start, end: scan.end, is_game: true, needs_more: scan.needs_more });
    }
    let mut at = start;
    loop {
        let line = &bytes[at..lex::line_end(bytes, at)];
        let joined_game =
            memchr::memmem::find(&line[1..], b"[Event \"").filter(|_| !b"%;".contains(&line[0]));
        let end = at + joined_game.map_or(line.len(), |offset| offset + 1);
        at = lex::skip_blanks(bytes, end);
        if at == bytes.len() || starts_game(bytes, at) {
            return Some(Found { start, end, is_game: false, needs_more: false });
        }
    }
}

fn starts_game(bytes: &[u8], at: usize) -> bool {
    match bytes[at] {
        b'[' => lex::tag_at(bytes, at).is_some_and(|tag| tag.quoted || is_roster(&bytes[tag.name])),
        b'{' => after_comments(bytes, at).is_some_and(|next| bytes[next] != b'{' && starts_game(bytes, next)),
        b'%' | b';' => false,
        _ => lex::is_movetext(bytes, at) && !lex::is_title_with_moves(bytes, at),
    }
}

/// Where the text goes on after a few closed comments.
fn after_comments(bytes: &[u8], mut at: usize) -> Option<usize> {
    for _ in 0..16 {
        if *bytes.get(at)? != b'{' {
            break;
        }
        let close = at + 1 + memchr::memchr2(b'{', b'}', &bytes[at + 1..])?;
        at = lex::skip_blanks(bytes, (bytes[close] == b'}').then_some(close + 1)?);
    }
    bytes.get(at).map(|_| at)
}

fn roster_index(name: &[u8]) -> Option<usize> {
    crate::game::ROSTER.iter().position(|(own, _)| own.as_bytes().eq_ignore_ascii_case(name))
}

fn is_roster(name: &[u8]) -> bool {
    roster_index(name).is_some()
}

/// The bytes at which a run of plain moves could end.
const STOPS: [bool; 256] = {
    let mut stops = [false; 256];
    let listed = b"\n\r{;[()*-/:\x96\x97\xbd\xe2";
    let mut index = 0;
    while index < listed.len() {
        stops[listed[index] as usize] = true;
        index += 1;
    }
    stops
};

struct Scan<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The end of what certainly belongs to the game.
    end: usize,
    needs_more: bool,
}

impl Scan<'_> {
    fn game(&mut self) {
        if self.tags() {
            while self.moves() && self.goes_on_after_result() {}
        }
    }

    fn blank_line_since_end(&self) -> bool {
        lex::count_lines(&self.bytes[self.end..self.at]) > 1
    }

    fn take(&mut self, end: usize) {
        (self.at, self.end) = (end, end);
    }

    /// Takes a comment, and tells whether it was closed.
    fn comment(&mut self) -> bool {
        match lex::comment_end(self.bytes, self.at) {
            CommentEnd::Closed(end) => self.take(end),
            CommentEnd::Open { end, certain } => {
                self.needs_more = !certain;
                self.take(self.at + self.bytes[self.at..end].trim_ascii_end().len());
                return false;
            }
        }
        true
    }

    /// Takes the tags and whatever stands among them, and tells whether moves follow.
    fn tags(&mut self) -> bool {
        let (mut seen, mut previous) = (0u8, None);
        loop {
            self.at = lex::skip_blanks(self.bytes, self.at);
            match self.bytes.get(self.at) {
                None => return false,
                Some(b'[') => {
                    let Some(tag) = lex::tag_at(self.bytes, self.at) else { return true };
                    let index = roster_index(&self.bytes[tag.name]);
                    // A game of tags alone ends where the roster starts over.
                    if index.is_some_and(|index| seen & 1 << index != 0)
                        && (self.blank_line_since_end() || (index == Some(0) && previous != index))
                    {
                        return false;
                    }
                    seen |= index.map_or(0, |index| 1 << index);
                    previous = index;
                    self.take(tag.end);
                }
                Some(b'{') if self.comment() => {}
                Some(b'{') => return false,
                Some(b';') => self.take(lex::line_end(self.bytes, self.at)),
                Some(b'1') if self.bytes.get(self.at + 1) == Some(&b'.') => return true,
                Some(&first) if first == b'%' || lex::is_banner(self.bytes, self.at) => {
                    self.at = lex::line_end(self.bytes, self.at);
                }
                Some(_) => return true,
            }
        }
    }

    /// Takes movetext, and tells whether a result ended it.
    fn moves(&mut self) -> bool {
        let (bytes, mut unseen) = (self.bytes, self.at);
        let mut depth = 0usize;
        loop {
            let run = bytes[self.at..].iter().position(|&byte| STOPS[usize::from(byte)]);
            let stop = run.map_or(bytes.len(), |run| self.at + run);
            match bytes[self.at..stop].trim_ascii_end().len() {
                0 => self.at = stop,
                len => (self.end, self.at) = (self.at + len, stop),
            }
            match bytes.get(stop) {
                None => return false,
                Some(b'\n' | b'\r') if self.next_line(&mut unseen, depth) => {}
                Some(b'{') if self.comment() => {}
                Some(b'\n' | b'\r' | b'{') => return false,
                Some(b'[') if starts_game(bytes, stop) => return false,
                Some(b';') => self.take(lex::line_end(bytes, stop)),
                Some(b'(') => (depth, _) = (depth + 1, self.take(stop + 1)),
                Some(b')') => (depth, _) = (depth.saturating_sub(1), self.take(stop + 1)),
                Some(_) => match self.result_around(stop).filter(|_| depth == 0) {
                    Some(end) => {
                        self.take(end);
                        return true;
                    }
                    None => self.take(stop + 1),
                },
            }
        }
    }

    /// The end of the result that the byte at `stop` is part of.
    fn result_around(&self, stop: usize) -> Option<usize> {
        (stop.saturating_sub(3)..=stop).find_map(|start| {
            let (_, len) = lex::result_at(&self.bytes[start..])?;
            let inside_word = start > 0 && self.bytes[start - 1].is_ascii_alphanumeric();
            (start + len > stop && !inside_word).then_some(start + len)
        })
    }

    /// Goes to the next line that holds anything, and tells whether the game goes on there. A second
    /// first move starts a new game, once a move 2 stands in the text from `unseen` on.
    fn next_line(&mut self, unseen: &mut usize, depth: usize) -> bool {
        let bytes = self.bytes;
        let mut after_banner = false;
        loop {
            self.at = lex::skip_blanks(bytes, self.at);
            let maybe_banner = match &bytes[self.at..] {
                [] => return false,
                [b'%', ..] => true,
                [b'1', b'.', ..] if depth == 0 && opens_game(&bytes[self.at..]) => {
                    let unseen = std::mem::replace(unseen, self.end).min(self.end)..self.end;
                    return !(memchr::memmem::find(&bytes[unseen], b"2.").is_some()
                        || self.blank_line_since_end());
                }
                [b'=' | b'*' | b'-' | b'_' | b'#', ..] => lex::is_banner(bytes, self.at),
                _ => (after_banner || self.blank_line_since_end()) && lex::is_banner(bytes, self.at),
            };
            if !maybe_banner {
                return true;
            }
            after_banner = true;
            self.at = lex::line_end(bytes, self.at);
        }
    }

    /// Takes the comments that follow a result, and tells whether more of this game does.
    fn goes_on_after_result(&mut self) -> bool {
        loop {
            self.at = lex::skip_blanks(self.bytes, self.at);
            let rest = &self.bytes[self.at..];
            let same_line = || lex::count_lines(&self.bytes[self.end..self.at]) == 0;
            match rest {
                [] | [b'[' | b'%', ..] => return false,
                [b'{', ..] => {
                    let introduces_next = self.blank_line_since_end() && starts_game(self.bytes, self.at);
                    if introduces_next || !self.comment() {
                        return false;
                    }
                }
                [b';', ..] if same_line() => self.take(lex::line_end(self.bytes, self.at)),
                [b'(' | b')' | b'$', ..] if same_line() => return true,
                _ if lex::result_at(rest).is_some() => {
                    return same_line() && !lex::is_banner(self.bytes, self.at);
                }
                // Numbered on from an earlier move, so the result stood too early.
                [b'1'..=b'9', ..] => return !opens_game(rest) && lex::is_movetext(self.bytes, self.at),
                _ => {
                    return same_line()
                        && !opens_game(rest)
                        && lex::is_movetext(self.bytes, self.at)
                        && !is_long_line(rest);
                }
            }
        }
    }
}

/// Whether the text starts with White's first move number.
fn opens_game(text: &[u8]) -> bool {
    let after_number = text.strip_prefix(b"1.").or_else(|| text.strip_prefix(b"1 "));
    after_number
        .is_some_and(|rest| !matches!(rest.trim_ascii_start(), [b'.' | 0x85, ..] | [0xe2, 0x80, 0xa6, ..]))
}

/// More than a stray move or two: a game of its own, written without numbers.
fn is_long_line(text: &[u8]) -> bool {
    text.iter().take_while(|byte| !b"\r\n".contains(byte)).nth(16).is_some()
}
