//! Follows one game from its first byte to its last, without reading its moves.

use super::{Found, roster_index, starts_game};
use crate::pgn::lex::{self, CommentEnd};

/// The bytes at which a run of plain moves could end.
const STOPS: [bool; 256] = {
    let mut stops = [false; 256];
    let listed = b"\n\r{;[]()*-/:`<\x96\x97\xbd\xe2";
    let mut index = 0;
    while index < listed.len() {
        stops[listed[index] as usize] = true;
        index += 1;
    }
    stops
};

pub(super) fn game_at(bytes: &[u8], start: usize) -> Found {
    let mut scan = Scan { bytes, at: start, end: start, needs_more: false };
    let mut next = scan.tags();
    while next == Next::Moves {
        next = scan.moves();
    }
    Found { start, end: scan.end, is_game: true, needs_more: scan.needs_more }
}

/// What follows the part of a game that was just taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Moves,
    End,
}

impl Next {
    fn moves_if(goes_on: bool) -> Self {
        if goes_on { Self::Moves } else { Self::End }
    }
}

struct Scan<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The end of what certainly belongs to the game.
    end: usize,
    needs_more: bool,
}

impl Scan<'_> {
    fn is_after_blank_line(&self) -> bool {
        lex::count_lines(&self.bytes[self.end..self.at]) > 1
    }

    fn is_on_same_line(&self) -> bool {
        lex::count_lines(&self.bytes[self.end..self.at]) == 0
    }

    fn take(&mut self, end: usize) {
        self.at = end;
        self.end = end;
    }

    /// Takes a comment. One that is never closed ends the game.
    fn comment(&mut self) -> Next {
        match lex::comment_end(self.bytes, self.at) {
            CommentEnd::Closed(end) => {
                self.take(end);
                Next::Moves
            }
            CommentEnd::Open { end, is_certain } => {
                self.needs_more = !is_certain;
                self.take(self.at + self.bytes[self.at..end].trim_ascii_end().len());
                Next::End
            }
        }
    }

    /// Takes the tags and whatever stands among them.
    fn tags(&mut self) -> Next {
        let mut roster_seen = 0u8;
        let mut previous = None;
        loop {
            self.at = lex::skip_blanks(self.bytes, self.at);
            match self.bytes[self.at..] {
                [] => return Next::End,
                [b'[', ..] => {
                    let Some(tag) = lex::tag_at(self.bytes, self.at) else { return Next::Moves };
                    let index = roster_index(&self.bytes[tag.name]);
                    let bit = index.map_or(0, |index| 1 << index);
                    // A game of tags alone ends where the roster starts over.
                    let is_event_after_others = index == Some(0) && previous != index;
                    if roster_seen & bit != 0 && (self.is_after_blank_line() || is_event_after_others) {
                        return Next::End;
                    }
                    roster_seen |= bit;
                    previous = index;
                    self.take(tag.end);
                }
                [b'{', ..] => {
                    if self.comment() == Next::End {
                        return Next::End;
                    }
                }
                [b';', ..] => self.take(lex::line_end(self.bytes, self.at)),
                [b'1', b'.', ..] => return Next::Moves,
                [first, ..] => match lex::fen_line(self.bytes, self.at) {
                    Some(fen) => self.take(fen.end),
                    None if first == b'%' || lex::is_banner(self.bytes, self.at) => {
                        self.at = lex::line_end(self.bytes, self.at);
                    }
                    None => return Next::Moves,
                },
            }
        }
    }

    /// Takes movetext up to a result, and the comments after that.
    fn moves(&mut self) -> Next {
        let bytes = self.bytes;
        let start = self.at;
        let mut unsearched = self.at;
        let mut depth = 0usize;
        loop {
            let run = bytes[self.at..].iter().position(|&byte| STOPS[usize::from(byte)]);
            let stop = run.map_or(bytes.len(), |run| self.at + run);
            let text_len = bytes[self.at..stop].trim_ascii_end().len();
            if text_len > 0 {
                self.end = self.at + text_len;
            }
            self.at = stop;
            match bytes.get(stop) {
                None => return Next::End,
                Some(b'\n' | b'\r') => {
                    if self.next_line(&mut unsearched, depth) == Next::End {
                        return Next::End;
                    }
                }
                Some(b'{') => {
                    if self.comment() == Next::End {
                        return Next::End;
                    }
                }
                Some(b'[') if starts_game(bytes, stop) => return Next::End,
                Some(b'[' | b'<' | b'`') if stop > start && lex::fence_len(&bytes[stop..]).is_some() => {
                    return Next::End;
                }
                // Books part the variations in a bracket with semicolons.
                Some(b';')
                    if depth > 0
                        && lex::is_movetext(bytes, stop + 1)
                        && (lex::is_among_moves(bytes, stop) || self.is_in_square_brackets()) =>
                {
                    self.take(stop + 1);
                }
                Some(b';') => self.take(lex::line_end(bytes, stop)),
                Some(b'(' | b'[') => {
                    depth += 1;
                    self.take(stop + 1);
                }
                Some(b')' | b']') => {
                    depth = depth.saturating_sub(1);
                    self.take(stop + 1);
                }
                Some(&byte) => {
                    if depth == 0
                        && let Some(end) = self.result_around(stop)
                    {
                        self.take(end);
                        return self.after_result();
                    }
                    if byte == b'/'
                        && let Some(fen) = self.fen_line_around(stop).filter(|&fen| fen > start)
                    {
                        self.end = bytes[..fen].trim_ascii_end().len();
                        return Next::End;
                    }
                    self.take(stop + 1);
                }
            }
        }
    }

    /// Whether a `]` is the first closing bracket ahead.
    fn is_in_square_brackets(&self) -> bool {
        let mut depth = 0usize;
        for &byte in self.bytes[self.at..].iter().take(2000) {
            match byte {
                b'(' | b'[' => depth += 1,
                b')' | b']' if depth == 0 => return byte == b']',
                b')' | b']' => depth -= 1,
                _ => {}
            }
        }
        false
    }

    /// The end of the result that the byte at `stop` is part of.
    fn result_around(&self, stop: usize) -> Option<usize> {
        (stop.saturating_sub(3)..=stop).find_map(|start| {
            let (_, len) = lex::result_at(&self.bytes[start..])?;
            let is_inside_word = start > 0 && self.bytes[start - 1].is_ascii_alphanumeric();
            (start + len > stop && !is_inside_word).then_some(start + len)
        })
    }

    /// The start of the line whose FEN has its first slash at `slash`.
    fn fen_line_around(&self, slash: usize) -> Option<usize> {
        let near = slash.saturating_sub(20);
        let line_end = near + memchr::memrchr2(b'\n', b'\r', &self.bytes[near..slash])?;
        let start = lex::skip_blanks(self.bytes, line_end);
        lex::fen_line(self.bytes, start).map(|_| start)
    }

    /// Goes to the next line that holds anything. A second first move starts a new game, once this
    /// one has a move 2; `unsearched` is where the search for that goes on.
    fn next_line(&mut self, unsearched: &mut usize, depth: usize) -> Next {
        let bytes = self.bytes;
        let mut is_after_banner = false;
        loop {
            self.at = lex::skip_blanks(bytes, self.at);
            let is_passed_over = match &bytes[self.at..] {
                [] => return Next::End,
                [b'%', ..] => true,
                rest @ [b'1', b'.', ..] if depth == 0 && opens_game(rest) => {
                    let from = std::mem::replace(unsearched, self.end).min(self.end);
                    let has_second_move = memchr::memmem::find(&bytes[from..self.end], b"2.").is_some();
                    return Next::moves_if(!has_second_move && !self.is_after_blank_line());
                }
                [b'=' | b'*' | b'-' | b'_' | b'#', ..] => lex::is_banner(bytes, self.at),
                _ if !is_after_banner && !self.is_after_blank_line() => false,
                _ if lex::fen_line(bytes, self.at).is_some() => return Next::End,
                _ => lex::is_banner(bytes, self.at),
            };
            if !is_passed_over {
                return Next::Moves;
            }
            is_after_banner = true;
            self.at = lex::line_end(bytes, self.at);
        }
    }

    /// Takes the comments that follow a result.
    fn after_result(&mut self) -> Next {
        let bytes = self.bytes;
        loop {
            self.at = lex::skip_blanks(bytes, self.at);
            let rest = &bytes[self.at..];
            let goes_on = match rest {
                [] | [b'[' | b'%', ..] => false,
                [b'{', ..] => {
                    let introduces_next = self.is_after_blank_line() && starts_game(bytes, self.at);
                    if introduces_next || self.comment() == Next::End {
                        return Next::End;
                    }
                    continue;
                }
                [b';', ..] if self.is_on_same_line() => {
                    self.take(lex::line_end(bytes, self.at));
                    continue;
                }
                [b'(' | b')' | b'$', ..] if self.is_on_same_line() => true,
                _ if lex::result_at(rest).is_some() => {
                    self.is_on_same_line() && !lex::is_banner(bytes, self.at)
                }
                _ if opens_game(rest)
                    || !lex::is_movetext(bytes, self.at)
                    || lex::fen_line(bytes, self.at).is_some() =>
                {
                    false
                }
                // Numbered on from an earlier move, so the result stood too early.
                [b'1'..=b'9', ..] => true,
                _ => self.is_on_same_line() && !is_long_line(rest),
            };
            return Next::moves_if(goes_on);
        }
    }
}

/// Whether the text starts with White's first move number.
fn opens_game(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"1.").or_else(|| text.strip_prefix(b"1 ")) else { return false };
    let has_ellipsis = matches!(rest.trim_ascii_start(), [b'.' | 0x85, ..] | [0xe2, 0x80, 0xa6, ..]);
    !has_ellipsis
}

/// More than a stray move or two: a game of its own, written without numbers.
fn is_long_line(text: &[u8]) -> bool {
    text.iter().take_while(|byte| !b"\r\n".contains(byte)).nth(16).is_some()
}
