//! The colours of the board in pictures.

use crate::{game::Brush, store::Theme};

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

pub(super) struct SquareColors {
    pub(super) light: Rgb,
    pub(super) dark: Rgb,
}

impl Theme {
    pub(super) fn squares(self) -> SquareColors {
        match self {
            Self::Wood => SquareColors { light: [238, 216, 180], dark: [180, 134, 96] },
            Self::Green => SquareColors { light: [234, 236, 208], dark: [116, 150, 88] },
            Self::Blue => SquareColors { light: [220, 229, 236], dark: [124, 156, 184] },
            Self::Slate | Self::ColorBlind => SquareColors { light: [214, 216, 220], dark: [134, 140, 152] },
        }
    }

    pub(crate) fn last_move(self) -> Rgb {
        match self {
            Self::ColorBlind => [240, 228, 66],
            _ => [214, 208, 60],
        }
    }

    /// The picked piece and its targets.
    pub(crate) fn selection(self) -> Rgb {
        match self {
            Self::ColorBlind => [86, 180, 233],
            _ => [40, 140, 110],
        }
    }

    pub(crate) fn brush(self, brush: Brush) -> Rgb {
        match (brush, self) {
            // These four are from Okabe and Ito's palette.
            (Brush::Green, Self::ColorBlind) => [0, 114, 178],
            (Brush::Red, Self::ColorBlind) => [213, 94, 0],
            (Brush::Yellow, Self::ColorBlind) => [240, 228, 66],
            (Brush::Blue, Self::ColorBlind) => [204, 121, 167],
            (Brush::Green, _) => [30, 140, 50],
            (Brush::Red, _) => [215, 45, 40],
            (Brush::Yellow, _) => [235, 160, 0],
            (Brush::Blue, _) => [30, 100, 215],
        }
    }
}
