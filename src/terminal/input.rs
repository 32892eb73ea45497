//! Keys, the mouse, signals and the terminal's own answers, all sent to the one channel.
//!
//! On Unix the bytes are read here and not by crossterm, whose reader drops the answers that tell
//! whether the terminal can show pictures, and spins when the terminal vanishes. So the question
//! never delays the first frame, and never eats a key.

use std::{io, sync::mpsc::Sender, thread};

use super::runtime::Wake;

/// Watches for the signals that end a run.
#[cfg(unix)]
pub(super) fn watch_signals(wakes: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ])?;
    thread::spawn(move || {
        // A file-size limit then shows as a failed write, like a full disk.
        let mut heeded = signals.forever().filter(|&signal| signal != SIGXFSZ);
        heeded.try_for_each(|signal| {
            wakes.send(if signal == SIGWINCH {
                Wake::Input(crossterm::event::Event::Resize(0, 0))
            } else {
                Wake::Interrupt
            })
        })
    });
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn watch_signals(_: Sender<Wake>) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn watch_terminal(wakes: Sender<Wake>) -> io::Result<()> {
    thread::spawn(move || {
        while crossterm::event::read().is_ok_and(|event| wakes.send(Wake::Input(event)).is_ok()) {}
        wakes.send(Wake::Interrupt)
    });
    Ok(())
}

#[cfg(unix)]
pub(super) use unix::watch_terminal;

#[cfg(unix)]
mod unix {
    use std::{
        fs::File,
        io::{IsTerminal, Read},
        os::fd::AsFd,
    };

    use crossterm::event::{Event, KeyCode};

    use super::*;

    const ESC: u8 = 0x1b;
    const PASTE: (&[u8], &[u8]) = (b"\x1b[200~", b"\x1b[201~");

    /// The thread is never joined: it may be blocked in a read for good.
    pub(in crate::terminal) fn watch_terminal(wakes: Sender<Wake>) -> io::Result<()> {
        let stdin = io::stdin();
        let mut keyboard = if stdin.is_terminal() {
            File::from(stdin.as_fd().try_clone_to_owned()?)
        } else {
            File::open("/dev/tty")?
        };
        thread::spawn(move || {
            let (mut pending, mut chunk) = (Vec::new(), vec![0; 64 << 10]);
            loop {
                match keyboard.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return wakes.send(Wake::Interrupt),
                    Ok(read) => pending.extend_from_slice(&chunk[..read]),
                }
                take_wakes(&mut pending).into_iter().try_for_each(|wake| wakes.send(wake))?;
            }
        });
        Ok(())
    }

    /// Takes every whole sequence off the front of the bytes.
    fn take_wakes(pending: &mut Vec<u8>) -> Vec<Wake> {
        let (mut wakes, mut taken) = (Vec::new(), 0);
        while let Some((len, wake)) = next_wake(&pending[taken..]) {
            taken += len;
            wakes.extend(wake);
        }
        pending.drain(..taken);
        wakes
    }

    fn next_wake(bytes: &[u8]) -> Option<(usize, Option<Wake>)> {
        let key = |code: KeyCode| Some((1, Some(Wake::Input(Event::Key(code.into())))));
        if let Some(pasted) = bytes.strip_prefix(PASTE.0) {
            let len = memchr::memmem::find(pasted, PASTE.1)?;
            let text = String::from_utf8_lossy(&pasted[..len]).into_owned();
            return Some((PASTE.0.len() + len + PASTE.1.len(), Some(Wake::Input(Event::Paste(text)))));
        }
        let len = match bytes {
            [] => return None,
            [ESC, b'_', b'G', b'i', b'=', ..] => {
                let len = memchr::memmem::find(bytes, b"\x1b\\")? + 2;
                return Some((
                    len,
                    Some(Wake::Answer(String::from_utf8_lossy(&bytes[1..len - 2]).into_owned())),
                ));
            }
            [ESC, b'[', b'M', ..] => 6,
            [ESC, b'[', b'[', ..] => 4,
            [ESC, b'[', rest @ ..] if !rest.is_empty() => {
                3 + rest.iter().position(|byte| !(0x20..0x40).contains(byte))?
            }
            [ESC, b'O', b'A'..=b'D' | b'F' | b'H' | b'P'..=b'S', ..] => 3,
            // Nothing is bound to Alt, so Esc and a letter are always two keys.
            [ESC, ..] => return key(KeyCode::Esc),
            [b'\n', ..] => return key(KeyCode::Enter),
            [0x08, ..] => return key(KeyCode::Backspace),
            [first, ..] => (first.leading_ones() as usize).clamp(1, 4),
        };
        let sequence = bytes.get(..len)?;
        if let [ESC, b'[', b'?', ..] | [ESC, b'[', .., b't'] = sequence {
            return Some((len, Some(Wake::Answer(String::from_utf8_lossy(&sequence[1..]).into_owned()))));
        }
        let event = terminput::Event::parse_from(sequence).ok().flatten();
        Some((len, event.and_then(|event| terminput_crossterm::to_crossterm(event).ok()).map(Wake::Input)))
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn keys_survive_among_answers_and_across_reads() {
            let mut pending =
                b"2\x1b[?62;4c\x1bq\x1b_Gi=31;OK\x1b\\\x1b[200~a\rb\x1b[201~\xc3\xa9\x1b[1;".to_vec();
            let mut wakes = take_wakes(&mut pending);
            pending.extend(b"2C");
            wakes.extend(take_wakes(&mut pending));
            let told = wakes.into_iter().map(|wake| match wake {
                Wake::Input(Event::Key(key)) => key.code.to_string(),
                Wake::Input(Event::Paste(text)) | Wake::Answer(text) => text,
                _ => "other".into(),
            });
            assert_eq!(
                told.collect::<Vec<_>>(),
                ["2", "[?62;4c", "Esc", "q", "_Gi=31;OK", "a\rb", "é", "Right"]
            );
        }
    }
}
