//! The options menu, the settings, and the way that the board is shown.

use super::{files, guide, new_game, saving};
use crate::{
    store::{MoveList, Setting},
    text::shortened,
    viewer::{
        context::{Context, Done},
        dialogs::{Menu, Prompt, Suggestion, cycled},
    },
};

pub(crate) fn menu(context: &mut Context) -> Done {
    let menu = Menu::new("Options")
        .item("Continue", |context| {
            context.dialogs.clear();
            Ok(())
        })
        .item("New game", new_game::ask)
        .item("Save", saving::save_with_name)
        .item("Open", |context| files::load(context, ""))
        .item("Quit", files::quit)
        .item(guide::TITLE, |context| {
            context.dialogs.clear();
            guide::menu(context)
        });
    context.open_dialog(menu.staying())
}

pub(crate) fn flip(context: &mut Context) -> Done {
    context.choices.is_flipped = !context.choices.is_flipped;
    Ok(())
}

pub(crate) fn change_speed(context: &mut Context, steps: isize) -> Done {
    context.choices.change_autoplay_speed(steps);
    context.said(format!("Autoplay: {} s a move", context.choices.autoplay_pause().as_secs_f64()))
}

pub(crate) fn toggle_reading(context: &mut Context) -> Done {
    let other = if context.settings.moves == MoveList::Text { MoveList::Columns } else { MoveList::Text };
    change(context, Setting::named("moves")?, other.into_str())
}

fn change(context: &mut Context, setting: &Setting, value: &str) -> Done {
    setting.set_typed(&mut context.settings, value)?;
    if setting.name.starts_with("engine") || setting.name == "syzygy" {
        context.choices.engine_changes += 1;
        context.choices.engine_name = None;
        context.workspace.forget_evaluations();
    }
    context.workspace.store_setting(setting.name, &setting.get(&context.settings));
    Ok(())
}

fn settings_menu(context: &mut Context, selected: usize) -> Done {
    let mut menu = Menu::new("Settings");
    for (row, setting) in Setting::ALL.iter().enumerate() {
        let value = setting.get(&context.settings);
        let choices = setting.choices();
        let set = move |context: &mut Context, value: &str| {
            change(context, setting, value)?;
            settings_menu(context, row)
        };
        if let Some(&current) = choices.iter().find(|choice| **choice == value) {
            menu = menu.cycle(setting.label, &value, move |context, step| {
                set(context, cycled(&choices, current, step))
            });
            continue;
        }
        // The end of a path says more than its start.
        let last_part = value.rsplit(std::path::is_separator).next().unwrap_or_default();
        let shown = if value.is_empty() { setting.unset.into() } else { shortened(last_part, 24) };
        let ask = move |context: &mut Context| {
            let prompt = Prompt::new(setting.label, setting.hint, set).holding(&value);
            match setting.file_kind() {
                Some(kind) => prompt.open_for_path(context, kind),
                None => prompt.open(context),
            }
        };
        menu = menu.item(setting.label, ask).detail(shown);
    }
    let rebind = |context: &mut Context| {
        let names =
            context.keymap.rows().map(|row| Suggestion::new(format!("{} ", row.command.name()), row.help));
        Prompt::new("Keys", "A command and its new keys: flip z Ctrl-F", bind)
            .suggesting(names.collect())
            .open(context)
    };
    context.open_dialog(menu.item("Keys", rebind).detail("change…").at(selected))
}

/// `NAME` shows a setting, and `NAME VALUE` changes it. `NAME=` and `NAME ""` empty it.
pub(crate) fn set(context: &mut Context, text: &str) -> Done {
    if text.is_empty() {
        return settings_menu(context, 0);
    }
    if let Some(binding) = text.strip_prefix("keys.") {
        return bind(context, binding);
    }
    let (name, value) = text.split_at(text.find([' ', '=']).unwrap_or(text.len()));
    let setting = Setting::named(name)?;
    if !value.is_empty() {
        let value = value.trim_start().trim_start_matches('=').trim().trim_matches('"');
        change(context, setting, value)?;
    }
    match setting.get(&context.settings) {
        value if value.is_empty() => context.said(format!("{name} is not set: {}", setting.unset)),
        value => context.said(format!("{name} = {value}")),
    }
}

fn bind(context: &mut Context, text: &str) -> Done {
    let (name, keys) = text.split_once(' ').ok_or("Type a command and its keys, such as: flip z")?;
    context.keymap.bind(name, keys)?;
    context.workspace.store_setting(&format!("keys.{name}"), keys);
    context.said(format!("{name} is now on {keys}"))
}
