//! Cuts a stream into batches of whole games, in bounded memory.

use std::io::{self, Read};

use super::{Batch, Encoding, Origin, Piece, PieceKind, ReadOptions, Width, limits::GAME_BYTES, split};

/// A game is taken only with this much text after it, which is more than splitting looks ahead.
const MARGIN: usize = 4096;
const OVERSIZE_KEPT: usize = 4096;

/// What can come after the text in the buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    /// The input ends, or goes on in another width.
    Nothing,
    /// More text, which a larger buffer could take in.
    Readable,
    /// More text, but the buffer is as large as it may be.
    OutOfReach,
}

pub(crate) struct Batches<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    batch_bytes: usize,
    origin: Origin,
    /// None at the start of a file, or where one of another width was joined on.
    width: Option<Width>,
    encoding: Option<Encoding>,
    games: usize,
    ended: bool,
    /// Held back until the games before it are out.
    failure: Option<io::Error>,
}

impl<'a> Batches<'a> {
    pub(crate) fn new(input: impl Read + Send + 'a) -> Self {
        Self {
            input: Box::new(input),
            buffer: Vec::new(),
            batch_bytes: 256 << 10,
            origin: Origin::START,
            width: None,
            encoding: None,
            games: 0,
            ended: false,
            failure: None,
        }
    }

    pub(crate) fn of_size(self, batch_bytes: usize) -> Self {
        Self { batch_bytes, ..self }
    }

    /// Finds games in the encoding that the user named, if any.
    pub(crate) fn with_options(self, options: ReadOptions) -> Self {
        Self { encoding: options.encoding, ..self }
    }

    /// The width of the text at the start of the buffer.
    fn current_width(&mut self) -> Width {
        let named = self.encoding.map(Encoding::width).filter(|_| self.origin.offset == 0);
        *self.width.get_or_insert_with(|| match Width::sniff(&self.buffer) {
            Width::Bytes => named.unwrap_or_default(),
            wide => wide,
        })
    }

    fn fill(&mut self, wanted: usize) {
        let missing = wanted.saturating_sub(self.buffer.len());
        if self.ended || missing == 0 {
            return;
        }
        self.buffer.reserve_exact(missing);
        match self.input.by_ref().take(missing as u64).read_to_end(&mut self.buffer) {
            Ok(read) => self.ended = read < missing,
            Err(error) => {
                self.ended = true;
                self.failure = Some(error);
            }
        }
    }

    fn cut(&mut self, len: usize, width: Width, pieces: Vec<Piece>) -> Batch {
        let rest = self.buffer.split_off(len);
        let bytes = std::mem::replace(&mut self.buffer, rest);
        let origin = self.origin;
        self.origin = origin.after(&bytes, width);
        self.games += pieces.iter().filter(|piece| piece.kind != PieceKind::Skipped).count();
        Batch { span: len as u64, bytes, origin, width, pieces }
    }

    /// The pieces that no later byte can change.
    fn settled(&self, narrow: &[u8], unit: usize, rest: Rest) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut at = 0;
        let mut number = self.games + 1;
        while let Some(found) = split::next(narrow, at) {
            let has_margin = super::lex::skip_blanks(narrow, found.end) + MARGIN < narrow.len();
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
            pieces.push(Piece { kind, range: found.start * unit..found.end * unit, number });
            number += usize::from(found.is_game);
            at = found.end;
        }
        pieces
    }

    /// Passes over a game that fills the whole buffer, up to the next `Event` tag.
    fn oversize(&mut self, width: Width, start: usize) -> Batch {
        let piece =
            Piece { kind: PieceKind::Oversize, range: start..start + OVERSIZE_KEPT, number: self.games + 1 };
        let mut batch = self.cut(piece.range.end, width, vec![piece]);
        loop {
            self.fill(1 << 20);
            let narrow = width.narrow(&self.buffer);
            let mut events = memchr::memmem::find_iter(&narrow, b"[Event ");
            let next_game = events.find(|&at| at > 0 && super::lex::starts_line(&narrow, at));
            // The tail stays for the next round, but a CRLF is never cut in two.
            let tail = narrow.len().saturating_sub(16);
            let tail = tail - usize::from(tail > 0 && narrow[tail - 1] == b'\r');
            let len = next_game.unwrap_or(if self.ended { narrow.len() } else { tail }) * width.unit();
            batch.span += self.cut(len, width, Vec::new()).span;
            if next_game.is_some() || self.ended {
                return batch;
            }
        }
    }
}

/// Text has next to no control bytes; one in nine of random or compressed bytes is one.
fn is_binary(narrow: &[u8]) -> bool {
    let sample = &narrow[..narrow.len().min(2048)];
    let controls = sample.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count();
    controls > 2 && controls * 25 > sample.len() && memchr::memmem::find(sample, b"[Event ").is_none()
}

impl Iterator for Batches<'_> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<io::Result<Batch>> {
        let mut wanted = self.batch_bytes;
        loop {
            self.fill(wanted);
            if self.buffer.is_empty() {
                return self.failure.take().map(Err);
            }
            let width = self.current_width();
            let unit = width.unit();
            let joint = width.end_in(&self.buffer);
            let len = joint.unwrap_or(self.buffer.len());
            let mut narrow = width.narrow(&self.buffer[..len]);
            if let Some(encoding) = self.encoding {
                narrow = encoding.masked(narrow);
            }
            if self.origin.offset == 0 && is_binary(&narrow) {
                self.buffer = Vec::new();
                self.ended = true;
                return Some(Err(io::Error::new(io::ErrorKind::InvalidData, "this is binary data, not PGN")));
            }
            let most = (GAME_BYTES + 4 * MARGIN) * unit;
            let rest = if joint.is_some() || self.ended {
                Rest::Nothing
            } else if wanted < most {
                Rest::Readable
            } else {
                Rest::OutOfReach
            };
            let pieces = self.settled(&narrow, unit, rest);
            let end = match pieces.last() {
                _ if rest == Rest::Nothing => len,
                Some(last) => last.range.end,
                None if rest == Rest::Readable => {
                    wanted = (wanted * 4).min(most);
                    continue;
                }
                None => match split::next(&narrow, 0) {
                    Some(found) if found.start > MARGIN => found.start * unit,
                    Some(found) if found.end + MARGIN < GAME_BYTES => {
                        // Only blanks follow it.
                        let pieces = self.settled(&narrow[..found.end], unit, Rest::Nothing);
                        return Some(Ok(self.cut(found.end * unit, width, pieces)));
                    }
                    Some(found) => return Some(Ok(self.oversize(width, found.start * unit))),
                    None => narrow.len() * unit,
                },
            };
            if joint.is_some() {
                self.width = None;
            }
            return Some(Ok(self.cut(end, width, pieces)));
        }
    }
}
