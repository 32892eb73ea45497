//! The options menu, and the settings.

use super::{App, Effect, Menu, Outcome, Prompt};
use crate::store::Settings;

/// In the order of [`Settings::NAMES`].
const LABELS: [&str; 10] = [
    "Theme",
    "Pieces",
    "Notation",
    "Piece letters",
    "Engine",
    "Engine lines",
    "Review nodes",
    "Explorer's games",
    "Cache, in MB",
    "Drawing blocks",
];

impl App {
    pub(super) fn options_menu(&mut self) -> Outcome {
        let menu = Menu::new("Options")
            .item("Continue", |app| {
                app.dialogs.clear();
                Ok(())
            })
            .item("New game", |app| app.new_game_menu(None))
            .item("Save", Self::save_with_new_name)
            .item("Load", |app| app.load(""))
            .item("Quit", Self::quit);
        self.open_dialog(menu.staying())
    }

    pub(super) fn settings_menu(&mut self, selected: usize) -> Outcome {
        let mut menu = Menu::new("Settings");
        for (row, (name, label)) in Settings::NAMES.into_iter().zip(LABELS).enumerate() {
            let (choices, value) = (Settings::choices(name), self.settings.get(name));
            let set = move |app: &mut Self, value: &str| {
                app.change_setting(name, value).and_then(|()| app.settings_menu(row))
            };
            menu = match choices.iter().position(|choice| *choice == value) {
                Some(at) => menu.cycle(label, &value, move |app, step| {
                    set(app, choices[(at as isize + step).rem_euclid(choices.len() as isize) as usize])
                }),
                None => {
                    let (unset, hint) = match name {
                        "engine" => ("automatic", "A UCI engine's path, or builtin; empty for automatic"),
                        "reference" => {
                            ("the open file", "A PGN file of master games; empty for the open file")
                        }
                        _ => ("", "A whole number"),
                    };
                    let shown =
                        if value.is_empty() { unset.into() } else { crate::pgn::shortened(&value, 24) };
                    menu.item(label, move |app| {
                        app.open_dialog(Prompt::new(label, hint, set).holding(&value))
                    })
                    .detail(shown)
                }
            };
        }
        let rebind = |app: &mut Self| {
            app.open_dialog(Prompt::new("Keys", "A command and its new keys: flip z Ctrl-F", Self::bind))
        };
        self.open_dialog(menu.item("Keys", rebind).detail("change…").at(selected))
    }

    fn change_setting(&mut self, name: &str, value: &str) -> Outcome {
        self.settings.set(name, value)?;
        if name.starts_with("engine") {
            self.analyst.restart();
            self.studies().for_each(|(_, study)| study.evaluations.clear());
        }
        self.ask_for(Effect::StoreSetting(name.into(), self.settings.get(name)))
    }

    pub(super) fn set(&mut self, text: &str) -> Outcome {
        let (name, value) = text.split_once([' ', '=']).unwrap_or((text, ""));
        if name.is_empty() {
            return self.settings_menu(0);
        }
        self.change_setting(name, value.trim())?;
        self.said(format!("{name} = {}", self.settings.get(name)))
    }

    pub(super) fn bind(&mut self, text: &str) -> Outcome {
        let (name, keys) = text.split_once(' ').ok_or("Type a command and its keys, such as: flip z")?;
        self.keymap.bind(name, [keys].into_iter())?;
        self.say(format!("{name} is now on {keys}"));
        self.ask_for(Effect::StoreSetting(format!("keys.{name}"), keys.into()))
    }
}
