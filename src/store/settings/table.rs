//! Each setting once: its name in the file, its label in the menu, and the field that holds it.

use std::path::{self, PathBuf};

use strum::VariantArray;

use super::Settings;
use crate::{
    rules::Language,
    store::{Blocks, FileKind, expand_home},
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

/// Where a setting is kept. Its kind says how it is read and written.
enum Field<'a> {
    /// `choose` gets the index of a name.
    Choice {
        names: Vec<&'static str>,
        chosen: &'static str,
        choose: Box<dyn FnOnce(usize) + 'a>,
    },
    Nodes(&'a mut Option<u64>),
    Megabytes(&'a mut u64),
    Path(&'a mut Option<PathBuf>),
    /// A path, or a bare name to look for on the PATH.
    Program(&'a mut Option<String>),
}

fn variant_of<T: Copy + VariantArray + Into<&'static str>>(field: &mut T) -> Field<'_> {
    one_of(field, T::VARIANTS, T::into)
}

fn one_of<'a, T: Copy>(field: &'a mut T, all: &'static [T], name: fn(T) -> &'static str) -> Field<'a> {
    let names = all.iter().copied().map(name).collect();
    Field::Choice { names, chosen: name(*field), choose: Box::new(|index| *field = all[index]) }
}

pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    /// What holds while the setting is empty.
    pub(crate) unset: &'static str,
    /// What to type, where there is no list to choose from.
    pub(crate) hint: &'static str,
    field: fn(&mut Settings) -> Field<'_>,
}

const fn choice(name: &'static str, label: &'static str, field: fn(&mut Settings) -> Field<'_>) -> Setting {
    Setting { name, label, unset: "", hint: "", field }
}

impl Setting {
    pub(crate) const ALL: &[Self] = &[
        choice("theme", "Board colours", |settings| variant_of(&mut settings.theme)),
        choice("pieces", "Pieces", |settings| variant_of(&mut settings.pieces)),
        choice("blocks", "Drawing blocks", |settings| {
            let all = &[None, Some(Blocks::Sextants), Some(Blocks::Quadrants), Some(Blocks::Halves)];
            one_of(&mut settings.blocks, all, |blocks| blocks.map_or("auto", Into::into))
        }),
        choice("moves", "Moves", |settings| variant_of(&mut settings.moves)),
        choice("notation", "Notation", |settings| variant_of(&mut settings.style.notation)),
        choice("language", "Piece letters", |settings| {
            one_of(&mut settings.style.language, Language::VARIANTS, Language::code)
        }),
        Self {
            name: "engine",
            label: "Engine",
            unset: "automatic",
            hint: "A UCI engine's path, or builtin; empty for automatic",
            field: |settings| Field::Program(&mut settings.engine),
        },
        choice("engine_lines", "Engine lines", |settings| {
            let digit = |lines| ["1", "2", "3", "4", "5"][lines as usize - 1];
            one_of(&mut settings.engine_lines, &[1, 2, 3, 4, 5], digit)
        }),
        Self {
            name: "review_nodes",
            label: "Review nodes",
            unset: "as needed",
            hint: "The same number for every position; empty spends them where a verdict is in doubt",
            field: |settings| Field::Nodes(&mut settings.review_nodes),
        },
        Self {
            name: "syzygy",
            label: "Endgame tables",
            unset: "none",
            hint: "A folder of Syzygy tables, as found at tablebase.lichess.ovh/tables; empty for none",
            field: |settings| Field::Path(&mut settings.syzygy),
        },
        Self {
            name: "reference",
            label: "Explorer's games",
            unset: "the open file",
            hint: "A PGN file of master games; empty for the open file",
            field: |settings| Field::Path(&mut settings.reference),
        },
        Self {
            name: "cache_megabytes",
            label: "Cache, in MB",
            unset: "",
            hint: "A whole number",
            field: |settings| Field::Megabytes(&mut settings.cache_megabytes),
        },
    ];

    pub(crate) fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|setting| setting.name).collect()
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self, SettingError> {
        let found = Self::ALL.iter().find(|setting| setting.name == name);
        found.ok_or_else(|| SettingError::Unknown(name.into()))
    }

    /// The values of a setting that has few.
    pub(crate) fn choices(&self) -> Vec<&'static str> {
        match (self.field)(&mut Settings::default()) {
            Field::Choice { names, .. } => names,
            _ => Vec::new(),
        }
    }

    /// What to complete its value from, if it names a file or a folder.
    pub(crate) fn file_kind(&self) -> Option<FileKind> {
        match (self.field)(&mut Settings::default()) {
            Field::Path(_) => Some(FileKind::Games),
            Field::Program(_) => Some(FileKind::Any),
            _ => None,
        }
    }

    pub(crate) fn get(&self, settings: &Settings) -> String {
        // A field is only lent for changing, so it is read from a copy.
        match (self.field)(&mut settings.clone()) {
            Field::Choice { chosen, .. } => chosen.into(),
            Field::Nodes(nodes) => nodes.map(|nodes| nodes.to_string()).unwrap_or_default(),
            Field::Megabytes(size) => size.to_string(),
            Field::Path(path) => path.clone().unwrap_or_default().display().to_string(),
            Field::Program(program) => program.clone().unwrap_or_default(),
        }
    }

    pub(super) fn set(&self, settings: &mut Settings, value: &str) -> Result<(), SettingError> {
        let refusal = |expected| SettingError::Value { name: self.name, expected, value: value.into() };
        let text = Some(value).filter(|value| !value.is_empty());
        let number = text.map(|text| text.replace('_', "").parse::<u64>()).transpose();
        let number = number.map_err(|_| refusal("a whole number".into()));
        match (self.field)(settings) {
            Field::Choice { names, choose, .. } => {
                let index = names.iter().position(|own| own.eq_ignore_ascii_case(value));
                choose(index.ok_or_else(|| refusal(format!("one of {}", names.join(", "))))?);
            }
            Field::Nodes(nodes) => *nodes = number?.map(|nodes| nodes.max(1)),
            Field::Megabytes(size) => *size = number?.unwrap_or(Settings::default().cache_megabytes),
            Field::Path(path) => *path = text.map(expand_home),
            Field::Program(program) => *program = text.map(str::to_owned),
        }
        Ok(())
    }

    /// Sets what the user has typed. A path is made whole, so that it still holds in another folder.
    pub(crate) fn set_typed(&self, settings: &mut Settings, value: &str) -> Result<(), SettingError> {
        let typed = expand_home(value);
        let is_path = match (self.field)(settings) {
            Field::Path(_) => !value.is_empty(),
            Field::Program(_) => {
                value.contains(path::is_separator) || (value != "builtin" && typed.is_file())
            }
            _ => false,
        };
        match path::absolute(&typed) {
            Ok(whole) if is_path => self.set(settings, &whole.to_string_lossy()),
            _ => self.set(settings, value),
        }
    }
}
