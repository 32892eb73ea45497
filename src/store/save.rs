//! Saving: copy the untouched bytes, splice in the changed games, check, sync and rename.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::Text;
use crate::pgn::{Batches, Encoding, Packing, Width, decode};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("it has changed on disk since it was opened")]
    Changed,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is an archive, which plyback never writes into")]
    Archive,
    #[error("its encoding, {}, cannot hold all of your text", .0.name())]
    Encoding(Encoding),
    #[error("the change would run two of its games together")]
    Miscounted,
    #[error("the disk is full")]
    Full,
    #[error("{0}")]
    Io(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                Self::Full
            }
            io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Io(error),
        }
    }
}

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
}

pub(crate) fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut magic = [0; 4];
    if path.is_file() {
        let _ = File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    }
    ["zst", "gz", "zip"].iter().any(|packed| extension.eq_ignore_ascii_case(packed))
        || Packing::of(&magic).is_some()
}

/// The file behind any symlinks, which a rename would otherwise replace. It need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.with_file_name(std::fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    AtomicWriteFile::options().read(true).open(resolved(path))
}

/// After a crash the file is the old one or the new one, whole, with its permissions.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(open(path)?);
    write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
}

pub(crate) fn check_writable(path: &Path) -> Result<(), SaveError> {
    if is_archive(path) {
        return Err(SaveError::Archive);
    }
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => Err(io::Error::other("it is a folder").into()),
        Ok(metadata) if metadata.permissions().readonly() => Err(SaveError::ReadOnly),
        _ => Ok(()),
    }
}

/// Call [`check_writable`] first: a rename would replace a read-only file or an archive too.
pub(crate) fn save(path: &Path, rewrite: &Rewrite) -> Result<(), SaveError> {
    let mut file = open(path)?;
    let mut out = BufWriter::with_capacity(1 << 20, file.as_file_mut());
    rewrite.write(&mut out)?;
    out.flush()?;
    drop(out);
    // Untidy neighbours may lean on the game between them to stay apart.
    file.rewind()?;
    let found =
        Batches::new(file.as_file()).map(|batch| Ok(batch?.games().count())).sum::<io::Result<usize>>()?;
    let removed = rewrite.splices.iter().filter(|splice| splice.pgn.is_none()).count();
    if found + removed != rewrite.original.as_ref().map_or(0, |original| original.games) + rewrite.added.len()
    {
        return Err(SaveError::Miscounted);
    }
    Ok(file.commit()?)
}

impl Rewrite {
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
            let tail = original.text.bytes(original.len.saturating_sub(512)..original.len)?;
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
        for batch in Batches::new(untouched) {
            let batch = batch?;
            if batch.span != batch.bytes.len() as u64 {
                return Err(io::Error::other("it holds a game too large to convert"));
            }
            let ends = batch.pieces.iter().map(|piece| piece.range.end).chain([batch.bytes.len()]);
            let mut start = 0;
            for end in ends {
                out.write_all(decode(&batch.bytes[start..end], batch.width).0.as_bytes())?;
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
        let (old_text, own) = decode(old, width);
        let file_start = original.text.bytes(0..original.len.min(4096) & !1)?;
        let line_end =
            line_end(&old_text).or_else(|| line_end(&decode(&file_start, width).0)).unwrap_or("\n");
        let encoding = match () {
            _ if self.as_utf8 => Encoding::Utf8,
            _ if width != Width::Bytes || !old_text.is_ascii() || pgn.is_ascii() => own,
            _ => file_encoding(&original.text),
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
        Some(batch.text(piece).1)
    });
    encoding.unwrap_or(Encoding::Utf8)
}
