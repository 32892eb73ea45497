//! Input on Unix.
//!
//! The bytes are read here and not by crossterm, whose reader drops the answers that tell whether the
//! terminal can show pictures, and spins when the terminal vanishes. So a question to the terminal
//! never delays the first frame, and never eats a key.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    os::fd::AsFd,
    sync::mpsc::Sender,
    thread,
    time::{Duration, Instant},
};

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ},
    iterator::Signals,
};

use super::decoder::Decoder;
use crate::viewer::terminal::runtime::Wake;

const READ_SIZE: usize = 64 << 10;
/// How long an escape byte waits for the rest of a sequence before it counts as the Esc key.
const LOCAL_ESCAPE_WAIT: Duration = Duration::from_millis(100);
/// A network can hold back the rest of a sequence for longer.
const REMOTE_ESCAPE_WAIT: Duration = Duration::from_millis(250);

/// Watches for a resize, and for the signals that end a run.
pub(crate) fn watch_signals(wakes: Sender<Wake>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let wake = match signal {
                // Caught and ignored, a file-size limit shows as a failed write, like a full disk.
                SIGXFSZ => continue,
                SIGWINCH => Wake::Input(Event::Resize(0, 0)),
                _ => Wake::Interrupt,
            };
            if wakes.send(wake).is_err() {
                return;
            }
        }
    });
    Ok(())
}

pub(crate) fn watch_terminal(wakes: Sender<Wake>) -> io::Result<()> {
    let stdin = io::stdin();
    let keyboard = if stdin.is_terminal() {
        File::from(stdin.as_fd().try_clone_to_owned()?)
    } else {
        File::open("/dev/tty")?
    };
    thread::spawn(move || {
        forward_input(keyboard, &wakes);
        let _ = wakes.send(Wake::Interrupt);
    });
    Ok(())
}

/// Returns when the terminal or the viewer has gone.
fn forward_input(mut keyboard: File, wakes: &Sender<Wake>) {
    let is_remote = std::env::var_os("SSH_CONNECTION").is_some();
    let mut decoder = Decoder::new(if is_remote { REMOTE_ESCAPE_WAIT } else { LOCAL_ESCAPE_WAIT });
    let mut chunk = vec![0; READ_SIZE];
    loop {
        let waiting_since = Instant::now();
        let decoded = match decoder.patience() {
            Some(patience) if !has_input_within(&keyboard, patience) => decoder.give_up(),
            _ => match keyboard.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return,
                Ok(length) => decoder.feed(&chunk[..length], waiting_since.elapsed()),
            },
        };
        if decoded.into_iter().any(|wake| wakes.send(wake).is_err()) {
            return;
        }
    }
}

fn has_input_within(keyboard: &File, patience: Duration) -> bool {
    let deadline = Instant::now() + patience;
    loop {
        let time_left = deadline.saturating_duration_since(Instant::now());
        let mut watched = [PollFd::new(keyboard, PollFlags::IN)];
        match poll(&mut watched, Timespec::try_from(time_left).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => {}
            Ok(ready) if !watched[0].revents().contains(PollFlags::NVAL) => return ready > 0,
            // macOS cannot poll /dev/tty, so there the waiting bytes are counted now and then.
            _ if rustix::io::ioctl_fionread(keyboard) != Ok(0) => return true,
            _ if time_left.is_zero() => return false,
            _ => thread::sleep(Duration::from_millis(2)),
        }
    }
}
