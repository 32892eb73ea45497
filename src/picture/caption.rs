//! The strip under the picture of an exercise, which names the side to move.

use shakmaty::Color;
use tiny_skia::{Pixmap, Point, Transform};

use super::{
    Image, Rgb,
    lettering::lettering,
    raster::draw_shapes,
    shape::{SIDE, Shape},
};
use crate::rules::color_name;

/// In drawing units.
pub(super) const HEIGHT: f32 = 60.0;
const GROUND: Rgb = [250, 248, 244];
const INK: Rgb = [38, 35, 31];
const LETTER_HEIGHT: f32 = 22.0;
/// From the left of the disc to the first letter.
const DISC_ROOM: f32 = 40.0;

pub(super) fn words(turn: Color) -> String {
    format!("{} to move", color_name(turn))
}

/// The room that a letter takes, in drawing units.
fn advance(letter: char) -> f32 {
    match letter {
        'i' | 'l' => 9.0,
        ' ' => 11.0,
        't' => 15.0,
        'c' | 'k' | 'v' => 18.0,
        'm' => 27.0,
        'W' => 31.0,
        _ => 20.0,
    }
}

/// A strip this wide, with a disc in the side's colour and the words in its middle.
pub(super) fn shapes(turn: Color, width: f32) -> Vec<Shape> {
    let words = words(turn);
    let mut x = (width - DISC_ROOM - words.chars().map(advance).sum::<f32>()) / 2.0;
    let y = HEIGHT / 2.0;
    // A very short line with round ends is a disc.
    let dot = format!("M{} {y} H{}", x + 14.0, x + 14.1);
    let disc = |diameter, color| Shape::new(&dot).stroke(color, diameter);
    let ground = Shape::new(&format!("M0 0 H{width} V{HEIGHT} H0 Z")).fill(GROUND);
    let mut shapes = vec![ground, disc(28.0, INK), disc(22.0, turn.fold_wb([255; 3], INK))];
    x += DISC_ROOM;
    for letter in words.chars() {
        let centre = Point::from_xy(x + advance(letter) / 2.0, y);
        shapes.extend(lettering(&letter.to_string(), centre, LETTER_HEIGHT, INK));
        x += advance(letter);
    }
    shapes
}

/// Adds the strip below a board that has so many columns.
pub(super) fn append(image: &mut Image, turn: Color, columns: u32) {
    let width = columns as f32 * SIDE;
    let scale = image.width as f32 / width;
    let Some(mut strip) = Pixmap::new(image.width as u32, (HEIGHT * scale).round() as u32) else { return };
    draw_shapes(&mut strip, &shapes(turn, width), Transform::from_scale(scale, scale));
    image.height += strip.height() as usize;
    image.pixels.extend(strip.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_is_drawn_and_fits_under_the_narrowest_board() {
        for turn in Color::ALL {
            let lettering = shapes(turn, 3.0 * SIDE).into_iter().skip(1);
            let bounds: Vec<_> = lettering.filter_map(|shape| Some(shape.path?.bounds())).collect();
            assert_eq!(bounds.len(), 2 + words(turn).replace(' ', "").len());
            assert!(bounds.iter().all(|bounds| bounds.left() > 0.0 && bounds.right() < 3.0 * SIDE));
        }
    }
}
