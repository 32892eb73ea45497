//! The colours of squares and highlights, fitted to the pieces and to the terminal.

use shakmaty::{Color, Square};

use crate::{
    game::Brush,
    picture::{Rgb, Scene, Theme},
    ui::depth::ColorDepth,
};

pub(super) const WHITE: Rgb = [255, 255, 255];
pub(super) const BLACK: Rgb = [0, 0, 0];

/// Luminances of the light and dark squares on which both solid white and solid black stand out.
const MID_TONES: [f32; 2] = [0.35, 0.19];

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
    /// The most urgent highlight of a square. Where arrows are too small to have a shape, their
    /// ends count as marked.
    pub(super) fn of(scene: &Scene, square: Square, arrow_ends: bool) -> Option<Self> {
        let mut marks = scene.marks.iter().filter(|mark| arrow_ends || mark.from == mark.to);
        let mark = marks.rfind(|mark| mark.from == square || mark.to == square);
        let capture = (scene.targets & scene.board.occupied()).contains(square);
        (scene.selected == Some(square))
            .then_some(Self::Selected)
            .or(capture.then_some(Self::Capture))
            .or((scene.check == Some(square)).then_some(Self::Check))
            .or(mark.map(|mark| Self::Marked(mark.brush)))
            .or(scene.changed.contains(square).then_some(Self::Changed))
            .or(scene.last_move.contains(square).then_some(Self::LastMove))
    }

    /// Its colour, and how much of that covers the square.
    fn paint(self, theme: Theme) -> (Rgb, f32) {
        match self {
            Self::Selected => (theme.selection(), 0.85),
            Self::Capture => (theme.selection(), 0.65),
            Self::Check => (theme.check(), 0.9),
            Self::Marked(brush) => (theme.brush(brush), 0.65),
            Self::Changed => (theme.changed(), 0.7),
            Self::LastMove => (theme.last_move(), 0.65),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Palette {
    theme: Theme,
    depth: ColorDepth,
    mid_tones: bool,
    /// Light, then dark.
    squares: [Rgb; 2],
}

impl Palette {
    /// Pieces without an outline need `mid_tones`.
    pub(super) fn new(theme: Theme, depth: ColorDepth, mid_tones: bool) -> Self {
        let [light, dark] = theme.squares();
        let squares = match (depth, mid_tones) {
            (ColorDepth::Ansi256, _) => fixed_squares(theme, mid_tones),
            (_, true) => [dimmed(mix(light, dark, 0.6), MID_TONES[0]), dimmed(dark, MID_TONES[1])],
            (_, false) => [light, dark],
        };
        Self { theme, depth, mid_tones, squares }
    }

    pub(super) fn has_mid_tones(&self) -> bool {
        self.mid_tones
    }

    pub(super) fn square(&self, light: bool, highlight: Option<Highlight>) -> Rgb {
        let plain = self.squares[usize::from(!light)];
        let Some(highlight) = highlight else { return plain };
        let (paint, cover) = highlight.paint(self.theme);
        // Among 256 colours a blend often rounds back to the square's own colour.
        if self.depth == ColorDepth::Ansi256 {
            return if self.mid_tones { dimmed(paint, 0.4) } else { paint };
        }
        let color = mix(plain, paint, cover);
        if self.mid_tones { dimmed(color, if light { 0.38 } else { 0.3 }) } else { color }
    }
}

/// The 256 colours have few muted tones, and the nearest to a brown is often pink or olive, so
/// these pairs are picked from among them.
fn fixed_squares(theme: Theme, mid_tones: bool) -> [Rgb; 2] {
    match (theme, mid_tones) {
        (Theme::Wood, false) => [[255, 215, 175], [175, 135, 95]],
        (Theme::Wood, true) => [[175, 135, 95], [135, 95, 0]],
        (Theme::Green, false) => [[215, 215, 175], [95, 135, 95]],
        (Theme::Green, true) => [[135, 175, 135], [95, 135, 95]],
        (Theme::Blue, false) => [[228, 228, 228], [135, 175, 215]],
        (Theme::Blue, true) => [[135, 175, 215], [95, 135, 175]],
        (Theme::Slate | Theme::ColorBlind, false) => [[218, 218, 218], [138, 138, 138]],
        (Theme::Slate | Theme::ColorBlind, true) => [[158, 158, 158], [118, 118, 118]],
    }
}

pub(super) fn solid(side: Color) -> Rgb {
    side.fold_wb(WHITE, BLACK)
}

/// `under` with a share of `over`.
pub(super) fn mix(under: Rgb, over: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(under[i]) * (1.0 - share) + f32::from(over[i]) * share + 0.5) as u8)
}

const GAMMA: f32 = 2.2;

fn luminance(color: Rgb) -> f32 {
    let [red, green, blue] = color.map(|channel| (f32::from(channel) / 255.0).powf(GAMMA));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The same hue at no more than this luminance.
fn dimmed(color: Rgb, brightest: f32) -> Rgb {
    mix(BLACK, color, (brightest / luminance(color)).min(1.0).powf(1.0 / GAMMA))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HIGHLIGHTS: [Highlight; 4] =
        [Highlight::Selected, Highlight::Check, Highlight::Changed, Highlight::LastMove];

    #[test]
    fn squares_and_highlights_stay_distinct_in_256_colours() {
        for (theme, mid_tones) in Theme::ALL.into_iter().flat_map(|theme| [(theme, false), (theme, true)]) {
            let palette = Palette::new(theme, ColorDepth::Ansi256, mid_tones);
            for light in [false, true] {
                let highlights = HIGHLIGHTS.map(|highlight| palette.square(light, Some(highlight)));
                let all = palette.squares.into_iter().chain(highlights);
                let shown: Vec<_> = all.map(|rgb| ColorDepth::Ansi256.color(rgb)).collect();
                let distinct: std::collections::HashSet<_> = shown.iter().collect();
                assert_eq!(distinct.len(), shown.len(), "{theme:?}: {shown:?}");
            }
        }
    }

    #[test]
    fn white_and_black_stand_out_on_every_mid_tone() {
        let marks = Brush::ALL.map(Highlight::Marked);
        for theme in Theme::ALL {
            let palette = Palette::new(theme, ColorDepth::True, true);
            for highlight in HIGHLIGHTS.into_iter().chain(marks).map(Some).chain([None]) {
                for light in [false, true] {
                    let ground = luminance(palette.square(light, highlight)) + 0.05;
                    let contrast = (1.05 / ground).min(ground / 0.05);
                    assert!(contrast > 2.4, "{theme:?} {highlight:?}: {contrast}");
                }
            }
        }
    }
}
