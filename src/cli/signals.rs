//! Long work that keeps what is done when it is told to stop.

use std::io;

use signal_hook::{consts, flag};

use crate::task::Task;

/// From here on, Ctrl-C, `kill` and a terminal that closes stop the task and not the program.
pub(super) fn stop_on_signals(task: &Task) -> io::Result<()> {
    flag::register(consts::SIGINT, task.stop_flag())?;
    flag::register(consts::SIGTERM, task.stop_flag())?;
    #[cfg(unix)]
    if !is_under_nohup() {
        flag::register(consts::SIGHUP, task.stop_flag())?;
    }
    Ok(())
}

/// Work under `nohup` is meant to go on, and a handler would undo that.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & 1 << (consts::SIGHUP - 1) != 0,
        // Where the system does not tell, the sign is that `nohup` leaves no output on a terminal.
        None => !io::IsTerminal::is_terminal(&io::stderr()),
    }
}
