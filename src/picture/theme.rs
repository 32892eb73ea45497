//! The colours of the board.

use crate::{game::Brush, store::Theme};

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

impl Theme {
    /// The light and the dark squares, for pieces that have an outline.
    pub(crate) fn squares(self) -> [Rgb; 2] {
        match self {
            Self::Wood => [[238, 216, 180], [180, 134, 96]],
            Self::Green => [[234, 236, 208], [116, 150, 88]],
            Self::Blue => [[220, 229, 236], [124, 156, 184]],
            Self::Slate | Self::ColorBlind => [[214, 216, 220], [134, 140, 152]],
        }
    }

    pub(crate) fn last_move(self) -> Rgb {
        match self {
            Self::ColorBlind => [240, 228, 66],
            _ => [214, 208, 60],
        }
    }

    pub(crate) fn check(self) -> Rgb {
        self.brush(Brush::Red)
    }

    /// The picked piece and its targets.
    pub(crate) fn selection(self) -> Rgb {
        match self {
            Self::ColorBlind => [86, 180, 233],
            _ => [40, 140, 110],
        }
    }

    /// Squares that differ from a pinned board's.
    pub(crate) fn changed(self) -> Rgb {
        [170, 110, 210]
    }

    pub(crate) fn brush(self, brush: Brush) -> Rgb {
        let brushes = match self {
            // From Okabe and Ito's palette.
            Self::ColorBlind => [[0, 114, 178], [213, 94, 0], [240, 228, 66], [204, 121, 167]],
            _ => [[30, 140, 50], [215, 45, 40], [235, 160, 0], [30, 100, 215]],
        };
        brushes[brush as usize]
    }
}
