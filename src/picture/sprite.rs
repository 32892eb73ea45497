//! Everything that can stand on a square, and the shapes that draw it.

use shakmaty::Piece;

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
    /// The whole square, with its opacity in percent.
    Wash(Rgb, u8),
    /// A line along the square's edge, with its width.
    Border(Rgb, u8),
    Coordinate {
        character: char,
        color: Rgb,
        small: bool,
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
        to: (i32, i32),
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    Chessman(Piece),
    Animal { piece: Piece, upside_down: bool },
}

impl Figure {
    fn shapes(self) -> Vec<Shape> {
        match self {
            Self::Chessman(piece) => chessman(piece),
            Self::Animal { piece, upside_down: false } => animal(piece),
            Self::Animal { piece, .. } => {
                animal(piece).into_iter().map(|shape| shape.turned(180.0)).collect()
            }
        }
    }
}

/// The size of a square in pixels. Terminal cells seldom make it truly square, so the drawing's
/// 100 units span the shorter side and the longer one overhangs at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Size {
    pub(super) const fn square(side: u32) -> Self {
        Self { width: side, height: side }
    }

    pub(super) fn pixels_per_unit(self) -> f32 {
        self.width.min(self.height) as f32 / SIDE
    }

    /// Width and height in drawing units.
    pub(super) fn units(self) -> (f32, f32) {
        (self.width as f32 / self.pixels_per_unit(), self.height as f32 / self.pixels_per_unit())
    }

    /// Left, top, right and bottom in drawing units, moved inward by `inset`.
    fn edges(self, inset: f32) -> [f32; 4] {
        let (width, height) = self.units();
        let (across, down) = (width / 2.0 - inset, height / 2.0 - inset);
        [MIDDLE - across, MIDDLE - down, MIDDLE + across, MIDDLE + down]
    }

    fn rectangle(self, inset: f32) -> Shape {
        let [left, top, right, bottom] = self.edges(inset);
        Shape::new(&format!("M{left} {top} H{right} V{bottom} H{left} Z"))
    }
}

impl Sprite {
    pub(super) fn shapes(self, size: Size) -> Vec<Shape> {
        match self {
            Self::Wash(color, percent) => {
                vec![size.rectangle(0.0).fill(color).opacity(f32::from(percent) / 100.0)]
            }
            Self::Border(color, width) => vec![border(size, f32::from(width)).fill(color)],
            Self::Coordinate { character, color, small } => coordinate(character, color, small, size),
            Self::Figure(figure) => figure.shapes(),
            Self::Held(figure) => figure.shapes().into_iter().map(|shape| shape.scaled(HELD_SCALE)).collect(),
            Self::Count(count) => {
                let badge = Shape::new("O80 79 16 16").fill([40, 38, 44]).stroke([255; 3], 2.5);
                [vec![badge], lettering(&count.to_string(), (80.0, 79.0), 14.0, [255; 3])].concat()
            }
            Self::Dot(color) => vec![Shape::new("O50 50 14 14").fill(color).opacity(0.8)],
            Self::Ring(color) => vec![Shape::new("O50 50 45 45").stroke(color, 7.0).opacity(0.85)],
            Self::Corners(color) => {
                let [left, top, right, bottom] = size.edges(0.0);
                let corner = |y: f32, inward: f32| {
                    let (x, tip) = (left + 26.0, y + inward);
                    let far = right - 26.0;
                    format!("M{left} {y} H{x} L{left} {tip} Z M{right} {y} H{far} L{right} {tip} Z")
                };
                vec![Shape::new(&(corner(top, 26.0) + &corner(bottom, -26.0))).fill(color).opacity(0.85)]
            }
            Self::Arrow { color, to } => vec![arrow(to, size).fill(color).opacity(0.8)],
        }
    }
}

/// Two rectangles that wind opposite ways, since a stroke would round the corners.
fn border(size: Size, width: f32) -> Shape {
    let [left, top, right, bottom] = size.edges(0.0);
    let outside = format!("M{left} {top} H{right} V{bottom} H{left} Z");
    let [left, top, right, bottom] = size.edges(width);
    Shape::new(&format!("{outside} M{left} {top} V{bottom} H{right} V{top} Z"))
}

/// A rank's digit goes in the top left corner, a file's letter in the bottom right.
fn coordinate(character: char, color: Rgb, small: bool, size: Size) -> Vec<Shape> {
    const LEAST_LEGIBLE_PIXELS: f32 = 6.0;
    let usual: f32 = if small { 6.0 } else { 13.0 };
    let height = (LEAST_LEGIBLE_PIXELS / size.pixels_per_unit()).clamp(usual, usual * 1.5);
    let [left, top, right, bottom] = size.edges(0.0);
    let centre = match character.is_ascii_digit() {
        true => (left + height * 0.65, top + height * 0.85),
        false => (right - height * 0.65, bottom - height * 0.95),
    };
    lettering(&character.to_string(), centre, height, color)
}

fn arrow((columns, rows): (i32, i32), size: Size) -> Shape {
    let (width, height) = size.units();
    let (across, down) = (columns as f32 * width, rows as f32 * height);
    // Both ends stop short of the middle, to leave the pieces there in view.
    let (tail, tip) = (MIDDLE + 24.0, MIDDLE + across.hypot(down) - 8.0);
    let (neck, left, right) = (tip - 34.0, MIDDLE - ARROW_REACH, MIDDLE + ARROW_REACH);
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
        let figures =
            pieces.flat_map(|piece| [Figure::Chessman(piece), Figure::Animal { piece, upside_down: true }]);
        let color = [0; 3];
        let letters = ('a'..='h').map(|character| Sprite::Coordinate { character, color, small: false });
        let others = [Sprite::Corners(color), Sprite::Border(color, 4), Sprite::Arrow { color, to: (-1, 2) }];
        for sprite in
            figures.map(Sprite::Held).chain(letters).chain((0..=10).map(Sprite::Count)).chain(others)
        {
            let shapes = sprite.shapes(Size { width: 45, height: 38 });
            assert!(shapes.iter().all(|shape| shape.path.is_some()), "{sprite:?}");
        }
    }
}
