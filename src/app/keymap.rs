//! Which key runs which command: the table's defaults, under the user's own.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::commands::{self, Command};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key {
    code: KeyCode,
    control: bool,
}

/// Whether a character starts a move or a move number, and so can be no shortcut.
pub(super) fn starts_entry(c: char) -> bool {
    matches!(c, 'a'..='h' | 'A'..='Z' | '0'..='9' | '@' | '♔'..='♟')
}

impl Key {
    fn parse(text: &str) -> Result<Self, String> {
        let after_control = text
            .get(..5)
            .filter(|start| start.eq_ignore_ascii_case("ctrl-"))
            .map(|_| text[5..].to_lowercase());
        let (control, name) = (after_control.is_some(), after_control.as_deref().unwrap_or(text));
        let named = NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, code)| code);
        let function = || {
            Some(KeyCode::F(name.strip_prefix(['F', 'f'])?.parse().ok().filter(|n| (1..=12).contains(n))?))
        };
        match named.or_else(function).or_else(|| name.parse().ok().map(KeyCode::Char)) {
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

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = NAMED.iter().find(|(_, code)| *code == self.code).map(|(name, _)| (*name).to_owned());
        let name = name.unwrap_or_else(|| self.code.to_string());
        if self.control && name.len() == 1 {
            write!(f, "Ctrl-{}", name.to_uppercase())
        } else {
            write!(f, "{}{name}", if self.control { "Ctrl-" } else { "" })
        }
    }
}

pub(crate) struct Keymap(Vec<(Key, &'static Command)>);

impl Default for Keymap {
    fn default() -> Self {
        let bound = |command: &'static Command| {
            command.keys.split_whitespace().filter_map(move |key| Some((Key::parse(key).ok()?, command)))
        };
        Self(commands::all().flat_map(bound).collect())
    }
}

impl Keymap {
    pub(super) fn new(bindings: &[KeyBinding], mistakes: &mut Vec<String>) -> Self {
        let mut keymap = Self::default();
        for KeyBinding { command, keys, line } in bindings {
            let bound = keymap.bind(command, keys.iter().map(String::as_str));
            mistakes.extend(bound.err().map(|mistake| format!("settings.toml, line {line}: {mistake}")));
        }
        keymap
    }

    /// Gives a command these keys in place of its own, and takes them from any other.
    pub(super) fn bind<'a>(&mut self, name: &str, keys: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let command = commands::find(name).ok_or_else(|| format!("there is no command '{name}'"))?;
        let keys = keys.flat_map(str::split_whitespace).map(Key::parse).collect::<Result<Vec<_>, _>>()?;
        self.0.retain(|(key, own)| own.name != command.name && !keys.contains(key));
        self.0.extend(keys.into_iter().map(|key| (key, command)));
        Ok(())
    }

    pub(super) fn command(&self, event: KeyEvent) -> Option<&'static Command> {
        let pressed = Key { code: event.code, control: event.modifiers.contains(KeyModifiers::CONTROL) };
        self.0.iter().find(|(key, _)| *key == pressed).map(|&(_, command)| command)
    }

    pub(super) fn keys(&self, name: &str) -> Vec<String> {
        self.0.iter().filter(|(_, command)| command.name == name).map(|(key, _)| key.to_string()).collect()
    }

    /// How to run a command: its first key, or else its name on the command line.
    pub(crate) fn hint(&self, name: &str) -> String {
        self.keys(name).into_iter().next().unwrap_or_else(|| format!(":{name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_is_valid_and_has_one_command() {
        let listed: Vec<_> = commands::all().flat_map(|command| command.keys.split_whitespace()).collect();
        let distinct: std::collections::HashSet<_> =
            Keymap::default().0.iter().map(|(key, _)| key.to_string()).collect();
        assert_eq!(distinct.len(), listed.len());
    }

    #[test]
    fn a_bad_binding_names_its_line() {
        let binding = |command: &str, key: &str, line| KeyBinding {
            command: command.into(),
            keys: vec![key.into()],
            line,
        };
        let mut mistakes = Vec::new();
        let keymap = Keymap::new(
            &[binding("flip", "z", 3), binding("undo", "e", 4), binding("dance", "x", 5)],
            &mut mistakes,
        );
        assert_eq!(
            (keymap.hint("flip"), keymap.hint("overview"), keymap.hint("undo")),
            ("z".into(), ":overview".into(), "u".into())
        );
        assert!(
            mistakes[0].contains("line 4: 'e' starts a move")
                && mistakes[1].contains("line 5: there is no command")
        );
    }
}
