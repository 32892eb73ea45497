//! Arguments and values that several commands share.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use strum::VariantArray;

use crate::{
    game::Place,
    rules::{Language, MoveNumber, Notation},
};

pub(super) fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::VARIANTS.iter().copied().map(Language::code))
        .map(|code| Language::from_code(&code).unwrap_or_default())
}

pub(super) fn notation() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::VARIANTS.iter().map(Notation::into_str)).try_map(|name| name.parse())
}

#[derive(Args)]
pub(super) struct SourceArg {
    /// A PGN file (also .zst, .gz or .zip), - for standard input, or a sample such as opera
    #[arg(value_name = "SOURCE")]
    pub(super) path: PathBuf,
}

#[derive(Args)]
pub(super) struct SourcesArg {
    /// PGN files (also .zst, .gz or .zip), folders of them, - for standard input, or samples such as opera
    #[arg(value_name = "SOURCE", required = true)]
    pub(super) paths: Vec<PathBuf>,
}

#[derive(Args, Clone, Copy)]
#[group(id = "place", multiple = false)]
pub(super) struct PlaceArgs {
    /// The position after White's move M; 27b is after Black's 27th
    #[arg(long = "move", value_name = "M")]
    number: Option<MoveNumber>,
    /// The position after N half-moves; 0 is the start
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
}

impl PlaceArgs {
    pub(super) fn place(self) -> Option<Place> {
        self.number.map(Place::Move).or(self.ply.map(Place::Ply))
    }
}
