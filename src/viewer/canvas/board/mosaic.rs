//! One square, painted in any number of colours and then reduced to two in each cell.

use std::cmp::Reverse;

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::Color,
};
use smallvec::{SmallVec, smallvec};

use super::blocks::{self, DOTS_ACROSS, DOTS_DOWN, Mask};
use crate::store::Blocks;

/// A place in a square, in column widths from its top left corner. A row is two of those high.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

/// From a cell's centre to its corners.
const CELL_RADIUS: f32 = 1.12;

/// What a colour stands for. Where a cell has too many, the weightier ones stay.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Ground = 1,
    Mark = 2,
    Piece = 4,
}

#[derive(Clone, Copy)]
struct Paint {
    color: Color,
    layer: Layer,
    mask: Mask,
}

/// A cell's paints. They never overlap, and together they fill it.
type Paints = SmallVec<[Paint; 3]>;

pub(super) struct Mosaic {
    area: Rect,
    cells: Vec<Paints>,
}

impl Mosaic {
    pub(super) fn new(size: Size, ground: Color) -> Self {
        let area = Rect::from((Position::ORIGIN, size));
        let bare = smallvec![Paint { color: ground, layer: Layer::Ground, mask: Mask::FULL }];
        Self { area, cells: vec![bare; area.area() as usize] }
    }

    pub(super) fn paint_cell(&mut self, cell: Position, mask: Mask, color: Color, layer: Layer) {
        if mask == Mask::EMPTY || !self.area.contains(cell) {
            return;
        }
        let paints = &mut self.cells[usize::from(cell.y * self.area.width + cell.x)];
        let mut added = Paint { color, layer, mask };
        for paint in paints.iter_mut() {
            paint.mask = paint.mask & !mask;
            if paint.color == color {
                added.mask = added.mask ^ paint.mask;
                paint.mask = Mask::EMPTY;
            }
        }
        paints.retain(|paint| paint.mask != Mask::EMPTY);
        paints.push(added);
    }

    /// Paints a shape that is given by how far each point is outside it. That is negative inside, and may
    /// be an underestimate.
    pub(super) fn paint_shape(&mut self, color: Color, layer: Layer, distance: impl Fn(Point) -> f32) {
        for cell in self.area.positions() {
            let point = |across: f32, down: f32| Point {
                x: f32::from(cell.x) + across,
                y: 2.0 * (f32::from(cell.y) + down),
            };
            if distance(point(0.5, 0.5)) > CELL_RADIUS {
                continue;
            }
            let mask = Mask::from_fn(|x, y| {
                let across = (f32::from(x) + 0.5) / f32::from(DOTS_ACROSS);
                let down = (f32::from(y) + 0.5) / f32::from(DOTS_DOWN);
                distance(point(across, down)) < 0.0
            });
            self.paint_cell(cell, mask, color, layer);
        }
    }

    pub(super) fn into_buffer(self, blocks: Blocks) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        let mut row_above = vec![Paints::new(); self.area.width.into()];
        for (position, paints) in self.area.positions().zip(self.cells) {
            let (shape, rest) = two_strongest(paints);
            let above = &mut row_above[usize::from(position.x)];
            let shape_above = above.iter().find(|paint| paint.color == shape.color);
            let fit = blocks::closest(
                shape.mask,
                shape_above.map_or(Mask::EMPTY, |paint| paint.mask.edge_below()),
                blocks,
            );
            *above = smallvec![Paint { mask: fit.shape, ..shape }, Paint { mask: !fit.shape, ..rest }];

            let (ink, background) = if fit.is_inverted { (rest, shape) } else { (shape, rest) };
            let cell = buffer[position].set_bg(background.color);
            if fit.symbol != ' ' {
                cell.set_char(fit.symbol).set_fg(ink.color);
            }
        }
        buffer
    }
}

/// The paint that keeps its shape, and the one that fills the rest of the cell.
fn two_strongest(mut paints: Paints) -> (Paint, Paint) {
    paints.sort_by_key(|paint| Reverse(paint.mask.area() * paint.layer as u32));
    let first = paints[0];
    let second = paints.get(1).copied().unwrap_or(first);
    if second.layer > first.layer { (second, first) } else { (first, second) }
}
