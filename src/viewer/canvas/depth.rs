//! What the terminal can show: its blocks, its pictures, and the nearest of its colours.

use std::sync::LazyLock;

use ratatui::style::Color;

use crate::{picture::Rgb, store::Blocks};

/// What a frame may be drawn with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub(crate) depth: ColorDepth,
    pub(crate) blocks: Blocks,
    /// Whether true pictures will replace the boards.
    pub(crate) has_pictures: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ColorDepth {
    None,
    Ansi256,
    True,
}

impl ColorDepth {
    pub(crate) fn color(self, rgb: Rgb) -> Color {
        match self {
            Self::None => Color::Reset,
            Self::Ansi256 => Color::Indexed(nearest_index(rgb)),
            Self::True => Color::Rgb(rgb[0], rgb[1], rgb[2]),
        }
    }
}

/// The first sixteen colours are the user's own, so nothing is known of them.
const FIRST_FIXED: u8 = 16;
const FIRST_GREY: u8 = 232;

pub(crate) fn fixed_color(index: u8) -> Rgb {
    if index >= FIRST_GREY {
        return [8 + 10 * (index - FIRST_GREY); 3];
    }
    // The rest are a cube of six levels each of red, green and blue.
    let cube = index - FIRST_FIXED;
    [cube / 36, cube / 6 % 6, cube % 6].map(|level| if level == 0 { 0 } else { 55 + 40 * level })
}

fn nearest_index(rgb: Rgb) -> u8 {
    static FIXED: LazyLock<Vec<Oklab>> =
        LazyLock::new(|| (FIRST_FIXED..=u8::MAX).map(|index| Oklab::of(fixed_color(index))).collect());
    let wanted = Oklab::of(rgb);
    let mut nearest = FIRST_FIXED;
    let mut least_difference = f32::MAX;
    for (index, fixed) in (FIRST_FIXED..=u8::MAX).zip(FIXED.iter()) {
        let difference = wanted.difference(fixed);
        if difference < least_difference {
            nearest = index;
            least_difference = difference;
        }
    }
    nearest
}

/// Björn Ottosson's colour space, in which equal distances look about equally different.
struct Oklab {
    lightness: f32,
    green_to_red: f32,
    blue_to_yellow: f32,
}

impl Oklab {
    fn of(rgb: Rgb) -> Self {
        const TO_CONES: [[f32; 3]; 3] =
            [[0.4122, 0.5363, 0.0515], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
        const TO_LAB: [[f32; 3]; 3] =
            [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
        let linear = rgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        let cones = multiply(TO_CONES, linear).map(f32::cbrt);
        let [lightness, green_to_red, blue_to_yellow] = multiply(TO_LAB, cones);
        Self { lightness, green_to_red, blue_to_yellow }
    }

    fn difference(&self, other: &Self) -> f32 {
        // The 256 colours are coarse, and a slightly wrong lightness is noticed less than a wrong hue.
        const HUE_WEIGHT: f32 = 2.0;
        let hue = (self.green_to_red - other.green_to_red).powi(2)
            + (self.blue_to_yellow - other.blue_to_yellow).powi(2);
        (self.lightness - other.lightness).powi(2) + HUE_WEIGHT * hue
    }
}

fn multiply(matrix: [[f32; 3]; 3], vector: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fixed_colour_is_its_own_nearest() {
        for index in FIRST_FIXED..=u8::MAX {
            assert_eq!(ColorDepth::Ansi256.color(fixed_color(index)), Color::Indexed(index));
        }
    }
}
