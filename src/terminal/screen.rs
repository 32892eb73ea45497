//! Puts frames on a terminal, with true pictures of the boards where it can show them.

use std::io::{self, Write};

use crossterm::{
    queue,
    terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate},
};
use ratatui::{
    Terminal, TerminalOptions, Viewport,
    backend::CrosstermBackend,
    buffer::Buffer,
    layout::{Rect, Size},
    style::Color,
};

use crate::{
    app::App,
    picture::{Painter, Placed, Protocol},
    store::PieceStyle,
    ui::{self, ColorDepth, Drawn, Memory},
};

/// Asks for the cell's size, the sixel colours, and the device's features, which come last.
const QUESTIONS: &str = "\x1b[16t\x1b[?1;1;0S\x1b[c";
const KITTY_QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

/// What the terminal has said about pictures.
#[derive(Default)]
struct Graphics {
    protocol: Option<Protocol>,
    painter: Option<Painter>,
    sixel_colors: Option<u16>,
    cell: Option<(u16, u16)>,
    /// Where the last frame had pictures, and a dialog over them.
    areas: Vec<Rect>,
}

pub(crate) struct Screen<W: Write> {
    terminal: Terminal<CrosstermBackend<W>>,
    size: Size,
    depth: ColorDepth,
    memory: Memory,
    graphics: Graphics,
    pub(super) drawn: Drawn,
}

impl<W: Write> Screen<W> {
    pub(crate) fn new(out: W, size: Size, depth: ColorDepth) -> io::Result<Self> {
        let viewport = Viewport::Fixed(Rect::from((Default::default(), size)));
        let terminal = Terminal::with_options(CrosstermBackend::new(out), TerminalOptions { viewport })?;
        Ok(Self {
            terminal,
            size,
            depth,
            memory: Memory::default(),
            graphics: Graphics::default(),
            drawn: Drawn::default(),
        })
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.terminal.backend_mut().write_all(bytes)?;
        self.terminal.backend_mut().flush()
    }

    /// The answers arrive among the keys, whenever they do.
    pub(super) fn ask_about_pictures(&mut self) -> io::Result<()> {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let (term, program) = (variable("TERM"), variable("TERM_PROGRAM"));
        // A multiplexer answers for itself, whatever the terminal around it can do.
        if self.depth == ColorDepth::None
            || cfg!(not(unix))
            || term.starts_with("screen")
            || term.starts_with("tmux")
            || term == "linux"
        {
            return Ok(());
        }
        if matches!(program.as_str(), "iTerm.app" | "WezTerm" | "mintty")
            || variable("LC_TERMINAL") == "iTerm2"
        {
            self.use_protocol(Protocol::Iterm2);
        } else if program != "Apple_Terminal" {
            // Apple's terminal would print the question.
            self.write(KITTY_QUESTION.as_bytes())?;
        }
        self.write(QUESTIONS.as_bytes())
    }

    fn use_protocol(&mut self, protocol: Protocol) {
        self.graphics.painter.get_or_insert_with(|| Painter::new(*self.graphics.protocol.insert(protocol)));
    }

    /// Takes an answer, without its first escape.
    pub(super) fn hear(&mut self, answer: &str) {
        let numbers: Vec<u16> = answer
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|number| number.parse::<u16>().ok())
            .collect();
        match (answer.chars().last(), &numbers[..]) {
            _ if answer == "_Gi=31;OK" => self.use_protocol(Protocol::Kitty),
            (Some('t'), &[6, height, width]) => self.graphics.cell = Some((width, height)),
            (Some('S'), &[1, 0, colors]) => self.graphics.sixel_colors = Some(colors),
            (Some('c'), [_, features @ ..]) if features.contains(&4) => {
                self.use_protocol(Protocol::Sixel {
                    colors: self.graphics.sixel_colors.unwrap_or(256).clamp(16, 256),
                });
            }
            _ => {}
        }
    }

    /// Takes the pictures down, to be sent whole with the next frame.
    pub(super) fn forget_pictures(&mut self) -> io::Result<()> {
        let deletes = self.graphics.painter.as_mut().map(Painter::forget);
        self.write(&deletes.unwrap_or_default())
    }

    /// Starts again from a blank screen of this size.
    pub(super) fn reset(&mut self, size: Size) -> io::Result<()> {
        self.size = size;
        self.forget_pictures()?;
        let backend = self.terminal.backend_mut();
        queue!(backend, crossterm::terminal::Clear(crossterm::terminal::ClearType::All))?;
        self.terminal.resize(Rect::from((Default::default(), size)))
    }

    fn cell_pixels(&self) -> Option<(u16, u16)> {
        let window = crossterm::terminal::window_size().ok();
        let measured = window
            .map(|window| (window.width / self.size.width.max(1), window.height / self.size.height.max(1)));
        let is_sane =
            |&(width, height): &(u16, u16)| (4..=64).contains(&width) && (6..=128).contains(&height);
        // The two that are told a size in cells scale the picture, so a guess will do for them.
        let guess = Some((10, 20))
            .filter(|_| matches!(self.graphics.protocol, Some(Protocol::Kitty | Protocol::Iterm2)));
        measured.filter(is_sane).or(self.graphics.cell.filter(is_sane)).or(guess)
    }

    pub(crate) fn draw(&mut self, app: &App) -> io::Result<()> {
        let wants_pictures = matches!(app.settings.pieces, PieceStyle::Auto | PieceStyle::Pictures);
        let cell = self.graphics.painter.as_ref().filter(|_| wants_pictures).and_then(|_| self.cell_pixels());
        let (mut placed, mut areas) = (Vec::<Placed>::new(), Vec::new());
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        let Self { terminal, memory, drawn, depth, .. } = self;
        terminal.draw(|frame| {
            *drawn = ui::draw(app, frame.buffer_mut(), *depth, cell.is_some(), memory);
            for (picture, squares) in drawn.pictures().filter(|_| cell.is_some()) {
                make_room(frame.buffer_mut(), squares, drawn.cover);
                placed.push(picture);
                areas.extend([
                    squares,
                    Some(squares.intersection(drawn.cover))
                        .filter(|part| !part.is_empty())
                        .unwrap_or_default(),
                ]);
            }
            drawn.cursor.inspect(|&cursor| frame.set_cursor_position(cursor));
        })?;
        if std::mem::replace(&mut self.graphics.areas, areas) != self.graphics.areas {
            self.forget_pictures()?;
        }
        if let Some((painter, cell)) = self.graphics.painter.as_mut().zip(cell) {
            let bytes = painter.paint(&placed, cell);
            self.terminal.backend_mut().write_all(&bytes)?;
        }
        queue!(self.terminal.backend_mut(), EndSynchronizedUpdate)?;
        self.terminal.backend_mut().flush()
    }
}

/// Blanks a board for its picture. The cells get a colour that nothing else uses, so that they are
/// written again, and the picture wiped, as soon as anything else goes there.
fn make_room(buffer: &mut Buffer, squares: Rect, dialog: Rect) {
    for position in squares.positions().filter(|&position| !dialog.contains(position)) {
        if let Some(cell) = buffer.cell_mut(position) {
            cell.reset();
            cell.fg = Color::Rgb(1, 2, 3);
        }
    }
}
