//! The board's colours in text.
//!
//! Pieces have no outline here, so every square is a middle tone on which white and black both stand out.

use ratatui::style::Color;
use shakmaty::Square;

use crate::{
    game::{Brush, Mark},
    picture::{Scene, Theme},
    viewer::canvas::{ColorDepth, Shade, shade},
};

/// Readable on black and on white.
pub(super) const COORDINATES: Shade = shade([132, 132, 132], 244);
/// For a mark's characters on a highlighted square.
pub(super) const ON_TINT: Shade = shade([255, 255, 255], 231);

pub(super) fn piece_shade(owner: shakmaty::Color) -> Shade {
    owner.fold_wb(shade([255, 255, 255], 231), shade([22, 20, 24], 16))
}

/// The face of a Dōbutsu tile or of a lettered counter.
pub(super) fn tile_shade(owner: shakmaty::Color) -> Shade {
    owner.fold_wb(shade([255, 253, 246], 231), shade([48, 48, 58], 236))
}

/// Why a square is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Highlight {
    Selected,
    /// A piece that the selected one can take.
    Capture,
    Check,
    Marked(Brush),
    Changed,
    LastMove,
}

impl Highlight {
    /// The most urgent highlight of a square. The ends of `tinting_marks` count as marked.
    pub(super) fn of(scene: &Scene, square: Square, tinting_marks: &[Mark]) -> Option<Self> {
        if scene.selected == Some(square) {
            Some(Self::Selected)
        } else if (scene.targets & scene.board.occupied()).contains(square) {
            Some(Self::Capture)
        } else if scene.check == Some(square) {
            Some(Self::Check)
        } else if let Some(mark) = tinting_marks.iter().rfind(|mark| mark.from == square || mark.to == square)
        {
            Some(Self::Marked(mark.brush))
        } else if scene.changed.contains(square) {
            Some(Self::Changed)
        } else if scene.last_move.contains(square) {
            Some(Self::LastMove)
        } else {
            None
        }
    }
}

/// A colour for light squares and one for dark squares.
type Pair = [Shade; 2];

#[derive(Clone, Copy)]
pub(super) struct Palette {
    theme: Theme,
    depth: ColorDepth,
}

impl Palette {
    pub(super) fn new(theme: Theme, depth: ColorDepth) -> Self {
        Self { theme, depth }
    }

    pub(super) fn ground(self, square: Square, highlight: Option<Highlight>) -> Color {
        let [light, dark] = match highlight {
            None => self.squares(),
            Some(highlight) => self.highlighted(highlight),
        };
        if square.is_light() { light.at(self.depth) } else { dark.at(self.depth) }
    }

    fn squares(self) -> Pair {
        match self.theme {
            Theme::Wood => [shade([184, 142, 96], 137), shade([136, 94, 60], 94)],
            Theme::Green => [shade([126, 158, 104], 71), shade([78, 116, 72], 65)],
            Theme::Blue => [shade([116, 152, 190], 68), shade([74, 108, 152], 60)],
            Theme::Slate | Theme::ColorBlind => [shade([146, 150, 160], 246), shade([102, 108, 120], 242)],
        }
    }

    fn highlighted(self, highlight: Highlight) -> Pair {
        match (highlight, self.theme) {
            (Highlight::LastMove, Theme::Green | Theme::ColorBlind) => {
                [shade([180, 146, 30], 136), shade([156, 124, 20], 136)]
            }
            (Highlight::LastMove, _) => [shade([134, 160, 56], 64), shade([108, 134, 44], 64)],
            (Highlight::Selected, Theme::Green | Theme::ColorBlind) => [shade([48, 128, 200], 32); 2],
            (Highlight::Selected, _) => [shade([30, 138, 128], 30); 2],
            (Highlight::Capture, Theme::Green | Theme::ColorBlind) => [shade([104, 172, 224], 74); 2],
            (Highlight::Capture, _) => [shade([84, 178, 162], 73); 2],
            (Highlight::Check, Theme::ColorBlind) => [shade([213, 94, 0], 166); 2],
            (Highlight::Check, _) => [shade([226, 50, 44], 160); 2],
            (Highlight::Changed, _) => [shade([180, 140, 214], 140), shade([150, 108, 190], 97)],
            (Highlight::Marked(brush), _) => [self.brush_tint(brush); 2],
        }
    }

