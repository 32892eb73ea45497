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
        ["wood", "green", "blue", "slate", "colorblind"][self as usize]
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
        ["auto", "pictures", "drawn", "glyphs", "letters"][self as usize]
    }
}
