//! The one settings file. A mistake costs only its own entry, and names its line.

use std::{io, ops::Range, path::PathBuf};

use toml_edit::{Document, DocumentMut, Item, Value};

use super::{Blocks, Folders, PieceStyle, Theme, expand_home, write_atomically};
use crate::{
    pgn::printable,
    rules::{Language, Notation, Style},
};

const VERSION: i64 = 1;

/// An entry of `[keys]`. The viewer knows the names, so it checks them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyBinding {
    pub(crate) command: String,
    pub(crate) keys: Vec<String>,
    pub(crate) line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) pieces: PieceStyle,
    /// None for the finest that the terminal is known to draw.
    pub(crate) blocks: Option<Blocks>,
    pub(crate) style: Style,
    /// A path, or `builtin`; none for the best one found.
    pub(crate) engine: Option<String>,
    pub(crate) engine_options: Vec<(String, String)>,
    pub(crate) engine_lines: u64,
    pub(crate) review_nodes: u64,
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
            style: Style::default(),
            engine: None,
            engine_options: Vec::new(),
            engine_lines: 3,
            review_nodes: 300_000,
            reference: None,
            cache_megabytes: 2048,
            keys: Vec::new(),
        }
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        other => other.clone().decorated("", "").to_string(),
    }
}

impl Settings {
    pub(crate) const NAMES: [&str; 10] = [
        "theme",
        "pieces",
        "notation",
        "language",
        "engine",
        "engine_lines",
        "review_nodes",
        "reference",
        "cache_megabytes",
        "blocks",
    ];

