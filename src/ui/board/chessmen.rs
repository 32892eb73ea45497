//! The drawn chess pieces.

use std::sync::LazyLock;

use shakmaty::{Color, Piece, Role};

use super::{
    canvas::Canvas,
    palette::{mix, solid},
    sprite::{BODY, LIGHT, OUTLINE, SHADE, SOFT_EDGE, Sprite},
};
use crate::picture::Rgb;

/// The side of the smallest square with room for an outline.
pub(super) const OUTLINED_FROM: i32 = 12;

/// How many of the art's sets are for squares smaller than that.
const FLAT_SETS: usize = 3;

/// Every set from pawn to king, smallest first.
static SETS: LazyLock<Vec<Vec<Sprite>>> = LazyLock::new(|| {
    let shapes = Sprite::read_sets(include_str!("art/chess.txt"));
    let (small, large) = (shapes.iter().take(FLAT_SETS), shapes.iter().skip(FLAT_SETS));
    let finish = |shape: &Sprite| shape.lit().outlined();
    let outlined = large.clone().map(|set| set.iter().map(finish).collect());
    // Smoothing would turn the king's cross into a knob.
    let double =
        |(shape, role): (&Sprite, Role)| finish(&shape.doubled(if role == Role::King { 4 } else { 0 }));
    let doubled = large.map(|set| set.iter().zip(Role::ALL).map(double).collect());
    small.cloned().chain(outlined).chain(doubled).collect()
});

pub(super) fn paint(canvas: &mut Canvas, piece: Piece, middle: (i32, i32), side: i32, ground: Rgb) {
    let mut sprites = SETS.iter().filter_map(|set| set.get(piece.role as usize - 1));
    let Some(sprite) = sprites.rfind(|sprite| sprite.side < side) else { return };
    if side >= OUTLINED_FROM {
        sprite.paint(canvas, middle, |pixel| outlined_color(piece.color, pixel));
    } else {
        sprite.paint(canvas, middle, |pixel| flat_color(piece.color, pixel, ground));
    }
}

fn outlined_color(side: Color, pixel: u8) -> Rgb {
    match pixel {
        BODY => side.fold_wb([250, 248, 242], [64, 64, 72]),
        LIGHT => side.fold_wb([255, 255, 255], [104, 104, 114]),
        SHADE => side.fold_wb([208, 204, 198], [44, 44, 50]),
        OUTLINE => side.fold_wb([48, 44, 42], [12, 12, 14]),
        _ => side.fold_wb([96, 92, 88], [168, 168, 176]),
    }
}

fn flat_color(side: Color, pixel: u8, ground: Rgb) -> Rgb {
    match pixel {
        BODY => side.fold_wb([255, 255, 255], [24, 24, 28]),
        SOFT_EDGE => mix(ground, solid(side), 0.5),
        SHADE => side.fold_wb([212, 210, 206], [66, 66, 70]),
        _ => side.fold_wb([88, 86, 84], [168, 168, 172]),
    }
}
