//! The event loop: block until something happens, take all that has, draw once.

use std::{
    io::{self, BufWriter, Stdout},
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

use super::{Farewell, Runtime, Screen, guard::Guard, input, runtime::Wake};
use crate::{
    app::{self, App, Click, Dialog, Target},
    game::Brush,
    ui::{self, Memory},
};

/// Under a flood of events, a frame is still drawn this often.
const LONGEST_BURST: Duration = Duration::from_millis(30);

struct Session {
    runtime: Runtime,
    screen: Screen<BufWriter<Stdout>>,
    memory: Memory,
    guard: Guard,
    /// The square on which a mouse button went down.
    pressed: Option<Square>,
    was_interrupted: bool,
}

fn terminal_size() -> Size {
    crossterm::terminal::size()
        .ok()
        .filter(|&(width, height)| width > 0 && height > 0)
        .unwrap_or((80, 24))
        .into()
}

pub(crate) fn run(runtime: Runtime) -> io::Result<Farewell> {
    input::watch_signals(runtime.wakes())?;
    let guard = Guard::take()?;
    input::watch_terminal(runtime.wakes())?;
    let out = BufWriter::with_capacity(256 << 10, io::stdout());
    let screen = Screen::new(out, terminal_size(), runtime.wakes())?;
    let mut session =
        Session { runtime, screen, memory: Memory::default(), guard, pressed: None, was_interrupted: false };
    // A terminal that has gone is an interruption like any other.
    let was_interrupted = session.run().is_err() || session.was_interrupted;
    let _ = session.screen.forget_pictures();
    // ratatui's own clean-up prints if the terminal is gone, which would panic before the engines end.
    std::mem::forget(session.screen);
    drop(session.guard);
    Ok(session.runtime.farewell(was_interrupted))
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        self.screen.ask_terminal()?;
        self.draw()?;
        self.runtime.warm_up();
        let mut next_tick = None;
        while !self.runtime.has_quit && !self.was_interrupted {
            let autoplay = &self.runtime.app.autoplay;
            next_tick =
                autoplay.is_on.then(|| next_tick.unwrap_or_else(|| Instant::now() + autoplay.pause()));
            match self.runtime.wait(next_tick) {
                Ok(wake) => self.take(wake)?,
                Err(RecvTimeoutError::Timeout) => {
                    next_tick = None;
                    self.runtime.act(App::tick);
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
            let began = Instant::now();
            while began.elapsed() < LONGEST_BURST
                && !(self.runtime.has_quit || self.was_interrupted)
                && let Ok(wake) = self.runtime.wait(Some(began))
            {
                self.take(wake)?;
            }
            if let Some(text) = self.runtime.copied.take() {
                let mut sequence = String::new();
                CopyToClipboard::to_clipboard_from(text)
                    .write_ansi(&mut sequence)
                    .map_err(io::Error::other)?;
                self.screen.write(sequence.as_bytes())?;
            }
            self.draw()?;
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        let app = &self.runtime.app;
        self.screen
            .draw(&app.settings, |buffer, abilities| ui::draw(app, buffer, abilities, &mut self.memory))
    }

    fn take(&mut self, wake: Wake) -> io::Result<()> {
        match wake {
            Wake::Act(change) => self.runtime.act(change),
            Wake::Listed => self.runtime.refresh_catalog(),
            Wake::Interrupt => self.was_interrupted = true,
            Wake::Answer(answer) => self.screen.hear(&answer)?,
            Wake::Input(Event::Resize(..)) => self.screen.reset(terminal_size())?,
            Wake::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => self.key(key)?,
            Wake::Input(Event::Mouse(mouse)) => self.mouse(mouse)?,
            Wake::Input(Event::Paste(text)) => self.runtime.act(|app| app.paste(&text)),
            Wake::Input(Event::FocusGained) => self.screen.regain_focus()?,
            Wake::Input(_) => {}
        }
        Ok(())
    }

    fn key(&mut self, key: KeyEvent) -> io::Result<()> {
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => self.was_interrupted = true,
            (KeyCode::Char('l'), true) => self.screen.reset(terminal_size())?,
            #[cfg(unix)]
            (KeyCode::Char('z'), true) => {
                self.screen.forget_pictures()?;
                self.guard.suspend()?;
                self.screen.reset(terminal_size())?;
            }
            // Nothing is bound to Alt, so outside text a chord is Esc and a key that came together.
            _ if key.modifiers.contains(KeyModifiers::ALT) && !self.is_typing_text() => {
                self.key(KeyCode::Esc.into())?;
                self.key(KeyEvent { modifiers: key.modifiers.difference(KeyModifiers::ALT), ..key })?;
            }
            _ => self.runtime.act(|app| app.key(key)),
        }
        Ok(())
    }

    fn is_typing_text(&self) -> bool {
        let app = &self.runtime.app;
        match app.dialogs.last() {
            Some(dialog) => matches!(dialog, Dialog::Prompt(_) | Dialog::Editor(_)),
            None => app.screen == app::Screen::List || !app.entry.text.is_empty(),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> io::Result<()> {
        let target = self.screen.drawn.target_at(Position::new(mouse.column, mouse.row));
        let square = if let Some(Target::Square(square)) = target { Some(square) } else { None };
        let brush = match (
            mouse.modifiers.contains(KeyModifiers::CONTROL),
            mouse.modifiers.contains(KeyModifiers::ALT),
        ) {
            (false, false) => Brush::Green,
            (true, false) => Brush::Red,
            (false, true) => Brush::Blue,
            (true, true) => Brush::Yellow,
        };
        let click = match mouse.kind {
            MouseEventKind::ScrollDown | MouseEventKind::ScrollUp => {
                Some(Click::Wheel(mouse.kind == MouseEventKind::ScrollDown))
            }
            MouseEventKind::Down(button) => {
                self.pressed = square;
                (button == MouseButton::Left).then_some(Click::Press(target))
            }
            MouseEventKind::Up(MouseButton::Right) => {
                self.pressed.take().zip(square).map(|(from, to)| Click::Draw(from, to, brush))
            }
            MouseEventKind::Up(_) => {
                self.pressed.take().and_then(|from| square.filter(|&to| to != from)).map(Click::Drop)
            }
            _ => None,
        };
        let Some(click) = click else { return Ok(()) };
        self.runtime.act(|app| app.click(click));
        // The next click of a burst must find what this one has put on the screen.
        if matches!(click, Click::Press(_)) { self.draw() } else { Ok(()) }
    }
}