    /// The values of a setting that has few.
    pub(crate) fn choices(name: &str) -> Vec<&'static str> {
        match name {
            "theme" => Theme::ALL.map(Theme::name).into(),
            "pieces" => PieceStyle::ALL.map(PieceStyle::name).into(),
            "blocks" => Blocks::CHOICES.map(Blocks::choice_name).into(),
            "notation" => Notation::ALL.map(Notation::name).into(),
            "language" => Language::ALL.map(Language::code).into(),
            "engine_lines" => vec!["1", "2", "3", "4", "5"],
            _ => Vec::new(),
        }
    }

    pub(crate) fn get(&self, name: &str) -> String {
        match name {
            "theme" => self.theme.name().into(),
            "pieces" => self.pieces.name().into(),
            "blocks" => Blocks::choice_name(self.blocks).into(),
            "notation" => self.style.notation.name().into(),
            "language" => self.style.language.code().into(),
            "engine" => self.engine.clone().unwrap_or_default(),
            "engine_lines" => self.engine_lines.to_string(),
            "review_nodes" => self.review_nodes.to_string(),
            "cache_megabytes" => self.cache_megabytes.to_string(),
            _ => self.reference.as_ref().map(|path| path.display().to_string()).unwrap_or_default(),
        }
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let choices = Self::choices(name);
        let choice = (choices.iter().position(|choice| choice.eq_ignore_ascii_case(value)))
            .ok_or_else(|| format!("{name} must be one of {}, not '{value}'", choices.join(", ")));
        let number = || {
            value
                .replace('_', "")
                .parse::<u64>()
                .map_err(|_| format!("{name} must be a whole number, not '{value}'"))
        };
        let text = Some(value).filter(|value| !value.is_empty());
        match name {
            "theme" => self.theme = Theme::ALL[choice?],
            "pieces" => self.pieces = PieceStyle::ALL[choice?],
            "blocks" => self.blocks = Blocks::CHOICES[choice?],
            "notation" => self.style.notation = Notation::ALL[choice?],
            "language" => self.style.language = Language::ALL[choice?],
            "engine_lines" => self.engine_lines = choice? as u64 + 1,
            "review_nodes" => self.review_nodes = number()?.max(1),
            "cache_megabytes" => self.cache_megabytes = number()?,
            "engine" => self.engine = text.map(str::to_owned),
            "reference" => self.reference = text.map(expand_home),
            _ => return Err(format!("there is no setting '{name}'; there are {}", Self::NAMES.join(", "))),
        }
        Ok(())
    }

    /// The user's settings, and a message for each mistake in the file.
    pub(crate) fn load(folders: &Folders) -> (Self, Vec<String>) {
        let path = folders.settings_file();
        let (settings, mistakes) = match std::fs::read(&path) {
            Ok(bytes) => Self::parse(&String::from_utf8_lossy(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (Self::default(), Vec::new()),
            Err(error) => (Self::default(), vec![error.to_string()]),
        };
        let located =
            mistakes.iter().map(|mistake| printable(&format!("{}, {mistake}", path.display())).into_owned());
        (settings, located.collect())
    }

    fn parse(text: &str) -> (Self, Vec<String>) {
        let line = |span: Option<Range<usize>>| {
            1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
        };
        let mut settings = Self::default();
        let document = match Document::parse(text) {
            Ok(document) => document,
            Err(error) => {
                return (settings, vec![format!("line {}: {}", line(error.span()), error.message())]);
            }
        };
        let mut mistakes = Vec::new();
        for (name, item) in document.iter() {
            let outcome = match (name, item.as_value(), item.as_table_like()) {
                ("version", ..) if item.as_integer() == Some(VERSION) => Ok(()),
                ("version", ..) => {
                    Err(format!("this plyback knows version {VERSION} only, and uses what it understands"))
                }
                ("engine_options", _, Some(table)) => {
                    let options = table
                        .iter()
                        .filter_map(|(name, item)| Some((name.to_owned(), plain(item.as_value()?))));
                    settings.engine_options.extend(options);
                    Ok(())
                }
                ("keys", _, Some(table)) => {
                    for (command, item) in table.iter() {
                        let listed = item.as_array().map(|keys| keys.iter().map(plain).collect());
                        let keys = listed.unwrap_or_else(|| item.as_value().map(plain).into_iter().collect());
                        settings.keys.push(KeyBinding {
                            command: command.into(),
                            keys,
                            line: line(item.span()),
                        });
                    }
                    Ok(())
                }
                (_, Some(value), _) => settings.set(name, &plain(value)),
                _ => Err(format!("there is no section [{name}]; there are [keys] and [engine_options]")),
            };
            let span = document.key(name).and_then(toml_edit::Key::span);
            mistakes.extend(outcome.err().map(|mistake| format!("line {}: {mistake}", line(span))));
        }
        (settings, mistakes)
    }

    /// Writes one entry, such as `theme` or `keys.flip`, and keeps the rest of the file as it is.
    pub(crate) fn store(folders: &Folders, name: &str, value: &str) -> io::Result<()> {
        let path = folders.settings_file();
        let text = match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read?,
        };
        let broken = || io::Error::other("the settings file has a mistake, so it was left as it is");
        let mut document: DocumentMut = text.parse().map_err(|_| broken())?;
        document.entry("version").or_insert(toml_edit::value(VERSION));
        let entry = match name.split_once('.') {
            Some((section, name)) => {
                let section = document.entry(section).or_insert(toml_edit::table()).as_table_like_mut();
                section.ok_or_else(broken)?.entry(name).or_insert(Item::None)
            }
            None => document.entry(name).or_insert(Item::None),
        };
        let mut new = value.parse::<i64>().map_or_else(|_| Value::from(value), Value::from);
        if let Some(old) = entry.as_value() {
            *new.decor_mut() = old.decor().clone();
        }
        *entry = Item::Value(new);
        std::fs::create_dir_all(&folders.config)?;
        write_atomically(&path, |out| out.write_all(document.to_string().as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../tests/fixtures/settings-v1.toml");

    #[test]
    fn version_1_opens_whole() {
        let (settings, mistakes) = Settings::parse(VERSION_1);
        assert_eq!(mistakes, [""; 0]);
        let values = Settings::NAMES.map(|name| settings.get(name));
        assert_eq!(
            values,
            ["green", "drawn", "long", "de", "builtin", "5", "50000", "/games/masters.pgn", "100", "auto"]
        );
        assert_eq!(settings.engine_options, [("Hash".into(), "64".into())]);
        assert_eq!(settings.keys[0].keys, ["z", "ctrl-f"]);
    }

    #[test]
    fn a_mistake_names_its_line_and_spares_the_rest() {
        let (settings, mistakes) = Settings::parse("theme = \"blue\"\n\npieces = \"cute\"\ncolour = 3\n");
        assert_eq!(settings.theme, Theme::Blue);
        assert!(
            mistakes[0].starts_with("line 3: pieces must be one of") && mistakes[1].starts_with("line 4: ")
        );
        assert!(Settings::parse("\ntheme = = 1").1[0].starts_with("line 2: "));
    }

    #[test]
    fn storing_keeps_the_users_comments() {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders::under(root.path());
        std::fs::create_dir(&folders.config).unwrap();
        std::fs::write(folders.settings_file(), VERSION_1).unwrap();
        Settings::store(&folders, "theme", "blue").unwrap();
        assert_eq!(
            std::fs::read_to_string(folders.settings_file()).unwrap(),
            VERSION_1.replace("green", "blue")
        );
    }
}
