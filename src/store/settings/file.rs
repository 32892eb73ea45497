//! The one settings file. A mistake costs only its own entry, and names its line.

use std::{fs, io, ops::Range};

use toml_edit::{Document, DocumentMut, Item, Key, TableLike, Value};

use super::{KeyBinding, Setting, Settings, table::SettingError};
use crate::{
    store::{Folders, write_atomically},
    text::printable,
};

const VERSION: i64 = 1;

/// A value as it would be typed, whatever its type in the file.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        other => other.clone().decorated("", "").to_string(),
    }
}

fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    let start = span.map_or(0, |span| span.start);
    1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count()
}

fn key_bindings(table: &dyn TableLike, text: &str) -> Vec<KeyBinding> {
    let binding = |(command, item): (&str, &Item)| {
        let keys = match item.as_array() {
            Some(keys) => keys.iter().map(plain).collect(),
            None => item.as_value().map(plain).into_iter().collect(),
        };
        KeyBinding { command: command.into(), keys, line: line_of(text, item.span()) }
    };
    table.iter().map(binding).collect()
}

impl Settings {
    /// The user's settings, and a message for each mistake in the file.
    pub(crate) fn load(folders: &Folders) -> (Self, Vec<String>) {
        let path = folders.settings_file();
        let (settings, mistakes) = match fs::read(&path) {
            Ok(bytes) => Self::parse(&String::from_utf8_lossy(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (Self::default(), Vec::new()),
            Err(error) => (Self::default(), vec![error.to_string()]),
        };
        let located = |mistake: &String| printable(&format!("{}, {mistake}", path.display())).into_owned();
        (settings, mistakes.iter().map(located).collect())
    }

    fn take_entry(&mut self, name: &str, item: &Item, text: &str) -> Result<(), SettingError> {
        match (name, item.as_table_like(), item.as_value()) {
            ("version", ..) if item.as_integer() == Some(VERSION) => {}
            ("version", ..) => return Err(SettingError::Version(VERSION)),
            ("engine_options", Some(table), _) => {
                let options =
                    table.iter().filter_map(|(name, item)| Some((name.into(), plain(item.as_value()?))));
                self.engine_options.extend(options);
            }
            ("keys", Some(table), _) => self.keys.extend(key_bindings(table, text)),
            (_, _, Some(value)) => Setting::named(name)?.set(self, &plain(value))?,
            _ => return Err(SettingError::Section(name.into())),
        }
        Ok(())
    }

    fn parse(text: &str) -> (Self, Vec<String>) {
        let mut settings = Self::default();
        let document = match Document::parse(text) {
            Ok(document) => document,
            Err(error) => {
                let line = line_of(text, error.span());
                return (settings, vec![format!("line {line}: {}", error.message())]);
            }
        };
        let mut mistakes = Vec::new();
        for (name, item) in document.iter() {
            if let Err(mistake) = settings.take_entry(name, item, text) {
                let line = line_of(text, document.key(name).and_then(Key::span));
                mistakes.push(format!("line {line}: {mistake}"));
            }
        }
        (settings, mistakes)
    }

    /// Writes one entry, such as `theme` or `keys.flip`, and keeps the rest of the file as it is.
    pub(crate) fn store(folders: &Folders, name: &str, value: &str) -> io::Result<()> {
        let path = folders.settings_file();
        let text = match fs::read_to_string(&path) {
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
        fs::create_dir_all(&folders.config)?;
        write_atomically(&path, |out| out.write_all(document.to_string().as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Theme;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/settings-v1.toml");

    #[test]
    fn version_1_opens_whole() {
        let (settings, mistakes) = Settings::parse(VERSION_1);
        assert_eq!(mistakes, [""; 0]);
        for (name, value) in [
            ("theme", "green"),
            ("pieces", "drawn"),
            ("notation", "long"),
            ("language", "de"),
            ("engine", "builtin"),
            ("engine_lines", "5"),
            ("review_nodes", "50000"),
            ("reference", "/games/masters.pgn"),
            ("cache_megabytes", "100"),
        ] {
            assert_eq!(Setting::named(name).unwrap().get(&settings), value);
        }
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
        let (_root, folders) = Folders::holding(Folders::settings_file, VERSION_1);
        Settings::store(&folders, "theme", "blue").unwrap();
        assert_eq!(fs::read_to_string(folders.settings_file()).unwrap(), VERSION_1.replace("green", "blue"));
    }
}
