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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

fn fixed_color(index: u8) -> Rgb {
    if index >= FIRST_GREY {
        return [8 + 10 * (index - FIRST_GREY); 3];
    }
    let cube = index - FIRST_FIXED;
    [cube / 36, cube / 6 % 6, cube % 6].map(|level| if level == 0 { 0 } else { 55 + 40 * level })
}

fn nearest_index(rgb: Rgb) -> u8 {
    static FIXED: LazyLock<Vec<(u8, [f32; 3])>> =
        LazyLock::new(|| (FIRST_FIXED..=u8::MAX).map(|index| (index, oklab(fixed_color(index)))).collect());
    // The palette is coarse, and a slightly wrong lightness is noticed less than a wrong hue.
    const HUE_WEIGHT: f32 = 2.0;
    let [lightness, a, b] = oklab(rgb);
    let mut nearest = (FIRST_FIXED, f32::MAX);
    for &(index, fixed) in FIXED.iter() {
        let hue = (fixed[1] - a).powi(2) + (fixed[2] - b).powi(2);
        let distance = (fixed[0] - lightness).powi(2) + HUE_WEIGHT * hue;
        if distance < nearest.1 {
            nearest = (index, distance);
        }
    }
    nearest.0
}

/// Björn Ottosson's colour space, in which equal distances look about equally different.
fn oklab(rgb: Rgb) -> [f32; 3] {
    let times = |matrix: [[f32; 3]; 3], v: [f32; 3]| matrix.map(|m| m[0] * v[0] + m[1] * v[1] + m[2] * v[2]);
    let to_cones = [[0.4122, 0.5363, 0.0515], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
    let to_lab = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    let linear = rgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
    times(to_lab, times(to_cones, linear).map(f32::cbrt))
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
