//! The looks that the settings can name. Drawing gives them their colours and shapes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Wood,
    Green,
    Blue,
    Slate,
    /// Tells every highlight apart without red against green.
    ColorBlind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub(crate) enum PieceStyle {
    /// Pictures where the terminal can show them, else by the board's size.
    #[default]
    Auto,
    Pictures,
    Drawn,
    Glyphs,
    Letters,
}

/// The block characters that pieces are drawn with, from the coarsest to the finest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Blocks {
    /// Upper and lower halves of a cell, which even the oldest fonts have.
    Halves,
    /// Quarters and eighths of a cell, which nearly every font has.
    #[default]
    Quadrants,
    /// Sixths of a cell too, which few fonts have but some terminals draw themselves.
    Sextants,
}
