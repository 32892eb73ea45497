//! Arguments and values that several commands share.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use crate::rules::{Language, Notation};

pub(super) fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::code))
        .map(|code| Language::from_code(&code).unwrap_or_default())
}

pub(super) fn notation() -> impl TypedValueParser<Value = Notation> {
    let named =
        |name: String| Notation::ALL.into_iter().find(|notation| notation.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Notation::ALL.map(Notation::name)).map(named)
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
