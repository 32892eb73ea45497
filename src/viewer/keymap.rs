//! Which key runs which command: the table's defaults, under the user's own.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::command::{ALIASES, BINDINGS_OF_VERSION_1, Command, CommandRow, GROUPS, Group, PANELS_GROUP};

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
pub(crate) fn starts_entry(c: char) -> bool {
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

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self { code: event.code, control: event.modifiers.contains(KeyModifiers::CONTROL) }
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

pub(crate) struct Keymap {
    bindings: Vec<(Key, Command)>,
    /// The few keys that give their command an argument.
    arguments: Vec<(Key, &'static str)>,
    /// The commands that panels bring along.
    of_panels: Vec<CommandRow>,
    /// In plain mode there are no keys, so a command is called by its name.
    pub(crate) is_spoken: bool,
}

impl Keymap {
    pub(crate) fn new(of_panels: Vec<CommandRow>) -> Self {
        let mut keymap = Self { bindings: Vec::new(), arguments: Vec::new(), of_panels, is_spoken: false };
        let binding = |&CommandRow { keys, command, .. }| {
            keys.split_whitespace().filter_map(move |key| Some((Key::parse(key).ok()?, command)))
        };
        keymap.bindings = keymap.rows().flat_map(binding).collect();
        keymap
    }

    pub(crate) fn rows_of<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a CommandRow> {
        let of_panels = if group.title == PANELS_GROUP { &self.of_panels[..] } else { &[] };
        group.rows.iter().chain(of_panels)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &CommandRow> {
        GROUPS.iter().flat_map(|group| self.rows_of(group))
    }

    pub(crate) fn named(&self, name: &str) -> Option<&CommandRow> {
        let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
        let name = alias.map_or(name, |(_, command)| command.name());
        self.rows().find(|row| row.command.name() == name)
    }

    /// Gives a command these keys in place of its own, and takes them from any other.
    pub(crate) fn bind(&mut self, name: &str, keys: &str) -> Result<(), String> {
        let stored = BINDINGS_OF_VERSION_1.iter().find(|(old, ..)| *old == name);
        let (command, argument) = match (self.named(name), stored) {
            (Some(row), _) => (row.command, ""),
            (None, Some(&(_, command, argument))) => (command, argument),
            (None, None) => return Err(format!("there is no command '{name}'")),
        };
        let keys = keys.split_whitespace().map(Key::parse).collect::<Result<Vec<_>, _>>()?;
        self.bindings.retain(|(key, bound)| (*bound != command || stored.is_some()) && !keys.contains(key));
        self.bindings.extend(keys.iter().map(|&key| (key, command)));
        self.arguments.extend(keys.into_iter().map(|key| (key, argument)));
        Ok(())
    }

    pub(crate) fn argument(&self, event: KeyEvent) -> &'static str {
        self.arguments.iter().rfind(|(key, _)| *key == Key::from(event)).map_or("", |&(_, argument)| argument)
    }

    pub(crate) fn command(&self, event: KeyEvent) -> Option<Command> {
        let pressed = Key::from(event);
        self.bindings.iter().find(|(key, _)| *key == pressed).map(|&(_, command)| command)
    }

    fn keys_of(&self, command: Command) -> impl Iterator<Item = String> {
        let own = self.bindings.iter().filter(move |(_, bound)| *bound == command);
        own.map(|(key, _)| key.to_string())
    }

    /// All of a command's keys, as a list to show.
    pub(crate) fn keys(&self, command: Command) -> String {
        if self.is_spoken {
            return String::new();
        }
        self.keys_of(command).collect::<Vec<_>>().join(", ")
    }

    /// How to run a command: its first key, or else its name on the command line.
    pub(crate) fn hint(&self, command: Command) -> String {
        if self.is_spoken {
            return command.name().into();
        }
        match self.keys_of(command).next() {
            Some(key) if key == "Right" => "→".into(),
            key => key.unwrap_or_else(|| format!(":{}", command.name())),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::viewer::panels;

    #[test]
    fn every_default_key_is_valid_and_has_one_command() {
        let keymap = Keymap::new(panels::commands());
        let listed = keymap.rows().flat_map(|row| row.keys.split_whitespace()).count();
        let distinct: HashSet<_> = keymap.bindings.iter().map(|(key, _)| key.to_string()).collect();
        assert_eq!(distinct.len(), listed);
    }

    #[test]
    fn a_bad_binding_changes_nothing() {
        let mut keymap = Keymap::new(Vec::new());
        keymap.bind("flip", "z").unwrap();
        assert!(keymap.bind("undo", "e").unwrap_err().contains("'e' starts a move"));
        assert!(keymap.bind("dance", "x").unwrap_err().contains("there is no command"));
        assert_eq!(
            [Command::Flip, Command::Overview, Command::Undo].map(|name| keymap.hint(name)),
            ["z", ":overview", "u"]
        );
    }
}
