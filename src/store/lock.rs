//! The lock that plyback's writers hold while they check a file and rename another onto it.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    time::{Duration, Instant},
};

/// A writer holds the lock for a few milliseconds, so one that holds it this long has been stopped.
const PATIENCE: Duration = Duration::from_secs(10);

/// Locks the folder and not the file, which may not exist yet and which a rename replaces. The lock
/// is released when the result is dropped, or when the process dies.
pub(super) fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    if cfg!(unix)
        && let Some(held) = lock(File::open(folder))?
    {
        return Ok(Some(held));
    }
    // Windows and some network drives lock no folders. One empty file in the temporary folder
    // then stands for them all. Windows locks only a file that is open for reading or writing.
    let stand_in = std::env::temp_dir().join("plyback-write.lock");
    lock(File::options().read(true).write(true).create(true).truncate(false).open(stand_in))
}

/// Gives none where the system cannot lock the file at all.
fn lock(opened: io::Result<File>) -> io::Result<Option<File>> {
    let Ok(file) = opened else { return Ok(None) };
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if started.elapsed() > PATIENCE => {
                return Err(io::Error::other("another program keeps its folder locked"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}
