//! What the terminal can show: its blocks, its pictures and its colours.

use ratatui::style::Color;

use crate::store::Blocks;

/// What a frame may be drawn with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub(crate) depth: ColorDepth,
    pub(crate) blocks: Blocks,
    /// Whether true pictures will replace the boards.
    pub(crate) has_pictures: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum ColorDepth {
    #[default]
    None,
    Ansi256,
    True,
}

/// A colour, chosen twice: in true colour, and among the 256, where the nearest to a brown is pink or olive.
#[derive(Clone, Copy)]
pub(crate) struct Shade {
    rgb: [u8; 3],
    index: u8,
}

pub(crate) const fn shade(rgb: [u8; 3], index: u8) -> Shade {
    Shade { rgb, index }
}

impl Shade {
    pub(crate) fn at(self, depth: ColorDepth) -> Color {
        let [red, green, blue] = self.rgb;
        match depth {
            ColorDepth::None => Color::Reset,
            ColorDepth::Ansi256 => Color::Indexed(self.index),
            ColorDepth::True => Color::Rgb(red, green, blue),
        }
    }
}
