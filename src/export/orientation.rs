//! Which side is at the bottom of a picture or a page.

use shakmaty::Color;

use super::is_exercise;
use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    /// The side that the game's `Orientation` tag names, else an exercise's solver, else White.
    Usual,
    /// The other side than the usual one.
    Flipped,
    Fixed(Color),
}

impl Orientation {
    pub(crate) fn bottom(self, game: &Game) -> Color {
        let solver = is_exercise(game).then(|| game.solver());
        let usual = game.tags.orientation().or(solver).unwrap_or(Color::White);
        match self {
            Self::Usual => usual,
            Self::Flipped => !usual,
            Self::Fixed(color) => color,
        }
    }
}
