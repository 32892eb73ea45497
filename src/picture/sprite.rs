//! Everything that can stand on a square, and the shapes that draw it.

use ratatui::layout::Offset;
use shakmaty::Piece;
use tiny_skia::Point;

use super::{
    Rgb,
    animals::animal,
    chessmen::chessman,
    lettering::lettering,
    shape::{MIDDLE, SIDE, Shape},
};

/// How far an arrow reaches to either side of its line, in drawing units.
pub(super) const ARROW_REACH: f32 = 21.0;
const HELD_SCALE: f32 = 0.8;

/// One layer of a square. Equal sprites look the same, so each is drawn once and reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sprite {
    /// The whole square.
    Wash {
        color: Rgb,
        percent: u8,
    },
    /// A line along the square's edge.
    Border {
        color: Rgb,
        width: u8,
    },
    Coordinate {
        character: char,
        color: Rgb,
        height: u8,
    },
    Figure(Figure),
    /// A piece in a pocket.
    Held(Figure),
    /// How many of a piece a pocket holds.
    Count(u8),
    Dot(Rgb),
    Ring(Rgb),
    /// A target that a piece stands on, which would hide a dot.
    Corners(Rgb),
    /// From this square to the one so many columns right and rows down.
    Arrow {
        color: Rgb,
        to: Offset,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    Chessman(Piece),
    Animal { piece: Piece, is_upside_down: bool },
}

impl Figure {
    fn shapes(self) -> Vec<Shape> {
        match self {
            Self::Chessman(piece) => chessman(piece),
            Self::Animal { piece, is_upside_down: false } => animal(piece),
            Self::Animal { piece, .. } => {
                animal(piece).into_iter().map(|shape| shape.turned(180.0)).collect()
            }
        }
    }
}

/// The size of a square in pixels. Terminal cells seldom make it truly square, so the drawing's
/// 100 units span the shorter side and the longer one overhangs at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PixelSize {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl PixelSize {
    pub(super) const fn square(side: u32) -> Self {
        Self { width: side, height: side }
    }

    pub(super) fn pixels_per_unit(self) -> f32 {
        self.width.min(self.height) as f32 / SIDE
    }

    /// The bottom right corner, in drawing units from the top left one.
    fn in_units(self) -> Point {
        Point::from_xy(
            self.width as f32 / self.pixels_per_unit(),
            self.height as f32 / self.pixels_per_unit(),
        )
    }

    /// The square's edges, moved inward by `inset`.
    fn edges(self, inset: f32) -> Edges {
        let across = self.in_units().x / 2.0 - inset;
        let down = self.in_units().y / 2.0 - inset;
        Edges { left: MIDDLE - across, top: MIDDLE - down, right: MIDDLE + across, bottom: MIDDLE + down }
    }
}

/// In drawing units.
struct Edges {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Edges {
    fn clockwise(&self) -> String {
        let Self { left, top, right, bottom } = self;
        format!("M{left} {top} H{right} V{bottom} H{left} Z")
    }

