//! Saving games: copy the untouched bytes, splice in the changed games, and check the result.

use std::{
    io::{self, BufWriter, Read, Seek, Write},
    ops::Range,
    path::Path,
};

use super::{Expected, Fingerprint, SaveError, Text, write::draft_for};
use crate::pgn::{Batches, Encoding, ReadOptions, Width, read_text};

/// Enough of a file's start to hold a line end.
const START_BYTES: u64 = 4096;
/// Enough of a file's end to hold its last line ends.
const TAIL_BYTES: u64 = 512;

/// The file that the games came from.
pub(crate) struct Original {
    pub(crate) text: Text,
    pub(crate) games: usize,
    pub(crate) len: u64,
    /// The width of its last stretch, which added games continue.
    pub(crate) last_width: Width,
}

/// A stored game's bytes, and the PGN to put there; none removes it.
pub(crate) struct Splice {
    pub(crate) range: Range<u64>,
    pub(crate) width: Width,
    pub(crate) pgn: Option<String>,
}

#[derive(Default)]
pub(crate) struct Rewrite {
    pub(crate) original: Option<Original>,
    /// In file order.
    pub(crate) splices: Vec<Splice>,
    pub(crate) added: Vec<String>,
    /// Converts the whole file, for text that its own encoding cannot hold.
    pub(crate) as_utf8: bool,
    /// How the original was read.
    pub(crate) options: ReadOptions,
}

/// Refuses the text of a game that is past a limit of the reader, or would not read as one game.
pub(crate) fn check_readable(pgn: &str) -> Result<(), SaveError> {
    match read_text(pgn).as_slice() {
        [reading, ..] if reading.refused => {
            Err(SaveError::Unreadable(reading.first_error().unwrap_or_default()))
        }
        [_] => Ok(()),
        _ => Err(SaveError::Miscounted),
    }
}

impl Rewrite {
    /// Writes all the games to `path`, and returns the new file's fingerprint.
    pub(crate) fn save(&self, path: &Path, expected: &Expected) -> Result<Fingerprint, SaveError> {
        let mut draft = draft_for(path, expected)?;
        let replacements = self.splices.iter().filter_map(|splice| splice.pgn.as_ref());
        for pgn in replacements.chain(&self.added) {
            check_readable(pgn)?;
        }
        let mut out = BufWriter::with_capacity(1 << 20, draft.file());
        self.write(&mut out)?;
        out.flush()?;
        drop(out);
        // Untidy neighbours may lean on the game between them to stay apart.
        draft.file().rewind()?;
        let mut found = 0;
        let options = if self.as_utf8 { ReadOptions::default() } else { self.options };
        for batch in Batches::new(draft.file()).with_options(options) {
            found += batch?.games().count();
        }
        if found != self.games() {
            return Err(SaveError::Miscounted);
        }
        draft.commit(expected)
    }

    /// How many games the new file has.
    fn games(&self) -> usize {
        let stored = self.original.as_ref().map_or(0, |original| original.games);
        let removed = self.splices.iter().filter(|splice| splice.pgn.is_none()).count();
        stored + self.added.len() - removed
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), SaveError> {
        let Some(original) = &self.original else {
            return Ok(out.write_all(self.added.join("\n").as_bytes())?);
        };
        let mut copied = 0;
        for splice in &self.splices {
            self.copy(&original.text, copied..splice.range.start, out)?;
            copied = splice.range.end;
            if let Some(pgn) = &splice.pgn {
                let old = original.text.bytes(splice.range.clone())?;
                out.write_all(&self.encoded(pgn.trim_end(), &old, splice.width, original)?)?;
            }
        }
        self.copy(&original.text, copied..original.len, out)?;
        if !self.added.is_empty() {
            let width = original.last_width;
            let tail = original.text.bytes(original.len.saturating_sub(TAIL_BYTES)..original.len)?;
            let narrow = width.narrow(&tail);
            let breaks = narrow.iter().rev().take_while(|byte| b"\r\n".contains(byte));
            let gap = "\n".repeat(2usize.saturating_sub(breaks.filter(|&&byte| byte == b'\n').count()));
            // Only its line ends count: a tail may start in the middle of a character.
            let layout: Vec<_> =
                tail.iter().copied().filter(|byte| byte.is_ascii() || width != Width::Bytes).collect();
            out.write_all(&self.encoded(&(gap + &self.added.join("\n")), &layout, width, original)?)?;
        }
        Ok(original.text.check_unchanged()?)
    }

    fn copy(&self, text: &Text, range: Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        let mut untouched = text.reader(range.start).take(range.end - range.start);
        if !self.as_utf8 {
            return io::copy(&mut untouched, out).map(drop);
        }
        for batch in Batches::new(untouched).with_options(self.options) {
            let batch = batch?;
            if batch.span != batch.bytes.len() as u64 {
                return Err(io::Error::other("it holds a game too large to convert"));
            }
            let ends = batch.pieces.iter().map(|piece| piece.range.end).chain([batch.bytes.len()]);
            let mut start = 0;
            for end in ends {
                out.write_all(self.options.decode(&batch.bytes[start..end], batch.width).0.as_bytes())?;
                start = end;
            }
        }
        Ok(())
    }

    /// New text in the encoding and line ends of the `old` bytes, or else of their file.
    fn encoded(
        &self,
        pgn: &str,
        old: &[u8],
        width: Width,
        original: &Original,
    ) -> Result<Vec<u8>, SaveError> {
        let (old_text, own) = self.options.decode(old, width);
        let file_start = original.text.bytes(0..original.len.min(START_BYTES) & !1)?;
        let line_end = line_end(&old_text)
            .or_else(|| line_end(&self.options.decode(&file_start, width).0))
            .unwrap_or("\n");
        let encoding = if self.as_utf8 {
            Encoding::Utf8
        } else if width != Width::Bytes
            || self.options.encoding.is_some()
            || !old_text.is_ascii()
            || pgn.is_ascii()
        {
            own
        } else {
            file_encoding(&original.text)
        };
        encoding.encode(&pgn.replace('\n', line_end)).ok_or(SaveError::Encoding(encoding))
    }
}

fn line_end(text: &str) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end))
}

/// The encoding of the first text that is not plain ASCII.
fn file_encoding(text: &Text) -> Encoding {
    let mut batches = Batches::new(text.reader(0)).flatten();
    let telling = batches.find(|batch| batch.width == Width::Bytes && !batch.bytes.is_ascii());
    let encoding = telling.and_then(|batch| {
        let piece = batch.pieces.iter().find(|piece| !batch.bytes[piece.range.clone()].is_ascii())?;
        Some(batch.decode(piece, ReadOptions::default()).1)
    });
    encoding.unwrap_or(Encoding::Utf8)
}
