//! The lines that are typed. Another thread reads them, so that a signal can end the wait for one.

use std::{
    io::{self, BufRead},
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use crate::viewer::terminal::{input::watch_signals, runtime::Wake};

pub(super) struct Lines {
    /// A line is read only when it is asked for, so that an endless pipe fills no memory.
    requests: Sender<()>,
    inbox: Receiver<Wake>,
}

impl Lines {
    pub(super) fn watch() -> io::Result<Self> {
        let (wakes, inbox) = mpsc::channel();
        let (requests, asked) = mpsc::channel();
        watch_signals(wakes.clone())?;
        thread::spawn(move || {
            let mut lines = io::stdin().lock().split(b'\n');
            for () in asked {
                let wake = match lines.next().transpose() {
                    Ok(line) => Wake::Line(line),
                    Err(_) => Wake::Interrupt,
                };
                let _ = wakes.send(wake);
            }
        });
        Ok(Self { requests, inbox })
    }

    /// None at the end of the input. A signal is an error.
    pub(super) fn next(&self) -> io::Result<Option<String>> {
        let _ = self.requests.send(());
        loop {
            match self.inbox.recv() {
                Ok(Wake::Line(Some(bytes))) => return Ok(Some(String::from_utf8_lossy(&bytes).into())),
                Ok(Wake::Line(None)) | Err(_) => return Ok(None),
                Ok(Wake::Interrupt) => return Err(io::ErrorKind::Interrupted.into()),
                Ok(_) => {}
            }
        }
    }
}
