//! The user's settings.

mod file;
mod table;

use std::path::PathBuf;

pub(crate) use self::table::{Setting, SettingError};
use super::{Blocks, PieceStyle, Theme};
use crate::rules::Style;

/// An entry of `[keys]`. The viewer knows the names, so it checks them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyBinding {
    pub(crate) command: String,
    pub(crate) keys: Vec<String>,
    pub(crate) line: usize,
}

/// How the moves beside the board are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub(crate) enum MoveList {
    #[default]
    Columns,
    /// Moves and whole comments as flowing text.
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) pieces: PieceStyle,
    /// None for the finest that the terminal is known to draw.
    pub(crate) blocks: Option<Blocks>,
    pub(crate) moves: MoveList,
    pub(crate) style: Style,
    /// A path, or `builtin`; none for the best one found.
    pub(crate) engine: Option<String>,
    pub(crate) engine_options: Vec<(String, String)>,
    pub(crate) engine_lines: u64,
    /// None spends nodes where a verdict is in doubt.
    pub(crate) review_nodes: Option<u64>,
    /// The folder of the endgame tables.
    pub(crate) syzygy: Option<PathBuf>,
    /// The games that the opening explorer draws on, in place of the open file.
    pub(crate) reference: Option<PathBuf>,
    pub(crate) cache_megabytes: u64,
    pub(crate) keys: Vec<KeyBinding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            pieces: PieceStyle::default(),
            blocks: None,
            moves: MoveList::default(),
            style: Style::default(),
            engine: None,
            engine_options: Vec::new(),
            engine_lines: 3,
            review_nodes: None,
            syzygy: None,
            reference: None,
            cache_megabytes: 2048,
            keys: Vec::new(),
        }
    }
}
