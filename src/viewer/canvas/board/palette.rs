//! The board's colours in text.
//!
//! Pieces have no outline here, so every square is a middle tone on which white and black both stand out.
//! Each colour is chosen twice: in true colour, and among the 256, where the nearest to a brown is pink
//! or olive.

use ratatui::style::Color;
use shakmaty::Square;

use crate::{
    game::{Brush, Mark},
    picture::{Rgb, Scene, Theme},
    viewer::canvas::ColorDepth,
};

/// A colour, and what stands for it among the 256.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    rgb: Rgb,
    index: u8,
}

pub(super) const fn tone(rgb: Rgb, index: u8) -> Tone {
    Tone { rgb, index }
}

impl Tone {
    pub(super) fn at(self, depth: ColorDepth) -> Color {
        let [red, green, blue] = self.rgb;
        match depth {
            ColorDepth::None => Color::Reset,
            ColorDepth::Ansi256 => Color::Indexed(self.index),
            ColorDepth::True => Color::Rgb(red, green, blue),
        }
    }
}

/// Readable on black and on white.
pub(super) const COORDINATES: Tone = tone([132, 132, 132], 244);
/// For a mark's characters on a highlighted square.
pub(super) const ON_TINT: Tone = tone([255, 255, 255], 231);

pub(super) fn piece_tone(owner: shakmaty::Color) -> Tone {
    owner.fold_wb(tone([255, 255, 255], 231), tone([22, 20, 24], 16))
}

/// The face of a Dōbutsu tile or of a lettered counter.
pub(super) fn tile_tone(owner: shakmaty::Color) -> Tone {
    owner.fold_wb(tone([255, 253, 246], 231), tone([48, 48, 58], 236))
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
struct Pair {
    light: Tone,
    dark: Tone,
}

impl Pair {
    fn new(light: Tone, dark: Tone) -> Self {
        Self { light, dark }
    }

    fn both(tone: Tone) -> Self {
        Self { light: tone, dark: tone }
    }
}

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
        let pair = match highlight {
            None => self.squares(),
            Some(highlight) => self.highlighted(highlight),
        };
        if square.is_light() { pair.light.at(self.depth) } else { pair.dark.at(self.depth) }
    }

    fn squares(self) -> Pair {
        match self.theme {
            Theme::Wood => Pair::new(tone([212, 176, 132], 180), tone([166, 122, 84], 137)),
            Theme::Green => Pair::new(tone([162, 188, 136], 108), tone([104, 142, 90], 65)),
            Theme::Blue => Pair::new(tone([150, 180, 210], 110), tone([98, 134, 174], 67)),
            Theme::Slate | Theme::ColorBlind => {
                Pair::new(tone([172, 176, 184], 248), tone([118, 124, 136], 243))
            }
        }
    }

    fn highlighted(self, highlight: Highlight) -> Pair {
        match (highlight, self.theme) {
            (Highlight::LastMove, Theme::Green | Theme::ColorBlind) => {
                Pair::new(tone([208, 178, 56], 178), tone([184, 150, 32], 136))
            }
            (Highlight::LastMove, _) => Pair::new(tone([168, 188, 88], 107), tone([136, 158, 60], 107)),
            (Highlight::Selected, Theme::Green | Theme::ColorBlind) => Pair::both(tone([48, 128, 200], 32)),
            (Highlight::Selected, _) => Pair::both(tone([30, 138, 128], 30)),
            (Highlight::Capture, Theme::Green | Theme::ColorBlind) => Pair::both(tone([104, 172, 224], 74)),
            (Highlight::Capture, _) => Pair::both(tone([84, 178, 162], 73)),
            (Highlight::Check, Theme::ColorBlind) => Pair::both(tone([213, 94, 0], 166)),
            (Highlight::Check, _) => Pair::both(tone([226, 50, 44], 160)),
            (Highlight::Changed, _) => Pair::new(tone([180, 140, 214], 140), tone([150, 108, 190], 97)),
            (Highlight::Marked(brush), _) => Pair::both(self.brush_tint(brush)),
        }
    }

    /// For an arrow or a ring.
    pub(super) fn brush(self, brush: Brush) -> Color {
        let tone = match (brush, self.theme) {
            (Brush::Green, Theme::ColorBlind) => tone([0, 90, 160], 25),
            (Brush::Red, Theme::ColorBlind) => tone([232, 96, 0], 202),
            (Brush::Yellow, Theme::ColorBlind) => tone([240, 228, 66], 227),
            (Brush::Blue, Theme::ColorBlind) => tone([226, 126, 184], 212),
            (Brush::Green, Theme::Green) => tone([8, 92, 36], 22),
            (Brush::Green, _) => tone([22, 124, 48], 28),
            (Brush::Red, _) => tone([186, 28, 32], 124),
            (Brush::Yellow, _) => tone([255, 214, 40], 220),
            (Brush::Blue, _) => tone([24, 84, 204], 26),
        };
        tone.at(self.depth)
    }

    /// For a whole square, on which a piece must still show.
    fn brush_tint(self, brush: Brush) -> Tone {
        match (brush, self.theme) {
            (Brush::Green, Theme::ColorBlind) => tone([72, 136, 184], 31),
            (Brush::Red, Theme::ColorBlind) => tone([222, 132, 72], 173),
            (Brush::Yellow, Theme::ColorBlind) => tone([178, 170, 40], 142),
            (Brush::Blue, Theme::ColorBlind) => tone([204, 121, 167], 175),
            (Brush::Green, _) => tone([52, 158, 72], 35),
            (Brush::Red, _) => tone([212, 96, 88], 167),
            (Brush::Yellow, _) => tone([222, 148, 24], 172),
            (Brush::Blue, _) => tone([80, 132, 228], 69),
        }
    }

    /// For a square that the picked piece can go to.
    pub(super) fn dot(self) -> Color {
        match self.theme {
            Theme::Green | Theme::ColorBlind => tone([24, 88, 164], 25).at(self.depth),
            _ => tone([16, 104, 98], 23).at(self.depth),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::viewer::canvas::depth::fixed_color;

    fn palettes() -> impl Iterator<Item = Palette> {
        Theme::ALL
            .into_iter()
            .flat_map(|theme| [ColorDepth::Ansi256, ColorDepth::True].map(|depth| Palette::new(theme, depth)))
    }

    fn highlights() -> impl Iterator<Item = Highlight> {
        use Highlight::*;
        [Selected, Capture, Check, Changed, LastMove].into_iter().chain(Brush::ALL.map(Marked))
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
                colors.extend(Brush::ALL.map(|brush| palette.brush(brush)));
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
                            contrast(piece_tone(owner).at(palette.depth), palette.ground(square, highlight));
                        assert!(contrast >= 1.95, "{:?} {highlight:?}: {contrast}", palette.theme);
                    }
                }
            }
        }
    }
}
