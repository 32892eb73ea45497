//! A small JSON file with a version, which is read whole and changed under a lock.

use std::{fs, io, path::Path};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{lock::lock_folder, write_atomically};

/// A file that is missing holds the default. One that is damaged, or of a later version, is an error.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path, version: u64) -> io::Result<T> {
    let refusal = |kind, reason: &str| io::Error::new(kind, format!("{}: {reason}", path.display()));
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => return Err(refusal(error.kind(), &error.to_string())),
    };
    let value: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    if value["version"].as_u64() > Some(version) {
        return Err(refusal(io::ErrorKind::Unsupported, "a newer plyback wrote this list"));
    }
    let damaged = "this list is damaged; mend it, or delete it to start afresh";
    serde_json::from_value(value).map_err(|_| refusal(io::ErrorKind::InvalidData, damaged))
}

/// Another run that changes the file at the same time waits, so that neither change is lost.
pub(super) fn change<T: Serialize + DeserializeOwned + Default, R>(
    path: &Path,
    version: u64,
    edit: impl FnOnce(&mut T) -> R,
) -> io::Result<R> {
    let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(folder)?;
    let _lock = lock_folder(folder)?;
    let mut contents: T = read(path, version)?;
    let outcome = edit(&mut contents);
    let mut value = serde_json::to_value(contents)?;
    value["version"] = version.into();
    write_atomically(path, |out| Ok(serde_json::to_writer_pretty(out, &value)?))?;
    Ok(outcome)
}
