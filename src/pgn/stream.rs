//! Cuts a stream into batches of whole games, in bounded memory.

use std::io::{self, Read};

use super::{Batch, Origin, Piece, PieceKind, lex, limits::GAME_BYTES, split};

/// A game is taken only with this much text after it, which is more than splitting looks ahead.
const MARGIN: usize = 4096;
const OVERSIZE_KEPT: usize = 4096;

/// What can come after the text in the buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    /// The input ends.
    Nothing,
    /// More text, which a larger buffer could take in.
    Readable,
    /// More text, but the buffer is as large as it may be.
    OutOfReach,
}

/// A stream, and the bytes that have been read from it but not yet handed on.
pub(super) struct ReadAhead<'a> {
    input: Box<dyn Read + Send + 'a>,
    pub(super) buffer: Vec<u8>,
    pub(super) has_ended: bool,
    /// Held back until the games before it are out.
    pub(super) failure: Option<io::Error>,
}

impl<'a> ReadAhead<'a> {
    pub(super) fn new(input: impl Read + Send + 'a) -> Self {
        Self { input: Box::new(input), buffer: Vec::new(), has_ended: false, failure: None }
    }

    pub(super) fn fill(&mut self, wanted: usize) {
        let missing = wanted.saturating_sub(self.buffer.len());
        if self.has_ended || missing == 0 {
            return;
        }
        self.buffer.reserve_exact(missing);
        match self.input.by_ref().take(missing as u64).read_to_end(&mut self.buffer) {
            Ok(read) => self.has_ended = read < missing,
            Err(error) => {
                self.has_ended = true;
                self.failure = Some(error);
            }
        }
    }
}

pub(crate) struct Batches<'a> {
    ahead: ReadAhead<'a>,
    batch_bytes: usize,
    origin: Origin,
    games: usize,
}

impl<'a> Batches<'a> {
    pub(crate) fn new(input: impl Read + Send + 'a) -> Self {
        Self { ahead: ReadAhead::new(input), batch_bytes: 256 << 10, origin: Origin::START, games: 0 }
    }

    pub(crate) fn of_size(self, batch_bytes: usize) -> Self {
        Self { batch_bytes, ..self }
    }

    fn cut(&mut self, len: usize, pieces: Vec<Piece>) -> Batch {
        let rest = self.ahead.buffer.split_off(len);
        let bytes = std::mem::replace(&mut self.ahead.buffer, rest);
        let origin = self.origin;
        self.origin = origin.after(&bytes);
        self.games += pieces.iter().filter(|piece| piece.kind != PieceKind::Skipped).count();
        Batch { span: len as u64, bytes, origin, pieces }
    }

    /// The pieces that no later byte can change.
    fn settled(&self, bytes: &[u8], rest: Rest) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut at = 0;
        let mut number = self.games + 1;
        while let Some(found) = split::next(bytes, at) {
            let has_margin = lex::skip_blanks(bytes, found.end) + MARGIN < bytes.len();
            let is_settled = match rest {
                Rest::Nothing => true,
                // A full buffer must give up its first piece, even if that ends in an open comment.
                Rest::OutOfReach if pieces.is_empty() => has_margin || !found.is_game,
                Rest::OutOfReach | Rest::Readable => has_margin && !found.needs_more,
            };
            if !is_settled {
                break;
            }
            let kind = if !found.is_game {
                PieceKind::Skipped
            } else if found.end - found.start > GAME_BYTES {
                PieceKind::Oversize
            } else {
                PieceKind::Game
            };
            pieces.push(Piece { kind, range: found.start..found.end, number });
            number += usize::from(found.is_game);
            at = found.end;
        }
        pieces
    }

    /// Passes over a game that fills the whole buffer, up to the next `Event` tag.
    fn oversize(&mut self, start: usize) -> Batch {
        let piece =
            Piece { kind: PieceKind::Oversize, range: start..start + OVERSIZE_KEPT, number: self.games + 1 };
        let mut batch = self.cut(piece.range.end, vec![piece]);
        loop {
            self.ahead.fill(1 << 20);
            let bytes = &self.ahead.buffer[..];
            let mut events = memchr::memmem::find_iter(bytes, b"[Event ");
            let next_game = events.find(|&at| at > 0 && lex::starts_line(bytes, at));
            // The tail stays for the next round, but a CRLF is never cut in two.
            let tail = bytes.len().saturating_sub(16);
            let tail = tail - usize::from(tail > 0 && bytes[tail - 1] == b'\r');
            let len = next_game.unwrap_or(if self.ahead.has_ended { bytes.len() } else { tail });
            batch.span += self.cut(len, Vec::new()).span;
            if next_game.is_some() || self.ahead.has_ended {
                return batch;
            }
        }
    }
}

/// Text has next to no control bytes; one in nine of random or compressed bytes is one.
fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(2048)];
    let controls = sample.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
    controls > 2 && controls * 25 > sample.len() && memchr::memmem::find(sample, b"[Event ").is_none()
}

/// Why the bytes cannot be split, if they cannot. UTF-16 is turned into UTF-8 on its way here, but
/// only where a whole file is in it.
fn refusal(bytes: &[u8], is_start: bool) -> Option<&'static str> {
    // The first is a tag's end in UTF-16. The others are `[Event` in bytes, read as UTF-16.
    const MIXED_UP: [&str; 3] = ["\"\0]\0", "䕛敶瑮", "孅癥湴"];
    if MIXED_UP.iter().any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some()) {
        return Some(
            "it has UTF-16 that is joined to other text, or unmarked: convert each part with --encoding utf-16le",
        );
    }
    (is_start && is_binary(bytes)).then_some("this is binary data, not PGN")
}

impl Iterator for Batches<'_> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<io::Result<Batch>> {
        let mut wanted = self.batch_bytes;
        loop {
            self.ahead.fill(wanted);
            if self.ahead.buffer.is_empty() {
                return self.ahead.failure.take().map(Err);
            }
            if let Some(why) = refusal(&self.ahead.buffer, self.origin.offset == 0) {
                self.ahead.buffer = Vec::new();
                self.ahead.has_ended = true;
                return Some(Err(io::Error::new(io::ErrorKind::InvalidData, why)));
            }
            let most = GAME_BYTES + 4 * MARGIN;
            let rest = if self.ahead.has_ended {
                Rest::Nothing
            } else if wanted < most {
                Rest::Readable
            } else {
                Rest::OutOfReach
            };
            let pieces = self.settled(&self.ahead.buffer, rest);
            let end = match pieces.last() {
                _ if rest == Rest::Nothing => self.ahead.buffer.len(),
                Some(last) => last.range.end,
                None if rest == Rest::Readable => {
                    wanted = (wanted * 4).min(most);
                    continue;
                }
                None => match split::next(&self.ahead.buffer, 0) {
                    Some(found) if found.start > MARGIN => found.start,
                    Some(found) if found.end + MARGIN < GAME_BYTES => {
                        // Only blanks follow it.
                        let pieces = self.settled(&self.ahead.buffer[..found.end], Rest::Nothing);
                        return Some(Ok(self.cut(found.end, pieces)));
                    }
                    Some(found) => return Some(Ok(self.oversize(found.start))),
                    None => self.ahead.buffer.len(),
                },
            };
            return Some(Ok(self.cut(end, pieces)));
        }
    }
}
