//! The few letters and digits that a board needs, as pen strokes, so that no font is involved.

use tiny_skia::{Point, Transform};

use super::{Rgb, shape::Shape};

/// A character stands in a box of this size, with its baseline at the bottom.
const BOX_WIDTH: f32 = 6.0;
const BOX_HEIGHT: f32 = 10.0;

fn strokes(character: char) -> &'static str {
    match character {
        'a' => "O2.9 6.7 2.9 3.3 M5.8 3.4 V10",
        'b' => "O3.1 6.7 2.9 3.3 M0.2 0 V10",
        'c' => "M5.4 4.2 C3.5 2.5 0.2 3.6 0.2 6.7 C0.2 9.8 3.5 10.9 5.4 9.2",
        'd' => "O2.9 6.7 2.9 3.3 M5.8 0 V10",
        'e' => "M0.2 6.6 H5.9 C5.9 2.3 0.1 2.3 0.1 6.7 C0.1 9.9 3.4 10.7 5.3 9.4",
        'f' => "M5.4 0.2 Q2.6 -0.6 2.6 2.6 V10 M0.8 3.8 H5",
        'g' => "O2.9 6.4 2.9 3 M5.8 3.4 V9.6 C5.8 12.8 2.4 13 0.8 11.9",
        'h' => "M0.4 0 V10 M0.4 6 C0.8 2.6 5.6 2.4 5.6 6 V10",
        'i' => "M3 3.6 V10 M3 0.4 V0.6",
        'k' => "M0.6 0 V10 M5.2 3.6 L0.6 7.4 M2.4 6 L5.6 10",
        'l' => "M3 0 V10",
        'm' => "M-1.4 3.4 V10 M-1.4 5.8 C-1 2.7 3 2.6 3 5.8 V10 M3 5.8 C3.4 2.7 7.4 2.6 7.4 5.8 V10",
        'o' => "O3 6.7 3 3.3",
        't' => "M2.4 1.2 V8 Q2.4 10.4 5 9.9 M0.8 3.6 H5",
        'v' => "M0.2 3.5 L3 10 L5.8 3.5",
        'B' => "M0.2 0 V10 H3 C7.2 10 7.2 4.7 3 4.7 H0.2 M3 4.7 C6.4 4.5 6.4 0 2.8 0 H0.2",
        'W' => "M-2.4 0 L0.2 10 L3 1.6 L5.8 10 L8.4 0",
        '0' => "O3 5 3 5",
        '1' => "M1 2 L3.8 0 V10",
        '2' => "M0.3 1.6 C1.8 -1 6.2 -0.2 5.6 3.2 C5.2 5.4 2 7.6 0.2 10 H6",
        '3' => "M0.5 1 C3.5 -1.4 8.4 2.8 2.6 4.7 C8.8 5.6 5 12.4 0.2 9",
        '4' => "M4.6 10 V0 L0 7.2 H6.3",
        '5' => "M5.4 0 H1 L0.6 4.4 C7.6 2 7.6 12.4 0.2 9.4",
        '6' => "O3 6.9 3 3.1 M0 6.9 C0 2 2 -0.4 5 0.1",
        '7' => "M0.2 0 H6 L2 10",
        '8' => "O3 2.3 2.5 2.3 O3 7.3 3 2.7",
        '9' => "O3 3.1 3 3.1 M6 3.1 C6 8 4 10.4 1 9.9",
        _ => "",
    }
}

/// The text with its middle at `centre`, and digits `height` tall.
pub(super) fn lettering(text: &str, centre: Point, height: f32, color: Rgb) -> Vec<Shape> {
    let scale = height / BOX_HEIGHT;
    let advance = BOX_WIDTH * 1.45;
    let width = BOX_WIDTH + advance * (text.len() as f32 - 1.0);
    let place = Transform::from_row(scale, 0.0, 0.0, scale, centre.x, centre.y);
    let mut shapes = Vec::new();
    for (index, character) in text.chars().enumerate() {
        let place = place.pre_translate(index as f32 * advance - width / 2.0, -BOX_HEIGHT / 2.0);
        shapes.push(Shape::new(strokes(character)).transformed(place).stroke(color, height * 0.18));
    }
    shapes
}
