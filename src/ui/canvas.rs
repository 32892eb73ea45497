//! The buffer being drawn on, with the few strokes that every widget uses.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::{Modifier, Style},
    text::{Line, Span},
};

use super::{
    ColorDepth,
    board::{self, Geometry, Look},
    text::clipped,
};
use crate::{
    app::Target,
    picture::{Placed, Rgb, Scene},
    review::Verdict,
};

/// Text keeps the terminal's own colours. These are mid-tones, which read on dark and on light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Faint,
    Accent,
    Good,
    Bad,
    Note,
    Side,
}

impl Ink {
    fn rgb(self) -> Rgb {
        [[128, 128, 128], [200, 130, 20], [50, 155, 80], [225, 70, 60], [60, 135, 215], [40, 150, 160]]
            [self as usize]
    }

    pub(super) fn of_verdict(verdict: Verdict) -> Self {
        [Self::Note, Self::Accent, Self::Bad][verdict as usize]
    }

    pub(super) fn of_judgement(nag: u8) -> Self {
        Verdict::ALL.into_iter().find(|verdict| verdict.nag() == nag).map_or(Self::Good, Self::of_verdict)
    }
}

pub(super) const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub(super) const CHOSEN: Style = Style::new().add_modifier(Modifier::REVERSED);

struct DrawnBoard {
    scene: Scene,
    geometry: Geometry,
    origin: Position,
    is_live: bool,
}

/// What a frame put where.
#[derive(Default)]
pub(crate) struct Drawn {
    hits: Vec<(Rect, Target)>,
    boards: Vec<DrawnBoard>,
    /// Pieces in hand that are drawn at full size.
    pub(super) held: Vec<(Placed, Rect)>,
    /// The dialog over the screen.
    pub(crate) cover: Rect,
    pub(crate) cursor: Option<Position>,
}

impl Drawn {
    pub(crate) fn target_at(&self, cell: Position) -> Option<Target> {
        let hit = self.hits.iter().rev().find(|(area, _)| area.contains(cell)).map(|&(_, target)| target);
        hit.or_else(|| {
            let board = self.boards.iter().find(|board| board.is_live)?;
            let (column, row) = board.geometry.place_at(board.origin, cell)?;
            board.scene.square_at(column, row).map(Target::Square)
        })
    }

    /// What true pictures may replace, each with its cells. A square under a dialog is left out.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = (Placed, Rect)> {
        let boards = self.boards.iter().map(|DrawnBoard { scene, geometry, origin, .. }| {
            let (area, (width, height)) = (geometry.squares_area(*origin), geometry.square);
            let cells = |(column, row): (u32, u32)| {
                Rect::new(area.x + column as u16 * width, area.y + row as u16 * height, width, height)
            };
            let hidden = scene
                .squares()
                .filter(|&square| cells(scene.place_of(square)).intersects(self.cover))
                .collect();
            (
                Placed {
                    scene: scene.clone(),
                    origin: (area.x, area.y),
                    square: geometry.square,
                    held: None,
                    hidden,
                },
                area,
            )
        });
        boards.chain(self.held.iter().filter(|(_, place)| !place.intersects(self.cover)).cloned())
    }
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) look: Look,
    /// Whether true pictures will replace the boards.
    pub(super) has_pictures: bool,
    pub(super) drawn: Drawn,
}

/// Cuts rows off the top of an area.
pub(super) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (top.bottom(), area.height - top.height);
    top
}

pub(super) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub(super) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (left.right(), area.width - left.width);
    left
}

impl Canvas<'_> {
    pub(super) fn ink(&self, ink: Ink) -> Style {
        match (self.look.depth, ink) {
            (ColorDepth::None, Ink::Accent | Ink::Bad) => BOLD,
            (depth, _) => Style::new().fg(depth.color(ink.rgb())),
        }
    }

    pub(super) fn span(&self, text: impl Into<String>, ink: Ink) -> Span<'static> {
        Span::styled(text.into(), self.ink(ink))
    }

    pub(super) fn hit(&mut self, area: Rect, target: Target) {
        self.drawn.hits.push((area, target));
    }

    /// Writes at the left of the area's first row, and takes those cells from it.
    pub(super) fn put(&mut self, area: &mut Rect, span: Span) -> Rect {
        let text = clipped(&span.content, area.width.into());
        let cells = take_left(area, Span::raw(&text).width() as u16);
        if !cells.is_empty() && self.buffer.area.contains(cells.as_position()) {
            self.buffer.set_stringn(cells.x, cells.y, text, cells.width.into(), span.style);
        }
        Rect { height: cells.height.min(1), ..cells }
    }

    /// The same at the right, with a gap before it.
    pub(super) fn put_right(&mut self, area: &mut Rect, span: Span) {
        let width = (span.width() as u16).min(area.width);
        self.put(&mut Rect { x: area.right() - width, width, ..*area }, span);
        area.width = area.width.saturating_sub(width + u16::from(width > 0));
    }

    pub(super) fn line<'a>(&mut self, mut area: Rect, line: impl Into<Line<'a>>) {
        let line = line.into();
        for span in line.spans {
            self.put(&mut area, Span { style: line.style.patch(span.style), ..span });
        }
    }

    pub(super) fn lines<'a>(&mut self, area: Rect, lines: impl Iterator<Item = Line<'a>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    /// A section's first row, which is taken from the area: its title, a rule, and a remark.
    pub(super) fn heading(&mut self, area: &mut Rect, title: &str, remark: &str, ink: Ink) {
        let mut row = take_top(area, 1);
        self.put(
            &mut row,
            Span::styled(if title.is_empty() { String::new() } else { format!("{title} ") }, self.ink(ink)),
        );
        if remark.chars().count() < row.width.into() {
            self.put_right(&mut row, self.span(remark, Ink::Faint));
        }
        self.line(row, self.span("─".repeat(row.width.into()), Ink::Faint));
    }

    /// The largest board that fits. A chess picture has its coordinates inside, and needs no half
    /// rows; children get large ones outside too.
    pub(super) fn fit(&self, board: (u32, u32), room: Size, coordinates: bool) -> Option<Geometry> {
        match self.has_pictures {
            true if board.0 == 8 => Geometry::fit(
                board,
                Size { height: room.height - room.height % board.1 as u16, ..room },
                false,
            ),
            _ => Geometry::fit(board, room, coordinates),
        }
    }

    /// Draws a board. Only the live one takes clicks.
    pub(super) fn board(&mut self, scene: Scene, geometry: Geometry, origin: Position, is_live: bool) {
        board::draw(&scene, geometry, origin, self.look, self.buffer);
        self.drawn.boards.push(DrawnBoard { scene, geometry, origin, is_live });
    }

    /// The largest board that fits at the top of an area, whose rows it takes.
    pub(super) fn fitted_board(&mut self, area: &mut Rect, scene: Scene) {
        if let Some(geometry) = self.fit(scene.size(), area.as_size(), false) {
            self.board(scene, geometry, take_top(area, geometry.size().height).as_position(), false);
        }
    }

    /// Blanks an area for a dialog. What is under it no longer takes clicks.
    pub(super) fn cover(&mut self, area: Rect) {
        area.positions()
            .for_each(|cell| self.buffer.cell_mut(cell).into_iter().for_each(|cell| cell.reset()));
        self.drawn.hits.clear();
        (self.drawn.cover, self.drawn.cursor) = (area, None);
    }
}