    fn anticlockwise(&self) -> String {
        let Self { left, top, right, bottom } = self;
        format!("M{left} {top} V{bottom} H{right} V{top} Z")
    }
}

impl Sprite {
    pub(super) fn shapes(self, size: PixelSize) -> Vec<Shape> {
        match self {
            Self::Wash { color, percent } => {
                vec![Shape::new(&size.edges(0.0).clockwise()).fill(color).opacity(f32::from(percent) / 100.0)]
            }
            Self::Border { color, width } => vec![border(size, f32::from(width)).fill(color)],
            Self::Coordinate { character, color, height } => {
                coordinate(character, color, height.into(), size)
            }
            Self::Figure(figure) => figure.shapes(),
            Self::Held(figure) => figure.shapes().into_iter().map(|shape| shape.scaled(HELD_SCALE)).collect(),
            Self::Count(count) => count_badge(count),
            Self::Dot(color) => vec![Shape::new("O50 50 14 14").fill(color).opacity(0.8)],
            Self::Ring(color) => vec![Shape::new("O50 50 45 45").stroke(color, 7.0).opacity(0.85)],
            Self::Corners(color) => vec![corners(size).fill(color).opacity(0.85)],
            Self::Arrow { color, to } => vec![arrow(to, size).fill(color).opacity(0.8)],
        }
    }
}

/// Two rectangles that wind opposite ways, since a stroke would round the corners.
fn border(size: PixelSize, width: f32) -> Shape {
    Shape::new(&format!("{} {}", size.edges(0.0).clockwise(), size.edges(width).anticlockwise()))
}

fn count_badge(count: u8) -> Vec<Shape> {
    let white = [255; 3];
    let mut shapes = vec![Shape::new("O80 79 16 16").fill([40, 38, 44]).stroke(white, 2.5)];
    shapes.extend(lettering(&count.to_string(), Point::from_xy(80.0, 79.0), 14.0, white));
    shapes
}

/// A triangle in each corner.
fn corners(size: PixelSize) -> Shape {
    const LEG: f32 = 26.0;
    let Edges { left, top, right, bottom } = size.edges(0.0);
    let mut outline = String::new();
    for (y, inner_y) in [(top, top + LEG), (bottom, bottom - LEG)] {
        for (x, inner_x) in [(left, left + LEG), (right, right - LEG)] {
            outline += &format!("M{x} {y} H{inner_x} L{x} {inner_y} Z ");
        }
    }
    Shape::new(&outline)
}

/// A rank's digit goes in the top left corner, a file's letter in the bottom right. On a small square
/// it grows by up to half, to stay legible.
fn coordinate(character: char, color: Rgb, usual_height: f32, size: PixelSize) -> Vec<Shape> {
    const LEAST_LEGIBLE_PIXELS: f32 = 6.0;
    let height = (LEAST_LEGIBLE_PIXELS / size.pixels_per_unit()).clamp(usual_height, usual_height * 1.5);
    let edges = size.edges(0.0);
    let centre = if character.is_ascii_digit() {
        Point::from_xy(edges.left + height * 0.65, edges.top + height * 0.85)
    } else {
        Point::from_xy(edges.right - height * 0.65, edges.bottom - height * 0.95)
    };
    lettering(&character.to_string(), centre, height, color)
}

/// It is drawn pointing right, and then turned.
fn arrow(to: Offset, size: PixelSize) -> Shape {
    let across = to.x as f32 * size.in_units().x;
    let down = to.y as f32 * size.in_units().y;
    // Both ends stop short of the middle, to leave the pieces there in view.
    let tail = MIDDLE + 24.0;
    let tip = MIDDLE + across.hypot(down) - 8.0;
    let neck = tip - 34.0;
    let left = MIDDLE - ARROW_REACH;
    let right = MIDDLE + ARROW_REACH;
    let round = tail - 9.0;
    let outline = format!(
        "M{tail} 43 H{neck} V{left} L{tip} 50 L{neck} {right} V57 H{tail} C{round} 57 {round} 43 {tail} 43 Z"
    );
    Shape::new(&outline).turned(down.atan2(across).to_degrees())
}

#[cfg(test)]
mod tests {
    use shakmaty::{Color, Role};

    use super::*;

    #[test]
    fn every_outline_can_be_read() {
        let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)));
        let figures = pieces
            .flat_map(|piece| [Figure::Chessman(piece), Figure::Animal { piece, is_upside_down: true }]);
        let color = [0; 3];
        let letters = ('a'..='h').map(|character| Sprite::Coordinate { character, color, height: 13 });
        let others = [
            Sprite::Corners(color),
            Sprite::Border { color, width: 4 },
            Sprite::Arrow { color, to: Offset { x: -1, y: 2 } },
        ];
        for sprite in
            figures.map(Sprite::Held).chain(letters).chain((0..=10).map(Sprite::Count)).chain(others)
        {
            let shapes = sprite.shapes(PixelSize { width: 45, height: 38 });
            assert!(shapes.iter().all(|shape| shape.path.is_some()), "{sprite:?}");
        }
    }
}
