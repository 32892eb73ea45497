//! Pixel art: read from text, then enlarged, lit and outlined.

use super::canvas::Canvas;
use crate::picture::Rgb;

const CLEAR: u8 = b'.';
pub(super) const BODY: u8 = b'#';
pub(super) const SHADE: u8 = b'+';
pub(super) const SOFT_EDGE: u8 = b':';
pub(super) const LIGHT: u8 = b'*';
pub(super) const OUTLINE: u8 = b'@';

/// A square of pixels, each a character that stands for a colour.
#[derive(Clone)]
pub(super) struct Sprite {
    pub(super) side: i32,
    pixels: Vec<u8>,
}

impl Sprite {
    /// Reads an art file: a heading, then paragraphs of sprites that stand side by side.
    pub(super) fn read_sets(art: &str) -> Vec<Vec<Self>> {
        let lines: Vec<Vec<&str>> = art.lines().map(|line| line.split_whitespace().collect()).collect();
        let read_set = |rows: &[Vec<&str>]| {
            let sprite = |index: usize| Self {
                side: rows.len() as i32,
                pixels: rows.iter().filter_map(|row| row.get(index)).flat_map(|row| row.bytes()).collect(),
            };
            (0..rows.first().map_or(0, Vec::len)).map(sprite).collect()
        };
        lines.split(Vec::is_empty).skip(1).map(read_set).collect()
    }

    fn from_fn(side: i32, pixel: impl Fn(i32, i32) -> u8) -> Self {
        Self { side, pixels: (0..side * side).map(|index| pixel(index % side, index / side)).collect() }
    }

    fn at(&self, x: i32, y: i32) -> u8 {
        let inside = (0..self.side).contains(&x) && (0..self.side).contains(&y);
        inside.then(|| self.pixels.get((y * self.side + x) as usize).copied()).flatten().unwrap_or(CLEAR)
    }

    /// Twice the size, with the steps of each slope filled in so that it stays smooth. The top
    /// `sharp_rows` keep their corners.
    pub(super) fn doubled(&self, sharp_rows: i32) -> Self {
        Self::from_fn(2 * self.side, |x, y| {
            let (toward_x, toward_y, x, y) = (x % 2 * 2 - 1, y % 2 * 2 - 1, x / 2, y / 2);
            let (own, beside) = (self.at(x, y), self.at(x + toward_x, y));
            let on_slope = beside == self.at(x, y + toward_y)
                && beside != self.at(x - toward_x, y)
                && beside != self.at(x, y - toward_y);
            if on_slope && y >= sharp_rows { beside } else { own }
        })
    }

    /// Lit from the left, which rounds a flat shape. Thin parts are left whole.
    pub(super) fn lit(&self) -> Self {
        Self::from_fn(self.side, |x, y| {
            let solid = |step: i32| self.at(x + step, y) != CLEAR;
            match self.at(x, y) {
                BODY if !solid(1) && solid(-1) && solid(-2) => SHADE,
                BODY if !solid(-1) => LIGHT,
                pixel => pixel,
            }
        })
    }

    /// With a line all round, and so two pixels larger.
    pub(super) fn outlined(&self) -> Self {
        Self::from_fn(self.side + 2, |x, y| {
            let touches = |(dx, dy): (i32, i32)| self.at(x - 1 + dx, y - 1 + dy) != CLEAR;
            match self.at(x - 1, y - 1) {
                CLEAR if [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().any(touches) => OUTLINE,
                pixel => pixel,
            }
        })
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, middle: (i32, i32), color: impl Fn(u8) -> Rgb) {
        let reach = (self.side - 1) / 2;
        for (y, row) in (middle.1 - reach..).zip(self.pixels.chunks(self.side.max(1) as usize)) {
            for (x, &pixel) in (middle.0 - reach..).zip(row).filter(|&(_, &pixel)| pixel != CLEAR) {
                canvas.set_piece_pixel((x, y), color(pixel));
            }
        }
    }
}
