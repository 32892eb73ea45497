//! The table of commands as the help sheet and as a page of the manual.

use super::{Command, GROUPS, Group, Keymap};
use crate::{
    app::{Context, Done},
    store::LeftOn,
};

/// A gesture or a command.
struct Entry {
    keys: String,
    /// As typed, with its argument. A gesture has none.
    line: String,
    help: &'static str,
}

impl Group {
    fn entries(&self, keymap: &Keymap) -> Vec<Entry> {
        let gestures = self.gestures.iter().map(|gesture| Entry {
            keys: gesture.keys.into(),
            line: String::new(),
            help: gesture.help,
        });
        let commands = self.commands.iter().map(|command| Entry {
            keys: keymap.keys(command.name),
            line: format!(":{} {}", command.name, command.argument).trim_end().into(),
            help: command.help,
        });
        gestures.chain(commands).collect()
    }
}

pub(in crate::app) fn show_help(context: &mut Context) -> Done {
    let mut groups: Vec<_> = GROUPS.iter().collect();
    if context.in_view.is_none() || context.left_on == LeftOn::List {
        groups.sort_by_key(|group| !group.commands.iter().all(Command::works_without_board));
    }
    let mut sections = Vec::new();
    for group in groups {
        let mut section = format!("# {}\n", group.title);
        for entry in group.entries(&context.keymap) {
            let name = entry.line.split(' ').next().unwrap_or_default();
            let how = if entry.keys.is_empty() { name } else { &entry.keys };
            section += &format!("  {how:<17}{}\n", entry.help);
        }
        sections.push(section);
    }
    context.show_text("Help: keys and commands", sections.join("\n"));
    Ok(())
}

fn as_code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{}`", text.replace('|', "\\|")) }
}

/// The page `docs/keys.md`.
pub(crate) fn key_reference() -> String {
    let mut page = String::from("# Keys and commands\n\n");
    page += "`plyback keys` prints this page from the keymap. [Settings](settings.md) can change the keys.\n";
    for group in &GROUPS {
        page += &format!("\n## {}\n\n| Key | Command | Does |\n| --- | --- | --- |\n", group.title);
        for entry in group.entries(&Keymap::default()) {
            page += &format!("| {} | {} | {} |\n", as_code(&entry.keys), as_code(&entry.line), entry.help);
        }
    }
    page
}
