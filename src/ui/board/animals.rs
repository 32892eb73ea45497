//! Dōbutsu's pieces: an animal on a tile of its owner's colour, with a dot for each way it moves.

use std::sync::LazyLock;

use shakmaty::{Color, Piece, Role};

use super::{canvas::Canvas, sprite::Sprite};
use crate::{picture::Rgb, rules::dobutsu_steps};

/// The side of the smallest square with room for an animal and its dots.
pub(super) const DRAWN_FROM: i32 = 8;

/// The art's order: chick, elephant, giraffe, hen and lion.
const ROLES: [Role; 5] = [Role::Pawn, Role::Bishop, Role::Rook, Role::Queen, Role::King];

static SETS: LazyLock<Vec<Vec<Sprite>>> =
    LazyLock::new(|| Sprite::read_sets(include_str!("art/animals.txt")));

pub(super) fn tile_color(owner: Color) -> Rgb {
    owner.fold_wb([255, 253, 246], [48, 48, 58])
}

/// The steps of a piece as columns to the right and rows down the screen.
pub(super) fn screen_steps(piece: Piece, bottom: Color) -> impl Iterator<Item = (i32, i32)> {
    let forward = if piece.color == bottom { -1 } else { 1 };
    dobutsu_steps(piece.role).iter().map(move |&(files, ranks)| (files, ranks * forward))
}

pub(super) struct Tile {
    piece: Piece,
    middle: (i32, i32),
    /// Pixels from the middle to the edge.
    reach: i32,
}

impl Tile {
    pub(super) fn new(piece: Piece, middle: (i32, i32), side: i32) -> Self {
        Self { piece, middle, reach: side / 2 - 1 }
    }

    fn is_large(&self) -> bool {
        self.reach >= 9
    }

    /// The tile hides its square, so a highlight becomes its `rim`.
    pub(super) fn paint(&self, canvas: &mut Canvas, bottom: Color, rim: Option<Rgb>) {
        let (face, reach) = (tile_color(self.piece.color), self.reach);
        for (x, y) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
            let rounded_off = self.is_large() && x.abs() == reach && y.abs() == reach;
            let on_rim = x.abs().max(y.abs()) == reach;
            if !rounded_off {
                self.set(canvas, (x, y), rim.filter(|_| on_rim).unwrap_or(face));
            }
        }
        let dot = self.piece.color.fold_wb([200, 40, 60], [255, 255, 255]);
        for step in screen_steps(self.piece, bottom) {
            for offset in self.pointer(step) {
                self.set(canvas, offset, dot);
            }
        }
    }

    /// A dot, or where there is room the three or four pixels of an arrowhead.
    fn pointer(&self, (x, y): (i32, i32)) -> Vec<(i32, i32)> {
        let corner_inset = i32::from(self.is_large() && x != 0 && y != 0);
        let tip = (x * (self.reach - corner_inset), y * (self.reach - corner_inset));
        let behind = (tip.0 - x, tip.1 - y);
        match (x, y) {
            _ if !self.is_large() => vec![tip],
            (0, _) | (_, 0) => vec![tip, behind, (behind.0 + y, behind.1 + x), (behind.0 - y, behind.1 - x)],
            _ => vec![tip, (behind.0, tip.1), (tip.0, behind.1)],
        }
    }

    pub(super) fn paint_animal(&self, canvas: &mut Canvas) {
        let room = 2 * (self.reach - if self.is_large() { 2 } else { 1 }) + 1;
        let index = ROLES.iter().position(|&role| role == self.piece.role);
        let mut sprites = SETS.iter().filter_map(|set| set.get(index?));
        if let Some(sprite) = sprites.rfind(|sprite| sprite.side <= room) {
            sprite.paint(canvas, self.middle, color);
        }
    }

    /// A cell at the tile's left edge, between two dots.
    pub(super) fn letter_cell(&self) -> (i32, i32) {
        let inset = i32::from(self.is_large());
        (self.middle.0 - self.reach + inset, (self.middle.1 + self.reach - 2 - 2 * inset) / 2)
    }

    fn set(&self, canvas: &mut Canvas, (x, y): (i32, i32), color: Rgb) {
        canvas.set_piece_pixel((self.middle.0 + x, self.middle.1 + y), color);
    }
}

fn color(pixel: u8) -> Rgb {
    match pixel {
        b'y' => [252, 200, 44],  // yellow
        b'g' => [226, 164, 20],  // gold
        b'o' => [244, 120, 24],  // orange
        b'm' => [208, 98, 24],   // mane
        b'h' => [206, 134, 80],  // hen
        b'n' => [140, 80, 32],   // nut brown
        b'c' => [250, 220, 164], // cream
        b'b' => [136, 178, 224], // blue
        b'd' => [92, 134, 192],  // dark blue
        b'p' => [250, 150, 156], // pink
        b'r' => [228, 48, 48],   // red
        b'w' => [232, 228, 216], // white
        _ => [24, 20, 24],
    }
}
