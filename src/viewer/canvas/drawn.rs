//! What a frame put where, for the mouse and for true pictures.

use ratatui::layout::{Position, Rect};

use super::board::Geometry;
use crate::{
    picture::{Placed, Scene},
    viewer::pointer::Target,
};

pub(crate) struct DrawnBoard {
    pub(crate) scene: Scene,
    pub(crate) geometry: Geometry,
    pub(crate) origin: Position,
    /// Only the live board takes clicks.
    pub(crate) is_live: bool,
}

#[derive(Default)]
pub(crate) struct Drawn {
    pub(crate) hits: Vec<(Rect, Target)>,
    pub(crate) boards: Vec<DrawnBoard>,
    /// Pieces in hand that are drawn at full size.
    pub(crate) held: Vec<(Placed, Rect)>,
    /// The dialog over the screen.
    pub(crate) cover: Rect,
    pub(crate) cursor: Option<Position>,
}

impl DrawnBoard {
    fn picture(&self, cover: Rect) -> (Placed, Rect) {
        let area = self.geometry.squares_area(self.origin);
        let (width, height) = self.geometry.square;
        let is_covered = |square: &_| {
            let (column, row) = self.scene.place_of(*square);
            Rect::new(area.x + column as u16 * width, area.y + row as u16 * height, width, height)
                .intersects(cover)
        };
        let placed = Placed {
            scene: self.scene.clone(),
            origin: (area.x, area.y),
            square: self.geometry.square,
            held: None,
            hidden: self.scene.squares().filter(is_covered).collect(),
        };
        (placed, area)
    }
}

impl Drawn {
    pub(crate) fn target_at(&self, cell: Position) -> Option<Target> {
        if let Some(&(_, target)) = self.hits.iter().rev().find(|(area, _)| area.contains(cell)) {
            return Some(target);
        }
        let board = self.boards.iter().find(|board| board.is_live)?;
        let (column, row) = board.geometry.place_at(board.origin, cell)?;
        board.scene.square_at(column, row).map(Target::Square)
    }

    /// What true pictures may replace, each with its cells. A square under a dialog is left out.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = (Placed, Rect)> {
        let held = self.held.iter().filter(|(_, place)| !place.intersects(self.cover));
        self.boards.iter().map(|board| board.picture(self.cover)).chain(held.cloned())
    }
}