    /// For an arrow or a ring.
    pub(super) fn brush(self, brush: Brush) -> Color {
        let shade = match (brush, self.theme) {
            (Brush::Green, Theme::ColorBlind) => shade([0, 90, 160], 25),
            (Brush::Red, Theme::ColorBlind) => shade([232, 96, 0], 202),
            (Brush::Yellow, Theme::ColorBlind) => shade([240, 228, 66], 227),
            (Brush::Blue, Theme::ColorBlind) => shade([226, 126, 184], 212),
            (Brush::Green, Theme::Green) => shade([8, 92, 36], 22),
            (Brush::Green, _) => shade([22, 124, 48], 28),
            (Brush::Red, _) => shade([186, 28, 32], 124),
            (Brush::Yellow, _) => shade([255, 214, 40], 220),
            (Brush::Blue, _) => shade([24, 84, 204], 26),
        };
        shade.at(self.depth)
    }

    /// For a whole square, on which a piece must still show.
    fn brush_tint(self, brush: Brush) -> Shade {
        match (brush, self.theme) {
            (Brush::Green, Theme::ColorBlind) => shade([72, 136, 184], 31),
            (Brush::Red, Theme::ColorBlind) => shade([222, 132, 72], 173),
            (Brush::Yellow, Theme::ColorBlind) => shade([178, 170, 40], 142),
            (Brush::Blue, Theme::ColorBlind) => shade([204, 121, 167], 175),
            (Brush::Green, _) => shade([52, 158, 72], 35),
            (Brush::Red, _) => shade([212, 96, 88], 167),
            (Brush::Yellow, _) => shade([222, 148, 24], 172),
            (Brush::Blue, _) => shade([80, 132, 228], 69),
        }
    }

    /// For a square that the picked piece can go to.
    pub(super) fn dot(self) -> Color {
        match self.theme {
            Theme::Green | Theme::ColorBlind => shade([24, 88, 164], 25).at(self.depth),
            _ => shade([16, 104, 98], 23).at(self.depth),
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use std::collections::HashSet;

    use super::*;

    fn palettes() -> impl Iterator<Item = Palette> {
        Theme::VARIANTS
            .iter()
            .copied()
            .flat_map(|theme| [ColorDepth::Ansi256, ColorDepth::True].map(|depth| Palette::new(theme, depth)))
    }

    fn highlights() -> impl Iterator<Item = Highlight> {
        use Highlight::*;
        [Selected, Capture, Check, Changed, LastMove]
            .into_iter()
            .chain(Brush::VARIANTS.iter().copied().map(Marked))
    }

    /// The 256 colours end with a cube of six levels each of red, green and blue, and then greys.
    fn fixed_color(index: u8) -> [u8; 3] {
        match index - 16 {
            grey @ 216.. => [8 + 10 * (grey - 216); 3],
            cube => {
                [cube / 36, cube / 6 % 6, cube % 6].map(|level| if level == 0 { 0 } else { 55 + 40 * level })
            }
        }
    }

    fn luminance(color: Color) -> f32 {
        let rgb = match color {
            Color::Rgb(red, green, blue) => [red, green, blue],
            Color::Indexed(index) => fixed_color(index),
            other => panic!("{other:?} depends on the terminal"),
        };
        let [red, green, blue] = rgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(one: Color, other: Color) -> f32 {
        let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        ratio.max(1.0 / ratio)
    }

    #[test]
    fn no_two_meanings_share_a_colour() {
        for palette in palettes() {
            for square in [Square::A1, Square::A2] {
                let mut colors = vec![palette.ground(Square::A1, None), palette.ground(Square::A2, None)];
                colors.extend(highlights().map(|highlight| palette.ground(square, Some(highlight))));
                colors.extend(Brush::VARIANTS.iter().copied().map(|brush| palette.brush(brush)));
                assert_eq!(colors.iter().collect::<HashSet<_>>().len(), colors.len(), "{colors:?}");
            }
        }
    }

    #[test]
    fn white_and_black_stand_out_on_every_ground() {
        for palette in palettes() {
            for highlight in highlights().map(Some).chain([None]) {
                for square in [Square::A1, Square::A2] {
                    for owner in shakmaty::Color::ALL {
                        let contrast =
                            contrast(piece_shade(owner).at(palette.depth), palette.ground(square, highlight));
                        assert!(contrast >= 1.95, "{:?} {highlight:?}: {contrast}", palette.theme);
                    }
                }
            }
        }
    }
}
