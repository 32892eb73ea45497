//! Opening, saving and quitting, with a question wherever work could be lost.

use std::{path::PathBuf, rc::Rc};

use super::{
    App, Dialog, Effect, Menu, OpenedFile, Outcome, Prompt, SaveFailure, SaveRequest, Screen, dialog::Action,
};
use crate::{
    library::Catalog,
    pgn::Reading,
    store::{SaveError, Slot, with_extension},
};

impl App {
    /// Goes on at once, or after the user has saved or dropped unsaved work.
    pub(super) fn unless_unsaved(
        &mut self,
        verb: &str,
        then: impl Fn(&mut Self) -> Outcome + 'static,
    ) -> Outcome {
        if !self.has_unsaved_work() {
            return then(self);
        }
        let then: Action = Rc::new(then);
        let after_saving = Rc::clone(&then);
        let menu = Menu::new("Unsaved work")
            .text(format!("Your changes to {} are not saved.", self.document.name()))
            .keyed('s', format!("Save, then {verb}"), move |app| {
                app.after_saving = Some(Rc::clone(&after_saving));
                app.save_as("", false)
            })
            .keyed('d', format!("Drop them and {verb}"), move |app| then(app))
            .keyed('c', "Cancel", |_| Ok(()));
        self.open_dialog(menu)
    }

    pub(super) fn quit(&mut self) -> Outcome {
        self.unless_unsaved("quit", Self::quit_dropping)
    }

    pub(super) fn quit_dropping(&mut self) -> Outcome {
        self.drop_document();
        self.ask_for(Effect::Quit)
    }

    pub(super) fn save_and_quit(&mut self, name: &str) -> Outcome {
        self.after_saving = Some(Rc::new(Self::quit));
        self.save_as(name, false)
    }

    pub(super) fn load(&mut self, name: &str) -> Outcome {
        if name.is_empty() {
            let hint = "A PGN file, an archive or a sample. Tab completes.";
            self.effects.push(Effect::CompletePath(String::new()));
            return self.open_dialog(Prompt::for_path("Load", hint, |app, name| match name {
                "" => Err("Type the name of a file".into()),
                _ => app.load(name),
            }));
        }
        let name = name.to_owned();
        self.unless_unsaved("load", move |app| app.ask_for(Effect::Open(name.clone(), None)))
    }

    /// Takes a source that has just been opened, with its first game.
    pub(crate) fn opened(&mut self, file: OpenedFile, first: Reading) {
        let is_several = file.catalog.len() > 1;
        self.replace_document(file, Slot::Stored(0), first.into());
        if is_several {
            self.screen = Screen::List;
        } else {
            self.mention_problems();
        }
        if self.message.is_none() && !self.dialogs.is_empty() {
            self.say(format!("Loaded {}", self.document.name()));
        }
    }

    pub(crate) fn catalog_grew(&mut self, catalog: Catalog) {
        self.document.file.catalog = catalog;
    }

    /// Saves under `name`, or with none under the file's own, which is asked for if there is none.
    pub(super) fn save(&mut self, name: &str, replace: bool) -> Outcome {
        self.after_saving = None;
        self.save_as(name, replace)
    }

    pub(super) fn save_with_new_name(&mut self) -> Outcome {
        self.after_saving = None;
        self.ask_save_name()
    }

    fn save_as(&mut self, name: &str, replace: bool) -> Outcome {
        if self.screen == Screen::Start {
            return Err("There is no game to save yet".into());
        }
        let path = match (name, self.document.path()) {
            ("", Some(path)) => path.clone(),
            ("", None) => return self.ask_save_name(),
            _ => with_extension(name, "pgn"),
        };
        self.request_save(SaveRequest { path, replace, ..SaveRequest::default() })
    }

    /// Always with the games as they are now: an engine may have moved while a question was open.
    fn request_save(&mut self, request: SaveRequest) -> Outcome {
        let games = self.changes();
        self.ask_for(Effect::Save(SaveRequest { games, ..request }))
    }

    fn ask_save_name(&mut self) -> Outcome {
        if self.screen == Screen::Start {
            return Err("There is no game to save yet".into());
        }
        let own = self.document.path().map(|path| path.display().to_string());
        let default = own.unwrap_or_else(|| format!("{}.pgn", self.file_stem()));
        let hint = format!("Type a name, or just Enter for {default}");
        self.open_dialog(Prompt::for_path("Save as", hint, move |app, name| {
            app.save_as(if name.is_empty() { &default } else { name }, false)
        }))
    }

    /// The document's name without its extensions, to name new files after.
    pub(super) fn file_stem(&self) -> String {
        let stem =
            self.document.name().split('.').next().filter(|stem| !stem.is_empty() && *stem != "untitled");
        stem.unwrap_or("game").replace(' ', "-")
    }

    /// `stored` is how many games the old file had.
    pub(crate) fn saved(&mut self, request: &SaveRequest, file: OpenedFile, stored: usize) {
        let written = request.games.iter().filter(|(_, pgn)| pgn.is_some()).map(|(&slot, _)| slot);
        self.rebase(file, stored, request.alone.then(|| written.collect()));
        self.say(format!("Saved {}", request.path.display()));
        if let Some(then) = self.after_saving.take() {
            self.attempt(|app| then(app));
        }
    }

    pub(crate) fn save_failed(&mut self, request: SaveRequest, failure: SaveFailure) {
        let name = request.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let again = |request: SaveRequest| move |app: &mut Self| app.request_save(request.clone());
        let other_name = |request: SaveRequest| {
            move |app: &mut Self| {
                let request = request.clone();
                app.open_dialog(Prompt::for_path("Save as", "Type another name", move |app, name| {
                    let path: PathBuf = Some(name)
                        .filter(|name| !name.is_empty())
                        .map(|name| with_extension(name, "pgn"))
                        .ok_or("Type a name")?;
                    app.request_save(SaveRequest { path, replace: false, ..request.clone() })
                }))
            }
        };
        let elsewhere = "Save under another name";
        let menu = match failure {
            SaveFailure::Exists => Menu::new("Replace the file?")
                .text(format!("{name} already exists. Replacing it overwrites all that it holds."))
                .keyed('n', format!("No, {}", elsewhere.to_lowercase()), other_name(request.clone()))
                .keyed('y', "Yes, replace it", again(SaveRequest { replace: true, ..request })),
            SaveFailure::SourceLost => Menu::new("Not saved")
                .text(format!(
                    "{} has changed on disk since it was opened, and was left as it is.",
                    self.document.name()
                ))
                .item(
                    "Save my changed games under another name",
                    other_name(SaveRequest { alone: true, ..request }),
                ),
            SaveFailure::Refused(error) => {
                let menu = Menu::new("Not saved")
                    .text(format!("{name} was not written: {error}. Your work is still here."));
                match error {
                    SaveError::Encoding(_) => {
                        let as_utf8 = SaveRequest { as_utf8: true, ..request };
                        menu.item("Save as UTF-8 under another name", other_name(as_utf8.clone()))
                            .item("Convert the whole file to UTF-8", again(as_utf8))
                    }
                    SaveError::Changed => menu.item(elsewhere, other_name(request.clone())).item(
                        "Overwrite the changes on disk",
                        again(SaveRequest { replace: true, ..request }),
                    ),
                    _ => menu.item(elsewhere, other_name(request)),
                }
            }
        };
        self.dialogs.push(Dialog::Menu(menu.keyed('c', "Cancel", |_| Ok(()))));
    }
}
