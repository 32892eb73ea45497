//! The drawn chess pieces, as silhouettes.
//!
//! Every small size is designed on its own for each kind of block, since there each dot counts. Larger
//! ones are traced from the set that pictures use.

use std::{cell::RefCell, collections::HashMap};

use ratatui::{
    layout::{Position, Rect, Size},
    style::Color,
};
use shakmaty::Role;

use super::{
    Look,
    art::{self, Drawing},
    blocks::{DOTS_ACROSS, DOTS_DOWN, Mask},
    mosaic::{Layer, Mosaic},
};
use crate::{
    picture,
    store::{Blocks, PieceStyle},
};

struct ArtFile {
    text: &'static str,
    /// The rows of the squares that its first set is for.
    fewest_rows: u16,
}

fn art_file(blocks: Blocks) -> ArtFile {
    match blocks {
        Blocks::Halves => ArtFile { text: include_str!("art/halves.txt"), fewest_rows: 3 },
        Blocks::Quadrants => ArtFile { text: include_str!("art/quadrants.txt"), fewest_rows: 3 },
        Blocks::Sextants => ArtFile { text: include_str!("art/sextants.txt"), fewest_rows: 2 },
    }
}

/// Whether squares of so many rows get drawn pieces.
pub(super) fn are_drawn(rows: u16, look: Look) -> bool {
    let are_wanted = matches!(look.pieces, PieceStyle::Auto | PieceStyle::Pictures | PieceStyle::Drawn);
    are_wanted && rows >= art_file(look.blocks).fewest_rows
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Silhouette {
    pub(super) role: Role,
    pub(super) square: Size,
    pub(super) blocks: Blocks,
}

impl Silhouette {
    pub(super) fn paint(self, mosaic: &mut Mosaic, color: Color) {
        thread_local! {
            static MASKS: RefCell<HashMap<Silhouette, Vec<Mask>>> = RefCell::default();
        }
        MASKS.with_borrow_mut(|known| {
            let masks = known.entry(self).or_insert_with(|| self.masks());
            for (cell, &mask) in self.cells().zip(masks.iter()) {
                mosaic.paint_cell(cell, mask, color, Layer::Piece);
            }
        });
    }

    fn cells(self) -> impl Iterator<Item = Position> {
        Rect::from((Position::ORIGIN, self.square)).positions()
    }

    fn drawing(self) -> Option<Drawing> {
        let file = art_file(self.blocks);
        let set = self.square.height.checked_sub(file.fewest_rows)?;
        art::drawings(file.text, self.role as usize - Role::Pawn as usize).into_iter().nth(set.into())
    }

    fn masks(self) -> Vec<Mask> {
        match self.drawing() {
            Some(drawing) => self.cells().map(|cell| self.drawn_mask(&drawing, cell)).collect(),
            None => self.traced_masks(),
        }
    }

    fn drawn_mask(self, drawing: &Drawing, cell: Position) -> Mask {
        let across = drawing.width() / usize::from(self.square.width);
        let down = drawing.height() / usize::from(self.square.height);
        let symbol_at = |x: u16, y: u16| {
            let column = usize::from(cell.x * DOTS_ACROSS + x) * across / usize::from(DOTS_ACROSS);
            let line = usize::from(cell.y * DOTS_DOWN + y) * down / usize::from(DOTS_DOWN);
            drawing.lines[line][column]
        };
        Mask::of_symbol(symbol_at(0, 0))
            .unwrap_or_else(|| Mask::from_fn(|x, y| symbol_at(x, y) != art::BLANK))
    }

    fn traced_masks(self) -> Vec<Mask> {
        let image =
            picture::silhouette(self.role, self.square.width * DOTS_ACROSS, self.square.height * DOTS_DOWN);
        let mask = |cell: Position| {
            Mask::from_fn(|x, y| {
                let line = usize::from(cell.y * DOTS_DOWN + y);
                image.pixels[line * image.width + usize::from(cell.x * DOTS_ACROSS + x)]
            })
        };
        self.cells().map(mask).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::viewer::canvas::board::blocks::closest;

    #[test]
    fn every_drawing_fills_its_square_and_is_shown_as_drawn() {
        for (blocks, across, down) in
            [(Blocks::Halves, 1, 2), (Blocks::Quadrants, 1, 1), (Blocks::Sextants, 2, 3)]
        {
            for rows in art_file(blocks).fewest_rows..=7 {
                for role in Role::ALL {
                    let silhouette = Silhouette { role, square: Size::new(2 * rows, rows), blocks };
                    let drawing = silhouette.drawing().unwrap();
                    assert_eq!(drawing.height(), usize::from(rows) * down);
                    assert!(drawing.lines.iter().all(|line| line.len() == usize::from(2 * rows) * across));
                    for mask in silhouette.masks() {
                        assert_eq!(
                            closest(mask, Mask::EMPTY, blocks).shape,
                            mask,
                            "{blocks:?} {rows} {role:?}"
                        );
                    }
                }
            }
        }
    }
}
