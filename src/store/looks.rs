//! The looks that the settings can name. Drawing gives them their colours and shapes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Theme {
    #[default]
    Wood,
    Green,
    Blue,
    Slate,
    /// Tells every highlight apart without red against green.
    ColorBlind,
}

impl Theme {
    pub(crate) const ALL: [Self; 5] = [Self::Wood, Self::Green, Self::Blue, Self::Slate, Self::ColorBlind];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wood => "wood",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Slate => "slate",
            Self::ColorBlind => "colorblind",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PieceStyle {
    /// Pictures where the terminal can show them, else by the board's size.
    #[default]
    Auto,
    Pictures,
    Drawn,
    Glyphs,
    Letters,
}

impl PieceStyle {
    pub(super) const ALL: [Self; 5] = [Self::Auto, Self::Pictures, Self::Drawn, Self::Glyphs, Self::Letters];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Pictures => "pictures",
            Self::Drawn => "drawn",
            Self::Glyphs => "glyphs",
            Self::Letters => "letters",
        }
    }
}

/// The block characters that pieces are drawn with, from the coarsest to the finest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Blocks {
    /// Upper and lower halves of a cell, which even the oldest fonts have.
    Halves,
    /// Quarters and eighths of a cell, which nearly every font has.
    #[default]
    Quadrants,
    /// Sixths of a cell too, which few fonts have but some terminals draw themselves.
    Sextants,
}

impl Blocks {
    /// The setting's values. None leaves the choice to what is known of the terminal.
    pub(super) const CHOICES: [Option<Self>; 4] =
        [None, Some(Self::Sextants), Some(Self::Quadrants), Some(Self::Halves)];

    pub(super) fn choice_name(choice: Option<Self>) -> &'static str {
        match choice {
            None => "auto",
            Some(Self::Halves) => "halves",
            Some(Self::Quadrants) => "quadrants",
            Some(Self::Sextants) => "sextants",
        }
    }
}
