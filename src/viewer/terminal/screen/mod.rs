//! Puts frames on a terminal, with true pictures of the boards where it can show them.

mod probe;
mod tmux;

use std::{
    io::{self, BufWriter, Stdout, Write},
    sync::mpsc::Sender,
};

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    queue,
    terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate},
};
use probe::Probe;
use ratatui::{
    backend::{self, CrosstermBackend},
    buffer::{Buffer, CellDiffOption},
    layout::{Rect, Size},
    style::Color,
};

use super::runtime::Wake;
use crate::{
    picture::{Painter, Placed, Protocol},
    store::PieceStyle,
    viewer::{
        canvas::{Abilities, Drawn},
        screens::{self, Memory},
        view::View,
    },
};

pub(crate) use probe::color_depth;

/// A colour that nothing else uses. The cells under a picture get it, so that they are written again,
/// and the picture wiped, as soon as anything else goes there.
const UNDER_A_PICTURE: Color = Color::Rgb(1, 2, 3);

/// Where a picture is, and which part of it a dialog covers.
#[derive(PartialEq, Eq)]
struct PictureArea {
    whole: Rect,
    covered: Option<Rect>,
}

pub(crate) struct Screen {
    out: BufWriter<Stdout>,
    memory: Memory,
    /// The frame that the terminal shows.
    shown: Buffer,
    /// Blank until it is drawn on.
    next: Buffer,
    probe: Probe,
    /// The way back for tmux's report, which comes from a thread.
    wakes: Sender<Wake>,
    painter: Option<Painter>,
    picture_areas: Vec<PictureArea>,
    pub(super) drawn: Drawn,
}

