//! Arrows: shapes among the pixels of a large board, and a trail of characters on a small one.

use std::f32::consts::SQRT_2;

use super::{Geometry, canvas::Canvas};
use crate::{game::Mark, picture::Scene};

/// The side of the smallest square on which an arrow has a shape.
pub(super) const SHAPED_FROM: i32 = 8;

type Point = (i32, i32);

pub(super) fn arrows(scene: &Scene) -> impl Iterator<Item = &Mark> {
    scene.marks.iter().filter(|mark| mark.from != mark.to)
}

/// The character that points this many columns right and rows down.
pub(super) fn pointing((x, y): Point) -> char {
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][(y.signum() + 1) as usize][(x.signum() + 1) as usize]
}

/// The cells and characters that stand for an arrow: one on each square that it leaves or crosses,
/// beside the piece if there is one.
pub(super) fn trail(scene: &Scene, geometry: Geometry, mark: &Mark) -> Vec<(Point, char)> {
    let (from, to) = (scene.place_of(mark.from), scene.place_of(mark.to));
    let (x, y) = (to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32);
    let straight = x == 0 || y == 0 || x.abs() == y.abs();
    let length = if straight { x.abs().max(y.abs()) } else { 1 };
    let step = |count: i32| {
        let place = (
            from.0.saturating_add_signed(count * x.signum()),
            from.1.saturating_add_signed(count * y.signum()),
        );
        let (column, row) = geometry.middle_cell(place);
        let square = scene.square_at(place.0, place.1);
        let taken = square.is_some_and(|square| (scene.board.occupied() | scene.targets).contains(square));
        ((column + if taken { (geometry.side() / 2).min(3) } else { 0 }, row), pointing((x, y)))
    };
    (0..length).map(step).collect()
}

pub(super) fn paint(canvas: &mut Canvas, scene: &Scene, geometry: Geometry, mark: &Mark) {
    let [from, to] = [mark.from, mark.to].map(|square| geometry.middle(scene.place_of(square)));
    let side = geometry.side();
    let (across, down) = ((to.0 - from.0).abs() / side, (to.1 - from.1).abs() / side);
    // A knight's arrow turns a corner, since a shallow slope is ragged in pixels this large.
    let bend = match (across, down) {
        (1, 2) => (from.0, to.1),
        (2, 1) => (to.0, from.1),
        _ => from,
    };
    let half_width = if across == down { side as f32 * 0.08 } else { (side / 12) as f32 + 0.5 };
    let head = (side as f32 * 0.3 + 1.0).floor();
    // Stopping short of a piece leaves the head in view, and the piece too.
    let short = if scene.board.occupied().contains(mark.to) { side as f32 * 0.27 } else { -1.0 };
    // The tip must be on a pixel, or the head's edges would be uneven.
    let pixel_step = if across == down { SQRT_2 } else { 1.0 };
    let short = (short / pixel_step).round() * pixel_step;
    let (first, last) = (Leg::new(from, bend), Leg::new(bend, to));
    let covers = |point: Point| {
        let (along, aside) = last.measure(point);
        let to_tip = last.length - short - along;
        let in_head = to_tip < head && aside <= to_tip + 0.01;
        let in_shaft = to_tip >= head && along > -half_width && aside < half_width;
        let (along, aside) = first.measure(point);
        in_head || in_shaft || (bend != from && (0.0..first.length).contains(&along) && aside < half_width)
    };
    let (paint, margin) = (scene.theme.brush(mark.brush), side / 2);
    for y in from.1.min(to.1) - margin..=from.1.max(to.1) + margin {
        for x in (from.0.min(to.0) - margin..=from.0.max(to.0) + margin).filter(|&x| covers((x, y))) {
            // The arrow comes out from behind the piece that moves.
            let at_start = (x - from.0).abs().max((y - from.1).abs()) < margin;
            canvas.tint((x, y), paint, 0.9, if at_start { 0.0 } else { 0.5 });
        }
    }
}

/// A straight part of an arrow.
struct Leg {
    start: Point,
    direction: (f32, f32),
    length: f32,
}

impl Leg {
    fn new(start: Point, end: Point) -> Self {
        let (x, y) = ((end.0 - start.0) as f32, (end.1 - start.1) as f32);
        let length = x.hypot(y).max(1.0);
        Self { start, direction: (x / length, y / length), length }
    }

    /// How far along the leg a point is, and how far to its side.
    fn measure(&self, point: Point) -> (f32, f32) {
        let (x, y) = ((point.0 - self.start.0) as f32, (point.1 - self.start.1) as f32);
        (x * self.direction.0 + y * self.direction.1, (x * self.direction.1 - y * self.direction.0).abs())
    }
}
