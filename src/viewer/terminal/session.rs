//! The event loop: block until something happens, take all that has, draw once.

use std::{
    io,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use crossterm::{
    Command,
    clipboard::CopyToClipboard,
    event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
};
use ratatui::layout::{Position, Size};
use shakmaty::Square;

use super::{
    Runtime,
    guard::Guard,
    input,
    runtime::{Exit, Wake},
    screen::Screen,
};
use crate::{
    game::{Brush, Mark},
    viewer::{
        app::App,
        pointer::{Click, Target},
    },
};

/// Under a flood of events, a frame is still drawn this often.
const LONGEST_BURST: Duration = Duration::from_millis(30);

struct Session {
    runtime: Runtime,
    screen: Screen,
    guard: Guard,
    /// The square on which a mouse button went down.
    pressed: Option<Square>,
}

fn terminal_size() -> Size {
    let told = crossterm::terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
    told.unwrap_or((80, 24)).into()
}

fn brush(modifiers: KeyModifiers) -> Brush {
    match (modifiers.contains(KeyModifiers::CONTROL), modifiers.contains(KeyModifiers::ALT)) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}

pub(crate) fn run(runtime: Runtime) -> io::Result<Exit> {
    input::watch_signals(runtime.wakes.clone())?;
    let guard = Guard::take()?;
    input::watch_terminal(runtime.wakes.clone())?;
    let screen = Screen::new(terminal_size(), runtime.wakes.clone());
    let mut session = Session { runtime, screen, guard, pressed: None };
    // A terminal that has gone is an interruption like any other.
    if session.run().is_err() {
        session.runtime.interrupt();
    }
    let _ = session.screen.forget_pictures();
    drop(session.guard);
    Ok(session.runtime.exit())
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        self.screen.ask_terminal()?;
        self.draw()?;
        self.runtime.warm_up();
        let mut next_tick = None;
        while !self.runtime.is_leaving() {
            let pause = self.runtime.app.autoplay_pause();
            next_tick = pause.map(|pause| next_tick.unwrap_or_else(|| Instant::now() + pause));
            match self.runtime.wait(next_tick) {
                Ok(wake) => self.take(wake)?,
                Err(RecvTimeoutError::Timeout) => {
                    next_tick = None;
                    self.runtime.app.update(App::tick);
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
            let began = Instant::now();
            while began.elapsed() < LONGEST_BURST
                && !self.runtime.is_leaving()
                && let Ok(wake) = self.runtime.wait(Some(began))
            {
                self.take(wake)?;
            }
            if let Some(text) = self.runtime.app.context.copied.take() {
                let mut sequence = String::new();
                CopyToClipboard::to_clipboard_from(text)
                    .write_ansi(&mut sequence)
                    .map_err(io::Error::other)?;
                self.screen.write(sequence.as_bytes())?;
            }
            if !self.runtime.is_leaving() {
                self.draw()?;
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        self.screen.draw(&self.runtime.app.view())
    }

    fn take(&mut self, wake: Wake) -> io::Result<()> {
        match wake {
            Wake::Answer(answer) => self.screen.hear(&answer)?,
            Wake::Input(Event::Resize(..)) => self.screen.reset(terminal_size())?,
            Wake::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => self.key(key)?,
            Wake::Input(Event::Mouse(mouse)) => self.mouse(mouse)?,
            Wake::Input(Event::Paste(text)) => self.runtime.app.update(|app| app.paste(&text)),
            Wake::Input(Event::FocusGained) => self.screen.regain_focus()?,
            other => self.runtime.take(other),
        }
        Ok(())
    }

    fn key(&mut self, key: KeyEvent) -> io::Result<()> {
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => self.runtime.app.update(App::interrupt),
            (KeyCode::Char('l'), true) => self.screen.reset(terminal_size())?,
            #[cfg(unix)]
            (KeyCode::Char('z'), true) => {
                self.screen.forget_pictures()?;
                self.runtime.app.update(|app| app.context.is_suspended = true);
                self.guard.suspend()?;
                self.runtime.app.update(|app| app.context.is_suspended = false);
                self.screen.reset(terminal_size())?;
            }
            _ => self.runtime.app.update(|app| app.key(key)),
        }
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent) -> io::Result<()> {
        let target = self.screen.drawn.target_at(Position::new(mouse.column, mouse.row));
        let square = if let Some(Target::Square(square)) = target { Some(square) } else { None };
        let click = match mouse.kind {
            MouseEventKind::ScrollDown => Some(Click::WheelDown),
            MouseEventKind::ScrollUp => Some(Click::WheelUp),
            MouseEventKind::Down(button) => {
                self.pressed = square;
                (button == MouseButton::Left).then_some(Click::Press(target))
            }
            MouseEventKind::Up(button) => match (self.pressed.take(), square) {
                (Some(from), Some(to)) if button == MouseButton::Right => {
                    Some(Click::Draw(Mark { from, to, brush: brush(mouse.modifiers) }))
                }
                (Some(from), Some(to)) if from != to => Some(Click::Drop(to)),
                _ => None,
            },
            _ => None,
        };
        let Some(click) = click else { return Ok(()) };
        self.runtime.app.update(|app| app.click(click));
        // The next click of a burst must find what this one has put on the screen.
        if matches!(click, Click::Press(_)) { self.draw() } else { Ok(()) }
    }
}
