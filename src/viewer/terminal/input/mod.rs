//! Keys, the mouse, signals and the terminal's own answers, all sent to the one channel.
//!
//! The threads that watch for them are never joined: they may be blocked in a read for good.

#[cfg(any(test, not(unix)))]
mod console;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub(super) use console::{watch_signals, watch_terminal};
#[cfg(unix)]
pub(super) use unix::{watch_signals, watch_terminal};
