//! How long an engine at a low priority has waited for a core, which must not count as its silence.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// Most searches end sooner than this, and so never read the files.
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

pub(super) struct Starvation {
    /// Linux's folder of the process's threads.
    threads: PathBuf,
    /// Each thread's whole wait at the last look, in nanoseconds.
    waits: HashMap<PathBuf, u64>,
    looked: Instant,
}

impl Starvation {
    /// None unless the calling thread, and so any engine that it started, has a low priority.
    pub(super) fn of_process(id: u32) -> Option<Self> {
        has_low_priority().then(|| Self::of_threads(format!("/proc/{id}/task").into()))
    }

    fn of_threads(threads: PathBuf) -> Self {
        Self { threads, waits: HashMap::new(), looked: Instant::now() }
    }

    /// The wait since the last time that any was returned.
    pub(super) fn take_new_wait(&mut self) -> Duration {
        if self.looked.elapsed() < BETWEEN_LOOKS { Duration::ZERO } else { self.look() }
    }

    /// Threads wait side by side, so the longest wait counts and not the sum.
    fn look(&mut self) -> Duration {
        self.looked = Instant::now();
        let Ok(threads) = fs::read_dir(&self.threads) else { return Duration::ZERO };
        let mut longest = 0;
        for thread in threads.flatten() {
            let Some(wait) = whole_wait(&thread.path()) else { continue };
            if let Some(earlier_wait) = self.waits.insert(thread.path(), wait) {
                longest = longest.max(wait.saturating_sub(earlier_wait));
            }
        }
        Duration::from_nanos(longest)
    }
}

/// In nanoseconds. The file's fields are the time run, the time queued and the number of turns.
fn whole_wait(thread: &Path) -> Option<u64> {
    let figures = fs::read_to_string(thread.join("schedstat")).ok()?;
    figures.split(' ').nth(1)?.parse().ok()
}

#[cfg(target_os = "linux")]
fn has_low_priority() -> bool {
    rustix::process::getpriority_process(None).is_ok_and(|niceness| niceness > 0)
}

#[cfg(not(target_os = "linux"))]
fn has_low_priority() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_new_wait_of_any_thread_counts_once() {
        let folder = tempfile::tempdir().unwrap();
        let queue = |thread: &str, nanoseconds: u64| {
            fs::create_dir_all(folder.path().join(thread)).unwrap();
            fs::write(folder.path().join(thread).join("schedstat"), format!("7 {nanoseconds} 3\n")).unwrap();
        };
        let mut starvation = Starvation::of_threads(folder.path().into());
        queue("1", 9000);
        queue("2", 100);
        assert_eq!(starvation.look(), Duration::ZERO);
        queue("1", 9200);
        queue("2", 600);
        queue("3", 8000);
        assert_eq!(starvation.look(), Duration::from_nanos(500));
        fs::remove_dir_all(folder.path().join("1")).unwrap();
        assert_eq!(starvation.look(), Duration::ZERO);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_thread_that_lowers_its_priority_watches_its_engines() {
        let watch = || {
            rustix::process::nice(10).unwrap();
            Starvation::of_process(42).map(|starvation| starvation.threads)
        };
        assert_eq!(std::thread::spawn(watch).join().unwrap(), Some("/proc/42/task".into()));
    }
}
