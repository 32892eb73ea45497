//! The files of a database, wherever they are.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use crate::{
    pgn::Remark,
    rules::FenError,
    store::{Fingerprint, Text},
};

/// Enough for a hundred games, which mostly follow each other.
const WINDOW_BYTES: u64 = 16 << 10;

pub(super) struct Companion {
    pub(super) text: Text,
    pub(super) len: u64,
}

impl Companion {
    pub(super) fn of_file(file: File) -> io::Result<Self> {
        Ok(Self { len: file.metadata()?.len(), text: Text::of_file(file)? })
    }
}

/// What opening the files of a database has shown.
#[derive(Default)]
pub(super) struct Findings {
    /// Changes when a file that was opened does, unless the source's own file changes too.
    pub(super) identity: String,
    pub(super) remarks: Vec<Remark>,
}

/// Opens the file with an extension. The error names the file, and reads as a clause.
pub(super) type OpenFile<'a> = &'a dyn Fn(&str, &mut Findings) -> io::Result<Companion>;

/// The `.cbh` file that the others are beside, which may be the one that a link leads to.
pub(super) fn home_of(headers: &Path) -> PathBuf {
    let is_lone_link = headers.is_symlink() && find(headers, "cbg").is_none();
    let real = if is_lone_link { headers.canonicalize().ok() } else { None };
    real.unwrap_or_else(|| headers.to_owned())
}

/// Windows takes a name in either case, so a copied database may mix them.
fn find(headers: &Path, extension: &str) -> Option<PathBuf> {
    let exact = [extension.to_owned(), extension.to_uppercase()].map(|ending| headers.with_extension(ending));
    if let Some(path) = exact.iter().find(|path| path.is_file()) {
        return Some(path.clone());
    }
    let folded = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
    let folder = headers.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    paths.find(|path| folded(path) == folded(&exact[0]) && path.is_file())
}

pub(super) fn open_beside(headers: &Path, extension: &str, findings: &mut Findings) -> io::Result<Companion> {
    let expected = headers.with_extension(extension);
    let name = expected.file_name().unwrap_or_default().display();
    let path = find(headers, extension).ok_or_else(|| io::Error::other(format!("{name} is missing")))?;
    let opened = File::open(path).and_then(|file| {
        findings.identity += &format!("{extension} {:?}", Fingerprint::of_open_file(&file)?);
        Companion::of_file(file)
    });
    match opened {
        // A record's offset has 32 bits.
        Ok(file) if file.len > u32::MAX.into() => {
            Err(io::Error::other(format!("{name} is past the limit of 4 GiB")))
        }
        Ok(file) => Ok(file),
        Err(error) => Err(io::Error::other(format!("{name} cannot be read ({error})"))),
    }
}

/// It reads after "its moves" or "its notes".
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("lie past the end of their file, which is damaged or cut short")]
    PastTheEnd,
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("are damaged")]
    Damaged,
    #[error("start from a position that cannot be played: {0}")]
    Unplayable(#[from] FenError),
}

/// The part of a file that was read last.
#[derive(Default)]
pub(super) struct Window {
    offset: u64,
    bytes: Vec<u8>,
}

impl Window {
    pub(super) fn get(&mut self, file: &Companion, offset: u32, len: usize) -> Result<&[u8], Fault> {
        let start = u64::from(offset);
        let end = start + len as u64;
        if end > file.len {
            return Err(Fault::PastTheEnd);
        }
        if start < self.offset || end > self.offset + self.bytes.len() as u64 {
            let range = start..end.max(start + WINDOW_BYTES).min(file.len);
            self.bytes = file.text.bytes(range)?;
            self.offset = start;
        }
        Ok(&self.bytes[(start - self.offset) as usize..][..len])
    }
}
