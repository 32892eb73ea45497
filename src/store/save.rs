//! Saving games: copy the untouched bytes, splice in the changed games, and check the result.

use std::{
    io::{self, Read, Seek, Write},
    ops::Range,
    path::Path,
    sync::Arc,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Expected, Fingerprint, SaveError, Text, write::draft_for};
use crate::pgn::{Batches, ReadOptions, encode, read_text};

/// Enough of a file's start to hold a line end.
const START_BYTES: u64 = 4096;
/// Enough of a file's end to hold its last line ends.
const TAIL_BYTES: u64 = 512;

/// The file that the games came from.
pub(crate) struct Original {
    pub(crate) text: Text,
    pub(crate) games: usize,
    pub(crate) len: u64,
    pub(crate) options: ReadOptions,
    /// The encoding that the file has, if the text is a copy of it in UTF-8.
    pub(crate) transcoded_from: Option<&'static Encoding>,
}

/// A stored game's bytes, and the PGN to put there; none removes it.
pub(crate) struct Splice {
    pub(crate) range: Range<u64>,
    pub(crate) pgn: Option<String>,
}

#[derive(Default)]
pub(crate) struct Rewrite {
    pub(crate) original: Option<Original>,
    /// In file order.
    pub(crate) splices: Vec<Splice>,
    pub(crate) added: Arc<[String]>,
    /// Converts the whole file, for text that its own encoding cannot hold.
    pub(crate) as_utf8: bool,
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

/// As [`check_readable`], for a game that was read: only a long one can have gone past a limit.
pub(crate) fn check_game(pgn: &str) -> Result<(), SaveError> {
    if pgn.len() < 32 << 10 { Ok(()) } else { check_readable(pgn) }
}

impl Rewrite {
    /// Writes all the games to `path`, and returns the new file's fingerprint.
    pub(crate) fn save(&self, path: &Path, expected: &Expected) -> Result<Fingerprint, SaveError> {
        let draft = draft_for(path, expected)?;
        let replacements = self.splices.iter().filter_map(|splice| splice.pgn.as_ref());
        for pgn in replacements.chain(&*self.added) {
            check_readable(pgn)?;
        }
        draft.write(|out| self.write(out))?;
        // Two untidy games can run together once the one between them changes, so they are counted.
        draft.file().rewind()?;
        let mut found = 0;
        for batch in Batches::new(draft.file()) {
            found += batch?.games().count();
        }
        if found != self.games() {
            return Err(SaveError::Miscounted);
        }
        if let Some(encoding) = self.original.as_ref().and_then(|original| original.transcoded_from)
            && !self.as_utf8
        {
            let mut file = draft.file();
            file.rewind()?;
            let is_marked = encoding == UTF_16LE || encoding == UTF_16BE;
            let mut text = String::from(if is_marked { "\u{feff}" } else { "" });
            file.read_to_string(&mut text)?;
            // Bytes that could not be read would not be written back as they were.
            if text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(SaveError::Undecodable(encoding));
            }
            let bytes = encode(&text, encoding).ok_or(SaveError::Encoding(encoding))?;
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(&bytes)?;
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
            self.copy(original, copied..splice.range.start, out)?;
            copied = splice.range.end;
            if let Some(pgn) = &splice.pgn {
                let old = original.text.bytes(splice.range.clone())?;
                out.write_all(&self.encoded(pgn.trim_end(), &old, original)?)?;
            }
        }
        self.copy(original, copied..original.len, out)?;
        if !self.added.is_empty() {
            let tail = original.text.bytes(original.len.saturating_sub(TAIL_BYTES)..original.len)?;
            let breaks = tail.iter().rev().take_while(|byte| b"\r\n".contains(byte));
            let gap = "\n".repeat(2usize.saturating_sub(breaks.filter(|&&byte| byte == b'\n').count()));
            // Only its line ends count: a tail may start in the middle of a character.
            let layout: Vec<_> = tail.iter().copied().filter(u8::is_ascii).collect();
            for (index, pgn) in self.added.iter().enumerate() {
                let gap = if index == 0 { gap.as_str() } else { "\n" };
                out.write_all(&self.encoded(&format!("{gap}{pgn}"), &layout, original)?)?;
            }
        }
        Ok(original.text.check_unchanged()?)
    }

    fn copy(&self, original: &Original, range: Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        let mut untouched = original.text.reader(range.start).take(range.end - range.start);
        if !self.as_utf8 {
            return io::copy(&mut untouched, out).map(drop);
        }
        for batch in Batches::new(untouched) {
            let batch = batch?;
            if batch.span != batch.bytes.len() as u64 {
                return Err(io::Error::other("it holds a game too large to convert"));
            }
            let ends = batch.pieces.iter().map(|piece| piece.range.end).chain([batch.bytes.len()]);
            let mut start = 0;
            for end in ends {
                out.write_all(original.options.decode(&batch.bytes[start..end]).as_bytes())?;
                start = end;
            }
        }
        Ok(())
    }

    /// New text in the encoding and line ends of the `old` bytes, or else of their file.
    fn encoded(&self, pgn: &str, old: &[u8], original: &Original) -> Result<Vec<u8>, SaveError> {
        let file_start = original.text.bytes(0..original.len.min(START_BYTES))?;
        let text = pgn.replace('\n', line_end(old).or_else(|| line_end(&file_start)).unwrap_or("\n"));
        if self.as_utf8 || text.is_ascii() {
            return Ok(text.into());
        }
        let options = original.options;
        let encoding = if old.is_ascii() { file_encoding(original) } else { options.encoding_of(old) };
        if encoding.decode_without_bom_handling_and_without_replacement(old).is_none() {
            return Err(SaveError::Undecodable(encoding));
        }
        // A guess that would come out differently next time must not garble what was typed.
        let reads_back =
            |bytes: &Vec<u8>| encoding.decode_without_bom_handling(bytes).0 == options.decode(bytes);
        encode(&text, encoding).filter(reads_back).ok_or(SaveError::Encoding(encoding))
    }
}

fn line_end(bytes: &[u8]) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| memchr::memmem::find(bytes, end.as_bytes()).is_some())
}

/// The encoding that the user has named, or else that of the first text that is not plain ASCII.
fn file_encoding(original: &Original) -> &'static Encoding {
    let of_first_accent = || {
        Batches::new(original.text.reader(0)).flatten().find_map(|batch| {
            let telling =
                batch.pieces.iter().map(|piece| batch.bytes_of(piece)).find(|bytes| !bytes.is_ascii())?;
            Some(original.options.encoding_of(telling))
        })
    };
    original.options.encoding.or_else(of_first_accent).unwrap_or(UTF_8)
}
