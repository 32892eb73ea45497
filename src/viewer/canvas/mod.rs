//! The buffer being drawn on, with the few strokes that every widget uses.

mod areas;
pub(crate) mod board;
mod boxes;
mod depth;
mod drawn;
mod text;

pub(crate) use self::{
    areas::{centred, take_bottom, take_left, take_top},
    board::{Geometry, Look, board_alone, piece_badge, piece_symbol},
    boxes::{BORDERS, framed, input_line, more, progress_bar},
    depth::{Abilities, ColorDepth, Shade, shade},
    drawn::Drawn,
    text::{clipped, clipped_at_start, clock, games_counted, padded, scrolled, signed, time_spent, wrapped},
};
pub(crate) use super::remark::Ink;

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::{Modifier, Style},
    text::{Line, Span},
    widgets::{Clear, Widget},
};

use self::drawn::DrawnBoard;
use super::{keymap::Keymap, pointer::Target, remark::Remark};
use crate::{picture::Scene, rules::Variant, store::Settings};

pub(crate) const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub(crate) const CHOSEN: Style = Style::new().add_modifier(Modifier::REVERSED);

pub(crate) struct Canvas<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) settings: &'a Settings,
    pub(crate) keymap: &'a Keymap,
    pub(crate) look: Look,
    /// Whether true pictures will replace the boards.
    pub(crate) has_pictures: bool,
    pub(crate) drawn: Drawn,
}

impl Canvas<'_> {
    /// Prose keeps the terminal's own colour. The others are mid-tones, which read on dark and on light.
    pub(crate) fn ink(&self, ink: Ink) -> Style {
        let shade = match ink {
            Ink::Comment | Ink::Reason | Ink::SavedReason => return Style::new(),
            Ink::Accent | Ink::Bad if self.look.depth == ColorDepth::None => return BOLD,
            Ink::Faint => shade([128, 128, 128], 244),
            Ink::Accent => shade([200, 130, 20], 172),
            Ink::Good => shade([50, 155, 80], 35),
            Ink::Bad => shade([225, 70, 60], 167),
            Ink::Note => shade([60, 135, 215], 32),
            Ink::Side => shade([40, 150, 160], 30),
        };
        Style::new().fg(shade.at(self.look.depth))
    }

    pub(crate) fn span(&self, text: impl Into<String>, ink: Ink) -> Span<'static> {
        Span::styled(text.into(), self.ink(ink))
    }

    pub(crate) fn remark(&self, remark: &Remark) -> Span<'static> {
        self.span(&remark.text, remark.ink)
    }

    /// Wraps text at the top of an area, and takes those rows from it.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrapped(text, area.width).into_iter().take(area.height.into()) {
            self.line(take_top(area, 1), Span::styled(line, style));
        }
    }

    /// Puts a row in inverse video, in one colour.
    pub(crate) fn highlight(&mut self, row: Rect) {
        self.buffer.set_style(row, Style::reset().patch(CHOSEN));
    }

    /// Makes a row take clicks, and highlights it if it is the chosen one.
    pub(crate) fn choice(&mut self, row: Rect, target: Target, is_chosen: bool) {
        self.hit(row, target);
        if is_chosen {
            self.highlight(row);
        }
    }

    pub(crate) fn hit(&mut self, area: Rect, target: Target) {
        self.drawn.hits.push((area, target));
    }

    /// Writes at the left of the area's first row, and takes those cells from it.
    pub(crate) fn put(&mut self, area: &mut Rect, span: Span) -> Rect {
        let is_simple = span.content.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        if is_simple && span.content.len() <= area.width.into() {
            // Most text is like this, and needs no search for graphemes or their widths.
            let cells = take_left(area, span.content.len() as u16);
            for (place, at) in cells.positions().zip(0..span.content.len()) {
                if let Some(cell) = self.buffer.cell_mut(place) {
                    cell.set_symbol(&span.content[at..=at]).set_style(span.style);
                }
            }
            return Rect { height: cells.height.min(1), ..cells };
        }
        let text = clipped(&span.content, area.width.into());
        let cells = take_left(area, Span::raw(&text).width() as u16);
        if !cells.is_empty() && self.buffer.area.contains(cells.as_position()) {
            self.buffer.set_stringn(cells.x, cells.y, text, cells.width.into(), span.style);
        }
        Rect { height: cells.height.min(1), ..cells }
    }

    /// The same at the right, with a gap before it.
    pub(crate) fn put_right(&mut self, area: &mut Rect, span: Span) {
        let width = (span.width() as u16).min(area.width);
        self.put(&mut Rect { x: area.right() - width, width, ..*area }, span);
        area.width = area.width.saturating_sub(width + u16::from(width > 0));
    }

    pub(crate) fn line<'a>(&mut self, mut area: Rect, line: impl Into<Line<'a>>) {
        let line = line.into();
        for span in line.spans {
            self.put(&mut area, Span { style: line.style.patch(span.style), ..span });
        }
    }

    pub(crate) fn lines<'a>(&mut self, area: Rect, lines: impl Iterator<Item = Line<'a>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// A section's first row, which is taken from the area: its title, a rule, and a remark.
    pub(crate) fn heading(&mut self, area: &mut Rect, title: &str, remark: &str, ink: Ink) {
        let mut row = take_top(area, 1);
        // A long title gives way to the remark, which holds the figures.
        let room =
            usize::from(row.width).saturating_sub(remark.chars().count() + 2).max(usize::from(row.width) / 2);
        self.put(&mut row, self.span(clipped(title, room) + " ", ink));
        if remark.chars().count() < row.width.into() {
            self.put_right(&mut row, self.span(remark, Ink::Faint));
        }
        self.line(row, self.span("─".repeat(row.width.into()), Ink::Faint));
    }

    /// The largest board that fits. A picture of a chess board has its coordinates inside its squares.
    /// Those of Dōbutsu are tiny, so it gets them in text too.
    pub(crate) fn fit(&self, board: (u32, u32), room: Size, coordinates: bool) -> Option<Geometry> {
        if !self.has_pictures {
            return Geometry::fit_text(board, room, coordinates, self.look);
        }
        Geometry::fit(board, room, coordinates && board == Variant::Dobutsu.size())
    }

    /// Draws a board. Only the live one takes clicks.
    pub(crate) fn board(&mut self, scene: Scene, geometry: Geometry, origin: Position, is_live: bool) {
        board::draw(&scene, geometry, origin, self.look, self.buffer);
        self.drawn.boards.push(DrawnBoard { scene, geometry, origin, is_live });
    }

    /// The largest board that fits at the top of an area, whose rows it takes.
    pub(crate) fn fitted_board(&mut self, area: &mut Rect, scene: Scene) {
        if let Some(geometry) = self.fit(scene.size(), area.as_size(), false) {
            self.board(scene, geometry, take_top(area, geometry.size().height).as_position(), false);
        }
    }

    /// Blanks an area for a dialog. What is under it no longer takes clicks.
    pub(crate) fn cover(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
        self.drawn.hits.clear();
        // A frame inside what is covered already must not bring back the pictures around it.
        if self.drawn.cover.intersection(area) != area {
            self.drawn.cover = area;
        }
        self.drawn.cursor = None;
    }
}
