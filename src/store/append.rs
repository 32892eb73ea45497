//! Adding to a file through the safe write.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use super::{Expected, Fingerprint, SaveError, write_safely};

/// One writer succeeds in each attempt, so this many can add to a file at once.
const ATTEMPTS: usize = 50;

/// Repeats a write that starts from the file as it is, while other writers come first.
pub(crate) fn until_unchanged(
    mut write: impl FnMut() -> Result<Fingerprint, SaveError>,
) -> Result<Fingerprint, SaveError> {
    for _ in 1..ATTEMPTS {
        match write() {
            Err(SaveError::Changed | SaveError::Exists) => {}
            written => return written,
        }
    }
    write()
}

/// Adds bytes on a line of their own, if the file is still as `expected`.
pub(crate) fn append_to_version(
    path: &Path,
    expected: &Expected,
    added: &[u8],
) -> Result<Fingerprint, SaveError> {
    write_safely(path, expected, |out| {
        if *expected != Expected::Absent {
            let mut old = File::open(path)?;
            if io::copy(&mut old, out)? > 0 && last_byte(&mut old)? != b'\n' {
                out.write_all(b"\n")?;
            }
        }
        out.write_all(added)
    })
}

pub(super) fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last[0])
}
