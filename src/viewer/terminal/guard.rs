//! Takes the terminal over, and gives it back however the run ends.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
};

use crossterm::{
    cursor::{Hide, Show},
    event::{DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableFocusChange},
    execute,
    style::ResetColor,
    terminal::{self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen},
};

/// The exit status of any Rust program that panics.
const PANIC_STATUS: i32 = 101;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// While it lives, the terminal is in raw mode and shows the viewer's own screen.
pub(super) struct Guard;

impl Guard {
    pub(super) fn take() -> io::Result<Self> {
        restore_on_panic();
        // It exists before the first change, so that a failure halfway is undone too.
        let guard = Self;
        take_over()?;
        Ok(guard)
    }

    /// Gives the terminal back and stops, as Ctrl-Z does outside raw mode. Returns when the job goes on,
    /// with the screen blank.
    ///
    /// The engines stop too, and the whole process group. A shell waits for the script that started the
    /// viewer, and would never prompt again if only the viewer stopped.
    #[cfg(unix)]
    pub(super) fn suspend(&self) -> io::Result<()> {
        restore();
        crate::engine::suspend()?;
        take_over()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, Hide, EnableFocusChange)?;
    report_mouse_and_pastes()
}

#[cfg(unix)]
fn report_mouse_and_pastes() -> io::Result<()> {
    // crossterm's own command also asks for every move of the mouse, which wakes an idle viewer.
    let buttons_and_drags = crossterm::style::Print("\x1b[?1000h\x1b[?1002h\x1b[?1006h");
    execute!(io::stdout(), buttons_and_drags, crossterm::event::EnableBracketedPaste)
}

/// A Windows console cannot mark a paste, and an old one fails when it is asked to.
#[cfg(not(unix))]
fn report_mouse_and_pastes() -> io::Result<()> {
    execute!(io::stdout(), crossterm::event::EnableMouseCapture)
}

fn restore() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    // Nothing can be done for a terminal that has gone.
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(
        io::stdout(),
        DisableBracketedPaste,
        DisableFocusChange,
        ResetColor,
        LeaveAlternateScreen,
        Show
    );
    let _ = terminal::disable_raw_mode();
}

/// A worker's panic ends the run too: the journal has the work, and the screen is gone.
fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // The lock is held to the end, so that no other thread draws over the report.
        let mut out = io::stdout().lock();
        if IS_TAKEN.load(Ordering::SeqCst) {
            let _ = execute!(out, EndSynchronizedUpdate);
        }
        restore();
        report(panic);
        std::process::exit(PANIC_STATUS);
    }));
}

#[cfg(all(test, unix))]
mod tests {
    use std::{io::Read, sync::mpsc, thread, time::Duration};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Tells a second run of the test, on the pseudo-terminal, which thread is to panic.
    const PANICKING_THREAD: &str = "PLYBACK_TEST_PANICKING_THREAD";

    fn panic_in_the_viewer(which_thread: &str) {
        let _guard = Guard::take().unwrap();
        execute!(io::stdout(), crossterm::style::Print("the board")).unwrap();
        if which_thread == "worker" {
            let _ = thread::spawn(|| panic!("the cause")).join();
        } else {
            panic!("the cause");
        }
    }

    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        if let Ok(which_thread) = std::env::var(PANICKING_THREAD) {
            return panic_in_the_viewer(&which_thread);
        }
        for which_thread in ["drawing", "worker"] {
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["a_panic_on_any_thread_restores_the_terminal", "--nocapture"]);
            command.env(PANICKING_THREAD, which_thread);
            command.env("RUST_BACKTRACE", "0");
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let modes_before = pty.master.get_termios().unwrap();
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);

            let mut reader = pty.master.try_clone_reader().unwrap();
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || {
                let mut output = Vec::new();
                let _ = reader.read_to_end(&mut output);
                sender.send(output)
            });
            let output = receiver.recv_timeout(Duration::from_secs(60)).unwrap();
            let mut parser = vt100::Parser::default();
            parser.process(&output);
            let screen = parser.screen();

            assert_eq!(child.wait().unwrap().exit_code(), PANIC_STATUS as u32);
            assert!(String::from_utf8_lossy(&output).contains("the board"));
            assert!(screen.contents().contains("the cause") && !screen.contents().contains("the board"));
            assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            assert_eq!(pty.master.get_termios().unwrap(), modes_before);
        }
    }
}
