//! Each setting once: its name in the file, its label in the menu, and how it is read and written.

use std::path::{self, Path, PathBuf};

use super::{MoveList, Settings};
use crate::{
    rules::{Language, Notation},
    store::{Blocks, PieceStyle, Theme, expand_home},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error("there is no setting '{0}'; there are {names}", names = Setting::names().join(", "))]
    Unknown(String),
    #[error("{name} must be {expected}, not '{value}'")]
    Value { name: &'static str, expected: String, value: String },
    #[error("there is no section [{0}]; there are [keys] and [engine_options]")]
    Section(String),
    #[error("this plyback knows version {0} only, and uses what it understands")]
    Version(i64),
}

enum Values {
    /// `set` gets the index of the name.
    Choice {
        names: fn() -> Vec<&'static str>,
        set: fn(&mut Settings, usize),
    },
    /// `set` gets none for an empty value.
    Number {
        set: fn(&mut Settings, Option<u64>),
    },
    Path {
        set: fn(&mut Settings, Option<PathBuf>),
    },
    /// A path, or a bare name to look for on the PATH.
    Program {
        set: fn(&mut Settings, Option<String>),
    },
}

pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    /// What holds while the setting is empty.
    pub(crate) unset: &'static str,
    /// What to type, where there is no list to choose from.
    pub(crate) hint: &'static str,
    get: fn(&Settings) -> String,
    values: Values,
}

const fn choice(
    name: &'static str,
    label: &'static str,
    get: fn(&Settings) -> String,
    names: fn() -> Vec<&'static str>,
    set: fn(&mut Settings, usize),
) -> Setting {
    Setting { name, label, unset: "", hint: "", get, values: Values::Choice { names, set } }
}

fn spelled(path: Option<&Path>) -> String {
    path.map(|path| path.display().to_string()).unwrap_or_default()
}

impl Setting {
    pub(crate) const ALL: &[Self] = &[
        choice(
            "theme",
            "Theme",
            |settings| settings.theme.name().into(),
            || Theme::ALL.map(Theme::name).into(),
            |settings, index| settings.theme = Theme::ALL[index],
        ),
        choice(
            "pieces",
            "Pieces",
            |settings| settings.pieces.name().into(),
            || PieceStyle::ALL.map(PieceStyle::name).into(),
            |settings, index| settings.pieces = PieceStyle::ALL[index],
        ),
        choice(
            "blocks",
            "Drawing blocks",
            |settings| Blocks::choice_name(settings.blocks).into(),
            || Blocks::CHOICES.map(Blocks::choice_name).into(),
            |settings, index| settings.blocks = Blocks::CHOICES[index],
        ),
        choice(
            "moves",
            "Moves",
            |settings| settings.moves.name().into(),
            || MoveList::ALL.map(MoveList::name).into(),
            |settings, index| settings.moves = MoveList::ALL[index],
        ),
        choice(
            "notation",
            "Notation",
            |settings| settings.style.notation.name().into(),
            || Notation::ALL.map(Notation::name).into(),
            |settings, index| settings.style.notation = Notation::ALL[index],
        ),
        choice(
            "language",
            "Piece letters",
            |settings| settings.style.language.code().into(),
            || Language::ALL.map(Language::code).into(),
            |settings, index| settings.style.language = Language::ALL[index],
        ),
        Self {
            name: "engine",
            label: "Engine",
            unset: "automatic",
            hint: "A UCI engine's path, or builtin; empty for automatic",
            get: |settings| settings.engine.clone().unwrap_or_default(),
            values: Values::Program { set: |settings, engine| settings.engine = engine },
        },
        choice(
            "engine_lines",
            "Engine lines",
            |settings| settings.engine_lines.to_string(),
            || vec!["1", "2", "3", "4", "5"],
            |settings, index| settings.engine_lines = index as u64 + 1,
        ),
        Self {
            name: "review_nodes",
            label: "Review nodes",
            unset: "as needed",
            hint: "The same number for every position; empty spends them where a verdict is in doubt",
            get: |settings| settings.review_nodes.map(|nodes| nodes.to_string()).unwrap_or_default(),
            values: Values::Number {
                set: |settings, nodes| settings.review_nodes = nodes.map(|nodes| nodes.max(1)),
            },
        },
        Self {
            name: "syzygy",
            label: "Endgame tables",
            unset: "none",
            hint: "A folder of Syzygy tables, as found at tablebase.lichess.ovh/tables; empty for none",
            get: |settings| spelled(settings.syzygy.as_deref()),
            values: Values::Path { set: |settings, folder| settings.syzygy = folder },
        },
        Self {
            name: "reference",
            label: "Explorer's games",
            unset: "the open file",
            hint: "A PGN file of master games; empty for the open file",
            get: |settings| spelled(settings.reference.as_deref()),
            values: Values::Path { set: |settings, file| settings.reference = file },
        },
        Self {
            name: "cache_megabytes",
            label: "Cache, in MB",
            unset: "",
            hint: "A whole number",
            get: |settings| settings.cache_megabytes.to_string(),
            values: Values::Number {
                set: |settings, size| {
                    settings.cache_megabytes = size.unwrap_or(Settings::default().cache_megabytes)
                },
            },
        },
    ];

    pub(crate) fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|setting| setting.name).collect()
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self, SettingError> {
        Self::ALL
            .iter()
            .find(|setting| setting.name == name)
            .ok_or_else(|| SettingError::Unknown(name.into()))
    }

    /// The values of a setting that has few.
    pub(crate) fn choices(&self) -> Vec<&'static str> {
        match self.values {
            Values::Choice { names, .. } => names(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn get(&self, settings: &Settings) -> String {
        (self.get)(settings)
    }

    pub(super) fn set(&self, settings: &mut Settings, value: &str) -> Result<(), SettingError> {
        let refusal = |expected| SettingError::Value { name: self.name, expected, value: value.into() };
        let text = Some(value).filter(|value| !value.is_empty());
        match self.values {
            Values::Choice { names, set } => {
                let names = names();
                let index = names.iter().position(|own| own.eq_ignore_ascii_case(value));
                set(settings, index.ok_or_else(|| refusal(format!("one of {}", names.join(", "))))?);
            }
            Values::Number { set } => {
                let number = text.map(|text| text.replace('_', "").parse()).transpose();
                set(settings, number.map_err(|_| refusal("a whole number".into()))?);
            }
            Values::Path { set } => set(settings, text.map(expand_home)),
            Values::Program { set } => set(settings, text.map(str::to_owned)),
        }
        Ok(())
    }

    /// Sets what the user has typed. A path is made whole, so that it still holds in another folder.
    pub(crate) fn set_typed(&self, settings: &mut Settings, value: &str) -> Result<(), SettingError> {
        let typed = expand_home(value);
        let is_path = match self.values {
            Values::Path { .. } => !value.is_empty(),
            Values::Program { .. } => {
                value.contains(path::is_separator) || (value != "builtin" && typed.is_file())
            }
            Values::Choice { .. } | Values::Number { .. } => false,
        };
        match path::absolute(&typed) {
            Ok(whole) if is_path => self.set(settings, &whole.to_string_lossy()),
            _ => self.set(settings, value),
        }
    }
}
