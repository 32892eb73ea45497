//! Arrows, rings and dots, as shapes in a mosaic.

use std::f32::consts::SQRT_2;

use ratatui::{
    layout::{Offset, Size},
    style::Color,
};

use super::mosaic::{Layer, Mosaic, Point};
use crate::store::Blocks;

/// From this many rows a square, an arrow's shaft is two columns wide and not one.
const WIDE_SHAFT_FROM: u16 = 7;
/// And from this many, four.
const WIDEST_SHAFT_FROM: u16 = 12;

/// Lengths, as shares of a square's side.
const DOT_RADIUS: f32 = 0.15;
const RING_WIDTH: f32 = 0.08;
/// How far from the centre of a piece an arrow starts and ends, so that both stay in view.
const TAIL_CLEARANCE: f32 = 0.5;
const TIP_CLEARANCE: f32 = 0.2;
/// A slanted arrow starts closer, or one between neighbours would be all head.
const SLANTED_TAIL_CLEARANCE: f32 = 0.36;
/// On an empty square the tip passes the centre, so that the head is in the middle.
const TIP_OVERSHOOT: f32 = 0.12;

fn from_centre(point: Point, square: Size) -> f32 {
    let middle = f32::from(square.width) / 2.0;
    ((point.x - middle).powi(2) + (point.y - middle).powi(2)).sqrt()
}

/// `radius` is a share of the square's side.
pub(super) fn paint_disc(mosaic: &mut Mosaic, square: Size, radius: f32, color: Color, layer: Layer) {
    mosaic.paint_shape(color, layer, |point| from_centre(point, square) - radius * f32::from(square.width));
}

pub(super) fn paint_dot(mosaic: &mut Mosaic, square: Size, color: Color) {
    let smallest = 1.0 / f32::from(square.width);
    paint_disc(mosaic, square, DOT_RADIUS.max(smallest), color, Layer::Mark);
}

pub(super) fn paint_ring(mosaic: &mut Mosaic, square: Size, color: Color) {
    let side = f32::from(square.width);
    let half_width = (RING_WIDTH * side).max(0.8) / 2.0;
    let radius = side / 2.0 - half_width;
    mosaic.paint_shape(color, Layer::Mark, |point| (from_centre(point, square) - radius).abs() - half_width);
}

/// An arrow as one square sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Arrow {
    /// So many squares to the right and down.
    pub(super) from: Offset,
    pub(super) to: Offset,
    pub(super) color: Color,
    pub(super) starts_on_piece: bool,
    pub(super) ends_on_piece: bool,
}

impl Arrow {
    /// Whether any of it may fall on the square.
    pub(super) fn is_near(&self) -> bool {
        let is_spanned = |from: i32, to: i32| from.min(to) <= 0 && 0 <= from.max(to);
        if !is_spanned(self.from.x, self.to.x) || !is_spanned(self.from.y, self.to.y) {
            return false;
        }
        let point = |offset: Offset| Point { x: offset.x as f32, y: offset.y as f32 };
        let line = Line::new(point(self.from), point(self.to));
        line.measure(Point { x: 0.0, y: 0.0 }).aside < 1.0
    }

    pub(super) fn ends_here(&self) -> bool {
        self.to == Offset::ZERO
    }

    fn slope(&self) -> Slope {
        let across = self.to.x.abs_diff(self.from.x);
        let down = self.to.y.abs_diff(self.from.y);
        if across == 0 || down == 0 {
            Slope::Upright
        } else if across == down {
            Slope::Diagonal
        } else {
            Slope::Oblique
        }
    }

