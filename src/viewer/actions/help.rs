//! The table of commands as the help sheet and as a page of the manual.

use crate::{
    order::OrderBy,
    store::LeftOn,
    viewer::{
        command::{GROUPS, Group, Scope},
        context::{Context, Done},
        dialogs::Sheet,
        keymap::Keymap,
    },
};

/// A gesture or a command.
struct HelpRow {
    keys: String,
    /// As typed, with its argument. A gesture has none.
    line: String,
    help: &'static str,
}

fn help_rows(group: &Group, keymap: &Keymap) -> Vec<HelpRow> {
    let gestures =
        group.gestures.iter().map(|&(keys, help)| HelpRow { keys: keys.into(), line: String::new(), help });
    let commands = keymap.rows_of(group).map(|row| HelpRow {
        keys: keymap.keys(row.command),
        line: format!(":{} {}", row.command.name(), row.argument).trim_end().into(),
        help: row.help,
    });
    gestures.chain(commands).collect()
}

pub(super) fn show(context: &mut Context) -> Done {
    let mut groups: Vec<_> = GROUPS.iter().collect();
    if context.in_view.is_none() || context.left_on == LeftOn::List {
        groups.order_by_key(|group| group.rows.iter().any(|row| row.scope == Scope::Board));
    }
    let mut sections = Vec::new();
    for group in groups {
        let mut section = format!("# {}\n", group.title);
        for row in help_rows(group, &context.keymap) {
            let name = row.line.split(' ').next().unwrap_or_default();
            let how = if row.keys.is_empty() { name } else { &row.keys };
            section += &format!("  {how:<17}{}\n", row.help);
        }
        sections.push(section);
    }
    context.open_dialog(Sheet::new("Help: keys and commands", sections.join("\n")))
}

fn as_code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{}`", text.replace('|', "\\|")) }
}

/// The page `docs/keys.md`.
pub(crate) fn key_reference(keymap: &Keymap) -> String {
    let mut page = String::from("# Keys and commands\n\n");
    page += "`plyback keys` prints this page from the keymap. [Settings](settings.md) can change the keys.\n";
    for group in GROUPS {
        page += &format!("\n## {}\n\n| Key | Command | Does |\n| --- | --- | --- |\n", group.title);
        for row in help_rows(group, keymap) {
            page += &format!("| {} | {} | {} |\n", as_code(&row.keys), as_code(&row.line), row.help);
        }
    }
    page
}
