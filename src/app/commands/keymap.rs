//! Which key runs which command: the table's defaults, under the user's own.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Command;
use crate::store::KeyBinding;

const NAMED: [(&str, KeyCode); 13] = [
    ("Right", KeyCode::Right),
    ("Left", KeyCode::Left),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Space", KeyCode::Char(' ')),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
];

/// Whether a character starts a move or a move number, and so can be no shortcut.
pub(in crate::app) fn starts_entry(c: char) -> bool {
    matches!(c, 'a'..='h' | 'A'..='Z' | '0'..='9' | '@' | '½' | '♔'..='♟')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key {
    code: KeyCode,
    control: bool,
}

fn code_named(name: &str) -> Option<KeyCode> {
    if let Some(&(_, code)) = NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
        return Some(code);
    }
    if let Some(Ok(number @ 1..=12)) = name.strip_prefix(['F', 'f']).map(str::parse) {
        return Some(KeyCode::F(number));
    }
    name.parse().ok().map(KeyCode::Char)
}

impl Key {
    fn parse(text: &str) -> Result<Self, String> {
        let lower_case = text.to_lowercase();
        let after_control = lower_case.strip_prefix("ctrl-");
        let control = after_control.is_some();
        match code_named(after_control.unwrap_or(text)) {
            Some(KeyCode::Char(c)) if !control && starts_entry(c) => {
                Err(format!("'{text}' starts a move, so it cannot be a shortcut"))
            }
            Some(KeyCode::Char('c' | 'z' | 'i' | 'j' | 'm')) if control => {
                Err(format!("'{text}' belongs to the terminal"))
            }
            Some(code) => Ok(Self { code, control }),
            None => Err(format!("'{text}' is not a key; keys are written like x, Space, F5 or Ctrl-S")),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.control {
            f.write_str("Ctrl-")?;
        }
        match (NAMED.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(letter)) if self.control => write!(f, "{}", letter.to_ascii_uppercase()),
            (None, code) => write!(f, "{code}"),
        }
    }
}

struct Binding {
    key: Key,
    command: &'static Command,
}

pub(crate) struct Keymap {
    bindings: Vec<Binding>,
    /// In plain mode there are no keys, so a command is called by its name.
    pub(in crate::app) is_spoken: bool,
}

impl Default for Keymap {
    fn default() -> Self {
        let mut bindings = Vec::new();
        for command in super::all() {
            let keys = command.keys.split_whitespace().filter_map(|key| Key::parse(key).ok());
            bindings.extend(keys.map(|key| Binding { key, command }));
        }
        Self { bindings, is_spoken: false }
    }
}

impl Keymap {
    pub(in crate::app) fn new(bindings: &[KeyBinding], mistakes: &mut Vec<String>) -> Self {
        let mut keymap = Self::default();
        for binding in bindings {
            if let Err(mistake) = keymap.bind(&binding.command, &binding.keys.join(" ")) {
                mistakes.push(format!("settings.toml, line {}: {mistake}", binding.line));
            }
        }
        keymap
    }

    /// Gives a command these keys in place of its own, and takes them from any other.
    pub(in crate::app) fn bind(&mut self, name: &str, keys: &str) -> Result<(), String> {
        let command = super::find(name).ok_or_else(|| format!("there is no command '{name}'"))?;
        let keys = keys.split_whitespace().map(Key::parse).collect::<Result<Vec<_>, _>>()?;
        self.bindings.retain(|binding| binding.command.name != command.name && !keys.contains(&binding.key));
        self.bindings.extend(keys.into_iter().map(|key| Binding { key, command }));
        Ok(())
    }

    pub(in crate::app) fn command(&self, event: KeyEvent) -> Option<&'static Command> {
        let pressed = Key { code: event.code, control: event.modifiers.contains(KeyModifiers::CONTROL) };
        self.bindings.iter().find(|binding| binding.key == pressed).map(|binding| binding.command)
    }

    fn keys_of(&self, name: &str) -> impl Iterator<Item = String> {
        let own = self.bindings.iter().filter(move |binding| binding.command.name == name);
        own.map(|binding| binding.key.to_string())
    }

    /// All of a command's keys, as a list to show.
    pub(super) fn keys(&self, name: &str) -> String {
        if self.is_spoken {
            return String::new();
        }
        self.keys_of(name).collect::<Vec<_>>().join(", ")
    }

    /// How to run a command: its first key, or else its name on the command line.
    pub(crate) fn hint(&self, name: &str) -> String {
        if self.is_spoken {
            return name.into();
        }
        self.keys_of(name).next().unwrap_or_else(|| format!(":{name}"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_default_key_is_valid_and_has_one_command() {
        let listed = super::super::all().flat_map(|command| command.keys.split_whitespace()).count();
        let distinct: HashSet<_> =
            Keymap::default().bindings.iter().map(|binding| binding.key.to_string()).collect();
        assert_eq!(distinct.len(), listed);
    }

    #[test]
    fn a_bad_binding_names_its_line() {
        let binding = |command: &str, key: &str, line| KeyBinding {
            command: command.into(),
            keys: vec![key.into()],
            line,
        };
        let mut mistakes = Vec::new();
        let bindings = [binding("flip", "z", 3), binding("undo", "e", 4), binding("dance", "x", 5)];
        let keymap = Keymap::new(&bindings, &mut mistakes);
        assert_eq!(["flip", "overview", "undo"].map(|name| keymap.hint(name)), ["z", ":overview", "u"]);
        assert!(mistakes[0].contains("line 4: 'e' starts a move"));
        assert!(mistakes[1].contains("line 5: there is no command"));
    }
}