    pub(super) fn paint(&self, mosaic: &mut Mosaic, square: Size, blocks: Blocks) {
        let side = f32::from(square.width);
        let half_width = match square.height {
            WIDEST_SHAFT_FROM.. => 2.0,
            WIDE_SHAFT_FROM.. => 1.0,
            _ => 0.5,
        };
        let shift = match self.slope() {
            Slope::Upright => shift_onto_blocks(square, blocks),
            Slope::Diagonal | Slope::Oblique => Point { x: 0.0, y: 0.0 },
        };
        let centre = |offset: Offset| Point {
            x: (offset.x as f32 + 0.5) * side + shift.x,
            y: (offset.y as f32 + 0.5) * side + shift.y,
        };
        let line = Line::new(centre(self.from), centre(self.to));
        let tail = match self.slope() {
            _ if !self.starts_on_piece => -half_width,
            Slope::Upright => TAIL_CLEARANCE * side,
            Slope::Diagonal | Slope::Oblique => SLANTED_TAIL_CLEARANCE * side,
        };
        let past_centre = if self.ends_on_piece { -TIP_CLEARANCE } else { TIP_OVERSHOOT };
        let tip = line.length + past_centre * side;
        let head = match self.slope() {
            Slope::Upright => Head::upright(side, tip, line.undo(shift)),
            Slope::Diagonal => Head::diagonal(side, tip),
            Slope::Oblique => Head::oblique(side, tip),
        };
        mosaic.paint_shape(self.color, Layer::Mark, |point| {
            let place = line.measure(point);
            place.outside_shaft(tail, head.neck + half_width, half_width).min(place.outside_head(head))
        });
    }
}

enum Slope {
    /// Along a file or a rank.
    Upright,
    Diagonal,
    /// Any other, such as a knight's.
    Oblique,
}

/// An arrow's triangle. Its level and upright edges are moved to where blocks have theirs, and on a small
/// square it is larger than its share, or it would be a blob.
#[derive(Clone, Copy)]
struct Head {
    /// How far along the line its back is.
    neck: f32,
    length: f32,
    half_width: f32,
}

impl Head {
    fn upright(side: f32, tip: f32, first_block_edge: f32) -> Self {
        let length = (0.4 * side).max(3.0).min(0.6 * side);
        Self { neck: (tip - length).round() + first_block_edge, length, half_width: 0.75 * length }
    }

    /// It has a right angle at its tip.
    fn diagonal(side: f32, tip: f32) -> Self {
        let length = (0.32 * side).max(2.9).min(0.55 * side);
        Self { neck: (tip / SQRT_2).round() * SQRT_2 - length, length, half_width: length }
    }

    /// None of its edges can follow a block's, so only a long one looks pointed.
    fn oblique(side: f32, tip: f32) -> Self {
        let length = (0.45 * side).max(4.4).min(0.75 * side);
        Self { neck: tip - length, length, half_width: 0.52 * length }
    }
}

/// A thin shaft through a square's very centre would straddle the edges that coarse blocks have.
fn shift_onto_blocks(square: Size, blocks: Blocks) -> Point {
    let has_middle_row = square.height % 2 == 1;
    match blocks {
        _ if square.height >= WIDE_SHAFT_FROM => Point { x: 0.0, y: 0.0 },
        Blocks::Halves => Point { x: -0.5, y: 0.5 },
        Blocks::Quadrants if has_middle_row => Point { x: 0.0, y: 0.5 },
        Blocks::Quadrants | Blocks::Sextants => Point { x: 0.0, y: 0.0 },
    }
}

/// From the centre of one square to the centre of another.
struct Line {
    start: Point,
    /// One unit long.
    direction: Point,
    length: f32,
}

impl Line {
    fn new(start: Point, end: Point) -> Self {
        let length = (end.x - start.x).hypot(end.y - start.y);
        let direction = Point { x: (end.x - start.x) / length, y: (end.y - start.y) / length };
        Self { start, direction, length }
    }

    /// The distance along the line that cancels a shift.
    fn undo(&self, shift: Point) -> f32 {
        -(shift.x * self.direction.x + shift.y * self.direction.y)
    }

    fn measure(&self, point: Point) -> PlaceOnLine {
        let x = point.x - self.start.x;
        let y = point.y - self.start.y;
        PlaceOnLine {
            along: x * self.direction.x + y * self.direction.y,
            aside: (x * self.direction.y - y * self.direction.x).abs(),
        }
    }
}

#[derive(Clone, Copy)]
struct PlaceOnLine {
    along: f32,
    aside: f32,
}

impl PlaceOnLine {
    fn outside_shaft(self, start: f32, end: f32, half_width: f32) -> f32 {
        (start - self.along).max(self.along - end).max(self.aside - half_width)
    }

    fn outside_head(self, head: Head) -> f32 {
        let past_tip = self.along - head.neck - head.length;
        let past_slope =
            (past_tip * head.half_width + self.aside * head.length) / (head.length + head.half_width);
        (head.neck - self.along).max(past_slope)
    }
}