impl Screen {
    pub(super) fn new(size: Size, wakes: Sender<Wake>) -> Self {
        Self {
            out: BufWriter::with_capacity(256 << 10, io::stdout()),
            memory: Memory::default(),
            shown: blank(size),
            next: blank(size),
            probe: Probe::from_environment(),
            wakes,
            painter: None,
            picture_areas: Vec::new(),
            drawn: Drawn::default(),
        }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)?;
        self.out.flush()
    }

    /// Asks what the terminal can show. The answers arrive among the keys, whenever they do.
    pub(super) fn ask_terminal(&mut self) -> io::Result<()> {
        self.write(self.probe.questions().as_bytes())
    }

    /// Takes an answer, without its escape byte and its terminator.
    pub(super) fn hear(&mut self, answer: &str) -> io::Result<()> {
        let was_in_tmux = self.probe.is_in_own_tmux();
        self.probe.hear(answer);
        if !was_in_tmux {
            self.ask_tmux();
        }
        let protocol = self.probe.protocol();
        if protocol != self.painter.as_ref().map(Painter::protocol) {
            if !self.picture_areas.is_empty() {
                self.clear()?;
            }
            self.painter = protocol.map(Painter::new);
        }
        Ok(())
    }

    /// tmux is asked again and again, since its session can move to another terminal.
    fn ask_tmux(&self) {
        if self.probe.is_in_own_tmux() {
            tmux::ask(self.wakes.clone());
        }
    }

    /// xterm loses pictures that another window has covered.
    pub(super) fn regain_focus(&mut self) -> io::Result<()> {
        self.ask_tmux();
        self.forget_pictures()
    }

    /// Takes the pictures down, to be sent whole with the next frame.
    pub(super) fn forget_pictures(&mut self) -> io::Result<()> {
        let Some(painter) = &mut self.painter else { return Ok(()) };
        let deletes = painter.forget();
        self.write(deletes.as_bytes())
    }

    /// Starts again from a blank screen of this size.
    pub(super) fn reset(&mut self, size: Size) -> io::Result<()> {
        self.next = blank(size);
        self.ask_tmux();
        self.clear()
    }

    fn clear(&mut self) -> io::Result<()> {
        self.forget_pictures()?;
        self.picture_areas.clear();
        self.shown = self.next.clone();
        queue!(self.out, Clear(ClearType::All))
    }

    /// The size of a cell, if pictures are wanted and can be shown.
    fn cell_pixels(&self, pieces: PieceStyle) -> Option<Size> {
        let protocol = self.painter.as_ref()?.protocol();
        if !matches!(pieces, PieceStyle::Auto | PieceStyle::Pictures) {
            return None;
        }
        let measured = crossterm::terminal::window_size().ok().map(|window| Size {
            width: window.width / self.next.area.width.max(1),
            height: window.height / self.next.area.height.max(1),
        });
        let guessed = match protocol {
            // These are told a size in cells and scale the picture, so a guess will do.
            Protocol::Kitty | Protocol::Iterm2 => Some(Size::new(10, 20)),
            Protocol::Sixel { .. } | Protocol::SixelInTmux => None,
        };
        let is_sane = |cell: &Size| (4..=64).contains(&cell.width) && (6..=128).contains(&cell.height);
        [measured, self.probe.cell_pixels, guessed].into_iter().flatten().find(is_sane)
    }

    pub(super) fn draw(&mut self, view: &View) -> io::Result<()> {
        let cell_pixels = self.cell_pixels(view.settings.pieces);
        let abilities = Abilities {
            depth: self.probe.depth(),
            blocks: view.settings.blocks.unwrap_or_else(|| self.probe.blocks()),
            has_pictures: cell_pixels.is_some(),
        };
        queue!(self.out, BeginSynchronizedUpdate)?;
        let (pictures, areas) = self.draw_text(view, abilities)?;
        if areas != self.picture_areas {
            if self.has_sixels_in_tmux() && !self.picture_areas.is_empty() {
                // tmux would keep an old image, and draw it again over whatever has taken its place.
                self.clear()?;
                self.draw_text(view, abilities)?;
            }
            self.forget_pictures()?;
            self.picture_areas = areas;
        }
        if let (Some(painter), Some(cell_pixels)) = (&mut self.painter, cell_pixels) {
            self.out.write_all(painter.paint(&pictures, cell_pixels).as_bytes())?;
        }
        queue!(self.out, EndSynchronizedUpdate)?;
        self.out.flush()
    }

    fn has_sixels_in_tmux(&self) -> bool {
        self.painter.as_ref().is_some_and(|painter| painter.protocol() == Protocol::SixelInTmux)
    }

    /// Draws a frame with blanks for its pictures, and returns those.
    fn draw_text(
        &mut self,
        view: &View,
        abilities: Abilities,
    ) -> io::Result<(Vec<Placed>, Vec<PictureArea>)> {
        let sends_boards_whole = self.has_sixels_in_tmux();
        let mut pictures = Vec::new();
        let mut areas = Vec::new();
        self.drawn = screens::draw(view, &mut self.next, abilities, &mut self.memory);
        if abilities.has_pictures {
            let dialog = self.drawn.cover;
            for (picture, whole) in self.drawn.pictures() {
                let covered = Some(whole.intersection(dialog)).filter(|part| !part.is_empty());
                if covered.is_some() && sends_boards_whole {
                    continue;
                }
                make_room(&mut self.next, whole, dialog);
                pictures.push(picture);
                areas.push(PictureArea { whole, covered });
            }
        }
        skip_unchanged(&mut self.shown, &mut self.next);
        backend::Backend::draw(&mut CrosstermBackend::new(&mut self.out), self.shown.diff_iter(&self.next))?;
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.reset();
        match self.drawn.cursor {
            Some(cursor) => queue!(self.out, Show, MoveTo(cursor.x, cursor.y))?,
            None => queue!(self.out, Hide)?,
        }
        Ok((pictures, areas))
    }
}

fn blank(size: Size) -> Buffer {
    Buffer::empty(Rect::new(0, 0, size.width, size.height))
}

/// ratatui measures and compares every cell, which was a third of a step on a large screen.
fn skip_unchanged(shown: &mut Buffer, next: &mut Buffer) {
    // A changed cell may have been wide, and then its neighbour must be written too.
    let mut follows_a_change = false;
    for (old, new) in shown.content.iter_mut().zip(&mut next.content) {
        old.diff_option = CellDiffOption::None;
        let is_same = (old.fg, old.bg, old.modifier) == (new.fg, new.bg, new.modifier)
            && old.symbol().bytes().eq(new.symbol().bytes());
        if is_same && !follows_a_change {
            new.diff_option = CellDiffOption::Skip;
        }
        follows_a_change = !is_same;
    }
}

fn make_room(buffer: &mut Buffer, picture: Rect, dialog: Rect) {
    for position in picture.positions().filter(|&position| !dialog.contains(position)) {
        if let Some(cell) = buffer.cell_mut(position) {
            cell.reset();
            cell.fg = UNDER_A_PICTURE;
        }
    }
}
